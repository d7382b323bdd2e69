//! The nouns of a room's description that are only there to be looked at.

use super::{Command, Parser, Problem, Token, tokenize};
use crate::lang::Morphology;
use crate::lang::catalogue::dialogue;
use crate::library::positions;
use crate::world::Verb;

impl Parser<'_> {
    /// The command, if what it failed to find is a feature of this room.
    pub(super) fn about_feature(&self, problem: &Problem) -> Option<Command> {
        let (verb, words) = match problem {
            Problem::Unseen { verb, words } => (*verb, words),
            Problem::UnknownWay(words) => (Verb::GO, words),
            _ => return None,
        };
        let feature = self.feature_named(&tokenize(words))?;
        // It may well be a place that can be seen from here.
        let is_goal = [Verb::GO, Verb::Library(positions::APPROACH)].contains(&verb);
        Some(match is_goal {
            true => Command::Remark(&dialogue::WHICH_WAY),
            false => Command::Feature(verb, feature),
        })
    }

    /// Its position among the room's features. Of two that fit as well, the first.
    pub(super) fn feature_named(&self, tokens: &[Token<'_>]) -> Option<usize> {
        let here = self.view.here();
        let features = &self.view.world.rooms[here].features;
        let (last, before) = tokens.split_last().filter(|_| !features.is_empty())?;
        // "column" and "columns" are the same to one who only looks.
        let endings = Morphology::of(self.dictionary.language).plurals.iter();
        let other_numbers = endings.flat_map(|&(several, one)| [(several, one), (one, several)]);
        let other_numbers = other_numbers.filter_map(|(old, new)| {
            let word = format!("{}{new}", last.word.strip_suffix(old)?).into();
            Some([before, &[Token { word, ..*last }]].concat())
        });
        let spellings = Vec::from_iter(other_numbers);
        let fits = features
            .iter()
            .enumerate()
            .filter_map(|(position, feature)| {
                let names = self.known_names(&[&feature.name], &feature.aliases, &feature.key);
                let fit = |tokens: &[Token<'_>]| names.fit(self.dictionary, tokens);
                let fits = (fit(tokens), spellings.iter().find_map(|it| fit(it)));
                (fits != (None, None)).then_some((position, fits))
            });
        let (position, _) = fits.rev().max_by_key(|&(_, fit)| fit)?;
        self.view.sees_room().then_some(position)
    }

    /// The key of the feature that the last command named, if a pronoun can still mean it.
    pub(super) fn last_feature(&self) -> Option<&str> {
        let (room, position) = self.context.feature?;
        let feature = self.view.world.rooms[room].features.get(position)?;
        (room == self.view.here()).then_some(&feature.key)
    }
}
