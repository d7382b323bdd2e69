//! TOML's syntax errors in an author's words, with one report for each mistake.
//!
//! The parser carries on after an error, and its later complaints are often echoes of the first.
//! So each error spoils a stretch of the text, in which nothing else is reported.

use std::borrow::Cow;
use std::ops::Range;

use super::strings::{comment_length, line_around, literal_length};
use super::{DEEPEST_NESTING, Syntax, curly_quotes, duplicate_key, too_deep};
use crate::diagnostic::{BlindSpot, Code, Problem, Problems, Quoted, Span};

/// Each search for the first use of a key may go through the whole file.
const MOST_SEARCHES: usize = 10;
/// The parser keeps every error, which for a large file of something else takes gigabytes.
const MOST_BROKEN_LINES: usize = 200_000;

pub(super) struct Damage<'a> {
    text: &'a str,
    file: Span,
    /// Where each line that opens a table starts.
    headers: Vec<usize>,
    /// Each problem with the text that it spoils.
    found: Vec<(Range<usize>, Problem)>,
}

impl<'a> Damage<'a> {
    /// Finds the brackets and strings that are never closed, which would swallow the tables after
    /// them, and gives a text that is blank there. Endless nesting is refused here too, before the
    /// parser spends memory on it.
    pub(super) fn survey(
        text: &'a str,
        file: Span,
    ) -> Result<(Damage<'a>, Cow<'a, str>), Box<Problem>> {
        let mut damage = Damage {
            text,
            file,
            headers: Vec::new(),
            found: Vec::new(),
        };
        let (mut at, mut strays) = (0, 0);
        while at < text.len() {
            let end = damage.survey_statement(at)?.min(text.len());
            strays += usize::from(is_stray(&text.as_bytes()[at..end]));
            if strays.max(damage.found.len()) > MOST_BROKEN_LINES {
                return Err(not_toml(file.part(at..at)).into());
            }
            at = end;
        }
        let mut sound_text = Cow::Borrowed(text);
        for (spoiled, _) in &damage.found {
            sound_text
                .to_mut()
                .replace_range(spoiled.clone(), &" ".repeat(spoiled.len()));
        }
        Ok((damage, sound_text))
    }

    /// Gives the start of the next statement.
    fn survey_statement(&mut self, start: usize) -> Result<usize, Box<Problem>> {
        let (text, bytes) = (self.text, self.text.as_bytes());
        let is_header = text[start..]
            .trim_start_matches([' ', '\t'])
            .starts_with('[');
        if is_header {
            self.headers.push(start);
        }
        let (mut at, mut depth, mut opening) = (start, 0, start);
        while let Some(&byte) = bytes.get(at) {
            match byte {
                b'\n' if depth == 0 || is_header => return Ok(at + 1),
                b'\n' if looks_like_header(&text[at + 1..]) => break,
                b'#' => at += comment_length(&text[at..], Syntax::Toml).unwrap_or(1) - 1,
                // An apostrophe inside a word is a sign of missing quotes, and opens no string.
                b'\'' if text[..at].ends_with(char::is_alphanumeric) => {}
                b'"' | b'\'' => match literal_length(&text[at..], Syntax::Toml) {
                    Some(length) => at += length - 1,
                    None => return Ok(self.unclosed(start, at, depth > 0 || is_header)),
                },
                b'[' | b'{' if depth == DEEPEST_NESTING => {
                    return Err(too_deep(self.file.part(at..at + 1), "tables and lists").into());
                }
                b'[' | b'{' => {
                    (opening, depth) = (if depth == 0 { at } else { opening }, depth + 1)
                }
                b']' | b'}' => depth = usize::saturating_sub(depth, 1),
                _ => {}
            }
            at += 1;
        }
        Ok(if depth > 0 && !is_header {
            self.unclosed(start, opening, true)
        } else {
            at
        })
    }

    /// Notes that what opens at `opening` is never closed, and gives the place to go on from.
    fn unclosed(&mut self, statement: usize, opening: usize, spoils_table: bool) -> usize {
        let rest = &self.text[opening..];
        let is_triple = rest.starts_with("\"\"\"") || rest.starts_with("'''");
        let mark = &rest[..if is_triple { 3 } else { 1 }];
        let (what, help) = match mark {
            "[" => ("list", "end it with `]`".to_owned()),
            "{" => ("table", "end it with `}`".to_owned()),
            _ if is_triple => ("string", format!("end it with {mark}")),
            _ => (
                "string",
                format!(
                    "end it with {mark} on the same line; text of several lines goes between \"\"\" and \"\"\""
                ),
            ),
        };
        let span = self.file.part(opening..opening + mark.len());
        let problem =
            Problem::new(Code::Syntax, span, format!("this {what} is never closed")).help(help);
        let line = line_around(self.text, opening);
        let end = self.end_of_damage(line.end, spoils_table || is_triple);
        let curly = curly_quotes(&self.text[line.clone()], self.file.part(line));
        self.found.push((statement..end, curly.unwrap_or(problem)));
        end + 1
    }

    /// The end of the last line before the next statement, or before the next table.
    fn end_of_damage(&self, mut line_end: usize, spoils_table: bool) -> usize {
        while let Some(next) = self.text.get(line_end + 1..) {
            if looks_like_header(next) || (!spoils_table && looks_like_assignment(next)) {
                break;
            }
            line_end += 1 + next.find('\n').unwrap_or(next.len());
        }
        line_end
    }

    pub(super) fn add_errors(&mut self, errors: &[toml::de::Error]) {
        let mut placed: Vec<_> = errors
            .iter()
            .filter_map(|error| Some((error.span()?, error.message())))
            .collect();
        // An error with no place repeats one that has a place, if there is any.
        placed.extend(
            errors
                .first()
                .filter(|_| placed.is_empty())
                .map(|error| (0..0, error.message())),
        );
        placed.sort_by_key(|(range, _)| range.start);
        let mut spoiled_until = None;
        for (range, message) in placed {
            if spoiled_until.is_some_and(|end| range.start <= end) {
                continue;
            }
            let line = line_around(self.text, range.start);
            let end = self.end_of_damage(line.end, self.headers.binary_search(&line.start).is_ok());
            spoiled_until = Some(end);
            let problem = self.explain(range, line.clone(), message);
            self.found.push((line.start..end, problem));
        }
    }

    fn explain(&self, range: Range<usize>, line: Range<usize>, message: &str) -> Problem {
        let span = self.file.part(range.clone());
        let marked = self.text.get(range.clone()).unwrap_or_default();
        if message.starts_with("duplicate key") {
            return duplicate_key(
                marked.trim_matches(['"', '\'']),
                span,
                self.first_use(range, line.start),
            );
        }
        if message.contains("recurs") {
            return too_deep(span, "tables and lists");
        }
        let whole_line = &self.text[line.clone()];
        if let Some(problem) = curly_quotes(whole_line, self.file.part(line.clone())) {
            return problem;
        }
        let before = self.text.get(line.start..range.start).unwrap_or_default();
        let after = self.text.get(range.start..line.end).unwrap_or_default();
        let help = advice(message, before, after);
        Problem::new(
            Code::Syntax,
            span,
            format!(
                "this is not valid TOML: {}",
                message.trim_end_matches(", expected literal string")
            ),
        )
        .help(help)
    }

    /// An earlier line that is the same up to the end of `key`. The parser knows where a key was
    /// first given, but does not tell.
    fn first_use(&self, key: Range<usize>, line_start: usize) -> Option<Span> {
        let is_header = self.headers.binary_search(&line_start).is_ok();
        let from = if is_header {
            0
        } else {
            self.table_start(line_start)
        };
        let start_of_line = self
            .text
            .get(line_start..key.end)
            .filter(|_| self.found.len() < MOST_SEARCHES)?;
        let is_whole_key = |&(at, _): &(usize, &str)| {
            let after = self.text[at + start_of_line.len()..].trim_start_matches(' ');
            (at == 0 || self.text[..at].ends_with('\n')) && after.starts_with([']', '='])
        };
        let matches = self.text[from..line_start].match_indices(start_of_line);
        let (first, _) = matches
            .map(|(at, found)| (from + at, found))
            .find(is_whole_key)?;
        Some(
            self.file
                .part(first + key.start - line_start..first + start_of_line.len()),
        )
    }

    fn table_start(&self, offset: usize) -> usize {
        self.headers[..self.headers.partition_point(|&header| header <= offset)]
            .last()
            .copied()
            .unwrap_or(0)
    }

    /// `last_key` is the offset of the furthest key that the parser read.
    pub(super) fn report(mut self, last_key: usize, problems: &mut Problems) {
        let mut found = std::mem::take(&mut self.found);
        found.sort_by_key(|(spoiled, _)| spoiled.start);
        let unread_table = self.headers.iter().find(|&&header| header > last_key);
        let lost = unread_table
            .filter(|_| !found.is_empty())
            .map(|_| last_key..self.text.len());
        let mut spoiled: Vec<Range<usize>> = found
            .iter()
            .map(|(spoiled, _)| spoiled.clone())
            .chain(lost)
            .collect();
        found
            .into_iter()
            .for_each(|(_, problem)| problems.push(problem));
        spoiled.sort_by_key(|range| range.start);
        spoiled.dedup_by(|later, earlier| {
            let overlaps = later.start <= earlier.end;
            if overlaps {
                earlier.end = earlier.end.max(later.end);
            }
            overlaps
        });
        for range in spoiled {
            let table_start = self.file.start + self.table_start(range.start) as u32;
            let spot = BlindSpot {
                table_start,
                span: self.file.part(range.clone()),
            };
            problems.overlook(spot, self.text.get(range).unwrap_or_default());
        }
    }
}

fn is_stray(statement: &[u8]) -> bool {
    match statement.trim_ascii_start() {
        [] | [b'[' | b'#', ..] => false,
        [_, rest @ ..] => !rest.contains(&b'='),
    }
}

fn not_toml(span: Span) -> Problem {
    let message = format!("more than {MOST_BROKEN_LINES} lines up to here are not valid TOML");
    Problem::new(Code::Syntax, span, message).help("check that this is a world file")
}

fn looks_like_header(line: &str) -> bool {
    let name = line.trim_start_matches([' ', '\t']).strip_prefix('[');
    name.is_some_and(|name| {
        name.strip_prefix('[')
            .unwrap_or(name)
            .starts_with(char::is_alphabetic)
    })
}

fn looks_like_assignment(line: &str) -> bool {
    let is_in_key = |character: char| character.is_alphanumeric() || "_-.\"'".contains(character);
    let key = line.trim_start_matches([' ', '\t']);
    key.starts_with(is_in_key)
        && key
            .trim_start_matches(is_in_key)
            .trim_start_matches([' ', '\t'])
            .starts_with('=')
}

/// What to do about the parser's `message`, given the line before and after the error.
fn advice(message: &str, before: &str, after: &str) -> Cow<'static, str> {
    let is_in_key = |character: char| character.is_alphanumeric() || "_-".contains(character);
    let key_start = &before[before.trim_end_matches(is_in_key).len()..];
    let key = format!(
        "{key_start}{}",
        &after[..after.len() - after.trim_start_matches(is_in_key).len()]
    );
    let is_invisible = |character: char| {
        !matches!(character, ' ' | '\t')
            && (character.is_whitespace()
                || character.is_control()
                || matches!(character, '\u{200b}' | '\u{feff}'))
    };
    let statement = if before.trim().is_empty() {
        after
    } else {
        before
    }
    .trim_start();
    if let Some(invisible) = before
        .chars()
        .chain(after.chars())
        .find(|&character| is_invisible(character))
    {
        return format!(
            "the line holds the invisible character U+{:04X}; delete it, or type a plain space",
            invisible as u32
        )
        .into();
    }
    if message.contains("unquoted key") && !key.is_ascii() {
        return format!(
            "a key with letters outside a to z needs quotes, as in {}",
            Quoted(&format!("\"{key}\""))
        )
        .into();
    }
    Cow::Borrowed(match message {
        _ if statement.starts_with("//") || statement.starts_with(';') => {
            "a comment starts with `#`"
        }
        _ if statement.starts_with('(') => "this looks like RON, whose files end in `.ron`",
        _ if statement.starts_with('[') => {
            "a table starts with a line such as `[rooms.great_hall]`"
        }
        _ if message.contains("escape") || message.contains("unicode") => {
            "write `\\\\` for a backslash"
        }
        _ if message.contains("extend") => {
            "a value in `{ }` cannot be added to later; move this key inside the braces"
        }
        _ if message.contains("comma") => "put one `,` between each two entries",
        _ if message.contains("boolean") => {
            "write `true` or `false` in lower case, and put text in quotes"
        }
        _ if message.contains("must be quoted") => "put text in quotes, as in `key = \"text\"`",
        _ if before.trim_end().ends_with('"') || message.contains("opening quote") => {
            "text goes between two quotes, and a quote inside it is written `\\\"`"
        }
        _ => "each line is `key = value`, a `[table]` or a `# comment`",
    })
}
