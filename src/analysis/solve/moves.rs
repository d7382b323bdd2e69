//! Every different thing that a player can do in a turn, refused actions included.

use super::Puzzle;
use super::relevance::Role;
use super::shape::{Shape, exceptions, shapes};
use crate::adventure::{Action, Attempt, Fortune, Observer, Slot, State, Turn, View};
use crate::world::{Adventure, Compass, Cue, Noun, ThingId, Timing, Verb};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Move {
    Act(Action),
    /// The verb with a thing that is out of sight, which only a lone `*` catches.
    Unseen(Verb),
}

impl Move {
    pub(super) fn bare(verb: Verb) -> Move {
        Move::Act(Action::bare(verb))
    }

    pub(super) fn on(verb: Verb, thing: ThingId) -> Move {
        Move::Act(Action::on(verb, thing))
    }

    pub(super) fn action(self) -> Action {
        match self {
            Move::Act(action) => action,
            Move::Unseen(verb) => Action::bare(verb),
        }
    }

    /// `None` if it took no turn.
    pub(super) fn play(
        self,
        world: &Adventure,
        state: &mut State,
        fortune: &mut dyn Fortune,
        observer: &mut dyn Observer,
    ) -> Option<Attempt> {
        let turn = Turn::new(world, state, fortune, observer);
        let played = match self {
            Move::Act(action) => Some(turn.play(action)),
            Move::Unseen(verb) => turn.play_unseen(verb),
        };
        played.map(|played| played.result)
    }
}

const ANY_ACTION: Shape = Shape {
    verb: None,
    first: None,
    second: None,
};

impl Puzzle<'_> {
    /// Fills `moves`. Whatever else a player might type plays like one of them, or changes nothing
    /// that matters.
    pub(super) fn list_moves(&self, state: &State, moves: &mut Vec<Move>) {
        let view = View::new(self.world, state);
        let sight = self.sight(state);
        moves.clear();
        let exits = &self.world.rooms[view.here()].exits;
        moves.extend(
            exits
                .iter()
                .map(|exit| Move::Act(Action::go(exit.direction))),
        );
        for &thing in &sight {
            self.add_built_in(view, thing, &sight, moves);
        }
        if self.relevance.health {
            moves.push(Move::bare(Verb::REST));
        }
        if self.relevance.time {
            moves.push(self.idle_move());
        }
        if self.relevance.no_plain_idling {
            self.add_shaped(view, ANY_ACTION, &sight, moves);
            self.add_unseen(view, sight.len(), moves);
        }
        self.add_ruled(view, &sight, moves);
        moves.sort_unstable();
        moves.dedup();
    }

    /// A move that only lets time pass, if the world has one.
    pub(super) fn idle_move(&self) -> Move {
        let is_caught = self.relevance.may_trigger(Action::bare(Verb::WAIT).into());
        Move::bare(if is_caught { Verb::LOOK } else { Verb::WAIT })
    }

    /// The things in sight that matter.
    pub(super) fn sight(&self, state: &State) -> Vec<ThingId> {
        let mut sight = View::new(self.world, state).things_in_sight();
        sight.retain(|&thing| self.relevance.things[thing]);
        sight
    }

    fn add_built_in(&self, view: View<'_>, id: ThingId, sight: &[ThingId], moves: &mut Vec<Move>) {
        let thing = &self.world.things[id];
        let mut offer = |action: Action| {
            // A thing that is too heavy still makes a noise.
            if view.refusal(action).is_none_or(|refusal| refusal.noisy) {
                moves.push(Move::Act(action));
            }
        };
        let verbs: [(&[Verb], bool); 5] = [
            (&[Verb::TAKE, Verb::DROP], thing.is_portable()),
            (
                &[Verb::OPEN, Verb::CLOSE, Verb::UNLOCK, Verb::LOCK],
                thing.lid.is_some() || thing.storage.is_some(),
            ),
            (&[Verb::WEAR, Verb::UNWEAR], thing.clothing.is_some()),
            (&[Verb::USE], thing.heals.is_some()),
            (&[Verb::ATTACK], thing.monster().is_some()),
        ];
        for (verbs, _) in verbs.iter().filter(|(_, applies)| *applies) {
            verbs.iter().for_each(|&verb| offer(Action::on(verb, id)));
        }
        for topic in thing
            .topics()
            .iter()
            .filter(|topic| self.relevance.rules[topic.rule] != Role::Idle)
        {
            offer(Action {
                second: Some(topic.about),
                ..Action::on(Verb::ASK, id)
            });
        }
        if !thing.is_portable() {
            return;
        }
        for outer in view.state.holders(id).skip(2) {
            offer(Action::on(Verb::TAKE, id).with(Some(outer)));
        }
        for &holder in sight
            .iter()
            .filter(|&&holder| self.world.things[holder].can_hold())
        {
            let verb = if self.world.things[holder].storage.is_some() {
                Verb::PUT
            } else {
                Verb::GIVE
            };
            offer(Action::on(verb, id).with(Some(holder)));
        }
    }

    /// Adds what sets off a rule that acts, and what slips past one that obstructs.
    fn add_ruled(&self, view: View<'_>, sight: &[ThingId], moves: &mut Vec<Move>) {
        let index = self.world.index();
        let about = |&thing: &ThingId| {
            [Timing::Instead, Timing::After].map(|timing| index.rules(timing, Cue::Thing(thing)))
        };
        for &id in sight
            .iter()
            .flat_map(about)
            .flatten()
            .chain(&index.general_rules)
        {
            let (rule, role) = (&self.world.rules[id], self.relevance.rules[id]);
            if role == Role::Idle || view.state.is_spent(id) {
                continue;
            }
            for shape in shapes(rule)
                .filter(|_| role == Role::Acts)
                .chain(exceptions(rule))
            {
                self.add_shaped(view, shape, sight, moves);
            }
        }
    }

    /// Adds the actions of a shape that can be typed now.
    pub(super) fn add_shaped(
        &self,
        view: View<'_>,
        shape: Shape,
        sight: &[ThingId],
        moves: &mut Vec<Move>,
    ) {
        if shape.things().any(|thing| !sight.contains(&thing)) {
            return;
        }
        let Some(verb) = shape.verb else {
            return self.verbs().for_each(|verb| {
                self.add_shaped(
                    view,
                    Shape {
                        verb: Some(verb),
                        ..shape
                    },
                    sight,
                    moves,
                )
            });
        };
        let grammar = verb.grammar(self.world);
        let wants_noun = shape.second.is_some() || self.relevance.everything;
        for first in self.fillers(view, grammar.first, shape.first, wants_noun, sight) {
            let mut seconds = self.fillers(view, grammar.second, shape.second, false, sight);
            if let (Slot::Topic, Some(Noun::Thing(character)), None) =
                (grammar.second, first, shape.second)
            {
                seconds.extend(
                    self.world.things[character]
                        .topics()
                        .iter()
                        .map(|topic| Some(topic.about)),
                );
            }
            seconds.retain(|second| first.is_some() || second.is_none());
            moves.extend(seconds.into_iter().map(|second| {
                Move::Act(Action {
                    verb,
                    first,
                    second,
                })
            }));
        }
    }

    fn fillers(
        &self,
        view: View<'_>,
        slot: Slot,
        named: Option<Noun>,
        wants_noun: bool,
        sight: &[ThingId],
    ) -> Vec<Option<Noun>> {
        let things = sight.iter().map(|&thing| Some(Noun::Thing(thing)));
        let exits = || {
            self.world.rooms[view.here()]
                .exits
                .iter()
                .map(|exit| exit.direction)
        };
        match (slot, named) {
            (Slot::Thing, None) => things.collect(),
            (Slot::MaybeThing, None) if wants_noun => [None].into_iter().chain(things).collect(),
            (Slot::Direction, None) => {
                // Ways that do not exist here all play alike, so a few of them will do.
                let directions =
                    exits().chain(self.world.directions.ids().take(2 * Compass::ALL.len()));
                directions
                    .map(|direction| Some(Noun::Direction(direction)))
                    .collect()
            }
            (Slot::Direction, Some(Noun::Direction(_))) | (Slot::Topic, _) | (_, None) => {
                vec![named]
            }
            (Slot::Thing | Slot::MaybeThing, Some(Noun::Thing(thing)))
                if sight.contains(&thing) =>
            {
                vec![named]
            }
            _ => Vec::new(),
        }
    }

    fn add_unseen(&self, view: View<'_>, things_in_sight: usize, moves: &mut Vec<Move>) {
        let names_a_thing = |verb: &Verb| {
            matches!(
                verb.grammar(self.world).first,
                Slot::Thing | Slot::MaybeThing
            )
        };
        if things_in_sight < self.world.things.len() {
            let caught = self
                .verbs()
                .filter(names_a_thing)
                .filter(|&verb| view.may_catch_unseen(verb));
            moves.extend(caught.map(Move::Unseen));
        }
    }

    fn verbs(&self) -> impl Iterator<Item = Verb> {
        Verb::all_built_in().chain(self.world.vocabulary.verbs.ids().map(Verb::Own))
    }
}
