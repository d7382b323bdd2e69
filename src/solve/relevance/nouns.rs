//! Which things can stand where a pattern names none, and so which things rules can move.

use super::*;

impl Relevance<'_> {
    pub(super) fn find_moved_things(&mut self, budget: Budget<'_>) -> Option<()> {
        let world = self.world;
        for effect in world.effects() {
            if let Effect::Move(subject, _) = effect {
                self.travellers.insert(*subject);
            }
            if let Some(Operand::Thing(thing)) = moved_by(effect) {
                self.moved[thing] = true;
            }
        }
        let moves_noun = |effect| moved_by(effect) == Some(Operand::Noun);
        for rule in world.rules.values() {
            if rule.effects.iter().any(moves_noun) {
                budget.check()?;
                for thing in self.nouns_of(rule) {
                    self.moved[thing] = true;
                }
            }
        }
        Some(())
    }

    /// Looks for a rule that names a thing's holder or key, and one that acts on it with any.
    pub(super) fn consider_second_nouns(&mut self) {
        let is_instead = |(_, rule): &(RuleId, &Rule)| rule.timing == Timing::Instead;
        let acting = self
            .acting_rules()
            .filter(is_instead)
            .flat_map(|(_, rule)| shapes(rule));
        let open = acting.filter(|shape| shape.second.is_none() && shape.may_be_completed());
        let firsts = FxHashSet::from_iter(open.map(|shape| shape.first));
        let shares_first = |shape: Shape| match shape.first {
            None => !firsts.is_empty(),
            first => firsts.contains(&first) || firsts.contains(&None),
        };
        let has_both = (self.live_rules().filter(is_instead))
            .flat_map(|(_, rule)| shapes(rule).chain(exceptions(rule)))
            .any(|shape| shape.second.is_some() && shape.may_be_completed() && shares_first(shape));
        self.odd_second_nouns |= has_both;
        self.everything |= has_both;
    }

    /// The things that `noun` can stand for in the rule's effects.
    pub(crate) fn nouns_of(&self, rule: &Rule) -> Vec<ThingId> {
        if !rule.effects.iter().any(Effect::mentions_noun) {
            return Vec::new();
        }
        let things = self.world.things.ids();
        // A topic, or a rule for an event, sees the noun of whatever command led to it.
        if rule.patterns.is_empty() || shapes(rule).count() < rule.patterns.len() {
            return things.collect();
        }
        let mut nouns = Vec::new();
        for shape in shapes(rule) {
            let fits = |&id: &ThingId| self.can_be_first(id, shape, rule.timing);
            match shape.first {
                Some(_) => nouns.extend(shape.thing().filter(fits)),
                None => nouns.extend(things.clone().filter(fits)),
            }
        }
        nouns.sort_unstable();
        nouns.dedup();
        nouns
    }

    fn can_be_first(&self, id: ThingId, shape: Shape, timing: Timing) -> bool {
        let has_handled_it = timing == Timing::After
            && matches!(
                shape.verb,
                Some(Verb::TAKE | Verb::DROP | Verb::PUT | Verb::GIVE)
            );
        let can_meet = |other: ThingId| {
            let rooms = self.fixed_rooms(id).zip(self.fixed_rooms(other));
            rooms.is_none_or(|(own, others)| {
                own.iter().any(|room| others.binary_search(room).is_ok())
            })
        };
        (!has_handled_it || self.world.things[id].is_portable()) && shape.things().all(can_meet)
    }

    /// The rooms of a thing that can never get to any other.
    fn fixed_rooms(&self, id: ThingId) -> Option<&[RoomId]> {
        let thing = &self.world.things[id];
        let is_moved = |subject| self.travellers.contains(&subject);
        match &thing.at {
            _ if thing.is_portable() || is_moved(Operand::Thing(id)) || is_moved(Operand::Noun) => {
                None
            }
            Placement::Room(room) => Some(std::slice::from_ref(room)),
            Placement::Spread(region) => Some(&self.world.regions[*region].rooms),
            _ => None,
        }
    }
}

fn moved_by(effect: &Effect) -> Option<Operand> {
    match effect {
        Effect::Move(subject, _) | Effect::Remove(subject) => Some(*subject),
        _ => None,
    }
}
