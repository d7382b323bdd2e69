//! The rules of an adventure, each at its edges. Scripted dice also prove which turns roll none.

mod endings;
mod fights;
mod gadgets;
mod layouts;
mod logic;
mod menus;
mod movers;
mod patterns;
mod player;
mod properties;
mod puzzles;
mod turns;
mod upgrading;

use crate::testing::Rigged;

/// Two rooms and an ending of each kind, with `more` added. The player's numbers are not drawn.
fn two_rooms(more: &str) -> String {
    format!(
        "start = 'hall'
        [player]
        health = 100
        capacity = 10
        [rooms.hall]
        description = 'A hall.'
        exits = {{ north = 'den', out = 'street', down = 'pit' }}
        [rooms.den]
        description = 'A den.'
        exits = {{ south = 'hall' }}
        [rooms.street]
        description = 'Daylight.'
        ending = 'win'
        [rooms.pit]
        description = 'Spikes.'
        ending = 'lose'
        {more}"
    )
}

fn start(more: &str) -> Rigged {
    Rigged::start(&two_rooms(more), &[])
}

fn rat(attack: u32, defence: u32, vigilance: u32, health: u32) -> String {
    format!(
        "[monsters.rat]\nat = 'den'\nattack = {attack}\ndefence = {defence}\nvigilance = {vigilance}\nhealth = {health}\n"
    )
}

fn sword(attack: u32, defence: u32) -> String {
    format!("[weapons.sword]\nat = 'player'\nattack = {attack}\ndefence = {defence}\n")
}
