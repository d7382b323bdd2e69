//! What the word at a cursor means.

use serde::Serialize;

use super::{Analysis, Cursor, offset_in};
use crate::api::Location;
use crate::format::{Part, Shape};
use crate::lang::{Language, catalogue};

const MOST_LINES_QUOTED: usize = 12;
/// In characters.
const LONGEST_LINE_QUOTED: usize = 200;

#[derive(Debug, Serialize)]
pub(crate) struct Hover {
    /// The key or the name that it is about.
    pub(crate) word: String,
    /// In the engine's own words, with code between backticks.
    pub(crate) meaning: String,
    /// Where the world defines it, and the first lines of that.
    pub(crate) definition: Option<(Location, String)>,
}

impl Analysis {
    pub(crate) fn hover(&self, cursor: Cursor<'_>) -> Option<Hover> {
        if let Some((_, symbol)) = self.name_at(cursor) {
            let article = if symbol.sort.starts_with(['e', 'i']) {
                "an"
            } else {
                "a"
            };
            let sort = match symbol.sort {
                "flag" => "true/false variable",
                "number" => "number variable",
                "flag_property" => "true/false property",
                "number_property" => "number property",
                plain => plain,
            };
            return Some(Hover {
                word: symbol.name.clone(),
                meaning: format!("{article} {sort}"),
                definition: Some((symbol.location.clone(), self.excerpt(&symbol.extent))),
            });
        }
        let (word, meaning) = self.keyword(cursor).or_else(|| self.key(cursor))?;
        Some(Hover {
            word,
            meaning,
            definition: None,
        })
    }

    fn keyword(&self, cursor: Cursor<'_>) -> Option<(String, String)> {
        let (mention, text) = (cursor.mention_in(self.index())?, self.text(cursor.file));
        let at = &mention.location;
        let [start, end] = [(at.line(), at.column()), at.end()].map(|end| offset_in(&text, end));
        let word = text.get(start..end)?;
        let meaning = self.index().meaning_of(mention, word)?;
        Some((word.to_owned(), meaning.to_owned()))
    }

    fn key(&self, cursor: Cursor<'_>) -> Option<(String, String)> {
        let around = self
            .surroundings(cursor)
            .filter(|it| it.spot.part != Part::Value)?;
        let word = &around.text[around.spot.word.clone()];
        let meaning = if around.key() == "messages" {
            let message = catalogue::all().find(|message| message.key == word)?;
            let wording = message.wording(Language::ENGLISH.pack());
            format!("the message that otherwise reads `{wording}`")
        } else {
            let mut keys = around.expected.shapes.iter().flat_map(|shape| match shape {
                Shape::Record(record) => &record.keys[..],
                _ => &[],
            });
            let key = keys.find(|key| key.spellings.contains(&word))?;
            key.description.trim().to_owned()
        };
        Some((word.to_owned(), meaning))
    }

    fn excerpt(&self, extent: &Location) -> String {
        let (text, count) = (self.text(extent.file()), extent.end().0 + 1 - extent.line());
        let lines = text.lines().skip(extent.line() - 1);
        let mut lines = lines.take(count.min(MOST_LINES_QUOTED)).peekable();
        let indent = lines
            .peek()
            .map_or("", |first| &first[..first.len() - first.trim_start().len()]);
        let clipped = |line: &str| {
            let line = line.strip_prefix(indent).unwrap_or(line);
            match line.char_indices().nth(LONGEST_LINE_QUOTED) {
                Some((end, _)) => format!("{}...", &line[..end]),
                None => line.to_owned(),
            }
        };
        let dots = (count > MOST_LINES_QUOTED).then(|| "...".to_owned());
        Vec::from_iter(lines.map(clipped).chain(dots)).join("\n")
    }
}
