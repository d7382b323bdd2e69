//! Whether an adventure can be won, how, and where a player can get stuck.

use std::fmt;
use std::sync::OnceLock;
use std::time::Duration;

use serde::Serialize;

use super::World;
use super::words::Language;
use crate::check;
use crate::diagnostic::{LoadError, Location, Quoted, suggest_or_list};
use crate::parser::Prefer;
pub use crate::solve::Verdict;
use crate::solve::{self, Budget, Culprit, Question, Reason};
pub(crate) use crate::solve::{Coverage, Job, Limit, Script, SideBySide, Solution as Findings};
use crate::world::logic::Ending;
use crate::world::{Adventure, Content, EndingId, Entity, NamedEnding};

pub(crate) const USUAL_BUDGET: Duration = Duration::from_secs(5);
const USUAL_MEBIBYTES: u32 = 512;
/// Not a fresh one, so that the same world always gets the same answer.
pub(crate) const USUAL_SEED: u64 = 1;

/// What [`World::solve`] is asked. Each field is the flag of `engine solve` with the same name.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SolveOptions {
    /// Only wins in which this condition holds count, as in `mask in player`.
    pub goal: Option<String>,
    /// The id of the one ending that counts as a win, even if it loses the game.
    pub ending: Option<String>,
    /// The first seed to try for the walkthrough.
    pub seed: Option<u64>,
    /// Lines for [`Game::send`](crate::Game::send), typed into the game of `seed`. If they win, they
    /// are the walkthrough. If not, the answer is about the game as they leave it.
    pub from: Option<Vec<String>>,
    /// How long to search at most. Without it a search takes a few seconds, and less if it is hopeless.
    pub budget: Option<Duration>,
    /// How much memory the search may fill, in MiB.
    pub memory: Option<u32>,
    /// The code of the language of the commands. Without it, the world's first.
    pub lang: Option<String>,
    /// Whether commands call things by their names, for people, and not as `actions` does.
    pub(crate) uses_names: bool,
    /// The game of this world that `from` is typed into, if not a new one.
    pub(crate) begun: Option<super::Game>,
}

/// What was proved of an adventure. It serialises to the object that `engine solve --json` prints,
/// and `docs/solve.md` says what each verdict promises.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Solution {
    /// Whether the game can be won.
    pub verdict: Verdict,
    /// The seed with which the walkthrough wins.
    pub seed: Option<u64>,
    /// Lines for [`Game::send`](crate::Game::send) that win. Empty if no win was found.
    pub walkthrough: Vec<String>,
    /// Whether the verdict is proved of every layout that chance can draw.
    pub all_layouts: bool,
    /// For [`Verdict::Sometimes`], a seed whose layout cannot be won, if one was found.
    pub losing_seed: Option<u64>,
    /// The ways to get stuck that were found.
    pub dead_ends: Vec<DeadEnd>,
    /// Whether it is proved that there is no other.
    pub complete: bool,
    /// What stands in the way of a win. The wording may change between releases.
    pub reason: Option<String>,
    #[serde(flatten)]
    pub(crate) blame: Blame,
    layouts_won: usize,
    situations: i64,
    /// With [`SolveOptions::from`], the first of its lines after which the game is proved lost,
    /// counted from 1. It is 0 if the game was lost from the start.
    pub lost_at: Option<usize>,
    /// With [`SolveOptions::from`], those of its lines that the game did not understand.
    pub not_understood: Vec<usize>,
    /// Empty if the question had a goal, an ending or commands.
    pub(crate) endings: Vec<EndingReport>,
    #[serde(skip)]
    pub(crate) findings: Findings,
}

/// A way to get stuck, so that the game goes on but cannot be won.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct DeadEnd {
    /// Lines for [`Game::send`](crate::Game::send) that lead there.
    pub commands: Vec<String>,
    /// The seed with which they do.
    pub seed: u64,
    /// What the player did wrong. The wording may change between releases.
    pub mistake: String,
    /// Why there is no win then. The wording may change between releases.
    pub reason: String,
    #[serde(flatten)]
    pub(crate) blame: Blame,
}

/// Whether one of the world's `endings` can be reached.
#[derive(Debug, Serialize)]
pub(crate) struct EndingReport {
    pub(crate) id: String,
    pub(crate) win: bool,
    /// `None` if neither was shown.
    pub(crate) reachable: Option<bool>,
    pub(crate) seed: Option<u64>,
    pub(crate) walkthrough: Vec<String>,
    pub(crate) reason: Option<String>,
}

/// The rule, exit or thing at fault, if there is one.
#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Blame {
    pub(crate) culprit: Option<String>,
    pub(crate) location: Option<Location>,
}

/// Why [`World::solve`] could not begin.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum SolveError {
    /// The world is no adventure.
    BoardGame,
    /// Neither the world nor the engine has the language that was asked for.
    Language,
    /// The goal is no condition of this world.
    Goal(LoadError),
    /// The world has no such ending. The text says which it has.
    Ending(String),
}

impl World {
    /// Works out whether an adventure can be won. `elapsed` tells the time since the call, so that
    /// this works where there is no [`Instant`](std::time::Instant), as in a browser. To stop the
    /// search early, let it return [`Duration::MAX`].
    ///
    /// ```
    /// use textovka::{Game, Outcome, SolveOptions, Verdict, World};
    ///
    /// let world = World::bundled("cloak")?;
    /// let mut options = SolveOptions::default();
    /// options.goal = Some("score == 2".into());
    /// let started = std::time::Instant::now();
    /// let solution = world.solve(&options, || started.elapsed())?;
    /// assert_eq!(solution.verdict, Verdict::Winnable);
    ///
    /// let mut game = Game::new(&world, solution.seed.unwrap()).unwrap();
    /// for command in &solution.walkthrough {
    ///     game.send(command);
    /// }
    /// assert_eq!((game.outcome(), game.score()), (Some(Outcome::Win), 2));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve(
        &self,
        options: &SolveOptions,
        elapsed: impl Fn() -> Duration + Sync,
    ) -> Result<Solution, SolveError> {
        self.solve_with(options, elapsed, None)
    }

    /// As [`World::solve`], with a second core if one is handed in.
    pub(crate) fn solve_with(
        &self,
        options: &SolveOptions,
        elapsed: impl Fn() -> Duration + Sync,
        side_by_side: Option<SideBySide<'_>>,
    ) -> Result<Solution, SolveError> {
        let Content::Adventure(adventure) = &self.content else {
            return Err(SolveError::BoardGame);
        };
        let language = match &options.lang {
            Some(code) => Language::parse(code).and_then(|wanted| self.about.spoken(wanted)),
            None => Some(self.about.languages[0]),
        };
        let goal =
            (options.goal.as_deref()).map(|text| check::condition_from(adventure, text, "--goal"));
        let goal = goal.transpose().map_err(SolveError::Goal)?;
        let time = options
            .budget
            .unwrap_or(USUAL_BUDGET)
            .max(Duration::from_nanos(1));
        let language = language.ok_or(SolveError::Language)?;
        let ending = options
            .ending
            .as_deref()
            .map(|id| ending_called(adventure, id))
            .transpose()?;
        // Each question may take a share of the time that is left when it is put. For the question
        // of a win, that is reckoned only after its first searches.
        let ask = |ending: Option<EndingId>, shares: usize, is_for_a_win| {
            let (start, end) = (elapsed().div_duration_f64(time), OnceLock::new());
            let set_end = || {
                let now = elapsed().div_duration_f64(time);
                end.get_or_init(|| now + (1.0 - now) / shares as f64);
            };
            ending.inspect(|_| set_end());
            solve::solve(&Question {
                ending,
                is_for_a_win,
                world: self,
                adventure,
                goal: goal.as_ref(),
                first_seed: options.seed.unwrap_or(USUAL_SEED),
                from: options.from.as_deref(),
                begun: options.begun.as_ref(),
                language,
                spelling: if options.uses_names {
                    Prefer::Names
                } else {
                    Prefer::Ids
                },
                budget: Budget {
                    used: &|| match elapsed().div_duration_f64(time) {
                        used if used >= 1.0 || shares == 1 => used,
                        used => {
                            (used - start)
                                / (end.get().unwrap_or(&1.0) - start).max(f64::MIN_POSITIVE)
                        }
                    },
                    after_first_searches: &set_end,
                    bytes: (options.memory.unwrap_or(USUAL_MEBIBYTES) as usize)
                        .saturating_mul(1 << 20),
                    is_thorough: options.budget.is_some(),
                    side_by_side,
                },
            })
        };
        let is_general = ending.is_none() && goal.is_none() && options.from.is_none();
        let listed = if is_general {
            adventure.endings.len()
        } else {
            0
        };
        let mut solution = Solution::of(self, ask(ending, 1 + listed.min(1), false));
        for (left, (id, ending)) in (1..=listed).rev().zip(adventure.endings.iter()) {
            let findings = if elapsed() < time {
                ask(Some(id), left, true)
            } else {
                Default::default()
            };
            solution.endings.push(EndingReport::of(ending, findings));
        }
        Ok(solution)
    }

    fn blame(&self, reason: &Reason) -> Blame {
        let Some((culprit, name)) = &reason.culprit else {
            return Blame::default();
        };
        Blame {
            culprit: Some(name.clone()),
            location: match *culprit {
                Culprit::Entity(entity) => self.location(entity),
                Culprit::Exit(room, direction) => self.exit_location(room, direction),
            },
        }
    }
}

fn ending_called(adventure: &Adventure, id: &str) -> Result<EndingId, SolveError> {
    adventure
        .entity(id)
        .and_then(Entity::ending)
        .ok_or_else(|| {
            let known = adventure.endings.values().map(|ending| &*ending.id);
            let help = match adventure.endings.len() {
                0 => "the world has no `endings`".to_owned(),
                _ => suggest_or_list(id, known),
            };
            SolveError::Ending(format!("there is no ending called {}; {help}", Quoted(id)))
        })
}

impl EndingReport {
    fn of(ending: &NamedEnding, findings: Findings) -> EndingReport {
        let reachable = match findings.verdict() {
            Verdict::Winnable | Verdict::Sometimes => Some(true),
            Verdict::Unwinnable => Some(false),
            Verdict::Unknown => None,
        };
        EndingReport {
            id: ending.id.to_string(),
            win: ending.outcome == Ending::Win,
            reachable,
            seed: findings.walkthrough.as_ref().map(|script| script.seed),
            walkthrough: findings
                .walkthrough
                .map_or_else(Vec::new, |script| script.commands),
            reason: findings.obstacle.map(|reason| reason.sentence),
        }
    }
}

impl Solution {
    fn of(world: &World, findings: Findings) -> Solution {
        let verdict = findings.verdict();
        let win = findings.walkthrough.as_ref();
        let losing = (findings.losing_layout.as_ref()).filter(|_| verdict == Verdict::Sometimes);
        let reason = (findings.obstacle.as_ref()).or(losing.map(|layout| &layout.reason));
        let dead_end = |dead_end: &solve::DeadEnd| DeadEnd {
            commands: dead_end.script.commands.clone(),
            seed: dead_end.script.seed,
            mistake: dead_end.mistake.clone(),
            reason: dead_end.reason.sentence.clone(),
            blame: world.blame(&dead_end.reason),
        };
        Solution {
            verdict,
            seed: win.map(|script| script.seed),
            walkthrough: win.map_or_else(Vec::new, |script| script.commands.clone()),
            all_layouts: findings.holds_for_all_layouts(),
            losing_seed: losing.and_then(|layout| layout.seed),
            dead_ends: findings.dead_ends.iter().map(dead_end).collect(),
            complete: findings.coverage == Coverage::Complete,
            reason: reason.map(|reason| reason.sentence.clone()),
            blame: reason.map(|reason| world.blame(reason)).unwrap_or_default(),
            layouts_won: findings.layouts_won,
            // The cast saturates, at what any reader of JSON can take for an integer.
            situations: findings.situations.max(findings.situations_probed as f64) as i64,
            lost_at: findings.standing.and_then(|standing| standing.first_lost),
            not_understood: findings.not_understood.clone(),
            endings: Vec::new(),
            findings,
        }
    }
}

impl fmt::Display for SolveError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            SolveError::BoardGame => {
                formatter.write_str("the world is a board game, not an adventure")
            }
            SolveError::Language => {
                formatter.write_str("the world cannot be played in that language")
            }
            SolveError::Goal(error) => error.fmt(formatter),
            SolveError::Ending(message) => formatter.write_str(message),
        }
    }
}

impl std::error::Error for SolveError {}
