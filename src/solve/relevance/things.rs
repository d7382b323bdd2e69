//! The things that matter without being named: for what they hold, weigh or wake.

use super::*;

impl Relevance<'_> {
    pub(super) fn consider_things(&mut self) {
        let world = self.world;
        if self.everything || self.no_plain_idling || self.noise_matters() {
            self.everything = true;
            self.include_all(|_| true);
        }
        for (id, thing) in world.things.iter() {
            for topic in thing.topics() {
                if self.rules[topic.rule] == Role::Acts {
                    self.need(id);
                    self.triggers
                        .insert((Some(Verb::ASK), Some(Noun::Thing(id))));
                    self.trigger_verbs.insert(Some(Verb::ASK));
                }
            }
            if self.score && thing.value > 0 {
                self.need(id);
            }
            let holder = match thing.at {
                Placement::Inside(holder) => Some(holder),
                _ => None,
            };
            for other in [holder, thing.key()].into_iter().flatten() {
                match (self.needed[id], self.things[id]) {
                    (true, _) => self.need(other),
                    (_, true) => self.include(other),
                    _ => {}
                }
            }
        }
        self.include_destinations();
    }

    /// Adds wherever the player can leave a thing that matters, and what can take a weapon's place.
    fn include_destinations(&mut self) {
        let world = self.world;
        let some = |test: fn(&Thing) -> bool| self.thing_ids().any(|id| test(&world.things[id]));
        let (has_portable, has_weapon) = (
            some(Thing::is_portable),
            some(|thing| thing.weapon().is_some()),
        );
        self.include_all(|thing| {
            (has_portable && thing.storage.is_some()) || (has_weapon && thing.weapon().is_some())
        });
        let mut anyone_receives = false;
        for (id, rule) in world.rules.iter() {
            let is_awaited = rule.timing == Timing::After && self.rules[id] != Role::Idle;
            for gift in shapes(rule).filter(|shape| is_awaited && shape.verb == Some(Verb::GIVE)) {
                match gift.other() {
                    Some(receiver) => self.include(receiver),
                    None => anyone_receives = true,
                }
            }
        }
        self.include_all(|thing| anyone_receives && thing.receives_gifts());
    }

    /// Any trinket can wake a monster. That is nothing new as long as `attack` does the same.
    fn noise_matters(&self) -> bool {
        let attack = Shape::from(Action::bare(Verb::ATTACK));
        let meddles = |(id, rule): (RuleId, &Rule)| {
            let is_at_monster =
                |shape: Shape| shape.overlaps(attack) && shape.works_by_itself(self.world);
            self.rules[id] != Role::Idle && shapes(rule).any(is_at_monster)
        };
        self.monsters
            && (self.reads_health
                || self.monster_may_be_unseen()
                || self.world.rules.iter().any(meddles))
    }

    fn monster_may_be_unseen(&self) -> bool {
        let world = self.world;
        let may_be_dark = |room: &RoomId| world.rooms[*room].dark.is_some();
        let mut monsters = world
            .things
            .iter()
            .filter(|(_, thing)| thing.monster().is_some());
        self.darkness
            && monsters.any(|(id, monster)| match monster.at {
                _ if self.moved[id] => true,
                Placement::Room(room) => may_be_dark(&room),
                Placement::Random(region) => world.regions[region].rooms.iter().any(may_be_dark),
                _ => false,
            })
    }

    /// A heavy thing matters unless the player can always be rid of it at no cost.
    pub(super) fn consider_weights(&mut self, budget: Budget<'_>) -> Option<()> {
        let world = self.world;
        let weight_of = |id: ThingId| u64::from(world.things[id].weight);
        let least = u64::from(world.player.capacity.min);
        let is_lifted = |id: ThingId| {
            let thing = &world.things[id];
            thing.is_portable() && (thing.weight > 0 || thing.storage.is_some())
        };
        if world.things.ids().map(weight_of).sum::<u64>() <= least
            || !self.thing_ids().any(is_lifted)
        {
            return Some(());
        }
        let costs_something = self.time
            || world.things.iter().any(|(id, thing)| {
                (thing.storage.is_some()
                    && (thing.is_portable() || self.moved[id] || thing.at == Placement::Player))
                    || (thing.monster().is_some() && self.moved[id])
            });
        for (id, thing) in world.things.iter().filter(|(_, thing)| thing.weight > 0) {
            budget.check()?;
            let may_stick = [Verb::DROP, Verb::UNWEAR]
                .iter()
                .any(|&verb| !Shape::on(verb, id).interceptors(world).is_empty());
            let is_given = self.moved[id] || matches!(thing.at, Placement::Player);
            let is_held = matches!(thing.at, Placement::Inside(holder) if world.things[holder].storage.is_none());
            if costs_something || may_stick || is_given || is_held {
                self.include(id);
            }
        }
        self.weight = self.thing_ids().map(weight_of).sum::<u64>() > least;
        Some(())
    }
}
