//! Files for an author: a world to start from, a file in the other syntax, and the schemas.

use super::{LoadError, Source};
use crate::bundled;
pub(crate) use crate::check::schema::FileSort;
use crate::diagnostic::Problems;
use crate::format::model::may_be_included;
use crate::format::write::{string_literal, written};
use crate::format::{Document, LARGEST_FILE, Syntax, file_stem};
pub(crate) use crate::library::SOURCE as STANDARD_LIBRARY;
use crate::world::{World, WorldKind};

/// A file in the other syntax, and what its author should know.
pub(crate) struct Conversion {
    pub(crate) text: String,
    pub(crate) loses_comments: bool,
    /// For a main file with no `id`, the one that it had from its name.
    pub(crate) implied_id: Option<String>,
    /// Whether it is a main file with includes, which are not converted.
    pub(crate) leaves_includes: bool,
}

impl Conversion {
    /// The limit in MiB, if the text is too large to be read again.
    pub(crate) fn exceeded_limit(&self) -> Option<usize> {
        (self.text.len() > LARGEST_FILE).then_some(LARGEST_FILE >> 20)
    }
}

impl Source<'_> {
    /// Converts the main file of a sound world, or a well-formed file that a world may include.
    pub(crate) fn convert(self, syntax: Syntax) -> Result<Conversion, LoadError> {
        let document = parse(&self.path, self.content.clone())?;
        let root = document.root().expect("a file with no errors has a root");
        let stem = file_stem(&self.path).to_owned();
        // An included file cannot be checked without the rest of its world.
        let is_main = !root.children().all(may_be_included);
        if is_main {
            self.load()?;
        }
        Ok(Conversion {
            text: written(root, syntax),
            loses_comments: document.has_comments(),
            implied_id: (is_main && root.get("id").is_none()).then_some(stem),
            leaves_includes: is_main && root.get("include").is_some(),
        })
    }
}

/// The tree of a file, which must at least be well-formed.
fn parse(path: &str, content: Vec<u8>) -> Result<Document, LoadError> {
    let mut problems = Problems::default();
    let document = Document::read_alone(path, content, &mut problems);
    match problems.errors() {
        0 => Ok(document),
        _ => Err(LoadError(problems.into_report(&document.sources, |_| None))),
    }
}

/// A file's name, which tells its syntax, and its text.
type Original = (&'static str, &'static str);

macro_rules! template {
    ($path:literal) => {
        &[($path, include_str!($path))]
    };
}

/// A world that a new one is copied from.
pub(crate) struct Template {
    pub(crate) sort: FileSort,
    /// The main file first.
    originals: &'static [Original],
    syntax: Syntax,
}

impl Template {
    /// A small world with comments, an adventure unless `sort` says otherwise.
    pub(crate) fn small(sort: Option<FileSort>, syntax: Syntax) -> Template {
        let sort = sort.unwrap_or(FileSort::World(WorldKind::Adventure));
        let originals: &[Original] = match (sort, syntax) {
            (FileSort::World(WorldKind::Ludo), Syntax::Toml) => template!("../../worlds/ludo.toml"),
            (FileSort::World(WorldKind::Ludo), Syntax::Ron) => template!("templates/ludo.ron"),
            (FileSort::World(WorldKind::TicTacToe), Syntax::Toml) => {
                template!("../../worlds/tictactoe.toml")
            }
            (FileSort::World(WorldKind::TicTacToe), Syntax::Ron) => {
                template!("templates/tictactoe.ron")
            }
            (_, Syntax::Toml) => template!("templates/adventure.toml"),
            (_, Syntax::Ron) => template!("templates/adventure.ron"),
        };
        Template {
            sort,
            originals,
            syntax,
        }
    }

    pub(crate) fn bundled(name: &str, syntax: Syntax) -> Option<Template> {
        Some(Template {
            originals: bundled::named(name)?.files,
            sort: FileSort::World(World::bundled(name).ok()?.content.kind()),
            syntax,
        })
    }

    /// The name of the original, if it is in the other syntax and so loses its comments.
    pub(crate) fn converted_from(&self) -> Option<&'static str> {
        Some(self.originals[0].0).filter(|name| Syntax::of(name) != Some(self.syntax))
    }

    /// The sorts of file in a copy, whose schemas belong beside its main file.
    pub(crate) fn sorts(&self) -> impl Iterator<Item = FileSort> {
        let part = (self.originals.len() > 1).then_some(FileSort::Part);
        std::iter::once(self.sort).chain(part)
    }

    /// The files of a copy whose main file is called `name`, each with its path from that one's folder.
    /// A bundled world keeps its parts in a folder named after it, and so does the copy.
    pub(crate) fn copy_as(&self, name: &str) -> Result<Vec<(String, String)>, LoadError> {
        let id = Some(file_stem(name))
            .filter(|stem| !stem.trim().is_empty())
            .unwrap_or("world");
        let folder = id.replace(
            |character: char| !character.is_alphanumeric() && character != '-',
            "_",
        );
        let extension = if self.syntax == Syntax::Toml {
            "toml"
        } else {
            "ron"
        };

        let (original_name, text) = self.originals[0];
        let old_folder = file_stem(original_name);
        let text = match self.originals.len() {
            1 => text.to_owned(),
            _ => text
                .replace(
                    &format!("{old_folder}/*.toml"),
                    &format!("{old_folder}/*.{extension}"),
                )
                .replace(&format!("{old_folder}/"), &format!("{folder}/")),
        };
        let text = with_id(original_name, text, id)?;
        let mut files = vec![(
            name.to_owned(),
            self.in_syntax(original_name, &text, &self.sort.schema_file_name())?,
        )];
        let schema = format!("../{}", FileSort::Part.schema_file_name());
        for (original_name, text) in &self.originals[1..] {
            let path = format!("{folder}/{}.{extension}", file_stem(original_name));
            files.push((path, self.in_syntax(original_name, text, &schema)?));
        }
        Ok(files)
    }

    /// The text in the wanted syntax. In TOML its first line leads editors to the schema.
    fn in_syntax(&self, name: &str, text: &str, schema: &str) -> Result<String, LoadError> {
        let body = match text.split_once('\n') {
            _ if Syntax::of(name) != Some(self.syntax) => {
                let document = parse(name, text.into())?;
                document
                    .root()
                    .map(|root| written(root, self.syntax))
                    .unwrap_or_default()
            }
            Some((first_line, rest)) if first_line.starts_with("#:schema") => {
                rest.trim_start().to_owned()
            }
            _ => text.to_owned(),
        };
        Ok(match self.syntax {
            Syntax::Toml => format!("#:schema {schema}\n\n{body}"),
            Syntax::Ron => body,
        })
    }
}

/// A copy has an id of its own, so that it shares no saves or scores with its original.
fn with_id(name: &str, text: String, id: &str) -> Result<String, LoadError> {
    let document = parse(name, text.into_bytes())?;
    let mut text = document.sources.text(document.files[0].1).to_owned();
    if let (Some(old), Some(syntax)) = (
        document.root().and_then(|root| root.get("id")),
        Syntax::of(name),
    ) {
        text.replace_range(old.span().range(), &string_literal(id, syntax));
    }
    Ok(text)
}
