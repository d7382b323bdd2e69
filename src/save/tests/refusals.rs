//! Saves that must not be opened.

use super::*;
use crate::save::{Save, Unusable};

const COMMANDS: [&str; 6] = [
    "take bag and coin",
    "put coin in bag",
    "take axe",
    "knock",
    "summon",
    "wear hat",
];

/// The reason, once it is seen that neither the game nor the file has changed.
#[track_caller]
fn refusal(save: &str) -> String {
    let storage = Arc::<InMemory>::default();
    storage.write("bad", save).unwrap();
    let mut game = game_on(&storage, CRYPT, &[]);
    play(&mut game, &["north"]);
    let before = game.progress.clone();
    let reply = game.send("restore bad").text().to_owned();
    assert!(
        reply.starts_with("That save cannot be opened"),
        "{reply}\n{save}"
    );
    assert_eq!(game.progress, before);
    assert_eq!(storage.read("bad").unwrap().unwrap(), save);
    assert!(game.send("undo").text().starts_with("Undone: north"));
    reply
}

#[test]
fn a_save_that_is_cut_anywhere_is_refused_as_cut() {
    let save = save_after(CRYPT, &COMMANDS);
    for length in 0..save.trim_end().len() {
        let parsed = Save::parse(&save[..length]);
        assert_eq!(parsed.err(), Some(Unusable::CutShort), "at {length}");
    }
    assert!(refusal(&save[..save.len() / 2]).contains("cut short"));
}

#[test]
fn each_refusal_names_its_reason() {
    let save = save_after(CRYPT, &COMMANDS);
    let cases = [
        (
            "world = \"crypt\"",
            "world = \"tomb\"",
            "another world, \"tomb\"",
        ),
        ("format = 2", "format = 3\n{ unheard of }", "newer format 3"),
        ("format = 2", "format = 0", "\"format\""),
        ("seed = \"7\"", "seed = \"-7\"", "\"seed\""),
        ("dice = [\"", "dice = [\"x", "\"dice\""),
        ("damage = 30", "damage = 100", "player.damage"),
        ("damage = 30", "damage = -1", "player.damage"),
        (
            "max_health = 100",
            "max_health = 1000001",
            "player.max_health",
        ),
        (
            "max_health = 100",
            "max_health = 99999999999",
            "damaged at line",
        ),
        ("turns = 7", "turns = -7", "player.turns"),
        ("rests = 0", "naps = 0", "naps"),
        ("knocks = 1", "knocks = \"one\"", "variables.knocks"),
        (
            "[items.bag]\nat = \"player\"",
            "[items.bag]\ninside = \"coin\"",
            ".inside",
        ),
        ("inside = \"bag\"", "inside = \"coin\"", "items.coin.inside"),
        (
            "inside = \"bag\"",
            "inside = \"bag\"\nat = \"den\"",
            "items.coin",
        ),
        ("inside = \"bag\"", "dead = true", "items.coin"),
        ("inside = \"bag\"", "worn = true", "items.coin"),
        (
            "[weapons.club]\nat = \"gate\"",
            "[weapons.club]\nat = \"player\"",
            "weapons.club",
        ),
        (
            "\n[end]",
            "\n[monsters.rat]\nat = \"nook\"\n[end]",
            "monsters.rat",
        ),
        (
            "\n[end]",
            "\n[monsters.rat]\nat = \"player\"\n[end]",
            "monsters.rat",
        ),
        (
            "\n[end]",
            "\n[monsters.rat]\ndamage = 1000000\n[end]",
            "monsters.rat",
        ),
        ("\n[end]", "\n[doors.coin]\n[end]", "doors.coin"),
    ];
    for (old, new, reason) in cases {
        let refusal = refusal(&edited(&save, &[(old, new)]));
        assert!(refusal.contains(reason), "{new}: {refusal}");
    }
    assert!(refusal(CRYPT).contains("not a saved game"));
}

#[test]
fn an_editor_may_save_it_in_its_own_way() {
    let save = save_after(CRYPT, &COMMANDS);
    let mut game = game_on(&Arc::default(), CRYPT, &[]);
    game.restore(&format!("\u{feff}{}\r\n\r\n", save.replace('\n', "\r\n")))
        .unwrap();
    assert!(holds(&game, "coin in bag and hat is worn and bat in nook"));
}
