//! Holding each claim of a solution against the plain search.

use super::plain_search::PlainSearch;
use super::*;
use crate::adventure::{Progress, State};
use crate::solve::model::Models;
use crate::solve::relaxation::Reach;
use crate::world::Verb;

pub(super) type Check = Result<(), &'static str>;

fn ensure(is_true: bool, fault: &'static str) -> Check {
    is_true.then_some(()).ok_or(fault)
}

fn state_after(case: &Case, script: &Script, lines: usize) -> State {
    let commands = script.commands[..lines].to_vec();
    case.play(&Script {
        commands,
        ..*script
    })
    .progress
    .state
}

/// The script without one of its commands, for each but the last.
fn abridged(script: &Script) -> impl Iterator<Item = Script> {
    (0..script.commands.len().saturating_sub(1)).map(|left_out| {
        let mut shorter = script.clone();
        shorter.commands.remove(left_out);
        shorter
    })
}

/// What must hold wherever the time or the memory runs out.
pub(super) fn claims(case: &Case, truth: &PlainSearch<'_>, solution: &Solution) -> Check {
    let wins_seed = |seed| truth.wins_layout(&Progress::draw(case.adventure(), seed).layout);
    let (wins_some, wins_all) = (truth.wins_some_layout(), truth.wins_every_layout());
    ensure(
        solution.walkthrough.iter().all(|script| case.wins(script)),
        "the walkthrough does not win",
    )?;
    ensure(wins_some || !solution.has_lucky_win, "no dice win")?;
    ensure(!wins_some || solution.obstacle.is_none(), "it can be won")?;
    ensure(
        wins_all || !solution.wins_every_layout,
        "some layout cannot be won",
    )?;
    if let Some(layout) = &solution.losing_layout {
        ensure(
            !layout.seed.map_or(wins_all, wins_seed),
            "the losing layout can be won",
        )?;
    }
    for DeadEnd { script, .. } in &solution.dead_ends {
        let is_stuck = truth.is_stuck(&case.play(script).progress.state);
        ensure(is_stuck && wins_seed(script.seed), "a dead end is none")?;
    }
    if solution.coverage == Coverage::Complete {
        ensure(
            solution.dead_ends.is_empty() != truth.has_dead_end(),
            "a dead end was missed",
        )?;
        last_steps(case, truth, solution)?;
        every_fatal_exit_is_listed(case, truth, solution)?;
    }
    Ok(())
}

/// The last command of a dead end is the mistake. Only a proof tells just when time runs out.
pub(super) fn last_steps(case: &Case, truth: &PlainSearch<'_>, solution: &Solution) -> Check {
    let is_fatal = |DeadEnd {
                        script, mistake, ..
                    }: &DeadEnd| {
        let before = script.commands.len().checked_sub(1);
        (solution.coverage == Coverage::Partial && mistake == "taking too long")
            || before.is_none_or(|lines| truth.can_win(&state_after(case, script, lines)))
    };
    ensure(
        solution.dead_ends.iter().all(is_fatal),
        "the mistake came earlier",
    )
}

/// Unless an entry for a rule or for time may stand for it.
fn every_fatal_exit_is_listed(case: &Case, truth: &PlainSearch<'_>, solution: &Solution) -> Check {
    let world = case.adventure();
    let is_listed = |start: &str| {
        solution
            .dead_ends
            .iter()
            .any(|one| one.mistake.starts_with(start))
    };
    if is_listed("setting off") || is_listed("taking too long") {
        return Ok(());
    }
    for (before, command) in truth
        .mistakes()
        .filter(|step| step.1.verb() == Some(Verb::GO))
    {
        let (room, direction) = (
            &world.rooms[before.hero.room],
            command.action().unwrap().direction().unwrap(),
        );
        let entry = format!("going `{}` from `{}`", world.directions[direction], room.id);
        ensure(
            room.exit(direction).is_none() || is_listed(&entry),
            "a fatal exit is not listed",
        )?;
    }
    Ok(())
}

/// No command can be left out of a walkthrough, nor of a dead end with the same last step as fatal.
pub(super) fn brevity(case: &Case, truth: &PlainSearch<'_>, solution: &Solution) -> Check {
    let mut wins = solution.walkthrough.iter().flat_map(abridged);
    ensure(
        !wins.any(|shorter| case.wins(&shorter)),
        "the walkthrough has an idle step",
    )?;
    let last_step = |script: &Script| {
        let before = state_after(case, script, script.commands.len() - 1);
        let is_fatal = truth.can_win(&before) && truth.is_stuck(&case.play(script).progress.state);
        is_fatal.then_some(before.hero.room)
    };
    // Where time can run out, any step can be fatal for that other reason.
    let has_time_limit = solution
        .dead_ends
        .iter()
        .any(|one| one.mistake == "taking too long");
    for DeadEnd {
        script, mistake, ..
    } in &solution.dead_ends
    {
        let is_listed_apart = |shorter: &Script| {
            solution.dead_ends.iter().any(|other| {
                other.script.commands.len() <= shorter.commands.len()
                    && other.script.commands.last() == shorter.commands.last()
            })
        };
        let is_as_good = |shorter: Script| {
            last_step(&shorter) == last_step(script) && !is_listed_apart(&shorter)
        };
        if !has_time_limit || mistake == "taking too long" {
            ensure(
                !abridged(script).any(is_as_good),
                "a dead end has an idle step",
            )?;
        }
    }
    Ok(())
}

/// For given commands that do not win.
pub(super) fn standing(
    case: &Case,
    truth: &PlainSearch<'_>,
    given: &Script,
    solution: &Solution,
) -> Check {
    let can_win_after = |lines| truth.can_win(&state_after(case, given, lines));
    let standing = solution.standing.ok_or("the game was not judged")?;
    let can_win_now = can_win_after(given.commands.len());
    ensure(
        standing.last_winnable.is_none_or(can_win_after),
        "the game was lost by then",
    )?;
    ensure(
        !standing.first_lost.is_some_and(can_win_after),
        "the game could still be won then",
    )?;
    ensure(
        solution.has_lucky_win == can_win_now,
        "the game was misjudged",
    )?;
    ensure(
        solution.obstacle.is_none() == can_win_now,
        "the game was misjudged",
    )?;
    if let Some(first_lost @ 1..) = standing.first_lost {
        ensure(
            standing.last_winnable == Some(first_lost - 1),
            "the turning point was not found",
        )?;
        ensure(
            !(first_lost..given.commands.len()).any(|lines| {
                can_win_after(lines)
                    && state_after(case, given, lines).hero.turns
                        < state_after(case, given, first_lost).hero.turns
            }),
            "the mistake was undone",
        )?;
    }
    let goes_on =
        |script: &Script| script.commands.starts_with(&given.commands) && case.wins(script);
    ensure(
        solution.walkthrough.iter().all(goes_on),
        "the rest does not win",
    )
}

/// Small worlds are settled by their state space, so the cheaper proofs are tried on them here.
pub(super) fn cheap_proofs(case: &Case, truth: &PlainSearch<'_>) -> Check {
    case.ask(u32::MAX, |question| {
        let (models, mut reach) = (Models::new(question), Reach::default());
        let states = || {
            truth
                .winnable_states()
                .filter(|state| state.hero.ending.is_none())
        };
        let inexact = models.broad().ok().filter(|model| !model.is_exact);
        for model in models.exact().into_iter().chain(inexact) {
            let is_hopeless = |state| {
                model.is_hopeless(&model.task.observe(question.adventure, state), &mut reach)
            };
            ensure(
                !states()
                    .step_by(1 + truth.count_states() / 50)
                    .any(is_hopeless),
                "a state that can be won is called hopeless",
            )?;
        }
        let Ok(exact) = models.exact() else {
            return Ok(());
        };
        let risks = prove::risks(&exact.task, question.budget.whole()).unwrap();
        let is_safe = risks.iter().all(|&risk| risk == prove::Risk::Safe);
        ensure(
            !is_safe || truth.mistakes().next().is_none(),
            "a mistake is called safe",
        )
    })
}
