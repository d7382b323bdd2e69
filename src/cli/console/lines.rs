//! Lines of input from a pipe or a file, however the file was saved.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1250};

use crate::game::LONGEST_LINE;

/// Of a longer line, just enough is kept for the game to see that it is too long.
const KEPT_BYTES: usize = LONGEST_LINE + 4;

pub(super) struct Lines<R> {
    input: BufReader<R>,
    /// Known once the first bytes have come.
    encoding: Option<&'static Encoding>,
    /// A line feed straight after a carriage return ends no further line.
    after_carriage_return: bool,
    /// Whether the rest of a line that was too long has yet to be passed over.
    is_mid_line: bool,
    bytes: Vec<u8>,
}

impl<R: Read> Lines<R> {
    pub(super) fn new(input: R) -> Lines<R> {
        let input = BufReader::with_capacity(1 << 16, input);
        Lines {
            input,
            encoding: None,
            after_carriage_return: false,
            is_mid_line: false,
            bytes: Vec::new(),
        }
    }

    /// Whether a whole line has already come, so that reading it cannot block.
    pub(super) fn has_line_ready(&self) -> bool {
        let waiting = self.input.buffer().get(1..).unwrap_or_default();
        self.encoding == Some(UTF_8) && !self.is_mid_line && waiting.contains(&b'\n')
    }

    /// `None` at the end of input.
    pub(super) fn next(&mut self) -> io::Result<Option<String>> {
        let encoding = match self.encoding {
            Some(encoding) => encoding,
            None => self.detect_encoding()?,
        };
        while self.is_mid_line {
            self.read_raw(encoding)?;
        }
        if !self.read_raw(encoding)? {
            return Ok(None);
        }
        let encoding = match std::str::from_utf8(&self.bytes) {
            Ok(line) if encoding == UTF_8 => return Ok(Some(line.to_owned())),
            // What else a Czech command is likely to be in; any bytes decode as it.
            Err(_) if encoding == UTF_8 && !self.is_mid_line => WINDOWS_1250,
            _ => encoding,
        };
        let (line, _) = encoding.decode_without_bom_handling(&self.bytes);
        Ok(Some(line.into_owned()))
    }

    fn detect_encoding(&mut self) -> io::Result<&'static Encoding> {
        let (encoding, mark_length) = match self.input.fill_buf()? {
            [0xEF, 0xBB, 0xBF, ..] => (UTF_8, 3),
            [0xFF, 0xFE, _, 0 | 1, ..] => (UTF_16LE, 2),
            [0xFE, 0xFF, 0 | 1, ..] => (UTF_16BE, 2),
            [b' '..=b'~', 0, b' '..=b'~' | b'\n' | b'\r', 0, ..] => (UTF_16LE, 0),
            _ => (UTF_8, 0),
        };
        self.input.consume(mark_length);
        Ok(self.encoding.insert(encoding))
    }

    /// Reads the bytes of a line, and says whether there was one.
    fn read_raw(&mut self, encoding: &'static Encoding) -> io::Result<bool> {
        self.bytes.clear();
        self.is_mid_line = false;
        let width = if encoding == UTF_8 { 1 } else { 2 };
        let mut pair = [0; 2];
        while self.bytes.len() < KEPT_BYTES * width {
            match self.input.read_exact(&mut pair[..width]) {
                Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => {
                    return Ok(!self.bytes.is_empty());
                }
                other => other?,
            }
            let code = if encoding == UTF_16BE {
                u16::from_be_bytes(pair)
            } else {
                u16::from_le_bytes(pair)
            };
            let was_after_return = std::mem::replace(&mut self.after_carriage_return, code == 0x0D);
            match code {
                0x0A if was_after_return => {}
                0x0A | 0x0D => return Ok(true),
                _ => self.bytes.extend_from_slice(&pair[..width]),
            }
        }
        self.is_mid_line = true;
        Ok(true)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(bytes: &[u8]) -> Vec<String> {
        let mut lines = Lines::new(bytes);
        std::iter::from_fn(|| lines.next().unwrap()).collect()
    }

    #[test]
    fn every_way_of_saving_gives_the_same_lines() {
        let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
            text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>()
        };
        let saved = [
            "polož meč\n\njih".as_bytes().to_vec(),
            "\u{feff}polož meč\r\n\r\njih\r\n".as_bytes().to_vec(),
            "polož meč\r\rjih\r".as_bytes().to_vec(),
            b"polo\x9e me\xe8\n\njih\n".to_vec(),
            utf16("\u{feff}polož meč\r\n\r\njih\r\n", u16::to_le_bytes),
            utf16("\u{feff}polož meč\n\njih", u16::to_be_bytes),
            utf16("polož meč\n\njih", u16::to_le_bytes),
        ];
        for bytes in saved {
            assert_eq!(lines(&bytes), ["polož meč", "", "jih"], "{bytes:?}");
        }
    }

    #[test]
    fn a_long_line_is_cut_but_stays_too_long() {
        let read = lines(
            format!(
                "{}\n{}\nlook\n",
                "a".repeat(LONGEST_LINE),
                "č".repeat(50_000)
            )
            .as_bytes(),
        );
        assert_eq!(read[0].len(), LONGEST_LINE);
        assert!((LONGEST_LINE + 1..LONGEST_LINE + 9).contains(&read[1].len()));
        assert_eq!(read[2..], ["look"]);
    }
}
