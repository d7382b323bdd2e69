//! Text without its letter case, its diacritics or its control characters.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::decompose_compatible;

/// The form in which words are compared: lower case, with no diacritics.
pub(crate) fn fold(text: &str) -> Cow<'_, str> {
    if text
        .bytes()
        .all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase())
    {
        return Cow::Borrowed(text);
    }
    let mut folded = without_diacritics(text).into_owned();
    folded.make_ascii_lowercase();
    Cow::Owned(if folded.is_ascii() {
        folded
    } else {
        folded.to_lowercase()
    })
}

/// The form in which typed texts are compared: folded, and only the letters and digits.
pub(crate) fn gist(text: &str) -> String {
    fold(text).replace(|it: char| !it.is_alphanumeric(), "")
}

/// Plain ASCII for Latin letters and typographic punctuation. Other scripts stay as they are.
pub(crate) fn without_diacritics(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return Cow::Borrowed(text);
    }
    let mut plain = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_ascii() {
            plain.push(character);
            continue;
        }
        decompose_compatible(character, |part| match ascii_stand_in(part) {
            Some(stand_in) => plain.push_str(stand_in),
            None => plain.push(part),
        });
    }
    // Scripts such as Hangul and kana fall apart above, and are put together again.
    Cow::Owned(if plain.is_ascii() {
        plain
    } else {
        plain.nfc().collect()
    })
}

fn ascii_stand_in(character: char) -> Option<&'static str> {
    Some(match character {
        '\u{300}'..='\u{36f}' | '\u{ad}' | '\u{200b}' | '\u{feff}' => "",
        '‘' | '’' | '‚' | '‹' | '›' => "'",
        '“' | '”' | '„' | '«' | '»' => "\"",
        '‐' | '–' | '—' | '−' => "-",
        'ß' => "ss",
        'ł' => "l",
        'Ł' => "L",
        'đ' => "d",
        'Đ' => "D",
        'ø' => "o",
        'Ø' => "O",
        'æ' => "ae",
        'Æ' => "AE",
        'œ' => "oe",
        'Œ' => "OE",
        'ı' => "i",
        _ => return None,
    })
}

/// Whether a terminal would act on the character, other than by a new line or a tab.
pub(crate) fn is_obeyed(character: char) -> bool {
    let reorders = matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    reorders || (character.is_control() && character != '\n' && character != '\t')
}

/// The text with `?` for each character that a terminal would obey. Newlines and tabs stay.
pub(crate) fn printable(text: &str) -> Cow<'_, str> {
    // No early exit, so that the compiler checks many bytes at once.
    let is_plain = text.bytes().fold(true, |plain, byte| {
        plain & ((b' '..=b'~').contains(&byte) | (byte == b'\n'))
    });
    if is_plain || !text.contains(is_obeyed) {
        return Cow::Borrowed(text);
    }
    Cow::Owned(text.replace(is_obeyed, "?"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_and_diacritics_fold_away() {
        assert_eq!(fold("PŘÍLIŠ Žluťoučký kůň"), "prilis zlutoucky kun");
        assert_eq!(fold("dy\u{301}ka"), "dyka");
        assert_eq!(fold("Ключ 열쇠"), "ключ 열쇠");
    }

    #[test]
    fn typographic_punctuation_becomes_ascii() {
        assert_eq!(without_diacritics("„Běž…“ – řekl"), "\"Bez...\" - rekl");
    }

    #[test]
    fn control_characters_are_not_printable() {
        assert_eq!(
            printable("a\u{1b}[2Jb\u{9b}\r\n\tč\u{202e}"),
            "a?[2Jb??\n\tč?"
        );
    }
}
