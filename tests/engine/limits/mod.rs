//! The command under caps on memory and processor time. `docs/robustness.md` says how to run the
//! full sizes.

mod listing;
mod shapes;
mod sizes;
mod streams;

use std::process::Command;

use crate::support::{Run, Scratch};

/// In KiB and in seconds. The system ends a process that needs more, which fails the test.
const CAPS: &str = "ulimit -v 2097152 && ulimit -t 60";

fn capped(scratch: &Scratch, call: &str, input: impl AsRef<[u8]>) -> Run {
    scratch.write("input", input);
    let output = Command::new("sh")
        .args(["-c", &format!("{CAPS} && exec \"$0\" {call} < input")])
        .arg(env!("CARGO_BIN_EXE_engine"))
        .current_dir(scratch.path(""))
        .env("ENGINE_DATA_DIR", scratch.path("data"))
        .env("LC_ALL", "C")
        .output()
        .unwrap();
    let stderr = String::from_utf8(output.stderr).unwrap();
    let Some(code @ 0..=3) = output.status.code() else {
        panic!("`{call}` ended with {}: {stderr:.500}", output.status);
    };
    let stdout = String::from_utf8(output.stdout).unwrap();
    Run {
        code,
        stdout,
        stderr,
    }
}

/// Numbers each copy of `text` where it has `#`, and puts the next number for `+1`.
fn copies(count: usize, text: &str) -> String {
    let copy = |at: usize| {
        text.replace("#+1", &(at + 1).to_string())
            .replace('#', &at.to_string())
    };
    (0..count).map(copy).collect()
}

/// A world that starts in a hall, whose table `rest` goes on with.
fn hall(rest: &str) -> String {
    format!(
        "start = 'hall'\n[rooms.street]\ndescription = 'x'\nending = 'win'\n\
         [rooms.hall]\ndescription = 'x'\nexits.out = 'street'\n{rest}"
    )
}
