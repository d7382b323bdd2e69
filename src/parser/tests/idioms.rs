//! What players say besides.

use super::*;

#[test]
fn what_newcomers_say() {
    check(
        "en",
        &[
            (
                "get out of here|leave the hall|go out of the hall",
                "!go out, !go out, !go out",
            ),
            ("leave|south", "go south"),
            ("get out|xyzzy", "go xyzzy"),
            ("get in|get into the chest", "!go in, !go in"),
            ("get out the gem|leave the gem", "take gem chest, drop gem"),
            (
                "get gem out|put it back in the chest",
                "take gem chest, put gem chest",
            ),
            (
                "remove the gem from the chest|put it on the floor",
                "take gem chest, drop gem",
            ),
            ("pick the mask off the floor", "take mask"),
            ("počkej a čekej", "wait, wait"),
            ("drop hat here", "unwear hat, drop hat"),
            (
                "take a look|look north|x room|look around the hall|where am I?",
                "look, look, look, look, look",
            ),
            ("have a look at the mask|take a rest", "examine mask, rest"),
            (
                "go back|to the south|go back|back",
                "go south, go north, go south",
            ),
            ("take mask|give it to him", "take mask, give mask scribe"),
            ("take mask|ask him about past", "take mask, ask scribe past"),
            (
                "talk to sova|past|jump|mask",
                "talk scribe, ask scribe past",
            ),
            ("past|take r|take quit|have treasure", ""),
        ],
    );
    check(
        "cs",
        &[
            (
                "na jih|vrať se|jdi směrem k jihu",
                "go south, go north, go south",
            ),
            ("polož klíč na zem|podívej se kolem", "drop iron, look"),
            ("vrať klíč zpátky do truhly", "put iron chest"),
        ],
    );
    for (idiom, command) in [
        ("take inventory", "i"),
        ("check my inventory", "i"),
        ("inventory please", "i"),
        ("show the map", "map"),
        ("quit game", "quit"),
    ] {
        assert_eq!(
            start("en").send(idiom).text(),
            start("en").send(command).text()
        );
    }
}

#[test]
fn an_idiom_yields_to_a_thing_of_the_world() {
    let world = "start = 'hall'\nrooms.hall.description = 'A hall.'
        items = { inventory.at = 'hall', map = {} }";
    let mut game = game(world, 0);
    assert_eq!(game.send("read map").text(), "You see no \"map\" here.\n");
    game.send("take inventory");
    assert_eq!(game.bag(), ["inventory"]);
}

#[test]
fn a_turn_of_phrase_yields_to_the_words_of_the_world() {
    let world = "start = 'hall'
        rooms.hall = { name = 'Front room', description = '.', exits.south = 'yard' }
        rooms.yard = { description = '.', exits.north = 'hall' }
        rooms.shed = { name = 'Away room', description = '.' }
        items.near = { name = 'front key', at = 'hall' }
        items.far = { name = 'back key', at = 'shed' }
        items.bed = { name = 'soft ground', container = true, at = 'shed' }
        items.box = { container = true, at = 'hall' }
        items.seed.at = 'player'
        characters.doc = { at = 'hall', topics.health.say = 'Eat apples.' }
        verbs.lie.default = 'You fib.'";
    let last_reply = |lines: &str| {
        let mut game = game(world, 0);
        let replies = lines.split('|').map(|line| game.send(line).clone());
        replies.last().unwrap()
    };
    for lines in [
        "take back key",
        "take the back key",
        "south|go to away room",
        "put seed in soft ground",
        "lie down",
    ] {
        assert_eq!(
            last_reply(lines).events()[0].kind(),
            "not_understood",
            "{lines}"
        );
    }
    for lines in [
        "put seed back in the box",
        "take back the key",
        "put seed on the floor",
    ] {
        assert_eq!(last_reply(lines).events()[0].kind(), "did", "{lines}");
    }
    assert!(
        last_reply("talk to doc|health")
            .text()
            .contains("Eat apples.")
    );
}
