//! Questions about a game as it stands: what is in sight, and how strong the player is.

use super::conditions::Darkness;
use super::{Duel, Place, Standing, State};
use crate::world::{Adventure, Exit, RoomId, Strength, ThingId};

#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    pub(crate) world: &'a Adventure,
    pub(crate) state: &'a State,
    /// What `noun` and `second` mean.
    pub(crate) noun: Option<ThingId>,
    pub(crate) second: Option<ThingId>,
    /// What `actor` and `number` mean, which is only while the action is being attempted.
    pub(crate) actor: Option<ThingId>,
    pub(crate) number: Option<u32>,
}

impl<'a> View<'a> {
    #[inline]
    pub(crate) fn new(world: &'a Adventure, state: &'a State) -> View<'a> {
        View {
            world,
            state,
            noun: None,
            second: None,
            actor: None,
            number: None,
        }
    }

    #[inline]
    pub(crate) fn here(self) -> RoomId {
        self.state.hero.room
    }

    #[inline]
    pub(crate) fn monster_here(self) -> Option<ThingId> {
        self.state.monster_in(self.here())
    }

    #[inline(always)]
    pub(crate) fn is_dark(self, room: RoomId) -> bool {
        self.world.rooms[room].dark.is_some() && Darkness::default().of(self, room)
    }

    /// Whether one can see and reach what is in or on the thing.
    #[inline]
    pub(crate) fn shows_contents(self, thing: ThingId) -> bool {
        self.world.things[thing].storage.is_some() && self.state.thing(thing).open
    }

    /// Calls `visit` on all that light would show in a room, apart from what the player carries.
    #[inline]
    pub(crate) fn each_thing_lying_in(self, room: RoomId, mut visit: impl FnMut(ThingId)) {
        for thing in self.state.things_at(Place::Room(room)) {
            self.each_shown_by(thing, &mut visit);
        }
        for thing in self.world.index().spread_over(room) {
            if self.state.thing(thing).place == Place::Spread {
                self.each_shown_by(thing, &mut visit);
            }
        }
    }

    #[inline]
    pub(crate) fn each_thing_at_hand(self, mut visit: impl FnMut(ThingId)) {
        for thing in self.state.things_at(Place::Player) {
            self.each_shown_by(thing, &mut visit);
        }
    }

    #[inline(always)]
    fn each_shown_by(self, thing: ThingId, visit: &mut impl FnMut(ThingId)) {
        if self.shows_contents(thing) {
            self.state
                .tree(thing, |holder| self.shows_contents(holder))
                .for_each(visit);
        } else {
            visit(thing);
        }
    }

    /// Calls `visit` on all that the player can name: first the room's things, then their own.
    #[inline]
    pub(crate) fn each_thing_in_sight(self, mut visit: impl FnMut(ThingId)) {
        if self.world.player.gropes || !self.is_dark(self.here()) {
            self.each_thing_lying_in(self.here(), &mut visit);
        }
        self.each_thing_at_hand(visit);
    }

    pub(crate) fn things_in_sight(self) -> Vec<ThingId> {
        let mut things = Vec::new();
        self.each_thing_in_sight(|thing| things.push(thing));
        things
    }

    pub(crate) fn is_in_sight(self, thing: ThingId) -> bool {
        self.is_in_sight_unless(thing, || self.is_dark(self.here()))
    }

    #[inline]
    pub(super) fn is_in_sight_unless(self, thing: ThingId, is_dark: impl FnOnce() -> bool) -> bool {
        self.is_uncovered(thing)
            && (self.state.is_carried(thing)
                || (self.is_in_room(thing, self.here())
                    && (self.world.player.gropes || !is_dark())))
    }

    /// Whether the thing is carried, and not shut away in the bag.
    #[inline]
    pub(crate) fn is_at_hand(self, thing: ThingId) -> bool {
        match self.state.thing(thing).place {
            Place::Inside(_) => self.state.is_carried(thing) && self.is_uncovered(thing),
            place => place == Place::Player,
        }
    }

    pub(super) fn is_uncovered(self, thing: ThingId) -> bool {
        self.state
            .holders(thing)
            .skip(1)
            .all(|holder| self.shows_contents(holder))
    }

    /// Whether something at hand shines.
    pub(crate) fn carries_light(self) -> bool {
        let mut has_light = false;
        self.each_thing_at_hand(|thing| {
            let light = self.world.things[thing].light.as_ref();
            has_light |= light.is_some_and(|shines| self.holds(shines));
        });
        has_light
    }

    /// The key of a door or container, if the player has it at hand.
    pub(crate) fn key_at_hand(self, lock: ThingId) -> Option<ThingId> {
        self.world.things[lock]
            .key()
            .filter(|&key| self.is_at_hand(key))
    }

    /// The door of an exit, unless a rule has taken it away.
    #[inline]
    pub(crate) fn door_of(self, exit: &Exit) -> Option<ThingId> {
        exit.door()
            .filter(|&door| self.state.thing(door).place == Place::Spread)
    }

    /// Whether the player is told of the exit.
    pub(crate) fn is_listed(self, exit: &Exit) -> bool {
        exit.long_form.as_ref().is_none_or(|long| !long.hidden)
            || exit
                .condition()
                .is_none_or(|condition| self.holds(condition))
    }

    /// The weight of a thing with all that is in it.
    #[inline]
    pub(crate) fn full_weight(self, thing: ThingId) -> i64 {
        self.state
            .tree(thing, |_| true)
            .map(|part| i64::from(self.world.things[part].weight))
            .sum()
    }

    pub(crate) fn strength(self) -> Strength {
        self.strength_with(self.state.load().weapon)
    }

    /// How strong the player would be with this weapon, or with none.
    pub(crate) fn strength_with(self, weapon: Option<ThingId>) -> Strength {
        let load = self.state.load();
        let armed = weapon.and_then(|weapon| self.world.things[weapon].weapon());
        let Strength { attack, defence } = armed.unwrap_or(self.world.player.unarmed);
        Strength {
            attack,
            defence: u32::try_from(i64::from(defence) + load.armour).unwrap_or(u32::MAX),
        }
    }

    /// The fight that would begin if this monster woke now.
    pub(crate) fn duel(self, id: ThingId) -> Option<Duel> {
        let monster = self.world.things[id].monster()?;
        let health = i64::from(monster.health) - i64::from(self.state.thing(id).damage);
        Some(Duel::new(
            self.strength(),
            monster,
            Standing {
                player: self.state.hero.health,
                monster: health,
            },
        ))
    }
}
