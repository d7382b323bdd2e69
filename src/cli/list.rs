//! `engine list`: the bundled worlds.

use std::io::{self, Write};

use clap::Args;
use serde_json::json;

use super::options::Presentation;
use super::{Outcome, report};
use crate::api::FileSort;
use crate::bundled;
use crate::world::Language;

#[derive(Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    presentation: Presentation,
}

pub(super) fn run(Arguments { presentation }: &Arguments) -> Outcome {
    let mut output = io::stdout().lock();
    for bundled in &bundled::ALL {
        let name = bundled.name();
        let world = crate::World::bundled(name).map_err(|error| report::refuse(name, &error))?;
        let title = presentation.voice(&world.about)?.text(&world.about.title);
        let title = presentation.shown(&title);
        let kind = FileSort::World(world.content.kind()).name();
        let languages: Vec<&str> = world.about.languages.iter().map(Language::code).collect();
        if presentation.json {
            writeln!(
                output,
                "{}",
                json!({ "world": name, "kind": kind, "languages": languages, "title": title })
            )?;
        } else {
            writeln!(
                output,
                "{name:<12}{kind:<11}{:<8}{title}",
                languages.join(", ")
            )?;
        }
    }
    Ok(())
}
