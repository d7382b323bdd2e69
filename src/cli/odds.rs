//! `engine odds`: each weapon against each monster.

use clap::Args;
use unicode_width::UnicodeWidthStr;

use super::boards::only_for_adventures;
use super::console::Console;
use super::figures::{padded, per_cent};
use super::load::load;
use super::options::{Overrides, Presentation};
use super::parallel::Threads;
use super::{Failure, Outcome};
use crate::api::catalogue::{analysis as says, story};
use crate::api::odds::{Refusal, Report, Row};
use crate::api::{Output, Style, Value, Voice};

#[derive(Args)]
pub(super) struct Arguments {
    /// A world file, or the name of a bundled world
    world: String,
    #[command(flatten)]
    overrides: Overrides,
    #[command(flatten)]
    presentation: Presentation,
}

pub(super) fn run(arguments: &Arguments) -> Outcome {
    let world = load(&arguments.world, &arguments.overrides)?;
    let voice = arguments.presentation.voice(&world.about)?;
    let report = world
        .odds(&Threads::new(None)?)
        .map_err(|refusal| match refusal {
            Refusal::BoardGame => only_for_adventures(&world, "odds"),
            Refusal::OverLimit(limit) => too_much(limit),
        })?;
    let mut console = Console::new(&arguments.presentation);
    if arguments.presentation.json {
        console.json(&report)?;
    } else {
        console.show(&describe(&report, voice))?;
    }
    console.flush()
}

fn too_much(limit: &str) -> Failure {
    Failure::wrong_call(
        format!("this world is over the limit of {limit}"),
        "copy the weapons and monsters that you want to compare into a smaller world",
    )
}

fn describe(Report { fights, health }: &Report<'_>, voice: Voice<'_>) -> Output {
    let mut output = Output::default();
    if fights.is_empty() {
        voice.say(&mut output, Style::Plain, &says::NO_FIGHTS, &[]);
        return output;
    }
    let health = match (health.start(), health.end()) {
        (least, most) if least == most => most.to_string(),
        (least, most) => format!("{least}-{most}"),
    };
    voice.say(
        &mut output,
        Style::Plain,
        &says::ODDS,
        &[Value::Str(&health)],
    );
    let widths = fights.iter().map(|fight| fight.monster.width());
    let width = widths.max().unwrap_or(0);
    for of_weapon in fights.chunk_by(|one, next| one.weapon == next.weapon) {
        output.paragraph();
        output.line(Style::Heading, |line| {
            *line += &heading(&of_weapon[0], voice)
        });
        for fight in of_weapon {
            let (name, win) = (padded(fight.monster, width), per_cent(fight.win));
            let row = format!("  {name} {win:>7}  {}", remarks(fight, voice));
            output.line(Style::Drawing, |line| *line += &row);
        }
    }
    output
}

fn heading(fight: &Row<'_>, voice: Voice<'_>) -> String {
    let bare_hands = || voice.message(&says::BARE_HANDS, &[]);
    let weapon = fight.weapon.map_or_else(bare_hands, str::to_owned);
    let numbers = fight.strength.map(|number| Value::Number(number.into()));
    format!(
        "{weapon} {}",
        voice.message(&story::WEAPON_NUMBERS, &numbers)
    )
}

fn remarks(odds: &Row<'_>, voice: Voice<'_>) -> String {
    // Where both sides mostly miss, a standoff is possible in name only.
    const NOTABLE: f64 = 1e-9;
    let (cost, standoff) = (format!("{:.1}", odds.cost), per_cent(odds.standoff));
    let remarks = [
        (odds.win > 0.0).then(|| voice.message(&says::COST, &[Value::Str(&cost)])),
        (odds.standoff > NOTABLE).then(|| voice.message(&says::STANDOFF, &[Value::Str(&standoff)])),
        odds.sampled
            .map(|fights| voice.message(&says::ESTIMATED, &[Value::Number(fights as i64)])),
    ];
    Vec::from_iter(remarks.into_iter().flatten()).join("; ")
}
