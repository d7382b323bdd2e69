//! `engine convert`: one file from TOML to RON, or back.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;

use super::failure::tell;
use super::{Failure, Outcome, disk, load, report};
use crate::api::{Syntax, file_stem, printable};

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
    let conversion =
        (load::source(input)?.convert(syntax)).map_err(|error| report::refuse(input, &error))?;
    let name = output.to_string_lossy();
    if let Some(limit) = conversion.exceeded_limit() {
        return Err(Failure::wrong_call(
            format!("`{name}` would be larger than the limit of {limit} MiB"),
            "split the world into several files with `include`",
        ));
    }
    disk::create_all(&[(output.clone(), conversion.text)])?;
    if conversion.loses_comments {
        tell(&format!(
            "warning: the comments of `{input}` are lost in `{name}`\n"
        ));
    }
    if let Some(old_id) = conversion.implied_id.filter(|id| id != file_stem(&name)) {
        tell(&format!(
            "note: the world has no `id`, so its file names it; to keep its saves and scores, set `id` to \"{old_id}\"\n"
        ));
    }
    if conversion.leaves_includes {
        tell("note: the included files are left as they are; a world may mix the two syntaxes\n");
    }
    Ok(writeln!(io::stdout(), "Wrote {}", printable(&name))?)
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
