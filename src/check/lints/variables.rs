//! Variables that do nothing.

use super::*;
use crate::diagnostic::Quoted;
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
        for (id, variable) in adventure.variables.iter() {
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
}
