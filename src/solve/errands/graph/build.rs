//! Making the [`Graph`] of a task, backwards from the tests that its operators make.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::*;
use crate::solve::budget::{Allowance, Limit};
use crate::solve::errands::chores::{Chores, rooms_for};
use crate::task::{Facts, Op, Task};

/// A test of more variables than this, such as the count of what is carried, is not followed.
const MOST_VARIABLES: usize = 3;

impl Graph {
    pub(in crate::solve::errands) fn of(
        task: &Task,
        chores: &Chores,
        allowance: Allowance<'_>,
    ) -> Result<Graph, Limit> {
        let mut builder = Builder {
            task,
            chores,
            exprs: task.exprs.clone(),
            roles: vec![Role::Any, Role::All],
            edges: Vec::new(),
            conditions: FxHashMap::default(),
            outcomes: FxHashMap::default(),
            assignments: vec![None; task.variables.len()],
            unexplained: Vec::new(),
            asked: FxHashSet::default(),
        };
        let win = builder.node(Role::Any, []);
        let operators = Vec::from_iter(task.operators.iter().zip(0..).map(|(operator, number)| {
            let guard = builder.condition(operator.guard);
            let step = builder.node(Role::Step(number, Effort::Deed), [guard]);
            builder.edges.extend(operator.wins.then_some((win, step)));
            step
        }));
        let loose = (0..task.variables.len()).filter(|&thing| chores.is_loose(thing));
        let holding = FxHashMap::from_iter(loose.map(|thing| {
            let is_held = builder.is(thing, task.held());
            builder.asked.insert(is_held);
            (thing, is_held)
        }));
        let rooms =
            Vec::from_iter((0..chores.moves.len()).map(|room| builder.is(task.here, room as i64)));
        while let Some(test) = builder.unexplained.pop() {
            builder.explain(test);
            allowance.check(64 * builder.edges.len())?;
        }
        let Builder {
            exprs,
            roles,
            edges,
            asked,
            ..
        } = builder;
        let children = Lists::new(roles.len(), edges.iter().copied());
        let needs = (0..).zip(&roles).map(|(node, role)| match role {
            Role::All | Role::Step(..) => {
                u16::try_from(children.of(node).len()).map_err(|_| Limit::Size)
            }
            Role::Any | Role::Test(..) | Role::Delay(_) => Ok(1),
        });
        let tests = (0..)
            .zip(&roles)
            .filter(|it| matches!(it.1, Role::Test(..)));
        let tests = Vec::from_iter(tests.map(|it| it.0));
        let spots = asked.iter().filter_map(|&test| match roles[test as usize] {
            Role::Test(_, Shape::Is(variable, value)) => Some((variable, value)),
            _ => None,
        });
        let is_milestone = |test: &Node| match roles[*test as usize] {
            Role::Test(_, Shape::Is(variable, value)) => {
                !chores.is_loose(variable) || value == task.held()
            }
            Role::Test(_, Shape::IsNot(variable, value)) if asked.contains(test) => {
                match chores.is_loose(variable) {
                    true => value == task.held() - 1,
                    false => variable != task.here,
                }
            }
            _ => false,
        };
        let pace = |role: &Role| match *role {
            Role::All | Role::Any | Role::Test(..) => Ok(Pace::Now),
            Role::Step(means, Effort::Deed) => means.try_into().map(Pace::Later),
            Role::Step(means, _) | Role::Delay(means) => means.try_into().map(Pace::Soon),
        };
        Ok(Graph {
            paces: (roles.iter().map(pace).collect::<Result<_, _>>()).map_err(|_| Limit::Size)?,
            milestones: tests.iter().copied().filter(is_milestone).collect(),
            spots: spots.collect(),
            rooms,
            needs: needs.collect::<Result<_, _>>()?,
            parents: Lists::new(
                roles.len(),
                edges.iter().map(|&(parent, child)| (child, parent)),
            ),
            asked: tests
                .iter()
                .copied()
                .filter(|test| asked.contains(test))
                .collect(),
            exprs,
            roles,
            children,
            tests,
            operators,
            holding,
            win,
        })
    }
}

/// Values, each with the node that is reached when it can come about.
type Outcomes = Rc<[(Expr, Node)]>;

struct Builder<'a> {
    task: &'a Task,
    chores: &'a Chores,
    exprs: Expressions,
    roles: Vec<Role>,
    /// Parent and child.
    edges: Vec<(Node, Node)>,
    conditions: FxHashMap<Expr, Node>,
    outcomes: FxHashMap<Expr, Outcomes>,
    assignments: Vec<Option<Outcomes>>,
    /// The tests that have no children yet.
    unexplained: Vec<Node>,
    asked: FxHashSet<Node>,
}

impl Builder<'_> {
    fn node(&mut self, role: Role, children: impl IntoIterator<Item = Node>) -> Node {
        let node = self.roles.len() as Node;
        self.roles.push(role);
        (self.edges).extend(children.into_iter().map(|child| (node, child)));
        node
    }

    fn join(&mut self, role: Role, mut parts: Vec<Node>) -> Node {
        let [idle, decisive] = if role == Role::All {
            [ALWAYS, NEVER]
        } else {
            [NEVER, ALWAYS]
        };
        parts.retain(|&part| part != idle);
        match *parts {
            [] => idle,
            [only] => only,
            _ if parts.contains(&decisive) => decisive,
            _ => self.node(role, parts),
        }
    }

    /// A relaxation could meet one part of a conjunction in a way that another rules out: by a choice
    /// that is barred, or in a room where the guardian of a thing is not, and nor is the thing.
    fn narrowed(&mut self, conjunction: Expr) -> Expr {
        let parts = Vec::from_iter(self.exprs.conjuncts(conjunction));
        let mut facts = Facts::new();
        let fixed = |thing: &Var| {
            *thing != self.task.here
                && self.task.variables[*thing].aspect.is_place()
                && !self.chores.is_loose(*thing)
        };
        let guardians = Vec::from_iter(self.exprs.support([conjunction]).into_iter().filter(fixed));
        let here = self.exprs.variable(self.task.here);
        let is_beside = |part: &&Expr| {
            let sides = self.exprs.arguments(**part);
            !part.is_negated()
                && self.exprs.op(**part) == Op::Equal
                && self.exprs.depth(**part) == 1
                && sides.contains(&here)
        };
        let thing = parts.iter().filter(is_beside).find_map(|&part| {
            self.exprs
                .last_variable(part)
                .filter(|&it| it != self.task.here)
        });
        for (thing, guardian) in guardians.into_iter().filter_map(|it| thing.zip(Some(it))) {
            let is_here = self.lies_here(guardian);
            let is_with_it =
                (self.exprs).equal(self.exprs.variable(guardian), self.exprs.variable(thing));
            facts.extend((!parts.contains(&is_here)).then_some((is_here, is_with_it)));
        }
        let parts = Vec::from_iter(parts.into_iter().map(|part| self.exprs.given(part, &facts)));
        let (choices, tests): (Vec<_>, Vec<_>) = parts
            .into_iter()
            .partition(|&part| self.exprs.op(part) == Op::All);
        facts.clear();
        (tests.iter()).for_each(|&test| self.exprs.assume(&mut facts, test));
        let choices = Vec::from_iter(
            choices
                .into_iter()
                .map(|choice| self.exprs.given(choice, &facts)),
        );
        self.exprs.all(tests.into_iter().chain(choices))
    }

    /// For a condition that an operator has.
    fn condition(&mut self, condition: Expr) -> Node {
        let node = self.derived(condition);
        self.asked.insert(node);
        node
    }

    fn is(&mut self, variable: Var, value: i64) -> Node {
        let test = self.exprs.is(self.exprs.variable(variable), value);
        self.derived(test)
    }

    fn derived(&mut self, condition: Expr) -> Node {
        if let Some(&known) = self.conditions.get(&condition) {
            return known;
        }
        let (op, arguments) = (
            self.exprs.op(condition),
            self.exprs.arguments(condition).to_vec(),
        );
        let (is_negated, here) = (condition.is_negated(), self.task.here);
        let variable = |side: usize| match self.exprs.op(*arguments.get(side)?) {
            Op::Variable(variable) => Some(variable),
            _ => None,
        };
        let node = match (op, variable(0), variable(1)) {
            (Op::Constant(_), ..) => {
                if is_negated {
                    ALWAYS
                } else {
                    NEVER
                }
            }
            (Op::All, ..)
                if !is_negated
                    && let narrow = self.narrowed(condition)
                    && narrow != condition =>
            {
                self.condition(narrow)
            }
            (Op::All, ..) if let Some(thing) = self.asks_at_hand(condition) => {
                // Carrying it is the way that also works where an operator wants several things.
                let (is_held, lies) = (self.is(thing, self.task.held()), self.lies_here(thing));
                let lies = self.derived(lies);
                let late = (0..2).fold(lies, |node, _| {
                    self.node(
                        Role::Delay((self.task.operators.len() + thing) as u32),
                        [node],
                    )
                });
                self.node(Role::Test(condition, Shape::AtHand(thing)), [is_held, late])
            }
            (Op::All, ..) => {
                let parts = arguments
                    .iter()
                    .map(|&part| self.condition(if is_negated { !part } else { part }));
                let parts = parts.collect();
                self.join(if is_negated { Role::Any } else { Role::All }, parts)
            }
            (Op::Variable(variable), ..) => {
                self.test(condition, Shape::Is(variable, (!is_negated).into()))
            }
            (Op::Equal, Some(variable), _) if let Some(value) = self.exprs.value(arguments[1]) => {
                self.test(
                    condition,
                    if is_negated {
                        Shape::IsNot(variable, value)
                    } else {
                        Shape::Is(variable, value)
                    },
                )
            }
            (Op::Equal, Some(one), Some(other)) if is_negated && [one, other].contains(&here) => {
                ALWAYS
            }
            (Op::Equal, Some(one), Some(other)) if one == here || other == here => {
                self.beside_the_player(condition, one + other - here)
            }
            _ if self.exprs.has_dice(condition)
                || self.exprs.support([condition]).len() > MOST_VARIABLES =>
            {
                ALWAYS
            }
            _ => self.test(condition, Shape::Other),
        };
        self.conditions.insert(condition, node);
        node
    }

    fn lies_here(&mut self, thing: Var) -> Expr {
        (self.exprs).equal(
            self.exprs.variable(thing),
            self.exprs.variable(self.task.here),
        )
    }

    /// The loose thing, if the condition is just that it is held or lies here.
    fn asks_at_hand(&mut self, condition: Expr) -> Option<Var> {
        let thing = self.exprs.last_variable(condition)?;
        (condition.is_negated() && self.exprs.depth(condition) == 2 && self.chores.is_loose(thing))
            .then_some(())?;
        let (is_held, lies) = (
            self.exprs.is(self.exprs.variable(thing), self.task.held()),
            self.lies_here(thing),
        );
        (self.exprs.or(is_held, lies) == condition).then_some(thing)
    }

    fn test(&mut self, test: Expr, shape: Shape) -> Node {
        let node = self.node(Role::Test(test, shape), []);
        self.unexplained.push(node);
        node
    }

    fn beside_the_player(&mut self, test: Expr, thing: Var) -> Node {
        let all = 0..self.chores.moves.len();
        let rooms = rooms_for(self.task, thing).unwrap_or(all.collect());
        let ways = Vec::from_iter(rooms.into_iter().map(|room| {
            let both = [thing, self.task.here].map(|one| self.is(one, room as i64));
            self.join(Role::All, both.into())
        }));
        match self.chores.is_loose(thing) {
            true => self.node(Role::Test(test, Shape::LiesHere(thing)), ways),
            false => self.join(Role::Any, ways),
        }
    }

    /// Gives a test the assignments that can make it hold.
    fn explain(&mut self, node: Node) {
        let Role::Test(test, shape) = self.roles[node as usize] else {
            return;
        };
        let variables = self.exprs.support([test]);
        for &variable in &variables {
            let old = self.exprs.variable(variable);
            for &(value, happens) in self.assignments(variable).iter() {
                let is_copy = matches!(self.exprs.op(value), Op::Variable(_));
                let also = match self.exprs.given(test, &[(old, value)]) {
                    Expr::FALSE => NEVER,
                    _ if variables.len() > 1 || matches!(shape, Shape::IsNot(..)) => ALWAYS,
                    after if is_copy => self.derived(after),
                    _ if self.leads_away(test, old, value) => NEVER,
                    _ => ALWAYS,
                };
                let way = self.join(Role::All, vec![happens, also]);
                self.edges.extend((way != NEVER).then_some((node, way)));
            }
        }
    }

    /// Whether the value is a step from the old one, away from a bound that the test sets.
    fn leads_away(&mut self, test: Expr, old: Expr, value: Expr) -> bool {
        let (terms, step) = self.exprs.linear([(value, 1), (old, -1)]);
        let (least, most) = self.exprs.range(old);
        let end = self.exprs.constant(if step < 0 { least } else { most });
        terms.is_empty()
            && self.exprs.op(test) == Op::NotNegative
            && self.exprs.given(test, &[(old, end)]) == Expr::FALSE
    }

    fn assignments(&mut self, variable: Var) -> Outcomes {
        if let Some(known) = &self.assignments[variable] {
            return known.clone();
        }
        let (task, chores, mut steps) = (self.task, self.chores, Vec::new());
        let tick = chores
            .wait
            .and_then(|wait| task.operators[wait].effect_on(variable));
        for (number, operator) in task.operators.iter().enumerate() {
            let own = |&value: &Expr| Some(value) != tick || Some(number) == chores.wait;
            let Some(value) = operator.effect_on(variable).filter(own) else {
                continue;
            };
            let guard = self.condition(operator.guard);
            for &(leaf, comes) in self.changes(variable, value).iter() {
                let is_held = self.exprs.value(leaf) == Some(task.held());
                let is_in_a_room = self
                    .exprs
                    .value(leaf)
                    .is_none_or(|room| Some(room) == task.room_of(operator));
                let effort = match () {
                    _ if leaf == self.exprs.variable(variable) => continue,
                    _ if variable == task.here && chores.is_move[number] => Effort::Move,
                    _ if is_held && chores.takes[variable].contains(&number) => Effort::Take,
                    _ if is_in_a_room && chores.drops[variable].contains(&number) => Effort::Drop,
                    _ => Effort::Deed,
                };
                steps.push((
                    leaf,
                    self.node(Role::Step(number as u32, effort), [guard, comes]),
                ));
            }
        }
        let merged = self.merged(steps);
        self.assignments[variable].insert(merged).clone()
    }

    /// What an effect can change a variable to. A flag is set by what would set it if it were not.
    fn changes(&mut self, variable: Var, value: Expr) -> Outcomes {
        let old = self.exprs.variable(variable);
        if self.exprs.range(old) != (0, 1) {
            return self.outcomes(value);
        }
        let each = [Expr::TRUE, Expr::FALSE].map(|new| {
            let after = self.exprs.given(value, &[(old, !new)]);
            let is_new = self.exprs.equal(after, new);
            (new, self.condition(is_new))
        });
        each.into_iter().filter(|it| it.1 != NEVER).collect()
    }

    /// The values among which a tree of `If` chooses.
    fn outcomes(&mut self, value: Expr) -> Outcomes {
        let (Op::If, &[condition, then, otherwise]) =
            (self.exprs.op(value), self.exprs.arguments(value))
        else {
            return match self.exprs.op(value) {
                Op::Constant(_) => [(value, ALWAYS)].into(),
                _ if self.exprs.range(value) != (0, 1) => [(value, ALWAYS)].into(),
                _ => [true, false]
                    .map(|truth| {
                        (
                            truth.into(),
                            self.condition(if truth { value } else { !value }),
                        )
                    })
                    .into(),
            };
        };
        if let Some(known) = self.outcomes.get(&value) {
            return known.clone();
        }
        let mut all = Vec::new();
        for (condition, branch) in [(condition, then), (!condition, otherwise)] {
            let holds = self.condition(condition);
            for &(leaf, node) in self.outcomes(branch).iter() {
                all.push((leaf, self.join(Role::All, vec![holds, node])));
            }
        }
        let merged = self.merged(all);
        self.outcomes.insert(value, merged.clone());
        merged
    }

    fn merged(&mut self, mut outcomes: Vec<(Expr, Node)>) -> Outcomes {
        outcomes.sort_unstable();
        let groups = outcomes.chunk_by(|one, other| one.0 == other.0);
        let merged = groups.map(|group| {
            (
                group[0].0,
                self.join(Role::Any, group.iter().map(|it| it.1).collect()),
            )
        });
        merged.collect()
    }
}
