//! All that a page shows, as the JSON that `web/scripts/engine.d.ts` describes.

use std::collections::BTreeMap;

use serde::Serialize;

use super::story::Passage;
use crate::api::{Choice, Figure, Row};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Screen {
    pub(super) language: String,
    pub(super) languages: Vec<String>,
    pub(super) title: String,
    pub(super) labels: BTreeMap<&'static str, String>,
    pub(super) is_new_story: bool,
    pub(super) replaces_game: bool,
    pub(super) finds_nothing_to_undo: bool,
    pub(super) passages: Vec<Passage>,
    pub(super) notice: Option<String>,
    #[serde(flatten)]
    pub(super) controls: Controls,
    pub(super) memory: Option<String>,
}

/// What stands around the story.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Controls {
    pub(super) prompt: Option<Prompt>,
    pub(super) rows: Vec<Row>,
    pub(super) menu: Vec<Choice>,
    pub(super) panel: Panel,
    /// How a game that is over came out.
    pub(super) result: Option<String>,
    /// How far the game has come. With none, there is nothing to lose.
    pub(super) steps: i64,
    pub(super) has_saves: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Prompt {
    pub(super) label: String,
    pub(super) button: String,
    pub(super) takes_commands: bool,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "lowercase", tag = "kind")]
pub(super) enum Panel {
    #[default]
    None,
    Adventure {
        sheet: Vec<Figure>,
        bag: Vec<Choice>,
        map: String,
    },
    TicTacToe {
        status: String,
        cells: Vec<Cell>,
        waits: bool,
    },
    Ludo {
        status: String,
        fields: Vec<Field>,
    },
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Cell {
    pub(super) number: u32,
    pub(super) label: String,
    pub(super) mark: Option<&'static str>,
    pub(super) is_latest: bool,
    pub(super) is_winning: bool,
    pub(super) is_playable: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Field {
    pub(super) label: String,
    pub(super) has_piece: bool,
}
