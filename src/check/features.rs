//! The features of a room.

use super::checker::{Checker, Given};
use crate::format::model::{FeatureKeys, WrittenFeature};
use crate::format::{Slot, Table};
use crate::world::Feature;

impl<'d> Checker<'d> {
    pub(super) fn features(
        &mut self,
        key: Given<'d, Table<'d, WrittenFeature<'d>>>,
    ) -> Box<[Feature]> {
        let key = self.since_2(key);
        let entries = self.read(key).into_iter().flat_map(Table::iter);
        Box::from_iter(entries.map(|entry| {
            // A table is otherwise a text by its languages.
            let keys = match entry.node.get("description") {
                Some(_) => self.read(Slot::new(entry.node)).unwrap_or_default(),
                None => FeatureKeys {
                    description: Some(Slot::new(entry.node)),
                    ..FeatureKeys::default()
                },
            };
            Feature {
                key: entry.node.key().into(),
                name: self.text(keys.name),
                aliases: self.words(keys.aliases, false).into(),
                description: self.text(keys.description),
            }
        }))
    }
}
