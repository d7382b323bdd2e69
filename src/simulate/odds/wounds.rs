//! The chance of each sum of wounds that one side of a fight can have and still stand.

use std::ops::Range;

use crate::adventure::Swing;

/// A smaller chance counts as none. Near the end of their range, floats turn slow and coarse.
const SMALLEST_CHANCE: f64 = 1e-280;

pub(super) struct Wounds {
    swing: Swing,
    health: usize,
    /// The sum that the first of the chances belongs to.
    least: usize,
    chances: Vec<f64>,
    spare: Vec<f64>,
}

impl Wounds {
    pub(super) fn none(swing: Swing, health: i64) -> Wounds {
        Wounds {
            swing,
            health: health as usize,
            least: 0,
            chances: vec![1.0],
            spare: Vec::new(),
        }
    }

    /// Each sum with its chance. They add up to the chance that the side still stands.
    pub(super) fn chances(&self) -> impl Iterator<Item = (u32, f64)> {
        (self.least as u32..).zip(self.chances.iter().copied())
    }

    /// Gives the chance that the side falls to just this blow.
    pub(super) fn take_blow(&mut self) -> f64 {
        let (rolls, most) = (self.swing.rolls(), self.swing.most_damage());
        if most == 0 {
            return 0.0;
        }
        // Each damage from `least` to `most` comes of one roll, but that several rolls may do none.
        let least = self.swing.damage(rolls.min);
        let (faces, width) = (rolls.max - rolls.min + 1, most - least + 1);
        let (more_misses, of_a_face) = (f64::from(faces - width), 1.0 / f64::from(faces));
        let next = &mut self.spare;
        window_sums(&self.chances, width as usize, next);
        for (sum, chance) in next.iter_mut().zip(&self.chances) {
            *sum += chance * more_misses;
        }
        next.iter_mut().for_each(|sum| *sum *= of_a_face);
        std::mem::swap(&mut self.chances, next);
        self.least += least as usize;
        let standing = self
            .health
            .saturating_sub(self.least)
            .min(self.chances.len());
        let falls = self.chances.drain(standing..).sum();
        self.trim();
        falls
    }

    fn trim(&mut self) {
        let counts = |&chance: &f64| chance >= SMALLEST_CHANCE;
        let end = self
            .chances
            .iter()
            .rposition(counts)
            .map_or(0, |last| last + 1);
        self.chances.truncate(end);
        let first = self.chances.iter().position(counts).unwrap_or(0);
        self.chances.drain(..first);
        self.least += first;
    }
}

/// `sums[i]` becomes the sum of the `width` values that end at `i`, where those outside count as 0.
///
/// A running sum would drown small chances in the rounding of large ones. So the values are cut
/// into blocks of `width`: a window is the end of one block and the start of the next.
fn window_sums(values: &[f64], width: usize, sums: &mut Vec<f64>) {
    sums.clear();
    sums.resize(values.len() + width - 1, 0.0);
    for (number, block) in values.chunks(width).enumerate() {
        let sums = &mut sums[number * width..];
        let mut start = 0.0;
        for (position, sum) in sums[..width].iter_mut().enumerate() {
            start += block.get(position).unwrap_or(&0.0);
            *sum += start;
        }
        let mut end = 0.0;
        for position in (1..block.len()).rev() {
            end += block[position];
            sums[position + width - 1] = end;
        }
    }
}

/// At most how many chances [`Wounds::take_blow`] works out for any one of these blows.
pub(super) fn widest_spread(swing: Swing, health: i64, blows: Range<u32>) -> u64 {
    let least = u64::from(swing.damage(swing.rolls().min));
    let span = u64::from(swing.most_damage()) - least;
    let (fewest, most) = (u64::from(blows.start) - 1, u64::from(blows.end) - 2);
    // By Hoeffding's inequality, chances beyond this many spans are smaller than the smallest.
    let likely = (-2.0 * SMALLEST_CHANCE.ln() * most as f64).sqrt() as u64;
    let standing = (health as u64).saturating_sub(fewest * least);
    standing.min(span * most.min(likely)) + span + 1
}
