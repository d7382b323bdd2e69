//! What a check asked of a world's folder, so as to tell later whether it would find the same.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::{FileError, Folder, LoadError, Override, Source, World, file_name};

/// Each question, with a hash of its answer.
#[derive(Clone, Debug, Default)]
pub(crate) struct Footprint(BTreeMap<(Question, String), u64>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Question {
    Read,
    List,
    Resolve,
}

/// A folder that notes what it is asked.
pub(super) struct Noting<'a> {
    pub(super) folder: &'a dyn Folder,
    pub(super) footprint: &'a RefCell<Footprint>,
}

/// The world whose main file is `path`. `folder` is the one that holds that file.
pub(super) fn source<'a>(path: &str, folder: impl Folder + 'a) -> Result<Source<'a>, LoadError> {
    let content = folder.read(file_name(path)).map_err(|error| {
        let reason = match &error {
            FileError::Unreadable(reason) => reason,
            FileError::Missing | FileError::Outside => "there is no such file",
        };
        LoadError::unreadable(path, format!("cannot read `{path}`: {reason}"), None)
    })?;
    Ok(Source::new(path, content).including(folder))
}

impl Footprint {
    /// Checks the world whose main file is `path`. `folder` is the one that holds that file.
    pub(crate) fn check(
        path: &str,
        folder: &dyn Folder,
        overrides: &[Override],
    ) -> (Result<World, LoadError>, Footprint) {
        let footprint = &RefCell::default();
        let source = source(path, Noting { folder, footprint });
        let checked = source.and_then(|source| source.with(overrides).check());
        (checked, footprint.take())
    }

    pub(crate) fn is_current(&self, folder: &dyn Folder) -> bool {
        self.0.iter().all(|((question, path), &answer)| {
            answer
                == match question {
                    Question::Read => digest(&folder.read(path)),
                    Question::List => digest(&sorted(folder.list(path))),
                    Question::Resolve => digest(&folder.resolve(path)),
                }
        })
    }

    /// The files that were read, by their paths from the main file's folder.
    pub(crate) fn files(&self) -> impl Iterator<Item = &str> {
        let read = (self.0.keys()).filter(|(question, _)| *question == Question::Read);
        read.map(|(_, path)| path.as_str())
    }

    /// The files that the two checks found different or, if there are none, that only one of them
    /// read. A check that stops at a broken file does not read the rest, though they are as they were.
    pub(crate) fn files_changed_since<'a>(&'a self, earlier: &'a Footprint) -> Vec<&'a str> {
        let mut files = Vec::from_iter(self.files().chain(earlier.files()));
        files.sort_unstable();
        files.dedup();
        let answers = |path: &str| {
            [self, earlier].map(|check| check.0.get(&(Question::Read, path.to_owned())))
        };
        let is_edited =
            |path: &&str| matches!(answers(path), [Some(now), Some(then)] if now != then);
        match files.iter().any(is_edited) {
            true => files.retain(is_edited),
            false => files.retain(|path| answers(path).contains(&None)),
        }
        files
    }

    /// The folders in which a change may matter. Some may not exist.
    pub(crate) fn folders(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(|(question, path)| match question {
            Question::List => path,
            _ => path.rsplit_once('/').map_or("", |(folder, _)| folder),
        })
    }
}

impl Noting<'_> {
    fn note<T: Hash>(
        &self,
        question: Question,
        path: &str,
        answer: Result<T, FileError>,
    ) -> Result<T, FileError> {
        let answers = &mut self.footprint.borrow_mut().0;
        answers.insert((question, path.to_owned()), digest(&answer));
        answer
    }
}

impl Folder for Noting<'_> {
    fn read(&self, path: &str) -> Result<Vec<u8>, FileError> {
        self.note(Question::Read, path, self.folder.read(path))
    }

    fn list(&self, path: &str) -> Result<Vec<String>, FileError> {
        self.note(Question::List, path, sorted(self.folder.list(path)))
    }

    fn resolve(&self, path: &str) -> Result<String, FileError> {
        self.note(Question::Resolve, path, self.folder.resolve(path))
    }
}

fn sorted(mut names: Result<Vec<String>, FileError>) -> Result<Vec<String>, FileError> {
    names.iter_mut().for_each(|names| names.sort());
    names
}

fn digest(answer: &Result<impl Hash, FileError>) -> u64 {
    let mut hasher = DefaultHasher::new();
    let answer = answer.as_ref().map_err(std::mem::discriminant);
    answer.hash(&mut hasher);
    hasher.finish()
}
