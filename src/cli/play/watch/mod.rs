//! `engine play --watch`: moves the game into each new version of its world.

mod files;
mod news;

use std::sync::atomic::{AtomicBool, Ordering};

use files::{Change, Files};

use crate::api::{Game, Output, Report, Session, Style, World};
use crate::cli::console::{Console, Notice};
use crate::cli::failure::tell;
use crate::cli::options::Overrides;
use crate::cli::{Outcome, load, report};

pub(super) struct Watch {
    files: Files,
    /// Those that were shown last. They are not shown again until they change.
    warnings: Vec<String>,
}

impl Watch {
    /// For a person at a terminal, it waits until a broken world is mended.
    pub(super) fn start(
        path: &str,
        overrides: &Overrides,
        console: &Console,
    ) -> Outcome<(Watch, World)> {
        load::source(path)?;
        let (mut files, mut checked) = Files::watch(path, overrides)?;
        let world = loop {
            let refusal = match checked {
                Ok(world) => break world,
                Err(error) => report::refuse(path, &error),
            };
            if !console.is_terminal() {
                return Err(refusal);
            }
            tell("Mend the file and save it, and the game will begin. Ctrl-C gives up.\n\n");
            checked = loop {
                files.wait();
                if let Some(change) = files.look() {
                    break change.checked;
                }
            };
        };
        report::show(&world.report);
        let warnings = gist_of(&world.report);
        Ok((Watch { files, warnings }, world))
    }

    /// Follows the files while `read` waits for a line, and once more before that line is played.
    /// `on_move` is shown the game in each new world.
    pub(super) fn during<T>(
        &mut self,
        session: &mut Session,
        console: &mut Console,
        mut on_move: impl FnMut(&Game) + Send,
        read: impl FnOnce(&mut Console) -> Outcome<T>,
    ) -> Outcome<T> {
        console.flush()?;
        let (herald, alarm) = (console.herald(), self.files.alarm.clone());
        let has_line = AtomicBool::new(false);
        let mut untold = None;
        let line = std::thread::scope(|scope| {
            scope.spawn(|| {
                while !has_line.load(Ordering::SeqCst) {
                    match self.follow(session, &mut on_move) {
                        Some(notice) if has_line.load(Ordering::SeqCst) => untold = Some(notice),
                        Some(notice) => herald.announce(&notice),
                        None if has_line.load(Ordering::SeqCst) => {}
                        None => self.files.wait(),
                    }
                }
            });
            let line = read(console);
            has_line.store(true, Ordering::SeqCst);
            _ = alarm.send(());
            line
        })?;
        for notice in untold.into_iter().chain(self.follow(session, &mut on_move)) {
            console.show_notice(&notice)?;
        }
        Ok(line)
    }

    fn follow(&mut self, session: &mut Session, on_move: &mut impl FnMut(&Game)) -> Option<Notice> {
        let Change { files, checked } = self.files.look()?;
        let (mut report, mut story) = (Report::of(&checked).clone(), Output::default());
        let counts = report::counts(&report);
        let mut say = |style, text: String| story.line(style, |line| line.push_str(&text));
        let changed = news::changed(&files);
        let stays = "Play goes on in the last good world.";
        let Ok(world) = &checked else {
            say(
                Style::Bad,
                format!("{changed}, and the world has {counts}. {stays}"),
            );
            return Some(Notice { report, story });
        };
        let Some(replay) = session.move_to(world) else {
            say(
                Style::Bad,
                format!("{changed}, but this game does not fit the new world. {stays}"),
            );
            return Some(Notice { report, story });
        };
        on_move(session.game());
        let with = if counts.is_empty() {
            ""
        } else {
            ", and the world has "
        };
        say(Style::Heading, format!("{changed}{with}{counts}."));
        news::tell(&replay, session.game(), &mut story);
        if std::mem::replace(&mut self.warnings, gist_of(&report)) == self.warnings {
            report = Report::default();
        }
        Some(Notice { report, story })
    }
}

/// Without the lines, which move with every edit.
fn gist_of(report: &Report) -> Vec<String> {
    let diagnostics = report.diagnostics.iter();
    diagnostics.map(|each| each.message().to_owned()).collect()
}
