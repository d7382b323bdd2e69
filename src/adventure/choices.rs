//! The actions that are worth trying now. Listing them rolls no dice.

use std::cell::LazyCell;

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::rules::Trigger;
use super::verbs::offer_all;
use super::{Action, Grammar, Refusal, Slot, View};
use crate::lang::catalogue::verbs::IS_CLOSED;
use crate::world::logic::Named;
use crate::world::{Adventure, Cue, Noun, Pattern, Rule, RuleId, ThingId, Timing, Traits, Verb};

/// Pairs of things grow as the square of what is in sight, so a list this long gets no more of them.
pub(super) const ENOUGH_ACTIONS: usize = 100_000;

/// Rules times things grow as a square too. After this many steps of trying one on the other, an open
/// place is filled with no regard to `if` and `except`, and after as many again it is left empty.
const CAREFUL_STEPS: usize = 1_000_000;

type Nouns = SmallVec<[Option<Noun>; 8]>;

/// What filling the open places of patterns has cost in one list, and what need not be done again.
#[derive(Default)]
struct Effort {
    steps: usize,
    /// The openings that have named all that they can.
    exhausted: FxHashSet<Opening>,
}

/// All that decides which actions a pattern of a rule can name, but for `if` and `except`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Opening {
    timing: Timing,
    /// A noun that is left out stands for any.
    named: Action,
    /// Whether a first thing, and a second, that the verb can do without is filled in.
    noun_matters: bool,
    second_matters: bool,
}

impl Opening {
    fn has_open_place(self, world: &Adventure) -> bool {
        let Grammar { first, second } = self.named.verb.grammar(world);
        let is_filled = matches!(first, Slot::Thing | Slot::Direction)
            || (first == Slot::MaybeThing && self.noun_matters);
        let is_second_filled =
            second == Slot::Thing || (second == Slot::MaybeThing && self.second_matters);
        (is_filled && self.named.first.is_none())
            || (is_second_filled && self.named.second.is_none())
    }
}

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
        if self.world.index().has_barriers {
            actions.retain(|&action| self.barrier_to(action).is_none());
        }
        if self.world.has_rules() || self.world.vocabulary.verbs.len() > 0 {
            self.add_named_actions(&sight, actions);
            actions.extend(self.choices().map(Verb::Choose).map(Action::bare));
            drop_repeats(actions);
        }
        if self.world.vocabulary.two_words.is_some() {
            actions.retain(|action| self.world.vocabulary.understands(action.verb));
        }
    }

    /// Why the built-in checks would refuse the action.
    #[inline]
    pub(crate) fn refusal(self, action: Action) -> Option<Refusal<'a>> {
        match self.barrier_to(action) {
            Some(lid) => Some(Refusal::about(lid, &IS_CLOSED)),
            None => (action.verb.definition().check)(self, action).err(),
        }
    }

    /// Whether the action's things are in sight or, if it picks a choice, that is on offer.
    #[inline]
    pub(crate) fn can_name(self, action: Action) -> bool {
        match action.verb {
            Verb::Choose(picked) => self.choices().any(|choice| choice == picked),
            _ => action.things().all(|thing| self.is_in_sight(thing)),
        }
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
        let mut effort = Effort::default();
        for rule in rules.into_iter().filter(|&rule| !self.state.is_spent(rule)) {
            self.add_actions_of(&self.world.rules[rule], sight, &mut effort, actions);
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

    fn add_actions_of(
        self,
        rule: &Rule,
        sight: &[ThingId],
        effort: &mut Effort,
        actions: &mut Vec<Action>,
    ) {
        let mentions_noun = LazyCell::new(|| rule.mentions(Named::Noun));
        let mentions_second = LazyCell::new(|| rule.mentions(Named::Second));
        for &pattern in &rule.patterns {
            if let Pattern::Action {
                verb: Some(verb),
                first,
                second,
            } = pattern
                && rule.adds_to(verb, first, second)
                && verb.wildcard() != Some(verb)
                && verb.actor().is_none_or(|actor| self.is_in_sight(actor))
            {
                let opening = Opening {
                    timing: rule.timing,
                    named: Action {
                        verb,
                        first,
                        second,
                    },
                    noun_matters: first.is_none()
                        && (second.is_some() || *mentions_noun || *mentions_second),
                    second_matters: second.is_none() && *mentions_second,
                };
                if opening.has_open_place(self.world) {
                    let (actor, number) = (verb.actor(), opening.named.number());
                    View {
                        actor,
                        number,
                        ..self
                    }
                    .fill(rule, opening, sight, effort, actions);
                } else {
                    let (firsts, seconds) = self.nouns_for(opening, sight);
                    self.add_pairs(Some(rule), opening, &firsts, &seconds, actions);
                }
            }
        }
    }

    /// Adds what a pattern with an open place names.
    fn fill(
        self,
        rule: &Rule,
        opening: Opening,
        sight: &[ThingId],
        effort: &mut Effort,
        actions: &mut Vec<Action>,
    ) {
        if effort.steps > 2 * CAREFUL_STEPS || effort.exhausted.contains(&opening) {
            return;
        }
        // A `*` names a thing only while the rule could run for it. It names an exit anyway.
        let names_things = opening.named.verb.grammar(self.world).first != Slot::Direction;
        let condition = (rule.condition.as_ref())
            .filter(|_| rule.timing == Timing::Instead && names_things && !sight.is_empty());
        let mut tests = 0;
        condition.inspect(|condition| condition.for_each_test(&mut |_| tests += 1));
        let asks_of_pairs =
            rule.provisos.is_some() || condition.is_some_and(|test| test.mentions(Named::Second));
        let condition = condition.filter(|test| !test.mentions(Named::Second));
        effort.steps += tests;
        let asks_of_noun = condition.filter(|condition| condition.mentions(Named::Noun));
        if asks_of_noun.is_none() && condition.is_some_and(|test| !self.can_be(test, true)) {
            return;
        }
        let (mut firsts, seconds) = self.nouns_for(opening, sight);
        effort.steps += sight.len().max(firsts.len());
        effort.steps += asks_of_noun.map_or(0, |_| (tests * firsts.len()).min(CAREFUL_STEPS));
        if asks_of_pairs {
            let tests = tests
                + rule.patterns.len()
                + rule.provisos.as_ref().map_or(0, |all| all.except.len());
            effort.steps += (tests.saturating_mul(firsts.len() * seconds.len())).min(CAREFUL_STEPS);
        }
        let is_careful = effort.steps <= CAREFUL_STEPS;
        let asks_of_noun = asks_of_noun.filter(|_| is_careful);
        if let Some(condition) = asks_of_noun {
            firsts.retain(|noun| {
                let noun = noun.and_then(Noun::thing);
                View { noun, ..self }.can_be(condition, true)
            });
        }
        let excepting =
            Some(rule).filter(|_| is_careful && (asks_of_pairs || !rule.except.is_empty()));
        if excepting.is_none() && asks_of_noun.is_none() {
            effort.exhausted.insert(opening);
        }
        effort.steps += self.add_pairs(excepting, opening, &firsts, &seconds, actions);
    }

    /// What can stand in the two places of a pattern.
    fn nouns_for(self, opening: Opening, sight: &[ThingId]) -> (Nouns, Nouns) {
        let (named, grammar) = (opening.named, opening.named.verb.grammar(self.world));
        let mut firsts = self.fillers(grammar.first, named.first, opening.noun_matters, sight);
        let mut seconds = self.fillers(grammar.second, named.second, opening.second_matters, sight);
        if opening.timing == Timing::After && named.verb == Verb::GIVE {
            // Nearly every other pair would be refused, and there may be millions.
            let thing = |noun: &Option<Noun>| noun.and_then(Noun::thing);
            let receives = |receiver: ThingId| self.world.things[receiver].receives_gifts();
            seconds.retain(|noun| thing(noun).is_some_and(receives));
            firsts.retain(|noun| thing(noun).is_some_and(|gift| self.is_at_hand(gift)));
        }
        (firsts, seconds)
    }

    /// Leaves out those to which the rule in `excepting` does not apply, and says how many pairs it tried.
    fn add_pairs(
        self,
        excepting: Option<&Rule>,
        opening: Opening,
        firsts: &Nouns,
        seconds: &Nouns,
        actions: &mut Vec<Action>,
    ) -> usize {
        let is_named = |action: Action| {
            excepting.is_none_or(|rule| self.applies(rule, action, opening.second_matters))
                && (opening.timing == Timing::Instead || self.allows(action))
        };
        let are_many_pairs = matches!(seconds[..], [_, _, ..])
            || (firsts.len() > 1 && opening.named.second.is_some());
        let mut tried = 0;
        for &first in firsts {
            if are_many_pairs && (actions.len() >= ENOUGH_ACTIONS || tried > CAREFUL_STEPS) {
                break;
            }
            tried += seconds.len();
            for &second in seconds {
                let action = Action {
                    first,
                    second,
                    ..opening.named
                };
                let is_typeable = (first != second || action.thing().is_none())
                    && action.can_be_typed(self.world);
                if is_typeable && is_named(action) {
                    actions.push(second.map_or(action, |_| self.shortest_form(action)));
                }
            }
        }
        tried
    }

    /// Whether no exception or property keeps the rule from the action, nor a test of its pair.
    fn applies(self, rule: &Rule, action: Action, tests_pair: bool) -> bool {
        let trigger = Trigger::Action(action);
        let view = View {
            noun: action.thing(),
            second: action.other(),
            ..self
        };
        let condition =
            (rule.condition.as_ref()).filter(|_| tests_pair && rule.timing == Timing::Instead);
        !trigger.is_excepted(self.world, rule)
            && self.meets_proviso(trigger, rule)
            && condition.is_none_or(|condition| view.can_be(condition, true))
    }

    /// The action without a second noun that it would find by itself.
    pub(crate) fn shortest_form(self, action: Action) -> Action {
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
            (Slot::Thing | Slot::Direction, Some(Noun::Nothing)) => SmallVec::new(),
            (_, Some(Noun::Nothing)) => SmallVec::from_slice(&[None]),
            (Slot::Nothing, Some(Noun::Thing(_) | Noun::Subject(_))) => SmallVec::new(),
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
        let waits_for_rule = !verb.is_built_in() || matches!(verb, Verb::USE | Verb::GIVE);
        if self.timing == Timing::After {
            return waits_for_rule || second.is_some();
        }
        // `instead = "put"` with no effect only words a refusal, of every pair of things in sight.
        let takes_any_thing =
            verb.definition().grammar.first == Slot::Thing && (first, second) == (None, None);
        !takes_any_thing || !self.effects.is_empty() || self.once || self.menu.is_some()
    }
}
