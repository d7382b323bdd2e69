//! Saves and undo at random points of random games.

use super::*;
use crate::dice::{Dice, Roll};
use crate::testing::{Features, random_world};

fn random_command(game: &Game, choice: &mut Dice) -> Option<String> {
    let actions = game.actions();
    let action = (!actions.is_empty() && game.outcome().is_none())
        .then(|| actions[choice.index(actions.len())])?;
    game.command(action)
}

fn wander(game: &mut Game, choice: &mut Dice, most: u32) -> Vec<crate::adventure::Progress> {
    let mut moments = Vec::new();
    for _ in 0..choice.between(0, most) {
        let Some(command) = random_command(game, choice) else {
            break;
        };
        let before = game.progress.clone();
        game.send(&command);
        moments.extend((game.progress != before).then_some(before));
    }
    moments
}

/// One game plays straight on. The other plays the same commands, but before each it strays and
/// comes back, by `restore`, by `undo` or in a new game.
#[test]
fn a_game_that_saves_restores_and_undoes_has_the_same_future() {
    let mut compared = 0;
    for seed in 0..60 {
        let features = if seed % 4 == 0 {
            Features::Basic
        } else {
            Features::Puzzles
        };
        let (toml, storage) = (random_world(seed, features), Arc::default());
        let mut straight = game_on(&storage, &toml, &[]);
        straight.restart(seed);
        let (mut straying, fresh) = (straight.clone(), game_on(&storage, &toml, &[]));
        let mut choice = Dice::new(seed);
        for _ in 0..30 {
            let Some(command) = random_command(&straight, &mut choice) else {
                break;
            };
            match choice.die(4) {
                1 => {
                    play(&mut straying, &["save"]);
                    wander(&mut straying, &mut choice, 5);
                    play(&mut straying, &["restore"]);
                }
                2 => {
                    play(&mut straying, &["save"]);
                    straying = fresh.clone();
                    play(&mut straying, &["restore"]);
                }
                _ => {
                    for moment in wander(&mut straying, &mut choice, 5).into_iter().rev() {
                        play(&mut straying, &["undo"]);
                        assert_eq!(straying.progress, moment, "world {seed}");
                    }
                }
            }
            assert_eq!(
                straying.send(&command).text(),
                straight.send(&command).text(),
                "world {seed}"
            );
            assert_eq!(straying.progress, straight.progress, "world {seed}");
            compared += 1;
        }
        straying.restore(&straight.save()).unwrap();
        assert_eq!(straying.progress, straight.progress, "world {seed}");
    }
    assert!(compared > 500, "only {compared} commands");
}

/// Random worlds share their ids, so each is the wildest edit of every other.
#[test]
fn a_save_opens_in_any_edit_of_its_world_and_plays_on() {
    let world = |seed| game_on(&Arc::default(), &random_world(seed, Features::Puzzles), &[]);
    let (mut game, mut choice) = (world(0), Dice::new(0));
    for seed in 1..120 {
        let mut edited = world(seed);
        if game.outcome().is_some() {
            game.restart(seed);
        }
        let (save, dice) = (game.save(), game.progress.dice.clone());
        edited
            .restore(&save)
            .unwrap_or_else(|reason| panic!("{seed}: {reason}\n{save}"));
        assert_eq!(edited.progress.dice, dice);
        wander(&mut edited, &mut choice, 20);
        game = edited.clone();
        edited.restore(&game.save()).unwrap();
        assert_eq!(edited.progress, game.progress, "world {seed}");
    }
}
