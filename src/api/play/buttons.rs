//! The buttons of an adventure. Each sends a line that could be typed, and none tells a secret.

use std::collections::BTreeSet;

use super::{Choice, Look, Press, Row};
use crate::adventure::{Action, View};
use crate::game::{Game, Outcome};
use crate::lang::catalogue::{Message, page::*, story};
use crate::narrate::{Value, Voice};
use crate::parser::{Parser, Prefer};
use crate::world::{Compass, Exit, Noun, Request, ThingId, Verb};

/// The keys of the menus that are not about a thing. No id looks like them.
const MORE: &str = "(more)";
const COMPASS: &str = "(compass)";

pub(crate) struct Buttons<'a> {
    view: View<'a>,
    voice: Voice<'a>,
    parser: Parser<'a>,
    outcome: Option<Outcome>,
    actions: Vec<Action>,
    /// The things that some action other than `examine` names.
    of_use: BTreeSet<ThingId>,
}

impl<'a> Buttons<'a> {
    pub(crate) fn new(game: &'a Game, voice: Voice<'a>) -> Buttons<'a> {
        let view = game.view();
        let mut actions = game.actions();
        actions
            .retain(|&action| !is_secret(view, action) && !matches!(action.verb, Verb::Choose(_)));
        let uses = actions.iter().filter(|action| action.verb != Verb::EXAMINE);
        let of_use = uses.flat_map(|action| [action.thing(), action.other(), action.verb.actor()]);
        Buttons {
            of_use: of_use.flatten().collect(),
            view,
            voice,
            parser: game.parser(),
            outcome: game.outcome(),
            actions,
        }
    }

    pub(crate) fn rows(&self) -> Vec<Row> {
        let rows = if let Some(outcome) = self.outcome {
            let way_back = match outcome {
                Outcome::Quit => Choice::play_on(self.voice),
                _ => Choice::command(self.word(Request::Undo), Look::Plain),
            };
            vec![(&PAGE_ACTIONS, vec![way_back, Choice::new_game(self.voice)])]
        } else {
            vec![
                (&PAGE_CHOICES, self.choices()),
                (&PAGE_EXITS, self.exits()),
                (&PAGE_THINGS, self.things()),
                (&PAGE_ACTIONS, self.general()),
            ]
        };
        let row = |(name, choices)| Row::new(self.voice, name, choices);
        rows.into_iter().filter_map(row).collect()
    }

    pub(crate) fn bag(&self) -> Vec<Choice> {
        let mut bag = Vec::new();
        self.view
            .each_thing_at_hand(|thing| bag.push(self.thing(thing)));
        bag
    }

    /// Save stands next to Restore, so it asks before it replaces a save that has come further.
    pub(crate) fn page_menu(&self, steps_saved: i64) -> Vec<Choice> {
        let would_lose = self.outcome.is_none() && steps_saved > self.view.state.hero.turns;
        let item = |(label, request): (&Message, Request)| {
            let press = Press::Send(self.word(request).to_owned());
            let question = || {
                self.voice
                    .message(&PAGE_OVERWRITE, &[Value::Number(steps_saved)])
            };
            Choice {
                question: (request == Request::Save && would_lose).then(question),
                ..Choice::new(self.voice.message(label, &[]), Look::Plain, press)
            }
        };
        let items = [
            (&PAGE_HELP, Request::Help),
            (&PAGE_SAVE, Request::Save),
            (&PAGE_RESTORE, Request::Restore),
        ];
        items.map(item).into()
    }

    pub(crate) fn menu(&self, key: &str) -> Vec<Choice> {
        let whole = |action| Choice::command(self.command(action), Look::Plain);
        match key {
            COMPASS => Compass::ALL
                .map(|compass| whole(Action::go(compass.direction())))
                .into(),
            MORE => {
                let requests = [Request::Info, Request::Score, Request::Help];
                let requests = requests.map(|each| Choice::command(self.word(each), Look::Plain));
                let others = self
                    .without_nouns()
                    .filter(|action| !self.is_common(*action));
                others.map(whole).chain(requests).collect()
            }
            id => {
                let mut in_sight = self.view.things_in_sight().into_iter();
                let thing = in_sight.find(|&thing| *self.view.world.things[thing].id == *id);
                thing.map_or_else(Vec::new, |thing| self.menu_of(thing))
            }
        }
    }

    fn choices(&self) -> Vec<Choice> {
        let button = |(choice, number): (_, usize)| {
            let prompt = self.voice.text(&self.view.world.choices[choice].prompt);
            Choice::new(prompt, Look::Primary, Press::Send(number.to_string()))
        };
        self.view.choices().zip(1..).map(button).collect()
    }

    /// In the dark the player knows only the ways to rooms that they have been in.
    fn exits(&self) -> Vec<Choice> {
        let (view, is_dark) = (self.view, !self.view.sees_room());
        let is_known =
            |exit: &&Exit| view.is_listed(exit) && (!is_dark || view.state.is_visited(exit.to));
        let button = |exit: &Exit| {
            let mut name = String::new();
            self.voice.write_exit_name(view.world, exit, &mut name);
            let press = Press::Send(self.command(Action::go(exit.direction)));
            Choice::new(name, Look::Exit, press)
        };
        let exits = view.world.rooms[view.here()].exits.iter();
        let compass = is_dark.then(|| self.opener(&PAGE_FEEL_THE_WAY, COMPASS));
        exits.filter(is_known).map(button).chain(compass).collect()
    }

    fn things(&self) -> Vec<Choice> {
        let mut things = self.view.things_in_sight();
        things.retain(|&thing| !self.view.state.is_carried(thing));
        // Groping tells nothing, and with no `examine` a thing may have nothing to offer.
        let can_examine = self.view.world.vocabulary.understands(Verb::EXAMINE);
        let is_lit = !self.view.is_dark(self.view.here());
        things.retain(|thing| {
            (is_lit || self.view.is_around_player(*thing))
                && (can_examine || self.of_use.contains(thing))
        });
        things.sort_by_key(|&thing| (!self.view.is_on_lists(thing), thing));
        things.into_iter().map(|thing| self.thing(thing)).collect()
    }

    fn thing(&self, id: ThingId) -> Choice {
        let (thing, state) = (&self.view.world.things[id], self.view.state);
        let look = match thing.monster() {
            Some(_) => Look::Danger,
            None if !self.view.is_on_lists(id) => Look::Scenery,
            None => Look::Plain,
        };
        let note = if state.load().weapon == Some(id) {
            Some(&PAGE_WEAPON)
        } else {
            state.thing(id).worn.then_some(&story::WORN)
        };
        let is_only_to_look_at =
            look == Look::Scenery && thing.lid.is_none() && !self.of_use.contains(&id);
        let press = if is_only_to_look_at {
            Press::Send(self.command(Action::on(Verb::EXAMINE, id)))
        } else {
            Press::Open(thing.id.to_string())
        };
        Choice {
            note: note.map(|note| self.voice.message(note, &[])),
            ..Choice::new(self.voice.text(&thing.name), look, press)
        }
    }

    fn general(&self) -> Vec<Choice> {
        let common = self
            .without_nouns()
            .filter(|&action| self.is_common(action));
        let commands = common.map(|action| self.command(action));
        let commands = commands.chain([self.word(Request::Undo).to_owned()]);
        let buttons = commands.map(|command| Choice::command(command, Look::Quiet));
        buttons.chain([self.opener(&PAGE_MORE, MORE)]).collect()
    }

    fn menu_of(&self, id: ThingId) -> Vec<Choice> {
        let (thing, state) = (&self.view.world.things[id], self.view.state);
        let is_about = |action: &Action| action.things().any(|thing| thing == id);
        let mut actions = Vec::from_iter(self.actions.iter().copied().filter(is_about));
        // These are offered even where they fail, since the refusal says what is in the way.
        let worth_trying = [
            (Verb::TAKE, thing.is_portable() && !state.is_carried(id)),
            (Verb::OPEN, thing.lid.is_some() && !state.thing(id).open),
        ];
        let worth_trying = worth_trying.into_iter().filter(|&(_, is_worth)| is_worth);
        actions.extend(worth_trying.map(|(verb, _)| Action::on(verb, id)));
        actions.sort_by_key(|&action| {
            (
                action.verb != Verb::EXAMINE,
                action.second.is_some(),
                action,
            )
        });
        actions.dedup();

        let button = |action: Action| {
            let command = self.command(action);
            let label = match action.second {
                None if action.verb.actor().is_none() => {
                    self.parser.verb_word(self.voice, action.verb).to_owned()
                }
                _ => command.clone(),
            };
            Choice::new(label, Look::Plain, Press::Send(command))
        };
        actions
            .into_iter()
            .filter(|_| self.outcome.is_none())
            .map(button)
            .collect()
    }

    fn without_nouns(&self) -> impl Iterator<Item = Action> {
        let actions = self.actions.iter().copied();
        actions.filter(|action| action.things().next().is_none() && action.verb != Verb::GO)
    }

    fn is_common(&self, action: Action) -> bool {
        action.verb == Verb::LOOK
            || (action.verb == Verb::REST && self.view.world.index().uses.health)
    }

    fn opener(&self, label: &Message, key: &str) -> Choice {
        let press = Press::Open(key.to_owned());
        Choice::new(self.voice.message(label, &[]), Look::Quiet, press)
    }

    fn command(&self, action: Action) -> String {
        self.parser.phrase(self.voice, action, Prefer::Names)
    }

    fn word(&self, request: Request) -> &str {
        self.parser.request_word(self.voice, request)
    }
}

/// Whether the author wants the player to think of the action: it has a number, a text, a hidden
/// verb, or a topic that `talk to` does not list.
fn is_secret(view: View<'_>, action: Action) -> bool {
    let is_typed = |noun| matches!(noun, Some(Noun::Number(_) | Noun::Text(_)));
    match (action.verb.typed(), action.thing()) {
        _ if is_typed(action.first) || is_typed(action.second) => true,
        (Verb::ASK, Some(character)) => !view
            .open_topics(character)
            .any(|topic| !topic.hidden && Some(topic.about) == action.second),
        (verb, _) => view.world.vocabulary.is_hidden(verb),
    }
}
