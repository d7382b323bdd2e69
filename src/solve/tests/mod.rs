//! The solver against worlds whose answers are known, and against a plain search of random ones.

mod agreement;
mod examples;
mod loopholes;
mod phrases;
mod plain_search;
mod random_worlds;

use super::*;
use crate::game::{Game, Outcome};
use crate::world::Content;

struct Case {
    world: World,
    goal: Option<Condition>,
}

impl Case {
    fn new(world: World, goal: Option<&str>) -> Case {
        let mut case = Case { world, goal: None };
        case.goal = goal.map(|goal| crate::check::condition(case.adventure(), goal).unwrap());
        case
    }

    fn adventure(&self) -> &Adventure {
        match &self.world.content {
            Content::Adventure(adventure) => adventure,
            _ => panic!("not an adventure"),
        }
    }

    fn solve(&self, ticks: u32) -> Solution {
        self.ask(ticks, solve)
    }

    /// The clock ticks each time that it is read, so that no result depends on the machine.
    fn ask<T>(&self, ticks: u32, answer: impl FnOnce(&Question<'_>) -> T) -> T {
        let clock = std::cell::Cell::new(0);
        answer(&Question {
            world: &self.world,
            adventure: self.adventure(),
            goal: self.goal.as_ref(),
            first_seed: 1,
            language: self.world.about.languages[0],
            spelling: Prefer::Names,
            budget: Budget {
                used: &|| f64::from(clock.replace(clock.get() + 1)) / f64::from(ticks),
                bytes: 1 << 28,
                is_thorough: false,
            },
        })
    }

    fn play(&self, script: &Script) -> Game {
        let mut game = Game::new(&self.world, script.seed).unwrap();
        for command in &script.commands {
            game.send(command);
        }
        game
    }

    fn wins(&self, script: &Script) -> bool {
        let game = self.play(script);
        game.outcome() == Some(Outcome::Win) && self.goal.iter().all(|goal| game.view().holds(goal))
    }
}
