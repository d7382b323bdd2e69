//! Threads for simulations, with a progress bar.

use std::num::NonZeroUsize;

use rayon::prelude::*;

use super::progress::Progress;
use super::{Failure, Outcome};
use crate::api::simulate::{Merge, Workers};

/// More threads than this only get in each other's way.
const MOST_THREADS: usize = 256;

/// The bar is wiped when this is dropped.
pub(super) struct Threads {
    pool: rayon::ThreadPool,
    progress: Progress,
}

impl Threads {
    /// Without `threads`, there is one a core.
    pub(super) fn new(threads: Option<NonZeroUsize>) -> Outcome<Threads> {
        let cores = || std::thread::available_parallelism().ok();
        let threads = threads.or_else(cores).map_or(1, usize::from);
        let builder = rayon::ThreadPoolBuilder::new().num_threads(threads.min(MOST_THREADS));
        let pool = builder.build().map_err(|error| {
            Failure::wrong_call(
                format!("cannot start {threads} threads: {error}"),
                "ask for fewer with --threads",
            )
        })?;
        Ok(Threads {
            pool,
            progress: Progress::new("Playing", 0),
        })
    }
}

impl Workers for Threads {
    fn run<T: Merge>(&self, count: usize, job: impl Fn(usize) -> T + Sync) -> T {
        self.pool.install(|| {
            // Without the limit a thread keeps a long stretch to itself while the others idle.
            let numbers = (0..count).into_par_iter().with_max_len(1);
            numbers.map(&job).reduce(T::default, T::merged)
        })
    }

    fn expect(&self, work: u64) {
        self.progress.expect(work);
    }

    fn advance(&self, work: u64) {
        self.progress.advance(work);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_are_in_order_for_any_number_of_threads() {
        for count in [1, 2, 7] {
            let threads = Threads::new(NonZeroUsize::new(count)).unwrap();
            assert_eq!(
                threads.run(250, |number| vec![number]),
                Vec::from_iter(0..250)
            );
        }
    }
}
