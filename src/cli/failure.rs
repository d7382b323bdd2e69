//! The ways in which a subcommand ends other than well, and their exit codes.

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use crate::api::printable;

pub(super) type Outcome<T = ()> = Result<T, Failure>;

#[derive(Debug)]
pub(super) enum Failure {
    /// A world, save or transcript is wrong, or cannot always be won. The reason is already shown.
    Rejected,
    /// A wrong call, or a file that cannot be read or written.
    Unusable {
        message: String,
        help: Option<String>,
    },
    /// As `Unusable`, with the reason already shown.
    Unreadable,
    /// `solve` ran out of its budget.
    Undecided,
    /// Nobody reads our output any more, which is no error.
    OutputClosed,
}

impl Failure {
    pub(super) fn wrong_call(message: impl Into<String>, help: impl Into<String>) -> Failure {
        Failure::Unusable {
            message: message.into(),
            help: Some(help.into()),
        }
    }

    /// For a file that could not be read, written or created, as `doing` says.
    pub(super) fn file(doing: &str, path: &Path, error: &io::Error) -> Failure {
        Failure::Unusable {
            message: format!("cannot {doing} `{}`: {error}", path.display()),
            help: None,
        }
    }

    pub(super) fn report(self) -> ExitCode {
        ExitCode::from(match self {
            Failure::OutputClosed => 0,
            Failure::Rejected => 1,
            Failure::Unreadable => 2,
            Failure::Unusable { message, help } => {
                let help = help
                    .map(|help| format!("  help: {help}\n"))
                    .unwrap_or_default();
                tell(&format!("error: {message}\n{help}"));
                2
            }
            Failure::Undecided => 3,
        })
    }
}

/// An error of standard input or output. A file's errors go through [`Failure::file`].
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Failure {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Failure::OutputClosed,
            _ => Failure::Unusable {
                message: format!("input or output failed: {error}"),
                help: None,
            },
        }
    }
}

/// For a subcommand whose exit code is a verdict: a reader who has gone away must not turn a
/// failure into a success.
pub(super) fn despite_closed_output(written: Result<(), impl Into<Failure>>) -> Outcome {
    match written.map_err(Into::into) {
        Err(Failure::OutputClosed) => Ok(()),
        other => other,
    }
}

/// Writes to standard error. If that fails too, there is nobody left to tell.
pub(super) fn tell(text: &str) {
    let _ = io::stderr().write_all(printable(text).as_bytes());
}
