//! A line as words and stops.

use std::borrow::Cow;

use smallvec::SmallVec;

use crate::lang::fold;

#[derive(Clone, Debug)]
pub(crate) struct Token<'a> {
    /// Folded. A comma is `,`, and every mark that ends a sentence is `.`.
    pub(crate) word: Cow<'a, str>,
    pub(crate) typed: &'a str,
    /// Where in the line it starts.
    pub(crate) start: usize,
    /// Whether it is part of a name, and so neither joins nor separates anything.
    pub(super) in_name: bool,
}

pub(crate) type Tokens<'a> = SmallVec<[Token<'a>; 6]>;

impl Token<'_> {
    pub(crate) fn end(&self) -> usize {
        self.start + self.typed.len()
    }

    pub(super) fn is_word(&self) -> bool {
        !matches!(&*self.word, "," | ".")
    }
}

pub(crate) fn tokenize(line: &str) -> Tokens<'_> {
    let mut tokens = SmallVec::new();
    let mut word_start = None;
    for (position, character) in line.char_indices().chain([(line.len(), ' ')]) {
        if is_in_word(character) {
            word_start.get_or_insert(position);
            continue;
        }
        if let Some(start) = word_start.take() {
            let run = &line[start..position];
            let is_quote = |character| matches!(character, '\'' | '’');
            let start = position - run.trim_start_matches(is_quote).len();
            let typed = run.trim_matches(is_quote);
            let word = fold(typed);
            tokens.extend((!word.is_empty()).then_some(Token {
                word,
                typed,
                start,
                in_name: false,
            }));
        }
        let mark = match character {
            ',' => ",",
            '.' | ';' | '!' | '?' => ".",
            _ => continue,
        };
        tokens.push(Token {
            word: mark.into(),
            typed: &line[position..=position],
            start: position,
            in_name: false,
        });
    }
    tokens
}

fn is_in_word(character: char) -> bool {
    if character.is_ascii() {
        return character.is_ascii_alphanumeric() || matches!(character, '_' | '-' | '\'' | '#');
    }
    !character.is_whitespace() && !character.is_control() && !"„“”‚‘«»…¿¡".contains(character)
}

/// The tokens as they were typed, with a space before each later word.
pub(super) fn typed(tokens: &[Token<'_>]) -> String {
    let mut text = String::new();
    for token in tokens {
        let gap = if token.is_word() && !text.is_empty() {
            " "
        } else {
            ""
        };
        text.extend([gap, token.typed]);
    }
    text
}
