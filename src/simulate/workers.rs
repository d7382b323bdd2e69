//! Plays many games on whatever threads are handed in, with a result that does not depend on them.
//!
//! Games are cut into chunks whose size follows from the job alone. A chunk takes its dice from
//! `dice::derived_seed` and the numbers of its games, shares nothing while it runs, and its result
//! is merged with the others in the order of the games.

use std::ops::Range;

use super::statistics::Merge;

/// An hour or more on one core. A larger job is far more likely a slip than a wish.
pub(crate) const MOST_WORK: u64 = 1_000_000_000_000;
/// Enough work that handing it out costs next to nothing, and little enough to share evenly.
const WORK_IN_A_CHUNK: u64 = 1 << 17;

/// Games that are all about as long.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Batch {
    pub(crate) games: u64,
    /// A rough count of the steps in one game, each a few nanoseconds long.
    pub(crate) work_in_a_game: u64,
}

/// Those who do the work. With the defaults, the calling thread does it all and tells nobody.
pub(crate) trait Workers: Sync {
    /// Runs the jobs with the numbers below `count`, and merges their results in that order. A job
    /// may call this again.
    fn run<T: Merge>(&self, count: usize, job: impl Fn(usize) -> T + Sync) -> T {
        (0..count).map(job).fold(T::default(), T::merged)
    }

    /// Hears how much work there will be, as [`Batch::work`] counts it.
    fn expect(&self, _work: u64) {}

    /// Hears that this much more of it is done.
    fn advance(&self, _work: u64) {}
}

impl Batch {
    pub(crate) fn work(self) -> u64 {
        self.games.saturating_mul(self.work_in_a_game)
    }

    /// Calls `play` with the numbers of each chunk's games, counted from 0, and merges its results.
    pub(crate) fn play<T: Merge>(
        self,
        workers: &impl Workers,
        play: impl Fn(Range<u64>) -> T + Sync,
    ) -> T {
        let in_a_chunk = (WORK_IN_A_CHUNK / self.work_in_a_game.max(1)).max(1);
        let chunks = usize::try_from(self.games.div_ceil(in_a_chunk)).unwrap_or(usize::MAX);
        workers.run(chunks, |chunk| {
            let first = chunk as u64 * in_a_chunk;
            let games = in_a_chunk.min(self.games - first);
            let result = play(first..first + games);
            workers.advance(Batch { games, ..self }.work());
            result
        })
    }
}

#[cfg(test)]
pub(crate) mod tests {
    use super::*;

    pub(crate) struct OneThread;

    impl Workers for OneThread {}

    #[test]
    fn every_game_is_in_one_chunk_and_the_chunks_are_in_order() {
        let batch = Batch {
            games: 1001,
            work_in_a_game: WORK_IN_A_CHUNK / 4,
        };
        let mut expected: Vec<_> = (0..250).map(|chunk| 4 * chunk..4 * chunk + 4).collect();
        expected.push(1000..1001);
        assert_eq!(batch.play(&OneThread, |games| vec![games]), expected);
    }
}
