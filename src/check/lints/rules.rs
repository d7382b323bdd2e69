//! Rules that never run.

use rustc_hash::{FxHashMap, FxHashSet};

use super::*;
use crate::diagnostic::Quoted;
use crate::world::logic::Condition;
use crate::world::{Area, Noun, Pattern, Rule, RuleId, ThingId, Timing, Verb};

/// A rule with more is taken to hide nothing, since each later pattern would be tried against all.
const MOST_EXCEPTIONS: usize = 32;

/// What the player does on the way to another action, unseen by a `*`.
const STEPS: [Verb; 5] = [
    Verb::OPEN,
    Verb::CLOSE,
    Verb::UNLOCK,
    Verb::UNWEAR,
    Verb::GET_OUT,
];

const USE_INSTEAD: &str =
    "`after` follows only an action that succeeds; to answer the attempt, use `instead`";

impl Checker<'_> {
    /// A `turn` rule runs after every action, so no action can be excepted from it.
    pub(super) fn lint_exceptions(&mut self, adventure: &Adventure) {
        let is_action = |pattern: &Pattern| matches!(pattern, Pattern::Action { .. });
        for (id, rule) in adventure.rules.iter() {
            if rule.except.iter().any(is_action) && !rule.patterns.iter().any(is_action) {
                self.warn(
                    Entity::Rule(id),
                    Code::NoEffect,
                    format!(
                        "{} does not wait for an action, so `except` cannot take one away",
                        Quoted(&rule.id)
                    ),
                    "to run after every action but these, write `after = \"*\"`",
                );
            }
        }
    }

    pub(super) fn lint_rules(&mut self, adventure: &Adventure) {
        if !adventure.has_rules() {
            return;
        }
        let mut replacements = Replacements::default();
        let happenings = Happenings::in_world(adventure);
        for timing in [Timing::Instead, Timing::After] {
            for (id, rule) in adventure
                .rules
                .iter()
                .filter(|(_, rule)| rule.timing == timing)
            {
                match replacements.hider_of(adventure, id) {
                    Some(first) => self.warn_of_hidden(id, first, timing),
                    None => self.lint_patterns(id, rule, &happenings),
                }
            }
        }
    }

    fn warn_of_hidden(&mut self, hidden: RuleId, first: RuleId, timing: Timing) {
        let [node, first_node] = [hidden, first].map(|id| self.nodes.rules[id]);
        let (reason, help) = match timing {
            Timing::Instead => (
                "always comes first",
                "put the more particular rule first, or give the earlier one an `if` or an `except`",
            ),
            Timing::After | Timing::Topic | Timing::Choice => (
                "always replaces the action",
                "an action that is replaced does not succeed; join the two rules, or give that one an `if`",
            ),
        };
        let [name, first_name] = [node, first_node].map(|node| Quoted(node.key()));
        let message = format!("{name} never runs, because {first_name} {reason}");
        let problem = Problem::new(Code::HiddenRule, node.key_span(), message)
            .related(first_node.key_span(), "this rule matches first");
        self.warn_of(node, problem.help(help));
    }

    /// Warns of the first pattern that can never set its rule off.
    fn lint_patterns(&mut self, id: RuleId, rule: &Rule, happenings: &Happenings<'_>) {
        let exceptions = FxHashSet::from_iter(rule.except.iter().copied());
        let obstacle = |&pattern: &Pattern| match rule.timing {
            _ if is_excepted(happenings.world, pattern, &exceptions) => Some((
                "`except` takes away all that the pattern matches".to_owned(),
                "a `*` and an empty place both match anything, or nothing; name the things in `except`",
            )),
            Timing::After => happenings.obstacle(pattern),
            Timing::Instead | Timing::Topic | Timing::Choice => None,
        };
        let mut obstacles = rule.patterns.iter().map(obstacle).enumerate();
        let Some((position, (reason, help))) = obstacles.find_map(|(at, cause)| Some((at, cause?)))
        else {
            return;
        };
        let has_others = position > 0 || obstacles.any(|(_, cause)| cause.is_none());
        let scope = if has_others { " for this pattern" } else { "" };
        let message = format!("{} never runs{scope}: {reason}", Quoted(&rule.id));
        let node = self.nodes.rules[id];
        let patterns = node.get("instead").or(node.get("after")).unwrap_or(node);
        let span = patterns.children().nth(position).unwrap_or(patterns).span();
        let key = (help == USE_INSTEAD && !has_others).then(|| patterns.key_span());
        let help = Help::new(help).making(key.map(|key| (key, "instead".to_owned())));
        self.warn_of(
            node,
            Problem::new(Code::NeverRuns, span, message).help(help),
        );
    }
}

fn is_excepted(world: &Adventure, pattern: Pattern, exceptions: &FxHashSet<Pattern>) -> bool {
    let is_in_region = |exception: &Pattern| match (pattern, *exception) {
        (Pattern::Enter(Some(Area::Room(room))), Pattern::Enter(Some(Area::Region(region)))) => {
            world.regions[region].contains(room)
        }
        _ => false,
    };
    !exceptions.is_empty()
        && (widenings(pattern).any(|wider| exceptions.contains(&wider))
            || (exceptions.len() <= MOST_EXCEPTIONS && exceptions.iter().any(is_in_region)))
}

/// What can happen in a world at all, and so be followed by a rule.
struct Happenings<'a> {
    world: &'a Adventure,
    /// The direction of each exit, and each topic with its character.
    nouns: FxHashSet<(Option<ThingId>, Noun)>,
    has_monster: bool,
}

impl<'a> Happenings<'a> {
    fn in_world(world: &'a Adventure) -> Happenings<'a> {
        let exits = world.rooms.values().flat_map(|room| &room.exits);
        let topics = (world.things.iter()).flat_map(|(id, thing)| {
            thing
                .topics()
                .iter()
                .map(move |topic| (Some(id), topic.about))
        });
        let directions = exits.map(|exit| (None, Noun::Direction(exit.direction)));
        Happenings {
            world,
            nouns: directions.chain(topics).collect(),
            has_monster: world.things.values().any(|thing| thing.monster().is_some()),
        }
    }

    fn obstacle(&self, pattern: Pattern) -> Option<Cause> {
        match pattern {
            Pattern::Action {
                verb,
                first,
                second,
            } => {
                let (culprit, fault) = self.refusal(verb?, first, second)?;
                let reason = format!("{} {fault}", Quoted(&culprit.id(self.world)));
                Some((reason, USE_INSTEAD))
            }
            Pattern::Defeat(_) if !self.has_monster => Some((
                "the world has no monster".to_owned(),
                "add one to `monsters`, or remove the rule",
            )),
            Pattern::Defeat(_)
            | Pattern::Enter(_)
            | Pattern::Leave(_)
            | Pattern::Start
            | Pattern::Turn => None,
        }
    }

    /// The noun for which the engine refuses the action in every state, and what it lacks.
    fn refusal(
        &self,
        verb: Verb,
        first: Option<Noun>,
        second: Option<Noun>,
    ) -> Option<(Noun, &'static str)> {
        if let Some(actor) = verb.actor() {
            return Some((
                Noun::Thing(actor),
                "refuses every order that no rule replaces",
            ));
        }
        let [thing, other] = [first, second].map(|noun| Some(&self.world.things[noun?.thing()?]));
        let of_first = || match (verb, thing) {
            (Verb::GO, _) if !self.nouns.contains(&(None, first?)) => Some("is no room's exit"),
            (_, None) => None,
            (Verb::TAKE | Verb::DROP | Verb::PUT | Verb::GIVE, Some(thing))
                if !thing.is_portable() =>
            {
                Some("cannot be carried about")
            }
            (Verb::OPEN, Some(thing)) if thing.lid.is_none() && thing.storage.is_none() => {
                Some("cannot be opened")
            }
            (Verb::CLOSE, Some(thing)) if thing.lid.is_none() => Some("cannot be closed"),
            (Verb::LOCK | Verb::UNLOCK, Some(thing)) if thing.key().is_none() => {
                Some("has no `key`")
            }
            (Verb::WEAR | Verb::UNWEAR, Some(thing)) if thing.clothing.is_none() => {
                Some("is not wearable")
            }
            (_, Some(_))
                if verb.refuses_by_default(self.world)
                    && !verb.acts_on(self.world, first?.thing()?) =>
            {
                Some(match verb {
                    Verb::EAT => "is not `edible`",
                    Verb::DRINK => "is not `drinkable`",
                    Verb::GET_IN | Verb::GET_OUT => "is not `enterable`",
                    _ => "is not `switchable`",
                })
            }
            (Verb::ATTACK, Some(thing)) if thing.monster().is_none() => Some("is not a monster"),
            (Verb::TALK | Verb::ASK, Some(thing)) if !thing.is_character() => {
                Some("is not a character")
            }
            _ => None,
        };
        let of_second = || match verb {
            Verb::PUT if other?.storage.is_none() => Some("is neither a container nor a surface"),
            Verb::GIVE if !other?.receives_gifts() => Some("is neither a character nor a monster"),
            Verb::LOCK | Verb::UNLOCK if thing?.key() != Some(second?.thing()?) => {
                Some("is not its key")
            }
            Verb::ASK if !self.nouns.contains(&(Some(first?.thing()?), second?)) => {
                Some("is not among the character's `topics`")
            }
            _ => None,
        };
        first.zip(of_first()).or_else(|| second.zip(of_second()))
    }
}

/// The `instead` rules that are sure to run once they match and their condition holds.
#[derive(Default)]
struct Replacements<'a> {
    /// A condition may be long, so the first rule that has it stands for it.
    conditions: FxHashMap<&'a Condition, RuleId>,
    by_pattern: FxHashMap<(Pattern, Option<RuleId>), RuleId>,
}

impl<'a> Replacements<'a> {
    /// A rule among those so far that keeps this one from ever running. Then adds this one.
    ///
    /// Only the first `instead` rule that matches and holds is run, so a rule is hidden if each of
    /// its patterns falls under an earlier rule with no condition, or with the same one.
    fn hider_of(&mut self, adventure: &'a Adventure, id: RuleId) -> Option<RuleId> {
        let rule = &adventure.rules[id];
        let is_instead = rule.timing == Timing::Instead;
        let condition = (rule.condition.as_ref())
            .filter(|condition| is_instead && **condition != Condition::Constant(true))
            .map(|condition| *self.conditions.entry(condition).or_insert(id));
        let hider = |&pattern: &Pattern| {
            let makes_no_exception = |other: &RuleId| {
                let mut exceptions = adventure.rules[*other].except.iter();
                !exceptions.any(|&exception| overlap(exception, pattern))
            };
            let is_step = verb_of(pattern).is_some_and(|verb| STEPS.contains(&verb));
            widenings(pattern)
                .filter(|&wider| !is_step || verb_of(wider).is_some())
                .flat_map(|wider| [(wider, None), (wider, condition)])
                .filter_map(|key| self.by_pattern.get(&key).copied())
                .filter(makes_no_exception)
                .min()
        };
        let hiders: Option<Vec<RuleId>> = rule.patterns.iter().map(hider).collect();
        if is_instead
            && !rule.once
            && !rolls(rule)
            && rule.provisos.is_none()
            && rule.except.len() <= MOST_EXCEPTIONS
        {
            for &pattern in &rule.patterns {
                let kept = self.by_pattern.entry((pattern, condition)).or_insert(id);
                if rule.except.is_empty() && !adventure.rules[*kept].except.is_empty() {
                    *kept = id;
                }
            }
        }
        hiders?.first().copied()
    }
}

fn verb_of(pattern: Pattern) -> Option<Verb> {
    match pattern {
        Pattern::Action { verb, .. } => verb,
        _ => None,
    }
}

fn rolls(rule: &Rule) -> bool {
    let mut rolls = false;
    if let Some(condition) = &rule.condition {
        condition.for_each_test(&mut |test| rolls |= matches!(test, Condition::Chance(_)));
    }
    rolls
}

/// The pattern with any of its parts replaced by `*`.
fn widenings(pattern: Pattern) -> impl Iterator<Item = Pattern> {
    (0..8).map(move |kept| match pattern {
        Pattern::Action {
            verb,
            first,
            second,
        } => Pattern::Action {
            verb: verb
                .filter(|_| kept & 1 != 0)
                .or(verb.and_then(Verb::wildcard)),
            first: first.filter(|_| kept & 2 != 0),
            second: second.filter(|_| kept & 4 != 0),
        },
        Pattern::Enter(area) => Pattern::Enter(area.filter(|_| kept != 0)),
        Pattern::Leave(area) => Pattern::Leave(area.filter(|_| kept != 0)),
        Pattern::Defeat(monster) => Pattern::Defeat(monster.filter(|_| kept != 0)),
        Pattern::Start | Pattern::Turn => pattern,
    })
}

/// Whether some action matches both.
fn overlap(one: Pattern, other: Pattern) -> bool {
    fn agree<T: PartialEq>(one: Option<T>, other: Option<T>) -> bool {
        one.is_none() || other.is_none() || one == other
    }
    match (one, other) {
        (
            Pattern::Action {
                verb,
                first,
                second,
            },
            Pattern::Action {
                verb: other_verb,
                first: other_first,
                second: other_second,
            },
        ) => {
            (verb == other_verb
                || verb.is_some_and(|verb| verb.is_matched_by(other_verb))
                || other_verb.is_some_and(|other| other.is_matched_by(verb)))
                && agree(first, other_first)
                && agree(second, other_second)
        }
        _ => false,
    }
}
