//! The exact mean number of turns in ludo, for one length or for each up to `max_length`.

use serde::Serialize;

use super::Job;
use crate::boards::ludo::analysis::{exact_means, lengths_covered};
use crate::cli::Outcome;
use crate::cli::boards::{LUDO, refuse_flags};
use crate::lang::catalogue::boards::LUDO_EXACT;
use crate::narrate::{Output, Style, Value};
use crate::world::LudoSettings;

#[derive(Serialize)]
struct Report {
    lengths: Vec<Row>,
}

#[derive(Serialize)]
struct Row {
    length: u32,
    mean: f64,
}

pub(super) fn solve(settings: &LudoSettings, job: &mut Job<'_>) -> Outcome {
    refuse_flags(LUDO, &job.arguments.adventure_flags())?;
    let lengths = lengths_covered(settings);
    let means = exact_means(settings.movement, settings.sides, *lengths.end());
    let rows = lengths.map(|length| Row {
        length,
        mean: means[length as usize - 1],
    });
    if job.arguments.presentation.json {
        let lengths = rows.collect();
        return job.console.json(&Report { lengths });
    }
    let mut output = Output::default();
    for Row { length, mean } in rows {
        let mean = format!("{mean:.6}");
        if settings.max_length.is_some() {
            output.line(Style::Drawing, |line| *line += &format!("{length} {mean}"));
        } else {
            job.voice
                .say(&mut output, Style::Plain, &LUDO_EXACT, &[Value::Str(&mean)]);
        }
    }
    job.console.show(&output)
}
