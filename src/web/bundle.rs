//! What `engine export` packs into a page.

use serde::{Deserialize, Serialize};

use crate::api::Files;

#[derive(Serialize, Deserialize)]
pub(crate) struct Bundle {
    pub(crate) files: Files,
    /// Each `--set`.
    pub(crate) overrides: Vec<String>,
    /// The language in which the page opens, whatever the browser's is.
    pub(crate) language: Option<String>,
    /// The seed of every new game. It is text, since JavaScript rounds large numbers.
    pub(crate) seed: Option<String>,
}
