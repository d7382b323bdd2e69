//! `engine new`: a world to start from, with its schema beside it.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use clap::builder::PossibleValuesParser;

use super::convert::syntax_for;
use super::failure::tell;
use super::{Failure, Outcome, disk, report, schema};
use crate::api::{FileSort, Template, bundled_names, file_name, printable};

#[derive(Args)]
pub(super) struct Arguments {
    /// The file to write, ending in .toml or .ron; it must not exist yet
    file: PathBuf,
    /// The kind of world [default: adventure]
    #[arg(long, value_parser = schema::one_of(FileSort::all().filter(|sort| *sort != FileSort::Part)))]
    kind: Option<FileSort>,
    /// Copy a bundled world instead of writing a small one
    #[arg(long, value_name = "WORLD", value_parser = PossibleValuesParser::new(bundled_names()))]
    from: Option<String>,
}

pub(super) fn run(arguments: &Arguments) -> Outcome {
    let (main, template) = (&arguments.file, template(arguments)?);
    let name = main.to_string_lossy();
    let copies =
        (template.copy_as(file_name(&name))).map_err(|error| report::refuse(&name, &error))?;
    let mut files = Vec::from_iter(
        copies
            .into_iter()
            .map(|(path, text)| (main.with_file_name(path), text)),
    );
    // Its name may not be Unicode.
    files[0].0.clone_from(main);
    for sort in template.sorts() {
        let path = main.with_file_name(sort.schema_file_name());
        if !disk::exists(&path) {
            files.push((path, sort.schema()));
        }
    }
    disk::create_all(&files)?;
    if let Some(original) = template.converted_from() {
        tell(&format!(
            "note: `{original}` is converted from the other syntax, so its comments are lost\n"
        ));
    }
    let mut output = io::stdout().lock();
    for (path, _) in &files {
        writeln!(output, "Wrote {}", printable(&path.to_string_lossy()))?;
    }
    Ok(writeln!(
        output,
        "Try it with: engine play {}",
        printable(&name)
    )?)
}

fn template(Arguments { file, kind, from }: &Arguments) -> Outcome<Template> {
    let syntax = syntax_for(file)?;
    let name = from.as_deref().unwrap_or_default();
    match Template::bundled(name, syntax) {
        None => Ok(Template::small(*kind, syntax)),
        Some(template) if kind.is_none_or(|kind| kind == template.sort) => Ok(template),
        Some(template) => Err(Failure::wrong_call(
            format!("`{name}` is of the kind `{}`", template.sort.name()),
            "leave out --kind or --from",
        )),
    }
}
