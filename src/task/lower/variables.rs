//! Which parts of a game's state become variables, and with which values.

use std::ops::RangeInclusive;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::counters::{Counters, HUGE, within_bounds};
use super::survey::Survey;
use super::{Fights, Lowering, Refusal, fights};
use crate::adventure::{Action, D20, Layout, Place, State};
use crate::task::{Aspect, Chance, Command, Expr, Expressions, Places, Var, Variable};
use crate::world::DEEPEST_NESTING;
use crate::world::logic::{Effect, Number};
use crate::world::{Adventure, Bounds, Id, Monster, Placement, RegionId, ThingId, Verb};

pub(super) const HERE: Var = 0;

pub(super) struct Declarations {
    pub(super) exprs: Expressions,
    pub(super) variables: Vec<Variable>,
    /// What each aspect is when a turn begins: its variable, or the value that it always has.
    aspects: FxHashMap<Aspect, (Option<Var>, Expr)>,
    pub(super) chances: Vec<Option<Chance>>,
    dice: FxHashMap<(u64, usize), Expr>,
    regions: FxHashMap<RegionId, Arc<[i64]>>,
}

impl Declarations {
    pub(super) fn of(
        survey: &Survey<'_>,
        lowering: &Lowering<'_>,
    ) -> Result<Declarations, Refusal> {
        if survey.nesting > DEEPEST_NESTING {
            return Err(Refusal::Unsupported(
                "containers that can be nested 64 deep",
            ));
        }
        let world = survey.world;
        let layout = Layout {
            max_health: world.player.health.min,
            capacity: world.player.capacity.min,
            rooms: world.things.map(|_| None),
        };
        let mut declarer = Declarer {
            survey,
            world,
            lowering,
            state: State::new(world, &layout),
            counters: Counters::of(survey)?,
            result: Declarations {
                exprs: Expressions::new(),
                variables: Vec::new(),
                aspects: FxHashMap::default(),
                chances: Vec::new(),
                dice: FxHashMap::default(),
                regions: FxHashMap::default(),
            },
        };
        declarer.variable(Aspect::Here, 0..=world.rooms.len() as i64 - 1);
        declarer.player();
        world.things.ids().for_each(|thing| declarer.thing(thing));
        declarer.logic();
        Ok(declarer.result)
    }

    pub(super) fn variable_of(&self, aspect: Aspect) -> Option<Var> {
        self.aspects.get(&aspect)?.0
    }

    /// What was never declared is 0, or is never read.
    pub(super) fn at_first(&self, aspect: Aspect) -> Expr {
        self.aspects
            .get(&aspect)
            .map_or(Expr::FALSE, |known| known.1)
    }

    pub(super) fn constants(&self) -> FxHashMap<Aspect, i64> {
        let of_things = self.aspects.iter().filter(|one| one.0.thing().is_some());
        of_things
            .filter_map(|(&aspect, &(_, value))| Some((aspect, self.exprs.value(value)?)))
            .collect()
    }

    pub(super) fn die(&mut self, key: (u64, usize), most: i64, chance: Option<Chance>) -> Expr {
        *self.dice.entry(key).or_insert_with(|| {
            self.chances.push(chance);
            self.exprs.die(self.chances.len() as u32 - 1, most)
        })
    }

    /// A counter stops where more would make no difference.
    pub(super) fn within_range(&mut self, variable: Var, value: Expr) -> Expr {
        let Variable {
            aspect,
            ref range,
            is_bounded,
            ..
        } = self.variables[variable];
        if is_bounded && matches!(aspect, Aspect::Variable(_) | Aspect::Points | Aspect::Turns) {
            return self.exprs.clamp(value, (*range.start(), *range.end()));
        }
        value
    }

    pub(super) fn rooms_of(&mut self, world: &Adventure, region: RegionId) -> Arc<[i64]> {
        let rooms = world.regions[region].rooms.iter();
        let numbered = || rooms.map(|room| room.index() as i64).collect();
        self.regions.entry(region).or_insert_with(numbered).clone()
    }

    /// No two monsters start in one room.
    pub(super) fn layout(
        &mut self,
        survey: &Survey<'_>,
        should_stop: &dyn Fn(usize) -> bool,
    ) -> Result<Expr, Refusal> {
        let is_drawn = |id: &&ThingId| matches!(survey.world.things[**id].at, Placement::Random(_));
        let drawn = survey.monsters.iter().filter(is_drawn);
        let places = Vec::from_iter(drawn.map(|&id| self.at_first(Aspect::Place(id))));
        let mut apart = Vec::new();
        for (position, &place) in places.iter().enumerate() {
            if should_stop(self.exprs.bytes()) {
                return Err(Refusal::Stopped);
            }
            apart.extend(
                places[..position]
                    .iter()
                    .map(|&other| !self.exprs.equal(place, other)),
            );
        }
        Ok(self.exprs.all(apart))
    }
}

struct Declarer<'a> {
    survey: &'a Survey<'a>,
    world: &'a Adventure,
    lowering: &'a Lowering<'a>,
    /// The start of a game with the least health and capacity.
    state: State,
    counters: Counters,
    result: Declarations,
}

impl Declarer<'_> {
    fn initial(&self, aspect: Aspect) -> i64 {
        aspect.read(self.world, &self.state)
    }

    fn declare(&mut self, variable: Variable) {
        let (number, result) = (self.result.variables.len(), &mut self.result);
        let range = if variable.is_bounded {
            (*variable.range.start(), *variable.range.end())
        } else {
            (-HUGE, HUGE)
        };
        let is_constant = range.0 == range.1 && number != HERE;
        let known = if is_constant {
            (None, result.exprs.constant(range.0))
        } else {
            // A world of one room still has the variable, which must not look like a constant.
            let range = (range.0, range.1.max(range.0 + 1));
            (Some(number), result.exprs.declare(range))
        };
        result.aspects.insert(variable.aspect, known);
        result.variables.extend((!is_constant).then_some(variable));
    }

    fn drawn(&mut self, aspect: Aspect, range: RangeInclusive<i64>, initial: Arc<[i64]>) {
        self.declare(Variable {
            aspect,
            range,
            is_bounded: true,
            initial,
        });
    }

    fn variable(&mut self, aspect: Aspect, range: RangeInclusive<i64>) {
        self.drawn(aspect, range, [self.initial(aspect)].into());
    }

    fn flag(&mut self, aspect: Aspect, can_change: bool) {
        let initial = self.initial(aspect);
        self.variable(aspect, if can_change { 0..=1 } else { initial..=initial });
    }

    fn counter(&mut self, aspect: Aspect) {
        let initial = self.initial(aspect);
        let (mut range, mut is_bounded) = self.counters.range(aspect, initial);
        if let Aspect::Variable(id) = aspect {
            (range, is_bounded) = within_bounds(&self.world.variables[id], range, is_bounded);
        }
        self.declare(Variable {
            aspect,
            range,
            is_bounded,
            initial: [initial].into(),
        });
    }

    fn player(&mut self) {
        let (world, player) = (self.world, &self.world.player);
        let span = |bounds: Bounds| i64::from(bounds.min)..=i64::from(bounds.max);
        let total = |of: fn(&crate::world::Thing) -> u32| -> i64 {
            world
                .things
                .values()
                .map(|thing| i64::from(of(thing)))
                .sum()
        };
        if world.index().uses.health || self.survey.reads_health {
            let mut health = player.health;
            if self.lowering.fights == Fights::Sneaking && !self.survey.reads_health {
                health.max = health.min;
            }
            self.drawn(Aspect::MaxHealth, span(health), span(health).collect());
            self.variable(Aspect::Wounds, 0..=i64::from(health.max) - 1);
        }
        let mut capacity = player.capacity;
        // Only a rule can make it a gain that something does not fit.
        if self.lowering.fights == Fights::Sneaking && !world.has_rules() {
            capacity.max = capacity.min;
        }
        let (capacities, weight) = (span(capacity), total(|thing| thing.weight));
        if weight > *capacities.start() {
            let load = self.state.load().weight;
            let may_overfill = self.survey.may_overfill || load > *capacities.start();
            let least = if may_overfill {
                capacities.start() - weight
            } else {
                0
            };
            let initial = capacities.clone().map(|capacity| capacity - load).collect();
            self.drawn(Aspect::CapacityLeft, least..=*capacities.end(), initial);
        }
        self.vacancy(None);
        if self.survey.reads(Number::Score) {
            self.variable(Aspect::Worth, 0..=total(|thing| thing.value));
            self.counter(Aspect::Points);
        }
        if self.survey.reads(Number::Turns) {
            self.counter(Aspect::Turns);
        }
        if let Some(limit) = player.rest_limit {
            self.variable(Aspect::Rests, 0..=limit.into());
        }
    }

    fn thing(&mut self, id: ThingId) {
        let (thing, places) = (&self.world.things[id], Places::of(self.world));
        let (place, initial) = (Aspect::Place(id), self.initial(Aspect::Place(id)));
        match thing.at {
            Placement::Random(region) => {
                let mut rooms = self.result.rooms_of(self.world, region);
                if thing.monster().is_some() {
                    let lairs = self
                        .survey
                        .monsters
                        .iter()
                        .map(|&other| self.state.thing(other).place);
                    let lairs = FxHashSet::from_iter(lairs.map(|lair: Place| places.number(lair)));
                    rooms = rooms
                        .iter()
                        .copied()
                        .filter(|room| !lairs.contains(room))
                        .collect();
                }
                self.drawn(place, 0..=places.last(), rooms);
            }
            _ if self.survey.stays_put(id) => self.variable(place, initial..=initial),
            _ => self.variable(place, 0..=places.last()),
        }
        let is_latched = thing.storage.is_some() && self.survey.latched.contains(id);
        self.flag(Aspect::Open(id), thing.lid.is_some() || is_latched);
        let has_lock = thing.lid.is_some_and(|lid| lid.locked || lid.key.is_some());
        self.flag(
            Aspect::Locked(id),
            has_lock || is_latched || (thing.lid.is_some() && self.survey.latched.contains(id)),
        );
        self.flag(Aspect::Worn(id), thing.clothing.is_some());
        if thing.enterable {
            self.flag(Aspect::Occupied(id), true);
        }
        self.vacancy(Some(id));
        if let Some(monster) = thing.monster() {
            self.monster(id, monster);
        }
    }

    /// There is none where every thing would fit at once.
    fn vacancy(&mut self, holder: Option<ThingId>) {
        let Some(limit) = self.world.limit_of(holder).map(i64::from) else {
            return;
        };
        let aspect = Aspect::Vacancy(holder);
        let counted = self
            .world
            .things
            .values()
            .filter(|it| it.takes_up_room(holder));
        let least = limit - counted.count() as i64;
        if least < 0 {
            // A rule may keep in hand what was taken off to be put down.
            let may_overfill = self.survey.may_overfill
                || self.initial(aspect) < 0
                || (self.world.has_rules()
                    && self.world.things.values().any(|it| it.clothing.is_some()));
            // A variable of one value would be taken for no limit.
            self.variable(
                aspect,
                if may_overfill || limit == 0 { least } else { 0 }..=limit,
            );
        }
    }

    fn monster(&mut self, id: ThingId, monster: &Monster) {
        let may_wake = self.lowering.fights != Fights::Sneaking
            || monster.vigilance >= D20
            || (self.lowering.allows)(Command::Act(Action::on(Verb::ATTACK, id)))
            || self
                .world
                .effects()
                .any(|effect| matches!(effect, Effect::Wake(_) | Effect::Try(..)));
        self.flag(Aspect::Awake(id), may_wake);
        self.flag(Aspect::Dead(id), may_wake);
        if self.lowering.fights == Fights::Exact {
            let most = fights::most_lasting_damage(self.survey, monster);
            self.variable(Aspect::Damage(id), 0..=most);
        }
    }

    fn logic(&mut self) {
        for &every in &self.survey.beats {
            self.variable(Aspect::Beat(every), 0..=i64::from(every) - 1);
        }
        self.variable(Aspect::Menu, 0..=self.world.menus.len() as i64);
        for (id, variable) in self.world.variables.iter() {
            if variable.is_flag {
                self.flag(Aspect::Variable(id), true);
            } else {
                self.counter(Aspect::Variable(id));
            }
        }
        for (id, _) in self.world.rules.iter().filter(|(_, rule)| rule.once) {
            self.flag(Aspect::Spent(id), true);
        }
        for &area in &self.survey.visits_read {
            self.flag(Aspect::Visited(area), true);
        }
    }
}
