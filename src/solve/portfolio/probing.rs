//! Making the likely mistakes along a walkthrough, where there are too many states to go through.
//!
//! From each point of it the player does one thing out of turn, or nothing, then walks anywhere and
//! tries each operator that is not known to be safe. Those that this never meets are searched for.
//! The relaxation has to prove the result fatal, and the moment before has to be winnable: by a
//! search, or by going back to the walkthrough.

use std::cell::RefCell;
use std::iter::{once, once_with};

use rustc_hash::{FxHashMap, FxHashSet};

use super::leads::with_clocks_put_back;
use super::{wins, witness};
use crate::solve::Script;
use crate::solve::budget::Allowance;
use crate::solve::explain::{Finding, Kind, Origin, Way, explain};
use crate::solve::model::{Model, Models};
use crate::solve::prove::Risk;
use crate::solve::relaxation::Reach;
use crate::solve::replay::{Plan, Replay, Run};
use crate::solve::search::{Goal, Position, Simulator};
use crate::task::{Command, Expr, Operator, Var};
use crate::world::Verb;

/// How long a player who does nothing is watched.
const MOST_IDLE_TURNS: usize = 1024;
/// How often a player spends the same thing again.
const MOST_REPEATS: usize = 12;
/// How often a way to get stuck is played before it is given up.
const MOST_ATTEMPTS: usize = 3;
/// The work of the search for a win from the moment before a mistake, in tries.
const TRIES: usize = 4;
/// The work of all searches for operators off the walkthrough, in tries.
const TRIES_OFF_THE_WAY: usize = 12;
/// Whether a fight on the way is won depends on the seed.
const SEEDS_AMONG_MONSTERS: u64 = 16;

struct Prober<'a> {
    models: &'a Models<'a>,
    model: &'a Model,
    risks: &'a [Risk],
    clocks: Vec<Var>,
    walkthrough: &'a Script,
    /// The game at the walkthrough's start and after each of its lines.
    trail: &'a [Run],
    allowance: Allowance<'a>,
    reach: Reach,
    tried: FxHashSet<u64>,
    /// The commands that roaming has got to, each with its room.
    met: FxHashSet<(Command, i64)>,
    /// The operators that were tried right on the walkthrough, each with its room.
    tried_here: FxHashSet<(usize, i64)>,
    attempts: FxHashMap<Way, usize>,
    findings: Vec<Finding>,
}

/// A step into a hopeless state, after some lines of the walkthrough and a detour.
struct Slip<'a> {
    seed: u64,
    lines: usize,
    detour: &'a dyn Fn() -> Vec<Command>,
    operator: &'a Operator,
    before: &'a [i64],
    after: &'a [i64],
}

/// What was found, and how many situations were tried. `model` must allow all that the game does.
pub(crate) fn probe(
    models: &Models<'_>,
    model: &Model,
    risks: &[Risk],
    walkthrough: &Script,
    allowance: Allowance<'_>,
) -> (Vec<Finding>, usize) {
    if allowance.is_spent() {
        return (Vec::new(), 0);
    }
    let trail = models.question.trail(walkthrough).unwrap_or_default();
    let mut prober = Prober {
        models,
        model,
        risks,
        clocks: model.task.clocks(),
        walkthrough,
        trail: &trail,
        allowance,
        reach: Reach::default(),
        tried: FxHashSet::default(),
        met: FxHashSet::default(),
        tried_here: FxHashSet::default(),
        attempts: FxHashMap::default(),
        findings: Vec::new(),
    };
    let moments = || trail.iter().enumerate().filter(|(_, run)| !run.is_over());
    let mut simulator = Simulator::new(models.question, model, allowance);
    // Here there is seldom time for more than the mistakes that lie right on the way.
    let is_intricate = models.intricate().is_some();
    for (lines, run) in moments().filter(|_| is_intricate) {
        let position = simulator.position(run);
        prober.slip_on_the_spot(&mut simulator, lines, &position);
    }
    for (lines, run) in moments() {
        let position = simulator.position(run);
        prober.idle(&mut simulator, lines, &position);
    }
    for (lines, run) in moments() {
        let position = simulator.position(run);
        prober.roam(&mut simulator, lines, &position, None);
    }
    for (lines, run) in moments().take_while(|_| !allowance.is_spent()) {
        let position = simulator.position(run);
        for number in simulator.options(&position) {
            let command = simulator.operator(number).command;
            if command.verb() != Some(Verb::GO)
                && let Some(next) = simulator.after(&position, command)
            {
                prober.roam(&mut simulator, lines, &next, Some(command));
            }
        }
    }
    let risky = (0..risks.len()).filter(|&number| risks[number] != Risk::Safe);
    let mut work_left = TRIES_OFF_THE_WAY * wins::work_of_a_try(model);
    for number in risky.take_while(|_| !allowance.is_spent()) {
        prober.seek_out(&model.task.operators[number], &mut work_left);
    }
    (prober.findings, prober.tried.len())
}

impl Prober<'_> {
    fn is_hopeless(&mut self, state: &[i64]) -> bool {
        self.model.is_hopeless(state, &mut self.reach)
    }

    /// Tries each operator only once in each room.
    fn slip_on_the_spot(
        &mut self,
        simulator: &mut Simulator<'_>,
        lines: usize,
        position: &Position,
    ) {
        for number in simulator.options(position) {
            let operator = simulator.operator(number);
            if self.risks[number] != Risk::Safe
                && !self.allowance.is_spent()
                && self.tried_here.insert((number, simulator.room(position)))
            {
                self.try_out(simulator, lines, &Vec::new, position, operator);
            }
        }
    }

    fn roam(
        &mut self,
        simulator: &mut Simulator<'_>,
        lines: usize,
        start: &Position,
        stray: Option<Command>,
    ) {
        simulator.walk(start, |simulator, position, path| {
            for number in simulator.options(position) {
                let operator = simulator.operator(number);
                self.met
                    .insert((operator.command, simulator.room(position)));
                if self.risks[number] != Risk::Safe {
                    let way = || stray.into_iter().chain(path()).collect();
                    self.try_out(simulator, lines, &way, position, operator);
                }
            }
            self.allowance.check(16 * self.tried.len()).err()
        });
    }

    /// Applies an operator at the end of a way: again and again, if its rule changes a number.
    fn try_out(
        &mut self,
        simulator: &mut Simulator<'_>,
        lines: usize,
        way: &dyn Fn() -> Vec<Command>,
        start: &Position,
        operator: &Operator,
    ) -> Option<()> {
        let counts = |effect: &(Var, Expr)| {
            self.model.task.variables[effect.0].aspect.is_counter()
                && self.model.task.exprs.value(effect.1).is_none()
                && !self.clocks.contains(&effect.0)
        };
        let spends = operator.rule.is_some() && operator.effects.iter().any(counts);
        let repeats = if spends { MOST_REPEATS } else { 0 };
        let mut last = None;
        for times in 0..=repeats {
            let position = last.as_ref().unwrap_or(start);
            simulator.allows(operator.guard, position).then_some(())?;
            let next = simulator.after(position, operator.command)?;
            self.tried.insert(next.fingerprint()).then_some(())?;
            (!simulator.can_go_back(&next, position)).then_some(())?;
            simulator.work += self.model.relaxation.size() / 64;
            self.record(Slip {
                seed: self.walkthrough.seed,
                lines,
                detour: &|| [way(), vec![operator.command; times]].concat(),
                operator,
                before: &position.state,
                after: &next.state,
            });
            last = Some(next);
        }
        Some(())
    }

    /// Makes a slip of an operator that lies off the walkthrough.
    fn seek_out(&mut self, operator: &Operator, work_left: &mut usize) -> Option<()> {
        let (question, task) = (self.models.question, &self.model.task);
        let room = task.room_of(operator)?;
        self.met.insert((operator.command, room)).then_some(())?;
        let (seed, detour) = self.way_to(operator.command, room, work_left)?;
        let mut simulator = Simulator::new(question, self.model, self.allowance);
        let start = simulator.position(&Run::start(question.adventure, seed));
        let before = (detour.iter()).try_fold(start, |at, &step| simulator.after(&at, step))?;
        let after = simulator.after(&before, operator.command)?;
        self.tried.insert(after.fingerprint());
        self.record(Slip {
            seed,
            lines: 0,
            detour: &|| detour.clone(),
            operator,
            before: &before.state,
            after: &after.state,
        });
        Some(())
    }

    /// A seed, and commands after which the player can give a command in a room and play on.
    fn way_to(
        &self,
        command: Command,
        room: i64,
        work_left: &mut usize,
    ) -> Option<(u64, Vec<Command>)> {
        let question = self.models.question;
        let seeds = match self.models.has_monsters {
            true => SEEDS_AMONG_MONSTERS,
            false => 1,
        };
        let typical = once_with(|| self.models.typical()).flatten();
        for guide in once(self.model).chain(typical) {
            let task = &guide.task;
            let operators = guide.operators_of(command, room);
            let Some(operator) = operators.map(|number| &task.operators[number]).next() else {
                continue;
            };
            // The way to its effects leads past all that it needs, such as a weapon.
            let effects = (operator.effects.iter())
                .filter_map(|&(variable, value)| Some((variable, task.exprs.value(value)?)));
            let goal = Goal::Mistake {
                command,
                is_ripe: &|state| state[task.here] == room,
                is_fatal: &|_| true,
                hints: &Vec::from_iter(task.exprs.pins(operator.guard).chain(effects)),
            };
            for seed in (0..seeds).map(|offset| self.walkthrough.seed.wrapping_add(offset)) {
                (*work_left > 0 && !self.allowance.is_spent()).then_some(())?;
                let run = Run::start(question.adventure, seed);
                if run.is_over() {
                    continue;
                }
                let mut simulator = Simulator::new(question, guide, self.allowance);
                simulator.allow(wins::work_of_a_try(guide) / 4);
                let found = simulator.search(&simulator.position(&run), goal, &|_| false);
                *work_left = work_left.saturating_sub(simulator.work + 10);
                if let Ok(mut commands) = found {
                    commands.pop();
                    return Some((seed, commands));
                }
            }
        }
        None
    }

    fn idle(&mut self, simulator: &mut Simulator<'_>, lines: usize, start: &Position) {
        if self.clocks.is_empty() || simulator.must_stop() {
            return;
        }
        let options = simulator.options(start).into_iter();
        let Some(operator) = options
            .map(|number| simulator.operator(number))
            .find(|one| one.is_idler())
        else {
            return;
        };
        let (mut position, mut states) = (start.clone(), vec![start.state.clone()]);
        while states.len() <= MOST_IDLE_TURNS
            && let Some(next) = simulator.after(&position, operator.command)
            && next.state != position.state
        {
            states.push(next.state.clone());
            position = next;
        }
        let turns = states.partition_point(|state| !self.is_hopeless(state));
        if (1..states.len()).contains(&turns) {
            self.record(Slip {
                seed: self.walkthrough.seed,
                lines,
                detour: &|| vec![operator.command; turns - 1],
                operator,
                before: &states[turns - 1],
                after: &states[turns],
            });
        }
    }

    fn record(&mut self, slip: Slip<'_>) {
        if !self.is_hopeless(slip.after) || self.is_hopeless(slip.before) {
            return;
        }
        let (question, task) = (self.models.question, &self.model.task);
        let kind = self.kind_of(&slip);
        let attempts = self.attempts.entry(kind.by(slip.operator)).or_default();
        *attempts += 1;
        if *attempts > MOST_ATTEMPTS {
            return;
        }
        for (replay, is_as_found) in self.replays(&slip) {
            let state = task.observe(question.adventure, &replay.after);
            if replay.after.hero.ending.is_some() || !self.is_hopeless(&state) {
                continue;
            }
            let (world, earlier) = (question.adventure, replay.before.clone());
            let before = task.observe(world, &earlier.state);
            let origin = Origin::State(&state, Some(&before));
            let obstacle = explain(question, self.model, &self.reach, origin);
            let finding = Finding::new(world, self.model, kind, slip.operator, replay, obstacle);
            // The relaxation sees late that time is short, and then no one command is to blame.
            if finding.kind == Kind::Time
                || (is_as_found && self.wins_by_going_back(&slip) == Some(true))
                || wins::quickly(self.models, &earlier, TRIES, self.allowance).is_some()
            {
                self.findings.push(finding);
                self.attempts.insert(kind.by(slip.operator), MOST_ATTEMPTS);
                return;
            }
        }
    }

    fn kind_of(&mut self, slip: &Slip<'_>) -> Kind {
        let (question, task) = (self.models.question, &self.model.task);
        let in_time =
            with_clocks_put_back(task, &self.clocks, slip.operator, slip.before, slip.after);
        if !self.is_hopeless(&in_time) {
            return Kind::Time;
        }
        Kind::of(question.adventure, task, slip.operator)
    }

    /// The walkthrough up to the slip, its detour, and then these commands.
    fn plan(&self, slip: &Slip<'_>, commands: &[Command]) -> Plan {
        Plan {
            seed: slip.seed,
            typed: self.walkthrough.commands[..slip.lines].to_vec(),
            commands: [&(slip.detour)(), commands].concat(),
        }
    }

    /// Whether, in place of the slip, the player can walk back, take back what they did out of
    /// turn, and win by the rest of the walkthrough.
    fn wins_by_going_back(&self, slip: &Slip<'_>) -> Option<bool> {
        (slip.seed == self.walkthrough.seed).then_some(())?;
        if (slip.detour)().is_empty() {
            return Some(true);
        }
        let question = self.models.question;
        let mut simulator = Simulator::new(question, self.model, self.allowance);
        let origin = simulator.position(&self.trail[slip.lines]);
        let mut detour = (slip.detour)().into_iter();
        let astray =
            detour.try_fold(origin.clone(), |at, command| simulator.after(&at, command))?;
        let (back, mut commands) = simulator.walk(&astray, |simulator, there, path| {
            (simulator.room(there) == simulator.room(&origin)).then(|| (there.clone(), path()))
        })?;
        let differences = |position: &Position| {
            let values = position.state.iter().zip(&origin.state);
            values.filter(|(now, then)| now != then).count()
        };
        commands.extend(simulator.options(&back).into_iter().find_map(|number| {
            let command = simulator.operator(number).command;
            let next = simulator.after(&back, command)?;
            (differences(&next) < differences(&back)).then_some(command)
        }));
        let mut script = question.replay(&self.plan(slip, &commands))?.script;
        let rest = &self.walkthrough.commands[slip.lines..];
        script.commands.extend_from_slice(rest);
        Some(question.is_won(&question.trail(&script).ok()?.last()?.state))
    }

    /// The slip as it was found (with `true`) and a straighter way to one like it, the shorter first.
    fn replays(&self, slip: &Slip<'_>) -> Vec<(Replay, bool)> {
        let (question, model, seed) = (self.models.question, self.model, slip.seed);
        let as_found = question.replay(&self.plan(slip, &[slip.operator.command]));
        if self.models.intricate().is_some() {
            return Vec::from_iter(as_found.zip(Some(true)));
        }
        let reach = RefCell::new(Reach::default());
        let is_hopeless = |state: &[i64]| model.is_hopeless(state, &mut reach.borrow_mut());
        let start = model.task.observe(
            question.adventure,
            &Run::start(question.adventure, seed).state,
        );
        let here = model.task.here;
        let is_ripe = |state: &[i64]| state[here] == slip.before[here] && !is_hopeless(state);
        let goal = Goal::Mistake {
            command: slip.operator.command,
            is_ripe: &is_ripe,
            is_fatal: &is_hopeless,
            hints: &witness::hints(&model.task, &start, slip.before, &is_ripe),
        };
        let work = wins::work_of_a_try(model);
        let (straighter, _) = witness::demonstrate(
            question,
            model,
            seed,
            goal,
            &|_| false,
            work,
            self.allowance,
        );
        let both = [straighter.zip(Some(false)), as_found.zip(Some(true))];
        let mut replays = Vec::from_iter(both.into_iter().flatten());
        replays.sort_by_key(|(replay, _)| replay.script.commands.len());
        replays
    }
}
