//! The engine's own messages, in English and Czech. A world may replace any of them by its key.

use std::sync::OnceLock;

use crate::logic::{Argument, Article, Piece, Text};

/// Declares messages as `CONSTANT "key" (names of its values) "English" "Czech"`, and `ALL` of them.
macro_rules! catalogue {
    ($($constant:ident $key:literal ($($name:ident),*) $english:literal $czech:literal)*) => {
        $(pub(crate) static $constant: super::Message = super::Message {
            key: $key,
            names: &[$(stringify!($name)),*],
            english: $english,
            czech: $czech,
            parsed: std::sync::OnceLock::new(),
        };)*

        pub(super) static ALL: &[&super::Message] = &[$(&$constant),*];
    };
}

pub(crate) mod analysis;
pub(crate) mod boards;
pub(crate) mod dialogue;
pub(crate) mod map;
pub(crate) mod page;
pub(crate) mod saving;
pub(crate) mod story;
pub(crate) mod verbs;

#[derive(Debug)]
pub(crate) struct Message {
    /// Worlds depend on the key and the names, so neither may change.
    pub(crate) key: &'static str,
    pub(crate) names: &'static [&'static str],
    pub(crate) english: &'static str,
    pub(crate) czech: &'static str,
    parsed: OnceLock<[Text; 2]>,
}

pub(crate) fn all() -> impl Iterator<Item = &'static Message> {
    [
        story::ALL,
        verbs::ALL,
        dialogue::ALL,
        map::ALL,
        saving::ALL,
        boards::ALL,
        analysis::ALL,
        page::ALL,
    ]
    .into_iter()
    .flatten()
    .copied()
}

impl Message {
    /// What the text between two braces means in this message, if it names one of its values.
    pub(crate) fn argument(&self, placeholder: &str) -> Option<Argument> {
        let (article, name) = match placeholder.split_once(' ') {
            Some(("the" | "The", name)) => (Some(Article::Definite), name),
            Some(("a" | "A", name)) => (Some(Article::Indefinite), name),
            _ => (None, placeholder),
        };
        let position = self
            .names
            .iter()
            .position(|known| known.eq_ignore_ascii_case(name))?;
        Some(Argument {
            position,
            article,
            capital: placeholder.starts_with(char::is_uppercase),
        })
    }

    #[inline]
    pub(super) fn text(&self, wording: usize) -> &Text {
        let parsed = self
            .parsed
            .get_or_init(|| [self.english, self.czech].map(|wording| self.parse(wording)));
        &parsed[wording]
    }

    /// The engine's own messages hold no literal braces, so every second part is a placeholder.
    fn parse(&self, wording: &str) -> Text {
        let parts = wording
            .split(['{', '}'])
            .enumerate()
            .filter(|(_, part)| !part.is_empty());
        let piece = |(position, part): (usize, &str)| match self.argument(part) {
            Some(argument) if position % 2 == 1 => Piece::Argument(argument),
            _ => Piece::Literal(part.into()),
        };
        Text::Template(parts.map(piece).collect())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    #[test]
    fn keys_are_distinct_and_placeholders_are_declared() {
        let mut keys = BTreeSet::new();
        for message in super::all() {
            assert!(keys.insert(message.key), "`{}` is used twice", message.key);
            for wording in [message.english, message.czech] {
                for placeholder in wording.split(['{', '}']).skip(1).step_by(2) {
                    assert!(
                        message.argument(placeholder).is_some(),
                        "{{{placeholder}}} in `{}`",
                        message.key
                    );
                }
            }
        }
    }

    /// Run it with `UPDATE=1` to write the table afresh.
    #[test]
    fn the_docs_list_every_message() {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/messages.md");
        let page = std::fs::read_to_string(path).unwrap();
        let (introduction, _) = page.split_once("|---|---|---|\n").unwrap();
        let rows = super::all().map(|message| {
            let names = Vec::from_iter(message.names.iter().map(|name| format!("`{name}`")));
            format!(
                "| `{}` | {} | {} |\n",
                message.key,
                names.join(", "),
                message.english.replace('|', "\\|")
            )
        });
        let current = format!("{introduction}|---|---|---|\n{}", String::from_iter(rows));
        if std::env::var_os("UPDATE").is_some() {
            std::fs::write(path, &current).unwrap();
        } else {
            assert!(
                page == current,
                "docs/messages.md is out of date: run this test with UPDATE=1"
            );
        }
    }
}
