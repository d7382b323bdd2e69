//! Each limit just below and just above, and the shapes that blow up naive code.

use std::fmt::Write;

use super::*;

fn repeated(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(line).collect()
}

fn codes_of(file_name: &str, text: &str) -> Vec<&'static str> {
    codes(World::from_source(file_name, text))
}

#[test]
fn numbers_stop_at_their_limits() {
    let keys = [
        (
            in_hall("[items.coin]\nat = 'hall'\nfixed = true\nvalue = "),
            0,
            1_000_000,
        ),
        (
            in_hall("[items.coin]\nat = 'hall'\nfixed = true\nweight = "),
            0,
            1_000_000,
        ),
        (
            in_hall("[weapons.axe]\nat = 'hall'\nattack = "),
            0,
            1_000_000,
        ),
        (in_hall("[player]\ndefence = "), 0, 1_000_000),
        (in_hall("[player]\ncapacity = "), 0, 1_000_000),
        (
            in_hall("[player]\nhealth.max = 1000000\nhealth.min = "),
            1,
            1_000_000,
        ),
        (
            in_hall("[monsters.rat]\nat = 'hall'\nattack = 0\nhealth = 1\nvigilance = "),
            1,
            20,
        ),
        ("kind = 'ludo'\nlength = ".to_owned(), 1, 100_000),
        ("kind = 'ludo'\nmax_length = ".to_owned(), 1, 100_000),
        ("kind = 'ludo'\nsides = ".to_owned(), 2, 1000),
        ("kind = 'tictactoe'\ncells = ".to_owned(), 7, 100_000),
    ];
    for (text, least, most) in keys {
        for number in [least - 1, least, most, most + 1, 1_i128 << 70] {
            let expected: &[&str] = if (least..=most).contains(&number) {
                &[]
            } else {
                &["out-of-range"]
            };
            assert_eq!(
                codes_of("test.toml", &format!("{text}{number}")),
                expected,
                "{text}{number}"
            );
        }
    }
    assert_eq!(
        codes_of("test.ron", "(kind: ludo, length: 99999999999999999999999)"),
        ["out-of-range"]
    );
}

#[test]
fn nesting_stops_at_64() {
    for depth in [64, 65, 100_000] {
        let wrapped = |open: &str, inside: &str, close: &str| {
            format!("{}{inside}{}", open.repeat(depth), close.repeat(depth))
        };
        let chain = repeated(depth.min(1000), |at| {
            format!("[items.b{}]\ncontainer = true\nat = 'b{at}'\n", at + 1)
        });
        let worlds = [
            (
                "w.toml",
                format!("kind = 'ludo'\nintro = {}", wrapped("{en=", "'x'", "}")),
            ),
            (
                "w.toml",
                format!("kind = 'ludo'\nintro{} = 'x'", ".en".repeat(depth)),
            ),
            (
                "w.ron",
                format!("(kind: ludo, intro: {})", wrapped("{en:", "x", "}")),
            ),
            (
                "w.ron",
                format!("(kind: ludo, intro: {})", wrapped("Some(", "x", ")")),
            ),
            (
                "w.toml",
                in_hall(&format!("dark = '{}'", wrapped("(", "true", ")"))),
            ),
            (
                "w.toml",
                in_hall(&format!("dark = '{} > 1'", wrapped("(", "turns", ")"))),
            ),
            (
                "w.toml",
                in_hall(&format!("dark = '{}'", wrapped("not ", "true", ""))),
            ),
            (
                "w.toml",
                in_hall(&format!(
                    "[items.b0]\ncontainer = true\nat = 'hall'\n{chain}"
                )),
            ),
        ];
        for (name, text) in worlds {
            let expected: &[&str] = if depth == 64 { &[] } else { &["too-deep"] };
            assert_eq!(codes_of(name, &text), expected, "{depth} deep: {text:.200}");
        }
    }
}

#[test]
fn includes_stop_at_64_deep_and_a_diamond_is_read_once() {
    for (depth, expected) in [(64, &[][..]), (65, &["too-deep"][..])] {
        let names: Vec<String> = (0..=depth).map(|level| format!("{level}.toml")).collect();
        let mut texts: Vec<String> = names[1..]
            .iter()
            .map(|next| format!("include = ['{next}', './{next}']\n"))
            .collect();
        texts[0] += &in_hall("");
        texts.push("[items.coin]".to_owned());
        let files: Vec<(&str, &str)> = names
            .iter()
            .zip(&texts)
            .map(|(name, text)| (&**name, &**text))
            .collect();
        assert_eq!(codes(load_all(&files, &[])), expected);
    }
}

#[test]
fn a_long_corridor_and_a_room_of_many_exits_load() {
    let mut text = "(start: r0, items: {coin: (at: anywhere)}, rooms: {\n".to_owned();
    for room in 0..100_000 {
        writeln!(
            text,
            "r{room}: (description: x, exits: {{up: r{}}}),",
            room + 1
        )
        .unwrap();
    }
    let exits = repeated(10_000, |exit| format!("way{exit}: r{exit},"));
    write!(text, "r100000: (description: x, exits: {{{exits} out: end}}), end: (description: x, ending: win)}})").unwrap();
    assert_eq!(codes_of("test.ron", &text), [""; 0]);
}

#[test]
fn of_many_mistakes_a_hundred_are_drawn_and_all_are_kept() {
    let exits = repeated(5000, |exit| format!("w{exit} = 'hal',"));
    let error = World::from_source(
        "test.toml",
        &in_hall(&format!(
            "[rooms.maze]\ndescription = 'x'\nexits = {{ {exits} }}"
        )),
    )
    .unwrap_err();
    assert_eq!(error.diagnostics().len(), 5000);
    let last = error.diagnostics().last().unwrap();
    assert_eq!(
        last.column(),
        "exits = { ".len() + exits.len() - "al',".len()
    );
    let drawn = error.to_string();
    assert_eq!(drawn.matches("did you mean `hall`?").count(), 100);
    assert!(drawn.ends_with("... and 4900 more"));
    assert!(
        drawn.lines().all(|line| line.len() < 250),
        "the one long line is clipped"
    );
}

#[test]
fn lists_and_names_stop_at_their_limits() {
    type Shape = fn(usize) -> String;
    let shapes: [(usize, &str, Shape); 6] = [
        (1000, "too-large", |length| {
            in_hall(&format!("[items.{}]\nat = 'hall'", "a".repeat(length)))
        }),
        (1000, "too-large", |length| {
            in_hall(&format!("exits.\"\\t{}\" = 'hall'", "a".repeat(length - 1)))
        }),
        (200, "invalid-value", |count| {
            let codes = repeated(count, |at| format!("'en-{at:03}',"));
            format!("languages = [{codes}]\n{}", in_hall(""))
        }),
        (200, "invalid-id", |length| {
            in_hall(&format!("[characters.{}]\nat = 'hall'", "a".repeat(length)))
        }),
        (1000, "too-large", |count| {
            let patterns = repeated(count, |at| format!("'{at}*', '{at}*',"));
            format!(
                "allow = 'no-effect'\ninclude = [{patterns}]\n{}",
                in_hall("")
            )
        }),
        (1000, "too-large", |length| {
            let path = "*".repeat(length);
            format!("allow = 'no-effect'\ninclude = '{path}'\n{}", in_hall(""))
        }),
    ];
    for (limit, code, shape) in shapes {
        assert_eq!(codes_of("w.toml", &shape(limit)), [""; 0]);
        assert_eq!(codes_of("w.toml", &shape(limit + 1))[0], code);
    }
}

#[test]
fn an_endless_key_is_refused_at_its_65th_dot() {
    let key = format!("a{}", ".a".repeat(1_000_000));
    for (before, after) in [("", " = 1"), ("[", "]"), ("b = { c = 1.5, ", " = 1 }")] {
        let error = World::from_source("w.toml", &format!("{before}{key}{after}")).unwrap_err();
        let found = error.diagnostics().iter();
        let found: Vec<_> = found.map(|each| (each.code(), each.column())).collect();
        assert_eq!(found, [("too-deep", before.len() + 2 * 65)]);
    }
}

/// Each of these would take many minutes if its cost grew with the square of its size.
#[test]
fn repeating_a_part_does_not_multiply_the_work() {
    let many = |text: &str| text.repeat(50_000);
    let numbered = |text: &str| repeated(50_000, |at| text.replace('#', &at.to_string()));
    let waits = many("'wait',");
    let shapes = [
        ("syntax", many("[rooms.a]\nname = \\\"\"\"\n")),
        ("syntax", many("a = \\\"\\\n")),
        (
            "unknown-id",
            format!("[rules.r]\nafter = 'go {}x'", many("to ")),
        ),
        (
            "no-effect",
            format!(
                "allow = [{}]\nwas = [{}]",
                many("'too-heavy',"),
                many("'a',")
            ),
        ),
        (
            "unknown-key",
            format!("{}was = [{}]", numbered("k# = 1\n"), many("'a',")),
        ),
        (
            "reused-id",
            format!(
                "allow = [{}]\nwas = [{}]\n[items]\n{}",
                many("'too-heavy',"),
                numbered("'k#',"),
                numbered("k#.at = 'hall'\n")
            ),
        ),
        (
            "hidden-rule",
            format!(
                "[rules.a]\ninstead = '*'\nexcept = [{}]\n[rules.b]\nif = '{}true'\ninstead = [{waits}]\n\
                 [rules.c]\nif = '{1}true'\ninstead = 'wait'",
                many("'look',"),
                many("true or ")
            ),
        ),
    ];
    for (code, text) in shapes {
        assert_eq!(codes_of("w.toml", &in_hall(&text))[0], code, "{text:.50}");
    }
}

#[test]
#[ignore = "needs a release build"]
fn a_world_stops_at_five_million_values() {
    for (count, expected) in [(5_000_000, "unknown-key"), (5_000_001, "too-large")] {
        let ones = |count| format!("[{}]", "1,".repeat(count));
        let [some, rest] = [1_000_000, count - 1_000_003].map(ones);
        assert_eq!(
            codes_of("w.toml", &format!("kind = 'ludo'\na = {some}\nb = {rest}"))[0],
            expected
        );
        assert_eq!(
            codes_of("w.ron", &format!("(kind: ludo, a: {some}, b: {rest})"))[0],
            expected
        );
    }
}

#[test]
fn a_list_of_too_many_signs_is_refused_before_it_is_parsed() {
    let text = format!("a = [{}]", ",".repeat(10_000_000));
    assert_eq!(codes_of("w.toml", &text), ["too-large"]);
}

#[test]
fn a_mistake_far_along_a_line_is_drawn_with_its_true_column() {
    for filler in ["a", "č", "洞", "😀\u{200d}", "e\u{301}", "\t", "\u{9b}"] {
        for count in [0, 40, 70, 139, 500, 3000] {
            let prose = filler.repeat(count);
            let text = in_hall(&format!("name = '{prose}{{nothing}}{prose}'"));
            let drawn = World::from_source("w.toml", &text).unwrap_err().to_string();
            let column = "name = '{n".len() + prose.chars().count();
            assert!(
                drawn.contains(&format!("--> w.toml:8:{column}\n")),
                "{drawn}"
            );
            assert!(
                drawn.contains("{nothing}") && drawn.contains(" ^^^^^^^\n"),
                "{drawn}"
            );
            assert!(drawn.len() < 2000 && !drawn.contains('\u{9b}'), "{drawn}");
        }
    }
}
