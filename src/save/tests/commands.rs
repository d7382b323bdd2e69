//! Names, the list of saves, and `--set`.

use super::*;

#[test]
fn a_name_is_the_rest_of_the_line_unless_a_command_follows() {
    let cases = [
        ("save", "default", "gate"),
        ("save Před  Bránou", "pred branou", "gate"),
        ("please save this one", "this one", "gate"),
        ("save v1.2", "v1.2", "gate"),
        ("save ../../n", "../../n", "gate"),
        ("save ..", "..", "gate"),
        ("save \"cats and dogs\"", "cats and dogs", "gate"),
        ("save north", "north", "gate"),
        ("save here. north", "here", "hall"),
        ("save then north", "default", "hall"),
        ("north, save late", "late", "hall"),
    ];
    for (line, name, room) in cases {
        let storage = Arc::<InMemory>::default();
        let mut game = game_on(&storage, CRYPT, &[]);
        play(&mut game, &[line]);
        assert_eq!(
            (storage.names().unwrap(), game.room()),
            (vec![name.to_owned()], room),
            "{line}"
        );
    }
}

#[test]
fn saves_are_listed_and_found_whatever_the_case_and_the_accents() {
    let storage = Arc::<InMemory>::default();
    let mut game = game_on(&storage, CRYPT, &[]);
    assert_eq!(game.send("saves").text(), "There are no saved games.\n");
    play(
        &mut game,
        &["north", "ulož Síň", "south", "save", "načti SIN"],
    );
    assert_eq!(game.room(), "hall");
    storage.write("torn", "").unwrap();
    let list = "Saved games:\n- default (steps: 2)\n- Síň (steps: 1)\n- torn (cannot be opened: it is cut short)\n";
    assert_eq!(game.send("saves").text(), list);
    assert_eq!(
        game.send("restore x").text(),
        format!("There is no save called \"x\".\n{list}")
    );
}

#[test]
fn a_lost_game_does_not_replace_a_save() {
    let mut game = game_on(&Arc::default(), CRYPT, &[]);
    play(&mut game, &["save", "knock", "knock", "knock", "knock"]);
    assert!(game.send("save").text().contains("cannot be saved"));
    play(&mut game, &["restore"]);
    assert_eq!((game.health(), game.outcome()), (100, None));
}

#[test]
fn a_save_brings_its_overrides_and_is_not_ranked() {
    let storage = Arc::default();
    play(
        &mut game_on(&storage, CRYPT, &[]),
        &["take coin", "save plain"],
    );
    play(
        &mut game_on(&storage, CRYPT, &["items.coin.value=70"]),
        &["take coin", "save rich"],
    );
    let mut game = game_on(&storage, CRYPT, &[]);
    play(&mut game, &["restore rich"]);
    assert_eq!((game.score(), game.is_ranked()), (70, false));
    play(&mut game, &["restore plain"]);
    assert_eq!((game.score(), game.is_ranked()), (5, true));

    let mut game = game_on(&storage, CRYPT, &["items.coin.value=9"]);
    play(&mut game, &["restore rich"]);
    assert_eq!(game.score(), 9);
}

#[test]
fn an_override_that_the_world_no_longer_takes_is_dropped() {
    let storage = Arc::default();
    play(
        &mut game_on(
            &storage,
            CRYPT,
            &["monsters.rat.health=9", "player.health=40"],
        ),
        &["save"],
    );
    let mut game = game_on(&storage, &edited(CRYPT, &[("rat = {", "# {")]), &[]);
    assert!(
        game.send("restore")
            .text()
            .contains("no longer has: --set monsters.rat.health=9.")
    );
    assert_eq!((game.health(), game.is_ranked()), (40, false));
}

#[test]
fn undo_takes_back_a_restart_or_a_restore_and_then_what_came_before() {
    let storage = Arc::default();
    play(
        &mut game_on(&storage, CRYPT, &["items.coin.value=70"]),
        &["take coin", "save rich"],
    );
    let mut game = game_on(&storage, CRYPT, &[]);
    let mut past = Vec::new();
    for command in [
        "take coin",
        "restart 3",
        "north",
        "restore rich",
        "knock",
        "restart",
    ] {
        past.push((
            command,
            game.progress.clone(),
            game.score(),
            game.is_ranked(),
        ));
        play(&mut game, &[command]);
    }
    while let Some((command, progress, score, is_ranked)) = past.pop() {
        assert!(
            game.send("undo")
                .text()
                .starts_with(&format!("Undone: {command}\n"))
        );
        assert_eq!(
            (&game.progress, game.score(), game.is_ranked()),
            (&progress, score, is_ranked)
        );
    }
    assert!(game.send("undo").text().contains("nothing to undo"));
}

#[test]
fn only_the_last_ten_games_that_were_left_are_kept() {
    let mut game = game_on(&Arc::default(), CRYPT, &[]);
    (1..=20).for_each(|seed| _ = game.send(&format!("restart {seed}")));
    play(&mut game, &["undo"; 20]);
    assert_eq!(game.progress.seed, 10);
}

#[test]
fn a_resumed_game_owns_up_to_a_reply_that_is_cut() {
    let long = "x".repeat(1 << 20);
    let pebbles = (0..65).map(|number| format!("p{number} = {{ value = 1, at = 'gate' }}\n"));
    let items = format!(
        "[messages]\nitem_value = '{long}'\n[items]\n{}",
        String::from_iter(pebbles)
    );
    let mut game = game_on(&Arc::default(), &edited(CRYPT, &[("[items]", &items)]), &[]);
    game.restore(&save_after(CRYPT, &[])).unwrap();
    assert!(game.reply().text().ends_with("limit of 64 MiB.\n"));
}
