//! What can be said of a whole world: whether an adventure can be won, or a board game's figures.

use std::time::Duration;

use serde_json::{Value, json};

use super::{Answer, language_of, stopwatch};
use crate::api::simulate::{Options, Workers};
use crate::api::solve::{Coverage, SolveOptions, USUAL_SEED};
use crate::api::{self, Files, Voice, World, WorldKind};

/// In MiB. A tablet ends a page that takes much more.
const MEMORY: u32 = 256;

struct OneThread;

impl Workers for OneThread {}

/// Without `seconds`, a search takes as long as that of `engine solve`.
pub(super) fn of(files: &Files, language: &str, seconds: Option<u32>) -> Answer {
    let world = api::load_files(files, &[]).map_err(|error| error.summary())?;
    if world.kind() != WorldKind::Adventure {
        return statistics(&world, language);
    }
    let options = SolveOptions {
        budget: seconds.map(|seconds| Duration::from_secs(seconds.into())),
        memory: Some(MEMORY),
        lang: Some(language_of(&world, language).to_string()),
        uses_names: true,
        ..SolveOptions::default()
    };
    let solution = (world.solve(&options, stopwatch())).map_err(|error| error.to_string())?;
    let coverage = match solution.findings.coverage {
        Coverage::Complete => "complete",
        Coverage::AllButFights => "all_but_fights",
        Coverage::AllButUnshown => "all_but_unshown",
        Coverage::Partial => "partial",
    };
    let mut answer = json!({ "solution": solution, "coverage": coverage });
    spell_seeds(&mut answer);
    Ok(answer)
}

/// JavaScript rounds large numbers.
fn spell_seeds(value: &mut Value) {
    for (key, inner) in value.as_object_mut().into_iter().flatten() {
        match inner {
            Value::Number(seed) if key.ends_with("seed") => *inner = seed.to_string().into(),
            Value::Array(list) => list.iter_mut().for_each(spell_seeds),
            _ => spell_seeds(inner),
        }
    }
}

fn statistics(world: &World, language: &str) -> Answer {
    let options = Options {
        seed: USUAL_SEED,
        is_charted: true,
        ..Options::default()
    };
    let report = (world.simulate(&options, &OneThread, &mut |_| {}))
        .map_err(|_| "so many games would take hours; lower `games` or the board's length")?;
    let voice = Voice::new(&world.about, language_of(world, language));
    Ok(json!({
        "exact": world.solve_board(&mut |_| {}),
        "plot": report.chart(voice).svg(),
        "simulated": report,
    }))
}
