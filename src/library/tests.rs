//! The tables say what the file says, and the file is one that an author could have written.

use std::collections::BTreeSet;

use super::*;
use crate::testing::{game, world};
use crate::world::{Content, Edition, Meaning, Verb};

const STAGE: &str = r#"
    languages = ["en", "cs"]
    start = "hall"
    rooms.hall = { description = "A hall.", exits.north = "end" }
    rooms.end = { description = "The end.", ending = "win" }
    items.vase = { at = "hall", name = { en = "vase", cs = "váza" } }
"#;

/// A world that declares the whole library as its own.
fn with_source() -> String {
    format!("{STAGE}{SOURCE}")
}

#[test]
fn the_file_is_a_clean_part_of_a_world() {
    let loaded = world(&with_source());
    assert_eq!(loaded.report.to_string(), "");
    let Content::Adventure(adventure) = &loaded.content else {
        panic!("an adventure")
    };
    assert_eq!(adventure.vocabulary.amended.len(), VERBS.len());
    assert_eq!(adventure.vocabulary.verbs.len(), 0);
}

#[test]
fn every_entry_has_a_meaning_and_words_in_english_and_czech() {
    for (position, entry) in (0..).zip(ENTRIES) {
        let meaning = Meaning::of_library_entry(position);
        assert!(meaning.is_some(), "`{}` has no `default`", entry.id);
        assert!(
            usize::from(position) >= VERBS.len() || Verb::built_in(entry.id).is_none(),
            "`{}` is one of the engine's verbs",
            entry.id
        );
        for pack in Pack::understood(&[]) {
            let words = Vec::from_iter(entry.words(pack));
            assert!(!words.is_empty(), "`{}` in {}", entry.id, pack.language);
            assert_eq!(BTreeSet::from_iter(&words).len(), words.len(), "{words:?}");
        }
    }
}

#[test]
fn each_word_of_a_verb_is_understood() {
    let mut faults = Vec::new();
    for pack in Pack::understood(&[]) {
        let mut start = game(&format!("format = 2{STAGE}"), 0);
        assert!(start.set_language(pack.language.code()));
        for word in ENTRIES[..VERBS.len()]
            .iter()
            .flat_map(|verb| verb.words(pack))
        {
            let line = format!("{word} vase");
            let reply = start.clone().send(&line).clone();
            let is_tried = |kind| matches!(kind, "did" | "refused" | "question");
            if !reply.events().iter().any(|event| is_tried(event.kind())) {
                faults.push(format!("{line}: {}", reply.text()));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.concat());
}

#[test]
fn a_stock_reply_reads_as_the_same_text_of_an_author_would() {
    for pack in Pack::understood(&[]) {
        let [stock, own] = [format!("format = 2{STAGE}"), with_source()].map(|text| {
            let mut game = game(&text, 0);
            assert!(game.set_language(pack.language.code()));
            game
        });
        for (entry, verb) in ENTRIES.iter().zip(&VERBS) {
            let word = entry.words(pack).next().unwrap();
            let mut known = [&pack.directions, &pack.verbs]
                .into_iter()
                .flat_map(|table| table.keys().flat_map(|key| table.get(key)));
            // Of two verbs that share a word, one that the world declares is the likelier.
            let is_shared = ENTRIES[..VERBS.len()]
                .iter()
                .filter(|it| it.words(pack).any(|own| own == word))
                .count()
                > 1;
            if is_shared || known.any(|known| known == word) {
                continue;
            }
            let alone = (!verb.needs_thing()).then(|| word.to_owned());
            for line in alone.into_iter().chain([format!("{word} vase")]) {
                let [stock, own] = [&stock, &own].map(|game| game.clone().send(&line).clone());
                assert_eq!(stock.text(), own.text(), "{line}");
                assert!(!stock.text().contains('{'), "{}", stock.text());
            }
        }
    }
}

#[test]
fn the_docs_list_every_verb() {
    let page = include_str!("../../docs/library.md");
    let listed = BTreeSet::from_iter(page.split(['`', ' ']));
    let missing = Verb::library_ids(Edition::Two).filter(|id| !listed.contains(id));
    assert_eq!(Vec::from_iter(missing), [""; 0]);
}
