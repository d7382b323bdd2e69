//! The actions that are worth trying now. Listing them rolls no dice.

use smallvec::SmallVec;

use super::verbs::offer_all;
use super::{Action, Refusal, Slot, View};
use crate::world::{Cue, Noun, Pattern, Rule, RuleId, ThingId, Timing, Traits, Verb};

/// Pairs of things grow as the square of what is in sight, so a list this long gets no more of them.
pub(super) const ENOUGH_ACTIONS: usize = 100_000;

impl<'a> View<'a> {
    /// Fills `actions` with those that pass the built-in checks, and those that a rule names.
    pub(crate) fn list_actions(self, actions: &mut Vec<Action>) {
        actions.clear();
        if self.state.hero.ending.is_some() {
            return;
        }
        let traits = &self.world.index().traits;
        let mut sight = SmallVec::<[ThingId; 32]>::new();
        let mut present = Traits::ANY;
        self.each_thing_in_sight(|thing| {
            sight.push(thing);
            present = present.and(traits[thing]);
        });
        offer_all(self, &sight, present, actions);
        if self.world.has_rules() || self.world.vocabulary.verbs.len() > 0 {
            self.add_named_actions(&sight, actions);
            drop_repeats(actions);
        }
    }

    /// Why the built-in checks would refuse the action.
    pub(crate) fn refusal(self, action: Action) -> Option<Refusal<'a>> {
        (action.verb.definition().check)(self, action).err()
    }

    pub(crate) fn allows(self, action: Action) -> bool {
        self.refusal(action).is_none()
    }

    fn add_named_actions(self, sight: &[ThingId], actions: &mut Vec<Action>) {
        let index = self.world.index();
        let about = |thing: &ThingId| {
            [Timing::Instead, Timing::After].map(|timing| index.rules(timing, Cue::Thing(*thing)))
        };
        let rules = sight
            .iter()
            .flat_map(about)
            .flatten()
            .chain(&index.general_rules);
        let mut distinct = ENOUGH_ACTIONS / 4;
        for &rule in rules.filter(|&&rule| !self.state.is_spent(rule)) {
            self.add_actions_of(rule, sight, actions);
            // Many rules may each name every thing in sight.
            if actions.len() > 2 * distinct {
                drop_repeats(actions);
                distinct = distinct.max(actions.len());
            }
        }
        let own_verbs = self.world.vocabulary.verbs.ids().map(Verb::Own);
        actions.extend(
            own_verbs
                .filter(|verb| verb.grammar(self.world).first != Slot::Thing)
                .map(Action::bare),
        );
    }

    fn add_actions_of(self, id: RuleId, sight: &[ThingId], actions: &mut Vec<Action>) {
        let rule = &self.world.rules[id];
        for &pattern in &rule.patterns {
            let Pattern::Action {
                verb: Some(verb),
                first,
                second,
            } = pattern
            else {
                continue;
            };
            // An `after` rule adds nothing to a verb that offers all that it can do.
            let waits_for_rule = matches!(verb, Verb::Own(_) | Verb::USE | Verb::GIVE);
            if rule.timing == Timing::After && second.is_none() && !waits_for_rule {
                continue;
            }
            let grammar = verb.grammar(self.world);
            let noun_matters = first.is_none() && (second.is_some() || rule.mentions_noun());
            let seconds = self.fillers(grammar.second, second, false, sight);
            for &first in &self.fillers(grammar.first, first, noun_matters, sight) {
                if seconds.len() > 1 && actions.len() >= ENOUGH_ACTIONS {
                    break;
                }
                for &second in &seconds {
                    let action = Action {
                        verb,
                        first,
                        second,
                    };
                    let is_typeable = first.is_some() && first != second || second.is_none();
                    if is_typeable && self.is_named_by(rule, action) {
                        actions.push(second.map_or(action, |_| self.shortest_form(action)));
                    }
                }
            }
        }
    }

    fn is_named_by(self, rule: &Rule, action: Action) -> bool {
        let is_excepted = rule.except.iter().any(|&pattern| action.matches(pattern));
        !is_excepted && (rule.timing == Timing::Instead || self.allows(action))
    }

    /// The action without a second noun that it would find by itself.
    fn shortest_form(self, action: Action) -> Action {
        let short = action.with(None);
        if action.verb.definition().complete(self, short) == action {
            short
        } else {
            action
        }
    }

    /// What can stand in a place of a pattern. `matters` is whether to fill an optional one.
    fn fillers(
        self,
        slot: Slot,
        named: Option<Noun>,
        matters: bool,
        sight: &[ThingId],
    ) -> SmallVec<[Option<Noun>; 8]> {
        let things = sight.iter().map(|&thing| Some(Noun::Thing(thing)));
        match (slot, named) {
            (Slot::Nothing, Some(_)) => SmallVec::new(),
            (Slot::Thing | Slot::MaybeThing, Some(Noun::Thing(thing)))
                if !self.is_in_sight(thing) =>
            {
                SmallVec::new()
            }
            (Slot::Thing, None) => things.collect(),
            (Slot::MaybeThing, None) if matters => things.chain([None]).collect(),
            (Slot::Direction, None) => {
                let exits = self.world.rooms[self.here()]
                    .exits
                    .iter()
                    .filter(|exit| self.is_listed(exit));
                exits
                    .map(|exit| Some(Noun::Direction(exit.direction)))
                    .collect()
            }
            _ => SmallVec::from_slice(&[named]),
        }
    }
}

fn drop_repeats(actions: &mut Vec<Action>) {
    actions.sort_unstable();
    actions.dedup();
}

impl Rule {
    /// Whether what the rule does can depend on `noun`.
    pub(crate) fn mentions_noun(&self) -> bool {
        self.condition
            .as_ref()
            .is_some_and(|condition| condition.mentions_noun())
            || self.effects.iter().any(|effect| effect.mentions_noun())
    }
}
