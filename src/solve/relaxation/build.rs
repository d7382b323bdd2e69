//! The graph of a relaxation: a node for each fact, and for each value that an expression can have.

use std::borrow::Cow;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{ALWAYS, Facts, Lists, NEVER, Node, Relaxation, Role};
use crate::solve::budget::{Allowance, Limit};
use crate::task::{Expr, Expressions, Op, Operator, Range, Task, Var};

/// A number with more values than this is only known to have changed or not.
const MOST_VALUES: i64 = 300;
/// The same goes for the rooms in which things are left, if rooms times things are more than this.
const MOST_PLACES: usize = 30_000;
/// How many combinations of its arguments' values an operation is worked out for.
const MOST_COMBINATIONS: usize = 1024;
const LONGEST_SHORT_COUNT: usize = 6;

/// Each with the node that is reached when the expression can have a value in that range.
type Values = Rc<[(Range, Node)]>;

struct Builder<'a> {
    task: &'a Task,
    /// The task's, and what its guards come to in each room.
    exprs: &'a Expressions,
    roles: Vec<Role>,
    /// Parent and child.
    edges: Vec<(Node, Node)>,
    facts: Vec<Facts>,
    conditions: FxHashMap<Expr, Node>,
    values: FxHashMap<Expr, Values>,
    /// For each effect, the node of there being an operator that has it. All share a timer's tick.
    effects: FxHashMap<(Var, Expr), Node>,
}

pub(super) fn build(task: &Task, allowance: Allowance<'_>) -> Result<Relaxation, Limit> {
    let mut exprs = Cow::Borrowed(&task.exprs);
    let in_rooms = room_by_room(task, &mut exprs);
    let mut builder = Builder {
        task,
        exprs: &exprs,
        roles: vec![Role::Any, Role::All],
        edges: Vec::new(),
        facts: Vec::new(),
        conditions: FxHashMap::default(),
        values: FxHashMap::default(),
        effects: FxHashMap::default(),
    };
    builder.add_facts();
    let (win, begins) = (builder.node(Role::Any), builder.node(Role::Any));
    for opening in &task.opening {
        let guard = builder.condition(opening.guard);
        let applies = builder.join(Role::All, [guard, begins]);
        builder.add_effects(opening, applies, win);
    }
    let (mut operators, mut checked) = (Vec::new(), 0);
    for (number, operator) in task.operators.iter().enumerate() {
        let guards = [Some(&operator.guard), in_rooms.get(&number)]
            .into_iter()
            .flatten();
        let guards =
            SmallVec::<[Node; 2]>::from_iter(guards.map(|&guard| builder.condition(guard)));
        let guard = builder.join(Role::All, guards);
        let node = builder.node(Role::Operator(number as u32));
        builder.edges.push((node, guard));
        builder.add_effects(operator, node, win);
        operators.push(node);
        if builder.edges.len() > checked + 10_000 {
            checked = builder.edges.len();
            allowance.check(48 * checked)?;
        }
    }
    let Builder {
        roles,
        edges,
        facts,
        mut conditions,
        effects,
        ..
    } = builder;
    conditions.retain(|condition, _| condition.index() < task.exprs.len());
    let children = Lists::new(roles.len(), edges.iter().copied());
    let needs = (0..).zip(&roles).map(|(node, role)| match role {
        Role::All => children.of(node).len() as u32,
        Role::AtLeast(count) => *count,
        Role::Any | Role::Fact(_) | Role::Operator(_) => 1,
    });
    let bag = task.bag();
    let idlers = task.operators.iter().filter(|one| one.only_passes_time());
    let ticks = idlers
        .flat_map(|idler| &idler.effects)
        .filter_map(|tick| effects.get(tick));
    let loads = effects.iter().filter(|effect| Some(effect.0.0) == bag);
    Ok(Relaxation {
        incidental: ticks.chain(loads.map(|effect| effect.1)).copied().collect(),
        here: task.here,
        has_bag: bag.is_some(),
        needs: needs.collect(),
        parents: Lists::new(
            roles.len(),
            edges.iter().map(|&(parent, child)| (child, parent)),
        ),
        opening: begins,
        children,
        roles,
        facts,
        conditions,
        operators,
        win,
    })
}

/// Guards that ask several things of the player's room, as a choice between rooms. Otherwise a
/// thing could be taken for lying in one room that the player reaches, by the light of another.
fn room_by_room(task: &Task, exprs: &mut Cow<'_, Expressions>) -> FxHashMap<usize, Expr> {
    let rooms = task.variables[task.here].range.clone();
    let asks_twice = |operator: &Operator| {
        let parts = task.exprs.conjuncts(operator.guard);
        let mut about_the_room =
            parts.filter(|&part| task.exprs.support([part]).contains(&task.here));
        task.room_of(operator).is_none() && about_the_room.nth(1).is_some()
    };
    let operators = task.operators.iter().enumerate();
    let operators = Vec::from_iter(operators.filter(|(_, operator)| asks_twice(operator)));
    if operators.len() * rooms.clone().count() > MOST_PLACES {
        return FxHashMap::default();
    }
    let guards = operators.into_iter().map(|(number, operator)| {
        let exprs = exprs.to_mut();
        let here = exprs.variable(task.here);
        let ways = Vec::from_iter(rooms.clone().map(|room| {
            let (is_there, there) = (exprs.is(here, room), exprs.constant(room));
            let rest = exprs.given(operator.guard, &[(here, there)]);
            exprs.and(is_there, rest)
        }));
        (number, exprs.any(ways))
    });
    guards.collect()
}

impl Builder<'_> {
    fn node(&mut self, role: Role) -> Node {
        self.roles.push(role);
        self.roles.len() as Node - 1
    }

    fn join(&mut self, role: Role, parts: impl IntoIterator<Item = Node>) -> Node {
        let (idle, decisive) = if role == Role::All {
            (ALWAYS, NEVER)
        } else {
            (NEVER, ALWAYS)
        };
        let parts =
            SmallVec::<[Node; 8]>::from_iter(parts.into_iter().filter(|&part| part != idle));
        match *parts {
            [] => idle,
            [only] => only,
            _ if parts.contains(&decisive) => decisive,
            _ => {
                let node = self.node(role);
                self.edges
                    .extend(parts.into_iter().map(|part| (node, part)));
                node
            }
        }
    }

    fn add_facts(&mut self) {
        let task = self.task;
        let rooms = task.variables[task.here].range.clone();
        let follows_things =
            rooms.clone().count().saturating_mul(task.variables.len()) <= MOST_PLACES;
        let mut given = vec![(Vec::new(), false); task.variables.len()];
        for &(variable, value) in task
            .operators
            .iter()
            .chain(&task.opening)
            .flat_map(|one| &one.effects)
        {
            let (constants, is_left_anywhere) = &mut given[variable];
            if variable != task.here && task.variables[variable].aspect.is_place() {
                *is_left_anywhere |= self.leaves(value, variable, constants, &mut 64);
            }
        }
        for (number, (variable, (mut values, is_left_anywhere))) in
            task.variables.iter().zip(given).enumerate()
        {
            let (width, initial) = (
                variable.range.end() - variable.range.start(),
                &variable.initial,
            );
            let are_few = initial.len() as i64 <= MOST_VALUES
                || (variable.aspect.is_place() && follows_things);
            values.extend(initial.iter().filter(|_| are_few));
            let is_whole = match variable.aspect.is_place() {
                true if number != task.here => {
                    values.extend(rooms.clone().filter(|_| is_left_anywhere && follows_things));
                    are_few && !is_left_anywhere
                }
                _ => {
                    values.extend(
                        variable
                            .range
                            .clone()
                            .take_while(|_| number == task.here || width <= MOST_VALUES),
                    );
                    number == task.here || (width <= 1 && variable.is_bounded)
                }
            };
            values.sort_unstable();
            values.dedup();
            let role = Role::Fact(number as u32);
            let facts = Facts {
                values: values
                    .into_iter()
                    .map(|value| (value, self.node(role)))
                    .collect(),
                other: (!is_whole).then(|| self.node(role)),
            };
            self.facts.push(facts);
        }
    }

    /// Collects the constants that a place is set to, and says whether it may be set to more.
    fn leaves(&self, value: Expr, own: Var, constants: &mut Vec<i64>, steps: &mut usize) -> bool {
        let exprs = self.exprs;
        *steps = steps.saturating_sub(1);
        match (exprs.value(value), exprs.op(value)) {
            (Some(constant), _) => constants.push(constant),
            (_, Op::If) if *steps > 0 => {
                let branches = exprs.arguments(value)[1..].iter();
                return branches.fold(false, |more, &branch| {
                    self.leaves(branch, own, constants, steps) | more
                });
            }
            (_, op) => return op != Op::Variable(own) || value.is_negated(),
        }
        false
    }

    fn add_effects(&mut self, operator: &Operator, applies: Node, win: Node) {
        if operator.wins {
            self.edges.push((win, applies));
        }
        for &(variable, value) in &operator.effects {
            if let Some(constant) = self.exprs.value(value) {
                self.edges.extend(
                    self.facts[variable]
                        .node(constant)
                        .map(|fact| (fact, applies)),
                );
                continue;
            }
            let happens = match self.effects.get(&(variable, value)) {
                Some(&known) => known,
                None => self.add_effect(variable, value),
            };
            self.edges.push((happens, applies));
        }
    }

    fn add_effect(&mut self, variable: Var, value: Expr) -> Node {
        let happens = self.node(Role::Any);
        self.effects.insert((variable, value), happens);
        let (values, facts) = (self.values(value), &self.facts[variable]);
        match facts.other {
            Some(other) if values.len() > 2 * facts.values.len() + 64 => {
                self.edges.push((other, happens))
            }
            _ => {
                for &(range, node) in values.iter() {
                    for fact in self.facts_in(variable, range) {
                        let cause = self.join(Role::All, [happens, node]);
                        self.edges.push((fact, cause));
                    }
                }
            }
        }
        happens
    }

    /// The facts that stand for the values of a range which the variable can have.
    fn facts_in(&self, variable: Var, (least, most): Range) -> SmallVec<[Node; 2]> {
        let (facts, exprs) = (&self.facts[variable], self.exprs);
        let (low, high) = exprs.range(exprs.variable(variable));
        match facts.other {
            _ if most < low || high < least => SmallVec::new(),
            _ if least == most => facts.node(least).into_iter().collect(),
            Some(other) => [other].into_iter().collect(),
            None => facts
                .values
                .iter()
                .filter(|fact| (least..=most).contains(&fact.0))
                .map(|fact| fact.1)
                .collect(),
        }
    }

    fn condition(&mut self, condition: Expr) -> Node {
        if let Some(&known) = self.conditions.get(&condition) {
            return known;
        }
        let exprs = self.exprs;
        let node = match (
            exprs.op(condition),
            exprs.arguments(condition),
            condition.is_negated(),
        ) {
            (Op::All, parts, is_negated) => {
                let parts = parts
                    .iter()
                    .map(|&part| self.condition(if is_negated { !part } else { part }));
                let parts = SmallVec::<[Node; 8]>::from_iter(parts);
                self.join(if is_negated { Role::Any } else { Role::All }, parts)
            }
            (Op::NotNegative, &[sum], is_negated) if self.is_long_count(sum) => {
                self.threshold(sum, is_negated)
            }
            (Op::Equal, &[left, right], false) => self.equality(left, right),
            (Op::Among(set), &[variable], false) if self.has_many_values(variable) => {
                let members = exprs.members(set).iter();
                let ways = Vec::from_iter(members.map(|&member| self.has_value(variable, member)));
                self.join(Role::Any, ways)
            }
            (Op::Among(_) | Op::Equal, &[variable, ..], true) if self.has_many_values(variable) => {
                ALWAYS
            }
            (_, _, is_negated) => {
                let (values, wanted) = (self.values(condition.positive()), i64::from(!is_negated));
                let fitting = values
                    .iter()
                    .filter(|(range, _)| (range.0..=range.1).contains(&wanted));
                self.join(Role::Any, fitting.map(|value| value.1))
            }
        };
        self.conditions.insert(condition, node);
        node
    }

    /// Whether it counts so many conditions that their combinations are too many to go through.
    fn is_long_count(&self, sum: Expr) -> bool {
        let terms = self.exprs.linear([(sum, 1)]).0;
        terms.len() > LONGEST_SHORT_COUNT && self.exprs.is_count(&terms)
    }

    /// The node of a count's being at least 0 or, if `is_negated`, below it.
    fn threshold(&mut self, sum: Expr, is_negated: bool) -> Node {
        let (terms, (least, most)) = (self.exprs.linear([(sum, 1)]).0, self.exprs.range(sum));
        let helps = |&(term, factor): &(Expr, i64)| {
            if (factor > 0) != is_negated {
                term
            } else {
                !term
            }
        };
        let helpers = Vec::from_iter(terms.iter().map(|term| self.condition(helps(term))));
        let node = self.node(Role::AtLeast(
            if is_negated { most + 1 } else { -least } as u32
        ));
        (self.edges).extend(helpers.into_iter().map(|helper| (node, helper)));
        node
    }

    /// Whether it is a variable whose values are too many to go through for each test.
    fn has_many_values(&self, expr: Expr) -> bool {
        let is_long = |variable: Var| self.facts[variable].values.len() > MOST_COMBINATIONS;
        matches!(self.exprs.op(expr), Op::Variable(variable) if is_long(variable))
    }

    fn has_value(&mut self, variable: Expr, value: i64) -> Node {
        let facts = &self.facts[self
            .exprs
            .last_variable(variable)
            .expect("it is a variable")];
        let ways = [
            facts.node(value).filter(|&node| Some(node) != facts.other),
            facts.other,
        ];
        self.join(Role::Any, ways.into_iter().flatten())
    }

    /// Pairs only the values that can be equal, as there may be thousands of rooms on each side.
    fn equality(&mut self, left: Expr, right: Expr) -> Node {
        let exprs = self.exprs;
        if let (Op::Variable(_), Some(value)) = (exprs.op(left), exprs.value(right)) {
            return self.has_value(left, value);
        }
        let mut sides = [self.values(left), self.values(right)];
        sides.sort_by_key(|side| side.len());
        let [few, many] = sides;
        let is_wide = |value: &&(Range, Node)| value.0.0 != value.0.1;
        let wide = SmallVec::<[_; 4]>::from_iter(many.iter().filter(is_wide));
        let mut ways = Vec::from_iter(few.iter().filter(is_wide).map(|value| value.1));
        for &((value, _), node) in few.iter().filter(|value| !is_wide(value)) {
            let same = many
                .binary_search_by_key(&(value, value), |other| other.0)
                .ok();
            let around = wide
                .iter()
                .copied()
                .filter(|other| (other.0.0..=other.0.1).contains(&value));
            for other in same
                .map(|position| &many[position])
                .into_iter()
                .chain(around)
            {
                ways.push(self.join(Role::All, [node, other.1]));
            }
        }
        self.join(Role::Any, ways)
    }

    /// Sorted by range.
    fn values(&mut self, expr: Expr) -> Values {
        if let Some(known) = self.values.get(&expr) {
            return known.clone();
        }
        let exprs = self.exprs;
        let mut values = match (exprs.op(expr), exprs.arguments(expr)) {
            (Op::Constant(_) | Op::Die(_), _) => vec![(exprs.range(expr), ALWAYS)],
            (op, arguments)
                if op == Op::All
                    || expr.is_negated()
                    || (op == Op::NotNegative && self.is_long_count(arguments[0])) =>
            {
                vec![
                    ((0, 0), self.condition(!expr)),
                    ((1, 1), self.condition(expr)),
                ]
            }
            (Op::Variable(variable), _) => {
                let facts = &self.facts[variable];
                let known = facts
                    .values
                    .iter()
                    .map(|&(value, node)| ((value, value), node));
                known
                    .chain(facts.other.map(|node| (exprs.range(expr), node)))
                    .collect()
            }
            (Op::If, &[condition, then, otherwise]) => {
                let mut values = Vec::new();
                for (condition, branch) in [(condition, then), (!condition, otherwise)] {
                    let (holds, inner) = (self.condition(condition), self.values(branch));
                    values.extend(
                        inner
                            .iter()
                            .map(|&(range, node)| (range, self.join(Role::All, [holds, node]))),
                    );
                }
                values
            }
            (op, arguments) => self.combinations(op, arguments),
        };
        values.retain(|value| value.1 != NEVER);
        values.sort_unstable();
        let groups = values.chunk_by(|one, other| one.0 == other.0);
        let merged = groups.map(|group| {
            (
                group[0].0,
                self.join(Role::Any, group.iter().map(|value| value.1)),
            )
        });
        let merged: Values = merged.collect();
        self.values.insert(expr, merged.clone());
        merged
    }

    fn combinations(&mut self, op: Op, arguments: &[Expr]) -> Vec<(Range, Node)> {
        let exprs = self.exprs;
        let mut lists = Vec::from_iter(arguments.iter().map(|&argument| self.values(argument)));
        // One long list alone costs no more than it took to make.
        while lists.iter().filter(|list| list.len() > 1).count() > 1
            && lists
                .iter()
                .fold(1usize, |all, list| all.saturating_mul(list.len()))
                > MOST_COMBINATIONS
        {
            let longest = (0..lists.len())
                .max_by_key(|&position| lists[position].len())
                .unwrap_or(0);
            lists[longest] = [(exprs.range(arguments[longest]), ALWAYS)].into();
        }
        let count = lists.iter().map(|list| list.len()).product();
        let each = (0..count).map(|mut number: usize| {
            let chosen = lists.iter().map(|list| {
                let value = list[number % list.len()];
                number /= list.len();
                value
            });
            let (ranges, nodes): (SmallVec<[Range; 6]>, SmallVec<[Node; 6]>) = chosen.unzip();
            (exprs.bounds(op, &ranges), self.join(Role::All, nodes))
        });
        each.collect()
    }
}
