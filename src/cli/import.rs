//! `engine import`: a game in the Scott Adams format to a world file.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;

use super::convert::syntax_for;
use super::failure::tell;
use super::figures::counted;
use super::{Failure, Outcome, disk};
use crate::api::import::{Import, ImportError, LARGEST_GAME, import};
use crate::api::printable;

#[derive(Args)]
pub(super) struct Arguments {
    /// A game in the ScottFree format, such as adv01.dat or game.sao
    #[arg(value_name = "GAME")]
    game: PathBuf,
    /// The world to write, whose extension chooses TOML or RON; it must not exist yet
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Make the ending of this action, counted from 0, a win; may be repeated
    #[arg(long = "win", value_name = "ACTION")]
    wins: Vec<usize>,
}

pub(super) fn run(Arguments { game, output, wins }: &Arguments) -> Outcome {
    let syntax = syntax_for(output)?;
    let content = disk::read_up_to(game, LARGEST_GAME);
    let content = content.map_err(|error| Failure::file("read", game, &error))?;
    let mut world =
        import(content, wins, syntax).map_err(|error| refuse(&game.to_string_lossy(), error))?;
    disk::create_all(&[(output.clone(), std::mem::take(&mut world.text))])?;
    let report = format!("Wrote {}\n{}", output.display(), endings(&world));
    Ok(io::stdout().write_all(printable(&report).as_bytes())?)
}

fn refuse(game: &str, error: ImportError) -> Failure {
    match error {
        ImportError::BadFile(bad) => tell(&format!(
            "error: {}\n --> {game}:{}:{}\n  help: {}\n",
            bad.message, bad.line, bad.column, bad.help
        )),
        ImportError::NoWorld(reason) => tell(&format!(
            "error: `{game}` does not make a world: {reason}\n"
        )),
        ImportError::NoEnding(action, ending) => {
            let help = match Vec::from_iter(ending.iter().map(usize::to_string)).join(", ") {
                none if none.is_empty() => "no action does; leave out `--win`".into(),
                numbers => format!("these do: {numbers}"),
            };
            return Failure::wrong_call(format!("action {action} does not end the game"), help);
        }
    }
    Failure::Rejected
}

fn endings(world: &Import) -> String {
    let mut text = String::new();
    if let Some(treasures) = world.treasures {
        text += &format!(
            "Storing {} and asking for the score wins.\n",
            counted(treasures, "treasure")
        );
    }
    if !world.endings.is_empty() {
        text += "These actions end the game:\n";
    }
    for ending in &world.endings {
        let outcome = if ending.win { "win " } else { "loss" };
        let line = format!(
            "{:5}  {outcome}  {}  {}",
            ending.action, ending.id, ending.message
        );
        text += &format!("{}\n", line.trim_end());
    }
    if world.treasures.is_none() && !world.endings.iter().any(|ending| ending.win) {
        text += "Nothing wins this game yet. Import it again with `--win ACTION`, or set an ending's `win` to true.\n";
    }
    text
}
