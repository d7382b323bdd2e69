//! Some of several things: "2 coins", "three mice", "another coin".

use smallvec::{SmallVec, smallvec};

use super::choosing::MOST_OPTIONS;
use super::naming::Names;
use super::nouns::{CERTAIN, Candidates};
use super::roles::Role;
use super::{Parser, Problem, Token};
use crate::adventure::Action;
use crate::lang::catalogue::{dialogue, prose};
use crate::lang::{Morphology, Name, NameForm, fold};
use crate::world::logic::Text;
use crate::world::{Edition, Phrase, ThingId, Verb};

type Each = SmallVec<[Candidates; 1]>;

impl Parser<'_> {
    /// `None` unless the tokens are a number or "another", and then a name that fits something.
    pub(super) fn counted(
        &self,
        verb: Verb,
        tokens: &[Token<'_>],
    ) -> Option<Result<Each, Problem>> {
        if self.view.world.edition == Edition::One {
            return None;
        }
        let start = tokens
            .iter()
            .position(|it| !self.dictionary.is_filler(it))?;
        let (first, name) = tokens[start..].split_first()?;
        let is_another = |token| self.dictionary.plays(token, Role::Another);
        let (count, is_other, name) = match (self.numeral(first), name) {
            // "two more coins", "ještě dvě mince"
            (Some(count), [more, name @ ..]) if is_another(more) => (count, true, name),
            (Some(count), _) => (count, false, name),
            (None, _) if !is_another(first) => return None,
            (None, [count, name @ ..]) if let Some(count) = self.numeral(count) => {
                (count, true, name)
            }
            (None, _) => (1, true, name),
        };
        let has_of = name
            .first()
            .is_some_and(|it| self.dictionary.plays(it, Role::Of));
        let mut found = match &name[usize::from(has_of)..] {
            [] if is_other => self.like(self.context.it?),
            name => Some(self.fitting(name))
                .filter(|found| !found.is_empty())
                .or_else(|| self.fitting_in_singular(name))?,
        };
        found.retain(|(thing, _)| !is_other || !self.context.them.contains(thing));
        let makes_sense = |thing| !self.is_moot(Action::on(verb, thing));
        if found.iter().any(|&(thing, _)| makes_sense(thing)) {
            found.retain(|(thing, _)| makes_sense(*thing));
        }
        let is_alike = |&(thing, _): &_| self.view.are_alike(found[0].0, thing);
        Some(match count {
            0 => Err(Problem::NothingForAll(&dialogue::NOTHING_FOR_ALL)),
            _ if count > found.len() => Err(Problem::NothingForAll(&prose::NOT_SO_MANY)),
            _ if count == found.len() || count > MOST_OPTIONS || found.iter().all(is_alike) => {
                Ok(found[..count].iter().map(|&one| smallvec![one]).collect())
            }
            _ => Ok(smallvec![found; count]),
        })
    }

    fn numeral(&self, token: &Token<'_>) -> Option<usize> {
        if token.word.bytes().all(|byte| byte.is_ascii_digit()) {
            return Some(token.word.parse().unwrap_or(usize::MAX));
        }
        self.dictionary.packs.iter().find_map(|pack| {
            let is_typed = |key: &&str| pack.numerals.get(key).any(|it| fold(it) == token.word);
            pack.numerals.keys().find(is_typed)?.parse().ok()
        })
    }

    fn like(&self, model: ThingId) -> Candidates {
        let alike = self
            .sight()
            .iter()
            .filter(|&&it| self.view.are_alike(model, it));
        alike.map(|&thing| (thing, CERTAIN)).collect()
    }

    /// The things that fit by the very plural under which a room would list several of them.
    pub(super) fn fitting_as_several(&self, tokens: &[Token<'_>]) -> Option<Candidates> {
        let fits = self.sight().iter().filter_map(|&id| {
            let names = Names::new(self.dictionary, &[&Text::Empty], &self.plurals(id), "", &[]);
            Some((id, names.fit(self.dictionary, tokens)?))
        });
        (self.view.world.edition > Edition::One)
            .then(|| Candidates::from_iter(fits))
            .filter(|found| !found.is_empty())
    }

    fn plurals(&self, id: ThingId) -> Vec<Phrase> {
        let thing = &self.view.world.things[id];
        let mut plurals = Vec::from_iter(thing.grammar.iter().flat_map(|it| it.phrases(true)));
        let several = NameForm {
            is_several: true,
            ..NameForm::default()
        };
        super::naming::each_wording(&thing.name, None, &[self.view], &mut |language, text| {
            let morphology = Morphology::of(language.unwrap_or(self.dictionary.language));
            let name = Name {
                text,
                is_alive: thing.receives_gifts(),
                ..Name::default()
            };
            let text = (morphology.inflect)(&name, several).into();
            plurals.push(Phrase { language, text });
        });
        plurals
    }
}
