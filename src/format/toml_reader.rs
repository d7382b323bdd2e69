//! TOML into the tree.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::toml_damage::Damage;
use super::tree::{Children, Content, Key, NodeId, Tree};
use super::{DEEPEST_NESTING, too_deep};
use crate::diagnostic::{Problem, Problems, Span};

/// Reads what it can of `text`, which stands at `file`, even past syntax errors.
pub(super) fn read(
    text: &str,
    file: Span,
    tree: &mut Tree,
    problems: &mut Problems,
) -> Option<NodeId> {
    let text = text.trim_ascii_end();
    let mut read = || -> Result<_, Box<Problem>> {
        let (mut damage, sound_text) = Damage::survey(text, file)?;
        let (table, errors) = DeTable::parse_recoverable(&sound_text);
        damage.add_errors(&errors);
        let mut reader = Reader {
            text: &sound_text,
            file,
            tree,
            last_key: 0,
        };
        let content = reader.table(table.into_inner(), 0)?;
        let last_key = reader.last_key;
        Ok((
            damage,
            last_key,
            tree.add(Key::default(), file.part(0..0), content),
        ))
    };
    match read() {
        Ok((damage, last_key, root)) => {
            damage.report(last_key, problems);
            Some(root)
        }
        Err(problem) => {
            problems.push(*problem);
            None
        }
    }
}

/// Reads `text` as a single value, if it is one that a world could use.
pub(super) fn read_value(text: &str, file: Span, key: Key, tree: &mut Tree) -> Option<NodeId> {
    let value = DeValue::parse(text)
        .ok()
        .filter(|value| !value.get_ref().is_datetime())?;
    Reader {
        text,
        file,
        tree,
        last_key: 0,
    }
    .node(key, value, 0)
    .ok()
}

struct Reader<'a> {
    text: &'a str,
    file: Span,
    tree: &'a mut Tree,
    /// The offset of the furthest key, which tells whether the parser gave up before the end.
    last_key: usize,
}

impl Reader<'_> {
    fn table(&mut self, table: DeTable<'_>, depth: usize) -> Result<Content, Box<Problem>> {
        let mut children = Children::default();
        // The parser's own `preserve_order` is quadratic where headers follow their inner tables.
        let mut entries = Vec::from_iter(table);
        entries.sort_unstable_by_key(|(name, _)| name.span().start);
        for (name, value) in entries {
            self.last_key = self.last_key.max(name.span().start);
            let key = Key {
                name: self.tree.keep(name.get_ref(), self.text, self.file),
                span: self.file.part(name.span()),
            };
            let child = self.node(key, value, depth + 1)?;
            self.tree.append(&mut children, child);
        }
        Ok(Content::Table(children))
    }

    fn node(
        &mut self,
        key: Key,
        value: Spanned<DeValue<'_>>,
        depth: usize,
    ) -> Result<NodeId, Box<Problem>> {
        let span = self.file.part(value.span());
        let content = match value.into_inner() {
            DeValue::Table(_) | DeValue::Array(_) if depth > DEEPEST_NESTING => {
                return Err(too_deep(span, "tables and lists").into());
            }
            DeValue::Table(table) => self.table(table, depth)?,
            DeValue::Array(elements) => {
                let mut children = Children::default();
                for element in elements {
                    let child = self.node(
                        Key {
                            span: Span::default(),
                            ..key
                        },
                        element,
                        depth + 1,
                    )?;
                    self.tree.append(&mut children, child);
                }
                Content::List(children)
            }
            DeValue::String(string) => {
                Content::String(self.tree.keep(&string, self.text, self.file))
            }
            DeValue::Integer(number) => i64::from_str_radix(number.as_str(), number.radix())
                .map_or(Content::Fraction(f64::INFINITY), Content::Whole),
            DeValue::Float(number) => number
                .as_str()
                .parse()
                .map_or(Content::Foreign, Content::Fraction),
            DeValue::Boolean(flag) => Content::Flag(flag),
            DeValue::Datetime(_) => Content::Foreign,
        };
        Ok(self.tree.add(key, span, content))
    }
}
