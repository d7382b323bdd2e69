//! Runs every example in the README and the docs.
//!
//! A page's fences run in order, in one scratch folder that holds a copy of `worlds/`:
//!
//! - `toml file=NAME` (or `ron`, `text`) writes a file, and `toml append=NAME` adds to one;
//! - a plain `toml` or `ron` fence must be a valid world;
//! - `console` holds `$ engine ...` lines with their output. `...` stands for any lines,
//!   `# exit N` gives the exit code, and what follows a prompt is typed. `echo TEXT |` types too.

use std::path::{Path, PathBuf};

use crate::support::{Scratch, project};

/// What the games end their prompts with, or a cookbook's translation of them does.
const PROMPTS: [&str; 8] = [
    "Your command:",
    "What is your name?",
    "Zadej příkaz:",
    "Zadej prikaz:",
    "Zadej své jméno:",
    "Zadej sve jmeno:",
    "Choose a cell:",
    "Zvolte policko:",
];

fn pages() -> impl Iterator<Item = PathBuf> {
    let docs = std::fs::read_dir(project("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    docs.filter(|path| path.extension().is_some_and(|extension| extension == "md"))
        .chain([project("README.md")])
}

#[test]
fn every_example_does_what_it_shows() {
    let faults = Vec::from_iter(pages().flat_map(|page| faults_of(&page)));
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}

#[test]
fn every_link_leads_to_a_file_and_its_heading() {
    let read = |page: &Path| std::fs::read_to_string(page).unwrap();
    let anchor_of = |line: &str| {
        let heading = line.strip_prefix('#')?.trim_start_matches('#').trim();
        let is_dropped = |each: char| !each.is_alphanumeric() && !"-_".contains(each);
        Some(
            heading
                .to_lowercase()
                .replace(' ', "-")
                .replace(is_dropped, ""),
        )
    };
    let mut broken = Vec::new();
    for page in pages() {
        for rest in read(&page).split("](").skip(1) {
            let link = rest.split(')').next().unwrap();
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = match file {
                "" => page.clone(),
                _ => page.with_file_name(file),
            };
            let has_heading = || {
                read(&target)
                    .lines()
                    .filter_map(anchor_of)
                    .any(|each| each == anchor)
            };
            if !(link.contains("://") || (target.exists() && (anchor.is_empty() || has_heading())))
            {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn a_gap_stands_for_any_lines_and_nothing_else_does() {
    assert!(fits(&["a", "...", "d", "..."], &["a", "b", "c", "d"]));
    assert!(!fits(&["a", "...", "d"], &["a", "d", "e"]));
    assert!(!fits(&["a", "c"], &["a", "b", "c"]));
}

fn faults_of(page: &Path) -> Vec<String> {
    let scratch = Scratch::new();
    copy_folder(&project("worlds"), &scratch.path("worlds"));
    let text = std::fs::read_to_string(page).unwrap();
    let mut lines = text.lines().zip(1..);
    let mut prompts = Vec::from(PROMPTS.map(str::to_owned));
    let mut faults = Vec::new();
    while let Some((opening, number)) = lines.find(|(line, _)| line.starts_with("```")) {
        let body = Vec::from_iter(
            lines
                .by_ref()
                .map(|(line, _)| line)
                .take_while(|line| *line != "```"),
        );
        prompts.extend(body.iter().filter_map(|line| own_prompt(line)));
        let result = run_fence(&scratch, &opening[3..], &body, &prompts);
        faults.extend(
            result
                .err()
                .map(|fault| format!("{}:{number}: {fault}", page.display())),
        );
    }
    faults
}

/// The prompt that a line of a world's `[messages]` sets.
fn own_prompt(line: &str) -> Option<String> {
    Some(line.strip_prefix("prompt")?.split('"').nth(1)?.to_owned())
}

fn run_fence(
    scratch: &Scratch,
    label: &str,
    body: &[&str],
    prompts: &[String],
) -> Result<(), String> {
    let content = body.join("\n") + "\n";
    match label
        .split_once(' ')
        .map(|(_, target)| target.split_once('=').unwrap_or_default())
    {
        Some(("file", name)) => _ = scratch.write(name, content),
        Some(("append", name)) => _ = scratch.write(name, scratch.read(name) + "\n" + &content),
        Some(_) => return Err(format!("unknown fence `{label}`")),
        None if matches!(label, "toml" | "ron") => {
            let name = format!("example.{label}");
            let run = scratch.write(&name, content).run(&["validate", &name]);
            return if run.code == 0 {
                Ok(())
            } else {
                Err(run.stderr)
            };
        }
        None if label == "console" => {
            let mut commands = body.chunk_by(|_, next| !next.starts_with("$ "));
            return commands
                .try_for_each(|command| run_command(scratch, command[0], &command[1..], prompts));
        }
        // Rust runs as a doctest or an example, `sh` holds the commands that CI runs, and
        // `tests/editors/neovim.lua` runs the Lua.
        None if matches!(label, "text" | "rust" | "rust,ignore" | "sh" | "lua") => {}
        None => return Err(format!("unknown fence `{label}`")),
    }
    Ok(())
}

fn run_command(
    scratch: &Scratch,
    line: &str,
    shown: &[&str],
    prompts: &[String],
) -> Result<(), String> {
    let (command, code) = line
        .rsplit_once("# exit ")
        .map_or((line, 0), |(command, code)| {
            (command, code.parse().unwrap())
        });
    let words = shell_words(command);
    let (piped, arguments) = match &Vec::from_iter(words.iter().map(String::as_str))[..] {
        ["$", "engine", arguments @ ..] => (String::new(), arguments.to_vec()),
        ["$", "echo", text, "|", "engine", arguments @ ..] => {
            (format!("{text}\n"), arguments.to_vec())
        }
        _ => return Err(format!("`{line}` is not a call of `engine`")),
    };
    let is_prompt = |line: &str| prompts.iter().any(|prompt| line.trim() == prompt);
    let typed = shown.iter().filter_map(|line| {
        prompts
            .iter()
            .find_map(|prompt| line.strip_prefix(&format!("{prompt} ")))
    });
    let run = scratch.run_with(
        &arguments,
        piped + &String::from_iter(typed.flat_map(|line| [line, "\n"])),
    );
    let output = run.stdout + &run.stderr;
    // An example may stop before the prompt at which its input ends.
    let kept = |lines: Vec<&'_ str>| {
        Vec::from_iter(
            lines
                .into_iter()
                .filter(|line| !is_prompt(line))
                .map(|line| line.trim_end().to_owned()),
        )
        .join("\n")
    };
    let (expected, actual) = (kept(shown.to_vec()), kept(output.lines().collect()));
    if run.code == code
        && fits(
            &Vec::from_iter(expected.trim_end().lines()),
            &Vec::from_iter(actual.trim_end().lines()),
        )
    {
        return Ok(());
    }
    Err(format!(
        "`{line}` exits with {} and prints:\n{output}",
        run.code
    ))
}

fn fits(shown: &[&str], actual: &[&str]) -> bool {
    match shown.split_first() {
        None => actual.is_empty(),
        Some((&"...", rest)) => (0..=actual.len()).any(|skipped| fits(rest, &actual[skipped..])),
        Some((line, rest)) => actual.first() == Some(line) && fits(rest, &actual[1..]),
    }
}

fn shell_words(line: &str) -> Vec<String> {
    let mut words = vec![String::new()];
    let mut open_quote = None;
    for character in line.trim().chars() {
        match (character, open_quote) {
            ('"' | '\'', None) => open_quote = Some(character),
            (_, Some(quote)) if character == quote => open_quote = None,
            (' ', None) => words.push(String::new()),
            _ => words.last_mut().unwrap().push(character),
        }
    }
    words.retain(|word| !word.is_empty());
    words
}

fn copy_folder(from: &Path, to: &Path) {
    std::fs::create_dir_all(to).unwrap();
    for entry in std::fs::read_dir(from).unwrap().map(Result::unwrap) {
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &to.join(entry.file_name()));
        } else {
            std::fs::copy(entry.path(), to.join(entry.file_name())).unwrap();
        }
    }
}

#[path = "../../examples/json_bot.rs"]
mod json_bot;

#[test]
fn the_json_bot_is_shown_as_it_is_and_finishes_a_game() {
    let read = |path| std::fs::read_to_string(project(path)).unwrap();
    let (page, source) = (read("docs/bots.md"), read("examples/json_bot.rs"));
    let shown = page
        .split("```rust,ignore\n")
        .nth(1)
        .unwrap()
        .split("```")
        .next()
        .unwrap();
    assert!(shown.contains("pub fn play") && source.contains(shown));
    let scratch = Scratch::new();
    let end = json_bot::play(&mut scratch.command(&["play", "cloak", "--json"])).unwrap();
    assert!(end["outcome"].is_string());
}
