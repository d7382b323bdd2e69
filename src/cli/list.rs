//! `engine list`: the bundled worlds.

use clap::Args;

use super::Outcome;
use super::console::Console;
use super::options::Presentation;
use crate::api::{Listing, bundled_worlds};

#[derive(Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    presentation: Presentation,
}

pub(super) fn run(Arguments { presentation }: &Arguments) -> Outcome {
    let mut console = Console::new(presentation);
    for (name, world) in bundled_worlds() {
        let mut listing = Listing::of(name, &world, presentation.voice(&world.about)?);
        listing.title = presentation.shown(&listing.title).into_owned();
        if presentation.json {
            console.json(&listing)?;
        } else {
            let Listing { kind, title, .. } = &listing;
            let languages = listing.languages.join(", ");
            console.write(&format!("{name:<12}{kind:<11}{languages:<8}{title}\n"))?;
        }
    }
    console.flush()
}
