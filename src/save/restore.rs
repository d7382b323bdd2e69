//! From a save to a game, in the world as it is now.

use std::sync::Arc;

use super::file::{SavedEnding, SavedPlayer, SavedStrength};
use super::names::Names;
use super::things::Entries;
use super::{Save, Unusable};
use crate::adventure::{Hero, Layout, State};
use crate::dice::{Dice, derived_seed};
use crate::game::Progress;
use crate::logic::Ending;
use crate::world::{Adventure, Bounds, RoomId, Strength};

pub(crate) struct Restored {
    pub(crate) progress: Progress,
    /// The ids in the save of which the world has nothing any more, sorted.
    pub(crate) gone: Vec<String>,
    /// The ids of the things that play had moved, and that can no longer be carried.
    pub(crate) put_back: Vec<String>,
    /// Whether the player's room is gone, or has become an ending.
    pub(crate) is_back_at_start: bool,
}

impl Save {
    pub(crate) fn restore(&self, world: &Adventure) -> Result<Restored, Unusable> {
        let (seed, dice) = (self.seed()?, self.dice()?);
        let mut names = Names::new(world, self);
        let entries = Entries::new(world, self, &mut names);
        let within = |bounds: Bounds, drawn: u32| drawn.clamp(bounds.min, bounds.max);
        // Dice of their own place what is new, so that the game's roll on as if nothing had changed.
        let mut spare_dice = Dice::new(derived_seed(seed, 0));
        let layout = Layout {
            max_health: within(world.player.health, self.player.max_health),
            capacity: within(world.player.capacity, self.player.capacity),
            rooms: Layout::redraw_rooms(world, &entries.drawn_rooms(&mut names), &mut spare_dice),
        };
        let room = names
            .room(&self.player.room)
            .filter(|&room| world.rooms[room].ending.is_none() || self.player.ending.is_some());
        let hero = hero(&self.player, room.unwrap_or(world.start), &layout);
        let (things, put_back) = entries.things(&layout, hero.room, &mut names);
        let mut state = State::with_things(world, hero, things);
        self.restore_memory(world, &mut state, &mut names);
        if room.is_none() {
            state.hero.standoff = None;
            state.visit(world.start);
        }
        Ok(Restored {
            progress: Progress {
                seed,
                layout: Arc::new(layout),
                state,
                dice,
                came_from: self.player.came_from.as_ref().and_then(|id| names.room(id)),
            },
            gone: names.gone.into_iter().map(str::to_owned).collect(),
            put_back: put_back
                .iter()
                .map(|&id| world.things[id].id.to_string())
                .collect(),
            is_back_at_start: room.is_none(),
        })
    }

    /// The visited rooms, the spent rules and the variables.
    fn restore_memory<'a>(&'a self, world: &Adventure, state: &mut State, names: &mut Names<'a>) {
        self.visited
            .iter()
            .filter_map(|id| names.room(id))
            .for_each(|room| state.visit(room));
        let spent = self.spent.iter().filter_map(|id| names.rule(id));
        spent
            .filter(|&rule| world.rules[rule].once)
            .for_each(|rule| state.spend(rule));
        for (id, value) in &self.variables {
            let Some(variable) = names.variable(id) else {
                continue;
            };
            let value = if world.variables[variable].is_flag {
                value.as_bool().map(i64::from)
            } else {
                value.as_integer()
            };
            match value {
                Some(value) => state.set_variable(variable, value),
                None => drop(names.gone.insert(id)),
            }
        }
    }
}

fn hero(player: &SavedPlayer, room: RoomId, layout: &Layout) -> Hero {
    let health = i64::from(layout.max_health) - player.damage;
    Hero {
        room,
        // An edit never kills the player.
        health: if player.ending == Some(SavedEnding::Lose) {
            health
        } else {
            health.max(1)
        },
        max_health: layout.max_health,
        capacity: layout.capacity,
        points: player.points,
        turns: player.turns,
        rests: player.rests,
        standoff: (player.standoff)
            .map(|SavedStrength { attack, defence }| Strength { attack, defence }),
        ending: player.ending.map(|ending| match ending {
            SavedEnding::Win => Ending::Win,
            SavedEnding::Lose => Ending::Lose,
        }),
    }
}
