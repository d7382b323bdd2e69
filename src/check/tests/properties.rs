//! Properties, and the rest of what format 2 adds to rules.

use super::*;

fn with_rule(rule: &str) -> String {
    let rest = "[properties]\nhot = false\ncost = { start = 1, max = 5 }\n[variables]\nn = 0
        [items.coin]\nat = 'hall'\n[rules.r]";
    let head = "format = 2\nallow = ['unread-variable', 'unset-variable']";
    format!("{head}\n{}\n{rule}", in_hall(rest))
}

#[test]
fn a_mistake_is_marked_at_its_word() {
    let cases = [
        ("if = 'coin is hott'", "bad-condition hott"),
        ("if = 'hot'", "wrong-sort hot"),
        ("if = 'cost > 1'", "wrong-sort cost"),
        ("if = 'hot of coin > 1'", "wrong-sort hot"),
        ("if = 'cost of player > 1'", "wrong-sort player"),
        ("if = 'hall is near'", "wrong-sort hall"),
        ("if = 'room of coin is open'", "bad-condition room"),
        ("if = 'room of hall is dark'", "wrong-sort hall"),
        ("if = 'count(hot hall) > 1'", "bad-condition hall"),
        ("if = 'noun == coin'", "bad-condition ="),
        ("if = 'coin is hot'", "never-true coin"),
        ("do = 'now coin is open'", "bad-effect open"),
        ("do = 'now coin is fixed'", "bad-effect fixed"),
        ("do = 'weight of coin = 1'", "bad-effect weight"),
        ("do = 'swap coin and hall'", "wrong-sort hall"),
        ("do = 'remove 2 cost from player'", "wrong-sort cost"),
        ("do = 'try take *'", "bad-effect take"),
        ("do = 'try take'", "bad-effect take"),
        ("do = 'try take hot'", "wrong-sort hot"),
        ("do = 'try start'", "bad-effect start"),
        ("do = [{ do = [{ do = 'n = m' }] }]", "unknown-id m"),
        ("say = '{n + } {n}'", "bad-placeholder +"),
        ("quiet = true", "no-effect quiet"),
        (
            "[characters.cat]\nroute = ['hall', 'hal']",
            "unknown-id hal",
        ),
        ("[characters.cat]\nroute = []", "invalid-value ["),
        ("[characters.cat]\nwanders = 'hall'", "wrong-sort hall"),
        (
            "[characters.cat]\nat = 'hall'\nevery = 2",
            "no-effect every",
        ),
        ("do = 'end hone'", "unknown-id hone"),
        ("[endings.win]", "invalid-id win"),
        ("choices.a = { say = 'Yes.' }", "missing-key a"),
        (
            "choices.a = { prompt = 'A', if = 'chance 5' }",
            "bad-condition chance",
        ),
        (
            "choices.a = { prompt = 'A', choices.b = { prompt = '{m}' } }",
            "unknown-id m",
        ),
    ];
    for (keys, expected) in cases {
        check(&with_rule(&format!("after = 'turn'\n{keys}")), &[expected]);
    }
}

#[test]
fn a_value_must_suit_its_property() {
    let cases = [
        ("hot = 1", "wrong-type 1"),
        ("cost = 6", "out-of-range 6"),
        ("cots = 2", "unknown-id cots"),
        ("weight = 2", "wrong-sort weight"),
    ];
    for (value, expected) in cases {
        let ball = format!("after = 'turn'\n[items.ball]\nat = 'hall'\nhas = {{ {value} }}");
        check(&with_rule(&ball), &[expected]);
    }
    let exit = in_hall("exits.up = { to = 'hall', do = 'try go up' }");
    check(&format!("format = 2\n{exit}"), &["bad-effect try"]);
}

#[test]
fn format_1_is_told_to_add_the_line() {
    let rules = [
        "if = 'second in player'",
        "if = 'coin is not held'",
        "if = 'coin is wearable or true'",
        "if = 'noun is coin'",
        "if = 'room of coin is visited'",
        "if = 'count(* in player) > weight of coin'",
        "do = 'swap coin and noun'",
        "do = 'try take coin'",
        "do = 'remove 1 * from here'",
        "do = [{ say = 'Hello.' }]",
        "say = '{turns + 1}'",
        "[properties]",
        "[endings]",
        "[characters.cat]\nroute = 'hall'",
        "choices.a.prompt = 'A'",
        "[verbs.hum]\nfree = true",
        "[rules.s]\nafter = 'leave hall'",
        "[rules.s]\nafter = 'take wearable'\nquiet = true",
    ];
    for rule in rules {
        let world = in_hall(&format!(
            "[items.coin]\nat = 'hall'\n[rules.r]\nafter = 'turn'\n{rule}"
        ));
        let mut found = codes(World::from_source("w.toml", &world));
        found.dedup();
        assert_eq!(found, ["needs-format"], "{rule}");
        adventure(&format!("format = 2\n{world}"));
    }
}

#[test]
fn an_id_beats_a_keyword() {
    let world = in_hall(
        "[items.second]\nat = 'hall'\n[items.room]\nat = 'hall'\n[variables]\nweight = 0\ncount = 0
        [rules.r]\nafter = 'turn'\nif = 'second in hall and room in hall and weight < count'
        do = ['weight += 1', 'count += 2']",
    );
    let new = format!("format = 2\n{world}");
    check(&world, &[]);
    check(&new, &["hidden-keyword second", "hidden-keyword weight"]);
    let rules = |text| format!("{:?}", adventure(text).rules);
    assert_eq!(rules(&world), rules(&new));
}
