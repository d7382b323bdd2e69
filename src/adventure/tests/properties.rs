//! What must hold after every turn of random play in random worlds.

use crate::Game;
use crate::adventure::{Load, Place, View};
use crate::dice::{Dice, Roll};
use crate::testing::{Features, GADGET_SEEDS, LOGIC_SEEDS, game, random_world, small_world};
use crate::world::ThingId;

/// Works the derived lists and totals out afresh from each thing's place.
fn check(view: View<'_>, features: Features) {
    let (world, state) = (view.world, view.state);
    let at = |place: Place| {
        Vec::from_iter(
            world
                .things
                .ids()
                .filter(|&thing| state.thing(thing).place == place),
        )
    };
    let places = world
        .rooms
        .ids()
        .map(Place::Room)
        .chain(world.things.ids().map(Place::Inside))
        .chain([Place::Player]);
    for place in places {
        assert_eq!(
            Vec::from_iter(state.things_at(place)),
            at(place),
            "{place:?}"
        );
    }
    for thing in world.things.ids() {
        assert!(
            state.holders(thing).nth(world.things.len()).is_none(),
            "{thing:?} is inside itself"
        );
        assert_eq!(
            view.is_in_sight(thing),
            view.things_in_sight().contains(&thing)
        );
        assert!(!state.thing(thing).worn || state.thing(thing).place == Place::Player);
        assert!(!(state.thing(thing).open && state.thing(thing).locked));
    }
    for room in world.rooms.ids() {
        let monsters = at(Place::Room(room))
            .into_iter()
            .filter(|&thing| world.things[thing].monster().is_some());
        assert_eq!(
            Vec::from_iter(monsters),
            Vec::from_iter(state.monster_in(room))
        );
    }
    let weapons = Vec::from_iter(
        at(Place::Player)
            .into_iter()
            .filter(|&thing| world.things[thing].weapon().is_some()),
    );
    let total = |number: &dyn Fn(ThingId) -> u32| {
        world
            .things
            .ids()
            .filter(|&thing| state.is_carried(thing))
            .map(|thing| i64::from(number(thing)))
            .sum()
    };
    let load = Load {
        weight: total(&|thing| world.things[thing].weight),
        value: total(&|thing| world.things[thing].value),
        armour: total(&|thing| {
            world.things[thing]
                .clothing
                .filter(|_| state.thing(thing).worn)
                .map_or(0, |clothing| clothing.defence)
        }),
        weapon: weapons.first().copied(),
    };
    assert_eq!((*state.load(), weapons.len() <= 1), (load, true));
    assert!(
        state.hero.health <= state.hero.max_health.into()
            && (state.hero.health > 0 || state.hero.ending.is_some())
    );
    if features == Features::Basic {
        assert!(state.capacity_left() >= 0, "the bag is overfilled");
        assert!(
            at(Place::Offstage)
                .into_iter()
                .all(|thing| state.thing(thing).dead),
            "a thing is lost"
        );
    }
}

fn for_random_games(seeds: std::ops::Range<u64>, mut test: impl FnMut(Game, Features, &mut Dice)) {
    for seed in seeds {
        let features = if seed % 3 == 0 {
            Features::Basic
        } else {
            Features::Puzzles
        };
        let family = if seed % 6 == 1 {
            LOGIC_SEEDS
        } else {
            GADGET_SEEDS
        };
        let logical = Some(small_world(family + seed).0)
            .filter(|text| seed % 3 == 1 && crate::World::from_source("test.toml", text).is_ok());
        let toml = logical.unwrap_or_else(|| random_world(seed, features));
        let played = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
            test(game(&toml, seed), features, &mut Dice::new(seed))
        }));
        assert!(played.is_ok(), "seed {seed}:\n{toml}");
    }
}

#[test]
fn no_thing_is_lost_or_doubled_and_the_totals_stay_true() {
    let mut steps = 0;
    for_random_games(0..240, |mut game, features, dice| {
        for _ in 0..60 {
            check(game.view(), features);
            let actions = game.actions();
            assert_eq!(actions.is_empty(), game.outcome().is_some());
            steps +=
                usize::from(!actions.is_empty() && game.apply(actions[dice.index(actions.len())]));
        }
    });
    assert!(steps > 5_000, "only {steps} steps were played");
}

#[test]
fn typing_a_listed_action_does_what_applying_it_does_and_undo_takes_it_back() {
    for_random_games(1000..1090, |mut game, features, dice| {
        game.set_language(if dice.die(2) == 1 { "en" } else { "cs" });
        let mut past = Vec::new();
        for _ in 0..40 {
            if game.outcome().is_some() {
                break;
            }
            let actions = game.actions();
            let action = actions[dice.index(actions.len())];
            let (mut applied, command) = (game.clone(), game.command(action).unwrap());
            applied.apply(action);
            past.push(game.progress.clone());
            let before = game.progress.state.mark();
            let reply = game.send(&command).text().to_owned();
            assert!(
                game.progress == applied.progress,
                "`{command}` is not {action:?}:\n{reply}"
            );
            // A free verb may leave nothing to undo.
            if game.progress.state.mark() == before {
                past.pop();
            }
        }
        while let Some(earlier) = past.pop() {
            game.send("undo");
            assert!(game.progress == earlier);
            check(game.view(), features);
        }
    });
}

#[test]
fn no_jumble_of_words_breaks_a_game() {
    let words = "take drop put give ask go unlock wear poke vezmi polož dej jdi all but and then it them a the in to with about . , ? ' # \
        coin coins old key salt pepper friend news gate i0 i1 #i2 w1 m0 r1 north west s crawl 1 2 again undo both of back look have remove floor out klíčem \u{301} \0 ſ";
    let words = Vec::from_iter(words.split(' '));
    for_random_games(2000..2060, |mut game, features, dice| {
        for _ in 0..200 {
            let line = Vec::from_iter((0..dice.die(6)).map(|position| {
                // Most lines start with one of the thirteen verbs, to get past the first word.
                let choices = if position == 0 && dice.die(4) > 1 {
                    13
                } else {
                    words.len()
                };
                words[dice.index(choices)]
            }));
            game.send(&line.join(" "));
            if game.outcome().is_some() {
                game.send("undo");
            }
        }
        check(game.view(), features);
    });
}
