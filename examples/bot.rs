//! A bot that learns the pyramid by trial and error: `cargo run --release --example bot`.
//!
//! At each step it clones the game, plays each clone on at random, and takes the action that began
//! the best of those futures. A clone has the same dice, so a future that it has seen comes true.

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use textovka::{Action, Game, Outcome, World};

const TRIES: usize = 2000;
const LONGEST_TRY: usize = 200;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut game = Game::new(&World::bundled("pyramid")?, 1).ok_or("not an adventure")?;
    for action in best_plan(&game, TRIES) {
        println!("{}", game.command(action).ok_or("the plan went wrong")?);
        game.apply(action);
    }
    println!("{:?} with {} points", game.outcome(), game.score());
    Ok(())
}

fn best_plan(start: &Game, tries: usize) -> Vec<Action> {
    let mut generator = Xoshiro256PlusPlus::seed_from_u64(1);
    let (mut best, mut best_score) = (Vec::new(), -1);
    let mut game = start.clone();
    for step in 0.. {
        for _ in 0..tries {
            let mut future = game.clone();
            let actions = play_at_random(&mut future, &mut generator);
            if future.outcome() == Some(Outcome::Win) && future.score() > best_score {
                best_score = future.score();
                best.truncate(step);
                best.extend(actions);
            }
        }
        let Some(&action) = best.get(step) else { break };
        game.apply(action);
    }
    best
}

fn play_at_random(game: &mut Game, generator: &mut Xoshiro256PlusPlus) -> Vec<Action> {
    let step = || {
        game.actions()
            .choose(generator)
            .copied()
            .inspect(|&action| _ = game.apply(action))
    };
    std::iter::from_fn(step).take(LONGEST_TRY).collect()
}

#[test]
fn the_plan_wins_with_some_treasure() {
    let mut game = Game::new(&World::bundled("pyramid").unwrap(), 1).unwrap();
    for action in best_plan(&game, 40) {
        let command = game.command(action).unwrap();
        game.send(&command);
    }
    assert!(game.outcome() == Some(Outcome::Win) && game.score() > 0);
}
