//! An action's tests as a condition, and its steps as the `say` and `do` of a rule.

use serde_json::{Map, Value, json};

use super::database::*;
use super::world::{Names, literal};

pub(super) type Keys = Map<String, Value>;

/// The `say` and the `do` that are being put together.
#[derive(Default)]
pub(super) struct Response {
    say: String,
    effects: Vec<Value>,
    /// Text that has no place yet.
    pending: String,
    /// Whether later text can no longer go into `say`, which is shown before all effects.
    has_spoken: bool,
}

impl Response {
    fn words(&mut self, text: &str, is_message: bool) {
        let goes_on = !self.pending.is_empty() && !self.pending.ends_with(['\n', ' ']);
        if goes_on && !text.is_empty() {
            // A message that ends a sentence ends a line too.
            let is_new_line = is_message && self.pending.ends_with(['.', '!', '?']);
            self.pending.push(if is_new_line { '\n' } else { ' ' });
        }
        self.pending.push_str(text);
    }

    /// An effect that shows nothing, and changes nothing that a text shows.
    fn quietly(&mut self, effect: impl Into<Value>) {
        self.effects.push(effect.into());
    }

    pub(super) fn then(&mut self, effect: impl Into<Value>) {
        self.place_text();
        self.has_spoken = true;
        self.effects.push(effect.into());
    }

    fn place_text(&mut self) {
        match std::mem::take(&mut self.pending).trim() {
            "" => {}
            text if self.has_spoken => self.effects.push(json!({ "say": text })),
            text => self.say = text.to_owned(),
        }
    }

    /// With the `if` that the conditions make.
    pub(super) fn keys(mut self, conditions: &[String]) -> Keys {
        self.place_text();
        let mut keys = Keys::new();
        keys.extend(
            (!conditions.is_empty()).then(|| ("if".into(), conditions.join(" and ").into())),
        );
        keys.extend((!self.say.is_empty()).then(|| ("say".into(), self.say.into())));
        keys.extend((!self.effects.is_empty()).then(|| ("do".into(), self.effects.into())));
        keys
    }
}

impl Names<'_> {
    pub(super) fn condition(&self, test: Test) -> String {
        let not = |holds| if holds { "" } else { "not " };
        let lies_in = |item: Item, room: &str, holds| {
            let item = &self.items[item];
            match holds {
                true => format!("{item} in {room} and {item} is not held"),
                false => format!("(not {item} in {room} or {item} is held)"),
            }
        };
        match test {
            Test::Carried(item, holds) => format!("{} is {}held", self.items[item], not(holds)),
            Test::LiesHere(item, holds) if !self.can_be_held[item] => {
                self.condition(Test::Present(item, holds))
            }
            Test::LiesHere(item, holds) => lies_in(item, "here", holds),
            Test::Present(item, holds) => format!("{}{} in here", not(holds), self.items[item]),
            Test::InPlay(item, holds) => format!("{} is {}offstage", self.items[item], not(!holds)),
            Test::AtStart(item, holds) => match self.game.items[item].start {
                Place::Offstage => self.condition(Test::InPlay(item, !holds)),
                Place::Carried => self.condition(Test::Carried(item, holds)),
                place => lies_in(item, self.place(place), holds),
            },
            Test::PlayerIn(room, holds) => format!("{}player in {}", not(holds), self.rooms[room]),
            Test::Flag(number, holds) => format!("{}{}", not(holds), flag(number)),
            Test::CarriesAny(holds) => {
                format!("count(* in player) {} 0", if holds { ">" } else { "==" })
            }
            Test::CounterAbove(number, holds) => {
                format!("counter {} {number}", if holds { ">" } else { "<=" })
            }
            Test::CounterIs(number) => format!("counter == {number}"),
        }
    }

    pub(super) fn is_overloaded(&self) -> String {
        format!("count(* in player) >= {}", self.game.most_carried)
    }

    /// Makes the engine's score the number of treasures that lie in the treasure room.
    pub(super) fn count_treasures(&self) -> [Value; 2] {
        let treasury = &self.rooms[self.game.treasury];
        let stored = format!("score += count(treasure in {treasury}) - score");
        let carried = "score -= count(treasure in player)";
        [
            stored.into(),
            json!({ "if": format!("player in {treasury}"), "do": carried }),
        ]
    }

    /// `ending` is the one that the steps lead to, if they end the game.
    pub(super) fn respond(&self, steps: &[Step], ending: &str, response: &mut Response) {
        let moves = |step: &Step| matches!(step, Step::GoTo(_) | Step::SwapRoom(_) | Step::Die);
        for (position, &step) in steps.iter().enumerate() {
            let (before, after) = (&steps[..position], &steps[position + 1..]);
            match step {
                // An arrival is described anyway.
                Step::Look if before.iter().any(moves) && !after.iter().any(moves) => {}
                Step::GameOver => return response.then(format!("end {ending}")),
                _ => self.step(step, response),
            }
        }
    }

    fn step(&self, step: Step, response: &mut Response) {
        let (game, items) = (self.game, &self.items);
        match step {
            Step::Say(message) => response.words(&literal(&game.messages[message]), true),
            Step::SayCounter => response.words("{counter}", false),
            Step::SayNoun => response.words("{text}", false),
            Step::NewLine if response.pending.ends_with('\n') => {}
            Step::NewLine => response.pending.push('\n'),
            Step::Get(item) => {
                let (full, item) = (self.is_overloaded(), &items[item]);
                response.then(json!({ "if": full, "say": "I've too much to carry!" }));
                let has_room = full.replace(">=", "<");
                response.then(json!({ "if": has_room, "do": format!("move {item} to player") }));
            }
            Step::Drop(item) => response.quietly(format!("move {} to here", items[item])),
            Step::Put(item, Place::Offstage) => response.quietly(format!("remove {}", items[item])),
            Step::Put(item, place) => {
                response.quietly(format!("move {} to {}", items[item], self.place(place)))
            }
            Step::Swap(one, other) | Step::PutWith(one, other) if one == other => {}
            Step::Swap(one, other) => {
                response.quietly(format!("swap {} and {}", items[one], items[other]))
            }
            Step::PutWith(item, other) => {
                let (can_be_held, item, other) =
                    (self.can_be_held[other], &items[item], &items[other]);
                response.quietly(format!("remove {item}"));
                response.quietly(format!("move {item} to room of {other}"));
                if can_be_held {
                    response.quietly(json!({ "if": format!("{other} is held"), "do": format!("move {item} to player") }));
                }
            }
            Step::GoTo(room) => response.quietly(format!("move player to {}", self.rooms[room])),
            Step::SwapRoom(number) => {
                let saved = saved_room(number);
                response.quietly(format!("move spare_room to room of {saved}"));
                response.quietly(format!("move {saved} to here"));
                response.quietly("move player to room of spare_room");
                response.quietly("remove spare_room");
            }
            Step::SetFlag(number, value) => response.quietly(format!("{} = {value}", flag(number))),
            Step::SetCounter(number) => self.count([format!("counter = {number}")], response),
            Step::AddToCounter(number @ 0..) => {
                self.count([format!("counter += {number}")], response)
            }
            Step::AddToCounter(number) => self.count([format!("counter -= {}", -number)], response),
            Step::SwapCounter(number) => {
                let saved = format!("counter_{number}");
                let effects = [
                    "spare = counter".into(),
                    format!("counter = {saved}"),
                    format!("{saved} = spare"),
                    "spare = 0".into(),
                ];
                self.count(effects, response);
            }
            Step::RefillLamp => {
                game.light
                    .inspect(|turns| response.quietly(format!("light_left = {turns}")));
                response.quietly(format!("{} = false", flag(LIGHT_OUT)));
                self.step(Step::Put(LAMP, Place::Carried), response);
            }
            Step::Die => {
                response.words("I am dead.\n", true);
                self.step(Step::SetFlag(DARK, false), response);
                self.step(Step::GoTo(game.rooms.len() - 1), response);
            }
            Step::Look => response.then("show room"),
            Step::Inventory => response.then("show inventory"),
            Step::Score => self.score(response),
            Step::Save => response.words("Type \"save\" to save the game.", true),
            Step::Continue | Step::GameOver => {}
        }
    }

    /// Changes of a counter, which a text may show.
    fn count<const N: usize>(&self, effects: [String; N], response: &mut Response) {
        for effect in effects {
            match self.shows_counter {
                true => response.then(effect),
                false => response.quietly(effect),
            }
        }
    }

    fn score(&self, response: &mut Response) {
        let (all, treasury) = (self.game.treasures, &self.rooms[self.game.treasury]);
        let rating = |stored: usize| {
            let per_cent = (100 * stored).checked_div(all).unwrap_or(0);
            format!(
                "I've stored {stored} treasures. On a scale of 0 to 100, that rates {per_cent}."
            )
        };
        if !self.has_treasures() {
            return response.words(&rating(0), true);
        }
        self.count_treasures()
            .into_iter()
            .for_each(|effect| response.then(effect));
        let marked = self.game.items.iter().filter(|it| it.is_treasure()).count();
        let rows = (0..=marked)
            .map(|stored| json!({ "if": format!("score == {stored}"), "text": rating(stored) }));
        response.then(json!({ "say": Vec::from_iter(rows) }));
        let are_stored = match marked == all {
            true => {
                format!("count(treasure in {treasury}) == {all} and count(treasure in player) == 0")
            }
            false => format!("score == {all}"),
        };
        response.then(json!({ "if": are_stored, "do": "end treasures_stored" }));
    }
}

pub(super) fn flag(number: usize) -> String {
    match number {
        DARK => "darkness".into(),
        LIGHT_OUT => "light_out".into(),
        _ => format!("flag_{number}"),
    }
}

/// A variable cannot hold a room, so a thing that is never shown lies in it.
pub(super) fn saved_room(number: Option<usize>) -> String {
    number.map_or("saved_room".into(), |number| format!("saved_room_{number}"))
}
