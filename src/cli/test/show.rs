//! Shows on standard error why a transcript fails.

use std::fmt::Write as _;
use std::io::Write as _;
use std::path::Path;

use anstyle::AnsiColor;

use crate::api::{Complaint, Style, TestFailure, TestReport, printable};
use crate::cli::diff::{self, Line};
use crate::cli::failure::tell;
use crate::cli::figures::counted;
use crate::cli::report;

pub(super) fn failures(file: &Path, report: &TestReport) {
    for (position, found) in report.failures.iter().enumerate() {
        tell(if position > 0 { "\n" } else { "" });
        failure(file, found);
    }
    if let Some(departure) = &report.departure {
        tell(&format!(
            "  note: at line {} the game takes another path, so {} after it {} not shown\n",
            departure.line,
            counted(departure.hidden, "failure"),
            if departure.hidden == 1 { "is" } else { "are" },
        ));
    }
    let is_mismatch = |found: &TestFailure| matches!(found, TestFailure::Mismatch(_));
    if report.failures.iter().any(is_mismatch) {
        tell("  help: if the new text is right, accept it with --update\n");
    }
}

pub(in crate::cli) fn failure(file: &Path, failure: &TestFailure) {
    let lines = match failure {
        TestFailure::Unplayable(_) => Vec::new(),
        TestFailure::Mismatch(mismatch) => {
            let legend = vec![
                (Style::Bad, "--- the transcript".to_owned()),
                (Style::Good, "+++ the game now".to_owned()),
            ];
            [legend, diff::lines(&mismatch.expected, &mismatch.actual)].concat()
        }
        TestFailure::Fault(fault) => {
            let reply = fault.reply.lines();
            diff::clipped(reply.map(|line| (Style::Plain, format!("| {line}"))))
        }
    };
    explain(file, failure.complaint(), lines);
}

fn explain(file: &Path, complaint: &Complaint, lines: Vec<Line>) {
    report::conclude_badly(&format!(
        "{}:{}: {}",
        file.display(),
        complaint.line,
        complaint.message
    ));
    let mut drawn = String::new();
    for (style, line) in lines {
        let look = match style {
            Style::Bad => AnsiColor::Red.on_default(),
            Style::Good => AnsiColor::Green.on_default(),
            _ => anstyle::Style::new(),
        };
        let _ = writeln!(drawn, "{look}{}{look:#}", printable(line.trim_end()));
    }
    if let Some(help) = &complaint.help {
        let _ = writeln!(drawn, "  help: {}", printable(help));
    }
    // If standard error fails, there is nobody left to tell.
    let _ = anstream::stderr().write_all(drawn.as_bytes());
}
