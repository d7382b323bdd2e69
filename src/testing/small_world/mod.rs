//! Worlds that use every part of the format, and are small enough to be searched state by state.

mod phrases;

use phrases::*;

use crate::dice::{Dice, Roll};

const DIRECTIONS: [&str; 4] = ["north", "south", "east", "west"];

/// The text of a world, and perhaps a goal. Not every one is valid.
pub(crate) fn small_world(seed: u64) -> (String, Option<String>) {
    let mut dice = Dice::new(seed);
    let mut maker = Maker {
        rooms: (0..dice.between(2, 3))
            .map(|number| format!("r{number}"))
            .collect(),
        items: (0..dice.between(1, 2))
            .map(|number| format!("i{number}"))
            .collect(),
        // Every third world is of the sort in which mistakes can mostly be undone.
        is_kind: seed.is_multiple_of(3),
        extras: Vec::new(),
        dice,
    };
    for (extra, per_cent) in [
        ("gate", 45),
        ("chest", 18),
        ("lever", 40),
        ("rat", 22),
        ("sword", 10),
        ("elder", 14),
    ] {
        if maker.odds(per_cent) {
            maker.extras.push(extra);
        }
    }
    let text = [maker.head(), maker.map(), maker.things(), maker.rules()].concat();
    let goal = maker.odds(22).then(|| maker.goal());
    (text, goal)
}

struct Maker {
    dice: Dice,
    rooms: Vec<String>,
    items: Vec<String>,
    extras: Vec<&'static str>,
    is_kind: bool,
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
        let all = ["gate", "chest", "lever", "rat", "sword", "elder"];
        let mut text = loop {
            let text = self.pick(templates);
            if all
                .iter()
                .all(|extra| !text.contains(extra) || self.extras.contains(extra))
            {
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
        let health = self.pick(&["6", "6", "9", "{ min = 4, max = 5 }"]);
        let capacity = self.pick(&["9", "3", "2", "{ min = 2, max = 3 }"]);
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
        let (health, capacity) = (
            if self.extras.contains(&"rat") || self.odds(10) {
                health
            } else {
                "4".to_owned()
            },
            if self.odds(35) {
                capacity
            } else {
                "9".to_owned()
            },
        );
        format!(
            "start = 'r0'\n[player]\nhealth = {health}\ncapacity = {capacity}\nattack = 2\n{rest}\
             [variables]\nf = false\ng = true\nup = 0\nfuel = 2\n[verbs.pull]\n[verbs.pray]\n\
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
                self.maybe(
                    100,
                    &[
                        "dark = true",
                        "dark = true",
                        "dark = 'not f'",
                        "dark = 'I in player'",
                        "dark = 'not I in here'",
                        "dark = 'pit is dark or g'",
                    ],
                )
            } else {
                String::new()
            };
            text += &format!(
                "[rooms.r{room}]\ndescription = 'x'\n{dark}exits = {{ {} }}\n",
                exits.join(", ")
            );
        }
        text + "[rooms.home]\ndescription = 'x'\nending = 'win'\n[rooms.grave]\ndescription = 'x'\nending = 'lose'\n\
                [rooms.pit]\ndescription = 'x'\nexits.south = 'grave'\n"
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
            let at = self.maybe(
                92,
                &[
                    "at = 'R'",
                    "at = 'R'",
                    "at = 'R'",
                    "at = ['r0', 'r1']",
                    "at = 'anywhere'",
                    "at = 'wing'",
                    "at = 'player'",
                    "at = 'chest'",
                    "at = 'chest'",
                    "at = 'rat'",
                    "at = 'elder'",
                ],
            );
            let numbers = self.maybe(45, &["weight = N"]) + &self.maybe(35, &["value = N"]);
            let sort = self.maybe(
                30,
                &[
                    "light = true",
                    "light = 'fuel > 0'",
                    "wearable = true",
                    "wearable = true\ndefence = 1",
                    "heals = 3",
                    "container = true",
                    "container = true\nopen = true\nheals = 1",
                    "surface = true",
                    "scenery = true",
                    "light = 'here is dark'",
                    "fixed = true",
                ],
            );
            let is_worn = at.contains("player") && sort.contains("wearable");
            let worn = if is_worn { "worn = true\n" } else { "" };
            text += &format!("[items.{item}]\n{at}{numbers}{sort}{worn}");
        }
        for extra in self.extras.clone() {
            text += &match extra {
                "gate" => {
                    "[doors.gate]\n".to_owned()
                        + &self.maybe(
                            100,
                            &[
                                "locked = true\nkey = 'I'",
                                "locked = true\nkey = 'I'",
                                "locked = true",
                                "key = 'I'",
                                "open = false",
                                "locked = true\nkey = 'I'\nlight = 'gate is open'",
                            ],
                        )
                }
                "chest" => {
                    let lid = self.maybe(
                        80,
                        &[
                            "open = false",
                            "locked = true\nkey = 'I'",
                            "key = 'I'",
                            "locked = true",
                        ],
                    );
                    let at = self.maybe(
                        100,
                        &[
                            "fixed = true\nat = 'R'",
                            "fixed = true\nat = 'R'",
                            "at = 'R'\nweight = 1",
                            "fixed = true\nat = ['r0', 'r1']",
                            "scenery = true\nat = ['r0', 'r1']",
                        ],
                    );
                    format!("[items.chest]\ncontainer = true\n{lid}{at}")
                }
                "lever" => self.fill(&["[items.lever]\nscenery = true\nat = 'R'\n"]),
                "rat" => {
                    let strength = self.pick(&[
                        "attack = 2",
                        "attack = 3\ndefence = 1",
                        "attack = 5",
                        "attack = 2\ndefence = 2",
                        "attack = 0\ndefence = 2",
                        "attack = 1\nlight = true",
                    ]);
                    let (vigilance, health) =
                        (self.pick(&["20", "20", "10"]), self.dice.between(2, 6));
                    let at = self.maybe(95, &["at = 'R'", "at = 'r1'", "at = ['r0', 'r1']"]);
                    format!(
                        "[monsters.rat]\n{strength}\nvigilance = {vigilance}\nhealth = {health}\n{at}"
                    )
                }
                "sword" => self.fill(&[
                    "[weapons.sword]\nattack = 5\ndefence = N\nat = 'R'\n",
                    "[weapons.sword]\nattack = N\nat = 'R'\n",
                    "[weapons.sword]\nattack = 4\nat = 'chest'\nlight = true\n",
                    "[weapons.sword]\nattack = 4\nat = 'R'\n[weapons.stick]\nattack = 1\nat = 'player'\n",
                ]),
                _ => {
                    self.fill(&[
                        "[characters.elder]\nat = 'R'\n[characters.elder.topics.past]\nsay = 'x'\n",
                        "[characters.elder]\nat = 'wing'\nlight = true\n[characters.elder.topics.I]\nsay = 'x'\n",
                    ]) + &self.rule_body(true)
                }
            };
        }
        text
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
        let not = if self.harsh(25) { "not " } else { "" };
        not.to_owned()
            + &if self.harsh(55) {
                self.fill(HARSH_TESTS)
            } else {
                self.fill(KIND_TESTS)
            }
    }

    fn effect(&mut self) -> String {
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
