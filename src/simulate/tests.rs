//! The bots in small worlds whose right answers are plain.

use super::*;
use crate::simulate::statistics::Merge;
use crate::testing::{self, Features, random_world};
use crate::world::Id;
use crate::{Game, Outcome, World};

fn play(world: &World, bot: Bot, games: Range<u64>, most_steps: u64) -> Summary {
    let game = Game::new(world, 0).unwrap();
    let simulation = Simulation {
        world: game.view().world,
        bot,
        seed: 7,
        most_steps,
    };
    simulation.play(games)
}

fn careful(toml: &str, games: u64) -> Summary {
    play(&testing::world(toml), Bot::Careful, 0..games, 500)
}

fn wins(summary: &Summary) -> u64 {
    summary.won.values().sum()
}

/// A treasure hunt whose `cave` is left for the test to write.
const HUNT: &str = "start = 'mouth'
    rooms.mouth = { description = '.', exits = { out = 'home', north = 'cave' } }
    rooms.home = { description = '.', ending = 'win' }
    ";

#[test]
fn a_bots_game_is_the_game_of_its_seed() {
    let world = World::bundled("pyramid").unwrap();
    for number in 0..50 {
        let seed = derived_seed(7, number);
        let (mut game, mut dice) = (
            Game::new(&world, seed).unwrap(),
            Dice::new(derived_seed(seed, 0)),
        );
        let mut steps = 0;
        while game.outcome().is_none() {
            let actions = game.actions();
            game.apply(actions[dice.index(actions.len())]);
            steps += 1;
        }
        let summary = play(&world, Bot::Random, number..number + 1, u64::MAX);
        assert_eq!(
            (summary.steps, summary.scores.mean()),
            (steps, game.score() as f64)
        );
        assert_eq!(wins(&summary) == 1, game.outcome() == Some(Outcome::Win));
    }
}

#[test]
fn every_game_of_any_world_is_counted_once_however_they_are_split() {
    for seed in 0..40 {
        let world = testing::world(&random_world(seed, Features::Puzzles));
        for bot in Bot::ALL {
            let whole = play(&world, bot, 0..3, 100);
            let mut parts = Summary::default();
            parts.merge(play(&world, bot, 0..1, 100));
            parts.merge(play(&world, bot, 1..3, 100));
            assert_eq!(parts, whole, "world {seed}");
            let others: u64 = whole.losses.values().chain(whole.unfinished.values()).sum();
            assert_eq!(wins(&whole) + others, 3, "world {seed}");
        }
    }
}

#[test]
fn the_careful_bot_cannot_tell_two_doors_apart() {
    let summary = careful(
        "start = 'hall'
        rooms.hall = { description = '.', exits = { east = 'lady', west = 'tiger' } }
        rooms.lady = { description = '.', ending = 'win' }
        rooms.tiger = { description = '.', ending = 'lose' }",
        1000,
    );
    // Four standard deviations are 63.
    assert!(wins(&summary).abs_diff(500) < 63, "{summary:?}");
}

#[test]
fn the_careful_bot_trades_up_to_the_best_load_and_leaves() {
    let summary = careful(
        &format!(
            "{HUNT}player.capacity = 10
            rooms.cave = {{ description = '.', exits = {{ south = 'mouth', north = 'vault' }} }}
            rooms.vault = {{ description = '.', exits.south = 'cave' }}
            items.pot = {{ value = 5, weight = 6, at = 'cave' }}
            items.ring = {{ value = 20, weight = 1, at = 'cave' }}
            items.idol = {{ value = 90, weight = 9, at = 'vault' }}
            items.anvil = {{ value = 999, weight = 11, at = 'vault' }}"
        ),
        5,
    );
    assert_eq!(summary.won, [(110, 5)].into());
}

#[test]
fn the_careful_bot_goes_home_the_way_it_came() {
    let summary = careful(
        &format!(
            "{HUNT}player.capacity = 10
            rooms.cave = {{ description = '.', exits = {{ down = 'pit', south = 'mouth' }} }}
            rooms.pit = {{ description = '.', ending = 'lose' }}
            items.idol = {{ value = 90, weight = 9, at = 'cave' }}"
        ),
        20,
    );
    assert_eq!(summary.won, [(90, 20)].into());
}

#[test]
fn the_careful_bot_takes_the_better_weapon_and_rests_between_fights() {
    // With the axe each guard strikes twice for 3, so a health of 10 lasts for one fight only.
    let guard = "attack = 3, vigilance = 20, health = 8";
    let summary = careful(
        &format!(
            "start = 'a'
            player.health = 10
            rooms.a = {{ description = '.', exits.north = 'b' }}
            rooms.b = {{ description = '.', exits.north = 'c' }}
            rooms.c = {{ description = '.', exits.north = 'd' }}
            rooms.d = {{ description = '.', ending = 'win' }}
            weapons.stick = {{ attack = 2, at = 'a' }}
            weapons.axe = {{ attack = 4, at = 'a' }}
            monsters.first = {{ {guard}, at = 'b' }}
            monsters.second = {{ {guard}, at = 'c' }}"
        ),
        20,
    );
    assert_eq!(wins(&summary), 20);
}

#[test]
fn the_careful_bot_comes_back_with_a_key_and_a_light() {
    let summary = careful(
        "start = 'hall'
        variables.pulled = false
        rooms.hall = { description = '.', exits = { down = 'cellar', east = 'shed', north = { to = 'study', door = 'gate' } } }
        rooms.cellar = { description = '.', dark = true, exits.up = 'hall' }
        rooms.shed = { description = '.', exits = { west = 'hall', east = { to = 'free', if = 'pulled', hidden = true } } }
        rooms.study = { description = '.', exits.south = 'hall' }
        rooms.free = { description = '.', ending = 'win' }
        doors.gate = { locked = true, key = 'key' }
        items.box = { container = true, open = false, fixed = true, at = 'shed' }
        items.lamp = { light = true, at = 'box' }
        items.key.at = 'cellar'
        items.lever = { scenery = true, at = 'study' }
        verbs.pull = {}
        rules.pull_lever = { instead = 'pull lever', say = 'Click.', do = ['pulled = true'] }",
        20,
    );
    assert_eq!(wins(&summary), 20);
}

#[test]
fn the_careful_bot_hangs_up_its_cloak() {
    let summary = play(&World::bundled("cloak").unwrap(), Bot::Careful, 0..20, 500);
    assert_eq!(summary.won, [(2, 20)].into());
}

#[test]
fn what_was_never_reached_is_known_and_only_the_careful_bot_gives_up() {
    let world = testing::world(
        "start = 'cell'
        rooms.cell = { description = '.', exits.north = { to = 'free', if = 'turns < 0' } }
        rooms.free = { description = '.', ending = 'win' }
        rules.sigh = { after = 'start', say = 'Alas.' }
        rules.cheer = { after = 'enter free', say = 'At last.' }",
    );
    let [careful, random] = Bot::ALL.map(|bot| play(&world, bot, 0..2, 300));
    assert_eq!(random.steps, 600);
    assert!(careful.steps < 100);
    for summary in [careful, random] {
        assert_eq!(summary.unfinished, [(Id::new(0), 2)].into());
        assert_eq!(summary.reached_rooms, vec![true, false].into());
        assert_eq!(summary.reached_rules, vec![true, false].into());
    }
}

#[test]
fn quartiles_count_games_and_not_distinct_scores() {
    let summary = Summary {
        won: [(1, 3), (5, 1), (7, 1), (8, 2), (90, 2)].into(),
        ..Summary::default()
    };
    assert_eq!(summary.quartiles_of_wins(), Some([1, 1, 7, 8, 90]));
    assert_eq!(Summary::default().quartiles_of_wins(), None);
}

#[test]
fn the_careful_bot_lights_its_torch_and_takes_the_boat() {
    let summary = careful(include_str!("../../tests/frozen/world-2-things.toml"), 40);
    assert!(wins(&summary) >= 20, "{summary:?}");
}
