//! Making a list of commands shorter, for as long as it still meets its goal.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Goal, Outcome, Position, Simulator};
use crate::task::Command;
use crate::world::Verb;

/// The work that each of the ways to shorten may take.
const WORK_OF_BREADTH_FIRST: usize = 10_000;
const WORK_OF_REORDERING: usize = 150_000;
const WORK_OF_DELETING: usize = 100_000;
/// A longer plan is left as it is found, since each try at it would use up the work.
const LONGEST_PLAN: usize = 500;

/// A room to walk to, and what to do there, if anything.
type Errand = (i64, Option<Command>);

struct Shortener<'s, 'a> {
    simulator: &'s mut Simulator<'a>,
    start: &'s Position,
    goal: Goal<'s>,
    /// The way that last led from one room to another.
    ways: FxHashMap<(i64, i64), Vec<Command>>,
    best: Vec<Command>,
}

impl Simulator<'_> {
    pub(crate) fn shorten(
        &mut self,
        start: &Position,
        goal: Goal<'_>,
        commands: Vec<Command>,
    ) -> Vec<Command> {
        if commands.len() > LONGEST_PLAN {
            return commands;
        }
        self.bytes = 0;
        let mut shortener = Shortener {
            simulator: self,
            start,
            goal,
            ways: FxHashMap::default(),
            best: commands,
        };
        if !shortener.search_breadth_first() {
            shortener.reorder_errands();
            shortener.delete_commands();
        }
        if shortener.wait_instead() {
            shortener.delete_commands();
        }
        shortener.best
    }
}

impl Shortener<'_, '_> {
    /// Whether the best is now known to be the shortest.
    fn search_breadth_first(&mut self) -> bool {
        self.simulator.allow(WORK_OF_BREADTH_FIRST);
        let mut seen = FxHashSet::from_iter([self.start.fingerprint()]);
        let mut layer = vec![(self.start.clone(), Vec::new())];
        for _ in 1..self.best.len() {
            for (position, commands) in std::mem::take(&mut layer) {
                if let Some(last) = self.simulator.last_command(&position, self.goal) {
                    self.best = [commands, vec![last]].concat();
                    return true;
                }
                for number in self.simulator.options(&position) {
                    let command = self.simulator.operator(number).command;
                    let next = self
                        .simulator
                        .after(&position, command)
                        .filter(|next| seen.insert(next.fingerprint()));
                    layer.extend(next.map(|next| (next, [&commands[..], &[command]].concat())));
                }
                if self.simulator.must_stop() {
                    return false;
                }
            }
        }
        true
    }

    /// The best commands but the last, with each step across the map as a room to pass through.
    fn errands(&mut self) -> Vec<Errand> {
        let (mut position, best) = (self.start.clone(), &self.best);
        let errands = best[..best.len() - 1].iter().map(|&command| {
            let from = self.simulator.room(&position);
            self.simulator.play(&mut position, command);
            let to = self.simulator.room(&position);
            if command.verb() == Some(Verb::GO) && to != from {
                (to, None)
            } else {
                (from, Some(command))
            }
        });
        errands.collect()
    }

    fn reorder_errands(&mut self) {
        self.simulator.allow(WORK_OF_REORDERING);
        let mut errands = self.errands();
        let last_room = errands.last().copied().filter(|errand| errand.1.is_none());
        let direct = Vec::from_iter(
            errands
                .iter()
                .copied()
                .filter(|errand| errand.1.is_some())
                .chain(last_room),
        );
        self.adopt(&mut errands, direct);
        let mut has_improved = true;
        while std::mem::take(&mut has_improved) && !self.simulator.must_stop() {
            for position in (0..errands.len()).rev() {
                // Taking a thing that is not needed goes with dropping it again.
                let thing = |errand: &Errand| errand.1.and_then(|command| command.things().next());
                let twin = (position + 1..errands.len())
                    .find(|&later| thing(&errands[later]) == thing(&errands[position]));
                for left_out in [Some(position), twin].into_iter().flatten() {
                    let kept = (0..errands.len()).filter(|&one| one != position && one != left_out);
                    let fewer = Vec::from_iter(kept.map(|one| errands[one]));
                    if position < errands.len() && self.adopt(&mut errands, fewer) {
                        has_improved = true;
                        break;
                    }
                }
            }
            for (from, to) in (0..errands.len())
                .flat_map(|from| (0..errands.len()).map(move |to| (from, to)))
                .collect::<Vec<_>>()
            {
                // An errand saves steps where the player comes by its room anyway.
                if from.abs_diff(to) > 0 && self.is_on_the_way(&errands, from, to) {
                    let mut moved = errands.clone();
                    let errand = moved.remove(from);
                    moved.insert(to, errand);
                    has_improved |= self
                        .run(&moved)
                        .is_some_and(|commands| commands.len() < self.best.len())
                        && self.adopt(&mut errands, moved);
                }
            }
        }
    }

    fn is_on_the_way(&self, errands: &[Errand], from: usize, to: usize) -> bool {
        let room = |position: usize| errands.get(position).map(|errand| errand.0);
        let length = |one, other| match (room(one), room(other)) {
            (Some(one), Some(other)) if one != other => self
                .ways
                .get(&(one, other))
                .or(self.ways.get(&(other, one)))
                .map(Vec::len),
            _ => Some(0),
        };
        let detour = |before, after| {
            Some(
                (length(before, from)? + length(from, after)?)
                    .saturating_sub(length(before, after)?),
            )
        };
        let (before, after) = if to < from {
            (to.wrapping_sub(1), to)
        } else {
            (to, to + 1)
        };
        detour(from.wrapping_sub(1), from + 1).is_none_or(|saved| {
            saved > 0 && detour(before, after).is_none_or(|added| added < saved)
        })
    }

    /// Takes the new errands if they do no worse.
    fn adopt(&mut self, errands: &mut Vec<Errand>, new: Vec<Errand>) -> bool {
        let commands = self
            .run(&new)
            .filter(|commands| commands.len() <= self.best.len());
        commands
            .map(|commands| (*errands, self.best) = (new, commands))
            .is_some()
    }

    fn run(&mut self, errands: &[Errand]) -> Option<Vec<Command>> {
        let (mut position, mut commands) = (self.start.clone(), Vec::new());
        for &(room, command) in errands {
            (commands.len() < self.best.len() && !self.simulator.must_stop()).then_some(())?;
            commands.extend(self.walk(&mut position, room)?);
            if let Some(command) = command {
                (self.simulator.play(&mut position, command) == Outcome::GoesOn).then_some(())?;
                commands.push(command);
            }
        }
        commands.push(self.simulator.last_command(&position, self.goal)?);
        Some(commands)
    }

    fn walk(&mut self, position: &mut Position, to: i64) -> Option<Vec<Command>> {
        let from = self.simulator.room(position);
        if from == to {
            return Some(Vec::new());
        }
        if let Some(way) = self.ways.get(&(from, to)) {
            let mut there = position.clone();
            let goes_on = way
                .iter()
                .all(|&step| self.simulator.play(&mut there, step) == Outcome::GoesOn);
            if goes_on && self.simulator.room(&there) == to {
                *position = there;
                return Some(way.clone());
            }
        }
        let way;
        (*position, way) = self.simulator.walk(position, |this, there, path| {
            (this.room(there) == to).then(|| (there.clone(), path()))
        })?;
        self.ways.entry((from, to)).or_insert_with(|| way.clone());
        Some(way)
    }

    fn delete_commands(&mut self) {
        self.simulator.allow(WORK_OF_DELETING);
        let (mut position, mut kept) = (self.start.clone(), 0);
        while kept + 1 < self.best.len() && !self.simulator.must_stop() {
            if self.replace(&position, kept..kept + 1, &[]) {
                (position, kept) = (self.start.clone(), 0);
            } else {
                self.simulator.play(&mut position, self.best[kept]);
                kept += 1;
            }
        }
    }

    /// Says `wait` for the commands and round trips that only pass the time, if there are any.
    fn wait_instead(&mut self) -> bool {
        let mut operators = self.simulator.model.task.operators.iter();
        let Some(idler) = operators.find(|one| one.only_passes_time()) else {
            return false;
        };
        self.simulator.allow(WORK_OF_DELETING);
        let (mut position, as_found) = (self.start.clone(), self.best.clone());
        let rooms = Vec::from_iter(self.errands().into_iter().map(|errand| errand.0));
        for first in 0..rooms.len() {
            let here = self.simulator.room(&position);
            for last in (first..rooms.len())
                .rev()
                .filter(|&last| rooms[last] == here)
            {
                let waits = vec![idler.command; last + 1 - first];
                if self.best[first..=last] == waits
                    || self.simulator.must_stop()
                    || self.replace(&position, first..last + 1, &waits)
                {
                    break;
                }
            }
            self.simulator.play(&mut position, self.best[first]);
        }
        self.best != as_found
    }

    /// Puts other commands for those that start at a position, if the goal is still met.
    fn replace(&mut self, position: &Position, old: Range<usize>, new: &[Command]) -> bool {
        let (mut position, end) = (position.clone(), self.best.len() - 1);
        let mut rest = new.iter().chain(&self.best[old.end..end]);
        let goes_on = rest.all(|&one| self.simulator.play(&mut position, one) == Outcome::GoesOn);
        let last = goes_on.then(|| self.simulator.last_command(&position, self.goal));
        let Some(last) = last.flatten() else {
            return false;
        };
        self.best[end] = last;
        self.best.splice(old, new.iter().copied());
        true
    }
}
