//! Moves single rooms to cells where their links are straighter and shorter.

use super::blocks::Blocks;
use super::{Firmness, deviation, is_clear};
use crate::draw::map::grid::{Cell, HEADINGS};
use crate::draw::map::plan::Plan;

const MOST_ROUNDS: usize = 10;
/// A room with more neighbours than this cannot please them all, and stays where it is.
const MOST_NEIGHBOURS: usize = 10;
/// A map with more misfits than this is a tangle wherever its rooms are.
const MOST_ATTEMPTS: usize = 10_000;

/// A link as one of its rooms feels it.
struct Pull {
    towards: Cell,
    heading: Option<Cell>,
    weight: i32,
}

pub(super) fn nudge(plan: &Plan, blocks: &mut Blocks<'_>) {
    let mut attempts = 0;
    for _ in 0..MOST_ROUNDS {
        let mut has_moved = false;
        for spot in 0..plan.spots.len() {
            let (pulls, old) = (pulls_on(spot, plan, blocks), blocks.cell(spot));
            let is_content = |pull: &Pull| Some(pull.towards - old) == pull.heading;
            if pulls.len() > MOST_NEIGHBOURS || pulls.iter().all(is_content) {
                continue;
            }
            attempts += 1;
            if attempts > MOST_ATTEMPTS {
                return;
            }
            blocks.lift(spot);
            let new = best_cell(old, &pulls, |cell| blocks.occupant(spot, cell).is_some());
            blocks.set_down(spot, new);
            has_moved |= new != old;
        }
        if !has_moved {
            return;
        }
    }
}

fn pulls_on(spot: usize, plan: &Plan, blocks: &Blocks<'_>) -> Vec<Pull> {
    let links = plan.links_of(spot).map(|(_, link)| link);
    let near =
        links.filter(|link| !link.is_loop() && blocks.are_together(link.ends[0], link.ends[1]));
    let pulls = near.map(|link| {
        let sign = if link.ends[0] == spot { 1 } else { -1 };
        Pull {
            towards: blocks.cell(link.other_end(spot)),
            heading: link.heading().map(|heading| heading * sign),
            weight: match Firmness::of(link) {
                Firmness::Slanting | Firmness::Agreed => 12,
                Firmness::Bent | Firmness::Named | Firmness::Stairs => 5,
                Firmness::OneWay => 4,
                Firmness::Drop | Firmness::NamedOneWay => 1,
            },
        }
    });
    pulls.collect()
}

/// Of equally good cells, the old one.
fn best_cell(old: Cell, pulls: &[Pull], is_taken: impl Fn(Cell) -> bool) -> Cell {
    let strain = |&cell: &Cell| -> i64 {
        let of_pull = |pull: &Pull| {
            let apart = pull.towards - cell;
            let bend = 3 * i32::from(!is_clear(cell, pull.towards, &is_taken));
            let flaws = 4 * deviation(pull.heading, apart) + bend + apart.length();
            i64::from(pull.weight) * i64::from(flaws)
        };
        pulls.iter().map(of_pull).sum()
    };
    let centres = pulls.iter().map(|pull| pull.towards).chain([old]);
    let around = centres.flat_map(|centre| {
        (1..=2).flat_map(move |steps| HEADINGS.map(|heading| centre + heading * steps))
    });
    let candidates = [old]
        .into_iter()
        .chain(around.filter(|&cell| !is_taken(cell)));
    candidates.min_by_key(strain).unwrap_or(old)
}
