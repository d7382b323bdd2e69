//! All that a player can type, sensible or not.

use crate::adventure::{Action, Slot, View};
use crate::task::Command;
use crate::world::{Adventure, Noun, Verb};

pub(crate) fn all_verbs(world: &Adventure) -> impl Iterator<Item = Verb> {
    // Most of the library's verbs only reply. Of those that no rule names, every twentieth will do.
    Verb::all_in(world).filter(|verb| match *verb {
        Verb::Library(position) => {
            position <= crate::library::positions::PUSH
                || position % 20 == 0
                || world.index().named_verbs.contains_key(verb)
        }
        Verb::BuiltIn(_) | Verb::Own(_) | Verb::Choose(_) => true,
    })
}

/// Each of the verbs with all the nouns that its grammar takes.
pub(crate) fn commands_with(view: View<'_>, verbs: impl Iterator<Item = Verb>) -> Vec<Command> {
    let world = view.world;
    let sight = Vec::from_iter(view.things_in_sight().into_iter().map(Noun::Thing));
    let directions = Vec::from_iter(world.directions.ids().map(Noun::Direction));
    let subjects = world.subjects.ids().map(Noun::Subject);
    let topics = Vec::from_iter(world.things.ids().map(Noun::Thing).chain(subjects));
    let nouns = |slot: Slot| {
        let (nouns, may_be_empty) = match slot {
            Slot::Nothing => (&[][..], true),
            Slot::Thing => (&sight[..], false),
            Slot::MaybeThing => (&sight[..], true),
            Slot::Direction => (&directions[..], false),
            Slot::Topic => (&topics[..], true),
        };
        let nouns = nouns.iter().copied().map(Some);
        nouns.chain(may_be_empty.then_some(None))
    };
    let mut commands = Vec::new();
    commands.extend(
        view.choices()
            .map(|choice| Command::Act(Action::bare(Verb::Choose(choice)))),
    );
    for verb in verbs {
        let grammar = verb.grammar(world);
        for first in nouns(grammar.first) {
            for second in nouns(grammar.second) {
                if first.is_some() || second.is_none() {
                    commands.push(Command::Act(Action {
                        verb,
                        first,
                        second,
                    }));
                }
            }
        }
        if matches!(grammar.first, Slot::Thing | Slot::MaybeThing) {
            commands.push(Command::Unseen(verb));
        }
    }
    commands
}
