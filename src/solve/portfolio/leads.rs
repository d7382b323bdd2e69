//! The mistakes that a state space holds, sorted into ways to get stuck.
//!
//! A mistake is an operator that leads from a state that can be won to one that cannot.

use crate::solve::Question;
use crate::solve::budget::Limit;
use crate::solve::explain::{Kind, Origin, Way, explain};
use crate::solve::model::Model;
use crate::solve::prove::{Risk, Set, StateSpace, risks};
use crate::solve::relaxation::Reach;
use crate::task::{Aspect, Operator, Task, Var};
use crate::world::{Id, RoomId};

/// How many states of one operator's mistakes are asked for their cause.
const MOST_SAMPLES: usize = 40;
/// How many leads of one way are kept. They differ in their command or in what they lose.
const MOST_OF_A_WAY: usize = 8;
/// A player with this many turns to spare is in no hurry.
const AMPLE_TURNS: usize = 4;

/// States in which an operator is a mistake, and the plainest of them.
pub(super) struct Lead {
    pub(super) way: Way,
    /// Whether the way is that of handling things where they may not be seen.
    pub(super) is_in_a_dark_room: bool,
    pub(super) operator: usize,
    lacking: Option<Var>,
    pub(super) ripe: Vec<Set>,
    pub(super) sample: Vec<i64>,
}

struct Sorter<'s, 'a> {
    question: &'s Question<'s>,
    model: &'s Model,
    space: &'s mut StateSpace<'a>,
    lost: Set,
    start: &'s [i64],
    /// The states that can be won, then those that still can after one idle turn, and so on. There
    /// is only the first if waiting is never fatal.
    with_turns_to_spare: Vec<Set>,
    /// Empty if waiting is never fatal.
    clocks: Vec<Var>,
    reach: Reach,
    leads: Vec<Lead>,
}

/// `lost` are the reachable states that cannot be won. Samples are chosen to be like `start`.
pub(super) fn leads(
    question: &Question<'_>,
    model: &Model,
    space: &mut StateSpace<'_>,
    lost: Set,
    start: &[i64],
) -> Result<Vec<Lead>, Limit> {
    if lost == Set::EMPTY {
        return space.check().map(|()| Vec::new());
    }
    let risks = risks(&model.task, question.budget.whole())?;
    let mut sorter = Sorter {
        question,
        model,
        with_turns_to_spare: vec![space.winnable],
        space,
        lost,
        start,
        clocks: Vec::new(),
        reach: Reach::default(),
        leads: Vec::new(),
    };
    // The idlers come first.
    for number in (0..risks.len()).filter(|&number| risks[number] != Risk::Safe) {
        sorter.add(number)?;
    }
    sorter.space.check().map(|()| sorter.leads)
}

/// The state after an operator, as it would be if no time had passed.
pub(super) fn with_clocks_put_back(
    task: &Task,
    clocks: &[Var],
    operator: &Operator,
    before: &[i64],
    after: &[i64],
) -> Vec<i64> {
    let mut state = after.to_vec();
    for &clock in clocks.iter().filter(|_| operator.rule.is_none()) {
        let aspect = task.variables[clock].aspect;
        let is_handled = operator
            .command
            .things()
            .any(|thing| aspect.thing() == Some(thing));
        if !is_handled && (aspect != Aspect::Here || operator.is_idler()) {
            state[clock] = before[clock];
        }
    }
    state
}

impl Sorter<'_, '_> {
    fn add(&mut self, number: usize) -> Result<(), Limit> {
        let operator = &self.model.task.operators[number];
        // Where waiting is fatal, nothing else is to blame. Elsewhere, the states with the most time
        // to spare show best what else goes wrong.
        let least = usize::from(self.with_turns_to_spare.len() > 1);
        let fatal = self
            .space
            .sources(self.with_turns_to_spare[least], number, self.lost);
        if fatal == Set::EMPTY {
            return self.space.check();
        }
        let (mut ripe, mut spare) = (fatal, least);
        for &in_time in &self.with_turns_to_spare[least + 1..] {
            match self.space.intersection(ripe, in_time) {
                Set::EMPTY => break,
                fewer => (ripe, spare) = (fewer, spare + 1),
            }
        }
        if operator.only_passes_time() && self.clocks.is_empty() {
            self.note_fatal_waiting(number, fatal);
        }
        for _ in 0..MOST_SAMPLES {
            self.space.check()?;
            self.question.budget.whole().check(0)?;
            if ripe == Set::EMPTY {
                break;
            }
            let lead = self.sample(number, ripe, spare);
            ripe = self.space.difference(ripe, lead.ripe[0]);
            self.keep(lead);
        }
        Ok(())
    }

    fn note_fatal_waiting(&mut self, idler: usize, mut too_late: Set) {
        let task = &self.model.task;
        self.clocks = task.clocks();
        if task.operators[idler]
            .expressions()
            .any(|expr| task.exprs.has_dice(expr))
        {
            return;
        }
        let mut in_time = self.space.winnable;
        for _ in 0..AMPLE_TURNS {
            in_time = self.space.difference(in_time, too_late);
            self.with_turns_to_spare.push(in_time);
            too_late = self.space.sources(in_time, idler, too_late);
        }
    }

    /// The plainest of the ripe states, which have this many turns to spare, and those like it.
    fn sample(&mut self, number: usize, ripe: Set, spare: usize) -> Lead {
        let (world, task) = (self.question.adventure, &self.model.task);
        let operator = &task.operators[number];
        let sample = self.space.nearest(ripe, self.start);
        let after = self.space.successor(&sample, number, self.lost);
        let in_time = with_clocks_put_back(task, &self.clocks, operator, &sample, &after);
        let is_hopeless = self.model.is_hopeless(&in_time, &mut self.reach);
        let obstacle = is_hopeless.then(|| {
            explain(
                self.question,
                self.model,
                &self.reach,
                Origin::State(&in_time, Some(&sample)),
            )
        });
        let lacking = obstacle.and_then(|obstacle| Some(obstacle.lacking?.0));
        let only_takes_time =
            !is_hopeless && in_time != after && (spare < 2 || self.wins_at_another_time(&after));
        let kind = if only_takes_time {
            Kind::Time
        } else {
            Kind::of(world, task, operator)
        };
        let left_behind = lacking.filter(|&variable| operator.effect_on(variable).is_none());
        let feature = left_behind.unwrap_or(task.here);
        let room = &world.rooms[RoomId::new(sample[task.here] as usize)];
        Lead {
            way: kind.by(operator),
            is_in_a_dark_room: matches!(kind, Kind::Verb(..)) && room.dark.is_some(),
            operator: number,
            lacking: lacking.filter(|_| kind != Kind::Time),
            ripe: vec![self.space.having(ripe, feature, sample[feature])],
            sample,
        }
    }

    /// Whether the state could be won if one of the clocks showed something else.
    fn wins_at_another_time(&self, state: &[i64]) -> bool {
        let variables = &self.model.task.variables;
        let mut counters = self
            .clocks
            .iter()
            .filter(|&&clock| variables[clock].aspect.is_counter());
        counters.any(|&clock| {
            let mut other = state.to_vec();
            variables[clock].range.clone().any(|value| {
                other[clock] = value;
                self.space.contains(self.space.winnable, &other)
            })
        })
    }

    fn keep(&mut self, lead: Lead) {
        let command = |lead: &Lead| self.model.task.operators[lead.operator].command;
        let mut alike = self.leads.iter_mut().filter(|known| {
            known.way == lead.way && known.is_in_a_dark_room == lead.is_in_a_dark_room
        });
        let mut count = 0;
        let twin = alike.find(|known| {
            count += 1;
            known.lacking == lead.lacking && command(known) == command(&lead)
        });
        match twin {
            Some(twin) => twin.ripe.extend(lead.ripe),
            None if count
                < if lead.way.kind == Kind::Time {
                    1
                } else {
                    MOST_OF_A_WAY
                } =>
            {
                self.leads.push(lead)
            }
            None => {}
        }
    }
}
