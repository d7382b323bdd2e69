//! Tests that run the `engine` command as its users do. They share one binary, which links once.

mod analysis;
mod authoring;
mod bundled;
mod debugging;
mod diagnostics;
mod docs;
mod export;
#[cfg(target_os = "linux")]
mod identity;
mod import;
mod json;
mod layers;
mod limits;
mod lsp;
mod ludo;
mod play;
mod saves;
mod scores;
mod solve;
mod support;
mod terminal;
mod tictactoe;
mod transcripts;
mod watching;
