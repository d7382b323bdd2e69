//! `engine map`: draws an adventure as text, SVG or DOT.

use std::path::{Path, PathBuf};

use clap::Args;

use super::boards::refuse_flags;
use super::console::Console;
use super::load::{adventure_of, load};
use super::options::{Overrides, Presentation};
use super::{Failure, Outcome, disk};
use crate::draw::map::Atlas;

#[derive(Args)]
#[command(mut_arg("json", |json| json.hide(true)))]
pub(super) struct Arguments {
    /// A world file, or the name of a bundled world
    world: String,
    /// Write a picture (FILE.svg) or a graph for Graphviz (FILE.dot) [default: print text]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    overrides: Overrides,
    #[command(flatten)]
    presentation: Presentation,
}

pub(super) fn run(arguments: &Arguments) -> Outcome {
    refuse_flags("a map", &[("--json", arguments.presentation.json)])?;
    let draw = arguments.output.as_deref().map(drawing_for).transpose()?;
    let world = load(&arguments.world, &arguments.overrides)?;
    let adventure = adventure_of(&world, "map")?;
    let voice = arguments.presentation.voice(&world.about)?;
    let atlas = Atlas::of(adventure, voice);
    if let Some((path, draw)) = arguments.output.as_deref().zip(draw) {
        return disk::write(path, &draw(&atlas));
    }
    let mut console = Console::new(&arguments.presentation);
    console.write(&atlas.text())?;
    console.flush()
}

fn drawing_for(path: &Path) -> Outcome<fn(&Atlas<'_>) -> String> {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    match extension.to_str() {
        Some("svg") => Ok(|atlas| atlas.svg()),
        Some("dot" | "gv") => Ok(|atlas| atlas.dot()),
        _ => Err(Failure::wrong_call(
            format!(
                "a map is written as SVG or DOT, and `{}` ends in neither .svg nor .dot",
                path.display()
            ),
            "name the file like this: -o map.svg; or leave out -o to get text",
        )),
    }
}
