//! Writes the text of a transcript.

use std::fmt::Write;

use super::{FORMAT, Setup};

impl Setup {
    /// The first lines of a recording.
    pub(crate) fn header(&self) -> String {
        let mut header = format!("@format {FORMAT}\n");
        let seed = self.seed.map(|seed| seed.to_string());
        let single = [("seed", &seed), ("lang", &self.lang), ("name", &self.name)];
        let given = single
            .into_iter()
            .filter_map(|(keyword, value)| Some((keyword, value.as_ref()?)));
        for (keyword, value) in given.chain(self.set.iter().map(|value| ("set", value))) {
            let is_plain = !value.is_empty()
                && value.trim() == value
                && !value.starts_with('"')
                && !value.contains(char::is_control);
            let _ = if is_plain {
                writeln!(header, "@{keyword} {value}")
            } else {
                writeln!(header, "@{keyword} {}", crate::json::to_string(value))
            };
        }
        if self.ascii {
            header.push_str("@ascii\n");
        }
        header
    }
}

/// Whether the text starts as [`Setup::header`] does.
pub(crate) fn is_recording(text: &[u8]) -> bool {
    text.starts_with(b"@format ")
}

/// A command, or `None` for the opening, with its whole reply.
pub(crate) fn recorded_step(command: Option<&str>, reply: &str) -> String {
    let mut step = String::from("\n");
    if let Some(command) = command {
        step.extend([format!("> {}", command.trim()).trim_end(), "\n"]);
    }
    write_reply(reply, &mut step);
    step
}

/// A reply that is empty still gets its bar, since a command with none is not compared.
pub(super) fn write_reply(reply: &str, into: &mut String) {
    for line in reply.trim_end().split('\n').map(str::trim_end) {
        into.extend([if line.is_empty() { "|" } else { "| " }, line, "\n"]);
    }
}
