//! `engine validate`: every error and warning of some worlds.

use std::io::{self, BufWriter, Write};

use clap::Args;
use serde::Serialize;

use super::failure::despite_closed_output;
use super::load::{Unreadable, examine, parse_overrides};
use super::options::Overrides;
use super::{Failure, Outcome, report};
use crate::check::Scrutiny;
use crate::diagnostic::{Diagnostic, LoadError, Report};
use crate::text::printable;

#[derive(Args)]
pub(super) struct Arguments {
    /// World files, or names of bundled worlds
    #[arg(value_name = "WORLD", required = true)]
    worlds: Vec<String>,
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
    /// Print one JSON object for each world, for programs
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    overrides: Overrides,
}

pub(super) fn run(arguments: &Arguments) -> Outcome {
    let overrides = parse_overrides(&arguments.overrides)?;
    let mut verdict = Ok(());
    for (position, world) in arguments.worlds.iter().enumerate() {
        let shown = match examine(world, &overrides, Scrutiny::Warnings) {
            Ok(examined) => {
                let report = examined
                    .as_ref()
                    .map_or_else(|error| &error.0, |loaded| &loaded.world.report);
                let is_valid = report.errors == 0 && !(arguments.strict && report.warnings > 0);
                if !is_valid {
                    verdict = verdict.and(Err(Failure::Rejected));
                }
                let shown = if arguments.json {
                    write_json(world, is_valid, report)
                } else {
                    write_text(world, is_valid, report)
                };
                if position + 1 == arguments.worlds.len() {
                    // The process is about to end, and freeing a large world piece by piece is slow.
                    std::mem::forget(examined);
                }
                shown
            }
            Err(unreadable) => {
                verdict = Err(Failure::Unreadable);
                write_unreadable(world, unreadable, arguments.json)
            }
        };
        despite_closed_output(shown)?;
    }
    verdict
}

fn write_unreadable(world: &str, unreadable: Unreadable, as_json: bool) -> io::Result<()> {
    let error = LoadError::unreadable(world, unreadable.message.clone(), unreadable.help.clone());
    Failure::from(unreadable).report();
    if as_json {
        write_json(world, false, &error.0)
    } else {
        Ok(())
    }
}

fn write_text(world: &str, is_valid: bool, report: &Report) -> io::Result<()> {
    report::show(report);
    let counts = report::counts(report);
    if !is_valid {
        let reason = if report.errors == 0 {
            ", and --strict allows none"
        } else {
            ""
        };
        report::conclude_badly(&format!("`{world}` has {counts}{reason}"));
        return Ok(());
    }
    let remark = if counts.is_empty() {
        counts
    } else {
        format!(", with {counts}")
    };
    writeln!(io::stdout(), "{}: ok{remark}", printable(world))
}

#[derive(Serialize)]
struct WorldLine<'a> {
    world: &'a str,
    valid: bool,
    errors: usize,
    warnings: usize,
    diagnostics: Vec<DiagnosticObject<'a>>,
}

#[derive(Serialize)]
struct DiagnosticObject<'a> {
    severity: &'static str,
    code: &'static str,
    message: &'a str,
    help: Option<&'a str>,
    file: &'a str,
    line: usize,
    column: usize,
}

impl<'a> From<&'a Diagnostic> for DiagnosticObject<'a> {
    fn from(diagnostic: &'a Diagnostic) -> Self {
        DiagnosticObject {
            severity: diagnostic.severity().name(),
            code: diagnostic.code(),
            message: diagnostic.message(),
            help: diagnostic.help(),
            file: diagnostic.file(),
            line: diagnostic.line(),
            column: diagnostic.column(),
        }
    }
}

fn write_json(world: &str, valid: bool, report: &Report) -> io::Result<()> {
    let diagnostics = report.diagnostics.iter().map(Into::into).collect();
    let line = WorldLine {
        world,
        valid,
        errors: report.errors,
        warnings: report.warnings,
        diagnostics,
    };
    let mut output = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    crate::json::write(&mut output, &line)?;
    writeln!(output)?;
    output.flush()
}
