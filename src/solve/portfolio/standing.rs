//! A game that has been played so far: can it still be won, and if not, which command lost it?

use super::exhaustive::explain_loss;
use super::{Portfolio, wins};
use crate::diagnostic::Quoted;
use crate::solve::budget::{Allowance, Limit};
use crate::solve::explain::{Finding, Kind, Obstacle, Origin, explain};
use crate::solve::model::Model;
use crate::solve::prove::{Set, StateSpace};
use crate::solve::relaxation::Reach;
use crate::solve::replay::{Plan, Run};
use crate::solve::search::Simulator;
use crate::solve::{DeadEnd, Script, Standing};
use crate::task::Command;
use crate::world::logic::Ending;

/// The work of a search that comes before any proof, and of one after a proof has failed, in tries.
const FIRST_TRIES: usize = 4;
const LAST_TRIES: usize = 1 << 20;
/// The same for a search among states that can be won, which the seed's dice may not let win.
const GUIDED_TRIES: usize = 64;

enum Prospect<'m> {
    /// With commands and the task that they were found in, unless it takes other dice than the seed's.
    Winnable(Option<(&'m Model, Vec<Command>)>),
    Lost(Obstacle),
}

/// The positions in a trail that lead to its end: not those that were undone, or changed nothing.
fn main_line(trail: &[Run]) -> Vec<usize> {
    let mut line = vec![0];
    for (position, run) in trail.iter().enumerate() {
        let turns = run.state.hero.turns;
        let is_undone = |&mut earlier: &mut usize| trail[earlier].state.hero.turns > turns;
        let has_gone_back = line.last_mut().is_some_and(is_undone);
        while line.pop_if(is_undone).is_some() {}
        // A free command takes no turn, and can be undone too.
        let mut recent = line.iter().rev().take(2);
        match recent.position(|&earlier| trail[earlier].state == run.state) {
            Some(undone) => line.truncate(line.len() - undone),
            None => {
                // A restored game need not follow from the one that stood at its turn.
                line.pop_if(|&mut last| has_gone_back && trail[last].state.hero.turns == turns);
                line.push(position);
            }
        }
    }
    line
}

impl<'a> Portfolio<'a> {
    /// `trail` is the game at its start and after each of the commands, which do not win it.
    pub(super) fn judge(&mut self, script: Script, trail: &[Run]) -> Result<(), Limit> {
        let mut standing = Standing {
            commands: script.commands.len(),
            ..Standing::default()
        };
        self.solution.standing = Some(standing);
        let now = &trail[trail.len() - 1];
        match self.prospect(now, self.question.budget.whole())? {
            Prospect::Lost(obstacle) => self.find_turning_point(script, trail, obstacle),
            Prospect::Winnable(rest) => {
                standing.last_winnable = Some(standing.commands);
                self.solution.standing = Some(standing);
                self.solution.has_lucky_win = true;
                if let Some((model, commands)) = rest {
                    self.adopt(Plan {
                        seed: script.seed,
                        typed: script.commands,
                        commands: wins::shortened(self.models, model, now, commands),
                    });
                }
            }
        }
        Ok(())
    }

    /// Once lost, a game stays lost, so the turning point can be found by halving.
    fn find_turning_point(&mut self, mut script: Script, trail: &[Run], mut obstacle: Obstacle) {
        let line = main_line(trail);
        let (mut low, mut high) = (0, line.len() - 1);
        let mut last_winnable = None;
        while low < high {
            let is_over = trail[line[high]].is_over();
            let middle = if is_over {
                high - 1
            } else {
                low.midpoint(high)
            };
            match self.prospect(&trail[line[middle]], self.question.budget.whole().part(0.5)) {
                Ok(Prospect::Lost(earlier)) => (high, obstacle) = (middle, earlier),
                Ok(Prospect::Winnable(_)) => {
                    // The game is as it was here until just before its next position.
                    last_winnable = Some(line[middle + 1] - 1);
                    low = middle + 1;
                }
                Err(limit) => {
                    self.solution.limit = limit;
                    low = middle + 1;
                }
            }
        }
        let first_lost = line[high];
        self.solution.standing = Some(Standing {
            commands: script.commands.len(),
            last_winnable,
            first_lost: Some(first_lost),
        });
        if last_winnable.is_some_and(|last| last + 1 == first_lost) && !trail[first_lost].is_over()
        {
            script.commands.truncate(first_lost);
            if let Some(finding) = self.as_finding(&script, &trail[first_lost - 1..], &obstacle) {
                obstacle.reason = finding.reason(self.question.adventure);
            }
            self.solution.dead_ends.push(DeadEnd {
                mistake: format!("typing {}", Quoted(&script.commands[first_lost - 1])),
                reason: obstacle.reason.clone(),
                script,
            });
        }
        self.solution.obstacle = Some(obstacle.reason);
    }

    /// The script's last line as a mistake. `trail` starts with the game before it.
    fn as_finding(&self, script: &Script, trail: &[Run], obstacle: &Obstacle) -> Option<Finding> {
        let (world, model) = (self.question.adventure, self.models.broad().ok()?);
        let mut simulator = Simulator::new(self.question, model, self.question.budget.whole());
        let options = simulator.options(&simulator.position(&trail[0]));
        let mut operators = options.into_iter().map(|one| simulator.operator(one));
        let operator = operators.find(|operator| {
            let mut run = trail[0].clone();
            run.play(world, operator.command) && run.state == trail[1].state
        })?;
        let replay = self.question.replay(&Plan {
            seed: script.seed,
            typed: script.commands[..script.commands.len() - 1].to_vec(),
            commands: vec![operator.command],
        })?;
        let kind = Kind::of(world, &model.task, operator);
        Some(Finding::new(
            world,
            model,
            kind,
            operator,
            replay,
            obstacle.clone(),
        ))
    }

    fn prospect(&self, run: &Run, allowance: Allowance<'_>) -> Result<Prospect<'a>, Limit> {
        if let Some(ending) = run.state.hero.ending {
            return Ok(Prospect::Lost(Obstacle::saying(match ending {
                Ending::Win => "the game was won without the goal",
                Ending::Lose => "the game has been lost",
            })));
        }
        let broad = self.models.broad()?;
        let state = broad.task.observe(self.question.adventure, &run.state);
        let mut reach = Reach::default();
        if broad.is_hopeless(&state, &mut reach) {
            let obstacle = explain(self.question, broad, &reach, Origin::State(&state, None));
            return Ok(Prospect::Lost(obstacle));
        }
        let search = |tries, allowance| {
            wins::quickly(self.models, run, tries, allowance)
                .map(|win| Prospect::Winnable(Some(win)))
        };
        if let Some(prospect) = search(FIRST_TRIES, allowance.part(0.3)) {
            return Ok(prospect);
        }
        self.prove_prospect(run, allowance)
            .or_else(|limit| search(LAST_TRIES, allowance).ok_or(limit))
    }

    fn prove_prospect(&self, run: &Run, allowance: Allowance<'_>) -> Result<Prospect<'a>, Limit> {
        let (question, exact) = (self.question, self.models.exact()?);
        let state = exact.task.observe(question.adventure, &run.state);
        let task = exact.task.starting_from(&state);
        let mut space = StateSpace::of(&task, &exact.relaxation, allowance.part(0.7))?;
        space.allow(allowance);
        if space.winnable_layouts == Set::EMPTY {
            let obstacle = explain_loss(question, exact, &mut space, Origin::State(&state, None));
            return Ok(Prospect::Lost(obstacle));
        }
        if !space.is_exact {
            return Err(Limit::Counter);
        }
        let is_lost = |state: &[i64]| !space.contains(space.winnable, state);
        let work = GUIDED_TRIES * wins::work_of_a_try(exact);
        let (found, _) = wins::from(question, exact, run, &is_lost, work, allowance);
        Ok(Prospect::Winnable(
            found.ok().map(|commands| (exact, commands)),
        ))
    }
}
