//! `engine odds`: each weapon against each monster.

use clap::Args;
use rustc_hash::FxHashMap;
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::console::Console;
use super::figures::{padded, per_cent};
use super::load::{adventure_of, load};
use super::options::{Overrides, Presentation};
use super::parallel::{Batch, MOST_WORK, Workers};
use super::{Failure, Outcome};
use crate::lang::catalogue::{analysis as says, story};
use crate::narrate::{Output, Style, Value, Voice};
use crate::simulate::odds::{Fight, Odds, Pairing, pairings};
use crate::world::Adventure;

const MOST_FIGHTS: usize = 1_000_000;

#[derive(Args)]
pub(super) struct Arguments {
    /// A world file, or the name of a bundled world
    world: String,
    #[command(flatten)]
    overrides: Overrides,
    #[command(flatten)]
    presentation: Presentation,
}

#[derive(Serialize)]
struct Report<'a> {
    fights: Vec<Row<'a>>,
}

#[derive(Serialize)]
struct Row<'a> {
    weapon: Option<&'a str>,
    monster: &'a str,
    win: f64,
    cost: f64,
    exact: bool,
    standoff: f64,
}

pub(super) fn run(arguments: &Arguments) -> Outcome {
    let world = load(&arguments.world, &arguments.overrides)?;
    let adventure = adventure_of(&world, "odds")?;
    let voice = arguments.presentation.voice(&world.about)?;
    let fights = work_out(adventure)?;
    let mut console = Console::new(&arguments.presentation);
    if arguments.presentation.json {
        let rows = fights.iter().map(|(pairing, odds)| Row {
            weapon: pairing.weapon.map(|weapon| &*adventure.things[weapon].id),
            monster: &adventure.things[pairing.monster].id,
            win: odds.win,
            cost: odds.cost,
            exact: odds.sampled.is_none(),
            standoff: odds.standoff,
        });
        console.json(&Report {
            fights: rows.collect(),
        })?;
    } else {
        console.show(&describe(adventure, &fights, voice))?;
    }
    console.flush()
}

/// Fights with the same numbers are worked out once.
fn work_out(world: &Adventure) -> Outcome<Vec<(Pairing, Odds)>> {
    let pairings = Vec::from_iter(pairings(world).take(MOST_FIGHTS + 1));
    if pairings.len() > MOST_FIGHTS {
        return Err(too_much("1,000,000 pairs of a weapon and a monster"));
    }
    let (mut distinct, mut places) = (Vec::<Fight>::new(), FxHashMap::default());
    for Pairing { fight, .. } in &pairings {
        places.entry(fight.duel).or_insert_with(|| {
            distinct.push(*fight);
            distinct.len() - 1
        });
    }
    if distinct.iter().map(Fight::work).sum::<u64>() > MOST_WORK {
        return Err(too_much(
            "a million million steps for its fights, which would take hours",
        ));
    }
    let batch = Batch {
        games: distinct.len() as u64,
        work_in_a_game: distinct.iter().map(Fight::work).max().unwrap_or(0),
    };
    let odds: Vec<Odds> = Workers::new(None, batch.work())?.play(batch, |fights| {
        fights
            .map(|fight| distinct[fight as usize].odds())
            .collect()
    });
    let with_odds = |pairing: Pairing| (pairing, odds[places[&pairing.fight.duel]]);
    Ok(pairings.into_iter().map(with_odds).collect())
}

fn too_much(limit: &str) -> Failure {
    Failure::wrong_call(
        format!("this world is over the limit of {limit}"),
        "copy the weapons and monsters that you want to compare into a smaller world",
    )
}

fn describe(world: &Adventure, fights: &[(Pairing, Odds)], voice: Voice<'_>) -> Output {
    let mut output = Output::default();
    if fights.is_empty() {
        voice.say(&mut output, Style::Plain, &says::NO_FIGHTS, &[]);
        return output;
    }
    let health = match world.player.health {
        health if health.min == health.max => health.max.to_string(),
        health => format!("{}-{}", health.min, health.max),
    };
    voice.say(
        &mut output,
        Style::Plain,
        &says::ODDS,
        &[Value::Str(&health)],
    );
    let monster = |pairing: &Pairing| &*world.things[pairing.monster].id;
    let width = fights
        .iter()
        .map(|(pairing, _)| monster(pairing).width())
        .max()
        .unwrap_or(0);
    for of_weapon in fights.chunk_by(|(one, _), (next, _)| one.weapon == next.weapon) {
        output.paragraph();
        output.line(Style::Heading, |line| {
            *line += &heading(world, &of_weapon[0].0, voice)
        });
        for (pairing, odds) in of_weapon {
            let name = padded(monster(pairing), width);
            let row = format!(
                "  {name} {:>7}  {}",
                per_cent(odds.win),
                remarks(odds, voice)
            );
            output.line(Style::Drawing, |line| *line += &row);
        }
    }
    output
}

fn heading(world: &Adventure, pairing: &Pairing, voice: Voice<'_>) -> String {
    let weapon = match pairing.weapon {
        Some(weapon) => world.things[weapon].id.to_string(),
        None => voice.message(&says::BARE_HANDS, &[]),
    };
    let numbers = [pairing.strength.attack, pairing.strength.defence];
    let numbers = numbers.map(|number| Value::Number(number.into()));
    format!(
        "{weapon} {}",
        voice.message(&story::WEAPON_NUMBERS, &numbers)
    )
}

fn remarks(odds: &Odds, voice: Voice<'_>) -> String {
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
