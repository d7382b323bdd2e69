//! One world's wins as text. Players keep it: add keys, and change none.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::Game;

const FORMAT: i64 = 1;
const START_OF_A_HERO: &str = "\n[[heroes]]\n";

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Book {
    format: i64,
    pub(crate) world: String,
    /// The best first. Of two that are equal, the earlier.
    pub(crate) heroes: Vec<Hero>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Hero {
    pub(crate) name: String,
    pub(crate) score: i64,
    pub(crate) steps: i64,
    /// A string, since TOML's numbers end at half of a seed's range.
    pub(crate) seed: String,
    pub(crate) date: String,
}

pub(crate) enum BadBook {
    Damaged,
    NewerFormat,
}

/// The place of a win in its book.
pub(crate) enum Entry {
    New(usize),
    /// The book is unchanged, since it has this game already, won at least as well.
    Earlier(usize),
}

/// A line of `engine scores --json`.
#[derive(Serialize)]
pub(crate) struct Report<'a> {
    world: &'a str,
    heroes: Vec<Row<'a>>,
}

#[derive(Serialize)]
struct Row<'a> {
    name: &'a str,
    score: i64,
    steps: i64,
    seed: Option<u64>,
    date: &'a str,
}

#[derive(Deserialize)]
struct AnyFormat {
    format: i64,
}

impl Hero {
    pub(crate) fn of(game: &Game, date: String) -> Hero {
        Hero {
            name: game.name().unwrap_or_default().to_owned(),
            score: game.score(),
            steps: game.turns(),
            seed: game.seed().to_string(),
            date,
        }
    }

    fn order(&self) -> (Reverse<i64>, i64) {
        (Reverse(self.score), self.steps)
    }
}

impl Book {
    pub(crate) fn empty(world_id: &str) -> Book {
        Book {
            format: FORMAT,
            world: world_id.to_owned(),
            heroes: Vec::new(),
        }
    }

    pub(crate) fn parse(text: &str) -> Result<Book, BadBook> {
        let is_sound = |book: &Book| {
            book.format == FORMAT
                && book
                    .heroes
                    .iter()
                    .all(|hero| hero.seed.parse::<u64>().is_ok())
        };
        match decode(text).filter(is_sound) {
            Some(mut book) => {
                book.heroes.sort_by_key(Hero::order);
                Ok(book)
            }
            None if toml::from_str(text).is_ok_and(|any: AnyFormat| any.format > FORMAT) => {
                Err(BadBook::NewerFormat)
            }
            None => Err(BadBook::Damaged),
        }
    }

    pub(crate) fn to_text(&self) -> String {
        toml::to_string(self).expect("a book holds nothing that TOML lacks")
    }

    /// A save can be won again and again, so such a win must beat that hero's others with its seed.
    pub(crate) fn enter(&mut self, hero: Hero, is_from_save: bool) -> Entry {
        let place = self
            .heroes
            .partition_point(|other| other.order() <= hero.order());
        let is_same_game = |other: &Hero| (&other.name, &other.seed) == (&hero.name, &hero.seed);
        if is_from_save && let Some(earlier) = self.heroes[..place].iter().position(is_same_game) {
            return Entry::Earlier(earlier);
        }
        self.heroes.insert(place, hero);
        Entry::New(place)
    }

    /// The first `most` heroes.
    pub(crate) fn report(&self, most: usize) -> Report<'_> {
        let heroes = self.heroes.iter().take(most).map(|hero| Row {
            name: &hero.name,
            score: hero.score,
            steps: hero.steps,
            seed: hero.seed.parse().ok(),
            date: &hero.date,
        });
        Report {
            world: &self.world,
            heroes: heroes.collect(),
        }
    }
}

/// The whole text as one TOML document takes some thirty times its size, so a book that is laid
/// out as the engine writes it is read a hero at a time.
fn decode(text: &str) -> Option<Book> {
    let by_hero = || {
        let (head, heroes) = text.split_once(START_OF_A_HERO)?;
        let mut book: Book = toml::from_str(&format!("{head}\nheroes = []")).ok()?;
        let heroes = heroes
            .split(START_OF_A_HERO)
            .map(|hero| toml::from_str(hero).ok());
        book.heroes = heroes.collect::<Option<_>>()?;
        Some(book)
    };
    by_hero().or_else(|| toml::from_str(text).ok())
}
