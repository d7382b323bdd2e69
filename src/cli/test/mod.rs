//! `engine test`: replays transcripts, and checks them.

mod find;
mod show;

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;

use super::failure::despite_closed_output;
use super::figures::counted;
use super::load::{load, reloader};
use super::options::{Overrides, language_named};
use super::storage::write_whole;
use super::{Failure, Outcome, disk, report};
use crate::format::{LARGEST_FILE, decode_text};
use crate::lang::printable;
use crate::transcript::{Complaint, Player, Setup, Transcript};
use crate::world::World;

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

struct Tester<'a> {
    options: &'a Arguments,
    /// By the overrides that they were loaded with.
    worlds: BTreeMap<Vec<String>, World>,
}

pub(super) fn run(options: &Arguments) -> Outcome {
    let world = load(&options.world, &options.overrides)?;
    if let Some(code) = &options.lang {
        language_named(code, &world.about)?;
    }
    let files = find::transcripts(&options.world, &options.files)?;
    let mut tester = Tester {
        options,
        worlds: BTreeMap::from([(options.overrides.set.clone(), world)]),
    };
    let (mut verdict, mut failed) = (Ok(()), 0);
    for file in &files {
        match tester.test(file) {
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
    if failed > 0 && files.len() > 1 {
        report::conclude_badly(&format!("{failed} of {} transcripts failed", files.len()));
    }
    verdict
}

fn say(line: &str) -> Outcome {
    despite_closed_output(writeln!(io::stdout(), "{}", printable(line)))
}

impl Tester<'_> {
    /// A remark on a transcript that passes.
    fn test(&mut self, file: &Path) -> Outcome<String> {
        let (text, has_carriage_returns) = read(file)?;
        let transcript =
            Transcript::parse(&text).map_err(|complaint| show::complaint(file, &complaint))?;
        let replayed = transcript.replay(
            &mut self.start(file, &transcript.setup)?,
            crate::check::condition,
        );
        let is_updated = self.options.update && replayed.changed_replies > 0;
        if is_updated {
            let line_end = if has_carriage_returns { "\r\n" } else { "\n" };
            let updated = replayed.updated.replace('\n', line_end);
            let written = file
                .canonicalize()
                .and_then(|real| write_whole(&real, updated.as_bytes()));
            written.map_err(|error| Failure::file("write", file, &error))?;
        }
        let mismatch = replayed.mismatch.filter(|_| !is_updated);
        match (mismatch, replayed.fault) {
            (Some(mismatch), Some(fault)) if fault.complaint.line < mismatch.complaint.line => {
                Err(show::fault(file, &fault))
            }
            (Some(mismatch), _) => Err(show::mismatch(file, &mismatch)),
            // The lines may have moved, so the fault is looked for in the new file.
            (None, Some(_)) if is_updated => self.test(file),
            (None, Some(fault)) => Err(show::fault(file, &fault)),
            (None, None) if is_updated => Ok(format!(
                "updated, {}",
                counted(replayed.changed_replies, "reply")
            )),
            (None, None) => Ok(format!("ok, {}", counted(transcript.commands(), "command"))),
        }
    }

    fn start(&mut self, file: &Path, written: &Setup) -> Outcome<Player> {
        let options = self.options;
        let setup = Setup {
            seed: written.seed.or(options.seed),
            lang: written.lang.clone().or_else(|| options.lang.clone()),
            name: written.name.clone().or_else(|| options.name.clone()),
            set: [&written.set[..], &options.overrides.set].concat(),
            ascii: written.ascii || options.ascii,
        };
        if !self.worlds.contains_key(&setup.set) {
            let world = load(
                &options.world,
                &Overrides {
                    set: setup.set.clone(),
                },
            )?;
            self.worlds.insert(setup.set.clone(), world);
        }
        let world = &self.worlds[&setup.set];
        // Never the locale's language, so that a test does the same for everybody.
        let language = match &setup.lang {
            None => world.about.languages[0],
            Some(code) => language_named(code, &world.about).map_err(|_| {
                let complaint = Complaint {
                    line: 1,
                    message: format!("`@lang {code}` is not a language of this world"),
                    help: None,
                };
                show::complaint(file, &complaint)
            })?,
        };
        Ok(Player::start(
            world,
            language,
            &setup,
            reloader(&options.world),
        ))
    }
}

/// The text, and whether its lines ended as on Windows.
fn read(file: &Path) -> Outcome<(String, bool)> {
    let bytes = disk::read(file).map_err(|error| Failure::file("read", file, &error))?;
    let refusal = |line, message, help: &str| {
        show::complaint(
            file,
            &Complaint {
                line,
                message,
                help: Some(help.to_owned()),
            },
        )
    };
    if bytes.len() > LARGEST_FILE {
        return Err(refusal(
            1,
            format!(
                "the file is larger than the limit of {} MiB",
                LARGEST_FILE >> 20
            ),
            "split it",
        ));
    }
    let has_carriage_returns = bytes.contains(&b'\r');
    match decode_text(bytes) {
        (text, None) => Ok((text, has_carriage_returns)),
        (text, Some(problem)) => Err(refusal(
            text.lines().count().max(1),
            problem.message,
            "save the file as UTF-8",
        )),
    }
}
