//! What a type of the model accepts, as data. The JSON Schema and the messages about wrong types
//! and unknown keys are both written from it, so neither can disagree with the decoder.

use super::{Node, Value, model};
use crate::diagnostic::{Code, Problem, Quoted, closest, did_you_mean, joined, listed};

#[cfg_attr(
    not(feature = "cli"),
    expect(dead_code, reason = "only the schema reads it all")
)]
pub(crate) enum Shape {
    Flag,
    Whole {
        min: i64,
        max: i64,
    },
    Probability,
    String,
    Choice(Vec<&'static str>),
    List(fn() -> Shape),
    /// A table whose keys the author chooses.
    Table(fn() -> Shape),
    Record(RecordShape),
    Either(Vec<Shape>),
    /// The one shape that holds itself.
    Text(fn() -> Shape),
}

pub(crate) struct RecordShape {
    /// With its article, as in "a room".
    pub(crate) noun: &'static str,
    pub(crate) keys: Vec<KeyShape>,
    #[cfg_attr(
        not(feature = "cli"),
        expect(dead_code, reason = "only the schema reads it all")
    )]
    pub(crate) required: &'static [&'static str],
}

pub(crate) struct KeyShape {
    /// The usual spelling first.
    pub(crate) spellings: &'static [&'static str],
    #[cfg(feature = "cli")]
    pub(crate) description: &'static str,
    pub(crate) shape: fn() -> Shape,
}

impl Shape {
    fn in_words(&self) -> String {
        match self {
            Shape::Flag => "`true` or `false`".into(),
            Shape::Whole { .. } => "a whole number".into(),
            Shape::Probability => "a number from 0 to 1".into(),
            Shape::String => "text in quotes".into(),
            Shape::Choice(names) => listed(names.iter().copied(), "or"),
            Shape::List(_) => "a list".into(),
            Shape::Table(_) | Shape::Record(_) => "a table".into(),
            Shape::Either(shapes) => joined(
                &shapes.iter().map(Shape::in_words).collect::<Vec<_>>(),
                "or",
            ),
            Shape::Text(shape) => shape().in_words(),
        }
    }

    /// The shape itself, or each of its alternatives.
    fn alternatives(self) -> Vec<Shape> {
        match self {
            Shape::Either(shapes) => shapes.into_iter().flat_map(Shape::alternatives).collect(),
            Shape::Text(shape) => shape().alternatives(),
            single => vec![single],
        }
    }

    pub(super) fn wrong_type(self, node: Node<'_>) -> Problem {
        let found = match node.value() {
            Value::Flag(_) => "a true/false value",
            Value::Whole(_) => "a number",
            Value::Fraction(_) => "a decimal number",
            Value::String(_) => "text",
            Value::Foreign => "a date or a time",
            Value::List => "a list",
            Value::Table => "a table",
        };
        let subject = if node.is_element() {
            "each entry of "
        } else {
            ""
        };
        let message = format!(
            "{subject}{} must be {}, but this is {found}",
            Quoted(node.key()),
            self.in_words()
        );
        let general = format!("write {}", self.in_words());
        let help = self
            .alternatives()
            .into_iter()
            .find_map(|shape| shape.advice(node));
        Problem::new(Code::WrongType, node.span(), message).help(help.unwrap_or(general))
    }

    fn advice(self, node: Node<'_>) -> Option<String> {
        let is_table_header = node.source().starts_with("[[");
        Some(match (self, node.value()) {
            (Shape::Flag, Value::String("true" | "false")) => "remove the quotes".into(),
            (Shape::Whole { .. } | Shape::Probability, Value::String(text))
                if text.parse::<f64>().is_ok() =>
            {
                "remove the quotes".into()
            }
            (Shape::Whole { .. }, Value::Fraction(_)) => "write it without a decimal point".into(),
            (
                Shape::String,
                Value::Flag(_) | Value::Whole(_) | Value::Fraction(_) | Value::Foreign,
            ) => "put it in quotes".into(),
            (Shape::Table(_), Value::List) if is_table_header => format!(
                "give each entry an id and single brackets, as in `[{}.some_id]`",
                node.key()
            ),
            (Shape::Table(_), _) => {
                "its entries each have a name of your choice, and a value".into()
            }
            (Shape::List(entry), Value::Whole(_) | Value::String(_)) => format!(
                "put it between `[` and `]`; each entry is {}",
                entry().in_words()
            ),
            (Shape::Record(record), _) => record.list_keys(),
            _ => return None,
        })
    }
}

impl RecordShape {
    fn names(&self) -> impl Iterator<Item = &'static str> {
        self.keys.iter().map(|key| key.spellings[0])
    }

    fn list_keys(&self) -> String {
        format!("{} takes {}", self.noun, listed(self.names(), "and"))
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.keys.iter().any(|key| key.spellings.contains(&name))
    }

    /// The key that `unknown` is probably a slip for.
    pub(super) fn meant_by(&self, unknown: &str) -> Option<&'static str> {
        let is_shortened = |name: &&str| unknown.len() >= 3 && name.starts_with(unknown);
        closest(unknown, self.names()).or_else(|| self.names().find(is_shortened))
    }

    pub(super) fn unknown_key(&self, entry: Node<'_>, explain_fully: bool) -> Problem {
        let key = entry.key();
        let problem = Problem::new(
            Code::UnknownKey,
            entry.key_span(),
            format!("{} has no key {}", self.noun, Quoted(key)),
        );
        let elsewhere = || {
            explain_fully
                .then(|| model::where_key_belongs(key, self))
                .flatten()
        };
        let help = elsewhere().or_else(|| self.meant_by(key).map(did_you_mean));
        problem.help_if(help.or_else(|| explain_fully.then(|| self.list_keys())))
    }

    pub(super) fn missing_key(&self, table: Node<'_>, key: &str) -> Problem {
        if key == "start" {
            return Problem::new(Code::NoStart, table.span(), "the world has no `start`")
                .help("set `start` to the id of the first room, at the top of the file");
        }
        let subject = if table.is_element() {
            format!("this entry of {}", Quoted(table.key()))
        } else {
            Quoted(table.key()).to_string()
        };
        let wanted = self
            .keys
            .iter()
            .find(|known| known.spellings[0] == key)
            .map(|known| (known.shape)());
        let example = wanted
            .and_then(|shape| shape.alternatives().first().map(Shape::in_words))
            .unwrap_or_default();
        Problem::new(
            Code::MissingKey,
            table.key_span(),
            format!("{subject} has no `{key}`"),
        )
        .help(format!("{} needs `{key}`, which is {example}", self.noun))
    }
}
