//! An exhaustive search with no cleverness, which shares nothing with the solver but the game.

use rustc_hash::FxHashMap;

use crate::adventure::{Hero, Layout, State, ThingState, View};
use crate::task::Command;
use crate::testing::{Odometer, all_verbs, commands_with};
use crate::world::logic::{Condition, Ending};
use crate::world::{Adventure, Verb};

/// Random worlds compare no counter with a number as far from zero as this, and change each
/// counter that has no bounds in one direction only.
const FAR: i64 = 7;

type Key = (Hero, Vec<ThingState>, Vec<i64>);

pub(super) struct PlainSearch<'a> {
    world: &'a Adventure,
    /// Whether the world or the goal has these words.
    reads_turns: bool,
    reads_visits: bool,
    /// The verbs that are tried with all nouns, whether or not the game offers them.
    watched_verbs: Vec<Verb>,
    numbers: FxHashMap<Key, usize>,
    states: Vec<State>,
    /// For each state, those that lead to it, and by which command.
    earlier: Vec<Vec<(usize, Command)>>,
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
        let is_watched = |verb: &Verb| {
            source.contains("'*")
                || (verb.actor().is_some() && source.contains(": *"))
                || source.contains("noun")
                || source.contains("second")
                || source.contains(&format!("'{}", verb.id(world)))
                || [Verb::TAKE, Verb::GO].contains(verb)
        };
        let mut search = PlainSearch {
            world,
            reads_turns: source.contains("turns"),
            reads_visits: source.contains("visited"),
            watched_verbs: all_verbs(world).filter(is_watched).collect(),
            numbers: FxHashMap::default(),
            states: Vec::new(),
            earlier: Vec::new(),
            winnable: Vec::new(),
            layouts: Vec::new(),
        };
        search.go_forwards(most)?;
        search.go_backwards(goal);
        Some(search)
    }

    fn go_forwards(&mut self, most: usize) -> Option<()> {
        let (world, mut dice) = (self.world, Odometer::default());
        for layout in Odometer::layouts(world) {
            let mut beginnings = Vec::new();
            dice.play_each(
                world,
                &State::new(world, &layout),
                &[Command::Start],
                |_, state| {
                    beginnings.push(self.number(state));
                },
            );
            self.layouts.push((layout, beginnings));
        }
        let mut number = 0;
        while let Some(state) = self.states.get(number).cloned() {
            (self.states.len() <= most).then_some(())?;
            dice.play_each(world, &state, &self.commands(&state), |command, next| {
                let next = self.number(next);
                self.earlier[next].push((number, command));
            });
            number += 1;
        }
        Some(())
    }

    fn go_backwards(&mut self, goal: Option<&Condition>) {
        let is_won = |state: &State| {
            state.hero.ending == Some(Ending::Win)
                && goal.is_none_or(|goal| View::new(self.world, state).holds(goal))
        };
        self.winnable = self.states.iter().map(is_won).collect();
        let mut pending =
            Vec::from_iter((0..self.states.len()).filter(|&number| self.winnable[number]));
        while let Some(number) = pending.pop() {
            for &(earlier, _) in &self.earlier[number] {
                if !std::mem::replace(&mut self.winnable[earlier], true) {
                    pending.push(earlier);
                }
            }
        }
    }

    fn commands(&self, state: &State) -> Vec<Command> {
        if state.hero.ending.is_some() {
            return Vec::new();
        }
        let (view, mut offered) = (View::new(self.world, state), Vec::new());
        view.list_actions(&mut offered);
        offered.retain(|action| !self.watched_verbs.contains(&action.verb));
        let mut commands = commands_with(view, self.watched_verbs.iter().copied());
        commands.extend(offered.into_iter().map(Command::Act));
        commands
    }

    fn key(&self, state: &State) -> Key {
        let (world, mut hero) = (self.world, state.hero);
        hero.turns = if self.reads_turns {
            hero.turns.min(FAR)
        } else {
            0
        };
        hero.points = hero.points.min(FAR);
        hero.rests *= u32::from(world.player.rest_limit.is_some());
        let things = world.things.ids().map(|thing| *state.thing(thing));
        let variables = world
            .variables
            .ids()
            .map(|id| state.variable(id).clamp(-FAR, FAR));
        let spent = world.rules.ids().map(|rule| state.is_spent(rule));
        let visited = world
            .rooms
            .ids()
            .filter(|_| self.reads_visits)
            .map(|room| state.is_visited(room));
        let numbers = variables.chain(spent.chain(visited).map(i64::from));
        let beats = (world.movers.iter()).map(|mover| state.hero.turns % i64::from(mover.every));
        (hero, things.collect(), numbers.chain(beats).collect())
    }

    fn number(&mut self, state: &State) -> usize {
        *self.numbers.entry(self.key(state)).or_insert_with(|| {
            self.states.push(state.clone());
            self.earlier.push(Vec::new());
            self.states.len() - 1
        })
    }

    pub(super) fn count_states(&self) -> usize {
        self.states.len()
    }

    fn any_wins(&self, states: &[usize]) -> bool {
        states.iter().any(|&number| self.winnable[number])
    }

    pub(super) fn wins_some_layout(&self) -> bool {
        self.layouts.iter().any(|layout| self.any_wins(&layout.1))
    }

    pub(super) fn wins_every_layout(&self) -> bool {
        self.layouts.iter().all(|layout| self.any_wins(&layout.1))
    }

    pub(super) fn wins_layout(&self, layout: &Layout) -> bool {
        self.any_wins(
            &self
                .layouts
                .iter()
                .find(|known| known.0 == *layout)
                .unwrap()
                .1,
        )
    }

    pub(super) fn winnable_states(&self) -> impl Iterator<Item = &State> {
        let states = self.states.iter().zip(&self.winnable);
        states.filter_map(|(state, &is_winnable)| is_winnable.then_some(state))
    }

    pub(super) fn can_win(&self, state: &State) -> bool {
        state.hero.ending != Some(Ending::Lose) && self.winnable[self.numbers[&self.key(state)]]
    }

    pub(super) fn is_stuck(&self, state: &State) -> bool {
        state.hero.ending.is_none() && !self.can_win(state)
    }

    fn is_stuck_at(&self, number: usize) -> bool {
        !self.winnable[number] && self.states[number].hero.ending.is_none()
    }

    /// Each command after which a game that could be won goes on and cannot, with the state before.
    pub(super) fn mistakes(&self) -> impl Iterator<Item = (&State, Command)> {
        let stuck = (0..self.states.len()).filter(|&number| self.is_stuck_at(number));
        let steps = stuck.flat_map(|number| &self.earlier[number]);
        steps
            .filter(|step| self.winnable[step.0])
            .map(|&(before, command)| (&self.states[before], command))
    }

    pub(super) fn has_dead_end(&self) -> bool {
        let begins_badly = |(_, beginnings): &(Layout, Vec<usize>)| {
            self.any_wins(beginnings) && beginnings.iter().any(|&number| self.is_stuck_at(number))
        };
        self.mistakes().next().is_some() || self.layouts.iter().any(begins_badly)
    }
}
