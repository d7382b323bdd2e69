//! A proof that needs no search, for worlds in which every move can be undone or is for the better.
//!
//! In such a world the player can always get back to a state at least as good as the first, unless
//! they have walked into a part of the map from which no exits lead to a win. So if a layout can be
//! won at all, those parts are its only dead ends, however many keys and levers there are.
//!
//! [`progress`] checks the rules and things for that, [`borders`] the map and [`monsters`] the fights.
//! Each accepts only what it knows to be harmless, and says no when the time is up.

mod borders;
mod layouts;
mod monsters;
mod progress;

use super::relaxed::{Net, Outlook};
use super::terrain::Terrain;
use super::{Coverage, Puzzle};
use crate::world::{Exit, RoomId};
use borders::Borders;

pub(super) struct Forgiveness<'w> {
    /// The exits into the parts from which no exits lead to a win.
    pub(super) traps: Vec<(RoomId, &'w Exit)>,
    /// How much is known once the traps are reported.
    pub(super) coverage: Coverage,
    /// Whether every layout can be won if any can.
    pub(super) layouts_are_alike: bool,
}

/// `best` is the outlook of the best layout.
pub(super) fn forgiveness<'w>(
    puzzle: &Puzzle<'w>,
    terrain: &Terrain,
    best: &Outlook<'_>,
) -> Option<Forgiveness<'w>> {
    let (world, relevance) = (puzzle.world, &puzzle.relevance);
    if relevance.time
        || relevance.everything
        || relevance.darkness
        || !progress::is_never_lost(puzzle)
    {
        return None;
    }
    let coverage = monsters::coverage(puzzle)?;
    let mut borders = terrain.borders(world);
    borders.retain(|&(from, _)| best.reaches(Net::arrival_in(from)) && !terrain.doomed[from]);
    let map = Borders::new(puzzle, terrain, &borders);
    let is_ending = |exit: &Exit| world.rooms[exit.to].ending.is_some();
    let is_harmless = |from: RoomId, exit: &Exit| {
        is_ending(exit)
            || terrain.doomed[exit.to]
            || (puzzle.question.goal.is_none() && terrain.home_stretch[exit.to])
            || (!puzzle.budget().is_spent() && map.has_way_back(from, exit))
    };
    if !borders.iter().all(|&(from, exit)| is_harmless(from, exit)) {
        return None;
    }
    let is_trap = |&(_, exit): &(RoomId, &Exit)| {
        terrain.doomed[exit.to] && !is_ending(exit) && best.reaches(Net::arrival_in(exit.to))
    };
    Some(Forgiveness {
        traps: borders.iter().copied().filter(is_trap).collect(),
        coverage,
        layouts_are_alike: monsters::can_all_be_passed(puzzle)
            && layouts::are_alike(puzzle, terrain),
    })
}
