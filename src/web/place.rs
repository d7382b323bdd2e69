//! Where in a site's storage a world keeps its games.

use crate::api::{Identity, Presence, Register, Shelf, Storage, World};

const REGISTER: &str = "textovka worlds";

pub(super) struct Place {
    identity: Identity,
    shelf: Shelf,
}

impl Place {
    /// `address` is the page's path on the site.
    pub(super) fn find(site: Option<&dyn Storage>, world: &World, address: &str) -> Place {
        let identity = Identity::of(world, address);
        let stored = site.and_then(|site| Register::parse(&site.read(REGISTER).ok()??));
        let mut register = stored.unwrap_or_default();
        // A page makes no request, so it cannot see whether another is still at its address.
        let known = register.find(&identity, |_| Presence::Unknown);
        let shelf = known.unwrap_or_else(|| register.add(&identity, true));
        // If the storage is full, the page says so when it cannot keep the game either.
        let _ = site.map(|site| site.write(REGISTER, &register.to_text()));
        Place { identity, shelf }
    }

    /// In quotes, so that no name is the start of another.
    pub(super) fn name(&self) -> String {
        super::json(&self.shelf.key)
    }

    /// Whether a game that was stored under the bare id may be of this world.
    pub(super) fn is_own(&self, game: &str) -> bool {
        self.identity.may_have_saved(game)
    }

    pub(super) fn has_gone_by(&self, id: &str) -> bool {
        self.shelf.ids.iter().any(|known| known == id)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::api::InMemory;

    /// The first word is the start, and each word is a room.
    fn world(head: &str, rooms: &str) -> World {
        let start = rooms.split(' ').next().unwrap();
        let room = |id| format!("rooms.{id}.description = 'The {id}.'\n");
        let rooms = String::from_iter(rooms.split(' ').map(room));
        World::from_source("world.toml", &format!("{head}\nstart = '{start}'\n{rooms}")).unwrap()
    }

    fn share(first: &World, second: &World, second_address: &str) -> bool {
        let site = InMemory::default();
        let place = |world, address| Place::find(Some(&site), world, address).name();
        let before = place(first, "/a");
        place(second, second_address) == before
    }

    #[test]
    fn different_worlds_get_different_places() {
        for head in ["", "id = 'world'\ntitle = 'The Old Mill'"] {
            let (castle, ship) = (
                world(head, "hall keep moat"),
                world(head, "hall bridge hold"),
            );
            assert!(!share(&castle, &ship, "/b"), "{head}");
        }
        assert!(!share(
            &world("", "gate keep"),
            &world("", "lock hold"),
            "/a"
        ));
        let titled = |title, rooms| world(&format!("id = 'game'\ntitle = '{title}'"), rooms);
        assert!(!share(
            &titled("Castle", "gate keep"),
            &titled("Ship", "lock hold"),
            "/b"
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
