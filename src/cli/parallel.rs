//! Plays many games on every core, with a result that does not depend on how many there are.
//!
//! Games are cut into chunks whose size follows from the job alone. A chunk takes its dice from
//! `dice::derived_seed` and the numbers of its games, shares nothing while it runs, and its result
//! is merged with the others in the order of the games.

use std::num::NonZeroUsize;
use std::ops::Range;

use rayon::prelude::*;

use super::progress::Progress;
use super::{Failure, Outcome};
use crate::simulate::statistics::Merge;

/// An hour or more on one core. A larger job is far more likely a slip than a wish.
pub(super) const MOST_WORK: u64 = 1_000_000_000_000;
/// Enough work that handing it out costs next to nothing, and little enough to share evenly.
const WORK_IN_A_CHUNK: u64 = 1 << 17;
/// More threads than this only get in each other's way.
const MOST_THREADS: usize = 256;

/// Games that are all about as long.
#[derive(Clone, Copy, Debug)]
pub(super) struct Batch {
    pub(super) games: u64,
    /// A rough count of the steps in one game, each a few nanoseconds long.
    pub(super) work_in_a_game: u64,
}

impl Batch {
    pub(super) fn work(self) -> u64 {
        self.games.saturating_mul(self.work_in_a_game)
    }
}

/// Threads, and a progress bar that is wiped when they are dropped.
pub(super) struct Workers {
    pool: rayon::ThreadPool,
    progress: Progress,
}

impl Workers {
    /// For batches whose work adds up to `total_work`. Without `threads`, there is one a core.
    pub(super) fn new(threads: Option<NonZeroUsize>, total_work: u64) -> Outcome<Workers> {
        let cores = || std::thread::available_parallelism().ok();
        let threads = threads.or_else(cores).map_or(1, usize::from);
        let builder = rayon::ThreadPoolBuilder::new().num_threads(threads.min(MOST_THREADS));
        let pool = builder.build().map_err(|error| {
            Failure::wrong_call(
                format!("cannot start {threads} threads: {error}"),
                "ask for fewer with --threads",
            )
        })?;
        Ok(Workers {
            pool,
            progress: Progress::new("Playing", total_work),
        })
    }

    /// Calls `play` with the numbers of each chunk's games, counted from 0, and merges its results.
    pub(super) fn play<T: Merge>(&self, batch: Batch, play: impl Fn(Range<u64>) -> T + Sync) -> T {
        let in_a_chunk = (WORK_IN_A_CHUNK / batch.work_in_a_game.max(1)).max(1);
        let play_chunk = |chunk: u64| {
            let first = chunk * in_a_chunk;
            let games = in_a_chunk.min(batch.games - first);
            let result = play(first..first + games);
            self.progress.advance(Batch { games, ..batch }.work());
            result
        };
        let merged = |mut earlier: T, later| {
            earlier.merge(later);
            earlier
        };
        let chunks = usize::try_from(batch.games.div_ceil(in_a_chunk)).unwrap_or(usize::MAX);
        self.pool.install(|| {
            // Without the limit a thread keeps a long stretch to itself while the others idle.
            let chunks = (0..chunks).into_par_iter().with_max_len(1);
            let results = chunks.map(|chunk| play_chunk(chunk as u64));
            results.reduce(T::default, merged)
        })
    }

    /// Runs `job` on every item at once, so that many small batches fill the cores too.
    pub(super) fn map<I: Sync, T: Send>(
        &self,
        items: &[I],
        job: impl Fn(&I) -> T + Sync,
    ) -> Vec<T> {
        self.pool
            .install(|| items.par_iter().with_max_len(1).map(&job).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Default)]
    struct Chunks(Vec<Range<u64>>);

    impl Merge for Chunks {
        fn merge(&mut self, later: Chunks) {
            self.0.extend(later.0);
        }
    }

    #[test]
    fn chunks_are_the_same_and_in_order_for_any_number_of_threads() {
        let batch = Batch {
            games: 1001,
            work_in_a_game: WORK_IN_A_CHUNK / 4,
        };
        let mut expected: Vec<_> = (0..250).map(|chunk| 4 * chunk..4 * chunk + 4).collect();
        expected.push(1000..1001);
        for threads in [1, 2, 7] {
            let workers = Workers::new(NonZeroUsize::new(threads), batch.work()).unwrap();
            assert_eq!(workers.play(batch, |games| Chunks(vec![games])).0, expected);
        }
    }
}
