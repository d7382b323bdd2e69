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

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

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
const MOST_ERRANDS_KEPT: usize = 10_000;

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
    ///
    /// There are two campaigns, for two cores. The one that wins after fewer expansions counts, so
    /// the answer is the same on one.
    pub(super) fn find(
        &self,
        from: Option<&Run>,
        expansions: usize,
        allowance: Allowance<'_>,
    ) -> Option<Plan> {
        let (last, allowance) = (AtomicUsize::new(expansions), allowance.with_memory(0.5));
        let [mut one, mut other] = [0, 1].map(|number| Campaign::new(self, number));
        let goes_on = |it: &Campaign| it.clock < last.load(Relaxed) && !allowance.is_spent();
        let finish = |campaign: &mut Campaign| {
            while goes_on(campaign) {
                self.attempt(campaign, from, &last, allowance);
            }
        };
        if let Some(side_by_side) = self.question.budget.side_by_side {
            side_by_side(&mut || finish(&mut one), &mut || finish(&mut other));
        }
        while let Some(behind) = [&mut one, &mut other]
            .into_iter()
            .filter(|it| goes_on(it))
            .min_by_key(|it| it.clock)
        {
            self.attempt(behind, from, &last, allowance);
        }
        let wins = [one, other]
            .into_iter()
            .filter_map(|it| Some((it.clock, it.win?)));
        Some(wins.min_by_key(|win| win.0)?.1)
    }

    /// One search. `last` is the time on a campaign's clock after which a win no longer counts.
    fn attempt(
        &self,
        campaign: &mut Campaign,
        from: Option<&Run>,
        last: &AtomicUsize,
        allowance: Allowance<'_>,
    ) {
        let Campaign {
            dice,
            lessons,
            clock,
            attempts,
            next_seed,
            win,
        } = campaign;
        let world = self.question.adventure;
        let (run, trips) = match &lessons.best {
            // The mistake that keeps the best attempt from winning may be a late one.
            Some(best) if dice.die(2) == 1 => {
                let kept = dice
                    .index(best.trips.len().min(MOST_ERRANDS_KEPT).pow(2))
                    .isqrt();
                (best.run.clone(), best.trips[..=kept].to_vec())
            }
            _ => {
                let run = from
                    .cloned()
                    .unwrap_or_else(|| Run::start(world, *next_seed));
                *next_seed = next_seed.wrapping_add(2);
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
        (*attempts, *clock) = (*attempts + 1, *clock + 2);
        let seed = run.dice.seed();
        let (runner, temper) = (Runner::new(self, seed, dice.bits()), Temper::drawn(dice));
        let mut goes_on = |bytes| {
            *clock += 2;
            *clock < last.load(Relaxed) && allowance.check(bytes).is_ok()
        };
        let mut search = Search::new(self, runner, temper, lessons, trips);
        let (estimate, trips) = search.run(PATIENCE * luby(*attempts), &mut goes_on);
        if trips.last().is_some_and(|last| last.is_won) {
            let path = Runner::new(self, seed, 0)
                .shortened(&trips, allowance)
                .into_iter();
            let commands = Vec::from_iter(path.map(|it| self.task.operators[it as usize].command));
            // The task's dice may differ from the game's, so the game has the last word.
            let mut game = run;
            if commands.iter().all(|&command| game.play(world, command))
                && self.question.is_won(&game.state)
            {
                *win = Some(Plan::new(seed, commands));
                last.fetch_min(*clock, Relaxed);
            }
        } else if (lessons.best.as_ref())
            .is_none_or(|best| estimate <= best.estimate || dice.die(12) == 1)
        {
            // The best may be beyond saving, so it is given up now and then.
            lessons.best = Some(Attempt {
                run,
                estimate,
                trips,
            });
        }
    }
}

/// A series of searches, each of which learns from the earlier ones.
struct Campaign {
    dice: Dice,
    lessons: Lessons,
    /// Two for each expansion. One campaign's is even and the other's odd, so they never tie.
    clock: usize,
    attempts: usize,
    next_seed: u64,
    win: Option<Plan>,
}

impl Campaign {
    fn new(planner: &Planner<'_>, number: u8) -> Campaign {
        let seed = planner.question.first_seed.wrapping_add(number.into());
        Campaign {
            dice: Dice::new(seed),
            lessons: Lessons {
                grudges: vec![0; planner.task.operators.len()],
                ..Lessons::default()
            },
            clock: number.into(),
            attempts: 0,
            next_seed: seed,
            win: None,
        }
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
