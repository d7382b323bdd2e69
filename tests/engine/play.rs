//! `engine play` on adventures: its flags, its two formats, and input that goes wrong.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::json;

use crate::support::{Run, Scratch};

/// No number in it is left to chance, so the whole output follows from the rules.
const CRYPT: &str = r#"
    languages = ["en", "cs"]
    start = "stairs"
    player = { ask_name = true, health = 20, capacity = 10 }
    [rooms]
    stairs = { description = { en = "Stairs.", cs = "Schodiště." }, exits = { down = "crypt", ven = "street" } }
    crypt = { description = { en = "A crypt.", cs = "Krypta." }, exits = { north = "pit" } }
    pit = { description = { en = "Snakes.", cs = "Hadi." }, ending = "lose" }
    street = { description = { en = "Air.", cs = "Vzduch." }, ending = "win" }
    [items.vase]
    name = { en = "vase", cs = "váza" }
    description = { en = "Cracked.", cs = "Prasklá." }
    value = 75
    weight = 4
    at = "stairs"
    [weapons]
    "dýka" = { description = "Krátká.", attack = 1, defence = 0, at = "player" }
    "meč" = { description = "Ostrý.", attack = 4, defence = 1, at = "stairs" }
    [monsters.mummy]
    name = { en = "mummy", cs = "slabá mumie" }
    attack = 3
    vigilance = 20
    health = 3
    at = "crypt"
"#;

fn play(flags: &[&str], input: impl AsRef<[u8]>) -> Run {
    let arguments = [&["play", "crypt.toml", "--seed", "1"], flags].concat();
    Scratch::new()
        .write("crypt.toml", CRYPT)
        .run_with(&arguments, input)
        .exits(0)
}

#[test]
fn czech_in_ascii_is_the_format_of_the_course() {
    let run = play(
        &["--lang", "cs", "--ascii", "--pause", "always"],
        "Žofie\nvezmi meč\nVEZMI VAZU\ninfo\njdi dolu\n\n\nsever\n",
    );
    let expected = r#"Zadej sve jmeno: Zofie
Jmeno hrace: Zofie
Zdravi: 20/20
Zbyvajici kapacita batohu: 10
Prazdny batoh.
Zbran: dyka: Kratka. (utok: 1, obrana: 0)

Schodiste.
V mistnosti se nachazeji nasledujici zbrane:
- mec: Ostry. (utok: 4, obrana: 1)
V mistnosti se nachazeji nasledujici cenne predmety:
- vaza: Praskla. (cena: 75, vaha: 4)
Z mistnosti se da odejit nasledujicimi smery:
- dolu
- ven

Zadej prikaz: vezmi mec

Beres zbran mec.

Schodiste.
V mistnosti se nachazeji nasledujici zbrane:
- dyka: Kratka. (utok: 1, obrana: 0)
V mistnosti se nachazeji nasledujici cenne predmety:
- vaza: Praskla. (cena: 75, vaha: 4)
Z mistnosti se da odejit nasledujicimi smery:
- dolu
- ven

Zadej prikaz: VEZMI VAZU

Beres predmet vaza.

Schodiste.
V mistnosti se nachazeji nasledujici zbrane:
- dyka: Kratka. (utok: 1, obrana: 0)
Z mistnosti se da odejit nasledujicimi smery:
- dolu
- ven

Zadej prikaz: info

Jmeno hrace: Zofie
Zdravi: 20/20
Zbyvajici kapacita batohu: 6
Obsah batohu:
- vaza: Praskla. (cena: 75, vaha: 4)
Zbran: mec: Ostry. (utok: 4, obrana: 1)

Zadej prikaz: jdi dolu

Krypta.
Z mistnosti se da odejit nasledujicimi smery:
- sever
V mistnosti je slaba mumie. Je vzhuru!

Souboj s protivnikem: slaba mumie (3 zdravi)
Tvoje zdravi: 20/20
Protivnik "slaba mumie" na tebe utoci.
Tento utok ti zpusobil 2 zraneni.
Tvoje zdravi: 18/20
Stiskni enter:
Utocis na protivnika.
Tvuj utok zpusobil 4 zraneni.
Protivnikovo zdravi: -1
Stiskni enter:
Protivnik je porazen!

Krypta.
Z mistnosti se da odejit nasledujicimi smery:
- sever

Zadej prikaz: sever

Hadi.
--- neuspesny konec hry ---

Skore: 75
Pocet kroku: 4
Seminko hry (seed): 1
"#;
    assert_eq!(run.stdout, expected);
}

#[test]
fn json_has_an_object_for_the_start_and_for_every_line() {
    let lines = play(&["--json"], "\nxyzzy\ntake vase\nout\nlook\n").json();
    assert_eq!(lines.len(), 5);
    let keys = [
        "room",
        "health",
        "max_health",
        "capacity",
        "score",
        "bag",
        "weapon",
        "here",
        "outcome",
    ];
    let state = |line: usize| json!(keys.map(|key| &lines[line][key]));
    assert_eq!(
        state(0),
        json!(["stairs", 20, 20, 10, 0, [], "dýka", ["vase", "meč"], null])
    );
    assert_eq!((state(1), state(2)), (state(0), state(0)));
    assert_eq!(
        state(4),
        json!(["street", 20, 20, 6, 75, ["vase"], "dýka", [], "win"])
    );
    let actions = [
        "go down",
        "go out",
        "take vase",
        "take meč",
        "rest",
        "look",
        "examine vase",
        "examine meč",
        "examine dýka",
        "wait",
    ];
    assert_eq!(
        (&lines[0]["actions"], &lines[4]["actions"]),
        (&json!(actions), &json!([]))
    );
    assert_eq!(
        lines[2]["events"],
        json!([{"type": "not_understood", "reason": "unknown_command"}])
    );
    assert_eq!(
        lines[3]["events"],
        json!([{"type": "did", "verb": "take", "noun": "vase", "second": null}])
    );
}

#[test]
fn a_program_gets_each_answer_before_it_sends_more() {
    let scratch = Scratch::new();
    let mut child = scratch
        .command(&["play", "--json"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    let mut input = child.stdin.take().unwrap();
    for (command, room) in [("look", "entrance"), ("out", "entrance")] {
        assert!(
            answers
                .next()
                .unwrap()
                .unwrap()
                .contains(&format!("\"room\":\"{room}\""))
        );
        writeln!(input, "{command}").unwrap();
    }
    assert!(
        answers
            .next()
            .unwrap()
            .unwrap()
            .contains("\"outcome\":\"win\"")
    );
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_seed_gives_the_same_game_whatever_the_other_flags() {
    let states = |flags: &[&str], input: &str| {
        let lines = Scratch::new()
            .run_with(&[&["play", "--json", "--seed", "7"], flags].concat(), input)
            .json();
        Vec::from_iter(
            lines
                .iter()
                .map(|line| json!(["events", "health", "capacity", "here"].map(|key| &line[key]))),
        )
    };
    let english = states(&[], "in\nnorth\nnorth\nwest\n");
    assert_eq!(
        english,
        states(
            &[
                "--lang", "cs", "--ascii", "--name", "Eva", "--pause", "always"
            ],
            "dovnitr\ns\ns\nz\n"
        )
    );
    assert!(english.len() > 2);
}

#[test]
fn the_end_shows_a_fresh_seed_that_plays_the_game_again() {
    let first = Scratch::new()
        .run_with(&["play", "--name", "Eva"], "in\nquit\n")
        .stdout;
    let seed = first
        .lines()
        .last()
        .unwrap()
        .strip_prefix("Seed: ")
        .unwrap();
    assert_eq!(
        Scratch::new()
            .run_with(&["play", "--name", "Eva", "--seed", seed], "in\nquit\n")
            .stdout,
        first
    );
}

#[test]
fn the_locale_chooses_only_among_the_languages_of_the_world() {
    let scratch = Scratch::new();
    scratch.write("crypt.toml", CRYPT).write(
        "hut.toml",
        "start = 'hut'\nrooms.hut.description = 'A hut.'",
    );
    for (world, prompt) in [
        ("crypt.toml", "Zadej své jméno:"),
        ("hut.toml", "Your command:"),
    ] {
        let output = scratch
            .command(&["play", world])
            .env("LC_ALL", "cs_CZ.UTF-8")
            .output()
            .unwrap();
        assert!(String::from_utf8(output.stdout).unwrap().contains(prompt));
    }
    assert_eq!(
        scratch.run(&["play", "hut.toml", "--lang", "cs"]).stdout,
        "Prázdný batoh.\n\nA hut.\n\nZadej příkaz: \n"
    );
    assert!(
        scratch
            .run(&["play", "hut.toml", "--lang", "de"])
            .exits(2)
            .stderr
            .contains("en, cs")
    );
}

#[test]
fn input_may_end_at_any_prompt() {
    for (input, last_line) in [
        ("", "What is your name? "),
        ("Eva", "Your command: "),
        ("Eva\ndown\n", "Press Enter:"),
    ] {
        let run = play(&["--pause", "always"], input);
        assert_eq!(
            (run.stdout.lines().last(), &*run.stderr),
            (Some(last_line), "")
        );
    }
}

#[test]
fn a_line_may_have_4096_bytes_of_any_kind() {
    let lines = play(
        &["--json"],
        [
            format!("{:4096}\n{:4097}\n", "wait", "wait").as_bytes(),
            b"\xff\xfe\x00\x81\n",
        ]
        .concat(),
    )
    .json();
    assert_eq!(
        json!([&lines[1]["turns"], &lines[2]["turns"], &lines[3]["turns"]]),
        json!([1, 1, 1])
    );
    assert!(lines[2]["text"].as_str().unwrap().contains("4096 bytes"));
}

#[test]
fn a_script_goes_on_after_a_loss_only_to_take_it_back() {
    assert_eq!(
        play(&["--json"], "down\nnorth\nlook\nundo\n").json().len(),
        3
    );
    let lines = play(&["--json"], "undo\ndown\nnorth\nundo\nundo\n").json();
    assert!(
        lines[1]["text"]
            .as_str()
            .unwrap()
            .contains("nothing to undo")
    );
    assert_eq!(
        json!([
            &lines[3]["outcome"],
            &lines[4]["outcome"],
            &lines[5]["health"]
        ]),
        json!(["lose", null, 20])
    );
}

#[test]
fn control_characters_are_not_passed_on() {
    let run = play(
        &["--set", r#"rooms.stairs.description="\u001b[2Jboo\u009b""#],
        "\u{1b}[31mEva\n\u{7}\n",
    );
    assert!(
        run.stdout.contains("boo")
            && !run
                .stdout
                .contains(|character: char| character.is_control() && character != '\n')
    );
}

#[test]
fn a_closed_output_ends_the_game_quietly() {
    let scratch = Scratch::new();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = scratch.command(&["play"]).stdout(writer).output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}

#[test]
fn the_language_is_the_first_of_the_users_that_the_world_has() {
    let cases: [(&[(&str, &str)], &str); 4] = [
        (&[("LANGUAGE", "cs:en"), ("LANG", "en_US.UTF-8")], "příkaz"),
        (&[("LANGUAGE", "de:cs_CZ:en")], "příkaz"),
        (&[("LANGUAGE", "de"), ("LANG", "cs_CZ.UTF-8")], "příkaz"),
        (&[("LC_ALL", "C"), ("LANG", "cs_CZ.UTF-8")], "Exits"),
    ];
    for (variables, word) in cases {
        let scratch = Scratch::new();
        let mut command = scratch.command(&["play", "pyramid", "--name", "Ada"]);
        command.env_remove("LC_ALL").env_remove("LC_MESSAGES");
        let output = command.envs(variables.iter().copied()).output().unwrap();
        let text = String::from_utf8(output.stdout).unwrap();
        assert!(text.contains(word), "{variables:?}: {text}");
    }
}
