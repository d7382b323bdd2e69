//! JSON that is safe to print, and to split into lines.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

use crate::lang::is_obeyed;

/// JSON asks for an escape only below U+0020. This escapes whatever else a terminal would obey, or
/// a reader would take for the end of a line.
struct Harmless;

impl Formatter for Harmless {
    fn write_string_fragment<W>(&mut self, writer: &mut W, mut text: &str) -> io::Result<()>
    where
        W: ?Sized + Write,
    {
        let is_harmful = |&(_, found): &(usize, char)| {
            found > '~' && (is_obeyed(found) || matches!(found, '\u{2028}' | '\u{2029}'))
        };
        while let Some((at, harmful)) = text.char_indices().find(is_harmful) {
            write!(writer, "{}\\u{:04x}", &text[..at], u32::from(harmful))?;
            text = &text[at + harmful.len_utf8()..];
        }
        writer.write_all(text.as_bytes())
    }
}

/// On one line, with no newline after it.
pub(crate) fn write(writer: impl Write, value: &impl Serialize) -> io::Result<()> {
    Ok(value.serialize(&mut Serializer::with_formatter(writer, Harmless))?)
}

pub(crate) fn to_string(value: &impl Serialize) -> String {
    let mut bytes = Vec::new();
    write(&mut bytes, value).expect("every key is a string");
    String::from_utf8(bytes).expect("JSON is UTF-8")
}
