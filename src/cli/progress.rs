//! A progress bar on standard error that appears only on a terminal, and only after a wait.

use std::sync::Once;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

use crate::api::printable;

/// Work that is done sooner than this shows no bar.
const PATIENCE: Duration = Duration::from_millis(300);
const STEPS_OF_A_SHARE: u64 = 10_000;

/// The bar is wiped when this is dropped.
pub(super) struct Progress {
    bar: ProgressBar,
    appear: Once,
}

impl Progress {
    /// For `total` units of work, which should all take about as long.
    pub(super) fn new(label: &str, total: u64) -> Progress {
        let style = ProgressStyle::with_template("{msg} [{wide_bar}] {percent:>3}% {eta:>4}")
            .expect("the template is well formed")
            .progress_chars("=> ");
        let bar = ProgressBar::with_draw_target(Some(total), ProgressDrawTarget::hidden())
            .with_style(style)
            .with_message(printable(label).into_owned())
            .with_finish(ProgressFinish::AndClear);
        Progress {
            bar,
            appear: Once::new(),
        }
    }

    /// Runs `work`, which reports the share that is done, from 0 to 1.
    pub(super) fn during<T>(label: &str, work: impl FnOnce(&mut dyn FnMut(f64)) -> T) -> T {
        let mut progress = None;
        work(&mut |share| {
            let progress = progress.get_or_insert_with(|| Progress::new(label, STEPS_OF_A_SHARE));
            let done = (share * STEPS_OF_A_SHARE as f64) as u64;
            progress.advance(done.saturating_sub(progress.bar.position()));
            // Other work may follow, with a bar of its own.
            if share >= 1.0 {
                progress.bar.finish_and_clear();
            }
        })
    }

    /// Changes the total.
    pub(super) fn expect(&self, total: u64) {
        self.bar.set_length(total);
    }

    /// For work that knows how far it is, on whichever thread.
    pub(super) fn reach(&self, position: u64) {
        self.advance(0);
        self.bar.set_position(position);
    }

    pub(super) fn advance(&self, done: u64) {
        if !self.appear.is_completed() && self.bar.elapsed() >= PATIENCE {
            // This target draws nothing unless standard error is a terminal.
            let appear = || self.bar.set_draw_target(ProgressDrawTarget::stderr());
            self.appear.call_once(appear);
        }
        self.bar.inc(done);
    }
}
