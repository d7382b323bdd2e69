//! The choices that a rule, a topic or a choice offers.

use super::logic::Text;
use super::{ChoiceId, MenuId, RuleId};

#[derive(Debug)]
pub(crate) struct Menu {
    pub(crate) owner: RuleId,
    pub(crate) choices: Box<[ChoiceId]>,
    /// The menu to come back to when this one is done or empty. It has a lower id.
    pub(crate) then: Option<MenuId>,
}

#[derive(Debug)]
pub(crate) struct MenuChoice {
    pub(crate) menu: MenuId,
    pub(crate) key: Box<str>,
    pub(crate) prompt: Text,
    /// The condition, the reply, the effects and the choice's own menu.
    pub(crate) rule: RuleId,
    /// What is offered afterwards, if it has no menu of its own.
    pub(crate) then: Option<MenuId>,
}
