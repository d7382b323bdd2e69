//! `look` and `examine`.

use super::*;
use crate::adventure::Occasion;

pub(super) const LOOK: Definition = Definition {
    id: "look",
    grammar: takes(Slot::Nothing, Slot::Nothing),
    help: &says::HELP_LOOK,
    offer: |_, _, actions| actions.push(Action::bare(Verb::LOOK)),
    perform: |turn, action| {
        turn.record(action);
        turn.describe(Occasion::Other);
        Some(())
    },
    ..USUAL
};

pub(super) const EXAMINE: Definition = Definition {
    id: "examine",
    help: &says::HELP_EXAMINE,
    offer: |_, sight, actions| {
        actions.extend(sight.iter().map(|&thing| Action::on(Verb::EXAMINE, thing)))
    },
    check: |_, action| named(action.thing()).map(drop),
    perform: |turn, action| {
        turn.record(action);
        turn.tell(Event::Examined(action.thing()?));
        Some(())
    },
    ..USUAL
};
