//! Where in a site's storage a world keeps its games.
//!
//! An id alone cannot say, since two files called `world.toml` have the same one. So each world
//! leaves a portrait of itself, and a page takes the place whose portrait fits it best.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::json;
use crate::World;
use crate::save::{Save, Storage};
use crate::text::Voice;
use crate::world::Content;

/// So that a portrait stays small, however large its world is.
const MOST_FEATURES: usize = 300;
const LONGEST_FEATURE: usize = 40;

pub(super) struct Place {
    pub(super) name: String,
    world: World,
}

/// A world as it was when it was last opened. Later exports read it too.
#[derive(Serialize, Deserialize)]
struct Portrait {
    format: u32,
    address: String,
    title: String,
    features: BTreeSet<String>,
}

impl Place {
    /// `address` is the page's path on the site. `fingerprint` names the place if it is new.
    pub(super) fn find(
        site: Option<&dyn Storage>,
        world: &World,
        address: &str,
        fingerprint: &str,
    ) -> Place {
        let key = |name: &str| format!("textovka world {name}");
        let id = json(&world.id());
        let all_features = features(world);
        let portrait = Portrait {
            format: 1,
            address: address.to_owned(),
            title: voice(world).text(&world.about.title),
            features: all_features.iter().take(MOST_FEATURES).cloned().collect(),
        };
        let all_features = BTreeSet::from_iter(all_features);
        let keys = site.and_then(|site| site.names().ok()).unwrap_or_default();
        let fitting = keys.iter().filter_map(|stored| {
            let mark = stored.strip_prefix(&key(&id))?.trim_start();
            let older: Portrait = serde_json::from_str(&site?.read(stored).ok()??).ok()?;
            Some((older.fit(&portrait, &all_features, world)?, mark))
        });
        let mark = fitting.max().map_or(fingerprint, |(_, mark)| mark);
        let name = format!("{id} {mark}");
        // A storage that takes no portrait takes no game either, and the page says that.
        let _ = site.map(|site| site.write(&key(&name), &json(&portrait)));
        Place {
            name,
            world: world.clone(),
        }
    }

    /// Whether a game that was stored with no portrait is of this world. Without an id to go by,
    /// it is if the world has at least half of the rooms that the player saw.
    pub(super) fn is_own(&self, game: &str) -> bool {
        let save = Save::parse(game);
        match &self.world.content {
            _ if self.world.about.has_id => true,
            Content::Adventure(adventure) => save.is_ok_and(|save| {
                let rooms = adventure.rooms.values();
                let ids = BTreeSet::from_iter(
                    rooms.flat_map(|room| room.was.iter().chain([&room.id]).map(|id| &**id)),
                );
                let known = save.visited.iter().filter(|id| ids.contains(id.as_str()));
                2 * known.count() >= save.visited.len()
            }),
            _ => save.is_err(),
        }
    }
}

impl Portrait {
    /// How well this older portrait fits the world, or `None` if it is of another. Any one sign may
    /// be chance, so it takes two, unless the world is all but unchanged.
    fn fit(
        &self,
        now: &Portrait,
        features: &BTreeSet<String>,
        world: &World,
    ) -> Option<[usize; 2]> {
        let shared = self.features.intersection(features).count();
        let percent = 100 * shared / self.features.len().min(features.len()).max(1);
        let has_same_title = self.title == now.title;
        let signs = [
            world.about.has_id,
            self.address == now.address,
            has_same_title && !now.title.is_empty(),
            percent > 50,
            has_same_title && percent >= 75,
        ];
        let signs = signs.into_iter().filter(|&holds| holds).count();
        (signs >= 2).then_some([signs, percent])
    }
}

fn voice(world: &World) -> Voice<'_> {
    Voice::new(&world.about, world.about.languages[0])
}

/// What an edit mostly leaves alone, and what two authors seldom both write.
fn features(world: &World) -> Vec<String> {
    let adventure = match &world.content {
        Content::Adventure(adventure) => adventure,
        Content::Ludo(ludo) => return vec![format!("ludo {} {}", ludo.length, ludo.sides)],
        Content::TicTacToe(row) => return vec![format!("tictactoe {}", row.cells)],
    };
    let mut features = Vec::new();
    for room in adventure.rooms.values() {
        features.extend([room.id.to_string(), voice(world).text(&room.description)]);
    }
    features.extend(adventure.things.values().map(|thing| thing.id.to_string()));
    features.retain(|feature| !feature.is_empty());
    let shortened = |feature: &String| feature.chars().take(LONGEST_FEATURE).collect();
    features.iter().map(shortened).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::save::InMemory;

    /// The first word is the start, and each word is a room.
    fn world(head: &str, rooms: &str) -> World {
        let start = rooms.split(' ').next().unwrap();
        let room = |id| format!("rooms.{id}.description = 'The {id}.'\n");
        let rooms = String::from_iter(rooms.split(' ').map(room));
        World::from_source("world.toml", &format!("{head}\nstart = '{start}'\n{rooms}")).unwrap()
    }

    fn share(first: &World, second: &World, second_address: &str) -> bool {
        let site = InMemory::default();
        let place = |world, address, mark| Place::find(Some(&site), world, address, mark).name;
        let before = place(first, "/a", "1");
        let is_shared = place(second, second_address, "2") == before;
        assert_eq!(place(first, "/a", "3"), before);
        is_shared
    }

    #[test]
    fn different_worlds_get_different_places() {
        for head in ["", "id = 'game'"] {
            let (castle, ship) = (
                world(head, "hall keep moat"),
                world(head, "hall bridge hold"),
            );
            assert!(!share(&castle, &ship, "/b"), "{head}");
        }
        assert!(!share(
            &world("", "hall keep"),
            &world("", "hall hold"),
            "/a"
        ));
        let titled = |title| world(&format!("title = '{title}'"), "hall keep");
        assert!(!share(&titled("Castle"), &titled("Ship"), "/b"));
    }

    #[test]
    fn a_world_that_is_moved_or_edited_keeps_its_place() {
        let castle = world("", "hall keep moat");
        assert!(share(&castle, &castle, "/b"));
        assert!(share(&castle, &world("", "hall keep moat a b c d"), "/b"));
        assert!(share(
            &castle,
            &world("title = 'Castle'", "hall keep yard"),
            "/a"
        ));
        let (head, retitled) = ("id = 'c'\ntitle = 'Castle'", "id = 'c'\ntitle = 'Keep'");
        let castle = world(head, "hall keep moat");
        assert!(share(&castle, &world(head, "a b c"), "/b"));
        assert!(share(&castle, &world(retitled, "a b c"), "/a"));
        assert!(share(&castle, &world(retitled, "hall keep yard"), "/b"));
    }
}
