//! The actions that are worth trying now. Listing them rolls no dice.

use smallvec::SmallVec;

use super::verbs::offer_all;
use super::{Action, Refusal, Slot, View};
use crate::world::{Cue, Noun, Pattern, Rule, RuleId, ThingId, Timing, Traits, Verb};

/// Pairs of things grow as the square of what is in sight, so a list this long gets no more of them.
pub(super) const ENOUGH_ACTIONS: usize = 100_000;

type Nouns = SmallVec<[Option<Noun>; 8]>;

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
        let particular = sight.iter().flat_map(about).flatten();
        let mut rules =
            SmallVec::<[RuleId; 32]>::from_iter(particular.chain(&index.general_rules).copied());
        // A rule is filed under each thing that it names.
        rules.sort_unstable();
        rules.dedup();
        let mut distinct = ENOUGH_ACTIONS / 4;
        for rule in rules.into_iter().filter(|&rule| !self.state.is_spent(rule)) {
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
            if let Pattern::Action {
                verb: Some(verb),
                first,
                second,
            } = pattern
                && rule.adds_to(verb, first, second)
            {
                let (firsts, seconds) = self.nouns_for(rule, verb, first, second, sight);
                self.add_pairs(rule, verb, &firsts, &seconds, actions);
            }
        }
    }

    /// What can stand in the two places of a pattern.
    fn nouns_for(
        self,
        rule: &Rule,
        verb: Verb,
        first: Option<Noun>,
        second: Option<Noun>,
        sight: &[ThingId],
    ) -> (Nouns, Nouns) {
        let grammar = verb.grammar(self.world);
        let noun_matters = first.is_none() && (second.is_some() || rule.mentions_noun());
        let mut firsts = self.fillers(grammar.first, first, noun_matters, sight);
        let mut seconds = self.fillers(grammar.second, second, false, sight);
        let thing = |noun: &Option<Noun>| noun.and_then(Noun::thing);
        let leaves_open = |named: Option<Noun>, nouns: &Nouns| {
            named.is_none() && nouns.first().and_then(thing).is_some()
        };
        if rule.timing == Timing::After && verb == Verb::GIVE {
            // Nearly every other pair would be refused, and there may be millions.
            let receives = |receiver: ThingId| self.world.things[receiver].receives_gifts();
            seconds.retain(|noun| thing(noun).is_some_and(receives));
            firsts.retain(|noun| thing(noun).is_some_and(|gift| self.is_at_hand(gift)));
        } else if rule.timing == Timing::Instead
            && let Some(condition) = &rule.condition
            && (leaves_open(first, &firsts) || leaves_open(second, &seconds))
        {
            // A `*` names a thing only while the rule could run for it.
            firsts.retain(|noun| {
                View {
                    noun: thing(noun),
                    ..self
                }
                .can_be(condition, true)
            });
        }
        (firsts, seconds)
    }

    fn add_pairs(
        self,
        rule: &Rule,
        verb: Verb,
        firsts: &Nouns,
        seconds: &Nouns,
        actions: &mut Vec<Action>,
    ) {
        for &first in firsts {
            if seconds.len() > 1 && actions.len() >= ENOUGH_ACTIONS {
                break;
            }
            for &second in seconds {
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
    fn fillers(self, slot: Slot, named: Option<Noun>, matters: bool, sight: &[ThingId]) -> Nouns {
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
    /// Whether a pattern of the rule can name an action that the verb does not offer by itself.
    fn adds_to(&self, verb: Verb, first: Option<Noun>, second: Option<Noun>) -> bool {
        let waits_for_rule = matches!(verb, Verb::Own(_) | Verb::USE | Verb::GIVE);
        if self.timing == Timing::After {
            return waits_for_rule || second.is_some();
        }
        // `instead = "put"` with no effect only words a refusal, of every pair of things in sight.
        let takes_any_thing =
            verb.definition().grammar.first == Slot::Thing && (first, second) == (None, None);
        !takes_any_thing || !self.effects.is_empty() || self.once
    }

    /// Whether what the rule does can depend on `noun`.
    pub(crate) fn mentions_noun(&self) -> bool {
        self.condition
            .as_ref()
            .is_some_and(|condition| condition.mentions_noun())
            || self.effects.iter().any(|effect| effect.mentions_noun())
    }
}
