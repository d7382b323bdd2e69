//! Shows diagnostics on standard error, in colour on a terminal.

use std::fmt::Write as _;
use std::io::Write as _;

use anstyle::{AnsiColor, Style};

use super::Failure;
use super::figures::counted;
use crate::diagnostic::{LoadError, Report, Role, Severity};
use crate::text::printable;

pub(super) fn show(report: &Report) {
    let mut drawn = String::new();
    report.draw(&mut |role, piece| paint(role, piece, &mut drawn));
    emit(&drawn);
}

/// Shows why a world is refused.
pub(super) fn refuse(world: &str, error: &LoadError) -> Failure {
    show(&error.0);
    conclude_badly(&format!("`{world}` has {}", counts(&error.0)));
    Failure::Rejected
}

pub(super) fn conclude_badly(message: &str) {
    let mut drawn = String::new();
    paint(Role::Alert(Severity::Error), "error", &mut drawn);
    paint(
        Role::Message,
        &format!(": {}", printable(message)),
        &mut drawn,
    );
    emit(&(drawn + "\n"));
}

/// As in "2 errors and 1 warning". Empty if there are none.
pub(super) fn counts(report: &Report) -> String {
    let counts = [(report.errors, "error"), (report.warnings, "warning")];
    let present = counts.into_iter().filter(|(count, _)| *count > 0);
    Vec::from_iter(present.map(|(count, noun)| counted(count, noun))).join(" and ")
}

fn paint(role: Role, piece: &str, into: &mut String) {
    let style = match role {
        Role::Plain => Style::new(),
        Role::Message => Style::new().bold(),
        Role::Margin => AnsiColor::BrightBlue.on_default().bold(),
        Role::Alert(Severity::Error) => AnsiColor::BrightRed.on_default().bold(),
        Role::Alert(Severity::Warning) => AnsiColor::Yellow.on_default().bold(),
    };
    let _ = write!(into, "{style}{piece}{style:#}");
}

/// If standard error fails, there is nobody left to tell.
fn emit(drawn: &str) {
    let mut stderr = anstream::stderr();
    let _ = match stderr.current_choice() {
        // Stripping the colour as it goes would cost a system call for every piece.
        anstream::ColorChoice::Never => {
            stderr.write_all(anstream::adapter::strip_str(drawn).to_string().as_bytes())
        }
        _ => stderr.write_all(drawn.as_bytes()),
    };
}
