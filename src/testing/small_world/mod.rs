//! Worlds that use every part of the format, and are small enough to be searched state by state.

mod gadgets;
mod house;
mod library;
mod logic;
mod phrases;

use phrases::*;

use crate::dice::{Dice, Roll};

const DIRECTIONS: [&str; 4] = ["north", "south", "east", "west"];
/// What a world may have besides rooms and items, and in how many of a hundred.
const EXTRAS: [(&str, u32); 6] = [
    ("gate", 45),
    ("chest", 18),
    ("lever", 40),
    ("rat", 22),
    ("sword", 10),
    ("elder", 14),
];
const LAST_ROOMS: &str = "[rooms.home]\ndescription = 'x'\nending = 'win'
[rooms.grave]\ndescription = 'x'\nending = 'lose'
[rooms.pit]\ndescription = 'x'\nexits.south = 'grave'\n";

/// Seeds from here on give worlds whose rules use what format 2 adds to the rule language.
pub(crate) const LOGIC_SEEDS: u64 = 1 << 32;

/// From here on, they also have things that the library's verbs act on.
pub(crate) const GADGET_SEEDS: u64 = 1 << 33;

/// The text of a world, and perhaps a goal. Not every one is valid.
pub(crate) fn small_world(seed: u64) -> (String, Option<String>) {
    let mut dice = Dice::new(seed);
    let has_logic = seed >= LOGIC_SEEDS;
    let is_house = seed % 4 == 1 && !has_logic;
    let (rooms, items) = if is_house {
        (dice.between(3, 5), 2 + u32::from(dice.die(4) == 1))
    } else {
        (dice.between(2, 3), dice.between(1, 2))
    };
    let mut maker = Maker {
        rooms: (0..rooms).map(|number| format!("r{number}")).collect(),
        items: (0..items).map(|number| format!("i{number}")).collect(),
        // Every third world is of the sort in which mistakes can mostly be undone.
        is_kind: seed.is_multiple_of(3),
        extras: Vec::new(),
        has_logic,
        dice,
    };
    for (extra, per_cent) in EXTRAS {
        let per_cent = if has_logic && extra == "elder" {
            40
        } else {
            per_cent
        };
        if !is_house && maker.odds(per_cent) {
            maker.extras.push(extra);
        }
    }
    let mut text = maker.head() + LAST_ROOMS;
    text += &if is_house {
        maker.house()
    } else {
        [maker.map(), maker.things(), maker.rules()].concat()
    };
    if has_logic {
        text = maker.with_logic(&text);
    }
    if (has_logic || seed % 5 == 2) && seed.is_multiple_of(2) {
        text = (text.replacen("exits = { ", "exits = { down.else = 'x', ", 1)).replacen(
            "[items.i0]\n",
            "[items.i0]\ninitial = 'x'\n",
            1,
        );
    }
    if has_logic && seed % 3 == 1 {
        text = text.replacen("[player]\n", "[player]\ngropes = true\n", 1);
        text += "[rules.glance]\nafter = 'drop'\ndo = ['show room', 'show inventory']\n";
    }
    if seed >= GADGET_SEEDS {
        text = maker.with_gadgets(&text);
    }
    let goal = maker.odds(22).then(|| maker.goal());
    if has_logic && seed % 5 == 2 {
        return (text + &maker.library_rules(), goal);
    }
    if seed % 5 == 2 {
        return (format!("format = 2\n{text}{}", maker.library_rules()), goal);
    }
    (text, goal)
}

struct Maker {
    dice: Dice,
    rooms: Vec<String>,
    items: Vec<String>,
    extras: Vec<&'static str>,
    is_kind: bool,
    has_logic: bool,
}

impl Maker {
    fn odds(&mut self, per_cent: u32) -> bool {
        self.dice.die(100) <= per_cent
    }

    /// Never in a kind world.
    fn harsh(&mut self, per_cent: u32) -> bool {
        self.odds(per_cent) && !self.is_kind
    }

    fn pick(&mut self, choices: &[&str]) -> String {
        choices[self.dice.index(choices.len())].to_owned()
    }

    /// A template whose capitals can all be filled in, filled in.
    fn fill(&mut self, templates: &[&str]) -> String {
        let mut text = loop {
            let text = self.pick(templates);
            let is_missing = |extra: &str| text.contains(extra) && !self.extras.contains(&extra);
            if !EXTRAS.iter().any(|extra| is_missing(extra.0)) {
                break text;
            }
        };
        while let Some(position) = text.find(['R', 'I', 'D', 'N']) {
            let word = match &text[position..=position] {
                "R" => self.rooms[self.dice.index(self.rooms.len())].clone(),
                "I" => self.items[self.dice.index(self.items.len())].clone(),
                "D" => self.pick(&DIRECTIONS),
                _ => self.dice.between(1, 3).to_string(),
            };
            text.replace_range(position..=position, &word);
        }
        text
    }

    fn maybe(&mut self, per_cent: u32, templates: &[&str]) -> String {
        if self.odds(per_cent) {
            self.fill(templates) + "\n"
        } else {
            String::new()
        }
    }

    fn head(&mut self) -> String {
        let health = if self.extras.contains(&"rat") || self.odds(10) {
            self.pick(&["6", "6", "9", "{ min = 4, max = 5 }"])
        } else {
            "4".to_owned()
        };
        let capacity = self.pick(&["9", "9", "9", "9", "3", "2", "2", "{ min = 2, max = 3 }"]);
        let rest = self.maybe(
            35,
            &[
                "rest_limit = 0",
                "rest_limit = 0",
                "rest_limit = 1",
                "rest = 2",
                "defence = 1",
            ],
        );
        format!(
            "start = 'r0'\n[player]\nhealth = {health}\ncapacity = {capacity}\nattack = 2\n{rest}\
             [variables]\nf = false\ng = true\nup = 0\nfuel = 2\nclock = 0\n[verbs.pull]\n[verbs.pray]\n\
             [regions]\nwing = ['r1', 'pit']\n"
        )
    }

    fn map(&mut self) -> String {
        let count = self.rooms.len();
        let mut exits = vec![Vec::new(); count];
        for room in 0..count {
            let next = if room + 1 == count {
                "home".to_owned()
            } else {
                format!("r{}", room + 1)
            };
            let gate = self.barrier(if room + 1 == count { 70 } else { 35 });
            exits[room].push(format!("north = {{ to = '{next}'{gate} }}"));
            if room + 1 < count && self.odds(if self.is_kind { 92 } else { 70 }) {
                let back = if self.odds(60) {
                    gate
                } else {
                    self.barrier(15)
                };
                exits[room + 1].push(format!("south = {{ to = 'r{room}'{back} }}"));
            }
            if self.odds(22) {
                let (to, gate) = (
                    self.fill(&["R", "R", "pit", "grave", "home"]),
                    self.barrier(40),
                );
                exits[room].push(format!("east = {{ to = '{to}'{gate} }}"));
            }
        }
        let mut text = String::new();
        for (room, exits) in exits.iter().enumerate() {
            let dark = if self.harsh(12) {
                self.maybe(100, DARKNESSES)
            } else {
                String::new()
            };
            text += &format!(
                "[rooms.r{room}]\ndescription = 'x'\n{dark}exits = {{ {} }}\n",
                exits.join(", ")
            );
        }
        text
    }

    fn barrier(&mut self, per_cent: u32) -> String {
        match self.dice.die(10) {
            _ if !self.odds(per_cent) => String::new(),
            1..=6 if self.extras.contains(&"gate") => ", door = 'gate'".to_owned(),
            1..=9 => format!(
                ", if = '{}', hidden = {}",
                self.condition(false),
                self.odds(20)
            ),
            _ => format!(", do = ['{}']", self.effect()),
        }
    }

    fn things(&mut self) -> String {
        let mut text = String::new();
        for item in self.items.clone() {
            let at = self.maybe(92, ITEM_PLACES);
            let numbers = self.maybe(45, &["weight = N"]) + &self.maybe(35, &["value = N"]);
            let sort = if at.contains("player") && self.odds(25) {
                "wearable = true\n".to_owned()
            } else {
                self.maybe(30, ITEM_SORTS)
            };
            let is_worn = at.contains("player") && sort.contains("wearable");
            let worn = if is_worn { "worn = true\n" } else { "" };
            text += &format!("[items.{item}]\n{at}{numbers}{sort}{worn}");
        }
        for extra in self.extras.clone() {
            text += &self.extra(extra);
        }
        text
    }

    fn extra(&mut self, extra: &str) -> String {
        match extra {
            "gate" => format!("[doors.gate]\n{}\n", self.fill(GATES)),
            "chest" => {
                let (lid, at) = (self.maybe(80, CHEST_LIDS), self.fill(CHEST_PLACES));
                format!("[items.chest]\ncontainer = true\n{lid}{at}\n")
            }
            "lever" => self.fill(&["[items.lever]\nscenery = true\nat = 'R'\n"]),
            "rat" => {
                let strength = self.pick(RAT_STRENGTHS);
                let vigilance = self.pick(&["20", "20", "10"]);
                let health = self.dice.between(2, 6);
                let at = self.maybe(95, &["at = 'R'", "at = 'r1'", "at = ['r0', 'r1']"]);
                format!(
                    "[monsters.rat]\n{strength}\nvigilance = {vigilance}\nhealth = {health}\n{at}"
                )
            }
            "sword" => self.fill(SWORDS),
            _ => self.fill(ELDERS) + &self.rule_body(true),
        }
    }

    fn rules(&mut self) -> String {
        let mut text = String::new();
        for number in 0..self.dice.between(0, 3) {
            let trigger = if self.harsh(60) {
                self.fill(HARSH_TRIGGERS)
            } else {
                self.fill(KIND_TRIGGERS)
            };
            text += &format!(
                "[rules.rule{number}]\n{trigger}\nsay = 'x'\n{}",
                self.rule_body(true)
            );
        }
        if self.harsh(12) {
            text += "[rules.burn]\nafter = 'turn'\nif = 'fuel > 0'\ndo = ['fuel -= 1']\n";
        }
        text
    }

    fn rule_body(&mut self, may_roll: bool) -> String {
        let condition = if self.odds(45) {
            format!("if = '{}'\n", self.condition(may_roll))
        } else {
            String::new()
        };
        let effects: Vec<String> = (0..[0, 1, 1, 1, 2, 2][self.dice.index(6)])
            .map(|_| format!("'{}'", self.effect()))
            .collect();
        format!(
            "{condition}do = [{}]\n{}",
            effects.join(", "),
            self.maybe(25, &["once = true"])
        )
    }

    fn condition(&mut self, may_roll: bool) -> String {
        match self.dice.die(12) {
            1 | 2 => format!("{} and {}", self.test(), self.condition(may_roll)),
            3 => format!("({} or {})", self.test(), self.test()),
            4 | 5 if may_roll => "chance 50".to_owned(),
            _ => self.test(),
        }
    }

    fn test(&mut self) -> String {
        if self.has_logic && self.odds(50) {
            return self.fill(logic::TESTS);
        }
        let not = if self.harsh(25) { "not " } else { "" };
        not.to_owned()
            + &if self.harsh(55) {
                self.fill(HARSH_TESTS)
            } else {
                self.fill(KIND_TESTS)
            }
    }

    fn effect(&mut self) -> String {
        if self.has_logic && self.odds(40) {
            return self.fill(logic::EFFECTS);
        }
        if self.harsh(55) {
            self.fill(HARSH_EFFECTS)
        } else {
            self.fill(KIND_EFFECTS)
        }
    }

    fn goal(&mut self) -> String {
        if self.odds(70) {
            self.fill(&[
                "I in player",
                "score >= N",
                "score > N",
                "I in player and I in player",
            ])
        } else {
            self.condition(false)
        }
    }
}
