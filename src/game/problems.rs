//! Tells the player what was not understood, asks what was meant, and reads the answer.

use super::Game;
use crate::lang::catalogue::dialogue;
use crate::narrate::{Style, Value};
use crate::parser::{Choice, Problem, tokenize};
use crate::world::Storage;

/// A command that waits for the player to say more.
#[derive(Clone, Debug)]
pub(super) struct Question {
    command: String,
    /// What the player has chosen so far for its other nouns.
    chosen: Vec<Choice>,
    /// Empty if a noun is missing, not in doubt.
    options: Vec<Choice>,
}

impl Game {
    pub(super) fn explain(&mut self, typed: &str, problem: Problem) {
        let suggestion = self.parser().suggestion(self.moment().voice(), &problem);
        match &problem {
            Problem::UnknownCommand(word) => {
                self.not_understood(&dialogue::UNKNOWN_COMMAND, &[Value::Str(word)])
            }
            Problem::TooManyWords(words) => {
                self.not_understood(&dialogue::TOO_MANY_WORDS, &[Value::Str(words)])
            }
            Problem::UnknownWay(words) => {
                self.not_understood(&dialogue::UNKNOWN_WAY, &[Value::Str(words)])
            }
            Problem::OddWord(word) => self.not_understood(&dialogue::ODD_WORD, &[Value::Str(word)]),
            Problem::WrongSide(holder) => {
                let world = std::sync::Arc::clone(&self.setting.world);
                let holder = &world.things[*holder];
                let is_surface = holder.storage == Some(Storage::Surface);
                let message = if is_surface {
                    &dialogue::ONLY_ON
                } else {
                    &dialogue::ONLY_IN
                };
                self.not_understood(message, &[Value::Thing(holder)])
            }
            Problem::Unseen { .. } if self.view().is_dark(self.view().here()) => {
                self.not_understood(&dialogue::UNSEEN_IN_DARK, &[])
            }
            Problem::Unseen { words, .. } => {
                self.not_understood(&dialogue::UNSEEN, &[Value::Str(words)])
            }
            Problem::NoPronoun(word) => {
                self.not_understood(&dialogue::NO_PRONOUN, &[Value::Str(word)])
            }
            Problem::NothingForAll(message) => {
                self.show(|scene| scene.say(Style::Plain, message, &[]))
            }
            Problem::Missing { question, joint } => {
                self.show(|scene| scene.say(Style::Plain, question, &[Value::Str(typed)]));
                self.ask(format!("{typed} {joint}"), Vec::new());
            }
            Problem::Ambiguous(options) => self.ask_which(typed.to_owned(), options.clone()),
        }
        if let Some(word) = suggestion {
            self.show(|scene| {
                scene.say(Style::Plain, &dialogue::DID_YOU_MEAN, &[Value::Str(&word)])
            });
            if let Some(slip) = &mut self.conversation.slip {
                slip.suggestion = Some(word);
            }
        }
    }

    fn ask_which(&mut self, command: String, options: Vec<Choice>) {
        self.show(|scene| {
            scene.say(Style::Plain, &dialogue::WHICH, &[]);
            for (&option, number) in options.iter().zip(1..) {
                match option {
                    Choice::Thing(thing) => scene.thing_option(number, thing),
                    Choice::Topic(character, position) => scene.topic_option(
                        number,
                        &scene.view.world.things[character].topics()[position],
                    ),
                }
            }
        });
        // The next line may be "take both".
        let things = options.iter().filter_map(|option| match option {
            Choice::Thing(thing) => Some(*thing),
            Choice::Topic(..) => None,
        });
        if !self.parser().has_plural_pronoun(&command) {
            self.conversation.context.them = things.collect();
        }
        self.ask(command, options);
    }

    fn ask(&mut self, command: String, options: Vec<Choice>) {
        self.reply.note("question", []);
        self.conversation.question = Some(Question {
            command,
            chosen: self.conversation.context.chosen.clone(),
            options,
        });
    }

    /// Takes the line as the answer to a question, and says whether it was one.
    pub(super) fn answer(&mut self, question: Question, line: &str) -> bool {
        let Question {
            command,
            chosen,
            options,
        } = question;
        if options.is_empty() {
            let completed = format!("{command} {line}");
            let is_answer = self.parser().is_noun_for(&completed, line);
            if is_answer {
                self.run_line(&completed);
            }
            return is_answer;
        }
        let tokens = tokenize(line);
        let picks_all = matches!(options[0], Choice::Thing(_))
            && self.parser().picks_all(options.len(), &tokens);
        let left = if picks_all {
            options
        } else {
            self.parser().narrow(&options, &tokens)
        };
        if left.is_empty() {
            return false;
        }
        self.conversation.context.chosen = chosen;
        if picks_all || left.len() == 1 {
            self.conversation.context.chosen.extend(left);
            self.run_line(&command);
        } else {
            self.ask_which(command, left);
        }
        true
    }
}
