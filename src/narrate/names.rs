//! What rooms, exits and topics are called in the language of play.

use super::Voice;
use crate::lang::Pack;
use crate::world::{Adventure, Compass, DirectionId, Exit, Meaning, Noun, Room, Topic};

impl Voice<'_> {
    /// In a language that the engine lacks, the world's first word for something.
    pub(crate) fn own_word(self, world: &Adventure, meaning: Meaning) -> Option<&str> {
        if Pack::of(self.language).is_some() {
            return None;
        }
        let phrase = world
            .words_for(meaning)
            .find(|phrase| phrase.serves(self.language))?;
        Some(&phrase.text)
    }

    pub(crate) fn direction_name(self, world: &Adventure, direction: DirectionId) -> &str {
        let Some(compass) = Compass::of(direction) else {
            return &world.directions[direction];
        };
        self.own_word(world, Meaning::Direction(compass))
            .or(self
                .language
                .pack()
                .word(|pack| &pack.directions, compass.id()))
            .unwrap_or_default()
    }

    pub(crate) fn write_exit_name(self, world: &Adventure, exit: &Exit, into: &mut String) {
        let start = into.len();
        if let Some(long) = &exit.long_form {
            self.write_text(&long.name, &[], into);
        }
        if into.len() == start {
            into.push_str(self.direction_name(world, exit.direction));
        }
    }

    /// The room's name, else its label, else its id.
    pub(crate) fn room_name(self, room: &Room) -> String {
        let mut names = [&room.name, &room.label]
            .into_iter()
            .map(|text| self.text(text));
        names
            .find(|name| !name.is_empty())
            .unwrap_or_else(|| room.id.to_string())
    }

    pub(crate) fn topic_name(self, world: &Adventure, topic: &Topic) -> String {
        let is_first_language = self.language == self.about.languages[0];
        let alias = topic
            .aliases
            .iter()
            .find(|alias| alias.language == Some(self.language));
        match (topic.about, alias) {
            _ if !topic.name.is_empty() => self.text(&topic.name),
            // A key is taken to be in the world's first language.
            (Noun::Subject(_), Some(alias)) if !is_first_language => alias.text.to_string(),
            (Noun::Subject(subject), _) => world.subjects[subject].replace('_', " "),
            (Noun::Thing(thing), _) => self.text(&world.things[thing].name),
            (Noun::Number(_) | Noun::Text(_) | Noun::Nothing, _) => {
                topic.about.id(world).into_owned()
            }
            (Noun::Direction(direction), _) => self.direction_name(world, direction).to_owned(),
        }
    }
}
