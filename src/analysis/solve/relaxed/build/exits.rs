//! What it takes to go through each exit.

use super::*;

impl<'w> Builder<'_, 'w> {
    /// Gives the exits that have effects, each with the node that says that it was taken.
    pub(super) fn add_exits(&mut self) -> Vec<(Node, &'w [Effect])> {
        let world = self.world;
        let is_watched = !Shape::from(Action::bare(Verb::GO))
            .interceptors(world)
            .is_empty();
        let mut with_effects = Vec::new();
        for (id, room) in world.rooms.iter() {
            for exit in &room.exits {
                let crossed = match exit.long_form.is_some() || is_watched {
                    true => self.crossing(id, exit),
                    false => self.net.stays[id],
                };
                self.feed(Net::arrival_in(exit.to), crossed);
                if let Some(long) = exit
                    .long_form
                    .as_ref()
                    .filter(|long| !long.effects.is_empty())
                {
                    let deed = Deed::Do(Action::go(exit.direction).into());
                    let errand = Errand {
                        deed,
                        venue: Some(Area::Room(id)),
                        rule: None,
                    };
                    with_effects.push((self.errand(errand, [crossed]), &*long.effects));
                }
            }
        }
        with_effects
    }

    pub(super) fn crossing(&mut self, from: RoomId, exit: &Exit) -> Node {
        let context = Context {
            room: Some(from),
            ..Context::default()
        };
        let inputs = [
            self.net.stays[from],
            exit.condition()
                .map_or(ALWAYS, |condition| self.condition(condition, true, context)),
            exit.door().map_or(ALWAYS, |door| self.passable(door)),
            self.gets_through(Action::go(exit.direction).into(), Some(from), None),
        ];
        self.gate(Fact::Crossed(from, exit.direction), true, inputs)
    }

    /// `go` opens a door by itself, so none of this is an errand.
    pub(super) fn passable(&mut self, door: ThingId) -> Node {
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
