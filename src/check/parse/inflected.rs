//! The placeholders that put a name into a sentence: `{The lamp}`, `{noun:dative}`, `{noun:is/are}`.

use super::template::NO_PIECE;
use super::*;
use crate::lang::catalogue::Message;
use crate::lang::{Argument, BadInflection, Case, Inflection};
use crate::world::logic::Piece;

const NAMED: Wanted = Wanted(sort::THING | sort::NOUN, "a thing");

impl Parser<'_> {
    /// `None` if the placeholder names neither a thing nor a value of the message.
    pub(super) fn inflected(
        &mut self,
        placeholder: Token<'_>,
        message: Option<&Message>,
    ) -> Parsed<Option<Piece>> {
        let (name, inflection) = Inflection::parse(placeholder.text);
        let position = message.and_then(|message| message.position_of(name));
        let small = with_small_initial(name);
        let is_named = |name| {
            (self.scope.find(name).or_else(|| keyword(name)))
                .is_some_and(|it| it.sorts & NAMED.0 != 0)
        };
        let is_capitalised = small != name && self.scope.find(name).is_none() && is_named(&small);
        let is_inflected =
            name != placeholder.text && name.chars().all(super::super::names::is_in_id);
        if position.is_none()
            && !is_named(name)
            && !is_capitalised
            && (message.is_some() || !is_inflected)
        {
            return Ok(None);
        }
        let is_old = match position {
            Some(_) => !placeholder.text.contains(':'),
            None => placeholder.text == "noun",
        };
        if !is_old && placeholder.text != "second" {
            self.needs_format_2(placeholder.span)?;
        }
        let mut inflection = match inflection {
            Ok(inflection) => inflection,
            Err(bad) => {
                return self
                    .note(bad_inflection(placeholder, &bad))
                    .map(|()| Some(NO_PIECE));
            }
        };
        if let Some(position) = position {
            inflection.capital = placeholder.text.starts_with(char::is_uppercase);
            return Ok(Some(Piece::Argument(Argument {
                position,
                inflection,
            })));
        }
        inflection.capital |= is_capitalised && inflection.article.is_none();
        let phrase = placeholder.text.split(':').next().unwrap_or_default();
        let end = placeholder.span.range().start + phrase.trim_end().len();
        let name = Token {
            text: if is_capitalised { &small } else { name },
            span: (end - name.len()..end).into(),
        };
        let meant = self.resolve(name, NAMED)?;
        Ok(Some(Piece::Name(operand(meant), inflection)))
    }
}

pub(in crate::check) fn with_small_initial(name: &str) -> String {
    let mut letters = name.chars();
    let initial = letters.next().into_iter().flat_map(char::to_lowercase);
    initial.chain(letters).collect()
}

fn bad_inflection(placeholder: Token<'_>, BadInflection(asked): &BadInflection<'_>) -> Problem {
    let end = placeholder.span.range().end;
    let span = match asked.trim() {
        "" => placeholder.span,
        asked => (end - asked.len()..end).into(),
    };
    let (message, help) = match asked.contains('/') {
        true => (
            "there must be two, four or six words that agree".to_owned(),
            "give the singular and the plural, as in `is/are`, or each gender and the plural, as in `he/she/it/they`".into(),
        ),
        false => (
            format!("{} is not a case", Quoted(asked.trim())),
            Help::one_of(asked.trim(), Case::ALL.iter().map(|(name, _)| *name)),
        ),
    };
    Problem::new(Code::BadPlaceholder, span, message).help(help)
}
