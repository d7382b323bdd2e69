//! What many games add up to: means and shares, each with its 95% interval.
//!
//! The counts are whole numbers, so however the games are split between threads and merged again,
//! the result is the same to the last bit.

use std::cmp::Reverse;
use std::collections::BTreeMap;

/// The point of the normal distribution with 2.5% above it.
const NORMAL_QUANTILE: f64 = 1.959_963_984_540_054;

/// The results of some games, which the results of later games can join.
///
/// Merging must be associative, and the default must be the result of no games.
pub(crate) trait Merge: Default + Send {
    fn merge(&mut self, later: Self);

    fn merged(mut self, later: Self) -> Self {
        self.merge(later);
        self
    }
}

impl Merge for u64 {
    fn merge(&mut self, later: u64) {
        *self += later;
    }
}

impl<T: Send> Merge for Vec<T> {
    fn merge(&mut self, later: Vec<T>) {
        self.extend(later);
    }
}

impl<A: Merge, B: Merge> Merge for (A, B) {
    fn merge(&mut self, later: (A, B)) {
        self.0.merge(later.0);
        self.1.merge(later.1);
    }
}

impl<K: Ord + Send, V: Merge> Merge for BTreeMap<K, V> {
    fn merge(&mut self, later: BTreeMap<K, V>) {
        for (key, value) in later {
            self.entry(key).or_default().merge(value);
        }
    }
}

/// How many games had each result.
pub(crate) type Spread = BTreeMap<i64, u64>;

/// The entries with the most games first.
pub(crate) fn ranked<K>(games: BTreeMap<K, u64>) -> impl Iterator<Item = (K, u64)> {
    let mut entries = Vec::from_iter(games);
    entries.sort_by_key(|&(_, games)| Reverse(games));
    entries.into_iter()
}

/// A 95% confidence interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Interval {
    pub(crate) low: f64,
    pub(crate) high: f64,
}

/// Enough of a series of numbers to give their mean and its interval.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    count: u64,
    sum: i128,
    /// It stops at its maximum, which takes values near the ends of `i64`.
    sum_of_squares: u128,
}

impl Tally {
    #[inline]
    pub(crate) fn add(&mut self, value: i64) {
        self.merge(Tally {
            count: 1,
            sum: value.into(),
            sum_of_squares: u128::from(value.unsigned_abs()).pow(2),
        });
    }

    /// The mean of no numbers is 0.
    pub(crate) fn mean(&self) -> f64 {
        self.sum as f64 / self.count.max(1) as f64
    }

    /// Student's interval for the mean, which takes at least two numbers.
    pub(crate) fn interval(&self) -> Option<Interval> {
        if self.count < 2 || self.sum_of_squares == u128::MAX {
            return None;
        }
        let (count, mean) = (self.count as f64, self.mean());
        let squared_deviations = (self.sum_of_squares as f64 - self.sum as f64 * mean).max(0.0);
        let standard_error = (squared_deviations / (count - 1.0) / count).sqrt();
        let margin = student_quantile(self.count - 1) * standard_error;
        Some(Interval {
            low: mean - margin,
            high: mean + margin,
        })
    }
}

impl Merge for Tally {
    #[inline]
    fn merge(&mut self, later: Tally) {
        self.count += later.count;
        self.sum += later.sum;
        self.sum_of_squares = self.sum_of_squares.saturating_add(later.sum_of_squares);
    }
}

/// The point of Student's distribution with 2.5% above it, to three decimals.
fn student_quantile(degrees_of_freedom: u64) -> f64 {
    // Fisher's series in 1 / degrees is too rough for the first few.
    const FIRST: [f64; 6] = [12.706, 4.303, 3.182, 2.776, 2.571, 2.447];
    const SERIES: [f64; 5] = [NORMAL_QUANTILE, 2.372_27, 2.822_50, 2.555_85, 1.589_53];
    if degrees_of_freedom <= FIRST.len() as u64 {
        return FIRST[degrees_of_freedom as usize - 1];
    }
    let degrees = degrees_of_freedom as f64;
    SERIES.iter().rfold(0.0, |sum, term| sum / degrees + term)
}

/// How often something happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Share {
    pub(crate) hits: u64,
    /// At least 1.
    pub(crate) trials: u64,
}

impl Share {
    /// From 0 to 1.
    pub(crate) fn rate(self) -> f64 {
        self.hits as f64 / self.trials as f64
    }

    /// Wilson's interval, which stays honest when nearly all or nearly no trials are hits.
    pub(crate) fn interval(self) -> Interval {
        let (rate, trials) = (self.rate(), self.trials as f64);
        let weight = NORMAL_QUANTILE * NORMAL_QUANTILE / trials;
        let centre = (rate + weight / 2.0) / (1.0 + weight);
        let margin = (weight * (rate * (1.0 - rate) + weight / 4.0)).sqrt() / (1.0 + weight);
        // Rounding must not push an end past the rate itself, or out of 0 to 1.
        Interval {
            low: (centre - margin).clamp(0.0, rate),
            high: (centre + margin).clamp(rate, 1.0),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tally(values: &[i64]) -> Tally {
        let mut tally = Tally::default();
        values.iter().for_each(|&value| tally.add(value));
        tally
    }

    #[track_caller]
    fn assert_near(interval: Interval, low: f64, high: f64) {
        let is_near = (interval.low - low).abs() < 1e-3 && (interval.high - high).abs() < 1e-3;
        assert!(is_near, "{interval:?}");
    }

    #[test]
    fn a_mean_has_students_interval() {
        // The variance is 32 / 7, so the margin is 2.3646 * sqrt(4 / 7) = 1.7875.
        let tally = tally(&[2, 4, 4, 4, 5, 5, 7, 9]);
        assert_eq!(tally.mean(), 5.0);
        assert_near(tally.interval().unwrap(), 3.2125, 6.7875);
    }

    #[test]
    fn students_quantiles_match_the_printed_tables() {
        for (degrees, printed) in [(7, 2.365), (10, 2.228), (30, 2.042), (1000, 1.962)] {
            assert!((student_quantile(degrees) - printed).abs() < 6e-4);
        }
    }

    #[test]
    fn one_number_or_an_overflow_gives_no_interval() {
        assert_eq!(tally(&[3]).interval(), None);
        assert_eq!(tally(&[i64::MIN; 5]).interval(), None);
        assert_eq!(tally(&[i64::MIN; 5]).mean(), i64::MIN as f64);
    }

    #[test]
    fn merged_tallies_equal_one_tally() {
        let mut merged = tally(&[1, -2]);
        merged.merge(tally(&[30]));
        assert_eq!(merged, tally(&[1, -2, 30]));
    }

    #[test]
    fn a_share_has_wilsons_interval() {
        let interval = |hits, trials| Share { hits, trials }.interval();
        // The roots of (rate - p)^2 = 1.96^2 * p * (1 - p) / trials.
        assert_near(interval(50, 100), 0.4038, 0.5962);
        assert_near(interval(0, 10), 0.0, 0.2775);
        assert_near(interval(10, 10), 0.7225, 1.0);
    }
}
