//! `engine solve` for adventures: its JSON, its exit codes, and that `play` agrees with it.

use serde_json::{Value, json};

use crate::support::Scratch;

const VAULT: &str = r#"
start = "hall"
languages = ["en", "cs"]
[rooms.hall]
description = "A hall."
exits = { north = { to = "vault", door = "gate" }, down = "well" }
[rooms.well]
description = "No way up."
[rooms.vault]
description = "A vault."
exits = { south = { to = "hall", door = "gate" }, up = "garden" }
[rooms.garden]
description = "Daylight."
ending = "win"
[doors.gate]
locked = true
key = "key"
[items.key]
at = "hall"
"#;

fn solve(scratch: &Scratch, arguments: &[&str], code: i32) -> Value {
    let run = scratch.run(&[&["solve", "--json"], arguments].concat());
    run.exits(code).json().remove(0)
}

/// The last object of a game played with these commands.
fn play(scratch: &Scratch, world: &str, seed: &Value, commands: &Value) -> Value {
    let lines = commands.as_array().unwrap().iter();
    let input: String = lines
        .map(|line| line.as_str().unwrap().to_owned() + "\n")
        .collect();
    let run = scratch.run_with(
        &["play", world, "--json", "--seed", &seed.to_string()],
        input,
    );
    run.exits(0).json().pop().unwrap()
}

fn vault() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("vault.toml", VAULT);
    scratch
}

#[test]
fn play_wins_by_the_walkthrough_and_gets_stuck_by_the_dead_end() {
    let scratch = vault();
    let answer = solve(&scratch, &["vault.toml", "--seed", "7"], 0);
    assert_eq!(answer["verdict"], "winnable");
    assert_eq!(
        [&answer["seed"], &answer["losing_seed"]],
        [&json!(7), &Value::Null]
    );
    assert_eq!([&answer["all_layouts"], &answer["complete"]], [true, true]);
    assert_eq!(
        play(
            &scratch,
            "vault.toml",
            &answer["seed"],
            &answer["walkthrough"]
        )["outcome"],
        "win"
    );
    let dead_end = &answer["dead_ends"][0];
    let stuck = play(
        &scratch,
        "vault.toml",
        &dead_end["seed"],
        &dead_end["commands"],
    );
    assert_eq!(
        [&stuck["room"], &stuck["outcome"]],
        [&json!("well"), &Value::Null]
    );
}

#[test]
fn a_walkthrough_is_in_the_language_of_play() {
    let answer = solve(&vault(), &["vault.toml", "--lang", "cs"], 0);
    assert_eq!(
        answer["walkthrough"],
        json!(["vezmi key", "jdi sever", "jdi nahoru"])
    );
}

#[test]
fn a_world_that_cannot_always_be_won_fails() {
    let scratch = vault();
    let never = solve(&scratch, &["vault.toml", "--set", "items.key.at=vault"], 1);
    assert_eq!(
        [&never["verdict"], &never["seed"], &never["walkthrough"]],
        [&json!("unwinnable"), &Value::Null, &json!([])]
    );
    scratch.write(
        "maybe.toml",
        VAULT.replace("at = \"hall\"", "at = [\"hall\", \"vault\"]"),
    );
    let sometimes = solve(&scratch, &["maybe.toml"], 1);
    assert_eq!(sometimes["verdict"], "sometimes");
    assert_eq!(
        play(
            &scratch,
            "maybe.toml",
            &sometimes["losing_seed"],
            &json!([])
        )["here"],
        json!(["gate"])
    );
}

#[test]
fn a_goal_asks_for_a_better_win() {
    let scratch = Scratch::new();
    let answer = solve(&scratch, &["orchard", "--goal", "score >= 65"], 0);
    let end = play(&scratch, "orchard", &answer["seed"], &answer["walkthrough"]);
    assert_eq!(
        [&end["outcome"], &end["score"]],
        [&json!("win"), &json!(65)]
    );
}

#[test]
fn a_budget_that_runs_out_decides_nothing() {
    let answer = solve(&Scratch::new(), &["lighthouse", "--budget", "0.000001"], 3);
    assert_eq!(
        [&answer["verdict"], &answer["complete"]],
        [&json!("unknown"), &json!(false)]
    );
}

#[test]
fn a_wrong_goal_or_budget_is_a_wrong_call() {
    let scratch = Scratch::new();
    let run = scratch
        .run(&["solve", "pyramid", "--goal", "maks in player"])
        .exits(2);
    assert!(
        run.stderr.contains("did you mean `mask`?"),
        "{}",
        run.stderr
    );
    assert!(
        scratch
            .run(&["solve", "pyramid", "--budget", "soon"])
            .exits(2)
            .stderr
            .contains("seconds")
    );
}

#[test]
fn a_search_that_stops_short_says_what_would_help() {
    let scratch = Scratch::new();
    // The number stays even, so the search for a 7 has no end.
    scratch.write(
        "even.toml",
        "start = 'hall'\n[variables]\nn = 0\n[rooms.home]\ndescription = 'x'\nending = 'win'\n\
         [rooms.hall]\ndescription = 'x'\nexits.north = { to = 'home', if = 'n == 7' }\n\
         exits.up = { to = 'hall', do = ['n += 2'] }\nexits.down = { to = 'hall', do = ['n -= 2'] }",
    );
    let stdout = scratch
        .run(&["solve", "even.toml", "--budget", "2"])
        .exits(3)
        .stdout;
    assert!(stdout.contains("both rises and falls"), "{stdout}");
    let hurried = scratch.run(&["solve", "lighthouse", "--budget", "0.000001"]);
    let stdout = hurried.exits(3).stdout;
    assert!(stdout.contains("raise --budget"), "{stdout}");
    assert!(stdout.contains("--from FILE"), "{stdout}");
}

#[test]
fn the_culprit_comes_with_its_line() {
    let answer = solve(&vault(), &["vault.toml"], 0);
    let dead_end = &answer["dead_ends"][0];
    let line = 1 + VAULT
        .lines()
        .position(|one| one.contains("down ="))
        .unwrap();
    assert_eq!(dead_end["culprit"], "the exit `down` from `hall`");
    assert_eq!(dead_end["location"]["file"], "vault.toml");
    assert_eq!(dead_end["location"]["line"], line);
}

#[test]
fn given_commands_that_win_are_the_walkthrough() {
    let scratch = vault();
    let commands = ["look", "vezmi key", "xyzzy", "n", "u"];
    let transcript = String::from_iter(commands.map(|one| format!("> {one}\n")));
    scratch.write(
        "mine.transcript",
        format!("@seed 9\n@lang cs\n{transcript}"),
    );
    let answer = solve(&scratch, &["vault.toml", "--from", "mine.transcript"], 0);
    assert_eq!(answer["seed"], 9);
    assert_eq!(answer["walkthrough"], json!(commands));
    assert_eq!(answer["not_understood"], json!([3]));
    assert_eq!(answer["dead_ends"][0]["commands"], json!(["jdi dolů"]));
}

#[test]
fn given_commands_that_stop_short_are_judged() {
    let scratch = vault();
    scratch.write("half.txt", "\u{feff}take key\r\n\r\n");
    let half = solve(&scratch, &["vault.toml", "--from", "half.txt"], 0);
    assert_eq!(
        half["walkthrough"],
        json!(["take key", "go north", "go up"])
    );

    scratch.write("lost.txt", "take key\n\ndown\nwait\nlook\n");
    let lost = solve(&scratch, &["vault.toml", "--from", "lost.txt"], 1);
    assert_eq!(lost["lost_at"], 2);
    let run = scratch.run(&["solve", "vault.toml", "--from", "lost.txt"]);
    let stdout = run.exits(1).stdout;
    assert!(
        stdout.contains("command 2, `down` (lost.txt:3)"),
        "{stdout}"
    );

    let run = scratch.run(&["solve", "vault.toml", "--from", "none.txt"]);
    assert!(run.exits(2).stderr.contains("none.txt"));
}

#[test]
fn rules_times_things_stay_within_the_memory() {
    let pair = |number| {
        format!(
            "[items.pebble{number}]\nat = 'hall'\n[rules.toss{number}]\nafter = 'drop *'\ndo = ['remove noun']\n"
        )
    };
    let scratch = Scratch::new();
    scratch.write(
        "w.toml",
        VAULT.to_owned() + &String::from_iter((0..3000).map(pair)),
    );
    let run = scratch
        .run(&["solve", "w.toml", "--memory", "1", "--budget", "60"])
        .exits(3);
    assert!(run.stdout.contains("raise --memory"), "{}", run.stdout);
}

#[test]
fn a_thing_that_is_used_up_takes_its_contents_along() {
    let world = VAULT.replace(", down = \"well\"", "");
    for kit in ["container = true", "surface = true\nfixed = true"] {
        let scratch = Scratch::new();
        scratch.write(
            "w.toml",
            format!("{world}[items.kit]\n{kit}\nheals = 5\nat = 'hall'"),
        );
        let answer = solve(&scratch, &["w.toml"], 0);
        let [dead_end] = &answer["dead_ends"].as_array().unwrap()[..] else {
            panic!("{answer}");
        };
        let commands = dead_end["commands"].as_array().unwrap();
        assert_eq!(commands.last().unwrap(), "use kit");
        let stuck = play(&scratch, "w.toml", &dead_end["seed"], &dead_end["commands"]);
        assert_eq!(
            [&stuck["here"], &stuck["bag"]],
            [&json!(["gate"]), &json!([])]
        );
        assert_eq!(answer["complete"], true);
    }
}

/// Both an exit and a rule lead to the lay-by, and the car that stands there wins the game.
const LAY_BY: &str = "start = 'field'
    rooms.field = { description = '.', exits.north = 'hedge' }
    rooms.hedge.description = '.'
    rooms.road = { description = '.', exits.north = 'layby' }
    rooms.layby = { description = '.', exits.south = 'road' }
    rooms.cab.description = '.'
    items.car = { fixed = true, at = 'layby' }
    verbs = { board = {}, alight = {}, drive = {}, vault = {} }
    rules.get_in = { instead = 'board', if = 'car in here', do = ['move player to cab'] }
    rules.get_out = { instead = 'alight', if = 'player in cab', do = ['move player to layby'] }
    rules.drive_off = { instead = 'drive', if = 'player in cab', do = ['end win'] }
    rules.over = { instead = 'vault', if = 'player in hedge', do = ['move player to road'] }
";

#[test]
fn a_reason_names_the_rule_in_the_way_and_overlooks_no_exit() {
    let reason = |world: String| {
        let answer = solve(Scratch::new().write("w.toml", world), &["w.toml"], 1);
        answer["reason"].as_str().unwrap().to_owned()
    };
    let forbidden = reason(format!(
        "{LAY_BY}rules.no_walking = {{ instead = 'go', say = 'No.' }}"
    ));
    assert!(forbidden.contains("`no_walking`"), "{forbidden}");
    let cut_off = reason(LAY_BY.replace(", exits.north = 'hedge'", ""));
    for reason in [forbidden, cut_off] {
        assert!(
            !reason.contains("only through the rule `get_out`"),
            "{reason}"
        );
    }
}

#[test]
fn json_spells_each_command_as_actions_does() {
    let scratch = Scratch::new();
    let locked_chest = "[items.chest]\nname = 'oak chest'\ncontainer = true\nlocked = true\nkey = 'key'\nat = 'hall'\n\
        [rules.found]\nafter = 'unlock chest with key'\ndo = ['end win']";
    scratch.write(
        "w.toml",
        VAULT.replace("ending = \"win\"", "") + locked_chest,
    );
    for (world, language) in [("cloak", "en"), ("orchard", "cs"), ("w.toml", "en")] {
        let answer = solve(&scratch, &[world, "--lang", language], 0);
        let commands = answer["walkthrough"].as_array().unwrap();
        let lines = Vec::from_iter(commands.iter().map(|line| line.as_str().unwrap()));
        let seed = answer["seed"].to_string();
        let call = ["play", world, "--json", "--lang", language, "--seed", &seed];
        let states = scratch.run_with(&call, lines.join("\n")).exits(0).json();
        assert_eq!(states.last().unwrap()["outcome"], "win");
        for (command, before) in commands.iter().zip(&states) {
            let listed = before["actions"].as_array().unwrap();
            assert!(listed.contains(command), "{command} is not in {listed:?}");
        }
    }
}
