//! Choices.

use rustc_hash::FxHashMap;

use super::checker::Checker;
use crate::diagnostic::{Code, Problem};
use crate::format::{Table, duplicate_key};
use crate::world::*;

/// The id of each choice repeats its owner's.
const LONGEST_OWNER: usize = 500;

impl Checker<'_> {
    /// Adds a rule for each choice, and so comes to those that offer choices in turn.
    pub(super) fn menus(
        &mut self,
        rules: &mut Arena<RuleId, Rule>,
    ) -> (Arena<MenuId, Menu>, Arena<ChoiceId, MenuChoice>) {
        let (mut menus, mut choices) = (Arena::default(), Arena::default());
        let mut owners = Vec::from_iter(
            rules
                .iter()
                .filter_map(|(id, rule)| Some((rule.menu?, id, None))),
        );
        owners.sort_unstable();
        while let Some(&(menu, owner, then)) = owners.get(menus.len()) {
            let (table, first) = (self.menus[menu], choices.len());
            let owner_id = rules[owner].id.clone();
            if owner_id.len() > LONGEST_OWNER {
                let message = format!(
                    "the ids and keys that lead to these choices are longer than the limit of {LONGEST_OWNER} bytes"
                );
                let problem = Problem::new(Code::InvalidId, table.node.key_span(), message);
                self.mapping(|checker| checker.report(problem.help("choose shorter ones")));
            }
            let entries = self
                .mapping(|checker| checker.read(table))
                .filter(|_| owner_id.len() <= LONGEST_OWNER);
            let mut seen = FxHashMap::default();
            for entry in entries.into_iter().flat_map(Table::iter) {
                let (key, span) = (entry.node.key(), entry.node.key_span());
                if let Some(first) = seen.insert(key, span) {
                    self.report(duplicate_key(key, span, Some(first), entry.node.removal()));
                }
                self.owner = Some(entry.node);
                self.check_spelling(entry.node);
                let keys = self
                    .mapping(|checker| checker.read(entry))
                    .unwrap_or_default();
                let response = self.response(
                    format!("{owner_id}.{key}").into(),
                    Timing::Choice,
                    &keys.response,
                );
                let (own_menu, rule) = (response.menu, rules.push(response));
                self.nodes.rules.push(entry.node);
                let then = if self.flag(keys.again) {
                    Some(menu)
                } else {
                    then
                };
                owners.extend(own_menu.map(|own| (own, rule, then)));
                choices.push(MenuChoice {
                    menu,
                    key: key.into(),
                    prompt: self.text(keys.prompt),
                    rule,
                    then,
                });
            }
            menus.push(Menu {
                owner,
                choices: (first..choices.len()).map(ChoiceId::new).collect(),
                then,
            });
        }
        (menus, choices)
    }
}
