//! The order of a turn, patterns, conditions and effects.

use super::*;
use crate::Outcome;
use crate::testing::game;

/// The lines of a reply that rules said, which the tests mark with a `!`.
fn shouts(text: &str) -> String {
    Vec::from_iter(
        text.lines()
            .filter(|line| line.starts_with('!'))
            .map(|line| &line[1..]),
    )
    .join(" ")
}

#[test]
fn rules_run_in_the_order_of_a_turn_and_then_of_the_file() {
    let mut game = start(
        &(rat(0, 0, 20, 1)
            + "[rules]
        tick = { after = 'turn', say = '!turn{turns}' }
        beaten = { after = 'defeat *', say = '!defeat' }
        entered = { after = 'enter den', say = '!enter{turns}' }
        any = { after = '*', say = '!any' }
        went = { after = 'go north', say = '!went' }
        begun = { after = 'start', say = '!start' }"),
    );
    assert_eq!(shouts(&game.text), "start");
    assert_eq!(
        shouts(game.play("north", &[1, 1])),
        "any went enter0 defeat turn1"
    );
    assert_eq!(shouts(game.play("west", &[])), "turn2");
}

#[test]
fn the_first_instead_rule_that_holds_comes_before_every_check() {
    let mut game = start(
        "[items.statue]\nat = 'hall'\nfixed = true\n[rules]
        never = { instead = 'take statue', if = 'false', say = '!never' }
        first = { instead = ['take', 'go west', 'drop'], except = 'drop statue', say = '!first' }
        second = { instead = '* statue', say = '!second' }
        later = { after = 'take', say = '!after' }",
    );
    let replies =
        ["take statue", "west", "drop statue"].map(|command| game.play(command, &[]).to_owned());
    assert_eq!(replies, ["!first\n", "!first\n", "!second\n"]);
}

#[test]
fn a_condition_is_tested_when_reached_and_say_comes_before_do() {
    let mut game = start(
        "[variables]\nn = 0\n[rules]
        a = { after = 'wait', say = '!a{n}', do = ['n += 2'] }
        b = { after = 'wait', if = 'n == 2', say = '!b{n}', once = true, do = ['n = 0'] }",
    );
    assert_eq!(
        [(); 2].map(|()| shouts(game.play("wait", &[]))),
        ["a0 b2", "a0"]
    );
}

#[test]
fn end_stops_everything() {
    let mut game = start(
        "[rules]
        a = { after = 'go', do = ['end win', 'score += 1'] }
        b = { after = ['go', 'enter den', 'turn'], say = '!late' }",
    );
    assert!(!game.play("north", &[]).contains("A den."));
    assert_eq!(
        (shouts(&game.text), game.game.score(), game.game.outcome()),
        (String::new(), 0, Some(Outcome::Win))
    );
}

#[test]
fn chance_is_rolled_only_when_reached() {
    let mut game =
        start("[rules.luck]\nafter = 'turn'\nif = 'player in den and chance 30'\nsay = '!lucky'");
    game.play("wait", &[]);
    assert_eq!(shouts(game.play("north", &[30])), "lucky");
    assert_eq!(shouts(game.play("wait", &[31])), "");
}

#[test]
fn rules_that_send_the_player_to_and_fro_run_once_a_turn() {
    let mut game = start("[rules]
        there = { after = 'enter den', say = '!back', do = ['move player to hall'] }
        back = { after = 'enter hall', if = 'turns > 0', say = '!forth', do = ['move player to den'] }");
    game.play("wait", &[]);
    assert_eq!(shouts(game.play("north", &[])), "back forth");
    assert_eq!(
        (game.game.room(), game.text.matches("A den.").count()),
        ("den", 1)
    );
}

#[test]
fn moving_the_player_is_an_arrival() {
    let mut game = start(
        &(rat(0, 9, 5, 1)
            + "[rules]\nfall = { after = 'wait', do = ['move player to den'] }
        sink = { after = 'turn', if = 'turns == 2', do = ['move player to pit'] }"),
    );
    assert!(game.play("wait", &[6]).contains("A den."));
    assert!(game.play("look", &[]).contains("Spikes."));
    assert_eq!(game.game.outcome(), Some(Outcome::Lose));
}

#[test]
fn move_ignores_capacity_but_keeps_the_world_possible() {
    let mut game = start(&(sword(1, 0) + &rat(0, 9, 1, 1) + "
        [monsters.bat]\nattack = 0\nvigilance = 1\nhealth = 1
        [weapons.axe]\nattack = 2
        [items]
        crate = { container = true, weight = 50 }
        box = { container = true, at = 'crate', value = 4 }
        [rules.all]
        instead = 'wait'
        do = ['move crate to player', 'move crate to box', 'move axe to player', 'move bat to den']"));
    game.play("wait", &[]);
    assert_eq!(
        (game.game.bag(), game.game.here(), game.game.score()),
        (vec!["crate", "box"], vec!["sword"], 4)
    );
    game.play("north", &[2]);
    assert_eq!(game.game.here(), ["rat"]);
}

#[test]
fn health_stops_at_its_maximum_and_zero_loses() {
    let mut game =
        start("[rules.sting]\nafter = 'wait'\ndo = ['health += 500', 'health -= 99 + turns']");
    game.play("wait", &[]);
    assert_eq!((game.game.health(), game.game.outcome()), (1, None));
    game.play("wait", &[]);
    assert_eq!(
        (game.game.health(), game.game.outcome()),
        (0, Some(Outcome::Lose))
    );
}

#[test]
fn counters_stop_at_the_ends_of_their_range() {
    let mut game = start("[variables]\nup = 1\ndown = -1\n[items.gem]\nat = 'player'\nvalue = 9
        [rules.double]\nafter = 'turn'\nsay = '!{up} {down}'\ndo = ['up += up', 'down = down + down', 'score += up', 'health += up']");
    (0..70).for_each(|_| _ = game.play("wait", &[]));
    assert_eq!(shouts(&game.text), format!("{} {}", i64::MAX, i64::MIN));
    assert_eq!(game.game.score(), i64::MAX);
}

#[test]
fn conditions_hold_as_the_language_says() {
    let world = "[regions]\nhouse = ['hall', 'den']\n[variables]\nn = 3\nyes = true\n[items]
        bag = { at = 'player', container = true, open = false }
        coin.at = 'bag'
        hat = { at = 'player', wearable = true, worn = true }
        sky = { at = 'house', scenery = true }
        ghost = {}\n";
    let true_ones = [
        "coin in bag",
        "coin in player",
        "coin in hall",
        "hat in house",
        "player in here",
        "here in house",
        "sky in den",
        "hat is worn",
        "hall is visited",
        "yes or yes and false",
        "not false and yes",
        "n - 1 + turns == 2",
        "health >= 100",
        "noun in player",
    ];
    let false_ones = [
        "bag in bag",
        "bag in coin",
        "coin in den",
        "ghost in house",
        "sky in pit",
        "bag is open",
        "bag is locked",
        "den is visited",
        "here is dark",
        "(yes or yes) and false",
        "not yes or false",
        "n != 3",
        "n < 3",
        "score > 0",
    ];
    for (conditions, expected) in [(true_ones, "yes"), (false_ones, "")] {
        for condition in conditions {
            let mut game = start(&format!(
                "{world}[rules.ask]\ninstead = 'examine'\nif = '{condition}'\nsay = '!yes'"
            ));
            assert_eq!(
                shouts(game.play("examine hat", &[])),
                expected,
                "{condition}"
            );
        }
    }
}

#[test]
fn only_actions_and_what_a_lone_star_catches_take_a_turn() {
    let turns_after = |rule: &str, line: &str| {
        let mut game = game(&two_rooms(&format!("[items.coin]\nat = 'den'\n{rule}")), 0);
        game.send(line);
        game.progress.state.hero.turns
    };
    let star = "[rules.any]\ninstead = '*'\nsay = 'No.'";
    for line in [
        "",
        "dance",
        "take blorb",
        "info",
        "i",
        "score",
        "help",
        "undo",
        "take",
        "go nowhere",
    ] {
        assert_eq!(turns_after(star, line), 0, "{line}");
    }
    assert_eq!(turns_after(star, "take coin"), 1);
    assert_eq!(
        turns_after("[rules.any]\ninstead = 'take'\nsay = 'No.'", "take coin"),
        0
    );
    assert_eq!(
        turns_after(&format!("{star}\nexcept = 'take'"), "take coin"),
        0
    );
    assert_eq!(turns_after("", "west"), 1);
}
