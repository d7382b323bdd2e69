//! The file of one world's wins. Players keep it: add keys, and change none.

use std::cmp::Reverse;
use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::cli::disk;
use crate::cli::storage::{
    Access, SCORES, Shelving, data_folder, file_name_for, key_for, lock_beside, put_aside,
    read_text_up_to, reason, too_large, write_whole,
};

const FORMAT: i64 = 1;
/// In bytes, and some three million wins. A book that has reached it takes no more.
const LARGEST: usize = 256 << 20;
const START_OF_A_HERO: &str = "\n[[heroes]]\n";
const EXTENSION: &str = ".toml";

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Book {
    format: i64,
    pub(super) world: String,
    /// The best first. Of two that are equal, the earlier.
    pub(super) heroes: Vec<Hero>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Hero {
    pub(super) name: String,
    pub(super) score: i64,
    pub(super) steps: i64,
    /// A string, since TOML's numbers end at half of a seed's range.
    pub(super) seed: String,
    pub(super) date: String,
}

pub(super) enum Trouble {
    Damaged,
    NewerFormat,
    Unreadable(io::Error),
}

#[derive(Deserialize)]
struct AnyFormat {
    format: i64,
}

impl Hero {
    fn order(&self) -> (Reverse<i64>, i64) {
        (Reverse(self.score), self.steps)
    }
}

impl Trouble {
    pub(super) fn describe(&self, file: &Path) -> String {
        let shown = file.display();
        match self {
            Trouble::Damaged => {
                format!("`{shown}` is damaged; the next win will put it aside and start a new one")
            }
            Trouble::NewerFormat => format!("`{shown}` has a newer format; upgrade the engine"),
            Trouble::Unreadable(error) => format!("cannot read `{shown}`: {error}"),
        }
    }
}

impl Book {
    pub(super) fn empty(world_id: &str) -> Book {
        Book {
            format: FORMAT,
            world: world_id.to_owned(),
            heroes: Vec::new(),
        }
    }

    pub(super) fn file(shelving: &Shelving, access: Access) -> io::Result<PathBuf> {
        Ok(shelving.path(SCORES, access)?.with_added_extension("toml"))
    }

    pub(super) fn file_by_id(world_id: &str) -> io::Result<PathBuf> {
        Ok(data_folder(SCORES)?.join(file_name_for(&key_for(world_id)) + EXTENSION))
    }

    pub(super) fn all_files() -> io::Result<Vec<PathBuf>> {
        let folder = data_folder(SCORES)?;
        let names = disk::names_in(&folder)
            .into_iter()
            .filter(|name| name.ends_with(EXTENSION));
        Ok(names.map(|name| folder.join(name)).collect())
    }

    /// It needs no lock, since the file is only ever replaced whole.
    pub(super) fn read(file: &Path) -> Result<Option<Book>, Trouble> {
        let text = match read_text_up_to(file, LARGEST) {
            Ok(Some(text)) => text,
            Ok(None) => return Ok(None),
            Err(error) if error.kind() == io::ErrorKind::InvalidData => {
                return Err(Trouble::Damaged);
            }
            Err(error) => return Err(Trouble::Unreadable(error)),
        };
        let is_sound = |book: &Book| {
            book.format == FORMAT
                && book
                    .heroes
                    .iter()
                    .all(|hero| hero.seed.parse::<u64>().is_ok())
        };
        match parse(&text).filter(is_sound) {
            Some(mut book) => {
                book.heroes.sort_by_key(Hero::order);
                Ok(Some(book))
            }
            None if toml::from_str(&text).is_ok_and(|any: AnyFormat| any.format > FORMAT) => {
                Err(Trouble::NewerFormat)
            }
            None => Err(Trouble::Damaged),
        }
    }

    /// Adds a win, and gives the book with the hero's place in it. An error is a reason to show.
    ///
    /// A save can be won again and again, so such a win must beat that hero's others with its seed.
    pub(super) fn enter(
        shelving: &Shelving,
        hero: Hero,
        is_from_save: bool,
    ) -> Result<(Book, usize), String> {
        let file = Book::file(shelving, Access::Write).map_err(|error| error.to_string())?;
        let world_id = shelving.world.id();
        let failed = |error| reason(&file, &error);
        let _lock = lock_beside(&file).map_err(failed)?;
        let mut book = match Book::read(&file) {
            Ok(book) => book,
            Err(Trouble::Damaged) => put_aside(&file, "the scores were damaged, and are")
                .map(|()| None)
                .map_err(failed)?,
            Err(trouble) => return Err(trouble.describe(&file)),
        }
        .unwrap_or_else(|| Book::empty(world_id));
        let place = book
            .heroes
            .partition_point(|other| other.order() <= hero.order());
        let is_same_game = |other: &Hero| (&other.name, &other.seed) == (&hero.name, &hero.seed);
        if is_from_save && let Some(earlier) = book.heroes[..place].iter().position(is_same_game) {
            return Ok((book, earlier));
        }
        book.heroes.insert(place, hero);
        world_id.clone_into(&mut book.world);
        let text = toml::to_string(&book).expect("a book holds nothing that TOML lacks");
        if text.len() > LARGEST {
            return Err(failed(too_large(LARGEST)));
        }
        write_whole(&file, text.as_bytes()).map_err(failed)?;
        Ok((book, place))
    }
}

/// The whole text as one TOML document takes some thirty times its size, so a book that is laid
/// out as the engine writes it is read a hero at a time.
fn parse(text: &str) -> Option<Book> {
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
