//! The worlds that are built into the engine.

use crate::check::{self, Loaded, Scrutiny};
use crate::diagnostic::LoadError;
use crate::format::{Files, Input, Override, file_stem};

pub(crate) struct Bundled {
    /// Each file's path in `worlds/` with its text, the main file first.
    pub(crate) files: &'static [(&'static str, &'static str)],
}

macro_rules! bundled {
    ($($path:literal),+) => {
        Bundled { files: &[$(($path, include_str!(concat!("../worlds/", $path)))),+] }
    };
}

pub(crate) static ALL: [Bundled; 6] = [
    bundled!("pyramid.toml"),
    bundled!(
        "lighthouse.toml",
        "lighthouse/mine.toml",
        "lighthouse/moor.toml",
        "lighthouse/shore.toml",
        "lighthouse/tower.toml",
        "lighthouse/village.toml"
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

    pub(crate) fn load(
        &self,
        overrides: &[Override],
        scrutiny: Scrutiny,
    ) -> Result<Loaded, LoadError> {
        let (path, text) = self.files[0];
        let included = self.files[1..]
            .iter()
            .map(|&(path, text)| (path.to_owned(), text.to_owned()));
        let folder = Files {
            main: path.to_owned(),
            texts: included.collect(),
        };
        check::load(
            Input {
                path,
                content: text.into(),
                folder: &folder,
                overrides,
            },
            scrutiny,
        )
    }
}
