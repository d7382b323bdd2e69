//! The mistakes that authors make, and what they are told.

use super::*;

/// Each text has one mistake, whose help holds the given words.
#[track_caller]
fn assert_helps(file_name: &str, world: impl Fn(&str) -> String, cases: &[(&str, &str)]) {
    for (text, advice) in cases {
        let found = diagnostics(World::from_source(file_name, &world(text)));
        let help = found.first().and_then(Diagnostic::help).unwrap_or_default();
        let errors = found
            .iter()
            .filter(|each| each.severity() == Severity::Error);
        assert!(
            errors.count() == 1 && help.contains(advice),
            "{text}: {found:#?}"
        );
    }
}

#[test]
fn help_for_toml_says_what_to_write() {
    let cases = [
        ("name = Velká síň", "`\"Velká síň\"`"),
        ("name = ´Hall´", "`\"Hall\"`"),
        ("name: 'Hall'", "replace `:` with `=`"),
        ("```", "delete this line"),
        ("name == 'Hall'", "remove this one"),
        ("name =", "put a value"),
        ("name = { en = }", "put a value"),
        ("name = 'Hall',", "remove this sign"),
        ("name = 'It's'", "double quotes"),
        (r#"was = ["a "b" c"]"#, "a quote inside text"),
        ("name = { 'a', 'b' }", "a list goes between"),
        ("was = 'a', 'b'", "put a list between"),
        (
            "[items.box]\ncontainer: true\n[items.a]\nat = 'box'",
            "with `=`",
        ),
        ("[player]\nhealth = 1_0inf", "write a number"),
        ("dark = Yes", "write `true`"),
        ("name\u{a0}= 'Hall'", "delete it"),
        ("name = 'Hall'\u{200e}", "delete it"),
        ("\u{feff}name = 'Hall'", "delete it"),
        ("exits.východ = 'hall'", "`\"východ\"`"),
        ("[rooms.hall]\nname = 'Hall'", "in one place"),
        ("name = { en = 'a' }\nname.cs = 'b'", "inside the braces"),
        ("[player]\nhealth = 1,5", "`1.5`"),
        ("[player]\nhealth = 1,000", "`1000`"),
        ("[player]\nhealth = 10\u{a0}000", "`10000`"),
        ("[player]\nhealth = 10-20", "{ min = 10, max = 20 }"),
        (
            "[items.box]\ncontainer = tru\n[items.a]\nat = 'box'",
            "`\"tru\"`",
        ),
    ];
    assert_helps("w.toml", in_hall, &cases);
}

#[test]
fn help_for_ron_says_what_to_write() {
    let cases = [
        ("name: Great hall", "between \" and \""),
        ("name: 'Hall'", "double quotes"),
        ("name: \"Hall\"; dark: false", "replace `;` with `,`"),
        ("name:\u{a0}\"Hall\"", "delete it"),
        ("name: 0,5", "`0.5`"),
        ("name: ,", "give the key a value"),
        ("exits: [\"up\": a]", "between `{` and `}`"),
        ("exits: [up]", "{\"north\": \"hall\"}"),
        ("# a comment\n", "`//`"),
    ];
    let world = |rest: &str| format!("(start: a, rooms: {{a: (description: x,\n{rest})}})");
    assert_helps("w.ron", world, &cases);
}

#[test]
fn help_names_what_was_meant() {
    let cases = [
        ("exits.up = 'Stréet'", "did you mean `street`?"),
        ("exits.up = 'hlal'\n[items.hlall]", "did you mean `hall`?"),
        ("title = 'Too late'", "above its first table"),
        ("[cellar]\ndescription = 'x'", "`rooms.cellar`"),
        ("[rooms.cellar]\npopis = 'x'", "did you mean `description`?"),
        ("[items.coin]\nat = 'playr'", "did you mean `player`?"),
        ("[items.coin]\nat = 'hall, street'", "in a list"),
        ("[items.coin]\ndesc = 'x'", "did you mean `description`?"),
        ("[items.coin]\nlocation = 'hall'", "did you mean `at`?"),
        ("[items.coin]\nfixed = 'No'", "write `false`"),
        (
            "[weapons.axe]\nattack = 1\nweight = 1",
            "only an item has `weight`",
        ),
        ("[variables]\nlit = { start = true }", "`format = 2`"),
        ("[messages]\npromt = '> '", "did you mean `prompt`?"),
        (
            "[messages]\n'cannot go that way' = 'x'",
            "did you mean `no_exit`?",
        ),
        ("[messages]\ntake = 'x'", "`take_item`"),
        ("[messages.cs]\nno_exit = 'x'", "key comes first"),
    ];
    assert_helps("w.toml", in_hall, &cases);
    assert!(help(&format!("format = 0\n{}", in_hall(""))).contains("write `1`"));
}

#[test]
fn help_for_a_rule_speaks_its_language() {
    let cases = [
        ("after = 'tkae *'", "did you mean `take`?"),
        ("after = 'Take *'", "did you mean `take`?"),
        ("after = 'get coin'", "write `take` for `get`"),
        ("after = 'pick up coin'", "write `take` for `pick up`"),
        ("after = 'vezmi coin'", "write `take`"),
        (
            "after = 'tug coin'\n[verbs.pull]\nwords = 'tug'",
            "write `pull`",
        ),
        ("after = 'rub coin'", "add `rub` to `verbs`"),
        ("after = 'n'", "`go north`"),
        ("after = 'turn'\nwas = 'old'", "`format = 2`"),
        ("after = 'turn'\nif = 'player has coin'", "`coin in player`"),
        ("after = 'turn'\nif = 'coin in inventory'", "in `player`"),
        ("after = 'turn'\nif = 'turns => 1'", "`>=`"),
        ("after = 'turn'\nif = 'coin\u{200b} in player'", "delete it"),
        ("after = 'turn'\ndo = 'win'", "`end win`"),
    ];
    let world = |rule: &str| in_hall(&format!("[items.coin]\nat = 'hall'\n[rules.r]\n{rule}"));
    assert_helps("w.toml", world, &cases);
}

#[test]
fn a_broken_list_is_not_taken_for_a_shorter_one() {
    let text = format!(
        "languages = ['en' 'cs']\n{}",
        in_hall("name = { en = 'a', cs = 'b' }")
    );
    assert_eq!(codes(World::from_source("w.toml", &text)), ["syntax"]);
}

#[test]
fn an_invisible_character_in_a_name_is_spelled_out() {
    let found = diagnostics(World::from_source(
        "w.toml",
        &in_hall("exits.up = 'hall\u{200b}'"),
    ));
    assert_eq!(found[0].message(), "there is no room called `hall<U+200B>`");
}

#[test]
fn a_syntax_error_is_reported_once() {
    let mistakes = [
        "name = \"Hall",
        "name = \"Great\nhall\"",
        "name = \"The \"great\" hall\"",
        "name = It's a hall",
        "name \"Hall\"",
        "name: \"Hall\"",
        "name = \"\"\"Hall",
        "name = \"C:\\hall\"",
        "was = [\"a\" \"b\"]",
        "was = [\"a\",",
        "was = [\n\"a\"\n\"b\",\n]",
        "exits.up = { to = \"attic\"",
        "exits.up = { to = \"attic\" say = \"Up.\" }",
        "dark = True",
        "dark =",
        "// a comment",
        "[rooms.great hall]\ndescription = 'x'\nexits.up = 'attic'",
        "[rooms.cellar\ndescription = 'x'",
        "rooms.cellar]\ndescription = 'x'",
    ];
    for mistake in mistakes {
        let text = in_hall(&format!(
            "exits.down = 'attic'\n{mistake}\n\n[rooms.attic]\ndescription = 'x'\n[items.coin]\nat = 'attic'"
        ));
        let found = codes(World::from_source("test.toml", &text));
        assert_eq!(found, ["syntax"], "{mistake}");
    }
}

#[test]
fn a_curly_quote_is_named_only_where_it_is_the_cause() {
    for line in [
        "name = “Hall”",
        "name = \"Hall”",
        "name = „Hall\"",
        "exits.up = { to = \"hall” }",
    ] {
        assert_eq!(
            codes(World::from_source("test.toml", &in_hall(line))),
            ["curly-quotes"],
            "{line}"
        );
    }
    check(&in_hall("name = \"The “Hall”\""), &[]);
    assert_eq!(
        codes(World::from_source(
            "test.toml",
            &in_hall("name = \"The “Hall” door")
        )),
        ["syntax"]
    );
}

#[test]
fn syntax_errors_in_ron_point_at_their_cause() {
    let cases = [
        ("(start: \"a,\n title: \"b\")", "syntax \""),
        ("(start: \"a)", "syntax \""),
        ("(start: \"a\", rooms: {", "syntax {"),
        ("(start: \"a\", rooms: {\"a\": (ending: win})", "syntax }"),
        ("(start: \"a\" title: \"b\")", "syntax title"),
        ("(start: \"a\") more", "syntax more"),
        ("(player: (health: 1..5))", "syntax 1"),
        ("[1]", "syntax ["),
    ];
    for (text, expected) in cases {
        assert_eq!(findings("test.ron", text), [expected], "{text}");
    }
}

#[test]
fn help_names_the_real_cause_rather_than_a_similar_word() {
    let cases = [
        (
            "instead = 'push cart north'",
            "a verb that `takes` a direction",
        ),
        ("instead = 'push cart 1887'", "whose `takes` has `number`"),
        ("instead = \"push 'sesame'\"", "whose `takes` has `text`"),
        ("instead = 'push cars'", "only `ask` takes a topic"),
        ("instead = 'take all'", "write `*`"),
        ("instead = 'cat, take ball'", "an order with a colon"),
        ("instead = 'cart'", "put `*` before"),
        ("instead = 'go hall'", "`enter ROOM`"),
        ("after = 'leave hall'", "`format = 2`"),
        ("after = 'arrive in hall'", "`enter ROOM`"),
        (
            "after = 'turn'\nsay = 'You singe {the noun}.'",
            "put `format = 2`",
        ),
        ("after = 'turn'\nsay = '{turns + 1}'", "`format = 2`"),
        ("after = 'turn'\ndo = 'take ball'", "`move THING to player`"),
        ("after = 'turn'\ndo = 'look'", "put `try` before"),
        ("after = 'turn'\nif = 'noun is ball'", "`format = 2`"),
        ("after = 'turn'\nif = 'torch is work'", "by its id alone"),
        (
            "after = 'turn'\nif = 'north in player'",
            "check the spelling",
        ),
    ];
    let things = "exits.wall = 'hall'\n[variables]\nwork = true\n[verbs.push]\n[items]\ntorch = {}\ncart = {}\nball = {}\n[characters.cat.topics.cars]";
    assert_helps(
        "w.toml",
        |rule| in_hall(&format!("{things}\n[rules.r]\n{rule}")),
        &cases,
    );
}

#[test]
fn names_that_only_look_alike_are_told_apart() {
    // `#` is written with its accents apart, and `síň` with each in one piece with its letter.
    let world = |rest: &str| in_hall(&rest.replace('#', "si\u{301}n\u{30c}"));
    let cause = "Unicode normalisation";
    let cases = [
        (
            "exits.up = '#'\n[rooms.sin]\ndescription = 'x'\n[rooms.'síň']\ndescription = 'x'",
            cause,
        ),
        ("dark = 'síň'\n[variables]\n'#' = true", cause),
        ("[verbs.'síň']\n[rules.r]\nafter = '#'", cause),
        ("exits.'síň' = 'hall'\n[rules.r]\nafter = 'go #'", cause),
        (
            "[characters.cat.topics.'síň']\n[rules.r]\nafter = 'ask cat #'",
            cause,
        ),
        ("exits.up = 'str\u{435}et'", "U+0435"),
        ("exits.# = 'hall'", "write `\"si\u{301}n\u{30c}\"`"),
    ];
    assert_helps("w.toml", world, &cases);
    let main = format!("include = 'síň.toml'\n{}", in_hall(""));
    let found = diagnostics(load_all(
        &[("w.toml", &main), ("si\u{301}n\u{30c}.toml", "")],
        &[],
    ));
    assert!(found[0].help().unwrap().contains(cause));
    let twice = world("[items]\n'síň'.at = 'hall'\n'#'.at = 'hall'");
    check(&twice, &["lookalike-id si"]);
}
