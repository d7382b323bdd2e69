//! The ways in which a condition can come to be true, or false.

use super::amounts::Inequality;
use super::build::Builder;
use super::*;
use crate::adventure::Duel;
use crate::analysis::solve::fights;
use crate::logic::{Effect, Latching, Operand, Property};
use crate::world::Verb;

/// What is known of the moment at which a condition is tested.
#[derive(Clone, Copy, Default)]
pub(super) struct Context {
    pub(super) room: Option<RoomId>,
    pub(super) noun: Option<ThingId>,
    /// Whether the condition is itself part of what makes a room dark.
    pub(super) decides_darkness: bool,
}

impl Builder<'_, '_> {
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
            Condition::All(parts) | Condition::Any(parts) => {
                let parts: Vec<Node> = parts
                    .iter()
                    .map(|part| self.condition(part, value, context))
                    .collect();
                if matches!(condition, Condition::All(_)) == value {
                    self.all(parts)
                } else {
                    self.any(parts)
                }
            }
            Condition::Flag(_) | Condition::Compare(..) => self.test(condition.clone(), value),
            Condition::In(Operand::Player, outer) => {
                self.is_inside(meant(Operand::Here), meant(*outer), value)
            }
            Condition::In(inner, outer) => self.is_inside(meant(*inner), meant(*outer), value),
            Condition::Is(_, Property::Dark) if context.decides_darkness => ALWAYS,
            Condition::Is(operand, property) => match (meant(*operand), property) {
                (Operand::Room(room), Property::Dark) if value => {
                    let dark = self.world.rooms[room].dark.as_deref();
                    let context = Context {
                        noun: None,
                        decides_darkness: true,
                        ..context
                    };
                    dark.map_or(NEVER, |dark| self.condition(dark, true, context))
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

    /// That a room is not dark, while the player is in `here`, if that is known.
    pub(super) fn light_in(&mut self, room: RoomId, here: Option<RoomId>) -> Node {
        let Some(dark) = self.world.rooms[room].dark.as_deref() else {
            return ALWAYS;
        };
        let context = Context {
            room: here,
            noun: None,
            decides_darkness: true,
        };
        let mut ways = vec![
            self.travelling_light(),
            self.condition(dark, false, context),
        ];
        let mut asks_for_darkness = false;
        dark.for_each_test(&mut |test| {
            asks_for_darkness |= matches!(test, Condition::Is(_, Property::Dark))
        });
        for light in self.lights.clone() {
            match self.only_room_of(light) {
                Some(own) if own == room => ways.push(self.shines(light)),
                // It may lie there though the player has never been near it.
                None if here != Some(room) => {
                    let shines = self.shines(light);
                    ways.push(self.far_fetched(shines));
                }
                _ => {}
            }
        }
        if asks_for_darkness {
            ALWAYS
        } else {
            self.any(ways)
        }
    }

    fn shines(&mut self, light: ThingId) -> Node {
        let context = Context {
            decides_darkness: true,
            ..Context::default()
        };
        let shines = self.world.things[light].light.as_deref();
        shines.map_or(NEVER, |shines| self.condition(shines, true, context))
    }

    fn travelling_light(&mut self) -> Node {
        if let Some(node) = self.travelling_light {
            return node;
        }
        let mut ways = Vec::new();
        for light in self.lights.clone() {
            if self.only_room_of(light).is_none() {
                let (nodes, shines) = (self.nodes_of(light), self.shines(light));
                let lies_there = self.all([nodes.uncovered, shines]);
                ways.extend([
                    self.all([shines, nodes.carried, nodes.seen]),
                    self.far_fetched(lies_there),
                ]);
            }
        }
        let node = self.any(ways);
        *self.travelling_light.insert(node)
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

    pub(super) fn define_tests(&mut self) {
        // Defining one test may bring up more.
        let mut next = 0;
        while let Some((test, value, node)) = self.net.tests.get(next).cloned() {
            next += 1;
            let ways = match test {
                Condition::Flag(flag) => {
                    let effects = self
                        .effects_on_flags
                        .get(&flag)
                        .cloned()
                        .unwrap_or_default();
                    let sets = |(ran, new): (Node, &Condition)| {
                        let has_value = self.condition(new, value, Context::default());
                        self.all([ran, has_value])
                    };
                    effects.into_iter().map(sets).collect()
                }
                Condition::Compare(left, comparison, right) => {
                    self.net
                        .comparisons
                        .push(Inequality::new(node, &left, comparison, &right, value));
                    Vec::new()
                }
                Condition::In(Operand::Thing(thing), outer) if value => self.ways_in(thing, outer),
                Condition::In(Operand::Thing(thing), outer) => self.ways_out(thing, outer),
                Condition::Is(Operand::Thing(thing), property) => {
                    self.ways_to_be(thing, property, value)
                }
                Condition::Is(place, _) => {
                    Vec::from_iter(area_of(place).filter(|_| value).map(|area| {
                        let arrives = self.arrival_at(area);
                        self.errand(
                            Errand {
                                deed: Deed::Arrive,
                                venue: Some(area),
                                rule: None,
                            },
                            [arrives],
                        )
                    }))
                }
                _ => Vec::new(),
            };
            ways.into_iter().for_each(|way| self.feed(node, way));
        }
    }

    fn ways_in(&mut self, id: ThingId, outer: Operand) -> Vec<Node> {
        let nodes = self.nodes_of(id);
        let mut ways = Vec::new();
        match (outer, area_of(outer)) {
            (Operand::Thing(holder), _) => {
                let verb = if self.world.things[holder].storage.is_some() {
                    Verb::PUT
                } else {
                    Verb::GIVE
                };
                ways.push(self.deed(
                    Shape {
                        second: Some(crate::world::Noun::Thing(holder)),
                        ..Shape::on(verb, id)
                    },
                    None,
                ));
                // It may also get there inside something else.
                let is_box = |other: ThingId| {
                    self.world.things[other].storage.is_some()
                        && self.world.things[other].is_portable()
                };
                if self.net.has_travelling_holders
                    || self.relevance.thing_ids().any(is_box)
                    || self.holds_a_holder(holder)
                {
                    ways.push(self.far_fetched(nodes.stirred));
                }
            }
            (_, Some(area)) => {
                let inputs = [nodes.carried, self.arrival_at(area)];
                ways.push(self.errand(
                    Errand {
                        deed: Deed::Arrive,
                        venue: Some(area),
                        rule: None,
                    },
                    inputs,
                ));
                if self.net.has_travelling_holders {
                    ways.push(self.far_fetched(nodes.stirred));
                }
            }
            // The ways to come by a thing are known already.
            _ => return ways,
        }
        for (ran, target) in self.moves_of(id) {
            match (target, outer) {
                (None, _) => {}
                (Some(Operand::Room(room)), Operand::Region(region)) => {
                    ways.extend(self.world.regions[region].contains(room).then_some(ran));
                }
                (Some(target), _) if target == outer => ways.push(ran),
                (Some(Operand::Room(_)), _) => {}
                _ => ways.push(self.far_fetched(ran)),
            }
        }
        ways
    }

    fn holds_a_holder(&self, holder: ThingId) -> bool {
        let mut things = self.world.things.values();
        things.any(|thing| thing.can_hold() && thing.at == crate::world::Placement::Inside(holder))
    }

    fn ways_out(&mut self, id: ThingId, outer: Operand) -> Vec<Node> {
        let nodes = self.nodes_of(id);
        let moves = self
            .moves_of(id)
            .into_iter()
            .filter(|&(_, target)| target != Some(outer));
        let mut ways: Vec<Node> = moves.map(|(ran, _)| ran).collect();
        ways.push(match outer {
            _ if self.world.things[id].monster().is_some() => self.is(id, Property::Dead, true),
            Operand::Player => self.deed(Shape::on(Verb::DROP, id), None),
            Operand::Thing(_) => self.deed(Shape::on(Verb::TAKE, id), None),
            _ => nodes.carried,
        });
        ways.push(self.far_fetched(nodes.stirred));
        ways
    }

    fn ways_to_be(&mut self, id: ThingId, property: Property, value: bool) -> Vec<Node> {
        let (verb, latchings): (Verb, &[Latching]) = match (property, value) {
            (Property::Open, true) => (Verb::OPEN, &[Latching::Open]),
            (Property::Open, false) => (Verb::CLOSE, &[Latching::Close, Latching::Lock]),
            (Property::Locked, true) => (Verb::LOCK, &[Latching::Lock]),
            (Property::Locked, false) => (Verb::UNLOCK, &[Latching::Unlock, Latching::Open]),
            (Property::Worn, true) => (Verb::WEAR, &[]),
            (Property::Worn, false) => (Verb::UNWEAR, &[]),
            (Property::Dead, true) => return self.ways_to_beat(id),
            _ => return self.moves_of(id).into_iter().map(|(ran, _)| ran).collect(),
        };
        let shape = Shape::on(verb, id);
        let mut ways = Vec::from_iter(
            shape
                .works_by_itself(self.world)
                .then(|| self.deed(shape, None)),
        );
        for &(ran, effect) in self.effects_on_things.get(&id).into_iter().flatten() {
            let does_it = match effect {
                Effect::Latch(latching, _) => latchings.contains(latching),
                _ => verb == Verb::UNWEAR,
            };
            ways.extend(does_it.then_some(ran));
        }
        if verb == Verb::UNWEAR && self.world.things[id].heals.is_some() {
            ways.push(self.deed(Shape::on(Verb::USE, id), None));
        }
        ways
    }

    fn ways_to_beat(&mut self, id: ThingId) -> Vec<Node> {
        let world = self.world;
        let Some(monster) = world.things[id].monster() else {
            return Vec::new();
        };
        // Wounds from a standoff stay, so then any weapon that hurts may be enough.
        let may_be_wounded = self.may_stand_off(id);
        let always_wakes =
            self.only_room_of(id).is_some() && monster.vigilance >= crate::adventure::D20;
        let can_win = |strength| {
            let duel = fights::ambush(self.armour.over(strength), world.player.health.max, monster);
            let duel = Duel {
                vigilance: duel.vigilance.filter(|_| always_wakes),
                ..duel
            };
            fights::cheapest_win(&duel).is_some()
                || (may_be_wounded && duel.player.most_damage() > 0)
        };
        let weapons = self
            .weapons
            .iter()
            .filter(|&&weapon| world.things[weapon].weapon().is_some_and(can_win));
        let mut arms: Vec<Node> = weapons
            .map(|&weapon| self.nodes_of(weapon).carried)
            .collect();
        arms.extend(can_win(world.player.unarmed).then_some(ALWAYS));
        let inputs = [self.nodes_of(id).near, self.any(arms)];
        vec![self.errand(
            Errand {
                deed: Deed::Defeat(id),
                venue: None,
                rule: None,
            },
            inputs,
        )]
    }
}

fn area_of(operand: Operand) -> Option<Area> {
    match operand {
        Operand::Room(room) => Some(Area::Room(room)),
        Operand::Region(region) => Some(Area::Region(region)),
        _ => None,
    }
}
