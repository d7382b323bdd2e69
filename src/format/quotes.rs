//! Where the quote belongs that a line lacks.
//!
//! A parser pairs quotes from the left, so it blames the last one. Here a quote is tried in each place
//! where a string could start or end, and the line that then looks most like keys and values wins.

use std::ops::Range;

use super::Syntax;
use super::slips::{curly_quote, is_curly};
use super::strings::{line_around, literal_length};
use crate::diagnostic::{Code, Help, Problem, Span};

/// The line is read once for each place.
const LONGEST_LINE: usize = 4096;

#[derive(Clone, Copy)]
enum Slip {
    Curly(char),
    NotClosed,
    NotOpened,
}

/// The problem of the line in which the `"` at `unpaired` has no partner.
pub(super) fn missing(text: &str, file: Span, unpaired: usize, syntax: Syntax) -> Option<Problem> {
    let range = line_around(text, unpaired);
    let line = Some(text[range.clone()].trim_end()).filter(|line| line.len() <= LONGEST_LINE)?;
    let mended = |place: &Range<usize>| [&line[..place.start], &line[place.end..]].join("\"");
    let (_, slip, place) = places(line)
        .filter_map(|(slip, place)| Some((oddities(&mended(&place), syntax)?, slip, place)))
        .min_by_key(|(oddities, ..)| *oddities)?;
    let span = |part: Range<usize>| file.part(range.clone()).part(part);
    let (quote, message, help) = match slip {
        Slip::Curly(quote) => {
            return Some(curly_quote(
                quote,
                span(place.clone()),
                (span(place), "\"".into()),
            ));
        }
        Slip::NotClosed => (
            line[..place.start].rfind('"')?,
            "this string is never closed",
            match syntax {
                Syntax::Toml => {
                    "end it with \" on the same line; text of several lines goes between \"\"\" and \"\"\""
                }
                Syntax::Ron => "end it with \", and write `\\\"` for a quote inside it",
            },
        ),
        Slip::NotOpened => (
            place.start + line[place.start..].find('"')?,
            "this quote ends a string that was never opened",
            "start the text with \" too",
        ),
    };
    let problem = Problem::new(Code::Syntax, span(quote..quote + 1), message);
    Some(problem.help(Help::new(help).changing(span(place), "\"")))
}

/// What a quote could replace. Of two that do equally well, the one that makes the shorter string comes first.
fn places(line: &str) -> impl Iterator<Item = (Slip, Range<usize>)> {
    let curly = (line.char_indices())
        .filter(|&(_, each)| is_curly(each))
        .map(|(at, quote)| (Slip::Curly(quote), at..at + quote.len_utf8()));
    let ends = (line.match_indices([',', ']', '}', ')', ':', '=']))
        .map(|(at, _)| line[..at].trim_end().len())
        .chain([line.len()]);
    let starts = (line.rmatch_indices([',', '[', '{', '(', ':', '=', '.']))
        .map(|(at, _)| at + 1)
        .chain([0])
        .map(|at| line.len() - line[at..].trim_start().len());
    curly
        .chain(ends.map(|at| (Slip::NotClosed, at..at)))
        .chain(starts.map(|at| (Slip::NotOpened, at..at)))
}

/// How much is unusual in a line. `None` if it cannot be keys and values at all.
fn oddities(line: &str, syntax: Syntax) -> Option<usize> {
    let (signs, assignment, comment) = match syntax {
        Syntax::Toml => ("[]{},.=", '=', "#"),
        Syntax::Ron => ("[]{}(),:", ':', "//"),
    };
    let (mut rest, mut count, mut open) = (line.trim_start(), 0, Vec::new());
    let (mut follows_value, mut has_key) = (false, false);
    while let Some(first) = rest.chars().next().filter(|_| !rest.starts_with(comment)) {
        let is_sign = signs.contains(first);
        let length = match first {
            _ if is_sign => 1,
            _ if follows_value => return None,
            '"' | '\'' => literal_length(rest, syntax)?,
            _ => rest
                .find(|each: char| each.is_whitespace() || each == '"' || signs.contains(each))
                .unwrap_or(rest.len()),
        };
        let token = &rest[..length];
        rest = rest[length..].trim_start();
        let is_key = rest.starts_with([assignment, '.']);
        match first {
            '"' | '\'' => {
                let brackets = |marks| token.matches(marks).count();
                count += brackets(['[', '{', '(']).abs_diff(brackets([']', '}', ')']));
                count += usize::from(is_key && token.contains(' '));
            }
            _ if !is_sign => {
                let needs_no_quotes = matches!(token, "true" | "false")
                    || first.is_ascii_digit()
                    || (syntax == Syntax::Ron && has_key);
                count += usize::from(!is_key && !needs_no_quotes);
            }
            '[' | '{' | '(' => {
                open.push(first);
                has_key = false;
            }
            ']' | '}' | ')' => has_key = open.pop().is_some() && open.last() != Some(&'['),
            ',' => {
                // In TOML a key's value ends its line.
                count += usize::from(syntax == Syntax::Toml && has_key && open.is_empty());
                has_key = false;
            }
            '.' => count += usize::from(has_key),
            _ if has_key || open.last() == Some(&'[') => return None,
            _ => has_key = true,
        }
        follows_value = !is_sign;
    }
    Some(count + open.len())
}
