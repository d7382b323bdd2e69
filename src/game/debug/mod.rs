//! What an author may ask of a game, and do to it, that a player may not.

mod facts;
mod reasons;
#[cfg(test)]
mod tests;
mod trace;
mod written;

pub(crate) use facts::Fact;
pub(crate) use reasons::Reason;
pub(crate) use trace::{Fate, Subject, TracedTurn};
pub(super) use trace::{Sign, Trace};

use super::Game;
use super::commands::Flow;
use crate::check;
use crate::diagnostic::{LoadError, Quoted};
use crate::narrate::Output;
use crate::world::World;
use crate::world::logic::Effect;

/// Why a question or an effect makes no sense in this game.
#[derive(Debug, serde::Serialize)]
pub(crate) struct Objection {
    pub(crate) message: String,
    pub(crate) help: Option<String>,
}

impl Objection {
    pub(crate) fn new(message: impl Into<String>, help: impl Into<String>) -> Objection {
        Objection {
            message: message.into(),
            help: Some(help.into()),
        }
    }
}

impl From<LoadError> for Objection {
    fn from(error: LoadError) -> Objection {
        let first = &error.diagnostics()[0];
        Objection {
            message: first.message().to_owned(),
            help: first.help().map(str::to_owned),
        }
    }
}

impl Game {
    /// From now on the game is traced, and neither it nor its saves are ranked.
    pub(crate) fn debug(&mut self) {
        self.is_debugged = true;
        self.start_tracing();
    }

    pub(crate) fn is_debugged(&self) -> bool {
        self.is_debugged
    }

    pub(crate) fn start_tracing(&mut self) {
        self.reply.trace = Some(Trace::new());
    }

    pub(crate) fn stop_tracing(&mut self) {
        self.reply.trace = None;
    }

    /// A game of another world that is set up as this one is, but for its saves.
    pub(crate) fn anew_in(&self, world: &World) -> Option<Game> {
        let mut game = Game::new(world, self.progress.seed)?;
        if let Some(language) = world.about.spoken(self.setting.language) {
            game.speak(language);
        }
        game.setting.name.clone_from(&self.setting.name);
        game.reply.skips_events = self.reply.skips_events;
        if self.is_debugged {
            game.debug();
        }
        Some(game)
    }

    /// What the last line did with the world's rules. Empty unless the game is traced.
    pub(crate) fn trace(&self) -> &[TracedTurn] {
        self.reply.trace.as_ref().map_or(&[], |trace| &trace.turns)
    }

    /// Whether the condition holds now, and the tests that decide it.
    pub(crate) fn weigh(&self, condition: &str) -> Result<(bool, Vec<Reason>), Objection> {
        let condition = check::condition(&self.setting.world, condition)?;
        Ok(reasons::weigh(self.view(), &condition, &[]))
    }

    /// Applies an effect, as one step for `undo` under the name `typed`. The reply tells what the
    /// player notices of it, and the answer is whether anything has changed.
    pub(crate) fn impose(&mut self, typed: &str, effect: &str) -> Result<bool, Objection> {
        let effect = self.imposable(effect)?;
        self.reply.clear();
        self.conversation.question = None;
        let (before, repeatable) = (
            self.progress.state.clone(),
            self.conversation.last_command.clone(),
        );
        self.undoable(typed, |game| {
            game.narrated(false, |turn| turn.impose(effect));
            Flow::Stop
        });
        self.conversation.last_command = repeatable;
        self.reply.has_jumped = true;
        Ok(self.progress.state != before)
    }

    fn imposable(&self, text: &str) -> Result<Effect, Objection> {
        if self.outcome().is_some() {
            return Err(Objection::new("the game is over", "type `undo` first"));
        }
        let view = self.view();
        let effect = check::effect(view.world, text).map_err(|error| match text {
            _ if text.starts_with("try ") => {
                Objection::new("only a rule can `try` an action", "type the command itself")
            }
            _ => error.into(),
        })?;
        if let Effect::SetProperty(property, operand, _) = effect
            && let Some(owner) = view.owner(operand)
            && view.world.property(property, owner).variable().is_none()
        {
            let [property, owner] = [
                &*view.world.properties[property].declared.id,
                owner.id(view.world),
            ]
            .map(Quoted);
            return Err(Objection::new(
                format!("no effect of the world changes {property} of {owner}, so a game cannot"),
                "give it another value in `has`",
            ));
        }
        Ok(effect)
    }

    /// Makes the reply an empty one, for a line that was not for the game.
    pub(crate) fn clear_reply(&mut self) {
        self.reply.clear();
    }

    /// For adding to the reply.
    pub(crate) fn output_mut(&mut self) -> &mut Output {
        &mut self.reply.output
    }
}
