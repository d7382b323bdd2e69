//! Our reading of TOML against the `toml` crate's.

use super::mutation::damaged;
use super::*;
use crate::dice::{Dice, Roll};
use crate::format::{Node, Value};

fn as_toml(node: Node<'_>) -> toml::Value {
    let entry = |child: Node<'_>| (child.key().to_owned(), as_toml(child));
    match node.value() {
        Value::Flag(flag) => flag.into(),
        Value::Whole(number) => number.into(),
        Value::Fraction(number) => number.into(),
        Value::String(text) => text.into(),
        Value::Foreign => toml::Value::Datetime(node.source().parse().unwrap()),
        Value::List => toml::Value::Array(node.children().map(as_toml).collect()),
        Value::Table => toml::Value::Table(node.children().map(entry).collect()),
    }
}

/// Whether the text is TOML.
#[track_caller]
fn assert_agreement(text: &str) -> bool {
    let mut problems = Problems::default();
    let document = Document::read_alone("w.toml", text.into(), &mut problems);
    let ours = document.root().filter(|_| problems.errors() == 0);
    let theirs = text.parse().ok().map(toml::Value::Table);
    // A number that is too large is valid TOML, and it is the checker that refuses it.
    if theirs.is_none() && toml::de::DeTable::parse(text).is_ok() {
        return ours.is_some();
    }
    assert!(ours.map(as_toml) == theirs, "{theirs:?} from:\n{text}");
    theirs.is_some()
}

fn rounds(usual: usize) -> usize {
    std::env::var("MUTATIONS").map_or(usual, |rounds| rounds.parse().unwrap())
}

#[test]
fn headers_and_dotted_keys_add_to_the_same_tables() {
    let forms = [
        "[@]",
        "[@]",
        "@ = 1",
        "@ = 1",
        "@ = {}",
        "@ = []",
        "@ = { @ = 1, @ = 2 }",
        "[[@]]",
    ];
    let mut dice = Dice::new(1);
    let mut valid = 0;
    for _ in 0..rounds(5000) {
        // The crate lets a key of three parts reach into a `[[list]]`, which TOML forbids.
        let (longest, usable) = [(2, forms.len()), (3, forms.len() - 1)][dice.index(2)];
        // Enough keys to be indexed, now and then.
        let mut text: String = (0..dice.index(10))
            .map(|key| format!("k{key} = 0\n"))
            .collect();
        for _ in 0..dice.die(5) {
            for (position, part) in forms[dice.index(usable)].split('@').enumerate() {
                if position > 0 {
                    let names =
                        (0..dice.die(longest)).map(|_| ["a", "b", "\"\\u0061\""][dice.index(3)]);
                    text += &Vec::from_iter(names).join(".");
                }
                text += part;
            }
            text += "\n";
        }
        valid += usize::from(assert_agreement(&text));
    }
    assert!((rounds(5000) / 4..rounds(5000) * 3 / 4).contains(&valid));
}

#[test]
fn a_damaged_text_is_refused_by_both_or_read_alike() {
    let original = "a = 0x1f # c\n'b c'.d = [1_000, -2.5e3, +inf,\n  [1], true, { e = 1979-05-27 07:32:00Z }, # f\n]\n\
        [g . \"h\\t\"]\ni = \"\"\"\nj \\\n  \"k\"\"\"\"\nl = '''m'\n[n]'''\no = {\n p.q = 'r', s = {}, }\n[[t]]\nu = \"\\u00e9\"\n";
    assert!(assert_agreement(original));
    for value in [
        "{ b }",
        "{ b = }",
        "{ b. = 1 }",
        "{ = 1 }",
        "{ b = 1, c }",
        "0x",
        "-",
    ] {
        assert!(!assert_agreement(&format!("a = {value}\nz = 1")));
    }
    let mut dice = Dice::new(3);
    for _ in 0..rounds(5000) {
        // The crate takes no other line endings, and sees white space at the end of a file.
        let text = damaged(original, &mut dice).replace('\r', "");
        assert_agreement(text.trim_ascii_end());
    }
}

#[test]
fn a_table_stands_where_it_is_first_named() {
    let world = adventure(
        "start = 'a'\n[rooms.b.exits]\nup = 'a'\n[rooms.a]\ndescription = 'x'\n[rooms.b]\ndescription = 'x'",
    );
    assert!(world.rooms.values().map(|room| &*room.id).eq(["b", "a"]));
}

#[test]
fn a_list_at_the_start_of_a_line_is_no_header() {
    for inner in [
        "[true]",
        "[false, 1]",
        "[[true]]",
        "[inf ]",
        "[true # x\n]",
        "[true\n]",
    ] {
        assert!(
            assert_agreement(&format!("a = [\n  {inner},\n]")),
            "{inner}"
        );
    }
    let text = in_hall("[variables]\na = [\n[nan],\n]");
    assert_eq!(codes(World::from_source("w.toml", &text)), ["wrong-type"]);
}

#[test]
fn a_number_that_no_key_takes_is_still_converted_to_valid_text() {
    let ron = "(variables: {a: NaN, b: -inf, c: 99999999999999999999, d: 1e300})";
    let toml = converted("w.ron", ron, Syntax::Toml).unwrap();
    assert_eq!(
        toml,
        "[variables]\na = nan\nb = -inf\nc = 99999999999999999999\nd = 1e300\n"
    );
    assert!(
        converted("w.toml", &toml, Syntax::Ron).is_some_and(|ron| converted(
            "w.ron",
            &ron,
            Syntax::Toml
        ) == Some(toml))
    );
}
