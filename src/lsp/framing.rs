//! Messages on a stream of bytes: a `Content-Length` header, an empty line and a body.
//!
//! The `lsp-server` crate would allocate whatever length a header claims, and end at the first
//! message that is malformed.

use std::io::{self, BufRead, Read, Write};

use serde_json::Value;

/// Room for the largest file of a world, with its escapes.
const LARGEST_BODY: u64 = 256 << 20;
const LONGEST_HEADER: u64 = 8 << 10;

/// The next body, or what is wrong with its frame. `None` at the end of input.
pub(crate) fn read(input: &mut impl BufRead) -> io::Result<Option<Result<String, String>>> {
    let (mut length, mut has_header) = (None, false);
    loop {
        let mut line = Vec::new();
        if input.take(LONGEST_HEADER).read_until(b'\n', &mut line)? == 0 {
            return Ok(None);
        }
        let line = String::from_utf8_lossy(&line).to_ascii_lowercase();
        if line.trim().is_empty() && has_header {
            break;
        }
        has_header |= !line.trim().is_empty();
        // After a wrong length, the rest of a body stands before the next header.
        if let Some((_, value)) = line.rsplit_once("content-length:") {
            length = value.trim().parse::<u64>().ok();
        }
    }
    let Some(length) = length.filter(|&length| length <= LARGEST_BODY) else {
        let reason = format!("a message needs a Content-Length of at most {LARGEST_BODY}");
        return Ok(Some(Err(reason)));
    };
    let mut body = Vec::new();
    let is_whole = input.take(length).read_to_end(&mut body)? as u64 == length;
    Ok(is_whole.then(|| Ok(without_surrogates(&String::from_utf8_lossy(&body)))))
}

/// An editor's text may hold half of a UTF-16 pair, which JSON can escape and Rust cannot hold.
/// U+FFFD stands in for it, and is as wide.
fn without_surrogates(mut json: &str) -> String {
    let unit_at =
        |escape: &str| u16::from_str_radix(escape.strip_prefix("\\u")?.get(..4)?, 16).ok();
    let mut mended = String::with_capacity(json.len());
    while let Some(at) = json.find('\\') {
        let (before, escape) = json.split_at(at);
        let units = [Some(escape), escape.get(6..)].map(|rest| rest.and_then(unit_at));
        let (length, stand_in) = match units {
            [Some(0xd800..=0xdbff), Some(0xdc00..=0xdfff)] => (12, None),
            [Some(0xd800..=0xdfff), _] => (6, Some("\\ufffd")),
            _ => (escape.ceil_char_boundary(2), None),
        };
        mended.extend([before, stand_in.unwrap_or(&escape[..length])]);
        json = &escape[length..];
    }
    mended + json
}

pub(crate) fn write(output: &mut impl Write, message: &Value) -> io::Result<()> {
    let body = message.to_string();
    write!(output, "Content-Length: {}\r\n\r\n{body}", body.len())
}
