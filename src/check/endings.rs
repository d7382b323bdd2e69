//! Endings.

use super::checker::{Checker, Given};
use super::names::Wanted;
use crate::diagnostic::{Code, Problem, Quoted};
use crate::format::model::EndingKeys;
use crate::format::{Slot, Str};
use crate::world::logic::Ending;
use crate::world::{EndingId, NamedEnding};

impl<'d> Checker<'d> {
    pub(super) fn named_endings(&mut self) {
        for id in self.nodes.endings.ids() {
            let node = self.nodes.endings[id];
            self.owner = Some(node);
            if matches!(node.key(), "win" | "lose") {
                let message = format!("{} cannot be the id of an ending", Quoted(node.key()));
                let problem = Problem::new(Code::InvalidId, node.key_span(), message);
                self.report(
                    problem
                        .help("`end win` and `end lose` need no entry; name it for what happens"),
                );
            }
            let keys: EndingKeys<'d> = self
                .mapping(|checker| checker.read(Slot::new(node)))
                .unwrap_or_default();
            let wins = self
                .mapping(|checker| checker.read(keys.win))
                .unwrap_or(true);
            let ending = NamedEnding {
                id: node.key().into(),
                was: self.former_ids(keys.was),
                outcome: if wins { Ending::Win } else { Ending::Lose },
                name: self.text(keys.name),
                text: self.text(keys.text),
            };
            self.endings.push(ending);
        }
        self.owner = None;
    }

    /// A room's `ending`.
    pub(super) fn ending(&mut self, key: Given<'d, Str<'d>>) -> Option<(Ending, Option<EndingId>)> {
        let name = self.read(key)?;
        if self.endings.len() == 0 || matches!(name.text, "win" | "lose") {
            return Some((self.read(Slot::new(name.node))?, None));
        }
        let id = self.resolve(name, Wanted::ENDING)?.entity?.ending()?;
        Some((self.endings[id].outcome, Some(id)))
    }
}
