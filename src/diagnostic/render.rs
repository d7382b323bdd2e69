//! Draws diagnostics with `annotate-snippets`, which is given only lines of harmless text, and no endless ones.

use std::fmt;

use annotate_snippets::{AnnotationKind, Element, Group, Level, Origin, Renderer, Snippet};

use super::{Diagnostic, Mark, Report, SHOWN, Severity};
use crate::lang::printable;

impl Report {
    /// The first hundred diagnostics and a count of the rest, each with an empty line after it.
    pub(crate) fn drawn(&self, in_colour: bool) -> String {
        let shown = self.diagnostics.iter().take(SHOWN);
        let mut drawn = String::from_iter(shown.map(|each| each.drawn(in_colour) + "\n\n"));
        let more = (self.errors + self.warnings).saturating_sub(SHOWN);
        if more > 0 {
            drawn += &format!("... and {more} more\n\n");
        }
        drawn
    }
}

/// A line that sums up, in the style of a diagnostic's first.
pub(crate) fn drawn_error(message: &str, in_colour: bool) -> String {
    let title = Level::ERROR.primary_title(one_line(message));
    renderer(in_colour).render(&[Group::with_title(title)])
}

impl Diagnostic {
    fn drawn(&self, in_colour: bool) -> String {
        let level = match self.severity() {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
        };
        let title = level.primary_title(one_line(&self.message)).id(self.code());
        let related = (self.related.iter())
            .flat_map(|(label, mark)| mark.elements(AnnotationKind::Context, Some(label)));
        let group = title
            .elements(self.mark.elements(AnnotationKind::Primary, None))
            .elements(related)
            .elements(self.help().map(|help| Level::HELP.message(one_line(help))));
        renderer(in_colour).render(&[group])
    }
}

impl Mark {
    fn elements(&self, kind: AnnotationKind, label: Option<&'static str>) -> Vec<Element<'static>> {
        let (location, file) = (&self.location, one_line(self.location.file()));
        let origin = Origin::path(file.clone())
            .line(location.line())
            .char_column(location.column());
        let Some(excerpt) = &self.excerpt else {
            return vec![origin.into()];
        };
        let [before, marked, after] =
            [&excerpt.before, &excerpt.marked, &excerpt.after].map(|part| printable(part));
        let line = format!("{before}{marked}{}", after.trim_end());
        if line.trim().is_empty() {
            return vec![origin.into()];
        }
        let mark = kind
            .span(before.len()..before.len() + marked.len())
            .label(label);
        let snippet = Snippet::source(line)
            .line_start(location.line())
            .annotation(mark);
        // A snippet counts its own column, which is off if the start of its line was left out.
        match before.chars().count() + 1 == location.column() {
            true => vec![snippet.path(file).into()],
            false => vec![origin.into(), snippet.into()],
        }
    }
}

fn renderer(in_colour: bool) -> Renderer {
    if in_colour {
        Renderer::styled()
    } else {
        Renderer::plain()
    }
}

fn one_line(text: &str) -> String {
    printable(text).replace('\t', "    ").replace('\n', " ")
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.drawn(false))
    }
}

impl fmt::Display for Report {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.drawn(false).trim_end())
    }
}
