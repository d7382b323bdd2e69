//! The exact answers of the board games, in words.

use crate::api::catalogue::boards::*;
use crate::api::solve_boards::{Answer, Mean, Means, Position};
use crate::api::{Output, Style, Value, Voice};

/// The runs are listed so that a student can check their own working, which more would not help.
const MOST_RUNS_LISTED: usize = 12;

pub(super) fn describe(answer: &Answer, voice: Voice<'_>) -> Output {
    let mut output = Output::default();
    match answer {
        Answer::Ludo(means) => describe_means(means, voice, &mut output),
        Answer::TicTacToe(position) => describe_position(position, voice, &mut output),
    }
    output
}

fn describe_means(means: &Means, voice: Voice<'_>, output: &mut Output) {
    for Mean { length, mean } in &means.lengths {
        let mean = format!("{mean:.6}");
        if means.is_series {
            output.line(Style::Drawing, |line| *line += &format!("{length} {mean}"));
        } else {
            voice.say(output, Style::Plain, &LUDO_EXACT, &[Value::Str(&mean)]);
        }
    }
}

fn describe_position(position: &Position, voice: Voice<'_>, output: &mut Output) {
    if (1..=MOST_RUNS_LISTED).contains(&position.runs.len()) {
        voice.say(output, Style::Plain, &TICTACTOE_RUNS, &[]);
        for run in &position.runs {
            let figures = [run.first, run.last, run.length, run.value];
            let figures = figures.map(|figure| Value::Number(figure.into()));
            voice.say(output, Style::Entry, &TICTACTOE_RUN, &figures);
        }
    }
    if !position.starter_wins {
        return voice.say(output, Style::Plain, &TICTACTOE_STARTER_LOSES, &[]);
    }
    let cells = Vec::from_iter(position.winning_cells.iter().map(u32::to_string)).join(", ");
    voice.say(output, Style::Plain, &TICTACTOE_STARTER_WINS, &[]);
    voice.say(
        output,
        Style::Plain,
        &TICTACTOE_WINNING_CELLS,
        &[Value::Str(&cells)],
    );
}
