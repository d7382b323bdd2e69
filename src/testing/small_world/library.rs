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
];

impl Maker {
    pub(super) fn library_rules(&mut self) -> String {
        let mut text = self.maybe(20, &["[verbs.drink]", "[verbs.push]\nalone = 'x'"]);
        for number in 0..self.dice.between(1, 2) {
            let (trigger, body) = (self.fill(TRIGGERS), self.rule_body(true));
            text += &format!("[rules.stock{number}]\n{trigger}\nsay = 'x'\n{body}");
        }
        text
    }
}
