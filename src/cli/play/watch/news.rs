//! What an edit has done to the story so far, in words.

use crate::api::{Difference, Game, Output, Replay, Style};
use crate::cli::diff;
use crate::cli::figures::counted;

/// As in "cave.toml has changed".
pub(super) fn changed(files: &[String]) -> String {
    match files {
        [one] => format!("{one} has changed"),
        [one, other] => format!("{one} and {other} have changed"),
        many => format!("{} files have changed", many.len()),
    }
}

pub(super) fn tell(replay: &Replay, game: &Game, output: &mut Output) {
    let say = |output: &mut Output, text: String| {
        output.line(Style::Plain, |line| line.push_str(&text));
    };
    let Some((first, later)) = replay.differences.split_first() else {
        let commands = counted(replay.commands, "command");
        return say(
            output,
            format!("The story so far, of {commands}, is the same."),
        );
    };
    say(output, format!("The story first differs {}:", place(first)));
    show(first, output);
    if let Some(last) = later.last() {
        output.paragraph();
        let replies = counted(later.len(), "later reply");
        let verb = if later.len() == 1 {
            "differs"
        } else {
            "differ"
        };
        match last.number == replay.commands {
            true => say(
                output,
                format!("{replies} {verb} too, the last {}:", place(last)),
            ),
            false => say(output, format!("{replies} {verb} too.")),
        }
        if last.number == replay.commands {
            show(last, output);
        }
    }
    if let Some(former) = &replay.former_room {
        output.paragraph();
        say(
            output,
            format!(
                "You are now in `{}`, and no longer in `{former}`.",
                game.room()
            ),
        );
        output.paragraph();
        for (style, text) in game.surroundings().marked_lines() {
            match text {
                "" => output.paragraph(),
                _ => output.line(style, |line| line.push_str(text)),
            }
        }
    }
}

fn place(difference: &Difference) -> String {
    match &difference.line {
        None => "in the opening".to_owned(),
        Some(line) => format!("at command {}, `{}`", difference.number, line.trim()),
    }
}

fn show(difference: &Difference, output: &mut Output) {
    for (style, text) in diff::lines(&difference.before, &difference.now) {
        output.line(style, |line| line.push_str(&text));
    }
}
