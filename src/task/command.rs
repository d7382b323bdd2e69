//! What the player types to apply an operator.

use crate::adventure::{Action, Fortune, Observer, State, Turn, View};
use crate::world::{Adventure, ThingId, Verb};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Command {
    /// The start of the game, which nobody types.
    Start,
    Act(Action),
    /// The verb with a thing that is out of sight, which only a lone `*` catches.
    Unseen(Verb),
}

impl Command {
    pub(crate) fn action(self) -> Option<Action> {
        match self {
            Command::Act(action) => Some(action),
            Command::Start | Command::Unseen(_) => None,
        }
    }

    pub(crate) fn verb(self) -> Option<Verb> {
        match self {
            Command::Act(Action { verb, .. }) | Command::Unseen(verb) => Some(verb),
            Command::Start => None,
        }
    }

    pub(crate) fn takes_a_turn(self, world: &Adventure) -> bool {
        self.verb()
            .is_some_and(|verb| !world.vocabulary.free.contains(&verb))
    }

    /// The things that have to be in sight.
    pub(crate) fn things(self) -> impl Iterator<Item = ThingId> {
        self.action().into_iter().flat_map(Action::things)
    }

    /// Plays the turn in a real game. False if it cannot be typed now, or takes no turn.
    pub(crate) fn play(
        self,
        world: &Adventure,
        state: &mut State,
        fortune: &mut dyn Fortune,
        observer: &mut dyn Observer,
    ) -> bool {
        let view = View::new(world, state);
        let can_be_typed = match self {
            Command::Unseen(_) => world.things.ids().any(|thing| !view.is_in_sight(thing)),
            Command::Start => true,
            Command::Act(action) => view.can_name(action),
        };
        if state.hero.ending.is_some() || !can_be_typed {
            return false;
        }
        let turn = Turn::new(world, state, fortune, observer);
        match self {
            Command::Start => turn.start(),
            Command::Act(action) => _ = turn.play(action),
            Command::Unseen(verb) => return turn.play_unseen(verb).is_some(),
        }
        true
    }
}
