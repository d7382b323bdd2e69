//! `engine new`: a world to start from, with its schema beside it.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use clap::builder::PossibleValuesParser;

use super::convert::{parse, syntax_for};
use super::failure::tell;
use super::{Failure, Outcome, disk, report, schema};
use crate::bundled::{self, Bundled};
use crate::check::Scrutiny;
use crate::check::schema::FileSort;
use crate::format::write::{string_literal, written};
use crate::format::{Syntax, file_stem};
use crate::text::printable;
use crate::world::WorldKind;

#[derive(Args)]
pub(super) struct Arguments {
    /// The file to write, ending in .toml or .ron; it must not exist yet
    file: PathBuf,
    /// The kind of world [default: adventure]
    #[arg(long, value_parser = schema::one_of(FileSort::all().filter(|sort| *sort != FileSort::Part)))]
    kind: Option<FileSort>,
    /// Copy a bundled world instead of writing a small one
    #[arg(long, value_name = "WORLD", value_parser = PossibleValuesParser::new(bundled::names()))]
    from: Option<String>,
}

/// A file's name, which tells its syntax, and its text.
type Original = (&'static str, &'static str);

macro_rules! template {
    ($path:literal) => {
        &[($path, include_str!($path))]
    };
}

fn template(sort: FileSort, syntax: Syntax) -> &'static [Original] {
    match (sort, syntax) {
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
    }
}

pub(super) fn run(arguments: &Arguments) -> Outcome {
    let syntax = syntax_for(&arguments.file)?;
    let (sort, originals) = match arguments.from.as_deref().and_then(bundled::named) {
        Some(bundled) => (sort_of(bundled, arguments.kind)?, bundled.files),
        None => {
            let sort = arguments
                .kind
                .unwrap_or(FileSort::World(WorldKind::Adventure));
            (sort, template(sort, syntax))
        }
    };
    let mut files = copies(originals, &arguments.file, sort, syntax)?;
    for sort in [Some(sort), (originals.len() > 1).then_some(FileSort::Part)]
        .into_iter()
        .flatten()
    {
        let path = arguments.file.with_file_name(sort.schema_file_name());
        if !disk::exists(&path) {
            files.push((path, sort.schema()));
        }
    }
    disk::create_all(&files)?;
    if Syntax::of(originals[0].0) != Some(syntax) {
        tell(&format!(
            "note: `{}` is converted from the other syntax, so its comments are lost\n",
            originals[0].0
        ));
    }
    let mut output = io::stdout().lock();
    for (path, _) in &files {
        writeln!(output, "Wrote {}", printable(&path.to_string_lossy()))?;
    }
    Ok(writeln!(
        output,
        "Try it with: engine play {}",
        printable(&arguments.file.to_string_lossy())
    )?)
}

fn sort_of(bundled: &Bundled, asked: Option<FileSort>) -> Outcome<FileSort> {
    let loaded = bundled
        .load(&[], Scrutiny::Errors)
        .map_err(|error| report::refuse(bundled.name(), &error))?;
    let sort = FileSort::World(loaded.world.content.kind());
    if asked.is_some_and(|asked| asked != sort) {
        return Err(Failure::wrong_call(
            format!("`{}` is of the kind `{}`", bundled.name(), sort.name()),
            "leave out --kind or --from",
        ));
    }
    Ok(sort)
}

/// The world's files under their new names. A bundled world keeps its parts in a folder named
/// after it, and so does the copy.
fn copies(
    originals: &[Original],
    main: &Path,
    sort: FileSort,
    syntax: Syntax,
) -> Outcome<Vec<(PathBuf, String)>> {
    let name = main.to_string_lossy();
    let id = Some(file_stem(&name))
        .filter(|stem| !stem.trim().is_empty())
        .unwrap_or("world");
    let folder = id.replace(
        |character: char| !character.is_alphanumeric() && character != '-',
        "_",
    );
    let extension = if syntax == Syntax::Toml {
        "toml"
    } else {
        "ron"
    };

    let (original_name, text) = originals[0];
    let old_folder = file_stem(original_name);
    let text = match originals.len() {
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
        main.to_owned(),
        in_syntax(original_name, &text, syntax, &sort.schema_file_name())?,
    )];
    for (original_name, text) in &originals[1..] {
        let path = main
            .with_file_name(&folder)
            .join(file_stem(original_name))
            .with_extension(extension);
        files.push((
            path,
            in_syntax(
                original_name,
                text,
                syntax,
                &format!("../{}", FileSort::Part.schema_file_name()),
            )?,
        ));
    }
    Ok(files)
}

/// A copy has an id of its own, so that it shares no saves or scores with its original.
fn with_id(name: &str, text: String, id: &str) -> Outcome<String> {
    let document = parse(name, text.into_bytes())?;
    let mut text = document
        .to_files()
        .texts
        .into_values()
        .next()
        .unwrap_or_default();
    if let (Some(old), Some(syntax)) = (
        document.root().and_then(|root| root.get("id")),
        Syntax::of(name),
    ) {
        text.replace_range(old.span().range(), &string_literal(id, syntax));
    }
    Ok(text)
}

/// The text in the wanted syntax. In TOML its first line leads editors to the schema.
fn in_syntax(name: &str, text: &str, syntax: Syntax, schema: &str) -> Outcome<String> {
    let body = match text.split_once('\n') {
        _ if Syntax::of(name) != Some(syntax) => written(
            parse(name, text.into())?.root().ok_or(Failure::Rejected)?,
            syntax,
        ),
        Some((first_line, rest)) if first_line.starts_with("#:schema") => {
            rest.trim_start().to_owned()
        }
        _ => text.to_owned(),
    };
    Ok(if syntax == Syntax::Toml {
        format!("#:schema {schema}\n\n{body}")
    } else {
        body
    })
}
