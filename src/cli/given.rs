//! The commands of `solve --from` and `play --replay`.

use std::path::{Path, PathBuf};

use crate::api::{TestFailure, Typed};
use crate::cli::options::{Overrides, Presentation};
use crate::cli::{Failure, Outcome, disk, test};

pub(super) struct Given {
    file: PathBuf,
    pub(super) typed: Typed,
}

impl Given {
    pub(super) fn read(file: &Path) -> Outcome<Given> {
        let content = disk::read(file).map_err(|error| Failure::file("read", file, &error))?;
        let typed = Typed::read(content).map_err(|complaint| {
            test::show::failure(file, &TestFailure::Unplayable(complaint));
            // A failed test's exit code would say that the world cannot be won.
            Failure::Unreadable
        })?;
        Ok(Given {
            file: file.to_owned(),
            typed,
        })
    }

    /// What a transcript says of its game comes before the flags, as in `engine test`.
    pub(super) fn set_up(
        &self,
        seed: &mut Option<u64>,
        presentation: &mut Presentation,
        overrides: &mut Overrides,
    ) {
        let setup = &self.typed.setup;
        *seed = setup.seed.or(*seed);
        presentation.lang = setup.lang.clone().or(presentation.lang.take());
        overrides.set.splice(..0, setup.set.iter().cloned());
    }

    pub(super) fn commands(&self) -> Vec<String> {
        Vec::from_iter(self.typed.commands.iter().map(|(_, text)| text.clone()))
    }

    /// As in "command 3, `go down` (try.txt:4)", counting from 1.
    pub(super) fn describe(&self, number: usize) -> String {
        let (line, command) = &self.typed.commands[number - 1];
        format!(
            "command {number}, `{command}` ({}:{line})",
            self.file.display()
        )
    }
}
