//! Which worlds share their saves and scores.

use crate::support::{Scratch, project};

const CASTLE: &str = "start = 'start'\n[rooms.start]\ndescription = 'A hall.'\nexits = { up = 'keep', out = 'moat' }\n\
    [rooms.keep]\ndescription = 'A keep.'\nexits.down = 'start'\n[rooms.moat]\ndescription = 'A moat.'\nending = 'win'\n";

fn space() -> String {
    CASTLE
        .replace("keep", "pod")
        .replace("moat", "void")
        .replace("hall", "bridge")
}

/// Leaves a save of so many turns, and a win.
fn play(scratch: &Scratch, world: &str, turns: usize) {
    let commands = "wait\n".repeat(turns) + "save\nout\n";
    scratch.run_with(&["play", world], commands).exits(0);
}

/// The turns of the world's save, and the number of its wins.
fn found(scratch: &Scratch, world: &str) -> (u64, usize) {
    let lines = scratch
        .run_with(&["play", world, "--json"], "restore\n")
        .exits(0)
        .json();
    let scores = scratch.run(&["scores", world, "--json"]).exits(0).json();
    (
        lines[1]["turns"].as_u64().unwrap(),
        scores[0]["heroes"].as_array().unwrap().len(),
    )
}

fn rename(scratch: &Scratch, from: &str, to: &str) {
    scratch.write(to, scratch.read(from));
    std::fs::remove_file(scratch.path(from)).unwrap();
}

#[test]
fn different_worlds_of_one_name_share_nothing() {
    let with_id = |world: &str| format!("id = 'world'\n{world}");
    for (one, other) in [
        (CASTLE.to_owned(), space()),
        (CASTLE.to_owned(), CASTLE.replace("A hall", "A bridge")),
        // As `engine new` names them.
        (with_id(CASTLE), with_id(&space())),
        (CASTLE.to_owned(), with_id(&space())),
    ] {
        let scratch = Scratch::new();
        scratch
            .write("castle/world.toml", one)
            .write("space/world.toml", other);
        play(&scratch, "castle/world.toml", 1);
        assert_eq!(found(&scratch, "space/world.toml"), (0, 0));
        play(&scratch, "space/world.toml", 2);
        assert_eq!(found(&scratch, "castle/world.toml"), (1, 1));
        assert_eq!(found(&scratch, "space/world.toml"), (2, 1));
    }
}

#[test]
fn neither_a_bundled_name_nor_another_worlds_place_brings_its_games() {
    let scratch = Scratch::new();
    play(scratch.write("pyramid.toml", CASTLE), "pyramid.toml", 1);
    assert_eq!(found(&scratch, "pyramid"), (0, 0));
    rename(&scratch, "pyramid.toml", "old.toml");
    assert_eq!(
        found(scratch.write("pyramid.toml", space()), "pyramid.toml"),
        (0, 0)
    );
    assert_eq!(found(&scratch, "old.toml"), (1, 1));
}

#[test]
fn a_world_keeps_its_games_through_moves_and_edits() {
    let scratch = Scratch::new();
    play(
        scratch.write("space/world.toml", space()),
        "space/world.toml",
        2,
    );
    play(scratch.write("a/world.toml", CASTLE), "a/world.toml", 1);
    let still_finds = |world| assert_eq!(found(&scratch, world), (1, 1), "{world}");
    scratch.write("copy/world.toml", CASTLE);
    still_finds("copy/world.toml");
    scratch.write("a/world.toml", CASTLE.replace("'A ", "'The "));
    still_finds("a/world.toml");
    rename(&scratch, "a/world.toml", "b/castle.toml");
    scratch.write(
        "b/castle.toml",
        scratch.read("b/castle.toml") + "[items.cup]\nat = 'keep'\n",
    );
    still_finds("b/castle.toml");
    scratch.write(
        "b/castle.toml",
        format!("id = 'fort'\n{}", scratch.read("b/castle.toml")),
    );
    still_finds("b/castle.toml");
    scratch.write("any.toml", format!("id = 'fort'\n{}", space()));
    still_finds("any.toml");
    assert!(scratch.run(&["scores", "fort"]).stdout.contains("1."));
}

#[test]
fn games_of_the_first_release_are_sorted_out_by_their_contents_and_paths() {
    let vault = std::fs::read_to_string(project("tests/frozen/saved-world.toml")).unwrap();
    let save = std::fs::read_to_string(project("tests/frozen/save-1.save")).unwrap();
    let of_castle = "format = 1\nworld = 'vault'\nseed = '1'\ndice = ['1', '2', '3', '4']\nvisited = ['start', 'keep']\n\
        player = { room = 'keep', max_health = 9, capacity = 9, damage = 0, points = 0, turns = 3, rests = 0 }\n[end]";
    let worlds = [
        ("castle/vault.toml", "mine", 3),
        ("vault/vault.toml", "default", 14),
    ];
    for order in [[0, 1], [1, 0]] {
        let scratch = Scratch::new();
        scratch
            .write(worlds[0].0, CASTLE)
            .write(worlds[1].0, vault.replace("id = \"vault\"", ""));
        scratch.write(
            "data/scores/vault.toml",
            std::fs::read(project("tests/frozen/scores-1.toml")).unwrap(),
        );
        for ((world, name, _), text) in worlds.into_iter().zip([of_castle, &save]) {
            let path = scratch.path(world).display().to_string();
            scratch.write(&format!("data/saves/vault/{name}.save"), text);
            scratch.write(&format!("data/unfinished/vault/{name}.save"), text);
            scratch.write(&format!("data/unfinished/vault/{name}.world"), path);
        }
        for (world, name, turns) in order.map(|index| worlds[index]) {
            let commands = format!("wait\nrestore {name}\n");
            let lines = scratch
                .run_with(&["play", world, "--resume", "--json"], commands)
                .exits(0)
                .json();
            assert_eq!(
                [&lines[0]["turns"], &lines[2]["turns"]],
                [turns; 2],
                "{world}"
            );
            assert_eq!(found(&scratch, world).1, 1, "{world}");
        }
        assert_eq!(found(&scratch, worlds[0].0).0, 0);
    }
}

#[test]
fn the_first_register_still_reads_and_a_damaged_one_is_kept_aside() {
    let scratch = Scratch::new();
    scratch.write(
        "data/worlds.json",
        std::fs::read(project("tests/frozen/worlds-1.json")).unwrap(),
    );
    play(scratch.write("moved.toml", CASTLE), "moved.toml", 1);
    assert!(
        scratch
            .path("data/saves/world-0badcafe/default.save")
            .exists()
    );
    play(scratch.write("data/worlds.json", "{"), "moved.toml", 1);
    assert_eq!(scratch.read("data/worlds.damaged-1"), "{");
}
