//! The commands that `help` tells of.

use super::*;

#[test]
fn synonyms_short_forms_and_small_words() {
    for line in [
        "take mask",
        "get the mask",
        "pick up mask",
        "pick the mask up",
        "  TAKE   A  Mask. ",
        "please take \"mask\"",
        "vezmi masku",
    ] {
        check("en", &[(line, "take mask")]);
    }
    check(
        "en",
        &[
            (
                "x mask|read mask|look at mask|look in chest",
                "examine mask, examine mask, examine mask, examine chest",
            ),
            ("l|z|look around", "look, wait, look"),
            (
                "take off hat|put on hat|take hat off|put the hat on",
                "unwear hat, wear hat, unwear hat, wear hat",
            ),
            ("put iron key down", "drop iron"),
            (
                "put iron in chest|take iron from chest|hang iron on chest|take iron out of the chest",
                "put iron chest, take iron chest, put iron chest, take iron chest",
            ),
            ("put iron chest", "put iron chest"),
            ("hang iron up on the chest", "put iron chest"),
            ("drop iron into chest", "put iron chest"),
            ("unlock gate with key", "unlock gate iron"),
            (
                "tug at mask|pull|pull mask with hat",
                "pull mask, pull, pull mask hat",
            ),
        ],
    );
}

#[test]
fn ways_out() {
    check(
        "en",
        &[
            ("s", "go south"),
            ("go to the south", "go south"),
            (
                "se|go north-east|in|go out",
                "!go southeast, !go northeast, !go in, !go out",
            ),
            ("xyzzy|go xyzzy", "go xyzzy, !go xyzzy"),
            (
                "oak door|s|go door|s|enter oak door",
                "go oak door, go south, go oak door, go south, go oak door",
            ),
            ("?!|s|go ?!", "go ?!, go south, go ?!"),
            ("go through gate", "unlock gate iron, open gate, go north"),
            ("go|south", "go south"),
        ],
    );
    check(
        "cs",
        &[
            ("s", "unlock gate iron, open gate, go north"),
            ("jdi na jih", "go south"),
            ("z|JDI VYCHOD", "!go west, !go east"),
            ("jdi do chodby", "go oak door"),
            ("vejdi do chodby", "go oak door"),
        ],
    );
}

#[test]
fn go_to_walks_only_to_visited_rooms() {
    check(
        "en",
        &[
            ("go to shed", ""),
            (
                "xyzzy|e|go to the great hall",
                "go xyzzy, go east, go west, go south",
            ),
        ],
    );
    check("cs", &[("xyzzy|jdi do velké síně", "go xyzzy, go south")]);
}

#[test]
fn several_things_and_several_commands() {
    check(
        "en",
        &[
            (
                "take mask and coin, gem",
                "take mask, take coin1, take gem chest",
            ),
            ("take salt and pepper", "take spice"),
            ("take coins", "take coin1, take coin2"),
            (
                "take all",
                "take brass, take key, !take anvil, take mask, take coin1, take coin2, take spice, take gem chest, take dagger",
            ),
            (
                "take all but keys, anvil, coins and salt",
                "take mask, take gem chest, take dagger",
            ),
            ("take all from chest", "take gem chest"),
            ("drop all except hat", "drop iron"),
            (
                "take mask. wear it then x it, look and wait",
                "take mask, wear mask, examine mask, look, wait",
            ),
            ("take mask, and then wait", "take mask, wait"),
            (
                "take mask and coin|drop them",
                "take mask, take coin1, drop mask, drop coin1",
            ),
            ("take anvil. take mask", "!take anvil"),
            ("take blorb. take mask", ""),
            ("s. n", "go south"),
            ("take coin|g|again", "take coin1, take coin2, !take coin1"),
            ("x Dr. Sova. wait", "examine scribe, wait"),
        ],
    );
    let mut game = start("en");
    game.send("drop all");
    assert_eq!(
        game.send("drop all").text(),
        "There is nothing to do that with.\n"
    );
}

#[test]
fn a_doubt_is_a_question_that_one_word_answers() {
    check(
        "en",
        &[
            ("take key", ""),
            ("take key|brass", "take brass"),
            ("take key|the silver one", "take key"),
            ("take key|2", "take key"),
            ("take key|look|brass", "look"),
            ("take key and mask|silver", "take key, take mask"),
            ("drop key", "drop iron"),
            ("take #key", "take key"),
            ("take|mask", "take mask"),
            ("take|key|brass", "take brass"),
            ("take|s", "go south"),
            ("x|south", "go south"),
            ("put iron|chest", "put iron chest"),
            ("put iron in|the chest", "put iron chest"),
            ("ask sova|past", "ask scribe past"),
        ],
    );
    assert_eq!(start("en").send("take").text(), "Take what?\n");
    assert_eq!(
        start("en").send("take key").text(),
        "Which do you mean?\n1. brass key (weight: 0)\n2. silver key (weight: 0)\n"
    );
}

#[test]
fn examining_oneself_shows_the_player() {
    let mut game = start("en");
    assert_eq!(
        game.send("x me").text().to_owned(),
        game.send("info").text()
    );
}

#[test]
fn the_small_words_of_another_language_hide_no_name() {
    let world = "start = 'hall'\nrooms.hall.description = 'A hall.'
        characters.anna = { at = 'hall', topics.pro = { say = 'Quite.' } }
        [items]
        capsule = { at = 'hall', name = 'escape pod', container = true }
        card = { at = 'hall', name = 'big ten' }
        bag = { at = 'hall', name = 'pak' }";
    let mut game = game(world, 0);
    for line in [
        "take ten",
        "take pak",
        "put ten in pod",
        "take pod",
        "ask anna about pro",
    ] {
        let reply = game.send(line);
        assert!(
            reply.events().iter().any(|event| event.kind() == "did"),
            "{line}: {}",
            reply.text()
        );
    }
}

#[test]
fn the_only_place_to_put_a_thing_goes_without_saying() {
    let world = "start = 'hall'\nrooms.hall.description = 'A hall.'
        items = { cloak.at = 'player', hook = { at = 'hall', surface = true } }";
    assert!(
        game(world, 0)
            .send("put cloak")
            .text()
            .contains("on the hook")
    );
}

#[test]
fn only_the_words_that_failed_are_quoted() {
    for line in [
        "drop treasure in chest",
        "give sova treasure",
        "take treasure from chest",
    ] {
        assert_eq!(
            start("en").send(line).text(),
            "You see no \"treasure\" here.\n",
            "{line}"
        );
    }
}

#[test]
fn characters() {
    check(
        "en",
        &[
            ("give iron to sova", "give iron scribe"),
            ("give iron", "give iron scribe"),
            ("feed sova|iron", "give iron scribe"),
            ("give sova the iron key", "give iron scribe"),
            ("talk to sova|talk", "talk scribe, talk scribe"),
            (
                "ask sova about the treasure|ask about past|talk to sova about past",
                "ask scribe treasure, ask scribe past, ask scribe past",
            ),
            (
                "ask sova about weather|ask sova about mask",
                "!ask scribe, !ask scribe mask",
            ),
        ],
    );
}

#[test]
fn czech_cases_need_no_aliases() {
    check(
        "cs",
        &[
            (
                "vezmi dýku|vezmi masku|polož masku",
                "take dagger, take mask, drop mask",
            ),
            (
                "odemkni bránu klíčem|ZAMKNI BRANU ZELEZNYM KLICEM",
                "unlock gate iron, lock gate iron",
            ),
            (
                "vezmi masku a minci|polož je",
                "take mask, take coin1, drop mask, drop coin1",
            ),
            ("vezmi masku a nasaď si ji", "take mask, wear mask"),
            (
                "dej klíč do truhly|vezmi železný klíč z truhly|dej klíč písaři",
                "put iron chest, take iron chest, give iron scribe",
            ),
            ("dej písaři klíč", "give iron scribe"),
            (
                "vezmi masku|dej písaři masku",
                "take mask, give mask scribe",
            ),
            (
                "zeptej se písaře na minulost|promluv s písařem",
                "ask scribe past, talk scribe",
            ),
            ("vezmi klíč|mosazný", "take brass"),
            ("take dagger", "take dagger"),
        ],
    );
}

#[test]
fn suggestions_give_nothing_away() {
    let reply = |line| start("en").send(line).text().to_owned();
    assert!(reply("tkae mask").ends_with("Did you mean \"take\"?\n"));
    assert!(!reply("bake").contains("Did you mean"));
    assert!(reply("take daggre").ends_with("Did you mean \"dagger\"?\n"));
    assert!(reply("go nroth").ends_with("Did you mean \"north\"?\n"));
    assert_eq!(reply("take treasrue"), "You see no \"treasrue\" here.\n");
    assert_eq!(reply("take treasure"), "You see no \"treasure\" here.\n");
    assert!(
        !reply("pluhg").contains("plugh")
            && !reply("help").contains("plugh")
            && reply("help").contains("pull")
    );
}

#[test]
fn completion_offers_verbs_and_then_what_is_in_sight() {
    let game = start("cs");
    let complete = |before, partial| {
        game.parser()
            .completions(game.moment().voice(), before, partial)
    };
    assert_eq!(complete("", "odem"), ["odemkni", "odemknout"]);
    assert_eq!(complete("vezmi ", "dy"), ["dýka"]);
    assert_eq!(complete("vezmi ", "trea"), [""; 0]);
}

#[test]
fn both_means_each_that_fits() {
    let keys = "take brass, take key";
    for lines in [
        "take both keys",
        "take both of the keys",
        "take every key",
        "take key|both",
        "take key|all of them",
    ] {
        check("en", &[(lines, keys)]);
    }
    check(
        "en",
        &[
            (
                "take coins|drop both",
                "take coin1, take coin2, drop coin1, drop coin2",
            ),
            (
                "take brass|drop both keys",
                "take brass, drop iron, drop brass",
            ),
            ("take both", ""),
        ],
    );
    check(
        "cs",
        &[
            ("vezmi obě mince", "take coin1, take coin2"),
            ("vezmi klíč|oba", keys),
        ],
    );
}

#[test]
fn a_doubtful_topic_is_a_question_that_keeps_secrets() {
    let world = "start = 'hall'\nrooms.hall.description = 'A hall.'
        [characters.anna]
        at = 'hall'
        topics.old_mill.say = 'Burnt.'
        topics.old_crime = { say = 'Hush.', hidden = true }
        topics.old_debt = { say = 'Paid.', if = 'false' }
        topics.old_well.say = 'Dry.'";
    let mut game = game(world, 0);
    for (answer, reply) in [("well", "Dry.\n"), ("1", "Burnt.\n")] {
        let question = game.send("ask anna about old").text();
        assert_eq!(question, "Which do you mean?\n1. old mill\n2. old well\n");
        assert_eq!(game.send(answer).text(), reply);
        assert_eq!(game.send("again").text(), reply);
    }
}

#[test]
fn a_command_may_follow_a_restart() {
    let lines = "take mask|restart. take mask|restart 5 then take mask|restart x. take mask";
    assert_eq!(tried(start("en"), lines), "take mask, take mask, take mask");
}
