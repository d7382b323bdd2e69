//! Who comes and goes, and which way.

use super::{Scene, Style, Value};
use crate::lang::catalogue::story;
use crate::world::{Compass, RoomId, ThingId};

impl Scene<'_> {
    /// The player is in one of the two rooms. The way is told only if it is among their exits.
    pub(super) fn walk(&mut self, character: ThingId, from: RoomId, to: RoomId) {
        let (view, voice) = (self.view, self.voice);
        let (is_leaving, who) = (
            from == view.here(),
            Value::Thing(&view.world.things[character]),
        );
        let there = if is_leaving { to } else { from };
        let mut exits = view.world.rooms[view.here()].exits.iter();
        let exit = exits.find(|exit| exit.to == there && view.is_listed(exit));
        let (way, messages) = if is_leaving {
            (
                exit.map(|exit| voice.way(view.world, exit)),
                [&story::LEAVES_BY, &story::LEAVES],
            )
        } else {
            let compass = exit.and_then(|exit| Compass::of(exit.direction));
            let origin =
                compass.and_then(|compass| voice.language.pack().origins.get(compass.id()).next());
            (
                origin.map(str::to_owned),
                [&story::ARRIVES_FROM, &story::ARRIVES],
            )
        };
        match way {
            Some(way) => self.say(Style::Plain, messages[0], &[who, Value::Str(&way)]),
            None => self.say(Style::Plain, messages[1], &[who]),
        }
    }
}
