//! Variables and properties that do nothing, and ids that hide the engine's own.

use super::*;
use crate::check::names::{keyword, sort};
use crate::check::parse::is_new_state;
use crate::diagnostic::Quoted;
use crate::world::Edition;
use crate::world::logic::Counter;

impl Checker<'_> {
    pub(super) fn lint_variables(&mut self, adventure: &Adventure) {
        if adventure.variables.len() == 0 {
            return;
        }
        let mut is_set = adventure.variables.map(|_| false);
        for effect in adventure.effects() {
            if let Effect::SetFlag(variable, _)
            | Effect::Set(variable, _)
            | Effect::Add(Counter::Variable(variable), _) = *effect
            {
                is_set[variable] = true;
            }
        }
        for (id, variable) in adventure.variables.iter().take(self.nodes.variables.len()) {
            let name = Quoted(&variable.id);
            if !self.is_read[id] {
                self.warn(
                    Entity::Variable(id),
                    Code::UnreadVariable,
                    format!("{name} is never read"),
                    // One that is set cannot go without the effects that set it.
                    Help::new("test it in a condition, show it in a text, or remove it")
                        .making(self.nodes.variables[id].removal().filter(|_| !is_set[id])),
                );
            } else if !is_set[id] {
                self.warn(
                    Entity::Variable(id),
                    Code::UnsetVariable,
                    format!("{name} is never set, so it keeps its first value"),
                    "change it in the `do` of a rule",
                );
            }
        }
    }

    pub(super) fn lint_properties(&mut self, adventure: &Adventure) {
        let mut is_read = adventure.properties.map(|_| false);
        for &(property, _) in &self.properties_read {
            is_read[property] = true;
        }
        for (id, property) in adventure.properties.iter() {
            if !is_read[id] && id.built_in().is_none() {
                self.warn(
                    Entity::Property(id),
                    Code::UnreadVariable,
                    format!("{} is never read", Quoted(&property.declared.id)),
                    "test it in a condition, name it in a pattern, show it in a text, or remove it",
                );
            }
        }
    }

    pub(super) fn lint_keywords(&mut self, adventure: &Adventure) {
        if adventure.edition == Edition::One {
            return;
        }
        let can_follow_is = sort::THING | sort::ROOM | sort::FLAG_PROPERTY;
        let hiding = self.ids.iter().filter(|(id, meant)| {
            keyword(id).is_some() || (is_new_state(id) && meant.sorts & can_follow_is != 0)
        });
        for (id, entity) in
            Vec::from_iter(hiding.filter_map(|(id, meant)| Some((*id, meant.entity?))))
        {
            self.warn(
                entity,
                Code::HiddenKeyword,
                format!(
                    "this id hides the engine's own {}, so no rule can use that",
                    Quoted(id)
                ),
                "choose another id, and list this one in `was`; or put `hidden-keyword` in `allow`",
            );
        }
    }
}
