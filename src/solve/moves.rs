//! Every different thing that a player can do in a turn, refused actions included.

use super::Puzzle;
use super::relevance::Role;
use super::shape::{Shape, exceptions, shapes};
use crate::adventure::{Action, Attempt, Fortune, Observer, Slot, State, Turn, View};
use crate::world::{Adventure, Compass, Cue, Noun, Thing, ThingId, Timing, Verb};

/// Verbs times things times things can be more than memory holds.
const MOST_ACTIONS_CONSIDERED: usize = 1_000_000;
const ACTIONS_BETWEEN_LOOKS_AT_THE_CLOCK: usize = 1024;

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
    /// that matters. `false` if there were too many, and some are missing.
    pub(super) fn list_moves(&self, state: &State, moves: &mut Vec<Move>) -> bool {
        moves.clear();
        let is_whole = Lister::new(self, state, moves).add_all().is_some();
        moves.sort_unstable();
        moves.dedup();
        is_whole
    }

    /// The actions of a shape that can be typed now.
    pub(super) fn moves_like(&self, state: &State, shape: Shape) -> Vec<Move> {
        let mut moves = Vec::new();
        Lister::new(self, state, &mut moves).add_shaped(shape);
        moves
    }

    /// A move that only lets time pass, if the world has one.
    pub(super) fn idle_move(&self) -> Move {
        let is_caught = self.relevance.may_trigger(Action::bare(Verb::WAIT).into());
        Move::bare(if is_caught { Verb::LOOK } else { Verb::WAIT })
    }
}

/// Its methods give `None` when it has to stop.
struct Lister<'a> {
    puzzle: &'a Puzzle<'a>,
    world: &'a Adventure,
    view: View<'a>,
    /// The things in sight that matter, sorted.
    sight: Vec<ThingId>,
    moves: &'a mut Vec<Move>,
    considered: usize,
}

impl<'a> Lister<'a> {
    fn new(puzzle: &'a Puzzle<'a>, state: &'a State, moves: &'a mut Vec<Move>) -> Lister<'a> {
        let view = View::new(puzzle.world, state);
        let mut sight = view.things_in_sight();
        sight.retain(|&thing| puzzle.relevance.things[thing]);
        sight.sort_unstable();
        Lister {
            puzzle,
            world: puzzle.world,
            view,
            sight,
            moves,
            considered: 0,
        }
    }

    fn sees(&self, thing: ThingId) -> bool {
        self.sight.binary_search(&thing).is_ok()
    }

    fn count_one(&mut self) -> Option<()> {
        self.considered += 1;
        if self
            .considered
            .is_multiple_of(ACTIONS_BETWEEN_LOOKS_AT_THE_CLOCK)
        {
            self.puzzle.budget().check()?;
        }
        (self.considered <= MOST_ACTIONS_CONSIDERED).then_some(())
    }

    fn add_all(&mut self) -> Option<()> {
        let relevance = &self.puzzle.relevance;
        let exits = &self.world.rooms[self.view.here()].exits;
        self.moves.extend(
            exits
                .iter()
                .map(|exit| Move::Act(Action::go(exit.direction))),
        );
        self.moves
            .extend(relevance.health.then_some(Move::bare(Verb::REST)));
        self.moves
            .extend(relevance.time.then(|| self.puzzle.idle_move()));
        for position in 0..self.sight.len() {
            self.add_built_in(self.sight[position])?;
        }
        self.add_partings()?;
        if relevance.no_plain_idling {
            self.add_shaped(ANY_ACTION)?;
            self.add_unseen();
        }
        self.add_ruled()
    }

    /// Adds the action if it passes the checks of its verb.
    fn offer(&mut self, action: Action) -> Option<()> {
        // A thing that is too heavy still makes a noise.
        if self
            .view
            .refusal(action)
            .is_none_or(|refusal| refusal.noisy)
        {
            self.moves.push(Move::Act(action));
        }
        self.count_one()
    }

    fn add_built_in(&mut self, id: ThingId) -> Option<()> {
        let thing = &self.world.things[id];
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
            verbs
                .iter()
                .try_for_each(|&verb| self.offer(Action::on(verb, id)))?;
        }
        for topic in thing.topics() {
            if self.puzzle.relevance.rules[topic.rule] != Role::Idle {
                self.offer(Action {
                    second: Some(topic.about),
                    ..Action::on(Verb::ASK, id)
                })?;
            }
        }
        // A rule can tell `take coin from chest` from `take coin`, which names the purse in the chest.
        let mut outer = self
            .view
            .state
            .holders(id)
            .skip(2)
            .filter(|_| thing.is_portable());
        outer.try_for_each(|holder| self.offer(Action::on(Verb::TAKE, id).with(Some(holder))))
    }

    /// Adds putting or giving each thing at hand to each that can hold it.
    fn add_partings(&mut self) -> Option<()> {
        let (things, view) = (&self.world.things, self.view);
        let sight = self.sight.iter().copied();
        let at_hand = Vec::from_iter(
            sight
                .clone()
                .filter(|&id| things[id].is_portable() && view.is_at_hand(id)),
        );
        for holder in Vec::from_iter(sight.filter(|&id| things[id].can_hold())) {
            let verb = verb_for_filling(&things[holder]);
            for &thing in &at_hand {
                self.offer(Action::on(verb, thing).with(Some(holder)))?;
            }
        }
        Some(())
    }

    /// Adds what sets off a rule that acts, and what slips past one that obstructs.
    fn add_ruled(&mut self) -> Option<()> {
        let index = self.world.index();
        let about = |&thing: &ThingId| {
            [Timing::Instead, Timing::After].map(|timing| index.rules(timing, Cue::Thing(thing)))
        };
        let rules = Vec::from_iter(self.sight.iter().flat_map(about).flatten());
        for &id in rules.into_iter().chain(&index.general_rules) {
            let (rule, role) = (&self.world.rules[id], self.puzzle.relevance.rules[id]);
            if role != Role::Idle && !self.view.state.is_spent(id) {
                let triggers = shapes(rule).filter(|_| role == Role::Acts);
                triggers
                    .chain(exceptions(rule))
                    .try_for_each(|shape| self.add_shaped(shape))?;
            }
        }
        Some(())
    }

    fn add_shaped(&mut self, shape: Shape) -> Option<()> {
        self.count_one()?;
        if !shape.things().all(|thing| self.sees(thing)) {
            return Some(());
        }
        let Some(verb) = shape.verb else {
            return verbs(self.world).try_for_each(|verb| {
                self.add_shaped(Shape {
                    verb: Some(verb),
                    ..shape
                })
            });
        };
        let grammar = verb.grammar(self.world);
        let wants_noun = shape.second.is_some() || self.puzzle.relevance.everything;
        let wants_second = self.puzzle.relevance.odd_second_nouns && shape.may_be_completed();
        for first in self.fillers(grammar.first, shape.first, wants_noun) {
            let mut seconds = self.fillers(grammar.second, shape.second, wants_second);
            if let (Slot::Topic, Some(Noun::Thing(character)), None) =
                (grammar.second, first, shape.second)
            {
                let topics = self.world.things[character].topics();
                seconds.extend(topics.iter().map(|topic| Some(topic.about)));
            }
            for second in seconds
                .into_iter()
                .filter(|second| first.is_some() || second.is_none())
            {
                self.moves.push(Move::Act(Action {
                    verb,
                    first,
                    second,
                }));
                self.count_one()?;
            }
        }
        Some(())
    }

    /// What can stand in a place of a pattern. `wants_noun` is whether to fill an optional one.
    fn fillers(&self, slot: Slot, named: Option<Noun>, wants_noun: bool) -> Vec<Option<Noun>> {
        let things = self.sight.iter().map(|&thing| Some(Noun::Thing(thing)));
        match (slot, named) {
            (Slot::Thing, None) => things.collect(),
            (Slot::MaybeThing, None) if wants_noun => [None].into_iter().chain(things).collect(),
            (Slot::Direction, None) => {
                let exits = self.world.rooms[self.view.here()].exits.iter();
                // Ways that do not exist here all play alike, so a few of them will do.
                let others = self.world.directions.ids().take(2 * Compass::ALL.len());
                let directions = exits.map(|exit| exit.direction).chain(others);
                directions
                    .map(|direction| Some(Noun::Direction(direction)))
                    .collect()
            }
            (Slot::Direction, Some(Noun::Direction(_))) | (Slot::Topic, _) | (_, None) => {
                vec![named]
            }
            (Slot::Thing | Slot::MaybeThing, Some(Noun::Thing(thing))) if self.sees(thing) => {
                vec![named]
            }
            _ => Vec::new(),
        }
    }

    fn add_unseen(&mut self) {
        let is_caught = |&verb: &Verb| {
            matches!(
                verb.grammar(self.world).first,
                Slot::Thing | Slot::MaybeThing
            ) && self.view.may_catch_unseen(verb)
        };
        if self.sight.len() < self.world.things.len() {
            self.moves
                .extend(verbs(self.world).filter(is_caught).map(Move::Unseen));
        }
    }
}

fn verbs(world: &Adventure) -> impl Iterator<Item = Verb> {
    Verb::all_built_in().chain(world.vocabulary.verbs.ids().map(Verb::Own))
}

pub(super) fn verb_for_filling(holder: &Thing) -> Verb {
    if holder.storage.is_some() {
        Verb::PUT
    } else {
        Verb::GIVE
    }
}
