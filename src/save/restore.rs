//! From a save to a game, in the world as it is now.

use std::sync::Arc;

use super::file::{SavedEnding, SavedPlayer, SavedStrength};
use super::names::Names;
use super::reach::things_in_reach;
use super::things::{Entries, Mended};
use super::{Save, Unusable};
use crate::adventure::{Hero, Layout, Place, Progress, Shown, State, ThingState, View};
use crate::dice::{Dice, derived_seed};
use crate::world::logic::Ending;
use crate::world::{Adventure, Bounds, RoomId, Strength, ThingId};

pub(crate) struct Restored {
    pub(crate) progress: Progress,
    /// The ids in the save of which the world has nothing any more, sorted.
    pub(crate) gone: Vec<String>,
    pub(crate) mended: Mended,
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
        let (things, mut mended) = entries.things(&layout, hero.room, &mut names);
        let mut state = State::with_things(world, hero, things);
        self.restore_memory(world, &mut state, &mut names);
        note_moves(world, &layout, &mut state);
        if room.is_none() {
            state.hero.standoff = None;
            state.visit(world.start);
        }
        let were_in_reach = self.things_in_reach(&mut names);
        keep_in_reach(world, &mut state, were_in_reach, &entries, &mut mended);
        let player = &self.player;
        let view = View::new(world, &state);
        let seat = player.seat.as_ref().and_then(|id| names.thing(id));
        state.hero.seat = seat.filter(|&it| view.can_seat(it) && view.is_in_room(it, view.here()));
        let named_ending = player.named_ending.as_ref().and_then(|id| names.ending(id));
        state.hero.named_ending = named_ending.filter(|_| player.ending.is_some());
        let menu = player
            .menu
            .as_ref()
            .and_then(|id| world.rules[names.rule(id)?].menu);
        state.hero.menu = View::new(world, &state).menu_to_show(menu.filter(|_| room.is_some()));
        let shown = self
            .shown
            .iter()
            .map(|(key, &count)| (key.as_str().into(), count));
        Ok(Restored {
            progress: Progress {
                seed,
                layout: Arc::new(layout),
                state,
                dice,
                shown: Shown::new(seed, shown.collect()),
                came_from: self.player.came_from.as_ref().and_then(|id| names.room(id)),
            },
            gone: names.gone.into_iter().map(str::to_owned).collect(),
            mended,
            is_back_at_start: room.is_none(),
        })
    }

    /// Sorted. A save of the first format lists none.
    fn things_in_reach<'a>(&'a self, names: &mut Names<'a>) -> Vec<ThingId> {
        let listed = self.within_reach.iter().map(String::as_str);
        let mut things = Vec::from_iter(listed.filter_map(|id| names.thing(id)));
        things.sort();
        things.dedup();
        things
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
                Some(value) => {
                    state.set_variable(variable, world.variables[variable].nearest(value.into()))
                }
                None => drop(names.gone.insert(id)),
            }
        }
    }
}

/// The world may have begun to hide a thing, or to ask whether it `is moved`, only after the game
/// was saved. One that was hidden may lie where it was found, which is no move.
fn note_moves(world: &Adventure, layout: &Layout, state: &mut State) {
    for (id, thing) in world.things.iter() {
        let flag = (thing.hiding.map(|hiding| hiding.is_found)).or(world.moved_flag(id));
        if let Some(flag) = flag
            && state.thing(id).place != ThingState::initial(thing, layout.rooms[id]).place
        {
            state.set_variable(flag, 1);
        }
    }
}

/// What the player left somewhere, and an edit has cut off, is brought to them. What play never
/// moved is where the author wants it, so the player is only told.
fn keep_in_reach(
    world: &Adventure,
    state: &mut State,
    mut missed: Vec<ThingId>,
    entries: &Entries<'_>,
    mended: &mut Mended,
) {
    let here = Place::Room(state.hero.room);
    // A bag comes with its contents, which are only taken out if that was not enough.
    for unpacks in [false, true] {
        let reach = things_in_reach(View::new(world, state));
        missed.retain(|&id| !reach[id]);
        let comes = |id| {
            missed.binary_search(&id).is_ok()
                && entries.has_moved(id)
                && world.things[id].is_portable()
        };
        let is_packed = |id| !unpacks && state.holders(id).skip(1).any(comes);
        let brought = missed
            .iter()
            .copied()
            .filter(|&id| comes(id) && !is_packed(id) && state.thing(id).place != here);
        for id in Vec::from_iter(brought) {
            state.change_thing(world, id, |thing| thing.place = here);
            mended.at_feet.push(id);
        }
    }
    let reach = things_in_reach(View::new(world, state));
    missed.retain(|&id| !reach[id] && mended.put_back.binary_search(&id).is_err());
    mended.out_of_reach = missed;
}

fn hero(player: &SavedPlayer, room: RoomId, layout: &Layout) -> Hero {
    let health = i64::from(layout.max_health) - player.damage;
    Hero {
        room,
        seat: None,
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
        named_ending: None,
        menu: None,
        standoff: (player.standoff)
            .map(|SavedStrength { attack, defence }| Strength { attack, defence }),
        ending: player.ending.map(|ending| match ending {
            SavedEnding::Win => Ending::Win,
            SavedEnding::Lose => Ending::Lose,
        }),
    }
}
