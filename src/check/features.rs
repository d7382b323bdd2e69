//! The features of a room.

use super::checker::{Checker, Given};
use crate::format::model::WrittenFeature;
use crate::format::{Recognised, Table};
use crate::world::Feature;

impl<'d> Checker<'d> {
    pub(super) fn features(
        &mut self,
        key: Given<'d, Table<'d, WrittenFeature<'d>>>,
    ) -> Box<[Feature]> {
        let key = self.since_2(key);
        let entries = self.read(key).into_iter().flat_map(Table::iter);
        Box::from_iter(entries.filter_map(|entry| {
            let key = entry.node.key().into();
            Some(match self.read(entry)? {
                WrittenFeature::Long(Recognised(keys)) => Feature {
                    key,
                    name: self.text(keys.name),
                    aliases: self.words(keys.aliases, false).into(),
                    description: self.text(keys.description),
                },
                WrittenFeature::Short(text) => Feature {
                    key,
                    description: self.written_text(entry.node, Some(text), None),
                    ..Feature::default()
                },
            })
        }))
    }
}
