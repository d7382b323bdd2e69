//! Timing, peak memory, and the lines of the report.

use std::fs::File;
use std::path::PathBuf;
use std::process::{Command, ExitCode, Stdio};
use std::time::Instant;

/// Set in a copy of the benchmark that stands in for the program whose memory is measured.
const ROLE: &str = "TEXTOVKA_BENCH_ROLE";

pub struct Bench {
    folder: tempfile::TempDir,
}

pub enum Target {
    AtMost(f64),
    AtLeast(f64),
}

impl Bench {
    pub fn new() -> Bench {
        Bench {
            folder: tempfile::tempdir().unwrap(),
        }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, content: &str) {
        std::fs::write(self.path(name), content).unwrap();
    }

    pub fn program(&self, program: impl AsRef<std::ffi::OsStr>, arguments: &[&str]) -> Command {
        let mut command = Command::new(program);
        command
            .args(arguments)
            .current_dir(self.folder.path())
            .env("ENGINE_DATA_DIR", self.path("data"))
            .env("LC_ALL", "C");
        command
    }

    pub fn engine(&self, arguments: &[&str]) -> Command {
        self.program(env!("CARGO_BIN_EXE_engine"), arguments)
    }

    /// This benchmark again, as `engine` or as `bare-parse`.
    pub fn stand_in(&self, role: &str, arguments: &[&str]) -> Command {
        let mut command = self.program(std::env::current_exe().unwrap(), arguments);
        command.env(ROLE, role);
        command
    }

    /// What a command prints, for checking that it does the work that it is timed on.
    pub fn output(&self, command: &mut Command, input: Option<&str>) -> String {
        let output = command
            .stdin(self.input(input))
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .output()
            .unwrap();
        String::from_utf8_lossy(&output.stdout).into_owned()
    }

    /// The seconds of one run, with the file `input` to read and nowhere to write.
    pub fn seconds(&self, command: &mut Command, input: Option<&str>) -> f64 {
        command
            .stdin(self.input(input))
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        seconds(|| {
            assert!(
                matches!(command.status().unwrap().code(), Some(0 | 1)),
                "{command:?} failed"
            )
        })
    }

    fn input(&self, name: Option<&str>) -> Stdio {
        name.map_or_else(Stdio::null, |name| {
            File::open(self.path(name)).unwrap().into()
        })
    }

    /// The peak of a stand-in's resident memory, in MiB. Only Linux tells it.
    pub fn peak_memory(&self, stand_in: &mut Command) -> Option<f64> {
        self.seconds(stand_in, None);
        let status = std::fs::read_to_string(self.path("status")).ok()?;
        let kibibytes = status
            .lines()
            .find_map(|line| line.strip_prefix("VmHWM:"))?
            .trim()
            .strip_suffix(" kB")?;
        Some(kibibytes.parse::<f64>().ok()? / 1024.0)
    }
}

pub fn run_as_child() -> Option<ExitCode> {
    let code = match &*std::env::var(ROLE).ok()? {
        "engine" => textovka::cli::main(),
        _ => crate::bare_parse::main(),
    };
    if let Ok(status) = std::fs::read("/proc/self/status") {
        std::fs::write("status", status).unwrap();
    }
    Some(code)
}

pub fn seconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

/// The least time of each piece of work. They take turns, so that a busy spell hits them alike.
pub fn fastest<const N: usize>(rounds: usize, mut timed: [&mut dyn FnMut() -> f64; N]) -> [f64; N] {
    let mut least = [f64::INFINITY; N];
    for _ in 0..rounds {
        for (least, work) in least.iter_mut().zip(&mut timed) {
            *least = least.min(work());
        }
    }
    least
}

pub fn report(what: &str, (ours, base): (f64, f64), unit: &str, target: Target) {
    let ratio = ours / base;
    let (is_met, target) = match target {
        Target::AtMost(limit) => (ratio <= limit, format!("at most {limit}")),
        Target::AtLeast(limit) => (ratio >= limit, format!("at least {limit}")),
    };
    let verdict = if is_met { "met" } else { "MISSED" };
    println!(
        "  {what:<52} {ratio:>8.2}x  {verdict:<6} {target:<14} ({ours:.1} against {base:.1} {unit})"
    );
}
