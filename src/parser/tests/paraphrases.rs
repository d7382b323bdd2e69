//! What format 2 makes of a command that means nothing as it stands.

use super::{check_in, tried};
use crate::testing::game;

const WORLD: &str = r#"
    format = 2
    languages = ["en", "cs"]
    start = "hall"
    [rooms.hall]
    description = "A hall."
    exits.north = { to = "yard", door = "gate" }
    features.panel = "Oak."
    features.village = "Far off."
    [rooms.yard]
    description = "A yard."
    [items]
    key = { at = "player", name = { en = "key", cs = "klíč" } }
    coin = { at = "hall", name = { en = "coin", cs = "mince" } }
    box = { at = "hall", container = true, fixed = true, name = { en = "box", cs = "truhla" } }
    gem = { at = "box", name = { en = "gem", cs = "drahokam" } }
    torch = { at = "player", switchable = true }
    pebbles = { at = "hall" }
    button = { at = "hall", scenery = true }
    tower = { at = "hall", scenery = true, name = { en = "tower", cs = "věž" } }
    train = { at = "yard", name = "fast train" }
    [doors.gate]
    locked = true
    key = "key"
    [characters.guard]
    at = "hall"
    name = { en = "guard", cs = "stráž" }
    topics.past.say = "Long ago."
    [verbs.pump]
    words = { cs = ["pumpuj"] }
    [rules]
    click = { after = "push button", say = "Click." }
    word = { after = "say 'swordfish'", say = "You said {text}." }
    code = { after = "type '1887'", say = "Beep." }
    wish = { after = "throw key box", say = "Plop." }
    tongs = { after = "reach coin", say = "Clink." }
    chat = { instead = "sing", choices.a = { prompt = "I want to take the coin", say = "No." } }
"#;

fn says(lines: &str) -> (String, i64) {
    let mut game = game(WORLD, 0);
    let replies = lines
        .split('|')
        .map(|line| game.send(line).text().to_owned());
    let last = replies.last().unwrap().trim().to_owned();
    (last, game.progress.state.hero.turns)
}

#[test]
fn padding_is_left_out() {
    check_in(
        WORLD,
        "en",
        &[
            ("I would like to take the coin", "take coin"),
            ("can I just take the coin with me?", "take coin"),
            ("carefully look more closely at the gem", "examine gem"),
            ("try to push the button very hard", "push button"),
            ("pick up a pebble", "take pebbles"),
            ("use the key to unlock the gate", "unlock gate key"),
            ("x gem in the box|wait for the guard", "examine gem, wait"),
            ("push the button on the panel", "push button"),
        ],
    );
}

#[test]
fn a_czech_verb_may_have_any_usual_form_and_place() {
    check_in(
        WORLD,
        "cs",
        &[
            ("vezmu si minci s sebou", "take coin"),
            ("chci se podívat na minci", "examine coin"),
            ("seberte minci a položím klíč", "take coin, drop key"),
            (
                "prozkoumám truhlu|vezmi z ní drahokam",
                "examine box, take gem box",
            ),
            ("čekej a vezmi z truhly drahokam", "wait, take gem box"),
            (
                "prozkoumej klíč a vezmi z truhly drahokam",
                "examine key, take gem box",
            ),
            ("dát do truhly klíč", "put key box"),
            ("hodím do truhly klíč", "throw key box"),
            ("minci seber", "take coin"),
            ("pumpovat|pumpuju|pumpujte", "pump, pump, pump"),
            ("ukaž stráži klíč", "show key guard"),
        ],
    );
}

#[test]
fn nothing_is_done_that_was_not_asked_for() {
    check_in(
        WORLD,
        "en",
        &[
            ("I don't want to take the coin|never take the coin", ""),
            ("take the fast coin|give the key to Sally", ""),
            (
                "put the key on the panel|drop the key behind the tower",
                "place key tower",
            ),
            ("put the key under the box", "place key box"),
            (
                "take the coin with the key|take the coin",
                "reach coin key, take coin",
            ),
            ("bring the coin|set the key", "take coin, set key"),
            ("ask the guard about the past", "ask guard past"),
            (
                "toggle torch|toggle torch",
                "switch_on torch, switch_off torch",
            ),
            ("leave the key in the box", "put key box"),
        ],
    );
    assert_eq!(says("sing|I want to take the coin").0, "No.");
}

#[test]
fn a_name_or_a_password_will_do_alone() {
    check_in(WORLD, "en", &[("the coin|train|marlin", "examine coin")]);
    assert_eq!(says("panel"), ("Oak.".to_owned(), 1));
    for line in ["Swordfish", "I want to say Swordfish loudly"] {
        assert!(says(line).0.ends_with("You said Swordfish."), "{line}");
    }
    assert!(says("1887").0.ends_with("Beep."));
}

#[test]
fn remarks_take_no_turn() {
    for (line, start) in [
        ("superbrief", "A place is described in full"),
        ("script on", "A game cannot be recorded"),
        ("3", "There is nothing to choose from"),
        ("look at the ceiling", "You notice nothing unusual"),
        ("kick the wall", "There is no need"),
        ("walk to the village", "You will have to name a way"),
    ] {
        let (reply, turns) = says(line);
        assert!(reply.starts_with(start) && turns == 0, "{line}: {reply}");
    }
    assert_eq!(says("wait|restart the game").1, 0);
}

#[test]
fn yes_accepts_a_suggestion_and_only_at_once() {
    check_in(
        WORLD,
        "en",
        &[
            ("exmine coin|yes|yes", "examine coin, yes"),
            ("take cojn|wait|yes", "wait, yes"),
            ("take cojn|no", "no"),
        ],
    );
}

#[test]
fn format_1_reads_a_command_only_as_it_is_typed() {
    let old = "start = 'a'\nrooms.a.description = 'A.'\nitems.coin.at = 'a'";
    let lines = "I want to take the coin|take the coin slowly|coin|vezmu coin";
    assert_eq!(tried(game(old, 0), lines), "");
    assert!(
        game(old, 0)
            .send("verbose")
            .text()
            .starts_with("I do not know")
    );
}
