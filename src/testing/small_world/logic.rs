//! Properties, and the rest of what format 2 adds to rules.

use super::Maker;
use crate::dice::Roll;

pub(super) const TESTS: &[&str] = &[
    "I is hot",
    "I is not hot",
    "noun is hot",
    "second is hot",
    "here is hot",
    "wing is hot",
    "room of I is hot",
    "noun is I",
    "noun is not second",
    "I is near",
    "I is held",
    "second is held",
    "I is offstage",
    "I is moved",
    "noun is moved",
    "rat is moved",
    "noun is container",
    "room of I is R",
    "room of gate is here",
    "room of noun in wing",
    "room of I is visited",
    "room of I is not dark",
    "I in room of I",
    "player in room of elder",
    "cost of I >= N",
    "cost of noun < purse",
    "cost of second == 0",
    "cost of here > 0",
    "cost of room of I != 1",
    "weight of noun > 0",
    "count(* in player) >= N",
    "count(hot in here) == 1",
    "count(* in noun) == 0",
    "count(* in wing) > 0",
    "purse == N",
];
pub(super) const EFFECTS: &[&str] = &[
    "now I is hot",
    "now I is not hot",
    "now noun is hot",
    "now second is not hot",
    "now here is hot",
    "now room of I is hot",
    "cost of I += 1",
    "cost of noun -= 1",
    "cost of here = purse",
    "cost of second = cost of noun + 1",
    "purse += 1",
    "purse -= cost of noun",
    "purse = count(* in player)",
    "swap I and I",
    "swap I and noun",
    "swap I and chest",
    "swap sword and I",
    "swap elder and I",
    "move I to room of I",
    "move player to room of I",
    "move noun to second",
    "remove second",
    "remove 1 * from player",
    "remove 2 hot from here",
    "remove (purse) * from R",
    "end bliss",
    "end doom",
];
const ATTEMPTS: &[&str] = &[
    "try go D",
    "try go north",
    "try take I",
    "try take noun",
    "try drop second",
    "try pull I",
    "try pray",
    "try open gate",
    "try put noun in chest",
    "try give I to elder",
    "try attack rat",
    "try rest",
];
const MOVEMENTS: &[&str] = &[
    "follows = true",
    "follows = 'I in player'",
    "route = ['R', 'R', 'R']",
    "route = ['r0', 'r1']\nevery = 2\nfollows = 'f'",
    "route = ['r1', 'R']\nmoves_if = 'not f'",
    "wanders = 'yard'",
    "wanders = 'yard'\nevery = N",
    "wanders = 'wing'\nmoves_if = 'elder is not near'",
];
const TRIGGERS: &[&str] = &[
    "instead = 'pull hot'",
    "instead = 'pull * with hot'",
    "instead = 'pull'",
    "instead = 'pull I'",
    "instead = 'pray'",
    "instead = 'take'\nexcept = 'take hot'",
    "instead = ['drop hot', 'pull I']",
    "after = 'give hot to elder'",
    "after = 'take'\nquiet = true",
    "after = 'take hot'\nquiet = true",
    "after = 'leave R'",
    "after = 'leave *'\nexcept = 'leave wing'",
    "after = 'enter R'",
    "after = 'defeat rat'",
    "after = 'turn'",
];

impl Maker {
    pub(super) fn with_logic(&mut self, world: &str) -> String {
        let mut text = format!("format = 2\n{world}").replace(
            "[variables]\n",
            "[properties]\nhot = false\ncost = { start = 1, min = 0, max = 2 }\n\
             [variables]\npurse = { start = 1, min = 0, max = 3 }\n",
        );
        let additions = [
            ("[items.i0]\n", 60, "has = { hot = true, cost = 2 }"),
            ("[rooms.r1]\n", 30, "has = { hot = true, cost = 0 }"),
            ("[verbs.pray]\n", 30, "free = true"),
            ("[verbs.pull]\n", 15, "[verbs.take]\nfree = true"),
        ];
        for (header, per_cent, keys) in additions {
            text = text.replace(
                header,
                &(header.to_owned() + &self.maybe(per_cent, &[keys])),
            );
        }
        if self.extras.contains(&"elder") {
            let (header, yard) = (
                "[characters.elder]\n",
                format!("[regions]\nyard = {:?}\n", self.rooms),
            );
            text = text.replace(header, &(header.to_owned() + &self.maybe(85, MOVEMENTS)));
            text = text.replace("[regions]\n", &yard);
        }
        for number in 0..self.dice.between(1, 3) {
            text += &format!("[rules.logic{number}]\n{}\n", self.fill(TRIGGERS));
            if self.odds(60) {
                text += &format!("if = '{}'\n", self.condition(true));
            }
            text += &format!("do = [{}, {}]\n", self.step(), self.step());
            if self.odds(35) {
                text += &self.choices("", 2);
            }
        }
        if self.odds(30) {
            text = text.replace("ending = 'win'", "ending = 'bliss'");
        }
        text + "[endings]\nbliss = {}\ndoom.win = false\n"
    }

    fn choices(&mut self, owner: &str, depth: u32) -> String {
        let mut text = String::new();
        for number in 0..self.dice.die(2) {
            let key = format!("{owner}choices.c{number}.");
            text += &format!("{key}prompt = 'x'\n{key}do = [{}]\n", self.step());
            text += &format!(
                "{key}once = {}\n{key}again = {}\n",
                self.odds(25),
                self.odds(40)
            );
            if self.odds(35) {
                text += &format!("{key}if = '{}'\n", self.condition(false));
            }
            if depth > 1 && self.odds(30) {
                text += &self.choices(&key, depth - 1);
            }
        }
        text
    }

    /// An entry of a rule's `do`.
    fn step(&mut self) -> String {
        match self.dice.die(10) {
            1 | 2 => format!("'{}'", self.fill(ATTEMPTS)),
            3 | 4 => format!(
                "{{ if = '{}', do = [{}] }}",
                self.condition(true),
                self.step()
            ),
            _ => format!("'{}'", self.effect()),
        }
    }
}
