//! Choices.

use super::two_rooms;
use crate::Game;
use crate::testing::game;

const GULL: &str = "
    [characters.gull]
    at = 'hall'
    [items.bar]
    at = 'hall'
    [verbs.hum]
    free = true
    [rules.chat]
    instead = 'talk gull'
    say = 'Well?'
    [rules.chat.choices]
    bird = { prompt = 'Ask', say = 'Sold.', once = true, again = true }
    north = { prompt = 'Be led', do = 'move player to den', again = true }
    [rules.chat.choices.threat]
    prompt = 'Threaten him!'
    if = 'bar in player'
    again = true
    choices.yes = { prompt = 'Go on', do = 'score += 1', once = true }
    choices.no = { prompt = 'Stop', if = 'score == 0' }
    [rules.watch]
    after = '*'
    if = 'turns > 20'
    do = 'score += 100'
";

fn after(line: &str) -> Game {
    let mut game = game(&format!("format = 2\n{}", two_rooms(GULL)), 1);
    game.send(line);
    game
}

#[test]
fn the_menu_numbers_what_can_be_picked() {
    let mut game = after("talk gull");
    assert_eq!(game.reply().text(), "Well?\n\n1. Ask\n2. Be led\n");
    let commands = game
        .actions()
        .into_iter()
        .filter_map(|action| game.command(action));
    let numbers = Vec::from_iter(commands.filter(|command| command.len() == 1));
    assert_eq!(numbers, ["1", "2"]);
    assert_eq!(game.send("1").text(), "Sold.\n\n1. Be led\n");
    assert_eq!(game.turns(), 2);
}

#[test]
fn a_key_picks_ahead_of_any_verb_and_being_moved_closes_the_menu() {
    let game = after("talk gull. north");
    let picked = game
        .reply()
        .events()
        .iter()
        .filter_map(|event| event.word("rule"));
    assert_eq!(Vec::from_iter(picked), ["chat", "chat.north"]);
    assert_eq!((game.room(), game.prompts().len()), ("den", 0));
}

#[test]
fn only_an_action_that_takes_a_turn_closes_the_menu() {
    let mut game = after("talk gull");
    for line in [
        "3",
        "0",
        "99999999999999999999999",
        "threat",
        "frob",
        "inventory",
        "hum",
        "take moon",
    ] {
        game.send(line);
        assert_eq!((game.turns(), game.prompts().len()), (1, 2), "{line}");
    }
    let stale = *game.actions().last().unwrap();
    game.send("wait");
    assert!(game.prompts().is_empty() && !game.clone().apply(stale));
    assert!(game.send("undo").text().ends_with("1. Ask\n2. Be led\n"));
}

#[test]
fn a_choice_comes_back_to_its_menu_after_its_own() {
    let mut game = after("take bar. talk gull. threaten him");
    assert_eq!(game.prompts(), ["Go on", "Stop"]);
    game.send("ano");
    assert_eq!((game.score(), game.prompts().len()), (1, 3));
    // Its own menu is now empty.
    game.send("3");
    assert_eq!(game.prompts(), ["Ask", "Be led", "Threaten him!"]);
}

#[test]
fn no_pattern_sees_a_pick() {
    let mut game = after(&"wait. ".repeat(20));
    game.send("talk gull. 1");
    assert_eq!(game.score(), 0);
    game.send("wait");
    assert_eq!(game.score(), 100);
}

#[test]
fn a_save_keeps_the_menu_through_a_renaming() {
    let save = after("take bar. talk gull. bird. threat").save();
    let renamed = GULL
        .replace("rules.chat", "rules.parley")
        .replace("say = 'Well?'", "was = 'chat'")
        .replace("choices.threat]", "choices.menace]\nwas = 'threat'");
    let mut game = game(&format!("format = 2\n{}", two_rooms(&renamed)), 1);
    assert!(
        game.restore(&save)
            .unwrap()
            .text()
            .ends_with("1. Go on\n2. Stop\n")
    );
    game.send("2");
    assert_eq!(game.prompts(), ["Be led", "Threaten him!"]);
}
