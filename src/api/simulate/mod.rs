//! Plays a world many times, and says what came of it.

pub(crate) mod adventure;
pub(crate) mod ludo;
pub(crate) mod tictactoe;

use serde::Serialize;

use super::Voice;
use super::World;
use crate::boards::tictactoe::OnProgress;
pub(crate) use crate::simulate::plot::Chart;
pub(crate) use crate::simulate::statistics::{Merge, ranked};
use crate::simulate::workers::MOST_WORK;
pub(crate) use crate::simulate::workers::Workers;
use crate::world::Content;

const USUAL_GAMES: u64 = 10_000;

/// What a kind of world has no use for is ignored. No number may be 0 but the seed.
#[derive(Default)]
pub(crate) struct Options<'a> {
    pub(crate) seed: u64,
    /// In ludo for each length, and in tic-tac-toe for each pair of players.
    pub(crate) games: Option<u64>,
    pub(crate) bot: Option<&'a str>,
    pub(crate) max_steps: Option<u64>,
    /// Whether [`Report::chart`] will be called, for which ludo has to count more.
    pub(crate) is_charted: bool,
}

#[derive(Serialize)]
#[serde(untagged)]
pub(crate) enum Report<'a> {
    Adventure(Box<adventure::Report<'a>>),
    Ludo(ludo::Report),
    TicTacToe(tictactoe::Report),
}

#[derive(Debug)]
pub(crate) enum Refusal {
    /// With the names of those that there are.
    NoSuchBot(Vec<&'static str>),
    /// It would take more than a million million steps.
    TooLong,
}

impl World {
    /// `on_thought` hears how far tic-tac-toe is with solving its board, before any game is played.
    pub(crate) fn simulate(
        &self,
        options: &Options<'_>,
        workers: &impl Workers,
        on_thought: OnProgress<'_>,
    ) -> Result<Report<'_>, Refusal> {
        Ok(match &self.content {
            Content::Adventure(world) => {
                Report::Adventure(Box::new(adventure::simulate(world, options, workers)?))
            }
            Content::Ludo(settings) => Report::Ludo(ludo::simulate(settings, options, workers)?),
            Content::TicTacToe(settings) => {
                Report::TicTacToe(tictactoe::simulate(settings, options, workers, on_thought)?)
            }
        })
    }
}

impl Report<'_> {
    pub(crate) fn chart(&self, voice: Voice<'_>) -> Chart {
        match self {
            Report::Adventure(report) => report.chart(voice),
            Report::Ludo(report) => report.chart(voice),
            Report::TicTacToe(report) => report.chart(voice),
        }
    }
}

impl Options<'_> {
    /// As many as were asked for, or else a round number of which `affordable` can be played.
    fn games(&self, affordable: u64) -> u64 {
        let usual = 10_u64.pow(affordable.clamp(1, USUAL_GAMES).ilog10());
        self.games.unwrap_or(usual)
    }

    /// The place of the bot among the `names` of those that the game has.
    fn bot(&self, names: &[&'static str]) -> Result<Option<usize>, Refusal> {
        let place = |bot| {
            let place = names.iter().position(|name| name.eq_ignore_ascii_case(bot));
            place.ok_or_else(|| Refusal::NoSuchBot(names.to_vec()))
        };
        self.bot.map(place).transpose()
    }
}

/// Tells the workers of `work`, as `Batch::work` counts it, unless it would take too long.
fn commission(workers: &impl Workers, work: u64) -> Result<(), Refusal> {
    if work > MOST_WORK {
        return Err(Refusal::TooLong);
    }
    workers.expect(work);
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::simulate::workers::tests::OneThread;

    #[test]
    fn every_kind_of_world_is_simulated_with_no_threads() {
        let options = Options {
            games: Some(3),
            ..Options::default()
        };
        for (name, key) in [
            ("cloak", "wins"),
            ("ludo", "lengths"),
            ("tictactoe", "matches"),
        ] {
            let world = World::bundled(name).unwrap();
            let report = world.simulate(&options, &OneThread, &mut |_| {}).unwrap();
            let report = serde_json::to_value(report).unwrap();
            assert!(
                report["games"] == 3 && report.get(key).is_some(),
                "{report}"
            );
        }
    }
}
