//! The endings of one word, by the paradigms that Czech schools teach.

use super::lexicon::*;
use crate::lang::Gender::*;
use crate::lang::{Agreement, Case, NameForm};

/// The seven cases of the singular, then those of the plural. `=` is the word as it was given, `0`
/// is no ending, and `^` softens the consonant before it.
type Paradigm = &'static str;

const PAN: Paradigm = "= a ovi a e ovi em ^i ů ům y ^i ech y";
const MUZ: Paradigm = "= e i e i i em i ů ům e i ích i";
const PREDSEDA: Paradigm = "= y ovi u o ovi ou ové ů ům y ové ech y";
const SOUDCE: Paradigm = "= e i e = i em i ů ům e i ích i";
const HRAD: Paradigm = "= u u = e u em y ů ům y y ech y";
const STROJ: Paradigm = "= e i = i i em e ů ům e e ích i";
const ZENA: Paradigm = "= y ^ě u o ^ě ou y 0 ám y y ách ami";
const RUZE: Paradigm = "= e i i = i í e í ím e e ích emi";
const PISEN: Paradigm = "= e i = i i í e í ím e e ích emi";
const KOST: Paradigm = "= i i = i i í i í em i i ech mi";
const MESTO: Paradigm = "= a u = = ^ě em a 0 ům a a ech y";
const MUZEUM: Paradigm = "= a u = = u em a í ím a a ích i";
const MORE: Paradigm = "= e i = = i em e í ím e e ích i";
const KURE: Paradigm = "= ete eti = = eti etem ata at atům ata ata atech aty";
const STAVENI: Paradigm = "= í í = = í ím í í ím í í ích ími";

/// Masculine, feminine and neuter, in the inanimate.
const HARD: [Paradigm; 3] = [
    "= ého ému = = ém ým é ých ým é é ých ými",
    "= é é ou = é ou é ých ým é é ých ými",
    "= ého ému = = ém ým á ých ým á á ých ými",
];
const SOFT: [Paradigm; 3] = [
    "= ího ímu = = ím ím í ích ím í í ích ími",
    "= í í = = í í í ích ím í í ích ími",
    "= ího ímu = = ím ím í ích ím í í ích ími",
];
const POSSESSIVE: [Paradigm; 3] = [
    "= a u = = ě ým y ých ým y y ých ými",
    "= y ě u = ě ou y ých ým y y ých ými",
    "= a u = = ě ým a ých ým a a ých ými",
];

/// For a word that has more of its name after it.
pub(super) fn is_adjective(word: &str) -> bool {
    let is_noun = has(NOUNS_IN_I, word) || ["ání", "ství"].iter().any(|end| word.ends_with(end));
    word.ends_with(['ý', 'á', 'é', 'í']) && !is_noun || possessive_stem(word).is_some()
}

/// "Tobiášův" and "Tobiášova" give "Tobiášov".
fn possessive_stem(word: &str) -> Option<String> {
    let stem = word.strip_suffix(['a', 'o', 'y']).unwrap_or(word);
    let is_hers = stem.ends_with("čin") || stem.ends_with("tin") && stem != word;
    match stem.strip_suffix("ův") {
        _ if has(NOT_POSSESSIVE, word) => None,
        Some(owner) => Some(format!("{owner}ov")),
        None => (is_hers || stem.ends_with("ov") && stem != word).then(|| stem.to_owned()),
    }
}

pub(super) struct Declension {
    /// Of the name as it was given.
    pub(super) agreement: Agreement,
    pub(super) form: NameForm,
}

impl Declension {
    fn is_plural(&self) -> bool {
        self.agreement.is_plural || self.form.is_several
    }

    /// Whether the word was given in the very form that is wanted.
    fn is_as_given(&self) -> bool {
        let is_subject = matches!(self.form.case, Case::Nominative | Case::Vocative);
        let is_like_subject = self.form.case == Case::Accusative && !self.agreement.is_animate;
        self.agreement.is_plural && (is_subject || is_like_subject)
    }

    fn ending(&self, paradigm: Paradigm) -> &'static str {
        let position = self.form.case as usize + if self.is_plural() { 7 } else { 0 };
        match self.is_as_given() {
            true => "=",
            false => paradigm.split(' ').nth(position).unwrap_or("="),
        }
    }

    pub(super) fn adjective(&self, word: &str) -> String {
        let is_animate_plural = self.agreement.is_animate && self.agreement.is_plural;
        let (stem, paradigms) = match (possessive_stem(word), without_last(word)) {
            (Some(stem), _) => (stem, POSSESSIVE),
            (None, stem) if !word.ends_with('í') => (stem.to_owned(), HARD),
            (None, stem) => match hardened(stem).filter(|_| is_animate_plural) {
                Some(stem) => (stem, HARD),
                None => (stem.to_owned(), SOFT),
            },
        };
        let paradigm = paradigms[self.agreement.gender.map_or(0, |gender| gender as usize)];
        let ending = match (self.form.case, self.is_plural()) {
            _ if !self.agreement.is_animate || self.is_as_given() => self.ending(paradigm),
            (Case::Accusative, false) => paradigm.split(' ').nth(1).unwrap_or("="),
            (Case::Nominative | Case::Vocative, true) if paradigms == HARD => "^í",
            (Case::Nominative | Case::Vocative, true) if paradigms == POSSESSIVE => "i",
            _ => self.ending(paradigm),
        };
        joined(word, &stem, ending)
    }

    pub(super) fn noun(&self, word: &str) -> String {
        let is_person = self.agreement.is_animate || self.agreement.gender == Some(Feminine);
        if word.ends_with(['ý', 'á']) || word.ends_with('í') && is_person {
            return self.adjective(word);
        }
        let stem = self.stem(word);
        match self.paradigm(word, &stem) {
            Some(paradigm) => {
                let ending = self.mended(word, &stem, paradigm, self.ending(paradigm));
                irregular(word, self.form.case, self.is_plural())
                    .map_or_else(|| joined(word, &stem, ending), str::to_owned)
            }
            None => word.to_owned(),
        }
    }

    /// With ď, ť or ň where the spelling leaves the softness to the vowel.
    fn stem(&self, word: &str) -> String {
        let mut changes = STEMS.split(' ').filter_map(|pair| pair.split_once(':'));
        if let Some((_, stem)) = changes.find(|(given, _)| *given == word) {
            return stem.to_owned();
        }
        let (short, gender) = (without_last(word), self.agreement.gender);
        let is_fleeting = |ending: &str| {
            let before = word.strip_suffix(ending).unwrap_or_default();
            // An "r" or an "l" between consonants makes a syllable: "hrnec", "hrnce".
            let has_syllable =
                !before.chars().all(is_consonant) || without_last(before).contains(['r', 'l']);
            has_syllable && !has(KEEP_THEIR_E, word)
        };
        match word.strip_suffix("ové").or(word.strip_suffix("um")) {
            Some(stem) if gender == Some(Neuter) || self.agreement.is_plural => stem.to_owned(),
            _ if word.ends_with('i') && self.agreement.is_animate => match hardened(short) {
                Some(hard) if !short.ends_with(['ř', 'š']) => hard,
                _ => short.to_owned(),
            },
            _ if word.ends_with('ě') => softly_spelled(short),
            _ if !word.ends_with(is_consonant) => short.to_owned(),
            _ if gender == Some(Masculine) && is_fleeting("ěk") => {
                softly_spelled(without_last(short)) + "k"
            }
            _ if gender == Some(Masculine) && (is_fleeting("ek") || is_fleeting("ec"))
                || gender == Some(Feminine) && (is_fleeting("ev") || is_fleeting("eň")) =>
            {
                [without_last(short), &word[short.len()..]].concat()
            }
            _ => word.to_owned(),
        }
    }

    /// `None` for a word that does not change.
    fn paradigm(&self, word: &str, stem: &str) -> Option<Paradigm> {
        let Agreement {
            gender,
            is_plural,
            is_animate,
        } = self.agreement;
        let is_soft = stem.ends_with(['ž', 'š', 'č', 'ř', 'c', 'j', 'ď', 'ť', 'ň'])
            || stem.ends_with("tel") && is_animate
            || has(SOFT_MASCULINES, word);
        Some(match (gender?, word.chars().last()?) {
            _ if has(UNCHANGING, word) => return None,
            (Masculine, 'a') => PREDSEDA,
            (Masculine, 'e') if is_animate && !is_plural => SOUDCE,
            (Masculine, 'y' | 'i' | 'u' | 'é') if !is_plural => return None,
            (Masculine, _) if is_animate => [PAN, MUZ][usize::from(is_soft)],
            (Masculine, last) => [HRAD, STROJ][usize::from(is_soft || last == 'e')],
            (Feminine, 'a') => ZENA,
            (Feminine, 'y') if is_plural => ZENA,
            (Feminine, 'e' | 'ě') => RUZE,
            (Feminine, 'i') if is_plural => KOST,
            (Feminine, _) if word.ends_with("st") || has(LIKE_KOST, word) => KOST,
            (Feminine, _) if is_soft || stem.ends_with(['v', 'l', 'z', 's', 'm']) => PISEN,
            (Neuter, 'o' | 'a') => MESTO,
            (Neuter, 'm') if stem.ends_with(is_consonant) => MESTO,
            (Neuter, 'm') => MUZEUM,
            (Neuter, 'e' | 'ě') if has(YOUNG, word) || word.ends_with("če") => KURE,
            (Neuter, 'e' | 'ě') => MORE,
            (Neuter, 'í') => STAVENI,
            _ => return None,
        })
    }

    /// The ending that the stem's last sound, or the word itself, wants in place of the usual one.
    fn mended(&self, word: &str, stem: &str, paradigm: Paradigm, usual: &'static str) -> &str {
        let is_velar = stem.ends_with(['k', 'h', 'g']);
        match (paradigm, self.form.case, usual) {
            (PAN | HRAD, Case::Vocative, "e") if is_velar => "u",
            (PAN, Case::Vocative, "e") if word.ends_with("tr") => "^ě",
            (MUZ, Case::Vocative, "i") if !self.is_plural() && word.ends_with("ec") => "^e",
            (MUZ, Case::Dative | Case::Locative, "i") if stem.ends_with('š') => "ovi",
            (HRAD, Case::Genitive, "u") if has(GENITIVE_IN_A, word) => "a",
            (HRAD, Case::Locative, "u") if has(LOCATIVE_IN_E, word) => "^ě",
            (MESTO, _, "^ě") if is_velar || stem.ends_with(['r', 'm', 'p', 'b']) => "u",
            (MESTO, _, "ech") if is_velar => "ách",
            (_, _, "ech") if is_velar => "^ích",
            (RUZE, Case::Genitive, "í") if stem.ends_with("ic") || stem.ends_with("il") => "0",
            (MORE, Case::Genitive, "í") if stem.ends_with("išť") => "0",
            (ZENA, _, "^ě") if stem.ends_with(['ž', 'š', 'č', 'ř', 'c', 'j']) => "e",
            (ZENA, _, "y") if stem.ends_with(['ž', 'š', 'č', 'ř', 'j', 'ď', 'ť', 'ň']) => {
                "i"
            }
            _ => usual,
        }
    }
}

fn irregular(word: &str, case: Case, is_plural: bool) -> Option<&'static str> {
    let mut forms = IRREGULAR
        .iter()
        .map(|forms| forms.split(' '))
        .find(|forms| forms.clone().step_by(7).any(|given| given == word))?;
    let form = forms.nth(case as usize + if is_plural { 7 } else { 0 });
    form.filter(|form| *form != "-")
}

fn without_last(word: &str) -> &str {
    word.strip_suffix(|_| true).unwrap_or(word)
}

/// The word with the first of these endings that it has changed to its partner.
fn with_ending_changed(word: &str, changes: &str) -> Option<String> {
    let mut changes = changes.split(' ').filter_map(|pair| pair.split_once(':'));
    changes.find_map(|(old, new)| Some([word.strip_suffix(old)?, new].concat()))
}

fn softly_spelled(stem: &str) -> String {
    with_ending_changed(stem, "d:ď t:ť n:ň").unwrap_or_else(|| stem.to_owned())
}

/// The stem of an animate plural, as "vojác" or "velc", with the consonant of its other forms.
fn hardened(stem: &str) -> Option<String> {
    with_ending_changed(
        stem,
        "čt:ck št:sk ác:ák íc:ík lc:lk uc:uk ař:ar ř:r š:ch l:l d:d t:t",
    )
}

fn joined(word: &str, stem: &str, ending: &str) -> String {
    let softening = match ending {
        "=" => return word.to_owned(),
        "0" => return without_ending(stem),
        "^e" => "c:č",
        "^í" => "ck:čt sk:št ch:š k:c h:z g:z r:ř",
        _ if ending.starts_with('^') => "ch:š k:c h:z g:z r:ř",
        _ => "",
    };
    let ending = ending.trim_start_matches('^');
    let stem = with_ending_changed(stem, softening).unwrap_or_else(|| stem.to_owned());
    let hard = with_ending_changed(&stem, "ď:d ť:t ň:n");
    let takes_hook = match (ending.chars().next(), &hard) {
        (Some('e'), Some(_)) => true,
        (Some('e'), None) => word.ends_with('ě') && stem.ends_with(['b', 'p', 'v', 'm']),
        (Some('ě'), _) => !stem.ends_with(['c', 'z', 's', 'š', 'ř', 'l']),
        _ => false,
    };
    let hard = hard.filter(|_| ending.starts_with(['e', 'ě', 'i', 'í']));
    let stem = hard.unwrap_or(stem);
    match ending.strip_prefix(['e', 'ě']) {
        Some(rest) => [&*stem, if takes_hook { "ě" } else { "e" }, rest].concat(),
        None => stem + ending,
    }
}

/// The genitive plural, which parts two consonants that would end it: "masek", "oken".
fn without_ending(stem: &str) -> String {
    if let Some(short) = with_ending_changed(stem, SHORTENED) {
        return short;
    }
    let before = without_last(stem);
    let last = &stem[before.len()..];
    let is_cluster = before.ends_with(is_consonant) && "klrnvm".contains(last);
    match is_cluster && !before.chars().all(is_consonant) {
        true => joined("", before, "e") + last,
        false => stem.to_owned(),
    }
}
