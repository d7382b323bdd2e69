//! What it takes to go through each exit.

use super::*;

impl Builder<'_, '_> {
    pub(super) fn add_exits(&mut self) -> Option<()> {
        let world = self.world;
        let is_watched = !Shape::from(Action::bare(Verb::GO))
            .interceptors(world)
            .is_empty();
        for (id, room) in world.rooms.iter() {
            for exit in &room.exits {
                if exit.long_form.is_none() && !is_watched {
                    self.feed(Net::arrival_in(exit.to), self.net.stays[id]);
                    continue;
                }
                self.check()?;
                let crossed = self.crossing(id, exit);
                self.feed(Net::arrival_in(exit.to), crossed);
                if let Some(long) = exit
                    .long_form
                    .as_ref()
                    .filter(|long| !long.effects.is_empty())
                {
                    let errand = Errand::action(Action::go(exit.direction), Some(Area::Room(id)));
                    let taken = self.errand(errand, [crossed]);
                    self.file_effects(taken, &long.effects, &[], false)?;
                }
            }
        }
        Some(())
    }

    fn crossing(&mut self, from: RoomId, exit: &Exit) -> Node {
        let context = Context {
            room: Some(from),
            ..Context::default()
        };
        let inputs = [
            self.net.stays[from],
            self.holds(exit.condition(), context),
            exit.door().map_or(ALWAYS, |door| self.passable(door)),
            self.gets_through(Action::go(exit.direction).into(), Some(from), None),
        ];
        self.gate(Fact::Crossed(from, exit.direction), true, inputs)
    }

    /// `go` opens a door by itself, so none of this is an errand.
    fn passable(&mut self, door: ThingId) -> Node {
        if let Some(&node) = self.doors.get(&door) {
            return node;
        }
        let opens = self.gets_through(Shape::on(Verb::OPEN, door), None, None);
        let unlocks = [
            self.key_for(door),
            self.gets_through(Shape::on(Verb::UNLOCK, door), None, None),
            opens,
        ];
        let is_unlocked = self.is(door, Property::Locked, false);
        let gone = self.given(Fact::Gone(door));
        self.feed(gone, self.nodes_of(door).stirred);
        let ways = [
            self.all(unlocks),
            self.all([is_unlocked, opens]),
            self.is(door, Property::Open, true),
            gone,
        ];
        let node = self.gate(
            Fact::Passable(door),
            false,
            ways.into_iter().filter(|&way| way != NEVER),
        );
        self.doors.insert(door, node);
        node
    }

    pub(super) fn key_for(&mut self, lock: ThingId) -> Node {
        self.world.things[lock].key().map_or(NEVER, |key| {
            let nodes = self.nodes_of(key);
            self.gate(Fact::KeyFor(lock), true, [nodes.carried, nodes.seen])
        })
    }
}
