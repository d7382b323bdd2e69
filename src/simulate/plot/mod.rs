//! Charts as data: lines, estimates with their intervals, and histograms.

#[cfg(feature = "plot")]
mod svg;

use std::ops::Range;

use super::statistics::{Interval, Spread};

/// More than this could not be told apart, so they are put together.
const MOST_BARS: i128 = 80;

#[derive(Debug)]
pub(crate) struct Chart {
    pub(crate) title: String,
    pub(crate) x_label: String,
    pub(crate) y_label: String,
    /// Names for the places 0, 1, 2 and so on of the x axis. With none, it shows numbers.
    pub(crate) categories: Vec<String>,
    /// Each with its name in the legend. A later layer is drawn over an earlier one.
    pub(crate) layers: Vec<(String, Marks)>,
}

#[derive(Debug)]
pub(crate) enum Marks {
    Line(Vec<(f64, f64)>),
    /// Dots, each with a whisker for its interval.
    Estimates(Vec<Estimate>),
    Bars(Vec<Bar>),
    /// An upright line at this x, as for a mean.
    Rule(f64),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Estimate {
    pub(crate) x: f64,
    pub(crate) y: f64,
    pub(crate) interval: Option<Interval>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Bar {
    pub(crate) span: Range<f64>,
    pub(crate) height: f64,
}

/// A histogram. Every bar covers equally many whole numbers, so that none looks more common than
/// it is.
pub(crate) fn histogram(spread: &Spread) -> Vec<Bar> {
    let (Some(&least), Some(&most)) = (spread.keys().next(), spread.keys().next_back()) else {
        return Vec::new();
    };
    let above_least = |value: i64| i128::from(value) - i128::from(least);
    let width = above_least(most) / MOST_BARS + 1;
    let edge = |bar: i128| least as f64 + (bar * width) as f64 - 0.5;
    let mut bars: Vec<Bar> = (0..=above_least(most) / width)
        .map(|bar| Bar {
            span: edge(bar)..edge(bar + 1),
            height: 0.0,
        })
        .collect();
    for (&value, &games) in spread {
        bars[(above_least(value) / width) as usize].height += games as f64;
    }
    bars
}

impl Chart {
    /// Every text on the chart but its numbers.
    pub(crate) fn words(&mut self) -> impl Iterator<Item = &mut String> {
        let names = self.layers.iter_mut().map(|(name, _)| name);
        [&mut self.title, &mut self.x_label, &mut self.y_label]
            .into_iter()
            .chain(&mut self.categories)
            .chain(names)
    }
}
