//! Things that never appear, cannot be carried or cannot be opened.

use super::*;
use crate::diagnostic::Quoted;
use crate::world::logic::{Latching, Operand};
use crate::world::{Arena, DEEPEST_NESTING, Kind, Placement, RegionId, RoomId, Thing, ThingId};

/// What effects can do to a thing.
#[derive(Clone, Copy, Default)]
struct Fate {
    is_moved: bool,
    is_unlocked: bool,
}

impl Checker<'_> {
    pub(super) fn lint_things(&mut self, adventure: &Adventure, is_reached: &Arena<RoomId, bool>) {
        let mut fates = adventure.things.map(|_| Fate::default());
        let mut unlocks_noun = false;
        for effect in adventure.effects() {
            match *effect {
                Effect::Move(Operand::Thing(thing), _) => fates[thing].is_moved = true,
                Effect::Swap(one, other) => {
                    for operand in [one, other] {
                        if let Operand::Thing(thing) = operand {
                            fates[thing].is_moved = true;
                        }
                    }
                }
                Effect::Latch(Latching::Open | Latching::Unlock, Operand::Thing(thing)) => {
                    fates[thing].is_unlocked = true
                }
                Effect::Latch(Latching::Open | Latching::Unlock, _) => unlocks_noun = true,
                _ => {}
            }
        }
        for id in adventure.movers.iter().map(|mover| mover.character) {
            fates[id].is_moved |= adventure.things[id].at != Placement::Offstage;
        }
        for (id, thing) in adventure.things.iter() {
            fates[id].is_moved |= thing.hiding.is_some() && !hides_itself(adventure, id);
        }
        // A room that is meant to be out of reach is meant to hide what is in it.
        let is_on_stage: Arena<RoomId, bool> = (is_reached.iter())
            .map(|(room, &is_reached)| {
                is_reached
                    || self
                        .allowances
                        .allows(self.nodes.rooms[room], Code::UnreachableRoom)
            })
            .collect();
        let has_room_on_stage = adventure
            .regions
            .map(|region| region.rooms.iter().any(|&room| is_on_stage[room]));
        for (id, thing) in adventure.things.iter() {
            let absence =
                absence(thing, &is_on_stage, &has_room_on_stage).filter(|_| !fates[id].is_moved);
            if let Some((reason, help)) = absence {
                self.warn(
                    Entity::Thing(id),
                    Code::NeverAppears,
                    format!("{} can never appear: {reason}", Quoted(&thing.id)),
                    help,
                );
            }

            if !fates[id].is_unlocked && !unlocks_noun {
                self.lint_lock(adventure, id, &fates);
            }
        }
        if self.trust.player {
            self.lint_starting_load(adventure);
            self.lint_crowding(adventure);
        }
    }

    pub(super) fn lint_weights(&mut self, adventure: &Adventure) {
        let capacity = adventure.player.capacity.max;
        let is_too_heavy = |thing: &Thing| {
            thing.is_portable() && thing.weight > capacity && thing.at != Placement::Player
        };
        for (id, thing) in adventure
            .things
            .iter()
            .filter(|(_, thing)| is_too_heavy(thing))
        {
            let node = self.nodes.things[id];
            let message = format!(
                "{} weighs {}, but the bag never holds more than {capacity}",
                Quoted(&thing.id),
                thing.weight
            );
            let problem = Problem::new(
                Code::TooHeavy,
                node.get("weight").map_or(node.key_span(), Node::span),
                message,
            );
            let help = "make it lighter, raise the player's `capacity`, or set `fixed` if it is meant to stay";
            self.warn_of(
                node,
                problem.help(Help::new(help).making(node.setting("fixed", "true"))),
            );
        }
    }

    fn lint_lock(&mut self, adventure: &Adventure, id: ThingId, fates: &Arena<ThingId, Fate>) {
        let thing = &adventure.things[id];
        let Some(lid) = thing.lid.filter(|lid| lid.locked) else {
            return;
        };
        let is_locked_in = |key| {
            holders(adventure, key)
                .take_while(|&inner| !fates[inner].is_moved)
                .any(|inner| adventure.things[inner].at == Placement::Inside(id))
        };
        let (reason, help) = match lid.key {
            None => (
                "it has no `key`",
                "give it a `key`, or give a rule an `unlock` effect",
            ),
            Some(key) if is_locked_in(key) => {
                ("its key is inside it", "put the key somewhere else")
            }
            Some(key)
                if adventure.things[key].at == Placement::Offstage && !fates[key].is_moved =>
            {
                ("its key is nowhere", "give the key an `at`")
            }
            Some(_) => return,
        };
        self.warn(
            Entity::Thing(id),
            Code::NeverUnlocked,
            format!(
                "nothing opens {}: {reason}, and no effect unlocks it",
                Quoted(&thing.id)
            ),
            help,
        );
    }

    fn lint_crowding(&mut self, adventure: &Adventure) {
        let mut counts = rustc_hash::FxHashMap::<_, u32>::default();
        for (id, thing) in adventure.things.iter() {
            let holder = match thing.at {
                Placement::Inside(holder) => Some(holder),
                Placement::Player if !thing.clothing.is_some_and(|it| it.worn) => None,
                _ => continue,
            };
            let Some(limit) = adventure.limit_of(holder) else {
                continue;
            };
            let count = counts.entry(holder).or_default();
            if thing.takes_up_room(holder) && std::mem::replace(count, *count + 1) == limit {
                let name = |holder: ThingId| Quoted(&adventure.things[holder].id).to_string();
                let message = format!(
                    "with {}, {} starts with more things than the {limit} of `holds`",
                    Quoted(&thing.id),
                    holder.map_or("the player".to_owned(), name)
                );
                let problem = Problem::new(Code::OverloadedPlayer, self.at_span(id), message);
                self.warn_of(
                    self.nodes.things[id],
                    problem.help("put the thing somewhere else, or raise `holds`"),
                );
            }
        }
    }

    fn lint_starting_load(&mut self, adventure: &Adventure) {
        let capacity = u64::from(adventure.player.capacity.min);
        let mut load = 0;
        for (id, thing) in adventure.things.iter() {
            if holders(adventure, id).any(|outer| adventure.things[outer].at == Placement::Player) {
                load += u64::from(thing.weight);
            }
            if load > capacity {
                let message = format!(
                    "with {}, the player starts with a weight of {load}, but the bag may hold only {capacity}",
                    Quoted(&thing.id)
                );
                let problem = Problem::new(Code::OverloadedPlayer, self.at_span(id), message);
                return self.warn_of(
                    self.nodes.things[id],
                    problem.help("start with less, or raise the player's `capacity`"),
                );
            }
        }
    }
}

/// The thing, and then each thing that it starts inside.
pub(super) fn holders(adventure: &Adventure, thing: ThingId) -> impl Iterator<Item = ThingId> {
    std::iter::successors(Some(thing), |&inner| match adventure.things[inner].at {
        Placement::Inside(holder) => Some(holder),
        _ => None,
    })
}

/// Whether it is hidden by itself, or by something that appears only when it does.
fn hides_itself(adventure: &Adventure, id: ThingId) -> bool {
    let cover = |&inner: &ThingId| match (&adventure.things[inner], adventure.things[inner].at) {
        (_, Placement::Inside(holder)) => Some(holder),
        (thing, _) => Some(thing.hiding?.behind),
    };
    let covers = std::iter::successors(cover(&id), cover);
    covers.take(DEEPEST_NESTING).any(|outer| outer == id)
}

/// Why a thing that no effect moves is never met, and what to do about it.
fn absence(
    thing: &Thing,
    is_on_stage: &Arena<RoomId, bool>,
    has_room_on_stage: &Arena<RegionId, bool>,
) -> Option<(&'static str, &'static str)> {
    match thing.at {
        Placement::Offstage if matches!(thing.kind, Kind::Door) => Some((
            "no exit goes through it",
            "name it as the `door` of an exit",
        )),
        Placement::Offstage if thing.hiding.is_some() => Some((
            "what hides it appears only when it does",
            "hide it behind something that is in a room",
        )),
        Placement::Offstage => Some((
            "it has no `at`, and no effect moves it",
            "give it an `at`, or bring it in with a `move` effect",
        )),
        Placement::Room(room) if !is_on_stage[room] => Some((
            "its room cannot be reached",
            "move it, or add a way to the room",
        )),
        Placement::Random(region) | Placement::Spread(region) if !has_room_on_stage[region] => {
            Some((
                "none of its rooms can be reached",
                "move it, or add a way to one of the rooms",
            ))
        }
        _ => None,
    }
}
