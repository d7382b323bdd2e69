//! When monsters cannot spoil a forgiving world: none has to be beaten, and luck gets one past them.

use rustc_hash::FxHashSet;

use crate::adventure::D20;
use crate::solve::fights::{FullArmour, ambush, cheapest_win, standoff};
use crate::solve::terrain::all_ways_on;
use crate::solve::{Coverage, Puzzle};
use crate::world::{Adventure, Monster, Placement, Strength};

fn monsters(world: &Adventure) -> impl Iterator<Item = &Monster> {
    let on_stage = world
        .things
        .values()
        .filter(|thing| thing.at != Placement::Offstage);
    on_stage.filter_map(|thing| thing.monster())
}

fn watchers(world: &Adventure) -> impl Iterator<Item = &Monster> {
    monsters(world).filter(|monster| monster.vigilance >= D20)
}

fn first_strength(world: &Adventure) -> Strength {
    let held = world
        .things
        .values()
        .filter(|thing| thing.at == Placement::Player);
    held.filter_map(|thing| thing.weapon())
        .next()
        .unwrap_or(world.player.unarmed)
}

/// How much of the search for dead ends the fights leave done. `None` if a fight is part of winning.
pub(super) fn coverage(puzzle: &Puzzle<'_>) -> Option<Coverage> {
    let world = puzzle.world;
    if world
        .things
        .iter()
        .any(|(id, thing)| thing.monster().is_some() && puzzle.relevance.needed[id])
    {
        return None;
    }
    let weapons = world.things.values().filter_map(|thing| thing.weapon());
    let strengths: Vec<Strength> = weapons.chain([first_strength(world)]).collect();
    let (health, armour) = (world.player.health, FullArmour::of(world));
    // A monster that has fought to a standoff stays awake, and then no luck gets one past it.
    let may_stay_awake = |monster: &Monster| {
        puzzle.budget().is_spent()
            || strengths.iter().any(|&strength| {
                standoff(&ambush(armour.over(strength), health.max, monster)).is_some()
            })
    };
    let can_be_beaten = |monster: &Monster| {
        !puzzle.budget().is_spent()
            && strengths
                .iter()
                .all(|&strength| cheapest_win(&ambush(strength, health.min, monster)).is_some())
    };
    let is_covered = !monsters(world).any(may_stay_awake)
        && (watchers(world).next().is_none()
            // The player can walk back to where they last fought, which is free of monsters, and rest.
            || (puzzle.resting_is_free() && every_exit_leads_back(world) && watchers(world).all(can_be_beaten)));
    Some(if is_covered {
        Coverage::Complete
    } else {
        Coverage::AllButFights
    })
}

fn every_exit_leads_back(world: &Adventure) -> bool {
    let passages: FxHashSet<_> = all_ways_on(world)
        .map(|(from, exit)| (from, exit.to, exit.door(), exit.condition()))
        .collect();
    passages.iter().all(|&(from, to, door, condition)| {
        world.rooms[to].ending.is_some() || passages.contains(&(to, from, door, condition))
    })
}

/// Whether a player who keeps their first weapon can beat, one after another, all that must wake.
pub(super) fn can_all_be_passed(puzzle: &Puzzle<'_>) -> bool {
    let (world, strength) = (puzzle.world, first_strength(puzzle.world));
    let fight = |health: u32, monster: &Monster| {
        Some(health - cheapest_win(&ambush(strength, health, monster))? as u32)
    };
    watchers(world)
        .try_fold(world.player.health.min, fight)
        .is_some()
}
