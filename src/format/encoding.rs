//! Bytes as text, however an editor saved them: worlds, saves, transcripts and scripts alike.

use std::borrow::Cow;
use std::io::{self, BufRead, Read};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1250};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::diagnostic::{Code, Problem, Span};

const HELP: &str = "save the file as UTF-8";

/// Without a byte order mark, UTF-16 shows in the zero beside its first character, which is ASCII.
fn encoding_of(start: &[u8]) -> &'static Encoding {
    match (Encoding::for_bom(start), start) {
        (Some((marked, _)), _) => marked,
        (None, [1..=127, 0, ..]) => UTF_16LE,
        (None, [0, 1..=127, ..]) => UTF_16BE,
        _ => UTF_8,
    }
}

/// The text, with no byte order mark and with `\n` for every line ending. If there is a problem,
/// the text only serves to show it, and the problem's span counts from its start.
pub(crate) fn decode_text(bytes: Vec<u8>) -> (String, Option<Problem>) {
    // A page's files were decoded by the export, and the decoders' tables would be an eighth of it.
    if cfg!(all(feature = "page", target_family = "wasm")) {
        return (String::from_utf8_lossy(&bytes).into_owned(), None);
    }
    if bytes.starts_with(b"\xff\xfe\0\0") || bytes.starts_with(b"\0\0\xfe\xff") {
        return refusal("the file is in UTF-32, which the engine does not read");
    }
    match encoding_of(&bytes).decode(&bytes) {
        (text, _, false) => (with_plain_newlines(text.into_owned()), None),
        (_, encoding, _) if encoding == UTF_8 => not_utf8(&bytes),
        _ => refusal("the file starts like UTF-16, but is damaged or is not text"),
    }
}

/// A script without its byte order mark, and no longer in UTF-16. It waits for the first bytes.
pub(crate) fn decode_stream(mut input: impl BufRead + 'static) -> io::Result<Box<dyn Read>> {
    let start = input.fill_buf()?;
    let encoding = encoding_of(start);
    // The decoder waits for three bytes, and a bot's first line may be shorter. Nor should a first
    // line of noise pass for UTF-16, in which a Latin letter has a byte below 2.
    let is_utf16 =
        encoding != UTF_8 && matches!(start, [_, _, 0 | 1, _, ..] | [_, _, _, 0 | 1, ..]);
    if !is_utf16 && !start.starts_with("\u{feff}".as_bytes()) {
        return Ok(Box::new(input));
    }
    let mut decoder = DecodeReaderBytesBuilder::new();
    decoder.encoding(is_utf16.then_some(encoding));
    Ok(Box::new(
        decoder.utf8_passthru(true).strip_bom(true).build(input),
    ))
}

/// A line of [`decode_stream`]. One that is not UTF-8 is most likely Czech from an old editor.
pub(crate) fn decode_line(bytes: &[u8]) -> Cow<'_, str> {
    let as_czech = |_| WINDOWS_1250.decode_without_bom_handling(bytes).0;
    std::str::from_utf8(bytes).map_or_else(as_czech, Cow::Borrowed)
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
fn not_utf8(bytes: &[u8]) -> (String, Option<Problem>) {
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let valid = Encoding::utf8_valid_up_to(bytes);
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
