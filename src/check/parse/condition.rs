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
const LOCATION: Wanted = Wanted(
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

const EXAMPLES: &str =
    "conditions look like `lever_down`, `knocks >= 3`, `key in player` and `gate is open`";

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
            ("is", "in") => {
                let help =
                    Help::new("remove the `is`").changing(second.span.through(third.span), "in");
                self.stop(second.span, "`in` needs no `is`", help)
            }
            ("not", "in") | ("is", "not") => {
                let (not, other) = if second.text == "not" {
                    (second, third)
                } else {
                    (third, second)
                };
                let help = Help::new("write it as in `not key in player` or `not gate is open`");
                let start = format!("not {} {}", name.text, other.text);
                let help = help.changing(name.span.through(third.span), start);
                self.stop(not.span, "`not` goes before the whole test", help)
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
                Ok(Condition::In(operand(inner), operand(self.name(LOCATION)?)))
            }
            ("is" | "==" | "!=", word)
                if self.sorts_of(name) == sort::NOUN
                    && self.sorts_of(third) & sort::THING != 0
                    && !PROPERTIES.iter().any(|(property, ..)| *property == word) =>
            {
                self.stop(
                    third.span,
                    "a condition cannot ask which thing was named",
                    "name the thing in the rule's pattern, or in its `except`",
                )
            }
            ("is", _) => self.property(),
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

    fn property(&mut self) -> Parsed<Condition> {
        let name = self.advance();
        self.advance();
        let Some((_, property, wanted)) = PROPERTIES
            .into_iter()
            .find(|(word, ..)| *word == self.next.text)
        else {
            self.resolve(name, Wanted(!0, "a thing or a room"))?;
            let whole = name.span.through(self.next.span);
            let write = |form: &str| Help::write_over(whole, &form.replace('#', name.text));
            let help = match self.next.text {
                "closed" | "shut" => write("not # is open"),
                "unlocked" => write("not # is locked"),
                "alive" => write("not # is dead"),
                "carried" | "held" => write("# in player"),
                truth @ ("true" | "false") => {
                    let not = if truth == "true" { "" } else { "not " };
                    Help::new("test a variable by its id alone, or with `not` before it")
                        .changing(whole, format!("{not}{}", name.text))
                }
                word if self.sorts_of(self.next) & sort::FLAG != 0 => Help::new(format!(
                    "{} is a variable, so test it by its id alone",
                    Quoted(word)
                ))
                .changing(whole, word),
                word => Help::one_of(word, PROPERTIES.iter().map(|(word, ..)| *word)),
            };
            return self.expected("a state such as `open`", help);
        };
        self.advance();
        Ok(Condition::Is(
            operand(self.resolve(name, wanted)?),
            property,
        ))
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
            (None, _) => Number::Turns,
        }
    }
}
