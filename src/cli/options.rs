//! Flags that several subcommands share.

use std::borrow::Cow;

use clap::Args;
use rand::TryRng;

use super::failure::tell;
use super::{Failure, Outcome};
use crate::api::catalogue::story::SEED;
use crate::api::{About, Language, Value, Voice, printable, without_diacritics};

#[derive(Args, Clone, Debug, Default)]
pub(super) struct Overrides {
    /// Override a key of the world file, as in --set player.health=40
    #[arg(long = "set", value_name = "KEY=VALUE")]
    pub(super) set: Vec<String>,
}

#[derive(Args, Clone, Copy, Debug, Default)]
pub(super) struct Seed {
    /// The same seed gives the same layout and the same dice [default: a fresh one]
    #[arg(long, value_name = "N")]
    pub(super) seed: Option<u64>,
}

impl Seed {
    pub(super) fn or_fresh(self) -> u64 {
        self.seed.unwrap_or_else(fresh_seed)
    }

    /// Shows a seed that was drawn, on standard error, so that a result is the same lines with
    /// `--seed` and without. JSON has a key for it.
    pub(super) fn tell_if_fresh(self, seed: u64, voice: Voice<'_>, presentation: &Presentation) {
        if self.seed.is_none() && !presentation.json {
            let line = voice.message(&SEED, &[Value::Str(&seed.to_string())]) + "\n";
            tell(&presentation.shown(&line));
        }
    }
}

/// A seed that is short enough to copy by hand, and exact as a JSON number in any language.
pub(super) fn fresh_seed() -> u64 {
    let from_clock = |_| {
        std::time::UNIX_EPOCH
            .elapsed()
            .map_or(0, |elapsed| elapsed.as_micros() as u64)
    };
    rand::rngs::SysRng.try_next_u64().unwrap_or_else(from_clock) % 1_000_000_000
}

#[derive(Args, Clone, Debug, Default)]
pub(super) struct Presentation {
    /// The language of play [default: the locale's if the world has it, else the world's first]
    #[arg(long, value_name = "CODE")]
    pub(super) lang: Option<String>,
    /// Print without diacritics
    #[arg(long)]
    pub(super) ascii: bool,
    /// Print one JSON object a line, for programs
    #[arg(long)]
    pub(super) json: bool,
}

impl Presentation {
    pub(super) fn language(&self, about: &About) -> Outcome<Language> {
        if let Some(code) = &self.lang {
            return language_named(code, about);
        }
        let from_locale =
            preferred_languages().find_map(|language| language.closest_of(&about.languages));
        Ok(from_locale.unwrap_or(about.languages[0]))
    }

    pub(super) fn voice<'a>(&self, about: &'a About) -> Outcome<Voice<'a>> {
        Ok(Voice::new(about, self.language(about)?))
    }

    /// The text as it may be printed: with no control characters, and as `--ascii` asks.
    pub(super) fn shown<'a>(&self, text: &'a str) -> Cow<'a, str> {
        match printable(text) {
            Cow::Borrowed(text) if self.ascii => without_diacritics(text),
            Cow::Owned(text) if self.ascii => Cow::Owned(without_diacritics(&text).into_owned()),
            text => text,
        }
    }
}

/// The language of a `--lang`.
pub(super) fn language_named(code: &str, about: &About) -> Outcome<Language> {
    let spoken = Language::parse(code).and_then(|wanted| about.spoken(wanted));
    spoken.ok_or_else(|| {
        let codes = Vec::from_iter(about.all_spoken().iter().map(Language::to_string));
        Failure::wrong_call(
            format!("`{}` cannot be played in the language `{code}`", about.id),
            format!("use one of these after --lang: {}", codes.join(", ")),
        )
    })
}

/// The best first. The variables count on every system, and `LC_ALL` hides `LANG`, neither of
/// which `sys_locale` sees to.
fn preferred_languages() -> impl Iterator<Item = Language> {
    let set = |name| std::env::var(name).ok().filter(|value| !value.is_empty());
    let list = set("LANGUAGE").unwrap_or_default();
    let mut locales = Vec::from_iter(list.split(':').map(str::to_owned));
    match ["LC_ALL", "LC_MESSAGES", "LANG"].into_iter().find_map(set) {
        Some(locale) => locales.push(locale),
        None => locales.extend(sys_locale::get_locales()),
    }
    (locales.into_iter()).filter_map(|locale| Language::parse(locale.split(['.', '@']).next()?))
}
