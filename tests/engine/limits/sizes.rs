//! Files, numbers and jobs at the limits, and past them.

use super::{capped, copies, hall};
use crate::support::Scratch;

#[test]
#[ignore = "needs a release build"]
fn of_100_000_mistakes_a_hundred_are_shown_and_the_rest_counted() {
    let scratch = Scratch::new();
    let rooms = copies(
        100_000,
        "[rooms.room#]\ndescription = 'x'\nexits.up = 'ruum#'\n",
    );
    scratch.write("w.toml", hall(&rooms));
    for call in ["validate w.toml", "play w.toml"] {
        let shown = capped(&scratch, call, "").exits(1).stderr;
        assert_eq!(shown.matches("error[unknown-id]").count(), 100);
        assert!(shown.replace(',', "").contains("100000 errors"), "{shown}");
    }
}

#[test]
#[ignore = "needs a release build"]
fn a_line_of_100_megabytes_is_refused_in_a_world_and_in_a_game() {
    let (scratch, line) = (Scratch::new(), "a".repeat(100_000_000));
    scratch.write("w.toml", &line).write("w.ron", &line);
    for call in ["validate w.toml", "play w.ron", "convert w.ron v.toml"] {
        assert!(
            capped(&scratch, call, "")
                .exits(1)
                .stderr
                .contains("48 MiB")
        );
    }
    let lines = capped(&scratch, "play cloak --json", line + "\nwest\n")
        .exits(0)
        .json();
    assert_eq!(
        Vec::from_iter(lines.iter().map(|line| &line["turns"])),
        [0, 0, 1]
    );
}

#[test]
#[ignore = "needs a release build"]
fn a_file_of_the_largest_size_fits_in_memory_whatever_fills_it() {
    let scratch = Scratch::new();
    for (name, start, filler) in [
        ("w.toml", "a = ", "["),
        ("w.toml", "a = [", "1,"),
        ("w.toml", "", "a='\n"),
        ("w.toml", "", "1,2,3\n"),
        ("w.toml", "", "=\n"),
        ("w.toml", "a = '", "x"),
        ("w.toml", "", "x"),
        ("w.ron", "(a: ", "("),
        ("w.ron", "(a: [", "1,"),
        ("w.ron", "", "/*"),
    ] {
        eprintln!("{name}: {start}{filler}");
        let room = (48 << 20) - start.len();
        scratch.write(name, start.to_owned() + &filler.repeat(room / filler.len()));
        capped(&scratch, &format!("validate {name}"), "").exits(1);
    }
}

#[test]
fn a_long_file_of_something_else_is_given_up_on() {
    let scratch = Scratch::new();
    scratch.write("w.toml", "x =\n".repeat(200_001));
    let shown = capped(&scratch, "validate w.toml", "").exits(1).stderr;
    assert!(
        shown.contains("w.toml:200001:1") && shown.contains("has 1 error"),
        "{shown}"
    );
}

#[test]
fn millions_of_tiny_tables_fit_in_memory() {
    let scratch = Scratch::new();
    scratch.write(
        "w.toml",
        copies(35_000, &format!("k#{} = 1\n", ".a".repeat(60))),
    );
    capped(&scratch, "validate w.toml", "").exits(1);
}

#[test]
fn the_largest_numbers_can_be_played_and_one_more_is_refused() {
    let world = hall(
        "[player]\nhealth = 1000000\ncapacity = 1000000\nattack = 1000000\ndefence = 1000000\n\
         [items.gold]\nvalue = 1000000\nweight = 1000000\nat = 'hall'\n\
         [monsters.ogre]\nattack = 0\nvigilance = 20\nhealth = 1000000\nat = 'hall'",
    );
    let scratch = Scratch::new();
    scratch.write("w.toml", world);
    let last = &capped(&scratch, "play w.toml --json", "take gold\n")
        .exits(0)
        .json()[1];
    let numbers = ["health", "capacity", "score"].map(|key| last[key].as_i64().unwrap());
    assert_eq!(numbers, [1_000_000, 0, 1_000_000]);
    capped(
        &scratch,
        "play tictactoe --set cells=100000 --set user_starts=1",
        "",
    )
    .exits(0);
    for (call, limit) in [
        ("play w.toml --set player.attack=1000001", "1000000"),
        ("play tictactoe --set cells=100001", "100000"),
        ("play ludo --set length=100001", "100000"),
    ] {
        let shown = capped(&scratch, call, "").exits(1).stderr;
        assert!(shown.replace(',', "").contains(limit), "{shown}");
    }
}

#[test]
fn counters_stop_at_the_ends_of_their_range_and_survive_a_save() {
    let effects = "'up += up', 'down += down', 'score += up', 'health += up', 'health -= down',";
    let world = hall(&format!(
        "name = '{{up}} {{down}}'\n[variables]\nup = 1\ndown = -1\n\
         [rules.double]\nafter = 'turn'\nif = 'up + up > down - up'\ndo = [{}]",
        effects.repeat(70)
    ));
    let scratch = Scratch::new();
    scratch.write("w.toml", world);
    let lines = capped(
        &scratch,
        "play w.toml --json",
        "wait\nwait\nsave\nrestore\n",
    )
    .exits(0)
    .json();
    assert_eq!(lines[4]["score"], i64::MAX);
    assert_eq!(lines[4]["health"], lines[4]["max_health"]);
    let ends = format!("{} {}", i64::MAX, i64::MIN);
    assert!(lines[4]["text"].as_str().unwrap().contains(&ends));
}

#[test]
fn a_lamp_lights_a_crowded_room_as_it_does_an_empty_one() {
    let lit_after = |pebbles: usize| {
        let world = hall(&format!(
            "dark = true\nexits.down = 'pit'\n[rooms.pit]\ndescription = 'x'\ndark = true\nexits.up = 'hall'\n\
             [items.box]\ncontainer = true\nopen = true\nat = 'player'\n[items.lamp]\nlight = true\nat = 'box'\n\
             [items.moss]\nscenery = true\nat = ['hall', 'pit']\n{}",
            copies(pebbles, "[items.t#]\nat = 'player'\n")
        ));
        let script = "close box\nopen box\ndrop box\ndown\nup\n";
        let lines = capped(
            Scratch::new().write("w.toml", world),
            "play w.toml --json",
            script,
        )
        .json();
        Vec::from_iter(
            lines
                .iter()
                .map(|line| line["here"].to_string().contains("moss")),
        )
    };
    for pebbles in [0, 9] {
        assert_eq!(lit_after(pebbles), [true, false, true, true, false, true]);
    }
}

#[test]
fn a_reply_that_would_fill_the_memory_is_cut_and_the_game_goes_on() {
    let (name, details) = ("a".repeat(100_000), "{noun}".repeat(100_000));
    let world = hall(&format!(
        "[items.t]\nname = '{name}'\ndetails = '{details}'\nat = 'hall'"
    ));
    let world = textovka::World::from_source("w.toml", &world).unwrap();
    let mut game = textovka::Game::new(&world, 1).unwrap();
    let text = game.send("examine #t").text();
    assert!(text.len() >> 20 == 64 && text.ends_with("limit of 64 MiB.\n"));
    assert!(game.send("out").text().contains("you have won"));
}

#[test]
fn pairs_of_things_stop_filling_the_list_of_actions() {
    let things = |keys: &str| copies(400, &format!("[items.t#]\nat = 'player'\n{keys}\n"));
    let gifts = things("") + "[rules.no]\ninstead = 'give'\ndo = ['score -= 1']";
    for world in [hall(&things("container = true")), hall(&gifts)] {
        let world = textovka::World::from_source("w.toml", &world).unwrap();
        let listed = textovka::Game::new(&world, 1).unwrap().actions().len();
        // All the pairs would be 400 times 399.
        assert!((99_000..102_000).contains(&listed), "{listed}");
    }
}

#[test]
fn hours_of_work_are_refused_at_once() {
    let scratch = Scratch::new();
    // Each of the 10,000 fights is different, and as long as a fight can be.
    let arms = "[weapons.w#]\nattack = 10#\n[monsters.m#]\nattack = 10#\nvigilance = 1\nhealth = 1000000\n";
    let world = hall(&format!(
        "[player]\nhealth = 1000000\n{}",
        copies(100, arms)
    ));
    scratch.write("w.toml", world);
    for call in ["odds w.toml", "simulate w.toml --games 1000000000"] {
        assert!(capped(&scratch, call, "").exits(2).stderr.contains("hours"));
    }
}
