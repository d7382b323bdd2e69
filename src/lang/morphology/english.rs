//! English articles and plurals.

use super::{Morphology, PLAIN};
use crate::lang::{Article, fold};

pub(super) const MORPHOLOGY: Morphology = Morphology {
    plurals: &[
        ("s", ""),
        ("es", ""),
        ("ies", "y"),
        ("ves", "fe"),
        ("ves", "f"),
    ],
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

/// A proper name takes no article, and nor does a name that brings its own.
pub(super) fn article(article: Article, name: &str) -> &'static str {
    let has_own = name
        .split_once(' ')
        .is_some_and(|(first, _)| DETERMINERS.contains(&first));
    match article {
        _ if has_own || name.starts_with(char::is_uppercase) => "",
        Article::Definite => "the ",
        Article::Indefinite if starts_with_vowel_sound(name) => "an ",
        Article::Indefinite => "a ",
    }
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
            assert_eq!([article(Article::Indefinite, name), name].concat(), phrase);
        }
    }
}
