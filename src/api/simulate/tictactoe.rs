//! Each player of tic-tac-toe against each: how often the one who starts wins.

use serde::Serialize;

use super::{Options, Refusal, commission};
use crate::api::catalogue::boards::*;
use crate::api::{Value, Voice};
use crate::boards::tictactoe::matches::{Player, starter_wins, work_in_a_game};
use crate::boards::tictactoe::{OnProgress, solved_start};
use crate::dice::{Dice, derived_seed};
use crate::simulate::plot::{Chart, Estimate, Marks};
use crate::simulate::statistics::{Interval, Share};
use crate::simulate::workers::{Batch, Workers};
use crate::world::TicTacToeSettings;

/// Unless a number is asked for, a long row gets fewer games, so that the work stays within this.
const USUAL_WORK: u64 = 2_000_000_000;

#[derive(Serialize)]
pub(crate) struct Report {
    pub(crate) matches: Vec<Match>,
    games: u64,
    seed: u64,
}

#[derive(Serialize)]
pub(crate) struct Match {
    pub(crate) starter: &'static str,
    pub(crate) opponent: &'static str,
    pub(crate) starter_wins: u64,
    pub(crate) rate: f64,
    pub(crate) low: f64,
    pub(crate) high: f64,
    #[serde(skip)]
    pair: Pair,
}

/// The starter and the opponent, as places in `Player::ALL`.
type Pair = [usize; 2];

pub(super) fn simulate(
    settings: &TicTacToeSettings,
    options: &Options<'_>,
    workers: &impl Workers,
    on_thought: OnProgress<'_>,
) -> Result<Report, Refusal> {
    let pairs = pairs(options.bot(&Player::ALL.map(Player::name))?);
    let games = options.games(USUAL_WORK / total_work(settings, &pairs, 1));
    commission(workers, total_work(settings, &pairs, games))?;
    let (board, values) = solved_start(settings, on_thought);
    let matches = workers.run(pairs.len(), |place| {
        let pair = pairs[place];
        let seed = pair.iter().fold(options.seed, |seed, &place| {
            derived_seed(seed, place as u64)
        });
        let hits = batch(settings, pair, games).play(workers, |games| {
            let mut dice = Dice::new(derived_seed(seed, games.start));
            let won = games.filter(|_| starter_wins(players(pair), &board, &values, &mut dice));
            won.count() as u64
        });
        vec![Match::new(
            pair,
            Share {
                hits,
                trials: games,
            },
        )]
    });
    Ok(Report {
        matches,
        games,
        seed: options.seed,
    })
}

/// Every pair, or with `bot` those in which it plays.
fn pairs(bot: Option<usize>) -> Vec<Pair> {
    let places = || 0..Player::ALL.len();
    let all = places().flat_map(|starter| places().map(move |opponent| [starter, opponent]));
    all.filter(|pair| bot.is_none_or(|bot| pair.contains(&bot)))
        .collect()
}

fn players(pair: Pair) -> [Player; 2] {
    pair.map(|place| Player::ALL[place])
}

fn batch(settings: &TicTacToeSettings, pair: Pair, games: u64) -> Batch {
    Batch {
        games,
        work_in_a_game: work_in_a_game(players(pair), settings.cells),
    }
}

fn total_work(settings: &TicTacToeSettings, pairs: &[Pair], games: u64) -> u64 {
    let work = pairs
        .iter()
        .map(|&pair| batch(settings, pair, games).work());
    work.fold(0, u64::saturating_add)
}

impl Match {
    fn new(pair: Pair, share: Share) -> Match {
        let [starter, opponent] = players(pair).map(Player::name);
        Match {
            starter,
            opponent,
            starter_wins: share.hits,
            rate: share.rate(),
            low: share.interval().low,
            high: share.interval().high,
            pair,
        }
    }
}

impl Report {
    pub(crate) fn heading(&self, voice: Voice<'_>) -> String {
        voice.message(&TICTACTOE_MATCHES, &[Value::Number(self.games as i64)])
    }

    /// The opponents stand along the x axis, and each starter has a colour.
    pub(super) fn chart(&self, voice: Voice<'_>) -> Chart {
        let layer = |(starter, player): (usize, Player)| {
            let started = self
                .matches
                .iter()
                .filter(|played| played.pair[0] == starter);
            let estimates = started.map(|played| Estimate {
                x: played.pair[1] as f64 + 0.1 * (starter as f64 - 1.0),
                y: 100.0 * played.rate,
                interval: Some(Interval {
                    low: 100.0 * played.low,
                    high: 100.0 * played.high,
                }),
            });
            let name = voice.message(&TICTACTOE_PLOT_STARTER, &[Value::Str(player.name())]);
            (name, Marks::Estimates(estimates.collect()))
        };
        Chart {
            title: self.heading(voice),
            x_label: voice.message(&TICTACTOE_PLOT_OPPONENT, &[]),
            y_label: voice.message(&TICTACTOE_PLOT_WINS, &[]),
            categories: Player::ALL.map(|player| player.name().into()).into(),
            layers: Player::ALL.into_iter().enumerate().map(layer).collect(),
        }
    }
}
