//! The mistakes that people make in either syntax, and that a parser would word obscurely.

use std::ops::Range;

use super::strings::line_around;
use crate::diagnostic::{Change, Code, Help, Problem, Span, invisible_character};

/// The problem to report instead of a syntax error at `error` in `text`, which stands at `file`.
pub(super) fn common(text: &str, file: Span, error: Range<usize>) -> Option<Problem> {
    let start = text.floor_char_boundary(error.start);
    let line = line_around(text, start);
    let marked = start..text.ceil_char_boundary(error.end.max(start + 1).min(line.end));
    let (line_text, line_span) = (&text[line.clone()], file.part(line.clone()));
    code_fence(line_text, line_span)
        .or_else(|| curly_quotes(line_text, line_span))
        .or_else(|| broken_number(line_text, line_span, start - line.start))
        .or_else(|| invisible_character(&text[marked.clone()], file.part(marked), Code::Syntax))
}

/// What a word such as `Yes` stands for, where `true` or `false` is needed.
pub(super) fn flag_meant_by(word: &str) -> Option<bool> {
    let is_among = |words: [&str; 3]| words.iter().any(|each| each.eq_ignore_ascii_case(word));
    let is_true = is_among(["true", "yes", "ano"]);
    (is_true || is_among(["false", "no", "ne"])).then_some(is_true)
}

/// The line that Markdown puts before and after an example.
fn code_fence(line: &str, line_span: Span) -> Option<Problem> {
    line.trim_start().starts_with("```").then(|| {
        let message = "these marks frame an example on a page, and are no part of the world";
        Problem::new(Code::Syntax, line_span, message)
            .help(Help::new("delete this line").replacing(""))
    })
}

/// A value such as `0,5` or `1 000` around the error.
fn broken_number(line: &str, line_span: Span, error: usize) -> Option<Problem> {
    let is_gap = |character| matches!(character, ',' | ' ' | '\u{a0}' | '\u{202f}');
    let is_in_number = |character: char| character.is_ascii_digit() || is_gap(character);
    let value = line[line[..error].rfind(['=', ':'])? + 1..].trim_start();
    let start = line.len() - value.len();
    let number = &value[..value.len() - value.trim_start_matches(is_in_number).len()];
    let number = number.trim_end_matches(is_gap);
    let (whole, rest) = number.split_once(is_gap)?;
    if whole.is_empty() || !(start..start + number.len()).contains(&error) {
        return None;
    }
    let meant = if whole != "0" && rest.split(is_gap).all(|group| group.len() == 3) {
        number.replace(is_gap, "")
    } else if number.contains(',') && !rest.contains(is_gap) {
        number.replace(',', ".")
    } else {
        return None;
    };
    let span = line_span.part(start..start + number.len());
    let problem = Problem::new(Code::Syntax, span, "a number has no comma or space in it");
    Some(problem.help(Help::write(&meant)))
}

/// Typographic quotes that stand where a string should start or end.
fn curly_quotes(line: &str, line_span: Span) -> Option<Problem> {
    let mut open_string = None;
    let mut last_inside = None;
    let mut outside = None;
    for (at, character) in line.char_indices() {
        match (character, open_string) {
            ('"' | '\'', None) => (open_string, last_inside) = (Some(character), None),
            (_, Some(quote)) if character == quote && !line[..at].ends_with('\\') => {
                open_string = None
            }
            ('#', None) => break,
            (_, Some(_)) if is_curly(character) => last_inside = Some((at, character)),
            (_, None) if is_curly(character) => outside = outside.or(Some((at, character))),
            _ => {}
        }
    }
    let ends_value = |&(at, quote): &(usize, char)| {
        let rest = line[at + quote.len_utf8()..].trim_start();
        open_string.is_some() && (rest.is_empty() || rest.starts_with([',', '}', ']', ')']))
    };
    let (at, quote) = outside.or(last_inside.filter(ends_value))?;
    let mut end = at + quote.len_utf8();
    let marked = line_span.part(at..end);
    let mut straight = "\"".to_owned();
    let closing = (line[end..].match_indices(is_curly)).find(|(at, quote)| {
        let rest = line[end + at + quote.len()..].trim_start();
        rest.is_empty() || rest.starts_with([',', '}', ']', ')', ':', '=', '#', '/'])
    });
    if let Some((length, quote)) =
        closing.filter(|(length, _)| !line[end..end + length].contains('"'))
    {
        straight = format!("\"{}\"", &line[end..end + length]);
        end += length + quote.len();
    }
    Some(curly_quote(
        quote,
        marked,
        (line_span.part(at..end), straight),
    ))
}

pub(super) fn is_curly(character: char) -> bool {
    matches!(character, '“' | '”' | '„' | '‘' | '’' | '‚' | '«' | '»')
}

pub(super) fn curly_quote(quote: char, marked: Span, change: Change) -> Problem {
    let message = format!("the curly quote `{quote}` cannot start or end a string");
    let help = "use straight quotes (\"), and an editor for plain text that leaves them straight";
    Problem::new(Code::CurlyQuotes, marked, message).help(Help::new(help).making(Some(change)))
}
