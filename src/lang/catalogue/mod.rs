//! The keys of the engine's own messages, and the values that each is given. The wordings are in
//! the languages' files, and a world may replace any of them by its key.

pub(crate) use super::message::Message;

/// Declares messages as `CONSTANT "key" (names of its values)`, and `ALL` of them.
macro_rules! catalogue {
    ($($constant:ident $key:tt ($($name:ident),*))*) => {
        $(pub(crate) static $constant: super::Message =
            super::Message::new($key, &[$(stringify!($name)),*], wordings!($key));)*

        pub(super) static ALL: &[&super::Message] = &[$(&$constant),*];
    };
}

pub(crate) mod analysis;
pub(crate) mod boards;
pub(crate) mod dialogue;
pub(crate) mod map;
pub(crate) mod page;
pub(crate) mod prose;
pub(crate) mod saving;
pub(crate) mod story;
pub(crate) mod verbs;

pub(crate) fn all() -> impl Iterator<Item = &'static Message> {
    [
        story::ALL,
        prose::ALL,
        verbs::ALL,
        dialogue::ALL,
        map::ALL,
        saving::ALL,
        boards::ALL,
        analysis::ALL,
        page::ALL,
    ]
    .into_iter()
    .flatten()
    .copied()
}
