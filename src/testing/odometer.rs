//! Every way that the dice can fall.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::adventure::{Blow, Duel, Fortune, Layout, Standing, State, Unobserved};
use crate::dice::Roll;
use crate::task::Command;
use crate::world::Adventure;

/// Dice that give every sequence of rolls in turn.
#[derive(Default)]
pub(crate) struct Odometer {
    rolls: Vec<(u32, u32)>,
    used: usize,
    fights: FxHashMap<Duel, Vec<Standing>>,
}

impl Odometer {
    fn roll(&mut self, low: u32, high: u32) -> u32 {
        if self.used == self.rolls.len() {
            self.rolls.push((low, high));
        }
        self.used += 1;
        self.rolls[self.used - 1].0
    }

    /// Goes on to the next sequence. False after the last.
    fn advance(&mut self) -> bool {
        self.used = 0;
        while let Some((roll, high)) = self.rolls.pop() {
            if roll < high {
                self.rolls.push((roll + 1, high));
                return true;
            }
        }
        false
    }
}

impl Fortune for Odometer {
    fn wakes(&mut self, vigilance: u32) -> bool {
        self.roll(u32::from(vigilance == 20), 1) == 1
    }

    fn chance(&mut self, per_cent: u32) -> bool {
        self.roll(u32::from(per_cent == 100), u32::from(per_cent > 0)) == 1
    }

    fn own_pick(&mut self, _: u64, ways: usize) -> usize {
        self.roll(0, ways as u32 - 1) as usize
    }

    fn fight(&mut self, duel: &Duel, _: &mut dyn FnMut(Blow)) -> Standing {
        let count = self
            .fights
            .entry(*duel)
            .or_insert_with(|| ends_of(duel))
            .len();
        let end = self.roll(0, count as u32 - 1);
        self.fights[duel][end as usize]
    }
}

/// Goes through the fight blow by blow.
fn ends_of(duel: &Duel) -> Vec<Standing> {
    let openings = match duel.vigilance {
        None => vec![true],
        Some(20) => vec![false],
        Some(_) => vec![true, false],
    };
    let mut pending: Vec<_> = openings
        .into_iter()
        .map(|by_player| (duel.start, by_player))
        .collect();
    let can_both_miss = [duel.player, duel.monster]
        .iter()
        .all(|swing| swing.damage(swing.rolls().min) == 0);
    let (mut seen, mut ends) = (FxHashSet::default(), Vec::new());
    while let Some((standing, by_player)) = pending.pop() {
        let is_over = standing.player <= 0 || standing.monster <= 0;
        if (is_over || can_both_miss) && !ends.contains(&standing) {
            ends.push(standing);
        }
        if is_over || !seen.insert((standing, by_player)) {
            continue;
        }
        let swing = if by_player { duel.player } else { duel.monster };
        for roll in swing.rolls().min..=swing.rolls().max {
            let mut next = standing;
            let struck = if by_player {
                &mut next.monster
            } else {
                &mut next.player
            };
            *struck = 0.max(*struck - i64::from(swing.damage(roll)));
            pending.push((next, !by_player));
        }
    }
    ends
}

/// The same for the draws of a layout.
struct Draws<'a>(&'a mut Odometer);

impl Roll for Draws<'_> {
    fn between(&mut self, low: u32, high: u32) -> u32 {
        self.0.roll(low, high)
    }
}

impl Odometer {
    /// Shows each state that one of the commands can lead to, with some fall of the dice.
    pub(crate) fn play_each(
        &mut self,
        world: &Adventure,
        start: &State,
        commands: &[Command],
        mut visit: impl FnMut(Command, &State),
    ) {
        let mut state = start.clone();
        state.forget_before(None);
        let before = state.mark();
        let mut heroes_seen = Vec::new();
        for &command in commands {
            loop {
                if command.play(world, &mut state, self, &mut Unobserved) {
                    // Most commands change only the hero, and all in the same way.
                    let hero = std::mem::replace(&mut state.hero, start.hero);
                    let is_only_the_hero = state.mark() == before;
                    state.hero = hero;
                    if !(is_only_the_hero && heroes_seen.contains(&hero)) {
                        heroes_seen.extend(is_only_the_hero.then_some(hero));
                        visit(command, &state);
                    }
                }
                state.rewind(world, before);
                if !self.advance() {
                    break;
                }
            }
        }
    }

    pub(crate) fn layouts(world: &Adventure) -> Vec<Layout> {
        let (mut draws, mut layouts) = (Odometer::default(), Vec::new());
        while layouts.is_empty() || draws.advance() {
            layouts.push(Layout::draw(world, &mut Draws(&mut draws)));
        }
        layouts
    }
}
