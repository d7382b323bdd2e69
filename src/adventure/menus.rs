//! Offering choices, and picking one.

use super::{Action, Attempt, Event, Turn, View};
use crate::world::{ChoiceId, MenuId};

impl<'a> View<'a> {
    /// What the player can pick from now, in order.
    #[inline]
    pub(crate) fn choices(self) -> impl Iterator<Item = ChoiceId> + use<'a> {
        (self.state.hero.menu.into_iter()).flat_map(move |menu| self.choices_of(menu))
    }

    fn choices_of(self, menu: MenuId) -> impl Iterator<Item = ChoiceId> + use<'a> {
        // The command that led to the menu is over by the time that the player picks.
        let view = View::new(self.world, self.state);
        self.world.menus[menu]
            .choices
            .iter()
            .copied()
            .filter(move |&choice| {
                let rule = view.world.choices[choice].rule;
                let condition = view.world.rules[rule].condition.as_ref();
                !view.state.is_spent(rule)
                    && condition.is_none_or(|condition| view.holds(condition))
            })
    }

    /// The menu or, if it is empty, the first that is not of those to come back to.
    pub(crate) fn menu_to_show(self, menu: Option<MenuId>) -> Option<MenuId> {
        let menu = menu.filter(|_| self.state.hero.ending.is_none());
        std::iter::successors(menu, |&menu| self.world.menus[menu].then)
            .find(|&menu| self.choices_of(menu).next().is_some())
    }
}

impl Turn<'_> {
    pub(super) fn pick(&mut self, action: Action, id: ChoiceId) -> Attempt {
        let choice = &self.world.choices[id];
        self.tell(Event::Did {
            action,
            report: None,
        });
        self.try_rule(choice.rule);
        if self.world.rules[choice.rule].menu.is_none() && !self.pending.arrival {
            self.offered = choice.then.or(self.offered);
        }
        Attempt::Done
    }

    /// Settles which menu stands at the end of the turn.
    #[inline]
    pub(super) fn leave_menu(&mut self) {
        if let Some(menu) = self.offered.or(self.state.hero.menu) {
            self.state.hero.menu = self.view().menu_to_show(Some(menu));
        }
    }
}
