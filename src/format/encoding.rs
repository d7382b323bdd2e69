//! A file's bytes as text, however an editor saved them.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1250};

use crate::diagnostic::{Code, Problem, Span};

const HELP: &str = "save the file as UTF-8";

/// The text, with no byte order mark and with `\n` for every line ending. If there is a problem,
/// the text only serves to show it, and the problem's span counts from its start.
pub(crate) fn decode(mut bytes: Vec<u8>) -> (String, Option<Problem>) {
    if bytes.starts_with(b"\xff\xfe\0\0") || bytes.starts_with(b"\0\0\xfe\xff") {
        return refusal("the file is in UTF-32, which the engine does not read");
    }
    let (encoding, mark) =
        Encoding::for_bom(&bytes).unwrap_or_else(|| (unmarked_encoding(&bytes), 0));
    if encoding != UTF_8 {
        return match encoding.decode_without_bom_handling_and_without_replacement(&bytes[mark..]) {
            Some(text) => (with_plain_newlines(text.into_owned()), None),
            None => refusal("the file starts like UTF-16, but is damaged or is not text"),
        };
    }
    bytes.drain(..mark);
    match String::from_utf8(bytes) {
        Ok(text) => (with_plain_newlines(text), None),
        Err(error) => not_utf8(error.as_bytes(), error.utf8_error().valid_up_to()),
    }
}

/// A world starts with an ASCII character, which UTF-16 pairs with a zero.
fn unmarked_encoding(bytes: &[u8]) -> &'static Encoding {
    match bytes {
        [1..=127, 0, ..] => UTF_16LE,
        [0, 1..=127, ..] => UTF_16BE,
        _ => UTF_8,
    }
}

fn with_plain_newlines(text: String) -> String {
    if !text.contains('\r') {
        text
    } else if text.contains('\n') {
        text.replace("\r\n", "\n")
    } else {
        text.replace('\r', "\n")
    }
}

fn refusal(message: &str) -> (String, Option<Problem>) {
    let problem = Problem::new(Code::WrongEncoding, Span::default(), message);
    (String::new(), Some(problem.help(HELP)))
}

/// Bytes cannot say which of the old encodings they are in, and a wrong guess would garble a
/// story quietly. So the guess only words the message.
fn not_utf8(bytes: &[u8], valid: usize) -> (String, Option<Problem>) {
    if bytes.contains(&0) {
        return refusal("the file is not text in UTF-8 or UTF-16");
    }
    let mut text = with_plain_newlines(String::from_utf8_lossy(&bytes[..valid]).into_owned());
    let (rest, _) =
        WINDOWS_1250.decode_without_bom_handling(&bytes[valid..bytes.len().min(valid + 200)]);
    let letter = rest.chars().next().unwrap_or('?');
    let span = Span::from(text.len()..text.len() + letter.len_utf8());
    text.push_str(rest.lines().next().unwrap_or_default());
    let message = format!(
        "the file is not in UTF-8; it may be in Windows-1250, where the byte 0x{:02X} is `{letter}`",
        bytes[valid]
    );
    (
        text,
        Some(Problem::new(Code::WrongEncoding, span, message).help(HELP)),
    )
}
