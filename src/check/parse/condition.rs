//! Conditions, and the sums in them.

use super::*;
use crate::format::too_deep;
use crate::world::DEEPEST_NESTING;
use crate::world::logic::{Comparison, Condition, Number, Property, Sum, Term};

const TRUTH: Wanted = Wanted(sort::FLAG | sort::TRUTH, "a true/false variable");
const NUMBER: Wanted = Wanted(sort::NUMBER | sort::TALLY | sort::TURNS, "a number");
const LOCATED: Wanted = Wanted(
    sort::THING | sort::PLAYER | sort::NOUN | sort::HERE | sort::ROOM,
    "a thing or `player`",
);
pub(super) const LOCATION: Wanted = Wanted(
    LOCATED.0 | sort::REGION,
    "a room, a region, a thing or `player`",
);
const AREA: Wanted = Wanted(sort::ROOM | sort::REGION | sort::HERE, "a room or a region");
const TESTED: Sorts = TRUTH.0 | NUMBER.0 | LOCATION.0;
pub(super) const OPENABLE: Wanted = Wanted(
    sort::DOOR | sort::CONTAINER | sort::NOUN,
    "a door or a container",
);

const PROPERTIES: [(&str, Property, Wanted); 6] = [
    ("open", Property::Open, OPENABLE),
    ("locked", Property::Locked, OPENABLE),
    (
        "worn",
        Property::Worn,
        Wanted(sort::WEARABLE | sort::NOUN, "something wearable"),
    ),
    (
        "dead",
        Property::Dead,
        Wanted(sort::MONSTER | sort::NOUN, "a monster"),
    ),
    ("visited", Property::Visited, AREA),
    ("dark", Property::Dark, AREA),
];

/// Those of format 2, which give way to an id.
const NEW_PROPERTIES: [(&str, Property); 3] = [
    ("near", Property::Near),
    ("held", Property::Held),
    ("offstage", Property::Offstage),
];
const SOME_THING: Wanted = Wanted(sort::THING | sort::NOUN, "a thing");

pub(in crate::check) fn is_old_state(word: &str) -> bool {
    PROPERTIES.iter().any(|(state, ..)| *state == word)
}

pub(in crate::check) fn is_new_state(word: &str) -> bool {
    NEW_PROPERTIES.iter().any(|(state, _)| *state == word)
}

/// The engine's own words that may follow `is`.
pub(in crate::check) fn states(edition: Edition) -> impl Iterator<Item = &'static str> + Clone {
    let new = (NEW_PROPERTIES.iter()).filter(move |_| edition == Edition::Two);
    (PROPERTIES.iter().map(|state| state.0)).chain(new.map(|state| state.0))
}

/// What stands before an `is`. What follows decides which sorts of name will do.
#[derive(Clone, Copy)]
enum Subject<'a> {
    Name(Token<'a>),
    Room(Operand, Span),
}

const EXAMPLES: &str =
    "conditions look like `lever_down`, `knocks >= 3`, `key in player` and `gate is open`";

impl Subject<'_> {
    fn span(self) -> Span {
        match self {
            Subject::Name(name) => name.span,
            Subject::Room(_, span) => span,
        }
    }
}

fn comparison(token: Token<'_>) -> Option<Comparison> {
    Some(match token.text {
        "==" => Comparison::Equal,
        "!=" => Comparison::NotEqual,
        "<" => Comparison::Less,
        "<=" => Comparison::AtMost,
        ">" => Comparison::Greater,
        ">=" => Comparison::AtLeast,
        _ => return None,
    })
}

fn continues_sum(token: Token<'_>) -> bool {
    comparison(token).is_some() || matches!(token.text, "+" | "-")
}

fn negated(condition: Condition) -> Condition {
    Condition::Not(Box::new(condition))
}

impl Parser<'_> {
    /// The rest of the string as a condition. `may_roll` lets it use `chance`.
    pub(in crate::check) fn condition(&mut self, may_roll: bool) -> Parsed<Condition> {
        self.may_roll = may_roll;
        let condition = self.alternatives()?;
        match self.next.text {
            "" => Ok(condition),
            ")" => self.stop(
                self.next.span,
                "this bracket closes nothing",
                Help::new("remove it, or add a `(` before it").replacing(""),
            ),
            _ => self.expected("`and` or `or`", "join two conditions with `and` or `or`"),
        }
    }

    fn alternatives(&mut self) -> Parsed<Condition> {
        self.joined("or", Condition::Any, |parser| {
            parser.joined("and", Condition::All, Self::negation)
        })
    }

    fn joined(
        &mut self,
        word: &str,
        join: fn(Box<[Condition]>) -> Condition,
        part: fn(&mut Self) -> Parsed<Condition>,
    ) -> Parsed<Condition> {
        let start = self.next;
        let first = part(self)?;
        if self.next.text != word {
            return Ok(first);
        }
        let mut parts = vec![first];
        while self.eat(word) {
            parts.push(part(self)?);
        }
        Ok(self.shown(join(parts.into()), start))
    }

    /// Shows the onlooker a condition that has just been read from `start`.
    fn shown(&mut self, condition: Condition, start: Token<'_>) -> Condition {
        if let Some(onlooker) = &mut self.onlooker {
            let end = self.previous.span.end;
            onlooker(&condition, Span { end, ..start.span });
        }
        condition
    }

    /// Parses what follows a `(` or a `not`.
    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let opening = self.advance();
        if self.depth == DEEPEST_NESTING {
            self.problems
                .push(too_deep(opening.span, "brackets and `not`"));
            return Err(Stopped);
        }
        self.depth += 1;
        let parsed = parse(self)?;
        self.depth -= 1;
        match opening.text {
            "(" if self.next.is_end() => {
                let help = Help::new("add a `)`").changing(self.previous.span.after(), ")");
                self.stop(opening.span, "this bracket is never closed", help)
            }
            "(" if !self.eat(")") => self.expected("`)`", "join two conditions with `and` or `or`"),
            _ => Ok(parsed),
        }
    }

    fn negation(&mut self) -> Parsed<Condition> {
        let start = self.next;
        let test = match start.text {
            "not" => return self.nested(Self::negation).map(negated),
            "(" if !self.bracket_starts_sum() => return self.nested(Self::alternatives),
            "chance" => self.chance(),
            "(" | "-" | "+" => self.comparison(),
            _ if self.next.is_number() => self.comparison(),
            _ if self.next.is_name() && self.sorts_of(self.next) != sort::OPERATOR => {
                // Until more is typed, a lone name may be the start of any test.
                if self.after(start).is_end() {
                    self.refer(start, Namespace::Id, TESTED);
                }
                self.test()
            }
            _ => {
                self.refer(start, Namespace::Id, TESTED);
                self.expected("a condition", EXAMPLES)
            }
        }?;
        Ok(self.shown(test, start))
    }

    /// Tells `(a + b) > 2` from `(a or b)` by what follows the closing bracket.
    fn bracket_starts_sum(&self) -> bool {
        let (mut token, mut depth) = (self.next, 0);
        while !token.is_end()
            && depth <= DEEPEST_NESTING
            && comparison(token).is_none()
            && !matches!(token.text, "and" | "or")
        {
            depth = depth + usize::from(token.text == "(") - usize::from(token.text == ")");
            token = self.after(token);
            if depth == 0 {
                return continues_sum(token);
            }
        }
        false
    }

    fn chance(&mut self) -> Parsed<Condition> {
        let word = self.advance();
        if !self.may_roll {
            let problem = Problem::new(
                self.code,
                word.span,
                "`chance` can stand only in the `if` of a rule or a topic",
            );
            self.note(
                problem.help(
                    "let a rule roll the dice and set a variable, and test the variable here",
                ),
            )?;
        }
        let help = "write a whole number of per cent with no sign, as in `chance 30`";
        if !self.next.is_number() {
            return self.expected("a number from 0 to 100", help);
        }
        let number = self.advance();
        match number.text.parse() {
            _ if matches!(self.next.text, "%" | ".") => {
                self.stop(self.next.span, "`chance` takes only digits", help)
            }
            Ok(percent @ 0..=100) => Ok(Condition::Chance(percent)),
            _ => {
                let message = format!("{} is out of range for `chance`", Quoted(number.text));
                self.note(
                    Problem::new(Code::OutOfRange, number.span, message)
                        .help("use a number from 0 to 100"),
                )?;
                Ok(Condition::Chance(0))
            }
        }
    }

    /// A test that starts with a name.
    fn test(&mut self) -> Parsed<Condition> {
        let (name, second) = (self.next, self.after(self.next));
        let third = self.after(second);
        let is_truth = |token| self.sorts_of(token) & TRUTH.0 != 0;
        let is_number = self.sorts_of(name) & NUMBER.0 != 0 && !is_truth(name);
        match (second.text, third.text) {
            _ if self.is_at_room_of() => {
                let room = self.place(AREA)?;
                let subject = Subject::Room(room, name.span.through(self.previous.span));
                match self.next.text {
                    "is" => self.property(subject),
                    "in" => {
                        self.advance();
                        Ok(Condition::In(room, self.place(AREA)?))
                    }
                    _ => self.expected(
                        "`is` or `in`",
                        "write it as in `room of cat is dark` or `room of cat is hall`",
                    ),
                }
            }
            _ if self.is_at_compound_number() => self.comparison(),
            ("is", "in") => {
                let help =
                    Help::new("remove the `is`").changing(second.span.through(third.span), "in");
                self.stop(second.span, "`in` needs no `is`", help)
            }
            ("not", "in") => self.misplaced_not(name, second, third),
            ("is", "not") if self.after(third).text == "in" => {
                self.misplaced_not(name, third, self.after(third))
            }
            ("=", ">" | "<") => {
                let help =
                    Help::write_over(second.span.through(third.span), &format!("{}=", third.text));
                self.stop(second.span, "the `=` comes second in a comparison", help)
            }
            ("has" | "holds" | "carries", _) if third.is_name() => {
                let message = format!("{} is not a test", Quoted(second.text));
                let test = format!("{} in {}", third.text, name.text);
                self.stop(
                    second.span,
                    message,
                    Help::write_over(name.span.through(third.span), &test),
                )
            }
            ("=", _) => self.stop(
                second.span,
                "`=` sets a variable, and cannot compare",
                Help::write("=="),
            ),
            ("in", _) => {
                let inner = self.name(LOCATED)?;
                self.advance();
                Ok(Condition::In(operand(inner), self.place(LOCATION)?))
            }
            ("==" | "!=", _)
                if self.all_sorts_of(name) & sort::NOUN != 0
                    && self.sorts_of(third) & sort::THING != 0 =>
            {
                let is = if second.text == "==" { "is" } else { "is not" };
                self.stop(
                    second.span,
                    "only numbers and true/false values are compared so",
                    Help::write(is),
                )
            }
            ("is", _) => {
                self.advance();
                self.property(Subject::Name(name))
            }
            ("==" | "!=", _)
                if !is_number && !third.is_number() && (is_truth(name) || is_truth(third)) =>
            {
                self.equivalence()
            }
            _ if is_number || continues_sum(second) => self.comparison(),
            _ if self.sorts_of(name) & (sort::THING | AREA.0) != 0 => {
                let message = format!("{} alone is not a condition", Quoted(name.text));
                self.stop(
                    name.span,
                    message,
                    "say what to test, as in `key in player`, `gate is open` or `hall is visited`",
                )
            }
            _ => self.truth(),
        }
    }

    fn truth(&mut self) -> Parsed<Condition> {
        let meant = self.name(TRUTH)?;
        Ok(self.read_variable(meant).map_or(
            Condition::Constant(self.previous.text == "true"),
            Condition::Flag,
        ))
    }

    fn equivalence(&mut self) -> Parsed<Condition> {
        let left = self.truth()?;
        let wants_equal = self.advance().text == "==";
        let equal = match (left, self.truth()?) {
            (flag, Condition::Constant(true)) | (Condition::Constant(true), flag) => flag,
            (flag, Condition::Constant(false)) | (Condition::Constant(false), flag) => {
                negated(flag)
            }
            (left, right) => {
                let neither =
                    Condition::All([negated(left.clone()), negated(right.clone())].into());
                Condition::Any([Condition::All([left, right].into()), neither].into())
            }
        };
        Ok(if wants_equal { equal } else { negated(equal) })
    }

    fn misplaced_not(
        &mut self,
        name: Token<'_>,
        not: Token<'_>,
        word_in: Token<'_>,
    ) -> Parsed<Condition> {
        let help = Help::new("write it as in `not key in player`").changing(
            name.span.through(word_in.span),
            format!("not {} in", name.text),
        );
        self.stop(not.span, "`not` goes before the whole test", help)
    }

    /// `is`, and what follows it.
    fn property(&mut self, subject: Subject<'_>) -> Parsed<Condition> {
        let is = self.advance();
        if !self.eat("not") {
            return self.state(subject);
        }
        self.needs_format_2(is.span.through(self.previous.span))?;
        self.state(subject).map(negated)
    }

    fn state(&mut self, subject: Subject<'_>) -> Parsed<Condition> {
        let (word, sorts) = (self.next, self.all_sorts_of(self.next));
        if let Some(&(_, property, wanted)) = PROPERTIES.iter().find(|state| state.0 == word.text) {
            self.advance();
            return Ok(Condition::Is(self.subject(subject, wanted)?, property));
        }
        if sorts & sort::FLAG_PROPERTY != 0 {
            let wanted = match keyword(word.text).filter(|_| self.sorts_of(word) == 0) {
                Some(_) => SOME_THING,
                None => Wanted(super::property::OWNER.0 | sort::REGION, "a thing or a room"),
            };
            let owner = self.subject(subject, wanted)?;
            let property = self.property_name(Wanted::FLAG_PROPERTY)?;
            self.properties_read.push((property, owner));
            return Ok(Condition::Is(owner, Property::Has(property)));
        }
        if sorts & SOME_THING.0 != 0 {
            let (one, other) = (self.subject(subject, SOME_THING)?, self.place(SOME_THING)?);
            self.needs_format_2(subject.span().through(word.span))?;
            return Ok(Condition::Same(one, other));
        }
        if sorts & (sort::ROOM | sort::HERE) != 0 || self.is_at_room_of() {
            let room = Wanted(sort::ROOM | sort::HERE, "a room");
            let (one, other) = (self.subject(subject, room)?, self.place(room)?);
            self.needs_format_2(subject.span().through(word.span))?;
            return Ok(Condition::In(one, other));
        }
        if let Some(&(_, property)) = NEW_PROPERTIES.iter().find(|state| state.0 == word.text) {
            self.advance();
            self.needs_format_2(word.span)?;
            return Ok(Condition::Is(self.subject(subject, SOME_THING)?, property));
        }
        self.subject(subject, Wanted(!0, "a thing or a room"))?;
        self.unknown_state(subject.span())
    }

    fn subject(&mut self, subject: Subject<'_>, wanted: Wanted) -> Parsed<Operand> {
        match subject {
            Subject::Name(name) => self.resolve(name, wanted).map(operand),
            Subject::Room(room, _) if wanted.0 & sort::HERE != 0 => Ok(room),
            Subject::Room(_, span) => {
                let message = format!("this is a room, but {} is needed here", wanted.1);
                self.stop(
                    span,
                    message,
                    "to test the thing itself, leave `room of` out",
                )
            }
        }
    }

    fn unknown_state(&mut self, subject: Span) -> Parsed<Condition> {
        let (name, whole) = (&self.text[subject.range()], subject.through(self.next.span));
        let is_negated = self.previous.text == "not";
        let write = |holds: bool, form: &str| {
            let not = if holds == is_negated { "not " } else { "" };
            format!("{not}{}", form.replace('#', name))
        };
        let instead = |holds, form| Help::write_over(whole, &write(holds, form));
        let help = match self.next.text {
            "closed" | "shut" => instead(false, "# is open"),
            "unlocked" => instead(false, "# is locked"),
            "alive" => instead(false, "# is dead"),
            "carried" => instead(true, "# in player"),
            truth @ ("true" | "false") => {
                Help::new("test a variable by its id alone, or with `not` before it")
                    .changing(whole, write(truth == "true", "#"))
            }
            word if self.sorts_of(self.next) & sort::FLAG != 0 => Help::new(format!(
                "{} is a variable, so test it by its id alone",
                Quoted(word)
            ))
            .changing(whole, write(true, word)),
            word => Help::one_of(word, states(self.edition)),
        };
        let word = self.next;
        if self.edition == Edition::Two {
            self.refer(word, Namespace::Id, sort::FLAG_PROPERTY);
        }
        let stopped = self.expected("a state such as `open`", help);
        if self.edition == Edition::Two && word.is_name() {
            let problem = self.problems.pop();
            self.problems
                .extend(problem.map(|problem| problem.unknown(word.text, sort::FLAG_PROPERTY)));
        }
        stopped
    }

    fn comparison(&mut self) -> Parsed<Condition> {
        let left = self.sum(false)?;
        let Some(comparison) = comparison(self.next) else {
            return self.expected(
                "a comparison",
                "compare numbers with `==`, `!=`, `<`, `<=`, `>` or `>=`, as in `knocks > 0`",
            );
        };
        self.advance();
        Ok(Condition::Compare(left, comparison, self.sum(false)?))
    }

    /// With `negative`, the sign of each term is turned.
    pub(super) fn sum(&mut self, negative: bool) -> Parsed<Sum> {
        let mut terms = Vec::new();
        self.terms(negative, &mut terms)?;
        Ok(terms.into())
    }

    fn terms(&mut self, is_turned: bool, terms: &mut Vec<Term>) -> Parsed<()> {
        loop {
            let mut negative = is_turned;
            while matches!(self.next.text, "+" | "-") {
                negative ^= self.advance().text == "-";
            }
            if self.next.text == "(" {
                self.nested(|parser| parser.terms(negative, terms))?;
            } else {
                terms.push(Term {
                    negative,
                    number: self.number()?,
                });
            }
            if !matches!(self.next.text, "+" | "-") {
                return Ok(());
            }
        }
    }

    fn number(&mut self) -> Parsed<Number> {
        if self.is_at_compound_number() {
            return self.compound_number();
        }
        if self.next.is_name() {
            let meant = self.name(NUMBER)?;
            return Ok(self.named_number(self.previous.text, meant));
        }
        if !self.next.is_number() {
            self.refer(self.next, Namespace::Id, NUMBER.0);
            return self.expected(
                "a number",
                "write a whole number, a variable, `health`, `score` or `turns`",
            );
        }
        let digits = self.advance();
        if self.next.text == "." {
            return self.stop(
                self.next.span,
                "numbers have no decimal point",
                "write a whole number",
            );
        }
        digits.text.parse().map(Number::Literal).or_else(|_| {
            let problem = Problem::new(
                Code::OutOfRange,
                digits.span,
                format!("{} is too large", Quoted(digits.text)),
            );
            self.note(problem.help(format!("use a number up to {}", i64::MAX)))?;
            Ok(Number::Literal(0))
        })
    }

    pub(super) fn named_number(&mut self, name: &str, meant: Option<Meant>) -> Number {
        match (self.read_variable(meant), name) {
            (Some(variable), _) => Number::Variable(variable),
            (None, "health") => Number::Health,
            (None, "score") => Number::Score,
            (None, "number") => Number::Typed,
            (None, _) => Number::Turns,
        }
    }
}
