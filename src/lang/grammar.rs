//! What a sentence needs to know of a name, and what a placeholder asks of it.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Case {
    #[default]
    Nominative,
    Genitive,
    Dative,
    Accusative,
    Vocative,
    Locative,
    Instrumental,
}

impl Case {
    pub(crate) const ALL: [(&str, Case); 7] = [
        ("nominative", Case::Nominative),
        ("genitive", Case::Genitive),
        ("dative", Case::Dative),
        ("accusative", Case::Accusative),
        ("vocative", Case::Vocative),
        ("locative", Case::Locative),
        ("instrumental", Case::Instrumental),
    ];
}

/// One of the shapes that a name takes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct NameForm {
    pub(crate) case: Case,
    /// Whether it stands for several such things.
    pub(crate) is_several: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Gender {
    Masculine,
    Feminine,
    Neuter,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pronoun {
    He,
    She,
    It,
    They,
}

impl Pronoun {
    pub(crate) fn gender(self) -> Option<Gender> {
        match self {
            Pronoun::He => Some(Gender::Masculine),
            Pronoun::She => Some(Gender::Feminine),
            Pronoun::It => Some(Gender::Neuter),
            Pronoun::They => None,
        }
    }
}

/// A name in one language, with what its author has said of it. The rest is guessed.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Name<'a> {
    pub(crate) text: &'a str,
    pub(crate) is_plural: Option<bool>,
    pub(crate) gender: Option<Gender>,
    pub(crate) is_animate: Option<bool>,
    pub(crate) pronoun: Option<Pronoun>,
    pub(crate) article: Option<&'a str>,
    /// Whether it names a character or a monster.
    pub(crate) is_alive: bool,
}

/// What other words agree with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Agreement {
    /// `None` for one person who is spoken of as "they".
    pub(crate) gender: Option<Gender>,
    pub(crate) is_plural: bool,
    pub(crate) is_animate: bool,
}

impl Agreement {
    /// One of `singular/plural`, or of `masculine/feminine/neuter/plural`, which may go on with
    /// the plurals for the animate masculine and for the neuter.
    pub(crate) fn pick(self, words: &str) -> &str {
        let position = match (words.split('/').count(), self.is_plural, self.gender) {
            (2, is_plural, _) => usize::from(is_plural),
            (_, false, Some(gender)) => gender as usize,
            (6, true, Some(Gender::Masculine)) if self.is_animate => 4,
            (6, true, Some(Gender::Neuter)) => 5,
            _ => 3,
        };
        words.split('/').nth(position).unwrap_or_default()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Article {
    Definite,
    Indefinite,
}

/// What a placeholder asks for, as in `{The thing}`, `{thing:dative}` or `{thing:is/are}`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Inflection {
    pub(crate) article: Option<Article>,
    pub(crate) capital: bool,
    pub(crate) case: Case,
    /// Words between slashes. The one that agrees with the name is shown in its place.
    pub(crate) agreeing: Option<Box<str>>,
}

/// What follows the colon of a placeholder, if it is neither a case nor words that agree.
#[derive(Debug)]
pub(crate) struct BadInflection<'a>(pub(crate) &'a str);

impl Inflection {
    /// Parts the text between two braces into the name and what is asked of it. A capital on the
    /// name itself is left to the caller, who knows how the name is spelled.
    pub(crate) fn parse(placeholder: &str) -> (&str, Result<Inflection, BadInflection<'_>>) {
        let (phrase, asked) = match placeholder.split_once(':') {
            Some((phrase, asked)) => (phrase.trim_end(), Some(asked)),
            None => (placeholder, None),
        };
        let (article, name) = match phrase.split_once(' ') {
            Some(("the" | "The", name)) => (Some(Article::Definite), name),
            Some(("a" | "A" | "an" | "An", name)) => (Some(Article::Indefinite), name),
            _ => (None, phrase),
        };
        let plain = Inflection {
            article,
            capital: article.is_some() && phrase.starts_with(char::is_uppercase),
            ..Inflection::default()
        };
        let inflection = match asked {
            None => Ok(plain),
            Some(words) if matches!(words.split('/').count(), 2 | 4 | 6) => Ok(Inflection {
                agreeing: Some(words.into()),
                ..plain
            }),
            Some(case) => (Case::ALL.iter())
                .find(|(known, _)| *known == case.trim())
                .map(|&(_, case)| Inflection { case, ..plain })
                .ok_or(BadInflection(case)),
        };
        (name.trim_start(), inflection)
    }
}
