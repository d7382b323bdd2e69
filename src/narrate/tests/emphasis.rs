use super::*;
use crate::narrate::stretches;

/// The reply to `x lamp` with tags, and as plain text.
fn shown(source: &str) -> (String, String) {
    let mut game = testing::game(source, 0);
    let reply = game.send("x lamp");
    let (_, line) = reply.output.marked_lines().next().unwrap();
    let tagged = stretches(line).map(|it| match (it.is_italic, it.is_bold) {
        (false, false) => it.text.to_owned(),
        (true, false) => format!("<i>{}</>", it.text),
        (false, true) => format!("<b>{}</>", it.text),
        (true, true) => format!("<bi>{}</>", it.text),
    });
    (tagged.collect(), reply.text().trim_end().to_owned())
}

fn lamp(text: &str) -> String {
    source(&format!(
        "items.lamp = {{ at = 'hall', description = '{text}' }}"
    ))
}

#[test]
fn asterisks_pair_as_in_markdown() {
    for (text, expected) in [
        (
            "An *old* and **hot** one.",
            "An <i>old</> and <b>hot</> one.",
        ),
        ("***Both***", "<bi>Both</>"),
        ("**Very *very* hot**", "<b>Very </><bi>very</><b> hot</>"),
        ("*{The noun}*, *\"yes\"*", "<i>The lamp</>, <i>\"yes\"</>"),
        ("un*believ*able", "un<i>believ</>able"),
        ("**odd*", "*<i>odd</>"),
        ("2 * 3 * 4", "2 * 3 * 4"),
        ("*** The End ***", "*** The End ***"),
        ("*alone", "*alone"),
        (r"\*not\* \ so", r"*not* \ so"),
    ] {
        let plain = ["<i>", "<b>", "<bi>", "</>"].iter();
        let plain = plain.fold(expected.to_owned(), |text, tag| text.replace(tag, ""));
        assert_eq!(shown(&lamp(text)), (expected.to_owned(), plain));
    }
}

#[test]
fn format_1_keeps_its_asterisks() {
    assert_eq!(
        shown(&lamp(r"*a* \*").replace("format = 2", "")).1,
        r"*a* \*"
    );
}

#[test]
fn a_name_is_typed_and_mapped_without_its_marks() {
    let toml = "items.ship = { name = 'model of the *Aurora*', at = 'hall' }\n\
        [rooms.hall]\nname = 'The *Hall*'\ndescription = '.'";
    let mut game = game("en", toml);
    play(
        &mut game,
        "> take model of the aurora\nYou take the model of the Aurora.",
    );
    assert!(game.send("map").text().contains("The Hall"));
    assert!(
        game.reply()
            .output
            .marked_lines()
            .eq(game.reply().output.lines())
    );
}
