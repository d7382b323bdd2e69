//! A task made ready for searching, and the tasks that one question can need.

use std::iter::once_with;
use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::Question;
use super::budget::{Allowance, Limit};
use super::loot::goal_with_loot;
use super::relaxation::{Reach, Relaxation};
use crate::task::{Command, Fights, Lowering, Refusal, Task};
use crate::world::Placement;
use crate::world::logic::Condition;

/// With so many rules and states, a proof is unlikely and a search by single commands gets lost.
const RULES_OF_AN_INTRICATE_WORLD: usize = 64;
const STATES_OF_AN_INTRICATE_WORLD: f64 = 1e40;
/// The search by errands has a node for each thing in each room.
const MOST_PLACES_FOR_ERRANDS: usize = 50_000;
const MOST_OPERATORS_FOR_ERRANDS: usize = 5000;

pub(super) struct Model {
    pub(super) task: Task,
    pub(super) relaxation: Relaxation,
    /// Whether the task is the game itself, with neither more nor less allowed.
    pub(super) is_exact: bool,
    /// Whether a search has to ask a real game how the dice fall.
    pub(super) has_dice: bool,
    /// The operators that apply in one room only, by that room, and the others.
    in_room: Vec<Vec<usize>>,
    anywhere: Vec<usize>,
    by_command: FxHashMap<Command, Vec<usize>>,
    winning_anywhere: Vec<usize>,
}

impl Model {
    fn new(
        task: Task,
        is_exact: bool,
        has_monsters: bool,
        allowance: Allowance<'_>,
    ) -> Result<Model, Limit> {
        let mut expressions = task
            .operators
            .iter()
            .flat_map(|operator| operator.expressions());
        let has_dice = has_monsters || expressions.any(|expr| task.exprs.has_dice(expr));
        let mut in_room = vec![Vec::new(); task.variables[task.here].range.clone().count() + 1];
        let (mut anywhere, mut by_command) = (Vec::new(), FxHashMap::<_, Vec<_>>::default());
        for (number, operator) in task.operators.iter().enumerate() {
            if let Some(room) = task.room_of(operator) {
                in_room[room as usize].push(number);
            } else {
                anywhere.push(number);
                by_command.entry(operator.command).or_default().push(number);
            }
        }
        drop(expressions);
        let winning_anywhere = anywhere
            .iter()
            .copied()
            .filter(|&one| task.operators[one].wins)
            .collect();
        let relaxation = Relaxation::of(&task, allowance)?;
        Ok(Model {
            task,
            relaxation,
            is_exact,
            has_dice,
            in_room,
            anywhere,
            by_command,
            winning_anywhere,
        })
    }

    pub(super) fn in_room(&self, room: i64) -> &[usize] {
        &self.in_room[room as usize]
    }

    /// The operators whose guards may hold in a room.
    pub(super) fn candidates(&self, room: i64) -> impl Iterator<Item = usize> {
        self.in_room(room).iter().chain(&self.anywhere).copied()
    }

    /// Those of them that win.
    pub(super) fn winning(&self, room: i64) -> impl Iterator<Item = usize> {
        let local = self
            .in_room(room)
            .iter()
            .filter(|&&one| self.task.operators[one].wins);
        local.chain(&self.winning_anywhere).copied()
    }

    /// Whether a layout leads to the same first prompt whatever the dice.
    pub(super) fn has_certain_opening(&self) -> bool {
        let mut expressions = self
            .task
            .opening
            .iter()
            .flat_map(|opening| opening.expressions());
        expressions.all(|expr| !self.task.exprs.has_dice(expr))
    }

    /// Far more than there are.
    pub(super) fn count_states(&self) -> f64 {
        let sizes = self
            .task
            .variables
            .iter()
            .map(|one| (one.range.end() - one.range.start() + 1) as f64);
        sizes.product()
    }

    /// Those of them that are one command's.
    pub(super) fn operators_of(&self, command: Command, room: i64) -> impl Iterator<Item = usize> {
        let local = self
            .in_room(room)
            .iter()
            .filter(move |&&one| self.task.operators[one].command == command);
        local
            .chain(self.by_command.get(&command).into_iter().flatten())
            .copied()
    }

    /// Whether the relaxation proves that nothing wins from a state. `reach` then says why.
    pub(super) fn is_hopeless(&self, state: &[i64], reach: &mut Reach) -> bool {
        self.relaxation.explore(state, reach);
        !self.relaxation.may_win(reach)
    }
}

type Lazy = OnceLock<Result<Model, Limit>>;

/// Each is made when it is first asked for.
pub(super) struct Models<'a> {
    pub(super) question: &'a Question<'a>,
    pub(super) has_monsters: bool,
    exact: Lazy,
    effortless: Lazy,
    typical: Lazy,
    without_ballast: Lazy,
    with_loot: Lazy,
}

impl<'a> Models<'a> {
    pub(super) fn new(question: &'a Question<'a>) -> Models<'a> {
        let (exact, effortless, typical, without_ballast) = Default::default();
        let has_monsters = question
            .adventure
            .things
            .values()
            .any(|thing| thing.monster().is_some());
        Models {
            question,
            has_monsters,
            exact,
            effortless,
            typical,
            without_ballast,
            with_loot: Lazy::new(),
        }
    }

    fn lowering<'l>(
        &'l self,
        fights: Fights,
        allows: &'l dyn Fn(Command) -> bool,
        should_stop: &'l dyn Fn(usize) -> bool,
    ) -> Lowering<'l> {
        Lowering {
            ending: self.question.ending,
            world: self.question.adventure,
            goal: self.question.goal,
            fights,
            allows,
            should_stop,
        }
    }

    /// A task with only some commands, in which a win is a win but the lack of one proves nothing.
    pub(super) fn narrow(
        &self,
        fights: Fights,
        allows: &dyn Fn(Command) -> bool,
    ) -> Result<Model, Limit> {
        self.aiming_at(self.question.goal, fights, allows)
    }

    fn aiming_at(
        &self,
        goal: Option<&Condition>,
        fights: Fights,
        allows: &dyn Fn(Command) -> bool,
    ) -> Result<Model, Limit> {
        let (allowance, limit) = (
            self.question.budget.whole(),
            std::cell::Cell::new(Limit::Time),
        );
        let should_stop = |bytes| {
            allowance
                .check(bytes)
                .map_err(|reached| limit.set(reached))
                .is_err()
        };
        let lowering = self.lowering(fights, allows, &should_stop);
        let task = Lowering { goal, ..lowering }
            .task()
            .map_err(|refusal| match refusal {
                Refusal::Stopped => limit.get(),
                Refusal::Unsupported(feature) => Limit::Unsupported(feature),
            })?;
        let task = task
            .slice(None, &|| allowance.is_spent())
            .ok_or(Limit::Time)?;
        Model::new(task, false, self.has_monsters, allowance)
    }

    fn get<'m>(&'m self, lazy: &'m Lazy, fights: Fights) -> Result<&'m Model, Limit> {
        let make = || {
            Ok(Model {
                is_exact: fights == Fights::Exact,
                ..self.narrow(fights, &|_| true)?
            })
        };
        lazy.get_or_init(make).as_ref().map_err(|&limit| limit)
    }

    pub(super) fn exact(&self) -> Result<&Model, Limit> {
        self.get(&self.exact, Fights::Exact)
    }

    pub(super) fn exact_if_made(&self) -> Option<&Model> {
        self.exact.get()?.as_ref().ok()
    }

    /// In how many ways the monsters can be placed, at most.
    pub(super) fn count_monster_layouts(&self) -> f64 {
        let world = self.question.adventure;
        let rooms = world
            .things
            .values()
            .filter_map(|thing| match (thing.at, thing.monster()) {
                (Placement::Random(region), Some(_)) => {
                    Some(world.regions[region].rooms.len() as f64)
                }
                _ => None,
            });
        rooms.product()
    }

    /// The cheapest task that allows all that the game does.
    pub(super) fn broad(&self) -> Result<&Model, Limit> {
        let is_sound = || {
            self.lowering(Fights::Effortless, &|_| true, &|_| false)
                .allows_everything()
        };
        if self.effortless.get().is_some() || (self.has_monsters && is_sound()) {
            return self.get(&self.effortless, Fights::Effortless);
        }
        self.exact()
    }

    /// The exact task, if the world is one for the [search by errands](super::errands).
    pub(super) fn intricate(&self) -> Option<&Model> {
        let world = self.question.adventure;
        (!self.has_monsters && world.rules.len() >= RULES_OF_AN_INTRICATE_WORLD).then_some(())?;
        let (model, rooms) = (self.exact().ok()?, world.rooms.len());
        let is_fit = model.task.chances.iter().all(Option::is_some)
            && model.task.operators.len() <= MOST_OPERATORS_FOR_ERRANDS
            && model.count_states() >= STATES_OF_AN_INTRICATE_WORLD
            && rooms * model.task.variables.len().max(rooms / 10) <= MOST_PLACES_FOR_ERRANDS;
        is_fit.then_some(model)
    }

    /// With fights that go as they usually do, if there are any.
    pub(super) fn typical(&self) -> Option<&Model> {
        self.has_monsters
            .then(|| self.get(&self.typical, Fights::Typical).ok())?
    }

    /// The tasks that can lead a search to a win, the cheapest first. Any one is good enough.
    pub(super) fn guides(&self) -> impl Iterator<Item = &Model> {
        let effortless = || self.broad().ok().filter(|broad| !broad.is_exact);
        let guides = once_with(|| self.with_loot())
            .chain(once_with(|| self.without_ballast()))
            .chain(once_with(effortless))
            .chain(once_with(|| self.typical()))
            .chain(once_with(|| self.exact().ok()));
        guides.flatten()
    }

    /// For a goal that asks for a score, the task of fetching certain things that give it.
    pub(super) fn with_loot(&self) -> Option<&Model> {
        let make = || {
            let goal = goal_with_loot(self.question.adventure, self.question.goal?)?;
            Some(self.aiming_at(Some(&goal), Fights::Effortless, &|_| true))
        };
        self.with_loot
            .get_or_init(|| make().unwrap_or(Err(Limit::Size)))
            .as_ref()
            .ok()
    }

    /// Leaves out the things that matter only by their weight, if there are any.
    pub(super) fn without_ballast(&self) -> Option<&Model> {
        let (whole, allowance) = (&self.broad().ok()?.task, self.question.budget.whole());
        let load = whole.bag()?;
        let make = || {
            let task = whole
                .clone()
                .slice(Some(load), &|| allowance.is_spent())
                .ok_or(Limit::Time)?;
            let is_smaller = task.variables.len() < whole.variables.len();
            Model::new(
                is_smaller.then_some(task).ok_or(Limit::Size)?,
                false,
                self.has_monsters,
                allowance,
            )
        };
        self.without_ballast.get_or_init(make).as_ref().ok()
    }
}
