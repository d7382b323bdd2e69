//! The worlds that come with the engine.

use serde::Serialize;

use super::{FileSort, Voice, World, bundled_names};

/// A bundled world, as `engine list` shows it.
#[derive(Serialize)]
pub(crate) struct Listing {
    pub(crate) world: &'static str,
    pub(crate) kind: &'static str,
    pub(crate) languages: Vec<String>,
    pub(crate) title: String,
}

/// Each bundled world with its name.
pub(crate) fn bundled_worlds() -> impl Iterator<Item = (&'static str, World)> {
    let load = |name| World::bundled(name).expect("a bundled world has no errors");
    bundled_names().map(move |name| (name, load(name)))
}

impl Listing {
    /// The `voice` words the title.
    pub(crate) fn of(name: &'static str, world: &World, voice: Voice<'_>) -> Listing {
        let languages = world.about.languages.iter();
        Listing {
            world: name,
            kind: FileSort::World(world.kind()).name(),
            languages: languages.map(ToString::to_string).collect(),
            title: voice.text(&world.about.title),
        }
    }
}
