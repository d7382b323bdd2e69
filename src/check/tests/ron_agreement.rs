//! Our reading of RON against its grammar, and against what the `ron` crate writes.

use std::collections::BTreeMap;

use ron::extensions::Extensions;
use serde::Serialize;

use super::*;

fn load(text: &str) -> String {
    essence(&World::from_source("w.ron", text).unwrap())
}

fn with(player: &str, description: &str) -> String {
    format!("(start: a, player: {player}, rooms: {{a: (description: {description})}})")
}

#[test]
fn what_the_crate_writes_is_read_with_every_extension() {
    #[derive(Serialize)]
    struct Whole {
        start: Option<char>,
        player: Option<Player>,
        rooms: Option<BTreeMap<&'static str, Option<Room>>>,
        items: BTreeMap<&'static str, Option<Item>>,
    }
    #[derive(Serialize)]
    struct Player {
        rest: Option<i128>,
        attack: Option<u8>,
    }
    #[derive(Serialize)]
    struct Room {
        description: Option<(Entry, Entry)>,
        was: Option<(&'static str, &'static str)>,
    }
    #[derive(Serialize)]
    struct Entry {
        r#if: Option<bool>,
        text: Option<&'static str>,
    }
    #[derive(Serialize)]
    struct Item {}

    let entry = |holds, text| Entry {
        r#if: holds,
        text: Some(text),
    };
    let room = Room {
        description: Some((entry(Some(false), "\"a\", b: (c"), entry(None, "d"))),
        was: Some(("b", "c")),
    };
    let world = Whole {
        start: Some('a'),
        player: Some(Player {
            rest: Some(3),
            attack: None,
        }),
        rooms: Some([("a", Some(room))].into()),
        items: [("coin", Some(Item {}))].into(),
    };
    let expected = load(
        r#"(start: a, player: (rest: 3), items: {coin: ()},
        rooms: {a: (description: [(if: false, text: "\"a\", b: (c"), (text: d)], was: [b, c])})"#,
    );
    for bits in 0..128 {
        let style = ron::ser::PrettyConfig::new()
            .extensions(Extensions::from_bits_truncate(bits))
            .struct_names(bits & 16 != 0)
            .number_suffixes(bits & 32 != 0)
            .escape_strings(bits & 64 != 0);
        let text = ron::ser::to_string_pretty(&world, style).unwrap();
        assert_eq!(load(&text), expected, "{text}");
    }
}

#[test]
fn every_spelling_of_a_number_or_a_string_is_read() {
    let expected = load(&with("(rest: 44)", "x"));
    for number in [
        "+44",
        "0x2C",
        "0b10_1100",
        "0o54",
        "4_4u8",
        "44i128",
        "44u128",
        "b','",
        r"b'\x2c'",
    ] {
        assert_eq!(
            load(&with(&format!("(rest: {number})"), "x")),
            expected,
            "{number}"
        );
    }
    for (byte, number) in [("' '", 32), ("')'", 41), (r"'\''", 39), ("'/'", 47)] {
        let [one, other] = [format!("b{byte}"), number.to_string()]
            .map(|rest| with(&format!("(rest: {rest})"), "x"));
        assert_eq!(load(&one), load(&other));
    }
    for string in [
        "r#x",
        "'x'",
        r#""\x78""#,
        r#"b"x""#,
        r#"b"\u{78}""#,
        r##"br#"x"#"##,
        "\"\\\n  x\"",
    ] {
        assert_eq!(load(&with("(rest: 44)", string)), expected, "{string}");
    }
    let huge = with(&format!("(rest: {}u128)", u128::MAX), "x");
    assert_eq!(codes(World::from_source("w.ron", &huge))[0], "out-of-range");
}

#[test]
fn any_white_space_may_stand_around_any_token() {
    let tokens = "( start : a , brief : true , player : Some ( P ( rest : 3 ) ) , title : None , rooms : { a : ( description : \"x\" ) } )";
    for blank in [
        "\t", "\u{b}", "\u{c}", "\u{85}", "\u{200e}", "\u{200f}", "\u{2028}", "\u{2029}", "/*,*/",
        "//)\n",
    ] {
        assert_eq!(load(&tokens.replace(' ', blank)), load(tokens), "{blank:?}");
    }
}
