//! Patterns of actions, compared with each other and not with what a player typed.

use crate::adventure::{Action, Slot};
use crate::world::{Adventure, Cue, Noun, Pattern, Rule, RuleId, ThingId, Timing, Verb};

/// A set of actions. A part that is `None` stands for anything.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Shape {
    pub(super) verb: Option<Verb>,
    pub(super) first: Option<Noun>,
    pub(super) second: Option<Noun>,
}

impl Shape {
    pub(super) fn of(pattern: &Pattern) -> Option<Shape> {
        match *pattern {
            Pattern::Action {
                verb,
                first,
                second,
            } => Some(Shape {
                verb,
                first,
                second,
            }),
            _ => None,
        }
    }

    pub(super) fn on(verb: Verb, thing: ThingId) -> Shape {
        Action::on(verb, thing).into()
    }

    pub(super) fn thing(self) -> Option<ThingId> {
        self.first?.thing()
    }

    pub(super) fn other(self) -> Option<ThingId> {
        self.second?.thing()
    }

    /// The things that must be in sight, which a topic need not be.
    pub(super) fn things(self) -> impl Iterator<Item = ThingId> + Clone {
        let may_be_topic = self.verb.is_none_or(|verb| verb == Verb::ASK);
        [self.thing(), self.other().filter(|_| !may_be_topic)]
            .into_iter()
            .flatten()
    }

    /// Whether some action might have both shapes.
    pub(super) fn overlaps(self, other: Shape) -> bool {
        fn agree<T: PartialEq>(one: Option<T>, other: Option<T>) -> bool {
            one.is_none() || other.is_none() || one == other
        }
        agree(self.verb, other.verb)
            && agree(self.first, other.first)
            && agree(self.second, other.second)
    }

    /// Whether every action of the other shape has this one.
    pub(super) fn covers(self, other: Shape) -> bool {
        (self.verb.is_none() || self.verb == other.verb)
            && (self.first.is_none() || self.first == other.first)
            && (self.second.is_none() || self.second == other.second)
    }

    /// Whether the shape needs a first thing, and any will do.
    pub(super) fn takes_any_thing(self, world: &Adventure) -> bool {
        let needs_one =
            |verb: Verb| self.second.is_some() || verb.grammar(world).first == Slot::Thing;
        self.first.is_none() && self.verb.is_none_or(needs_one)
    }

    /// Whether the game may add a second noun to such an action: a holder, or a key.
    pub(super) fn may_be_completed(self) -> bool {
        matches!(
            self.verb,
            None | Some(Verb::TAKE | Verb::LOCK | Verb::UNLOCK)
        )
    }

    /// Whether an action of this shape can change the game with no rule to help it.
    pub(super) fn works_by_itself(self, world: &Adventure) -> bool {
        let thing = self.thing().map(|thing| &world.things[thing]);
        match self.verb {
            None | Some(Verb::GO | Verb::REST) => true,
            Some(Verb::TAKE | Verb::DROP | Verb::PUT | Verb::GIVE) => {
                thing.is_none_or(|thing| thing.is_portable())
            }
            Some(Verb::OPEN | Verb::CLOSE | Verb::LOCK | Verb::UNLOCK) => {
                thing.is_none_or(|thing| thing.lid.is_some() || thing.storage.is_some())
            }
            Some(Verb::WEAR | Verb::UNWEAR) => thing.is_none_or(|thing| thing.clothing.is_some()),
            Some(Verb::USE) => thing.is_none_or(|thing| thing.heals.is_some()),
            Some(Verb::ATTACK) => thing.is_none_or(|thing| thing.monster().is_some()),
            Some(_) => false,
        }
    }

    /// The `instead` rules that might catch an action with just these nouns, in the file's order.
    pub(super) fn interceptors(self, world: &Adventure) -> Vec<RuleId> {
        let things = [self.thing(), self.other()]
            .into_iter()
            .flatten()
            .map(Cue::Thing);
        let cues = things.chain([Cue::Verb(self.verb), Cue::Verb(None)]);
        let filed = cues.flat_map(|cue| world.index().rules(Timing::Instead, cue));
        let mut rules: Vec<RuleId> = filed
            .copied()
            .filter(|&rule| shapes(&world.rules[rule]).any(|shape| shape.overlaps(self)))
            .collect();
        rules.sort_unstable();
        rules.dedup();
        rules
    }
}

impl From<Action> for Shape {
    fn from(action: Action) -> Shape {
        Shape {
            verb: Some(action.verb),
            first: action.first,
            second: action.second,
        }
    }
}

pub(super) fn shapes(rule: &Rule) -> impl Iterator<Item = Shape> + Clone {
    rule.patterns.iter().filter_map(Shape::of)
}

pub(super) fn exceptions(rule: &Rule) -> impl Iterator<Item = Shape> + Clone {
    rule.except.iter().filter_map(Shape::of)
}
