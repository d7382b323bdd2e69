//! Mistakes, and what makes two of them one way to get stuck.

use super::blame::blame;
use super::words::{self, Words};
use super::{Culprit, Obstacle};
use crate::adventure::View;
use crate::solve::model::Model;
use crate::solve::replay::Replay;
use crate::solve::{Reason, Script};
use crate::task::{Command, Operator, Task, Var};
use crate::world::{Adventure, DirectionId, Entity, Noun, Pattern, RoomId, RuleId, ThingId, Verb};

/// Mistakes of one kind are listed as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Kind {
    /// The dice of the start.
    Opening,
    /// Any turn that only lets time run out.
    Time,
    /// Any rule that takes this number too far.
    Number(Var),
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
}

/// A mistake that has been played.
pub(crate) struct Finding {
    pub(crate) kind: Kind,
    pub(super) command: Command,
    pub(super) rule: Option<RuleId>,
    pub(super) is_in_the_dark: bool,
    pub(super) script: Script,
    pub(super) obstacle: Obstacle,
    culprit: Option<Culprit>,
}

impl Kind {
    /// For a mistake that is not the fault of time, before it is known which rules ran.
    pub(crate) fn of(world: &Adventure, task: &Task, operator: &Operator) -> Kind {
        let exit = Words { world, task }.exit_of(operator);
        let is_the_move = operator.effect_on(task.here).is_some();
        match (operator.command, operator.rule, exit) {
            (Command::Start, ..) => Kind::Opening,
            (_, rule, Some((room, direction))) if rule.is_none() || is_the_move => {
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
        }
    }
}

impl Finding {
    /// What stands in the way afterwards, with the mistake's own culprit if it has one.
    pub(crate) fn reason(&self, world: &Adventure) -> Reason {
        let Reason { sentence, culprit } = self.obstacle.reason.clone();
        let own = self.culprit.map(|culprit| words::named(world, culprit));
        Reason {
            sentence,
            culprit: own.or(culprit),
        }
    }

    pub(crate) fn new(
        world: &Adventure,
        model: &Model,
        kind: Kind,
        operator: &Operator,
        replay: Replay,
        obstacle: Obstacle,
    ) -> Finding {
        let task = &model.task;
        // An operator names a rule that may run, and only the game says which one did.
        let ran = || replay.last_rules.iter().copied();
        let is_for_the_command =
            |&rule: &RuleId| !world.rules[rule].patterns.contains(&Pattern::Turn);
        let rule = ran()
            .find(|&rule| Some(rule) == operator.rule)
            .or(ran().find(is_for_the_command));
        let blame = blame(world, model, &replay, obstacle.last).filter(|_| kind != Kind::Opening);
        let (kind, rule) = match (kind, &blame) {
            (_, Some(blame)) if !blame.is_timer => {
                let kind = blame.number.map_or(Kind::Rule(blame.rule), Kind::Number);
                (kind, Some(blame.rule))
            }
            (Kind::Rule(_), _) if rule != operator.rule => {
                let operator = Operator {
                    rule,
                    ..operator.clone()
                };
                (Kind::of(world, task, &operator), rule)
            }
            _ => (kind, rule),
        };
        let of_rule = |rule| Culprit::Entity(Entity::Rule(rule));
        let culprit = match kind {
            Kind::Exit(room, direction) => Some(Culprit::Exit(room, direction)),
            Kind::Rule(_) | Kind::Number(_) => rule.map(of_rule),
            Kind::Opening => operator.rule.map(of_rule),
            Kind::Time => (blame.map(|blame| blame.rule))
                .or(Words { world, task }.timer())
                .or(ran().next())
                .map(of_rule),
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
