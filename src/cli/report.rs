//! Shows diagnostics on standard error, in colour on a terminal.

use std::io::Write as _;

use super::Failure;
use super::figures::counted;
use crate::api::{LoadError, Report, drawn_error};

pub(super) fn show(report: &Report) {
    emit(|in_colour| report.drawn(in_colour));
}

/// Shows why a world is refused.
pub(super) fn refuse(world: &str, error: &LoadError) -> Failure {
    show(&error.0);
    conclude_badly(&format!("`{world}` has {}", counts(&error.0)));
    Failure::Rejected
}

pub(super) fn conclude_badly(message: &str) {
    emit(|in_colour| drawn_error(message, in_colour) + "\n");
}

/// As in "2 errors and 1 warning". Empty if there are none.
pub(super) fn counts(report: &Report) -> String {
    let counts = [(report.errors, "error"), (report.warnings, "warning")];
    let present = counts.into_iter().filter(|(count, _)| *count > 0);
    Vec::from_iter(present.map(|(count, noun)| counted(count, noun))).join(" and ")
}

/// If standard error fails, there is nobody left to tell.
fn emit(draw: impl FnOnce(bool) -> String) {
    let mut stderr = anstream::stderr();
    let in_colour = stderr.current_choice() != anstream::ColorChoice::Never;
    let _ = stderr.write_all(draw(in_colour).as_bytes());
}
