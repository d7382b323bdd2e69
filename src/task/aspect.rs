//! What each variable of a task stands for in the game.

use crate::adventure::{Place, State};
use crate::world::{Adventure, Area, Id, RoomId, RuleId, ThingId, VariableId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Aspect {
    Here,
    Place(ThingId),
    Open(ThingId),
    Locked(ThingId),
    Worn(ThingId),
    /// Whether the player is directly in or on it.
    Occupied(ThingId),
    /// How many more things fit in a thing or, for `None`, in the player's hands.
    Vacancy(Option<ThingId>),
    Awake(ThingId),
    Dead(ThingId),
    /// The health that a living monster has lost.
    Damage(ThingId),
    Variable(VariableId),
    Spent(RuleId),
    Visited(Area),
    MaxHealth,
    /// The health that the player has lost.
    Wounds,
    CapacityLeft,
    /// The value of what is carried.
    Worth,
    /// The part of the score that rules gave.
    Points,
    Turns,
    /// What is left of `turns` when it is divided by this.
    Beat(u32),
    Rests,
    /// One more than the index of the menu that is open, or 0.
    Menu,
}

impl Aspect {
    pub(super) fn read(self, world: &Adventure, state: &State) -> i64 {
        let (places, hero) = (Places::of(world), &state.hero);
        match self {
            Aspect::Here => places.number(Place::Room(hero.room)),
            Aspect::Place(thing) => places.number(state.thing(thing).place),
            Aspect::Open(thing) => state.thing(thing).open.into(),
            Aspect::Locked(thing) => state.thing(thing).locked.into(),
            Aspect::Worn(thing) => state.thing(thing).worn.into(),
            Aspect::Occupied(thing) => (hero.seat == Some(thing)).into(),
            Aspect::Vacancy(holder) => {
                world.limit_of(holder).map_or(0, i64::from) - state.occupancy(world, holder) as i64
            }
            Aspect::Awake(thing) => state.thing(thing).awake.into(),
            Aspect::Dead(thing) => state.thing(thing).dead.into(),
            Aspect::Damage(thing) => state.thing(thing).damage.into(),
            Aspect::Variable(variable) => state.variable(variable),
            Aspect::Spent(rule) => state.is_spent(rule).into(),
            Aspect::Visited(Area::Room(room)) => state.is_visited(room).into(),
            Aspect::Visited(Area::Region(region)) => {
                let mut rooms = world.regions[region].rooms.iter();
                rooms.any(|&room| state.is_visited(room)).into()
            }
            Aspect::MaxHealth => hero.max_health.into(),
            Aspect::Wounds => i64::from(hero.max_health).saturating_sub(hero.health),
            Aspect::CapacityLeft => state.capacity_left(),
            Aspect::Worth => state.load().value,
            Aspect::Points => hero.points,
            Aspect::Turns => hero.turns,
            Aspect::Beat(every) => hero.turns % i64::from(every),
            Aspect::Rests => hero.rests.into(),
            Aspect::Menu => hero.menu.map_or(0, |menu| menu.index() as i64 + 1),
        }
    }

    /// The thing whose state this is a part of.
    pub(crate) fn thing(self) -> Option<ThingId> {
        match self {
            Aspect::Place(thing)
            | Aspect::Open(thing)
            | Aspect::Locked(thing)
            | Aspect::Worn(thing)
            | Aspect::Occupied(thing)
            | Aspect::Awake(thing)
            | Aspect::Dead(thing)
            | Aspect::Damage(thing) => Some(thing),
            Aspect::Vacancy(holder) => holder,
            Aspect::Here
            | Aspect::Variable(_)
            | Aspect::Spent(_)
            | Aspect::Visited(_)
            | Aspect::MaxHealth
            | Aspect::Wounds
            | Aspect::CapacityLeft
            | Aspect::Worth
            | Aspect::Points
            | Aspect::Turns
            | Aspect::Beat(_)
            | Aspect::Menu
            | Aspect::Rests => None,
        }
    }

    /// Whether it is a number that an author's conditions name as it is, or as part of `score`.
    pub(crate) fn is_counter(self) -> bool {
        matches!(
            self,
            Aspect::Variable(_) | Aspect::Turns | Aspect::Points | Aspect::Worth
        )
    }

    /// Whether the values are [`Places`], which have no order.
    pub(crate) fn is_place(self) -> bool {
        matches!(self, Aspect::Here | Aspect::Place(_))
    }
}

/// Numbers the places of a world. The rooms come first, so a thing and the player are in the same
/// room when their variables are equal.
#[derive(Clone, Copy)]
pub(crate) struct Places {
    rooms: i64,
    things: i64,
}

impl Places {
    pub(crate) fn of(world: &Adventure) -> Places {
        Places {
            rooms: world.rooms.len() as i64,
            things: world.things.len() as i64,
        }
    }

    pub(crate) fn number(self, place: Place) -> i64 {
        match place {
            Place::Room(room) => room.index() as i64,
            Place::Offstage => self.rooms,
            Place::Player => self.rooms + 1,
            Place::Spread => self.rooms + 2,
            Place::Inside(holder) => self.rooms + 3 + holder.index() as i64,
        }
    }

    pub(crate) fn place(self, number: i64) -> Place {
        match number - self.rooms {
            ..0 => Place::Room(RoomId::new(number as usize)),
            0 => Place::Offstage,
            1 => Place::Player,
            2 => Place::Spread,
            past_rooms => Place::Inside(ThingId::new(past_rooms as usize - 3)),
        }
    }

    pub(super) fn last(self) -> i64 {
        self.rooms + 2 + self.things
    }
}
