//! What an editor asks about a world that is being written, however broken it is.
//!
//! Files are named by their paths from the main file's folder, and places are as in a [`Location`].

mod building;
mod completion;
mod hover;
mod insertion;
mod main_file;
mod prose;
mod rename;
#[cfg(test)]
mod tests;

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;

pub(crate) use building::Way;
pub(crate) use completion::Completion;
pub(crate) use main_file::{Role, includer_of};
use serde::Serialize;

use super::footprint::{self, Noting};
use super::{
    Diagnostic, FileError, Folder, Footprint, Index, Location, Mention, Report, Source, Symbol,
    decode_text,
};
use crate::check::schema::FileSort;
use crate::format::{Choice, Document, Expected, Node, Part, Shape, Spot, Syntax, Value};
use crate::world::{World, WorldKind};

/// One version of a world's files.
pub(crate) struct Analysis {
    main: String,
    folder: Box<dyn Folder>,
    footprint: RefCell<Footprint>,
    report: Report,
    world: Option<World>,
    /// A keystroke needs only the diagnostics.
    index: OnceCell<Index>,
}

/// The place before a character. Past the end of a line or of the file, it is at that end.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cursor<'a> {
    pub(crate) file: &'a str,
    pub(crate) line: usize,
    pub(crate) column: usize,
}

#[derive(Debug, Serialize)]
pub(crate) struct Heading<'a> {
    pub(crate) symbol: &'a Symbol,
    /// The topics of a character, or the exits of a room that are no directions.
    pub(crate) inner: Vec<&'a Symbol>,
}

impl Analysis {
    /// Checks the world whose main file has this name in `folder`.
    pub(crate) fn new(main: &str, folder: impl Folder + 'static) -> Analysis {
        let (checked, footprint) = Footprint::check(main, &folder, &[]);
        Analysis {
            main: main.to_owned(),
            folder: Box::new(folder),
            footprint: RefCell::new(footprint),
            report: Report::of(&checked).clone(),
            world: checked.ok(),
            index: OnceCell::new(),
        }
    }

    /// Whether the folder still gives what it gave.
    pub(crate) fn is_current(&self) -> bool {
        self.footprint.borrow().is_current(&*self.folder)
    }

    pub(crate) fn has_file(&self, file: &str) -> bool {
        self.footprint.borrow().files().any(|read| read == file)
    }

    pub(crate) fn is_broken(&self) -> bool {
        self.report.errors > 0
    }

    /// `None` if it has errors.
    pub(crate) fn world(&self) -> Option<&World> {
        self.world.as_ref()
    }

    pub(crate) fn diagnostics(&self) -> &[Diagnostic] {
        &self.report.diagnostics
    }

    /// A file as its places are counted: with no byte order mark, and `\n` for each line ending.
    pub(crate) fn text(&self, file: &str) -> String {
        decode_text(self.folder.read(file).unwrap_or_default()).0
    }

    pub(crate) fn index(&self) -> &Index {
        self.index.get_or_init(|| {
            let (folder, footprint) = (&*self.folder, &self.footprint);
            let source = footprint::source(&self.main, Noting { folder, footprint });
            source.map(Source::index).unwrap_or_default()
        })
    }

    /// The name at the cursor, if the world defines it.
    pub(crate) fn name_at(&self, cursor: Cursor<'_>) -> Option<(&Mention, &Symbol)> {
        let mention = cursor.mention_in(self.index())?;
        Some((mention, &self.index().symbols[mention.symbol?]))
    }

    /// Every place where the name at the cursor stands.
    pub(crate) fn references(&self, cursor: Cursor<'_>) -> impl Iterator<Item = &Mention> {
        let symbol = self.name_at(cursor).and_then(|(mention, _)| mention.symbol);
        (symbol.into_iter()).flat_map(|symbol| self.index().mentions_of(symbol))
    }

    /// An id has one. Several rooms may have an exit, characters a topic, or files a verb.
    pub(crate) fn definitions(&self, cursor: Cursor<'_>) -> Vec<&Location> {
        match self.name_at(cursor) {
            Some((_, symbol)) if symbol.is_id() => vec![&symbol.location],
            _ => {
                let definitions = self.references(cursor).filter(|it| it.is_definition);
                definitions.map(|mention| &mention.location).collect()
            }
        }
    }

    /// What a file defines, in its order.
    pub(crate) fn outline(&self, file: &str) -> Vec<Heading<'_>> {
        let mut headings = Vec::<Heading<'_>>::new();
        let symbols = self.index().symbols.iter();
        for symbol in symbols.filter(|symbol| symbol.location.file() == file) {
            let is_inside = |outer: &&mut Heading<'_>| {
                !symbol.is_id() && symbol.extent.end() <= outer.symbol.extent.end()
            };
            match headings.last_mut().filter(is_inside) {
                Some(outer) => outer.inner.push(symbol),
                None => headings.push(Heading {
                    symbol,
                    inner: Vec::new(),
                }),
            }
        }
        headings
    }

    /// The world with other texts for some of its files.
    fn with_texts(&self, texts: BTreeMap<String, String>) -> Option<Source<'_>> {
        let folder = &*self.folder;
        footprint::source(&self.main, Overlay { texts, folder }).ok()
    }

    fn surroundings(&self, cursor: Cursor<'_>) -> Option<Surroundings> {
        let (text, syntax) = (self.text(cursor.file), Syntax::of(cursor.file)?);
        let offset = offset_in(&text, (cursor.line, cursor.column));
        let mut spot = Spot::at(&text, syntax, offset)?;
        let document = alone(cursor.file, text.clone());
        if let Some(root) = document.root().filter(|_| syntax == Syntax::Toml) {
            step_into_lists(&mut spot, root);
        }
        let sort = match cursor.file == self.main {
            true => FileSort::World(
                document
                    .root()
                    .and_then(kind_of)
                    .unwrap_or(WorldKind::Adventure),
            ),
            false => FileSort::Part,
        };
        Some(Surroundings {
            expected: spot.expected(Shape::Record(sort.keys())),
            text,
            syntax,
            offset,
            spot,
            document,
        })
    }
}

/// What a cursor is in.
struct Surroundings {
    text: String,
    syntax: Syntax,
    offset: usize,
    spot: Spot,
    expected: Expected,
    /// The cursor's file alone.
    document: Document,
}

impl Surroundings {
    /// The key that the cursor is under, if it is one of the engine's.
    fn key(&self) -> &str {
        (self.expected.key.as_ref()).map_or("", |key| key.spellings[0])
    }
}

impl Cursor<'_> {
    fn mention_in(self, index: &Index) -> Option<&Mention> {
        index.mention_at(self.file, self.line, self.column)
    }
}

/// What can be made out of one file, without those that it includes.
fn alone(file: &str, content: impl Into<Vec<u8>>) -> Document {
    Source::new(file, content).read(Document::salvage)
}

/// Under a `[[header]]` the keys are those of a list's element, though the path names only the list.
fn step_into_lists(spot: &mut Spot, root: Node<'_>) {
    let (mut nodes, mut at) = (vec![root], 0);
    while !nodes.is_empty() {
        let wants_table = (spot.path.get(at)).map_or(spot.part != Part::Value, Option::is_some);
        if wants_table && nodes.iter().any(|node| node.value() == Value::List) {
            spot.path.insert(at, None);
        }
        nodes = match spot.path.get(at) {
            Some(Some(key)) => nodes.iter().filter_map(|node| node.get(key)).collect(),
            Some(None) => nodes.iter().flat_map(|node| node.children()).collect(),
            None => return,
        };
        at += 1;
    }
}

fn kind_of(root: Node<'_>) -> Option<WorldKind> {
    let kind = root.get("kind")?.value();
    let mut kinds = WorldKind::ALL.iter();
    kinds.find_map(|&(name, known)| (kind == Value::String(name)).then_some(known))
}

fn offset_in(text: &str, (line, column): (usize, usize)) -> usize {
    let lines = text.split_inclusive('\n').take(line.saturating_sub(1));
    let start: usize = lines.map(str::len).sum();
    let characters = text[start..].chars().take_while(|&each| each != '\n');
    let before = characters.take(column.saturating_sub(1));
    start + before.map(char::len_utf8).sum::<usize>()
}

/// Texts that are not saved, in front of a folder.
pub(crate) struct Overlay<F> {
    pub(crate) texts: BTreeMap<String, String>,
    pub(crate) folder: F,
}

impl<F: std::ops::Deref<Target: Folder>> Folder for Overlay<F> {
    fn read(&self, path: &str) -> Result<Vec<u8>, FileError> {
        self.texts.read(path).or_else(|_| self.folder.read(path))
    }

    fn list(&self, path: &str) -> Result<Vec<String>, FileError> {
        let mut names = self.texts.list(path)?;
        match self.folder.list(path) {
            Ok(saved) => names.extend(saved),
            Err(error) if names.is_empty() => return Err(error),
            Err(_) => {}
        }
        names.sort();
        names.dedup();
        Ok(names)
    }

    fn resolve(&self, path: &str) -> Result<String, FileError> {
        match self.folder.resolve(path) {
            Err(FileError::Missing) => self.texts.resolve(path),
            resolved => resolved,
        }
    }
}
