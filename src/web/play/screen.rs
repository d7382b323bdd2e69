//! All that a page shows, as the JSON that `web/scripts/engine.d.ts` describes.

use std::collections::BTreeMap;

use serde::Serialize;

use super::story::Passage;
use crate::lang::catalogue::{Message, page::*};
use crate::narrate::Voice;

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

#[derive(Serialize)]
pub(super) struct Row {
    pub(super) name: String,
    pub(super) choices: Vec<Choice>,
}

impl Row {
    /// `None` if it would be empty.
    pub(super) fn new(voice: Voice<'_>, name: &Message, choices: Vec<Choice>) -> Option<Row> {
        (!choices.is_empty()).then(|| Row {
            name: voice.message(name, &[]),
            choices,
        })
    }
}

/// A button.
#[derive(Debug, Serialize)]
pub(super) struct Choice {
    pub(super) label: String,
    pub(super) note: Option<String>,
    pub(super) look: Look,
    /// Whether it is meant to be pressed many times in a row.
    pub(super) repeats: bool,
    /// What to ask before it acts.
    pub(super) question: Option<String>,
    pub(super) press: Press,
}

impl Choice {
    pub(super) fn new(label: impl Into<String>, look: Look, press: Press) -> Choice {
        Choice {
            label: label.into(),
            note: None,
            look,
            repeats: false,
            question: None,
            press,
        }
    }

    /// A button that sends its own label.
    pub(super) fn command(command: impl Into<String>, look: Look) -> Choice {
        let command = command.into();
        Choice::new(command.clone(), look, Press::Send(command))
    }

    pub(super) fn new_game(voice: Voice<'_>) -> Choice {
        let label = voice.message(&PAGE_NEW_GAME, &[]);
        Choice::new(label, Look::Primary, Press::NewGame)
    }

    pub(super) fn play_on(voice: Voice<'_>) -> Choice {
        let label = voice.message(&PAGE_PLAY_ON, &[]);
        Choice::new(label, Look::Plain, Press::PlayOn)
    }
}

#[derive(Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase", tag = "does", content = "with")]
pub(super) enum Press {
    /// Sends a line, as if it were typed.
    Send(String),
    /// Opens the menu with this key.
    Open(String),
    /// Brings a cell of a long board into view.
    LookAt(u32),
    NewGame,
    /// Takes back `quit`.
    PlayOn,
}

/// A class of the style sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Look {
    Plain,
    Primary,
    Exit,
    Danger,
    Scenery,
    Quiet,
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
pub(super) struct Figure {
    pub(super) name: String,
    pub(super) value: String,
    pub(super) percent: Option<i64>,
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

/// How full a bar of health is. Only the dead have an empty one.
pub(super) fn percent(left: i64, full: u32) -> i64 {
    let full = i64::from(full.max(1));
    (left.clamp(0, full) * 100 + full - 1) / full
}
