//! The average of many games of ludo, for one length or for each up to `max_length`.

use serde::Serialize;

use super::{Options, Refusal, commission};
use crate::api::catalogue::boards::*;
use crate::api::{Value, Voice};
use crate::boards::ludo::analysis::{dice_in_a_game, exact_means, lengths_covered, play_games};
use crate::dice::{Dice, derived_seed};
use crate::simulate::plot::{Chart, Estimate, Marks, histogram};
use crate::simulate::statistics::{Spread, Tally};
use crate::simulate::workers::{Batch, Workers};
use crate::world::{LudoSettings, Movement};

#[derive(Serialize)]
pub(crate) struct Report {
    pub(crate) lengths: Vec<Row>,
    games: u64,
    seed: u64,
    #[serde(skip)]
    settings: LudoSettings,
}

#[derive(Serialize)]
pub(crate) struct Row {
    pub(crate) length: u32,
    pub(crate) mean: f64,
    /// The 95% interval, which a single game does not have.
    pub(crate) low: Option<f64>,
    pub(crate) high: Option<f64>,
    pub(crate) exact: f64,
    #[serde(skip)]
    tally: Tally,
    #[serde(skip)]
    spread: Spread,
}

pub(super) fn simulate(
    settings: &LudoSettings,
    options: &Options<'_>,
    workers: &impl Workers,
) -> Result<Report, Refusal> {
    let settings = LudoSettings {
        games: options.games.unwrap_or(settings.games),
        ..settings.clone()
    };
    Ok(Report {
        lengths: play_every_length(&settings, options, workers)?,
        games: settings.games,
        seed: options.seed,
        settings,
    })
}

impl Report {
    /// Whether the world asks for every length up to one, and not for one alone.
    pub(crate) fn is_series(&self) -> bool {
        self.settings.max_length.is_some()
    }

    pub(super) fn chart(&self, voice: Voice<'_>) -> Chart {
        match &self.lengths[..] {
            [row] => spread_chart(row, &self.settings, voice),
            rows => means_chart(rows, &self.settings, voice),
        }
    }
}

fn play_every_length(
    settings: &LudoSettings,
    options: &Options<'_>,
    workers: &impl Workers,
) -> Result<Vec<Row>, Refusal> {
    let lengths = lengths_covered(settings);
    let exact = exact_means(settings.movement, settings.sides, *lengths.end());
    let with_length = |length| LudoSettings {
        length,
        ..settings.clone()
    };
    let boards: Vec<LudoSettings> = lengths.map(with_length).collect();
    let work = boards.iter().map(|board| batch(board).work());
    commission(workers, work.fold(0, u64::saturating_add))?;
    let keeps_spread = options.is_charted && boards.len() == 1;
    // All lengths at once, so that many small batches fill the cores too.
    Ok(workers.run(boards.len(), |place| {
        let board = &boards[place];
        let (tally, spread) = play_one_length(board, options.seed, keeps_spread, workers);
        vec![Row {
            length: board.length,
            mean: tally.mean(),
            low: tally.interval().map(|interval| interval.low),
            high: tally.interval().map(|interval| interval.high),
            exact: exact[board.length as usize - 1],
            tally,
            spread,
        }]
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
    workers: &impl Workers,
) -> (Tally, Spread) {
    // A length has dice of its own, so it gives the same mean alone as among the others.
    let seed = derived_seed(seed, board.length.into());
    batch(board).play(workers, |games| {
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
