//! `engine play --record`.
//!
//! Each line is played again in a second game, the very one that `engine test` will play. So the
//! file is the same whether the first is on a terminal, pauses or prints JSON.

use std::fs::File;
use std::io::{Read, Seek, Write};
use std::path::{Path, PathBuf};

use crate::api::{Player, World, is_recording, recorded_step};
use crate::cli::{Failure, Outcome};

/// A file that a recording may be written to. It is untouched until the game begins.
pub(in crate::cli) struct Tape {
    path: PathBuf,
}

pub(in crate::cli) struct Recorder {
    path: PathBuf,
    file: File,
    pub(in crate::cli) player: Player,
    lines: Vec<String>,
}

impl Tape {
    /// Only an earlier recording is replaced, so that a slip cannot wipe a world.
    pub(in crate::cli) fn new(path: &Path) -> Outcome<Tape> {
        let mut start = Vec::new();
        if path.is_file() {
            let read = File::open(path).and_then(|file| file.take(64).read_to_end(&mut start));
            read.map_err(|error| Failure::file("read", path, &error))?;
        }
        if !start.is_empty() && !is_recording(&start) {
            return Err(Failure::wrong_call(
                format!(
                    "`{}` already exists, and is not a recording",
                    path.display()
                ),
                "give --record another file name, or delete the file first",
            ));
        }
        Ok(Tape {
            path: path.to_owned(),
        })
    }

    pub(in crate::cli) fn start(self, player: Player) -> Outcome<Recorder> {
        let file =
            File::create(&self.path).map_err(|error| Failure::file("write", &self.path, &error))?;
        let mut recorder = Recorder {
            path: self.path,
            file,
            player,
            lines: Vec::new(),
        };
        recorder.begin().map(|()| recorder)
    }
}

impl Recorder {
    pub(super) fn record(&mut self, line: &str) -> Outcome {
        self.lines.push(line.to_owned());
        // Trimmed, as it will be when the file is read.
        let step = recorded_step(Some(line), &self.player.send(line.trim()).text);
        self.write(&step)
    }

    /// Records the game so far again, in an edited world.
    pub(in crate::cli) fn retake(&mut self, world: &World) -> Outcome {
        self.player = self.player.anew_in(world);
        let emptied = self.file.set_len(0).and_then(|()| self.file.rewind());
        emptied.map_err(|error| Failure::file("write", &self.path, &error))?;
        self.begin()?;
        let lines = std::mem::take(&mut self.lines);
        lines.iter().try_for_each(|line| self.record(line))
    }

    fn begin(&mut self) -> Outcome {
        self.write(&(self.player.header() + &recorded_step(None, self.player.opening())))
    }

    /// Each step is one write, with no buffer, so that a game that is killed leaves whole steps.
    fn write(&mut self, step: &str) -> Outcome {
        let written = self.file.write_all(step.as_bytes());
        written.map_err(|error| Failure::file("write", &self.path, &error))
    }
}
