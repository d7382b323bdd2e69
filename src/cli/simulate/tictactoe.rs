//! Each player of tic-tac-toe against each: how often the one who starts wins.

use serde::Serialize;

use super::Job;
use crate::boards::tictactoe::matches::{Player, starter_wins, work_in_a_game};
use crate::cli::Outcome;
use crate::cli::boards::{TICTACTOE, refuse_flags, solved_board};
use crate::cli::parallel::Batch;
use crate::dice::{Dice, derived_seed};
use crate::lang::catalogue::boards::*;
use crate::narrate::{Output, Style, Value, Voice};
use crate::simulate::plot::{Chart, Estimate, Marks};
use crate::simulate::statistics::{Interval, Share};
use crate::world::TicTacToeSettings;

/// Without `--games`, a long row gets fewer games, so that the work stays within this.
const USUAL_WORK: u64 = 2_000_000_000;

#[derive(Serialize)]
struct Report<'a> {
    matches: &'a [Match],
    games: u64,
    seed: u64,
}

#[derive(Serialize)]
struct Match {
    starter: &'static str,
    opponent: &'static str,
    starter_wins: u64,
    rate: f64,
    low: f64,
    high: f64,
    #[serde(skip)]
    pair: Pair,
}

/// The starter and the opponent, as places in `Player::ALL`.
type Pair = [usize; 2];

pub(super) fn simulate(settings: &TicTacToeSettings, job: &mut Job<'_>) -> Outcome {
    let arguments = job.arguments;
    refuse_flags(TICTACTOE, &[("--max-steps", arguments.max_steps.is_some())])?;
    let pairs = pairs(job.bot(TICTACTOE, &Player::ALL.map(Player::name))?);
    let games = job.games(USUAL_WORK / total_work(settings, &pairs, 1));
    let matches = play_matches(settings, &pairs, games, job)?;

    let heading = job
        .voice
        .message(&TICTACTOE_MATCHES, &[Value::Number(games as i64)]);
    job.plot(|| chart(&matches, &heading, job.voice))?;
    if arguments.presentation.json {
        return job.console.json(&Report {
            matches: &matches,
            games,
            seed: job.seed,
        });
    }
    let mut output = Output::default();
    output.line(Style::Heading, |line| line.push_str(&heading));
    describe(&matches, job.voice, &mut output);
    job.console.show(&output)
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

fn play_matches(
    settings: &TicTacToeSettings,
    pairs: &[Pair],
    games: u64,
    job: &Job<'_>,
) -> Outcome<Vec<Match>> {
    let workers = job.workers(total_work(settings, pairs, games))?;
    let (board, values) = solved_board(settings, job.voice, &job.arguments.presentation);
    let seed = job.seed;
    Ok(workers.map(pairs, |&pair| {
        let players = players(pair);
        let seed = pair
            .iter()
            .fold(seed, |seed, &place| derived_seed(seed, place as u64));
        let hits = workers.play(batch(settings, pair, games), |games| {
            let mut dice = Dice::new(derived_seed(seed, games.start));
            let won = games.filter(|_| starter_wins(players, &board, &values, &mut dice));
            won.count() as u64
        });
        let share = Share {
            hits,
            trials: games,
        };
        Match {
            starter: players[0].name(),
            opponent: players[1].name(),
            starter_wins: hits,
            rate: share.rate(),
            low: share.interval().low,
            high: share.interval().high,
            pair,
        }
    }))
}

fn describe(matches: &[Match], voice: Voice<'_>, output: &mut Output) {
    let name = |played: &Match| {
        voice.message(
            &TICTACTOE_PAIR,
            &[played.starter, played.opponent].map(Value::Str),
        )
    };
    let width = matches
        .iter()
        .map(|played| name(played).chars().count())
        .max();
    let width = width.unwrap_or(0);
    for played in matches {
        let [rate, low, high] = [played.rate, played.low, played.high].map(|share| 100.0 * share);
        let figures = [
            format!("{rate:6.2}"),
            format!("{low:.2}"),
            format!("{high:.2}"),
        ];
        output.line(Style::Drawing, |line| {
            *line += &format!("{:width$} ", name(played));
            let values = figures.each_ref().map(|figure| Value::Str(figure));
            voice.write_message(&TICTACTOE_WIN_RATE, &values, line);
        });
    }
}

/// The opponents stand along the x axis, and each starter has a colour.
fn chart(matches: &[Match], title: &str, voice: Voice<'_>) -> Chart {
    let layer = |(starter, player): (usize, Player)| {
        let started = matches.iter().filter(|played| played.pair[0] == starter);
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
        title: title.into(),
        x_label: voice.message(&TICTACTOE_PLOT_OPPONENT, &[]),
        y_label: voice.message(&TICTACTOE_PLOT_WINS, &[]),
        categories: Player::ALL.map(|player| player.name().into()).into(),
        layers: Player::ALL.into_iter().enumerate().map(layer).collect(),
    }
}
