//! `sequence`, `cycle` and `shuffle`.

use super::checker::Checker;
use crate::diagnostic::{Code, Problem, Quoted};
use crate::format::model::RotationKeys;
use crate::lang::catalogue::Message;
use crate::world::logic::{Order, Rotation, Text};

impl<'d> Checker<'d> {
    pub(super) fn rotation(&mut self, keys: &RotationKeys<'d>, message: Option<&Message>) -> Text {
        let orders = [
            (Order::Sequence, keys.sequence),
            (Order::Cycle, keys.cycle),
            (Order::Shuffle, keys.shuffle),
        ];
        let mut given = orders
            .into_iter()
            .filter_map(|(order, key)| Some((order, key?)));
        let Some((order, list)) = given.next() else {
            return Text::Empty;
        };
        self.since_2(Some(list));
        for (_, other) in given {
            self.conflict(
                list.node,
                other.node,
                "keep one, or put one inside the other's list",
            );
        }
        let owner = self.owner.map_or("world", |owner| owner.key());
        let count = self.rotations.entry(owner).or_default();
        *count += 1;
        let key = format!("{owner}.{count}").into();
        let Some(entries) = self.read(list) else {
            return Text::Empty;
        };
        let entries = Box::from_iter(entries.iter().map(|entry| self.wording(entry, message)));
        if entries.is_empty() {
            let text = format!("{} has no entries", Quoted(list.node.key()));
            let problem = Problem::new(Code::InvalidValue, list.node.span(), text);
            self.report(problem.help("list the texts, as in `[\"First.\", \"Second.\"]`"));
            return Text::Empty;
        }
        Text::Rotating(Box::new(Rotation {
            key,
            order,
            entries,
        }))
    }
}
