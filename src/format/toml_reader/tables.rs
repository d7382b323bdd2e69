//! TOML's rules for which header or key may add to which table.

use std::borrow::Cow;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::damage::Flaw;
use crate::diagnostic::Span;
use crate::format::tree::{Content, Key, NodeId, Origin, Tree};
use crate::format::{DEEPEST_NESTING, too_many_values};

/// So many entries of a table are searched one by one, and only the later ones are indexed.
const FEW: usize = 8;

/// One part of a dotted key.
pub(super) struct Name<'a> {
    pub(super) text: Cow<'a, str>,
    pub(super) range: Range<usize>,
}

/// A node, and how many tables and lists it is in.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub(super) id: NodeId,
    depth: usize,
}

pub(super) struct Tables<'a, 't> {
    pub(super) text: &'a str,
    pub(super) file: Span,
    pub(super) tree: &'t mut Tree,
    /// Whether the tree is for an index, which wants every key and has no use for a flaw.
    pub(super) is_lenient: bool,
    root: NodeId,
    index: FxHashMap<(NodeId, Cow<'a, str>), NodeId>,
}

impl<'a, 't> Tables<'a, 't> {
    pub(super) fn new(text: &'a str, file: Span, tree: &'t mut Tree) -> Self {
        Tables {
            text,
            file,
            root: tree.add(Key::default(), file.part(0..0), Content::EMPTY_TABLE),
            tree,
            is_lenient: false,
            index: FxHashMap::default(),
        }
    }

    pub(super) fn root(&self) -> Place {
        Place {
            id: self.root,
            depth: 0,
        }
    }

    /// A list that is in no table.
    pub(super) fn detached_list(&mut self, key: Key) -> Place {
        let id = self.tree.add(key, self.file, Content::EMPTY_LIST);
        Place { id, depth: 0 }
    }

    /// Opens the table `[path]`, or with `is_repeated` one more of `[[path]]`.
    pub(super) fn header(
        &mut self,
        path: &[Name<'a>],
        is_repeated: bool,
        range: Range<usize>,
    ) -> Result<Place, Flaw> {
        let (parent, name) = self.descend(self.root(), path, Origin::Implied)?;
        let (content, origin) = match is_repeated {
            true => (Content::EMPTY_LIST, Origin::Repeated),
            false => (Content::EMPTY_TABLE, Origin::Implied),
        };
        let (place, _) = self.entry(parent, name, range.clone(), content, origin)?;
        if self.tree[place.id].origin != origin {
            if self.is_lenient {
                return Ok(place);
            }
            return Err(self.taken(name, place.id));
        }
        if is_repeated {
            return self.element(place, range, Content::EMPTY_TABLE);
        }
        let key = self.key(name);
        self.repeat(place.id, self.tree[place.id].key.span);
        let table = &mut self.tree[place.id];
        (table.key, table.span, table.origin) = (key, self.file.part(range), Origin::Header);
        Ok(place)
    }

    /// Adds `path = value` to a table, or the value alone to a list.
    pub(super) fn value(
        &mut self,
        holder: Place,
        path: &[Name<'a>],
        range: Range<usize>,
        content: Content,
    ) -> Result<Place, Flaw> {
        if matches!(self.tree[holder.id].content, Content::List(_)) {
            return self.element(holder, range, content);
        }
        let (parent, name) = self.descend(holder, path, Origin::Dotted)?;
        match self.entry(parent, name, range, content, Origin::Value)? {
            (place, true) => Ok(place),
            (first, false) => Err(self.taken(name, first.id)),
        }
    }

    /// The table that all but the last name of `path` lead to, and that last name. Tables on the
    /// way are made with the given `origin`.
    fn descend<'p>(
        &mut self,
        mut place: Place,
        path: &'p [Name<'a>],
        origin: Origin,
    ) -> Result<(Place, &'p Name<'a>), Flaw> {
        let (last, way) = path.split_last().ok_or(Flaw::NoKey)?;
        for name in way {
            let range = name.range.clone();
            (place, _) = self.entry(place, name, range, Content::EMPTY_TABLE, origin)?;
            match (self.tree[place.id].origin, origin) {
                (Origin::Implied, _) => self.tree[place.id].origin = origin,
                (Origin::Dotted, _) | (Origin::Header, Origin::Implied) => {}
                (Origin::Repeated, Origin::Implied) => {
                    place.id = self.tree.last_child(place.id).unwrap_or(place.id);
                    place.depth += 1;
                }
                _ => return Err(self.taken(name, place.id)),
            }
        }
        Ok((place, last))
    }

    /// The entry of `table` with this name, and whether it had to be added.
    fn entry(
        &mut self,
        table: Place,
        name: &Name<'a>,
        range: Range<usize>,
        content: Content,
        origin: Origin,
    ) -> Result<(Place, bool), Flaw> {
        let mut searched = 0;
        let early = self.tree.children(table.id).take(FEW).find(|&id| {
            searched += 1;
            self.tree.key_in(id, self.text, self.file) == name.text
        });
        let indexed = (searched == FEW).then(|| (table.id, name.text.clone()));
        if let Some(id) = early.or_else(|| self.index.get(indexed.as_ref()?).copied()) {
            let depth = table.depth + 1;
            self.repeat(id, self.file.part(name.range.clone()));
            return Ok((Place { id, depth }, false));
        }
        let key = self.key(name);
        let place = self.add(table, key, range, content)?;
        self.tree[place.id].origin = origin;
        if let Some(indexed) = indexed {
            self.index.insert(indexed, place.id);
        }
        Ok((place, true))
    }

    fn element(
        &mut self,
        list: Place,
        range: Range<usize>,
        content: Content,
    ) -> Result<Place, Flaw> {
        let key = self.tree[list.id].key.of_element();
        self.add(list, key, range, content)
    }

    fn add(
        &mut self,
        holder: Place,
        key: Key,
        range: Range<usize>,
        content: Content,
    ) -> Result<Place, Flaw> {
        let depth = holder.depth + 1;
        if depth > DEEPEST_NESTING && matches!(content, Content::List(_) | Content::Table(_)) {
            return Err(Flaw::too_deep(self.file.part(range)));
        }
        if self.tree.is_full() {
            return Err(Flaw::Refused(too_many_values(self.file.part(range)).into()));
        }
        let id = self.tree.add(key, self.file.part(range), content);
        self.tree.adopt(holder.id, id);
        Ok(Place { id, depth })
    }

    fn repeat(&mut self, id: NodeId, key: Span) {
        if self.is_lenient {
            self.tree.repeated_keys.push((id, key));
        }
    }

    fn key(&mut self, name: &Name<'_>) -> Key {
        Key {
            name: self.tree.keep(&name.text, self.text, self.file),
            span: self.file.part(name.range.clone()),
        }
    }

    fn taken(&self, name: &Name<'_>, first: NodeId) -> Flaw {
        let first = &self.tree[first];
        Flaw::Taken {
            key: name.text.to_string(),
            range: name.range.clone(),
            first: first.key.span,
            table: matches!(first.content, Content::Table(_)).then_some(first.origin),
        }
    }
}
