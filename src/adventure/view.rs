//! Questions about a game as it stands: what the player carries, and how strong the player is.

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

    /// Whether a thing or, for `None`, the player holds as many things as it can.
    #[inline]
    pub(crate) fn is_full(self, holder: Option<ThingId>) -> bool {
        self.world
            .limit_of(holder)
            .is_some_and(|limit| self.state.occupancy(self.world, holder) >= limit as usize)
    }

    /// What the thing still hides.
    pub(super) fn hidden_by(self, thing: ThingId) -> impl Iterator<Item = ThingId> {
        let hidden = self.world.index().hidden_by(thing).iter().copied();
        hidden.filter(move |&id| {
            (self.world.things[id].hiding).is_some_and(|it| self.state.variable(it.is_found) == 0)
        })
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
        if self.state.things_at(Place::Inside(thing)).next().is_none() {
            return self.world.things[thing].weight.into();
        }
        self.state
            .tree(thing)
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
