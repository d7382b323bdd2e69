//! English articles and plurals.

use super::{Morphology, PLAIN};
use crate::lang::{Agreement, Article, Name, NameForm, Pronoun, fold};

pub(super) const MORPHOLOGY: Morphology = Morphology {
    plurals: &[
        ("s", ""),
        ("es", ""),
        ("ies", "y"),
        ("ves", "fe"),
        ("ves", "f"),
    ],
    has_cases: false,
    agreement,
    inflect,
    ..PLAIN
};

const DETERMINERS: [&str; 10] = [
    "the", "a", "an", "some", "your", "my", "his", "her", "our", "their",
];
/// Beginnings that sound otherwise than their first letter, with whether the sound is a vowel.
/// The longest that fits decides.
const SOUNDS: [(&str, bool); 29] = [
    ("heir", true),
    ("honest", true),
    ("honor", true),
    ("honour", true),
    ("hour", true),
    ("8", true),
    ("eu", false),
    ("ewe", false),
    ("once", false),
    ("one", false),
    ("oner", true),
    ("ouija", false),
    ("ubi", false),
    ("ufo", false),
    ("uk", false),
    ("unanim", false),
    ("uni", false),
    ("unid", true),
    ("unim", true),
    ("unin", true),
    ("ura", false),
    ("ure", false),
    ("uri", false),
    ("usa", false),
    ("use", false),
    ("usu", false),
    ("ute", false),
    ("uti", false),
    ("uto", false),
];

/// They end in "s", and are one thing.
const SINGULARS: &str =
    "atlas bellows canvas chaos cosmos gallows gas lens moss news rhinoceros thermos";
/// Each singular with its plural, by the end of the word.
const IRREGULAR: &str = "child:children foot:feet goose:geese mouse:mice tooth:teeth sheep:sheep \
    fish:fish deer:deer human:humans talisman:talismans shaman:shamans man:men knife:knives \
    wife:wives lf:lves loaf:loaves leaf:leaves thief:thieves scarf:scarves staff:staves \
    potato:potatoes tomato:tomatoes ss:sses s:ses x:xes z:zes ch:ches sh:shes ay:ays ey:eys oy:oys \
    uy:uys y:ies";

/// A proper name takes no article, and nor does a name that brings its own.
pub(super) fn article<'a>(article: Article, name: &Name<'a>) -> &'a str {
    let has_own =
        (name.text.split_once(' ')).is_some_and(|(first, _)| DETERMINERS.contains(&first));
    match (article, name.article) {
        (Article::Indefinite, Some(own)) => own,
        (_, Some(own)) if own.is_empty() || DETERMINERS[4..].contains(&own) => own,
        (_, None) if has_own || name.text.starts_with(char::is_uppercase) => "",
        (Article::Definite, _) => "the",
        (Article::Indefinite, None) if agreement(name).is_plural => "some",
        (Article::Indefinite, None) if starts_with_vowel_sound(name.text) => "an",
        (Article::Indefinite, None) => "a",
    }
}

/// The name up to its noun, and what follows, as in "pair| of boots".
fn split_after_noun(name: &str) -> (&str, &str) {
    let links = [
        " of ", " with ", " in ", " on ", " from ", " for ", " to ", " (", ", ",
    ];
    let end = links.iter().filter_map(|link| name.find(link)).min();
    name.split_at(end.unwrap_or(name.len()))
}

fn agreement(name: &Name<'_>) -> Agreement {
    let is_proper = name.text.starts_with(char::is_uppercase) || name.article == Some("");
    let looks_plural = || {
        let noun = split_after_noun(name.text)
            .0
            .rsplit(' ')
            .next()
            .unwrap_or_default();
        let is_singular = ["ss", "us", "is", "'s"]
            .iter()
            .any(|end| noun.ends_with(end))
            || noun.starts_with(char::is_uppercase)
            || SINGULARS.split(' ').any(|singular| singular == noun);
        noun.ends_with('s') && !is_singular && !is_proper
    };
    (PLAIN.agreement)(&Name {
        is_plural: Some(name.is_plural.unwrap_or_else(looks_plural)),
        // `gender` is for the languages in which a lamp has one.
        gender: None,
        pronoun: (name.pronoun).or((name.is_alive && is_proper).then_some(Pronoun::They)),
        ..*name
    })
}

fn inflect(name: &Name<'_>, form: NameForm) -> String {
    if !form.is_several || agreement(name).is_plural {
        return name.text.to_owned();
    }
    let (noun, rest) = split_after_noun(name.text);
    let mut changes = IRREGULAR.split(' ').filter_map(|pair| pair.split_once(':'));
    let changed = changes.find_map(|(one, several)| Some((noun.strip_suffix(one)?, several)));
    let (stem, ending) = changed.unwrap_or((noun, "s"));
    [stem, ending, rest].concat()
}

fn starts_with_vowel_sound(name: &str) -> bool {
    let name = fold(name);
    let mut words = name.split(|letter: char| !letter.is_alphanumeric());
    let word = words.find(|word| !word.is_empty()).unwrap_or_default();
    let sounds = SOUNDS.iter().filter(|(start, _)| word.starts_with(start));
    match sounds.max_by_key(|(start, _)| start.len()) {
        Some(&(_, is_vowel)) => is_vowel,
        // A letter on its own is said by its name, as in "x-ray" and "u-boat".
        None if word.len() == 1 => "aefhilmnorsx".contains(word),
        None => {
            matches!(word, "11" | "18" | "11th" | "18th")
                || word.starts_with(['a', 'e', 'i', 'o', 'u'])
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_indefinite_article_goes_by_sound() {
        let phrases = "a unicorn,an heir,an hourglass,an honest man,a horse,a ewe,a eulogy,an egg,\
            a one-eyed cat,an onion,an onerous task,a used match,an usher,an urn,an umbrella,a uniform,\
            an uninvited guest,an unidentified bone,an unlit lamp,a ukulele,an x-ray,a u-boat,\
            a xylophone,an 8-ball,an 18th-century vase,a 100-year lease,an éclair,an 'old' coin";
        for phrase in phrases.split(',') {
            let (_, name) = phrase.split_once(' ').unwrap();
            let article = article(Article::Indefinite, &named(name));
            assert_eq!([article, name].join(" "), phrase);
        }
    }

    fn named(text: &str) -> Name<'_> {
        Name {
            text,
            ..Name::default()
        }
    }

    #[test]
    fn a_plural_is_known_by_its_noun() {
        for plural in ["gates", "iron keys", "coils of rope"] {
            assert!(agreement(&named(plural)).is_plural, "{plural}");
        }
        for one in [
            "pair of boots",
            "compass",
            "cactus",
            "lens",
            "James",
            "old Tobias",
        ] {
            assert!(!agreement(&named(one)).is_plural, "{one}");
        }
    }

    #[test]
    fn several_things_take_the_plural_of_the_noun() {
        let pairs = "gold coin:gold coins,box of matches:boxes of matches,ruby:rubies,key:keys,\
            knife:knives,glass:glasses,toy soldier:toy soldiers,talisman:talismans,boots:boots";
        let several = NameForm {
            is_several: true,
            ..NameForm::default()
        };
        for (one, plural) in pairs.split(',').filter_map(|pair| pair.split_once(':')) {
            assert_eq!(inflect(&named(one), several), plural);
        }
    }
}
