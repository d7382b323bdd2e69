//! Each language's file is complete, and its messages use their values rightly.

use std::collections::BTreeSet;

use super::catalogue::{self, Message, dialogue};
use super::*;

/// What is wrong with one wording of a message.
fn fault(message: &Message, wording: &str) -> Option<String> {
    let braces = String::from_iter(wording.chars().filter(|mark| "{}".contains(*mark)));
    if wording.is_empty() {
        return Some("is missing".into());
    }
    if !braces.replace("{}", "").is_empty() {
        return Some("has a stray brace".into());
    }
    let mut shown = BTreeSet::new();
    for placeholder in wording.split(['{', '}']).skip(1).step_by(2) {
        match message.argument(placeholder) {
            Some(argument) => shown.insert(message.names[argument.position]),
            None => return Some(format!("has no value `{placeholder}`")),
        };
    }
    // A sentence can do without the name of the thing, but not without a number or a reason.
    let english = message.wording(Pack::fallback());
    let is_needed = |name: &str| name != "thing" && english.contains(&format!("{{{name}}}"));
    let lost = message
        .names
        .iter()
        .find(|name| is_needed(name) && !shown.contains(*name));
    lost.map(|name| format!("leaves out `{name}`"))
}

fn source(pack: &Pack) -> toml::Table {
    let path = format!(
        "{}/src/lang/{}.toml",
        env!("CARGO_MANIFEST_DIR"),
        pack.language
    );
    std::fs::read_to_string(path).unwrap().parse().unwrap()
}

#[test]
fn every_language_words_every_message_and_no_other() {
    let keys = BTreeSet::from_iter(catalogue::all().map(|message| message.key));
    assert_eq!(keys.len(), catalogue::all().count(), "a key is used twice");
    let mut faults = Vec::new();
    for pack in &PACKS {
        let mut report = |key: &str, fault: &str| {
            faults.push(format!("{}.toml: `{key}` {fault}", pack.language))
        };
        for message in catalogue::all() {
            let forms = Vec::from_iter(pack.forms.iter().filter(|form| form.key == message.key));
            let wordings = forms
                .iter()
                .map(|form| form.wording)
                .chain([message.wordings[pack.position]])
                .chain(Register::ALL.map(|it| message.wording_in(pack, it)));
            wordings
                .filter_map(|wording| fault(message, wording))
                .for_each(|fault| report(message.key, &fault));
            for form in forms {
                if !message.names.contains(&form.count) {
                    report(form.key, &format!("has no value `{}` to count", form.count));
                }
                if !pack.plurals.keys().any(|name| name == form.name) {
                    report(
                        form.key,
                        &format!("has the form `{}`, which `plurals` lacks", form.name),
                    );
                }
            }
        }
        let file = source(pack);
        let tables = ["messages", "list_style", "format_1"].into_iter();
        let written = tables.filter_map(|it| file.get(it)?.as_table()).flatten();
        for (key, _) in written.filter(|(key, _)| !keys.contains(key.as_str())) {
            report(key, "is no message");
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_wrong_wording_is_found() {
    for (wording, expected) in [
        ("Over {limit}.", None),
        ("", Some("is missing")),
        ("Over {limti}.", Some("has no value `limti`")),
        ("Over {limit.", Some("has a stray brace")),
        ("Too long.", Some("leaves out `limit`")),
    ] {
        assert_eq!(
            fault(&dialogue::LINE_TOO_LONG, wording).as_deref(),
            expected
        );
    }
}

#[test]
fn a_message_takes_the_plural_form_of_its_number() {
    let ending = |code, number: &str| {
        let pack = Pack::of(Language::of(code)).unwrap();
        let parts = dialogue::LINE_TOO_LONG.parts(pack, Register::Prose, |_| number.into());
        parts.last().unwrap().clone()
    };
    for (code, number, word) in [
        ("en", "1", " byte."),
        ("en", "0", " bytes."),
        ("en", "21", " bytes."),
        ("cs-cz", "1", " bajt."),
        ("cs", "4", " bajty."),
        ("cs", "5", " bajtů."),
        ("cs", "22", " bajtů."),
    ] {
        assert_eq!(ending(code, number), Part::Literal(word), "{number}");
    }
}

#[test]
fn plural_rules_may_go_by_a_numbers_ending() {
    let polish = Pack {
        plurals: Words(&[("one", "1"), ("many", "*12|*13|*14"), ("few", "*2|*3|*4")]),
        directions: Words(&[]),
        verbs: Words(&[]),
        joints: Words(&[]),
        commands: Words(&[]),
        small_words: Words(&[]),
        prepositions: Words(&[]),
        idioms: Words(&[]),
        numerals: Words(&[]),
        ways: Words(&[]),
        origins: Words(&[]),
        ..*Pack::fallback()
    };
    let forms = ["1", "-1", "3", "13", "23", "113", "21", "5"]
        .map(|number| polish.plural_form(number).unwrap_or("other"));
    assert_eq!(
        forms,
        ["one", "one", "few", "many", "few", "many", "other", "other"]
    );
}

/// Run it with `UPDATE=1` to write the table afresh.
#[test]
fn the_docs_list_every_message() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/messages.md");
    let page = std::fs::read_to_string(path).unwrap();
    let (introduction, _) = page.split_once("|---|---|---|\n").unwrap();
    let rows = catalogue::all().map(|message| {
        let names = Vec::from_iter(message.names.iter().map(|name| format!("`{name}`")));
        let english = message.wording(Pack::fallback()).replace('|', "\\|");
        format!("| `{}` | {} | {english} |\n", message.key, names.join(", "))
    });
    let current = format!("{introduction}|---|---|---|\n{}", String::from_iter(rows));
    if std::env::var_os("UPDATE").is_some() {
        std::fs::write(path, &current).unwrap();
    } else {
        assert!(
            page == current,
            "docs/messages.md is out of date: run this test with UPDATE=1"
        );
    }
}
