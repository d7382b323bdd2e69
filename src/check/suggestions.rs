//! The names from which "did you mean" chooses.

use std::borrow::Cow;

use super::checker::Checker;
use super::names::{RESERVED, Scope, Sorts, sort};
use crate::diagnostic::{Report, Sources, UnknownName, closest_folded, is_same_text};
use crate::format::Node;
use crate::lang::{catalogue, fold};
use crate::world::Verb;

impl Checker<'_> {
    pub(super) fn into_report(self, sources: &Sources) -> Report {
        let nodes = &self.nodes;
        let declared = [
            nodes.rooms.values(),
            nodes.regions.values(),
            nodes.things.values(),
            nodes.variables.values(),
            nodes.properties.iter(),
            nodes.endings.values(),
        ];
        let ids = declared
            .into_iter()
            .flatten()
            .filter_map(|node| Some((node.key(), self.ids.declared(node.key())?.sorts)));
        let own_verbs = self
            .root
            .get("verbs")
            .into_iter()
            .flat_map(Node::children)
            .map(Node::key);
        fn tagged<'a>(
            names: impl IntoIterator<Item = &'a str>,
            sorts: Sorts,
        ) -> impl Iterator<Item = (&'a str, Sorts)> {
            names.into_iter().map(move |name| (name, sorts))
        }
        let names = ids
            .chain(tagged(
                self.directions.values().map(|name| &**name),
                sort::DIRECTION,
            ))
            .chain(tagged(
                self.subjects.values().map(|name| &**name),
                sort::SUBJECT,
            ))
            .chain(tagged(own_verbs, sort::VERB))
            .chain(tagged(
                (Verb::built_in_ids().chain(Verb::library_ids(self.edition)))
                    .map(|id| -> &str { id }),
                sort::VERB,
            ))
            .chain(tagged(super::parse::EVENTS, sort::VERB))
            .chain(tagged(
                catalogue::all().map(|message| -> &str { message.key }),
                sort::MESSAGE,
            ));
        self.problems.into_report(sources, among(names))
    }
}

/// A search among `names` and the reserved words. It gathers them on its first use.
pub(super) fn among<'a>(
    names: impl Iterator<Item = (&'a str, Sorts)>,
) -> impl FnMut(&UnknownName) -> Option<String> {
    let mut names = names.chain(RESERVED).fuse();
    let mut folded: Vec<(Cow<'a, str>, &'a str, Sorts)> = Vec::new();
    move |unknown| {
        folded.extend(
            names
                .by_ref()
                .map(|(name, sorts)| (fold(name), name, sorts)),
        );
        let fitting = folded
            .iter()
            .filter(|(_, name, sorts)| sorts & unknown.wanted != 0 && **name != *unknown.name);
        let mut fitting = fitting.map(|(spelling, name, _)| (spelling, *name));
        let sought = fold(&unknown.name);
        let closest = closest_folded(&unknown.name, fitting.clone());
        let twin = fitting
            .find(|(spelling, name)| **spelling == sought && is_same_text(name, &unknown.name));
        twin.map(|(_, name)| name).or(closest).map(str::to_owned)
    }
}
