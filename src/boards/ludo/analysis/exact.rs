//! The exact mean number of turns, in time that is linear in the length whatever the die.
//!
//! What is still to come depends only on the distance to home, and the piece enters at a distance
//! of `length`. So one table by distance serves every length. Each entry is a mean over what can be
//! rolled; a roll that passes home leads back to the same entry, and is solved for by dividing by
//! the chance of the other rolls.

use crate::world::Movement;

/// The mean number of turns for each length from 1 to `max_length`.
pub(crate) fn exact_means(movement: Movement, sides: u32, max_length: u32) -> Vec<f64> {
    let turns_from = match movement {
        Movement::PerDie => turns_per_die,
        Movement::Summed => turns_summed,
    };
    let turns = turns_from(sides as usize, max_length as usize);
    // These turns fail to enter. The turn that does goes on as any turn would begin.
    let waiting = f64::from(sides - 1);
    turns.values[1..]
        .iter()
        .map(|rest| waiting + rest)
        .collect()
}

/// The turns still to be played from each distance, the present one included.
fn turns_per_die(sides: usize, max_distance: usize) -> Table {
    let mut turns = Table::new(sides);
    for distance in 1..=max_distance {
        let faces_that_fit = distance.min(sides);
        // A low face costs this turn, whether it moves the piece or not.
        let low_faces = (sides - 1) as f64 + turns.sum_after_low_faces;
        let highest_face = match distance.checked_sub(sides) {
            None => 0.0,
            Some(0) => 1.0,
            Some(left) => turns.values[left],
        };
        turns.push((low_faces + highest_face) / faces_that_fit as f64);
    }
    turns
}

/// As [`turns_per_die`]. A turn that opens with the highest face is an ordinary turn from that
/// much nearer home, which folds the endless list of possible sums into one step.
fn turns_summed(sides: usize, max_distance: usize) -> Table {
    let mut turns = Table::new(sides);
    // By distance: the chance that a turn's sum fits, and the turns after it times that chance.
    let mut fitting = vec![(0.0, 0.0)];
    for distance in 1..=max_distance {
        let (nearer_chance, nearer_turns) = fitting[distance.saturating_sub(sides)];
        let chance = (distance.min(sides - 1) as f64 + nearer_chance) / sides as f64;
        let turns_after = (turns.sum_after_low_faces + nearer_turns) / sides as f64;
        fitting.push((chance, turns_after));
        turns.push((1.0 + turns_after) / chance);
    }
    turns
}

/// Means by distance, from 0 for home.
struct Table {
    values: Vec<f64>,
    low_faces: usize,
    /// The sum of the entries that the faces below the highest lead to, from the next distance.
    sum_after_low_faces: f64,
}

impl Table {
    fn new(sides: usize) -> Table {
        Table {
            values: vec![0.0],
            low_faces: sides - 1,
            sum_after_low_faces: 0.0,
        }
    }

    fn push(&mut self, value: f64) {
        self.values.push(value);
        let first = self.values.len().saturating_sub(self.low_faces);
        if self.values.len().is_multiple_of(self.low_faces) {
            // Adding up afresh, once in each span, keeps rounding errors from piling up.
            self.sum_after_low_faces = self.values[first..].iter().sum();
        } else {
            self.sum_after_low_faces += value - self.values[first.saturating_sub(1)];
        }
    }
}
