//! A world of format 1 plays the same once it says `format = 2`.

use crate::dice::{Dice, Roll};
use crate::testing::{Features, random_world, small_world, world};
use crate::{Game, Outcome, World};

#[test]
fn the_same_commands_win_with_the_line_added() {
    let small = (0..150).map(|seed| small_world(seed).0);
    let large = (0..40).map(|seed| random_world(seed, Features::Puzzles));
    let mut wins = 0;
    for (text, seed) in small.chain(large).zip(0..) {
        // Format 2 gives each `chance` other dice.
        let text = text.replace("chance 50", "true");
        let Ok(old) = World::from_source("test.toml", &text) else {
            continue;
        };
        if text.contains("format = 2") {
            continue;
        }
        let new = world(&format!("format = 2\n{text}"));
        let [mut old, mut new] = [old, new].map(|world| Game::new(&world, seed).unwrap());
        let mut dice = Dice::new(seed);
        for _ in 0..40 {
            let actions = old.actions();
            if actions.is_empty() {
                break;
            }
            let command = old.command(actions[dice.index(actions.len())]).unwrap();
            old.send(&command);
            let reply = new.send(&command).text().to_owned();
            assert!(
                old.progress == new.progress,
                "`{command}` gives:\n{reply}\n{text}"
            );
        }
        wins += usize::from(new.outcome() == Some(Outcome::Win));
    }
    assert!(wins >= 30, "only {wins} games were won");
}
