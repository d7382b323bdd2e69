//! Listing the mistakes that were found, with those of one kind as one entry.

use std::collections::BTreeMap;

use super::words::{self, Words};
use super::{Culprit, Obstacle};
use crate::adventure::View;
use crate::diagnostic::{Quoted, joined};
use crate::solve::replay::Replay;
use crate::solve::{DeadEnd, Reason};
use crate::task::{Aspect, Command, Operator, Task};
use crate::world::{
    Adventure, DirectionId, Entity, Noun, RoomId, RuleId, ThingId, VariableId, Verb,
};

const MOST_NAMES: usize = 12;

/// What mistakes are grouped by.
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

/// A mistake that has been played.
pub(crate) struct Finding {
    kind: Kind,
    command: Command,
    rule: Option<RuleId>,
    is_in_the_dark: bool,
    replay: Replay,
    obstacle: Obstacle,
}

impl Kind {
    pub(crate) fn of(
        world: &Adventure,
        task: &Task,
        operator: &Operator,
        obstacle: Option<&Obstacle>,
    ) -> Kind {
        let lacking = obstacle
            .and_then(|obstacle| obstacle.lacking.as_ref())
            .map(|lacking| lacking.0);
        let changed = lacking.filter(|&variable| operator.effect_on(variable).is_some());
        let moves = operator.effect_on(task.here).is_some();
        let culprit = Words { world, task }.culprit(operator);
        match (
            changed.map(|variable| task.variables[variable].aspect),
            culprit,
            operator.rule,
            operator.command,
        ) {
            (.., Command::Start) => Kind::Opening,
            (Some(Aspect::Variable(id)), _, Some(_), _) if !world.variables[id].is_flag => {
                Kind::Number(id)
            }
            (_, Some(Culprit::Exit(room, direction)), rule, _)
                if rule.is_none() || (moves && obstacle.is_some() && changed.is_none()) =>
            {
                Kind::Exit(room, direction)
            }
            (_, _, Some(rule), _) => Kind::Rule(rule),
            _ if operator.is_idler() => Kind::Time,
            (.., Command::Act(action)) => Kind::Verb(action.verb, action.second),
            (.., Command::Unseen(verb)) => Kind::Verb(verb, None),
        }
    }
}

impl Finding {
    pub(crate) fn new(
        world: &Adventure,
        kind: Kind,
        operator: &Operator,
        replay: Replay,
        obstacle: Obstacle,
    ) -> Finding {
        let [before, after] = [&replay.before, &replay.after].map(|state| {
            let view = View::new(world, state);
            view.is_dark(view.here())
        });
        let is_in_the_dark = before && after && matches!(kind, Kind::Verb(..));
        Finding {
            kind,
            command: operator.command,
            rule: operator.rule,
            is_in_the_dark,
            replay,
            obstacle,
        }
    }

    pub(crate) fn kind(&self) -> Kind {
        self.kind
    }

    fn thing(&self) -> Option<ThingId> {
        self.command.things().next()
    }
}

/// The shortest first.
pub(crate) fn dead_ends(world: &Adventure, findings: Vec<Finding>) -> Vec<DeadEnd> {
    let mut groups = BTreeMap::<_, Vec<Finding>>::new();
    for finding in findings {
        groups
            .entry((finding.kind, finding.is_in_the_dark))
            .or_default()
            .push(finding);
    }
    let entries = groups.into_values().filter_map(|mut group| {
        group.sort_by_key(|finding| finding.replay.script.commands.len());
        let first = group.first()?;
        let culprit = match first.kind {
            Kind::Exit(room, direction) => Some(Culprit::Exit(room, direction)),
            Kind::Rule(_) | Kind::Number(_) | Kind::Opening => {
                first.rule.map(|rule| Culprit::Entity(Entity::Rule(rule)))
            }
            Kind::Verb(..) => first
                .thing()
                .map(|thing| Culprit::Entity(Entity::Thing(thing))),
            Kind::Time => None,
        };
        let culprit = culprit.map(|culprit| (culprit, words::name(world, culprit)));
        Some(DeadEnd {
            mistake: mistake(world, &group),
            reason: Reason {
                sentence: first.obstacle.sentence.clone() + &other_losses(&group),
                culprit: culprit.or(first.obstacle.culprit.clone()),
            },
            script: first.replay.script.clone(),
        })
    });
    let mut entries = Vec::from_iter(entries);
    entries.sort_by_key(|entry| entry.script.commands.len());
    entries
}

fn distinct(names: impl Iterator<Item = String>) -> Vec<String> {
    let mut distinct = Vec::new();
    names.for_each(|name| distinct.extend((!distinct.contains(&name)).then_some(name)));
    distinct
}

fn listed(mut names: Vec<String>, conjunction: &str) -> String {
    if names.len() > MOST_NAMES {
        let others = format!("{} others", names.drain(MOST_NAMES - 1..).count());
        names.push(others);
    }
    joined(&names, conjunction)
}

fn mistake(world: &Adventure, group: &[Finding]) -> String {
    let first = &group[0];
    let commands = || {
        listed(
            distinct(
                group
                    .iter()
                    .map(|finding| words::command(world, finding.command)),
            ),
            "or",
        )
    };
    match first.kind {
        Kind::Opening => "bad luck at the start".to_owned(),
        Kind::Time => "taking too long".to_owned(),
        Kind::Number(_) => {
            let rules = group.iter().filter_map(|finding| finding.rule);
            let rules = distinct(rules.map(|rule| Quoted(&world.rules[rule].id).to_string()));
            format!("setting off the rule {}", listed(rules, "or"))
        }
        Kind::Exit(room, direction) => {
            let from = words::name(world, Culprit::Entity(Entity::Room(room)));
            format!("going {} from {from}", Quoted(&world.directions[direction]))
        }
        Kind::Rule(rule) => format!(
            "setting off {} with {}",
            words::rule(world, rule),
            commands()
        ),
        Kind::Verb(verb, second) => {
            let things = distinct(
                group
                    .iter()
                    .filter_map(Finding::thing)
                    .map(|thing| words::thing(world, thing)),
            );
            let doing = match (verb, second.and_then(Noun::thing)) {
                _ if things.is_empty() => None,
                (Verb::TAKE, None) => Some(("taking", String::new())),
                (Verb::DROP, None) => Some(("dropping", String::new())),
                (Verb::USE, None) => Some(("using", String::new())),
                (Verb::LOCK, None) => Some(("locking", String::new())),
                (Verb::CLOSE, None) => Some(("closing", String::new())),
                (Verb::PUT, Some(holder)) => {
                    Some(("putting", format!(" in {}", words::thing(world, holder))))
                }
                (Verb::GIVE, Some(receiver)) => {
                    Some(("giving", format!(" to {}", words::thing(world, receiver))))
                }
                _ => None,
            };
            let dark = if first.is_in_the_dark {
                " in the dark"
            } else {
                ""
            };
            match (doing, things.len()) {
                (None, _) => format!("doing {}{dark}", commands()),
                (Some((doing, rest)), ..3) => {
                    format!("{doing} {}{rest}{dark}", listed(things, "or"))
                }
                (Some((doing, rest)), count) => format!(
                    "{doing} any of these {count} things{rest}{dark} ({})",
                    listed(things, "and")
                ),
            }
        }
    }
}

/// What else the same step was seen to cost, unless that is just the thing that it was done to.
fn other_losses(group: &[Finding]) -> String {
    let same_step = group
        .iter()
        .filter(|finding| finding.command == group[0].command && finding.kind != Kind::Time);
    let mut losses =
        distinct(same_step.map(|finding| finding.obstacle.lacking.clone().unwrap_or_default().1));
    losses.remove(0);
    losses.retain(|name| !name.is_empty());
    match losses.is_empty() {
        true => String::new(),
        false => format!(
            "; in other games the same step leaves the player short of {}",
            listed(losses, "or")
        ),
    }
}
