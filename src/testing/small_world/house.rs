//! Worlds like those that authors write: rooms that are mostly freely connected, with doors and
//! keys, a dark cellar, a gate on a timer and a small bag. The proofs take shortcuts through these.

use super::Maker;
use crate::dice::Roll;

const DOORS: [&str; 2] = ["gate", "hatch"];

const WAYS_OUT: &[&str] = &[
    "I in player",
    "I in player and I in player",
    "i0 in player and i1 in player",
    "I in R",
    "I in here and I in player",
    "f and I in player",
];
const PUZZLES: &[&str] = &[
    "instead = 'use I'\nif = 'player in R'\ndo = ['f = true']",
    "instead = 'pull I'\nif = 'player in R'\ndo = ['f = true', 'remove noun']",
    "instead = 'pull I'\ndo = ['f = not f']",
    "after = 'drop I'\nif = 'player in R'\ndo = ['f = true']",
    "after = 'start'\ndo = ['f = true']",
    "after = 'enter R'\nonce = true\ndo = ['f = true', 'lock gate']",
];

impl Maker {
    pub(super) fn house(&mut self) -> String {
        let has_timer = self.odds(35);
        let has_cellar = self.odds(35);
        let mut doors = Vec::new();
        let mut exits = vec![Vec::new(); self.rooms.len()];
        for room in 1..self.rooms.len() {
            let ways = match self.dice.die(10) {
                _ if room == 1 => 0..1,
                1..=5 => 0..1,
                6..=8 => 1..2,
                _ => 0..2,
            };
            for way in ways {
                let (there, back) = [("north", "south"), ("east", "west")][way];
                let earlier = room - 1 - way;
                let barrier = self.house_barrier(&mut doors, has_timer);
                exits[earlier].push(format!("{there} = {{ to = 'r{room}'{barrier} }}"));
                let is_barred_both_ways = barrier.contains("door") && self.odds(90);
                let barrier = if is_barred_both_ways { &barrier } else { "" };
                if self.odds(90) {
                    exits[room].push(format!("{back} = {{ to = 'r{earlier}'{barrier} }}"));
                }
            }
        }
        if !doors.is_empty() {
            self.extras.push("gate");
        }
        let (room, condition) = (self.dice.index(exits.len()), self.fill(WAYS_OUT));
        exits[room].push(format!("up = {{ to = 'home', if = '{condition}' }}"));

        let mut text = String::new();
        for (room, exits) in exits.iter().enumerate() {
            let is_dark = has_cellar && room > 0 && self.odds(55);
            let exits = exits.join(", ");
            text += &format!(
                "[rooms.r{room}]\ndescription = 'x'\ndark = {is_dark}\nexits = {{ {exits} }}\n"
            );
        }
        text + &self.furniture(&doors, has_cellar) + &self.house_rules(has_timer)
    }

    fn house_barrier(&mut self, doors: &mut Vec<&str>, has_timer: bool) -> String {
        match (self.dice.die(10), DOORS.get(doors.len())) {
            (1..=4, Some(door)) => {
                doors.push(door);
                format!(", door = '{door}'")
            }
            (5..=7, _) if has_timer => ", if = 'clock > 0'".to_owned(),
            _ => String::new(),
        }
    }

    fn furniture(&mut self, doors: &[&str], has_cellar: bool) -> String {
        let mut text = String::new();
        for door in doors {
            let lock = self.fill(&[
                "locked = true\nkey = 'I'",
                "locked = true\nkey = 'I'",
                "key = 'I'",
            ]);
            text += &format!("[doors.{door}]\n{lock}\n");
        }
        for item in self.items.clone() {
            let at = self.fill(&[
                "'r0'",
                "'r0'",
                "'r1'",
                "'R'",
                "'R'",
                "['r0', 'r1']",
                "'player'",
            ]);
            text += &format!(
                "[items.{item}]\nat = {at}\nweight = {}\n",
                self.pick(&["1", "1", "2"])
            );
            if has_cellar && item == "i0" {
                text += &self.maybe(100, &["light = true", "light = 'f'", "light = 'fuel > 0'"]);
            }
        }
        if text.contains("fuel") {
            text += &self.fill(&[
                "[rules.burn]\nafter = 'turn'\nif = 'fuel > 0'\ndo = ['fuel -= 1']\n",
                "[rules.burn]\nafter = 'turn'\nif = 'fuel > 0 and player in wing'\ndo = ['fuel -= 1']\n",
                "[rules.burn]\nafter = 'turn'\nif = 'fuel > 0'\ndo = ['fuel -= 1']\n\
                 [rules.fill]\ninstead = 'use i0'\ndo = ['fuel = 4']\n",
            ]);
        }
        text
    }

    fn house_rules(&mut self, has_timer: bool) -> String {
        let mut text = format!("[rules.puzzle]\n{}\nsay = 'x'\n", self.fill(PUZZLES));
        if has_timer {
            text += &self.fill(&[
                "[rules.crank]\ninstead = 'pray'\nif = 'player in R'\ndo = ['clock = N + 1']\n\
                 [rules.tick]\nafter = 'turn'\nif = 'clock > 0'\ndo = ['clock -= 1']\n",
            ]);
        }
        if self.odds(30) {
            text += &self.rules();
        }
        text
    }
}
