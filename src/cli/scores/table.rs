//! The best heroes as a table.

use unicode_width::UnicodeWidthStr;

use crate::api::catalogue::saving;
use crate::api::scores::{Book, Hero};
use crate::api::{Output, Style, Voice, printable};

const COLUMNS: usize = 6;
const IS_NUMBER: [bool; COLUMNS] = [true, false, true, true, true, false];

/// Shows the first `most` heroes, and the one at `own` wherever it stands.
pub(super) fn draw(
    book: &Book,
    most: usize,
    own: Option<usize>,
    voice: Voice<'_>,
    output: &mut Output,
) {
    if book.heroes.is_empty() {
        return voice.say(output, Style::Plain, &saving::NO_HEROES, &[]);
    }
    let titles = [
        &saving::COLUMN_NAME,
        &saving::COLUMN_SCORE,
        &saving::COLUMN_STEPS,
        &saving::COLUMN_SEED,
        &saving::COLUMN_DATE,
    ];
    let [name, score, steps, seed, date] = titles.map(|title| voice.message(title, &[]));
    let mut rows = vec![(false, [String::new(), name, score, steps, seed, date])];
    let shown = book
        .heroes
        .iter()
        .enumerate()
        .filter(|&(place, _)| place < most || Some(place) == own);
    rows.extend(shown.map(|(place, hero)| (Some(place) == own, cells(place, hero, voice))));
    let widths: [usize; COLUMNS] = std::array::from_fn(|column| {
        rows.iter()
            .map(|(_, cells)| cells[column].width())
            .max()
            .unwrap_or(0)
    });
    voice.say(output, Style::Heading, &saving::BEST_HEROES, &[]);
    for (is_own, cells) in &rows {
        output.line(Style::Drawing, |line| {
            for ((cell, width), is_number) in cells.iter().zip(widths).zip(IS_NUMBER) {
                let padding = " ".repeat(width - cell.width());
                line.extend(if is_number {
                    [&padding, cell, "  "]
                } else {
                    [cell, &padding, "  "]
                });
            }
            line.push_str(if *is_own { "<-" } else { "" });
        });
    }
}

fn cells(place: usize, hero: &Hero, voice: Voice<'_>) -> [String; COLUMNS] {
    let on_one_line = |text: &str| printable(text).replace(['\n', '\t'], " ");
    let name = match &*hero.name {
        "" => voice.message(&saving::NAMELESS, &[]),
        name => on_one_line(name),
    };
    let (score, steps) = (hero.score.to_string(), hero.steps.to_string());
    [
        format!("{}.", place + 1),
        name,
        score,
        steps,
        hero.seed.clone(),
        on_one_line(&hero.date),
    ]
}
