//! Directions, numbers and texts in commands, and orders.

use super::check_in;
use crate::testing::game;

const WORLD: &str = r#"
    format = 2
    languages = ["en", "cs"]
    start = "hall"
    variables.setting = 0
    rooms.hall = { description = "A hall.", exits.north = "yard" }
    rooms.yard = { description = "A yard.", exits.south = "hall" }
    [items]
    safe = { at = "hall", fixed = true, name = { en = "safe", cs = "trezor" } }
    knob = { at = "hall", fixed = true }
    book = { at = "player", name = { en = "red book", cs = "kniha" } }
    key = { at = "hall", name = { en = "key", cs = "klíč" } }
    [characters]
    dog = { at = "hall", name = { en = "dog", cs = "pes" } }
    cat = { at = "hall" }
    [verbs.dial]
    takes = ["thing", "number"]
    [rules]
    crack = { instead = "dial safe 1887", say = "Click." }
    wrong = { instead = "dial safe *", say = "{number} does nothing." }
    tune = { instead = "set knob *", if = "number <= 9", do = ["setting = number"], say = "Was {setting}." }
    password = { instead = ["say 'open, sesame'", "say 'sezame otevři se'"], say = "It opens." }
    named = { instead = "say key", say = "The key hums." }
    echo = { instead = "say *", say = "Echo: {text}" }
    lore = { instead = "consult book 'sea dragons'", say = "Wet." }
    air = { instead = "smell nothing", say = "Dust." }
    lob = { instead = "throw key north", say = "It flies." }
    fetch = { instead = "dog: take key", say = "{The actor} brings {the noun}.", do = ["move key to player"] }
    sulk = { instead = "cat: *", say = "{The actor} yawns." }
    mine = { instead = "take key", say = "Too far." }
"#;

#[track_caller]
fn check_replies(language: &str, cases: &[(&str, &str)]) {
    let mut start = game(WORLD, 0);
    assert!(start.set_language(language));
    let mut wrong = Vec::new();
    for (lines, expected) in cases {
        let mut game = start.clone();
        let replies = lines
            .split('|')
            .map(|line| game.send(line).text().to_owned());
        let reply = replies.last().unwrap();
        wrong.extend((reply.trim() != *expected).then_some((lines, reply)));
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_number_is_matched_shown_and_summed() {
    check_replies(
        "en",
        &[
            ("dial safe 1887", "Click."),
            ("dial the safe to 01887", "Click."),
            ("dial 1887 on the safe", "Click."),
            ("dial safe 12", "12 does nothing."),
            ("dial 1887", "Nothing happens."),
            ("turn knob to 7|set knob 3", "Was 7."),
            ("set knob to 10", "You see no way to set the knob to that."),
            ("turn knob", "Turning the knob gets you nowhere."),
        ],
    );
    check_replies("cs", &[("nastav knob na 7|otoč knob na 3", "Was 7.")]);
    check_in(WORLD, "en", &[("dial safe 1234567890|dial safe -1", "")]);
}

#[test]
fn a_text_is_matched_whatever_its_case_marks_and_spacing() {
    check_replies(
        "en",
        &[
            ("say OpenSesame", "It opens."),
            ("say open, sesame!", "It opens."),
            ("say \"Open. Sesame\" to the dog", "It opens."),
            ("whisper sezame, otevri se", "It opens."),
            ("say Hi {setting} there", "Echo: Hi {setting} there"),
            ("say 'Stop. Go north'", "Echo: Stop. Go north"),
            ("say hello to dog", "Echo: hello"),
            ("say hello to everyone", "Echo: hello to everyone"),
            ("say book", "Echo: book"),
            ("say key", "The key hums."),
            ("look up sea dragons in the red book", "Wet."),
            ("consult book about the sea dragons", "Wet."),
            (
                "consult book on cats",
                "You learn nothing about that from the red book.",
            ),
        ],
    );
    check_replies("cs", &[("řekni „Sezame, otevři se!“", "It opens.")]);
    check_in(
        WORLD,
        "en",
        &[
            ("consult red book", "consult book"),
            ("write my name on the book. north", "write book, go north"),
        ],
    );
}

#[test]
fn directions_and_empty_places_are_matched() {
    check_replies(
        "en",
        &[
            ("smell", "Dust."),
            (
                "smell key",
                "You sniff at the key, and notice nothing unusual.",
            ),
            ("throw key to the north", "It flies."),
            ("throw key south", "You think better of throwing the key."),
        ],
    );
    check_in(
        WORLD,
        "en",
        &[
            (
                "jump down|point east|jump over safe",
                "jump down, point east, jump safe",
            ),
            ("push the knob down|push knob in", "push knob, push knob"),
            ("push safe north", "!push safe north"),
        ],
    );
}

#[test]
fn an_order_is_obeyed_only_by_a_rule_for_it() {
    check_replies(
        "en",
        &[
            ("dog, take the key", "The dog brings the key."),
            ("tell the dog to get key", "The dog brings the key."),
            ("dog, take key|take key|x dog|drop key|take key", "Too far."),
            ("dog, drop book", "You cannot get the dog to do that."),
            ("dog, smell", "You cannot get the dog to do that."),
            ("cat, north", "The cat yawns."),
            ("cat, follow me", "The cat yawns."),
            ("dog, take|key", "The dog brings the key."),
            ("dog, open sesame", "You see no \"sesame\" here."),
        ],
    );
    check_replies("cs", &[("pse, polož knihu", "K tomu psa nepřiměješ.")]);
    let mut game = game(WORLD, 0);
    let reply = game.send("dog, north. look");
    let refusal = &reply.events()[0];
    assert_eq!(
        [refusal.word("actor"), refusal.word("verb")],
        [Some("dog"), Some("go")]
    );
    assert_eq!(game.room(), "hall");
}

#[test]
fn actions_list_the_secrets_that_buttons_keep() {
    let game = game(WORLD, 0);
    let commands = Vec::from_iter(game.actions().into_iter().filter_map(|it| game.command(it)));
    for expected in [
        "dial safe to 1887",
        "say \"open, sesame\"",
        "consult red book about \"sea dragons\"",
        "throw key north",
        "smell",
        "dog, take key",
    ] {
        assert!(
            commands.iter().any(|command| command == expected),
            "{expected}: {commands:?}"
        );
    }
    let moment = game.moment();
    let buttons = crate::api::Buttons::new(&game, moment.voice());
    let menus = ["safe", "book", "dog", "(more)"].map(|key| buttons.menu(key));
    let shown = serde_json::to_string(&menus).unwrap();
    assert!(shown.contains("dog, take key"), "{shown}");
    assert!(
        !["1887", "sesame", "dragons"]
            .iter()
            .any(|it| shown.contains(it)),
        "{shown}"
    );
}

#[test]
fn a_pattern_has_to_fit_what_its_verb_takes() {
    for (pattern, expected) in [
        ("dial safe 'x'", "this verb takes no text"),
        ("take 5", "this verb takes no number"),
        ("dial safe key", "does not fit what the verb `takes`"),
        ("say 'open", "never closed"),
        ("say '?'", "cannot be typed"),
        ("dial 1234567890", "at most 9 digits"),
        ("key: take key", "a character is needed"),
        ("dog: cat: wait", "a verb or `*` is needed"),
    ] {
        let text = format!("{WORLD}bad = {{ instead = \"{pattern}\", say = 'x' }}");
        let error = crate::World::from_source("test.toml", &text).unwrap_err();
        assert!(error.to_string().contains(expected), "{error}");
    }
}
