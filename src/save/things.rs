//! Puts each thing where a save has it, and settles what an edit of the world has made impossible.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Save;
use super::file::{PLAYER, SavedLid, SavedThing, Section, is_fixed};
use super::names::Names;
use crate::adventure::{Layout, Place, ThingState};
use crate::world::DEEPEST_NESTING;
use crate::world::logic::{Effect, Operand};
use crate::world::{Adventure, Arena, Placement, RoomId, ThingId};

/// What a save says about each thing of the world.
pub(super) struct Entries<'a> {
    world: &'a Adventure,
    present: Arena<ThingId, Option<&'a SavedThing>>,
    /// The deleted things too, since what they held takes their place.
    by_saved_id: FxHashMap<&'a str, &'a SavedThing>,
}

impl<'a> Entries<'a> {
    pub(super) fn new(world: &'a Adventure, save: &'a Save, names: &mut Names<'a>) -> Entries<'a> {
        let is_carriable = |section| matches!(section, Section::Items | Section::Weapons);
        let mut present = world.things.map(|_| None);
        for (section, id, saved) in save.things() {
            let Some(thing) = names.thing(id) else {
                continue;
            };
            let now = Section::of(&world.things[thing].kind);
            if now == section || (is_carriable(now) && is_carriable(section)) {
                present[thing].get_or_insert(saved);
            } else {
                // An item that has become a monster is another thing under the same id.
                names.gone.insert(id);
            }
        }
        let by_saved_id = save.things().map(|(_, id, saved)| (id, saved)).collect();
        Entries {
            world,
            present,
            by_saved_id,
        }
    }

    pub(super) fn drawn_rooms(&self, names: &mut Names<'a>) -> Arena<ThingId, Option<RoomId>> {
        self.present
            .map(|saved| names.room((*saved)?.drawn.as_deref()?))
    }

    /// Things that [`State::with_things`](crate::adventure::State::with_things) can take.
    pub(super) fn things(
        &self,
        layout: &Layout,
        here: RoomId,
        names: &mut Names<'a>,
    ) -> (Arena<ThingId, ThingState>, Mended) {
        let world = self.world;
        let initial = world
            .things
            .iter()
            .map(|(id, thing)| ThingState::initial(thing, layout.rooms[id]));
        let initial: Arena<ThingId, ThingState> = initial.collect();
        let mut stage = Stage {
            world,
            here,
            things: initial.clone(),
            homes: initial.map(|thing| thing.place),
            is_placed_by_save: world.things.map(|_| false),
        };
        let latched = LatchedByRules::of(world);
        let mut mended = Mended::default();
        for (id, &saved) in self.present.iter() {
            let Some(saved) = saved else { continue };
            let thing = &world.things[id];
            let mut place = self.place(saved, names).unwrap_or_else(|Lost| {
                // Where the file puts it may be behind the player, or in a monster long dead.
                mended.at_feet.extend(thing.is_portable().then_some(id));
                (thing.is_portable() || (!saved.fixed && is_fixed(thing)))
                    .then_some(Place::Room(here))
            });
            if let Some(saved_place) = place.filter(|_| !saved.fixed && is_fixed(thing)) {
                place = stage.place_for_newly_fixed(id, saved_place);
                let has_moved = place.unwrap_or(stage.homes[id]) != saved_place;
                mended.put_back.extend(has_moved.then_some(id));
            }
            stage.apply(id, saved, place, latched.includes(id));
        }
        stage.drop_new_loot();
        stage.break_circles();
        stage.limit_nesting();
        stage.empty_former_holders();
        stage.separate_monsters();
        stage.keep_one_weapon();
        (stage.things, mended)
    }

    /// Whether play has put the thing where it is.
    pub(super) fn has_moved(&self, id: ThingId) -> bool {
        self.present[id].is_some_and(|saved| saved.at.is_some() || saved.inside.is_some())
    }

    /// `None` for a thing that has not moved. One whose holder is gone takes the holder's place.
    fn place(&self, saved: &'a SavedThing, names: &mut Names<'a>) -> Result<Option<Place>, Lost> {
        if saved.at.is_none() && saved.inside.is_none() {
            return Ok((saved.offstage || saved.dead).then_some(Place::Offstage));
        }
        let mut outer = Some(saved);
        for _ in 0..DEEPEST_NESTING {
            let Some(holder) = outer.and_then(|outer| outer.inside.as_deref()) else {
                break;
            };
            match names.thing(holder).filter(|_| !names.gone.contains(holder)) {
                Some(holder) => return Ok(Some(Place::Inside(holder))),
                None => outer = self.by_saved_id.get(holder).copied(),
            }
        }
        let at = outer
            .and_then(|outer| outer.at.as_ref())
            .or(saved.room.as_ref());
        let drawn = outer.and_then(|outer| outer.drawn.as_ref().filter(|_| !outer.offstage));
        match at.or(drawn).ok_or(Lost)?.as_str() {
            PLAYER => Ok(Some(Place::Player)),
            room => Ok(Some(Place::Room(names.room(room).ok_or(Lost)?))),
        }
    }
}

/// The things that are not where the save has them, of which the player is told.
#[derive(Default)]
pub(crate) struct Mended {
    /// Play had moved them, and they can no longer be carried.
    pub(crate) put_back: Vec<ThingId>,
    /// Their place is gone, or the player could no longer get there.
    pub(crate) at_feet: Vec<ThingId>,
    /// The player could get them before the edit, and now cannot.
    pub(crate) out_of_reach: Vec<ThingId>,
}

/// The place that a save names is no longer in the world.
struct Lost;

/// The things that a rule may open or close. With no lid, any other could never be opened again.
struct LatchedByRules {
    named: FxHashSet<ThingId>,
    any_noun: bool,
}

impl LatchedByRules {
    fn of(world: &Adventure) -> LatchedByRules {
        let mut latched = LatchedByRules {
            named: FxHashSet::default(),
            any_noun: false,
        };
        for effect in world.effects() {
            match effect {
                Effect::Latch(_, Operand::Thing(thing)) => drop(latched.named.insert(*thing)),
                Effect::Latch(..) => latched.any_noun = true,
                _ => {}
            }
        }
        latched
    }

    fn includes(&self, thing: ThingId) -> bool {
        self.any_noun || self.named.contains(&thing)
    }
}

struct Stage<'a> {
    world: &'a Adventure,
    here: RoomId,
    things: Arena<ThingId, ThingState>,
    /// Where a new game with the same layout would have each thing.
    homes: Arena<ThingId, Place>,
    is_placed_by_save: Arena<ThingId, bool>,
}

impl Stage<'_> {
    /// The player could never move it again, and scenery would not even be listed where it lies.
    /// `None` is where the world puts it.
    fn place_for_newly_fixed(&self, id: ThingId, saved: Place) -> Option<Place> {
        match (saved, self.homes[id]) {
            (Place::Offstage, _) | (Place::Room(_), Place::Offstage) => Some(saved),
            (_, Place::Offstage) => Some(Place::Room(self.here)),
            _ => None,
        }
    }

    fn apply(&mut self, id: ThingId, saved: &SavedThing, place: Option<Place>, is_latched: bool) {
        let (thing, state) = (&self.world.things[id], &mut self.things[id]);
        if let Some(place) = place {
            self.is_placed_by_save[id] = true;
            state.place = place;
            state.worn = saved.worn && thing.clothing.is_some();
        }
        let can_close = thing.lid.is_some() || (thing.storage.is_some() && is_latched);
        if let Some(lid) = saved.lid.filter(|_| can_close) {
            (state.open, state.locked) = (lid == SavedLid::Open, lid == SavedLid::Locked);
        }
        if let Some(monster) = thing.monster() {
            (state.awake, state.dead) = (saved.awake, saved.dead);
            // Only a fight kills, since rules and loot wait for it.
            state.damage = saved.damage.min(monster.health - 1);
        }
    }

    fn put(&mut self, id: ThingId, place: Place) {
        self.things[id] = ThingState {
            place,
            worn: false,
            ..self.things[id]
        };
    }

    /// What the world now gives to a monster that is already beaten lies where the monster was.
    fn drop_new_loot(&mut self) {
        for id in self.world.things.ids() {
            if let Place::Inside(holder) = self.things[id].place
                && self.things[holder].dead
                && !self.world.things[id].is_part_of(holder)
                && !self.is_placed_by_save[id]
            {
                let home = Some(self.homes[holder]).filter(|&home| home != Place::Offstage);
                self.put(id, home.unwrap_or(Place::Room(self.here)));
            }
        }
    }

    /// The player may have put a box in a bag that the world now puts in the box.
    fn break_circles(&mut self) {
        let mut first_walk = self.world.things.map(|_| None);
        for walk in self.world.things.ids() {
            let mut id = walk;
            while let (None, Place::Inside(holder)) = (first_walk[id], self.things[id].place) {
                first_walk[id] = Some(walk);
                id = holder;
            }
            if first_walk[id] == Some(walk) {
                self.put(id, Place::Room(self.here));
            }
        }
    }

    /// What would lie deeper than play or a world file can put it is left at the player's feet.
    fn limit_nesting(&mut self) {
        let mut depths = self.world.things.map(|_| None);
        let mut path = Vec::new();
        for mut id in self.world.things.ids() {
            while let (None, Place::Inside(holder)) = (depths[id], self.things[id].place) {
                path.push(id);
                id = holder;
            }
            let mut depth = depths[id].unwrap_or(0);
            while let Some(inner) = path.pop() {
                depth += 1;
                if depth > DEEPEST_NESTING {
                    self.put(inner, Place::Room(self.here));
                    depth = 0;
                }
                depths[inner] = Some(depth);
            }
        }
    }

    /// What lay in a thing that can no longer hold anything lies beside it.
    fn empty_former_holders(&mut self) {
        for id in self.world.things.ids() {
            while let Place::Inside(holder) = self.things[id].place
                && !self.world.things[holder].can_hold()
                && !self.world.things[id].is_part_of(holder)
            {
                let place = match self.things[holder].place {
                    Place::Offstage | Place::Spread => Place::Room(self.here),
                    place => place,
                };
                self.put(id, place);
            }
        }
    }

    /// The layout gives each monster a room of its own, so only one that play moved can be too many.
    fn separate_monsters(&mut self) {
        let world = self.world;
        let monsters = world
            .things
            .ids()
            .filter(|&id| world.things[id].monster().is_some());
        let (moved, unmoved): (Vec<_>, Vec<_>) =
            monsters.partition(|&id| self.is_placed_by_save[id]);
        let mut lairs = FxHashSet::default();
        let mut crowded_out = [unmoved, moved].concat();
        crowded_out.retain(
            |&id| matches!(self.things[id].place, Place::Room(room) if !lairs.insert(room)),
        );
        for id in crowded_out {
            let rooms = match &world.things[id].at {
                Placement::Room(room) => std::slice::from_ref(room),
                Placement::Random(region) => &world.regions[*region].rooms,
                _ => &[],
            };
            let free = rooms.iter().find(|&&room| lairs.insert(room));
            self.put(id, free.map_or(Place::Offstage, |&room| Place::Room(room)));
        }
    }

    /// The player keeps the weapon that they chose, and any other is left at their feet.
    fn keep_one_weapon(&mut self) {
        let world = self.world;
        let is_held = |&id: &ThingId| {
            world.things[id].weapon().is_some() && self.things[id].place == Place::Player
        };
        let mut held = Vec::from_iter(world.things.ids().filter(is_held));
        held.sort_by_key(|&id| !self.is_placed_by_save[id]);
        for &id in held.iter().skip(1) {
            self.put(id, Place::Room(self.here));
        }
    }
}
