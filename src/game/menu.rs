//! Showing the choices, and reading which one the player picks.

use super::Game;
use super::commands::Flow;
use super::debug::Sign;
use crate::adventure::{Action, View};
use crate::lang::catalogue::story;
use crate::narrate::{Style, Value};
use crate::parser::{Command, Problem, Token, tokenize};
use crate::world::{ChoiceId, MenuChoice, Verb};

impl Game {
    /// Those of the choices that are on offer.
    pub(crate) fn prompts(&self) -> Vec<String> {
        let (view, moment) = (self.view(), self.moment());
        let choices = view.choices().filter(|_| !self.has_quit);
        choices
            .map(|choice| moment.voice().text(&view.world.choices[choice].prompt))
            .collect()
    }

    pub(super) fn show_menu(&mut self) {
        if let Some(trace) = &mut self.reply.trace {
            trace.note(
                View::new(&self.setting.world, &self.progress.state),
                Sign::Menu,
            );
        }
        if self.progress.state.hero.menu.is_none() {
            return;
        }
        self.reply.output.paragraph();
        for (prompt, number) in self.prompts().iter().zip(1..) {
            let values = [Value::Number(number), Value::Str(prompt)];
            self.show(|scene| scene.say(Style::Plain, &story::CHOICE, &values));
        }
    }

    /// Takes the command as the pick of a choice, if it is one.
    pub(super) fn pick(
        &mut self,
        typed: &str,
        tokens: &[Token<'_>],
        parsed: &Result<Command, Problem>,
    ) -> Option<Flow> {
        self.progress.state.hero.menu.filter(|_| !self.has_quit)?;
        let choices = Vec::from_iter(self.view().choices());
        let picked = if typed.bytes().all(|byte| byte.is_ascii_digit()) {
            let number = typed.parse::<usize>().ok();
            let picked = number.and_then(|number| choices.get(number.checked_sub(1)?));
            let Some(&picked) = picked else {
                self.not_understood(
                    &story::NO_SUCH_CHOICE,
                    &[Value::Number(choices.len() as i64)],
                );
                return Some(Flow::Stop);
            };
            picked
        } else {
            self.choice_called(&choices, tokens, parsed)?
        };
        Some(self.undoable(typed, |game| {
            game.act(&[Action::bare(Verb::Choose(picked))], false)
        }))
    }

    /// By its key; else by any word for the verb that the key is the id of, so that `y` and `ano`
    /// are `yes`; else by its whole prompt, if that would otherwise get a stock reply at best.
    fn choice_called(
        &self,
        choices: &[ChoiceId],
        tokens: &[Token<'_>],
        parsed: &Result<Command, Problem>,
    ) -> Option<ChoiceId> {
        let (world, moment) = (self.view().world, self.moment());
        let is_typed = |text: &str| {
            let wanted = tokenize(text);
            let words = wanted.iter().map(|token| &token.word);
            words
                .filter(|word| *word != ".")
                .eq(tokens.iter().map(|token| &token.word))
        };
        let find = |test: &dyn Fn(&MenuChoice) -> bool| {
            choices.iter().copied().find(|&id| test(&world.choices[id]))
        };
        let action = match parsed {
            Ok(Command::Act { actions, .. }) => actions.first().copied(),
            _ => None,
        };
        let is_stock =
            |action: Action| action.verb.stock().is_some() && self.view().is_idle(action);
        let means_nothing = parsed.is_err() || action.is_some_and(is_stock);
        find(&|choice| is_typed(&choice.key) || is_typed(&choice.key.replace('_', " ")))
            .or_else(|| {
                let verb = action.filter(|action| action.first.is_none())?.verb;
                find(&|choice| *choice.key == *verb.id(world))
            })
            .or_else(|| {
                find(&|choice| means_nothing && is_typed(&moment.voice().text(&choice.prompt)))
            })
    }
}
