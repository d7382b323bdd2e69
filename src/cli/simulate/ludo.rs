//! The average of many games of ludo, for one length or for each up to `max_length`.

use serde::Serialize;

use super::Job;
use crate::boards::ludo::analysis::{dice_in_a_game, exact_means, lengths_covered, play_games};
use crate::cli::Outcome;
use crate::cli::boards::{LUDO, refuse_flags};
use crate::cli::parallel::{Batch, Workers};
use crate::dice::{Dice, derived_seed};
use crate::lang::catalogue::boards::*;
use crate::narrate::{Output, Style, Value, Voice};
use crate::simulate::plot::{Chart, Estimate, Marks, histogram};
use crate::simulate::statistics::{Spread, Tally};
use crate::world::{LudoSettings, Movement};

#[derive(Serialize)]
struct Report<'a> {
    lengths: &'a [Row],
    games: u64,
    seed: u64,
}

#[derive(Serialize)]
struct Row {
    length: u32,
    mean: f64,
    /// The 95% interval, which a single game does not have.
    low: Option<f64>,
    high: Option<f64>,
    exact: f64,
    #[serde(skip)]
    tally: Tally,
    #[serde(skip)]
    spread: Spread,
}

pub(super) fn simulate(settings: &LudoSettings, job: &mut Job<'_>) -> Outcome {
    let arguments = job.arguments;
    let flags = [
        ("--bot", arguments.bot.is_some()),
        ("--max-steps", arguments.max_steps.is_some()),
    ];
    refuse_flags(LUDO, &flags)?;
    let settings = LudoSettings {
        games: arguments.games.map_or(settings.games, u64::from),
        ..settings.clone()
    };
    let rows = play_every_length(&settings, job)?;
    job.plot(|| match rows.as_slice() {
        [row] => spread_chart(row, &settings, job.voice),
        rows => means_chart(rows, &settings, job.voice),
    })?;
    if arguments.presentation.json {
        return job.console.json(&Report {
            lengths: &rows,
            games: settings.games,
            seed: job.seed,
        });
    }
    let mut output = Output::default();
    for row in &rows {
        let estimate = describe(row, job.voice);
        if settings.max_length.is_some() {
            output.line(Style::Drawing, |line| {
                *line += &format!("{} {estimate}", row.length)
            });
        } else {
            job.voice.say(
                &mut output,
                Style::Plain,
                &LUDO_AVERAGE,
                &[Value::Str(&estimate)],
            );
        }
    }
    job.console.show(&output)
}

fn play_every_length(settings: &LudoSettings, job: &Job<'_>) -> Outcome<Vec<Row>> {
    let lengths = lengths_covered(settings);
    let exact = exact_means(settings.movement, settings.sides, *lengths.end());
    let with_length = |length| LudoSettings {
        length,
        ..settings.clone()
    };
    let boards: Vec<LudoSettings> = lengths.map(with_length).collect();
    let work = boards.iter().map(|board| batch(board).work());
    let workers = job.workers(work.fold(0, u64::saturating_add))?;
    let keeps_spread = job.arguments.plot.is_some() && boards.len() == 1;
    let seed = job.seed;
    Ok(workers.map(&boards, |board| {
        let (tally, spread) = play_one_length(board, seed, keeps_spread, &workers);
        Row {
            length: board.length,
            mean: tally.mean(),
            low: tally.interval().map(|interval| interval.low),
            high: tally.interval().map(|interval| interval.high),
            exact: exact[board.length as usize - 1],
            tally,
            spread,
        }
    }))
}

fn batch(board: &LudoSettings) -> Batch {
    Batch {
        games: board.games,
        work_in_a_game: dice_in_a_game(board),
    }
}

fn play_one_length(
    board: &LudoSettings,
    seed: u64,
    keeps_spread: bool,
    workers: &Workers,
) -> (Tally, Spread) {
    // A length has dice of its own, so it gives the same mean alone as among the others.
    let seed = derived_seed(seed, board.length.into());
    workers.play(batch(board), |games| {
        let (mut tally, mut spread) = (Tally::default(), Spread::new());
        let dice = Dice::new(derived_seed(seed, games.start));
        play_games(board, games.end - games.start, dice, |turns| {
            tally.add(turns.into());
            if keeps_spread {
                *spread.entry(turns.into()).or_default() += 1;
            }
        });
        (tally, spread)
    })
}

fn describe(row: &Row, voice: Voice<'_>) -> String {
    let (mean, exact) = (format!("{:.4}", row.mean), format!("{:.6}", row.exact));
    match row.tally.interval() {
        Some(interval) => {
            let [low, high] = [interval.low, interval.high].map(|end| format!("{end:.4}"));
            let values = [&mean, &low, &high, &exact].map(|figure| Value::Str(figure));
            voice.message(&LUDO_ESTIMATE, &values)
        }
        None => voice.message(
            &LUDO_ESTIMATE_OF_ONE_GAME,
            &[Value::Str(&mean), Value::Str(&exact)],
        ),
    }
}

fn means_chart(rows: &[Row], settings: &LudoSettings, voice: Voice<'_>) -> Chart {
    let exact = rows.iter().map(|row| (row.length.into(), row.exact));
    let simulated = rows.iter().map(|row| Estimate {
        x: row.length.into(),
        y: row.mean,
        interval: row.tally.interval(),
    });
    let games = Value::Number(settings.games as i64);
    Chart {
        title: voice.message(&LUDO_PLOT_MEANS, &die_and_movement(settings)),
        x_label: voice.message(&LUDO_PLOT_LENGTH, &[]),
        y_label: voice.message(&LUDO_PLOT_MEAN_TURNS, &[]),
        categories: Vec::new(),
        layers: vec![
            (
                voice.message(&LUDO_PLOT_EXACT, &[]),
                Marks::Line(exact.collect()),
            ),
            (
                voice.message(&LUDO_PLOT_WITH_INTERVAL, &[games]),
                Marks::Estimates(simulated.collect()),
            ),
        ],
    }
}

fn spread_chart(row: &Row, settings: &LudoSettings, voice: Voice<'_>) -> Chart {
    let [sides, movement] = die_and_movement(settings);
    let length = Value::Number(row.length.into());
    let games = Value::Number(settings.games as i64);
    let mean = |message, mean: f64| {
        let name = voice.message(message, &[Value::Str(&format!("{mean:.2}"))]);
        (name, Marks::Rule(mean))
    };
    Chart {
        title: voice.message(&LUDO_PLOT_SPREAD, &[length, sides, movement]),
        x_label: voice.message(&LUDO_PLOT_TURNS, &[]),
        y_label: voice.message(&LUDO_PLOT_GAMES, &[]),
        categories: Vec::new(),
        layers: vec![
            (
                voice.message(&LUDO_PLOT_SIMULATED_GAMES, &[games]),
                Marks::Bars(histogram(&row.spread)),
            ),
            mean(&LUDO_PLOT_SIMULATED_MEAN, row.mean),
            mean(&LUDO_PLOT_EXACT_MEAN, row.exact),
        ],
    }
}

fn die_and_movement(settings: &LudoSettings) -> [Value<'static>; 2] {
    let movement = match settings.movement {
        Movement::PerDie => "per_die",
        Movement::Summed => "summed",
    };
    [Value::Number(settings.sides.into()), Value::Str(movement)]
}
