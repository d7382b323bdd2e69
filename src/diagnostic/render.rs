//! Draws a diagnostic with its line of source. The terminal, the page and `Display` share this.

use std::fmt;

use unicode_width::UnicodeWidthStr;

use super::{Diagnostic, Location, Report, SHOWN, Severity};
use crate::text::printable;

/// The part that a piece of a drawn diagnostic plays, for those who can show colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Plain,
    Message,
    Margin,
    Alert(Severity),
}

/// Takes the pieces in order. None holds a character that a terminal would obey.
pub(crate) type Pen<'a> = dyn FnMut(Role, &str) + 'a;

impl Report {
    /// Draws the first hundred diagnostics, and counts the rest.
    pub(crate) fn draw(&self, pen: &mut Pen<'_>) {
        for diagnostic in self.diagnostics.iter().take(SHOWN) {
            diagnostic.draw(pen);
            pen(Role::Plain, "\n");
        }
        let more = (self.errors + self.warnings).saturating_sub(SHOWN);
        if more > 0 {
            pen(Role::Message, &format!("... and {more} more"));
            pen(Role::Plain, "\n\n");
        }
    }
}

impl Diagnostic {
    fn draw(&self, pen: &mut Pen<'_>) {
        let alert = Role::Alert(self.severity());
        pen(
            alert,
            &format!("{}[{}]", self.severity().name(), self.code()),
        );
        pen(Role::Message, &format!(": {}", one_line(&self.message)));
        pen(Role::Plain, "\n");
        let last_line = self
            .related
            .as_ref()
            .map_or(0, |(location, _)| location.line)
            .max(self.location.line);
        let margin = " ".repeat(last_line.to_string().len());
        self.location.draw(&margin, "-->", (alert, '^', ""), pen);
        if let Some((location, label)) = &self.related {
            location.draw(&margin, ":::", (Role::Margin, '-', label), pen);
        }
        if let Some(help) = &self.help {
            pen(Role::Margin, &format!("{margin} = "));
            pen(Role::Message, "help");
            pen(Role::Plain, &format!(": {}\n", one_line(help)));
        }
    }
}

impl Location {
    fn draw(
        &self,
        margin: &str,
        arrow: &str,
        (role, mark, label): (Role, char, &str),
        pen: &mut Pen<'_>,
    ) {
        pen(Role::Margin, &format!("{margin}{arrow} "));
        pen(
            Role::Plain,
            &format!("{}:{}:{}\n", one_line(&self.file), self.line, self.column),
        );
        let Some(excerpt) = &self.excerpt else { return };
        let [before, marked, after] =
            [&excerpt.before, &excerpt.marked, &excerpt.after].map(|part| one_line(part));
        let line = format!("{before}{marked}{after}");
        if line.trim().is_empty() {
            return;
        }
        let width = margin.len();
        pen(
            Role::Margin,
            &format!("{margin} |\n{:>width$} | ", self.line),
        );
        pen(Role::Plain, &format!("{}\n", line.trim_end()));
        pen(Role::Margin, &format!("{margin} | "));
        pen(Role::Plain, &" ".repeat(before.width()));
        let marks = mark.to_string().repeat(marked.width().max(1));
        pen(role, format!("{marks} {label}").trim_end());
        pen(Role::Plain, "\n");
    }
}

fn one_line(text: &str) -> String {
    printable(text).replace('\t', "    ").replace('\n', " ")
}

fn plainly(formatter: &mut fmt::Formatter<'_>, draw: impl FnOnce(&mut Pen<'_>)) -> fmt::Result {
    let mut drawn = String::new();
    draw(&mut |_, piece| drawn.push_str(piece));
    formatter.write_str(drawn.trim_end())
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        plainly(formatter, |pen| self.draw(pen))
    }
}

impl fmt::Display for Report {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        plainly(formatter, |pen| self.draw(pen))
    }
}
