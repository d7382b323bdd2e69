//! The engine's words for the compass.

use super::fold;
use crate::world::Compass;

/// The English and the Czech words for a direction. The first of each is its name.
pub(crate) fn compass_words(compass: Compass) -> [&'static [&'static str]; 2] {
    match compass {
        Compass::North => [&["north", "n"], &["sever", "s", "severu"]],
        Compass::South => [&["south", "s"], &["jih", "j", "jihu"]],
        Compass::East => [&["east", "e"], &["východ", "v", "východu"]],
        Compass::West => [&["west", "w"], &["západ", "z", "západu"]],
        Compass::Northeast => [
            &["northeast", "ne", "north-east", "north east"],
            &["severovýchod", "sv"],
        ],
        Compass::Northwest => [
            &["northwest", "nw", "north-west", "north west"],
            &["severozápad", "sz"],
        ],
        Compass::Southeast => [
            &["southeast", "se", "south-east", "south east"],
            &["jihovýchod", "jv"],
        ],
        Compass::Southwest => [
            &["southwest", "sw", "south-west", "south west"],
            &["jihozápad", "jz"],
        ],
        Compass::Up => [&["up", "u", "upstairs"], &["nahoru", "vzhůru"]],
        Compass::Down => [&["down", "d", "downstairs"], &["dolů"]],
        Compass::In => [
            &["in", "inside", "enter", "get in", "get into", "get inside"],
            &["dovnitř", "vstup", "vejdi", "vlez"],
        ],
        Compass::Out => [
            &["out", "outside", "exit", "leave", "get out"],
            &["ven", "vyjdi", "odejdi", "opusť"],
        ],
    }
}

/// The direction that an exit's key means, if it is a full name in either language.
pub(crate) fn compass_named(key: &str) -> Option<Compass> {
    let named = |language: usize, is_key: &dyn Fn(&str) -> bool| {
        Compass::ALL
            .into_iter()
            .find(|&compass| is_key(compass_words(compass)[language][0]))
    };
    let key = fold(key);
    named(0, &|name| name == key).or_else(|| named(1, &|name| fold(name) == key))
}
