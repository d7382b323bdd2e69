//! The ways to see a thing, to carry it and to move it.

use super::*;

impl Builder<'_, '_> {
    pub(super) fn add_things(&mut self) -> Option<()> {
        for id in self.relevance.thing_ids() {
            self.check()?;
            self.add_handling_of(id);
            self.add_moves_of(id, self.nodes_of(id));
        }
        Some(())
    }

    /// What the built-in verbs can do with the thing.
    fn add_handling_of(&mut self, id: ThingId) {
        let (thing, nodes) = (&self.world.things[id], self.nodes_of(id));
        if let Placement::Random(region) | Placement::Spread(region) = thing.at {
            self.region(region);
        }
        if thing.is_portable() {
            let is_heavy = thing.weight > self.world.player.capacity.min;
            let fits = if is_heavy {
                self.given(Fact::Fits(id))
            } else {
                ALWAYS
            };
            let inputs = [fits, self.deed(Shape::on(Verb::TAKE, id))];
            let takes = self.all(inputs);
            self.feed(nodes.carried, takes);
        }
        self.feed(nodes.stirred, nodes.carried);
        if thing.storage.is_some() {
            let is_open = self.is(id, Property::Open, true);
            for (fact, itself) in [(nodes.shows, nodes.seen), (nodes.uncovers, nodes.uncovered)] {
                let way = self.all([itself, is_open]);
                self.feed(fact, way);
            }
        }
        if thing.monster().is_some() {
            let beaten = self.is(id, Property::Dead, true);
            self.feed(nodes.shows, beaten);
            self.feed(nodes.uncovers, beaten);
            self.feed(nodes.stirred, beaten);
        }
        if thing.heals.is_some() {
            let used_up = self.deed(Shape::on(Verb::USE, id));
            self.feed(nodes.stirred, used_up);
            self.net.comforts.push(nodes.carried);
        }
        if thing.clothing.is_some_and(|clothing| clothing.defence > 0) {
            let worn = self.is(id, Property::Worn, true);
            self.net.comforts.push(worn);
        }
    }

    fn add_moves_of(&mut self, id: ThingId, nodes: ThingNodes) {
        for (ran, target) in self.moves_of(id) {
            self.feed(nodes.stirred, ran);
            let (near, seen, carried) = match target {
                None => continue,
                Some(Operand::Here) => (ALWAYS, ALWAYS, NEVER),
                Some(Operand::Room(room)) => (Net::arrival_in(room), self.net.lit[room], NEVER),
                Some(Operand::Thing(holder)) => {
                    let holder = self.nodes_of(holder);
                    (holder.near, holder.shows, holder.carried)
                }
                Some(_) => (ALWAYS, ALWAYS, ALWAYS),
            };
            let uncovered = match target {
                Some(Operand::Thing(holder)) => self.nodes_of(holder).uncovers,
                _ => near,
            };
            for (fact, also) in [
                (nodes.near, near),
                (nodes.uncovered, uncovered),
                (nodes.seen, seen),
                (nodes.carried, carried),
            ] {
                let way = self.all([ran, also]);
                self.feed(fact, way);
            }
        }
    }

    /// Each effect that moves the thing: that it ran, and where to. `None` is offstage.
    pub(super) fn moves_of(&self, id: ThingId) -> Vec<(Node, Option<Operand>)> {
        let effects = self.effects_on_things.get(&id).into_iter().flatten();
        let moves = effects.filter_map(|&(ran, effect)| match effect {
            Effect::Move(_, target) => Some((ran, Some(*target))),
            Effect::Remove(_) => Some((ran, None)),
            _ => None,
        });
        moves.collect()
    }
}
