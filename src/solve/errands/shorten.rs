//! Leaving out of a win the errands that it can do without.

use super::runner::{Runner, Trip};
use crate::solve::budget::Allowance;

/// Counted in operators tried.
const WORK: usize = 4_000_000;
/// How many steps that no longer apply may be passed over in one try.
const MOST_SKIPS: usize = 8;

/// An operator, and the game before it.
type Step = (u32, Trip);

impl Runner<'_> {
    /// The operators of a win that is no longer than that of these trips.
    pub(super) fn shortened(&mut self, trips: &[Trip], allowance: Allowance<'_>) -> Vec<u32> {
        let mut path = Vec::from_iter(trips.iter().flat_map(|trip| &trip.path).copied());
        let mut steps = self.steps(&trips[0], &path);
        let mut has_gained = true;
        while std::mem::take(&mut has_gained) {
            for stops in [8, 3, 2, 1, 0] {
                // From the end, since what is left out changes the dice of all that follows.
                for first in (0..steps.len()).rev() {
                    if self.work > WORK || allowance.is_spent() {
                        return path;
                    }
                    if let Some(rest) = self.without(&steps, first, stops) {
                        path.splice(first.., rest.iter().copied());
                        let rest = self.steps(&steps[first].1, &rest);
                        steps.splice(first.., rest);
                        has_gained = true;
                    }
                }
            }
        }
        path
    }

    fn steps(&mut self, start: &Trip, path: &[u32]) -> Vec<Step> {
        let mut trip = start.clone();
        let each = path.iter().map_while(|&number| {
            trip.path.clear();
            let next = self.after(&trip, number as usize)?;
            Some((number, std::mem::replace(&mut trip, next)))
        });
        each.collect()
    }

    /// A shorter way on from step `first`, that walks straight past so many stops.
    fn without(&mut self, steps: &[Step], first: usize, stops: usize) -> Option<Vec<u32>> {
        let chores = &self.planner.chores;
        let is_stop = |position: &usize| !chores.is_move[steps[*position].0 as usize];
        (first < steps.len() && (first == 0 || is_stop(&(first - 1)))).then_some(())?;
        let next = (first..steps.len())
            .filter(is_stop)
            .nth(stops)
            .filter(|&next| next > first)?;
        let (mut trip, mut path, mut skips) = (steps[first].1.clone(), Vec::new(), 0);
        for (position, (number, before)) in steps.iter().enumerate().skip(next) {
            let room = self.room(before);
            if room != self.room(&trip) {
                trip = self.walk(&trip, room)?;
            }
            match self.after(&trip, *number as usize) {
                Some(after) => trip = after,
                None => skips += 1,
            }
            path.extend(trip.path.drain(..));
            (skips <= MOST_SKIPS && first + path.len() <= position + 4).then_some(())?;
        }
        (trip.is_won && first + path.len() < steps.len()).then_some(path)
    }
}
