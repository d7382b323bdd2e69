//! Phrases that many messages share, and the search for the word that was meant.

use std::fmt::{self, Write};

use unicode_normalization::UnicodeNormalization;

use super::{Code, Help, Problem, Span};
use crate::lang::fold;

/// An author's word in backticks, cut short if it would swamp the message.
pub(crate) struct Quoted<'a>(pub(crate) &'a str);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let start = &self.0[..self.0.floor_char_boundary(LONGEST_WORD)];
        let kept = start.split('\n').next().unwrap_or(start);
        let dots = if kept.len() < self.0.len() { "..." } else { "" };
        formatter.write_char('`')?;
        for character in kept.chars() {
            if is_invisible(character) && !character.is_control() {
                write!(formatter, "<U+{:04X}>", u32::from(character))?;
            } else {
                formatter.write_char(character)?;
            }
        }
        write!(formatter, "{dots}`")
    }
}

/// Whether it shows as nothing, or passes for a space. Such characters come with pasted text.
fn is_invisible(character: char) -> bool {
    let has_no_width = matches!(
        character,
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}'
    );
    !matches!(character, ' ' | '\t' | '\n')
        && (has_no_width || character.is_whitespace() || character.is_control())
}

/// The problem with the first such character of `text`, which stands at `span`.
pub(crate) fn invisible_character(text: &str, span: Span, code: Code) -> Option<Problem> {
    let (at, found) = text.char_indices().find(|&(_, each)| is_invisible(each))?;
    let message = format!(
        "there is an invisible character here, U+{:04X}",
        u32::from(found)
    );
    let problem = Problem::new(code, span.part(at..at + found.len_utf8()), message);
    let help = Help::new("delete it, or type this part of the line afresh");
    Some(problem.help(help.replacing(if found.is_whitespace() { " " } else { "" })))
}

/// In bytes. Longer words are clipped in messages, and get no suggestion.
const LONGEST_WORD: usize = 80;

pub(crate) fn did_you_mean(word: &str) -> String {
    format!("did you mean {}?", Quoted(word))
}

/// Help for `written` where `meant` should stand. If the two look alike, it says how they differ.
pub(crate) fn correction(written: &str, meant: &str) -> String {
    let is_greek_or_cyrillic = |letter: &char| ('\u{370}'..='\u{52f}').contains(letter);
    let stray = |word: &str| {
        let is_latin = word.contains(|letter: char| letter.is_ascii_alphabetic());
        word.chars().find(is_greek_or_cyrillic).filter(|_| is_latin)
    };
    let difference = if is_same_text(written, meant) {
        "their letters are stored differently (Unicode normalisation)".to_owned()
    } else if let Some(letter) = stray(written).xor(stray(meant)) {
        format!(
            "one has a letter of another script, U+{:04X}",
            u32::from(letter)
        )
    } else {
        return did_you_mean(meant);
    };
    format!(
        "this looks like {}, but {difference}; copy that one here",
        Quoted(meant)
    )
}

/// Whether they differ at most in how their letters are stored, as `í` does from `i` and an accent.
pub(crate) fn is_same_text(one: &str, other: &str) -> bool {
    one.nfkc().eq(other.nfkc())
}

/// As in "`a`, `b` or `c`", with `last` before the last word.
pub(crate) fn listed<'a>(words: impl IntoIterator<Item = &'a str>, last: &str) -> String {
    let words: Vec<String> = words
        .into_iter()
        .map(|word| Quoted(word).to_string())
        .collect();
    joined(&words, last)
}

pub(crate) fn joined(phrases: &[String], last: &str) -> String {
    match phrases {
        [most @ .., final_phrase] if !most.is_empty() => {
            format!("{} {last} {final_phrase}", most.join(", "))
        }
        _ => phrases.concat(),
    }
}

/// A suggestion if `word` is like one of a few `choices`, else the whole list.
pub(crate) fn suggest_or_list<'a>(
    word: &str,
    choices: impl Iterator<Item = &'a str> + Clone,
) -> String {
    closest(word, choices.clone())
        .map_or_else(|| format!("use {}", listed(choices, "or")), did_you_mean)
}

pub(crate) fn closest<'a>(
    word: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    closest_folded(
        word,
        candidates
            .into_iter()
            .map(|candidate| (fold(candidate), candidate)),
    )
}

/// The first of the candidates that are fewest slips of the hand from `word`. Each comes with its
/// folded spelling, so that a caller who searches often can fold once.
pub(crate) fn closest_folded<T>(
    word: &str,
    candidates: impl Iterator<Item = (impl AsRef<str>, T)>,
) -> Option<T> {
    if word.len() > LONGEST_WORD {
        return None;
    }
    let word = fold(word);
    let mut most = match word.len() {
        0..=1 => 0,
        2..=5 => 1,
        _ => 2,
    };
    let mut best = None;
    for (spelling, candidate) in candidates {
        let is_within = |slips| is_within(word.as_bytes(), spelling.as_ref().as_bytes(), slips);
        if !is_within(most) {
            continue;
        }
        best = Some(candidate);
        match (0..most).find(|&slips| is_within(slips)).unwrap_or(most) {
            0 => break,
            slips => most = slips - 1,
        }
    }
    best
}

/// Whether at most `slips` insertions, deletions, changes and swaps turn one word into the other.
/// Unlike a full edit distance it gives up early, which counts among 100,000 ids.
fn is_within(left: &[u8], right: &[u8], slips: usize) -> bool {
    if left.len().abs_diff(right.len()) > slips {
        return false;
    }
    let shared = left
        .iter()
        .zip(right)
        .take_while(|(left, right)| left == right)
        .count();
    let (left, right) = (&left[shared..], &right[shared..]);
    if left.is_empty() || right.is_empty() {
        return true;
    }
    let Some(fewer) = slips.checked_sub(1) else {
        return false;
    };
    let is_swap = matches!((left, right), ([a, b, ..], [c, d, ..]) if a == d && b == c);
    is_within(&left[1..], &right[1..], fewer)
        || is_within(&left[1..], right, fewer)
        || is_within(left, &right[1..], fewer)
        || (is_swap && is_within(&left[2..], &right[2..], fewer))
}
