//! Each kind of edit that an author can make under an old save.

use super::*;

#[track_caller]
fn restored(save: &str, toml: &str) -> Game {
    let mut game = game_on(&Arc::default(), toml, &[]);
    game.restore(save).unwrap();
    // Whatever was mended must be something that a game could have saved.
    let mut again = game.clone();
    again.restore(&game.save()).unwrap();
    assert_eq!(again.progress, game.progress);
    game
}

/// Plays and saves in the crypt, and restores in the crypt as it is after the edits.
#[track_caller]
fn across(commands: &[&str], edits: &[(&str, &str)]) -> Game {
    restored(&save_after(CRYPT, commands), &edited(CRYPT, edits))
}

fn losses(game: &Game) -> Vec<&str> {
    let lines = game.reply().text().lines();
    lines
        .filter(|line| line.contains("no longer has") || line.contains("back at the start"))
        .collect()
}

#[test]
fn new_text_and_numbers_apply() {
    let edits = [
        ("Worn.", "Shiny."),
        ("value = 5", "value = 8"),
        ("health = 100", "health = 120"),
    ];
    let game = across(&["take coin", "knock"], &edits);
    assert!(game.reply().text().contains("Shiny."));
    assert_eq!((game.score(), game.health()), (8, 120 - 30));
    assert_eq!(losses(&game), [""; 0]);
}

#[test]
fn a_lowered_maximum_does_not_kill() {
    assert_eq!(
        across(&["knock"], &[("health = 100", "health = 40")]).health(),
        10
    );
    assert_eq!(
        across(&["knock"], &[("health = 100", "health = 20")]).health(),
        1
    );
}

#[test]
fn a_monster_keeps_its_wounds_and_survives_an_edit() {
    let save = save_after(CRYPT, &[]).replace("\n[end]", "\n[monsters.bat]\ndamage = 30\n[end]");
    for (health, left) in [("health = 80", 50), ("health = 30", 1), ("health = 5", 1)] {
        let game = restored(&save, &edited(CRYPT, &[("health = 50", health)]));
        let bat = game.view().world.entity("bat").unwrap().thing().unwrap();
        assert_eq!(game.view().duel(bat).unwrap().start.monster, left);
    }
}

#[test]
fn the_order_of_the_file_does_not_matter() {
    let commands = [
        "take bag and coin",
        "put coin in bag",
        "knock",
        "north",
        "open box",
        "east",
    ];
    let (head, tables) = CRYPT.split_once("[player]").unwrap();
    let mut reordered = head.to_owned();
    for table in format!("player]{tables}")
        .split("\n[")
        .collect::<Vec<_>>()
        .iter()
        .rev()
    {
        let (header, entries) = table.split_once('\n').unwrap();
        reordered += &format!(
            "[{header}\n{}\n",
            Vec::from_iter(entries.lines().rev()).join("\n")
        );
    }
    let save = save_after(CRYPT, &commands);
    let game = restored(&save, &reordered);
    assert!(holds(
        &game,
        "coin in bag and bag in player and box is open and rat is dead"
    ));
    assert!(holds(
        &game,
        "knocks == 1 and blessed and player in den and not nook is visited"
    ));
    assert_eq!(holds(&game, "gem in den"), save.contains("drawn = \"den\""));
}

#[test]
fn new_things_appear_and_leave_the_dice_and_the_draws_alone() {
    let before = across(&["north"], &[]);
    let game = across(
        &["north"],
        &[
            (
                "[items]",
                "[items]\npin = { at = 'anywhere' }\ncup = { at = 'hall' }\ndie = { at = 'box' }",
            ),
            (
                "[monsters]",
                "[monsters]\nimp = { attack = 1, vigilance = 1, health = 1, at = ['den', 'nook'] }",
            ),
        ],
    );
    assert!(holds(&game, "cup in hall and die in box and imp in nook"));
    assert!(holds(&game, "pin in hall or pin in den or pin in nook"));
    assert_eq!(holds(&game, "gem in den"), holds(&before, "gem in den"));
    assert_eq!(game.progress.dice, before.progress.dice);
}

#[test]
fn a_new_monster_gets_its_room_even_from_one_that_was_drawn_there() {
    let roaming = edited(
        CRYPT,
        &[(
            "health = 1, at = \"den\"",
            "health = 1, at = ['den', 'nook']",
        )],
    );
    let save = save_after(&roaming, &[]);
    let (taken, free) = if holds(&restored(&save, &roaming), "rat in den") {
        ("den", "nook")
    } else {
        ("nook", "den")
    };
    for at in [format!("'{taken}'"), format!("['{taken}']")] {
        let imp =
            format!("[monsters]\nimp = {{ attack = 1, vigilance = 1, health = 1, at = {at} }}");
        let game = restored(&save, &edited(&roaming, &[("[monsters]", &imp)]));
        assert!(holds(&game, &format!("imp in {taken} and rat in {free}")));
    }
}

#[test]
fn two_monsters_never_share_a_room() {
    let game = across(&["summon"], &[("at = \"den\" }", "at = \"nook\" }")]);
    assert!(holds(&game, "rat in nook and not bat in nook"));
}

#[test]
fn only_what_play_has_not_moved_follows_the_file() {
    let game = across(
        &["take coin"],
        &[
            ("at = \"gate\" }", "at = \"nook\" }"),
            ("[\"den\", \"nook\"]", "['hall']"),
        ],
    );
    assert!(holds(
        &game,
        "coin in player and bag in nook and gem in hall"
    ));
}

#[test]
fn what_was_deleted_is_dropped_with_one_line() {
    let edits = [
        ("bag = {", "# {"),
        ("hat = {", "# {"),
        ("knocks = 0", ""),
        ("\"knocks += 1\", ", ""),
    ];
    let game = across(&["take bag and coin", "put coin in bag", "knock"], &edits);
    assert_eq!(game.bag(), ["coin"]);
    assert_eq!(
        losses(&game),
        ["The world has changed since you saved, and no longer has: bag, hat, knocks."]
    );
}

#[test]
fn a_deleted_room_sends_the_player_to_the_start() {
    let edits = [
        ("nook = {", "# {"),
        (", west = \"nook\"", ""),
        (", \"nook\"]", "]"),
        ("to nook", "to den"),
    ];
    let game = across(&["take coin", "north", "west", "drop coin"], &edits);
    assert!(holds(
        &game,
        "player in gate and coin in gate and gem in den"
    ));
    assert!(
        matches!(losses(&game)[..], [line] if line.ends_with("nook. These now lie at your feet: coin. You are back at the start."))
    );
}

#[test]
fn a_room_that_became_an_ending_does_not_trap_the_player() {
    let game = across(
        &["north", "west"],
        &[("exits = { east = \"hall\" }", "ending = 'lose'")],
    );
    assert_eq!((game.room(), game.outcome()), ("gate", None));
}

#[test]
fn was_follows_a_renaming() {
    let edits = [
        ("\"hall\"", "\"nave\""),
        ("hall = {", "nave = { was = ['hall'],"),
        ("topics.coin", "topics.penny"),
        ("coin = {", "penny = { was = ['obol', 'coin'],"),
        ("monk = {", "abbot = { was = ['monk'],"),
    ];
    let mut game = across(
        &["ask monk about coin", "take coin", "north", "drop coin"],
        &edits,
    );
    assert!(holds(
        &game,
        "player in nave and penny in nave and nave is visited"
    ));
    assert_eq!(losses(&game), [""; 0]);
    play(&mut game, &["take penny", "south"]);
    assert!(
        !game
            .send("ask abbot about penny")
            .text()
            .contains("Keep it.")
    );
}

#[test]
fn a_renamed_rule_or_topic_stays_spent() {
    let edits = [
        ("id = \"crypt\"", "format = 2\nid = \"crypt\""),
        (
            "summoning = {",
            "calling = { was = 'summoning', say = 'Wings.',",
        ),
        ("topics.coin = {", "topics.money = { was = 'coin',"),
    ];
    let mut game = across(&["ask monk about coin", "summon"], &edits);
    assert_eq!(losses(&game), [""; 0]);
    assert!(!game.send("summon").text().contains("Wings."));
    assert!(
        !game
            .send("ask monk about money")
            .text()
            .contains("Keep it.")
    );
}

#[test]
fn variables_and_properties_follow_renaming_and_new_bounds() {
    let old = edited(
        CRYPT,
        &[
            (
                "id = \"crypt\"",
                "format = 2\nid = \"crypt\"\nproperties.luck = 0",
            ),
            ("\"blessed = true\"", "'luck of coin += 5'"),
        ],
    );
    let new = edited(
        &old,
        &[
            ("luck = 0", "fortune = { start = 0, max = 3, was = 'luck' }"),
            ("luck of coin", "fortune of penny"),
            (
                "\ncoin = {",
                "\npenny = { was = 'coin', light = 'hat is moved',",
            ),
            ("knocks = 0", "raps = { start = 0, was = 'knocks' }"),
            ("knocks +=", "raps +="),
        ],
    );
    let game = restored(&save_after(&old, &["knock", "drop hat"]), &new);
    assert!(holds(
        &game,
        "raps == 1 and fortune of penny == 3 and hat is moved"
    ));
    assert_eq!(losses(&game), [""; 0]);
}

#[test]
fn an_old_id_can_be_given_to_something_new() {
    let renamed = edited(
        CRYPT,
        &[(
            "\ncoin = {",
            "\ncoin = { at = 'gate' }\npenny = { was = ['coin'],",
        )],
    );
    assert_eq!(
        restored(&save_after(CRYPT, &["take coin"]), &renamed).bag(),
        ["penny", "hat"]
    );
    assert_eq!(
        restored(&save_after(&renamed, &["take coin"]), &renamed).bag(),
        ["coin", "hat"]
    );
}

#[test]
fn a_thing_may_change_its_kind() {
    let as_weapon = [
        ("\nbag = {", "\n# {"),
        ("[weapons]", "[weapons]\nbag = { attack = 9 }"),
    ];
    let game = across(&["take bag and coin", "put coin in bag"], &as_weapon);
    assert!(holds(&game, "coin in player and not coin in bag"));
    assert_ne!(
        holds(&game, "bag in player"),
        holds(&game, "club in player")
    );
    assert!(holds(&game, "bag in gate and club in gate"));

    let ogre = "[monsters]\nbag = { attack = 1, vigilance = 1, health = 1, at = 'nook' }";
    let game = across(
        &["take bag"],
        &[("\nbag = {", "\n# {"), ("[monsters]", ogre)],
    );
    assert!(holds(&game, "bag in nook"));
    assert!(losses(&game)[0].ends_with(": bag."));
}

#[test]
fn a_variable_that_changed_its_type_starts_afresh() {
    let game = across(
        &["knock"],
        &[
            ("blessed = false", "blessed = 7"),
            ("blessed = true", "blessed = 8"),
        ],
    );
    assert!(holds(&game, "blessed == 7 and knocks == 1"));
}

#[test]
fn a_new_first_weapon_does_not_replace_the_chosen_one() {
    let game = across(&["take axe", "north"], &[("club = {", "sword = {")]);
    assert!(holds(
        &game,
        "axe in player and sword in hall and not sword in player"
    ));
}

#[test]
fn new_loot_of_a_beaten_monster_lies_in_its_room() {
    let game = across(
        &["north", "east", "west"],
        &[("[items]", "[items]\ntail = { at = 'rat' }")],
    );
    assert!(holds(&game, "rat is dead and tail in den"));
}

#[test]
fn containers_that_an_edit_puts_in_a_circle_come_out_of_it() {
    let commands = ["take bag", "north", "open box", "put bag in box"];
    let game = across(
        &commands,
        &[("open = false, at = \"hall\"", "open = false, at = 'bag'")],
    );
    assert!(holds(&game, "bag in hall and box in hall"));
}

#[test]
fn what_can_no_longer_be_shut_or_worn_is_not() {
    let open_box = edited(CRYPT, &[("open = false", "open = true")]);
    let save = save_after(&open_box, &["wear hat", "north", "close box"]);
    let game = restored(
        &save,
        &edited(CRYPT, &[("open = false, ", ""), ("wearable = true, ", "")]),
    );
    assert!(!game.save().contains("worn") && !game.save().contains("closed"));
    assert!(save.contains("worn") && save.contains("closed"));
}

#[test]
fn a_thing_that_can_no_longer_be_carried_goes_back_to_its_place() {
    let journeys: [&[&str]; 3] = [
        &["take coin", "north"],
        &["take coin", "north", "drop coin"],
        &["take coin and bag", "put coin in bag", "north"],
    ];
    for commands in journeys {
        for key in ["scenery = true,", "fixed = true,"] {
            let game = across(commands, &[("value = 5,", key)]);
            assert!(holds(&game, "coin in gate and player in hall"));
            assert!(game.reply().text().contains("in their places: coin."));
        }
    }
    let offstage = ("value = 5, at = \"gate\"", "fixed = true");
    assert_eq!(across(journeys[0], &[offstage]).here(), ["coin", "box"]);
}

#[test]
fn scenery_stays_where_a_rule_has_put_it() {
    let edits = [
        ("value = 5,", "scenery = true,"),
        ("move bat to nook", "move coin to player"),
    ];
    let crypt = edited(CRYPT, &edits);
    assert!(holds(
        &restored(&save_after(&crypt, &["summon"]), &crypt),
        "coin in player"
    ));
}

#[test]
fn what_a_save_nests_too_deep_is_left_at_the_feet_of_the_player() {
    let jar = |at| format!("jar{at} = {{ container = true, at = 'nook' }}\n");
    let jars = format!("{}[weapons]", String::from_iter((0..=65).map(jar)));
    let nested = |at| format!("[items.jar{at}]\ninside = 'jar{}'\n", at - 1);
    let nested = format!("\n{}[end]", String::from_iter((1..=65).map(nested)));
    let save = save_after(CRYPT, &[]).replace("\n[end]", &nested);
    let game = restored(&save, &edited(CRYPT, &[("[weapons]", &jars)]));
    assert!(holds(&game, "jar64 in jar0 and jar65 in gate"));
}
