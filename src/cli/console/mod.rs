//! Standard input and output during a game.

mod editor;
mod lines;
mod notice;
mod recorder;
mod screen;

use std::cell::LazyCell;
use std::collections::VecDeque;
use std::io::{self, BufWriter, IsTerminal, Stdin, Stdout, Write};

pub(super) use editor::Complete;
use editor::{Editor, Typed};
use lines::Lines;
pub(super) use notice::Notice;
pub(super) use recorder::{Recorder, Tape};
use screen::Screen;
use serde::Serialize;

use super::Outcome;
use super::options::Presentation;
use crate::api::catalogue::{saving, story};
use crate::api::{Output, Style, Value, Voice, fold, unmarked};

pub(super) struct Console {
    presentation: Presentation,
    input: Lines<Stdin>,
    /// Set up at the first prompt on a terminal, and never for a pipe.
    editor: LazyCell<Option<Editor>>,
    output: BufWriter<Stdout>,
    /// What is not typed at a terminal is echoed, so that the output reads as a transcript.
    is_typed: bool,
    is_screen: bool,
    has_colour: bool,
    has_offered_skip: bool,
    /// The lines of `--replay` that are still to come, and whether the last line was one.
    replayed: VecDeque<String>,
    was_replayed: bool,
    /// Is given each line that answers a prompt, but not the Enter at a pause.
    pub(super) recorder: Option<Recorder>,
}

impl Console {
    pub(super) fn new(presentation: &Presentation) -> Console {
        let is_screen = io::stdout().is_terminal() && !presentation.json;
        Console {
            presentation: presentation.clone(),
            input: Lines::new(io::stdin()),
            editor: LazyCell::new(Editor::new),
            output: BufWriter::with_capacity(1 << 16, io::stdout()),
            is_typed: io::stdin().is_terminal(),
            is_screen,
            has_colour: is_screen
                && anstream::stdout().current_choice() != anstream::ColorChoice::Never,
            has_offered_skip: false,
            replayed: VecDeque::new(),
            was_replayed: false,
            recorder: None,
        }
    }

    /// Whether a person both types and reads.
    pub(super) fn is_terminal(&self) -> bool {
        self.is_typed && self.is_screen
    }

    /// Whether a person types, wherever the output goes.
    pub(super) fn is_typed(&self) -> bool {
        self.is_typed
    }

    /// These lines answer the next prompts, up to one that would quit.
    pub(super) fn replay(&mut self, lines: Vec<String>, quits: impl Fn(&str) -> bool) {
        self.replayed = lines.into_iter().take_while(|line| !quits(line)).collect();
        self.was_replayed = !self.replayed.is_empty();
    }

    /// Whether what is being answered came from `--replay`.
    pub(super) fn is_replaying(&self) -> bool {
        self.was_replayed
    }

    /// The width of the screen, if a person sits at one.
    pub(super) fn columns(&self) -> Option<usize> {
        self.is_terminal().then(screen::columns)
    }

    pub(super) fn show(&mut self, output: &Output) -> Outcome {
        if !self.is_screen {
            return self.write(output.text());
        }
        let screen = self.screen();
        let mut lines = output
            .marked_lines()
            .filter(|(style, _)| *style != Style::Pause);
        lines.try_for_each(|(style, line)| self.show_line(screen, style, line))
    }

    /// Waits for Enter at each pause. `false` if the input ended there.
    pub(super) fn show_with_pauses(&mut self, output: &Output, voice: Voice<'_>) -> Outcome<bool> {
        let (screen, mut waits) = (self.screen(), true);
        for (style, line) in output.marked_lines() {
            if style != Style::Pause {
                self.show_line(screen, style, line)?;
            } else if waits {
                match self.pause(voice)? {
                    Some(waits_again) => waits = waits_again,
                    None => return Ok(false),
                }
            }
        }
        Ok(true)
    }

    fn screen(&self) -> Option<Screen> {
        self.is_screen.then(|| Screen {
            columns: screen::columns(),
            has_colour: self.has_colour,
            is_ascii: self.presentation.ascii,
        })
    }

    fn show_line(&mut self, screen: Option<Screen>, style: Style, line: &str) -> Outcome {
        let Some(screen) = screen else {
            return self.write(&unmarked(line)).and_then(|()| self.blank_line());
        };
        let mut drawn = String::new();
        screen.draw(style, &self.presentation.shown(line), &mut drawn);
        Ok(self.output.write_all(drawn.as_bytes())?)
    }

    /// Whether to wait at the next pause too. `None` at the end of input.
    fn pause(&mut self, voice: Voice<'_>) -> Outcome<Option<bool>> {
        let prompt = voice.message(&story::PRESS_ENTER, &[]);
        if self.can_edit() {
            return self.pause_for_a_person(prompt, voice);
        }
        self.write(&prompt)?;
        let typed = self.read_silently()?;
        if !self.is_typed || typed.is_none() {
            self.write(format!(" {}", typed.as_deref().unwrap_or_default()).trim_end())?;
            self.blank_line()?;
        }
        Ok(typed.map(|_| true))
    }

    /// Any text lets the fight run to its end. Unless it asks just that, it is the next command.
    fn pause_for_a_person(
        &mut self,
        mut prompt: String,
        voice: Voice<'_>,
    ) -> Outcome<Option<bool>> {
        let skip = voice.message(&saving::SKIP, &[]);
        if !std::mem::replace(&mut self.has_offered_skip, true) {
            let offer = voice.message(&saving::SKIP_OFFER, &[Value::Str(&skip)]);
            prompt = format!("{offer} {prompt}");
        }
        let Some(line) = self.edit(&prompt, None)? else {
            return Ok(None);
        };
        let word = fold(line.trim().trim_matches('"')).into_owned();
        if !["", "skip", &fold(&skip)].contains(&&*word)
            && let Some(editor) = &mut *self.editor
        {
            editor.put_back(line);
        }
        Ok(Some(word.is_empty()))
    }

    pub(super) fn blank_line(&mut self) -> Outcome {
        Ok(self.output.write_all(b"\n")?)
    }

    pub(super) fn json(&mut self, object: &impl Serialize) -> Outcome {
        crate::api::json::write(&mut self.output, object)?;
        self.blank_line()
    }

    /// Asks with the prompt and a space; with `--json` it prints nothing. `None` at the end of
    /// input. A line longer than `LONGEST_LINE` may come cut, but still too long.
    pub(super) fn read_line(&mut self, prompt: &str) -> Outcome<Option<String>> {
        self.read_command(prompt, || None)
    }

    /// As [`Console::read_line`]. `completion` is called only on a terminal.
    pub(super) fn read_command(
        &mut self,
        prompt: &str,
        completion: impl FnOnce() -> Option<Box<Complete>>,
    ) -> Outcome<Option<String>> {
        let line = if self.presentation.json {
            self.read_silently()?
        } else if self.replayed.is_empty() && self.can_edit() {
            self.was_replayed = false;
            self.edit(prompt, completion())?
        } else {
            self.ask(prompt)?
        };
        line.map(|line| self.record(&line).map(|()| line))
            .transpose()
    }

    fn ask(&mut self, prompt: &str) -> Outcome<Option<String>> {
        self.write(prompt)?;
        self.output.write_all(b" ")?;
        let line = self.read_silently()?;
        if !self.is_typed || self.was_replayed || line.is_none() {
            self.write(line.as_deref().unwrap_or_default())?;
            self.blank_line()?;
        }
        Ok(line)
    }

    fn can_edit(&self) -> bool {
        self.is_terminal() && self.editor.is_some()
    }

    fn edit(&mut self, prompt: &str, complete: Option<Box<Complete>>) -> Outcome<Option<String>> {
        self.flush()?;
        let prompt = format!("{} ", self.presentation.shown(prompt));
        match self
            .editor
            .as_mut()
            .map(|editor| editor.read(&prompt, complete))
        {
            Some(Typed::Now(line)) => Ok(Some(line)),
            Some(Typed::Earlier(line)) => self
                .write(&format!("{prompt}{line}\n"))
                .map(|()| Some(line)),
            Some(Typed::End) | None => Ok(None),
        }
    }

    /// Reads a line with no prompt and no echo, and does not record it.
    pub(super) fn read_silently(&mut self) -> Outcome<Option<String>> {
        self.was_replayed = !self.replayed.is_empty();
        if self.was_replayed {
            return Ok(self.replayed.pop_front());
        }
        // Flushing only before a read that may block is most of what makes a piped game fast.
        if !self.input.has_line_ready() {
            self.flush()?;
        }
        Ok(self.input.next()?)
    }

    pub(super) fn record(&mut self, line: &str) -> Outcome {
        self.recorder
            .as_mut()
            .map_or(Ok(()), |recorder| recorder.record(line))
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
