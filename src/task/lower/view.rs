//! Where things are, and what is dark.

use rustc_hash::FxHashMap;

use super::Symbolic;
use crate::adventure::{Place, Sense};
use crate::task::{Aspect, Expr};
use crate::world::{Id, Placement, RegionId, ThingId};

/// The game gives up on a longer chain of rooms whose darkness depends on the next.
const LONGEST_CHAIN_OF_DARKNESS: usize = 60;

#[derive(Clone, Copy)]
pub(super) enum Rooms {
    One(Expr),
    Region(RegionId),
}

/// Which holders to look through.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Through {
    All,
    /// Those that the sense gets into.
    Only(Sense),
}

type Test<'t, 'a> = &'t dyn Fn(&mut Symbolic<'a>, ThingId) -> Expr;

impl<'a> Symbolic<'a> {
    pub(super) fn here(&mut self) -> Expr {
        self.store.get(Aspect::Here)
    }

    pub(super) fn number_of(&mut self, place: Place) -> Expr {
        self.store.constant(self.places.number(place))
    }

    pub(super) fn is_at(&mut self, thing: ThingId, place: Place) -> Expr {
        let actual = self.store.get(Aspect::Place(thing));
        self.store.is(actual, self.places.number(place))
    }

    pub(super) fn is_among(&mut self, room: Expr, rooms: Rooms) -> Expr {
        match rooms {
            Rooms::One(other) => self.store.equal(room, other),
            Rooms::Region(region) => {
                let members = self.store.declarations.rooms_of(self.world, region);
                self.is_one_of(room, members)
            }
        }
    }

    pub(super) fn is_one_of(&mut self, room: Expr, sorted: std::sync::Arc<[i64]>) -> Expr {
        if let Some(room) = self.store.value(room) {
            return sorted.binary_search(&room).is_ok().into();
        }
        let set = self.store.set_of(sorted);
        self.store.among(room, set)
    }

    /// Whether the thing itself lies in one of the rooms.
    pub(super) fn lies_in(&mut self, id: ThingId, rooms: Rooms) -> Expr {
        let (thing, place) = (&self.world.things[id], self.store.get(Aspect::Place(id)));
        if let Placement::Room(home) = thing.at
            && thing.monster().is_some()
            && !self.survey.moved.contains(id)
        {
            let home_number = self.store.constant(home.index() as i64);
            let is_home = self.is_among(home_number, rooms);
            return self.provided(is_home, |turn| turn.is_at(id, Place::Room(home)));
        }
        let directly = self.is_among(place, rooms);
        let Placement::Spread(spread) = thing.at else {
            return directly;
        };
        let overlaps = match rooms {
            Rooms::One(room) => self.is_among(room, Rooms::Region(spread)),
            Rooms::Region(region) => {
                let mut own = self.world.regions[spread].rooms.iter();
                own.any(|&room| self.world.regions[region].contains(room))
                    .into()
            }
        };
        let is_spread = self.is_at(id, Place::Spread);
        let spread_there = self.store.and(is_spread, overlaps);
        self.store.or(directly, spread_there)
    }

    /// Whether the test holds of the thing, or of something that holds it at any depth.
    pub(super) fn outwards(
        &mut self,
        thing: ThingId,
        through: Through,
        test: Test<'_, 'a>,
    ) -> Expr {
        self.climb(
            thing,
            self.survey.nesting,
            through,
            test,
            &mut FxHashMap::default(),
        )
    }

    fn climb(
        &mut self,
        thing: ThingId,
        levels: usize,
        through: Through,
        test: Test<'_, 'a>,
        known: &mut FxHashMap<(ThingId, usize), Expr>,
    ) -> Expr {
        let holders = if levels > 0 {
            self.survey.holders(thing)
        } else {
            Vec::new()
        };
        if holders.is_empty() {
            return test(self, thing);
        }
        if let Some(&known) = known.get(&(thing, levels)) {
            return known;
        }
        let mut ways = vec![test(self, thing)];
        for holder in holders {
            let shows = match through {
                Through::Only(sense) if !self.world.things[thing].is_part_of(holder) => {
                    self.lets_through(holder, sense)
                }
                Through::Only(_) | Through::All => Expr::TRUE,
            };
            let is_inside = self.is_at(thing, Place::Inside(holder));
            if shows != Expr::FALSE && is_inside != Expr::FALSE && self.store.count_step() {
                let further = self.climb(holder, levels - 1, through, test, known);
                ways.push(self.store.all([is_inside, shows, further]));
            }
        }
        let result = self.store.any(ways);
        known.insert((thing, levels), result);
        result
    }

    pub(super) fn is_carried(&mut self, thing: ThingId, through: Through) -> Expr {
        self.outwards(thing, through, &|turn, outer| {
            turn.is_at(outer, Place::Player)
        })
    }

    pub(super) fn is_at_hand(&mut self, thing: ThingId) -> Expr {
        self.is_carried(thing, Through::Only(Sense::Access))
    }

    /// Whether the thing is the holder, or holds it at any depth.
    pub(super) fn encloses(&mut self, thing: ThingId, holder: ThingId) -> Expr {
        if !self.world.things[thing].can_enclose() {
            return (thing == holder).into();
        }
        self.outwards(holder, Through::All, &|_, outer| (outer == thing).into())
    }

    /// At any depth, and counting what the player carries.
    pub(super) fn is_in_rooms(&mut self, thing: ThingId, rooms: Rooms, through: Through) -> Expr {
        let here = self.here();
        let has_player = self.is_among(here, rooms);
        let carried = self.provided(has_player, |turn| turn.is_carried(thing, through));
        let lying = self.outwards(thing, through, &|turn, outer| turn.lies_in(outer, rooms));
        self.store.or(carried, lying)
    }

    /// Whether the thing has a room, and which that is if so.
    pub(super) fn room_of(&mut self, thing: ThingId) -> (Expr, Expr) {
        let here = self.here();
        let (mut exists, mut room) = (
            self.is_in_rooms(thing, Rooms::One(here), Through::All),
            here,
        );
        let rooms = std::sync::Arc::<[i64]>::from_iter(0..self.world.rooms.len() as i64);
        for outer in self.survey.outers(thing) {
            let place = self.store.get(Aspect::Place(outer));
            let lies = self.is_one_of(place, rooms.clone());
            let is_outermost = self.provided(lies, |turn| turn.encloses(outer, thing));
            exists = self.store.or(exists, is_outermost);
            room = self.store.choose(is_outermost, place, room);
            room = self.store.simplified(room);
        }
        (exists, room)
    }

    pub(super) fn is_here(&mut self, monster: ThingId) -> Expr {
        let here = self.here();
        self.lies_in(monster, Rooms::One(here))
    }

    pub(super) fn has_monster(&mut self, room: Expr) -> Expr {
        let monsters = self.survey.monsters.iter();
        let there =
            Vec::from_iter(monsters.map(|&monster| self.lies_in(monster, Rooms::One(room))));
        self.store.any(there)
    }

    pub(super) fn has_key(&mut self, lock: ThingId) -> Expr {
        let key = self.world.things[lock].key();
        key.map_or(Expr::FALSE, |key| self.is_at_hand(key))
    }

    /// The sum of `amount` over the thing and all that is in it.
    pub(super) fn total(&mut self, id: ThingId, amount: fn(&crate::world::Thing) -> u32) -> Expr {
        let things = &self.world.things;
        if !things[id].can_enclose() {
            return self.store.constant(amount(&things[id]).into());
        }
        let counted = things.iter().filter(|(_, part)| amount(part) > 0);
        let terms = Vec::from_iter(
            counted.map(|(part, thing)| (self.encloses(id, part), amount(thing).into())),
        );
        self.store.sum(terms)
    }

    pub(super) fn is_dark(&mut self, room: Expr) -> Expr {
        self.is_dark_as(room, room)
    }

    /// `alias` must be equal to `room`.
    ///
    /// A room that is being worked out counts as lit. In a circle of several rooms the game's
    /// answer depends on the order in which it looks at lights, which is not mirrored.
    pub(super) fn is_dark_as(&mut self, room: Expr, alias: Expr) -> Expr {
        let room = self.store.simplified(room);
        let alias = if self.store.value(room).is_some() {
            room
        } else {
            alias
        };
        let mut is_new = Expr::TRUE;
        for (depth, earlier) in self.darkening.clone().into_iter().rev().enumerate() {
            let is_same = self.store.equal(room, earlier);
            let is_same = self.store.simplified(is_same);
            if depth > 0 && is_same != Expr::FALSE && is_new != Expr::FALSE
                || depth > LONGEST_CHAIN_OF_DARKNESS
            {
                self.store.refuse(
                    "rooms whose darkness depends on each other in a circle or a long chain",
                );
            }
            is_new = self.store.and(is_new, !is_same);
        }
        let mut ways = Vec::new();
        for (condition, rooms) in &self.survey.darknesses {
            let is_such = self.is_one_of(alias, rooms.clone());
            let applies = self.store.and(is_new, is_such);
            ways.push(self.provided(applies, |turn| {
                turn.darkening.push(room);
                let nouns = (turn.noun.take(), turn.second.take());
                let is_gloomy = turn.holds(condition);
                let is_dark = turn.provided(is_gloomy, |turn| !turn.has_light(room));
                (turn.noun, turn.second) = nouns;
                turn.darkening.pop();
                is_dark
            }));
        }
        self.store.any(ways)
    }

    fn has_light(&mut self, room: Expr) -> Expr {
        let (world, room) = (self.world, self.store.simplified(room));
        let lights = world.index().lights.iter().map(|&light| {
            let is_exposed = self.is_in_rooms(light, Rooms::One(room), Through::Only(Sense::Sight));
            let is_shut_in = self.is_shut_in_with(light, Sense::Sight);
            let is_with_player = self.provided(is_shut_in, |turn| {
                let here = turn.here();
                turn.store.equal(room, here)
            });
            let is_near = self.store.or(is_exposed, is_with_player);
            self.provided(is_near, |turn| {
                turn.holds_if_any(world.things[light].light.as_deref())
            })
        });
        let lights = Vec::from_iter(lights);
        self.store.any(lights)
    }
}
