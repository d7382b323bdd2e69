//! The lines of simulated ludo.

use crate::api::catalogue::boards::*;
use crate::api::simulate::ludo::{Report, Row};
use crate::api::{Output, Style, Value, Voice};

pub(super) fn describe(report: &Report, voice: Voice<'_>) -> Output {
    let mut output = Output::default();
    for row in &report.lengths {
        let estimate = estimate(row, voice);
        if report.is_series() {
            output.line(Style::Drawing, |line| {
                *line += &format!("{} {estimate}", row.length)
            });
        } else {
            voice.say(
                &mut output,
                Style::Plain,
                &LUDO_AVERAGE,
                &[Value::Str(&estimate)],
            );
        }
    }
    output
}

fn estimate(row: &Row, voice: Voice<'_>) -> String {
    let (mean, exact) = (format!("{:.4}", row.mean), format!("{:.6}", row.exact));
    match row.low.zip(row.high) {
        Some((low, high)) => {
            let [low, high] = [low, high].map(|end| format!("{end:.4}"));
            let values = [&mean, &low, &high, &exact].map(|figure| Value::Str(figure));
            voice.message(&LUDO_ESTIMATE, &values)
        }
        None => voice.message(
            &LUDO_ESTIMATE_OF_ONE_GAME,
            &[Value::Str(&mean), Value::Str(&exact)],
        ),
    }
}
