//! An exhaustive search with no cleverness, which shares nothing with the solver but the game.

use rustc_hash::FxHashMap;

use crate::adventure::*;
use crate::testing::Odometer;
use crate::world::logic::{Condition, Ending};
use crate::world::{Adventure, Compass, Noun, Verb};

/// Random worlds compare no counter with a number as far from zero as this, and change each
/// counter that has no bounds in one direction only.
const FAR: i64 = 7;

type Key = (Hero, Vec<ThingState>, Vec<i64>);

pub(super) struct PlainSearch<'a> {
    world: &'a Adventure,
    /// Whether the world or the goal has the words `turns` and `visited`.
    reads: (bool, bool),
    /// The verbs that are tried with all nouns, whether or not the game offers them.
    watched_verbs: Vec<Verb>,
    numbers: FxHashMap<Key, usize>,
    states: Vec<State>,
    earlier: Vec<Vec<usize>>,
    winnable: Vec<bool>,
    /// Each layout, with the states in which its game can begin.
    layouts: Vec<(Layout, Vec<usize>)>,
}

impl<'a> PlainSearch<'a> {
    /// `None` if there are more than `most` states. `source` is the text of the world and the goal.
    pub(super) fn of(
        world: &'a Adventure,
        goal: Option<&Condition>,
        source: &str,
        most: usize,
    ) -> Option<PlainSearch<'a>> {
        let verbs = Verb::all_built_in().chain(world.vocabulary.verbs.ids().map(Verb::Own));
        let is_watched = |verb: &Verb| {
            source.contains("'*")
                || source.contains("noun")
                || source.contains(&format!("'{}", verb.id(world)))
                || *verb == Verb::TAKE
        };
        let mut search = PlainSearch {
            world,
            reads: (source.contains("turns"), source.contains("visited")),
            watched_verbs: verbs.filter(is_watched).collect(),
            numbers: FxHashMap::default(),
            states: Vec::new(),
            earlier: Vec::new(),
            winnable: Vec::new(),
            layouts: Vec::new(),
        };
        search.add_layouts();
        let mut next = 0;
        while let Some(state) = search.states.get(next) {
            if search.states.len() > most {
                return None;
            }
            search.expand(next, state.clone());
            next += 1;
        }
        let is_won = |state: &State| {
            state.hero.ending == Some(Ending::Win)
                && goal.is_none_or(|goal| View::new(world, state).holds(goal))
        };
        search.winnable = search.states.iter().map(is_won).collect();
        let mut pending: Vec<usize> = (0..next)
            .filter(|&number| search.winnable[number])
            .collect();
        while let Some(number) = pending.pop() {
            let earlier = search.earlier[number].iter().copied();
            pending.extend(
                earlier.filter(|&other| !std::mem::replace(&mut search.winnable[other], true)),
            );
        }
        Some(search)
    }

    fn add_layouts(&mut self) {
        for layout in Odometer::layouts(self.world) {
            let (mut dice, mut beginnings) = (Odometer::default(), Vec::new());
            while beginnings.is_empty() || dice.advance() {
                let mut state = State::new(self.world, &layout);
                Turn::new(self.world, &mut state, &mut dice, &mut Unobserved).start();
                beginnings.push(self.number(&state));
            }
            self.layouts.push((layout, beginnings));
        }
    }

    fn key(&self, state: &State) -> Key {
        let (world, mut hero) = (self.world, state.hero);
        hero.turns = if self.reads.0 { hero.turns.min(FAR) } else { 0 };
        hero.points = hero.points.min(FAR);
        hero.rests *= u32::from(world.player.rest_limit.is_some());
        let mut numbers = Vec::with_capacity(16);
        numbers.extend(
            world
                .variables
                .ids()
                .map(|variable| state.variable(variable).clamp(-FAR, FAR)),
        );
        numbers.extend(
            world
                .rules
                .ids()
                .map(|rule| i64::from(state.is_spent(rule))),
        );
        numbers.extend(
            world
                .rooms
                .ids()
                .map(|room| i64::from(self.reads.1 && state.is_visited(room))),
        );
        (
            hero,
            world
                .things
                .ids()
                .map(|thing| *state.thing(thing))
                .collect(),
            numbers,
        )
    }

    fn number(&mut self, state: &State) -> usize {
        *self.numbers.entry(self.key(state)).or_insert_with(|| {
            self.states.push(state.clone());
            self.earlier.push(Vec::new());
            self.states.len() - 1
        })
    }

    fn expand(&mut self, number: usize, mut state: State) {
        if state.hero.ending.is_some() {
            return;
        }
        state.forget_before(None);
        let (before, mut dice, mut observer) = (state.mark(), Odometer::default(), Unobserved);
        for (action, is_unseen) in self.actions(&state) {
            loop {
                let turn = Turn::new(self.world, &mut state, &mut dice, &mut observer);
                if is_unseen {
                    turn.play_unseen(action.verb);
                } else {
                    turn.play(action);
                }
                let turns = state.hero.turns;
                state.hero.turns = if self.reads.0 {
                    turns
                } else {
                    self.states[number].hero.turns
                };
                if state.mark() != before {
                    let next = self.number(&state);
                    self.earlier[next].push(number);
                    state.rewind(self.world, before);
                }
                if !dice.advance() {
                    break;
                }
            }
        }
    }

    /// Each with whether it names a thing that is out of sight.
    fn actions(&self, state: &State) -> Vec<(Action, bool)> {
        let view = View::new(self.world, state);
        let sight = view.things_in_sight();
        let nouns = |slot: Slot| -> Vec<Option<Noun>> {
            let things = sight.iter().map(|&thing| Some(Noun::Thing(thing)));
            match slot {
                Slot::Nothing => vec![None],
                Slot::Thing => things.collect(),
                Slot::MaybeThing | Slot::Topic => things.chain([None]).collect(),
                Slot::Direction => Compass::ALL[..5]
                    .iter()
                    .map(|compass| Some(Noun::Direction(compass.direction())))
                    .collect(),
            }
        };
        let (mut actions, mut unseen) = (Vec::new(), Vec::new());
        view.list_actions(&mut actions);
        for &verb in &self.watched_verbs {
            let grammar = verb.grammar(self.world);
            for first in nouns(grammar.first) {
                let seconds = nouns(grammar.second)
                    .into_iter()
                    .filter(|second| first.is_some() || second.is_none());
                actions.extend(seconds.map(|second| Action {
                    verb,
                    first,
                    second,
                }));
            }
            let takes_things = matches!(grammar.first, Slot::Thing | Slot::MaybeThing);
            if takes_things && sight.len() < self.world.things.len() && view.may_catch_unseen(verb)
            {
                unseen.push((Action::bare(verb), true));
            }
        }
        actions.sort_unstable();
        actions.dedup();
        actions
            .into_iter()
            .map(|action| (action, false))
            .chain(unseen)
            .collect()
    }

    fn any_wins(&self, beginnings: &[usize]) -> bool {
        beginnings.iter().any(|&number| self.winnable[number])
    }

    pub(super) fn count_states(&self) -> usize {
        self.states.len()
    }

    /// Whether some layout can be won, and whether all can.
    pub(super) fn wins(&self) -> (bool, bool) {
        let wins = || {
            self.layouts
                .iter()
                .map(|(_, beginnings)| self.any_wins(beginnings))
        };
        (wins().any(|wins| wins), wins().all(|wins| wins))
    }

    pub(super) fn can_win_layout(&self, layout: &Layout) -> bool {
        self.any_wins(
            &self
                .layouts
                .iter()
                .find(|(known, _)| known == layout)
                .unwrap()
                .1,
        )
    }

    pub(super) fn winnable_states(&self) -> impl Iterator<Item = &State> {
        self.states
            .iter()
            .zip(&self.winnable)
            .filter_map(|(state, &is_winnable)| is_winnable.then_some(state))
    }

    pub(super) fn is_stuck(&self, state: &State) -> bool {
        self.is_stuck_at(self.numbers[&self.key(state)])
    }

    fn is_stuck_at(&self, number: usize) -> bool {
        !self.winnable[number] && self.states[number].hero.ending.is_none()
    }

    /// Whether a game that could be won can come to a state in which it goes on and cannot.
    pub(super) fn has_dead_end(&self) -> bool {
        let follows_hope = |number: usize| self.any_wins(&self.earlier[number]);
        let begins_badly = |(_, beginnings): &(Layout, Vec<usize>)| {
            self.any_wins(beginnings) && beginnings.iter().any(|&number| self.is_stuck_at(number))
        };
        (0..self.states.len()).any(|number| self.is_stuck_at(number) && follows_hope(number))
            || self.layouts.iter().any(begins_badly)
    }
}
