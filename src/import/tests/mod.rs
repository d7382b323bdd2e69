mod interpreter;

use std::collections::BTreeSet;

use interpreter::Interpreter;

use crate::api::import::{ImportError, import};
use crate::api::{Game, Outcome, Source, Syntax, World};
use crate::dice::{Dice, Roll};

/// It has every condition and every command of the format.
const OBSERVATORY: &str = include_str!("../../../tests/games/observatory.dat");
const RING_BELL: usize = 42;
const OWL: &str = "An owl hoots.";

fn text_of(file: impl Into<Vec<u8>>, wins: &[usize], syntax: Syntax) -> String {
    import(file.into(), wins, syntax).unwrap().text
}

fn world_of(file: &str, wins: &[usize]) -> World {
    World::from_source("game.toml", &text_of(file, wins, Syntax::Toml)).unwrap()
}

/// The game after these commands, and the reply to the last.
fn played(world: &World, commands: &str) -> (Game, String) {
    let (mut game, mut reply) = (Game::new(world, 1).unwrap(), String::new());
    for command in commands.split(", ") {
        reply = game.send(command).text().replace(OWL, "");
    }
    (game, reply.trim().to_owned())
}

#[test]
fn random_commands_play_as_in_a_plain_interpreter() {
    let marks = [
        r#"messages.things_here="~{things}""#,
        r#"messages.ways="""#,
        r#"messages.dark="~""#,
        r#"messages.darkened="""#,
        r#"messages.and="|""#,
    ];
    let source = Source::new("game.toml", text_of(OBSERVATORY, &[], Syntax::Toml));
    let world = marks
        .into_iter()
        .try_fold(source, Source::set)
        .unwrap()
        .check()
        .unwrap();
    let start = Interpreter::new(OBSERVATORY);
    let [verbs, nouns] = start.words.clone().map(|list| {
        let words = list[1..]
            .iter()
            .map(|word| word.trim_matches(['*', '.']).to_lowercase());
        Vec::from_iter(words.filter(|word| word != "save").chain(["zork".into()]))
    });
    // The order of a list is the engine's own, and a room is told apart from the replies.
    let gist = |text: &str| {
        let is_view = |line: &&str| {
            line.starts_with('~') || line.starts_with("I'm in") || line.starts_with("I'm on")
        };
        let lines = text.lines().take_while(|line| !line.starts_with("---"));
        let text = String::from_iter(lines.filter(|line| !is_view(line))).replace(OWL, "");
        let mut letters = Vec::from_iter(text.chars().filter(|it| !" ,|".contains(*it)));
        if text.contains("I'm carrying") {
            letters.sort_unstable();
        }
        String::from_iter(letters)
    };
    let mut used = [BTreeSet::new(), BTreeSet::new()];
    for seed in 0..40 {
        let (mut dice, mut plain) = (Dice::new(seed), start.clone());
        let mut game = Game::new(&world, seed).unwrap();
        assert_eq!(plain.said(), "Welcome to the Observatory.");
        let mut typed = Vec::new();
        while typed.len() < 300 && !plain.is_over {
            let cue = plain.actions[dice.index(plain.actions.len())][0];
            let noun = &nouns[dice.index(nouns.len())];
            let line = match dice.die(10) {
                1..=3 => nouns[dice.index(6)].clone(),
                4 | 5 => format!("{} {noun}", ["get", "take", "put"][dice.index(3)]),
                6 => format!("{} {noun}", verbs[dice.index(verbs.len())]),
                _ if cue < 150 || cue.is_multiple_of(150) => {
                    format!("{} {noun}", plain.words[0][cue / 150])
                }
                _ => format!(
                    "{} {}",
                    plain.words[0][cue / 150],
                    plain.words[1][cue % 150]
                ),
            };
            let line = line.trim().to_lowercase();
            if line.starts_with("save")
                || line.starts_with("look") && !line.contains("clock")
                || line.starts_with("quit") && typed.len() < 250
            {
                continue;
            }
            typed.push(line.clone());
            plain.play(&line);
            assert_eq!(
                gist(game.send(&line).text()),
                gist(&plain.said()),
                "{typed:?}"
            );
            assert_eq!(game.outcome().is_some(), plain.is_over, "{typed:?}");
            if !plain.is_over {
                let view = game.send("l").text().to_owned();
                let (room, things) = plain.view().unwrap_or(("~", Vec::new()));
                let rest = things
                    .iter()
                    .fold(view.clone(), |rest, name| rest.replacen(name, "", 1));
                let rest = rest.split_once('~').map_or("", |it| it.1);
                let has_all = things.iter().chain([&room]).all(|it| view.contains(it));
                assert!(
                    has_all && !rest.contains(char::is_alphabetic),
                    "{view} {typed:?}"
                );
            }
        }
        used.iter_mut()
            .zip(plain.used)
            .for_each(|(all, new)| all.extend(new));
    }
    assert_eq!(used[0], (0..20).collect());
    assert_eq!(
        Vec::from_iter((52..90).filter(|it| !used[1].contains(it))),
        [71]
    );
}

#[test]
fn storing_every_treasure_wins_at_the_next_score() {
    let world = world_of(OBSERVATORY, &[]);
    let fetch = "e, get key, get lantern, w, n, pull lever, u, go dome, drop key, get comet, d, d, drop comet, rub lamp, d, get star, u";
    let (game, reply) = played(&world, &format!("{fetch}, score"));
    assert_eq!(
        reply,
        "I've stored 1 treasures. On a scale of 0 to 100, that rates 50."
    );
    assert_eq!(game.outcome(), None);
    let (game, _) = played(&world, &format!("{fetch}, drop star, score"));
    assert_eq!(game.outcome(), Some(Outcome::Win));
}

#[test]
fn an_ending_loses_unless_it_is_named_and_its_text_stays_text() {
    for (wins, outcome) in [(&[][..], Outcome::Lose), (&[RING_BELL], Outcome::Win)] {
        let (game, reply) = played(
            &world_of(OBSERVATORY, wins),
            "e, get key, w, n, u, enter dome, ring bell",
        );
        assert!(
            reply.starts_with(r"The stars ring back: {encore} *and* \*more\*."),
            "{reply}"
        );
        assert_eq!(game.outcome(), Some(outcome));
    }
    let refusal = import(OBSERVATORY.into(), &[3], Syntax::Toml).err();
    assert!(matches!(refusal, Some(ImportError::NoEnding(3, ending)) if ending == [11, RING_BELL]));
}

#[test]
fn an_occurrence_comes_as_often_as_its_chance_says() {
    let mut game = Game::new(&world_of(OBSERVATORY, &[]), 1).unwrap();
    let hoots = (0..400)
        .filter(|_| game.send("dance").text().contains(OWL))
        .count();
    assert!((160..240).contains(&hoots), "{hoots}");
}

#[test]
fn a_game_that_never_asks_after_its_light_loses_the_lamp() {
    let burn = format!("e, fill lamp{}, i", ", dance".repeat(22));
    let heedless = OBSERVATORY
        .replace(" 328 ", " 188 ")
        .replace(" 329 ", " 189 ");
    assert_ne!(heedless, OBSERVATORY);
    let world = world_of(&heedless, &[]);
    assert!(played(&world, "e, fill lamp, i").1.contains("Lit lamp"));
    assert!(!played(&world, &burn).1.contains("lamp"));
}

#[test]
fn the_engines_commands_work_beside_the_games() {
    let world = world_of(OBSERVATORY, &[]);
    assert!(played(&world, "n, undo, look").1.contains("walled garden"));
    assert!(played(&world, "drop all, i").1.contains("Nothing"));
    assert_eq!(
        played(&world, "examine cat").1,
        "You use word(s) I don't know!"
    );
    let (game, _) = played(&world, "e");
    for action in game.actions() {
        let (mut typing, mut applying, line) =
            (game.clone(), game.clone(), game.command(action).unwrap());
        typing.send(&line);
        applying.apply(action);
        assert!(
            !line.contains('#') && line.split(' ').count() <= 2,
            "{line}"
        );
        assert_eq!(typing.send("i").text(), applying.send("i").text(), "{line}");
    }
}

#[test]
fn both_syntaxes_give_one_world_with_comments_and_no_warning() {
    let [toml, ron] = [Syntax::Toml, Syntax::Ron].map(|syntax| text_of(OBSERVATORY, &[], syntax));
    assert!(
        toml.contains("# Action 1: The cellar is dark\n[rules.cellar_is_dark]"),
        "{toml}"
    );
    assert!(ron.contains("// Action 1: The cellar is dark\n"));
    let [toml, ron] = [("a.toml", toml), ("a.ron", ron)].map(|(name, text)| {
        assert!(
            World::from_source(name, &text)
                .unwrap()
                .warnings()
                .is_empty()
        );
        Source::new(name, text).convert(Syntax::Ron).unwrap().text
    });
    assert_eq!(toml, ron);
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let file = OBSERVATORY.replace("Cold tea", "Cold thé");
    let utf16 = format!("\u{feff}{file}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let latin1 = file
        .replace('\n', "\r\n")
        .chars()
        .map(|it| it as u8)
        .collect();
    for bytes in [
        utf16,
        latin1,
        format!("\u{feff}\n{file}\n\x1a").into_bytes(),
    ] {
        assert_eq!(
            text_of(bytes, &[], Syntax::Toml),
            text_of(&*file, &[], Syntax::Toml)
        );
    }
}

fn fault_of(file: &str) -> String {
    match import(file.into(), &[], Syntax::Toml) {
        Err(ImportError::BadFile(bad)) => format!("{}:{}: {}", bad.line, bad.column, bad.message),
        other => panic!("{:?}", other.err()),
    }
}

#[test]
fn a_bad_file_is_refused_with_the_place() {
    let changes = [
        (
            "0 13 42",
            "title = 1",
            "1:1: this is not a Scott Adams game",
        ),
        (
            "0 13 42",
            "0 13 99999999999999999999",
            "1:6: in the header, the number of actions is 9",
        ),
        (
            " 4 1 2 4 22 ",
            " 4 8 2 4 22 ",
            "1:16: in the header, the starting room is 8, but must be from 0 to 7",
        ),
        (
            "100 328 193",
            "100 328 293",
            "5:9: in action 3, the item is 14, but must be from 0 to 13",
        ),
        (
            "100 328 193",
            "100 -1 193",
            "5:5: in action 3, a condition is -1",
        ),
        (
            "450 0 0 0 0 0 9750",
            "450 0 0 0 0 0 13500",
            "9:15: action 7 has the command 90, which does not exist",
        ),
        (
            "450 0 0 0 0 0 9750",
            "450 1 1 1 1 1 7800",
            "9:15: action 7 has the command 52, but no number",
        ),
        (
            "450 0 0 0 0 0 9750",
            "450 0 0 0 0 0 149",
            "9:15: in action 7, the message is 99",
        ),
        (
            "450 0 0 0 0 0 9750",
            "450 180 0 0 0 0 8100",
            "9:5: in action 7, the room is 9",
        ),
        (
            "2 0 5 0 0 0 \"",
            "2 0 50 0 0 0 \"",
            "70:5: in room 1, the exit east is 50",
        ),
        (
            "\"Lever\" 2",
            "\"Lever\" 256",
            "in item 4, the place is 256",
        ),
        (
            "\"Lever\" 2",
            "Lever 2",
            "in item 4, the name should be a text in quotes",
        ),
    ];
    for (old, new, fault) in changes {
        let found = fault_of(&OBSERVATORY.replacen(old, new, 1));
        assert!(found.contains(fault), "{found}, not {fault}");
    }
    for length in (0..OBSERVATORY.len() - 5).step_by(7) {
        let found = fault_of(OBSERVATORY[..length].trim_end_matches('-'));
        assert!(found.contains("cut short"), "{found}");
    }
}

#[test]
fn a_game_with_any_numbers_and_names_is_refused_or_makes_a_world() {
    let names = [
        "",
        "*",
        "player",
        "north",
        "a 1",
        "{text}",
        "\\",
        "#x/#/",
        "x'y/KEY/",
        "\u{1b}[2J",
        "\n",
        "i",
        "é",
        "12",
        "*GO",
        "second",
        "take",
    ];
    let (mut made, mut dice) = (0, Dice::new(1));
    for _ in 0..40 {
        let mut parts = Vec::from_iter(OBSERVATORY.split('"').map(str::to_owned));
        for _ in 0..40 {
            let text = dice.index(parts.len() / 2) * 2 + 1;
            parts[text] = names[dice.index(names.len())].into();
        }
        let mut numbers = Vec::from_iter(parts[0].split_whitespace().map(str::to_owned));
        for _ in 0..3 {
            let position = 5 + dice.index(numbers.len() - 5);
            numbers[position] = dice.index(200).to_string();
        }
        parts[0] = numbers.join(" ");
        match import(parts.join("\"").into(), &[], Syntax::Toml) {
            Ok(_) => made += 1,
            Err(ImportError::BadFile(_)) => {}
            Err(other) => panic!("{other:?}\n{}", parts.join("\"")),
        }
    }
    assert!(made > 10, "{made}");
}
