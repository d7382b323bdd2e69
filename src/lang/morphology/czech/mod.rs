//! The forms of Czech nouns and adjectives.
//!
//! In what a player types it accepts more forms than exist. That is harmless, as only the things
//! in sight compete. What the engine writes must be the one right form, which `phrase` finds.

mod declension;
mod lexicon;
mod phrase;
#[cfg(test)]
mod writing_tests;

use super::{Morphology, PLAIN};
use crate::lang::fold;

pub(super) const MORPHOLOGY: Morphology = Morphology {
    stems,
    endings: &ENDINGS,
    verb_endings: &VERB_ENDINGS,
    // The noun comes first in "dveře loděnice".
    is_modifier: |word| word.ends_with(['ý', 'á', 'é', 'í']),
    article: |_, _| "",
    has_cases: true,
    agreement: phrase::agreement,
    inflect: phrase::inflect,
    agrees_with_nearest: true,
    counts_in_genitive: |count| count > 4,
    link: phrase::link,
    ..PLAIN
};

/// Without diacritics.
const ENDINGS: [&str; 35] = [
    "", "a", "e", "i", "o", "u", "y", "ou", "em", "im", "ym", "am", "um", "om", "mi", "ami", "emi",
    "imi", "ymi", "ech", "ich", "ach", "ych", "ovi", "ove", "eho", "emu", "iho", "imu", "ete",
    "eti", "etem", "ata", "ama", "ema",
];

/// Those of the infinitive, the first and third persons and the plural imperative, without diacritics.
#[rustfmt::skip]
const VERB_ENDINGS: [(&str, &str); 30] = [
    ("ovat", "uj"), ("nout", "ni"), ("nout", "n"), ("oupit", "up"),
    ("jit", "jdi"), ("at", "ej"), ("at", ""), ("et", "ej"), ("et", ""),
    ("it", ""), ("it", "i"), ("t", "j"), ("t", ""),
    ("oupim", "up"), ("am", "ej"), ("im", ""), ("im", "i"), ("im", "ej"),
    ("uji", "uj"), ("iji", "ij"), ("u", ""), ("u", "i"),
    ("e", "i"), ("e", ""), ("a", "ej"), ("i", ""),
    ("te", ""), ("ete", "i"), ("me", ""), ("eme", "i"),
];

/// The folded stems to which the cases of a word in the nominative add their endings.
fn stems(word: &str) -> Vec<Box<str>> {
    let lower = word.to_lowercase();
    let folded = fold(&lower);
    let is_vowel = |letter: char| "aeiouy".contains(letter);
    let mut stems = vec![folded.strip_suffix(is_vowel).unwrap_or(&folded).to_owned()];
    if !folded.ends_with(is_vowel) {
        // zámek, zámku
        if let Some((before, after)) = folded
            .rsplit_once('e')
            .filter(|(_, after)| after.len() == 1)
        {
            stems.push(format!("{before}{after}"));
        }
        // nůž, nože; sníh, sněhu
        for (long, short) in [('ů', 'o'), ('í', 'e')] {
            stems.extend(
                lower
                    .rsplit_once(long)
                    .map(|(before, after)| fold(&format!("{before}{short}{after}")).into_owned()),
            );
        }
        // muzeum, muzea; kaktus, kaktusu or glóbus, glóbu
        stems.extend(
            ["um", "us"]
                .iter()
                .find_map(|latin| folded.strip_suffix(latin))
                .map(str::to_owned),
        );
    } else if let Some(last) = stems[0].chars().next_back() {
        // maska, masek
        stems.push(format!(
            "{}e{last}",
            &stems[0][..stems[0].len() - last.len_utf8()]
        ));
    }
    // dýka, dýce; kniha, knize; socha, soše
    for position in 0..stems.len() {
        let softened = [("ch", "s"), ("k", "c"), ("h", "z"), ("g", "z")]
            .iter()
            .find_map(|(hard, soft)| {
                Some(format!("{}{soft}", stems[position].strip_suffix(hard)?))
            });
        stems.extend(softened);
    }
    stems
        .into_iter()
        .filter(|stem| stem.chars().count() >= 2)
        .map(String::into_boxed_str)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_usual_cases_are_recognised() {
        let declensions = [
            "dýka dýku dýky dýce dýkou",
            "klíč klíče klíči klíčem klíčů",
            "brána bránu bráně bránou bran",
            "zámek zámku zámkem zámcích",
            "nůž nože nožem",
            "stůl stolu stole",
            "pes psa psovi psem",
            "kniha knihu knize",
            "socha sochu soše",
            "mince minci mincí mincemi",
            "zlato zlata zlatem zlatě",
            "kopí kopím",
            "láhev láhve lahví",
            "kost kosti kostmi",
            "kuře kuřete kuřeti",
            "maska masek",
            "rezavý rezavého rezavému rezavým",
            "stříbrná stříbrnou stříbrné",
            "písař písaři písařovi",
            "dveře dveří dveřím dveřmi",
            "sníh sněhu",
            "chléb chleba",
            "oheň ohně ohněm",
            "kámen kamene kamenem",
        ];
        for declension in declensions {
            let stems = stems(declension.split(' ').next().unwrap());
            for form in declension.split(' ') {
                assert!(
                    MORPHOLOGY.is_form(&fold(form), &stems),
                    "{form} of {declension}"
                );
            }
        }
    }

    #[test]
    fn other_words_are_not() {
        for (word, other) in [
            ("meč", "mečoun"),
            ("maska", "maso"),
            ("klíč", "klika"),
            ("miska", "maska"),
        ] {
            assert!(
                !MORPHOLOGY.is_form(&fold(other), &stems(word)),
                "{other} of {word}"
            );
        }
    }
}
