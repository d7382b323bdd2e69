//! Which things an effect on `noun` can touch, and so which things rules can move.

use super::*;

/// The things that `noun` can stand for in the rule's effects.
pub(in crate::analysis::solve) fn nouns_of(world: &Adventure, rule: &Rule) -> Vec<ThingId> {
    if !rule.effects.iter().any(Effect::mentions_noun) {
        return Vec::new();
    }
    let travellers: FxHashSet<Operand> = world
        .effects()
        .filter_map(|effect| match effect {
            Effect::Move(operand, _) => Some(*operand),
            _ => None,
        })
        .collect();
    let stays = |id: ThingId| {
        !world.things[id].is_portable()
            && !travellers.contains(&Operand::Thing(id))
            && !travellers.contains(&Operand::Noun)
    };
    let rooms_of = |id: ThingId| match &world.things[id].at {
        Placement::Room(room) if stays(id) => Some(std::slice::from_ref(room)),
        Placement::Spread(region) if stays(id) => Some(&*world.regions[*region].rooms),
        _ => None,
    };
    let can_meet = |one: ThingId, other: ThingId| {
        let rooms = rooms_of(one).zip(rooms_of(other));
        rooms.is_none_or(|(own, others)| own.iter().any(|room| others.binary_search(room).is_ok()))
    };
    let can_name = |shape: Shape, id: ThingId| {
        let has_handled_it = rule.timing == Timing::After
            && matches!(
                shape.verb,
                Some(Verb::TAKE | Verb::DROP | Verb::PUT | Verb::GIVE)
            );
        shape.first.is_none_or(|first| first == Noun::Thing(id))
            && (!has_handled_it || world.things[id].is_portable())
            && shape.things().all(|other| can_meet(id, other))
    };
    // A topic, or a rule for an event, sees the noun of whatever command led to it.
    let may_be_noun = |&id: &ThingId| {
        rule.patterns.is_empty()
            || rule
                .patterns
                .iter()
                .any(|pattern| Shape::of(pattern).is_none_or(|shape| can_name(shape, id)))
    };
    world.things.ids().filter(may_be_noun).collect()
}

pub(super) fn moved_things(world: &Adventure) -> Arena<ThingId, bool> {
    let subject = |effect: &Effect| match effect {
        Effect::Move(operand, _) | Effect::Remove(operand) => Some(*operand),
        _ => None,
    };
    let mut moved = world.things.map(|_| false);
    for operand in world.effects().filter_map(subject) {
        if let Operand::Thing(thing) = operand {
            moved[thing] = true;
        }
    }
    let moves_noun = |rule: &&Rule| {
        rule.effects
            .iter()
            .any(|effect| subject(effect) == Some(Operand::Noun))
    };
    for thing in world
        .rules
        .values()
        .filter(moves_noun)
        .flat_map(|rule| nouns_of(world, rule))
    {
        moved[thing] = true;
    }
    moved
}
