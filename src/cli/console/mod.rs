//! Standard input and output during a game.

mod lines;

use std::io::{self, BufWriter, IsTerminal, Stdin, Stdout, Write};

use lines::Lines;
use serde::Serialize;

use super::Outcome;
use super::options::Presentation;
use crate::text::{Output, Style};

pub(super) struct Console {
    presentation: Presentation,
    input: Lines<Stdin>,
    output: BufWriter<Stdout>,
    /// What is not typed at a terminal is echoed, so that the output reads as a transcript.
    echoes: bool,
    is_terminal: bool,
}

impl Console {
    pub(super) fn new(presentation: &Presentation) -> Console {
        let is_typed = io::stdin().is_terminal();
        Console {
            presentation: presentation.clone(),
            input: Lines::new(io::stdin()),
            output: BufWriter::with_capacity(1 << 16, io::stdout()),
            echoes: !is_typed,
            is_terminal: is_typed && io::stdout().is_terminal() && !presentation.json,
        }
    }

    /// Whether a person both types and reads.
    pub(super) fn is_terminal(&self) -> bool {
        self.is_terminal
    }

    pub(super) fn show(&mut self, output: &Output) -> Outcome {
        self.write(output.text())
    }

    /// Waits for Enter at each pause. `false` if the input ended there.
    pub(super) fn show_with_pauses(&mut self, output: &Output, prompt: &str) -> Outcome<bool> {
        for (style, line) in output.lines() {
            if style != Style::Pause {
                self.write(line)?;
                self.blank_line()?;
                continue;
            }
            self.write(prompt)?;
            let Some(typed) = self.read_silently()? else {
                return self.blank_line().map(|()| false);
            };
            if self.echoes {
                self.write(format!(" {typed}").trim_end())?;
                self.blank_line()?;
            }
        }
        Ok(true)
    }

    pub(super) fn blank_line(&mut self) -> Outcome {
        Ok(self.output.write_all(b"\n")?)
    }

    pub(super) fn json(&mut self, object: &impl Serialize) -> Outcome {
        serde_json::to_writer(&mut self.output, object).map_err(io::Error::from)?;
        self.blank_line()
    }

    /// Asks with the prompt and a space; with `--json` it prints nothing. `None` at the end of
    /// input. A line longer than `LONGEST_LINE` comes cut, but still too long.
    pub(super) fn read_line(&mut self, prompt: &str) -> Outcome<Option<String>> {
        if self.presentation.json {
            return self.read_silently();
        }
        self.write(prompt)?;
        self.output.write_all(b" ")?;
        let line = self.read_silently()?;
        if self.echoes || line.is_none() {
            self.write(line.as_deref().unwrap_or_default())?;
            self.blank_line()?;
        }
        Ok(line)
    }

    /// Reads a line with no prompt and no echo.
    pub(super) fn read_silently(&mut self) -> Outcome<Option<String>> {
        // Flushing only before a read that may block is most of what makes a piped game fast.
        if !self.input.has_line_ready() {
            self.flush()?;
        }
        Ok(self.input.next()?)
    }

    /// Call it last: dropping a console flushes too, but hides a full disk.
    pub(super) fn flush(&mut self) -> Outcome {
        Ok(self.output.flush()?)
    }

    pub(super) fn write(&mut self, text: &str) -> Outcome {
        Ok(self
            .output
            .write_all(self.presentation.shown(text).as_bytes())?)
    }
}
