//! Things that can be switched, eaten, entered, driven, pushed, filled, or found.

use crate::Game;
use crate::testing::{game, holds};

fn with(more: &str) -> Game {
    let world = format!(
        "format = 2
        start = 'quay'
        regions.water = ['quay', 'lake']
        [rooms]
        quay.description = 'A quay.'
        quay.exits = {{ north = 'lake', east = 'lane', out = 'lane', down = 'hold' }}
        lake = {{ description = 'A lake.', exits.south = 'quay' }}
        lane = {{ description = 'A lane.', exits.west = 'quay' }}
        hold = {{ description = 'A hold.', dark = true, exits.up = 'quay' }}
        [items]
        coin.at = 'quay'
        pen.at = 'player'
        {more}"
    );
    game(&world, 1)
}

/// Each step is some commands, a part of the reply to them, and a condition that then holds. The
/// same must come of a game that is saved and restored before each step, and undo must go back.
#[track_caller]
fn check(more: &str, steps: &[(&str, &str, &str)]) -> Game {
    let mut played = with(more);
    for &(commands, reply, facts) in steps {
        let mut restored = with(more);
        restored.restore(&played.save()).unwrap();
        assert_eq!(restored.progress.state, played.progress.state, "{commands}");
        let before = played.progress.state.clone();
        let text = played.send(commands).text().to_owned();
        assert!(text.contains(reply), "`{commands}` gives:\n{text}");
        assert!(
            holds(&played, facts),
            "`{facts}` after `{commands}`:\n{text}"
        );
        let mut undone = played.clone();
        while undone.progress.state.hero.turns > before.hero.turns {
            undone.send("undo");
        }
        assert_eq!(undone.progress.state, before, "{commands}");
    }
    played
}

fn offered(game: &Game) -> Vec<String> {
    let commands = game.actions().into_iter().map(|it| game.command(it));
    commands.flatten().collect()
}

#[track_caller]
fn assert_offers(game: &Game, present: &[&str], absent: &[&str]) {
    let offered = offered(game);
    let has = |command: &&str| offered.iter().any(|it| it == command);
    assert!(
        present.iter().all(has) && !absent.iter().any(has),
        "{offered:?}"
    );
}

#[test]
fn a_switch_is_a_property_that_light_and_rules_can_use() {
    let torch = "torch = { at = 'player', switchable = true, light = 'torch is on' }
        [rules.flat]
        instead = 'pray'
        do = 'now torch is not on'";
    let game = check(
        torch,
        &[
            ("down", "too dark", "here is dark and torch is switchable"),
            ("turn off torch", "off already", "torch is not on"),
            ("light torch", "A hold.", "torch is on and here is not dark"),
            ("x torch", "It is switched on.", "true"),
            ("switch pen on", "no way to switch", "pen is not on"),
            ("pray", "Darkness closes in.", "torch is not on"),
            (
                "turn torch on. put out torch",
                "You switch off",
                "torch is not on",
            ),
        ],
    );
    assert_offers(
        &game,
        &["switch on torch"],
        &["switch off torch", "switch on pen"],
    );
}

#[test]
fn food_is_used_up_and_heals_whether_or_not_the_world_declares_the_verb() {
    let food = "bun = { at = 'quay', edible = true, heals = 5 }
        tea = { at = 'player', drinkable = true }
        [verbs.eat]
        words = 'scoff'
        [player]
        health = 20
        [rules.hunger]
        after = 'start'
        do = 'health -= 8'";
    check(
        food,
        &[
            ("drink bun", "cannot drink", "bun in quay"),
            (
                "scoff bun",
                "You eat the bun.",
                "bun is offstage and health == 17",
            ),
            (
                "drink tea",
                "You drink the tea.",
                "tea is offstage and health == 17",
            ),
        ],
    );
}

#[test]
fn going_tests_the_exit_and_then_gets_off_a_seat() {
    let stool = "stool = { at = 'quay', enterable = true }
        [rooms.yard]
        description = 'A yard.'
        exits.west = { to = 'lane', if = 'player in stool' }
        [rules.hop]
        instead = 'jump'
        do = 'move stool to yard'
        [rules.creak]
        after = 'get_out stool'
        say = 'Creak.'";
    let mut game = with(stool);
    game.send("sit. jump");
    assert!(holds(&game, "player in yard and player in stool"));
    let text = game.send("west").text().to_owned();
    assert!(text.starts_with("You get off the stool.\nCreak."), "{text}");
    assert!(holds(
        &game,
        "player in lane and stool in yard and turns == 3"
    ));
    check(
        stool,
        &[
            (
                "take stool. sit on stool",
                "on the ground",
                "not player in stool",
            ),
            (
                "drop stool. stand on stool",
                "You get on the stool.",
                "player in stool and player in quay",
            ),
            (
                "look",
                "You are on the stool.\n\nYou can see a coin.",
                "true",
            ),
            ("take stool", "get off the stool first", "stool in quay"),
            (
                "take coin. drop pen",
                "You drop",
                "coin is held and not pen in stool",
            ),
            ("stand up", "Creak.", "not player in stool"),
            ("climb stool. leave", "You get off", "player in quay"),
            ("sit down. out", "A lane.", "player in lane"),
        ],
    );
}

#[test]
fn a_closed_container_shuts_the_room_out() {
    let trunk = "trunk = { at = 'quay', enterable = true, container = true, open = false }";
    let game = check(
        trunk,
        &[
            ("enter trunk", "open the trunk first", "not player in trunk"),
            (
                "open trunk. get in trunk. drop pen",
                "You drop",
                "pen in trunk and coin is near",
            ),
            (
                "close trunk. look",
                "cannot see out.\nIn the trunk is a pen.",
                "coin is not near and pen is near",
            ),
            ("take coin", "coin", "coin in quay and not coin in player"),
            (
                "north",
                "open the trunk first",
                "player in trunk and player in quay",
            ),
            ("take pen. put pen in trunk", "You put", "pen in trunk"),
            ("open trunk", "A quay.", "coin is near"),
            ("close trunk", "You close", "true"),
        ],
    );
    assert_eq!(game.here(), ["pen", "trunk"]);
}

#[test]
fn a_vehicle_goes_along_within_its_region() {
    let boat = "boat = { at = 'quay', vehicle = 'water', container = true, fixed = true }
        crate = { at = 'boat', enterable = true }
        [rules.wet]
        instead = 'get_out boat'
        if = 'player in lake'
        say = 'Too wet.'
        [rules.wish]
        instead = 'pray'
        do = 'move player to boat'
        [rules.wreck]
        instead = 'kick boat'
        do = 'remove boat'";
    let game = check(
        boat,
        &[
            (
                "sit on crate",
                "get into the boat first",
                "not player in boat",
            ),
            (
                "board boat. east",
                "cannot take the boat that way",
                "player in quay",
            ),
            (
                "sit on crate. get out of boat",
                "get off the crate first",
                "player in crate",
            ),
            (
                "north",
                "A lake.",
                "player in crate and player in boat and boat in lake",
            ),
            ("drop pen", "You drop", "pen in boat"),
            (
                "stand. exit",
                "Too wet.",
                "player in boat and not player in crate",
            ),
            (
                "south. sit on crate. stand. get out. east",
                "A lane.",
                "boat in quay",
            ),
            ("pray", "A quay.\nYou are in the boat.", "player in boat"),
        ],
    );
    assert_offers(
        &game,
        &["go north", "get out boat", "enter crate"],
        &["go east"],
    );
    check(
        boat,
        &[(
            "enter boat. kick boat",
            "",
            "not player in boat and player in quay",
        )],
    );
}

#[test]
fn a_push_goes_as_walking_would() {
    let cart = "cart = { at = 'quay', pushable = 'water', surface = true, fixed = true }
        stool = { at = 'quay', enterable = true }
        [rules.guard]
        instead = 'go south'
        if = 'pen in cart'
        say = 'No pens.'
        [rules.squeak]
        after = 'push cart'
        do = 'score += 1'";
    let game = check(
        cart,
        &[
            ("push coin north", "cannot push", "player in quay"),
            (
                "push cart east",
                "cannot take the cart that way",
                "player in quay and score == 0",
            ),
            ("push cart west", "cannot go that way", "score == 0"),
            (
                "put pen on cart. sit. push cart n",
                "A lake.",
                "pen in lake and stool in quay and score == 1",
            ),
            ("push cart south", "No pens.", "cart in lake and score == 1"),
            (
                "take pen. push the cart to the south",
                "ahead of you",
                "cart in quay",
            ),
        ],
    );
    assert_offers(
        &game,
        &["push cart north"],
        &["push cart east", "push coin north"],
    );
}

#[test]
fn glass_lets_through_sight_and_light_but_no_hand() {
    let jar = "jar = { at = 'player', container = true, open = false, transparent = true }
        firefly = { at = 'jar', light = true }
        [verbs.admire]
        remote = true
        default = 'Lovely.'
        [rules]
        tickle = { after = 'touch firefly', do = 'score += 1' }
        tap = { instead = 'kiss firefly', if = 'firefly is not near', say = 'Glass.' }";
    let game = check(
        jar,
        &[
            (
                "down",
                "A hold.",
                "here is not dark and firefly is not near",
            ),
            ("i", "In the jar is a firefly.", "true"),
            ("take firefly", "open the jar first", "firefly in jar"),
            ("touch firefly", "open the jar first", "score == 0"),
            ("kiss firefly", "Glass.", "true"),
            (
                "admire firefly. listen to firefly",
                "Lovely.\n\nYou listen",
                "true",
            ),
            (
                "open jar. touch firefly. close jar",
                "You touch",
                "score == 1",
            ),
        ],
    );
    assert_offers(
        &game,
        &["examine firefly"],
        &["take firefly", "drop firefly"],
    );
}

#[test]
fn holds_counts_what_is_directly_there() {
    let things = "hook = { at = 'quay', surface = true, fixed = true, holds = 1 }
        bag = { at = 'quay', container = true }
        hat = { at = 'player', wearable = true, worn = true }
        [weapons.club]
        attack = 1
        at = 'quay'
        [player]
        holds = 2";
    check(
        things,
        &[
            (
                "take bag. take club. take coin",
                "no hand free",
                "club is held and coin is not held",
            ),
            ("take off hat", "no hand free", "hat is worn"),
            (
                "put pen in bag. take coin. take pen",
                "no hand free",
                "coin is held and pen in bag",
            ),
            (
                "put bag on hook. put coin on hook",
                "no more room on the hook",
                "pen in hook and coin is held",
            ),
        ],
    );
}

#[test]
fn a_part_goes_with_its_whole_and_is_not_in_it() {
    let case = "case = { at = 'quay', container = true, open = false }
        pocket = { part_of = 'case', container = true }
        ticket.at = 'pocket'
        tag.part_of = 'case'
        [rules.rip]
        instead = 'pull tag'
        do = 'move tag to here'";
    check(
        case,
        &[
            (
                "look",
                "You can see a coin and a case. In the pocket is a ticket.",
                "pocket is near",
            ),
            (
                "take pocket",
                "part of the case",
                "not pocket in case and count(* in case) == 0",
            ),
            (
                "take case. north. open case",
                "nothing inside",
                "pocket in lake and pocket in player",
            ),
            (
                "take ticket. drop tag",
                "part of the case",
                "ticket is held and tag is not held",
            ),
            (
                "pull tag. look. take tag",
                "You can see a tag.",
                "tag is held",
            ),
        ],
    );
}

#[test]
fn a_hidden_thing_is_found_once_and_has_not_moved_by_that() {
    let rug = "rug.at = 'quay'
        bun = { hidden_by = 'rug', edible = true, initial = 'A flat bun.' }";
    for command in [
        "search",
        "look under",
        "push",
        "move",
        "pull",
        "lift",
        "take",
    ] {
        let game = check(
            rug,
            &[
                ("x rug. touch rug", "", "bun is offstage"),
                (
                    &format!("{command} rug"),
                    "You find a bun.",
                    "bun in quay and bun is not moved",
                ),
                ("look", "A flat bun.", "true"),
                ("eat bun. search rug", "nothing new", "bun is offstage"),
            ],
        );
        assert_offers(&game, &[], &["search rug", "lift rug"]);
    }
    assert_offers(
        &with(rug),
        &["search rug", "look under rug"],
        &["search coin"],
    );
    assert_eq!(
        with(rug).send("look under rug").text().trim(),
        "You find a bun."
    );
}

#[test]
fn all_of_it_is_said_in_czech() {
    let world = "format = 2
        languages = ['cs']
        start = 'molo'
        rooms.molo = { description = 'Molo.', exits.north = 'molo' }
        [items]
        skrin = { name = 'skříň', at = 'molo', enterable = true, container = true, pushable = true }
        zidle = { name = 'židle', at = 'molo', enterable = true }
        lampa = { name = 'stará lampa', at = 'molo', switchable = true }
        buchta = { name = 'buchta', hidden_by = 'skrin', edible = true }";
    let mut game = game(world, 1);
    for (command, reply) in [
        ("podívej se pod skříň", "Nacházíš buchtu."),
        ("sněz buchtu", "Jíš buchtu."),
        ("rozsviť lampu", "Zapínáš starou lampu."),
        ("zapni lampu", "Stará lampa už je zapnutá."),
        ("vlez do skříně", "Lezeš do skříně."),
        ("sedni si na židli", "Vylézáš ze skříně.\nTeď jsi na židli."),
        ("vstaň", "Slézáš ze židle."),
        ("tlač skříň na sever", "Tlačíš skříň před sebou."),
    ] {
        let text = game.send(command).text().to_owned();
        assert!(text.starts_with(reply), "`{command}` gives:\n{text}");
    }
}

#[test]
fn a_loose_command_works_the_gadget_unless_a_rule_names_it() {
    let things = "boat = { at = 'quay', vehicle = 'water', container = true, fixed = true }
        cart = { at = 'quay', pushable = true, fixed = true }
        cup = { at = 'player', container = true }
        tea = { at = 'cup', drinkable = true }
        pill = { at = 'player', edible = true, heals = 1 }
        lamp = { at = 'player', switchable = true }
        wick.part_of = 'lamp'
        [rules]
        bitter = { instead = 'eat pill', say = 'Too bitter.' }
        flare = { instead = 'burn lamp', say = 'It flares.' }
        keel = { instead = 'drive south', say = 'Aground.' }";
    check(
        things,
        &[
            ("drag cart east", "A lane.", "cart in lane"),
            ("push cart to the quay", "A quay.", "cart in quay"),
            ("hide in boat. row north", "A lake.", "boat in lake"),
            ("row south", "Aground.", "boat in lake"),
            ("sit down", "in the boat already", "true"),
            ("south. row the boat north", "A lake.", "boat in lake"),
            ("drink from cup", "You drink the tea.", "cup is held"),
            ("use pill", "Too bitter.", "pill is held"),
            ("light lamp", "It flares.", "lamp is not on"),
            ("use lamp", "You switch on", "lamp is on"),
            ("switch off", "You switch off", "lamp is not on"),
            (
                "x lamp wick. x lamp's wick",
                "the wick.\n\nYou see nothing special about the wick",
                "true",
            ),
        ],
    );
}

#[test]
fn of_two_seats_none_is_guessed() {
    let seats =
        "bed = { at = 'quay', enterable = true }\nchair = { at = 'quay', enterable = true }";
    let mut game = check(
        seats,
        &[
            (
                "lie on bed. lie down",
                "on the bed already",
                "player in bed",
            ),
            (
                "climb down",
                "You get off",
                "player in quay and not player in bed",
            ),
            (
                "get on bed. climb off",
                "You get off",
                "not player in bed and not player in chair",
            ),
        ],
    );
    assert!(game.send("sit down").text().starts_with("Which"));
    game.send("chair");
    assert!(holds(&game, "player in chair"));
}

#[test]
fn what_is_worn_can_be_put_down_with_full_hands_and_a_quiet_rule_hides_no_find() {
    let things = "hat = { at = 'player', wearable = true, worn = true }
        note.hidden_by = 'coin'
        [player]
        holds = 1
        [rules.flip]
        after = 'lift coin'
        quiet = true
        say = 'Tails.'";
    check(
        things,
        &[
            ("drop hat", "You drop the hat.", "not hat in player"),
            ("lift coin", "You find a note.\nTails.", "note in quay"),
        ],
    );
}

#[test]
fn a_question_says_how_namesakes_differ() {
    let mut game = with(
        "one = { name = 'torch', at = 'quay', switchable = true }
        two = { name = 'torch', at = 'player', switchable = true, on = true }",
    );
    let text = game.send("x torch").text().to_owned();
    assert!(text.contains("1. torch\n2. torch (on) (carried)"), "{text}");
}

#[test]
fn a_pattern_in_the_players_words_is_told_the_verbs_id() {
    for (pattern, id) in [("turn on boat", "switch_on"), ("enter boat", "get_in")] {
        let text = format!("format = 2\nstart = 'quay'\nrooms.quay.description = 'x'
            items.boat = {{ at = 'quay', vehicle = true }}\nrules.it = {{ after = '{pattern}', say = 'x' }}");
        let error = crate::World::from_source("test.toml", &text).err().unwrap();
        assert!(error.to_string().contains(&format!("`{id}`")), "{error}");
    }
}
