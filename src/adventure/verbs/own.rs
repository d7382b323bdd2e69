//! What every verb that a world adds does, when no rule takes its place.

use super::*;
use crate::world::logic::Text;

pub(super) const OWN: Definition = Definition {
    grammar: takes(Slot::MaybeThing, Slot::MaybeThing),
    perform: |turn, action| {
        turn.record(action);
        turn.say(default_reply(turn.world, action)?);
        Some(())
    },
    if_no_rule_follows: |turn, action| {
        if default_reply(turn.world, action).is_some_and(Text::is_empty) {
            turn.tell(Event::CameToNothing);
        }
    },
    ..USUAL
};

fn default_reply(world: &Adventure, action: Action) -> Option<&Text> {
    match action.verb {
        Verb::Own(id) => Some(&world.vocabulary.verbs[id].default),
        Verb::BuiltIn(_) => None,
    }
}
