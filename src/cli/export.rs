//! `engine export`.

use std::path::{Path, PathBuf};

use clap::Args;

use super::failure::tell;
use super::load::load;
use super::options::{Overrides, language_named};
use super::{Failure, Outcome, disk};

#[derive(Args)]
pub(super) struct Arguments {
    /// A world file, or the name of a bundled world
    world: String,
    /// The page to write. An older one is replaced
    #[arg(short, long, value_name = "FILE.html")]
    output: PathBuf,
    #[command(flatten)]
    overrides: Overrides,
    /// The language in which the page opens [default: the browser's if the world has it, else the
    /// world's first]
    #[arg(long, value_name = "CODE")]
    lang: Option<String>,
    /// Give every game this seed, and so the same layout and dice [default: a fresh one each time]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

pub(super) fn run(arguments: &Arguments) -> Outcome {
    check_name(&arguments.output)?;
    let world = load(&arguments.world, &arguments.overrides)?;
    // The author's own locale says nothing about the players'.
    let language = arguments
        .lang
        .as_ref()
        .map(|code| language_named(code, &world.about))
        .transpose()?;
    let page = world.export(language, arguments.seed).ok_or_else(|| {
        Failure::wrong_call(
            "this engine was built without its WebAssembly part, so it cannot export",
            "run these two commands in the folder of the engine's source, and export again:\n\
             \x20   rustup target add wasm32-unknown-unknown\n\
             \x20   cargo install --path . --features export",
        )
    })?;
    disk::write(&arguments.output, &page)?;
    if !world.about.has_id {
        tell(&format!(
            "warning: `{}` has no `id`, so after an edit its page may not find the \
             players' games\n\
             help: before you publish, give it one that no other game has, as in \
             `id = \"castle_of_crows\"`\n",
            arguments.world
        ));
    }
    Ok(())
}

/// This also keeps a slip of the hand from replacing a world file.
fn check_name(path: &Path) -> Outcome {
    if disk::has_extension(path, &["html", "htm"]) {
        return Ok(());
    }
    Err(Failure::wrong_call(
        format!("`{}` is not the name of a web page", path.display()),
        "give a name that ends in `.html`, as in -o game.html",
    ))
}
