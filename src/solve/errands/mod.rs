//! A search for wins that lie hundreds of commands away, in worlds of many rules.
//!
//! Its steps are errands: to make one test of the relaxation hold, whatever walking, fetching and
//! waiting that takes. [`chores`] tells which operators only walk or carry, [`graph`] says what is
//! left to do, [`runner`] runs one errand, and [`search`] orders them. A relaxation is blind to much
//! that spoils a game, so there are many short searches, and each learns from where the last got stuck.

mod chores;
mod graph;
mod novelty;
mod runner;
mod search;
mod shorten;

use chores::Chores;
use graph::Graph;
use runner::{Runner, Trip};
use search::{Search, Temper};

use super::Question;
use super::budget::{Allowance, Limit};
use super::model::Model;
use super::replay::{Plan, Run};
use crate::dice::{Dice, Roll};
use crate::task::Task;

/// A search ends after some multiple of this many expansions with no progress.
const PATIENCE: usize = 300;

pub(super) struct Planner<'a> {
    question: &'a Question<'a>,
    task: &'a Task,
    chores: Chores,
    graph: Graph,
    has_dice: bool,
}

/// What earlier searches have shown.
#[derive(Default)]
struct Lessons {
    /// By operator, how much it has been left undone, and so how early to see to it.
    grudges: Vec<u32>,
    /// Operators that the relaxation does without while it can, since they have led nowhere.
    shunned: Vec<usize>,
    best: Option<Attempt>,
}

/// How near a search came to a win.
struct Attempt {
    /// The game at its start.
    run: Run,
    /// Less is nearer.
    estimate: u32,
    /// The errands that led there, from the start.
    trips: Vec<Trip>,
}

impl<'a> Planner<'a> {
    /// Every die of the model must be a [chance](Task::chances) that can be told beforehand.
    pub(super) fn new(
        question: &'a Question<'a>,
        model: &'a Model,
        allowance: Allowance<'_>,
    ) -> Result<Planner<'a>, Limit> {
        let chores = Chores::of(&model.task, question.adventure);
        Ok(Planner {
            graph: Graph::of(&model.task, &chores, allowance)?,
            has_dice: model.has_dice,
            task: &model.task,
            question,
            chores,
        })
    }

    /// Commands that win from where a game stands or, with none, from the start with some seed.
    pub(super) fn find(
        &self,
        from: Option<&Run>,
        mut expansions: usize,
        allowance: Allowance<'_>,
    ) -> Option<Plan> {
        let (world, mut dice) = (self.question.adventure, Dice::new(self.question.first_seed));
        let mut lessons = Lessons {
            grudges: vec![0; self.task.operators.len()],
            ..Lessons::default()
        };
        let mut seeds = (0..).map(|offset| self.question.first_seed.wrapping_add(offset));
        for attempt in 1.. {
            expansions = expansions
                .checked_sub(1)
                .filter(|_| !allowance.is_spent())?;
            let (run, trips) = match &lessons.best {
                // The mistake that keeps the best attempt from winning may be a late one.
                Some(best) if dice.die(2) == 1 => (
                    best.run.clone(),
                    best.trips[..=dice.index(best.trips.len().pow(2)).isqrt()].to_vec(),
                ),
                _ => {
                    let run = from
                        .cloned()
                        .or_else(|| Some(Run::start(world, seeds.next()?)))?;
                    let (state, turns) = (
                        self.task.observe(world, &run.state),
                        run.state.hero.turns as usize,
                    );
                    (
                        run,
                        vec![Trip {
                            state,
                            turns,
                            ..Trip::default()
                        }],
                    )
                }
            };
            let seed = run.dice.seed();
            let (runner, temper) = (
                Runner::new(self, seed, dice.bits()),
                Temper::drawn(&mut dice),
            );
            let mut search = Search::new(self, runner, temper, &mut lessons, trips);
            let (estimate, trips) =
                search.run(PATIENCE * luby(attempt), &mut expansions, allowance);
            if trips.last().is_some_and(|last| last.is_won) {
                let path = Runner::new(self, seed, 0).shortened(&trips, allowance);
                let commands = path
                    .into_iter()
                    .map(|number| self.task.operators[number as usize].command);
                let (commands, mut game) = (Vec::from_iter(commands), run);
                // The task's dice may differ from the game's, so the game has the last word.
                if commands.iter().all(|&command| game.play(world, command))
                    && self.question.is_won(&game.state)
                {
                    return Some(Plan::new(seed, commands));
                }
                continue;
            }
            // The best may be beyond saving, so it is given up now and then.
            if lessons
                .best
                .as_ref()
                .is_none_or(|best| estimate <= best.estimate || dice.die(12) == 1)
            {
                lessons.best = Some(Attempt {
                    run,
                    estimate,
                    trips,
                });
            }
        }
        None
    }
}

/// The sequence 1, 1, 2, 1, 1, 2, 4, ... of Luby, Sinclair and Zuckerman, counted from 1.
fn luby(position: usize) -> usize {
    let half = 1 << position.ilog2();
    match position == 2 * half - 1 {
        true => half,
        false => luby(position - half + 1),
    }
}
