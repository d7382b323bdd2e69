//! Bots play an adventure many times, through the same [`Turn`] as a person does.

mod careful;
pub(crate) mod odds;
pub(crate) mod plot;
pub(crate) mod statistics;
mod summary;
#[cfg(test)]
mod tests;
pub(crate) mod workers;

use std::ops::Range;

use careful::Careful;
pub(crate) use summary::Summary;

use crate::adventure::{Action, Cause, Event, Observer, Progress, Turn, View};
use crate::dice::{Dice, Roll, derived_seed};
use crate::world::{Adventure, Verb};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bot {
    Careful,
    Random,
}

impl Bot {
    pub(crate) const ALL: [Bot; 2] = [Bot::Careful, Bot::Random];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Bot::Careful => "careful",
            Bot::Random => "random",
        }
    }
}

/// A bot during one game. It remembers nothing of other games.
trait Player: Default {
    const WANTS_BLOWS: bool = true;

    /// One of `actions`, which is not empty, or `None` to give up. `dice` are the bot's own.
    fn choose(&mut self, view: View<'_>, actions: &[Action], dice: &mut Dice) -> Option<Action>;

    fn notice(&mut self, _: Event<'_>) {}
}

#[derive(Default)]
struct Random;

impl Player for Random {
    const WANTS_BLOWS: bool = false;

    #[inline]
    fn choose(&mut self, _: View<'_>, actions: &[Action], dice: &mut Dice) -> Option<Action> {
        Some(actions[dice.index(actions.len())])
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Simulation<'a> {
    pub(crate) world: &'a Adventure,
    pub(crate) bot: Bot,
    pub(crate) seed: u64,
    /// A game that has taken this many commands is left unfinished.
    pub(crate) most_steps: u64,
}

impl Simulation<'_> {
    /// Plays the games with these numbers. Each has a seed of its own, whoever plays the others.
    pub(crate) fn play(&self, games: Range<u64>) -> Summary {
        let (mut summary, mut actions) = (Summary::of_no_games(self.world), Vec::new());
        for game in games {
            let seed = derived_seed(self.seed, game);
            match self.bot {
                Bot::Careful => self.play_one::<Careful>(seed, &mut actions, &mut summary),
                Bot::Random => self.play_one::<Random>(seed, &mut actions, &mut summary),
            }
        }
        summary
    }

    fn play_one<P: Player>(&self, seed: u64, actions: &mut Vec<Action>, summary: &mut Summary) {
        let (world, is_timeless) = (self.world, self.world.index().is_timeless);
        let Progress {
            mut state,
            mut dice,
            ..
        } = Progress::draw(world, seed);
        let mut own_dice = Dice::new(derived_seed(seed, 0));
        let mut witness = Witness {
            player: P::default(),
            summary,
            cause: None,
        };
        Turn::new(world, &mut state, &mut dice, &mut witness).start();
        let mut steps = 0;
        let mut is_list_current = false;
        while steps < self.most_steps && state.hero.ending.is_none() {
            let view = View::new(world, &state);
            if is_list_current {
                debug_assert!({
                    let mut fresh = Vec::new();
                    view.list_actions(&mut fresh);
                    fresh == *actions
                });
            } else {
                view.list_actions(actions);
            }
            let Some(action) = witness.player.choose(view, actions, &mut own_dice) else {
                break;
            };
            Turn::new(world, &mut state, &mut dice, &mut witness).play(action);
            // Where time changes nothing, neither does looking about, which is half of random play.
            is_list_current =
                is_timeless && matches!(action.verb, Verb::LOOK | Verb::EXAMINE | Verb::WAIT);
            steps += 1;
        }
        witness
            .summary
            .add_game(world, &state, witness.cause, steps);
    }
}

/// Notes what the summary needs of a game, and passes each event on to the bot.
struct Witness<'a, P> {
    player: P,
    summary: &'a mut Summary,
    cause: Option<Cause>,
}

impl<P: Player> Observer for Witness<'_, P> {
    fn wants_blows(&self) -> bool {
        P::WANTS_BLOWS
    }

    #[inline]
    fn notice(&mut self, _: View<'_>, event: Event<'_>) {
        match event {
            Event::Arrived(room) => self.summary.reached_rooms[room] = true,
            Event::RuleRan(rule) => self.summary.reached_rules[rule] = true,
            Event::Ended { cause, .. } => self.cause = Some(cause),
            _ => self.player.notice(event),
        }
    }
}
