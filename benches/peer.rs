//! The same game in Inform 6, played by dfrotz, and in this engine.
//!
//! On Debian it needs the packages `inform6-compiler`, `inform6-library` and `frotz`. Elsewhere set
//! `DFROTZ` to the interpreter and `INFORM_LIB` to the library's folder.

use std::fmt::Write;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::measure::Target::{AtLeast, AtMost};
use crate::measure::{Bench, fastest, report};
use crate::playing::random_bot;
use crate::worlds::grid::{description, exits};

const ROOMS: usize = 1000;
const ITEMS: [&str; 5] = ["lamp", "key", "coin", "rope", "book"];

pub fn compare(bench: &Bench) {
    let setting = |name, default: &str| std::env::var(name).unwrap_or(default.to_owned());
    bench.write("grid.inf", &inform_source());
    bench.write("grid.toml", &world());
    let library = format!(
        "+include_path={}",
        setting("INFORM_LIB", "/usr/share/inform6/library")
    );
    let compiled = bench
        .program(
            "inform6",
            &["-v8", "-w", "-~S", &library, "grid.inf", "grid.z8"],
        )
        .output();
    assert!(
        compiled.is_ok_and(|output| output.status.success()),
        "Inform 6 is needed: see benches/peer.rs"
    );
    let dfrotz = || {
        bench.program(
            setting("DFROTZ", "/usr/games/dfrotz"),
            &["-m", "-p", "-q", "-w", "200", "grid.z8"],
        )
    };
    let engine = || bench.engine(&["play", "grid.toml"]);

    // The faster program gets the longer walk, so that both run long enough to time.
    let (short, long) = (Walk::of(10_000), Walk::of(500_000));
    bench.write("short", &short.script);
    bench.write("long", &long.script);
    bench.write("quit", "quit\ny\n");
    bench.write("name and quit", "Eva\nquit\n");
    short.check(
        &bench.output(&mut dfrotz(), Some("short")),
        "Taken.",
        "Dropped.",
    );
    long.check(
        &bench.output(&mut engine(), Some("long")),
        "You take",
        "You drop",
    );
    let (mut simulate, steps) = random_bot(bench);

    let [our_start, peer_start] = fastest(
        200,
        [
            &mut || bench.seconds(&mut bench.engine(&["play"]), Some("name and quit")),
            &mut || bench.seconds(&mut dfrotz(), Some("quit")),
        ],
    );
    let [peer, piped, simulated] = fastest(
        5,
        [
            &mut || bench.seconds(&mut dfrotz(), Some("short")),
            &mut || bench.seconds(&mut engine(), Some("long")),
            &mut || bench.seconds(&mut simulate, None),
        ],
    );
    let peer_rate = short.commands as f64 / (peer - peer_start);
    report(
        "play from a pipe against dfrotz",
        (long.commands as f64 / piped, peer_rate),
        "a second",
        AtLeast(100.0),
    );
    report(
        "simulate on one thread against dfrotz",
        (steps / simulated, peer_rate),
        "a second",
        AtLeast(1000.0),
    );
    report(
        "start the pyramid and quit, against dfrotz",
        (our_start * 1e3, peer_start * 1e3),
        "ms",
        AtMost(2.0),
    );
}

fn inform_source() -> String {
    let mut source = "Constant Story \"Grid\";\nConstant Headline \"^\";\nInclude \"parser\";\nInclude \"verblib\";\n".to_owned();
    for room in 0..ROOMS {
        write!(
            source,
            "Object room{room} \"Room {room}\" has light with description \"{}\"",
            description(room)
        )
        .unwrap();
        for (direction, to) in exits(room, ROOMS) {
            write!(source, ", {}_to room{to}", &direction[..1]).unwrap();
        }
        source += ";\n";
    }
    for item in ITEMS {
        writeln!(
            source,
            "Object the_{item} \"{item}\" room0 with name '{item}';"
        )
        .unwrap();
    }
    source + "[ Initialise; location = room0; lookmode = 2; ];\nInclude \"grammar\";\n"
}

fn world() -> String {
    let mut toml = "start = 'room0'\nbrief = true\n".to_owned();
    for room in 0..ROOMS {
        writeln!(
            toml,
            "[rooms.room{room}]\nname = 'Room {room}'\ndescription = '{}'",
            description(room)
        )
        .unwrap();
        for (direction, to) in exits(room, ROOMS) {
            writeln!(toml, "exits.{direction} = 'room{to}'").unwrap();
        }
    }
    toml + &ITEMS
        .map(|item| format!("[items.{item}]\nat = 'room0'\n"))
        .concat()
}

/// Commands that all succeed: about 40% moves, 30% taking or dropping, 15% `look`, 15% `inventory`.
#[derive(Default)]
struct Walk {
    script: String,
    commands: usize,
    takes: usize,
    drops: usize,
    last_room: usize,
}

impl Walk {
    fn of(commands: usize) -> Walk {
        let mut generator = Xoshiro256PlusPlus::seed_from_u64(1);
        let mut walk = Walk {
            commands,
            ..Walk::default()
        };
        let mut lying_in = [Some(0); ITEMS.len()];
        for _ in 0..commands {
            let at = |place| lying_in.iter().position(|room| *room == place);
            let (held, on_floor) = (at(None), at(Some(walk.last_room)));
            let line = match (generator.random_range(0..100), on_floor, held) {
                // Nobody walks off empty-handed, or there would soon be nothing to drop.
                (0..40, Some(item), None) | (40..70, Some(item), _) => {
                    (lying_in[item], walk.takes) = (None, walk.takes + 1);
                    format!("take {}", ITEMS[item])
                }
                (40..70, None, Some(item)) => {
                    (lying_in[item], walk.drops) = (Some(walk.last_room), walk.drops + 1);
                    format!("drop {}", ITEMS[item])
                }
                (0..70, ..) => {
                    let exits = exits(walk.last_room, ROOMS);
                    let (direction, to) = exits[generator.random_range(0..exits.len())];
                    walk.last_room = to;
                    format!("go {direction}")
                }
                (70..85, ..) => "look".to_owned(),
                _ => "inventory".to_owned(),
            };
            writeln!(walk.script, "{line}").unwrap();
        }
        walk.script += "quit\ny\n";
        walk
    }

    /// Refused commands must not pass for speed.
    fn check(&self, transcript: &str, taken: &str, dropped: &str) {
        assert_eq!(
            (
                transcript.matches(taken).count(),
                transcript.matches(dropped).count()
            ),
            (self.takes, self.drops)
        );
        assert!(
            transcript
                .rsplit("No. ")
                .next()
                .unwrap()
                .starts_with(&format!("{:05}", self.last_room))
        );
    }
}
