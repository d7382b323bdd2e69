//! `engine test`: replays transcripts, and checks them.

mod find;
pub(super) mod show;

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;

use super::boards::only_for_adventures;
use super::failure::despite_closed_output;
use super::figures::counted;
use super::load::{load, reloader};
use super::options::{Overrides, language_named};
use super::storage::write_whole;
use super::{Failure, Outcome, disk, report};
use crate::api::{Coverage, Reached, Setup, TestReport, Tester, World, WorldKind, printable};

#[derive(Args)]
pub(super) struct Arguments {
    /// A world file, or the name of a bundled world
    world: String,
    /// Transcripts, or folders of them [default: NAME*.transcript and tests/transcripts/NAME/]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Accept the new replies, and write them into the transcripts
    #[arg(long)]
    update: bool,
    /// Name the rooms, rules, topics, choices and endings that no transcript reaches
    #[arg(long)]
    coverage: bool,
    #[command(flatten)]
    overrides: Overrides,
    /// The seed for a transcript with no @seed [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The language for a transcript with no @lang [default: the world's first]
    #[arg(long, value_name = "CODE")]
    lang: Option<String>,
    /// The player's name for a transcript with no @name
    #[arg(long)]
    name: Option<String>,
    /// Compare without diacritics, as @ascii does
    #[arg(long)]
    ascii: bool,
}

pub(super) fn run(options: &Arguments) -> Outcome {
    let world = load(&options.world, &options.overrides)?;
    if let Some(code) = &options.lang {
        language_named(code, &world.about)?;
    }
    if options.coverage && world.kind() != WorldKind::Adventure {
        return Err(only_for_adventures(&world, "test --coverage"));
    }
    let files = find::transcripts(&options.world, &options.files)?;
    let mut worlds = BTreeMap::from([(options.overrides.set.clone(), world.clone())]);
    let mut tester = Tester {
        defaults: Setup {
            seed: options.seed,
            lang: options.lang.clone(),
            name: options.name.clone(),
            set: options.overrides.set.clone(),
            ascii: options.ascii,
        },
        updates: options.update,
        load: |set: &[String]| load_once(&options.world, set, &mut worlds),
        reload: reloader(&options.world),
        reached: options.coverage.then(Reached::default),
    };
    let (mut verdict, mut failed) = (Ok(()), 0);
    for file in &files {
        let content = disk::read(file).map_err(|error| Failure::file("read", file, &error));
        let report = content.and_then(|content| tester.test(content));
        match report.and_then(|report| conclude(file, &report)) {
            Ok(remark) => {
                say(&format!("{}: {remark}", file.display()))?;
                continue;
            }
            Err(Failure::Rejected) => verdict = verdict.and(Err(Failure::Rejected)),
            Err(unusable) => {
                unusable.report();
                verdict = Err(Failure::Unreadable);
            }
        }
        failed += 1;
        say(&format!("{}: FAILED", file.display()))?;
    }
    if let Some(reached) = &tester.reached {
        say("")?;
        reached
            .coverage(&world)
            .iter()
            .try_for_each(show_coverage)?;
    }
    if failed > 0 && files.len() > 1 {
        report::conclude_badly(&format!("{failed} of {} transcripts failed", files.len()));
    }
    verdict
}

fn show_coverage(coverage: &Coverage) -> Outcome {
    let Coverage {
        sort,
        total,
        missed,
    } = coverage;
    let but = if missed.is_empty() { "" } else { ", but not:" };
    say(&format!(
        "{sort}s: {} of {total} reached{but}",
        total - missed.len()
    ))?;
    missed.iter().try_for_each(|part| match &part.location {
        Some(at) => say(&format!("  {} ({}:{})", part.id, at.file(), at.line())),
        None => say(&format!("  {}", part.id)),
    })
}

fn say(line: &str) -> Outcome {
    despite_closed_output(writeln!(io::stdout(), "{}", printable(line)))
}

/// `loaded` keeps the worlds by their overrides.
fn load_once(
    world: &str,
    set: &[String],
    loaded: &mut BTreeMap<Vec<String>, World>,
) -> Outcome<World> {
    if !loaded.contains_key(set) {
        let overrides = Overrides { set: set.to_vec() };
        loaded.insert(set.to_vec(), load(world, &overrides)?);
    }
    Ok(loaded[set].clone())
}

/// Writes the accepted replies, and shows a failure or gives a remark on a transcript that passes.
fn conclude(file: &Path, report: &TestReport) -> Outcome<String> {
    if let Some(updated) = &report.updated {
        let written = file
            .canonicalize()
            .and_then(|real| write_whole(&real, updated.as_bytes()));
        written.map_err(|error| Failure::file("write", file, &error))?;
    }
    if !report.failures.is_empty() {
        show::failures(file, report);
        return Err(Failure::Rejected);
    }
    Ok(match report.updated {
        Some(_) => format!("updated, {}", counted(report.changed_replies, "reply")),
        None => format!("ok, {}", counted(report.commands, "command")),
    })
}
