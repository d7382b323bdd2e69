//! Pictures. Each is built as a string; the command writes it to a file.

pub(crate) mod map;
