//! Which parts of a world its transcripts reach.

use rustc_hash::FxHashSet;
use serde::Serialize;

use crate::diagnostic::Location;
use crate::game::Game;
use crate::game::debug::{Fate, Subject};
use crate::world::{Content, Entity, Timing, World};

/// The ids of the rooms that were entered, the rules that ran and the endings that came.
#[derive(Debug, Default)]
pub(crate) struct Reached(FxHashSet<String>);

/// The parts of one sort.
#[derive(Debug, Serialize)]
pub(crate) struct Coverage {
    /// `room`, `rule`, `topic`, `choice` or `ending`.
    pub(crate) sort: &'static str,
    pub(crate) total: usize,
    pub(crate) missed: Vec<Missed>,
}

#[derive(Debug, Serialize)]
pub(crate) struct Missed {
    pub(crate) id: String,
    pub(crate) location: Option<Location>,
}

impl Reached {
    /// Notes what the last line of a traced game came to.
    pub(super) fn note(&mut self, game: &Game) {
        for entry in game.trace().iter().flat_map(|turn| &turn.entries) {
            if let (Subject::Rule(id) | Subject::Room(id), Fate::Reached) = entry {
                self.0.insert(id.clone());
            }
        }
        let view = game.view();
        let ending = view.state.hero.named_ending;
        (self.0).extend(ending.map(|id| view.world.endings[id].id.to_string()));
    }

    pub(crate) fn add(&mut self, other: Reached) {
        self.0.extend(other.0);
    }

    /// Leaves out the sorts of which the world has none.
    pub(crate) fn coverage(&self, world: &World) -> Vec<Coverage> {
        let Content::Adventure(adventure) = &world.content else {
            return Vec::new();
        };
        let sort_of = |entity| match entity {
            Entity::Room(_) => Some("room"),
            Entity::Rule(rule) => Some(match adventure.rules[rule].timing {
                Timing::Instead | Timing::After => "rule",
                Timing::Topic => "topic",
                Timing::Choice => "choice",
            }),
            Entity::Ending(_) => Some("ending"),
            Entity::Region(_) | Entity::Thing(_) | Entity::Variable(_) | Entity::Property(_) => {
                None
            }
        };
        let of_sort = |sort| {
            let parts = adventure.ids();
            let parts = Vec::from_iter(parts.filter(|&(_, entity)| sort_of(entity) == Some(sort)));
            let missed = parts.iter().filter(|(id, _)| !self.0.contains(*id));
            let missed = missed.map(|&(id, entity)| Missed {
                id: id.to_owned(),
                location: world.location(entity),
            });
            (!parts.is_empty()).then(|| Coverage {
                sort,
                total: parts.len(),
                missed: missed.collect(),
            })
        };
        let sorts = ["room", "rule", "topic", "choice", "ending"];
        sorts.into_iter().filter_map(of_sort).collect()
    }
}
