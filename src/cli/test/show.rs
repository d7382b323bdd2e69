//! Shows on standard error why a transcript fails.

use std::fmt::Write as _;
use std::io::Write as _;
use std::path::Path;
use std::time::Duration;

use anstyle::{AnsiColor, Style};
use similar::{ChangeTag, TextDiff};

use crate::api::{Complaint, Fault, Mismatch, TestFailure, printable};
use crate::cli::{Failure, report};

const LINES_OF_CONTEXT: usize = 3;
const MOST_LINES_SHOWN: usize = 60;
/// After this long, a diff of two huge replies settles for a longer answer.
const PATIENCE: Duration = Duration::from_secs(1);

pub(crate) fn failure(file: &Path, failure: &TestFailure) -> Failure {
    match failure {
        TestFailure::Unplayable(complaint) => explain(file, complaint, []),
        TestFailure::Mismatch(found) => mismatch(file, found),
        TestFailure::Fault(found) => fault(file, found),
    }
}

fn fault(file: &Path, fault: &Fault) -> Failure {
    let reply = fault
        .reply
        .lines()
        .map(|line| (Style::new(), format!("| {line}")));
    explain(file, &fault.complaint, reply)
}

fn mismatch(file: &Path, mismatch: &Mismatch) -> Failure {
    let diff = TextDiff::configure()
        .timeout(PATIENCE)
        .diff_lines(&mismatch.expected, &mismatch.actual);
    let (red, green) = (AnsiColor::Red.on_default(), AnsiColor::Green.on_default());
    let mut lines = vec![
        (red, "--- the transcript".to_owned()),
        (green, "+++ the game now".to_owned()),
    ];
    for (position, group) in diff.grouped_ops(LINES_OF_CONTEXT).iter().enumerate() {
        lines.extend((position > 0).then(|| (Style::new(), "...".to_owned())));
        for change in group
            .iter()
            .flat_map(|operation| diff.iter_changes(operation))
        {
            let style = match change.tag() {
                ChangeTag::Equal => Style::new(),
                ChangeTag::Delete => red,
                ChangeTag::Insert => green,
            };
            lines.push((style, format!("{} {}", change.tag(), change.value())));
        }
    }
    explain(file, &mismatch.complaint, lines)
}

fn explain(
    file: &Path,
    complaint: &Complaint,
    lines: impl IntoIterator<Item = (Style, String)>,
) -> Failure {
    report::conclude_badly(&format!(
        "{}:{}: {}",
        file.display(),
        complaint.line,
        complaint.message
    ));
    let (mut drawn, mut lines) = (String::new(), lines.into_iter());
    for (style, line) in lines.by_ref().take(MOST_LINES_SHOWN) {
        let _ = writeln!(drawn, "{style}{}{style:#}", printable(line.trim_end()));
    }
    if let left_out @ 1.. = lines.count() {
        let _ = writeln!(drawn, "... and {left_out} more");
    }
    if let Some(help) = &complaint.help {
        let _ = writeln!(drawn, "  help: {}", printable(help));
    }
    // If standard error fails, there is nobody left to tell.
    let _ = anstream::stderr().write_all(drawn.as_bytes());
    Failure::Rejected
}
