//! On random worlds, the solver and the plain search never disagree.

use std::collections::BTreeMap;
use std::ops::Range;

use super::faults::{self, Check};
use super::plain_search::PlainSearch;
use super::*;
use crate::dice::{Dice, Roll};
use crate::solve::model::Models;
use crate::testing::{GADGET_SEEDS, LOGIC_SEEDS, chosen_worlds, small_world};

const TICKS: u32 = 50_000;

/// How many worlds there were of each sort.
type Counts = BTreeMap<&'static str, u64>;

#[test]
fn the_solver_agrees_with_a_plain_search() {
    let counts = compare_worlds(0..64, 250);
    for sort in [
        "winnable",
        "sometimes",
        "unwinnable",
        "with dead ends",
        "with a turning point",
        "with dead ends found by probing",
    ] {
        assert!(counts.contains_key(sort), "none is {sort}: {counts:?}");
    }
}

#[test]
fn the_solver_agrees_on_the_rules_of_format_2() {
    compare_worlds(LOGIC_SEEDS..LOGIC_SEEDS + 40, 400);
}

#[test]
fn the_solver_agrees_on_things_that_act() {
    compare_worlds(GADGET_SEEDS..GADGET_SEEDS + 20, 400);
}

/// `STATES=20000` lets in larger worlds.
#[test]
#[ignore = "takes minutes; run it after changing the solver"]
fn the_solver_agrees_on_many_larger_worlds() {
    let states = std::env::var("STATES").map_or(5000, |states| states.parse().unwrap());
    compare_worlds(chosen_worlds(64..10_000), states);
}

fn compare_worlds(seeds: Range<u64>, most_states: usize) -> Counts {
    let mut counts = Counts::new();
    let mut failures = Vec::new();
    for seed in seeds.clone() {
        let (text, goal) = small_world(seed);
        let source = format!("world {seed}, goal {goal:?}\n{text}");
        let Some(case) = load(&text, goal.as_deref()) else {
            continue;
        };
        let Some(truth) =
            PlainSearch::of(case.adventure(), case.goal.as_ref(), &source, most_states)
        else {
            continue;
        };
        let mut comparison = Comparison {
            case: case.clone(),
            truth: &truth,
            dice: Dice::new(seed),
            counts: &mut counts,
            solution: Solution::default(),
        };
        if let Err(fault) = comparison.run() {
            eprintln!(
                "{fault}: {source}\nfrom {:?}\n{:?}\n",
                comparison.case.from, comparison.solution
            );
            failures.push((seed, fault));
        }
    }
    eprintln!("{counts:?}");
    assert_eq!(failures, []);
    assert!(counts["compared"] * 3 >= seeds.end - seeds.start);
    assert!(counts["settled"] * 100 >= counts["compared"] * 95);
    counts
}

fn load(text: &str, goal: Option<&str>) -> Option<Case> {
    let mut case = Case::new(World::from_source("random.toml", text).ok()?, None);
    if let Some(goal) = goal {
        case.goal = Some(crate::check::condition(case.adventure(), goal).ok()?);
    }
    Some(case)
}

struct Comparison<'a> {
    case: Case,
    truth: &'a PlainSearch<'a>,
    dice: Dice,
    counts: &'a mut Counts,
    /// The latest.
    solution: Solution,
}

impl Comparison<'_> {
    fn count(&mut self, sort: &'static str, applies: bool) {
        if applies {
            *self.counts.entry(sort).or_default() += 1;
        }
    }

    fn run(&mut self) -> Check {
        self.count("compared", true);
        self.count("with over 1000 states", self.truth.count_states() > 1000);
        faults::cheap_proofs(&self.case, self.truth)?;
        let is_settled = self.with_ample_time()?;
        let walkthrough = self.solution.walkthrough.take();
        let dead_ends = std::mem::take(&mut self.solution.dead_ends);
        let mistake = dead_ends.into_iter().next().map(|dead_end| dead_end.script);
        self.solution = self.case.solve(self.dice.die(120));
        faults::claims(&self.case, self.truth, &self.solution)?;
        if let Some(script) = walkthrough {
            self.probe(&script)?;
            if script.seed == 1 && mistake.is_some() {
                self.along(script)?;
            }
        }
        if is_settled {
            let start = mistake.filter(|script| script.seed == 1);
            self.after_random_commands(start.map(|script| script.commands).unwrap_or_default())?;
        }
        Ok(())
    }

    /// Says whether every question was answered in full.
    fn with_ample_time(&mut self) -> Result<bool, &'static str> {
        self.solution = self.case.solve(TICKS);
        faults::claims(&self.case, self.truth, &self.solution)?;
        faults::brevity(&self.case, self.truth, &self.solution)?;
        let verdict = self.solution.verdict();
        let is_settled = self.solution.coverage == Coverage::Complete
            && (verdict == Verdict::Sometimes || self.solution.holds_for_all_layouts());
        self.count("settled", is_settled);
        self.count("winnable", verdict == Verdict::Winnable);
        self.count("sometimes", verdict == Verdict::Sometimes);
        self.count("unwinnable", verdict == Verdict::Unwinnable);
        self.count("with dead ends", !self.solution.dead_ends.is_empty());
        Ok(is_settled)
    }

    /// Small worlds never need it, so it is tried on them here.
    fn probe(&mut self, walkthrough: &Script) -> Check {
        self.solution = Solution::default();
        self.solution.dead_ends = self.case.ask(TICKS, |question| {
            let (models, allowance) = (Models::new(question), question.budget.whole());
            let broad = models.broad().unwrap();
            let risks = prove::risks(&broad.task, allowance).unwrap();
            let (findings, _) =
                portfolio::probing::probe(&models, broad, &risks, walkthrough, allowance);
            explain::dead_ends(question.adventure, findings)
        });
        self.count(
            "with dead ends found by probing",
            !self.solution.dead_ends.is_empty(),
        );
        faults::claims(&self.case, self.truth, &self.solution)?;
        faults::last_steps(&self.case, self.truth, &self.solution)
    }

    fn along(&mut self, script: Script) -> Check {
        self.case.from = Some(script.commands.clone());
        self.solution = self.case.solve(TICKS);
        self.count("solved along a given win", true);
        faults::claims(&self.case, self.truth, &self.solution)?;
        (self.solution.walkthrough == Some(script))
            .then_some(())
            .ok_or("the given win is not the walkthrough")
    }

    fn after_random_commands(&mut self, commands: Vec<String>) -> Check {
        let mut script = Script { seed: 1, commands };
        let mut game = self.case.play(&script);
        for _ in 0..self.dice.die(8) {
            let actions = game.actions();
            let line = match self.dice.die(8) {
                1 => "undo".to_owned(),
                2 => "inventory".to_owned(),
                _ if actions.is_empty() => break,
                _ => game
                    .command(actions[self.dice.index(actions.len())])
                    .unwrap_or_default(),
            };
            game.send(&line);
            script.commands.push(line);
            if game.outcome() == Some(Outcome::Win) {
                break;
            }
        }
        if self.case.wins(&script) {
            return Ok(());
        }
        self.case.from = Some(script.commands.clone());
        self.solution = self.case.solve(TICKS);
        self.count("judged", true);
        self.count("with a turning point", !self.solution.dead_ends.is_empty());
        faults::standing(&self.case, self.truth, &script, &self.solution)
    }
}
