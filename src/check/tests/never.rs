//! The warnings about what can never happen, against what does happen in play.

use std::collections::BTreeSet;

use super::*;
use crate::Game;
use crate::dice::{Dice, Roll};

const THINGS: [&str; 10] = [
    "coin", "hat", "box", "shelf", "bust", "moss", "gate", "rat", "tooth", "cat",
];

fn house(rest: &str) -> String {
    format!(
        "start = 'hall'
        allow = ['no-winning-ending', 'dead-end-room', 'unread-variable']
        regions.below = ['vault']
        variables = {{ n = 0, stage = 1, lit = false, shut = false }}
        rooms.hall = {{ description = 'x', exits.down = {{ to = 'vault', door = 'gate' }} }}
        rooms.vault = {{ description = 'x', dark = 'lit', exits.up = {{ to = 'hall', door = 'gate' }} }}
        items.coin.at = 'hall'
        items.hat = {{ at = 'shelf', wearable = true }}
        items.box = {{ at = 'hall', container = true, open = false }}
        items.shelf = {{ at = 'hall', surface = true, fixed = true }}
        items.bust = {{ at = 'shelf', fixed = true }}
        items.moss = {{ at = 'below', scenery = true }}
        items.tooth = {{ at = 'rat', fixed = true }}
        doors.gate = {{ key = 'coin' }}
        monsters.rat = {{ at = 'vault', attack = 0, vigilance = 1, health = 1 }}
        characters.cat = {{ at = 'hall', topics.hat.say = 'Mine.', topics.milk.say = 'Yes.' }}
        rules.tick = {{ after = 'wait', do = ['n += 1', 'stage = 3', 'lit = not lit', 'shut = false'] }}
        {rest}"
    )
}

/// Gives each line a rule of its own, and finds the lines that get `code` and those that run.
fn warned_and_run(lines: &[String], code: &str) -> [BTreeSet<String>; 2] {
    let rule = |(at, line)| format!("rules.r{at} = {{ {line}, say = '<{at}>', once = true }}\n");
    let text = house(&String::from_iter(lines.iter().enumerate().map(rule)));
    let world = World::from_source("w.toml", &text).unwrap();
    let first_line = house("").lines().count();
    let warned = world
        .warnings()
        .iter()
        .filter(|warning| warning.code() == code);
    let mut dice = Dice::new(1);
    let mut game = Game::new(&world, 1).unwrap();
    let mut story = String::new();
    for _ in 0..1500 {
        let actions = game.actions();
        let command = game.command(actions[dice.index(actions.len())]).unwrap();
        story += game.send(&command).text();
    }
    let run = (0..lines.len()).filter(|at| story.contains(&format!("<{at}>")));
    [
        warned
            .map(|warning| lines[warning.line() - first_line].clone())
            .collect(),
        run.map(|at| lines[at].clone()).collect(),
    ]
}

fn is_valid(line: &String) -> bool {
    World::from_source("w.toml", &house(&format!("rules.r = {{ {line} }}"))).is_ok()
}

#[test]
fn no_test_that_is_called_never_true_ever_holds() {
    let names = [&THINGS[..], &["player", "here", "hall", "vault", "below"]].concat();
    let mut tests = Vec::new();
    for inner in &names {
        tests.extend(names.iter().map(|outer| format!("{inner} in {outer}")));
        tests.extend(["locked", "dark"].map(|state| format!("{inner} is {state}")));
    }
    for number in ["n", "stage", "turns", "health", "2 - n"] {
        for sign in ["==", "!=", "<", "<=", ">", ">="] {
            tests.extend([-1, 0, 1, 3, 201].map(|limit| format!("{number} {sign} {limit}")));
        }
    }
    let line = |test: &str| format!("after = 'turn', if = '{test}'");
    let lines = Vec::from_iter(tests.iter().map(|test| line(test)).filter(is_valid));
    let [warned, run] = warned_and_run(&lines, "never-true");
    assert_eq!(warned.intersection(&run).next(), None);
    assert!(run.len() > 100);
    let hopeless = [
        "coin in hat",
        "box in box",
        "player in box",
        "here in player",
        "hall in vault",
        "hall in below",
        "rat in player",
        "rat in box",
        "shelf in player",
        "bust in vault",
        "bust in box",
        "moss in hall",
        "gate in player",
        "cat in below",
        "box is locked",
        "hall is dark",
        "n < 0",
        "n == -1",
        "stage == 0",
        "stage > 3",
        "turns < 0",
        "health <= 0",
        "health >= 201",
        "2 - n == 3",
    ];
    for test in hopeless {
        assert!(warned.contains(&line(test)), "{test}");
    }
}

#[test]
fn a_test_that_is_never_true_is_marked_wherever_it_stands() {
    let cases = [
        (
            "rules.r = { after = 'turn', if = 'lit or not coin in hat' }",
            "coin",
        ),
        ("rules.r = { after = 'turn', if = 'shut' }", "shut"),
        ("rules.r = { after = 'turn', if = 'chance 0' }", "chance"),
        (
            "rules.r = { after = 'turn', if = 'n > 9 or lit and not lit' }",
            "lit",
        ),
        (
            "rules.r = { after = 'turn', if = 'n > 5 and lit and n <= 5' }",
            "n",
        ),
        (
            "rules.r = { after = 'turn', if = 'player in hall and player in vault' }",
            "player",
        ),
        (
            "rules.r = { after = 'turn', if = 'gate is open and gate is locked' }",
            "gate",
        ),
        (
            "rules.r = { after = 'turn', do = 'lit = coin in hat' }",
            "coin",
        ),
        ("intro = [{ if = 'coin in hat', text = 'x' }]", "coin"),
        (
            "items.lamp = { at = 'hall', light = 'coin in hat' }",
            "coin",
        ),
    ];
    for (line, word) in cases {
        check(&house(line), &[&format!("never-true {word}")]);
    }
    for line in [
        "rules.r = { after = 'turn', if = 'false' }",
        "rules.r = { after = 'turn', if = 'chance 50 and not chance 50' }",
        "rules.r = { after = 'turn', if = 'gate in hall and gate in vault' }",
        "rules.r = { after = 'turn', if = 'n >= 5 and n <= 5' }",
        "rules.r = { after = 'turn', if = 'coin in hat', allow = 'never-true' }",
        "rules.r = { after = 'turn', if = 'bust in player', do = 'move noun to player' }",
        "rules.r = { after = 'turn', if = 'box is locked', do = 'lock box' }",
        "intro = [{ if = 'health <= 0', text = 'x' }]",
    ] {
        check(&house(line), &[]);
    }
}

#[test]
fn an_after_rule_is_said_never_to_run_just_if_it_never_does() {
    let mut patterns = Vec::from(["go up", "go north", "ask cat milk"].map(str::to_owned));
    for thing in THINGS {
        let forms = [
            "take #",
            "drop #",
            "open #",
            "close #",
            "lock #",
            "unlock gate #",
            "wear #",
            "unwear #",
            "attack #",
            "talk #",
            "put # *",
            "put * #",
            "ask cat #",
        ];
        patterns.extend(forms.map(|form| form.replace('#', thing)));
    }
    let lines = Vec::from_iter(
        patterns
            .iter()
            .map(|pattern| format!("after = '{pattern}'")),
    );
    let [warned, run] = warned_and_run(&lines, "never-runs");
    assert_eq!(warned.intersection(&run).next(), None);
    let neither = lines
        .iter()
        .filter(|line| !warned.contains(*line) && !run.contains(*line));
    // Only the state of the game stands in the way of this one: the shelf cannot be closed.
    assert!(
        neither.clone().eq(["after = 'open shelf'"]),
        "{:?}",
        Vec::from_iter(neither)
    );
}

#[test]
fn a_rule_that_other_patterns_leave_nothing_to_is_pointed_out() {
    let rule = |keys: &str| house(&format!("rules.r = {{ {keys} }}"));
    for keys in [
        "instead = 'take', except = 'take *'",
        "instead = ['look', 'take coin'], except = '* coin'",
        "after = 'enter vault', except = 'enter below'",
        "after = 'defeat rat', except = 'defeat *'",
        "after = 'turn', except = 'turn'",
        "after = 'give coin shelf'",
    ] {
        check(&rule(keys), &["never-runs \""]);
    }
    check(&rule("instead = 'take', except = 'take coin'"), &[]);
    check(
        &in_hall("[rules.r]\nafter = 'defeat *'"),
        &["never-runs \""],
    );
    let pair = |after: &str, instead: &str| {
        house(&format!(
            "rules.r.after = '{after}'\nrules.s = {{ instead = {instead} }}"
        ))
    };
    check(&pair("take coin", "'* coin'"), &["hidden-rule r"]);
    check(&pair("open gate", "'open *'"), &["hidden-rule r"]);
    check(&pair("open gate", "'* gate'"), &[]);
    check(&pair("take coin", "'take coin', if = 'lit'"), &[]);
    check(&pair("take *", "'take coin'"), &[]);
}

#[test]
fn a_verb_gets_a_warning_just_if_its_word_does_not_work() {
    let words = [
        "cat, take",
        "cat, purr",
        "hum. hum",
        "what? no",
        "?",
        "hum then purr",
        "hum and look",
        "hum and purr",
        "hum!",
        "hum a tune",
        "hum-hum",
        "hum's",
    ];
    for word in words {
        let text = house(&format!(
            "verbs.v = {{ words = \"{word}\", default = 'It works.' }}"
        ));
        let world = World::from_source("w.toml", &text).unwrap();
        let works = Game::new(&world, 1).unwrap().send(word).text().trim() == "It works.";
        let expected: &[&str] = if works { &[] } else { &["hidden-word"] };
        assert_eq!(codes(Ok(world)), expected, "{word}");
    }
    check(&house("verbs.v.words = 'purr, hum'"), &["hidden-word purr"]);
    check(&house("words.en.all = 'the lot'"), &["hidden-word the"]);
    check(
        &house("words.en.north = 'fore, ahead'"),
        &["hidden-word fore"],
    );
}
