//! All that a player can type, sensible or not.

use crate::adventure::{Action, Slot, View};
use crate::task::Command;
use crate::world::{Adventure, Noun, Takes, Verb};

pub(crate) fn all_verbs(world: &Adventure) -> impl Iterator<Item = Verb> {
    // Most of the library's verbs only reply. Of those that the world does not name, every twentieth will do.
    let orders = world
        .index()
        .named_verbs
        .keys()
        .filter(|verb| verb.actor().is_some());
    let others = [Verb::WAIT, Verb::GO, Verb::PUT, Verb::SAY];
    let orders = orders.flat_map(|&order| {
        let actor = order.actor().unwrap();
        (others.into_iter().chain([order.typed()])).map(move |verb| Verb::order(actor, Some(verb)))
    });
    let plain = Verb::all_in(world).filter(|verb| match *verb {
        Verb::Library(position) => {
            position <= crate::library::positions::PUSH
                || position % 20 == 0
                || world.vocabulary.declared(*verb).is_some()
                || world.index().named_verbs.contains_key(verb)
        }
        Verb::BuiltIn(_) | Verb::Choose(_) | Verb::Own(_) | Verb::Order(..) => true,
    });
    plain.chain(std::collections::BTreeSet::from_iter(orders))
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
    let texts = world.vocabulary.texts.ids().map(Some).chain([None]);
    let values = (directions[..5].iter().copied())
        .chain((0..8).map(Noun::Number))
        .chain(texts.map(Noun::Text));
    let values = |takes: Takes| {
        values
            .clone()
            .map(Some)
            .filter(move |&it| takes.has(Takes::of(it)))
    };
    let mut commands = Vec::new();
    commands.extend(
        view.choices()
            .map(|choice| Command::Act(Action::bare(Verb::Choose(choice)))),
    );
    for verb in verbs {
        let grammar = verb.grammar(world);
        let takes = verb.takes(world);
        for first in nouns(grammar.first).chain(values(takes[0])) {
            for second in nouns(grammar.second).chain(values(takes[1])) {
                let action = Action {
                    verb,
                    first,
                    second,
                };
                commands.extend(action.can_be_typed(world).then_some(Command::Act(action)));
            }
        }
        if matches!(grammar.first, Slot::Thing | Slot::MaybeThing) {
            commands.push(Command::Unseen(verb));
        }
    }
    commands
}
