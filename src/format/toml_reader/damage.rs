//! TOML's syntax errors in an author's words, with one report for each mistake.
//!
//! What follows a mistake is often wrong because of it. So each spoils a stretch of the text, which
//! is not read, and in which nothing else is reported.

use std::ops::Range;

use toml_parser::Source;
use toml_parser::lexer::TokenKind;
use unicode_normalization::char::is_combining_mark;

use super::statements::{Statement, looks_like_assignment, looks_like_header};
use crate::diagnostic::{BlindSpot, Change, Code, Help, Problem, Problems, Quoted, SHOWN, Span};
use crate::format::changes::with_separators;
use crate::format::strings::line_around;
use crate::format::tree::Origin;
use crate::format::{Syntax, duplicate_key, quotes, slips, too_deep};

/// A file with more is something else than TOML.
const MOST_MISTAKES: usize = 200_000;
/// The search for the end of each goes through the rest of the file.
const MOST_UNCLOSED_TEXTS: usize = 10;

/// Why a statement cannot be read. Ranges count from the start of the file.
pub(super) enum Flaw {
    /// It is past a limit, so the file is read no further.
    Refused(Box<Problem>),
    /// A string or a bracket that opens here.
    Unclosed {
        at: usize,
        in_brackets: bool,
    },
    /// With the parser's description.
    Syntax(Range<usize>, String),
    /// A value without quotes that is no number, date, `true` or `false`.
    Unquoted(Range<usize>),
    NoKey,
    Taken {
        key: String,
        range: Range<usize>,
        first: Span,
        /// How the first was made, if it is a table.
        table: Option<Origin>,
    },
}

impl Flaw {
    pub(super) fn too_deep(span: Span) -> Flaw {
        Flaw::Refused(too_deep(span, "tables and lists").into())
    }
}

pub(super) struct Damage<'a> {
    text: &'a str,
    file: Span,
    found: Vec<(Problem, BlindSpot)>,
    unclosed_texts: usize,
}

impl<'a> Damage<'a> {
    pub(super) fn new(text: &'a str, file: Span) -> Damage<'a> {
        Damage {
            text,
            file,
            found: Vec::new(),
            unclosed_texts: 0,
        }
    }

    /// Gives the place to go on from, unless it is no use going on.
    pub(super) fn note(
        &mut self,
        statement: &Statement,
        flaw: Flaw,
        table_start: usize,
    ) -> Result<usize, Box<Problem>> {
        let start = statement.range.start;
        if self.found.len() == MOST_MISTAKES {
            let message = format!("more than {MOST_MISTAKES} lines up to here are not valid TOML");
            let problem = Problem::new(Code::Syntax, self.file.part(start..start), message);
            return Err(problem.help("check that this is a world file").into());
        }
        let first_line = &self.text[line_around(self.text, start)];
        let mut spoils_table =
            statement.is_header || (first_line.contains(['[', ']']) && !first_line.contains('='));
        if let Flaw::Unclosed { at, in_brackets } = flaw {
            let is_text = opening_mark(&self.text[at..]).len() == 3;
            self.unclosed_texts += usize::from(is_text);
            spoils_table |= in_brackets || is_text;
        }
        let last_line = line_around(self.text, statement.range.end - 1);
        let end = match self.unclosed_texts {
            MOST_UNCLOSED_TEXTS => self.text.len(),
            _ => self.end_of_damage(last_line.end, spoils_table),
        };
        let spot = BlindSpot {
            table_start: self.file.start + table_start as u32,
            span: self.file.part(start..end),
        };
        self.found.push((self.explain(flaw, statement), spot));
        Ok(end + 1)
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

    pub(super) fn report(self, problems: &mut Problems) {
        for (problem, spot) in self.found {
            problems.push(problem);
            let [start, end] = [spot.span.start, spot.span.end].map(|at| at - self.file.start);
            problems.overlook(spot, &self.text[start as usize..end as usize]);
        }
    }

    fn explain(&self, flaw: Flaw, statement: &Statement) -> Problem {
        let (text, start) = (self.text, statement.range.start);
        let (range, (message, help)) = match flaw {
            Flaw::Taken {
                key,
                range,
                first,
                table,
            } => {
                // Only a line of its own is sure to be all of the entry, and no more.
                let line = line_around(text, range.start);
                let is_plain = !statement.is_header
                    && statement.range.end <= line.end + 1
                    && !text[line.start..range.start].contains('=');
                let whole = (is_plain && line.start == start).then(|| with_separators(text, line));
                let removal = whole.map(|whole| (self.file.part(whole), String::new()));
                let problem = duplicate_key(&key, self.file.part(range), Some(first), removal);
                return problem.help_if(table.map(|origin| match origin {
                    Origin::Value => {
                        "a table in `{ }` cannot be added to later; move this inside the braces"
                    }
                    _ => "write all the keys of this table in one place, or rename one of the two",
                }));
            }
            Flaw::Unclosed { at, .. } if let Some(problem) = self.missing_quote(at) => {
                return problem;
            }
            Flaw::Unclosed { at, .. } => {
                let mark = opening_mark(&text[at..]);
                let (message, help) = unclosed(mark);
                (
                    at..at + mark.len(),
                    (message, help.making(self.closing(at, mark))),
                )
            }
            Flaw::Unquoted(range) => {
                let whole = whole_text(text, start, range.clone());
                let range = whole.clone().unwrap_or(range);
                let (message, mut help) = unquoted(&text[range.clone()]);
                help.changes.retain(|_| whole.is_some());
                (range, (message, help))
            }
            Flaw::Refused(problem) => return *problem,
            Flaw::NoKey => (
                start..start,
                misplaced("no key", "", "", self.file.part(start..start)),
            ),
            Flaw::Syntax(range, description) => {
                let line = line_around(text, range.start);
                let (before, after) = (line.start..range.start, range.start..line.end);
                let [before, after] = [before, after].map(|part| text.get(part).unwrap_or(""));
                let at = self.file.part(range.clone()).before();
                (range, misplaced(&description, before, after, at))
            }
        };
        slips::common(text, self.file, range.clone()).unwrap_or_else(|| {
            Problem::new(Code::Syntax, self.file.part(range), message).help(help)
        })
    }

    /// The search is costly, so it is made only for mistakes that are shown.
    fn missing_quote(&self, at: usize) -> Option<Problem> {
        let is_one_line = || !is_broken_string(self.spoiled_from(at), "\"");
        (self.found.len() < SHOWN && opening_mark(&self.text[at..]) == "\"" && is_one_line())
            .then(|| quotes::missing(self.text, self.file, at, Syntax::Toml))?
    }

    /// Up to the next statement.
    fn spoiled_from(&self, at: usize) -> &str {
        self.text[at..self.end_of_damage(line_around(self.text, at).end, false)].trim_end()
    }

    /// Closes the string or the bracket whose `mark` opens `at`, where it was probably meant to end.
    fn closing(&self, at: usize, mark: &str) -> Option<Change> {
        let line_end = line_around(self.text, at).end;
        let spoiled = self.spoiled_from(at);
        let insertion = |at: usize, text| Some((self.file.part(at..at), text));
        match mark {
            "\"" | "'" if is_broken_string(spoiled, mark) => {
                let whole = self.file.part(at..at + spoiled.len());
                return Some((whole, format!("{mark}{mark}{spoiled}{mark}{mark}")));
            }
            "\"" | "'" => {
                return insertion(self.text[..line_end].trim_end().len(), mark.to_owned());
            }
            "[" | "{" => {}
            _ => return None,
        }
        let (mut closers, mut end) = (Vec::new(), at);
        for token in Source::new(spoiled).lex() {
            match token.kind() {
                TokenKind::LeftSquareBracket => closers.push("]"),
                TokenKind::LeftCurlyBracket => closers.push(" }"),
                TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => _ = closers.pop(),
                TokenKind::Whitespace
                | TokenKind::Comment
                | TokenKind::Newline
                | TokenKind::Eof => continue,
                _ => {}
            }
            end = at + token.span().end();
        }
        // The lines that follow may be the table's own.
        let goes_on = mark == "{" && self.text[..end].ends_with(['{', ',']);
        insertion(end, closers.into_iter().rev().collect()).filter(|_| !goes_on)
    }
}

/// What is wrong, and what to do.
type Explanation = (String, Help);

fn opening_mark(text: &str) -> &str {
    let is_triple = text.starts_with("\"\"\"") || text.starts_with("'''");
    &text[..if is_triple { 3 } else { 1 }]
}

/// Whether this is one string with line breaks in it.
fn is_broken_string(spoiled: &str, mark: &str) -> bool {
    spoiled.contains('\n') && spoiled.ends_with(mark)
}

/// The parser ends words without quotes at any sign, which may well be a part of the text.
/// `None` if quotes follow, so that the text's end cannot be told.
fn whole_text(text: &str, statement: usize, words: Range<usize>) -> Option<Range<usize>> {
    if !text[words.clone()].starts_with(char::is_alphabetic) {
        return Some(words);
    }
    let in_brackets = text[statement..words.start].contains(['[', '{']);
    let rest = &text[words.end..line_around(text, words.end).end];
    let mut in_braces = false;
    let is_end = |sign| {
        let was_in_braces = in_braces;
        in_braces = sign == '{' || (in_braces && sign != '}');
        sign == '#' || (in_brackets && !was_in_braces && matches!(sign, ',' | ']' | '}'))
    };
    let rest = rest
        .split(is_end)
        .next()?
        .trim_end_matches([' ', '\t', ',']);
    (!rest.contains('"')).then(|| words.start..words.end + rest.len())
}

fn unclosed(mark: &str) -> Explanation {
    let (what, help) = match mark {
        "[" => ("list", "end it with `]`".to_owned()),
        "{" => ("table", "end it with `}`".to_owned()),
        _ if mark.len() == 3 => ("string", format!("end it with {mark}")),
        _ => (
            "string",
            format!(
                "end it with {mark} on the same line; text of several lines goes between \"\"\" and \"\"\""
            ),
        ),
    };
    (format!("this {what} is never closed"), help.into())
}

fn unquoted(value: &str) -> Explanation {
    let quoted = Quoted(value);
    let is_digits = |text: &str| text.trim().parse::<u64>().is_ok();
    let range = value
        .split_once(['-', '–'])
        .or(value.split_once(".."))
        .filter(|(min, max)| is_digits(min) && is_digits(max));
    let (message, help) = if value.is_empty() {
        let help = "put a value after the `=`, on the same line; empty text is `\"\"`";
        ("this key has no value".to_owned(), help.into())
    } else if let Some(flag) = slips::flag_meant_by(value) {
        let help = Help::new(format!("write `{flag}`, in lower case")).replacing(flag.to_string());
        (format!("{quoted} is neither `true` nor `false`"), help)
    } else if let Some((min, max)) = range {
        let range = format!("{{ min = {}, max = {} }}", min.trim(), max.trim());
        let help = Help::new(format!("a range is written {}", Quoted(&range))).replacing(range);
        (format!("{quoted} is not a number"), help)
    } else if value
        .trim_start_matches(['+', '-', '–', '−', '.'])
        .starts_with(|first: char| first.is_ascii_digit())
    {
        let help = "write a number as in `5`, `-5` or `0.5`, with no unit, and put text in quotes";
        (format!("{quoted} is not a number"), help.into())
    } else if value.starts_with('(') {
        let help = "a list goes between `[` and `]`, and text in quotes";
        ("TOML has no round brackets".to_owned(), help.into())
    } else {
        let bare = match value.starts_with(['`', '´']) {
            true => value.trim_matches(['`', '´', '"', '\'']),
            false => value,
        };
        let text = format!("\"{}\"", bare.replace('\\', "\\\\").replace('"', "\\\""));
        let is_near = |flag: &&str| value.len() < 7 && strsim::osa_distance(value, flag) == 1;
        let help = match ["true", "false"].into_iter().find(is_near) {
            Some(flag) => Help::new(format!("write `{flag}`, or {} for text", Quoted(&text)))
                .replacing(flag)
                .replacing(text),
            None => Help::write(&text),
        };
        ("text needs straight quotes around it".to_owned(), help)
    };
    (message, help)
}

/// Words the parser's `description` for an author, given the line before and after the error, which
/// is `at` an empty span.
fn misplaced(description: &str, before: &str, after: &str, at: Span) -> Explanation {
    let around =
        |back: usize, on: usize| Span::from(at.range().start - back..at.range().start + on);
    let is_in_key = |character: char| {
        character.is_alphanumeric() || "_-".contains(character) || is_combining_mark(character)
    };
    let key_start = &before[before.trim_end_matches(is_in_key).len()..];
    let key_end = &after[..after.len() - after.trim_start_matches(is_in_key).len()];
    if description.contains("unquoted key") && !key_end.is_ascii() {
        let message = "a key with letters outside a to z needs quotes".to_owned();
        let key = format!("\"{key_start}{key_end}\"");
        return (
            message,
            Help::write_over(around(key_start.len(), key_end.len()), &key),
        );
    }
    let line = if before.trim().is_empty() {
        after
    } else {
        before
    }
    .trim_start();
    let whole = format!("{before}{after}");
    let indent = whole.len() - whole.trim_start().len();
    let from_indent =
        |length: usize| around(before.len(), after.len()).part(indent..indent + length);
    let sign = around(0, after.ceil_char_boundary(1));
    let follows_value = description == "unexpected key or value";
    let lacks_comma = description.starts_with("missing comma");
    let mut change = None;
    let mut mend = |span: Span, text: &str| change = Some((span, text.to_owned()));
    let (message, help) = match description {
        _ if let Some(mark) = ["//", "/*", ";", "--"]
            .iter()
            .find(|mark| line.starts_with(*mark)) =>
        {
            mend(from_indent(mark.len()), "#");
            ("this line is not a comment in TOML", "start it with `#`")
        }
        _ if line.starts_with("{\\rtf") => (
            "the file was saved as rich text",
            "save it as plain text, in UTF-8",
        ),
        _ if line.starts_with('(') => (
            "this looks like RON, not TOML",
            "rename the file so that it ends in `.ron`",
        ),
        _ if line.starts_with('[') => {
            if let Some((length, header)) = mended_header(whole.trim_start()) {
                mend(from_indent(length), &header);
            }
            (
                "this is not the header of a table",
                "write it as in `[rooms.great_hall]`, with `_` for a space, on a line of its own",
            )
        }
        _ if description.contains("escape") || description.contains("unicode") => {
            if let Some(backslash) = before.rfind('\\') {
                mend(around(before.len() - backslash, 0).before(), "\\");
            }
            (
                "a backslash in a string starts an escape, and this is none",
                "write `\\\\` for a backslash",
            )
        }
        _ if after.starts_with(':') && !follows_value => {
            mend(sign, if before.ends_with(' ') { "=" } else { " =" });
            (
                "TOML has `=` between a key and its value",
                "replace `:` with `=`",
            )
        }
        "extra `=`" => {
            mend(sign, "");
            ("one `=` is enough", "remove this one")
        }
        "key with no value" => (
            "a key must be followed by `=`",
            "write `key = value`, with no space inside the key; a comment starts with `#`",
        ),
        _ if follows_value && matches!(after.trim_end(), "," | ";" | ".") => {
            mend(sign, "");

            ("a line ends with its value", "remove this sign")
        }
        _ if follows_value && after.starts_with(',') => (
            "a key takes one value",
            "put a list between `[` and `]`, and each key on a line of its own",
        ),
        _ if follows_value && before.ends_with('\'') => (
            "the string ends at the apostrophe before this",
            "put the text between double quotes (\")",
        ),
        _ if (follows_value && before.trim_end().ends_with('"'))
            || (lacks_comma
                && before.ends_with('"')
                && after.starts_with(char::is_alphanumeric)) =>
        {
            (
                "the string ends at the quote before this",
                "a quote inside text is written `\\\"`",
            )
        }
        _ if lacks_comma && after.starts_with(';') => {
            mend(sign, ",");
            ("TOML has `,` between entries", "replace `;` with `,`")
        }
        _ if lacks_comma => {
            mend(
                around(before.len() - before.trim_end().len(), 0).before(),
                ",",
            );
            (
                "a comma is missing before this",
                "put one `,` between each two entries",
            )
        }
        _ if description.contains("inline table") || description.contains("assignment") => (
            "this is not an entry of a table",
            "write `{ key = value, other = value }`; a list goes between `[` and `]`",
        ),
        "invalid unquoted key" => (
            "a key cannot have this sign in it",
            "remove it, or put the key in quotes",
        ),
        "extra comma in array" => {
            mend(sign, "");
            ("no value comes before this comma", "remove it")
        }
        _ => {
            let help = "each line is `key = value`, a `[table]` or a `# comment`";
            return (
                format!("this is not valid TOML: {description}"),
                help.into(),
            );
        }
    };
    (message.to_owned(), Help::new(help).making(change))
}

/// How much of the line is a header that has spaces in it or lacks its `]`, and the header without that.
fn mended_header(line: &str) -> Option<(usize, String)> {
    let name = line[1..].split([']', '#']).next()?.trim_end();
    let rest = line[1 + name.len()..].trim_start();
    let length = rest
        .strip_prefix(']')
        .map_or(1 + name.len(), |rest| line.len() - rest.len());
    let header = format!("[{}]", name.replace(' ', "_"));
    let is_bare = |each: char| each.is_ascii_alphanumeric() || "_-. ".contains(each);
    (name.chars().all(is_bare) && header != line[..length]).then_some((length, header))
}
