//! `engine validate`: every error and warning of some worlds.

use std::io::{self, BufWriter, Write};

use clap::Args;

use super::failure::despite_closed_output;
use super::load::{Unreadable, parse_overrides, source};
use super::options::Overrides;
use super::{Failure, Outcome, report};
use crate::api::{LoadError, Report, Validation, json, printable};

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
        let shown = match source(world) {
            Ok(source) => {
                let checked = source.with(&overrides).check();
                let mut validation = Validation::of(world, &checked);
                if arguments.strict {
                    validation = validation.strictly();
                }
                if !validation.valid {
                    verdict = verdict.and(Err(Failure::Rejected));
                }
                let shown = if arguments.json {
                    write_json(&validation)
                } else {
                    write_text(world, validation.valid, Report::of(&checked))
                };
                if position + 1 == arguments.worlds.len() {
                    // The process is about to end, and freeing a large world piece by piece is slow.
                    std::mem::forget(checked);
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
        write_json(&Validation::of(world, &Err(error)))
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

fn write_json(validation: &Validation<'_>) -> io::Result<()> {
    let mut output = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    json::write(&mut output, validation)?;
    writeln!(output)?;
    output.flush()
}
