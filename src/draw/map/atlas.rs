//! The map of a whole world, for its author.

use super::labels::tidy;
use super::plan::{Marks, Plan, Spot, Way};
use super::{dot, svg, text};
use crate::narrate::Voice;
use crate::world::{Adventure, Arena, Id, Placement, RoomId};

pub(crate) struct Atlas<'a> {
    world: &'a Adventure,
    voice: Voice<'a>,
    /// Its spots are the world's rooms, in their order.
    pub(super) plan: Plan,
}

impl<'a> Atlas<'a> {
    pub(crate) fn of(
        world: &'a Adventure,
        reachable: &Arena<RoomId, bool>,
        voice: Voice<'a>,
    ) -> Atlas<'a> {
        let mut plan = Plan::default();
        plan.origin = world.start.index();
        plan.spots.extend(world.rooms.iter().map(|(id, room)| Spot {
            name: tidy(&voice.room_name(room)),
            marks: Marks {
                start: id == world.start,
                ending: room.ending,
                unreachable: !reachable[id],
                ..Marks::default()
            },
            ..Spot::default()
        }));
        plan.distinguish_names(|spot, _| tidy(&world.rooms[RoomId::new(spot)].id));
        for (id, room) in world.rooms.iter() {
            for exit in room.exits.iter().filter(|exit| !exit.only_refuses()) {
                let way = Way {
                    door: exit.door().is_some(),
                    conditional: exit.condition().is_some(),
                    ..Way::plain(world, exit, voice)
                };
                plan.connect(id.index(), way, exit.to.index());
            }
        }
        mark_monsters(world, voice, &mut plan.spots);
        Atlas { world, voice, plan }
    }

    pub(crate) fn text(&self) -> String {
        text::draw(&self.plan, self.voice)
    }

    pub(crate) fn svg(&self) -> String {
        svg::draw(&self.plan, self.voice, Some(&self.title()))
    }

    /// In the colours of the page around it. Each room is a group, with its number in `data-room`.
    pub(crate) fn sketch(mut self) -> String {
        for (number, spot) in self.plan.spots.iter_mut().enumerate() {
            spot.number = Some(number);
        }
        svg::draw(&self.plan, self.voice, None)
    }

    pub(crate) fn dot(&self) -> String {
        dot::draw(&self.plan, self.world, self.voice, &self.title())
    }

    fn title(&self) -> String {
        let title = self.voice.text(&self.voice.about.title);
        tidy(if title.is_empty() {
            &self.voice.about.id
        } else {
            &title
        })
    }
}

fn mark_monsters(world: &Adventure, voice: Voice<'_>, spots: &mut [Spot]) {
    let mut is_haunted = world.regions.map(|_| false);
    for monster in world
        .things
        .values()
        .filter(|thing| thing.monster().is_some())
    {
        let lair = match monster.at {
            Placement::Room(room) => room,
            Placement::Random(region) => match *world.regions[region].rooms {
                [only] => only,
                _ => {
                    is_haunted[region] = true;
                    continue;
                }
            },
            _ => continue,
        };
        spots[lair.index()].monster = Some(tidy(&voice.text(&monster.name)));
    }
    for (_, region) in world.regions.iter().filter(|&(id, _)| is_haunted[id]) {
        for room in &region.rooms {
            let spot = &mut spots[room.index()];
            spot.marks.haunted = spot.monster.is_none();
        }
    }
}
