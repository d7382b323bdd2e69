//! The strings of a world that are meant for its players, and which of them a reply came from.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::Analysis;
use crate::api::Location;
use crate::format::{Document, Node, Value};

/// Keys at the top of a file whose strings name nothing in the world, and are no prose either.
const SETTINGS: [&str; 4] = ["id", "kind", "include", "languages"];

impl Analysis {
    /// Each string that is worth a check of its spelling.
    pub(crate) fn prose(&self) -> Vec<Location> {
        let mut prose = Vec::new();
        self.each_text(&mut |document, node, _| prose.push(document.sources.locate(node.span())));
        prose
    }

    /// The text that gave most of the line `said`. Of equals, it is one under a key of `near`.
    pub(crate) fn origin(&self, said: &str, near: &[&str]) -> Option<Location> {
        let said = plain(said);
        let mut best = None;
        self.each_text(&mut |document, node, keys| {
            let Value::String(text) = node.value() else {
                return;
            };
            let (mut found, mut missed, mut first) = (0, 0, None);
            for range in literals(text) {
                let literal = plain(&text[range.clone()]);
                if literal.trim().is_empty() {
                    continue;
                }
                if said.contains(&literal) {
                    found += literal.len();
                    first.get_or_insert(range);
                } else {
                    missed += literal.len();
                }
            }
            let is_likely = found >= missed || 2 * found >= said.len();
            let nearness = keys.iter().filter(|key| near.contains(key)).count();
            let merit = (found.min(said.len()), nearness, usize::MAX - missed);
            if let Some(range) = first.filter(|_| is_likely)
                && best.as_ref().is_none_or(|(best, _)| merit > *best)
            {
                best = Some((merit, document.sources.locate(node.span_within(range))));
            }
        });
        best.map(|(_, location)| location).or_else(|| {
            // A thing with no `name` is called by its id.
            let mut symbols = self.index().symbols.iter();
            let named = symbols.find(|it| it.is_thing() && said.contains(&plain(&it.name)));
            named.map(|thing| thing.location.clone())
        })
    }

    /// Visits each string in which no name stands but in braces, with the keys that lead to it.
    fn each_text(&self, visit: &mut dyn FnMut(&Document, Node<'_>, &[&str])) {
        let Some(source) = self.with_texts(BTreeMap::new()) else {
            return;
        };
        let document = source.read(Document::salvage);
        let mentions = self.index().mentions.iter().map(|it| &it.location);
        let names = BTreeSet::from_iter(mentions.map(|at| (at.file(), (at.line(), at.column()))));
        let top = document.root().into_iter().flat_map(Node::children);
        let top = top.filter(|entry| !SETTINGS.contains(&entry.key()));
        let mut ahead = Vec::from_iter(top.map(|entry| (entry, 0)));
        ahead.reverse();
        let mut keys = Vec::new();
        while let Some((node, depth)) = ahead.pop() {
            keys.truncate(depth);
            keys.push(node.key());
            let known = ahead.len();
            ahead.extend(node.children().map(|child| (child, depth + 1)));
            ahead[known..].reverse();
            if let Value::String(text) = node.value() {
                let at = document.sources.locate(node.span());
                let inside = (at.file(), (at.line(), at.column()))..=(at.file(), at.end());
                // One bare word is a choice such as `win`, unless something is called by it.
                let is_choice = text.bytes().all(|it| it.is_ascii_lowercase() || it == b'_')
                    && !keys.iter().any(|key| ["name", "aliases"].contains(key));
                if text.contains('{') || (!is_choice && names.range(inside).next().is_none()) {
                    visit(&document, node, &keys);
                }
            }
        }
    }
}

/// The stretches of a text that are said as they stand: a line at most, and nothing in braces.
fn literals(text: &str) -> Vec<Range<usize>> {
    let (mut ranges, mut start, mut is_in_braces) = (Vec::new(), 0, false);
    for (at, mark) in text
        .match_indices(['{', '}', '\n'])
        .chain([(text.len(), "")])
    {
        if !is_in_braces {
            ranges.push(start..at);
        }
        (start, is_in_braces) = (at + 1, mark == "{");
    }
    ranges
}

/// The words in lower case, each between spaces, so that only whole words are found in others.
fn plain(text: &str) -> String {
    let words = text.split(|character: char| !character.is_alphanumeric());
    let words = Vec::from_iter(words.filter(|word| !word.is_empty()));
    format!(" {} ", words.join(" ").to_lowercase())
}
