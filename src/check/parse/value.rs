//! What a pattern may have in place of a thing: a number, a text, a direction or `nothing`; and
//! the character before an order.

use super::*;
use crate::lang::gist;
use crate::world::{Noun, Pattern, Takes, Timing, Verb};

const QUOTES: [char; 7] = ['"', '\'', '„', '“', '”', '‘', '’'];

impl Lexicon<'_> {
    /// What the verb's own forms have in each place, if it is not one of the engine's.
    pub(super) fn own_forms(&self, verb: Option<Verb>) -> [Takes; 2] {
        let Some(verb) = verb.filter(|verb| !verb.is_built_in()) else {
            return [Takes::THING; 2];
        };
        let stock = verb.stock().map(|stock| stock.takes);
        (self.takes.get(&verb).copied().or(stock)).unwrap_or([Takes::THING; 2])
    }

    /// Whether a word such as `up`, which is otherwise skipped, is a direction at the end.
    pub(super) fn may_end_in_direction(&self, verb: Option<Verb>, word: &str) -> bool {
        let Some(verb) = verb else { return false };
        // It was skipped in format 1, where the world had to declare the verb.
        let is_plain =
            !self.takes.contains_key(&verb) && self.verbs.values().any(|own| *own == verb);
        let is_own_form = (self.own_forms(Some(verb)).iter()).any(|it| it.has(Takes::DIRECTION));
        self.direction(word).is_some()
            && !is_plain
            && (is_own_form || (verb.stock().is_some() && word != "in"))
    }
}

impl<'a> Parser<'a> {
    pub(super) fn is_at_order(&self) -> bool {
        self.next.is_name() && self.after(self.next).text == ":"
    }

    /// `dog: take key`
    pub(super) fn order(&mut self, lexicon: &Lexicon<'_>) -> Parsed<Pattern> {
        let name = self.advance();
        let colon = self.advance();
        let wanted = Wanted(sort::CHARACTER, "a character");
        let actor = (self.resolve(name, wanted)?).and_then(|meant| meant.entity?.thing());
        self.needs_format_2(name.span.through(colon.span))?;
        let example = "write it as in `dog: take key`, or `dog: *` for any order";
        if self.is_at_order() {
            return self.expected("a verb or `*`", example);
        }
        match (self.pattern(Timing::Instead, lexicon)?, actor) {
            (
                Pattern::Action {
                    verb,
                    first,
                    second,
                },
                Some(actor),
            ) => {
                let order = Verb::order(actor, verb);
                if verb.is_some_and(|verb| verb != order.typed()) {
                    let message = "this verb is past the limit of those that an order can have";
                    return self.stop(colon.span, message, "move it up in `verbs`");
                }
                Ok(Pattern::Action {
                    verb: Some(order),
                    first,
                    second,
                })
            }
            _ => Err(Stopped),
        }
    }

    /// Reads a number or a text in quotes as one token.
    pub(super) fn literal(&mut self) -> Parsed<Option<Token<'a>>> {
        if self.next.is_number() {
            return Ok(Some(self.advance()));
        }
        if !self.next.text.starts_with(QUOTES) {
            return Ok(None);
        }
        let (opening, inside) = (self.next.span, self.next.span.range().end);
        // An apostrophe within a word closes nothing.
        let mut ends = (self.text[inside..].match_indices(QUOTES))
            .map(|(at, quote)| inside + at + quote.len());
        let Some(end) = ends.find(|&end| !self.text[end..].starts_with(char::is_alphanumeric))
        else {
            let help = "put the text between two quotes, as in `say 'open sesame'`";
            return self.stop(opening, "this quote is never closed", help);
        };
        let range = opening.range().start..end;
        self.next = Token {
            text: &self.text[range.clone()],
            span: range.into(),
        };
        Ok(Some(self.advance()))
    }

    /// `None` if the token has to be a thing.
    pub(super) fn value(
        &mut self,
        token: Token<'_>,
        verb: Option<Verb>,
        lexicon: &Lexicon<'_>,
    ) -> Parsed<Option<Noun>> {
        let forms = lexicon.own_forms(verb);
        let has = |kind| forms.iter().any(|place| place.has(kind));
        let is_free =
            self.sorts_of(token) & sort::THING == 0 && !lexicon.subjects.contains_key(token.text);
        let is_of_library = verb.is_some_and(|verb| verb.stock().is_some());
        let noun = if token.text.starts_with(QUOTES)
            || (token.is_number() && has(Takes::TEXT) && !has(Takes::NUMBER))
        {
            self.awaited_text(token, lexicon)?
        } else if token.is_number() {
            match token.text.parse() {
                Ok(number) if token.text.len() <= Noun::MOST_DIGITS => Noun::Number(number),
                _ => {
                    let message =
                        format!("a typed number has at most {} digits", Noun::MOST_DIGITS);
                    return self.stop(token.span, message, "let the verb take `text`");
                }
            }
        } else if is_free && token.text == "nothing" && lexicon.direction(token.text).is_none() {
            Noun::Nothing
        } else if let Some(direction) = lexicon.direction(token.text)
            && is_free
            && (is_of_library || has(Takes::DIRECTION))
        {
            self.refer(token, Namespace::Exit, sort::DIRECTION);
            Noun::Direction(direction)
        } else {
            return Ok(None);
        };
        if noun != Noun::Nothing && verb.is_some() && !is_of_library && !has(Takes::of(Some(noun)))
        {
            let kind = if token.is_number() { "number" } else { "text" };
            let help = format!(
                "use a verb whose `takes` has `{kind}`, or one of the library's, such as `say` or `set`"
            );
            return self.stop(token.span, format!("this verb takes no {kind}"), help);
        }
        self.needs_format_2(token.span)?;
        Ok(Some(noun))
    }

    /// A noun may be written in the other's place, or without it, as in `dial 1887`.
    pub(super) fn put_in_their_places(
        &mut self,
        nouns: &mut [Option<Noun>; 2],
        names: &[Token<'_>],
        verb: Verb,
        forms: [Takes; 2],
    ) -> Parsed<()> {
        let mut kinds = [0, 1].map(|place| match self.stand_ins[place] {
            Some(_) => Takes::THING,
            None => Takes::of(nouns[place]),
        });
        let fits = |kind: Takes, form: Takes| kind.has(form.and(Takes::OPEN).and(Takes::NOTHING));
        let all_fit = |kinds: [Takes; 2]| fits(kinds[0], forms[0]) && fits(kinds[1], forms[1]);
        // A verb of the library takes a thing in either place.
        let may_move = verb.stock().is_none() || kinds.iter().any(|kind| kind.has(Takes::VALUE));
        if may_move && !all_fit(kinds) && all_fit([kinds[1], kinds[0]]) {
            kinds.swap(0, 1);
            nouns.swap(0, 1);
            self.stand_ins.swap(0, 1);
        }
        match (names.first(), names.last()) {
            (Some(first), Some(last)) if verb.stock().is_none() && !all_fit(kinds) => self.stop(
                first.span.through(last.span),
                "this does not fit what the verb `takes`",
                "write a thing by its id, a number in digits and a text in quotes",
            ),
            _ => Ok(()),
        }
    }

    fn awaited_text(&mut self, token: Token<'_>, lexicon: &Lexicon<'_>) -> Parsed<Noun> {
        let key = gist(token.text);
        if key.is_empty() {
            let help = "only letters and digits count; write `*` for any text";
            return self.stop(token.span, "this text cannot be typed", help);
        }
        let (texts, ids) = &mut *lexicon.texts.borrow_mut();
        let wording = || token.text.trim_matches(QUOTES).trim().into();
        let id = *ids.entry(key).or_insert_with(|| texts.push(wording()));
        Ok(Noun::Text(Some(id)))
    }
}
