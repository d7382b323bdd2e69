//! Needs that can each be met, where going through all states has shown that they cannot all be.

use super::Culprit;
use super::lacks::{Alternatives, Clues, Lack, Need, Want};
use super::words::{self, listed};
use crate::task::{Aspect, Expr, Op, Var};
use crate::world::{Entity, RuleId};

/// A number with more values than this is not looked through for its greatest.
const MOST_VALUES: i64 = 10_000;

/// `None` unless it is sure that the command never does what it is wanted for.
pub(super) fn explain(clues: &Clues<'_>, need: Need) -> Option<(String, Option<Culprit>)> {
    let (words, task) = (clues.words, &clues.model.task);
    let operator = &task.operators[need.operator];
    if let Some(variable) = need.want.variable() {
        // A number that is added to may well have changed, only not by enough.
        task.exprs.value(operator.effect_on(variable)?)?;
    }
    let mut ways = clues
        .ways(need)
        .into_iter()
        .filter(|way| way.iter().all(|&part| clues.may_hold(part)));
    let mut wanted = essentials(clues, need.want, ways.next()?);
    for other in ways {
        let others = essentials(clues, need.want, other);
        wanted.retain(|lacks| others.contains(lacks));
    }
    let names = Vec::from_iter(wanted.iter().map(|lacks| match lacks[..] {
        [_] => words.lacks(lacks),
        _ => format!("either {}", words.lacks(lacks)),
    }));
    let subject = words.need(need);
    let mut clause = match names.len() {
        0 => format!("no commands get the player as far as {subject}"),
        _ => format!(
            "{subject} needs {}, and no commands get the player there with all that it needs",
            listed(names, "and")
        ),
    };
    let mut culprit = words.culprit(operator);
    let musts = Vec::from_iter(
        wanted
            .iter()
            .filter(|lacks| lacks.len() == 1)
            .map(|lacks| lacks[0]),
    );
    if let Some(remark) = overweight(clues, &musts).or_else(|| spent_twice(clues, &musts)) {
        clause += &format!(" ({remark})");
    } else if let Some(rule) = words.deadline() {
        clause += &format!(" before {} ends the game", words::rule(words.world, rule));
        culprit = Some(Culprit::Entity(Entity::Rule(rule)));
    }
    Some((clause, culprit))
}

/// What the demands ask that is not so anyway. One lack of each list has to be made up for.
fn essentials(clues: &Clues<'_>, want: Want, mut demands: Vec<Expr>) -> Vec<Vec<Lack>> {
    let (task, exprs) = (&clues.model.task, &clues.model.task.exprs);
    let (mut essentials, mut next) = (Vec::new(), 0);
    while let Some(&demand) = demands.get(next) {
        next += 1;
        let parts = exprs.arguments(demand).iter().copied();
        let options = match exprs.op(demand) {
            Op::All if demand.is_negated() => parts
                .map(|part| !part)
                .filter(|&part| clues.may_hold(part))
                .collect(),
            Op::All => {
                demands.extend(Vec::from_iter(parts.filter(|part| !demands.contains(part))));
                continue;
            }
            _ => vec![demand],
        };
        if let [only] = options[..]
            && only != demand
        {
            demands.push(only);
            continue;
        }
        let mut alternatives = Alternatives::new(clues, Want::Win);
        options
            .into_iter()
            .for_each(|option| alternatives.add(option));
        let is_beside_the_point = |&lack: &Lack| {
            let variable = clues.variable_of(lack);
            variable == Some(task.here)
                || (variable.is_some() && variable == want.variable())
                || is_sure(clues, lack)
        };
        let lacks = alternatives.lacks;
        if !lacks.is_empty()
            && !lacks.iter().any(is_beside_the_point)
            && !essentials.contains(&lacks)
        {
            essentials.push(lacks);
        }
    }
    essentials
}

/// Whether it asks for the only value that a flag ever has.
fn is_sure(clues: &Clues<'_>, lack: Lack) -> bool {
    let Lack::Test(test) = lack else {
        return false;
    };
    matches!(clues.model.task.exprs.op(test), Op::Variable(flag) if !clues.may_be(flag, test.is_negated().into()))
}

fn overweight(clues: &Clues<'_>, lacks: &[Lack]) -> Option<String> {
    let (world, task) = (clues.words.world, &clues.model.task);
    let things = lacks.iter().filter_map(|lack| match *lack {
        Lack::Thing(place) => task.variables[place].aspect.thing(),
        _ => None,
    });
    let weight: u64 = things
        .map(|thing| u64::from(world.things[thing].weight))
        .sum();
    let capacity = world.player.capacity;
    if weight > capacity.max.into() {
        return Some(format!(
            "the things weigh {weight}, and the bag holds at most {}",
            capacity.max
        ));
    }
    (weight > capacity.min.into()).then(|| {
        format!(
            "the things weigh {weight}, and the bag may hold as little as {}",
            capacity.min
        )
    })
}

/// Two rules that each bring about one of the needs, and that both take the same thing away.
fn spent_twice(clues: &Clues<'_>, lacks: &[Lack]) -> Option<String> {
    let (words, task) = (clues.words, &clues.model.task);
    let mut prices = Vec::<(Var, Lack, RuleId)>::new();
    for &lack in lacks {
        for &number in clues
            .variable_of(lack)
            .map_or(&[][..], |variable| &clues.writers[variable])
        {
            let operator = &task.operators[number];
            let Some(rule) = operator.rule else {
                continue;
            };
            for &(place, value) in &operator.effects {
                let is_price = matches!(task.variables[place].aspect, Aspect::Place(_))
                    && task
                        .exprs
                        .value(value)
                        .is_some_and(|value| words.is_out_of_hand(value));
                let earlier = prices
                    .iter()
                    .find(|price| price.0 == place && price.1 != lack && price.2 != rule);
                if let Some(&(_, _, other)) = earlier {
                    let [one, other] = [other, rule].map(|rule| words::rule(words.world, rule));
                    return Some(format!(
                        "{one} and {other} each cost {}",
                        words.variable(place)
                    ));
                }
                prices.extend(is_price.then_some((place, lack, rule)));
            }
        }
    }
    None
}

/// How near a number comes to what a test that never holds asks of it, as the end of a clause.
pub(super) fn limit(clues: &Clues<'_>, test: Expr) -> Option<String> {
    let comparison = clues.words.comparison(test)?;
    let (mut least, mut most) = (0, 0);
    for variable in clues.model.task.exprs.support([test]) {
        let variable_of_task = &clues.model.task.variables[variable];
        let range = variable_of_task.range.clone();
        // A value just outside the range stands for all that the relaxation does not tell apart.
        let is_followed =
            range.end() - range.start() <= MOST_VALUES && !clues.may_be(variable, range.end() + 1);
        let mut values = range.filter(|&value| is_followed && clues.may_be(variable, value));
        let first = is_followed.then(|| values.next())??;
        least += first;
        most += values.next_back().unwrap_or(first);
    }
    if most <= comparison.bound && comparison.wants_more {
        Some(format!(", but it gets no higher than {most} by then"))
    } else if least >= comparison.bound && comparison.wants_less {
        Some(format!(", but it gets no lower than {least}"))
    } else {
        None
    }
}
