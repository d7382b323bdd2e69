//! Typed ids, and the arenas that they index.

use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

/// A position in an [`Arena`]. Ids compare in the order of the world file.
pub(crate) trait Id: Copy + Ord + 'static {
    fn new(index: usize) -> Self;
    fn index(self) -> usize;
}

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        $(#[$doc])*
        // One more than the index, so that an optional id is no larger than an id.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub(crate) struct $name(std::num::NonZeroU32);

        impl Id for $name {
            #[inline]
            fn new(index: usize) -> Self {
                $name(std::num::NonZeroU32::MIN.saturating_add(index as u32))
            }

            #[inline]
            fn index(self) -> usize {
                self.0.get() as usize - 1
            }
        }
    )*};
}

ids! {
    RoomId,
    /// Things go by kind (items, weapons, monsters, doors, characters), then by the file's order.
    ThingId,
    RegionId,
    VariableId,
    /// The engine's own properties come first.
    PropertyId,
    EndingId,
    MenuId,
    ChoiceId,
    RuleId,
    /// The key of an exit. The first twelve are the compass, in the order of `Compass::ALL`.
    DirectionId,
    /// The key of a topic that is not named after a thing.
    SubjectId,
    /// A verb that the world adds.
    OwnVerbId,
    /// A typed text that a rule waits for.
    TextId,
}

/// A list that only ids of one type can index.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Arena<I, T> {
    entries: Vec<T>,
    id: PhantomData<I>,
}

impl<I: Id, T> Arena<I, T> {
    pub(crate) fn push(&mut self, entry: T) -> I {
        self.entries.push(entry);
        I::new(self.entries.len() - 1)
    }

    pub(crate) fn len(&self) -> usize {
        self.entries.len()
    }

    pub(crate) fn ids(&self) -> impl DoubleEndedIterator<Item = I> + Clone + use<I, T> {
        (0..self.entries.len()).map(I::new)
    }

    pub(crate) fn values(&self) -> std::slice::Iter<'_, T> {
        self.entries.iter()
    }

    pub(crate) fn iter(&self) -> impl DoubleEndedIterator<Item = (I, &T)> + Clone {
        self.entries
            .iter()
            .enumerate()
            .map(|(index, entry)| (I::new(index), entry))
    }

    /// An arena for the same ids, with one entry made from each of these.
    pub(crate) fn map<U>(&self, make: impl FnMut(&T) -> U) -> Arena<I, U> {
        self.entries.iter().map(make).collect()
    }
}

impl<I, T> Default for Arena<I, T> {
    fn default() -> Self {
        Vec::new().into()
    }
}

impl<I, T: Clone> Clone for Arena<I, T> {
    fn clone(&self) -> Self {
        self.entries.clone().into()
    }

    fn clone_from(&mut self, source: &Self) {
        self.entries.clone_from(&source.entries);
    }
}

impl<I, T> From<Vec<T>> for Arena<I, T> {
    fn from(entries: Vec<T>) -> Self {
        Arena {
            entries,
            id: PhantomData,
        }
    }
}

impl<I, T> FromIterator<T> for Arena<I, T> {
    fn from_iter<Entries: IntoIterator<Item = T>>(entries: Entries) -> Self {
        Vec::from_iter(entries).into()
    }
}

impl<I: Id, T> Index<I> for Arena<I, T> {
    type Output = T;

    #[inline]
    fn index(&self, id: I) -> &T {
        &self.entries[id.index()]
    }
}

impl<I: Id, T> IndexMut<I> for Arena<I, T> {
    #[inline]
    fn index_mut(&mut self, id: I) -> &mut T {
        &mut self.entries[id.index()]
    }
}
