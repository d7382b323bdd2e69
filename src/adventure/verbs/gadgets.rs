//! `switch_on`, `switch_off`, `eat` and `drink`, and the offer of every library verb that acts.

use super::own::{OWN, refuse_with_reply, reply};
use super::*;
use crate::world::{Noun, VariableId};

/// Adds the actions of the library's verbs that would change something.
pub(super) fn offer(view: View<'_>, sight: &[ThingId], actions: &mut Vec<Action>) {
    let (world, exits) = (view.world, &view.world.rooms[view.here()].exits);
    let is_gadget = |&&thing: &&ThingId| world.index().traits[thing].overlap(Traits::GADGET);
    for &thing in sight.iter().filter(is_gadget) {
        let plain = Verb::ACTING.iter().map(|&verb| Action::on(verb, thing));
        let pushes = exits.iter().map(|exit| Action {
            second: Some(Noun::Direction(exit.direction)),
            ..Action::on(Verb::PUSH, thing)
        });
        let changes = |&action: &Action| {
            (view.would_uncover(action) || gadget_of(world, action).is_some())
                && view.allows(action)
                && going::step_of(action).is_none_or(|step| view.allows(step))
        };
        actions.extend(plain.chain(pushes).filter(changes));
    }
}

fn switch_of(world: &Adventure, action: Action) -> Option<VariableId> {
    world.switch_of(action.thing()?)
}

pub(super) const SWITCH: Definition = Definition {
    check: |view, action| {
        let Some(switch) = switch_of(view.world, action) else {
            return refuse_with_reply(view, action);
        };
        let is_on = view.state.variable(switch) != 0;
        let reason = [&says::ALREADY_OFF, &says::ALREADY_ON][usize::from(is_on)];
        require(
            is_on != (action.verb == Verb::SWITCH_ON),
            named(action.thing())?,
            reason,
        )
    },
    perform: |turn, action| {
        let Some(switch) = switch_of(turn.world, action) else {
            return reply(turn, action);
        };
        let is_on = action.verb == Verb::SWITCH_ON;
        turn.state.set_variable(switch, is_on.into());
        turn.report(
            action,
            [&says::SWITCH_OFF, &says::SWITCH_ON][usize::from(is_on)],
        )
    },
    ..OWN
};

pub(super) const CONSUME: Definition = Definition {
    check: |view, action| match gadget_of(view.world, action) {
        Some(_) => Ok(()),
        None => refuse_with_reply(view, action),
    },
    perform: |turn, action| match (gadget_of(turn.world, action), action.verb) {
        (Some(food), Verb::EAT) => body::use_up(turn, action, food, &says::EAT),
        (Some(drink), _) => body::use_up(turn, action, drink, &says::DRINK),
        (None, _) => reply(turn, action),
    },
    ..OWN
};
