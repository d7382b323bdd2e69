//! `engine map`: draws an adventure as text, SVG or DOT.

use std::path::{Path, PathBuf};

use clap::Args;

use super::boards::{only_for_adventures, refuse_flags};
use super::console::Console;
use super::load::load;
use super::options::{Overrides, Presentation};
use super::{Failure, Outcome, disk};
use crate::api::Map;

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
    let mut map = world
        .map()
        .ok_or_else(|| only_for_adventures(&world, "map"))?;
    map.set_language(arguments.presentation.language(&world.about)?.code());
    if let Some((path, draw)) = arguments.output.as_deref().zip(draw) {
        return disk::write(path, &draw(&map));
    }
    let mut console = Console::new(&arguments.presentation);
    console.write(&map.text())?;
    console.flush()
}

fn drawing_for(path: &Path) -> Outcome<fn(&Map) -> String> {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    match extension.to_str() {
        Some("svg") => Ok(Map::svg),
        Some("dot" | "gv") => Ok(Map::dot),
        _ => Err(Failure::wrong_call(
            format!(
                "a map is written as SVG or DOT, and `{}` ends in neither .svg nor .dot",
                path.display()
            ),
            "name the file like this: -o map.svg; or leave out -o to get text",
        )),
    }
}
