//! Mistakes, and what makes two of them one way to get stuck.

use super::words::Words;
use super::{Culprit, Obstacle};
use crate::adventure::View;
use crate::solve::Script;
use crate::solve::replay::Replay;
use crate::task::{Aspect, Command, Operator, Task, Var};
use crate::world::{
    Adventure, DirectionId, Entity, Noun, Pattern, RoomId, RuleId, ThingId, VariableId, Verb,
};

/// Mistakes of one kind are listed as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Kind {
    /// The dice of the start.
    Opening,
    /// Any turn that only lets time run out.
    Time,
    /// Any rule that takes this number too far.
    Number(VariableId),
    Exit(RoomId, DirectionId),
    Rule(RuleId),
    /// With its second noun.
    Verb(Verb, Option<Noun>),
}

/// A kind of mistake, with what its entry has to name.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Way {
    pub(crate) kind: Kind,
    thing: Option<ThingId>,
    rule: Option<RuleId>,
}

/// A mistake that has been played.
pub(crate) struct Finding {
    pub(super) kind: Kind,
    pub(super) command: Command,
    pub(super) rule: Option<RuleId>,
    pub(super) is_in_the_dark: bool,
    pub(super) script: Script,
    pub(super) obstacle: Obstacle,
    pub(super) culprit: Option<Culprit>,
}

impl Kind {
    /// For a mistake that is not the fault of time, after which this variable is lacking.
    pub(crate) fn of(
        world: &Adventure,
        task: &Task,
        operator: &Operator,
        lacking: Option<Var>,
    ) -> Kind {
        let changed = lacking.filter(|&variable| operator.effect_on(variable).is_some());
        let number = changed.and_then(|variable| match task.variables[variable].aspect {
            Aspect::Variable(id) if !world.variables[id].is_flag => Some(id),
            _ => None,
        });
        let exit = Words { world, task }.exit_of(operator);
        let is_the_move = operator.effect_on(task.here).is_some() && changed.is_none();
        match (operator.command, operator.rule, number, exit) {
            (Command::Start, ..) => Kind::Opening,
            (_, Some(_), Some(number), _) => Kind::Number(number),
            (_, rule, _, Some((room, direction))) if rule.is_none() || is_the_move => {
                Kind::Exit(room, direction)
            }
            (_, Some(rule), ..) => Kind::Rule(rule),
            _ if operator.is_idler() => Kind::Time,
            (Command::Act(action), ..) => Kind::Verb(action.verb, action.second),
            (Command::Unseen(verb), ..) => Kind::Verb(verb, None),
        }
    }

    pub(crate) fn by(self, operator: &Operator) -> Way {
        Way {
            kind: self,
            thing: operator
                .command
                .things()
                .next()
                .filter(|_| matches!(self, Kind::Verb(..))),
            rule: operator.rule.filter(|_| matches!(self, Kind::Number(_))),
        }
    }
}

impl Finding {
    pub(crate) fn new(
        world: &Adventure,
        task: &Task,
        kind: Kind,
        operator: &Operator,
        replay: Replay,
        obstacle: Obstacle,
    ) -> Finding {
        // An operator names a rule that may run, and only the game says which one did.
        let ran = || replay.last_rules.iter().copied();
        let is_for_the_command =
            |&rule: &RuleId| !world.rules[rule].patterns.contains(&Pattern::Turn);
        let rule = ran()
            .find(|&rule| Some(rule) == operator.rule)
            .or(ran().find(is_for_the_command));
        let kind = match kind {
            Kind::Rule(_) | Kind::Number(_) if rule != operator.rule => {
                let lacking = obstacle.lacking.as_ref().map(|lacking| lacking.0);
                Kind::of(
                    world,
                    task,
                    &Operator {
                        rule,
                        ..operator.clone()
                    },
                    lacking,
                )
            }
            _ => kind,
        };
        let of_rule = |rule| Culprit::Entity(Entity::Rule(rule));
        let culprit = match kind {
            Kind::Exit(room, direction) => Some(Culprit::Exit(room, direction)),
            Kind::Rule(_) | Kind::Number(_) => rule.map(of_rule),
            Kind::Opening => operator.rule.map(of_rule),
            Kind::Time => Words { world, task }.timer().or(ran().next()).map(of_rule),
            Kind::Verb(..) => operator
                .command
                .things()
                .next()
                .map(|thing| Culprit::Entity(Entity::Thing(thing))),
        };
        let is_in_the_dark = [&replay.before.state, &replay.after].iter().all(|state| {
            let view = View::new(world, state);
            view.is_dark(view.here())
        });
        Finding {
            kind,
            command: operator.command,
            rule,
            is_in_the_dark: is_in_the_dark && matches!(kind, Kind::Verb(..)),
            script: replay.script,
            obstacle,
            culprit,
        }
    }
}
