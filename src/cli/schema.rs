//! `engine schema`: the JSON Schema with which an editor completes and checks a world.

use std::io::{self, Write};

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::Outcome;
use crate::api::FileSort;

#[derive(Args)]
pub(super) struct Arguments {
    /// The kind of world, or `part` for a file that an adventure includes
    #[arg(default_value = "adventure", value_parser = one_of(FileSort::all()))]
    kind: FileSort,
}

pub(super) fn one_of(
    sorts: impl Iterator<Item = FileSort>,
) -> impl TypedValueParser<Value = FileSort> {
    let named = |name: String| {
        FileSort::all()
            .find(|sort| sort.name() == name)
            .ok_or("there is no such kind")
    };
    PossibleValuesParser::new(sorts.map(FileSort::name)).try_map(named)
}

pub(super) fn run(arguments: &Arguments) -> Outcome {
    Ok(io::stdout().write_all(arguments.kind.schema().as_bytes())?)
}
