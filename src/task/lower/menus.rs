//! Offering choices, and picking one.

use super::Symbolic;
use super::store::Slot;
use crate::task::{Aspect, Expr};
use crate::world::{ChoiceId, Id, MenuId};

impl Symbolic<'_> {
    fn number_of_menu(&mut self, menu: Option<MenuId>) -> Expr {
        self.store
            .constant(menu.map_or(0, |menu| menu.index() as i64 + 1))
    }

    pub(super) fn offer(&mut self, menu: Option<MenuId>) {
        if menu.is_some() {
            let number = self.number_of_menu(menu);
            self.store.set(Slot::Offered, number);
        }
    }

    fn is_shown(&mut self, choice: ChoiceId) -> Expr {
        let rule = self.world.choices[choice].rule;
        let is_spent = self.store.get(Aspect::Spent(rule));
        let holds = self.holds_if_any(self.world.rules[rule].condition.as_ref());
        self.store.and(!is_spent, holds)
    }

    /// False if the choice can never be on offer.
    pub(super) fn pick(&mut self, id: ChoiceId) -> bool {
        let choice = &self.world.choices[id];
        let (open, own) = (
            self.store.get(Aspect::Menu),
            self.number_of_menu(Some(choice.menu)),
        );
        let parts = [self.store.equal(open, own), self.is_shown(id)];
        if !parts.into_iter().all(|part| self.store.require(part)) {
            return false;
        }
        self.run(choice.rule);
        if self.world.rules[choice.rule].menu.is_none() {
            let has_moved = self.store.get(Slot::Arrival);
            self.when(!has_moved, |turn| turn.offer(choice.then));
        }
        true
    }

    /// Settles which menu stands at the end of the turn.
    pub(super) fn leave_menu(&mut self) {
        let offered = self.store.get(Slot::Offered);
        let is_new = !self.store.is(offered, 0);
        self.when(is_new, |turn| turn.store.set(Aspect::Menu, offered));
        (self.noun, self.second) = (None, None);
        for (id, menu) in self.world.menus.iter().rev() {
            let (open, own) = (self.store.get(Aspect::Menu), self.number_of_menu(Some(id)));
            let is_open = self.store.equal(open, own);
            self.when(is_open, |turn| {
                let shown =
                    Vec::from_iter(menu.choices.iter().map(|&choice| turn.is_shown(choice)));
                let (is_empty, then) = (!turn.store.any(shown), turn.number_of_menu(menu.then));
                turn.when(is_empty, |turn| turn.store.set(Aspect::Menu, then));
            });
        }
    }
}
