//! Which of the rules that ran made a turn fatal.

use crate::solve::model::Model;
use crate::solve::relaxation::Reach;
use crate::solve::replay::Replay;
use crate::task::{Aspect, Var};
use crate::world::logic::{Condition, Counter, Effect, Operand, flattened};
use crate::world::{Adventure, Pattern, RuleId, Stored};

pub(super) struct Blame {
    pub(super) rule: RuleId,
    /// The number that it took too far, if that was all the harm.
    pub(super) number: Option<Var>,
    /// Whether it counts the turns, or waits for a count.
    pub(super) is_timer: bool,
}

/// The first rule without whose changes the relaxation would still see a win. If it sees one
/// anyway, the rule that changed `missed`, which is the flag or thing that the reason ends with.
pub(super) fn blame(
    world: &Adventure,
    model: &Model,
    replay: &Replay,
    missed: Option<Var>,
) -> Option<Blame> {
    replay.last_rules.first()?;
    let (task, mut reach) = (&model.task, Reach::default());
    let [before, after] = [&replay.before.state, &replay.after].map(|it| task.observe(world, it));
    let is_number = |variable: Var| match task.variables[variable].aspect {
        Aspect::Variable(id) => !world.variables[id].is_flag,
        aspect => matches!(aspect, Aspect::Wounds | Aspect::Points),
    };
    let is_hopeless = model.is_hopeless(&after, &mut reach);
    let mut are_decisive = |variables: &[Var]| {
        if !is_hopeless {
            return missed.is_some_and(|one| variables.contains(&one) && !is_number(one));
        }
        let mut restored = after.clone();
        variables
            .iter()
            .for_each(|&one| restored[one] = before[one]);
        !variables.is_empty() && !model.is_hopeless(&restored, &mut reach)
    };
    replay.last_rules.iter().find_map(|&rule| {
        let is_its_work = |&one: &Var| {
            before[one] != after[one] && may_change(world, rule, task.variables[one].aspect)
        };
        let changed = Vec::from_iter((0..after.len()).filter(is_its_work));
        are_decisive(&changed).then_some(())?;
        let mut numbers = changed.into_iter().filter(|&one| is_number(one));
        let number = numbers.find(|&one| are_decisive(&[one]));
        let is_timer = is_constant(world, rule) && (number.is_some() || compares(world, rule));
        Some(Blame {
            rule,
            number,
            is_timer,
        })
    })
}

/// Whether the rule is tried after every command.
fn is_constant(world: &Adventure, rule: RuleId) -> bool {
    let rule = &world.rules[rule];
    rule.patterns.contains(&Pattern::Turn) || rule.follows_every_command()
}

fn compares(world: &Adventure, rule: RuleId) -> bool {
    let rule = &world.rules[rule];
    let inner = flattened(&rule.effects).filter_map(|effect| effect.reads().0);
    let mut compares = false;
    for condition in rule.condition.iter().chain(inner) {
        condition.for_each_test(&mut |test| compares |= matches!(test, Condition::Compare(..)));
    }
    compares
}

/// Whether an effect of the rule is about this part of the state, other than the player's room.
pub(super) fn may_change(world: &Adventure, id: RuleId, aspect: Aspect) -> bool {
    let may_be_it = |operand: &Operand| match *operand {
        Operand::Thing(thing) => aspect.thing() == Some(thing),
        other => matches!(other, Operand::Noun | Operand::Second | Operand::Actor),
    };
    let changes = |effect: &Effect| match (effect, aspect) {
        (
            Effect::SetFlag(id, _) | Effect::Set(id, _) | Effect::Add(Counter::Variable(id), _),
            _,
        ) => aspect == Aspect::Variable(*id),
        (Effect::SetProperty(property, ..), Aspect::Variable(id)) => {
            let mut values = world.properties[*property].own.values();
            values.any(|&value| value == Stored::Variable(id))
        }
        (Effect::Move(it, _) | Effect::Remove(it), Aspect::Place(_) | Aspect::Worn(_))
        | (Effect::Latch(_, it), Aspect::Open(_) | Aspect::Locked(_))
        | (Effect::Wake(it), Aspect::Awake(_)) => may_be_it(it),
        (Effect::Swap(one, other), Aspect::Place(_)) => may_be_it(one) || may_be_it(other),
        (Effect::Add(Counter::Health, _), Aspect::Wounds)
        | (Effect::Add(Counter::Score, _), Aspect::Points)
        | (Effect::RemoveSome(..), Aspect::Place(_)) => true,
        (
            Effect::Move(..) | Effect::Remove(_) | Effect::Swap(..),
            Aspect::Occupied(_) | Aspect::Vacancy(_),
        ) => true,
        (Effect::Try(..), _) => aspect.thing().is_some(),
        _ => false,
    };
    let rule = &world.rules[id];
    aspect == Aspect::Spent(id) || flattened(&rule.effects).any(changes)
}
