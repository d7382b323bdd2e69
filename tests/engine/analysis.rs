//! `engine map`, `engine odds`, and `engine simulate` for adventures.

use serde_json::json;

use crate::support::{Scratch, project};

/// Whoever goes north meets an ogre who cannot be beaten, and nothing leads to the garden.
const DEN: &str = "start = 'hall'
    rooms.hall = { description = '.', exits.north = 'den' }
    rooms.den.description = '.'
    rooms.garden = { description = '.', ending = 'win' }
    monsters.ogre = { attack = 1000, vigilance = 20, health = 9, at = 'den' }
    monsters.statue = { attack = 0, defence = 9, vigilance = 1, health = 1 }
    rules.bloom = { after = 'enter garden', say = 'Roses.' }";

/// Run it with `UPDATE=1` to draw the picture afresh.
#[test]
fn the_picture_of_the_pyramid_is_current() {
    let scratch = Scratch::new();
    scratch.run(&["map", "pyramid", "-o", "map.SVG"]).exits(0);
    let (drawn, path) = (scratch.read("map.SVG"), project("docs/images/pyramid.svg"));
    if std::env::var_os("UPDATE").is_some() {
        std::fs::write(&path, &drawn).unwrap();
    }
    let kept = std::fs::read_to_string(path).unwrap();
    assert!(
        kept.lines().eq(drawn.lines()),
        "docs/images/pyramid.svg is out of date: run this test with UPDATE=1"
    );
}

#[test]
fn a_map_follows_the_language_and_the_overrides() {
    let arguments = [
        "map",
        "pyramid",
        "--lang",
        "cs",
        "--ascii",
        "--set",
        "rooms.tomb.name=Sklep",
    ];
    let text = Scratch::new().run(&arguments).exits(0).stdout;
    assert!(
        ["Sypka", "Sklep", "Hlavni podlazi"]
            .iter()
            .all(|word| text.contains(word)),
        "{text}"
    );
}

#[test]
fn dot_names_rooms_by_id_and_points_one_way_exits() {
    let scratch = Scratch::new();
    scratch
        .write("den.toml", DEN)
        .run(&["map", "den.toml", "-o", "den.dot"])
        .exits(0);
    let dot = scratch.read("den.dot");
    assert!(
        dot.contains(r#""den" -> "hall" [headlabel="north", dir=back]"#),
        "{dot}"
    );
    assert!(
        dot.contains("(monster: ogre)") && dot.contains("(cannot be reached)"),
        "{dot}"
    );
}

#[test]
fn wrong_calls_say_what_is_wrong() {
    let calls: [(&[&str], &str); 5] = [
        (&["map", "pyramid", "-o", "map.png"], ".svg"),
        (&["map", "pyramid", "-o", "missing/map.svg"], "cannot write"),
        (&["map", "ludo"], "board game"),
        (&["odds", "tictactoe"], "board game"),
        (
            &["simulate", "pyramid", "--bot", "clever"],
            "careful, random",
        ),
    ];
    for (arguments, reason) in calls {
        let run = Scratch::new().run(arguments).exits(2);
        assert!(
            run.stdout.is_empty() && run.stderr.contains(reason),
            "{run:?}"
        );
    }
}

#[test]
fn odds_mark_a_standoff() {
    let scratch = Scratch::new();
    let run = scratch
        .write("den.toml", DEN)
        .run(&["odds", "den.toml", "--json"])
        .exits(0);
    let fight = |monster, standoff| json!({"weapon": null, "monster": monster, "win": 0.0, "cost": 0.0, "exact": true, "standoff": standoff});
    assert_eq!(
        run.json(),
        [json!({"fights": [fight("ogre", 0.0), fight("statue", 1.0)]})]
    );
    let text = scratch.run(&["odds", "den.toml"]).exits(0).stdout;
    assert!(
        text.contains("bare hands") && text.matches("standoff: 100%").count() == 1,
        "{text}"
    );
}

#[test]
fn a_simulation_names_the_killer_and_what_was_never_reached() {
    let scratch = Scratch::new();
    let arguments = [
        "simulate",
        "den.toml",
        "--games",
        "9",
        "--json",
        "--plot",
        "games.svg",
    ];
    let report = &scratch
        .write("den.toml", DEN)
        .run(&arguments)
        .exits(0)
        .json()[0];
    let expected = json!({
        "games": 9, "wins": 0, "losses": 9, "unfinished": 0, "mean_score": 0.0, "steps": 9,
        "lost_to": [{"cause": "monster", "id": "ogre", "room": "den", "games": 9}],
        "unreached_rooms": ["garden"], "unreached_rules": ["bloom"], "winning_scores": null,
    });
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(report.get(key), Some(value), "{key}");
    }
    roxmltree::Document::parse(&scratch.read("games.svg")).unwrap();
}

#[test]
fn a_simulation_is_the_same_on_any_number_of_threads() {
    let report = |bot, threads| {
        let arguments = [
            "simulate",
            "pyramid",
            "--json",
            "--seed",
            "3",
            "--games",
            "300",
            "--bot",
            bot,
            "--threads",
            threads,
        ];
        Scratch::new().run(&arguments).exits(0).json().remove(0)
    };
    let [careful, random] = ["careful", "random"].map(|bot| {
        let alone = report(bot, "1");
        assert_eq!(alone, report(bot, "3"));
        alone["mean_score"].as_f64().unwrap()
    });
    assert!(careful > 5.0 * random, "{careful} against {random}");
}

#[test]
fn ascii_cannot_turn_the_words_of_a_plot_into_markup() {
    let scratch = Scratch::new();
    let arguments = [
        "simulate",
        "den.toml",
        "--games",
        "2",
        "--ascii",
        "--plot",
        "games.svg",
        "--set",
        "messages.bots_plot_games=＜b＞",
    ];
    scratch.write("den.toml", DEN).run(&arguments).exits(0);
    let svg = scratch.read("games.svg");
    assert!(
        svg.contains("&lt;b&gt;") && roxmltree::Document::parse(&svg).is_ok(),
        "{svg}"
    );
}

#[test]
fn dot_cuts_a_string_that_graphviz_could_not_read_into_pieces() {
    let ways = Vec::from_iter((0..4000).map(|number| format!("way{number}")));
    let exits = String::from_iter(ways.iter().map(|way| format!("exits.{way} = 'den'\n")));
    let world = format!(
        "start = 'hall'\n[rooms.den]\ndescription = '.'\n[rooms.hall]\ndescription = '.'\n{exits}"
    );
    let scratch = Scratch::new();
    scratch.write("w.toml", world);
    scratch.run(&["map", "w.toml", "-o", "w.dot"]).exits(0);
    let dot = scratch.read("w.dot");
    assert!(dot.split('"').all(|piece| piece.len() < 16_384));
    assert!(dot.replace("\" + \"", "").contains(&ways.join(", ")));
}
