//! Small valid worlds, made at random, whose rules may be as circular as they like.

use std::fmt::Write;

use crate::dice::{Dice, Roll};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Features {
    /// Rooms, items, weapons and monsters.
    Basic,
    Puzzles,
}

/// The TOML of a world. Its ids are a letter and a number: `r0` is the start, `i0` an item.
pub(crate) fn random_world(seed: u64, features: Features) -> String {
    let mut dice = Dice::new(seed);
    let (rooms, items) = (dice.between(3, 7), dice.between(4, 8));
    let mut writer = Writer {
        dice,
        rooms,
        items,
        has_puzzles: features == Features::Puzzles,
        toml: String::new(),
    };
    writer.world();
    writer.toml
}

/// The first two items are containers, and the third is clothing.
const CONTAINERS: u32 = 2;
const DIRECTIONS: [&str; 6] = ["north", "south", "east", "up", "out", "crawl"];

struct Writer {
    dice: Dice,
    rooms: u32,
    items: u32,
    has_puzzles: bool,
    toml: String,
}

macro_rules! line {
    ($writer:ident, $($format:tt)*) => {{
        let line = format!($($format)*);
        writeln!($writer.toml, "{line}").unwrap();
    }};
}

impl Writer {
    fn one_in(&mut self, cases: u32) -> bool {
        self.dice.die(cases) == 1
    }

    fn sometimes(&mut self) -> bool {
        self.has_puzzles && self.one_in(4)
    }

    fn pick<T: Clone>(&mut self, options: &[T]) -> T {
        options[self.dice.index(options.len())].clone()
    }

    fn id(&mut self, letter: char, count: u32) -> String {
        format!("{letter}{}", self.dice.die(count) - 1)
    }

    fn room(&mut self) -> String {
        self.id('r', self.rooms)
    }

    fn item(&mut self) -> String {
        self.id('i', self.items)
    }

    fn world(&mut self) {
        line!(self, "start = 'r0'\nbrief = {}", self.one_in(3));
        line!(
            self,
            "[player]\nhealth = {{ min = 30, max = 90 }}\ncapacity = {{ min = 3, max = 20 }}"
        );
        if self.one_in(3) {
            line!(self, "rest_limit = {}", self.dice.between(0, 3));
        }
        line!(self, "[regions]\nwing = ['r1', 'r2']");
        (0..self.rooms).for_each(|number| self.room_table(number));
        line!(
            self,
            "[rooms.won]\ndescription = 'Out.'\nending = 'win'\n[rooms.lost]\ndescription = 'Down.'\nending = 'lose'"
        );
        (0..self.items).for_each(|number| self.item_table(number));
        for number in 0..3 {
            let at = if number == 0 && self.one_in(2) {
                "'player'".to_owned()
            } else {
                self.floor()
            };
            line!(
                self,
                "[weapons.w{number}]\nattack = {}\ndefence = {}\nat = {at}",
                self.dice.between(0, 15),
                self.dice.between(0, 6)
            );
        }
        for (number, at) in ["['r0', 'r1', 'r2']", "'wing'"].into_iter().enumerate() {
            let numbers = [
                self.dice.between(0, 8),
                self.dice.between(0, 5),
                self.dice.die(20),
                self.dice.die(25),
            ];
            let [attack, defence, vigilance, health] = numbers;
            line!(
                self,
                "[monsters.m{number}]\nattack = {attack}\ndefence = {defence}\nvigilance = {vigilance}\nhealth = {health}\nat = {at}"
            );
        }
        if self.has_puzzles {
            self.puzzles();
        }
    }

    fn floor(&mut self) -> String {
        let options = [
            format!("'{}'", self.room()),
            "'wing'".to_owned(),
            "'anywhere'".to_owned(),
            "'r0'".to_owned(),
        ];
        self.pick(&options)
    }

    fn room_table(&mut self, number: u32) {
        line!(self, "[rooms.r{number}]\ndescription = 'Room {number}.'");
        if self.sometimes() {
            line!(self, "dark = '{}'", self.condition(1, false));
        }
        line!(self, "exits.west = 'r{}'", (number + 1) % self.rooms);
        for direction in DIRECTIONS {
            if !self.one_in(3) {
                continue;
            }
            let to = if self.one_in(12) {
                self.pick(&["won", "lost"]).to_owned()
            } else {
                self.room()
            };
            line!(self, "exits.{direction}.to = '{to}'");
            if self.sometimes() {
                line!(self, "exits.{direction}.door = 'gate'");
            }
            if self.sometimes() {
                line!(
                    self,
                    "exits.{direction}.if = '{}'\nexits.{direction}.hidden = {}",
                    self.condition(1, false),
                    self.one_in(2)
                );
            }
            if self.sometimes() {
                line!(self, "exits.{direction}.do = ['{}']", self.effect(false));
            }
        }
    }

    fn item_table(&mut self, number: u32) {
        // Names repeat, so that the parser has to tell things apart.
        let name = self.pick(&["coin", "old coin", "key", "salt and pepper"]);
        line!(
            self,
            "[items.i{number}]\nname = '{name}'\nvalue = {}\nweight = {}",
            self.dice.between(0, 50),
            self.dice.between(0, 9)
        );
        let holder = if number > 0 {
            self.pick(&["i0", "m0", "friend"])
        } else {
            "friend"
        };
        let at = if self.sometimes() {
            format!("'{holder}'")
        } else {
            self.floor()
        };
        line!(self, "at = {at}");
        match number {
            _ if !self.has_puzzles => {}
            0 => line!(
                self,
                "container = true\nkey = 'i3'\nlocked = {}",
                self.one_in(3)
            ),
            1 => line!(self, "{} = true", self.pick(&["container", "surface"])),
            2 => line!(self, "wearable = true\ndefence = 3"),
            3 => line!(self, "light = '{}'", self.condition(0, false)),
            _ => line!(
                self,
                "{}",
                self.pick(&["heals = 9", "fixed = true", "scenery = true", "", ""])
            ),
        }
    }

    fn puzzles(&mut self) {
        line!(self, "[variables]\nflag = false\ncount = 0\n[verbs.poke]");
        line!(
            self,
            "[doors.gate]\nkey = 'i3'\nlocked = {}",
            self.one_in(2)
        );
        line!(self, "[characters.friend]\nat = '{}'", self.room());
        line!(
            self,
            "topics.news = {{ say = 'News.', if = '{}', do = ['{}'], once = {} }}",
            self.condition(1, true),
            self.effect(true),
            self.one_in(2)
        );
        for number in 0..self.dice.between(2, 12) {
            let is_instead = self.one_in(3);
            line!(
                self,
                "[rules.rule{number}]\n{} = '{}'",
                if is_instead { "instead" } else { "after" },
                self.pattern(is_instead)
            );
            line!(
                self,
                "if = '{}'\nsay = 'Rule {number}: {{count}}.'\nonce = {}",
                self.condition(2, true),
                self.one_in(4)
            );
            line!(
                self,
                "do = ['{}', '{}']",
                self.effect(true),
                self.effect(true)
            );
        }
    }

    fn pattern(&mut self, is_instead: bool) -> String {
        let (item, room) = (self.item(), self.room());
        let verb = self.pick(&[
            "take", "drop", "examine", "use", "poke", "open", "unwear", "*",
        ]);
        let mut options = vec![
            format!("{verb} {item}"),
            verb.to_owned(),
            format!("give {item} to friend"),
        ];
        options.extend(["go north", "unlock gate", "put * in i1", "wait"].map(str::to_owned));
        if !is_instead {
            options.extend([
                format!("enter {room}"),
                "enter wing".into(),
                "defeat *".into(),
                "turn".into(),
                "start".into(),
            ]);
        }
        self.pick(&options)
    }

    fn condition(&mut self, depth: u32, may_roll: bool) -> String {
        if depth > 0 && self.one_in(2) {
            let joint = self.pick(&["and", "or", "and not"]);
            return format!(
                "({} {joint} {})",
                self.condition(depth - 1, may_roll),
                self.condition(depth - 1, may_roll)
            );
        }
        let (item, room) = (self.item(), self.room());
        let mut options = vec![
            format!("{item} in player"),
            format!("{item} in {room}"),
            format!("{room} is dark"),
            format!("{room} is visited"),
        ];
        let fixed = [
            "flag",
            "not flag",
            "true",
            "count < 3",
            "health + score > 40",
            "turns >= 5",
            "player in wing",
            "gate is open",
            "i2 is worn",
            "m0 is dead",
        ];
        options.extend(fixed.map(str::to_owned));
        options.extend(may_roll.then(|| "chance 50".to_owned()));
        self.pick(&options)
    }

    fn effect(&mut self, has_noun: bool) -> String {
        let (item, room, container) = (self.item(), self.room(), self.id('i', CONTAINERS));
        let (monster, weapon) = (self.id('m', 2), self.id('w', 3));
        let latching = self.pick(&["open", "close", "lock", "unlock"]);
        let mut options = vec![
            format!("move player to {room}"),
            format!("move {item} to player"),
            format!("move {item} to here"),
            format!("remove {item}"),
        ];
        options.extend([
            format!("move {monster} to {room}"),
            format!("wake {monster}"),
            format!("move {weapon} to player"),
            format!("{latching} gate"),
        ]);
        options.extend(
            [
                "move i0 to i1",
                "move i1 to i0",
                "flag = not flag",
                "count += count + 1",
                "health -= 4",
                "health += 9",
                "score += 2",
            ]
            .map(str::to_owned),
        );
        options.extend(has_noun.then(|| format!("move noun to {container}")));
        options.extend(
            self.one_in(10)
                .then(|| format!("end {}", self.pick(&["win", "lose"]))),
        );
        self.pick(&options)
    }
}
