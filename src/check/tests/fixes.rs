//! A diagnostic's fix makes the text that its help describes.

use super::*;

const THINGS: &str = "[variables]\nlit = false\nn = 0\n[verbs.pull]\n[items.box]\ncontainer = true\nopen = false\nat = 'hall'";

/// The first fix of the first diagnostic must turn the world of `wrong` into the world of `right`.
#[track_caller]
fn assert_fixes(file_name: &str, world: impl Fn(&str) -> String, cases: &[(&str, &str)]) {
    for (wrong, right) in cases {
        let text = world(wrong);
        let found = diagnostics(World::from_source(file_name, &text));
        let fix = found.first().and_then(|first| first.fixes().first());
        assert_eq!(
            fix.map(|fix| fixed(&text, fix)),
            Some(world(right)),
            "{found:#?}"
        );
    }
}

#[test]
fn slips_of_toml_are_mended() {
    let cases = [
        ("name = Velká síň", "name = \"Velká síň\""),
        ("name = „Síň“ # x", "name = \"Síň\" # x"),
        ("name = \"Hall”", "name = \"Hall\""),
        ("name = \"Hall", "name = \"Hall\""),
        ("name = \"A\nhall\"", "name = \"\"\"A\nhall\"\"\""),
        ("name = Cold, dim # x", "name = \"Cold, dim\" # x"),
        (r"name = C:\hall", r#"name = "C:\\hall""#),
        ("dark = turns >= 1", "dark = \"turns >= 1\""),
        ("was = [n += 1, 'b']", "was = [\"n += 1\", 'b']"),
        (
            "name = { en = Hi {player}! }",
            "name = { en = \"Hi {player}!\" }",
        ),
        ("[items.síť\"]", "[items.\"síť\"]"),
        ("dark = ture", "dark = true"),
        ("was = ['a'; 'b']", "was = ['a', 'b']"),
        ("name: 'Hall'", "name = 'Hall'"),
        ("name == 'Hall'", "name = 'Hall'"),
        ("name = 'Hall',", "name = 'Hall'"),
        ("name\u{a0}= 'Hall'", "name = 'Hall'"),
        (r#"name = "C:\hall""#, r#"name = "C:\\hall""#),
        ("  // note", "  # note"),
        ("```", ""),
        ("dark = Yes", "dark = true"),
        ("was = ['a' 'b']", "was = ['a', 'b']"),
        ("was = ['a',, 'b']", "was = ['a', 'b']"),
        (
            "was = [\n'a' # x\nname = 'x'",
            "was = [\n'a'] # x\nname = 'x'",
        ),
        (
            "exits.up = { to = 'hall', do = ['end win'",
            "exits.up = { to = 'hall', do = ['end win'] }",
        ),
        ("exits.východ = 'hall'", "exits.\"východ\" = 'hall'"),
        ("[items.gold coin] # x", "[items.gold_coin] # x"),
        ("[items.coin", "[items.coin]"),
        ("[player]\nhealth = 1 000", "[player]\nhealth = 1000"),
        (
            "[player]\nhealth = 10-20",
            "[player]\nhealth = { min = 10, max = 20 }",
        ),
        ("name = 'a'\nname = 'b'\n# x", "name = 'a'\n# x"),
    ];
    assert_fixes("w.toml", in_hall, &cases);
}

#[test]
fn slips_of_ron_are_mended() {
    let cases = [
        ("name = x", "name : x"),
        ("name: x; label: x", "name: x, label: x"),
        ("name: \"x\"\nlabel: x", "name: \"x\",\nlabel: x"),
        ("name: \"x\" label: x", "name: \"x\", label: x"),
        ("name: “x”", "name: \"x\""),
        ("# note\n", "// note\n"),
        ("name: x, name: y, label: z", "name: x, label: z"),
        ("exits: {up: a, nahoru: a}", "exits: {up: a}"),
        ("exits: {up: \"\\u{41}\"}", "exits: {up: \"a\"}"),
    ];
    let world =
        |rest: &str| format!("(start: a, rooms: {{a: (description: x, ending: win,\n{rest})}})");
    assert_fixes("w.ron", world, &cases);
}

#[test]
fn any_quote_of_a_line_that_is_lost_or_curly_is_put_back() {
    let lines = [
        r#"name = "Cold, dim: a hall (old)""#,
        r#"name = "A hall,""#,
        r#"name = "A hall. It is cold""#,
        r#"exits.up = { to = "hall", if = "turns == 1", do = ["score = 1"] }"#,
        r#"name = { en = "Hall, old", cs = "Síň" } # x"#,
        r#"was = ["a", "b", "c"]"#,
        r#"exits.up = { to = "hall", hidden = false, do = ["score += 1", "end win"] }"#,
    ];
    for right in lines {
        for (at, _) in right.match_indices('"') {
            for instead in ["", "“"] {
                let wrong = [&right[..at], &right[at + 1..]].join(instead);
                assert_fixes("w.toml", in_hall, &[(&wrong, right)]);
            }
        }
    }
    let world = |line: &str| format!("(rooms: {{a: (\n{line}\ndescription: \"x\")}}, start: a)");
    let right = r#"was: ["b", "c"],"#;
    let cases = [r#"was: ["b", "c],"#, r#"was: ["b", "c”],"#].map(|wrong| (wrong, right));
    assert_fixes("w.ron", world, &cases);
}

#[test]
fn keys_and_values_are_mended_in_any_layout() {
    let cases = [
        ("nmae = 'x'", "name = 'x'"),
        ("name = 12", "name = \"12\""),
        ("[player]\nrest = '5'", "[player]\nrest = 5"),
        ("[player]\nrest = 5.0", "[player]\nrest = 5"),
        ("[player]\nask_name = 'Yes'", "[player]\nask_name = true"),
        ("[messages]\npromt = 'x'", "[messages]\nprompt = 'x'"),
        ("exits . 'ven' = 'hall'\nname = 'x'", "name = 'x'"),
        ("was = ['a', 'a', 'b']", "was = ['a', 'b']"),
        ("was = [\n  'a',\n  'a',\n]", "was = [\n  'a',\n]"),
        (
            "[doors]\nd = { open = true, locked = true }",
            "[doors]\nd = { locked = true }",
        ),
        (
            "[doors]\nd = { locked = true, open = true }",
            "[doors]\nd = { locked = true }",
        ),
        (
            "[items.hat] # x\nat = 'hall'\ndefence = 1",
            "[items.hat] # x\nwearable = true\nat = 'hall'\ndefence = 1",
        ),
        (
            "[items]\nhat = { defence = 1, at = 'hall' }",
            "[items]\nhat = { wearable = true, defence = 1, at = 'hall' }",
        ),
        (
            "[items]\nhat = { defence = 1, at = 'hall', wearable = false }",
            "[items]\nhat = { defence = 1, at = 'hall', wearable = true }",
        ),
        (
            "[rooms.z]\ndescription = 'x'\nallow = 'no-effect'",
            "[rooms.z]\ndescription = 'x'\nallow = ['no-effect', \"unreachable-room\"]",
        ),
        (
            "[rooms.z]\ndescription = 'x'\nallow = []",
            "[rooms.z]\ndescription = 'x'\nallow = [\"unreachable-room\"]",
        ),
    ];
    assert_fixes("w.toml", in_hall, &cases);
    let text = in_hall("name = { en = 'x', ja = 'y' }");
    let found = diagnostics(World::from_source("w.toml", &text));
    assert_eq!(
        fixed(&text, &found[0].fixes()[0]),
        format!("languages = [\"en\", \"ja\"]\n{text}")
    );
}

#[test]
fn the_rule_language_is_mended_even_among_escapes() {
    let cases = [
        ("if = lit&&n > 1", "if = lit and n > 1"),
        ("if = !lit", "if = not lit"),
        ("if = (lit or n > 1", "if = (lit or n > 1)"),
        ("if = n = 1", "if = n == 1"),
        ("if = n => 1", "if = n >= 1"),
        ("if = box is in hall", "if = box in hall"),
        ("if = box not in hall", "if = not box in hall"),
        ("if = box is not in here", "if = not box in here"),
        ("if = box is shut", "if = not box is open"),
        ("if = box is opne", "if = box is open"),
        ("if = lit is false", "if = not lit"),
        ("if = player has box", "if = box in player"),
        ("if = box in inventory", "if = box in player"),
        ("if = lit and box in hal", "if = lit and box in hall"),
        ("do = win", "do = end win"),
        ("do = end", "do = end win"),
        ("do = opne box", "do = open box"),
        ("do = lit = yes", "do = lit = true"),
        ("except = pick up box", "except = take box"),
        ("except = pul box", "except = pull box"),
        ("except = look at box", "except = examine at box"),
        ("except = n", "except = go north"),
        ("except = take all", "except = take *"),
        ("say = A { b", "say = A {{ b"),
    ];
    for escape in ["", "\\t\\u0020"] {
        let world = |line: &str| {
            let (key, value) = line.split_once(" = ").unwrap();
            in_hall(&format!(
                "{THINGS}\n[rules.r]\nafter = '*'\n{key} = \"{escape}{value}\""
            ))
        };
        assert_fixes("w.toml", world, &cases);
    }
    let rule = |line: &str| in_hall(&format!("{THINGS}\n[rules.r]\n{line}"));
    assert_fixes(
        "w.toml",
        rule,
        &[("instead = ['enter hall']", "after = ['enter hall']")],
    );
}

#[test]
fn a_diagnostic_has_a_range_and_may_have_a_second_place() {
    let text = in_hall("name = [\n  'Síň',\n]\n[items.'hall']\nfixed = [\n  'č']");
    let found = diagnostics(World::from_source("w.toml", &text));
    let marked = |location| &text[range_in(&text, location)];
    let (label, first) = found[0].related().unwrap();
    assert_eq!(
        (label, first.line(), marked(first)),
        ("first used here", 5, "hall")
    );
    assert_eq!(marked(found[1].location()), "[\n  'č']");
}
