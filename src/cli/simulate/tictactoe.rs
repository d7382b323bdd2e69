//! The table of simulated tic-tac-toe.

use crate::api::catalogue::boards::*;
use crate::api::simulate::tictactoe::{Match, Report};
use crate::api::{Output, Style, Value, Voice};

pub(super) fn describe(report: &Report, voice: Voice<'_>) -> Output {
    let (mut output, matches) = (Output::default(), &report.matches);
    output.line(Style::Heading, |line| *line += &report.heading(voice));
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
    output
}
