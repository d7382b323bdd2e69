//! Whether a file belongs to a world, and to which.

use super::{alone, kind_of};
use crate::api::footprint::source;
use crate::api::{Folder, Index, Syntax, WorldKind, decode_text};
use crate::check::schema::FileSort;
use crate::diagnostic::closest;
use crate::format::{Choice, Document, Node, Value};

/// A folder may hold thousands of files of data, none of which is a world.
const MOST_CANDIDATES: usize = 500;

/// What a file seems to be, by its own text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Main,
    /// It has rooms and no `start`. Unless a world includes it, it is a main file with a mistake.
    Rooms,
    /// A part of a world if one includes it, and otherwise none of our business.
    Other,
}

impl Role {
    pub(crate) fn of(file: &str, text: &str) -> Role {
        let first_line = text
            .trim_start_matches('\u{feff}')
            .lines()
            .next()
            .unwrap_or_default();
        let names_schema = |sort: FileSort| {
            sort != FileSort::Part
                && first_line.starts_with("#:schema")
                && first_line.trim_end().ends_with(&sort.schema_file_name())
        };
        if FileSort::all().any(names_schema) {
            return Role::Main;
        }
        alone(file, text).root().map_or(Role::Other, Role::by_keys)
    }

    /// Other programs have a `start`, a `kind`, `rules` or even `rooms` too, so no key tells alone.
    fn by_keys(root: Node<'_>) -> Role {
        let is_room = |room: Node<'_>| room.get("description").or(room.get("exits")).is_some();
        let has_rooms = root
            .get("rooms")
            .is_some_and(|rooms| rooms.value() == Value::Table && rooms.children().any(is_room));
        let known = FileSort::World(WorldKind::Adventure).keys();
        // A world must not go unchecked because of the very slip that its author needs to hear of.
        let is_known = |key| {
            let names = known.keys.iter().map(|key| key.spellings[0]);
            known.has(key) || closest(key, names).is_some()
        };
        let is_all_known = root.children().all(|entry| is_known(entry.key()));
        let is_of_kind = matches!(
            root.get("kind").map(Node::value),
            Some(Value::String(kind)) if closest(kind, WorldKind::ALL.iter().map(|it| it.0)).is_some()
        );
        let start = root.get("start").map(Node::value);
        let starts_in_room =
            matches!(start, Some(Value::String(id)) if id.chars().all(Index::is_in_id));
        match kind_of(root) {
            Some(WorldKind::Ludo | WorldKind::TicTacToe) => Role::Main,
            None if is_of_kind && is_all_known => Role::Main,
            _ if (has_rooms && start.is_some()) || (starts_in_room && is_all_known) => Role::Main,
            _ if has_rooms => Role::Rooms,
            _ => Role::Other,
        }
    }
}

/// The name of the first main file in `folder` whose world includes the file at `path`.
pub(crate) fn includer_of<F: Folder>(path: &str, folder: impl Fn() -> F) -> Option<String> {
    let mut names = folder().list("").ok()?;
    names.retain(|name| Syntax::of(name).is_some() && name != path);
    names.sort();
    let includes_it = |name: &String| {
        let (text, _) = decode_text(folder().read(name).unwrap_or_default());
        text.contains("include")
            && Role::of(name, &text) == Role::Main
            && source(name, folder()).is_ok_and(|source| {
                let files = source.read(Document::salvage).files;
                files.iter().any(|(file, _)| file == path)
            })
    };
    names.into_iter().take(MOST_CANDIDATES).find(includes_it)
}
