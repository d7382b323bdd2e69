//! A search of width two (Lipovetzky and Geffner) for one errand that walking does not get done.
//!
//! The relaxation never sees that a timer runs out or that somebody is in the way. This goes
//! breadth first, and keeps a state only if some fact is new in its room.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::{Position, Simulator};
use crate::task::{Command, Operator};
use crate::world::Verb;

const MOST_STATES: usize = 2000;

impl Simulator<'_> {
    /// Commands after which the operator may apply. What is carried stays as it is.
    pub(super) fn bring_about(
        &mut self,
        start: &Position,
        operator: &Operator,
    ) -> Option<(Position, Vec<Command>)> {
        let mut facts = FxHashSet::default();
        let mut queue = VecDeque::from([(start.clone(), Vec::new())]);
        for _ in 0..MOST_STATES {
            let (position, commands) = queue.pop_front().filter(|_| !self.must_stop())?;
            if self.allows(operator.guard, &position) {
                return Some((position, commands));
            }
            for number in self.options(&position) {
                let command = self.operator(number).command;
                let carries = matches!(command.verb(), Some(Verb::TAKE | Verb::DROP | Verb::PUT));
                let Some(next) = (!carries).then(|| self.after(&position, command)).flatten()
                else {
                    continue;
                };
                let (room, known) = (self.room(&next), facts.len());
                let values = next.state.iter().zip(&start.state).enumerate();
                let changes = values.filter(|(_, (new, old))| new != old);
                facts.extend(changes.map(|(variable, (&value, _))| (room, variable, value)));
                self.work += next.state.len() / 16;
                if facts.len() > known {
                    queue.push_back((next, [&commands[..], &[command]].concat()));
                }
            }
        }
        None
    }
}
