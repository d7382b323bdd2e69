//! The patterns that set rules off.

use std::cell::RefCell;
use std::sync::LazyLock;

use rustc_hash::{FxHashMap, FxHashSet};

use super::*;
use crate::adventure::Slot;
use crate::diagnostic::Target;
use crate::lang::Pack;
use crate::lang::fold;
use crate::library;
use crate::world::logic::Effect;
use crate::world::{
    Area, Arena, Compass, DirectionId, Edition, Noun, Pattern, Qualified, Request, SubjectId,
    Takes, TextId, Timing, Verb,
};

/// Folded, in English and in Czech. `off` is not one, since `take off cloak` is not `take cloak`.
const IGNORED: [&str; 36] = [
    "in", "into", "inside", "on", "onto", "to", "with", "from", "at", "about", "under", "over",
    "through", "for", "behind", "of", "up", "down", "the", "a", "an", "do", "na", "v", "ve", "s",
    "se", "z", "ze", "k", "ke", "o", "pod", "za", "od", "pro",
];

pub(in crate::check) const EVENTS: [&str; 5] = ["enter", "leave", "defeat", "start", "turn"];

/// Each try to find an exit's name goes through the rest of the pattern.
const MOST_PREPOSITIONS: usize = 8;

/// The id of the engine's verb for each of its words, folded.
static ENGINE_VERBS: LazyLock<FxHashMap<String, &str>> = LazyLock::new(|| {
    let mut verbs = FxHashMap::default();
    for definition in Verb::all_built_in().map(Verb::definition) {
        for word in Pack::understood(&[]).flat_map(|pack| pack.verbs.get(definition.id)) {
            verbs
                .entry(fold(word).into_owned())
                .or_insert(definition.id);
        }
    }
    verbs
});

type Texts = (Arena<TextId, Box<str>>, FxHashMap<String, TextId>);

/// The names that only patterns use.
#[derive(Default)]
pub(in crate::check) struct Lexicon<'d> {
    pub(in crate::check) verbs: FxHashMap<&'d str, Verb>,
    /// For the verbs that say what they take.
    pub(in crate::check) takes: FxHashMap<Verb, [Takes; 2]>,
    /// The texts that patterns have had so far, and their ids by their gist.
    pub(in crate::check) texts: RefCell<Texts>,
    /// The id of the verb for each word that the world gives one, folded.
    pub(in crate::check) verb_words: FxHashMap<String, &'d str>,
    /// Every key of an exit as it is written, compass directions too.
    pub(in crate::check) directions: FxHashMap<&'d str, DirectionId>,
    pub(in crate::check) subjects: FxHashMap<&'d str, SubjectId>,
    /// The world's own prepositions, folded.
    pub(in crate::check) ignored: FxHashSet<String>,
}

impl Lexicon<'_> {
    pub(super) fn direction(&self, name: &str) -> Option<DirectionId> {
        self.directions
            .get(name)
            .copied()
            .or_else(|| Compass::named(name).map(Compass::direction))
    }

    fn verb(&self, id: &str, edition: Edition) -> Option<Verb> {
        (self.verbs.get(id).copied())
            .or_else(|| Verb::built_in(if id == "read" { "examine" } else { id }))
            .or_else(|| Verb::of_library(id, edition))
    }

    /// The id of the verb that a player means by these words.
    fn verb_typed_as(&self, words: &str, edition: Edition) -> Option<&str> {
        let words = fold(words);
        let of_library = || {
            let phrases = library::phrases(words.split(' ').next()?).iter();
            let same = phrases.filter(|phrase| phrase.words().eq(words.split(' ')));
            let mut ids = same.map(|phrase| library::ENTRIES[usize::from(phrase.entry)].id);
            ids.find(|id| edition == Edition::Two && self.verb(id, edition).is_some())
        };
        (self.verb_words.get(&*words).copied())
            .or_else(|| ENGINE_VERBS.get(&*words).copied())
            .or_else(of_library)
    }

    /// What a word is that stands in a pattern where a thing should, and what to write instead.
    fn other_meaning(&self, word: &str) -> Option<(&'static str, Help)> {
        let (what, help) = match word {
            "off" => (
                "not a part of any verb's id",
                "for taking clothes off, match `unwear`",
            ),
            "all" | "any" | "anything" | "everything" | "something" | "it" => {
                return Some((
                    "not the id of a thing",
                    Help::new("write `*` for any thing").replacing("*"),
                ));
            }
            _ if self.direction(word).is_some() => (
                "a direction, but a thing is needed here",
                "leave it out, or make a verb that `takes` a direction",
            ),
            _ if self.subjects.contains_key(word) => (
                "a topic, but a thing is needed here",
                "only `ask` takes a topic",
            ),
            _ => return None,
        };
        Some((what, help.into()))
    }

    fn ignores(&self, word: &str) -> bool {
        let word = fold(word);
        IGNORED.contains(&&*word) || self.ignored.contains(&*word)
    }
}

impl<'a> Parser<'a> {
    /// The whole string as a pattern of a rule with the given timing.
    pub(in crate::check) fn qualified_pattern(
        &mut self,
        timing: Timing,
        lexicon: &Lexicon<'_>,
    ) -> Parsed<Qualified> {
        let pattern = self.pattern(timing, lexicon)?;
        let properties = self.stand_ins.map(|stand_in| match stand_in {
            Some(StandIn::Property(property)) => Some(property),
            Some(StandIn::Named(_)) | None => None,
        });
        Ok((pattern, properties))
    }

    /// What follows `try`.
    pub(super) fn attempt(&mut self, lexicon: &Lexicon<'_>) -> Parsed<Effect> {
        let whole = Span {
            end: self.text.len() as u32,
            ..self.next.span
        };
        let example = "write it as in `try open gate` or `try put noun in box`";
        if lexicon.verb(self.next.text, self.edition).is_none() && EVENTS.contains(&self.next.text)
        {
            return self.expected("an action", example);
        }
        let pattern = self.pattern(Timing::Instead, lexicon)?;
        self.next = Token::first(self.text, self.text.len());
        let fillers = self.stand_ins.map(|stand_in| match stand_in {
            Some(StandIn::Named(named)) => Some(named),
            Some(StandIn::Property(_)) | None => None,
        });
        let is_whole = |slot: Slot, named: Option<Noun>, place: usize| {
            named.is_some()
                || fillers[place].is_some()
                || !matches!(slot, Slot::Thing | Slot::Direction)
        };
        match pattern {
            _ if !self.problems.is_empty() => Err(Stopped),
            Pattern::Action {
                verb: Some(verb),
                first,
                second,
            } if !self.text.contains('*')
                && is_whole(verb.definition().grammar.first, first, 0)
                && is_whole(verb.definition().grammar.second, second, 1) =>
            {
                Ok(Effect::Try(pattern, fillers))
            }
            _ => self.stop(whole, "`try` needs a whole action, with no `*`", example),
        }
    }

    pub(super) fn pattern(&mut self, timing: Timing, lexicon: &Lexicon<'_>) -> Parsed<Pattern> {
        if self.is_at_order() {
            return self.order(lexicon);
        }
        if !self.next.is_name() && self.next.text != "*" {
            self.refer(self.next, Namespace::Verb, sort::VERB);
            return self.expected(
                "a verb or `*`",
                "patterns look like `pull lever`, `go north` and `take *`",
            );
        }
        let word = self.advance();
        let verb = lexicon.verb(word.text, self.edition);
        // A world may have verbs of these names. Then what follows the word tells the two apart.
        let is_event = match word.text {
            "start" | "turn" => self.next.is_end() && (verb.is_none() || timing == Timing::After),
            "enter" => {
                verb.is_none() || self.sorts_of(self.next) & (sort::ROOM | sort::REGION) != 0
            }
            "leave" => {
                let is_of_area = self.sorts_of(self.next) & (sort::ROOM | sort::REGION) != 0;
                is_of_area
                    || (verb.is_none()
                        && timing == Timing::After
                        && matches!(self.next.text, "" | "*"))
            }
            "defeat" => {
                verb.is_none()
                    || (timing == Timing::After && self.sorts_of(self.next) & sort::MONSTER != 0)
            }
            _ => false,
        };
        let is_of_seat = self.sorts_of(self.next) & sort::ENTERABLE != 0 && word.text == "enter";
        if is_event && !is_of_seat {
            return self.event(word, timing);
        }
        if let Some(problem) = self.misnamed_gadget_verb(word, lexicon) {
            self.problems.push(problem);
            return Err(Stopped);
        }
        if word.is_name() {
            self.refer(word, Namespace::Verb, sort::VERB);
        }
        if verb.is_none() && word.text != "*" {
            self.problems.push(self.unknown_verb(word, lexicon));
            return Err(Stopped);
        }
        if verb == Some(Verb::GO) {
            return Ok(Pattern::Action {
                verb,
                first: self.way(lexicon)?,
                second: None,
            });
        }
        self.action(word, verb, lexicon)
    }

    /// `turn on radio` would pass for `turn radio`, since prepositions are skipped.
    fn misnamed_gadget_verb(&self, word: Token<'_>, lexicon: &Lexicon<'_>) -> Option<Problem> {
        let id = match (word.text, self.next.text) {
            _ if self.edition == Edition::One || lexicon.verbs.contains_key(word.text) => {
                return None;
            }
            ("turn", "on") if self.sorts_of(self.next) == 0 => "switch_on",
            ("turn", "off") if self.sorts_of(self.next) == 0 => "switch_off",
            _ => return None,
        };
        let both = word.span.through(self.next.span);
        let message = format!("{} is not a verb's id", Quoted(&self.text[both.range()]));
        Some(Problem::new(Code::BadPattern, both, message).help(Help::write(id)))
    }

    fn event(&mut self, word: Token<'_>, timing: Timing) -> Parsed<Pattern> {
        if timing != Timing::After {
            let message = format!(
                "{} is an event, which no rule can replace",
                Quoted(word.text)
            );
            let help = "use `after`; to bar a way, give the exit an `if`, or match `go DIRECTION`";
            return self.stop(word.span, message, Help::new(help).at(Target::Key, "after"));
        }
        let mut subject = |wanted: Wanted| {
            self.refer_to_gap(Namespace::Id, wanted.0);
            match self.next.is_end() || self.eat("*") {
                true => Ok(None),
                false => self.name(wanted).map(|meant| meant?.entity),
            }
        };
        let pattern = match word.text {
            "start" => Pattern::Start,
            "turn" => Pattern::Turn,
            "enter" | "leave" => {
                let area = match subject(Wanted(sort::ROOM | sort::REGION, "a room or a region"))? {
                    Some(Entity::Room(room)) => Some(Area::Room(room)),
                    Some(Entity::Region(region)) => Some(Area::Region(region)),
                    _ => None,
                };
                if word.text == "enter" {
                    Pattern::Enter(area)
                } else {
                    self.needs_format_2(word.span)?;
                    Pattern::Leave(area)
                }
            }
            _ => Pattern::Defeat(subject(Wanted::MONSTER)?.and_then(Entity::thing)),
        };
        if !self.next.is_end() {
            return self.expected(
                "the end of the pattern",
                "give each pattern a string of its own, in a list",
            );
        }
        Ok(pattern)
    }

    /// All that follows `go`, since the key of an exit may hold spaces and signs.
    fn way(&mut self, lexicon: &Lexicon<'_>) -> Parsed<Option<Noun>> {
        let mut skipped = 0;
        loop {
            let start = self.next.span.start as usize;
            let name = self.text[start..].trim_end();
            if matches!(name, "" | "*") {
                self.refer_to_gap(Namespace::Exit, sort::DIRECTION);
                return Ok(None);
            }
            let direction = lexicon.direction(name);
            let is_last = self.after(self.next).is_end() || skipped == MOST_PREPOSITIONS;
            if direction.is_some() || is_last || !lexicon.ignores(self.next.text) {
                if let Some(references) = &mut self.references {
                    references.push(Reference {
                        is_capitalised: false,
                        span: (start..start + name.len()).into(),
                        namespace: Namespace::Exit,
                        accepts: sort::DIRECTION,
                    });
                }
                if let Some(direction) = direction {
                    return Ok(Some(Noun::Direction(direction)));
                }
                let is_id = self.scope.declared(name).is_some();
                self.problems.push(unknown_exit(name, start, is_id));
                return Err(Stopped);
            }
            self.advance();
            skipped += 1;
        }
    }

    /// Notes that a name may still be typed after a space that ends the pattern.
    fn refer_to_gap(&mut self, namespace: Namespace, accepts: Sorts) {
        if self.next.is_end() && self.text.ends_with(' ') {
            self.refer(self.next, namespace, accepts);
        }
    }

    fn unknown_verb(&self, word: Token<'_>, lexicon: &Lexicon<'_>) -> Problem {
        let quoted = Quoted(word.text);
        let problem =
            |message, help: Help| Problem::new(Code::BadPattern, word.span, message).help(help);
        if Request::named(word.text, self.edition).is_some() {
            let message = format!("{quoted} is not an action, so no rule sees it");
            return problem(message, "match a verb such as `look` or `take`".into());
        }
        if let Some(help) = self.help_for_a_misread_verb(word) {
            return problem(
                format!("{quoted} is neither a verb's id nor an event"),
                help.into(),
            );
        }
        let direction = lexicon.direction(word.text).map(|_| word.text);
        if let Some(direction) = direction.or_else(|| full_direction(word.text)) {
            let message = format!("{quoted} is a direction, not a verb");
            return problem(message, Help::write(&format!("go {direction}")));
        }
        let message = format!("no verb has the id {quoted}");
        let problem = Problem::new(Code::UnknownId, word.span, message);
        let two_words = format!("{} {}", word.text, self.next.text);
        let typed = [&two_words, word.text]
            .into_iter()
            .find_map(|words| Some((Quoted(words), lexicon.verb_typed_as(words, self.edition)?)));
        match typed {
            Some((_, id)) if fold(word.text) == fold(id) => {
                problem.help(Help::corrected(word.text, id))
            }
            Some((words, id)) => {
                let last = if words.0 == word.text {
                    word
                } else {
                    self.next
                };
                let help = format!(
                    "write {} for {words}: a verb's id matches all of its words",
                    Quoted(id)
                );
                problem.help(Help::new(help).changing(word.span.through(last.span), id))
            }
            None if Verb::of_library(word.text, Edition::Two).is_some() => problem.help(format!(
                "add {quoted} to `verbs`, or put `format = 2` at the top of the main file, whose library has it"
            )),
            None => problem
                .help(format!("to make it a new verb, add {quoted} to `verbs`"))
                .unknown(word.text, sort::VERB),
        }
    }

    /// Where what follows the word shows that it is no slip for a verb.
    fn help_for_a_misread_verb(&self, word: Token<'_>) -> Option<&'static str> {
        let is_area = |token| self.sorts_of(token) & (sort::ROOM | sort::REGION) != 0;
        let is_of_area = is_area(self.next) || is_area(self.after(self.next));
        Some(match word.text {
            "enter" | "leave" | "exit" if self.sorts_of(self.next) & sort::ENTERABLE != 0 => {
                "for a thing, write `get_in` or `get_out`"
            }
            "leave" | "exit" | "depart" if is_of_area => "for leaving a room, use `leave ROOM`",
            "arrive" | "visit" | "reach" | "in" | "at" if is_of_area => {
                "for arriving in a room, use `enter ROOM`"
            }
            _ if self.next.text == "," && self.sorts_of(word) & sort::CHARACTER != 0 => {
                "write an order with a colon, as in `dog: take key`"
            }
            _ if is_area(word) => {
                "a pattern starts with a verb; for arriving in a room, use `enter ROOM`"
            }
            _ if self.sorts_of(word) & sort::THING != 0 && self.next.is_end() => {
                "a pattern starts with a verb; for anything that is done to a thing, put `*` before its id"
            }
            _ => return None,
        })
    }

    fn action(
        &mut self,
        word: Token<'_>,
        verb: Option<Verb>,
        lexicon: &Lexicon<'_>,
    ) -> Parsed<Pattern> {
        let forms = lexicon.own_forms(verb);
        let most = match verb {
            Some(Verb::Own(_)) => forms.iter().filter(|&&form| form != Takes::NONE).count(),
            _ => verb.map_or(2, Verb::most_nouns),
        };
        let names = self.nouns(verb, lexicon, most)?;
        if let Some(extra) = names.get(most) {
            let message = format!(
                "{} takes {}",
                Quoted(word.text),
                ["no thing", "only one thing", "at most two things"][most]
            );
            let help = if word.text == "look" {
                Help::new("for looking at a thing, match `examine`").changing(word.span, "examine")
            } else {
                "give each pattern a string of its own, in a list".into()
            };
            return self.stop(extra.span, message, help);
        }
        if names.len() < most {
            self.refer_to_gap(Namespace::Id, wanted_by(verb).0);
        }
        let mut nouns = [None; 2];
        for (place, &name) in names.iter().enumerate() {
            self.stand_ins[place] = self.stand_in(name, lexicon)?;
            if self.stand_ins[place].is_none() {
                nouns[place] = self.noun(name, verb, lexicon)?;
            }
        }
        if let Some(verb) = verb.filter(|verb| !verb.is_built_in()) {
            self.put_in_their_places(&mut nouns, &names, verb, forms)?;
        }
        let is_given = |place: usize| {
            Takes::of(nouns[place]) == Takes::THING || self.stand_ins[place].is_some()
        };
        let is = |position: usize, sorts| {
            (names.get(position)).is_some_and(|&name| self.sorts_of(name) & sorts != 0)
        };
        let is_character = |position| is(position, sort::CHARACTER);
        let starts_with_someone = is(0, sort::CHARACTER | sort::MONSTER);
        let is_turned = match verb {
            Some(Verb::GIVE) => starts_with_someone && !is_character(1),
            Some(Verb::ASK) => {
                nouns[0].is_some() && !starts_with_someone && (!is_given(1) || is_character(1))
            }
            Some(Verb::Own(_) | Verb::Library(_)) => {
                is_character(0) && is_given(0) && is_given(1) && !is_character(1)
            }
            _ => false,
        };
        if is_turned {
            nouns.swap(0, 1);
            self.stand_ins.swap(0, 1);
        }
        Ok(Pattern::Action {
            verb,
            first: nouns[0],
            second: nouns[1],
        })
    }

    /// The words after the verb, without the prepositions. It stops at the first that is too many.
    fn nouns(
        &mut self,
        verb: Option<Verb>,
        lexicon: &Lexicon<'_>,
        most: usize,
    ) -> Parsed<Vec<Token<'a>>> {
        let mut names: Vec<Token<'a>> = Vec::new();
        while !self.next.is_end() && names.len() <= most {
            if let Some(literal) = self.literal()? {
                names.push(literal);
            } else if !self.next.is_name() && self.next.text != "*" {
                let help = "give each pattern a string of its own, in a list";
                return self.expected("the id of a thing or `*`", help);
            } else {
                let is_direction = self.after(self.next).is_end()
                    && ((self.previous.text == "*" && lexicon.direction(self.next.text).is_some())
                        || lexicon.may_end_in_direction(verb, self.next.text));
                let name = self.advance();
                let is_named = self.sorts_of(name) & (sort::THING | sort::FLAG_PROPERTY) != 0
                    || lexicon.subjects.contains_key(name.text);
                if is_named || is_direction || !lexicon.ignores(name.text) {
                    names.push(name);
                }
            }
            // A preposition may also be an id. It is one only where there is room for it.
            if names.len() > most
                && let Some(position) = names[..most]
                    .iter()
                    .rposition(|name| lexicon.ignores(name.text))
            {
                names.remove(position);
            }
        }
        Ok(names)
    }

    /// A property in a rule's pattern, or `noun` or `second` in an effect.
    fn stand_in(&mut self, name: Token<'_>, lexicon: &Lexicon<'_>) -> Parsed<Option<StandIn>> {
        let is_effect = self.code == Code::BadEffect;
        let wanted = if is_effect {
            Wanted(sort::NOUN, "a thing")
        } else {
            Wanted::FLAG_PROPERTY
        };
        if self.all_sorts_of(name) & wanted.0 == 0
            || lexicon.subjects.contains_key(name.text)
            || (self.sorts_of(name) == 0 && lexicon.direction(name.text).is_some())
        {
            return Ok(None);
        }
        let meant = self.resolve(name, wanted)?;
        Ok(Some(match operand(meant) {
            Operand::Second => StandIn::Named(Named::Second),
            Operand::Actor => StandIn::Named(Named::Actor),
            _ if is_effect => StandIn::Named(Named::Noun),
            _ => {
                let property = super::property::property(meant);
                self.properties_read.push((property, Operand::Noun));
                StandIn::Property(property)
            }
        }))
    }

    fn noun(
        &mut self,
        name: Token<'_>,
        verb: Option<Verb>,
        lexicon: &Lexicon<'_>,
    ) -> Parsed<Option<Noun>> {
        let wanted = wanted_by(verb);
        if name.text == "*" {
            return Ok(None);
        }
        if let Some(value) = self.value(name, verb, lexicon)? {
            return Ok(Some(value));
        }
        if self.sorts_of(name) & sort::THING == 0 {
            let direction = lexicon
                .direction(name.text)
                .filter(|_| wanted.0 & sort::DIRECTION != 0);
            let subject = lexicon
                .subjects
                .get(name.text)
                .filter(|_| wanted.0 & sort::SUBJECT != 0);
            if let Some(noun) = direction
                .map(Noun::Direction)
                .or(subject.map(|&subject| Noun::Subject(subject)))
            {
                let namespace = if direction.is_some() {
                    Namespace::Exit
                } else {
                    Namespace::Topic
                };
                self.refer(name, namespace, wanted.0);
                return Ok(Some(noun));
            }
        }
        if self.sorts_of(name) == 0
            && let Some((what, help)) = lexicon.other_meaning(name.text)
        {
            return self.stop(name.span, format!("{} is {what}", Quoted(name.text)), help);
        }
        let stand_ins = match self.code {
            Code::BadEffect => sort::NOUN,
            _ => sort::FLAG_PROPERTY,
        };
        self.refer(name, Namespace::Id, wanted.0 | stand_ins);
        Ok(self
            .resolve(name, wanted)?
            .and_then(|meant| meant.entity?.thing())
            .map(Noun::Thing))
    }
}

fn wanted_by(verb: Option<Verb>) -> Wanted {
    match verb {
        Some(Verb::ASK) => Wanted(sort::THING | sort::SUBJECT, "a thing or a topic"),
        None => Wanted(
            sort::THING | sort::SUBJECT | sort::DIRECTION,
            "a thing or a direction",
        ),
        Some(_) => Wanted::THING,
    }
}

/// The name of the direction that `word` is short for in English.
fn full_direction(word: &str) -> Option<&'static str> {
    let mut ids = Compass::ALL.into_iter().map(Compass::id);
    ids.find(|id| {
        Pack::fallback()
            .directions
            .get(id)
            .any(|known| known == word)
    })
}

fn unknown_exit(name: &str, start: usize, is_id: bool) -> Problem {
    let message = format!("no exit is called {}", Quoted(name));
    let problem = Problem::new(Code::UnknownId, (start..start + name.len()).into(), message);
    let problem = problem.help(
        "`go` takes a direction or the key of an exit; for arriving in a room, use `enter ROOM`",
    );
    match full_direction(name) {
        Some(direction) => problem.help(Help::meant(direction)),
        None if is_id => problem,
        None => problem.unknown(name, sort::DIRECTION),
    }
}
