//! Turns the events of an adventure into words.

use std::cell::RefCell;
use std::sync::Arc;

use super::{Facts, Output, Scene, Style, Value, Voice};
use crate::adventure::{Blow, Cause, Event, Observer, Occasion, Shown, View};
use crate::lang::catalogue::{Message, prose, story, verbs};
use crate::world::logic::{Condition, Ending, Number, Piece, Rotation};
use crate::world::{About, Language, ThingId, Verb};

/// Who is being spoken to.
#[derive(Clone, Copy)]
pub(crate) struct Audience<'a> {
    pub(crate) about: &'a About,
    pub(crate) language: Language,
    pub(crate) name: Option<&'a str>,
    /// The text in the command that is being played.
    pub(crate) typed: &'a str,
}

/// The facts of a game in progress.
pub(crate) struct Moment<'a> {
    pub(crate) view: View<'a>,
    pub(crate) audience: Audience<'a>,
    shown: &'a Shown,
    /// The keys of the rotating texts that have been shown. `None` if they stay as last shown.
    rotated: Option<RefCell<Vec<Arc<str>>>>,
}

impl<'m> Moment<'m> {
    pub(crate) fn recalled(view: View<'m>, audience: Audience<'m>, shown: &'m Shown) -> Self {
        Moment {
            view,
            audience,
            shown,
            rotated: None,
        }
    }

    /// Tells something anew, so that each rotating text in it moves on.
    #[inline]
    pub(crate) fn tell(
        view: View<'_>,
        audience: Audience<'_>,
        shown: &mut Shown,
        output: &mut Output,
        describe: impl FnOnce(&mut Scene<'_>),
    ) {
        let moment = Moment {
            rotated: Some(RefCell::default()),
            ..Moment::recalled(view, audience, shown)
        };
        describe(&mut moment.scene(output));
        let mut rotated = moment.rotated.unwrap_or_default().into_inner();
        rotated.sort_unstable();
        rotated.dedup();
        shown.advance(rotated);
    }

    pub(crate) fn voice(&self) -> Voice<'_> {
        Voice {
            facts: self,
            ..Voice::new(self.audience.about, self.audience.language)
        }
    }

    pub(crate) fn scene<'a>(&'a self, output: &'a mut Output) -> Scene<'a> {
        Scene {
            view: self.view,
            voice: self.voice(),
            player_name: self.audience.name,
            output,
        }
    }
}

impl Facts for Moment<'_> {
    fn holds(&self, condition: &Condition) -> bool {
        self.view.holds(condition)
    }

    fn entry(&self, rotation: &Rotation) -> usize {
        if let Some(rotated) = &self.rotated {
            rotated.borrow_mut().push(Arc::clone(&rotation.key));
        }
        self.shown.entry(rotation, self.rotated.is_none())
    }

    fn write(&self, piece: &Piece, voice: Voice<'_>, into: &mut String) {
        match piece {
            Piece::Number(Number::Variable(id)) if self.view.world.variables[*id].is_flag => {
                into.push_str(if self.view.state.variable(*id) == 0 {
                    "false"
                } else {
                    "true"
                });
            }
            Piece::Number(number) => {
                into.extend(self.view.number(*number).map(|value| value.to_string()))
            }
            Piece::Sum(sum) => into.extend(self.view.sum(sum).map(|value| value.to_string())),
            Piece::Typed => into.push_str(self.audience.typed),
            Piece::PlayerName => match self.audience.name {
                Some(name) if !name.is_empty() => into.push_str(name),
                // A voice with no facts, since a world's own wording of this may hold `{player}`.
                _ => Voice::new(voice.about, voice.language).write_message(
                    &story::UNNAMED_PLAYER,
                    &[],
                    into,
                ),
            },
            Piece::Name(named, inflection) => {
                if let Some(thing) = self.view.thing_of(*named) {
                    let thing = Value::Thing(&self.view.world.things[thing]);
                    voice.write_inflected(&thing, inflection, into);
                }
            }
            Piece::Literal(_) | Piece::Argument(_) | Piece::Toggle(_) => {}
        }
    }
}

pub(crate) struct Narrator<'a> {
    pub(crate) audience: Audience<'a>,
    pub(crate) shown: &'a mut Shown,
    pub(crate) output: &'a mut Output,
    /// While one command takes or drops several things, the room is described only at the end.
    pub(crate) defers_description: bool,
    pub(crate) owes_description: &'a mut bool,
}

impl Observer for Narrator<'_> {
    fn position(&self) -> usize {
        self.output.count_lines()
    }

    fn retract(&mut self, said: std::ops::Range<usize>) {
        self.output.remove_lines(said);
    }

    fn notice(&mut self, view: View<'_>, event: Event<'_>) {
        if let Event::Described(occasion) = event {
            let is_calm = view
                .monster_here()
                .is_none_or(|monster| !view.state.thing(monster).awake);
            *self.owes_description =
                self.defers_description && occasion == Occasion::Rummaging && is_calm;
            if *self.owes_description {
                return;
            }
        }
        Moment::tell(view, self.audience, self.shown, self.output, |scene| {
            scene.event(event)
        });
    }
}

impl Scene<'_> {
    fn event(&mut self, event: Event<'_>) {
        match event {
            Event::Did {
                action,
                report: Some(report),
            } => self.about(Style::Plain, report, [action.thing(), action.other()]),
            Event::Refused { refusal, .. } => {
                let before = self.output.text().len();
                refusal
                    .wording
                    .inspect(|wording| self.text(Style::Plain, wording));
                if self.output.text().len() == before {
                    self.about(Style::Plain, refusal.reason, [refusal.about, None]);
                }
            }
            Event::CameToNothing => self.say(Style::Plain, &verbs::NOTHING_HAPPENS, &[]),
            Event::Began => {
                self.output.paragraph();
                self.opening_sheet();
                self.output.paragraph();
            }
            // What the `start` rules do to health is about to be shown with the player.
            Event::HealthChanged(_)
                if !self.view.state.is_visited(self.view.here())
                    && self.view.state.hero.turns == 0
                    && self.view.here() == self.view.world.start => {}
            Event::Said(text) => self.text(Style::Plain, text),
            Event::Described(_) => self.room(),
            Event::TookStock => self.belongings(),
            Event::Darkened => self.say(Style::Plain, &story::DARKENED, &[]),
            Event::Examined(thing) => self.close_look(thing),
            Event::Noticed(Verb::EXAMINE, feature) => self.text(Style::Plain, &feature.description),
            Event::Noticed(..) => self.say(Style::Plain, &prose::ONLY_A_FEATURE, &[]),
            Event::Revealed(thing) => self.all_inside(thing),
            Event::Found(things) => self.found(things),
            Event::Greeted(character) => self.topics(character),
            Event::Woke {
                monster,
                shown: false,
            } => self.about(Style::Bad, &story::WAKES, [Some(monster), None]),
            Event::FightBegan { monster, health } => {
                self.output.paragraph();
                self.say(
                    Style::Heading,
                    &story::FIGHT,
                    &[self.name(monster), Value::Number(health)],
                );
                self.player_health(&story::YOUR_HEALTH, self.view.state.hero.health);
            }
            Event::Struck { monster, blow } => self.blow(monster, blow),
            Event::Defeated(monster) => self.end_of_fight(Style::Good, &story::DEFEATED, monster),
            Event::Standoff(monster) => self.end_of_fight(Style::Plain, &story::STANDOFF, monster),
            Event::HealthChanged(_) if self.view.world.index().uses.health => {
                self.player_health(&story::HEALTH, self.view.state.hero.health);
            }
            Event::ScoreChanged(points) if points != 0 => {
                let message = if points > 0 {
                    &story::SCORE_UP
                } else {
                    &story::SCORE_DOWN
                };
                self.say(
                    Style::Aside,
                    message,
                    &[Value::Number(points.saturating_abs())],
                );
            }
            Event::Followed(character) => {
                self.about(Style::Plain, &story::FOLLOWS, [Some(character), None])
            }
            Event::Walked {
                character,
                from,
                to,
            } => self.walk(character, from, to),
            Event::Ended { ending, cause } => self.ending(ending, cause),
            Event::Did { .. }
            | Event::Woke { .. }
            | Event::HealthChanged(_)
            | Event::ScoreChanged(_)
            | Event::RuleRan(_)
            | Event::Arrived(_) => {}
        }
    }

    /// Says a message whose values are the names of as many of `things` as it takes.
    fn about(&mut self, style: Style, message: &Message, things: [Option<ThingId>; 2]) {
        let names = things.map(|thing| thing.map_or(Value::Str(""), |thing| self.name(thing)));
        self.say(style, message, &names[..message.names.len()]);
    }

    fn blow(&mut self, monster: ThingId, blow: Blow) {
        let damage = [Value::Number(blow.damage.into())];
        if blow.by_player {
            let full = self.view.world.things[monster]
                .monster()
                .map_or(0, |monster| monster.health);
            self.about(Style::Plain, &story::PLAYER_STRIKES, [Some(monster), None]);
            self.say(Style::Plain, &story::DAMAGE_DEALT, &damage);
            self.say(
                Style::Health {
                    left: blow.health_left,
                    full,
                },
                &story::MONSTER_HEALTH,
                &[Value::Number(blow.health_left)],
            );
        } else {
            self.about(Style::Plain, &story::MONSTER_STRIKES, [Some(monster), None]);
            self.say(Style::Plain, &story::DAMAGE_TAKEN, &damage);
            self.player_health(&story::YOUR_HEALTH, blow.health_left);
        }
        self.output.pause();
    }

    fn end_of_fight(&mut self, style: Style, message: &Message, monster: ThingId) {
        self.about(style, message, [Some(monster), None]);
        self.output.paragraph();
    }

    fn ending(&mut self, ending: Ending, cause: Cause) {
        match cause {
            Cause::Monster(monster) => {
                self.about(Style::Bad, &story::KILLED, [Some(monster), None])
            }
            Cause::Room(_) => self.output.continue_paragraph(),
            Cause::Rule(_) | Cause::Exit(_) => {}
        }
        if let Some(id) = self.view.state.hero.named_ending {
            self.output.paragraph();
            self.text(Style::Plain, &self.view.world.endings[id].text);
        }
        self.outcome(ending);
    }

    /// The name of the ending, or else whether the game is won.
    pub(crate) fn outcome(&mut self, ending: Ending) {
        let (style, message) = match ending {
            Ending::Win => (Style::Good, &story::WON),
            Ending::Lose => (Style::Bad, &story::LOST),
        };
        let named = self.view.state.hero.named_ending;
        let name = named.map(|id| self.voice.text(&self.view.world.endings[id].name));
        match name.filter(|name| !name.is_empty()) {
            Some(name) => self.say(style, &story::ENDING, &[Value::Str(&name)]),
            None => self.say(style, message, &[]),
        }
    }
}
