//! A game as the browser keeps it over a reload. Later exports read it too.

use serde::{Deserialize, Serialize};

use super::json;
use super::saves::without_overrides;

const FORMAT: u32 = 2;

#[derive(Serialize, Deserialize)]
struct Memory {
    format: u32,
    /// The fingerprint of the world's version.
    world: String,
    #[serde(flatten)]
    kept: Kept,
}

/// What a table needs to go on.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Kept {
    pub(super) game: String,
    #[serde(default)]
    pub(super) has_quit: bool,
    #[serde(default)]
    pub(super) last_step: Option<Step>,
}

/// A line, and the save from before it. Playing it again gives `undo` something to take back.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Step {
    pub(super) before: String,
    pub(super) line: String,
}

impl Kept {
    pub(super) fn into_text(self, fingerprint: &str) -> String {
        json(&Memory {
            format: FORMAT,
            world: fingerprint.to_owned(),
            kept: self,
        })
    }

    /// With the fingerprint of the version in which the game was played.
    pub(super) fn parse(text: &str) -> Option<(Kept, String)> {
        let mut memory: Memory = serde_json::from_str(text).ok()?;
        match memory.format {
            1 => memory.kept.game = without_overrides(&memory.kept.game),
            FORMAT => {}
            _ => return None,
        }
        Some((memory.kept, memory.world))
    }
}
