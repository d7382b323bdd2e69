//! A line from a person at a terminal, with editing, history and completion.

use std::collections::VecDeque;
use std::io;
use std::sync::mpsc::{Sender, channel};

use rustyline::completion::{Completer, Pair};
use rustyline::error::{ReadlineError, Signal};
use rustyline::history::DefaultHistory;
use rustyline::{CompletionType, Config, Context, ExternalPrinter};

const LINES_OF_HISTORY: usize = 1000;

/// Given the line before a word and the start of that word, the words that it could be.
pub(in crate::cli) type Complete = dyn Fn(&str, &str) -> Vec<String>;

pub(super) struct Editor {
    editor: rustyline::Editor<Words, DefaultHistory>,
    /// The later lines of a text that was pasted.
    pasted: VecDeque<String>,
    printer: Option<Sender<String>>,
}

pub(super) enum Typed {
    Now(String),
    /// It has not been shown after this prompt.
    Earlier(String),
    /// Ctrl-C, Ctrl-D, or a terminal that has gone.
    End,
}

impl Editor {
    /// `None` if the terminal cannot be set up for editing.
    pub(super) fn new() -> Option<Editor> {
        let config = Config::builder().completion_type(CompletionType::List);
        let config = config
            .completion_show_all_if_ambiguous(true)
            .max_history_size(LINES_OF_HISTORY)
            .ok()?;
        let editor = rustyline::Editor::with_config(config.build()).ok()?;
        Some(Editor {
            editor,
            pasted: VecDeque::new(),
            printer: None,
        })
    }

    /// What is sent here appears above the line that is being typed.
    pub(super) fn printer(&mut self) -> Option<Sender<String>> {
        if self.printer.is_none() {
            let mut printer = self.editor.create_external_printer().ok()?;
            let (sender, texts) = channel();
            // Printing waits while the editor searches its history, so it has a thread to itself.
            std::thread::spawn(move || texts.iter().try_for_each(|text| printer.print(text)));
            self.printer = Some(sender);
        }
        self.printer.clone()
    }

    /// Only a line that is asked for with `complete` enters the history.
    pub(super) fn read(&mut self, prompt: &str, complete: Option<Box<Complete>>) -> Typed {
        let is_command = complete.is_some();
        self.editor.set_helper(complete.map(Words));
        let typed = self
            .pasted
            .pop_front()
            .map_or_else(|| self.ask(prompt), Typed::Earlier);
        if let Typed::Now(line) | Typed::Earlier(line) = &typed
            && is_command
        {
            let _ = self.editor.add_history_entry(line);
        }
        typed
    }

    /// The line answers the next prompt.
    pub(super) fn put_back(&mut self, line: String) {
        self.pasted.push_front(line);
    }

    fn ask(&mut self, prompt: &str) -> Typed {
        let mut typed = self.editor.readline(prompt);
        // The editor gives up if the window is resized while it waits for the key after Ctrl-V.
        while matches!(typed, Err(ReadlineError::Signal(Signal::Resize))) {
            typed = self.editor.readline(prompt);
        }
        match typed {
            Ok(text) => {
                self.pasted.extend(text.lines().map(str::to_owned));
                Typed::Now(self.pasted.pop_front().unwrap_or_default())
            }
            // A key from a terminal that does not speak UTF-8 spoils the line, but not the game.
            Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                Typed::Now(char::REPLACEMENT_CHARACTER.into())
            }
            Err(_) => Typed::End,
        }
    }
}

struct Words(Box<Complete>);

impl Completer for Words {
    type Candidate = Pair;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &Context<'_>,
    ) -> rustyline::Result<(usize, Vec<Pair>)> {
        let before = line[..cursor]
            .trim_end_matches(|last: char| !last.is_whitespace() && !",.;".contains(last));
        let words = (self.0)(before, &line[before.len()..cursor]);
        let pairs = words.into_iter().map(|word| Pair {
            replacement: format!("{word} "),
            display: word,
        });
        Ok((before.len(), pairs.collect()))
    }
}

impl rustyline::hint::Hinter for Words {
    type Hint = String;
}

impl rustyline::highlight::Highlighter for Words {}
impl rustyline::validate::Validator for Words {}
impl rustyline::Helper for Words {}
