//! Turns the files `src/lang/*.toml` into static tables, so that a game reads none of them.
//!
//! Only their shape is checked here. The tests of `src/lang` check that each is complete.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

use toml::de::{DeTable, DeValue};

pub type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

const FOLDER: &str = "src/lang";
/// It comes first, and stands in for what the others lack.
const FALLBACK: &str = "en";
/// The tables of words. Each is a field of `Pack`.
const WORD_TABLES: [&str; 10] = [
    "directions",
    "verbs",
    "joints",
    "commands",
    "small_words",
    "prepositions",
    "idioms",
    "numerals",
    "ways",
    "origins",
];
/// The tables of wordings that some worlds get in place of the usual ones. Each is a field of `Pack`.
const OTHER_WORDINGS: [&str; 2] = ["list_style", "format_1"];

/// By a message's key, its wording in each language.
type Wordings = BTreeMap<String, Vec<String>>;

/// Writes `languages.rs` for `src/lang/mod.rs`.
pub fn build() -> Result {
    println!("cargo::rerun-if-changed={FOLDER}");
    let codes = codes()?;
    let (mut packs, mut wordings) = (String::new(), Wordings::new());
    for (position, code) in codes.iter().enumerate() {
        let path = format!("{FOLDER}/{code}.toml");
        let mut read = || pack(&fs::read_to_string(&path)?, code, position, &mut wordings);
        packs += &read().map_err(|error| format!("{path}: {error}"))?;
    }
    let count = codes.len();
    let mut code = format!(
        "pub(crate) const COUNT: usize = {count};\npub(crate) static PACKS: [Pack; COUNT] = [{packs}];\n"
    );
    code += "macro_rules! wordings {\n";
    for (key, mut texts) in wordings {
        texts.resize(count, String::new());
        writeln!(code, "({key:?}) => {{ {texts:?} }};")?;
    }
    code += "($unknown:tt) => { [\"\"; crate::lang::COUNT] };\n}\n";
    Ok(fs::write(
        Path::new(&env::var("OUT_DIR")?).join("languages.rs"),
        code,
    )?)
}

pub fn codes() -> Result<Vec<String>> {
    let mut codes = Vec::new();
    for entry in fs::read_dir(FOLDER)? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        // Editors and macOS leave hidden files beside the real ones.
        let Some(code) = name
            .strip_suffix(".toml")
            .filter(|_| !name.starts_with('.'))
        else {
            continue;
        };
        // A language is looked up without its country, so `pt-br.toml` would never be used.
        if !(2..=3).contains(&code.len()) || !code.bytes().all(|byte| byte.is_ascii_lowercase()) {
            let wanted =
                "must be named by a language's two or three small letters, as in `de.toml`";
            return Err(format!("{FOLDER}/{name} {wanted}").into());
        }
        codes.push(code.to_owned());
    }
    codes.sort_by_key(|code| (code != FALLBACK, code.clone()));
    Ok(codes)
}

/// The language as a `Pack` in Rust. Its messages go into `wordings`.
fn pack(source: &str, code: &str, position: usize, wordings: &mut Wordings) -> Result<String> {
    let file = DeValue::Table(DeTable::parse(source.trim_start_matches('\u{feff}'))?.into_inner());
    let is_known = |key| {
        WORD_TABLES.contains(&key)
            || OTHER_WORDINGS.contains(&key)
            || ["everywhere", "plurals", "messages"].contains(&key)
    };
    if let Some((key, _)) = entries(Some(&file))?
        .into_iter()
        .find(|&(key, _)| !is_known(key))
    {
        return Err(format!("there is no such key as `{key}`").into());
    }
    let is_everywhere = get(&file, "everywhere").and_then(DeValue::as_bool) == Some(true);
    let mut pack = format!(
        "Pack {{ language: Language::of({code:?}), position: {position}, is_everywhere: {is_everywhere},\n"
    );
    for name in WORD_TABLES {
        let lists = entries(get(&file, name))?
            .into_iter()
            .map(|(key, list)| Ok((key, words(key, list)?)));
        writeln!(
            pack,
            "{name}: Words(&{:?}),",
            lists.collect::<Result<Vec<_>>>()?
        )?;
    }
    for name in OTHER_WORDINGS {
        let mut table = Vec::new();
        for (key, text) in entries(get(&file, name))? {
            table.push((
                key,
                text.as_str()
                    .ok_or(format!("`{name}.{key}` must be a string"))?,
            ));
        }
        writeln!(pack, "{name}: &{table:?},")?;
    }
    let mut plurals = Vec::new();
    for rule in get(&file, "plurals")
        .and_then(DeValue::as_array)
        .into_iter()
        .flatten()
    {
        for (form, numbers) in entries(Some(rule.get_ref()))? {
            plurals.push((form, words(form, numbers)?));
        }
    }
    writeln!(pack, "plurals: Words(&{plurals:?}), forms: &[")?;
    for (key, message) in entries(get(&file, "messages"))? {
        let texts = wordings.entry(key.to_owned()).or_default();
        texts.resize(position, String::new());
        texts.push(wording(key, message, &mut pack)?.to_owned());
    }
    Ok(pack + "] },\n")
}

/// The message's usual wording. Its other plural forms are added to `forms`, each as a `Form`.
fn wording<'a>(key: &str, message: &'a DeValue<'_>, forms: &mut String) -> Result<&'a str> {
    if let Some(text) = message.as_str() {
        return Ok(text);
    }
    let text = |name| {
        let text = get(message, name).and_then(DeValue::as_str);
        text.ok_or_else(|| {
            format!("`{key}` must be a string, or a table with a string for `{name}`")
        })
    };
    let count = text("count")?;
    for (name, _) in entries(Some(message))?
        .into_iter()
        .filter(|(name, _)| !["count", "other"].contains(name))
    {
        writeln!(
            forms,
            "Form {{ key: {key:?}, count: {count:?}, name: {name:?}, wording: {:?} }},",
            text(name)?
        )?;
    }
    Ok(text("other")?)
}

/// A list as `Words` holds it.
pub fn words(key: &str, list: &DeValue<'_>) -> Result<String> {
    let words: Option<Vec<_>> = list.as_array().and_then(|list| {
        let words = list.iter().map(|word| word.get_ref().as_str());
        words
            .map(|word| word.filter(|word| !word.is_empty() && !word.contains('|')))
            .collect()
    });
    let words =
        words.ok_or_else(|| format!("`{key}` must be a list of words, with no `|` in them"))?;
    Ok(words.join("|"))
}

pub fn get<'a, 'i>(table: &'a DeValue<'i>, key: &str) -> Option<&'a DeValue<'i>> {
    table.get(key).map(|value| value.get_ref())
}

/// A table that is left out is empty.
pub fn entries<'a, 'i>(table: Option<&'a DeValue<'i>>) -> Result<Vec<(&'a str, &'a DeValue<'i>)>> {
    let table = table.map(|table| {
        table.as_table().ok_or(format!(
            "a table was expected, not this {}",
            table.type_str()
        ))
    });
    let entries = table.transpose()?.into_iter().flatten();
    Ok(entries
        .map(|(key, value)| (&**key.get_ref(), value.get_ref()))
        .collect())
}
