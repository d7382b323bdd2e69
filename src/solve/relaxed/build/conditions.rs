//! Breaks a condition down into single tests.

use super::*;

/// What is known of the moment at which a condition is tested.
#[derive(Clone, Copy, Default)]
pub(super) struct Context {
    pub(super) room: Option<RoomId>,
    pub(super) noun: Option<ThingId>,
    /// Whether the condition is itself part of what makes a room dark.
    pub(super) decides_darkness: bool,
}

impl Builder<'_, '_> {
    /// That the condition, if there is one, is true.
    pub(super) fn holds(&mut self, condition: Option<&Condition>, context: Context) -> Node {
        condition.map_or(ALWAYS, |condition| self.condition(condition, true, context))
    }

    /// That the condition has this value.
    pub(super) fn condition(
        &mut self,
        condition: &Condition,
        value: bool,
        context: Context,
    ) -> Node {
        let known = |holds: bool| if holds == value { ALWAYS } else { NEVER };
        let meant = |operand: Operand| match (operand, context.noun, context.room) {
            (Operand::Noun, Some(thing), _) => Operand::Thing(thing),
            (Operand::Here, _, Some(room)) => Operand::Room(room),
            _ => operand,
        };
        match condition {
            Condition::Constant(holds) => known(*holds),
            Condition::Chance(0) => known(false),
            Condition::Chance(100) => known(true),
            Condition::Chance(_) => ALWAYS,
            Condition::Not(inner) => self.condition(inner, !value, context),
            Condition::All(parts) => self.parts(parts, value, value, context),
            Condition::Any(parts) => self.parts(parts, value, !value, context),
            Condition::Flag(_) | Condition::Compare(..) => self.test(condition.clone(), value),
            Condition::In(Operand::Player, outer) => {
                self.is_inside(meant(Operand::Here), meant(*outer), value)
            }
            Condition::In(inner, outer) => self.is_inside(meant(*inner), meant(*outer), value),
            Condition::Is(_, Property::Dark) if context.decides_darkness => ALWAYS,
            Condition::Is(operand, property) => match (meant(*operand), property) {
                (Operand::Room(room), Property::Dark) if value => {
                    self.darkness_in(room, context.room)
                }
                (Operand::Room(room), Property::Dark) => self.light_in(room, context.room),
                (place @ (Operand::Room(_) | Operand::Region(_)), Property::Visited) => {
                    self.test(Condition::Is(place, Property::Visited), value)
                }
                (Operand::Thing(thing), _) => self.is(thing, *property, value),
                _ => ALWAYS,
            },
        }
    }

    /// That all of the parts have this value, or that any has.
    fn parts(
        &mut self,
        parts: &[Condition],
        value: bool,
        needs_all: bool,
        context: Context,
    ) -> Node {
        let mut nodes = Vec::from_iter(
            parts
                .iter()
                .map(|part| self.condition(part, value, context)),
        );
        if needs_all && value {
            nodes.push(self.room_in_the_bag(parts));
        }
        if needs_all {
            self.all(nodes)
        } else {
            self.any(nodes)
        }
    }

    /// That the bag holds all that these tests ask the player to carry. Things that no rule moves get
    /// there only by `take`, and the last of them to come must fit beside the others.
    fn room_in_the_bag(&mut self, tests: &[Condition]) -> Node {
        let weight = |&id: &ThingId| u64::from(self.world.things[id].weight);
        let carried = tests.iter().filter_map(|test| match *test {
            Condition::In(Operand::Thing(id), Operand::Player) => Some(id),
            _ => None,
        });
        let mut load =
            Vec::from_iter(carried.filter(|id| weight(id) > 0 && !self.relevance.moved[*id]));
        load.sort_unstable();
        load.dedup();
        let always_fits =
            load.iter().map(weight).sum::<u64>() <= self.world.player.capacity.min.into();
        if always_fits || load.len() < 2 || self.net.has_travelling_holders {
            return ALWAYS;
        }
        self.net.loads.push(load);
        self.given(Fact::FitTogether(self.net.loads.len() as u32 - 1))
    }

    fn is_inside(&mut self, inner: Operand, outer: Operand, value: bool) -> Node {
        let known = |holds: bool| if holds == value { ALWAYS } else { NEVER };
        match (inner, outer, area_of(outer)) {
            (Operand::Room(room), Operand::Room(other), _) => known(room == other),
            (Operand::Room(room), Operand::Region(region), _) => {
                known(self.world.regions[region].contains(room))
            }
            (Operand::Here, _, Some(area)) if value => self.arrival_at(area),
            (Operand::Thing(thing), Operand::Here, _) if value => self.nodes_of(thing).near,
            (
                Operand::Thing(_),
                Operand::Player | Operand::Thing(_) | Operand::Room(_) | Operand::Region(_),
                _,
            ) => self.test(Condition::In(inner, outer), value),
            _ => ALWAYS,
        }
    }

    pub(super) fn is(&mut self, thing: ThingId, property: Property, value: bool) -> Node {
        self.test(Condition::Is(Operand::Thing(thing), property), value)
    }

    /// The node of a single test. [`Builder::define_tests`] feeds it later.
    pub(super) fn test(&mut self, test: Condition, value: bool) -> Node {
        let key = (test, value);
        if let Some(&node) = self.known_tests.get(&key) {
            return node;
        }
        let node = self.fact(Fact::Test(self.net.tests.len() as u32));
        self.net.tests.push((key.0.clone(), value, node));
        self.known_tests.insert(key, node);
        node
    }
}

pub(super) fn area_of(operand: Operand) -> Option<Area> {
    match operand {
        Operand::Room(room) => Some(Area::Room(room)),
        Operand::Region(region) => Some(Area::Region(region)),
        _ => None,
    }
}
