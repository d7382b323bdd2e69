//! The worlds that are built into the engine.

use crate::format::file_stem;

pub(crate) struct Bundled {
    /// Each file's path in `worlds/` with its text, the main file first.
    pub(crate) files: &'static [(&'static str, &'static str)],
}

macro_rules! bundled {
    ($($path:literal),+) => {
        Bundled { files: &[$(($path, include_str!(concat!("../worlds/", $path)))),+] }
    };
}

pub(crate) static ALL: [Bundled; 7] = [
    bundled!("pyramid.toml"),
    bundled!(
        "lighthouse.toml",
        "lighthouse/mine.toml",
        "lighthouse/moor.toml",
        "lighthouse/shore.toml",
        "lighthouse/tower.toml",
        "lighthouse/village.toml"
    ),
    bundled!(
        "echo.toml",
        "echo/cliff.toml",
        "echo/inn.toml",
        "echo/lake.toml",
        "echo/town.toml",
        "echo/verdict.toml"
    ),
    bundled!("cloak.toml"),
    bundled!("orchard.ron"),
    bundled!("ludo.toml"),
    bundled!("tictactoe.toml"),
];

pub(crate) fn named(name: &str) -> Option<&'static Bundled> {
    ALL.iter()
        .find(|bundled| bundled.name().eq_ignore_ascii_case(name))
}

pub(crate) fn names() -> impl Iterator<Item = &'static str> + Clone {
    ALL.iter().map(Bundled::name)
}

impl Bundled {
    pub(crate) fn name(&self) -> &'static str {
        file_stem(self.files[0].0)
    }
}
