//! News that comes between a prompt and its line.

use std::io::{self, Write};
use std::sync::mpsc::Sender;

use super::screen::{self, Screen};
use super::{Console, Outcome, Presentation};
use crate::api::{Output, Report};
use crate::cli::failure::tell;
use crate::cli::report;

pub(in crate::cli) struct Notice {
    pub(in crate::cli) report: Report,
    pub(in crate::cli) story: Output,
}

/// Shows notices from another thread, while the console waits for a line.
pub(in crate::cli) struct Herald {
    presentation: Presentation,
    screen: Option<Screen>,
    /// Prints above the line that is being edited, and then draws that again.
    editor: Option<Sender<String>>,
}

impl Console {
    pub(in crate::cli) fn herald(&mut self) -> Herald {
        let editor = self.is_terminal().then(|| self.editor.as_mut()?.printer());
        Herald {
            editor: editor.flatten(),
            ..self.plain_herald()
        }
    }

    pub(in crate::cli) fn show_notice(&mut self, notice: &Notice) -> Outcome {
        self.flush()?;
        self.plain_herald().announce(notice);
        Ok(())
    }

    fn plain_herald(&self) -> Herald {
        Herald {
            presentation: self.presentation.clone(),
            screen: self.screen(),
            editor: None,
        }
    }
}

impl Herald {
    pub(in crate::cli) fn announce(&self, notice: &Notice) {
        let story = self.drawn(&notice.story);
        if let Some(editor) = &self.editor {
            let has_colour = self.screen.is_some_and(|screen| screen.has_colour);
            _ = editor.send(notice.report.drawn(has_colour) + &story);
            return;
        }
        report::show(&notice.report);
        if self.presentation.json {
            return tell(&story);
        }
        // The game's next reply will find out if nobody reads any more.
        _ = io::stdout().write_all(story.as_bytes());
    }

    fn drawn(&self, story: &Output) -> String {
        let Some(screen) = self.screen else {
            return format!("{}\n", self.presentation.shown(story.text()));
        };
        let (mut drawn, columns) = (String::new(), screen::columns());
        for (style, line) in story.marked_lines() {
            Screen { columns, ..screen }.draw(style, &self.presentation.shown(line), &mut drawn);
        }
        drawn + "\n"
    }
}
