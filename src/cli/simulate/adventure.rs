//! A bot plays an adventure: how often it wins, what it scores, and what stops it.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::Job;
use crate::adventure::Cause;
use crate::cli::Outcome;
use crate::cli::figures::{padded, per_cent};
use crate::cli::parallel::Batch;
use crate::lang::catalogue::{Message, analysis as says};
use crate::narrate::{Output, Style, Value, Voice};
use crate::simulate::plot::{Chart, Marks, histogram};
use crate::simulate::statistics::{Share, Spread};
use crate::simulate::{Bot, Simulation, Summary};
use crate::world::{Adventure, RoomId};

/// Without `--games`, a large world gets fewer games, so that the work stays within this.
const USUAL_WORK: u64 = 40_000_000;
/// How many entries of a list are shown as text. JSON has them all.
const LONGEST_TABLE: usize = 8;
const LONGEST_LIST: usize = 30;

#[derive(Serialize)]
struct Report<'a> {
    games: u64,
    wins: u64,
    losses: u64,
    unfinished: u64,
    mean_score: f64,
    steps: u64,
    bot: &'static str,
    seed: u64,
    max_steps: u64,
    win_interval: [f64; 2],
    /// The lowest, the three quartiles and the highest.
    winning_scores: Option<[i64; 5]>,
    /// The commonest first.
    lost_to: Vec<Loss<'a>>,
    unfinished_in: Vec<Stop<'a>>,
    unreached_rooms: Vec<&'a str>,
    unreached_rules: Vec<&'a str>,
}

#[derive(Serialize)]
struct Loss<'a> {
    cause: &'static str,
    id: &'a str,
    room: &'a str,
    games: u64,
    #[serde(skip)]
    wording: &'static Message,
}

#[derive(Serialize)]
struct Stop<'a> {
    room: &'a str,
    games: u64,
}

pub(super) fn simulate(world: &Adventure, job: &mut Job<'_>) -> Outcome {
    let arguments = job.arguments;
    let size = (world.rooms.len() + world.things.len() + world.rules.len()) as u64;
    let usual_steps = 1000 + 30 * size;
    // Rules make for more actions to list at each step.
    let work_in_a_game = usual_steps * (1 + world.rules.len() as u64 / 10).min(20);
    let bot = job.bot("an adventure", &Bot::ALL.map(Bot::name))?;
    let simulation = Simulation {
        world,
        bot: bot.map_or(Bot::Careful, |place| Bot::ALL[place]),
        seed: job.seed,
        most_steps: arguments.max_steps.map_or(usual_steps, u64::from),
    };
    let batch = Batch {
        games: job.games(USUAL_WORK / work_in_a_game),
        work_in_a_game,
    };
    let summary = job
        .workers(batch.work())?
        .play(batch, |games| simulation.play(games));
    let report = Report::of(&simulation, batch.games, &summary);
    let (voice, has_score) = (job.voice, world.index().uses.score);
    job.plot(|| chart(&summary, &report, has_score, voice))?;
    if arguments.presentation.json {
        return job.console.json(&report);
    }
    job.console.show(&report.describe(world, voice))
}

impl<'a> Report<'a> {
    fn of(simulation: &Simulation<'a>, games: u64, summary: &Summary) -> Report<'a> {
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
        }
    }

    fn heading(&self, voice: Voice<'_>) -> String {
        voice.message(
            &says::GAMES,
            &[Value::Str(self.bot), Value::Number(self.games as i64)],
        )
    }

    fn describe(&self, world: &Adventure, voice: Voice<'_>) -> Output {
        let mut page = Page {
            output: Output::default(),
            voice,
            games: self.games,
        };
        self.describe_outcomes(&mut page);
        page.output.paragraph();
        page.say(
            &says::STEPS,
            &format!("{:.1}", self.steps as f64 / self.games as f64),
        );
        if world.index().uses.score {
            page.say(&says::MEAN_SCORE, &format!("{:.1}", self.mean_score));
        }
        match self.winning_scores {
            Some([lowest, .., highest]) if lowest == highest => {
                page.say(&says::ONE_SCORE, &lowest.to_string())
            }
            Some(scores) => voice.say(
                &mut page.output,
                Style::Plain,
                &says::SCORES,
                &scores.map(Value::Number),
            ),
            None => {}
        }
        let losses = || self.lost_to.iter();
        let cause = |loss: &Loss<'_>| voice.message(loss.wording, &[Value::Str(loss.id)]);
        page.ranking(
            &says::LOSSES,
            &[],
            losses().map(|loss| (cause(loss), loss.games)),
        );
        page.ranking(
            &says::WHERE_LOST,
            &[],
            losses().map(|loss| (loss.room.into(), loss.games)),
        );
        let stops = self
            .unfinished_in
            .iter()
            .map(|stop| (stop.room.into(), stop.games));
        page.ranking(
            &says::WHERE_STOPPED,
            &[Value::Str(&self.max_steps.to_string())],
            stops,
        );
        page.output.paragraph();
        page.unreached(
            &self.unreached_rooms,
            &says::UNREACHED_ROOMS,
            &says::ALL_ROOMS,
        );
        if world.rules.len() > 0 {
            page.unreached(
                &self.unreached_rules,
                &says::UNREACHED_RULES,
                &says::ALL_RULES,
            );
        }
        page.output
    }

    fn describe_outcomes(&self, page: &mut Page<'_>) {
        let voice = page.voice;
        let outcomes = [
            (&says::WON, self.wins),
            (&says::LOST, self.losses),
            (&says::UNFINISHED, self.unfinished),
        ];
        let mut rows = page.rows(&outcomes.map(|(name, games)| (voice.message(name, &[]), games)));
        let ends = self.win_interval.map(|end| format!("{:.1}%", 100.0 * end));
        rows[0] += &format!(
            "  {}",
            voice.message(&says::INTERVAL, &ends.each_ref().map(|end| Value::Str(end)))
        );
        page.table(&self.heading(voice), &rows);
        if self.wins == 0 {
            page.output.paragraph();
            voice.say(&mut page.output, Style::Plain, &says::NEVER_WON, &[]);
        }
    }
}

/// The entries with the most games first.
fn ranked<K>(games: BTreeMap<K, u64>) -> impl Iterator<Item = (K, u64)> {
    let mut entries = Vec::from_iter(games);
    entries.sort_by_key(|&(_, games)| Reverse(games));
    entries.into_iter()
}

struct Page<'a> {
    output: Output,
    voice: Voice<'a>,
    games: u64,
}

impl Page<'_> {
    fn say(&mut self, message: &Message, value: &str) {
        self.voice.say(
            &mut self.output,
            Style::Plain,
            message,
            &[Value::Str(value)],
        );
    }

    /// Each name with its number of games and their share of all.
    fn rows(&self, entries: &[(String, u64)]) -> Vec<String> {
        let width = entries
            .iter()
            .map(|(name, _)| name.width())
            .max()
            .unwrap_or(0);
        let digits = self.games.to_string().len();
        let row = |(name, games): &(String, u64)| {
            let share = per_cent(*games as f64 / self.games as f64);
            format!("{}  {games:digits$} {share:>7}", padded(name, width))
        };
        entries.iter().map(row).collect()
    }

    fn table(&mut self, heading: &str, rows: &[String]) {
        self.output.paragraph();
        self.output
            .line(Style::Heading, |line| line.push_str(heading));
        for row in rows {
            self.output
                .line(Style::Drawing, |line| line.extend(["  ", row]));
        }
    }

    /// Adds up the games of equal names, and shows the commonest.
    fn ranking(
        &mut self,
        heading: &Message,
        values: &[Value<'_>],
        entries: impl Iterator<Item = (String, u64)>,
    ) {
        let mut sums = BTreeMap::new();
        entries.for_each(|(name, games)| *sums.entry(name).or_default() += games);
        let mut entries = Vec::from_iter(ranked(sums));
        if entries.len() > LONGEST_TABLE {
            let rest = entries.split_off(LONGEST_TABLE - 1);
            entries.push((
                self.more(rest.len()),
                rest.iter().map(|(_, games)| games).sum(),
            ));
        }
        if !entries.is_empty() {
            self.table(&self.voice.message(heading, values), &self.rows(&entries));
        }
    }

    fn unreached(&mut self, ids: &[&str], some: &Message, none: &Message) {
        match ids.split_at(ids.len().min(LONGEST_LIST)) {
            ([], _) => self.voice.say(&mut self.output, Style::Plain, none, &[]),
            (shown, []) => self.say(some, &shown.join(", ")),
            (shown, rest) => self.say(
                some,
                &format!("{} {}", shown.join(", "), self.more(rest.len())),
            ),
        }
    }

    fn more(&self, count: usize) -> String {
        self.voice
            .message(&says::MORE, &[Value::Number(count as i64)])
    }
}

/// The scores of all games and of the wins or, in a world with no score, their lengths.
fn chart(summary: &Summary, report: &Report<'_>, has_score: bool, voice: Voice<'_>) -> Chart {
    let word = |message| voice.message(message, &[]);
    // With the same range, the bars of the wins stand within those of all games.
    let mut won = Spread::from_iter(summary.all.keys().map(|&result| (result, 0)));
    won.extend(&summary.won);
    let bars = |spread| Marks::Bars(histogram(spread));
    let (measure, mean) = if has_score {
        (&says::PLOT_SCORE, report.mean_score)
    } else {
        (&says::PLOT_STEPS, report.steps as f64 / report.games as f64)
    };
    Chart {
        title: report.heading(voice),
        x_label: word(measure),
        y_label: word(&says::PLOT_GAMES),
        categories: Vec::new(),
        layers: vec![
            (word(&says::PLOT_ALL), bars(&summary.all)),
            (word(&says::WON), bars(&won)),
            (word(&says::PLOT_MEAN), Marks::Rule(mean)),
        ],
    }
}
