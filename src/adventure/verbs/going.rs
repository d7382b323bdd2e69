//! `go`.

use super::*;
use crate::adventure::Cause;
use crate::world::Exit;

pub(super) const GO: Definition = Definition {
    id: "go",
    grammar: takes(Slot::Direction, Slot::Nothing),
    help: &says::HELP_GO,
    offer: |view, _, actions| {
        for exit in &view.world.rooms[view.here()].exits {
            if check_exit(view, exit).is_ok() {
                actions.push(Action::go(exit.direction));
            }
        }
    },
    check: |view, action| {
        let exit = exit_of(view.world, view, action).ok_or(Refusal::because(&says::NO_EXIT))?;
        check_exit(view, exit)
    },
    perform: |turn, action| {
        let from = turn.state.hero.room;
        let exit = exit_of(turn.world, turn.view(), action)?;
        let closed_door = |view: View<'_>| {
            view.door_of(exit)
                .filter(|&door| !view.state.thing(door).open)
        };
        if let Some(door) = closed_door(turn.view()) {
            (turn.first(Action::on(Verb::OPEN, door)) && closed_door(turn.view()).is_none())
                .then_some(())?;
        }
        turn.record(action);
        let followers = turn.followers();
        turn.move_player(exit.to);
        turn.bring(&followers, exit.to);
        if let Some(long) = &exit.long_form {
            turn.say(&long.say);
            turn.apply_all(&long.effects, Cause::Exit(from));
        }
        Some(())
    },
    ..USUAL
};

fn exit_of<'w>(world: &'w Adventure, view: View<'_>, action: Action) -> Option<&'w Exit> {
    world.rooms[view.here()].exit(action.direction()?)
}

#[inline]
fn check_exit<'a>(view: View<'a>, exit: &'a Exit) -> Check<'a> {
    let Some(long) = &exit.long_form else {
        return Ok(());
    };
    if long
        .condition
        .as_ref()
        .is_some_and(|condition| !view.holds(condition))
    {
        let reason = if long.hidden {
            &says::NO_EXIT
        } else {
            &says::EXIT_BLOCKED
        };
        let wording = Some(&long.otherwise).filter(|text| !text.is_empty());
        return Err(Refusal {
            wording,
            ..Refusal::because(reason)
        });
    }
    view.door_of(exit)
        .map_or(Ok(()), |door| opening::check_not_locked_out(view, door))
}

impl View<'_> {
    /// Whether the exit's condition holds, and its door is one that the player can open.
    pub(crate) fn can_pass(self, exit: &Exit) -> bool {
        check_exit(self, exit).is_ok()
    }
}
