//! What the checker knows as it goes, and the steps that all its parts share.

use rustc_hash::{FxHashMap, FxHashSet};

use super::allow::Allowances;
use super::edition::edition_of;
use super::names::{Ids, Meant, Namespace, Reference, Scope, Wanted};
use super::parse::{Lexicon, Parsed, Parser};
use crate::diagnostic::{Code, Help, Problem, Problems, Quoted, Target, invisible_character};
use crate::format::model::{BranchKeys, ChoiceKeys, Effects, WrittenCondition, WrittenEffect};
use crate::format::{Decode, Node, Slot, Str, Strings, Table};
use crate::world::logic::{Branch, Condition, Effect, Operand};
use crate::world::*;

/// A key that may be left out.
pub(super) type Given<'d, T> = Option<Slot<'d, T>>;

pub(super) struct Checker<'d> {
    pub(super) root: Node<'d>,
    pub(super) edition: Edition,
    pub(super) problems: Problems,
    /// Empty if `languages` is wrong, so that no text is judged by it.
    pub(super) languages: Vec<Language>,
    pub(super) ids: Ids<'d>,
    pub(super) nodes: Nodes<'d>,
    pub(super) lexicon: Lexicon<'d>,
    pub(super) regions: Arena<RegionId, Region>,
    pub(super) endings: Arena<EndingId, NamedEnding>,
    pub(super) movers: Vec<Mover>,
    /// A variable for each `route` and `hidden_by`. They follow those of the file.
    pub(super) added_variables: Vec<Variable>,
    /// Each `choices` met so far. They are read once all rules and topics have their ids.
    pub(super) menus: Arena<MenuId, Slot<'d, Table<'d, ChoiceKeys<'d>>>>,
    pub(super) directions: Arena<DirectionId, Box<str>>,
    pub(super) subjects: Arena<SubjectId, Box<str>>,
    pub(super) is_read: Arena<VariableId, bool>,
    /// Each property that is read, and of what. `noun` stands for any thing.
    pub(super) properties_read: FxHashSet<(PropertyId, Operand)>,
    /// Each value that a `has` gives.
    pub(super) own_values: Vec<(PropertyId, Owner, i64, Node<'d>)>,
    /// The room, thing or rule that is being checked, whose `allow` applies.
    pub(super) owner: Option<Node<'d>>,
    pub(super) allowances: Allowances,
    /// Each id that a `was` has claimed, and where.
    pub(super) former_ids: FxHashMap<&'d str, Node<'d>>,
    /// How many texts that rotate each owner has had so far.
    pub(super) rotations: FxHashMap<&'d str, usize>,
    /// The strings that hold a condition, which a lint reads again once the world is whole.
    pub(super) claims: Vec<Claim<'d>>,
    /// So far only those of the exits.
    pub(super) origins: Origins,
    /// Each string that holds names. Kept only for an index.
    pub(super) readings: Option<Vec<Reading<'d>>>,
    pub(super) trust: Trust,
}

pub(super) struct Reading<'d> {
    pub(super) string: Str<'d>,
    pub(super) references: Vec<Reference>,
    /// The code of its grammar, if a mistake may have kept names from being read.
    pub(super) broken: Option<Code>,
}

pub(super) struct Claim<'d> {
    pub(super) string: Str<'d>,
    pub(super) owner: Option<Node<'d>>,
    pub(super) setting: Setting,
}

/// Where a condition stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Setting {
    /// In the `if` of a rule or a topic.
    Rule,
    /// After the `=` of an effect.
    Effect,
    Other,
}

/// Where each part of an adventure is written.
#[derive(Default)]
pub(super) struct Nodes<'d> {
    pub(super) rooms: Arena<RoomId, Node<'d>>,
    pub(super) regions: Arena<RegionId, Node<'d>>,
    pub(super) things: Arena<ThingId, Node<'d>>,
    pub(super) variables: Arena<VariableId, Node<'d>>,
    /// Only those that the world declares.
    pub(super) properties: Vec<Node<'d>>,
    pub(super) endings: Arena<EndingId, Node<'d>>,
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
    pub(super) fn new(root: Node<'d>, problems: Problems) -> Checker<'d> {
        Checker {
            root,
            edition: edition_of(root, &problems),
            trust: Trust {
                map: problems.errors() == 0,
                player: problems.errors() == 0,
                guessed_exits: 0,
            },
            problems,
            languages: Vec::new(),
            ids: Ids::default(),
            nodes: Nodes::default(),
            lexicon: Lexicon::default(),
            regions: Arena::default(),
            endings: Arena::default(),
            movers: Vec::new(),
            added_variables: Vec::new(),
            menus: Arena::default(),
            directions: Compass::ALL
                .iter()
                .map(|&compass| compass.id().into())
                .collect(),
            subjects: Arena::default(),
            is_read: Arena::default(),
            properties_read: FxHashSet::default(),
            own_values: Vec::new(),
            owner: None,
            allowances: Allowances::default(),
            former_ids: FxHashMap::default(),
            rotations: FxHashMap::default(),
            claims: Vec::new(),
            readings: None,
            origins: Origins::default(),
        }
    }

    /// Where each part is written, still without the text.
    pub(super) fn take_origins(&mut self) -> Origins {
        let (nodes, start) = (&self.nodes, |node: &Node<'_>| node.key_span().start);
        Origins {
            rooms: nodes.rooms.map(start),
            regions: nodes.regions.map(start),
            things: nodes.things.map(start),
            variables: nodes.variables.map(start),
            properties: nodes.properties.iter().map(start).collect(),
            endings: nodes.endings.map(start),
            rules: nodes.rules.map(start),
            ..std::mem::take(&mut self.origins)
        }
    }

    pub(super) fn no_effect<T>(&mut self, key: Given<'d, T>, reason: &str, help: impl Into<Help>) {
        if let Some(key) = key {
            let message = format!("{} has no effect {reason}", Quoted(key.node.key()));
            self.report(Problem::new(Code::NoEffect, key.node.key_span(), message).help(help));
        }
    }

    /// Help whose fix sets a key of the present owner.
    pub(super) fn help_to_set(&self, help: &'static str, key: &str, value: &str) -> Help {
        Help::new(help).making(self.owner.and_then(|owner| owner.setting(key, value)))
    }

    pub(super) fn conflict(&mut self, one: Node<'d>, other: Node<'d>, help: impl Into<Help>) {
        let mut both = [one, other];
        both.sort_by_key(|key| key.key_span());
        let [first, second] = both;
        let message = format!(
            "{} cannot go together with {}",
            Quoted(second.key()),
            Quoted(first.key())
        );
        self.report(
            Problem::new(Code::ConflictingKeys, second.key_span(), message)
                .related(first.key_span(), "given here")
                .help(help),
        );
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
        if let Some(readings) = &mut self.readings {
            let whole = Reference {
                is_capitalised: false,
                span: (0..name.text.len()).into(),
                namespace: Namespace::Id,
                accepts: wanted.0,
            };
            readings.push(Reading {
                string: name,
                references: vec![whole],
                broken: None,
            });
        }
        let resolved = self.ids.resolve(name.text, wanted, &|| name.span());
        resolved.map_err(|problem| self.report(*problem)).ok()
    }

    pub(super) fn room_id(&mut self, name: Str<'d>) -> Option<RoomId> {
        self.resolve(name, Wanted::ROOM)?.entity?.room()
    }

    pub(super) fn region_id(&mut self, name: Str<'d>) -> Option<RegionId> {
        match self.resolve(name, Wanted::REGION)?.entity? {
            Entity::Region(region) => Some(region),
            _ => None,
        }
    }

    pub(super) fn add_variable(&mut self, variable: Variable) -> VariableId {
        self.added_variables.push(variable);
        VariableId::new(self.nodes.variables.len() + self.added_variables.len() - 1)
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
        let mut parser = Parser::new(string.text, &self.ids, code, self.edition);
        parser.references = self.readings.is_some().then(Vec::new);
        let parsed = grammar(&mut parser, &self.lexicon)
            .ok()
            .filter(|_| parser.problems.is_empty());
        if let (Some(readings), Some(references)) = (&mut self.readings, parser.references) {
            let broken = parsed.is_none().then_some(code);
            readings.push(Reading {
                string,
                references,
                broken,
            });
        }
        self.properties_read.extend(parser.properties_read);
        for variable in parser.variables_read {
            self.is_read[variable] = true;
        }
        if !parser.problems.is_empty() && code != Code::BadPlaceholder {
            // Such a character splits a word, which makes nonsense of what the parser says.
            let whole = (0..string.text.len()).into();
            if let Some(problem) =
                invisible_character(&string.text.replace('\u{a0}', "  "), whole, code)
            {
                parser.problems = vec![problem];
            }
        }
        for problem in parser.problems {
            let problem = self.with_edition_help(placed_in(string.node, problem));
            self.problems.push(problem);
        }
        parsed
    }

    pub(super) fn condition(
        &mut self,
        key: Given<'d, WrittenCondition<'d>>,
        setting: Setting,
    ) -> Option<Condition> {
        match self.read(key)? {
            WrittenCondition::Constant(holds) => Some(Condition::Constant(holds)),
            WrittenCondition::Written(string) => {
                let condition = self.parse(string, Code::BadCondition, |parser, _| {
                    parser.condition(setting == Setting::Rule)
                })?;
                self.claim(string, setting);
                Some(condition)
            }
        }
    }

    fn claim(&mut self, string: Str<'d>, setting: Setting) {
        self.claims.push(Claim {
            string,
            owner: self.owner,
            setting,
        });
    }

    /// A `dark` or a `light`, which is `None` if it never holds.
    pub(super) fn sometimes(
        &mut self,
        key: Given<'d, WrittenCondition<'d>>,
    ) -> Option<Box<Condition>> {
        self.condition(key, Setting::Other)
            .filter(|condition| *condition != Condition::Constant(false))
            .map(Box::new)
    }

    /// `setting` is that of the conditions among them. Only a rule may roll dice, or `try`.
    pub(super) fn effects(
        &mut self,
        key: Given<'d, Effects<'d>>,
        setting: Setting,
    ) -> Box<[Effect]> {
        self.mapping(|checker| {
            let entries = checker.read(key).into_iter().flat_map(Effects::iter);
            let effect = |entry: Slot<'d, _>| match checker.read(entry)? {
                WrittenEffect::Plain(string) => checker.effect(string, setting),
                WrittenEffect::Branch(keys) => Some(checker.branch(entry.node, &keys, setting)),
            };
            entries.filter_map(effect).collect()
        })
    }

    fn branch(&mut self, node: Node<'d>, keys: &BranchKeys<'d>, setting: Setting) -> Effect {
        self.needs_format_2(node.span(), "do = [{ ... }]");
        Effect::Branch(Box::new(Branch {
            condition: self.condition(keys.condition, setting),
            say: self.text(keys.say),
            effects: self.effects(keys.effects, setting),
        }))
    }

    fn effect(&mut self, string: Str<'d>, setting: Setting) -> Option<Effect> {
        let effect = self.parse(string, Code::BadEffect, |parser, lexicon| {
            parser.effect(Some(lexicon).filter(|_| setting == Setting::Rule))
        })?;
        if let Effect::SetFlag(..) = effect {
            self.claim(string, Setting::Effect);
        }
        Some(effect)
    }
}

/// Help whose fix takes the entry out.
pub(super) fn help_to_remove<'d>(help: &'static str, entry: impl Into<Option<Node<'d>>>) -> Help {
    Help::new(help).making(entry.into().and_then(Node::removal))
}

/// A parser's problem, whose spans count from the start of the string, with those of the file.
fn placed_in(string: Node<'_>, mut problem: Problem) -> Problem {
    problem.span = match problem.span.is_empty() {
        true => string.span(),
        false => string.span_within(problem.span.range()),
    };
    for (target, _) in problem.help.iter_mut().flat_map(|help| &mut help.changes) {
        *target = match *target {
            Target::Marked => Target::Marked,
            Target::Span(span) => Target::Span(string.span_within(span.range())),
            Target::Key => Target::Span(string.name_span().unwrap_or(string.key_span())),
        };
    }
    problem
}
