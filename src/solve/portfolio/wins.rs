//! Looking for a win, with one seed after another and with more work each time.

use crate::solve::budget::Allowance;
use crate::solve::errands::Planner;
use crate::solve::model::{Model, Models};
use crate::solve::replay::{Plan, Run};
use crate::solve::search::{Failure, Goal, Simulator, StateTest};
use crate::solve::{Question, Script};
use crate::task::Command;

/// The work of a first try with one seed. A large task gets enough for some looks at all of it.
const WORK_OF_A_TRY: usize = 20_000;
const LOOKS_AT_THE_TASK: usize = 4;
/// Each round has this many times the work of the one before.
const GROWTH: usize = 4;
/// The expansions of a try by errands.
const ERRANDS_OF_A_TRY: usize = 500;
const SEEDS_AMONG_MONSTERS: usize = 32;

pub(super) struct Win {
    pub(super) script: Script,
    /// `None` if the script was given.
    pub(super) commands: Option<Vec<Command>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Effort {
    /// A small try with the first seed.
    Glance,
    /// About a second's work.
    Search,
    /// For as long as there is time.
    Persist,
}

impl Win {
    pub(super) fn of(question: &Question<'_>, plan: Plan) -> Option<Win> {
        let replay = question
            .replay(&plan)
            .filter(|replay| question.is_won(&replay.after))?;
        Some(Win {
            script: replay.script,
            commands: Some(plan.commands),
        })
    }
}

pub(super) fn work_of_a_try(model: &Model) -> usize {
    // Rules at every turn swell the relaxation, but do not make the way to a win any longer.
    let most = WORK_OF_A_TRY + 16 * model.task.operators.len();
    WORK_OF_A_TRY + LOOKS_AT_THE_TASK * model.relaxation.size().min(most)
}

/// Commands that win from where a game stands, and the work that it took to look.
pub(super) fn from(
    question: &Question<'_>,
    model: &Model,
    run: &Run,
    is_lost: StateTest<'_>,
    work: usize,
    allowance: Allowance<'_>,
) -> (Result<Vec<Command>, Failure>, usize) {
    if run.is_over() {
        return (
            question
                .is_won(&run.state)
                .then(Vec::new)
                .ok_or(Failure::Exhausted),
            0,
        );
    }
    let mut simulator = Simulator::new(question, model, allowance);
    simulator.allow(work);
    let found = simulator.search(&simulator.position(run), Goal::Win, is_lost);
    (found, simulator.work)
}

/// Whether a small try finds a win from where a game stands, and with which task.
pub(super) fn quickly<'m>(
    models: &'m Models<'_>,
    run: &Run,
    times: usize,
    allowance: Allowance<'_>,
) -> Option<(&'m Model, Vec<Command>)> {
    if let Some(model) = models.intricate().filter(|_| !run.is_over()) {
        let planner = Planner::new(models.question, model, allowance).ok()?;
        let plan = planner.find(Some(run), times.saturating_mul(ERRANDS_OF_A_TRY), allowance)?;
        return Some((model, plan.commands));
    }
    models.guides().find_map(|model| {
        let (found, _) = from(
            models.question,
            model,
            run,
            &|_| false,
            times * work_of_a_try(model),
            allowance,
        );
        Some((model, found.ok()?))
    })
}

pub(super) fn shortened(
    models: &Models<'_>,
    model: &Model,
    run: &Run,
    commands: Vec<Command>,
) -> Vec<Command> {
    if commands.is_empty() {
        return commands;
    }
    let question = models.question;
    let shorten = |model, commands| {
        let mut simulator = Simulator::new(question, model, question.budget.whole());
        simulator.shorten(&simulator.position(run), Goal::Win, commands)
    };
    let commands = shorten(model, commands);
    // The loot is only one way to the score, and the commands may earn it in others.
    match (models.with_loot(), models.broad()) {
        (Some(loot), Ok(whole)) if std::ptr::eq(loot, model) => shorten(whole, commands),
        _ => commands,
    }
}

/// For as long as there is time, if the world is an intricate one.
pub(super) fn by_errands(models: &Models<'_>, allowance: Allowance<'_>) -> Option<Win> {
    let (question, model) = (models.question, models.intricate()?);
    let planner = Planner::new(question, model, allowance).ok()?;
    let Plan { seed, commands, .. } = planner.find(None, usize::MAX, allowance)?;
    Win::of(question, Plan::new(seed, commands))
}

pub(super) fn find(models: &Models<'_>, effort: Effort, allowance: Allowance<'_>) -> Option<Win> {
    let question = models.question;
    let rounds = match effort {
        Effort::Glance => 0..1,
        Effort::Search => 1..3,
        Effort::Persist => 1..20,
    };
    for round in rounds {
        let (times, mut is_exhausted) = (GROWTH.pow(round), true);
        for model in models.guides() {
            let work = times.saturating_mul(work_of_a_try(model));
            let seeds_differ = model.has_dice || model.task.count_layouts() > 1.0;
            let (mut seed, mut work_left) = (
                question.first_seed,
                work * if round > 0 && seeds_differ { 2 } else { 1 },
            );
            // Where a task does not see a fight coming, luck helps more than work does.
            let is_a_gamble = models.has_monsters && !model.is_exact;
            // Otherwise the first seed has half of the work, and the others share the rest.
            while work_left > 0 && !allowance.is_spent() {
                let run = Run::start(question.adventure, seed);
                let share = if is_a_gamble {
                    work / SEEDS_AMONG_MONSTERS
                } else if seed == question.first_seed {
                    work
                } else {
                    work / (1 << round)
                };
                let (found, spent) = from(question, model, &run, &|_| false, share, allowance);
                is_exhausted &= found == Err(Failure::Exhausted) && !seeds_differ;
                let plan =
                    found.map(|commands| Plan::new(seed, shortened(models, model, &run, commands)));
                if let Some(win) = plan.ok().and_then(|plan| Win::of(question, plan)) {
                    return Some(win);
                }
                let has_more = seeds_differ && (round > 0 || is_a_gamble);
                work_left = work_left.saturating_sub(spent + 10 + question.bytes_of_a_run() / 256)
                    * usize::from(has_more);
                seed = seed.wrapping_add(1);
            }
        }
        if is_exhausted || allowance.is_spent() {
            break;
        }
    }
    None
}
