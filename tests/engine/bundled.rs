//! The bundled adventures against what the first release left: its worlds, transcripts and saves.

use serde_json::Value;

use crate::support::{Scratch, project};

/// Each with its file, and the number of commands of `win-en` after which its save was made.
const WORLDS: [(&str, &str, usize); 3] = [
    ("cloak", "cloak.toml", 5),
    ("orchard", "orchard.ron", 6),
    ("lighthouse", "lighthouse.toml", 70),
];

fn frozen(path: &str) -> String {
    let path = project("tests/frozen/bundled-1").join(path);
    path.display().to_string()
}

struct Recording {
    seed: String,
    language: String,
    commands: Vec<String>,
}

impl Recording {
    fn of(world: &str, name: &str) -> Recording {
        let path = frozen(&format!("transcripts/{world}/{name}.transcript"));
        let text = std::fs::read_to_string(path).unwrap();
        let after = |mark| text.lines().filter_map(move |line| line.strip_prefix(mark));
        Recording {
            seed: String::from_iter(after("@seed ")),
            language: String::from_iter(after("@lang ")),
            commands: after("> ").map(|line| format!("{line}\n")).collect(),
        }
    }

    /// What a program is told at each step, without the wording and the list of actions.
    fn play(&self, scratch: &Scratch, world: &str, input: String) -> Vec<Value> {
        let flags = ["--json", "--seed", &self.seed, "--lang", &self.language];
        let run = scratch.run_with(&[&["play", world], &flags[..]].concat(), input);
        let mut steps = run.exits(0).json();
        for step in &mut steps {
            for key in ["text", "actions", "max_score"] {
                step.as_object_mut().unwrap().remove(key);
            }
        }
        steps
    }
}

#[test]
fn as_they_were_in_format_1_they_print_what_they_did() {
    for (world, file, _) in WORLDS {
        let transcripts = frozen(&format!("transcripts/{world}"));
        Scratch::new()
            .run(&["test", &frozen(file), &transcripts])
            .exits(0);
    }
}

#[test]
fn the_same_commands_still_give_the_same_game() {
    let scratch = Scratch::new();
    for (world, file, _) in WORLDS {
        for name in ["win-en", "lose-en", "win-cs", "lose-cs"] {
            let recording = Recording::of(world, name);
            let [old, new] = [&frozen(file), world]
                .map(|world| recording.play(&scratch, world, recording.commands.concat()));
            assert!(new.last().unwrap()["outcome"].is_string());
            assert_eq!(old, new, "{world} {name}");
        }
    }
}

#[test]
fn their_saves_go_on_as_if_the_game_had_never_stopped() {
    for (world, file, played) in WORLDS {
        let (scratch, recording) = (Scratch::new(), Recording::of(world, "win-en"));
        let save = std::fs::read(frozen(&format!("saves/{world}.save"))).unwrap();
        scratch.write(&format!("data/saves/{world}/halfway.save"), save);
        let rest = recording.commands[played..].concat();
        let resumed = recording.play(&scratch, world, format!("restore halfway\n{rest}"));
        let whole = recording.play(&scratch, &frozen(file), recording.commands.concat());
        assert_eq!(resumed[2..], whole[played + 1..], "{world}");
    }
}

#[test]
fn their_transcripts_differ_only_in_what_an_update_renews() {
    let scratch = Scratch::new();
    let old = std::fs::read(frozen("transcripts/cloak/win-en.transcript")).unwrap();
    let test = ["test", "cloak", "old.transcript"];
    let run = scratch.write("old.transcript", old).run(&test).exits(1);
    assert!(run.stderr.contains("+ You can go"), "{}", run.stderr);
    scratch.run(&[&test[..], &["--update"]].concat()).exits(0);
    scratch.run(&test).exits(0);
}
