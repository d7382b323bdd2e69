//! Damaged worlds are refused with a place that exists, and never with a panic.

use super::*;
use crate::api::Mention;
use crate::dice::{Dice, Roll};

const SCRAPS: [&str; 30] = [
    "\"", "'", "\"\"\"", "\\", "\\u00e9", "{", "}", "[", "]", "(", ")", ",", ":", "=", ".", "\n",
    "\r", "#", "//", "/*", "č", "“", "\u{a0}", "\0", "r#", "Some(", "None", "-1", "*", " not ",
];

pub(super) fn damaged(text: &str, dice: &mut Dice) -> String {
    let mut text = text.to_owned();
    for _ in 0..dice.die(3) {
        let mut place =
            |from: usize, reach: usize| text.floor_char_boundary(from + dice.index(reach));
        let (start, elsewhere) = (place(0, text.len() + 1), place(0, text.len() + 1));
        let (end, copied) = (place(start, 12), elsewhere..place(elsewhere, 40));
        match dice.die(4) {
            1 => text.replace_range(start..end, ""),
            2 => text.insert_str(start, &text.clone()[copied]),
            3 => text.replace_range(start..end, SCRAPS[dice.index(SCRAPS.len())]),
            _ => text.insert_str(start, SCRAPS[dice.index(SCRAPS.len())]),
        }
    }
    text
}

#[test]
fn any_damage_gets_a_diagnostic_or_a_world() {
    let rounds = std::env::var("MUTATIONS").map_or(250, |rounds| rounds.parse().unwrap());
    let toml = include_str!("../../../tests/frozen/world-1.toml");
    let ron = include_str!("../../../tests/frozen/world-1.ron");
    let mut dice = Dice::new(2);
    for (name, original) in [("w.toml", toml), ("w.ron", ron)]
        .into_iter()
        .cycle()
        .take(2 * rounds)
    {
        let text = damaged(original, &mut dice);
        let Ok(loaded) = std::panic::catch_unwind(|| World::from_source(name, &text)) else {
            panic!("a panic on:\n{text}");
        };
        if let Err(error) = &loaded {
            assert!(
                error.to_string().starts_with("error["),
                "no reason for refusing:\n{text}"
            );
        }
        for diagnostic in diagnostics(loaded) {
            let line = text.split('\n').nth(diagnostic.line() - 1).unwrap();
            assert!(
                diagnostic.column() <= line.chars().count() + 1,
                "{diagnostic}"
            );
            assert!(diagnostic.help().is_some(), "{diagnostic}");
            // The columns are those of the text with plain line endings.
            for fix in diagnostic.fixes().iter().filter(|_| !text.contains('\r')) {
                assert_ne!(fixed(&text, fix), text, "{diagnostic}");
            }
        }
        let index = crate::api::Source::new(name, &*text).index();
        let ends = index.mentions.iter().map(|mention| mention.location.end());
        for (end, Mention { location, .. }) in ends.zip(index.mentions.iter().skip(1)) {
            assert!(
                end <= (location.line(), location.column()),
                "{location} in:\n{text}"
            );
        }
    }
}
