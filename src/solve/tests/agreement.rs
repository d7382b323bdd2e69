//! On random worlds, the solver and the plain search never disagree.

use std::collections::HashMap;
use std::ops::Range;

use super::plain_search::PlainSearch;
use super::*;
use crate::adventure::Progress;
use crate::solve::model::Models;
use crate::solve::relaxation::Reach;
use crate::testing::small_world;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Count {
    Worlds,
    Verdict(Verdict),
    /// With every question answered in full.
    Settled,
    WithDeadEnds,
    WithOverAThousandStates,
}

#[test]
fn the_solver_agrees_with_a_plain_search() {
    compare_worlds(0..2000, 50);
}

/// `WORLDS=20000..40000` picks other worlds, and `STATES=5000` lets in larger ones.
#[test]
#[ignore = "takes minutes; run it after changing the solver"]
fn the_solver_agrees_on_many_larger_worlds() {
    let worlds = std::env::var("WORLDS").unwrap_or("3400..6400".to_owned());
    let (first, end) = worlds.split_once("..").unwrap();
    let states = std::env::var("STATES").map_or(400, |states| states.parse().unwrap());
    compare_worlds(first.parse().unwrap()..end.parse().unwrap(), states);
}

fn compare_worlds(seeds: Range<u64>, most_states: usize) {
    use rayon::prelude::*;
    let made = seeds.end - seeds.start;
    let counted: Vec<Count> = seeds
        .into_par_iter()
        .flat_map_iter(|seed| compare(seed, most_states).unwrap_or_default())
        .collect();
    let mut counts = HashMap::new();
    counted
        .into_iter()
        .for_each(|count| *counts.entry(count).or_insert(0) += 1);
    let count = |what| counts.get(&what).copied().unwrap_or(0);
    let worlds = count(Count::Worlds);
    eprintln!("{counts:?}");
    assert!(worlds * 2 >= made, "{counts:?}");
    assert!(count(Count::Settled) * 100 >= worlds * 95, "{counts:?}");
    let verdicts = [Verdict::Winnable, Verdict::Sometimes, Verdict::Unwinnable].map(Count::Verdict);
    assert!(
        verdicts
            .into_iter()
            .chain([Count::WithDeadEnds])
            .all(|what| count(what) * 170 >= made),
        "{counts:?}"
    );
}

/// `None` if the world is not valid, or too large for the plain search.
fn compare(seed: u64, most_states: usize) -> Option<Vec<Count>> {
    let (text, goal) = small_world(seed);
    let mut case = Case::new(World::from_source("random.toml", &text).ok()?, None);
    if let Some(goal) = &goal {
        case.goal = Some(crate::check::condition(case.adventure(), goal).ok()?);
    }
    let source = format!("world {seed}, goal {goal:?}\n{text}");
    let truth = PlainSearch::of(case.adventure(), case.goal.as_ref(), &source, most_states)?;
    let solution = case.solve(50_000);
    if let Some(fault) = fault(&case, &truth, &solution).or_else(|| fault_of_proofs(&case, &truth))
    {
        panic!("{fault}\n{source}\n{solution:#?}");
    }
    // Wherever the time runs out, what is claimed by then must be true.
    let hurried = case.solve(1 + seed as u32 % 120);
    if let Some(fault) = fault(&case, &truth, &hurried) {
        panic!("in a hurry, {fault}\n{source}\n{hurried:#?}");
    }
    let verdict = solution.verdict();
    let is_settled = solution.coverage == Coverage::Complete
        && (verdict == Verdict::Sometimes || solution.holds_for_all_layouts());
    if !is_settled {
        eprintln!("world {seed} is not settled");
    }
    let extras = [
        (is_settled, Count::Settled),
        (truth.count_states() > 1000, Count::WithOverAThousandStates),
        (!solution.dead_ends.is_empty(), Count::WithDeadEnds),
    ];
    let extras = extras
        .into_iter()
        .filter_map(|(applies, count)| applies.then_some(count));
    Some(
        extras
            .chain([Count::Worlds, Count::Verdict(verdict)])
            .collect(),
    )
}

fn fault(case: &Case, truth: &PlainSearch<'_>, solution: &Solution) -> Option<&'static str> {
    let (wins_some, wins_all) = truth.wins();
    let can_win_seed = |seed| truth.can_win_layout(&Progress::draw(case.adventure(), seed).layout);
    let is_dead_end = |script: &Script| {
        can_win_seed(script.seed) && truth.is_stuck(&case.play(script).progress.state)
    };
    let claims_no_dead_end =
        solution.coverage == Coverage::Complete && solution.dead_ends.is_empty();
    let faults = [
        (
            solution
                .walkthrough
                .as_ref()
                .is_some_and(|script| !case.wins(script)),
            "the walkthrough does not win",
        ),
        (solution.has_lucky_win && !wins_some, "no dice win"),
        (solution.obstacle.is_some() && wins_some, "it can be won"),
        (
            solution.wins_every_layout && !wins_all,
            "some layout cannot be won",
        ),
        (
            solution
                .losing_layout
                .as_ref()
                .is_some_and(|layout| layout.seed.map_or(wins_all, can_win_seed)),
            "the losing layout can be won",
        ),
        (
            !solution
                .dead_ends
                .iter()
                .all(|dead_end| is_dead_end(&dead_end.script)),
            "a dead end is none",
        ),
        (
            claims_no_dead_end && truth.has_dead_end(),
            "a dead end was missed",
        ),
    ];
    faults
        .into_iter()
        .find_map(|(is_fault, fault)| is_fault.then_some(fault))
}

/// Small worlds are settled by their state space, so the cheaper proofs are tried on them here.
fn fault_of_proofs(case: &Case, truth: &PlainSearch<'_>) -> Option<&'static str> {
    case.ask(u32::MAX, |question| {
        let (models, mut reach) = (Models::new(question), Reach::default());
        for model in [models.exact(), models.broad()].into_iter().flatten() {
            let observe = |state| model.task.observe(question.adventure, state);
            let mut states = truth
                .winnable_states()
                .filter(|state| state.hero.ending.is_none());
            if states.any(|state| model.is_hopeless(&observe(state), &mut reach)) {
                return Some("a state that can be won is called hopeless");
            }
        }
        let exact = models.exact().ok()?;
        let risks = prove::risks(&exact.task, question.budget.whole()).ok()?;
        let is_safe = risks.iter().all(|&risk| risk == prove::Risk::Safe);
        (is_safe && exact.has_certain_opening() && truth.has_dead_end())
            .then_some("a mistake is called safe")
    })
}
