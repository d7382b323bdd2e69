//! From an action to a command that the parser reads as just that action.

use super::{Command, Parser, tokenize};
use crate::adventure::{Action, Slot};
use crate::lang::Pack;
use crate::lang::catalogue::dialogue;
use crate::library;
use crate::narrate::Voice;
use crate::world::{Meaning, Noun, Request, Storage, Topic, Verb};

/// What to call a thing, as long as that leaves no doubt. `#id` never leaves any.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Prefer {
    /// For people.
    Names,
    /// For programs.
    Ids,
}

/// With more things, exits, topics or verbs to tell apart, reading each line back takes too long.
const MOST_RIVALS: usize = 200;
/// The same for a whole list: its actions times the things in sight.
const MOST_COMPARISONS: usize = 200_000;

impl<'a> Parser<'a> {
    pub(crate) fn phrase_all(
        &self,
        voice: Voice<'_>,
        actions: &[Action],
        prefer: Prefer,
    ) -> Vec<String> {
        let spell = self.speller(voice, actions.len(), prefer);
        actions.iter().copied().map(spell).collect()
    }

    /// Words each action of a list that is `length` long.
    pub(crate) fn speller(
        &self,
        voice: Voice<'_>,
        length: usize,
        prefer: Prefer,
    ) -> impl Fn(Action) -> String {
        let is_crowded = length * self.sight().len() > MOST_COMPARISONS;
        move |action| {
            if is_crowded && !matches!(action.verb, Verb::Choose(_)) {
                self.sentence(voice, self.verb_word(voice, action.verb), action, None)
            } else {
                self.phrase(voice, action, prefer)
            }
        }
    }

    pub(crate) fn phrase(&self, voice: Voice<'_>, action: Action, prefer: Prefer) -> String {
        if let Verb::Choose(picked) = action.verb {
            let earlier = self.view.choices().take_while(|&choice| choice != picked);
            return (earlier.count() + 1).to_string();
        }
        if let Some(line) = self.phrase_in_two_words(voice, action) {
            return line;
        }
        let verbs = Vec::from_iter(self.words_for(voice, action.verb).take(MOST_RIVALS));
        let surest = self.sentence(voice, verbs[0], action, None);
        let first_word = tokenize(verbs[0]).into_iter().next();
        let rivals = [
            self.sight().len(),
            self.view.world.rooms[self.view.here()].exits.len(),
            self.topics_of(action).len(),
            first_word.map_or(0, |first| self.dictionary.entries(&first.word).len()),
        ];
        if rivals.into_iter().any(|count| count > MOST_RIVALS) {
            return surest;
        }
        let other = if prefer == Prefer::Names {
            Prefer::Ids
        } else {
            Prefer::Names
        };
        let attempts = verbs
            .iter()
            .flat_map(|verb| [Some(prefer), Some(other), None].map(|naming| (verb, naming)));
        attempts
            .map(|(verb, naming)| self.sentence(voice, verb, action, naming))
            .find(|line| self.means(line, action))
            .unwrap_or(surest)
    }

    fn topics_of(&self, action: Action) -> &[Topic] {
        let asked = action.thing().filter(|_| action.verb == Verb::ASK);
        asked.map_or(&[], |character| self.view.world.things[character].topics())
    }

    pub(super) fn means(&self, line: &str, action: Action) -> bool {
        let tokens = tokenize(line);
        let (command, rest) = self.split_command(line, &tokens);
        !command.is_empty()
            && rest.is_empty()
            && matches!(self.parse_exactly(line, &command), Ok(Command::Act { actions, .. }) if actions[..] == [action])
    }

    /// The words of a verb, best first. There are several since a world may take some for its own.
    pub(super) fn words_for<'s>(
        &'s self,
        voice: Voice<'_>,
        verb: Verb,
    ) -> impl Iterator<Item = &'s str> + use<'s, 'a> {
        let (world, language, verb) = (self.view.world, voice.language, verb.typed());
        let own = move |is_native: bool| {
            let phrases = world.words_for(Meaning::Verb(verb));
            phrases
                .filter(move |phrase| phrase.serves(language) == is_native)
                .map(|phrase| &*phrase.text)
        };
        let native = language.pack();
        let foreign = self
            .dictionary
            .packs
            .iter()
            .filter(move |pack| pack.language != native.language);
        let engine = move |pack: &Pack| {
            let entry = match verb {
                Verb::Library(position) => Some(&library::ENTRIES[usize::from(position)]),
                Verb::BuiltIn(_) | Verb::Choose(_) | Verb::Own(_) | Verb::Order(..) => None,
            };
            let stock = entry.map(|entry| entry.words(pack)).into_iter().flatten();
            let words = pack.verbs.get(verb.definition().id).chain(stock);
            words.map(|word| -> &'s str { word })
        };
        (voice.own_word(world, Meaning::Verb(verb)).into_iter())
            // The world's words for a verb of the library come first, but its bare id is English.
            .chain(own(true).filter(move |word| verb.stock().is_some() && *word != verb.id(world)))
            .chain(engine(native))
            .chain(own(true))
            .chain(foreign.flat_map(move |pack| engine(pack)))
            .chain(own(false))
            .chain([verb.id(world)])
    }

    /// The word that the engine writes for a verb.
    pub(crate) fn verb_word(&self, voice: Voice<'_>, verb: Verb) -> &str {
        self.words_for(voice, verb).next().unwrap_or_default()
    }

    /// The word that the engine writes for a request.
    pub(crate) fn request_word(&self, voice: Voice<'_>, request: Request) -> &str {
        voice
            .own_word(self.view.world, Meaning::Request(request))
            .or(voice
                .language
                .pack()
                .word(|pack| &pack.commands, request.id()))
            .unwrap_or_default()
    }

    fn sentence(
        &self,
        voice: Voice<'_>,
        verb: &str,
        action: Action,
        naming: Option<Prefer>,
    ) -> String {
        let actor = action.verb.actor();
        let action = Action {
            verb: action.verb.typed(),
            ..action
        };
        let definition = action.verb.definition();
        let name = |actor| self.noun_words(voice, action, Noun::Thing(actor), naming) + ",";
        let mut words = Vec::from_iter(actor.map(name).into_iter().chain([verb.to_owned()]));
        words.extend(
            action
                .first
                .map(|noun| self.noun_words(voice, action, noun, naming)),
        );
        let second = action
            .second
            .map(|noun| self.noun_words(voice, action, noun, naming));
        let any_topic = || {
            (definition.grammar.second == Slot::Topic)
                .then(|| voice.message(&dialogue::ANY_TOPIC, &[]))
        };
        if let Some(second) = second.or_else(any_topic) {
            let onto = action.other().is_some_and(|holder| {
                self.view.world.things[holder].storage == Some(Storage::Surface)
            });
            let joint = if action.verb == Verb::PUT && onto {
                "put_on_surface"
            } else if matches!(action.second, Some(Noun::Number(_))) {
                "before_number"
            } else if action.verb.stock().is_some() {
                action.verb.id(self.view.world)
            } else {
                definition.id
            };
            let has_joint = match action.second {
                Some(Noun::Direction(_)) => false,
                Some(Noun::Number(_) | Noun::Text(_)) => action.first.is_some(),
                _ => true,
            };
            words.extend(has_joint.then(|| self.dictionary.joint(joint).to_owned()));
            words.push(second);
        }
        words.join(" ")
    }

    fn noun_words(
        &self,
        voice: Voice<'_>,
        action: Action,
        noun: Noun,
        naming: Option<Prefer>,
    ) -> String {
        let world = self.view.world;
        let topics = naming.map_or(&[][..], |_| self.topics_of(action));
        let id = match (
            noun,
            naming,
            topics.iter().find(|topic| topic.about == noun),
        ) {
            (Noun::Direction(direction), ..) => {
                let mut name = String::new();
                let room =
                    Some(&world.rooms[self.view.here()]).filter(|_| naming == Some(Prefer::Names));
                match room.and_then(|room| room.exit(direction)) {
                    Some(exit) => voice.write_exit_name(world, exit, &mut name),
                    None => name.push_str(voice.direction_name(world, direction)),
                }
                return name;
            }
            (_, Some(Prefer::Names), Some(topic)) => return voice.topic_name(world, topic),
            (Noun::Thing(thing), Some(Prefer::Names), _) => {
                return voice.text(&world.things[thing].name);
            }
            (Noun::Text(None), ..) => return voice.message(&dialogue::ANY_TOPIC, &[]),
            (Noun::Text(Some(_)), ..) => return format!("\"{}\"", noun.id(world)),
            (Noun::Number(_) | Noun::Nothing, ..) => return noun.id(world).into_owned(),
            (Noun::Thing(thing), ..) => &world.things[thing].id,
            (Noun::Subject(subject), ..) => &world.subjects[subject],
        };
        if naming.is_some() {
            id.to_string()
        } else {
            format!("#{id}")
        }
    }
}
