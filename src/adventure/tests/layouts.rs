//! What is drawn at the start.

use std::collections::BTreeSet;

use super::*;
use crate::adventure::Layout;
use crate::dice::{Dice, Roll};
use crate::testing::{game, world};
use crate::world::Id;
use crate::{Game, World};

#[test]
fn health_and_capacity_are_drawn_apart_from_150_to_200() {
    let world = world("start = 'hall'\nrooms.hall.description = 'A hall.'");
    let heroes =
        Vec::from_iter((0..1500).map(|seed| Game::new(&world, seed).unwrap().progress.state.hero));
    assert_eq!(
        BTreeSet::from_iter(heroes.iter().map(|hero| hero.max_health)),
        (150..=200).collect()
    );
    assert_eq!(
        BTreeSet::from_iter(heroes.iter().map(|hero| hero.capacity)),
        (150..=200).collect()
    );
    assert!(
        heroes
            .iter()
            .all(|hero| hero.health == i64::from(hero.max_health))
    );
    assert!(
        heroes
            .iter()
            .filter(|hero| hero.capacity == hero.max_health)
            .count()
            < 100
    );
}

#[test]
fn draws_go_by_kind_and_then_by_the_file() {
    let things = "[weapons.axe]\nattack = 1\nat = ['hall', 'den']\n[items.b]\nat = ['hall', 'den']\n[items.a]\nat = ['hall', 'den']";
    assert_eq!(
        Rigged::start(&two_rooms(things), &[0, 1, 1]).game.here(),
        ["b"]
    );
    assert_eq!(
        Rigged::start(&two_rooms(things), &[1, 1, 0]).game.here(),
        ["axe"]
    );
}

#[test]
fn anywhere_is_neither_the_start_nor_an_ending() {
    let mut game = start("[rooms.attic]\ndescription = 'Cut off.'\n[items.coin]\nat = 'anywhere'");
    game.play("north", &[]);
    assert_eq!(game.game.here(), ["coin"]);
}

fn can_be_seated(lists: &[Vec<usize>], taken: u32) -> bool {
    let Some((first, rest)) = lists.split_first() else {
        return true;
    };
    first
        .iter()
        .any(|room| taken >> room & 1 == 0 && can_be_seated(rest, taken | 1 << room))
}

#[test]
fn monsters_are_placed_just_when_trying_every_way_can_place_them() {
    let mut dice = Dice::new(3);
    let mut verdicts = [0, 0];
    for _ in 0..400 {
        let lists = Vec::from_iter(
            (0..dice.between(2, 6))
                .map(|_| Vec::from_iter((0..dice.between(2, 3)).map(|_| dice.index(5)))),
        );
        let mut toml = "start = 'r0'\n".to_owned()
            + &String::from_iter((0..5).map(|room| format!("rooms.r{room}.description = 'x'\n")));
        for (number, list) in lists.iter().enumerate() {
            let rooms = Vec::from_iter(list.iter().map(|room| format!("r{room}")));
            toml += &format!(
                "monsters.m{number} = {{ attack = 0, defence = 9, vigilance = 1, health = 1, at = {rooms:?} }}\n"
            );
        }
        let is_valid = World::from_source("test.toml", &toml).is_ok();
        assert_eq!(is_valid, can_be_seated(&lists, 0), "{toml}");
        verdicts[usize::from(is_valid)] += 1;
        let Some(game) = is_valid.then(|| game(&toml, 0)) else {
            continue;
        };
        for _ in 0..20 {
            let state = crate::adventure::State::new(
                &game.setting.world,
                &Layout::draw(&game.setting.world, &mut dice),
            );
            let seats = Vec::from_iter(
                game.setting
                    .world
                    .rooms
                    .ids()
                    .filter_map(|room| Some((state.monster_in(room)?, room))),
            );
            assert_eq!(seats.len(), lists.len(), "{toml}");
            assert!(
                seats
                    .iter()
                    .all(|(monster, room)| lists[monster.index()].contains(&room.index())),
                "{toml}"
            );
        }
    }
    assert!(verdicts.iter().all(|&count| count > 50), "{verdicts:?}");
}
