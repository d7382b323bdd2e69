//! Any text as one file name, which leads nowhere else and suits every file system.

use std::fmt::Write;

use crate::api::stable_hash;

/// In bytes. File systems take 255, and an extension or two may follow.
const LONGEST: usize = 220;
const DEVICES_OF_WINDOWS: [&str; 6] = ["con", "prn", "aux", "nul", "com", "lpt"];

/// Capitals are escaped too, since some file systems would take two names for one.
pub(in crate::cli) fn file_name_for(text: &str) -> String {
    let is_device =
        DEVICES_OF_WINDOWS.contains(&text.trim_end_matches(|last: char| last.is_ascii_digit()));
    let mut name = String::new();
    for (position, byte) in text.bytes().enumerate() {
        match byte {
            b'a'..=b'z' | b'0'..=b'9' | b'_' | b'-' if position > 0 || !is_device => {
                name.push(byte.into())
            }
            _ => drop(write!(name, "%{byte:02X}")),
        }
    }
    if name.len() > LONGEST {
        name.truncate(LONGEST - 17);
        let _ = write!(name, "~{:016x}", stable_hash(text));
    }
    name
}

/// The text that a file name stands for, unless it was shortened.
pub(super) fn text_of(name: &str) -> Option<String> {
    let mut parts = name.split('%');
    let mut bytes = Vec::from(parts.next()?);
    for part in parts {
        let (code, rest) = part.split_at_checked(2)?;
        bytes.push(u8::from_str_radix(code, 16).ok()?);
        bytes.extend(rest.bytes());
    }
    String::from_utf8(bytes).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_never_a_path_and_reads_back() {
        for (text, name) in [
            ("tomb-2", "tomb-2"),
            ("../a b", "%2E%2E%2Fa%20b"),
            ("C:\\x", "%43%3A%5Cx"),
            ("100%", "100%25"),
            ("č", "%C4%8D"),
            ("com1", "%63om1"),
        ] {
            assert_eq!(file_name_for(text), name);
            assert_eq!(text_of(name).as_deref(), Some(text));
        }
    }

    #[test]
    fn long_names_stay_short_and_distinct() {
        let [one, other] = ["1", "2"].map(|last| file_name_for(&("ž".repeat(500) + last)));
        assert_eq!(one.len(), LONGEST);
        assert_ne!(one, other);
    }
}
