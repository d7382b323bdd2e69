//! Reads the text of a transcript.

use super::{Check, Complaint, FORMAT, Setup, Step, Transcript};
use crate::diagnostic::{Quoted, suggest_or_list};
use crate::world::Override;

const KEYWORDS: [&str; 10] = [
    "@format",
    "@seed",
    "@lang",
    "@name",
    "@set",
    "@ascii",
    "@contains",
    "@lacks",
    "@check",
    "@ending",
];

/// Those of `play --debug` that are no keywords, and so need no `>` in a list of commands.
const DEBUG_COMMANDS: [&str; 4] = ["@do", "@show", "@trace", "@solve"];

fn is_for_debugging(line: &str) -> bool {
    let word = line.split_whitespace().next().unwrap_or_default();
    DEBUG_COMMANDS.contains(&&*word.to_ascii_lowercase())
}

impl<'a> Transcript<'a> {
    pub(crate) fn parse(text: &'a str) -> Result<Transcript<'a>, Complaint> {
        let lines = Vec::from_iter(text.lines());
        let has_prompts = lines.iter().any(|line| line.trim_start().starts_with('>'));
        let mut transcript = Transcript {
            lines,
            setup: Setup::default(),
            steps: vec![Step::default()],
        };
        for index in 0..transcript.lines.len() {
            let line = transcript.lines[index].trim();
            match line.chars().next() {
                None | Some('#') => {}
                Some('|') => transcript.extend_reply(index),
                Some('@') if !is_for_debugging(line) => transcript.directive(index, line)?,
                Some('>') => transcript.add_step(index, line[1..].trim_start()),
                // Among prompts, a bare line is more likely a reply that has lost its bar.
                Some(_) if has_prompts => {
                    return Err(Complaint::new(index, "this line is neither a command nor a reply")
                        .help("start a command with `>`, a line of its reply with `|`, and a comment with `#`"));
                }
                Some(_) => transcript.add_step(index, line),
            }
        }
        match &transcript.steps[..] {
            [opening] if opening.reply.is_none() && opening.checks.is_empty() => Err(
                Complaint::new(0, "the transcript has no command and no check")
                    .help("write one command a line, or make one with `engine play --record FILE`"),
            ),
            _ => Ok(transcript),
        }
    }

    fn add_step(&mut self, line: usize, command: &'a str) {
        self.steps.push(Step {
            line,
            command: Some(command),
            ..Step::default()
        });
    }

    fn last_step(&mut self) -> &mut Step<'a> {
        self.steps.last_mut().expect("the opening is always there")
    }

    /// Blank lines, comments and checks may stand between the lines of a reply.
    fn extend_reply(&mut self, index: usize) {
        self.last_step().reply.get_or_insert(index..index).end = index + 1;
    }

    fn directive(&mut self, index: usize, line: &str) -> Result<(), Complaint> {
        let (keyword, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let (keyword, rest) = (keyword.to_ascii_lowercase(), rest.trim_start());
        if !KEYWORDS.contains(&&*keyword) {
            let message = format!("{} is not a keyword of transcripts", Quoted(&keyword));
            return Err(Complaint::new(index, message)
                .help(suggest_or_list(&keyword, KEYWORDS.into_iter())));
        }
        // In quotes, a value is a JSON string, which can hold anything.
        let value = serde_json::from_str(rest).unwrap_or_else(|_| match &*keyword {
            // A recording leaves any other quotes in these as they were.
            "@name" | "@set" => rest.to_owned(),
            _ => unquoted(rest).to_owned(),
        });
        if keyword == "@lacks" && has_comment(rest) {
            return Err(
                Complaint::new(index, "this comment would be a part of the phrase")
                    .help("put it on a line of its own, or the whole phrase in double quotes"),
            );
        }
        if value.trim().is_empty() && !matches!(&*keyword, "@ascii" | "@name") {
            return Err(Complaint::new(
                index,
                format!("`{keyword}` needs a value after it"),
            ));
        }
        let check = match &*keyword {
            "@contains" => Check::Contains(value),
            "@lacks" => Check::Lacks(value),
            "@check" => Check::Holds(value),
            "@ending" => Check::Ending(value),
            _ if self.commands() > 0 => {
                return Err(Complaint::new(index, format!("`{keyword}` comes too late"))
                    .help("move it above the first command"));
            }
            _ => {
                return self
                    .setup
                    .set_up(&keyword, value)
                    .map_err(|message| Complaint::new(index, message));
            }
        };
        self.last_step().checks.push((index, check));
        Ok(())
    }
}

impl Setup {
    fn set_up(&mut self, keyword: &str, value: String) -> Result<(), String> {
        let number = || {
            let wrong = |_| format!("`{keyword}` needs a whole number, not {}", Quoted(&value));
            value.parse::<u64>().map_err(wrong)
        };
        let is_repeated = match keyword {
            "@format" if number()? > FORMAT => {
                return Err(format!(
                    "the transcript has the newer format {value}; upgrade the engine"
                ));
            }
            "@seed" => self.seed.replace(number()?).is_some(),
            "@lang" => self.lang.replace(value).is_some(),
            "@name" => self.name.replace(value).is_some(),
            "@ascii" if !value.is_empty() => return Err("`@ascii` takes no value".to_owned()),
            "@ascii" => std::mem::replace(&mut self.ascii, true),
            "@set" if Override::parse(&value).is_none() => {
                return Err("`@set` needs KEY=VALUE, as in `@set player.health=40`".to_owned());
            }
            "@set" => {
                self.set.push(value);
                false
            }
            _ => false,
        };
        if is_repeated {
            Err(format!("`{keyword}` is given twice"))
        } else {
            Ok(())
        }
    }
}

/// The value without the quotes around it, which an editor may have curled. Left there, they would
/// make any `@lacks` pass.
fn unquoted(value: &str) -> &str {
    let is_quote = |character| is_double_quote(character) || "'‘’‚‹›`".contains(character);
    let inside = value
        .strip_prefix(is_quote)
        .and_then(|rest| rest.strip_suffix(is_quote));
    match inside {
        Some(inside) => inside,
        None if value.matches(is_double_quote).count() == 1 => value.trim_matches(is_double_quote),
        None => value,
    }
}

fn is_double_quote(character: char) -> bool {
    "\"“”„«»".contains(character)
}

/// Whether a phrase in quotes is followed by a `#`.
fn has_comment(value: &str) -> bool {
    let after = value
        .strip_prefix(is_double_quote)
        .and_then(|rest| rest.rsplit_once(is_double_quote));
    after.is_some_and(|(_, after)| after.trim_start().starts_with('#'))
}
