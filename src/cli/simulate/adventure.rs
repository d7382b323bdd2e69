//! The tables of a simulated adventure.

use std::collections::BTreeMap;

use unicode_width::UnicodeWidthStr;

use crate::api::catalogue::{Message, analysis as says};
use crate::api::simulate::adventure::{Loss, Report};
use crate::api::simulate::ranked;
use crate::api::{Output, Style, Value, Voice};
use crate::cli::figures::{padded, per_cent};

/// How many entries of a list are shown as text. JSON has them all.
const LONGEST_TABLE: usize = 8;
const LONGEST_LIST: usize = 30;

pub(super) fn describe(report: &Report<'_>, voice: Voice<'_>) -> Output {
    let mut page = Page {
        output: Output::default(),
        voice,
        games: report.games,
    };
    describe_outcomes(report, &mut page);
    page.output.paragraph();
    page.say(
        &says::STEPS,
        &format!("{:.1}", report.steps as f64 / report.games as f64),
    );
    if report.has_score {
        page.say(&says::MEAN_SCORE, &format!("{:.1}", report.mean_score));
    }
    match report.winning_scores {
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
    let losses = || report.lost_to.iter();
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
    let stops = report
        .unfinished_in
        .iter()
        .map(|stop| (stop.room.into(), stop.games));
    page.ranking(
        &says::WHERE_STOPPED,
        &[Value::Str(&report.max_steps.to_string())],
        stops,
    );
    page.output.paragraph();
    page.unreached(
        &report.unreached_rooms,
        &says::UNREACHED_ROOMS,
        &says::ALL_ROOMS,
    );
    if report.has_rules {
        page.unreached(
            &report.unreached_rules,
            &says::UNREACHED_RULES,
            &says::ALL_RULES,
        );
    }
    page.output
}

fn describe_outcomes(report: &Report<'_>, page: &mut Page<'_>) {
    let voice = page.voice;
    let outcomes = [
        (&says::WON, report.wins),
        (&says::LOST, report.losses),
        (&says::UNFINISHED, report.unfinished),
    ];
    let mut rows = page.rows(&outcomes.map(|(name, games)| (voice.message(name, &[]), games)));
    let ends = report
        .win_interval
        .map(|end| format!("{:.1}%", 100.0 * end));
    rows[0] += &format!(
        "  {}",
        voice.message(&says::INTERVAL, &ends.each_ref().map(|end| Value::Str(end)))
    );
    page.table(&report.heading(voice), &rows);
    if report.wins == 0 {
        page.output.paragraph();
        voice.say(&mut page.output, Style::Plain, &says::NEVER_WON, &[]);
    }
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
