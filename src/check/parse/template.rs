//! The `{placeholders}` in an author's text.

use super::*;
use crate::diagnostic::{closest, listed};
use crate::lang::catalogue::Message;
use crate::world::logic::{Piece, Text};

const SHOWN: Wanted = Wanted(
    sort::FLAG | sort::NUMBER | sort::TALLY | sort::TURNS | sort::NOUN | sort::PLAYER | sort::THING,
    "a variable, a thing, `health`, `score`, `turns`, `noun` or `player`",
);

/// Stands in for a placeholder whose mistake has been noted.
pub(super) const NO_PIECE: Piece = Piece::PlayerName;

impl Parser<'_> {
    /// The whole string as text. One that replaces a `message` may also name that message's values.
    pub(in crate::check) fn template(&mut self, message: Option<&Message>) -> Parsed<Text> {
        let text = self.text;
        let mut pieces = Vec::new();
        let mut literal = String::new();
        let mut at = 0;
        while let Some(length) = text[at..].find(['{', '}']) {
            let brace = at + length;
            literal.push_str(&text[at..brace]);
            let rest = &text[brace..];
            let is_doubled = rest.starts_with("{{") || rest.starts_with("}}");
            if is_doubled || rest.starts_with('}') {
                literal.push_str(&rest[..1]);
                at = brace + 1 + usize::from(is_doubled);
                continue;
            }
            let inside = rest[1..].split(['{', '}']).next().unwrap_or_default();
            at = brace + inside.len() + 2;
            if !rest[1 + inside.len()..].starts_with('}') || inside.trim().is_empty() {
                self.refer(Token::first(text, brace + 1), Namespace::Id, SHOWN.0);
                return self.stop(
                    (brace..brace + 1).into(),
                    "this brace opens no placeholder",
                    Help::new("write `{variable}` to show a value, or `{{` for a brace")
                        .replacing("{{"),
                );
            }
            if !literal.is_empty() {
                pieces.push(Piece::Literal(std::mem::take(&mut literal).into()));
            }
            let start = at - 1 - inside.trim_start().len();
            let name = Token {
                text: inside.trim(),
                span: (start..start + inside.trim().len()).into(),
            };
            pieces.push(self.placeholder(name, message)?);
        }
        literal.push_str(&text[at..]);
        if pieces.is_empty() {
            return Ok(Text::Plain(literal.into()));
        }
        pieces.extend((!literal.is_empty()).then(|| Piece::Literal(literal.into())));
        Ok(Text::Template(pieces.into()))
    }

    fn placeholder(&mut self, name: Token<'_>, message: Option<&Message>) -> Parsed<Piece> {
        let is_inflected = name.text.contains([':', '|']);
        if !is_inflected && (name.text.contains(['+', '-', '(']) || name.text.contains(" of ")) {
            return self.shown_sum(name.span);
        }
        if let Some(piece) = self.inflected(name, message)? {
            return Ok(piece);
        }
        if let Some(message) = message
            && self.sorts_of(name) & SHOWN.0 == 0
        {
            return self.note(no_such_value(name, message)).map(|()| NO_PIECE);
        }
        if !name.text.chars().all(crate::check::names::is_in_id) {
            let problem = Problem::new(
                self.code,
                name.span,
                format!("{} is not a single name", Quoted(name.text)),
            );
            let help = match name.text.contains(['*', '/']) {
                true => "numbers can only be added and subtracted",
                false => "braces hold one variable; write `{{` for a brace",
            };
            return self.note(problem.help(help)).map(|()| NO_PIECE);
        }
        if name.text == "text" && self.sorts_of(name) == 0 {
            return self.needs_format_2(name.span).map(|()| Piece::Typed);
        }
        let meant = self.resolve(name, SHOWN)?;
        Ok(match name.text {
            "player" => Piece::PlayerName,
            _ => Piece::Number(self.named_number(name.text, meant)),
        })
    }

    fn shown_sum(&mut self, inside: Span) -> Parsed<Piece> {
        let (whole, problems) = (self.text, self.problems.len());
        self.text = &whole[..inside.range().end];
        self.next = Token::first(self.text, inside.range().start);
        let sum = self.sum(false).and_then(|sum| match self.next.is_end() {
            true => Ok(sum),
            false => self.expected(
                "`+` or `-`",
                "braces hold one name or one sum; write `{{` for a brace",
            ),
        });
        (self.text, self.depth) = (whole, 0);
        let sum = sum?;
        if self.problems.len() == problems {
            self.needs_format_2(inside)?;
        }
        Ok(Piece::Sum(sum))
    }
}

fn no_such_value(name: Token<'_>, message: &Message) -> Problem {
    let names = message.names.iter().copied();
    let help = match closest(name.text, names.clone()) {
        Some(meant) => Help::meant(meant),
        None if message.names.is_empty() => {
            "this message is given no values; write `{{` for a brace".into()
        }
        None => format!("it is given {}", listed(names, "and")).into(),
    };
    let text = format!(
        "the message `{}` has no value called {}",
        message.key,
        Quoted(name.text)
    );
    Problem::new(Code::BadPlaceholder, name.span, text).help(help)
}
