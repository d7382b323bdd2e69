use std::collections::BTreeSet;

use super::*;

fn waiting(text: &str) -> String {
    format!("variables.lit = true\nrules.r = {{ instead = 'wait', say = {text} }}")
}

fn waits(game: &mut Game, times: usize) -> String {
    String::from_iter((0..times).map(|_| game.send("wait").text().trim().to_owned()))
}

#[test]
fn a_sequence_stays_on_its_last_entry_and_a_cycle_starts_over() {
    for (text, expected) in [
        ("{ sequence = ['a', 'b', 'c'] }", "abcccc"),
        ("{ cycle = ['a', '', 'c'] }", "acac"),
        ("{ cycle = ['a', { cycle = ['x', 'y'] }] }", "axayax"),
        (
            "{ cycle = [{ en = 'a', cs = 'á' }, [{ if = 'lit', text = '{turns}' }]] }",
            "a1a3a5",
        ),
        ("{ en = { sequence = ['a', 'b'] }, cs = 'c' }", "abbbbb"),
    ] {
        assert_eq!(waits(&mut game("en", &waiting(text)), 6), expected);
    }
}

#[test]
fn a_shuffle_deals_every_entry_by_the_seed_and_rolls_no_dice() {
    let mut game = game("en", &waiting("{ shuffle = ['a', 'b', 'c'] }"));
    let mut orders = BTreeSet::new();
    for seed in 0..40 {
        game.restart(seed);
        let dice = game.progress.dice.clone();
        let round = waits(&mut game, 3);
        assert_eq!(BTreeSet::from_iter(round.chars()).len(), 3);
        assert_eq!(game.progress.dice, dice);
        game.restart(seed);
        assert_eq!(waits(&mut game, 3), round);
        orders.insert(round);
    }
    assert_eq!(orders.len(), 6);
}

#[test]
fn what_was_shown_is_undone_and_saved() {
    let toml = "[rooms.hall]\ndescription.sequence = ['One.', 'Two.', 'Three.', 'Four.']";
    let mut game = game("en", toml);
    assert_eq!(game.restart(0).text(), "One.\n");
    play(
        &mut game,
        "> l\nTwo.\n> l\nThree.\n> undo\nUndone: l\n\nTwo.",
    );
    let mut restored = super::game("en", toml);
    restored.restore(&game.save()).unwrap();
    assert_eq!(restored.progress, game.progress);
    play(
        &mut game,
        "> l\nThree.\n> undo\nUndone: l\n\nTwo.\n> undo\nUndone: l\n\nOne.",
    );
    play(&mut restored, "> l\nThree.");
}

#[test]
fn a_wrong_rotation_is_explained() {
    for (text, expected) in [
        ("{ cycle = [] }", "`cycle` has no entries"),
        ("{ cycle = 'a' }", "must be a list"),
        ("{ cycle = ['a'], shuffle = ['b'] }", "cannot go together"),
        ("{ cycle = ['a'], en = 'b' }", "has no key `en`"),
    ] {
        let error = error(&source(&waiting(text)));
        assert!(error.contains(expected), "{error}");
    }
    let old = source(&waiting("{ cycle = ['a'] }")).replace("format = 2", "");
    assert!(error(&old).contains("needs-format"));
}
