//! The command under caps on memory and processor time: worlds shaped to blow up naive code, the
//! limits, and streams that fail. `docs/robustness.md` says how to run the full sizes.

use std::ffi::OsStr;
use std::fs::File;
use std::os::unix::ffi::OsStrExt;
use std::process::{Command, Stdio};

use crate::support::{Run, Scratch};

/// In KiB and in seconds. The system ends a process that needs more, which fails the test.
const CAPS: &str = "ulimit -v 2097152 && ulimit -t 60";

const SCRIPT: &str = "look\ntake all\ninventory\nexamine t1\nask t0 about q1\ndrop all\nundo\n\
    east\ngo way1\ngo to r0\ngo to hall\nxyzzy\nmap\nsave\nrestore\nundo\n";

fn capped(scratch: &Scratch, call: &str, input: impl AsRef<[u8]>) -> Run {
    scratch.write("input", input);
    let output = Command::new("sh")
        .args(["-c", &format!("{CAPS} && exec \"$0\" {call} < input")])
        .arg(env!("CARGO_BIN_EXE_engine"))
        .current_dir(scratch.path(""))
        .env("ENGINE_DATA_DIR", scratch.path("data"))
        .env("LC_ALL", "C")
        .output()
        .unwrap();
    let stderr = String::from_utf8(output.stderr).unwrap();
    let Some(code @ 0..=3) = output.status.code() else {
        panic!("`{call}` ended with {}: {stderr:.500}", output.status);
    };
    let stdout = String::from_utf8(output.stdout).unwrap();
    Run {
        code,
        stdout,
        stderr,
    }
}

/// Numbers each copy of `text` where it has `#`, and puts the next number for `+1`.
fn copies(count: usize, text: &str) -> String {
    let copy = |at: usize| {
        text.replace("#+1", &(at + 1).to_string())
            .replace('#', &at.to_string())
    };
    (0..count).map(copy).collect()
}

/// A world that starts in a hall, whose table `rest` goes on with.
fn hall(rest: &str) -> String {
    format!(
        "start = 'hall'\n[rooms.street]\ndescription = 'x'\nending = 'win'\n\
         [rooms.hall]\ndescription = 'x'\nexits.out = 'street'\n{rest}"
    )
}

fn corridor(rooms: usize, rest: &str) -> String {
    let room = "[rooms.r#]\ndescription = 'x'\nexits.east = 'r#+1'\n";
    let end = format!("[rooms.r{rooms}]\ndescription = 'x'\nending = 'win'\n");
    format!("start = 'r0'\n{}{end}{rest}", copies(rooms, room))
}

fn shapes(count: usize) -> Vec<(&'static str, String)> {
    let many = |text| copies(count, text);
    let coins = many("[items.t#]\nname = 'gold coin'\nvalue = 1000000\nat = 'hall'\n");
    let ways =
        many("exits.way# = 'r#'\n") + &many("[rooms.r#]\ndescription = 'x'\nexits.back = 'hall'\n");
    let monsters = many("[monsters.t#]\nattack = 1\nvigilance = 1\nhealth = 1\nat = 'anywhere'\n");
    let jumps = many("[rules.t#]\nafter = 'enter r#'\ndo = ['move player to r#+1']\n");
    let late_headers = copies(10 * count, "[rooms.r#.exits]\nback = 'hall'\n")
        + &copies(10 * count, "[rooms.r#]\ndescription = 'x'\n");
    let lamp = "[items.lamp]\nlight = true\nat = 'hall'\n";
    vec![
        ("corridor", corridor(10 * count, "")),
        ("exits before their rooms", hall(&late_headers)),
        ("exits", hall(&ways)),
        ("things", hall(&coins)),
        (
            "things by lamplight",
            hall(&format!("dark = true\n{coins}{lamp}")),
        ),
        (
            "gifts",
            hall(&format!("{coins}[rules.no]\ninstead = 'give'\nsay = 'No.'")),
        ),
        (
            "verbs",
            hall(&many("[verbs.t#]\nwords = ['t#', 'do t#']\n")),
        ),
        (
            "one rule about every thing",
            hall(&format!(
                "{coins}[rules.no]\ninstead = [{}]\nsay = 'No.'",
                many("'take t#',")
            )),
        ),
        (
            "loot that falls among later things",
            hall(&format!(
                "[monsters.rat]\nattack = 0\nvigilance = 20\nhealth = 1\nat = 'hall'\n{}{coins}",
                copies(10 * count, "[items.loot#]\nat = 'rat'\n")
            )),
        ),
        (
            "boxes",
            hall(&many("[items.t#]\ncontainer = true\nat = 'hall'\n")),
        ),
        (
            "topics",
            hall(&format!(
                "[characters.t0]\nat = 'hall'\n{}",
                many("topics.q#.say = 'x'\n")
            )),
        ),
        (
            "scattered things",
            corridor(count, &many("[items.t#]\nat = 'anywhere'\n")),
        ),
        ("a monster for each room", corridor(count + 1, &monsters)),
        ("a chain of arrivals", corridor(count + 1, &jumps)),
    ]
}

fn every_subcommand_copes_with_the_shapes(count: usize) {
    for (name, world) in shapes(count) {
        eprintln!("{name}");
        let scratch = Scratch::new();
        scratch.write("w.toml", world);
        capped(&scratch, "play w.toml --seed 1", SCRIPT).exits(0);
        capped(&scratch, "play w.toml --seed 1 --json", "take all\n").exits(0);
        for call in [
            "convert w.toml w.ron",
            "validate w.toml w.ron",
            "map w.toml",
            "map w.toml -o w.svg",
            "odds w.toml",
            "simulate w.toml --seed 1 --games 2 --threads 2 --max-steps 20",
        ] {
            capped(&scratch, call, "").exits(0);
        }
        // Each world can be won, and a search may run out of its budget before it finds out how.
        assert_ne!(capped(&scratch, "solve w.toml", "").code, 1);
    }
}

#[test]
fn small_shapes_pass_through_every_subcommand() {
    every_subcommand_copes_with_the_shapes(3);
}

#[test]
#[ignore = "needs a release build"]
fn full_shapes_pass_through_every_subcommand() {
    every_subcommand_copes_with_the_shapes(10_000);
}

#[test]
#[ignore = "needs a release build"]
fn go_to_walks_a_ring_of_100_000_rooms() {
    let world = corridor(99_999, "").replace("ending = 'win'", "exits.east = 'r0'");
    let script = "east\n".repeat(100_000) + "go to r99999\nscore\n";
    let run = capped(Scratch::new().write("w.toml", world), "play w.toml", script).exits(0);
    assert!(run.stdout.replace(',', "").contains("199999"));
}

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
fn a_transcript_may_have_spaces_that_do_not_break() {
    let scratch = Scratch::new();
    capped(&scratch, "play cloak --record t.transcript", "west\n").exits(0);
    let pasted = scratch.read("t.transcript").replace("e ", "e\u{a0}");
    assert!(pasted.contains('\u{a0}'));
    capped(
        scratch.write("t.transcript", pasted),
        "test cloak t.transcript",
        "",
    )
    .exits(0);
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

/// A call of each subcommand that prints something, and the JSON form of those that have one.
const CALLS: [&str; 25] = [
    "play cloak",
    "play cloak --json",
    "play ludo",
    "play tictactoe",
    "validate cloak",
    "validate cloak --json",
    "simulate cloak --games 2",
    "simulate cloak --games 2 --json",
    "simulate ludo --games 2",
    "simulate tictactoe --games 2",
    "solve cloak",
    "solve ludo",
    "solve tictactoe --json",
    "odds pyramid --set player.health=1",
    "odds cloak --json",
    "map cloak",
    "scores",
    "test cloak west.txt",
    "list",
    "new new.toml",
    "convert cloak cloak.ron",
    "schema",
    "completions bash",
    "--help",
    "--version",
];

fn run_into(call: &str, stdout: Stdio, stderr: Stdio) -> (Option<i32>, String) {
    let scratch = Scratch::new();
    let mut command = scratch
        .write("west.txt", "west\n")
        .command(&Vec::from_iter(call.split(' ')));
    let output = command.stdout(stdout).stderr(stderr).output().unwrap();
    (
        output.status.code(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

fn closed_pipe() -> Stdio {
    std::io::pipe().unwrap().1.into()
}

fn full_disk() -> Stdio {
    File::create("/dev/full").unwrap().into()
}

#[test]
fn a_closed_pipe_is_no_error_and_a_full_disk_is_one() {
    for call in CALLS {
        let (code, shown) = run_into(call, closed_pipe(), Stdio::piped());
        assert!(
            code == Some(0) && !shown.contains("error"),
            "{call}: {code:?} {shown}"
        );
        let (code, shown) = run_into(call, full_disk(), Stdio::piped());
        assert!(
            code == Some(2) && shown.contains("No space left"),
            "{call}: {code:?} {shown}"
        );
    }
}

#[test]
fn a_failure_keeps_its_exit_code_when_it_cannot_be_shown() {
    for broken in [closed_pipe, full_disk] {
        for (call, expected) in [
            ("play ludo --set length=0", 1),
            ("map nowhere.toml", 2),
            ("dance", 2),
        ] {
            assert_eq!(
                run_into(call, Stdio::null(), broken()).0,
                Some(expected),
                "{call}"
            );
        }
    }
}

#[test]
fn a_verdict_outlives_a_closed_pipe() {
    for call in [
        "solve cloak --set rooms.foyer.ending=lose",
        "validate cloak --json --set start=nowhere",
        "test cloak west.txt --set rooms.foyer.ending=lose",
    ] {
        assert_eq!(
            run_into(call, closed_pipe(), Stdio::null()).0,
            Some(1),
            "{call}"
        );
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

#[test]
fn a_file_on_a_full_disk_is_an_error_that_names_it() {
    let scratch = Scratch::new();
    std::os::unix::fs::symlink("/dev/full", scratch.path("full.svg")).unwrap();
    for call in [
        "map cloak -o full.svg",
        "simulate ludo --games 2 --set max_length=2 --plot full.svg",
    ] {
        assert!(
            capped(&scratch, call, "")
                .exits(2)
                .stderr
                .contains("full.svg")
        );
    }
}

#[test]
fn bytes_that_are_not_text_are_refused_as_a_file_or_an_argument() {
    let scratch = Scratch::new();
    scratch.write("w.toml", b"\x81\xff\x00\xc3\n");
    for name in [
        "play", "validate", "simulate", "solve", "odds", "map", "test", "scores",
    ] {
        capped(&scratch, &format!("{name} w.toml"), "").exits(1);
        let mut command = scratch.command(&[name]);
        let output = command
            .arg(OsStr::from_bytes(b"\xff.toml"))
            .output()
            .unwrap();
        assert_eq!(output.status.code(), Some(2), "{name}");
    }
    capped(&scratch, "convert w.toml w.ron", "").exits(1);
    capped(&scratch, "test cloak w.toml", "").exits(1);
    for call in ["play pyramid", "play tictactoe"] {
        capped(&scratch, call, b"\x81\xff\x00\xc3\n\xed\xa0\x80").exits(0);
    }
}
