//! Whether the game of a session can still be won.

use std::sync::Arc;
use std::time::Duration;

use serde::Serialize;

use super::{Session, commands};
use crate::api::solve::{Blame, SolveOptions};
use crate::api::{Files, Game, Outcome, Override, Source, World, json};

#[derive(Debug, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Prospect {
    Won,
    /// With the lines that win from here.
    Winnable(Vec<String>),
    Lost {
        /// The command after which it is proved lost, counted from 1. It is 0 for the opening.
        at: usize,
        /// Whether it is also proved that the game could be won just before.
        is_exact: bool,
        reason: String,
        blame: Blame,
    },
    /// Other dice would win.
    NeedsLuck,
    Unknown,
}

impl Session {
    /// `elapsed` and `budget` are as for [`World::solve`].
    pub(crate) fn prospect(
        &self,
        budget: Option<Duration>,
        elapsed: impl Fn() -> Duration + Sync,
    ) -> Prospect {
        if self.game.outcome() == Some(Outcome::Win) {
            return Prospect::Won;
        }
        self.search(budget, elapsed).unwrap_or(Prospect::Unknown)
    }

    fn search(
        &self,
        budget: Option<Duration>,
        elapsed: impl Fn() -> Duration + Sync,
    ) -> Option<Prospect> {
        let world = self.world_for_solver()?;
        let (begun, first) = self.after_last_jump(&world)?;
        let lines = self.steps[first + 1..].iter();
        let lines = Vec::from_iter(lines.filter_map(|step| step.line.clone()));
        let given = lines.len();
        let options = SolveOptions {
            seed: Some(begun.seed()),
            from: Some(lines),
            budget,
            lang: Some(begun.voice().language.to_string()),
            uses_names: true,
            begun: Some(begun),
            ..SolveOptions::default()
        };
        let solution = world.solve(&options, elapsed).ok()?;
        let standing = solution.findings.standing?;
        Some(match solution.lost_at {
            Some(lost_at) => Prospect::Lost {
                at: first + lost_at,
                is_exact: lost_at > 0 && standing.last_winnable == Some(lost_at - 1),
                reason: solution.reason?,
                blame: solution.blame,
            },
            None if solution.seed.is_some() => {
                Prospect::Winnable(solution.walkthrough.get(given..)?.to_vec())
            }
            None if solution.findings.has_lucky_win => Prospect::NeedsLuck,
            None => Prospect::Unknown,
        })
    }

    /// The solver takes what no effect can change for a constant. So it gets a world that has each
    /// effect of an `@do`, in a rule that never runs.
    fn world_for_solver(&self) -> Option<World> {
        let lines = self.steps.iter().filter_map(|step| step.line.as_deref());
        let effects = lines.filter_map(|line| commands::effect_in(&self.game, line));
        // An edit may have made nonsense of one.
        let is_sound = |effect: &&str| crate::check::effect(self.game.view().world, effect).is_ok();
        let effects = Vec::from_iter(effects.filter(is_sound));
        let mut set = self.game.about().overrides.clone();
        if !effects.is_empty() {
            let mut id = "imposed".to_owned();
            while self.game.view().world.entity(&id).is_some() {
                id.push('_');
            }
            let effects = json::to_string(&effects);
            set.push(format!(
                "rules.{id}={{after='start', if=false, do={effects}}}"
            ));
        }
        if set == self.world.about.overrides {
            return Some(self.world.clone());
        }
        let overrides: Option<Vec<_>> = set.iter().map(|text| Override::parse(text)).collect();
        let Files { main, texts } = Files::of(&self.world);
        let (path, _) = self.world.origins.sources.file_at(0);
        let source = Source::new(path, texts.get(&main)?.clone()).including(texts);
        source.with(&overrides?).load().ok()
    }

    /// The game in `world` after the last step that the solver could not follow, and its number.
    fn after_last_jump(&self, world: &World) -> Option<(Game, usize)> {
        let (mut game, saves) = self.begin_in(world)?;
        // No `restore` may lead out of this world.
        game.keep_saves_in(saves, Arc::new(|_| None));
        let (mut begun, mut first) = (game.clone(), 0);
        for (number, step) in self.steps.iter().enumerate().skip(1) {
            let (line, was_won) = (step.line.as_deref()?, game.outcome() == Some(Outcome::Win));
            commands::play(&mut game, line);
            // The solver stops at a win, and knows no command for debugging.
            if game.reply().has_jumped || was_won || self.is_aside(line) {
                (begun, first) = (game.clone(), number);
            }
        }
        begun.stop_tracing();
        (game.turns() == self.game.turns() && game.room() == self.game.room())
            .then_some((begun, first))
    }
}
