//! The ways in which a single test can come to be true, or false.

use super::conditions::area_of;
use super::*;
use crate::solve::moves::verb_for_filling;
use crate::solve::relaxed::amounts::Inequality;
use crate::world::Noun;
use crate::world::logic::Latching;

impl Builder<'_, '_> {
    pub(super) fn define_tests(&mut self) -> Option<()> {
        // Defining one test may bring up more.
        let mut next = 0;
        while let Some((test, value, node)) = self.net.tests.get(next).cloned() {
            self.check()?;
            next += 1;
            if let Condition::Compare(left, comparison, right) = &test {
                self.net
                    .comparisons
                    .push(Inequality::new(node, left, *comparison, right, value));
            }
            for way in self.ways_to(&test, value) {
                self.feed(node, way);
            }
        }
        Some(())
    }

    fn ways_to(&mut self, test: &Condition, value: bool) -> Vec<Node> {
        match *test {
            Condition::Flag(flag) => self.ways_to_set(flag, value),
            // `add_things` has added these.
            Condition::In(_, Operand::Player) if value => Vec::new(),
            Condition::In(Operand::Thing(thing), outer) if value => self.ways_in(thing, outer),
            Condition::In(Operand::Thing(thing), outer) => self.ways_out(thing, outer),
            Condition::Is(Operand::Thing(thing), property) => {
                self.ways_to_be(thing, property, value)
            }
            Condition::Is(place, Property::Visited) if value => {
                Vec::from_iter(area_of(place).map(|area| self.journey(area, ALWAYS)))
            }
            _ => Vec::new(),
        }
    }

    fn ways_to_set(&mut self, flag: VariableId, value: bool) -> Vec<Node> {
        let effects = self.effects_on_flags.get(&flag).cloned();
        let sets = |(ran, new): (Node, &Condition)| {
            let has_value = self.condition(new, value, Context::default());
            self.all([ran, has_value])
        };
        effects.into_iter().flatten().map(sets).collect()
    }

    /// That the player goes there once the fact holds.
    fn journey(&mut self, area: Area, fact: Node) -> Node {
        let inputs = [fact, self.arrival_at(area)];
        self.errand(Errand::arrival(Some(area)), inputs)
    }

    /// Into a holder, a room or a region.
    fn ways_in(&mut self, id: ThingId, outer: Operand) -> Vec<Node> {
        let nodes = self.nodes_of(id);
        let mut ways = Vec::from_iter(area_of(outer).map(|area| self.journey(area, nodes.carried)));
        // It may also get there inside something else.
        let mut may_ride = self.net.has_travelling_holders;
        if let Operand::Thing(holder) = outer {
            let verb = verb_for_filling(&self.world.things[holder]);
            ways.push(self.deed(Shape {
                second: Some(Noun::Thing(holder)),
                ..Shape::on(verb, id)
            }));
            may_ride |= self.has_portable_boxes || self.outer_holders.contains(&holder);
        }
        ways.extend(may_ride.then(|| self.far_fetched(nodes.stirred)));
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

    fn ways_out(&mut self, id: ThingId, outer: Operand) -> Vec<Node> {
        let nodes = self.nodes_of(id);
        let moves = self
            .moves_of(id)
            .into_iter()
            .filter(|&(_, target)| target != Some(outer));
        let mut ways: Vec<Node> = moves.map(|(ran, _)| ran).collect();
        ways.push(match outer {
            _ if self.world.things[id].monster().is_some() => self.is(id, Property::Dead, true),
            Operand::Player => self.deed(Shape::on(Verb::DROP, id)),
            Operand::Thing(_) => self.deed(Shape::on(Verb::TAKE, id)),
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
            (Property::Dead, true) => return Vec::from_iter(self.victory_over(id)),
            _ => return self.moves_of(id).into_iter().map(|(ran, _)| ran).collect(),
        };
        let shape = Shape::on(verb, id);
        let mut ways = Vec::from_iter(shape.works_by_itself(self.world).then(|| self.deed(shape)));
        for &(ran, effect) in self.effects_on_things.get(&id).into_iter().flatten() {
            let does_it = match effect {
                Effect::Latch(latching, _) => latchings.contains(latching),
                _ => verb == Verb::UNWEAR,
            };
            ways.extend(does_it.then_some(ran));
        }
        if verb == Verb::UNWEAR && self.world.things[id].heals.is_some() {
            ways.push(self.deed(Shape::on(Verb::USE, id)));
        }
        ways
    }
}
