//! The ids of what the player carries and sees, as programs are told them.

use crate::adventure::{Place, View};

pub(super) fn bag<'a>(view: View<'a>) -> Vec<&'a str> {
    let held = view
        .state
        .things_at(Place::Player)
        .filter(|&thing| Some(thing) != view.state.load().weapon);
    let mut things = Vec::from_iter(held.flat_map(|thing| view.state.tree(thing, |_| true)));
    things.sort_unstable();
    things
        .into_iter()
        .map(|thing| &*view.world.things[thing].id)
        .collect()
}

pub(super) fn here<'a>(view: View<'a>) -> Vec<&'a str> {
    let mut things = Vec::new();
    if !view.is_dark(view.here()) {
        view.each_thing_lying_in(view.here(), |thing| things.push(thing));
    }
    things.sort_unstable();
    things
        .into_iter()
        .map(|thing| &*view.world.things[thing].id)
        .collect()
}
