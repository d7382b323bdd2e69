//! The monsters that bar a room, and what it takes to beat one.

use super::*;
use crate::adventure::{D20, Duel};
use crate::solve::fights::{FullArmour, ambush, cheapest_win, standoff};
use crate::world::{Monster, Strength};

/// Past this many pairs of monster and room, the kinder game lets the player through.
const MOST_GUARD_POSTS: usize = 20_000;

/// Each weapon, and `None` for bare hands, with the player's strength in all the armour there is.
pub(super) struct Arsenal(Vec<(Option<ThingId>, Strength)>);

impl Arsenal {
    pub(super) fn of(world: &Adventure, relevance: &Relevance<'_>) -> Arsenal {
        let armour = FullArmour::of(world);
        let weapons = relevance
            .thing_ids()
            .filter_map(|id| Some((Some(id), world.things[id].weapon()?)));
        let arms = weapons.chain([(None, world.player.unarmed)]);
        Arsenal(
            arms.map(|(weapon, strength)| (weapon, armour.over(strength)))
                .collect(),
        )
    }
}

impl Builder<'_, '_> {
    pub(super) fn add_guards(&mut self) -> Option<()> {
        let mut posts_left = MOST_GUARD_POSTS;
        for (id, thing) in self.world.things.iter() {
            let Some(monster) = thing.monster().filter(|monster| monster.vigilance >= D20) else {
                continue;
            };
            self.check()?;
            if self.relevance.moved[id] || self.may_stand_off(monster) {
                continue;
            }
            match thing.at {
                Placement::Room(room) => {
                    let beaten = self.is(id, Property::Dead, true);
                    self.guard(room, beaten);
                }
                // One that is placed at random bars whichever room it is drawn into.
                Placement::Random(region)
                    if self.world.regions[region].rooms.len() <= posts_left =>
                {
                    for &room in &self.world.regions[region].rooms {
                        let is_there = Condition::In(Operand::Thing(id), Operand::Room(room));
                        let is_away = self.test(is_there, false);
                        self.guard(room, is_away);
                        posts_left -= 1;
                    }
                }
                _ => {}
            }
        }
        Some(())
    }

    /// Makes a fact one of those that the player needs to stay in the room.
    fn guard(&mut self, room: RoomId, fact: Node) {
        let arrival = Net::arrival_in(room);
        if self.net.stays[room] == arrival {
            self.net.stays[room] = self.gate(Fact::Stays(room), true, [arrival]);
        }
        self.feed(self.net.stays[room], fact);
    }

    fn may_stand_off(&self, monster: &Monster) -> bool {
        let health = self.world.player.health.max;
        let mut arms = self.arsenal.0.iter();
        arms.any(|&(_, strength)| standoff(&ambush(strength, health, monster)).is_some())
    }

    pub(super) fn any_victory(&mut self) -> Node {
        if let Some(node) = self.any_victory {
            return node;
        }
        let monsters = self
            .world
            .things
            .iter()
            .filter(|(_, thing)| thing.monster().is_some());
        let beaten = Vec::from_iter(monsters.map(|(id, _)| self.is(id, Property::Dead, true)));
        let node = self.any(beaten);
        *self.any_victory.insert(node)
    }

    /// That the player beats the monster, and `None` if the thing is none.
    pub(super) fn victory_over(&mut self, id: ThingId) -> Option<Node> {
        let monster = self.world.things[id].monster()?;
        // Wounds from a standoff stay, so then any weapon that hurts may be enough.
        let may_be_wounded = self.may_stand_off(monster);
        let always_wakes = self.only_room_of(id).is_some() && monster.vigilance >= D20;
        let can_win = |strength| {
            let duel = ambush(strength, self.world.player.health.max, monster);
            let duel = Duel {
                vigilance: duel.vigilance.filter(|_| always_wakes),
                ..duel
            };
            cheapest_win(&duel).is_some() || (may_be_wounded && duel.player.most_damage() > 0)
        };
        let winning = self
            .arsenal
            .0
            .iter()
            .filter(|&&(_, strength)| can_win(strength));
        let held =
            winning.map(|&(weapon, _)| weapon.map_or(ALWAYS, |id| self.nodes_of(id).carried));
        let inputs = [self.nodes_of(id).near, self.any(Vec::from_iter(held))];
        let errand = Errand {
            deed: Deed::Defeat(id),
            venue: None,
            rule: None,
        };
        Some(self.errand(errand, inputs))
    }
}
