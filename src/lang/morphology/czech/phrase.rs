//! Finds the noun in a name, guesses its gender and number, and declines the words that agree.

use super::declension::{Declension, is_adjective};
use super::lexicon::*;
use crate::lang::Gender::{self, *};
use crate::lang::{Agreement, Name, NameForm, Pronoun};

pub(super) fn agreement(name: &Name<'_>) -> Agreement {
    Phrase::of(name).agreement()
}

pub(super) fn inflect(name: &Name<'_>, form: NameForm) -> String {
    let phrase = Phrase::of(name);
    let declension = Declension {
        agreement: phrase.agreement(),
        form,
    };
    let mut words = Vec::from_iter(name.text.split(' ').map(str::to_owned));
    let mut agrees = true;
    for (position, (word, lower)) in words.iter_mut().zip(&phrase.words).enumerate() {
        let is_after = position > phrase.head;
        // "teta Marta" declines whole, but "svazek klíčů" and "socha egyptské bohyně" do not.
        let is_apposed = is_after && name.is_alive && word.starts_with(char::is_uppercase);
        let is_last = position + 1 == phrase.words.len();
        agrees &= !is_after || is_apposed || is_last && lower.ends_with(['ý', 'á']);
        let declined = match position == phrase.head || is_apposed {
            _ if !agrees || !is_declinable(word) => continue,
            // "pánovi", but "panu Novákovi".
            true if lower == "pan" && !is_last && declension.noun(lower) == "panovi" => {
                "panu".to_owned()
            }
            true => declension.noun(lower),
            false if is_adjective(lower) => declension.adjective(lower),
            false => continue,
        };
        *word = with_capitals_of(word, &declined);
    }
    words.join(" ")
}

/// Numbers, abbreviations and what stands in quotes stay as they are.
fn is_declinable(word: &str) -> bool {
    word.chars().count() > 1
        && word.starts_with(char::is_alphabetic)
        && word.ends_with(char::is_lowercase)
}

fn with_capitals_of(model: &str, word: &str) -> String {
    let mut capitals = model.chars().map(char::is_uppercase);
    let mut written = String::with_capacity(word.len());
    for letter in word.chars() {
        match capitals.next() {
            Some(true) => written.extend(letter.to_uppercase()),
            _ => written.push(letter),
        }
    }
    written
}

struct Phrase<'a> {
    name: &'a Name<'a>,
    /// In small letters.
    words: Vec<String>,
    /// The position of the noun.
    head: usize,
}

impl<'a> Phrase<'a> {
    fn of(name: &'a Name<'a>) -> Phrase<'a> {
        let words = Vec::from_iter(name.text.split(' ').map(str::to_lowercase));
        let qualifies = |position: usize| match &words[position..] {
            [word, next, rest @ ..] if !has(PREPOSITIONS, next) => {
                let is_adverb = has(ADVERBS, word) && is_adjective(next) && !rest.is_empty();
                let is_joint = position > 0 && word == "a";
                let is_title = word.is_empty() || word.ends_with('.');
                is_adjective(word.trim_end_matches(',')) || is_adverb || is_joint || is_title
            }
            _ => false,
        };
        let head = (0..words.len()).take_while(|&at| qualifies(at)).count();
        Phrase { name, words, head }
    }

    fn agreement(&self) -> Agreement {
        let (name, noun) = (self.name, self.words[self.head].as_str());
        let is_plural = name.is_plural.unwrap_or_else(|| self.looks_plural());
        // A pronoun tells the gender of a name such as Dagmar or Honza, but not of "stráž".
        let is_proper = name.is_alive && name.text.starts_with(char::is_uppercase);
        let of_person = name.pronoun.and_then(Pronoun::gender);
        let gender = name
            .gender
            .or(of_person.filter(|&gender| is_proper && gender != Neuter))
            .unwrap_or_else(|| self.likely_gender(is_plural));
        let is_animate = name.is_alive || has(ANIMATE, noun) || noun.ends_with("ové");
        Agreement {
            gender: Some(gender),
            is_plural,
            is_animate: gender == Masculine && name.is_animate.unwrap_or(is_animate),
        }
    }

    /// The last letter of the adjective before the noun, or else a space.
    fn adjective_ending(&self) -> char {
        let adjective = self.words[..self.head].last();
        adjective
            .and_then(|word| word.chars().last())
            .unwrap_or(' ')
    }

    fn looks_plural(&self) -> bool {
        let (noun, adjective) = (self.words[self.head].as_str(), self.adjective_ending());
        let is_listed = [MASCULINE_PLURALS, FEMININE_PLURALS, NEUTER_PLURALS]
            .iter()
            .any(|list| has(list, noun));
        let is_foreign = self.name.text.starts_with(char::is_uppercase) && self.name.is_alive;
        is_listed
            || noun.ends_with("ové")
            || noun.ends_with(['y', 'i']) && !is_foreign && !has(UNCHANGING, noun)
            || noun.ends_with(['e', 'ě']) && "éy".contains(adjective) && !is_soft_neuter(noun)
    }

    fn likely_gender(&self, is_plural: bool) -> Gender {
        let noun = self.words[self.head].as_str();
        let ends = |endings: &str| endings.split(' ').any(|ending| noun.ends_with(ending));
        if is_plural {
            return match () {
                () if has(MASCULINE_PLURALS, noun) => Masculine,
                () if has(FEMININE_PLURALS, noun) => Feminine,
                () if ends("a") => Neuter,
                () if ends("sti") => Feminine,
                () if ends("i é íky áky ony ánky ínky") => Masculine,
                () => Feminine,
            };
        }
        match self.adjective_ending() {
            'ý' | 'v' => Masculine,
            'á' | 'a' => Feminine,
            'é' | 'o' => Neuter,
            _ if has(MASCULINE, noun) || ends("ista") => Masculine,
            _ if has(FEMININE, noun) => Feminine,
            _ if self.name.is_alive && ends("í dce tce žce pce bce") => Masculine,
            _ if is_soft_neuter(noun) || ends("o í é um") && !ends("rozum šum") => Neuter,
            _ if ends("a á e ě ost ev eň ď ť") => Feminine,
            _ => Masculine,
        }
    }
}

fn is_soft_neuter(noun: &str) -> bool {
    noun.ends_with("iště") || has(SOFT_NEUTERS, noun) || has(YOUNG, noun)
}

/// "v" becomes "ve" before "vědru", and so with "k", "s" and "z". The name begins at `start`.
pub(super) fn link(text: &mut String, start: usize) {
    let Some(before) = text[..start].strip_suffix(' ') else {
        return;
    };
    let mut backwards = before.chars().rev();
    let similar = match backwards.next().map(|letter| letter.to_ascii_lowercase()) {
        _ if backwards.next().is_some_and(char::is_alphanumeric) => return,
        Some('v') => "vf",
        Some('k') => "kg",
        Some('s' | 'z') => "szšž",
        _ => return,
    };
    let name = String::from_iter(text[start..].chars().take(4).flat_map(char::to_lowercase));
    let name = name.replace("ch", "x");
    let consonants = name.chars().take_while(|&letter| is_consonant(letter));
    let is_cluster = match Vec::from_iter(consonants)[..] {
        [] | [_] => false,
        ['s' | 'z' | 'š' | 'ž', ..] => true,
        ['t' | 'd', 'ř' | 'v', ..] => similar != "kg",
        ['p' | 'l' | 'r' | 'm', second, ..] => !"lrř".contains(second) && !name.starts_with("pt"),
        [_, second, ..] => "sšzž".contains(second),
    };
    if is_cluster || name.starts_with(|letter| similar.contains(letter)) {
        text.insert(start - 1, 'e');
    }
}
