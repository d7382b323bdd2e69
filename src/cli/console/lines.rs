//! Lines of input from a pipe or a file, however the file was saved.

use std::io::{self, BufReader, Read};

use crate::api::{LONGEST_LINE, decode_line, decode_stream};

/// Of a longer line, just enough is kept for the game to see that it is too long.
const KEPT_BYTES: usize = LONGEST_LINE + 4;
const BUFFER: usize = 1 << 16;

pub(super) struct Lines<R> {
    /// Until the first line is asked for, since a terminal's input belongs to the line editor.
    unread: Option<R>,
    input: BufReader<Box<dyn Read>>,
    /// A line feed straight after a carriage return ends no further line.
    after_carriage_return: bool,
    /// Whether the rest of a line that was too long has yet to be passed over.
    is_mid_line: bool,
    bytes: Vec<u8>,
}

impl<R: Read + 'static> Lines<R> {
    pub(super) fn new(input: R) -> Lines<R> {
        Lines {
            unread: Some(input),
            input: BufReader::with_capacity(BUFFER, Box::new(io::empty())),
            after_carriage_return: false,
            is_mid_line: false,
            bytes: Vec::new(),
        }
    }

    /// Whether a whole line has already come, so that reading it cannot block.
    pub(super) fn has_line_ready(&self) -> bool {
        let waiting = self.input.buffer().get(1..).unwrap_or_default();
        !self.is_mid_line && waiting.contains(&b'\n')
    }

    /// `None` at the end of input.
    pub(super) fn next(&mut self) -> io::Result<Option<String>> {
        if let Some(unread) = self.unread.take() {
            *self.input.get_mut() = decode_stream(BufReader::new(unread))?;
        }
        while self.is_mid_line {
            self.read_raw()?;
        }
        let has_line = self.read_raw()?;
        // A line that was cut may end in half a letter.
        let line = if self.is_mid_line {
            String::from_utf8_lossy(&self.bytes)
        } else {
            decode_line(&self.bytes)
        };
        Ok(has_line.then(|| line.into_owned()))
    }

    /// Reads the bytes of a line, and says whether there was one.
    fn read_raw(&mut self) -> io::Result<bool> {
        self.bytes.clear();
        self.is_mid_line = false;
        for byte in self.input.by_ref().bytes() {
            let byte = byte?;
            let was_after_return =
                std::mem::replace(&mut self.after_carriage_return, byte == b'\r');
            match byte {
                b'\n' if was_after_return => {}
                b'\n' | b'\r' => return Ok(true),
                _ => self.bytes.push(byte),
            }
            if self.bytes.len() == KEPT_BYTES {
                self.is_mid_line = true;
                break;
            }
        }
        Ok(!self.bytes.is_empty())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(bytes: &[u8]) -> Vec<String> {
        let mut lines = Lines::new(io::Cursor::new(bytes.to_vec()));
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

    /// A bot waits for the reply to its first line, however short that is.
    #[test]
    fn a_line_is_given_without_reading_on() {
        struct Silence;
        impl Read for Silence {
            fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
                Err(io::ErrorKind::WouldBlock.into())
            }
        }
        for sent in [
            &b"n\n"[..],
            b"\xef\xbb\xbfn\n",
            b"\xff\xfen\0\n\0",
            b"n\0\n\0",
        ] {
            assert_eq!(
                Lines::new(sent.chain(Silence)).next().unwrap().unwrap(),
                "n"
            );
        }
    }

    #[test]
    fn a_first_line_of_noise_spoils_no_other() {
        for noise in [&b"\xff\xfe"[..], b"a\0b", b"\0look"] {
            assert_eq!(lines(&[noise, b"\nlook\n"].concat())[1..], ["look"]);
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
