//! What the standard library adds to a small world.

use super::Maker;
use crate::dice::Roll;

const TRIGGERS: &[&str] = &[
    "instead = 'push I'",
    "after = 'push I'",
    "after = 'burn I with I'",
    "instead = 'sing'",
    "after = 'smell'",
    "after = 'search I'",
    "instead = 'eat I'",
    "after = 'drink'",
    "instead = 'get_out'",
    "instead = '* I'\nexcept = ['examine', 'take', 'drop', 'pull', 'pray']",
    "instead = 'smell nothing'",
    "instead = 'push I'\nexcept = 'push * nothing'",
    "instead = 'push I D'",
    "after = 'push'",
    "after = 'jump D'",
    "instead = 'say \"a b\"'",
    "after = 'say * I'\nexcept = 'say \"c\"'",
    "instead = 'consult I \"c\"'",
    "instead = 'dial I N'",
    "instead = 'dial'\nexcept = 'dial N'",
    "after = 'set I *'",
    "instead = 'elder: take I'",
    "instead = 'elder: go D'",
    "instead = 'elder: *'\nexcept = 'elder: wait'",
    "instead = 'elder: * I'",
];
/// Whole rules, which read what was typed.
const READERS: &[&str] = &[
    "instead = 'dial I'\nif = 'number > N'\ndo = ['f = true']",
    "after = 'set'\nif = 'not number + 1 != N'\ndo = ['g = false']",
    "instead = 'set I'\ndo = ['notch = number']",
    "instead = 'dial'\ndo = ['notch -= number', 'f = notch == 1']",
    "instead = 'elder: *'\nif = 'actor in here'\ndo = ['move noun to actor']",
];

impl Maker {
    pub(super) fn library_rules(&mut self) -> String {
        let mut text = self.maybe(20, &["[verbs.drink]", "[verbs.push]\nalone = 'x'"]);
        text += "[verbs.dial]\ntakes = ['thing', 'number']\n[variables.notch]\nstart = 2\nmin = 0\nmax = 3\n";
        if self.odds(50) {
            text += &format!("[rules.reader]\n{}\n", self.fill(READERS));
        }
        for number in 0..self.dice.between(1, 2) {
            let (trigger, body) = (self.fill(TRIGGERS), self.rule_body(true));
            text += &format!("[rules.stock{number}]\n{trigger}\nsay = 'x'\n{body}");
        }
        text
    }
}
