//! How one reply differs from another, line by line.

use std::time::Duration;

use similar::{ChangeTag, TextDiff};

use crate::api::Style;

const LINES_OF_CONTEXT: usize = 3;
const MOST_LINES_SHOWN: usize = 60;
/// After this long, a diff of two huge replies settles for a longer answer.
const PATIENCE: Duration = Duration::from_secs(1);

pub(super) type Line = (Style, String);

/// What is gone is [`Style::Bad`] and starts with `-`. What is new is good, and starts with `+`.
pub(super) fn lines(before: &str, now: &str) -> Vec<Line> {
    let diff = TextDiff::configure()
        .timeout(PATIENCE)
        .diff_lines(before, now);
    let mut lines = Vec::new();
    for (position, group) in diff.grouped_ops(LINES_OF_CONTEXT).iter().enumerate() {
        lines.extend((position > 0).then(|| (Style::Plain, "...".to_owned())));
        let changes = group.iter().flat_map(|step| diff.iter_changes(step));
        lines.extend(changes.map(|change| {
            let style = match change.tag() {
                ChangeTag::Equal => Style::Plain,
                ChangeTag::Delete => Style::Bad,
                ChangeTag::Insert => Style::Good,
            };
            (style, format!("{} {}", change.tag(), change.value()))
        }));
    }
    clipped(lines)
}

/// As many lines as anybody would read.
pub(super) fn clipped(lines: impl IntoIterator<Item = Line>) -> Vec<Line> {
    let mut lines = lines.into_iter();
    let mut kept = Vec::from_iter(lines.by_ref().take(MOST_LINES_SHOWN));
    if let left_out @ 1.. = lines.count() {
        kept.push((Style::Plain, format!("... and {left_out} more")));
    }
    kept
}
