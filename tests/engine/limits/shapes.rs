//! Worlds that are shaped to blow up naive code.

use super::{capped, copies, hall};
use crate::support::Scratch;

const SCRIPT: &str = "look\ntake all\ninventory\nexamine t1\nask t0 about q1\ndrop all\nundo\n\
    east\ngo way1\ngo to r0\ngo to hall\nxyzzy\nmap\nsave\nrestore\nundo\n";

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
        (
            "a rule for each exit",
            hall(&(ways + &many("[rules.no#]\ninstead = 'go *'\nif = 'chance 1'\nsay = 'x'\n"))),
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
