//! What it takes to stay in a room, to see there, and to win by arriving.

use super::*;

impl Builder<'_, '_> {
    pub(super) fn add_rooms(&mut self) -> Option<()> {
        let world = self.world;
        self.add_guards()?;
        for (id, room) in world.rooms.iter() {
            if room.ending.is_some() {
                self.net.stays[id] = self.fact(Fact::Stays(id));
            }
            self.net.lit[id] = match room.dark {
                Some(_) => self.gate(Fact::Lit(id), true, [self.net.stays[id]]),
                None => self.net.stays[id],
            };
        }
        self.add_lights();
        for (id, room) in world.rooms.iter() {
            if room.dark.is_some() {
                self.check()?;
                let light = self.light_in(id, Some(id));
                // Not `feed`, which would leave out a light that can never be.
                self.net.gates[self.net.lit[id] as usize].inputs.push(light);
            }
            if room.ending == Some(Ending::Win) {
                let arrives =
                    self.errand(Errand::arrival(Some(Area::Room(id))), [Net::arrival_in(id)]);
                self.feed(self.win, arrives);
            }
        }
        Some(())
    }

    pub(super) fn region(&mut self, region: RegionId) -> RegionNodes {
        if let Some(&nodes) = self.net.regions.get(&region) {
            return nodes;
        }
        let rooms = &self.world.regions[region].rooms;
        let lit: Vec<Node> = rooms.iter().map(|&room| self.net.lit[room]).collect();
        let nodes = RegionNodes {
            at_any: self.any(rooms.iter().copied().map(Net::arrival_in)),
            any_lit: self.any(lit.iter().copied()),
            all_lit: self.all(lit),
        };
        self.net.regions.insert(region, nodes);
        nodes
    }

    pub(super) fn arrival_at(&mut self, area: Area) -> Node {
        match area {
            Area::Room(room) => Net::arrival_in(room),
            Area::Region(region) => self.region(region).at_any,
        }
    }
}
