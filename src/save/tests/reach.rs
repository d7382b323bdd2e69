//! After any edit, what the player could reach is still within reach, or they are told of it.

use std::collections::BTreeSet;

use super::*;
use crate::dice::{Dice, Roll};
use crate::world::Verb;

const CAVE: &str = r#"
id = "cave"
start = "ledge"
player.attack = 50
[rooms]
ledge = { description = "No way back up.", exits = { down = "cave" } }
cave = { description = "A cave.", exits = { east = "nook" } }
nook = { description = "A nook.", exits = { west = "cave" } }
[monsters]
troll = { attack = 1, health = 1, vigilance = 1, at = "cave" }
[items]
key = { at = "troll" }
pin = { at = "ledge" }
gem = { at = "nook" }
chest = { container = true, fixed = true, at = "cave" }
"#;
const STOW: [&str; 5] = [
    "take pin",
    "down",
    "attack troll",
    "take key",
    "put key and pin in chest",
];
const NO_CHEST: (&str, &str) = ("chest = {", "# {");

/// The save as the first release wrote it.
fn in_first_format(save: &str) -> String {
    let (head, things) = save.split_once("\n[items").unwrap();
    let without = |text: &str, key| {
        String::from_iter(
            text.split_inclusive('\n')
                .filter(|line| !line.starts_with(key)),
        )
    };
    let head = without(&without(head, "within_reach"), "came_from");
    format!(
        "{}\n[items{}",
        head.replace("format = 2", "format = 1"),
        without(things, "room")
    )
}

fn resumed(save: &str, edits: &[(&str, &str)]) -> Game {
    let mut game = game_on(&Arc::default(), &edited(CAVE, edits), &[]);
    game.restore(save).unwrap();
    game
}

#[test]
fn what_lay_in_a_deleted_place_goes_neither_into_the_dead_nor_behind_the_player() {
    let in_nook = [&STOW[..4], &["east", "drop key and pin", "west"]].concat();
    let no_nook = [
        ("nook = {", "# {"),
        ("east = \"nook\"", ""),
        ("gem = {", "# {"),
    ];
    for (commands, edits) in [
        (&STOW[..], &[NO_CHEST][..]),
        (&STOW, &[("container = true, ", "")]),
        (&in_nook, &no_nook),
    ] {
        let save = save_after(CAVE, commands);
        for save in [in_first_format(&save), save] {
            let game = resumed(&save, edits);
            assert!(
                holds(&game, "key in cave and pin in cave"),
                "{edits:?}\n{save}"
            );
        }
    }
}

#[test]
fn the_contents_of_a_deleted_chest_stay_in_its_room() {
    let save = save_after(CAVE, &[&STOW[..], &["east"]].concat());
    assert!(holds(
        &resumed(&save, &[NO_CHEST]),
        "key in cave and player in nook"
    ));
    // The first format does not say where the chest was.
    let game = resumed(&in_first_format(&save), &[NO_CHEST]);
    assert!(holds(&game, "key in nook"));
    assert!(game.reply().text().contains("at your feet: key, pin."));
}

#[test]
fn what_was_left_is_brought_and_what_was_never_moved_is_named() {
    let save = save_after(CAVE, &STOW);
    let game = resumed(
        &save,
        &[("fixed = true", "fixed = true, locked = true, key = 'key'")],
    );
    assert!(game.here().contains(&"key") && game.reply().text().contains("at your feet: key"));
    let game = resumed(&save, &[("gem = { at = \"nook\"", "gem = { at = 'ledge'")]);
    assert!(holds(&game, "gem in ledge"));
    assert!(
        game.reply()
            .text()
            .contains("no longer within your reach: gem.")
    );
}

/// A world as its lines, each of which an edit draws again or deletes.
#[derive(Clone)]
struct Sketch {
    /// For each room, item and monster, the seed of its line. `None` once it is deleted.
    lines: Vec<(String, Option<u64>)>,
}

impl Sketch {
    fn new(dice: &mut Dice) -> Sketch {
        let ids = [("r", 5), ("i", 7), ("m", 1)].into_iter();
        let ids =
            ids.flat_map(|(sort, count)| (0..count).map(move |number| format!("{sort}{number}")));
        Sketch {
            lines: ids.map(|id| (id, Some(dice.die(1 << 30).into()))).collect(),
        }
    }

    fn edit(&mut self, dice: &mut Dice) {
        let index = 1 + dice.index(self.lines.len() - 1);
        self.lines[index].1 = (dice.die(2) == 1).then(|| dice.die(1 << 30).into());
    }

    /// One of the ids, or the start if that is deleted.
    fn pick<'a>(&self, dice: &mut Dice, ids: &[&'a str]) -> &'a str {
        let id = ids[dice.index(ids.len())];
        let is_deleted = self
            .lines
            .iter()
            .any(|line| line.0 == id && line.1.is_none());
        if is_deleted { "r0" } else { id }
    }

    fn line(&self, id: &str, dice: &mut Dice) -> String {
        const ROOMS: [&str; 5] = ["r0", "r1", "r2", "r3", "r4"];
        let [one, two, three] = [(); 3].map(|()| self.pick(dice, &ROOMS));
        let key = Some(self.pick(dice, &["i3", "i4"])).filter(|&key| key != "r0");
        let lock = key.map_or("locked = true".into(), |key| {
            format!("locked = true, key = '{key}'")
        });
        let mut pick = |options: &[&str]| options[dice.index(options.len())].to_owned();
        match id.as_bytes() {
            [b'r', _] => format!(
                "rooms.{id} = {{ description = 'Here.', dark = {}, exits = {{ west = '{one}', east = {{ to = '{two}', if = '{}' }}, up = {{ to = '{three}', door = 'to_{id}' }} }} }}\ndoors.to_{id} = {{ {} }}",
                pick(&["false", "false", "false", "true"]),
                pick(&["true", "true", "false"]),
                pick(&["", &lock])
            ),
            [b'm', _] => format!(
                "monsters.{id} = {{ attack = 0, health = 1, vigilance = 20, at = '{one}' }}"
            ),
            [_, b'0'..=b'2'] => format!(
                "items.{id} = {{ at = '{one}', {} }}",
                pick(&[
                    "container = true",
                    "container = true, fixed = true",
                    "surface = true",
                    "value = 1",
                    &format!("container = true, {lock}")
                ])
            ),
            _ => format!(
                "items.{id} = {{ {}, at = '{}' }}",
                pick(&[
                    "value = 1",
                    "value = 1",
                    "value = 1",
                    "light = true",
                    "fixed = true"
                ]),
                self.pick(dice, &[one, two, "r0", "m0", "i0", "player"])
            ),
        }
    }

    /// `None` if the lines make no world.
    fn game(&self) -> Option<Game> {
        let lines = self
            .lines
            .iter()
            .filter_map(|(id, seed)| Some(self.line(id, &mut Dice::new((*seed)?))));
        let toml = format!(
            "start = 'r0'\nplayer.attack = 9\n{}",
            Vec::from_iter(lines).join("\n")
        );
        Game::new(&crate::World::from_source("sketch.toml", &toml).ok()?, 1)
    }
}

/// By real play: goes to each room that an exit has led to, and opens and takes all that it can.
fn gathered(game: &Game) -> BTreeSet<String> {
    let mut game = game.clone();
    let mut rooms = vec![game.view().here()];
    loop {
        let before = (rooms.len(), game.progress.state.clone());
        for room in rooms.clone() {
            game.progress.state.hero.room = room;
            for action in game.actions() {
                if [Verb::OPEN, Verb::TAKE, Verb::ATTACK].contains(&action.verb) {
                    game.apply(action);
                } else if action.verb == Verb::GO {
                    game.apply(action);
                    let reached = std::mem::replace(&mut game.progress.state.hero.room, room);
                    rooms.extend((!rooms.contains(&reached)).then_some(reached));
                }
            }
        }
        game.progress.state.hero = before.1.hero;
        if (rooms.len(), &game.progress.state) == (before.0, &before.1) {
            let things = game.view().world.things.iter();
            let at_hand = things.filter(|&(id, _)| game.view().is_at_hand(id));
            return at_hand.map(|(_, thing)| thing.id.to_string()).collect();
        }
    }
}

#[test]
fn no_random_edit_takes_a_thing_out_of_reach_unannounced() {
    let (mut edits, mut announced) = (0, 0);
    for seed in 0..150 {
        let mut dice = Dice::new(seed);
        let sketch = Sketch::new(&mut dice);
        let Some(mut game) = sketch.game() else {
            continue;
        };
        for _ in 0..60 {
            let mut actions = game.actions();
            actions.retain(|action| {
                [Verb::GO, Verb::TAKE, Verb::PUT, Verb::DROP].contains(&action.verb)
            });
            _ = (!actions.is_empty()).then(|| game.apply(actions[dice.index(actions.len())]));
        }
        let (save, before) = (game.save(), gathered(&game));
        let is_fixed = |id: &str| {
            let world = game.view().world;
            world.things[world.entity(id).unwrap().thing().unwrap()].fixed
        };
        for _ in 0..4 {
            let mut edited = sketch.clone();
            (0..dice.die(3)).for_each(|_| edited.edit(&mut dice));
            let Some(mut later) = edited.game() else {
                continue;
            };
            later.restore(&save).unwrap();
            let news = later.reply().text().split("\n\n").next().unwrap();
            for id in before
                .difference(&gathered(&later))
                .filter(|id| !is_fixed(id))
            {
                assert!(news.contains(id), "{seed}: {id}\n{news}\n{save}");
                announced += 1;
            }
            edits += 1;
        }
    }
    assert!(edits > 300 && announced > 100, "{edits} {announced}");
}
