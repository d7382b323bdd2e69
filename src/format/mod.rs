//! What a world file may say. Both syntaxes are read into one tree, and nothing after this module
//! knows which it was.

mod changes;
mod cursor;
mod decode;
mod encoding;
mod files;
mod include;
pub(crate) mod model;
mod overrides;
mod paths;
mod quotes;
mod ron_reader;
mod shape;
mod slips;
mod strings;
mod toml_reader;
mod tree;
pub(crate) mod write;

pub(crate) use cursor::{Expected, Part, Spot};
pub(crate) use decode::*;
pub(crate) use encoding::{decode_line, decode_stream, decode_text};
pub(crate) use files::Files;
pub use files::{FileError, Folder};
pub(crate) use tree::{Document, Node, Value};

use crate::diagnostic::{BlindSpot, Change, Code, Help, Problem, Problems, Quoted, Span};
use crate::world::{DEEPEST_NESTING, Override};
use tree::NodeId;

/// The newest format that this engine reads.
pub(crate) const FORMAT: i64 = 2;
pub(crate) const LARGEST_FILE: usize = 48 << 20;
const LARGEST_WORLD: usize = 128 << 20;
/// A value takes 48 bytes of memory, however few it takes in the file.
const MOST_VALUES: usize = 5_000_000;
/// In bytes. Saves, maps and lists of actions repeat an id once for each thing that refers to it.
const LONGEST_KEY: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Syntax {
    Toml,
    Ron,
}

impl Syntax {
    /// By the extension, in any letter case.
    pub(crate) fn of(file_name: &str) -> Option<Syntax> {
        match file_name.rsplit_once('.')?.1.to_ascii_lowercase().as_str() {
            "toml" => Some(Syntax::Toml),
            "ron" => Some(Syntax::Ron),
            _ => None,
        }
    }
}

/// The main file of a world, and where its includes are.
pub(crate) struct Input<'a> {
    /// As diagnostics show it. Includes are shown under its folder.
    pub(crate) path: &'a str,
    pub(crate) content: Vec<u8>,
    pub(crate) folder: &'a dyn Folder,
    pub(crate) overrides: &'a [Override],
}

/// The last part of a path.
pub(crate) fn file_name(path: &str) -> &str {
    path.rsplit(std::path::is_separator).next().unwrap_or(path)
}

pub(crate) fn file_stem(path: &str) -> &str {
    let name = file_name(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

impl Document {
    /// Reads a world with its includes and overrides. It has no root if nothing could be read.
    pub(crate) fn read(input: Input<'_>, problems: &mut Problems) -> Document {
        Document::default().with_world(input, problems)
    }

    /// As [`Document::read`], but makes what it can of every syntax error, and says nothing of it.
    pub(crate) fn salvage(input: Input<'_>) -> Document {
        let salvage: tree::Salvage = |syntax, text, file, tree| match syntax {
            Syntax::Toml => toml_reader::salvage(text, file, tree),
            Syntax::Ron => ron_reader::salvage(text, file, tree),
        };
        let document = Document {
            salvage: Some(salvage),
            ..Document::default()
        };
        document.with_world(input, &mut Problems::default())
    }

    fn with_world(self, input: Input<'_>, problems: &mut Problems) -> Document {
        let mut document = self.with_main_file(input.path, input.content, problems);
        let Some(root) = document.root else {
            return document;
        };
        // An override may name the files to include, or a room inside one of them.
        let overrides = input.overrides.iter();
        for early in overrides.clone().filter(|each| each.is_for("include")) {
            early.apply(&mut document, root, problems);
        }
        include::merge(&mut document, root, input.path, input.folder, problems);
        for late in overrides.filter(|each| !each.is_for("include")) {
            late.apply(&mut document, root, problems);
        }
        document.refuse_overlong_key(problems);
        document
    }

    /// Reads one file, and leaves its `include` as it is.
    pub(crate) fn read_alone(path: &str, content: Vec<u8>, problems: &mut Problems) -> Document {
        Document::default().with_main_file(path, content, problems)
    }

    fn with_main_file(self, path: &str, content: Vec<u8>, problems: &mut Problems) -> Document {
        let mut document = self;
        let Some((syntax, file)) = document.add_text(path, file_name(path), content, problems)
        else {
            return document;
        };
        if strings::is_blank(document.sources.text(file), syntax) {
            let problem = Problem::new(
                Code::EmptyFile,
                file.part(0..0),
                "the file is empty, or holds only comments",
            );
            problems.push(problem.help("`engine new FILE` writes a small world to start from"));
        } else {
            document.root = document.parse(syntax, file, problems);
            document.refuse_overlong_key(problems);
        }
        document
    }

    fn refuse_overlong_key(&mut self, problems: &mut Problems) {
        if let Some(key) = self.tree.overlong_key() {
            let problem = too_large(key, "this key has more bytes", LONGEST_KEY);
            problems.push(problem.help("choose a shorter one, and keep the long one as a `name`"));
            self.root = None;
        }
    }

    /// Decodes a file, whose `name` is its path from the main file's folder.
    fn add_text(
        &mut self,
        path: &str,
        name: &str,
        content: Vec<u8>,
        problems: &mut Problems,
    ) -> Option<(Syntax, Span)> {
        let mut refuse = |code, message: String, help: &'static str| {
            problems.push(
                Problem::new(code, self.sources.add(path, String::new()), message).help(help),
            );
            None
        };
        if content.len() > LARGEST_FILE {
            let message = format!(
                "the file is larger than the limit of {} MiB",
                LARGEST_FILE >> 20
            );
            return refuse(
                Code::TooLarge,
                message,
                "split the world into several files with `include`",
            );
        }
        let Some(syntax) = Syntax::of(name) else {
            let message = format!(
                "the name {} does not say whether the file is TOML or RON",
                Quoted(name)
            );
            return refuse(
                Code::UnknownExtension,
                message,
                "rename the file so that it ends in `.toml` or `.ron`",
            );
        };
        let (text, flaw) = decode_text(content);
        let file = self.sources.add(path, text);
        if let Some(mut problem) = flaw {
            problem.span = file.part(problem.span.range());
            problems.push(problem);
            return None;
        }
        self.files.push((name.to_owned(), file));
        Some((syntax, file))
    }

    fn parse(&mut self, syntax: Syntax, file: Span, problems: &mut Problems) -> Option<NodeId> {
        let text = self.sources.text(file);
        if let Some(salvage) = self.salvage {
            return Some(salvage(syntax, text, file, &mut self.tree));
        }
        let root = match syntax {
            Syntax::Toml => toml_reader::read(text, file, &mut self.tree, problems),
            Syntax::Ron => ron_reader::read(text, file, &mut self.tree, problems),
        };
        if root.is_none() {
            problems.overlook(
                BlindSpot {
                    table_start: file.start,
                    span: file,
                },
                text,
            );
        }
        root
    }
}

pub(crate) fn too_deep(span: Span, what: &str) -> Problem {
    let message = format!("{what} are nested deeper than the limit of {DEEPEST_NESTING}");
    Problem::new(Code::TooDeep, span, message).help("use fewer levels")
}

fn too_large(span: Span, excess: &str, limit: usize) -> Problem {
    let message = format!("{excess} than the limit of {}", with_commas(limit as i64));
    Problem::new(Code::TooLarge, span, message)
}

fn too_many_values(span: Span) -> Problem {
    too_large(
        span,
        "with this one, the world has more values",
        MOST_VALUES,
    )
    .help("every string, number, list and table counts; check that this is a world file")
}

/// `removal` takes the second of the two out.
pub(crate) fn duplicate_key(
    key: &str,
    span: Span,
    first: Option<Span>,
    removal: Option<Change>,
) -> Problem {
    let message = format!("{} is given twice", Quoted(key));
    let help = Help::new("remove one of the two, or rename it").making(removal);
    let problem = Problem::new(Code::DuplicateKey, span, message).help(help);
    match first {
        Some(first) => problem.related(first, "first given here"),
        None => problem,
    }
}
