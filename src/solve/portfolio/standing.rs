//! A game that has been played so far: can it still be won, and if not, which command lost it?

use super::exhaustive::explain_loss;
use super::{Portfolio, wins};
use crate::solve::budget::{Allowance, Limit};
use crate::solve::explain::{Explainer, Obstacle};
use crate::solve::prove::{Set, StateSpace};
use crate::solve::relaxation::Reach;
use crate::solve::replay::{Plan, Run};
use crate::solve::{DeadEnd, Reason, Script, Standing};
use crate::task::Command;
use crate::world::logic::Ending;

/// The work of a search that comes before any proof, in tries.
const TRIES: usize = 4;

enum Prospect {
    /// With the commands, unless it takes other dice than the seed's.
    Winnable(Option<Vec<Command>>),
    Lost(Obstacle),
}

impl Portfolio<'_> {
    /// `trail` is the game at its start and after each of the commands, which do not win it.
    pub(super) fn judge(&mut self, script: Script, trail: &[Run]) -> Result<(), Limit> {
        let whole = self.question.budget.whole();
        let mut standing = Standing {
            commands: script.commands.len(),
            ..Standing::default()
        };
        self.solution.standing = Some(standing);
        let mut obstacle = match self.prospect(&trail[trail.len() - 1], true, whole)? {
            Prospect::Lost(obstacle) => obstacle,
            Prospect::Winnable(rest) => {
                self.solution.has_lucky_win = true;
                self.solution.standing = Some(Standing {
                    last_winnable: Some(standing.commands),
                    ..standing
                });
                if let Some(commands) = rest {
                    self.adopt(Plan {
                        seed: script.seed,
                        typed: script.commands,
                        commands,
                    });
                }
                return Ok(());
            }
        };
        // Once lost, a game stays lost, so the turning point can be found by halving.
        let (mut low, mut high) = (0, trail.len() - 1);
        while low < high {
            let middle = if trail[high].is_over() {
                high - 1
            } else {
                low.midpoint(high)
            };
            match self.prospect(&trail[middle], false, whole.part(0.5)) {
                Ok(Prospect::Lost(earlier)) => (high, obstacle) = (middle, earlier),
                Ok(Prospect::Winnable(_)) => {
                    (low, standing.last_winnable) = (middle + 1, Some(middle))
                }
                Err(limit) => (low, self.solution.limit) = (middle + 1, limit),
            }
        }
        self.solution.standing = Some(Standing {
            first_lost: Some(high),
            ..standing
        });
        if high > 0 && standing.last_winnable.is_some() && !trail[high].is_over() {
            let commands = script.commands[..high].to_vec();
            let mistake = format!("typing {}", crate::diagnostic::Quoted(&commands[high - 1]));
            let script = Script { commands, ..script };
            self.solution.dead_ends.push(DeadEnd {
                script,
                mistake,
                reason: obstacle.clone().into(),
            });
        }
        self.solution.obstacle = Some(Reason::from(obstacle));
        Ok(())
    }

    fn prospect(
        &self,
        run: &Run,
        wants_commands: bool,
        allowance: Allowance<'_>,
    ) -> Result<Prospect, Limit> {
        let (question, models, world) = (self.question, self.models, self.question.adventure);
        if let Some(ending) = run.state.hero.ending {
            let how = if ending == Ending::Win {
                "was won without the goal"
            } else {
                "has been lost"
            };
            return Ok(Prospect::Lost(Obstacle {
                sentence: format!("the game {how}"),
                ..Obstacle::default()
            }));
        }
        let (broad, mut reach) = (models.broad()?, Reach::default());
        let state = broad.task.observe(world, &run.state);
        if broad.is_hopeless(&state, &mut reach) {
            return Ok(Prospect::Lost(Explainer::explain(
                world,
                broad,
                &reach,
                Some(&state),
            )));
        }
        let search = |times, allowance| {
            let (model, commands) = wins::quickly(models, run, times, allowance)?;
            Some(if wants_commands {
                wins::shortened(question, model, run, commands)
            } else {
                commands
            })
        };
        if let Some(commands) = search(TRIES, allowance.part(0.3)) {
            return Ok(Prospect::Winnable(Some(commands)));
        }
        let proof = models.exact().and_then(|exact| {
            let state = exact.task.observe(world, &run.state);
            let mut space = StateSpace::of(
                &exact.task.starting_from(&state),
                &exact.relaxation,
                allowance.part(0.7),
            )?;
            space.allow(allowance);
            match (space.winnable_layouts, space.is_exact) {
                (Set::EMPTY, _) => Ok(Prospect::Lost(explain_loss(
                    question, exact, &mut space, &state,
                ))),
                (_, false) => Err(Limit::Counter),
                (_, true) if !wants_commands => Ok(Prospect::Winnable(None)),
                (_, true) => {
                    let is_lost = |state: &[i64]| !space.contains(space.winnable, state);
                    let (found, _) =
                        wins::from(question, exact, run, &is_lost, usize::MAX, allowance);
                    Ok(Prospect::Winnable(found.ok().map(|commands| {
                        wins::shortened(question, exact, run, commands)
                    })))
                }
            }
        });
        proof.or_else(|limit| {
            search(1 << 20, allowance)
                .map(|commands| Prospect::Winnable(Some(commands)))
                .ok_or(limit)
        })
    }
}
