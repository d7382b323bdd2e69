//! Properties, and the rest of what format 2 adds to rules.

use super::two_rooms;
use crate::Game;
use crate::testing::game;

const THINGS: &str = "
    [properties]
    hot = false
    price = { start = 0, min = 0 }
    [variables]
    pence = { start = 5, min = 0, max = 9 }
    [verbs]
    poke = {}
    hum = {}
    [items]
    bun = { at = 'hall', has = { hot = true, price = 2 } }
    pie = { at = 'box', has = { hot = true, price = 7 } }
    box = { at = 'hall', container = true, open = false }
    cup = { at = 'den', weight = 3 }
    ghost = {}
";

fn with_rules(rules: &str) -> Game {
    game(
        &format!("format = 2\n{}\n[rules]\n{rules}", two_rooms(THINGS)),
        1,
    )
}

#[track_caller]
fn assert_holds(game: &Game, conditions: &[&str]) {
    let view = game.view();
    for text in conditions {
        assert!(
            view.holds(&crate::check::condition(view.world, text).unwrap()),
            "{text}"
        );
    }
}

fn after(effects: &str) -> Game {
    let mut game = with_rules(&format!("r = {{ instead = 'hum', do = [{effects}] }}"));
    game.send("hum");
    game
}

fn reply(game: &mut Game, line: &str) -> String {
    game.send(line).text().trim_end().to_owned()
}

#[test]
fn a_purchase_changes_one_price_and_undo_takes_it_back() {
    let mut game = with_rules(
        "r.instead = 'poke'
        r.if = 'price of noun > 0 and price of noun <= pence'
        r.say = '{price of noun}p, leaving {pence - price of noun}p.'
        r.do = ['pence -= price of noun', 'price of noun = 0', 'move noun to player']",
    );
    assert_eq!(reply(&mut game, "poke bun"), "2p, leaving 3p.");
    game.send("open box. poke pie");
    assert_holds(
        &game,
        &[
            "pence == 3",
            "price of bun == 0",
            "price of pie == 7",
            "pie in box",
        ],
    );
    game.send("undo. undo. undo");
    assert_holds(&game, &["pence == 5", "price of bun == 2"]);
}

#[test]
fn a_number_stops_at_its_bounds_at_each_step() {
    let game = after("'pence += 20', 'pence -= 1', 'price of bun -= 5', 'price of bun += 1'");
    assert_holds(&game, &["pence == 8", "price of bun == 1"]);
}

#[test]
fn each_test_means_what_the_manual_says() {
    let mut game = with_rules("r = { after = 'turn', if = 'pie is moved or box is moved' }");
    assert_holds(
        &game,
        &[
            "bun is near and pie is not near and cup is not near",
            "ghost is offstage and cup is not offstage",
            "room of pie is hall and room of cup is not here",
            "count(* in hall) == 3 and count(hot in box) == 1 and count(* in player) == 0",
            "box is container and weight of cup == 3",
        ],
    );
    game.send("take box");
    assert_holds(
        &game,
        &[
            "box is held and pie is not held",
            "box is moved and pie is not moved",
            "count(* in player) == 2 and count(* in here) == 3",
        ],
    );
}

#[test]
fn what_is_missing_fails_every_test_and_stops_every_effect() {
    let game = after("'pence = price of noun', 'move bun to room of ghost', 'remove second'");
    assert_holds(
        &game,
        &[
            "pence == 5 and bun in hall",
            "not price of noun == 0 and not price of noun != 0",
            "noun is not hot and noun is not second",
            "not room of ghost is room of ghost",
        ],
    );
}

#[test]
fn effects_swap_remove_and_set() {
    assert_holds(&after("'swap pie and cup'"), &["cup in box", "pie in den"]);
    assert_holds(&after("'swap pie and box'"), &["pie in box", "box in hall"]);
    assert_holds(
        &after("'remove 1 hot from here'"),
        &["bun is offstage", "pie in box"],
    );
    assert_holds(
        &after("'remove 9 hot from hall'"),
        &["count(* in hall) == 1"],
    );
    let game = after("'now room of cup is hot', 'now bun is not hot'");
    assert_holds(&game, &["den is hot", "hall is not hot", "bun is not hot"]);
}

#[test]
fn a_table_among_the_effects_is_tested_when_it_is_reached() {
    let mut game = after(
        "'pence += 1', { if = 'pence == 6', say = 'Six.' }, { if = 'pence == 7', say = 'Seven.', do = 'pence = 0' }",
    );
    assert_eq!(game.reply().text(), "Six.\n");
    assert_eq!(reply(&mut game, "hum"), "Seven.");
    assert_holds(&game, &["pence == 0"]);
}

#[test]
fn a_property_in_a_pattern_stands_for_what_has_it_now() {
    let mut game = with_rules(
        "cool = { instead = 'poke hot', say = 'Cooled.', do = 'now noun is not hot' }
        grab = { instead = 'take', except = 'take hot', say = 'Too cold.' }",
    );
    let pokes = |game: &Game| {
        let commands = game
            .actions()
            .into_iter()
            .filter_map(|action| game.command(action));
        Vec::from_iter(commands.filter(|command| command.starts_with("poke")))
    };
    assert_eq!(pokes(&game), ["poke bun"]);
    assert_eq!(reply(&mut game, "take box"), "Too cold.");
    game.send("take bun");
    assert_eq!(reply(&mut game, "poke bun"), "Cooled.");
    assert_ne!(reply(&mut game, "poke bun"), "Cooled.");
    assert_eq!(pokes(&game), [""; 0]);
    assert_holds(&game, &["bun is held"]);
}

#[test]
fn a_rule_that_asks_for_the_second_thing_lists_its_pairs() {
    let mut game =
        with_rules("r = { instead = 'poke box', if = 'second is hot', say = 'With {second}!' }");
    let commands = game
        .actions()
        .into_iter()
        .filter_map(|action| game.command(action));
    let pokes = Vec::from_iter(commands.filter(|command| command.starts_with("poke")));
    assert_eq!(pokes.len(), 1, "{pokes:?}");
    assert_eq!(reply(&mut game, &pokes[0]), "With bun!");
}

#[test]
fn try_acts_within_the_turn_by_the_other_rules() {
    let mut game = with_rules(
        "a = { instead = 'take box', do = ['try open noun', 'try take cup', 'try take noun'] }
        b = { after = 'open box', do = 'pence = 0' }",
    );
    game.send("take box");
    assert_holds(
        &game,
        &[
            "box is open and box is held",
            "cup in den",
            "pence == 0",
            "turns == 1",
        ],
    );
}

#[test]
fn a_long_chain_of_tries_ends() {
    let link = |n: usize| format!("r{n} = {{ instead = 'hum', do = ['score += 1', 'try hum'] }}\n");
    let mut game = with_rules(&String::from_iter((0..3000).map(link)));
    game.send("hum");
    assert_eq!(game.score(), 65);
}

#[test]
fn leaving_comes_before_entering() {
    let mut game = with_rules(
        "a = { after = 'enter den', say = 'In.' }
        b = { after = 'leave hall', say = 'Out.' }",
    );
    assert!(!game.restart(1).text().contains("Out."));
    assert!(reply(&mut game, "north").starts_with("Out.\nIn.\n"));
    assert!(!reply(&mut game, "south").contains("Out."));
}

#[test]
fn a_quiet_rule_hides_the_report_only_when_it_runs() {
    let mut game =
        with_rules("r = { after = 'open box', if = 'turns == 0', quiet = true, say = 'Creak.' }");
    assert_eq!(reply(&mut game, "open box"), "Creak.");
    assert!(reply(&mut game, "close box. open box").contains("You open the box"));
    assert!(!game.reply().text().contains("Creak."));
}

#[test]
fn a_free_verb_takes_no_turn() {
    let world = two_rooms("[verbs.hum]\nfree = true\n[rules.r]\nafter = 'turn'\ndo = 'score += 1'");
    let mut game = game(&format!("format = 2\n{world}"), 1);
    game.send("hum. wait. hum");
    assert_holds(&game, &["turns == 1", "score == 1"]);
}

#[test]
fn a_rule_has_dice_of_its_own() {
    let coin = |id| format!("{id} = {{ after = 'turn', if = 'chance 50', say = '{id}!' }}\n");
    let tosses = |rules: String, id: &str| {
        let mut game = with_rules(&rules);
        Vec::from_iter((0..400).map(|_| game.send("wait").text().contains(&format!("{id}!"))))
    };
    let alone = tosses(coin("b"), "b");
    assert_eq!(alone, tosses(coin("a") + &coin("b"), "b"));
    assert_ne!(alone, tosses(coin("a") + &coin("b"), "a"));
    // Four standard deviations are 40.
    assert!(alone.iter().filter(|&&heads| heads).count().abs_diff(200) < 40);
}
