//! `go`, and `push` in a direction.

use super::*;
use crate::adventure::{Cause, Place};
use crate::world::Exit;

/// As a step of `push`, it has the thing that is pushed for its second noun.
pub(super) const GO: Definition = Definition {
    id: "go",
    grammar: takes(Slot::Direction, Slot::Nothing),
    help: &says::HELP_GO,
    offer: |view, _, actions| {
        for exit in &view.world.rooms[view.here()].exits {
            if check_exit(view, exit, None).is_ok() {
                actions.push(Action::go(exit.direction));
            }
        }
    },
    check: |view, action| {
        let exit = exit_of(view.world, view, action).ok_or(Refusal::because(&says::NO_EXIT))?;
        check_exit(view, exit, action.other())
    },
    perform: |turn, action| {
        let from = turn.state.hero.room;
        let exit = exit_of(turn.world, turn.view(), action)?;
        let cargo = action.other().or(turn.view().vehicle());
        if action.other().is_some() || cargo.is_none() {
            turn.climb_out(None)?;
        }
        let closed_door = |view: View<'_>| {
            view.door_of(exit)
                .filter(|&door| !view.state.thing(door).open)
        };
        if let Some(door) = closed_door(turn.view()) {
            (turn.first(Action::on(Verb::OPEN, door)) && closed_door(turn.view()).is_none())
                .then_some(())?;
        }
        match action.other() {
            Some(pushed) => turn.report(Action::on(Verb::PUSH, pushed), &says::PUSHED),
            None => turn.record(action),
        };
        let followers = turn.followers();
        if let Some(cargo) = cargo {
            turn.move_thing(cargo, Place::Room(exit.to));
        }
        let seat = turn
            .state
            .hero
            .seat
            .filter(|_| cargo.is_some_and(|it| turn.view().bears_player(it)));
        turn.move_player(exit.to);
        turn.state.hero.seat = seat;
        turn.bring(&followers, exit.to);
        if let Some(long) = &exit.long_form {
            turn.say(&long.say);
            turn.apply_all(&long.effects, Cause::Exit(from));
        }
        Some(())
    },
    ..USUAL
};

/// It goes by a step of `go`, so that whatever bars that way bars it to a cart too.
pub(super) const PUSH: Definition = Definition {
    check: |view, action| match (gadget_of(view.world, action), action.thing()) {
        (Some(thing), _) => {
            carrying::check_loose(view, thing)?;
            require(!view.state.is_carried(thing), thing, &says::NOT_ON_GROUND)
        }
        (None, Some(thing)) if action.way().is_some() => require(
            action.verb.is_taken_over(view.world),
            thing,
            &says::CANNOT_PUSH,
        ),
        (None, _) => Ok(()),
    },
    perform: |turn, action| {
        let Some(step) = gadget_of(turn.world, action).and(step_of(action)) else {
            return own::reply(turn, action);
        };
        turn.first(step);
        let has_come = turn.state.thing(action.thing()?).place == Place::Room(turn.state.hero.room);
        (turn.pending.arrival && has_come).then_some(())
    },
    ..own::OWN
};

/// The `go` within a push in a direction.
pub(crate) fn step_of(push: Action) -> Option<Action> {
    Some(Action::go(push.way()?).with(push.thing()))
}

fn exit_of<'w>(world: &'w Adventure, view: View<'_>, action: Action) -> Option<&'w Exit> {
    world.rooms[view.here()].exit(action.direction()?)
}

#[inline(always)]
fn check_exit<'a>(view: View<'a>, exit: &'a Exit, pushed: Option<ThingId>) -> Check<'a> {
    match (&exit.long_form, pushed, view.state.hero.seat) {
        (None, None, None) => Ok(()),
        _ => check_hindrances(view, exit, pushed),
    }
}

fn check_hindrances<'a>(view: View<'a>, exit: &'a Exit, pushed: Option<ThingId>) -> Check<'a> {
    let Some(long) = &exit.long_form else {
        return check_territory(view, exit, pushed);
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
    check_territory(view, exit, pushed)?;
    view.door_of(exit)
        .map_or(Ok(()), |door| opening::check_not_locked_out(view, door))
}

fn check_territory<'a>(view: View<'a>, exit: &Exit, pushed: Option<ThingId>) -> Check<'a> {
    let Some(id) = pushed.or_else(|| view.vehicle()) else {
        return Ok(());
    };
    let cargo = &view.world.things[id];
    let territory = if pushed.is_some() {
        cargo.pushable
    } else {
        cargo.vehicle
    };
    let may_go = territory.is_some_and(|it| it.includes(view.world, exit.to));
    require(may_go, id, &says::OUT_OF_TERRITORY)
}

impl View<'_> {
    /// Whether the exit's condition holds, and its door is one that the player can open.
    pub(crate) fn can_pass(self, exit: &Exit) -> bool {
        check_exit(self, exit, None).is_ok()
    }
}
