//! A bot plays an adventure: how often it wins, what it scores, and what stops it.

use serde::Serialize;

use super::{Options, Refusal, commission};
use crate::adventure::Cause;
use crate::api::catalogue::{Message, analysis as says};
use crate::api::{Value, Voice};
use crate::simulate::plot::{Chart, Marks, histogram};
use crate::simulate::statistics::{Share, Spread, ranked};
use crate::simulate::workers::{Batch, Workers};
use crate::simulate::{Bot, Simulation, Summary};
use crate::world::{Adventure, RoomId};

/// Unless a number is asked for, a large world gets fewer games, so that the work stays within this.
const USUAL_WORK: u64 = 40_000_000;

#[derive(Serialize)]
pub(crate) struct Report<'a> {
    pub(crate) games: u64,
    pub(crate) wins: u64,
    pub(crate) losses: u64,
    pub(crate) unfinished: u64,
    pub(crate) mean_score: f64,
    pub(crate) steps: u64,
    pub(crate) bot: &'static str,
    pub(crate) seed: u64,
    pub(crate) max_steps: u64,
    pub(crate) win_interval: [f64; 2],
    /// The lowest, the three quartiles and the highest.
    pub(crate) winning_scores: Option<[i64; 5]>,
    /// The commonest first.
    pub(crate) lost_to: Vec<Loss<'a>>,
    pub(crate) unfinished_in: Vec<Stop<'a>>,
    pub(crate) unreached_rooms: Vec<&'a str>,
    pub(crate) unreached_rules: Vec<&'a str>,
    #[serde(skip)]
    pub(crate) has_score: bool,
    #[serde(skip)]
    pub(crate) has_rules: bool,
    #[serde(skip)]
    summary: Summary,
}

#[derive(Serialize)]
pub(crate) struct Loss<'a> {
    pub(crate) cause: &'static str,
    pub(crate) id: &'a str,
    pub(crate) room: &'a str,
    pub(crate) games: u64,
    #[serde(skip)]
    pub(crate) wording: &'static Message,
}

#[derive(Serialize)]
pub(crate) struct Stop<'a> {
    pub(crate) room: &'a str,
    pub(crate) games: u64,
}

pub(super) fn simulate<'a>(
    world: &'a Adventure,
    options: &Options<'_>,
    workers: &impl Workers,
) -> Result<Report<'a>, Refusal> {
    let size = (world.rooms.len() + world.things.len() + world.rules.len()) as u64;
    let usual_steps = 1000 + 30 * size;
    // Rules make for more actions to list at each step.
    let work_in_a_game = usual_steps * (1 + world.rules.len() as u64 / 10).min(20);
    let bot = options.bot(&Bot::ALL.map(Bot::name))?;
    let simulation = Simulation {
        world,
        bot: bot.map_or(Bot::Careful, |place| Bot::ALL[place]),
        seed: options.seed,
        most_steps: options.max_steps.unwrap_or(usual_steps),
    };
    let batch = Batch {
        games: options.games(USUAL_WORK / work_in_a_game),
        work_in_a_game,
    };
    commission(workers, batch.work())?;
    let summary = batch.play(workers, |games| simulation.play(games));
    Ok(Report::of(&simulation, batch.games, summary))
}

impl<'a> Report<'a> {
    fn of(simulation: &Simulation<'a>, games: u64, summary: Summary) -> Report<'a> {
        let world = simulation.world;
        let room_id = |room: RoomId| &*world.rooms[room].id;
        let loss = |((cause, room), games)| {
            let (cause, wording, id) = match cause {
                Cause::Monster(monster) => {
                    ("monster", &says::BY_MONSTER, &*world.things[monster].id)
                }
                Cause::Room(room) => ("room", &says::BY_ROOM, room_id(room)),
                Cause::Rule(rule) => ("rule", &says::BY_RULE, &*world.rules[rule].id),
                Cause::Exit(room) => ("exit", &says::BY_EXIT, room_id(room)),
            };
            Loss {
                cause,
                id,
                room: room_id(room),
                games,
                wording,
            }
        };
        let stop = |(room, games)| Stop {
            room: room_id(room),
            games,
        };
        let wins = summary.won.values().sum();
        let interval = Share {
            hits: wins,
            trials: games,
        }
        .interval();
        let rooms = world
            .rooms
            .iter()
            .filter(|&(id, _)| !summary.reached_rooms[id]);
        let rules = world
            .rules
            .iter()
            .filter(|&(id, _)| !summary.reached_rules[id]);
        Report {
            games,
            wins,
            losses: summary.losses.values().sum(),
            unfinished: summary.unfinished.values().sum(),
            mean_score: summary.scores.mean(),
            steps: summary.steps,
            bot: simulation.bot.name(),
            seed: simulation.seed,
            max_steps: simulation.most_steps,
            win_interval: [interval.low, interval.high],
            winning_scores: summary
                .quartiles_of_wins()
                .filter(|_| world.index().uses.score),
            lost_to: ranked(summary.losses.clone()).map(loss).collect(),
            unfinished_in: ranked(summary.unfinished.clone()).map(stop).collect(),
            unreached_rooms: rooms.map(|(_, room)| &*room.id).collect(),
            unreached_rules: rules.map(|(_, rule)| &*rule.id).collect(),
            has_score: world.index().uses.score,
            has_rules: world.rules.len() > 0,
            summary,
        }
    }

    pub(crate) fn heading(&self, voice: Voice<'_>) -> String {
        voice.message(
            &says::GAMES,
            &[Value::Str(self.bot), Value::Number(self.games as i64)],
        )
    }

    /// The scores of all games and of the wins or, in a world with no score, their lengths.
    pub(super) fn chart(&self, voice: Voice<'_>) -> Chart {
        let word = |message| voice.message(message, &[]);
        // With the same range, the bars of the wins stand within those of all games.
        let mut won = Spread::from_iter(self.summary.all.keys().map(|&result| (result, 0)));
        won.extend(&self.summary.won);
        let bars = |spread| Marks::Bars(histogram(spread));
        let (measure, mean) = if self.has_score {
            (&says::PLOT_SCORE, self.mean_score)
        } else {
            (&says::PLOT_STEPS, self.steps as f64 / self.games as f64)
        };
        Chart {
            title: self.heading(voice),
            x_label: word(measure),
            y_label: word(&says::PLOT_GAMES),
            categories: Vec::new(),
            layers: vec![
                (word(&says::PLOT_ALL), bars(&self.summary.all)),
                (word(&says::WON), bars(&won)),
                (word(&says::PLOT_MEAN), Marks::Rule(mean)),
            ],
        }
    }
}
