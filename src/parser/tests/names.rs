//! A name may hold any punctuation and any of the parser's own words.

use super::*;
use crate::dice::{Dice, Roll};

const HALL: &str = "start = 'hall'\nrooms.hall = { description = '.', exits.west = 'yard' }
    rooms.yard = { description = '.', exits.east = 'hall' }\n";

#[test]
fn a_stop_in_a_name_starts_no_command() {
    let world = format!(
        "{HALL}characters.doctor = {{ name = 'Dr. West', at = 'hall', topics.saint = {{ name = 'St. North', say = '.' }} }}
        characters.nurse = {{ name = 'Sr. Mary East', at = 'hall' }}
        characters.far = {{ name = 'Sr. Down', at = 'yard' }}
        items.card = {{ name = 'Acme Inc.', at = 'hall' }}
        items.wall = {{ name = 'west wall', at = 'hall', scenery = true }}"
    );
    check_in(
        &world,
        "en",
        &[
            ("look at Dr. West", "examine doctor"),
            ("x dr.west. west", "examine doctor, go west"),
            ("x Sr. East", "examine nurse"),
            ("x Sr. Down|x Dr. South|x Mr. West", ""),
            ("ask Dr. West about St. North", "ask doctor saint"),
            (
                "talk to Dr. West|St. North",
                "talk doctor, ask doctor saint",
            ),
            ("x|Dr. West", "examine doctor"),
            ("take Acme Inc. west", "take card, go west"),
            ("x Acme Inc. and Dr. West", "examine card, examine doctor"),
        ],
    );
}

#[test]
fn an_and_in_a_name_starts_no_list() {
    let snack = format!(
        "{HALL}[items]\nsnack = {{ name = 'slice of bread and butter', at = 'hall' }}\nknife.at = 'hall'\n"
    );
    check_in(
        &snack,
        "en",
        &[
            ("take bread and butter and knife", "take snack, take knife"),
            ("take knife, bread & butter", "take knife, take snack"),
            ("take butter and knife and bread", "take snack, take knife"),
            ("take all but bread and butter", "take knife"),
        ],
    );
    let spices = format!(
        "{HALL}[items]\nmix = {{ name = 'salt and pepper', at = 'hall' }}\nsalt.at = 'hall'\npepper.at = 'hall'
        mill = {{ name = 'pepper mill', at = 'hall' }}\nwall = {{ name = 'west wall', at = 'hall' }}"
    );
    check_in(
        &spices,
        "en",
        &[
            ("take salt and pepper", "take mix"),
            ("take pepper and salt", "take pepper, take salt"),
            ("take salt and pepper mill", "take salt, take mill"),
            ("take mill and west", "take mill, go west"),
            ("take mill and west wall", "take mill, take wall"),
        ],
    );
}

/// A name with one word of its own among stops, small words, verbs and directions.
fn random_name(dice: &mut Dice, own_word: &str) -> String {
    const PIECES: &str = "and then but all it them the a of in on with from to about under off up \
        down out west north n look take wait quit undo again both my back i pak kromě vše do na z s \
        to ho vezmi sever . , ! ? ; : & - ( ) \" ' / … Dr. St. 3.5";
    let pieces = Vec::from_iter(PIECES.split_whitespace());
    let mut parts = Vec::from_iter((0..dice.die(4)).map(|_| pieces[dice.index(pieces.len())]));
    parts.insert(dice.index(parts.len() + 1), own_word);
    let mut name = String::new();
    for part in parts {
        let clings = name.is_empty() || (".,!?;:".contains(part) && dice.die(3) > 1);
        name.extend([if clings { "" } else { " " }, part]);
    }
    name
}

#[test]
fn any_name_can_be_typed_anywhere() {
    for seed in 0..150 {
        let mut dice = Dice::new(seed);
        let [one, two, holder, person, topic, room] =
            ["fig", "plum", "crate", "Bert", "war", "Mews"]
                .map(|word| random_name(&mut dice, word));
        let world = format!(
            "languages = ['en', 'cs']\nstart = 'hall'
            rooms.hall = {{ description = '.', exits.west = 'yard' }}
            rooms.yard = {{ name = {room:?}, description = '.', exits.east = 'hall' }}
            items.t1 = {{ name = {one:?}, at = 'hall' }}
            items.t2 = {{ name = {two:?}, at = 'hall' }}
            items.t3 = {{ name = {holder:?}, at = 'hall', container = true }}
            characters.t4 = {{ name = {person:?}, at = 'hall', topics.t5 = {{ name = {topic:?}, say = '.' }} }}
            rules.gift = {{ after = 'give * t4', say = '.' }}"
        );
        let expected = "examine t1, wait, take t1, take t2, put t1 t3, give t2 t4, ask t4 t5, \
            go west, go east, go west";
        let english = format!(
            "examine {one} then wait|take {one} and {two}|put {one} in {holder}|give {two} to {person}|\
            ask {person} about {topic}|west. east|go to {room}"
        );
        let czech = format!(
            "prozkoumej {one} potom čekej|vezmi {one} a {two}|vlož {one} do {holder}|podej {two} pro {person}|\
            zeptej se {person} na {topic}|západ. východ|jdi do {room}"
        );
        check_in(&world, "en", &[(&english, expected)]);
        check_in(&world, "cs", &[(&czech, expected)]);
    }
}

#[test]
fn a_name_that_is_yet_to_be_learnt_names_nothing() {
    for (id, name) in [
        (
            "monk",
            "[{ if = 'met', text = 'Professor Moriarty' }, 'hooded monk']",
        ),
        (
            "moriarty",
            "[{ if = 'not met', text = 'hooded monk' }, 'Professor Moriarty']",
        ),
    ] {
        let world = format!(
            "{HALL}variables.met = false
            [characters.{id}]\nname = {name}\naliases = ['Moriarty', 'man']\nat = 'hall'
            topics.name = {{ say = '.', do = ['met = true'] }}"
        );
        let unmasked = format!("examine {id}, ask {id} name, examine {id}, examine {id}");
        check_in(
            &world,
            "en",
            &[
                ("x moriarty|x professor|talk to moriarty", ""),
                ("x man|ask monk about name|x moriarty|x monk", &unmasked),
            ],
        );
        assert_eq!(
            game(&world, 0).send("x moriarti").text(),
            "You see no \"moriarti\" here.\n"
        );
    }
}

#[test]
fn a_room_keeps_its_later_name_secret_too() {
    let world = "start = 'hall'\nvariables.known = false
        rooms.hall = { name = [{ if = 'known', text = 'Crypt' }, 'Cellar'], description = '.', exits.up = 'yard' }
        rooms.yard = { description = '.', exits.down = 'hall' }
        rules.learn = { after = 'wait', do = ['known = true'] }";
    check_in(
        world,
        "en",
        &[("u|go to crypt|z|go to crypt", "go up, wait, go down")],
    );
}

#[test]
fn one_topic_is_found_among_thousands() {
    let mut world = format!("{HALL}characters.anna.at = 'hall'\n");
    for number in 0..2000 {
        world += &format!("characters.anna.topics.old_tale_{number}.say = '.'\n");
    }
    check_in(
        &world,
        "en",
        &[(
            "ask anna about tale 1234|ask anna about #old_tale_7|ask anna about tale 2000",
            "ask anna old_tale_1234, ask anna old_tale_7, !ask anna",
        )],
    );
}
