//! Effects.

use super::condition::OPENABLE;
use super::*;
use crate::diagnostic::{closest, suggest_or_list};
use crate::world::Verb;
use crate::world::logic::{Counter, Effect, Ending, Latching, Sight};

pub(in crate::check) const WORDS: [&str; 12] = [
    "move", "remove", "open", "close", "lock", "unlock", "wake", "end", "now", "swap", "try",
    "show",
];
const VARIABLE: Wanted = Wanted(sort::FLAG | sort::NUMBER | sort::TALLY, "a variable");
const CLOSABLE: Wanted = Wanted(
    sort::DOOR | sort::CLOSABLE | sort::NOUN,
    "a door or a container that closes",
);
const MOVABLE: Wanted = Wanted(
    (sort::THING & !sort::DOOR) | sort::PLAYER | sort::NOUN,
    "`player` or a thing other than a door",
);
const DESTINATION: Wanted = Wanted(
    sort::ROOM | sort::HERE | sort::PLAYER | sort::NOUN | sort::HOLDER,
    "a room, `player` or something that holds things",
);

impl Parser<'_> {
    /// The whole string as one effect. It may be a `try` only if there is a `lexicon`.
    pub(in crate::check) fn effect(&mut self, lexicon: Option<&Lexicon<'_>>) -> Parsed<Effect> {
        // A variable may be called `open` or `end`, so the second token decides.
        let is_assignment = matches!(self.after(self.next).text, "=" | "+=" | "-=");
        let effect = if is_assignment {
            self.assignment()
        } else if self.after(self.next).text == "of"
            && (!WORDS.contains(&self.next.text)
                || self.sorts_of(self.next) & sort::NUMBER_PROPERTY != 0)
        {
            self.property_assignment()
        } else {
            self.command(lexicon)
        }?;
        if !self.next.is_end() {
            return self.expected(
                "the end of the effect",
                "give each effect a string of its own, as in `[\"open gate\", \"score += 5\"]`",
            );
        }
        Ok(effect)
    }

    fn command(&mut self, lexicon: Option<&Lexicon<'_>>) -> Parsed<Effect> {
        let word = self.next;
        if !WORDS.contains(&word.text) {
            self.refer(word, Namespace::Id, VARIABLE.0);
            let help = match closest(word.text, WORDS) {
                _ if self.sorts_of(word) & (sort::FLAG | sort::NUMBER | sort::TALLY) != 0 => {
                    "change a variable with `=`, `+=` or `-=`".into()
                }
                _ if matches!(word.text, "win" | "lose") => {
                    Help::write(&format!("end {}", word.text))
                }
                _ if let Some(help) = instead_of_action(word.text) => help.into(),
                Some(meant) => Help::meant(meant),
                None => format!(
                    "set a variable, as in `lit = true`, or {}",
                    suggest_or_list("", WORDS.into_iter())
                )
                .into(),
            };
            return self.expected("an effect", help);
        }
        self.advance();
        if matches!(word.text, "now" | "swap" | "try" | "show") {
            self.needs_format_2(word.span)?;
        }
        let mut latch = |latching, wanted| Ok(Effect::Latch(latching, operand(self.name(wanted)?)));
        match word.text {
            "open" => latch(Latching::Open, OPENABLE),
            "unlock" => latch(Latching::Unlock, OPENABLE),
            "close" => latch(Latching::Close, CLOSABLE),
            "lock" => latch(Latching::Lock, CLOSABLE),
            "move" => self.movement(),
            "now" => self.declaration(),
            "show" if self.eat("room") => Ok(Effect::Show(Sight::Room)),
            "show" if self.eat("inventory") => Ok(Effect::Show(Sight::Inventory)),
            "show" => self.expected("`room` or `inventory`", "to show a text, use `say`"),
            "swap" => self.exchange(),
            "try" => match lexicon {
                Some(lexicon) => self.attempt(lexicon),
                // Only a rule is sure to run no more than once in a turn.
                None => self.stop(
                    word.span,
                    "an exit cannot `try` an action",
                    "put it in a rule with `after = \"go DIRECTION\"`",
                ),
            },
            "remove" if self.next.is_number() || self.next.text == "(" => self.removal_of_some(),
            "remove" => Ok(Effect::Remove(operand(
                self.name(Wanted(sort::THING | sort::NOUN, "a thing"))?,
            ))),
            "wake" => Ok(Effect::Wake(operand(
                self.name(Wanted(sort::MONSTER | sort::NOUN, "a monster"))?,
            ))),
            _ if self.eat("win") => Ok(Effect::End(Ending::Win)),
            _ if self.eat("lose") => Ok(Effect::End(Ending::Lose)),
            _ if self.next.is_name()
                && (self.edition == Edition::Two
                    || self.sorts_of(self.next) & sort::ENDING != 0) =>
            {
                let wanted = Wanted(sort::ENDING, "`win`, `lose` or the id of an ending");
                let ending = self.name(wanted)?.and_then(|meant| meant.entity?.ending());
                ending.map(Effect::EndWith).ok_or(Stopped)
            }
            _ => {
                let whole = word.span.through(self.next.span);
                let help = Help::new("write `end win` or `end lose`");
                self.expected(
                    "`win` or `lose`",
                    help.changing(whole, "end win").changing(whole, "end lose"),
                )
            }
        }
    }

    fn movement(&mut self) -> Parsed<Effect> {
        let moved = self.name(MOVABLE)?;
        if !self.eat("to") {
            return self.expected("`to`", "write it as in `move key to hall`");
        }
        let wanted = match moved.map_or(0, |moved| moved.sorts) {
            sort::PLAYER if self.edition == Edition::Two => Wanted(
                sort::ROOM | sort::HERE | sort::ENTERABLE | sort::NOUN,
                "a room or something enterable",
            ),
            sorts if sorts & (sort::PLAYER | sort::MONSTER) != 0 => {
                Wanted(sort::ROOM | sort::HERE, "a room")
            }
            _ => DESTINATION,
        };
        Ok(Effect::Move(operand(moved), self.place(wanted)?))
    }

    fn exchange(&mut self) -> Parsed<Effect> {
        let wanted = Wanted(
            sort::ITEM | sort::WEAPON | sort::CHARACTER | sort::NOUN,
            "an item, a weapon or a character",
        );
        let one = self.place(wanted)?;
        if !self.eat("and") {
            return self.expected("`and`", "write it as in `swap egg and chick`");
        }
        Ok(Effect::Swap(one, self.place(wanted)?))
    }

    fn assignment(&mut self) -> Parsed<Effect> {
        let name = self.next;
        let Some(target) = self.name(VARIABLE)? else {
            return Err(Stopped);
        };
        let sign = self.advance();
        let quoted = Quoted(name.text);
        let counter = match (target.entity, sign.text) {
            // A variable whose first value was wrong has both sorts, and nothing can be judged.
            _ if target.sorts == sort::FLAG | sort::NUMBER => return Err(Stopped),
            (Some(Entity::Variable(flag)), "=") if target.sorts == sort::FLAG => {
                if self.next.is_number() && self.after(self.next).is_end() {
                    let problem = Problem::new(
                        Code::WrongSort,
                        self.next.span,
                        format!("{quoted} is true or false, and cannot hold a number"),
                    );
                    self.problems.push(problem.help(
                        "write `true` or `false`, or give the variable a number to start with",
                    ));
                    return Err(Stopped);
                }
                return Ok(Effect::SetFlag(flag, self.condition(false)?));
            }
            _ if target.sorts == sort::FLAG => {
                return self.stop(
                    sign.span,
                    format!("{quoted} is true or false, and cannot be counted with"),
                    "set it with `= true` or `= false`",
                );
            }
            (Some(Entity::Variable(variable)), "=") => {
                return Ok(Effect::Set(variable, self.sum(false)?));
            }
            (Some(Entity::Variable(variable)), _) => Counter::Variable(variable),
            (_, "=") => {
                return self.stop(
                    sign.span,
                    format!("{quoted} cannot be set outright"),
                    Help::new("change it with `+=` or `-=`")
                        .replacing("+=")
                        .replacing("-="),
                );
            }
            _ if name.text == "health" => Counter::Health,
            _ => Counter::Score,
        };
        Ok(Effect::Add(counter, self.sum(sign.text == "-=")?))
    }
}

/// Help for an effect that is written as the player's command would be.
fn instead_of_action(word: &str) -> Option<&'static str> {
    Some(match word {
        "take" | "get" | "give" | "add" => "to give the player a thing, write `move THING to player`",
        "drop" | "put" | "place" | "make" => "write `move THING to PLACE`, where the place may be `here`",
        "go" | "goto" | "teleport" => "write `move player to ROOM`",
        "say" | "print" | "send" => "put the text in the key `say`",
        "destroy" | "delete" | "kill" => "write `remove THING`",
        _ => return Verb::built_in(word).map(|_| "to act for the player, put `try` before the action; or use effects such as `move` and `open`"),
    })
}
