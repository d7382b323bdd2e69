//! Buttons, as plain data for any front end to draw.

use serde::Serialize;

use crate::lang::catalogue::{Message, page::*};
use crate::narrate::Voice;

#[derive(Serialize)]
pub(crate) struct Row {
    pub(crate) name: String,
    pub(crate) choices: Vec<Choice>,
}

impl Row {
    /// `None` if it would be empty.
    pub(crate) fn new(voice: Voice<'_>, name: &Message, choices: Vec<Choice>) -> Option<Row> {
        (!choices.is_empty()).then(|| Row {
            name: voice.message(name, &[]),
            choices,
        })
    }
}

/// A button.
#[derive(Debug, Serialize)]
pub(crate) struct Choice {
    pub(crate) label: String,
    pub(crate) note: Option<String>,
    pub(crate) look: Look,
    /// Whether it is meant to be pressed many times in a row.
    pub(crate) repeats: bool,
    /// What to ask before it acts.
    pub(crate) question: Option<String>,
    pub(crate) press: Press,
}

impl Choice {
    pub(crate) fn new(label: impl Into<String>, look: Look, press: Press) -> Choice {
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
    pub(crate) fn command(command: impl Into<String>, look: Look) -> Choice {
        let command = command.into();
        Choice::new(command.clone(), look, Press::Send(command))
    }

    pub(crate) fn new_game(voice: Voice<'_>) -> Choice {
        let label = voice.message(&PAGE_NEW_GAME, &[]);
        Choice::new(label, Look::Primary, Press::NewGame)
    }

    pub(crate) fn play_on(voice: Voice<'_>) -> Choice {
        let label = voice.message(&PAGE_PLAY_ON, &[]);
        Choice::new(label, Look::Plain, Press::PlayOn)
    }
}

#[derive(Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase", tag = "does", content = "with")]
pub(crate) enum Press {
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
pub(crate) enum Look {
    Plain,
    Primary,
    Exit,
    Danger,
    Scenery,
    Quiet,
}
