use super::*;

const THINGS: &str = r#"
    [items]
    lamp = { name = { en = "old lamp", cs = "stará lampa" }, at = "hall" }
    gates = { name = { en = "gates", cs = "vrata" }, at = "hall" }
    sheep = { name = { en = "sheep", cs = "ovce" }, plural = true, at = "hall" }
    water = { name = { en = "water", cs = "voda" }, article = "some", at = "hall" }
    rex = { name = { en = "rex", cs = "rex" }, article = "", pronoun = "he", gender = "masculine_animate", at = "hall" }
    coal = { name = { en = "coal", cs = "uhel" }, forms = { instrumental = "uhlem" }, at = "hall" }
"#;

fn saying(language: &str, text: &str) -> Game {
    game(
        language,
        &format!("[rules.r]\ninstead = 'examine'\nsay = '{text}'\n{THINGS}"),
    )
}

#[test]
fn english_names_take_articles_and_words_agree() {
    let text = "{The noun} {noun:is/are} {a noun}; ask {noun:him/her/it/them}. {Noun}!";
    let script = "
        > x lamp
        The old lamp is an old lamp; ask it. Old lamp!
        > x gates
        The gates are some gates; ask them. Gates!
        > x sheep
        The sheep are some sheep; ask them. Sheep!
        > x water
        The water is some water; ask it. Water!
        > x rex
        Rex is rex; ask him. Rex!";
    play(&mut saying("en", text), script);
}

#[test]
fn czech_names_take_cases_and_no_articles() {
    let text = "{The noun} {noun:spadl/spadla/spadlo/spadly/spadli/spadla}. Vidíš {a noun:accusative} s {coal:instrumental}, v {water:locative}.";
    let script = "
        > p lampu
        Stará lampa spadla. Vidíš starou lampu s uhlem, ve vodě.
        > p vrata
        Vrata spadla. Vidíš vrata s uhlem, ve vodě.
        > p ovce
        Ovce spadly. Vidíš ovce s uhlem, ve vodě.
        > p rex
        Rex spadl. Vidíš rexa s uhlem, ve vodě.";
    play(&mut saying("cs", text), script);
}

#[test]
fn english_has_no_use_for_a_case() {
    let mut game = saying("en", "With {the coal:instrumental}.");
    play(&mut game, "> x lamp\nWith the coal.");
}

#[test]
fn the_second_thing_is_named_or_left_out() {
    let toml = format!("[verbs.rub]\ndefault = '{{A noun}}/{{the second}}/{{Second}}.'\n{THINGS}");
    let script = "> rub lamp with gates\nAn old lamp/the gates/Gates.\n> rub lamp\nAn old lamp//.";
    play(&mut game("en", &toml), script);
}

#[test]
fn a_name_cannot_ask_for_itself() {
    let toml = "[items.box]\nname = 'box{the box}'\ndescription = 'Just {a box}.'\nat = 'hall'";
    play(&mut game("en", toml), "> x box\nJust a box.");
}

#[test]
fn a_wrong_placeholder_is_explained() {
    for (text, expected) in [
        ("{noun:acusative}", "did you mean `accusative`?"),
        ("{noun:a/b/c}", "two, four or six words"),
        ("{the lamb}", "there is no thing called `lamb`"),
        ("{the hall}", "`hall` is a room, but a thing is needed"),
    ] {
        let error = error(&source(&format!("intro = '{text}'\n{THINGS}")));
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn format_1_has_none_of_it() {
    for toml in [
        "intro = '{the noun}'",
        "intro = '{lamp}'\nitems.lamp = {}",
        "messages.drop = '{thing:accusative}'",
        "items.lamp.plural = true",
    ] {
        let error = error(&source(toml).replace("format = 2", ""));
        assert!(error.contains("needs-format"), "{error}");
    }
}
