//! What a type of the model accepts, as data. The JSON Schema and the messages about wrong types
//! and unknown keys are both written from it, so neither can disagree with the decoder.

use super::{Node, Syntax, Value, model, slips, with_commas};
use crate::diagnostic::{Code, Help, Problem, Problems, Quoted, closest, joined, listed};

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
    /// An author's text, which holds itself.
    Text(fn() -> Shape),
}

pub(crate) struct RecordShape {
    /// With its article, as in "a room".
    pub(crate) noun: &'static str,
    pub(crate) keys: Vec<KeyShape>,
    pub(crate) required: &'static [&'static str],
}

pub(crate) struct KeyShape {
    /// The usual spelling first.
    pub(crate) spellings: &'static [&'static str],
    pub(crate) description: &'static str,
    pub(crate) shape: fn() -> Shape,
}

impl Shape {
    fn in_words(&self) -> String {
        let mut phrases = Vec::new();
        for phrase in self.phrases() {
            phrases.extend((!phrases.contains(&phrase)).then_some(phrase));
        }
        joined(&phrases, "or")
    }

    fn phrases(&self) -> Vec<String> {
        let phrases: &[&str] = match self {
            Shape::Flag => &["`true`", "`false`"],
            Shape::Whole { .. } => &["a whole number"],
            Shape::Probability => &["a number from 0 to 1"],
            Shape::String => &["text in quotes"],
            Shape::List(_) => &["a list"],
            Shape::Table(_) | Shape::Record(_) => &["a table"],
            Shape::Choice(names) => return names.iter().map(|name| format!("`{name}`")).collect(),
            Shape::Either(shapes) => return shapes.iter().flat_map(Shape::phrases).collect(),
            Shape::Text(shape) => return shape().phrases(),
        };
        phrases.iter().map(ToString::to_string).collect()
    }

    /// The shape itself, or each of its alternatives.
    pub(crate) fn alternatives(self) -> Vec<Shape> {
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
        let help = self.alternatives().into_iter().find_map(|shape| {
            shape
                .mending(node)
                .or_else(|| shape.advice(node).map(Help::new))
        });
        Problem::new(Code::WrongType, node.span(), message).help(help.unwrap_or(general.into()))
    }

    /// Help that says just what to write.
    fn mending(&self, node: Node<'_>) -> Option<Help> {
        // A value inside RON's `Some( )` has more in its source than itself.
        let source = Some(node.source()).filter(|source| !source.ends_with(')'));
        let (help, text) = match (self, node.value()) {
            (Shape::Flag, Value::String(text)) => {
                let flag = slips::flag_meant_by(text)?;
                (
                    format!("write `{flag}`, with no quotes"),
                    Some(flag.to_string()),
                )
            }
            (Shape::Flag, Value::Whole(number @ 0..=1)) => {
                return Some(Help::write(&(number == 1).to_string()));
            }
            (Shape::Whole { .. } | Shape::Probability, Value::String(text)) => {
                let number = text.parse::<f64>().ok()?;
                let plain = text
                    .parse::<i64>()
                    .map_or(number.to_string(), |whole| whole.to_string());
                (
                    "remove the quotes".into(),
                    number.is_finite().then_some(plain),
                )
            }
            (Shape::Whole { .. }, Value::Fraction(number)) => {
                let whole = (number.fract() == 0.0).then(|| number.to_string());
                ("write it without a decimal point".into(), whole)
            }
            (
                Shape::String,
                Value::Flag(_) | Value::Whole(_) | Value::Fraction(_) | Value::Foreign,
            ) => (
                "put it in quotes".into(),
                source.map(|source| format!("\"{source}\"")),
            ),
            (Shape::List(entry), Value::Whole(_) | Value::String(_)) => (
                format!(
                    "put it between `[` and `]`; each entry is {}",
                    entry().in_words()
                ),
                source.map(|source| format!("[{source}]")),
            ),
            _ => return None,
        };
        Some(Help::new(help).making(text.map(|text| (node.span(), text))))
    }

    fn advice(self, node: Node<'_>) -> Option<String> {
        let example = |toml: &str, ron: &str| match node.syntax() {
            Syntax::Toml => format!("write it as in `{toml}`"),
            Syntax::Ron => format!("write it as in `{ron}`"),
        };
        Some(match (self, node.value()) {
            (Shape::Whole { min, max }, Value::String(_)) if min < max && max < i64::MAX => {
                let [min, max] = [min, max].map(with_commas);
                format!("write a number from {min} to {max}, with no quotes")
            }
            (Shape::String, Value::List) if node.key() == "if" => {
                "join the conditions with `and`, in one string".into()
            }
            (Shape::Table(_), Value::List) if node.source().starts_with("[[") => format!(
                "give each entry an id and single brackets, as in `[{}.some_id]`",
                node.key()
            ),
            (Shape::Table(_), _) if node.key() == "exits" => example(
                "exits = { north = \"hall\" }",
                "exits: {\"north\": \"hall\"}",
            ),
            (Shape::Table(entry), _) => format!(
                "each of its entries has a name of your choice, and is {}",
                entry().in_words()
            ),
            (Shape::Record(record), _) if record.has("min") => {
                example("{ min = 10, max = 20 }", "(min: 10, max: 20)")
            }
            (Shape::Record(record), _) if record.has("description") && record.has(node.key()) => {
                format!(
                    "{} needs an id, under which its keys stand; {}",
                    record.noun,
                    example("[rooms.hall]", "rooms: {\"hall\": (...)}")
                )
            }
            // That is the rarest form of text, and no help to one who meant another.
            (Shape::Record(record), _) if record.has("cycle") => return None,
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

    pub(crate) fn has(&self, name: &str) -> bool {
        self.keys.iter().any(|key| key.spellings.contains(&name))
    }

    /// The key that `unknown` is probably a slip for.
    pub(super) fn meant_by(&self, unknown: &str) -> Option<&'static str> {
        let is_shortened = |name: &&str| unknown.len() >= 3 && name.starts_with(unknown);
        model::other_names(unknown)
            .find(|name| self.has(name))
            .or_else(|| closest(unknown, self.names()))
            .or_else(|| self.names().find(is_shortened))
    }

    pub(super) fn unknown_key(&self, entry: Node<'_>, problems: &Problems) -> Problem {
        let message = format!("{} has no key {}", self.noun, Quoted(entry.key()));
        let help = problems.search(Code::UnknownKey, || {
            let help = model::where_key_belongs(entry, self).map(Help::new);
            let help = help.or_else(|| self.meant_by(entry.key()).map(Help::meant));
            Some(help.unwrap_or_else(|| self.list_keys().into()))
        });
        Problem::new(Code::UnknownKey, entry.key_span(), message)
            .help("check the spelling")
            .help_if(help)
    }

    pub(crate) fn missing_key(&self, table: Node<'_>, key: &str) -> Problem {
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
