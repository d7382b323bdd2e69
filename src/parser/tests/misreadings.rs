//! A line does what it says or nothing, and then no turn passes.

use super::*;

const ROOM: &str = r#"
    languages = ["en", "cs"]
    start = "hall"
    [rooms.hall]
    name = { en = "Hall", cs = "Síň" }
    description = "A hall, next to the pantry."
    exits.in = "vault"
    exits.up = { to = "loft", aliases = { en = ["ladder"], cs = ["žebřík"] } }
    exits.north = { to = "cove", aliases = { en = ["cave"], cs = ["jeskyně"] } }
    exits.east = "pantry"
    [rooms]
    vault = { description = ".", exits = { out = "hall", down = "cove" } }
    loft = { description = ".", exits.down = "hall" }
    pantry = { description = ".", exits.west = "hall" }
    cove = { name = { en = "Cove", cs = "Zátoka" }, description = ".", exits = { south = "hall", up = "vault" } }
    [items]
    table = { name = { en = "table", cs = "stůl" }, at = "hall", surface = true }
    box = { name = { en = "box", cs = "bedna" }, at = "hall", container = true }
    mat = { at = "hall", fixed = true }
    ball = { name = { en = "blue ball", cs = "modrá koule" }, at = "player" }
    book = { name = { en = "new book", cs = "nová kniha" }, at = "hall" }
    amber = { name = { en = "amber", cs = "jantar" }, at = "player" }
    [weapons]
    dagger = { name = { en = "dagger", cs = "dýka" }, attack = 1, at = "player" }
    [characters]
    marta = { name = "Mrs Marta", at = "hall", topics.gull.say = "." }
    gull = { name = { en = "Mrs Gull", cs = "racek" }, at = "cove" }
    [rules]
    gift = { after = "give * marta", say = "." }
    hide = { instead = "put amber mat", say = "Hidden." }
    any = { after = "put", say = "." }
"#;

#[track_caller]
fn check_no_turn(language: &str, lines: &str) {
    let is_acted_on = |line: &&str| {
        let mut game = game(ROOM, 0);
        game.set_language(language);
        game.send(line).text().is_empty() || game.progress.state.hero.turns > 0
    };
    let wrong = Vec::from_iter(lines.split('|').filter(is_acted_on));
    assert!(wrong.is_empty(), "{wrong:?}");
}

#[test]
fn a_preposition_is_never_passed_over() {
    check_no_turn(
        "en",
        "get on table|get off table|get under the table|get up on table|get up table|\
        get out of box|get into box|take from box|put ball under table|put ball on box|put ball in table|\
        put ball with box|put ball behind box|put ball through box|drop on table|give ball from marta|pay for ball|\
        open box under table|look up marta|ask marta to leave|put ball under the floor|enter dagger",
    );
    check_no_turn(
        "cs",
        "dej kouli pod stůl|polož kouli za stůl|polož kouli na bednu|vezmi ze stolu|\
        vlez na stůl|vlez na mat|vlez do bedny|vezmi za stůl",
    );
    check_in(
        ROOM,
        "en",
        &[
            (
                "put ball on table|take ball off the table",
                "put ball table, take ball table",
            ),
            ("look under table", "examine table"),
            ("attack marta with the dagger", "!attack marta"),
        ],
    );
    assert_eq!(
        game(ROOM, 0).send("put amber under mat").text(),
        "Hidden.\n"
    );
}

#[test]
fn nobody_answers_for_one_who_is_absent() {
    check_no_turn(
        "en",
        "talk to gull|talk to zzzz|talk with gull|speak gull|talk to mrs gull|\
        ask mrs gull|ask mrs gull about amber|talk to gull about amber|talk to marta about|talk to me|talk to ted|talk to marta of spain|give amber to mrs gull|give mrs gull amber",
    );
    check_no_turn(
        "cs",
        "promluv s rackem|mluv na racka|promluv si s nikým|zeptej se racka na jantar",
    );
    check_in(
        ROOM,
        "en",
        &[(
            "talk about gull|ask about gull|ask marta gull",
            "ask marta gull, ask marta gull, ask marta gull",
        )],
    );
    check_in(
        ROOM,
        "cs",
        &[(
            "zeptej se na racka|promluv o gull",
            "ask marta gull, ask marta gull",
        )],
    );
}

#[test]
fn a_remedy_for_another_is_not_swallowed() {
    let world = format!(
        "{ROOM}\nnurse = {{ instead = 'use pill mat', say = 'Fizz.' }}
        [items.pill]\nheals = 1\nat = 'player'\n[items.wound]\nscenery = true\nat = 'player'"
    );
    let cases = [
        ("use pill on marta|use pill with table|use pill marta", ""),
        ("use pill", "use pill"),
        ("use pill on wound", "use pill wound"),
    ];
    check_in(&world, "en", &cases);
    check_in(&world, "cs", &[("použij pill na Martu", "")]);
    assert_eq!(game(&world, 0).send("use pill on mat").text(), "Fizz.\n");
}

#[test]
fn nothing_is_given_away_by_a_guess() {
    check_no_turn("en", "feed amber|feed the blue ball");
    check_no_turn("cs", "dej si jantar|podej si jantar|dej jantar sem");
    for lines in ["feed amber to marta", "feed amber|marta", "give amber"] {
        check_in(ROOM, "en", &[(lines, "give amber marta")]);
    }
}

#[test]
fn words_of_two_things_do_not_name_a_third() {
    check_no_turn("en", "take new ball|put blue box|use blue book|take news");
    check_no_turn("cs", "vezmi novou kouli|dej modrou bednu");
}

#[test]
fn nobody_goes_the_opposite_way() {
    check_no_turn(
        "en",
        "leave|exit|leave the cave|climb down the ladder|run from the cave|walk up to marta|go to the loft",
    );
    check_no_turn(
        "cs",
        "odejdi|vyjdi z jeskyně|slez dolů po žebříku|jdi z jeskyně",
    );
    check_in(
        ROOM,
        "en",
        &[
            ("in|get out of bed", "go in"),
            (
                "up the ladder|leave|enter the pantry|exit",
                "go up, go down, go east, go west",
            ),
            (
                "in|leave the vault|exit to the north",
                "go in, go out, go north",
            ),
        ],
    );
    check_in(
        ROOM,
        "cs",
        &[
            (
                "vejdi dovnitř|vyjdi ven|vyjdi nahoru|odejdi",
                "go in, go out, go up, go down",
            ),
            (
                "s|j|vrať se do zátoky|vrať se zpátky",
                "go north, go south, go north, go south",
            ),
        ],
    );
}

#[test]
fn the_obvious_is_understood() {
    check_in(
        ROOM,
        "en",
        &[
            ("take it all", "take table, take box, take book"),
            ("take all the things but the table", "take box, take book"),
            (
                "take box and book|drop them all",
                "take box, take book, drop box, drop book",
            ),
            (
                "rest again|look again|take book too",
                "rest, look, take book",
            ),
            ("put the book in my bag", "take book"),
            ("drop both", "drop ball, drop amber"),
            ("take both|give her it", ""),
        ],
    );
    check_in(
        ROOM,
        "cs",
        &[
            (
                "vezmi knihu i bednu|polož obojí",
                "take book, take box, drop book, drop box",
            ),
            ("vezmi stůl|vezmi obojí", "take table, take box, take book"),
            ("vezmi to všechno", "take table, take box, take book"),
            ("p kouli|dej jí jantar", "examine ball, give amber marta"),
            ("p kouli|dej ji Martě", "examine ball, give ball marta"),
            (
                "p kouli|dej jí to|dej jantar jí",
                "examine ball, give ball marta, give amber marta",
            ),
            ("dej knihu do batohu|odpočiň si znovu", "take book, rest"),
        ],
    );
    check("en", &[("take key|take both", "take brass, take key")]);
    let mut game = game(ROOM, 0);
    assert_eq!(
        game.send("look in my bag").text().to_owned(),
        game.send("i").text()
    );
}

#[test]
fn the_pyramid_is_entered_and_left_by_name() {
    let pyramid = include_str!("../../../worlds/pyramid.toml");
    check_in(
        pyramid,
        "en",
        &[
            ("enter the pyramid", "go in"),
            ("leave the pyramid", "go out"),
        ],
    );
    check_in(
        pyramid,
        "cs",
        &[
            ("vstup do pyramidy", "go in"),
            ("vyjdi z pyramidy", "go out"),
        ],
    );
}

#[test]
fn the_way_back_outlasts_undo_and_restore() {
    // Two visited rooms lead to the cove, so the way back cannot be guessed.
    check_in(
        ROOM,
        "en",
        &[
            (
                "in|down|south|undo|go back",
                "go in, go down, go south, go up",
            ),
            ("in|down|restart|undo|go back", "go in, go down, go up"),
        ],
    );
    let restored_from = |lines: &str, edit: fn(&str) -> String| {
        let (mut before, mut after) = (game(ROOM, 0), game(ROOM, 0));
        before.send(lines);
        after.restore(&edit(&before.save())).unwrap();
        after.send("go back");
        after.room().to_owned()
    };
    assert_eq!(restored_from("in. down", str::to_owned), "vault");
    assert_eq!(
        restored_from("up", |save| save.replace("came_from", "# came_from")),
        "hall"
    );
}

#[test]
fn help_tells_only_of_what_the_world_uses() {
    let help = |world: &str| game(world, 0).send("help").text().to_owned();
    let cloak = help(include_str!("../../../worlds/cloak.toml"));
    let pyramid = help(include_str!("../../../worlds/pyramid.toml"));
    for word in [
        "weapon", "monster", "MONSTER", "armour", "- rest:", "attack", "unlock", "SOMEONE",
    ] {
        assert!(!cloak.contains(word), "{word} in {cloak}");
    }
    for verb in ["go", "take", "drop", "wear", "put"] {
        assert!(cloak.contains(&format!("- {verb}")), "{verb}");
    }
    for verb in [
        "go", "take", "drop", "rest", "info", "help", "quit", "attack",
    ] {
        assert!(pyramid.contains(&format!("- {verb}")), "{verb}");
    }
}
