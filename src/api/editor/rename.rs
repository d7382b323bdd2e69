//! Renaming, with a trial of the result.

use std::collections::BTreeMap;

use super::{Analysis, Cursor, offset_in};
use crate::api::{Edit, Index, Report, Severity, Source};
use crate::check::index::Renaming;
use crate::diagnostic::Quoted;

impl Analysis {
    /// An error says why the name at the cursor cannot become `new`.
    pub(crate) fn rename(&self, cursor: Cursor<'_>, new: &str) -> Result<Renaming, String> {
        let symbol = self.name_at(cursor).and_then(|(mention, _)| mention.symbol);
        let (symbol, source) = (symbol.zip(self.with_texts(BTreeMap::new())))
            .ok_or("the cursor is on no name that the world defines")?;
        let new = new.trim();
        let renaming = source.read(|input| Renaming::of(input, symbol, new))?;
        match self.harm_of(&renaming.edits) {
            Some(harm) => Err(format!("{} will not do: {harm}", Quoted(new))),
            None => Ok(renaming),
        }
    }

    /// A name may be sound in itself, and still be read as something else where it is used.
    fn harm_of(&self, edits: &[Edit]) -> Option<String> {
        let texts = self.edited(edits);
        let checked = self.with_texts(texts.clone())?.check();
        let report = Report::of(&checked);
        if report.errors > self.report.errors {
            let is_old = |message| self.diagnostics().iter().any(|it| it.message() == message);
            let mut errors = report
                .diagnostics
                .iter()
                .filter(|it| it.severity() == Severity::Error);
            let first = errors.clone().take(100).find(|it| !is_old(it.message()));
            let first = first.or(errors.next())?;
            let (file, line) = (first.file(), first.line());
            return Some(format!("at {file}:{line}, {}", first.message()));
        }
        let (before, after) = (
            uses(self.index()),
            uses(&self.with_texts(texts).map(Source::index)?),
        );
        // In a broken world the new name may be one that was missed.
        let is_kept = |(before, after): (&usize, &usize)| {
            after == before || (after > before && self.is_broken())
        };
        (before.len() != after.len() || !before.iter().zip(&after).all(is_kept))
            .then(|| "a pattern, a condition or a text would then mean something else".to_owned())
    }

    /// Each file that the edits change, with its new text. They must be in the order of the files.
    pub(super) fn edited(&self, edits: &[Edit]) -> BTreeMap<String, String> {
        let files = edits.chunk_by(|one, other| one.location.file() == other.location.file());
        let edit_file = |edits: &[Edit]| {
            let (file, mut edited) = (edits[0].location.file(), String::new());
            let (text, mut here) = (self.text(file), (1, 1));
            let mut rest = &text[..];
            let mut advance_to = |place: (usize, usize)| {
                let columns_passed = if place.0 == here.0 { here.1 - 1 } else { 0 };
                let ahead = (place.0 + 1 - here.0, place.1 - columns_passed);
                let passed;
                ((passed, rest), here) = (rest.split_at(offset_in(rest, ahead)), place);
                passed
            };
            for Edit { location, text } in edits {
                edited.extend([advance_to((location.line(), location.column())), text]);
                advance_to(location.end());
            }
            (file.to_owned(), edited + rest)
        };
        files.map(edit_file).collect()
    }
}

/// How often each symbol is used.
fn uses(index: &Index) -> Vec<usize> {
    let mut counts = vec![0; index.symbols.len()];
    let uses = index.mentions.iter().filter(|it| !it.is_definition);
    uses.filter_map(|it| it.symbol)
        .for_each(|symbol| counts[symbol] += 1);
    counts
}
