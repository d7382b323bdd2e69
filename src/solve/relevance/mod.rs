//! What can matter to the goal. The rest of a world is left out of every search.
//!
//! It starts from the goal, the exits and the monsters, and adds whatever they depend on until
//! nothing is left to add. So two states that agree in all that matters can be won alike. When in
//! doubt, a thing matters: too much only makes a search slower, and too little makes it wrong.

mod nouns;
mod things;

use rustc_hash::FxHashSet;

use super::shape::{Shape, exceptions, shapes};
use super::{Budget, Question};
use crate::adventure::Action;
use crate::world::logic::{Condition, Counter, Effect, Number, Operand, Property, Term};
use crate::world::{
    Adventure, Arena, LongExit, Noun, Pattern, Placement, RoomId, Rule, RuleId, Thing, ThingId,
    Timing, VariableId, Verb,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    /// Whether it runs makes no difference.
    Idle,
    /// It changes nothing that matters, but decides whether something else happens.
    Obstructs,
    Acts,
}

pub(super) struct Relevance<'w> {
    world: &'w Adventure,
    pub(super) things: Arena<ThingId, bool>,
    /// The things that matter for more than a fight or their weight.
    pub(super) needed: Arena<ThingId, bool>,
    /// The things that some rule may move or remove.
    pub(super) moved: Arena<ThingId, bool>,
    /// What some `move` effect has as its subject.
    travellers: FxHashSet<Operand>,
    pub(super) variables: Arena<VariableId, bool>,
    pub(super) visits: Arena<RoomId, bool>,
    pub(super) rules: Arena<RuleId, Role>,
    pub(super) conditions: Vec<&'w Condition>,
    pub(super) effects: Vec<&'w Effect>,
    pub(super) monsters: bool,
    pub(super) darkness: bool,
    pub(super) health: bool,
    pub(super) reads_health: bool,
    pub(super) score: bool,
    pub(super) turns: bool,
    /// Whether a turn in which nothing is done can make a difference.
    pub(super) time: bool,
    /// Whether any thing at all can set off a rule or a fight, so that none can be left out.
    pub(super) everything: bool,
    /// Whether actions that do nothing can differ, as when rules catch both `wait` and `look`.
    pub(super) no_plain_idling: bool,
    /// Whether naming any other second noun than the game would add can get past a rule, and so
    /// reach one that takes any.
    pub(super) odd_second_nouns: bool,
    /// Whether the things that matter can weigh more than the bag holds.
    pub(super) weight: bool,
    /// The verb and first noun of each pattern of a rule that acts.
    triggers: FxHashSet<(Option<Verb>, Option<Noun>)>,
    trigger_verbs: FxHashSet<Option<Verb>>,
    seen_effects: FxHashSet<&'w Effect>,
    seen_visits: FxHashSet<Operand>,
    has_grown: bool,
}

impl<'w> Relevance<'w> {
    /// `None` if the time runs out.
    pub(super) fn of(question: &Question<'w>) -> Option<Relevance<'w>> {
        let (world, budget) = (question.adventure, question.budget);
        let mut relevance = Relevance::empty(world);
        relevance.find_moved_things(budget)?;
        let exits = world.rooms.values().flat_map(|room| &room.exits);
        let exits: Vec<&LongExit> = exits.filter_map(|exit| exit.long_form.as_deref()).collect();
        relevance.add_roots(question.goal, &exits);
        while std::mem::take(&mut relevance.has_grown) {
            budget.check()?;
            for effect in exits.iter().flat_map(|exit| &exit.effects) {
                relevance.consider_effect(effect);
            }
            // Both ways, so that a chain of rules takes few passes in whichever order it is written.
            for rule in world.rules.ids().rev().chain(world.rules.ids()) {
                relevance.consider_rule(rule);
            }
            relevance.consider_second_nouns();
            relevance.consider_things();
            relevance.consider_weights(budget)?;
        }
        Some(relevance)
    }

    fn empty(world: &'w Adventure) -> Relevance<'w> {
        Relevance {
            world,
            things: world.things.map(|_| false),
            needed: world.things.map(|_| false),
            moved: world.things.map(|_| false),
            travellers: FxHashSet::default(),
            variables: world.variables.map(|_| false),
            visits: world.rooms.map(|_| false),
            rules: world.rules.map(|_| Role::Idle),
            conditions: Vec::new(),
            effects: Vec::new(),
            monsters: world.things.values().any(|thing| thing.monster().is_some()),
            darkness: world.rooms.values().any(|room| room.dark.is_some()),
            health: world.index().uses.health,
            reads_health: false,
            score: false,
            turns: false,
            time: false,
            everything: false,
            no_plain_idling: false,
            odd_second_nouns: false,
            weight: false,
            triggers: FxHashSet::default(),
            trigger_verbs: FxHashSet::default(),
            seen_effects: FxHashSet::default(),
            seen_visits: FxHashSet::default(),
            has_grown: true,
        }
    }

    pub(super) fn thing_ids(&self) -> impl Iterator<Item = ThingId> + Clone {
        self.world.things.ids().filter(|&thing| self.things[thing])
    }

    pub(super) fn acting_rules(&self) -> impl Iterator<Item = (RuleId, &'w Rule)> {
        self.world
            .rules
            .iter()
            .filter(|&(id, _)| self.rules[id] == Role::Acts)
    }

    /// The rules that act or obstruct.
    pub(super) fn live_rules(&self) -> impl Iterator<Item = (RuleId, &'w Rule)> {
        self.world
            .rules
            .iter()
            .filter(|&(id, _)| self.rules[id] != Role::Idle)
    }

    /// Whether a rule that acts might be set off by an action of this shape.
    pub(super) fn may_trigger(&self, shape: Shape) -> bool {
        let Some(verb) = shape.verb else {
            return !self.triggers.is_empty();
        };
        let takes_nouns = verb.most_nouns() > 0;
        [Some(verb), None]
            .into_iter()
            .any(|verb| match shape.first {
                None if takes_nouns => self.trigger_verbs.contains(&verb),
                first => [first, None]
                    .iter()
                    .any(|&first| self.triggers.contains(&(verb, first))),
            })
    }

    pub(super) fn effect_matters(&self, effect: &Effect) -> bool {
        match effect {
            Effect::SetFlag(variable, _)
            | Effect::Set(variable, _)
            | Effect::Add(Counter::Variable(variable), _) => self.variables[*variable],
            Effect::Add(Counter::Score, _) => self.score,
            Effect::Add(Counter::Health, _) | Effect::End(_) => true,
            Effect::Move(operand, _)
            | Effect::Remove(operand)
            | Effect::Latch(_, operand)
            | Effect::Wake(operand) => {
                !matches!(operand, Operand::Thing(thing) if !self.things[*thing])
            }
        }
    }

    fn add_roots(&mut self, goal: Option<&'w Condition>, exits: &[&'w LongExit]) {
        let world = self.world;
        let darkness = world.rooms.values().filter_map(|room| room.dark.as_deref());
        let barriers = exits.iter().filter_map(|exit| exit.condition.as_ref());
        for condition in goal.into_iter().chain(darkness).chain(barriers) {
            self.read(condition);
        }
        for door in exits.iter().filter_map(|exit| exit.door) {
            self.need(door);
        }
        for (id, thing) in world.things.iter() {
            if let Some(shines) = thing.light.as_deref().filter(|_| self.darkness) {
                self.need(id);
                self.read(shines);
            }
            let is_armour = thing.clothing.is_some_and(|clothing| clothing.defence > 0);
            let fights = thing.monster().is_some() || thing.weapon().is_some() || is_armour;
            if (fights && self.monsters) || (thing.heals.is_some() && self.health) {
                self.include(id);
            }
        }
    }

    fn include(&mut self, thing: ThingId) {
        self.has_grown |= !std::mem::replace(&mut self.things[thing], true);
    }

    fn need(&mut self, thing: ThingId) {
        self.include(thing);
        self.has_grown |= !std::mem::replace(&mut self.needed[thing], true);
    }

    fn include_all(&mut self, is_wanted: impl Fn(&Thing) -> bool) {
        for (id, _) in self
            .world
            .things
            .iter()
            .filter(|(_, thing)| is_wanted(thing))
        {
            self.include(id);
        }
    }

    fn need_operand(&mut self, operand: Operand) {
        if let Operand::Thing(thing) = operand {
            self.need(thing);
        }
    }

    fn read(&mut self, condition: &'w Condition) {
        self.has_grown = true;
        self.conditions.push(condition);
        condition.for_each_test(&mut |test| match test {
            Condition::Flag(variable) => self.variables[*variable] = true,
            Condition::Compare(left, _, right) => {
                self.read_sum(left);
                self.read_sum(right);
            }
            Condition::In(inner, outer) => {
                self.need_operand(*inner);
                self.need_operand(*outer);
            }
            Condition::Is(place, Property::Visited) => self.read_visits(*place),
            Condition::Is(operand, _) => self.need_operand(*operand),
            _ => {}
        });
    }

    fn read_visits(&mut self, place: Operand) {
        match place {
            _ if !self.seen_visits.insert(place) => {}
            Operand::Room(room) => self.visits[room] = true,
            Operand::Region(region) => {
                for &room in &self.world.regions[region].rooms {
                    self.visits[room] = true;
                }
            }
            _ => self.visits = self.world.rooms.map(|_| true),
        }
    }

    fn read_sum(&mut self, terms: &[Term]) {
        for term in terms {
            match term.number {
                Number::Literal(_) => {}
                Number::Variable(variable) => self.variables[variable] = true,
                Number::Health => (self.health, self.reads_health) = (true, true),
                Number::Score => self.score = true,
                Number::Turns => (self.turns, self.time) = (true, true),
            }
        }
    }

    fn consider_effect(&mut self, effect: &'w Effect) -> bool {
        let matters = self.effect_matters(effect);
        if matters && self.seen_effects.insert(effect) {
            self.has_grown = true;
            self.effects.push(effect);
            match effect {
                Effect::SetFlag(_, condition) => self.read(condition),
                Effect::Set(_, sum) | Effect::Add(_, sum) => self.read_sum(sum),
                Effect::Move(_, target) => self.need_operand(*target),
                _ => {}
            }
        }
        matters
    }

    fn consider_rule(&mut self, id: RuleId) {
        let rule = &self.world.rules[id];
        let effects = rule.effects.iter();
        let acts = effects.fold(false, |acts, effect| self.consider_effect(effect) | acts);
        let old = self.rules[id];
        let role = match old {
            Role::Acts => return,
            _ if acts => Role::Acts,
            Role::Idle if !self.stands_in_the_way(rule) => return,
            // Being used up is a change too.
            _ if rule.once => Role::Acts,
            _ => Role::Obstructs,
        };
        self.rules[id] = role;
        if old == Role::Idle {
            self.add_what_decides(rule);
        }
        if role == Role::Acts {
            self.add_triggers(rule);
        }
    }

    /// Adds all that decides whether the rule runs, once it is set off.
    fn add_what_decides(&mut self, rule: &'w Rule) {
        if let Some(condition) = &rule.condition {
            self.read(condition);
        }
        exceptions(rule).for_each(|shape| self.need_nouns(shape));
        if rule.mentions_noun() {
            for shape in rule.patterns.iter().map(Shape::of) {
                // A rule for an event sees the noun of any command, even of one that does nothing.
                self.no_plain_idling |= shape.is_none();
                // What `noun` is can only be told of a thing that is kept track of.
                self.everything |= shape.is_none_or(|shape| shape.first.is_none());
            }
        }
    }

    fn need_nouns(&mut self, shape: Shape) {
        for thing in [shape.thing(), shape.other()].into_iter().flatten() {
            self.need(thing);
        }
    }

    fn stands_in_the_way(&self, rule: &Rule) -> bool {
        let is_of_use = |shape: Shape| shape.things().all(|thing| self.things[thing]);
        match rule.timing {
            Timing::Instead => {
                self.no_plain_idling
                    || shapes(rule).any(|shape| {
                        is_of_use(shape)
                            && (shape.works_by_itself(self.world) || self.may_trigger(shape))
                    })
            }
            // These two verbs work only while a rule waits for them.
            Timing::After => shapes(rule).any(|shape| match shape.verb {
                Some(Verb::GIVE) => shape.thing().is_none_or(|gift| self.things[gift]),
                Some(Verb::USE) => rule.once && self.may_trigger(shape),
                _ => false,
            }),
            Timing::Topic => self.may_trigger(Action::bare(Verb::ASK).into()),
        }
    }

    fn add_triggers(&mut self, rule: &Rule) {
        self.has_grown = true;
        self.time |= rule.patterns.contains(&Pattern::Turn);
        for shape in shapes(rule) {
            self.triggers.insert((shape.verb, shape.first));
            self.trigger_verbs.insert(shape.verb);
            self.need_nouns(shape);
            self.everything |= shape.takes_any_thing(self.world);
        }
        let is_caught = |verb| self.may_trigger(Action::bare(verb).into());
        self.no_plain_idling |= is_caught(Verb::WAIT) && is_caught(Verb::LOOK);
    }
}
