//! `engine convert`: one file from TOML to RON, or back.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;

use super::failure::tell;
use super::{Failure, Outcome, disk, load, report};
use crate::check::Scrutiny;
use crate::diagnostic::{LoadError, Problems};
use crate::format::write::written;
use crate::format::{Document, LARGEST_FILE, Node, Syntax, file_stem};
use crate::text::printable;

#[derive(Args)]
pub(super) struct Arguments {
    /// A world file, or a file that a world includes
    #[arg(value_name = "IN")]
    input: String,
    /// The file to write, whose extension chooses the syntax; it must not exist yet
    #[arg(value_name = "OUT")]
    output: PathBuf,
}

pub(super) fn run(Arguments { input, output }: &Arguments) -> Outcome {
    let syntax = syntax_for(output)?;
    let (path, content) = match crate::bundled::named(input) {
        Some(bundled) => (bundled.files[0].0, bundled.files[0].1.into()),
        None => (input.as_str(), load::read(input)?),
    };
    let document = parse(path, content)?;
    let root = document.root().ok_or(Failure::Rejected)?;
    // An included file cannot be checked without the rest of its world.
    let is_part = root.children().all(crate::format::model::may_be_included);
    if !is_part {
        load::examine(input, &[], Scrutiny::Errors)?
            .map_err(|error| report::refuse(input, &error))?;
    }
    let text = written(root, syntax);
    if text.len() > LARGEST_FILE {
        let message = format!(
            "`{}` would be larger than the limit of {} MiB",
            output.display(),
            LARGEST_FILE >> 20
        );
        return Err(Failure::wrong_call(
            message,
            "split the world into several files with `include`",
        ));
    }
    disk::create_all(&[(output.clone(), text)])?;
    if document.has_comments() {
        tell(&format!(
            "warning: the comments of `{input}` are lost in `{}`\n",
            output.display()
        ));
    }
    if !is_part {
        warn_of_differences(root, path, output);
    }
    Ok(writeln!(
        io::stdout(),
        "Wrote {}",
        printable(&output.to_string_lossy())
    )?)
}

fn warn_of_differences(root: Node<'_>, input: &str, output: &Path) {
    let (old_id, output_name) = (file_stem(input), output.to_string_lossy());
    if root.get("id").is_none() && old_id != file_stem(&output_name) {
        tell(&format!(
            "note: the world has no `id`, so its file names it; to keep its saves and scores, set `id` to \"{old_id}\"\n"
        ));
    }
    if root.get("include").is_some() {
        tell("note: the included files are left as they are; a world may mix the two syntaxes\n");
    }
}

/// The tree of a file, which must at least be well-formed.
pub(super) fn parse(path: &str, content: Vec<u8>) -> Outcome<Document> {
    let mut problems = Problems::default();
    let document = Document::read_alone(path, content, &mut problems);
    if problems.errors() > 0 {
        return Err(report::refuse(
            path,
            &LoadError(problems.into_report(&document.sources, |_| None)),
        ));
    }
    Ok(document)
}

pub(super) fn syntax_for(path: &Path) -> Outcome<Syntax> {
    Syntax::of(&path.to_string_lossy()).ok_or_else(|| {
        let message = format!(
            "the name `{}` does not say whether to write TOML or RON",
            path.display()
        );
        Failure::wrong_call(message, "end it in `.toml` or `.ron`")
    })
}
