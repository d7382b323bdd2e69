//! What a language's file cannot say: how its words change. A language needs none of this.

mod czech;
mod english;

use super::{Agreement, Article, Gender, Language, Name, NameForm, Pronoun};

static BY_LANGUAGE: [(Language, &Morphology); 2] = [
    (Language::of("cs"), &czech::MORPHOLOGY),
    (Language::of("en"), &english::MORPHOLOGY),
];

pub(crate) struct Morphology {
    /// The folded stems of a word in a name, to which its forms add the `endings`.
    pub(crate) stems: fn(&str) -> Vec<Box<str>>,
    endings: &'static [&'static str],
    /// The endings by which a player names several things at once, each with the singular's.
    pub(crate) plurals: &'static [(&'static str, &'static str)],
    /// The folded endings of a verb's other forms, each with what may stand in its place in an order.
    pub(crate) verb_endings: &'static [(&'static str, &'static str)],
    /// Whether a word, which has more of its name after it, only qualifies that.
    pub(crate) is_modifier: fn(&str) -> bool,
    /// What `{the thing}` or `{a thing}` puts before a name.
    pub(crate) article: for<'a> fn(Article, &Name<'a>) -> &'a str,
    /// Whether a name takes the cases that a world gives it.
    pub(crate) has_cases: bool,
    pub(crate) agreement: fn(&Name<'_>) -> Agreement,
    /// A guess at a form that the world does not give.
    pub(crate) inflect: fn(&Name<'_>, NameForm) -> String,
    /// Whether a verb before several names agrees with the first alone.
    pub(crate) agrees_with_nearest: bool,
    /// Whether so many things stand in the genitive, with their verb in the singular.
    pub(crate) counts_in_genitive: fn(usize) -> bool,
    /// Suits the word before a name to its sound. It is given the text, and where the name begins.
    pub(crate) link: fn(&mut String, usize),
}

/// Words that never change. The placeholders for articles are English, and so is what they give.
const PLAIN: Morphology = Morphology {
    stems: |_| Vec::new(),
    endings: &[],
    plurals: &[],
    verb_endings: &[],
    is_modifier: |word| !word.starts_with(char::is_uppercase),
    article: english::article,
    has_cases: true,
    agreement: |name| Agreement {
        gender: (name.gender).or(name.pronoun.map_or(Some(Gender::Neuter), Pronoun::gender)),
        is_plural: name.is_plural == Some(true),
        is_animate: name.is_animate.unwrap_or(name.is_alive),
    },
    inflect: |name, _| name.text.to_owned(),
    agrees_with_nearest: false,
    counts_in_genitive: |_| false,
    link: |_, _| {},
};

impl Morphology {
    pub(crate) fn of(language: Language) -> &'static Morphology {
        let own = BY_LANGUAGE.iter().find(|(own, _)| *own == language.base());
        own.map_or(&PLAIN, |(_, morphology)| morphology)
    }

    /// For a name in no particular language: that of the first of these whose words change.
    pub(crate) fn of_any(languages: &[Language]) -> &'static Morphology {
        let mut each = languages.iter().map(|&language| Morphology::of(language));
        each.find(|morphology| !morphology.endings.is_empty())
            .unwrap_or(&PLAIN)
    }

    #[inline]
    pub(crate) fn is_form(&self, typed: &str, stems: &[Box<str>]) -> bool {
        stems.iter().any(|stem| {
            let ending = typed.strip_prefix(&**stem);
            ending.is_some_and(|ending| self.endings.contains(&ending))
        })
    }

    /// The word, and what is left of it without each ending that it may have in any language.
    pub(crate) fn possible_stems(typed: &str) -> impl Iterator<Item = &str> {
        let endings = BY_LANGUAGE
            .iter()
            .flat_map(|(_, morphology)| morphology.endings);
        let stems = endings
            .filter(|ending| !ending.is_empty())
            .filter_map(|ending| typed.strip_suffix(ending));
        stems.chain([typed])
    }
}
