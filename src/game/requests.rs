//! The commands that are not actions: they take no turn, and no rule sees them.

use super::Game;
use super::commands::Flow;

use crate::draw::map::sketch;
use crate::lang::catalogue::{dialogue, story};
use crate::narrate::{Style, Value};
use crate::parser::Command;
use crate::parser::tokenize;
use crate::world::Request;

impl Game {
    /// `argument` is the rest of the line, as typed.
    pub(super) fn request(&mut self, request: Request, argument: &str) -> Flow {
        match request {
            Request::Info => self.show(|scene| scene.player()),
            Request::Inventory => self.show(|scene| scene.belongings()),
            Request::Score => self.show_score(true),
            Request::Help => self.help(),
            Request::Again => return self.again(),
            Request::Undo => return self.undo(),
            Request::Restart => return self.with_argument(argument, Game::restart_as_typed),
            Request::Quit => return self.quit(),
            Request::Save => return self.with_argument(argument, Game::save_as_typed),
            Request::Restore => return self.with_argument(argument, Game::restore_as_typed),
            Request::Saves => return self.list_saves(),
            Request::Map => self.show(|scene| sketch(scene.view, scene.voice, scene.output)),
            Request::Oops => return self.oops(argument),
            Request::Exits => self.show(|scene| scene.ways_out()),
            Request::About => self.tell_about(),
            Request::Version => self.version(),
        }
        Flow::GoOn
    }

    fn tell_about(&mut self) {
        let before = self.reply.output.text().len();
        self.show(|scene| scene.text(Style::Plain, &scene.view.world.about));
        if self.reply.output.text().len() == before {
            self.version();
        }
    }

    fn version(&mut self) {
        self.show(|scene| {
            scene.voice.credits(scene.output);
            let version = Value::Str(env!("CARGO_PKG_VERSION"));
            scene.say(Style::Plain, &dialogue::VERSION, &[version]);
        });
    }

    /// Whether the line starts with a command that can bring a lost game back to life.
    pub(crate) fn is_second_chance(&self, line: &str) -> bool {
        matches!(
            self.first_request(line),
            Some(Request::Undo | Request::Restore | Request::Restart | Request::Saves)
        )
    }

    pub(crate) fn is_quit(&self, line: &str) -> bool {
        self.first_request(line) == Some(Request::Quit)
    }

    fn first_request(&self, line: &str) -> Option<Request> {
        let (parser, tokens) = (self.parser(), tokenize(line));
        let (command, _) = parser.split_command(line, &tokens);
        match (!command.is_empty()).then(|| parser.parse(line, &command))? {
            Ok(Command::Request(request, _)) => Some(request),
            _ => None,
        }
    }

    /// An argument is all the rest of the line, stops and slashes too, unless a further command follows it.
    fn with_argument(&mut self, argument: &str, run: fn(&mut Game, &str) -> Flow) -> Flow {
        // Any word for a command will do in front, and the ids are such words.
        let verb = Request::Save.id();
        let line = format!("{verb} {argument}");
        let (parser, tokens) = (self.parser(), tokenize(&line));
        let (own, later) = parser.split_command(&line, &tokens);
        let (next, _) = parser.split_command(&line, later);
        let is_chained = next
            .first()
            .is_some_and(|word| line[..word.start].ends_with(' '))
            && parser.parse(&line, &next).is_ok();
        drop(parser);
        match own.last().filter(|_| is_chained) {
            Some(last) => run(
                self,
                line.get(verb.len() + 1..last.end()).unwrap_or_default(),
            ),
            None => {
                let sentence = argument.trim_end_matches(['.', '!']);
                let is_only_stops = sentence.is_empty() && argument.len() > 1;
                run(self, if is_only_stops { argument } else { sentence });
                Flow::Stop
            }
        }
    }

    fn again(&mut self) -> Flow {
        // Taken, so that a command that has come to mean `again` cannot repeat itself for ever.
        let command = std::mem::take(&mut self.conversation.last_command);
        if command.is_empty() {
            self.not_understood(&dialogue::NOTHING_TO_REPEAT, &[]);
            return Flow::Stop;
        }
        self.conversation.context.chosen = self.conversation.last_chosen.clone();
        let flow = self.run_line(&command);
        self.conversation.last_command = command;
        flow
    }

    fn undo(&mut self) -> Flow {
        let Some(command) = self.take_back() else {
            self.show(|scene| scene.say(Style::Plain, &dialogue::NOTHING_TO_UNDO, &[]));
            return Flow::Stop;
        };
        self.has_quit = false;

        self.reply.note("undone", []);
        self.recall(|scene| {
            scene.say(Style::Aside, &dialogue::UNDONE, &[Value::Str(&command)]);
            scene.room();
        });
        self.show_menu();
        // Taking back a `restart` may lead to a game that had ended.
        self.sum_up_if_over();
        Flow::GoOn
    }

    fn restart_as_typed(&mut self, argument: &str) -> Flow {
        let seed = match argument {
            "" => Ok(self.progress.seed),
            number => number.parse(),
        };
        match seed {
            Ok(seed) => {
                self.reply.note("restarted", []);
                self.reply.has_restarted = true;
                self.begin(seed, Some(self.worded(Request::Restart, argument)));
                Flow::GoOn
            }
            Err(_) => {
                self.not_understood(&dialogue::BAD_SEED, &[Value::Str(argument)]);
                Flow::Stop
            }
        }
    }

    pub(super) fn worded(&self, request: Request, argument: &str) -> String {
        let (moment, parser) = (self.moment(), self.parser());
        let word = parser.request_word(moment.voice(), request);
        format!("{word} {argument}").trim_end().to_owned()
    }

    fn quit(&mut self) -> Flow {
        let was_over = self.outcome().is_some();
        self.has_quit = true;
        self.reply.note("quit", []);
        self.show(|scene| scene.say(Style::Plain, &story::GOODBYE, &[]));
        if !was_over {
            self.sum_up_if_over();
        }
        Flow::Stop
    }
}
