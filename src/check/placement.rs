//! Where things start, and whether they can all start there at once.

use rustc_hash::FxHashMap;

use super::checker::{Checker, Given};
use super::names::{Wanted, sort};
use crate::adventure::unseatable_monsters;
use crate::diagnostic::{Code, Problem, Quoted, Span};
use crate::format::{Strings, Value, too_deep};
use crate::world::DEEPEST_NESTING;
use crate::world::*;

const FOR_MONSTER: Wanted = Wanted(
    sort::ROOM | sort::REGION | sort::ANYWHERE,
    "a room, a region or `anywhere`",
);
const FOR_OTHERS: Wanted = Wanted(
    FOR_MONSTER.0 | sort::PLAYER | sort::HOLDER,
    "a room, a region, `anywhere`, `player` or something that holds things",
);

/// The rooms, and what is worked out from them once some thing needs it.
pub(super) struct Geography<'a> {
    rooms: &'a Arena<RoomId, Room>,
    start: Option<RoomId>,
    anywhere: Option<RegionId>,
    door_sides: Option<FxHashMap<ThingId, Vec<RoomId>>>,
}

impl<'a> Geography<'a> {
    pub(super) fn new(rooms: &'a Arena<RoomId, Room>, start: Option<RoomId>) -> Geography<'a> {
        Geography {
            rooms,
            start,
            anywhere: None,
            door_sides: None,
        }
    }

    /// The rooms that exits lead to from the start, without the start and the endings.
    fn anywhere(&self) -> Box<[RoomId]> {
        let mut is_reached = self.rooms.map(|_| false);
        let mut waiting = Vec::from_iter(self.start);
        while let Some(room) = waiting.pop() {
            if self.rooms[room].ending.is_none() && !std::mem::replace(&mut is_reached[room], true)
            {
                waiting.extend(self.rooms[room].exits.iter().map(|exit| exit.to));
            }
        }
        self.rooms
            .ids()
            .filter(|&room| is_reached[room] && Some(room) != self.start)
            .collect()
    }

    fn door_sides(&self) -> FxHashMap<ThingId, Vec<RoomId>> {
        let mut sides: FxHashMap<ThingId, Vec<RoomId>> = FxHashMap::default();
        for (id, room) in self.rooms.iter() {
            for door in room.exits.iter().filter_map(Exit::door) {
                let rooms = sides.entry(door).or_default();
                rooms.extend((rooms.last() != Some(&id)).then_some(id));
            }
        }
        sides
    }
}

impl<'d> Checker<'d> {
    pub(super) fn sides_of(&mut self, door: ThingId, geography: &mut Geography<'_>) -> Placement {
        if geography.door_sides.is_none() {
            geography.door_sides = Some(geography.door_sides());
        }
        match geography
            .door_sides
            .as_mut()
            .and_then(|sides| sides.remove(&door))
        {
            Some(rooms) => Placement::Spread(self.regions.push(Region {
                id: None,
                rooms: rooms.into(),
            })),
            None => Placement::Offstage,
        }
    }

    /// `None` if the key is left out or wrong.
    pub(super) fn placement(
        &mut self,
        at: Given<'d, Strings<'d>>,
        thing: &Thing,
        geography: &mut Geography<'_>,
    ) -> Option<Placement> {
        let (node, errors) = (at?.node, self.problems.errors());
        let names = self.strings(at);
        let among = |region| {
            if thing.scenery {
                Placement::Spread(region)
            } else {
                Placement::Random(region)
            }
        };
        let (placement, region, what) = if node.value() == Value::List {
            let rooms = self.room_set(&names);
            let region = self.regions.push(Region { id: None, rooms });
            (among(region), region, "this list")
        } else {
            let meant = self.resolve(
                *names.first()?,
                if thing.monster().is_some() {
                    FOR_MONSTER
                } else {
                    FOR_OTHERS
                },
            )?;
            match meant.entity {
                Some(Entity::Room(room)) => return Some(Placement::Room(room)),
                Some(Entity::Thing(holder)) => return Some(Placement::Inside(holder)),
                Some(Entity::Region(region)) => (among(region), region, "this region"),
                None if meant.sorts == sort::PLAYER => return Some(Placement::Player),
                None => {
                    let region = geography.anywhere.unwrap_or_else(|| {
                        self.regions.push(Region {
                            id: None,
                            rooms: geography.anywhere(),
                        })
                    });
                    geography.anywhere = Some(region);
                    (Placement::Random(region), region, "`anywhere`")
                }
                Some(_) => return None,
            }
        };
        // A set of rooms that an error has shrunk would only lead to more errors.
        if self.problems.errors() > errors || (node.value() != Value::List && !self.trust.map) {
            return None;
        }
        if self.regions[region].rooms.is_empty() {
            let help = match geography.anywhere == Some(region) {
                true => "`anywhere` leaves out the start and the endings; name a room instead",
                false => "name a room, or leave `at` out to keep the thing offstage",
            };
            self.report(
                Problem::new(
                    Code::NowhereToPlace,
                    node.span(),
                    format!("{what} holds no room to place the thing in"),
                )
                .help(help),
            );
            return None;
        }
        Some(placement)
    }

    pub(super) fn at_span(&self, thing: ThingId) -> Span {
        let node = self.nodes.things[thing];
        (node.get("at").or(node.get("part_of"))).map_or(node.key_span(), |at| at.span())
    }

    pub(super) fn check_placements(&mut self, adventure: &Adventure) {
        self.check_starting_weapon(adventure);
        self.check_containers(adventure);
        self.check_monsters(adventure);
    }

    fn check_starting_weapon(&mut self, adventure: &Adventure) {
        let mut held = adventure
            .things
            .iter()
            .filter(|(_, thing)| thing.weapon().is_some() && thing.at == Placement::Player);
        let Some((first, first_weapon)) = held.next() else {
            return;
        };
        let first_span = self.at_span(first);
        for (id, weapon) in held {
            let message = format!(
                "the player cannot start with both {} and {}",
                Quoted(&first_weapon.id),
                Quoted(&weapon.id)
            );
            let problem = Problem::new(Code::TwoWeapons, self.at_span(id), message)
                .related(first_span, "the first weapon");
            self.report(problem.help("the player holds one weapon; put the other in a room"));
        }
    }

    fn check_monsters(&mut self, adventure: &Adventure) {
        let mut tenants = FxHashMap::default();
        let (mut is_crowded, mut has_choice) = (false, false);
        for (id, monster) in adventure
            .things
            .iter()
            .filter(|(_, thing)| thing.monster().is_some())
        {
            has_choice |= matches!(monster.at, Placement::Random(_));
            let Placement::Room(room) = monster.at else {
                continue;
            };
            let (first, first_span) = *tenants.entry(room).or_insert((id, self.at_span(id)));
            if first != id {
                is_crowded = true;
                let [room, first_name] =
                    [&adventure.rooms[room].id, &adventure.things[first].id].map(|id| Quoted(id));
                let message = format!(
                    "{room} cannot hold both {first_name} and {}",
                    Quoted(&monster.id)
                );
                let problem = Problem::new(Code::TwoMonsters, self.at_span(id), message)
                    .related(first_span, "the first monster");
                self.report(problem.help("a room holds one monster; move one of them"));
            }
        }
        if is_crowded || !has_choice {
            return;
        }
        for id in unseatable_monsters(adventure) {
            let message = format!(
                "no room is left for {}, however the monsters are placed",
                Quoted(&adventure.things[id].id)
            );
            let problem = Problem::new(Code::UnplaceableMonsters, self.at_span(id), message);
            self.report(problem.help("each monster needs a room of its own; give this one or its rivals more rooms to choose from"));
        }
    }

    /// Finds circles of containers, and chains of them past the limit.
    fn check_containers(&mut self, adventure: &Adventure) {
        const ON_PATH: usize = usize::MAX;
        let holder = |thing: ThingId| match adventure.things[thing].at {
            Placement::Inside(holder) => Some(holder),
            _ => None,
        };
        // How many things each is inside, once that is known.
        let mut depths: Arena<ThingId, Option<usize>> = adventure.things.map(|_| None);
        let mut path = Vec::new();
        for thing in adventure.things.ids() {
            let mut next = Some(thing);
            while let Some(inner) = next.filter(|&inner| depths[inner].is_none()) {
                depths[inner] = Some(ON_PATH);
                path.push(inner);
                next = holder(inner);
            }
            let mut depth = match next.map(|known| (known, depths[known])) {
                Some((first, Some(ON_PATH))) => {
                    let message = format!(
                        "{} would be inside itself",
                        Quoted(&adventure.things[first].id)
                    );
                    self.report(
                        Problem::new(Code::ContainerCycle, self.at_span(first), message)
                            .help("put one thing of the circle in a room"),
                    );
                    DEEPEST_NESTING + 2
                }
                Some((_, depth)) => depth.unwrap_or(0) + 1,
                None => 0,
            };
            while let Some(inner) = path.pop() {
                if depth == DEEPEST_NESTING + 1 {
                    self.report(too_deep(self.at_span(inner), "containers"));
                }
                depths[inner] = Some(depth);
                depth += 1;
            }
        }
    }
}
