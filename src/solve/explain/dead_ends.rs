//! Listing the mistakes that were found, with those of one kind as one entry.

use std::collections::{BTreeMap, BTreeSet};

use super::words::{self, listed};
use super::{Finding, Kind};
use crate::diagnostic::Quoted;
use crate::solve::DeadEnd;
use crate::world::{Adventure, Noun, Verb};

/// The shortest first.
pub(crate) fn dead_ends(world: &Adventure, mut findings: Vec<Finding>) -> Vec<DeadEnd> {
    findings.sort_by_key(|finding| finding.script.commands.len());
    let mut groups = BTreeMap::<_, Vec<Finding>>::new();
    for finding in findings {
        let key = (finding.kind, finding.is_in_the_dark);
        groups.entry(key).or_default().push(finding);
    }
    let mut entries = Vec::from_iter(groups.values().map(|group| entry(world, group)));
    entries.sort_by_key(|entry| entry.script.commands.len());
    entries
}

fn entry(world: &Adventure, group: &[Finding]) -> DeadEnd {
    let first = &group[0];
    let mut reason = first.reason(world);
    reason.sentence += &other_losses(group);
    DeadEnd {
        script: first.script.clone(),
        mistake: mistake(world, group),
        reason,
    }
}

fn mistake(world: &Adventure, group: &[Finding]) -> String {
    let commands = || {
        listed(
            group
                .iter()
                .map(|finding| words::command(world, finding.command)),
            "or",
        )
    };
    match group[0].kind {
        Kind::Opening => "bad luck at the start".to_owned(),
        Kind::Time => "taking too long".to_owned(),
        Kind::Number(_) => {
            let rules = BTreeSet::from_iter(group.iter().filter_map(|finding| finding.rule));
            let rules = rules
                .into_iter()
                .map(|rule| Quoted(&world.rules[rule].id).to_string());
            format!("setting off the rule {}", listed(rules, "or"))
        }
        Kind::Exit(room, direction) => {
            let (way, from) = (
                Quoted(&world.directions[direction]),
                Quoted(&world.rooms[room].id),
            );
            format!("going {way} from {from}")
        }
        Kind::Rule(rule) => format!(
            "setting off {}, as with {}",
            words::rule(world, rule),
            commands()
        ),
        Kind::Verb(verb, second) => {
            let dark = if group[0].is_in_the_dark {
                " in the dark"
            } else {
                ""
            };
            handling(world, verb, second, group, dark)
                .unwrap_or_else(|| format!("typing {}{dark}", commands()))
        }
    }
}

/// As in "dropping any of these 9 things in the dark".
fn handling(
    world: &Adventure,
    verb: Verb,
    second: Option<Noun>,
    group: &[Finding],
    dark: &str,
) -> Option<String> {
    let other = second
        .and_then(Noun::thing)
        .map(|other| words::thing(world, other));
    let (doing, rest) = match (verb, other) {
        (Verb::TAKE, None) => ("taking", String::new()),
        (Verb::DROP, None) => ("dropping", String::new()),
        (Verb::USE, None) => ("using", String::new()),
        (Verb::EAT, None) => ("eating", String::new()),
        (Verb::DRINK, None) => ("drinking", String::new()),
        (Verb::LOCK, None) => ("locking", String::new()),
        (Verb::CLOSE, None) => ("closing", String::new()),
        (Verb::PUT, Some(holder)) => ("putting", format!(" in {holder}")),
        (Verb::GIVE, Some(receiver)) => ("giving", format!(" to {receiver}")),
        _ => return None,
    };
    let things = BTreeSet::from_iter(
        group
            .iter()
            .filter_map(|finding| finding.command.things().next()),
    );
    let names = things.iter().map(|&thing| words::thing(world, thing));
    match things.len() {
        0 => None,
        1 | 2 => Some(format!("{doing} {}{rest}{dark}", listed(names, "or"))),
        count => Some(format!(
            "{doing} any of these {count} things{rest}{dark} ({})",
            listed(names, "and")
        )),
    }
}

/// What else the same step was seen to cost.
fn other_losses(group: &[Finding]) -> String {
    let first = &group[0];
    let same_step = group
        .iter()
        .filter(|finding| finding.command == first.command);
    let losses = same_step.filter(|finding| finding.obstacle.lacking != first.obstacle.lacking);
    let mut names =
        Vec::from_iter(losses.filter_map(|finding| Some(finding.obstacle.lacking.clone()?.1)));
    names.retain(|name| !first.obstacle.reason.sentence.contains(name));
    if names.is_empty() {
        return String::new();
    }
    format!(" (in other games it comes down to {})", listed(names, "or"))
}
