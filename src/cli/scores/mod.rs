//! `engine scores`, and the recording of wins.

mod files;
mod table;

use std::path::PathBuf;

use clap::Args;
use files::Trouble;

use super::console::Console;
use super::failure::{despite_closed_output, tell};
use super::load::load;
use super::options::{Overrides, Presentation};
use super::storage::{Access, Shelving};
use super::{Failure, Outcome, report};
use crate::api::catalogue::saving;
use crate::api::scores::{Book, Hero};
use crate::api::{Game, Output, Style, Syntax, bundled_name, engine_alone};

const SHOWN_AFTER_A_GAME: usize = 10;

#[derive(Args)]
pub(super) struct Arguments {
    /// A world file, the name of a bundled world, or a world's id [default: every world with a win]
    world: Option<String>,
    /// Show only the first N heroes
    #[arg(long, value_name = "N")]
    top: Option<usize>,
    #[command(flatten)]
    presentation: Presentation,
}

pub(super) fn run(options: &Arguments) -> Outcome {
    let (files, id) = match &options.world {
        Some(world) => book_of(world).map(|(file, id)| (vec![file], id))?,
        None => (files::all_files()?, String::new()),
    };
    let (mut books, verdict) = read_all(&files);
    if books.is_empty()
        && verdict.is_ok()
        && (options.world.is_some() || !options.presentation.json)
    {
        books.push(Book::empty(&id));
    }
    if let (Some(_), [book]) = (&options.world, &mut books[..]) {
        book.world = id;
    }
    let about = engine_alone();
    let voice = options.presentation.voice(&about)?;
    let most = options.top.unwrap_or(usize::MAX);
    let (mut console, mut output) = (Console::new(&options.presentation), Output::default());
    for book in &books {
        if options.presentation.json {
            console.json(&book.report(most))?;
            continue;
        }
        output.paragraph();
        if options.world.is_none() {
            output.line(Style::Heading, |line| line.push_str(&book.world));
        }
        table::draw(book, most, None, voice, &mut output);
    }
    despite_closed_output(console.show(&output).and_then(|()| console.flush())).and(verdict)
}

/// An id that has scores needs no world file, which may be long gone.
fn book_of(name: &str) -> Outcome<(PathBuf, String)> {
    if Syntax::of(name).is_none()
        && bundled_name(name).is_none()
        && let Some(file) = files::file_by_id(name).ok().filter(|file| file.exists())
    {
        return Ok((file, name.to_owned()));
    }
    let world = load(name, &Overrides::default())?;
    let file = files::file(&Shelving::new(&world, name), Access::Read)?;
    Ok((file, world.id().to_owned()))
}

fn read_all(files: &[PathBuf]) -> (Vec<Book>, Outcome) {
    let (mut books, mut verdict) = (Vec::new(), Ok(()));
    for file in files {
        match files::read(file) {
            Ok(book) => books.extend(book),
            Err(trouble) => {
                report::conclude_badly(&trouble.describe(file));
                verdict = Err(match trouble {
                    Trouble::Unreadable(_) => Failure::Unreadable,
                    Trouble::Bad(_) => Failure::Rejected,
                });
            }
        }
    }
    (books, verdict)
}

/// Records a game that has just been won, and gives what a terminal shows after it.
pub(super) fn record_win(game: &Game, shelving: &Shelving) -> Output {
    let (moment, mut output) = (game.moment(), Output::default());
    if !game.is_ranked() {
        moment
            .voice()
            .say(&mut output, Style::Aside, &saving::UNRANKED, &[]);
        return output;
    }
    let hero = Hero::of(game, jiff::ZonedDateTime::now().date().to_string());
    match files::enter(shelving, hero, game.is_from_save()) {
        Ok((book, place)) => table::draw(
            &book,
            SHOWN_AFTER_A_GAME,
            Some(place),
            moment.voice(),
            &mut output,
        ),
        Err(reason) => tell(&format!(
            "warning: the win could not be recorded: {reason}\n"
        )),
    }
    output
}

/// What a terminal shows after a game that was not won: nothing, until somebody has won.
pub(super) fn best_heroes(game: &Game, shelving: &Shelving) -> Output {
    let mut output = Output::default();
    if let Ok(Ok(Some(book))) = files::file(shelving, Access::Read).map(|file| files::read(&file)) {
        table::draw(
            &book,
            SHOWN_AFTER_A_GAME,
            None,
            game.moment().voice(),
            &mut output,
        );
    }
    output
}
