//! Listing the actions where thousands of rules meet thousands of things or exits.

use std::collections::BTreeSet;

use super::{capped, copies, hall};
use crate::support::Scratch;

/// Trying each rule on each thing would take a debug build far more than its time.
const MANY: usize = 12_000;

/// The listed commands that start with `verb`, without the marks before ids.
fn listed(world: &str, verb: &str) -> BTreeSet<String> {
    let scratch = Scratch::new();
    scratch.write("w.toml", hall(world));
    let state = capped(&scratch, "play w.toml --json", "")
        .exits(0)
        .json()
        .remove(0);
    let commands = state["actions"].as_array().unwrap().iter();
    commands
        .map(|command| command.as_str().unwrap().replace('#', ""))
        .filter(|command| command.starts_with(verb))
        .collect()
}

fn numbered(start: &str, numbers: impl Iterator<Item = usize>) -> BTreeSet<String> {
    numbers.map(|number| format!("{start}{number}")).collect()
}

fn things(count: usize) -> String {
    copies(count, "[items.t#]\nat = 'hall'\n") + "[verbs.poke]\n[variables]\nnever = false\n"
}

#[test]
fn rules_with_the_same_star_name_each_thing_or_exit_once() {
    let rules = |keys: &str| copies(MANY, &format!("[rules.r#]\n{keys}\nsay = 'x'\n"));
    let used = listed(&(things(MANY) + &rules("after = 'use *'")), "use");
    assert!(used == numbered("use t", 0..MANY));
    let never = rules("instead = 'take *'\nif = 'never'\nonce = true");
    let fixed = things(MANY).replace("at =", "fixed = true\nat =");
    assert!(listed(&(fixed + &never), "take").is_empty());
    let shut = copies(MANY, "exits.w# = { to = 'street', if = 'turns < 0' }\n");
    assert!(listed(&(shut + &rules("instead = 'go *'")), "go w") == numbered("go w", 0..MANY));
}

#[test]
fn a_long_list_of_exceptions_is_heeded_in_the_list_and_in_the_turn() {
    let all_but_the_last = copies(MANY - 1, "'use t#', ");
    let rule = format!("[rules.r]\nafter = 'use *'\nexcept = [{all_but_the_last}]\nsay = 'Click.'");
    let world = things(MANY) + &rule;
    assert_eq!(listed(&world, "use"), numbered("use t", MANY - 1..MANY));
    let world = textovka::World::from_source("w.toml", &hall(&world)).unwrap();
    let mut game = textovka::Game::new(&world, 1).unwrap();
    for (thing, is_caught) in [(0, false), (MANY - 2, false), (MANY - 1, true)] {
        let reply = game.send(&format!("use #t{thing}")).text();
        assert_eq!(reply.contains("Click."), is_caught, "{reply}");
    }
}

#[test]
fn past_a_million_steps_a_star_names_things_whatever_the_condition() {
    let world = |count| {
        let rule = "[rules.r#]\ninstead = 'poke *'\nif = 'noun in player'\nsay = 'x'\n";
        things(count) + "[items.stick]\nat = 'player'\n" + &copies(count, rule)
    };
    assert_eq!(
        listed(&world(100), "poke "),
        BTreeSet::from(["poke stick".to_owned()])
    );
    assert_eq!(listed(&world(2000), "poke ").len(), 2001);
}

#[test]
fn rules_that_each_pair_one_thing_with_all_stop_filling_the_list() {
    let rules = copies(2000, "[rules.r#]\ninstead = 'give * to t#'\nsay = 'x'\n");
    let world = textovka::World::from_source("w.toml", &hall(&(things(2000) + &rules))).unwrap();
    let listed = textovka::Game::new(&world, 1).unwrap().actions().len();
    assert!((99_000..102_000).contains(&listed), "{listed}");
}

fn topics_leave_the_list_as_they_are_used_up(characters: usize, lines: usize) {
    let topics = copies(200, "topics.q# = { say = 'x', once = true }\n");
    let character = |number| format!("[characters.c{number}]\nat = 'hall'\n{topics}");
    let scratch = Scratch::new();
    scratch.write(
        "w.toml",
        hall(&String::from_iter((0..characters).map(character))),
    );
    let states = capped(
        &scratch,
        "play w.toml --json",
        copies(lines, "ask c0 about q#\n"),
    );
    let last = states.exits(0).json().pop().unwrap();
    let commands = last["actions"].as_array().unwrap().iter();
    let commands = commands.map(|command| command.as_str().unwrap().to_owned());
    let left = BTreeSet::from_iter(commands.filter(|command| command.starts_with("ask c0 ")));
    assert_eq!(left, numbered("ask c0 about q", lines..200));
}

#[test]
fn the_topics_of_one_character_are_listed() {
    topics_leave_the_list_as_they_are_used_up(1, 2);
}

/// To compare each topic's command with every other topic would take minutes.
#[test]
#[ignore = "needs a release build"]
fn the_topics_of_thirty_characters_are_listed_line_after_line() {
    topics_leave_the_list_as_they_are_used_up(30, 150);
}
