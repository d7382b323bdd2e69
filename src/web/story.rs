//! Cuts what a game says into paragraphs, and folds long fights.

use serde::Serialize;

use crate::api::catalogue::{Message, page::PAGE_BLOWS};
use crate::api::{Output, Stretch, Style, Value, Voice, percent, printable, stretches, unmarked};

/// The last blows of a fight, which are never folded away.
const BLOWS_SHOWN: usize = 2;

/// What the page has to tell since the last screen.
#[derive(Default)]
pub(super) struct Story {
    /// Whether all that was told before is to be cleared.
    pub(super) is_new: bool,
    /// Whether another game has taken the place of the one that was being played.
    pub(super) replaces_game: bool,
    /// Whether the player asked to undo, and this game has no step to take back.
    pub(super) finds_nothing_to_undo: bool,
    pub(super) passages: Vec<Passage>,
    pub(super) notice: Option<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Passage {
    command: Option<String>,
    language: String,
    is_opening: bool,
    paragraphs: Vec<Vec<Part>>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Part {
    Line(Line),
    Fight {
        summary: String,
        folded: Vec<Vec<Line>>,
        shown: Vec<Vec<Line>>,
    },
}

#[derive(Serialize)]
struct Line {
    style: &'static str,
    text: String,
    /// The same text, if any of it has emphasis: each stretch, whether it is italic, and whether bold.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    stretches: Vec<(String, bool, bool)>,
    percent: Option<i64>,
}

impl Story {
    /// Clears the story, and opens the next with a title page.
    pub(super) fn begin(&mut self, voice: Voice<'_>, title_page: &Output) {
        self.is_new = true;
        self.tell(voice, None, title_page);
        self.passages
            .iter_mut()
            .for_each(|passage| passage.is_opening = true);
    }

    /// Tells one of the engine's own remarks.
    pub(super) fn remark(&mut self, voice: Voice<'_>, message: &Message) {
        let mut output = Output::default();
        voice.say(&mut output, Style::Aside, message, &[]);
        self.tell(voice, None, &output);
    }

    pub(super) fn tell(&mut self, voice: Voice<'_>, command: Option<&str>, output: &Output) {
        if command.is_none() && output.text().is_empty() {
            return;
        }
        let lines = Vec::from_iter(output.marked_lines());
        let paragraphs = lines.split(|&(style, text)| text.is_empty() && style != Style::Pause);
        self.passages.push(Passage {
            command: command.map(|command| printable(command).into_owned()),
            language: voice.language.to_string(),
            is_opening: false,
            paragraphs: paragraphs
                .filter(|lines| !lines.is_empty())
                .map(|lines| paragraph(voice, lines))
                .collect(),
        });
    }
}

/// A fight opens its paragraph and gives the player's health. Then each blow ends in a pause.
fn paragraph(voice: Voice<'_>, lines: &[(Style, &str)]) -> Vec<Part> {
    let is_pause = |&(style, _): &(Style, &str)| style == Style::Pause;
    let is_health = |&(style, _): &(Style, &str)| matches!(style, Style::Health { .. });
    let plain = |lines| styled(lines).into_iter().map(Part::Line);
    let Some(end) = lines.iter().rposition(is_pause) else {
        return plain(lines).collect();
    };
    let start = lines[..end].iter().position(is_health);
    let start = start.map_or(0, |health| health + 1);
    let mut folded = Vec::from_iter(lines[start..end].split(is_pause).map(styled));
    // Folding a single blow would save no room.
    let first_shown = folded.len().saturating_sub(BLOWS_SHOWN);
    let shown = folded.split_off(if first_shown > 1 { first_shown } else { 0 });
    let fight = Part::Fight {
        summary: voice.message(&PAGE_BLOWS, &[Value::Number(folded.len() as i64)]),
        folded,
        shown,
    };
    let (before, after) = (plain(&lines[..start]), plain(&lines[end + 1..]));
    before.chain([fight]).chain(after).collect()
}

fn styled(lines: &[(Style, &str)]) -> Vec<Line> {
    let line = |(position, &(style, text)): (usize, &(Style, &str))| {
        let heads_list = matches!(lines.get(position + 1), Some((Style::Entry, _)));
        let plain = unmarked(text);
        let stretch = |it: Stretch<'_>| (printable(it.text).into_owned(), it.is_italic, it.is_bold);
        Line {
            style: match style {
                Style::Plain if heads_list => "caption",
                Style::Plain | Style::Health { .. } | Style::Pause => "plain",
                Style::Heading => "heading",
                Style::Entry => "entry",
                Style::Good => "good",
                Style::Bad => "bad",
                Style::Aside => "aside",
                Style::Drawing => "drawing",
            },
            text: printable(&plain).into_owned(),
            stretches: stretches(text)
                .filter(|_| plain != text)
                .map(stretch)
                .collect(),
            percent: match style {
                Style::Health { left, full } => Some(percent(left, full)),
                _ => None,
            },
        }
    };
    lines.iter().enumerate().map(line).collect()
}
