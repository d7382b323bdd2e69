//! The standard library, and how it yields to the world's words and the engine's.

use super::{check_in, tried};
use crate::dice::{Dice, Roll};
use crate::testing::{game, small_world};
use crate::{Game, World};

const WORLD: &str = r#"
    format = 2
    languages = ["en", "cs"]
    start = "hall"
    about = "Written on a train."
    [rooms.hall]
    description = "A hall."
    exits = { north = { to = "yard", door = "gate" }, jump = "yard", northeast = "yard" }
    [rooms.yard]
    description = "A yard."
    [items]
    lever = { at = "hall", fixed = true, name = { en = "lever", cs = "páka" } }
    desk = { at = "hall", fixed = true }
    rope = { at = "player" }
    torch = { at = "player" }
    box = { at = "hall", container = true }
    gem = { at = "box" }
    [doors.gate]
    [characters.guard]
    at = "hall"
    topics.fish.say = "Not today."
    [verbs.rotate]
    words = ["twist", "switch"]
    [verbs.kick]
    words = ["boot"]
    default = "Ouch."
    alone = "You kick the air."
    [rules]
    fire = { after = "burn rope torch", say = "It smoulders." }
    papers = { after = "examine desk", say = "A note." }
    pass = { after = "show rope to guard", say = "He nods." }
"#;

fn says(lines: &str) -> String {
    let mut game = game(WORLD, 0);
    let replies = lines
        .split('|')
        .map(|line| game.send(line).text().to_owned());
    replies.last().unwrap().trim().to_owned()
}

#[test]
fn stock_verbs_need_no_declaration() {
    check_in(
        WORLD,
        "en",
        &[
            (
                "pull the lever|please press lever",
                "pull lever, push lever",
            ),
            (
                "turn the lever on|turn lever",
                "!switch_on lever, turn lever",
            ),
            ("light rope with torch", "burn rope torch"),
            ("show guard the rope", "show rope guard"),
            ("throw rope across the desk", "throw rope desk"),
            ("smell|smell box|wash myself", "smell, smell box, wash"),
            ("pull|lever", "pull lever"),
            ("take gem and shake it", "take gem box, shake gem"),
            ("look under box|search box", "look_under box, search box"),
            (
                "eat gem|sit on desk|get up",
                "!eat gem, !get_in desk, !get_out",
            ),
            ("hit gate with rope", "!attack gate rope"),
            ("steal gem|move north", "take gem box, go north"),
        ],
    );
    check_in(
        WORLD,
        "cs",
        &[
            ("zatáhni za páku|stiskni páku", "pull lever, push lever"),
            ("rozhlídni se|vyhoď rope", "look, drop rope"),
            (
                "podívej se pod páku|nakoukni do box",
                "look_under lever, examine box",
            ),
            ("utíkej na sever", "go north"),
        ],
    );
}

#[test]
fn what_worked_without_the_library_still_does() {
    check_in(
        WORLD,
        "en",
        &[
            ("twist lever|switch on lever", "rotate lever, rotate lever"),
            ("search desk|look under desk", "examine desk, examine desk"),
            ("jump", "go jump"),
            ("enter gate", "go north"),
            ("tell guard about fish", "ask guard fish"),
            ("north|ne|enter", "go north, !go northeast, !go in"),
        ],
    );
    let old = WORLD
        .replace("format = 2", "")
        .replace("about =", "title =");
    let old = &old[..old.find("[verbs.kick]").unwrap()];
    assert_eq!(tried(game(old, 0), "pull lever|steal gem|smell"), "");
}

#[test]
fn a_stock_reply_takes_a_turn_and_a_world_may_replace_it() {
    let mut game = game(WORLD, 0);
    let mut expected = game.progress.state.clone();
    expected.hero.turns += 1;
    assert_eq!(
        game.send("pull lever").text(),
        "You tug at the lever, to no effect.\n"
    );
    assert!(game.progress.state == expected);
    assert!(says("burn rope with torch").ends_with("rope.\nIt smoulders."));
    assert_eq!(says("boot desk"), "Ouch.");
    assert_eq!(says("kick desk"), "Ouch.");
    assert_eq!(says("kick"), "You kick the air.");
}

#[test]
fn only_the_verbs_in_use_are_offered() {
    let game = game(WORLD, 0);
    let actions = game.actions().into_iter();
    let stock = actions.filter(|action| action.verb.stock().is_some());
    assert_eq!(
        Vec::from_iter(stock.filter_map(|action| game.command(action))),
        ["burn rope with torch", "show rope to guard"]
    );
    assert!(says("help").contains("Also in this game: twist, burn, boot, show."));
}

#[test]
fn oops_corrects_the_word_that_failed() {
    check_in(
        WORLD,
        "en",
        &[
            ("take the gxm|oops gem", "take gem box"),
            ("tkae gem|oops tak|o take", "take gem box"),
            ("put rope in the bxo|oops, box", "put rope box"),
            ("take gxm|wait|oops gem", "wait"),
            ("take gxm|oops oops|oops oops gem", ""),
        ],
    );
    check_in(
        WORLD,
        "cs",
        &[("zatáhni za pkáu|oprava páku", "pull lever")],
    );
}

#[test]
fn exits_about_and_version_take_no_turn() {
    assert!(says("exits").contains("northeast"));
    assert_eq!(says("north|exits"), "You see no way out.");
    assert_eq!(says("about"), "Written on a train.");
    assert!(says("version").contains(env!("CARGO_PKG_VERSION")));
    let mut played = game(WORLD, 0);
    played.send("exits. about. version. oops");
    assert_eq!(played.progress.state.hero.turns, 0);

    let own = format!("{WORLD}own = {{ instead = 'about', say = 'Mine.' }}\n[verbs.about]");
    assert_eq!(game(&own, 0).send("about").text(), "Mine.\n");
    let more = format!("{WORLD}[verbs.about]\nwords = ['blurb']");
    assert_eq!(game(&more, 0).send("blurb").text(), "Written on a train.\n");
}

#[test]
fn the_commands_of_a_world_of_format_1_play_the_same_in_format_2() {
    let mut compared = 0;
    for seed in 0..150 {
        let text = small_world(seed).0.replace("pray", "eat");
        let start = |text: &str| Game::new(&World::from_source("test.toml", text).ok()?, seed);
        let is_comparable = !text.contains("format = 2") && !text.contains("chance");
        let Some(mut old) = start(&text).filter(|_| is_comparable) else {
            continue;
        };
        let mut new = start(&format!("format = 2\n{text}")).expect(&text);
        let mut dice = Dice::new(seed);
        for _ in 0..25 {
            let actions = old.actions();
            if actions.is_empty() {
                break;
            }
            let line = old.command(actions[dice.index(actions.len())]).unwrap();
            let [_, _] = [&mut old, &mut new].map(|game| game.send(&line).text().len());
            assert_eq!(
                old.progress.state.hero, new.progress.state.hero,
                "{line}\n{text}"
            );
            assert_eq!(
                (old.bag(), old.here()),
                (new.bag(), new.here()),
                "{line}\n{text}"
            );
            compared += 1;
        }
    }
    assert!(compared > 500, "{compared}");
}
