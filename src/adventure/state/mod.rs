//! Everything that play can change, kept apart from the world in flat arrays.
//!
//! Each setter notes the old value in a journal, if one is kept, and keeps the derived figures true.

mod contents;
mod journal;

use contents::Contents;
pub(crate) use journal::Mark;
use journal::{Journal, OldValue};

use super::Layout;
use crate::world::DEEPEST_NESTING;
use crate::world::logic::Ending;
use crate::world::{
    Adventure, Arena, EndingId, MenuId, Placement, RoomId, RuleId, Strength, Thing, ThingId,
    VariableId,
};

#[derive(Clone, Debug)]
pub(crate) struct State {
    /// Small enough that a [`Mark`] copies it whole, so it needs no setter.
    pub(crate) hero: Hero,
    things: Arena<ThingId, ThingState>,
    variables: Arena<VariableId, i64>,
    visited: Arena<RoomId, bool>,
    spent: Arena<RuleId, bool>,
    contents: Contents,
    monsters: Arena<RoomId, Option<ThingId>>,
    load: Load,
    journal: Option<Journal>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Hero {
    pub(crate) room: RoomId,
    /// What the player is in or on.
    pub(crate) seat: Option<ThingId>,
    pub(crate) health: i64,
    pub(crate) max_health: u32,
    pub(crate) capacity: u32,
    /// The part of the score that rules gave.
    pub(crate) points: i64,
    pub(crate) turns: i64,
    pub(crate) rests: u32,
    /// The strength with which the player fought the monster here to a standoff.
    pub(crate) standoff: Option<Strength>,
    pub(crate) ending: Option<Ending>,
    pub(crate) named_ending: Option<EndingId>,
    /// The choices that are on offer.
    pub(crate) menu: Option<MenuId>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct ThingState {
    pub(crate) place: Place,
    /// True of a thing that has no lid.
    pub(crate) open: bool,
    pub(crate) locked: bool,
    pub(crate) worn: bool,
    pub(crate) awake: bool,
    pub(crate) dead: bool,
    /// The health that a living monster has lost.
    pub(crate) damage: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Place {
    #[default]
    Offstage,
    Player,
    Room(RoomId),
    Inside(ThingId),
    /// In all the rooms over which the world spreads it.
    Spread,
}

/// What the things that the player carries add up to, at any depth.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Load {
    pub(crate) weight: i64,
    pub(crate) value: i64,
    /// The defence of what is worn.
    pub(crate) armour: i64,
    pub(crate) weapon: Option<ThingId>,
}

impl ThingState {
    /// `drawn` is the thing's room in the layout.
    #[inline]
    pub(crate) fn initial(thing: &Thing, drawn: Option<RoomId>) -> ThingState {
        let place = match thing.at {
            Placement::Offstage => Place::Offstage,
            Placement::Player => Place::Player,
            Placement::Room(room) => Place::Room(room),
            Placement::Inside(holder) => Place::Inside(holder),
            Placement::Random(_) => drawn.map_or(Place::Offstage, Place::Room),
            Placement::Spread(_) => Place::Spread,
        };
        ThingState {
            place,
            open: thing.lid.is_none_or(|lid| lid.open),
            locked: thing.lid.is_some_and(|lid| lid.locked),
            worn: place == Place::Player && thing.clothing.is_some_and(|clothing| clothing.worn),
            ..ThingState::default()
        }
    }
}

impl State {
    /// The state before the `start` rules and the first arrival.
    pub(crate) fn new(world: &Adventure, layout: &Layout) -> State {
        let hero = Hero {
            room: world.start,
            seat: None,
            health: layout.max_health.into(),
            max_health: layout.max_health,
            capacity: layout.capacity,
            points: 0,
            turns: 0,
            rests: 0,
            standoff: None,
            ending: None,
            named_ending: None,
            menu: None,
        };
        let things = world.things.values().zip(layout.rooms.values());
        State::with_things(
            world,
            hero,
            things
                .map(|(thing, &drawn)| ThingState::initial(thing, drawn))
                .collect(),
        )
    }

    /// No thing may be inside itself or nested too deep, no two monsters in a room, and no two
    /// weapons at the player.
    pub(crate) fn with_things(
        world: &Adventure,
        hero: Hero,
        things: Arena<ThingId, ThingState>,
    ) -> State {
        let mut state = State {
            hero,
            things,
            variables: world.variables.map(|variable| variable.initial),
            visited: world.rooms.map(|_| false),
            spent: world.rules.map(|_| false),
            contents: Contents::empty(world),
            monsters: world.rooms.map(|_| None),
            load: Load::default(),
            journal: None,
        };
        for id in world.things.ids() {
            state.link(world, id);
        }
        let mut carried = state.contents.first(Place::Player);
        while let Some(id) = carried {
            state.count_in_load(world, id, 1);
            carried = state.contents.next(id);
        }
        state
    }

    #[inline]
    pub(crate) fn thing(&self, id: ThingId) -> &ThingState {
        &self.things[id]
    }

    #[inline]
    pub(crate) fn variable(&self, id: VariableId) -> i64 {
        self.variables[id]
    }

    pub(crate) fn is_visited(&self, room: RoomId) -> bool {
        self.visited[room]
    }

    /// Whether a rule that runs once a game has run.
    pub(crate) fn is_spent(&self, rule: RuleId) -> bool {
        self.spent[rule]
    }

    #[inline]
    pub(crate) fn monster_in(&self, room: RoomId) -> Option<ThingId> {
        self.monsters[room]
    }

    #[inline]
    pub(crate) fn load(&self) -> &Load {
        &self.load
    }

    pub(crate) fn score(&self) -> i64 {
        self.hero.points.saturating_add(self.load.value)
    }

    /// Below zero if a rule has put more in the bag than fits.
    #[inline]
    pub(crate) fn capacity_left(&self) -> i64 {
        i64::from(self.hero.capacity) - self.load.weight
    }

    /// The things directly at a place, in the order of the world file.
    #[inline]
    pub(crate) fn things_at(&self, place: Place) -> impl Iterator<Item = ThingId> + Clone {
        std::iter::successors(self.contents.first(place), |&thing| {
            self.contents.next(thing)
        })
    }

    /// How many things count against the `holds` of a thing or, for `None`, of the player.
    pub(crate) fn occupancy(&self, world: &Adventure, holder: Option<ThingId>) -> usize {
        let held = self.things_at(holder.map_or(Place::Player, Place::Inside));
        held.filter(|&id| world.things[id].takes_up_room(holder) && !self.things[id].worn)
            .count()
    }

    /// A thing, then its parts and what is in it, depth first.
    #[inline]
    pub(crate) fn tree(&self, root: ThingId) -> impl Iterator<Item = ThingId> {
        std::iter::successors(Some(root), move |&thing| {
            let inside = self.contents.first(Place::Inside(thing));
            inside.or_else(|| {
                let mut below_root = self.holders(thing).take_while(|&holder| holder != root);
                below_root.find_map(|holder| self.contents.next(holder))
            })
        })
    }

    /// A thing, what holds it, what holds that, and so on.
    #[inline]
    pub(crate) fn holders(&self, thing: ThingId) -> impl Iterator<Item = ThingId> {
        std::iter::successors(Some(thing), |&held| match self.things[held].place {
            Place::Inside(holder) => Some(holder),
            _ => None,
        })
    }

    #[inline]
    pub(crate) fn outermost(&self, thing: ThingId) -> ThingId {
        self.holders(thing).last().unwrap_or(thing)
    }

    #[inline]
    pub(crate) fn is_carried(&self, thing: ThingId) -> bool {
        self.things[self.outermost(thing)].place == Place::Player
    }

    /// Whether the thing is the holder, or holds it at any depth.
    pub(crate) fn encloses(&self, thing: ThingId, holder: ThingId) -> bool {
        self.holders(holder).any(|outer| outer == thing)
    }

    /// Whether something would lie deeper than a world file may put it, were the thing in the holder.
    pub(crate) fn would_nest_too_deep(&self, thing: ThingId, holder: ThingId) -> bool {
        let levels_left = DEEPEST_NESTING.checked_sub(self.holders(holder).count());
        levels_left.is_none_or(|levels| self.has_more_levels(thing, levels))
    }

    fn has_more_levels(&self, thing: ThingId, levels: usize) -> bool {
        self.things_at(Place::Inside(thing))
            .any(|inner| levels == 0 || self.has_more_levels(inner, levels - 1))
    }

    /// The caller keeps to what [`State::with_things`] asks.
    pub(crate) fn change_thing(
        &mut self,
        world: &Adventure,
        id: ThingId,
        change: impl FnOnce(&mut ThingState),
    ) {
        let old = self.things[id];
        let mut new = old;
        change(&mut new);
        if new != old {
            self.note(OldValue::Thing(id, old));
            self.replace_thing(world, id, new);
            if new.place != old.place {
                (world.flags_of_moving(id)).for_each(|flag| self.set_variable(flag, 1));
            }
        }
    }

    pub(crate) fn set_variable(&mut self, id: VariableId, value: i64) {
        let old = std::mem::replace(&mut self.variables[id], value);
        if old != value {
            self.note(OldValue::Variable(id, old));
        }
    }

    pub(crate) fn visit(&mut self, room: RoomId) {
        if !std::mem::replace(&mut self.visited[room], true) {
            self.note(OldValue::Unvisited(room));
        }
    }

    pub(crate) fn spend(&mut self, rule: RuleId) {
        if !std::mem::replace(&mut self.spent[rule], true) {
            self.note(OldValue::Unspent(rule));
        }
    }

    fn replace_thing(&mut self, world: &Adventure, id: ThingId, new: ThingState) {
        let old = self.things[id];
        if (old.place, old.worn) == (new.place, new.worn) {
            self.things[id] = new;
            return;
        }
        if self.is_carried(id) {
            self.count_in_load(world, id, -1);
        }
        self.contents.remove(id, old.place);
        match old.place {
            Place::Room(room) if self.monsters[room] == Some(id) => self.monsters[room] = None,
            Place::Player if self.load.weapon == Some(id) => self.load.weapon = None,
            _ => {}
        }
        self.things[id] = new;
        self.link(world, id);
        if self.is_carried(id) {
            self.count_in_load(world, id, 1);
        }
    }

    #[inline(always)]
    fn link(&mut self, world: &Adventure, id: ThingId) {
        let place = self.things[id].place;
        self.contents.insert(id, place);
        match place {
            Place::Room(room) if world.things[id].monster().is_some() => {
                self.monsters[room] = Some(id)
            }
            Place::Player if world.things[id].weapon().is_some() => self.load.weapon = Some(id),
            _ => {}
        }
    }

    fn count_in_load(&mut self, world: &Adventure, root: ThingId, sign: i64) {
        let mut load = self.load;
        for id in self.tree(root) {
            let thing = &world.things[id];
            load.weight += sign * i64::from(thing.weight);
            load.value += sign * i64::from(thing.value);
            if let Some(clothing) = thing.clothing.filter(|_| self.things[id].worn) {
                load.armour += sign * i64::from(clothing.defence);
            }
        }
        self.load = load;
    }
}

/// Two states are equal if they play alike, whatever their journals hold.
impl PartialEq for State {
    fn eq(&self, other: &State) -> bool {
        (
            self.hero,
            &self.things,
            &self.variables,
            &self.visited,
            &self.spent,
        ) == (
            other.hero,
            &other.things,
            &other.variables,
            &other.visited,
            &other.spent,
        )
    }
}
