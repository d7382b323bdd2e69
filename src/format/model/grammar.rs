//! The keys that say how a name goes into a sentence.

use super::*;
use crate::lang::{Gender, Pronoun};

impl Choice for Pronoun {
    const ALL: &[(&str, Self)] = &[
        ("he", Pronoun::He),
        ("she", Pronoun::She),
        ("it", Pronoun::It),
        ("they", Pronoun::They),
        ("on", Pronoun::He),
        ("ona", Pronoun::She),
        ("ono", Pronoun::It),
        ("oni", Pronoun::They),
    ];
}

/// With whether it is animate.
pub(crate) type WrittenGender = (Gender, Option<bool>);

impl Choice for WrittenGender {
    const ALL: &[(&str, Self)] = &[
        ("masculine", (Gender::Masculine, None)),
        ("masculine_animate", (Gender::Masculine, Some(true))),
        ("masculine_inanimate", (Gender::Masculine, Some(false))),
        ("feminine", (Gender::Feminine, None)),
        ("neuter", (Gender::Neuter, None)),
    ];
}

either! {
    /// A value for every language, or a table with one for each.
    Localised<'d, T> {
        Shared(T),
        ByLanguage(Table<'d, T>),
    }
}

record! {
    GrammarKeys, "a thing" {
        /// Whether the name is a plural, as "gates" is. Guessed if left out. Needs format 2.
        "plural" => plural: Localised<'d, bool>,
        /// What stands before the name in place of "a", such as "some", or "" for a proper name.
        /// Needs format 2.
        "article" => article: Localised<'d, Str<'d>>,
        /// What the thing is spoken of as. Needs format 2.
        "pronoun" => pronoun: Localised<'d, Pronoun>,
        /// The gender of the name in Czech. Guessed if left out. Needs format 2.
        "gender" => gender: Localised<'d, WrittenGender>,
        /// Those forms of the name that the engine guesses wrong. Needs format 2.
        "forms" => forms: FormKeys<'d>,
    }
}

pub(crate) type WrittenForm<'d> = Localised<'d, Str<'d>>;

record! {
    FormKeys, "a table of forms" {
        /// The name in the genitive, as in "bez klíče".
        "genitive" => genitive: WrittenForm<'d>,
        /// The name in the dative, as in "ke klíči".
        "dative" => dative: WrittenForm<'d>,
        /// The name in the accusative, as in "bereš klíč".
        "accusative" => accusative: WrittenForm<'d>,
        /// The name in the vocative, as in "klíči!".
        "vocative" => vocative: WrittenForm<'d>,
        /// The name in the locative, as in "o klíči".
        "locative" => locative: WrittenForm<'d>,
        /// The name in the instrumental, as in "s klíčem".
        "instrumental" => instrumental: WrittenForm<'d>,
        /// The name of several such things, as in "three mice" or "tři klíče".
        "plural" => plural: WrittenForm<'d>,
        /// Several in the genitive, as in "pět klíčů".
        "genitive_plural" => genitive_plural: WrittenForm<'d>,
        /// Several in the accusative, as in "vidíš tři klíče".
        "accusative_plural" => accusative_plural: WrittenForm<'d>,
    }
}
