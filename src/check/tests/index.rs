//! The index of names. Renaming by it must leave a world as it was, so it misses and invents nothing.

use std::collections::BTreeMap;

use super::*;
use crate::api::{Index, Source};
use crate::world::{Compass, Entity};

const TOML: &str = include_str!("../../../tests/frozen/world-1.toml");
const RON: &str = include_str!("../../../tests/frozen/world-1.ron");

/// The first file is the main one.
fn source(files: &[(&str, &str)]) -> Source<'static> {
    let texts = files
        .iter()
        .map(|&(name, text)| (name.to_owned(), text.to_owned()));
    Source::new(files[0].0, files[0].1).including(BTreeMap::from_iter(texts))
}

#[track_caller]
fn assert_all_can_be_renamed(files: &[(&str, &str)]) {
    let index = source(files).index();
    assert!(index.files.iter().eq(files.iter().map(|(name, _)| name)));
    let renamed = Vec::from_iter(files.iter().map(|&(name, original)| {
        let mut text = original.to_owned();
        for mention in index
            .mentions
            .iter()
            .rev()
            .filter(|mention| mention.location.file() == name)
        {
            if let Some(symbol) = mention.symbol {
                let new = format!("{}zq", index.symbols[symbol].name);
                text.replace_range(range_in(original, &mention.location), &new);
            }
        }
        text
    }));
    let renamed = Vec::from_iter(
        files
            .iter()
            .zip(&renamed)
            .map(|((name, _), text)| (*name, &**text)),
    );
    let [before, after] = [files, &renamed].map(|files| source(files).check().unwrap());
    assert!(essence(&after).replace("zq", "") == essence(&before));
    let after = adventure_of(after);
    let own_names = (after.ids().map(|(id, _)| id))
        .chain(
            after
                .subjects
                .values()
                .chain(after.directions.values().skip(12))
                .map(|name| &**name),
        )
        .chain(after.vocabulary.verbs.values().map(|verb| &*verb.id));
    assert_eq!(
        own_names
            .filter(|name| !name.ends_with("zq"))
            .collect::<Vec<_>>(),
        [""; 0]
    );
}

/// A value with every other letter of its keys and strings as an escape.
fn escaped(value: &toml::Value, syntax: Syntax) -> String {
    let string = |text: &str| {
        let letter = |(at, letter): (usize, char)| match syntax {
            _ if at % 2 == 1 && !letter.is_control() && !"\"\\".contains(letter) => {
                letter.to_string()
            }
            Syntax::Toml => format!("\\U{:08x}", u32::from(letter)),
            Syntax::Ron => format!("\\u{{{:x}}}", u32::from(letter)),
        };
        format!(
            "\"{}\"",
            String::from_iter(text.chars().enumerate().map(letter))
        )
    };
    let sign = if syntax == Syntax::Toml { "=" } else { ":" };
    let entry =
        |(key, value): (&String, _)| format!("{} {sign} {}", string(key), escaped(value, syntax));
    match value {
        toml::Value::String(text) => string(text),
        toml::Value::Array(list) => format!(
            "[{}]",
            Vec::from_iter(list.iter().map(|each| escaped(each, syntax))).join(", ")
        ),
        toml::Value::Table(table) => {
            format!("{{{}}}", Vec::from_iter(table.iter().map(entry)).join(", "))
        }
        other => other.to_string(),
    }
}

#[test]
fn every_name_can_be_renamed_in_both_syntaxes_and_across_includes() {
    assert_all_can_be_renamed(&[("w.toml", TOML)]);
    assert_all_can_be_renamed(&[("w.ron", RON)]);
    assert_all_can_be_renamed(crate::bundled::named("lighthouse").unwrap().files);
    let main = "include = 'p.ron'\nstart = 'síň'\n[rooms.'síň'.exits]\n'a way' = 'síň'\n[rooms.\"síň\"]\ndescription = '''\n😀 {n}'''\n\
        [items]\ncoin.at = 'síň'\ncoin.details = \"\"\"\n\\\n  {{n}} \\\n {n}\"\"\"";
    let part = r##"(variables: {r#n: 0}, rules: {"r": (after: [r#"go to a way"#, "* coin"], do: Some("n\t+= \
        n"))})"##;
    assert_all_can_be_renamed(&[("w.toml", main), ("p.ron", part)]);
}

#[test]
fn names_with_escapes_have_exact_ranges() {
    let table = TOML.parse::<toml::Table>().unwrap();
    let ron = escaped(&table.clone().into(), Syntax::Ron);
    assert_all_can_be_renamed(&[("w.ron", &ron)]);
    let line = |(key, value): (&String, _)| format!("{key} = {}\n", escaped(value, Syntax::Toml));
    assert_all_can_be_renamed(&[("w.toml", &String::from_iter(table.iter().map(line)))]);
}

/// Each mention of a symbol that is not on the given line.
fn mentions_off(index: &Index, line: usize) -> Vec<String> {
    let mentions = index
        .mentions
        .iter()
        .filter(|mention| mention.location.line() != line);
    Vec::from_iter(mentions.filter_map(|mention| {
        let symbol = &index.symbols[mention.symbol?];
        Some(format!(
            "{} {} {}",
            mention.location, symbol.sort, symbol.name
        ))
    }))
}

#[test]
fn a_missing_last_sign_of_a_line_hides_no_name_on_any_other() {
    for (name, original) in [("w.toml", TOML), ("w.ron", RON)] {
        let whole = source(&[(name, original)]).index();
        let lines = Vec::from_iter(original.lines());
        let mut tried = 0;
        for (at, line) in lines.iter().enumerate() {
            let without_comma = line.strip_suffix(',');
            let without_closer = without_comma
                .unwrap_or(line)
                .strip_suffix(['"', ')', ']', '}']);
            for broken in [without_comma, without_closer]
                .into_iter()
                .flatten()
                .filter(|line| !line.ends_with("\"\""))
            {
                let text = [&lines[..at], &[broken], &lines[at + 1..]]
                    .concat()
                    .join("\n");
                let [found, expected] = [&source(&[(name, &text)]).index(), &whole]
                    .map(|index| mentions_off(index, at + 1));
                let lost = Vec::from_iter(expected.iter().filter(|each| !found.contains(each)));
                assert!(
                    found == expected,
                    "{name}:{}: {broken}\nloses {lost:?}",
                    at + 1
                );
                tried += 1;
            }
        }
        assert!(tried > 40);
    }
}

const THINGS: &str = "[variables]\nlit = false\nn = 0\n[verbs.pull]\n[items.coin]\n[items.box]\ncontainer = true\n[characters.cat.topics.milk]";

#[test]
fn names_past_a_mistake_in_a_string_are_found() {
    let cases = [
        ("if = 'lit && coin in nowhere or n'", "lit coin n"),
        ("do = 'mvoe coin to box'", "coin box"),
        ("after = 'question cat on milk'", "cat milk"),
        ("after = 'pull coin box cat'", "pull coin box cat"),
        ("say = 'The coin {} {{lit}} {n + 1} {lit'", "n lit"),
        ("if = \"coin in box", "coin box"),
        ("do = ['n += 1', 'remove coin'", "n coin"),
        ("if = “lit”", "lit"),
    ];
    for (line, expected) in cases {
        let text = in_hall(&format!("{THINGS}\n[rules.r]\n{line}"));
        let index = source(&[("w.toml", &text)]).index();
        let last = (index.mentions.iter())
            .filter(|mention| mention.location.line() == text.lines().count());
        let names = last
            .filter(|mention| mention.symbol.is_some())
            .map(|mention| &text[range_in(&text, &mention.location)]);
        assert_eq!(Vec::from_iter(names).join(" "), expected, "{line}");
    }
}

#[test]
fn a_place_knows_the_names_that_fit_it() {
    let cases = [
        (
            "[items.hat]\nat = '|'",
            "street hall box cat player anywhere",
        ),
        ("[rules.r]\ndo = 'move player to |'", "street hall here"),
        ("[rules.r]\ndo = \"open b|", "box noun"),
        ("[rules.r]\nif = 'n > |'", "n health score turns"),
        ("[rules.r]\nafter = 'ask cat |'", "coin box cat milk"),
        ("[rules.r]\nafter = 'enter |'", "street hall"),
        (
            "[rules.r]\nsay = 'A {l|'",
            "lit n coin box cat player noun health score turns",
        ),
    ];
    for (rest, expected) in cases {
        let text = in_hall(&format!("{THINGS}\n{rest}"));
        let column = text.lines().last().unwrap().find('|').unwrap() + 1;
        let index = source(&[("w.toml", &text.replace('|', ""))]).index();
        let mention = index
            .mention_at("w.toml", text.lines().count(), column)
            .expect(rest);
        assert_eq!(
            Vec::from_iter(index.fitting(mention).map(|(name, _)| name)).join(" "),
            expected,
            "{rest}"
        );
    }
}

#[test]
fn symbols_make_an_outline() {
    let text = "start = 'a'\nregions.all = ['a']\nvariables = { lit = true, n = 1 }\n[rooms.a]\nexits.hole = 'a'\nexits.up = 'a'\n\n[doors.d]\n\
        [verbs.take]\n[verbs.rub]\n[characters.cat]\ntopics.d.say = 'x'\ntopics.milk.say = 'x'\n[rules.r]";
    let index = source(&[("w.toml", text)]).index();
    let outline = index.symbols.iter().map(|symbol| {
        format!(
            "{} {} {}-{}",
            symbol.sort,
            symbol.name,
            symbol.extent.line(),
            symbol.extent.end().0
        )
    });
    let expected = [
        "region all 2-2",
        "flag lit 3-3",
        "number n 3-3",
        "room a 4-6",
        "exit hole 5-5",
        "door d 8-8",
        "verb rub 10-10",
        "character cat 11-13",
        "topic milk 13-13",
        "rule r 14-14",
    ];
    assert_eq!(Vec::from_iter(outline), expected);
    let json = serde_json::to_value(&index).unwrap();
    assert_eq!(json["mentions"][0]["accepts"], serde_json::json!(["room"]));
    assert_eq!(json["mentions"][0]["symbol"], 3);
}

#[test]
fn a_loaded_world_knows_the_line_of_each_part() {
    let main = format!(
        "include = 'p.ron'\n{}",
        in_hall("exits.up = 'attic'\n[variables]\nn = 0")
    );
    let part = "(rooms: {\nattic: (description: x, exits: {in: attic,\ndown: hall})},\nrules: {r: (after: turn)},\ncharacters: {cat: (topics: {\nmilk: ()})})";
    let world = load_all(&[("w.toml", &main), ("p.ron", part)], &[]).unwrap();
    let adventure = adventure_of(world.clone());
    let place = |id| {
        world
            .location(adventure.entity(id).unwrap())
            .unwrap()
            .to_string()
    };
    let expected = [
        "w.toml:6:8",
        "p.ron:2:1",
        "w.toml:11:1",
        "p.ron:4:9",
        "p.ron:5:14",
        "p.ron:6:1",
    ];
    assert_eq!(
        ["hall", "attic", "n", "r", "cat", "cat.milk"].map(place),
        expected
    );
    let exit = |id, compass: Compass| {
        let room = adventure.entity(id).and_then(Entity::room)?;
        Some(world.exit_location(room, compass.direction())?.to_string())
    };
    assert_eq!(exit("hall", Compass::Up).unwrap(), "w.toml:9:7");
    assert_eq!(exit("attic", Compass::Down).unwrap(), "p.ron:3:1");
    assert_eq!(exit("attic", Compass::Up), None);
}
