//! The solver against worlds whose answers are known, and against a plain search of random ones.

mod agreement;
mod errands;
mod examples;
mod explanations;
mod faults;
mod given_commands;
mod loopholes;
mod plain_search;

use std::sync::atomic::{AtomicU32, Ordering};

use super::*;
use crate::game::{Game, Outcome};
use crate::world::Content;

#[derive(Clone)]
struct Case {
    world: World,
    goal: Option<Condition>,
    from: Option<Vec<String>>,
}

impl Case {
    fn new(world: World, goal: Option<&str>) -> Case {
        let mut case = Case {
            world,
            goal: None,
            from: None,
        };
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
        let clock = AtomicU32::new(0);
        answer(&Question {
            ending: None,
            world: &self.world,
            adventure: self.adventure(),
            goal: self.goal.as_ref(),
            first_seed: 1,
            from: self.from.as_deref(),
            begun: None,
            is_for_a_win: false,
            language: self.world.about.languages[0],
            spelling: Prefer::Names,
            budget: Budget {
                used: &|| f64::from(clock.fetch_add(1, Ordering::Relaxed)) / f64::from(ticks),
                bytes: 1 << 28,
                after_first_searches: &|| {},
                is_thorough: false,
                side_by_side: None,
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
