//! The small languages inside strings: conditions, effects, patterns and placeholders. Each is
//! parsed and type-checked in one pass. Spans count from the start of the string.

mod condition;
mod effect;
mod inflected;
mod pattern;
mod property;
mod template;
mod tokens;
mod value;

pub(super) use condition::{is_new_state, is_old_state, states};
pub(super) use effect::WORDS as EFFECT_WORDS;
pub(super) use inflected::with_small_initial;
pub(super) use pattern::{EVENTS, Lexicon};
pub(super) use tokens::Token;

use super::edition::lacks_format_2;
use super::names::{Meant, Namespace, Reference, Scope, Sorts, Wanted, keyword, sort};
use crate::diagnostic::{Code, Help, Problem, Quoted, Span};
use crate::world::logic::{Condition, Named, Operand};
use crate::world::{Edition, Entity, PropertyId, VariableId};

/// A string with more mistakes than this is not worth reading on.
const MOST_MISTAKES: usize = 20;

/// The grammar cannot go on. The reason is among the parser's problems.
pub(super) struct Stopped;

pub(super) type Parsed<T> = Result<T, Stopped>;

/// Is shown each test and each `and` of a condition, with its place.
pub(super) type Onlooker<'a> = &'a mut dyn FnMut(&Condition, Span);

#[derive(Clone, Copy)]
enum StandIn {
    Property(PropertyId),
    /// `noun` or `second`, after `try`.
    Named(Named),
}

pub(super) struct Parser<'a> {
    text: &'a str,
    scope: &'a dyn Scope,
    /// The code for a mistake of grammar.
    code: Code,
    edition: Edition,
    next: Token<'a>,
    previous: Token<'a>,
    depth: usize,
    may_roll: bool,
    /// A wrong name is noted here and parsing goes on, so a result counts only if this is empty.
    pub(super) problems: Vec<Problem>,
    pub(super) variables_read: Vec<VariableId>,
    /// Each with what it is read of. `noun` stands for any thing.
    pub(super) properties_read: Vec<(PropertyId, Operand)>,
    /// What stands in the two places of a pattern that is neither a thing nor `*`.
    stand_ins: [Option<StandIn>; 2],
    pub(super) onlooker: Option<Onlooker<'a>>,
    /// Kept only for an index.
    pub(super) references: Option<Vec<Reference>>,
}

impl<'a> Parser<'a> {
    pub(super) fn new(
        text: &'a str,
        scope: &'a dyn Scope,
        code: Code,
        edition: Edition,
    ) -> Parser<'a> {
        let next = Token::first(text, 0);
        Parser {
            text,
            scope,
            code,
            edition,
            next,
            previous: next,
            depth: 0,
            may_roll: false,
            problems: Vec::new(),
            variables_read: Vec::new(),
            properties_read: Vec::new(),
            stand_ins: [None; 2],
            onlooker: None,
            references: None,
        }
    }

    fn advance(&mut self) -> Token<'a> {
        self.previous = self.next;
        self.next = self.after(self.next);
        self.previous
    }

    fn after(&self, token: Token<'a>) -> Token<'a> {
        Token::first(self.text, token.span.end as usize)
    }

    fn eat(&mut self, text: &str) -> bool {
        let is_next = self.next.text == text;
        if is_next {
            self.advance();
        }
        is_next
    }

    fn note(&mut self, problem: Problem) -> Parsed<()> {
        self.problems.push(problem);
        if self.problems.len() < MOST_MISTAKES {
            Ok(())
        } else {
            Err(Stopped)
        }
    }

    /// Notes an error if the world is in format 1. Parsing goes on as if it were not.
    fn needs_format_2(&mut self, span: Span) -> Parsed<()> {
        match self.edition {
            Edition::One => self.note(lacks_format_2(span, &self.text[span.range()])),
            Edition::Two => Ok(()),
        }
    }

    fn stop<T>(
        &mut self,
        span: Span,
        message: impl Into<String>,
        help: impl Into<Help>,
    ) -> Parsed<T> {
        self.problems
            .push(Problem::new(self.code, span, message).help(help));
        Err(Stopped)
    }

    /// Stops because the next token is not `wanted`.
    fn expected<T>(&mut self, wanted: &str, help: impl Into<Help>) -> Parsed<T> {
        let (next, previous) = (self.next, self.previous);
        let help = match next.text {
            "&" | "&&" => self.write_word("and"),
            "|" | "||" => self.write_word("or"),
            "!" => self.write_word("not"),
            "AND" | "And" | "OR" | "Or" => {
                Help::new("write it in lower case").replacing(next.text.to_lowercase())
            }
            "–" | "—" | "−" => Help::new("write a plain `-`").replacing("-"),
            "," if previous.is_number() && self.after(next).is_number() => {
                "numbers are whole, and have no comma".into()
            }
            "*" | "/" if self.code != Code::BadPattern => {
                "numbers can only be added and subtracted".into()
            }
            _ => help.into(),
        };
        match (next.is_end(), previous.is_end()) {
            (true, true) => self.stop(
                next.span,
                format!("{wanted} is needed here, but the string is empty"),
                help,
            ),
            (true, false) => self.stop(
                previous.span,
                format!("{wanted} must follow {}", Quoted(previous.text)),
                help,
            ),
            (false, _) => self.stop(
                next.span,
                format!("{wanted} is needed here, not {}", Quoted(next.text)),
                help,
            ),
        }
    }

    /// Help to put a word in the place of the next token, which is a sign and needed no spaces.
    fn write_word(&self, word: &str) -> Help {
        let range = self.next.span.range();
        let space = |is_tight| if is_tight { " " } else { "" };
        let before = space(self.text[..range.start].ends_with(|each| each != ' ' && each != '('));
        let after = space(!self.text[range.end..].starts_with(' '));
        Help::new(format!("write `{word}`")).replacing(format!("{before}{word}{after}"))
    }

    /// Notes a name for the index or, if the token is none, the gap before it where one should be.
    fn refer(&mut self, token: Token<'_>, namespace: Namespace, accepts: Sorts) {
        if let Some(references) = &mut self.references {
            let span = if token.is_name() {
                token.span
            } else {
                token.span.before()
            };
            references.push(Reference {
                span,
                namespace,
                accepts,
                is_capitalised: token.is_name() && self.text[span.range()] != *token.text,
            });
        }
    }

    /// `None` if the name will not do, which is noted.
    fn resolve(&mut self, name: Token<'_>, wanted: Wanted) -> Parsed<Option<Meant>> {
        self.refer(name, Namespace::Id, wanted.0);
        match self.scope.resolve(name.text, wanted, &|| name.span) {
            Ok(meant) => {
                if self.edition == Edition::One && self.scope.find(name.text).is_none() {
                    self.needs_format_2(name.span)?;
                }
                Ok(Some(meant))
            }
            Err(problem) => self.note(*problem).map(|()| None),
        }
    }

    fn name(&mut self, wanted: Wanted) -> Parsed<Option<Meant>> {
        if !self.next.is_name() {
            self.refer(self.next, Namespace::Id, wanted.0);
            return self.expected(wanted.1, format!("write the id of {}", wanted.1));
        }
        let name = self.advance();
        self.resolve(name, wanted)
    }

    fn sorts_of(&self, name: Token<'_>) -> Sorts {
        self.scope.find(name.text).map_or(0, |meant| meant.sorts)
    }

    /// As [`Self::sorts_of`], with the keywords of format 2.
    fn all_sorts_of(&self, name: Token<'_>) -> Sorts {
        let meant = self.scope.find(name.text).or_else(|| keyword(name.text));
        meant.map_or(0, |meant| meant.sorts)
    }

    /// The variable that a name stands for, which counts as reading it.
    fn read_variable(&mut self, meant: Option<Meant>) -> Option<VariableId> {
        let Entity::Variable(variable) = meant?.entity? else {
            return None;
        };
        self.variables_read.push(variable);
        Some(variable)
    }
}

/// A name that would not do has been noted, and any operand can stand in for it.
fn operand(meant: Option<Meant>) -> Operand {
    match meant.map(|meant| (meant.entity, meant.sorts)) {
        Some((Some(Entity::Thing(thing)), _)) => Operand::Thing(thing),
        Some((Some(Entity::Room(room)), _)) => Operand::Room(room),
        Some((Some(Entity::Region(region)), _)) => Operand::Region(region),
        Some((_, sort::PLAYER)) => Operand::Player,
        Some((_, sort::HERE)) => Operand::Here,
        Some((_, sorts)) if sorts & sort::SECOND != 0 => Operand::Second,
        Some((_, sorts)) if sorts & sort::ACTOR != 0 => Operand::Actor,
        _ => Operand::Noun,
    }
}
