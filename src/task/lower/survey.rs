//! What a world's rules can ever read or change, found by reading them once.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::adventure::{Action, Trigger};
use crate::world::logic::{Condition, Effect, Named, Number, Operand, Property, flattened};
use crate::world::{
    Adventure, Area, EndingId, Id, Noun, Pattern, Placement, PropertyId, Qualified, Rule, Thing,
    ThingId, Timing, Verb, is_sought,
};

/// Some things, where `None` stands for all.
#[derive(Default)]
pub(super) struct Things(BTreeSet<Option<ThingId>>);

impl Things {
    pub(super) fn contains(&self, thing: ThingId) -> bool {
        self.0.contains(&None) || self.0.contains(&Some(thing))
    }
}

pub(super) struct Survey<'a> {
    pub(super) world: &'a Adventure,
    /// The tests of every condition, past `not`, `and` and `or`.
    pub(super) tests: Vec<&'a Condition>,
    pub(super) monsters: Vec<ThingId>,
    pub(super) weapons: Vec<ThingId>,
    pub(super) storages: Vec<ThingId>,
    /// The things that have a `holds`, and `None` if the player has one.
    pub(super) limited: Vec<Option<ThingId>>,
    /// What can be worn for a defence, and how much that is.
    pub(super) armour: Vec<(ThingId, i64)>,
    /// The one ending that counts as a win, if not every winning one does.
    pub(super) sought: Option<EndingId>,
    /// The rooms that end the game with what counts as a win, and the others that end it.
    pub(super) endings: [Arc<[i64]>; 2],
    /// Each condition of darkness, with the rooms that have it.
    pub(super) darknesses: Vec<(&'a Condition, Arc<[i64]>)>,
    /// What effects move or remove, and what they open, close, lock or unlock.
    pub(super) moved: Things,
    pub(super) latched: Things,
    /// What a rule or a gift can bring a thing into. The key `None` stands for any thing.
    taken_in: BTreeMap<Option<ThingId>, BTreeSet<ThingId>>,
    /// How many holders there can be around a thing.
    pub(super) nesting: usize,
    /// How many seats the player can be in at once.
    pub(super) seat_levels: usize,
    /// Whether an effect can add to what the player carries, whatever its weight.
    pub(super) may_overfill: bool,
    pub(super) visits_read: Vec<Area>,
    pub(super) reads_health: bool,
    /// Whether a rule that does not name its first thing asks what that is.
    pub(super) reads_any_noun: bool,
    /// Whether a rule that may follow every turn does, so that no command is quite idle.
    pub(super) reads_noun_each_turn: bool,
    /// Whether a `turn` rule tries an action.
    pub(super) tries_each_turn: bool,
    /// Whether one can bring on an arrival or a fight.
    has_eventful_turns: bool,
    /// Whether a rule asks what the second thing is, or has a property in a pattern.
    pub(super) reads_second: bool,
    pub(super) has_leave_rules: bool,
    /// The `every` of each character that moves.
    pub(super) beats: BTreeSet<u32>,
    /// The verb, `wait` or `look`, that does nothing but pass a turn.
    pub(super) idle_verb: Option<Verb>,
    /// How many `enter` and `defeat` rules can bring on another arrival or fight.
    pub(super) further_arrivals: usize,
    pub(super) further_fights: usize,
}

impl<'a> Survey<'a> {
    pub(super) fn of(
        world: &'a Adventure,
        goal: Option<&'a Condition>,
        sought: Option<EndingId>,
    ) -> Survey<'a> {
        let things = |test: fn(&Thing) -> bool| {
            Vec::from_iter(world.things.ids().filter(|&id| test(&world.things[id])))
        };
        let is_idle = |&verb: &Verb| {
            let trigger = Trigger::Action(Action::bare(verb));
            !world.vocabulary.free.contains(&verb)
                && [Timing::Instead, Timing::After]
                    .iter()
                    .all(|&timing| trigger.rules(world, timing).is_empty())
        };
        let mut survey = Survey {
            world,
            tests: tests(world, goal),
            monsters: things(|thing| thing.monster().is_some()),
            weapons: things(|thing| thing.weapon().is_some()),
            storages: things(|thing| thing.storage.is_some()),
            limited: (world.things.ids().map(Some).chain([None]))
                .filter(|&holder| world.limit_of(holder).is_some())
                .collect(),
            armour: Vec::from_iter(world.things.iter().filter_map(|(id, thing)| {
                Some((id, i64::from(thing.clothing?.defence))).filter(|piece| piece.1 > 0)
            })),
            sought,
            endings: [true, false].map(|wins| {
                let rooms = world.rooms.iter().filter(|(_, room)| {
                    room.ending.is_some()
                        && is_sought(sought, room.ending, room.named_ending) == wins
                });
                rooms.map(|(id, _)| id.index() as i64).collect()
            }),
            darknesses: darknesses(world),
            moved: Things::default(),
            latched: Things::default(),
            taken_in: BTreeMap::new(),
            nesting: 0,
            seat_levels: 0,
            may_overfill: false,
            visits_read: Vec::new(),
            reads_health: false,
            reads_any_noun: false,
            reads_noun_each_turn: false,
            tries_each_turn: some_turn_rule_has(world, |effect| matches!(effect, Effect::Try(..))),
            has_eventful_turns: some_turn_rule_has(world, |effect| match *effect {
                Effect::Move(moved @ Operand::Thing(thing), _) => {
                    world.things[thing].monster().is_some() || world.may_carry_player(moved)
                }
                _ => matches!(effect, Effect::Move(..) | Effect::Try(..) | Effect::Wake(_)),
            }),
            reads_second: false,
            has_leave_rules: false,
            beats: world.movers.iter().map(|mover| mover.every).collect(),
            idle_verb: [Verb::WAIT, Verb::LOOK].into_iter().find(is_idle),
            further_arrivals: 0,
            further_fights: 0,
        };
        world.rules.values().for_each(|rule| survey.note_rule(rule));
        let exits = world.rooms.values().flat_map(|room| &room.exits);
        for exit in exits.filter_map(|exit| exit.long_form.as_ref()) {
            flattened(&exit.effects).for_each(|effect| survey.note_effect(effect, [&[], &[]]));
        }
        (survey.moved.0).extend(world.movers.iter().map(|mover| Some(mover.character)));
        survey.visits_read = survey.find_visits();
        survey.reads_health = survey.reads(Number::Health);
        survey.nesting = survey.find_nesting();
        survey.seat_levels = survey.find_seat_levels();
        survey
    }

    fn note_rule(&mut self, rule: &Rule) {
        let world = self.world;
        let meanings = |place: usize| {
            let each = rule
                .qualified_patterns()
                .flat_map(|pattern| things_in(world, pattern, place));
            Vec::from_iter(each.chain((rule.timing == Timing::Topic).then_some(None)))
        };
        let (nouns, seconds) = (meanings(0), meanings(1));
        let (uses_noun, uses_second) = (rule.mentions(Named::Noun), rule.mentions(Named::Second));
        let is_open = |pattern: &Pattern| {
            !matches!(
                pattern,
                Pattern::Action {
                    first: Some(Noun::Thing(_)),
                    ..
                }
            )
        };
        self.reads_any_noun |= (uses_noun || uses_second) && rule.patterns.iter().any(is_open);
        let may_follow_any_command = |pattern: &Pattern| match pattern {
            Pattern::Action { .. } | Pattern::Start => false,
            Pattern::Turn => true,
            _ => self.has_eventful_turns,
        };
        self.reads_noun_each_turn |=
            (uses_noun || uses_second) && rule.patterns.iter().any(may_follow_any_command);
        self.reads_second |= uses_second || rule.provisos.is_some();
        self.has_leave_rules |=
            (rule.patterns.iter()).any(|pattern| matches!(pattern, Pattern::Leave(_)));
        flattened(&rule.effects).for_each(|effect| self.note_effect(effect, [&nouns, &seconds]));

        // An action that is tried may set off any rule.
        let has_effect = |test: &dyn Fn(&Effect) -> bool| {
            usize::from(
                flattened(&rule.effects).any(|one| matches!(one, Effect::Try(..)) || test(one)),
            )
        };
        if rule
            .patterns
            .iter()
            .any(|pattern| matches!(pattern, Pattern::Enter(_)))
        {
            self.further_arrivals += has_effect(
                &|one| matches!(*one, Effect::Move(moved, _) if moved == Operand::Player || world.may_carry_player(moved)),
            );
        }
        if rule
            .patterns
            .iter()
            .any(|pattern| matches!(pattern, Pattern::Defeat(_)))
        {
            self.further_fights +=
                has_effect(&|one| matches!(one, Effect::Move(..) | Effect::Wake(_)));
        }
        for pattern in rule
            .patterns
            .iter()
            .filter(|_| rule.timing == Timing::After)
        {
            if let Pattern::Action {
                verb: Some(Verb::GIVE),
                first,
                second,
            } = *pattern
            {
                self.note_entry(first.and_then(Noun::thing), second.and_then(Noun::thing));
            }
        }
    }

    /// `nouns` are what `noun` and `second` can mean.
    fn note_effect(&mut self, effect: &Effect, nouns: [&[Option<ThingId>]; 2]) {
        let world = self.world;
        let meanings = |operand: Operand| match operand {
            Operand::Thing(thing) => vec![Some(thing)],
            Operand::Noun => nouns[0].to_vec(),
            Operand::Second => nouns[1].to_vec(),
            Operand::Actor => Vec::from_iter(
                world
                    .index()
                    .named_verbs
                    .keys()
                    .filter_map(|verb| verb.actor().map(Some)),
            ),
            Operand::Player
            | Operand::Here
            | Operand::Room(_)
            | Operand::Region(_)
            | Operand::RoomOf(_) => Vec::new(),
        };
        match *effect {
            Effect::Move(moved, target) => {
                self.moved.0.extend(meanings(moved));
                self.may_overfill |= target == Operand::Player || !meanings(target).is_empty();
                for thing in meanings(moved) {
                    meanings(target)
                        .into_iter()
                        .for_each(|holder| self.note_entry(thing, holder));
                }
            }
            Effect::Remove(thing) => self.moved.0.extend(meanings(thing)),
            Effect::RemoveSome(_, property, _) => self.moved.0.extend(having(self.world, property)),
            Effect::Swap(one, other) => {
                self.may_overfill = true;
                for thing in [meanings(one), meanings(other)].concat() {
                    self.moved.0.insert(thing);
                    self.note_entry(thing, None);
                }
            }
            Effect::Latch(_, thing) => self.latched.0.extend(meanings(thing)),
            Effect::SetFlag(..)
            | Effect::Set(..)
            | Effect::Add(..)
            | Effect::SetProperty(..)
            | Effect::Try(..)
            | Effect::Branch(_)
            | Effect::Wake(_)
            | Effect::Show(_)
            | Effect::EndWith(_)
            | Effect::End(_) => {}
        }
    }

    fn note_entry(&mut self, thing: Option<ThingId>, holder: Option<ThingId>) {
        let (things, holders) = (&self.world.things, self.taken_in.entry(thing).or_default());
        match holder {
            Some(holder) => holders.extend(Some(holder).filter(|&id| things[id].can_hold())),
            None => holders.extend(things.ids().filter(|&id| things[id].can_hold())),
        }
    }

    fn find_visits(&self) -> Vec<Area> {
        let (mut areas, mut reads_all) = (Vec::new(), false);
        for test in &self.tests {
            match **test {
                Condition::Is(Operand::Room(room), Property::Visited) => {
                    areas.push(Area::Room(room))
                }
                Condition::Is(Operand::Region(id), Property::Visited) => {
                    areas.push(Area::Region(id))
                }
                Condition::Is(Operand::Here | Operand::RoomOf(_), Property::Visited) => {
                    reads_all = true
                }
                _ => {}
            }
        }
        areas.extend(self.world.rooms.ids().filter(|_| reads_all).map(Area::Room));
        let mut seen = FxHashSet::default();
        areas.retain(|&area| seen.insert(area));
        areas
    }

    fn find_nesting(&self) -> usize {
        let holders = self
            .world
            .things
            .iter()
            .filter(|(_, thing)| thing.can_enclose());
        let is_nestable = |&(id, _): &(ThingId, _)| !self.holders(id).is_empty();
        holders
            .filter(is_nestable)
            .take(crate::world::DEEPEST_NESTING)
            .count()
            + 1
    }

    fn find_seat_levels(&self) -> usize {
        let seats = &self.world.index().seats;
        let is_nestable = |&&seat: &&ThingId| {
            (self.outers(seat).iter().skip(1)).any(|&outer| self.world.things[outer].enterable)
        };
        seats
            .len()
            .min(seats.iter().filter(is_nestable).count() + 1)
    }

    /// The thing, and all that can ever have it at any depth.
    pub(super) fn outers(&self, thing: ThingId) -> Vec<ThingId> {
        let (mut outers, mut seen) = (vec![thing], FxHashSet::from_iter([thing]));
        let mut next = 0;
        while let Some(&inner) = outers.get(next) {
            outers.extend(
                self.holders(inner)
                    .into_iter()
                    .filter(|&holder| seen.insert(holder)),
            );
            next += 1;
        }
        outers
    }

    /// Whether a comparison or the sum of an effect has this number in it.
    pub(super) fn reads(&self, number: Number) -> bool {
        let compared = self.tests.iter().flat_map(|test| match test {
            Condition::Compare(left, _, right) => [&left[..], &right[..]],
            _ => [&[][..]; 2],
        });
        let assigned = self.world.effects().map(|effect| effect.reads().1);
        compared
            .chain(assigned)
            .flatten()
            .any(|term| term.number == number)
    }

    /// Whether beating a monster may change more than the player's health.
    pub(super) fn may_monsters_matter(&self) -> bool {
        let world = self.world;
        let is_monster = |id: ThingId| world.things[id].monster().is_some();
        let asks_after_one = |test: &&Condition| {
            (self.monsters.iter()).any(|&monster| test.mentions(Named::Thing(monster)))
        };
        let is_loot = |thing: &Thing| matches!(thing.at, Placement::Inside(id) if is_monster(id));
        world.has_rules()
            || world.effects().next().is_some()
            || self.tests.iter().any(asks_after_one)
            || world.things.values().any(is_loot)
            || self
                .monsters
                .iter()
                .any(|&id| !world.index().hidden_by(id).is_empty())
            || world.index().lights.iter().copied().any(is_monster)
    }

    /// Whether the thing is always in the same place.
    pub(super) fn stays_put(&self, id: ThingId) -> bool {
        let thing = &self.world.things[id];
        let is_loose = match thing.at {
            Placement::Random(_) => true,
            Placement::Inside(holder) => {
                !thing.is_part && self.world.things[holder].monster().is_some()
            }
            Placement::Offstage | Placement::Player | Placement::Room(_) | Placement::Spread(_) => {
                false
            }
        };
        let can_be_worn_from_a_bag = thing.clothing.is_some();
        let can_be_used_up = thing.heals.is_some() || thing.edible || thing.drinkable;
        !(is_loose
            || thing.hiding.is_some()
            || can_be_worn_from_a_bag
            || can_be_used_up
            || thing.can_be_moved_about()
            || thing.monster().is_some()
            || self.moved.contains(id))
    }

    /// All that the thing can ever be directly in, on or with.
    pub(super) fn holders(&self, id: ThingId) -> Vec<ThingId> {
        let (thing, mut holders) = (&self.world.things[id], Vec::new());
        if let Placement::Inside(holder) = thing.at {
            holders.push(holder);
        }
        if !self.stays_put(id) && thing.monster().is_none() {
            let brought = [None, Some(id)].map(|key| self.taken_in.get(&key));
            holders.extend(brought.into_iter().flatten().flatten());
        }
        // A weapon that is taken stays in hand.
        if thing.is_portable() && (thing.weapon().is_none() || !holders.is_empty()) {
            holders.extend(&self.storages);
        }
        holders.retain(|&holder| holder != id);
        holders.sort_unstable();
        holders.dedup();
        holders
    }

    /// All that a monster can ever hold.
    pub(super) fn held_by(&self, monster: ThingId) -> Vec<ThingId> {
        let has_it = |key| {
            self.taken_in
                .get(&key)
                .is_some_and(|holders| holders.contains(&monster))
        };
        let can_be_held = |&id: &ThingId| {
            self.world.things[id].at == Placement::Inside(monster)
                || (!self.stays_put(id) && (has_it(None) || has_it(Some(id))))
        };
        let loose = self
            .world
            .things
            .ids()
            .filter(|&id| !self.world.things[id].is_part_of(monster));
        loose.filter(can_be_held).collect()
    }
}

/// What can stand in one of the two places of a pattern, where `None` stands for all things.
pub(super) fn things_in(
    world: &Adventure,
    (pattern, properties): Qualified,
    place: usize,
) -> Vec<Option<ThingId>> {
    match pattern {
        Pattern::Action { first, second, .. } => match [first, second][place].and_then(Noun::thing)
        {
            Some(thing) => vec![Some(thing)],
            None => having(world, properties[place]),
        },
        Pattern::Enter(_)
        | Pattern::Leave(_)
        | Pattern::Defeat(_)
        | Pattern::Start
        | Pattern::Turn => vec![None],
    }
}

fn having(world: &Adventure, property: Option<PropertyId>) -> Vec<Option<ThingId>> {
    let Some(property) = property else {
        return vec![None];
    };
    let things = world.things.ids();
    things
        .filter(|&id| world.may_have(id, property))
        .map(Some)
        .collect()
}

fn tests<'a>(world: &'a Adventure, goal: Option<&'a Condition>) -> Vec<&'a Condition> {
    let rooms = world.rooms.values().flat_map(|room| {
        let exits = room.exits.iter().filter_map(|exit| exit.condition());
        exits.chain(room.dark.as_deref())
    });
    let lights = world
        .things
        .values()
        .filter_map(|thing| thing.light.as_deref());
    let rules = world
        .rules
        .values()
        .filter_map(|rule| rule.condition.as_ref());
    let flags = world.effects().filter_map(|effect| effect.reads().0);
    let moves = (world.movers.iter()).flat_map(|mover| mover.follows.iter().chain(&mover.moves_if));
    let mut tests = Vec::new();
    for condition in rooms
        .chain(lights)
        .chain(rules)
        .chain(flags)
        .chain(moves)
        .chain(goal)
    {
        condition.for_each_test(&mut |test| tests.push(test));
    }
    tests
}

fn darknesses(world: &Adventure) -> Vec<(&Condition, Arc<[i64]>)> {
    let (mut positions, mut groups) = (FxHashMap::default(), Vec::<(&Condition, Vec<i64>)>::new());
    for (id, room) in world.rooms.iter() {
        if let Some(condition) = room.dark.as_deref() {
            let position = *positions.entry(condition).or_insert(groups.len());
            groups.resize(groups.len().max(position + 1), (condition, Vec::new()));
            groups[position].1.push(id.index() as i64);
        }
    }
    Vec::from_iter(
        groups
            .into_iter()
            .map(|(condition, rooms)| (condition, rooms.into())),
    )
}

fn some_turn_rule_has(world: &Adventure, test: impl Fn(&Effect) -> bool) -> bool {
    let mut rules = Trigger::Turn.rules(world, Timing::After).into_iter();
    rules.any(|rule| flattened(&world.rules[rule].effects).any(&test))
}
