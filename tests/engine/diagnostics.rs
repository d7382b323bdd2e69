//! Each diagnostic has a code, a fixture and a row in the docs, and `validate` reports it.
//!
//! A fixture marks each line on which it expects a diagnostic with `#~ CODE TEXT` (or `//~`), where
//! the column must point at TEXT. Another ` ~ CODE TEXT` may follow.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::support::{Scratch, project};

fn fixtures() -> Vec<String> {
    let entries = std::fs::read_dir(project("tests/fixtures")).unwrap();
    entries
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect()
}

fn code_of(fixture: &str) -> &str {
    fixture.split('.').next().unwrap()
}

fn diagnostics(line: &Value) -> &[Value] {
    line["diagnostics"].as_array().unwrap()
}

#[test]
fn the_codes_the_fixtures_and_the_docs_agree() {
    let source = std::fs::read_to_string(project("src/diagnostic/code.rs")).unwrap();
    let page = std::fs::read_to_string(project("docs/diagnostics.md")).unwrap();
    let (errors, warnings) = source
        .split_once("codes! {")
        .unwrap()
        .1
        .split_once("Warning {")
        .unwrap();
    let (error_rows, warning_rows) = page
        .split_once("## Errors")
        .unwrap()
        .1
        .split_once("## Warnings")
        .unwrap();
    let mut all = BTreeSet::new();
    for (declared, rows) in [(errors, error_rows), (warnings, warning_rows)] {
        let codes: Vec<&str> = declared.split('"').skip(1).step_by(2).collect();
        let documented: Vec<&str> = rows
            .lines()
            .filter_map(|row| row.strip_prefix("| `")?.split('`').next())
            .collect();
        assert_eq!(documented, codes);
        all.extend(codes);
    }
    assert_eq!(
        fixtures()
            .iter()
            .map(|name| code_of(name))
            .collect::<BTreeSet<_>>(),
        all
    );
}

#[test]
fn each_fixture_gives_what_it_marks_and_no_more() {
    let scratch = Scratch::new();
    for name in fixtures() {
        let mut path = project("tests/fixtures").join(&name);
        let text = std::fs::read(&path).map_or("#~ unreadable-file".into(), |bytes| {
            String::from_utf8_lossy(&bytes).into_owned()
        });
        if code_of(&name) == "too-large" {
            path = scratch.write(&name, &text).path(&name);
            std::fs::File::options()
                .write(true)
                .open(&path)
                .unwrap()
                .set_len((48 << 20) + 1)
                .unwrap();
        }
        let mut expected = Vec::new();
        for (line, number) in text.lines().zip(1..) {
            let marks = line
                .split_once("#~ ")
                .or(line.split_once("//~ "))
                .into_iter()
                .flat_map(|(_, marks)| marks.split(" ~ "));
            expected.extend(
                marks.map(|mark| (number, line, mark.split_once(' ').unwrap_or((mark, "")))),
            );
        }
        assert!(
            expected
                .iter()
                .any(|(_, _, (code, _))| *code == code_of(&name)),
            "{name}"
        );

        let run = scratch.run(&["validate", "--json", path.to_str().unwrap()]);
        let report = &run.json()[0];
        let mut found = diagnostics(report).to_vec();
        found.sort_by_key(|diagnostic| diagnostic["line"].as_u64());
        assert_eq!(found.len(), expected.len(), "{report:#}");
        for (diagnostic, (number, line, (code, word))) in found.iter().zip(expected) {
            assert_eq!(
                (&diagnostic["code"], &diagnostic["line"]),
                (&code.into(), &Value::from(number)),
                "{name}"
            );
            let marked: String = line
                .chars()
                .skip(diagnostic["column"].as_u64().unwrap() as usize - 1)
                .collect();
            assert!(
                marked.starts_with(word),
                "{name}: {code} points at {marked}"
            );
            assert!(diagnostic["help"].is_string(), "{name}");
        }
        let is_valid = found
            .iter()
            .all(|diagnostic| diagnostic["severity"] == "warning");
        assert_eq!(report["valid"], is_valid, "{name}");
        run.exits(if path.is_dir() {
            2
        } else {
            i32::from(!is_valid)
        });
    }
}

#[test]
fn each_fix_of_a_fixture_removes_its_diagnostic() {
    let scratch = Scratch::new();
    let mut applied = 0;
    for name in fixtures() {
        let Ok(text) = std::fs::read_to_string(project("tests/fixtures").join(&name)) else {
            continue;
        };
        let validate = |text: &str| {
            let run = scratch
                .write(&name, text)
                .run(&["validate", "--json", &name]);
            diagnostics(&run.json()[0]).to_vec()
        };
        let found = validate(&text);
        for diagnostic in &found {
            let (help, fixes) = (
                diagnostic["help"].as_str().unwrap(),
                diagnostic["fixes"].as_array().unwrap(),
            );
            let names_a_fix = ["did you mean", "write `", "replace `", "end it with"]
                .iter()
                .any(|start| help.starts_with(start));
            assert!(!names_a_fix || !fixes.is_empty(), "{name}: {help}");
            let count = |list: &[Value]| {
                list.iter()
                    .filter(|other| other["message"] == diagnostic["message"])
                    .count()
            };
            for fix in fixes {
                assert!(
                    count(&validate(&edited(&text, fix))) < count(&found),
                    "{name}: {fix}"
                );
                applied += 1;
            }
        }
    }
    assert!(applied >= 40, "{applied}");
}

fn edited(text: &str, fix: &Value) -> String {
    let mut characters = Vec::from_iter(text.chars());
    for edit in fix["edits"].as_array().unwrap().iter().rev() {
        let offset = |line: &str, column: &str| {
            let [line, column] = [line, column].map(|key| edit[key].as_u64().unwrap() as usize - 1);
            text.split_inclusive('\n')
                .take(line)
                .flat_map(str::chars)
                .count()
                + column
        };
        let range = offset("line", "column")..offset("end_line", "end_column");
        characters.splice(range, edit["text"].as_str().unwrap().chars());
    }
    String::from_iter(characters)
}

const CAVE: &str = "start = \"síň\"\n[rooms.\"síň\"]\ndescription = \"Led.\"\nending = \"win\"\n";

#[test]
fn the_wrong_word_is_underlined_and_play_says_the_same() {
    let scratch = Scratch::new();
    scratch.write(
        "cave.toml",
        format!("{CAVE}\texits = {{ \"洞\" = \"sin\" }} # \u{202e}"),
    );
    let expected = "\
error[unknown-id]: there is no room called `sin`
 --> cave.toml:5:19
  |
5 |     exits = { \"洞\" = \"sin\" } # ?
  |                       ^^^
  |
  = help: did you mean `síň`?

error: `cave.toml` has 1 error
";
    for command in ["validate", "play"] {
        let run = scratch.run(&[command, "cave.toml"]).exits(1);
        assert_eq!((run.stdout.as_str(), run.stderr.as_str()), ("", expected));
    }
}

#[test]
fn the_worst_of_several_worlds_gives_the_exit_code() {
    let scratch = Scratch::new();
    scratch
        .write("good.toml", CAVE)
        .write("odd.toml", format!("{CAVE}[items.coin]"))
        .write("bad.toml", "start = 1");
    assert_eq!(
        scratch
            .run(&["validate", "good.toml", "odd.toml"])
            .exits(0)
            .stdout,
        "good.toml: ok\nodd.toml: ok, with 1 warning\n"
    );
    scratch.run(&["validate", "--strict", "good.toml"]).exits(0);
    scratch
        .run(&["validate", "--strict", "odd.toml", "good.toml"])
        .exits(1);
    let run = scratch
        .run(&["validate", "--json", "god.toml", "bad.toml", "good.toml"])
        .exits(2);
    assert_eq!(
        run.json()
            .iter()
            .map(|line| &line["valid"])
            .collect::<Vec<_>>(),
        [false, false, true]
    );
    assert!(
        run.stderr.contains("no such file") && run.stderr.contains("did you mean `good.toml`?")
    );
    assert!(
        scratch
            .run(&["validate", "piramid"])
            .exits(2)
            .stderr
            .contains("did you mean `pyramid`?")
    );
    scratch
        .run(&["validate", "ludo", "--set", "length"])
        .exits(2);
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let scratch = Scratch::new();
    let text = format!("{CAVE}[items.\"dýka\"]\n");
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>()
    };
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let saved = [
        marked.clone().into(),
        text.replace('\n', "\r").into(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        utf16(&text, u16::to_le_bytes),
    ];
    let report = |content: &[u8]| {
        scratch
            .write("CAVE.TOML", content)
            .run(&["validate", "CAVE.TOML"])
            .exits(0)
            .stderr
    };
    let clean = report(text.as_bytes());
    assert!(
        clean.contains("`dýka` can never appear") && clean.contains("CAVE.TOML:5:9"),
        "{clean}"
    );
    for content in saved {
        assert_eq!(report(&content), clean);
    }
}

#[test]
fn a_file_and_a_world_may_be_as_large_as_their_limits() {
    let scratch = Scratch::new();
    let padded = |text: &str, size: usize| format!("{text}{}", " ".repeat(size - text.len()));
    let main = format!("include = ['a.toml', 'b.toml']\n{CAVE}");
    scratch.write("main.toml", padded(&main, 48 << 20));
    for (name, size) in [("a.toml", 48 << 20), ("b.toml", 32 << 20)] {
        scratch.write(name, padded("[rooms]", size));
    }
    scratch.run(&["validate", "main.toml"]).exits(0);
    scratch.write("b.toml", padded("[rooms]", (32 << 20) + 1));
    assert!(
        scratch
            .run(&["validate", "main.toml"])
            .exits(1)
            .stderr
            .contains("128 MiB")
    );
}

#[cfg(unix)]
#[test]
fn an_include_cannot_leave_the_folder() {
    use std::os::unix::fs::symlink;

    let scratch = Scratch::new();
    scratch
        .write("secret.toml", "the password")
        .write("world/parts/real.toml", "[items.coin]\nat = 'síň'");
    symlink(scratch.path("secret.toml"), scratch.path("world/link.toml")).unwrap();
    symlink(scratch.path(""), scratch.path("world/door")).unwrap();
    symlink("parts/real.toml", scratch.path("world/alias.toml")).unwrap();
    let validate = |include: &str| {
        scratch
            .write("world/main.toml", format!("include = [{include}]\n{CAVE}"))
            .run(&["validate", "world/main.toml"])
    };
    let absolute = scratch.path("secret.toml").display().to_string();
    for path in [
        "../secret.toml",
        "parts/../../secret.toml",
        "..\\secret.toml",
        "../*.toml",
        &absolute,
        "link.toml",
        "l*",
        "door/secret.toml",
        "door/*.toml",
    ] {
        let shown = validate(&format!("'{path}'")).exits(1).stderr;
        assert!(
            shown.contains("error[include-outside-folder]") && !shown.contains("password"),
            "{shown}"
        );
    }
    validate("'alias.toml', 'parts/../parts/real.toml', '*/real.toml'").exits(0);
}

#[cfg(unix)]
#[test]
fn a_pipe_is_refused_without_waiting_for_it() {
    let scratch = Scratch::new();
    assert!(
        std::process::Command::new("mkfifo")
            .arg(scratch.path("pipe.toml"))
            .status()
            .unwrap()
            .success()
    );
    assert!(
        scratch
            .run(&["validate", "pipe.toml"])
            .exits(2)
            .stderr
            .contains("a pipe")
    );
    scratch.write("main.toml", format!("include = ['pipe.toml']\n{CAVE}"));
    assert!(
        scratch
            .run(&["validate", "main.toml"])
            .exits(1)
            .stderr
            .contains("a pipe")
    );
}
