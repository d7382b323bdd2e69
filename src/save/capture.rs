//! From a game to its save.

use super::Save;
use super::file::{
    End, FORMAT, PLAYER, SavedEnding, SavedLid, SavedPlayer, SavedStrength, SavedThing, Section,
    is_fixed,
};
use super::names::reused_ids;
use super::reach::things_in_reach;
use crate::adventure::{Hero, Place, Progress, ThingState, View};
use crate::world::logic::Ending;
use crate::world::{About, Adventure, RoomId, Strength, ThingId};

impl Save {
    /// A save with no name, of a player with no name.
    pub(crate) fn of(about: &About, world: &Adventure, progress: &Progress) -> Save {
        let state = &progress.state;
        let visited = world.rooms.iter().filter(|&(id, _)| state.is_visited(id));
        let spent = world.rules.iter().filter(|&(id, _)| state.is_spent(id));
        let variables = world.variables.iter().filter_map(|(id, variable)| {
            let value = state.variable(id);
            let written = if variable.is_flag {
                (value != 0).into()
            } else {
                value.into()
            };
            (value != variable.initial).then(|| (variable.id.to_string(), written))
        });
        let reach = things_in_reach(View::new(world, state));
        let within_reach = (world.things.iter())
            .filter(|&(id, _)| reach[id] && state.thing(id).place != Place::Player);
        let (items, weapons, monsters, doors, characters) = Default::default();
        let mut save = Save {
            format: FORMAT,
            world: about.id.clone(),
            name: None,
            set: about.overrides.clone(),
            unranked: !about.overrides.is_empty(),
            seed: progress.seed.to_string(),
            dice: progress.dice.state().map(|word| format!("{word:016x}")),
            visited: visited.map(|(_, room)| room.id.to_string()).collect(),
            spent: spent.map(|(_, rule)| rule.id.to_string()).collect(),
            reused: reused_ids(world),
            within_reach: within_reach
                .map(|(_, thing)| thing.id.to_string())
                .collect(),
            player: saved_player(world, &state.hero, progress.came_from),
            variables: variables.collect(),
            shown: (progress.shown.counts.iter())
                .map(|(key, &count)| (key.to_string(), count))
                .collect(),
            items,
            weapons,
            monsters,
            doors,
            characters,
            end: End {},
        };
        for (id, thing) in world.things.iter() {
            let saved = saved_thing(world, progress, id);
            if saved != SavedThing::default() {
                save.section_mut(Section::of(&thing.kind))
                    .insert(thing.id.to_string(), saved);
            }
        }
        save
    }
}

fn saved_player(world: &Adventure, hero: &Hero, came_from: Option<RoomId>) -> SavedPlayer {
    SavedPlayer {
        name: None,
        room: world.rooms[hero.room].id.to_string(),
        seat: hero.seat.map(|seat| world.things[seat].id.to_string()),
        came_from: came_from.map(|room| world.rooms[room].id.to_string()),
        max_health: hero.max_health,
        capacity: hero.capacity,
        damage: i64::from(hero.max_health).saturating_sub(hero.health),
        points: hero.points,
        turns: hero.turns,
        rests: hero.rests,
        ending: hero.ending.map(|ending| match ending {
            Ending::Win => SavedEnding::Win,
            Ending::Lose => SavedEnding::Lose,
        }),
        named_ending: hero.named_ending.map(|id| world.endings[id].id.to_string()),
        menu: hero
            .menu
            .map(|menu| world.rules[world.menus[menu].owner].id.to_string()),
        standoff: (hero.standoff)
            .map(|Strength { attack, defence }| SavedStrength { attack, defence }),
    }
}

fn saved_thing(world: &Adventure, progress: &Progress, id: ThingId) -> SavedThing {
    let (state, drawn) = (&progress.state, progress.layout.rooms[id]);
    let (now, initial) = (
        state.thing(id),
        ThingState::initial(&world.things[id], drawn),
    );
    let mut saved = SavedThing {
        drawn: drawn.map(|room| world.rooms[room].id.to_string()),
        lid: Some(lid_of(now)).filter(|&lid| lid != lid_of(&initial)),
        worn: now.worn,
        awake: now.awake,
        dead: now.dead,
        damage: now.damage,
        ..SavedThing::default()
    };
    // The bag is always listed, so that no edit takes a thing from it unannounced. So is what a
    // beaten monster holds, which would otherwise be taken for new loot.
    let is_pinned = state.is_carried(id)
        || matches!(now.place, Place::Inside(holder) if state.thing(holder).dead);
    match now.place {
        place if now.dead || (place == initial.place && !is_pinned) => {}
        Place::Spread => {}
        Place::Offstage => saved.offstage = true,
        Place::Player => saved.at = Some(PLAYER.to_owned()),
        Place::Room(room) => saved.at = Some(world.rooms[room].id.to_string()),
        Place::Inside(holder) => saved.inside = Some(world.things[holder].id.to_string()),
    }
    if let (Some(_), Place::Room(room)) = (&saved.inside, state.thing(state.outermost(id)).place) {
        saved.room = Some(world.rooms[room].id.to_string());
    }
    saved.fixed = (saved.at.is_some() || saved.inside.is_some()) && is_fixed(&world.things[id]);
    saved
}

fn lid_of(thing: &ThingState) -> SavedLid {
    match (thing.open, thing.locked) {
        (true, _) => SavedLid::Open,
        (false, false) => SavedLid::Closed,
        (false, true) => SavedLid::Locked,
    }
}
