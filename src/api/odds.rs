//! Each weapon of an adventure against each monster.

use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::World;
use crate::simulate::odds::{Fight, Odds, Pairing, pairings};
use crate::simulate::workers::{Batch, MOST_WORK, Workers};
use crate::world::{Adventure, Content};

const MOST_FIGHTS: usize = 1_000_000;

#[derive(Serialize)]
pub(crate) struct Report<'a> {
    pub(crate) fights: Vec<Row<'a>>,
    /// What the player's health may be at the start.
    #[serde(skip)]
    pub(crate) health: RangeInclusive<u32>,
}

#[derive(Serialize)]
pub(crate) struct Row<'a> {
    /// `None` for bare hands.
    pub(crate) weapon: Option<&'a str>,
    pub(crate) monster: &'a str,
    pub(crate) win: f64,
    pub(crate) cost: f64,
    exact: bool,
    pub(crate) standoff: f64,
    /// The player's attack and defence.
    #[serde(skip)]
    pub(crate) strength: [u32; 2],
    /// How many fights were played, if the odds are an estimate.
    #[serde(skip)]
    pub(crate) sampled: Option<u64>,
}

pub(crate) enum Refusal {
    BoardGame,
    /// With the limit in words.
    OverLimit(&'static str),
}

impl World {
    pub(crate) fn odds(&self, workers: &impl Workers) -> Result<Report<'_>, Refusal> {
        let Content::Adventure(world) = &self.content else {
            return Err(Refusal::BoardGame);
        };
        let row = |(pairing, odds): (Pairing, Odds)| Row {
            weapon: pairing.weapon.map(|weapon| &*world.things[weapon].id),
            monster: &world.things[pairing.monster].id,
            win: odds.win,
            cost: odds.cost,
            exact: odds.sampled.is_none(),
            standoff: odds.standoff,
            strength: [pairing.strength.attack, pairing.strength.defence],
            sampled: odds.sampled,
        };
        Ok(Report {
            fights: work_out(world, workers)?.into_iter().map(row).collect(),
            health: world.player.health.min..=world.player.health.max,
        })
    }
}

/// Fights with the same numbers are worked out once.
fn work_out(world: &Adventure, workers: &impl Workers) -> Result<Vec<(Pairing, Odds)>, Refusal> {
    let pairings = Vec::from_iter(pairings(world).take(MOST_FIGHTS + 1));
    if pairings.len() > MOST_FIGHTS {
        return Err(Refusal::OverLimit(
            "1,000,000 pairs of a weapon and a monster",
        ));
    }
    let (mut distinct, mut places) = (Vec::<Fight>::new(), FxHashMap::default());
    for Pairing { fight, .. } in &pairings {
        places.entry(fight.duel).or_insert_with(|| {
            distinct.push(*fight);
            distinct.len() - 1
        });
    }
    if distinct.iter().map(Fight::work).sum::<u64>() > MOST_WORK {
        return Err(Refusal::OverLimit(
            "a million million steps for its fights, which would take hours",
        ));
    }
    let batch = Batch {
        games: distinct.len() as u64,
        work_in_a_game: distinct.iter().map(Fight::work).max().unwrap_or(0),
    };
    workers.expect(batch.work());
    let odds: Vec<Odds> = batch.play(workers, |fights| {
        fights
            .map(|fight| distinct[fight as usize].odds())
            .collect()
    });
    let with_odds = |pairing: Pairing| (pairing, odds[places[&pairing.fight.duel]]);
    Ok(pairings.into_iter().map(with_odds).collect())
}
