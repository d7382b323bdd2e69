//! Turns `src/library/library.toml` into static tables, so that no game has to read it.
//!
//! The tests of `src/library` also load the file as an author's, which checks its texts.

use std::cmp::Reverse;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

use toml::de::{DeTable, DeValue};

use crate::fold::fold;
use crate::languages::{Result, codes, entries, get, words};

const PATH: &str = "src/library/library.toml";

/// Writes `library.rs` for `src/library/mod.rs`.
pub fn build() -> Result {
    println!("cargo::rerun-if-changed={PATH}");
    let code = tables(&fs::read_to_string(PATH)?, &codes()?);
    let code = code.map_err(|error| format!("{PATH}: {error}"))?;
    let path = Path::new(&env::var("OUT_DIR")?).join("library.rs");
    Ok(fs::write(path, code)?)
}

fn tables(source: &str, codes: &[String]) -> Result<String> {
    let file = DeValue::Table(DeTable::parse(source)?.into_inner());
    only(&file, &["format", "words", "verbs"])?;
    let table = get(&file, "verbs").and_then(DeValue::as_table);
    let mut listed = Vec::from_iter(table.ok_or("`verbs` must be a table")?);
    // The library's own verbs come first, so that one number finds a verb in both tables.
    listed.sort_by_key(|(id, keys)| (get(keys.get_ref(), "default").is_none(), id.span().start));

    let (mut all, mut verbs, mut positions) = (String::new(), String::new(), String::new());
    let mut phrases = Vec::new();
    for (position, (id, keys)) in listed.into_iter().enumerate() {
        let (id, keys) = (&**id.get_ref(), keys.get_ref());
        let lists = by_language(get(keys, "words"), codes, |list| words(id, list))?;
        writeln!(all, "Entry {{ id: {id:?}, words: {lists:?} }},")?;
        for (pack, list) in lists.iter().enumerate() {
            let folded = list.split_terminator('|').map(fold);
            phrases.extend(folded.map(|phrase| (phrase.into_owned(), pack, position)));
        }
        if get(keys, "default").is_some() {
            verbs += &verb(keys, codes).map_err(|error| format!("`{id}`: {error}"))?;
            let name = id.to_uppercase();
            writeln!(positions, "pub(crate) const {name}: u16 = {position};")?;
        } else {
            only(keys, &["words"])?;
        }
    }
    let count = positions.lines().count();
    Ok(format!(
        "pub(crate) static ENTRIES: &[Entry] = &[{all}];
        pub(crate) static VERBS: [StockVerb; {count}] = [{verbs}];
        /// The position of each verb, for the few that Rust has to name.
        #[allow(dead_code)]
        pub(crate) mod positions {{ {positions} }}
        static PREPOSITIONS: [&str; COUNT] = {:?};
        {}",
        by_language(get(&file, "words"), codes, prepositions)?,
        phrase_table(phrases)?
    ))
}

fn verb(keys: &DeValue<'_>, codes: &[String]) -> Result<String> {
    only(keys, &["takes", "words", "default", "alone", "remote"])?;
    let text = |value: &DeValue<'_>| Ok(value.as_str().ok_or("a reply is a string")?.to_owned());
    let reply = by_language(get(keys, "default"), codes, text)?;
    let alone = match get(keys, "alone") {
        None => "None".to_owned(),
        given => format!("Some(stock_reply({:?}))", by_language(given, codes, text)?),
    };
    let names_thing = reply.iter().any(|text| text.contains('{'));
    let remote = get(keys, "remote").and_then(DeValue::as_bool) == Some(true);
    let kinds = get(keys, "takes").map_or(Ok("thing".to_owned()), |list| words("takes", list))?;
    let mut kinds = kinds.split('|').map(str::to_uppercase);
    let [first, second] = [(); 2].map(|()| kinds.next().unwrap_or("THING".to_owned()));
    Ok(format!(
        "StockVerb {{ takes: [Takes::{first}, Takes::{second}], reply: stock_reply({reply:?}),
            alone: {alone}, names_thing: {names_thing}, remote: {remote} }},\n"
    ))
}

fn prepositions(table: &DeValue<'_>) -> Result<String> {
    only(table, &["prepositions"])?;
    get(table, "prepositions").map_or(Ok(String::new()), |list| words("prepositions", list))
}

/// Positions in one string need no relocation when the program starts, and keep a page small.
fn phrase_table(mut phrases: Vec<(String, usize, usize)>) -> Result<String> {
    phrases.sort_by_cached_key(|(phrase, ..)| {
        let mut words = phrase.split(' ');
        (words.next().map(str::to_owned), Reverse(words.count()))
    });
    let (mut letters, mut table) = (String::new(), String::new());
    for (phrase, pack, entry) in phrases {
        let (start, length) = (letters.len(), phrase.len());
        letters += &phrase;
        writeln!(
            table,
            "Phrase {{ start: {start}, length: {length}, pack: {pack}, entry: {entry} }},"
        )?;
    }
    Ok(format!(
        "static LETTERS: &str = {letters:?};\nstatic PHRASES: &[Phrase] = &[{table}];\n"
    ))
}

/// One string for each of the engine's languages, which is empty if the table lacks it.
fn by_language(
    table: Option<&DeValue<'_>>,
    codes: &[String],
    read: impl Fn(&DeValue<'_>) -> Result<String>,
) -> Result<Vec<String>> {
    let mut strings = vec![String::new(); codes.len()];
    for (code, value) in entries(table)? {
        let position = codes.iter().position(|known| known == code);
        strings[position.ok_or(format!("the engine has no language `{code}`"))?] = read(value)?;
    }
    Ok(strings)
}

fn only(table: &DeValue<'_>, known: &[&str]) -> Result {
    let mut keys = entries(Some(table))?.into_iter();
    match keys.find(|(key, _)| !known.contains(key)) {
        Some((key, _)) => Err(format!("the library cannot use `{key}` here").into()),
        None => Ok(()),
    }
}
