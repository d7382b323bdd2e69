//! Testing a world with a transcript.

use std::sync::Arc;

use serde::Serialize;

use super::{Language, Reload, World};
use crate::format::{LARGEST_FILE, decode_text};
pub(crate) use crate::transcript::{Complaint, Coverage, Reached, TestFailure};
use crate::transcript::{Departure, Player, Setup, Transcript};

/// Replays the transcripts of one world.
pub(crate) struct Tester<Load> {
    /// For what a transcript does not say itself. These overrides come after its own.
    pub(crate) defaults: Setup,
    /// Whether a reply that has changed is accepted.
    pub(crate) updates: bool,
    /// Gives the world with these overrides.
    pub(crate) load: Load,
    pub(crate) reload: Arc<Reload>,
    /// If there is one, it gathers what the transcripts reach.
    pub(crate) reached: Option<Reached>,
}

#[derive(Default, Serialize)]
pub(crate) struct TestReport {
    pub(crate) commands: usize,
    pub(crate) changed_replies: usize,
    /// What the file should now hold, if new replies were accepted.
    pub(crate) updated: Option<String>,
    /// Why the transcript fails, as far as the game keeps to its path. The lines are those of the
    /// updated text.
    pub(crate) failures: Vec<TestFailure>,
    pub(crate) departure: Option<Departure>,
}

impl<E, Load: FnMut(&[String]) -> Result<World, E>> Tester<Load> {
    /// Takes the bytes of a transcript's file. Its only errors are those of `load`.
    pub(crate) fn test(&mut self, content: Vec<u8>) -> Result<TestReport, E> {
        let line_end = if content.contains(&b'\r') {
            "\r\n"
        } else {
            "\n"
        };
        let mut report = match decode(content) {
            Ok(text) => self.replay(&text, self.updates)?,
            Err(complaint) => complaint.into(),
        };
        report.updated = report.updated.map(|text| text.replace('\n', line_end));
        Ok(report)
    }

    fn replay(&mut self, text: &str, updates: bool) -> Result<TestReport, E> {
        let transcript = match Transcript::parse(text) {
            Ok(transcript) => transcript,
            Err(complaint) => return Ok(complaint.into()),
        };
        let setup = self.completed(&transcript.setup);
        let world = (self.load)(&setup.set)?;
        let language = match language_of(&setup, &world) {
            Ok(language) => language,
            Err(complaint) => return Ok(complaint.into()),
        };
        let (reload, is_traced) = (Arc::clone(&self.reload), self.reached.is_some());
        let mut player = Player::new(&world, language, &setup, reload, is_traced);
        let replayed = transcript.replay(&mut player);
        if let Some(reached) = &mut self.reached {
            reached.add(player.reached);
        }
        let changed_replies = replayed.changed_replies;
        if updates && changed_replies > 0 {
            // The lines may have moved, so what still fails is looked for in the new text.
            let report = self.replay(&replayed.updated, false)?;
            return Ok(TestReport {
                changed_replies,
                updated: Some(replayed.updated),
                ..report
            });
        }
        Ok(TestReport {
            commands: transcript.commands(),
            changed_replies,
            updated: None,
            failures: replayed.failures,
            departure: replayed.departure,
        })
    }

    fn completed(&self, written: &Setup) -> Setup {
        let defaults = &self.defaults;
        Setup {
            seed: written.seed.or(defaults.seed),
            lang: written.lang.clone().or_else(|| defaults.lang.clone()),
            name: written.name.clone().or_else(|| defaults.name.clone()),
            set: [&written.set[..], &defaults.set].concat(),
            ascii: written.ascii || defaults.ascii,
        }
    }
}

impl From<Complaint> for TestReport {
    fn from(complaint: Complaint) -> TestReport {
        TestReport {
            failures: vec![TestFailure::Unplayable(complaint)],
            ..TestReport::default()
        }
    }
}

/// What a transcript or a plain list types, without the replies and checks.
pub(crate) struct Typed {
    pub(crate) setup: Setup,
    /// Each after the number of its line.
    pub(crate) commands: Vec<(usize, String)>,
}

impl Typed {
    pub(crate) fn read(content: Vec<u8>) -> Result<Typed, Complaint> {
        let text = decode(content)?;
        let transcript = Transcript::parse(&text)?;
        let commands = transcript
            .typed()
            .map(|(line, text)| (line, text.to_owned()));
        Ok(Typed {
            commands: commands.collect(),
            setup: transcript.setup,
        })
    }
}

/// Never the locale's language, so that a test does the same for everybody.
fn language_of(setup: &Setup, world: &World) -> Result<Language, Complaint> {
    let Some(code) = &setup.lang else {
        return Ok(world.about.languages[0]);
    };
    let spoken = Language::parse(code).and_then(|wanted| world.about.spoken(wanted));
    spoken
        .ok_or_else(|| Complaint::new(0, format!("`@lang {code}` is not a language of this world")))
}

fn decode(content: Vec<u8>) -> Result<String, Complaint> {
    if content.len() > LARGEST_FILE {
        let limit = LARGEST_FILE >> 20;
        let message = format!("the file is larger than the limit of {limit} MiB");
        return Err(Complaint::new(0, message).help("split it"));
    }
    match decode_text(content) {
        (text, None) => Ok(text),
        (text, Some(problem)) => {
            let last_line = text.lines().count().saturating_sub(1);
            Err(Complaint::new(last_line, problem.message).help("save the file as UTF-8"))
        }
    }
}
