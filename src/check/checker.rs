//! What the checker knows as it goes, and the steps that all its parts share.

use rustc_hash::FxHashMap;

use super::Scrutiny;
use super::names::{Ids, Meant, Scope, Sorts, Wanted, sort};
use super::parse::{Lexicon, Parsed, Parser};
use super::suggestions;
use crate::diagnostic::{
    Code, Problem, Problems, Quoted, Report, Severity, Sources, suggest_or_list,
};
use crate::format::model::WrittenCondition;
use crate::format::{Decode, Node, Slot, Str, Strings, Value};
use crate::logic::{Condition, Effect};
use crate::text::{catalogue, compass_words};
use crate::world::*;

/// A key that may be left out.
pub(super) type Given<'d, T> = Option<Slot<'d, T>>;

pub(super) struct Checker<'d> {
    pub(super) root: Node<'d>,
    pub(super) problems: Problems,
    pub(super) scrutiny: Scrutiny,
    /// Empty if `languages` is wrong, so that no text is judged by it.
    pub(super) languages: Vec<Language>,
    pub(super) ids: Ids<'d>,
    pub(super) nodes: Nodes<'d>,
    pub(super) lexicon: Lexicon<'d>,
    pub(super) regions: Arena<RegionId, Region>,
    pub(super) directions: Arena<DirectionId, Box<str>>,
    pub(super) subjects: Arena<SubjectId, Box<str>>,
    pub(super) is_read: Arena<VariableId, bool>,
    /// The room, thing or rule that is being checked, whose `allow` applies.
    pub(super) owner: Option<Node<'d>>,
    /// Each id that a `was` has claimed, and where.
    pub(super) former_ids: FxHashMap<&'d str, Node<'d>>,
    pub(super) trust: Trust,
}

/// Where each part of an adventure is written.
#[derive(Default)]
pub(super) struct Nodes<'d> {
    pub(super) rooms: Arena<RoomId, Node<'d>>,
    pub(super) regions: Arena<RegionId, Node<'d>>,
    pub(super) things: Arena<ThingId, Node<'d>>,
    pub(super) variables: Arena<VariableId, Node<'d>>,
    pub(super) rules: Arena<RuleId, Node<'d>>,
}

/// What errors have left whole. A check that rests on a broken part would only echo its error.
pub(super) struct Trust {
    /// The start, the exits, the endings and every effect.
    pub(super) map: bool,
    pub(super) player: bool,
    /// How many exits lead to a misspelled room, and are taken to lead to the room that was meant.
    pub(super) guessed_exits: usize,
}

impl<'d> Checker<'d> {
    pub(super) fn new(root: Node<'d>, problems: Problems, scrutiny: Scrutiny) -> Checker<'d> {
        Checker {
            root,
            trust: Trust {
                map: problems.errors() == 0,
                player: problems.errors() == 0,
                guessed_exits: 0,
            },
            problems,
            scrutiny,
            languages: Vec::new(),
            ids: Ids::default(),
            nodes: Nodes::default(),
            lexicon: Lexicon::default(),
            regions: Arena::default(),
            directions: Compass::ALL
                .iter()
                .map(|&compass| compass_words(compass)[0][0].into())
                .collect(),
            subjects: Arena::default(),
            is_read: Arena::default(),
            owner: None,
            former_ids: FxHashMap::default(),
        }
    }

    /// Reports a problem, unless it is a warning that the present owner allows.
    pub(super) fn report(&mut self, problem: Problem) {
        if problem.code.severity() == Severity::Error || !Self::is_allowed(problem.code, self.owner)
        {
            self.problems.push(problem);
        }
    }

    pub(super) fn is_allowed(code: Code, owner: Option<Node<'_>>) -> bool {
        let names_it = |entry: Node<'_>| entry.value() == Value::String(code.name());
        let allow = owner.and_then(|owner| owner.get("allow"));
        allow.is_some_and(|allow| names_it(allow) || allow.children().any(names_it))
    }

    pub(super) fn no_effect<T>(&mut self, key: Given<'d, T>, reason: &str, help: &'static str) {
        if let Some(key) = key {
            let message = format!("{} has no effect {reason}", Quoted(key.node.key()));
            self.report(Problem::new(Code::NoEffect, key.node.key_span(), message).help(help));
        }
    }

    /// Runs a step on which the map depends.
    pub(super) fn mapping<T>(&mut self, step: impl FnOnce(&mut Self) -> T) -> T {
        let errors = self.problems.errors();
        let result = step(self);
        self.trust.map &= self.problems.errors() == errors;
        result
    }

    /// `None` if the key is left out, or is wrong and has been reported.
    #[inline]
    pub(super) fn read<T: Decode<'d>>(&mut self, key: impl Into<Given<'d, T>>) -> Option<T> {
        key.into()?.read(&mut self.problems)
    }

    pub(super) fn flag(&mut self, key: Given<'d, bool>) -> bool {
        self.read(key).unwrap_or(false)
    }

    pub(super) fn number<T: Decode<'d> + Into<u32>>(
        &mut self,
        key: Given<'d, T>,
        default: u32,
    ) -> u32 {
        self.read(key).map_or(default, Into::into)
    }

    pub(super) fn strings(&mut self, key: impl Into<Given<'d, Strings<'d>>>) -> Vec<Str<'d>> {
        let Some(strings) = self.read(key) else {
            return Vec::new();
        };
        strings
            .iter()
            .filter_map(|string| self.read(string))
            .collect()
    }

    #[inline]
    pub(super) fn resolve(&mut self, name: Str<'d>, wanted: Wanted) -> Option<Meant> {
        let resolved = self.ids.resolve(name.text, wanted, &|| name.span());
        resolved.map_err(|problem| self.report(*problem)).ok()
    }

    pub(super) fn room_id(&mut self, name: Str<'d>) -> Option<RoomId> {
        self.resolve(name, Wanted::ROOM)?.entity?.room()
    }

    pub(super) fn thing_id(&mut self, key: Given<'d, Str<'d>>, wanted: Wanted) -> Option<ThingId> {
        let name = self.read(key)?;
        self.resolve(name, wanted)?.entity?.thing()
    }

    /// Runs one of the parsers on a string, and reports its problems where they stand in the file.
    pub(super) fn parse<T>(
        &mut self,
        string: Str<'d>,
        code: Code,
        grammar: impl FnOnce(&mut Parser<'_>, &Lexicon<'_>) -> Parsed<T>,
    ) -> Option<T> {
        let mut parser = Parser::new(string.text, &self.ids, code);
        let parsed = grammar(&mut parser, &self.lexicon)
            .ok()
            .filter(|_| parser.problems.is_empty());
        for variable in parser.variables_read {
            self.is_read[variable] = true;
        }
        for mut problem in parser.problems {
            problem.span = if problem.span.is_empty() {
                string.node.span()
            } else {
                string.node.span_within(problem.span.range())
            };
            self.problems.push(problem);
        }
        parsed
    }

    pub(super) fn condition(
        &mut self,
        key: Given<'d, WrittenCondition<'d>>,
        may_roll: bool,
    ) -> Option<Condition> {
        match self.read(key)? {
            WrittenCondition::Constant(holds) => Some(Condition::Constant(holds)),
            WrittenCondition::Written(string) => {
                self.parse(string, Code::BadCondition, |parser, _| {
                    parser.condition(may_roll)
                })
            }
        }
    }

    /// A `dark` or a `light`, which is `None` if it never holds.
    pub(super) fn sometimes(
        &mut self,
        key: Given<'d, WrittenCondition<'d>>,
    ) -> Option<Box<Condition>> {
        self.condition(key, false)
            .filter(|condition| *condition != Condition::Constant(false))
            .map(Box::new)
    }

    pub(super) fn effects(&mut self, key: Given<'d, Strings<'d>>) -> Box<[Effect]> {
        self.mapping(|checker| {
            let strings = checker.strings(key).into_iter();
            strings
                .filter_map(|string| {
                    checker.parse(string, Code::BadEffect, |parser, _| parser.effect())
                })
                .collect()
        })
    }

    /// The warnings that an `allow` names.
    pub(super) fn allow(&mut self, key: Given<'d, Strings<'d>>) -> Vec<Code> {
        let mut codes = Vec::new();
        for name in self.strings(key) {
            let known = Code::ALL.iter().find(|code| code.name() == name.text);
            let (message, help) = match known {
                Some(&code) if code.severity() == Severity::Warning => {
                    codes.extend((!codes.contains(&code)).then_some(code));
                    continue;
                }
                Some(_) => (
                    "is an error, which cannot be allowed",
                    "remove it from `allow`, and mend the error".to_owned(),
                ),
                None => (
                    "is not the code of a warning",
                    suggest_or_list(name.text, Code::warnings().map(Code::name)),
                ),
            };
            self.report(
                Problem::new(
                    Code::NoEffect,
                    name.span(),
                    format!("{} {message}", Quoted(name.text)),
                )
                .help(help),
            );
        }
        codes
    }

    pub(super) fn into_report(self, sources: &Sources) -> Report {
        let nodes = &self.nodes;
        let declared = [
            nodes.rooms.values(),
            nodes.regions.values(),
            nodes.things.values(),
            nodes.variables.values(),
        ];
        let ids = declared
            .into_iter()
            .flatten()
            .filter_map(|node| Some((node.key(), self.ids.declared(node.key())?.sorts)));
        let own_verbs = self
            .root
            .get("verbs")
            .into_iter()
            .flat_map(Node::children)
            .map(Node::key);
        fn tagged<'a>(
            names: impl IntoIterator<Item = &'a str>,
            sorts: Sorts,
        ) -> impl Iterator<Item = (&'a str, Sorts)> {
            names.into_iter().map(move |name| (name, sorts))
        }
        let names = ids
            .chain(tagged(
                self.directions.values().map(|name| &**name),
                sort::DIRECTION,
            ))
            .chain(tagged(
                self.subjects.values().map(|name| &**name),
                sort::SUBJECT,
            ))
            .chain(tagged(own_verbs, sort::VERB))
            .chain(tagged(
                Verb::built_in_ids().map(|id| -> &str { id }),
                sort::VERB,
            ))
            .chain(tagged(["enter", "defeat", "start", "turn"], sort::VERB))
            .chain(tagged(
                catalogue::all().map(|message| -> &str { message.key }),
                sort::MESSAGE,
            ));
        self.problems
            .into_report(sources, suggestions::among(names))
    }
}
