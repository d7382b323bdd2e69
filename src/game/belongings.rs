//! The ids of what the player carries and sees, as programs are told them.

use crate::adventure::{Place, View};

pub(super) fn bag<'a>(view: View<'a>) -> Vec<&'a str> {
    let held = view
        .state
        .things_at(Place::Player)
        .filter(|&thing| Some(thing) != view.state.load().weapon);
    let mut things = Vec::from_iter(held.flat_map(|thing| view.state.tree(thing)));
    things.sort_unstable();
    things
        .into_iter()
        .map(|thing| &*view.world.things[thing].id)
        .collect()
}

pub(super) fn here<'a>(view: View<'a>) -> Vec<&'a str> {
    let mut things = Vec::new();
    view.each_thing_around(|thing| things.push(thing));
    // Groping tells nothing.
    if view.is_dark(view.here()) {
        things.retain(|&thing| view.is_around_player(thing));
    }
    things.sort_unstable();
    things
        .into_iter()
        .map(|thing| &*view.world.things[thing].id)
        .collect()
}
