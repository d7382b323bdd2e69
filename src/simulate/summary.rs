//! What the games of a simulation add up to.

use std::collections::BTreeMap;

use crate::adventure::{Cause, State};
use crate::simulate::statistics::{Merge, Spread, Tally};
use crate::world::logic::Ending;
use crate::world::{Adventure, Arena, Id, RoomId, RuleId};

#[derive(Debug, Default, PartialEq)]
pub(crate) struct Summary {
    /// The commands of all games together.
    pub(crate) steps: u64,
    /// Of every game, however it ended.
    pub(crate) scores: Tally,
    /// A game's result is its score or, in a world with no score, the number of its commands.
    pub(crate) all: Spread,
    pub(crate) won: Spread,
    /// How many games were lost to each cause, in each room.
    pub(crate) losses: BTreeMap<(Cause, RoomId), u64>,
    /// How many games were left unfinished in each room.
    pub(crate) unfinished: BTreeMap<RoomId, u64>,
    pub(crate) reached_rooms: Arena<RoomId, bool>,
    pub(crate) reached_rules: Arena<RuleId, bool>,
}

impl Summary {
    pub(super) fn of_no_games(world: &Adventure) -> Summary {
        Summary {
            reached_rooms: world.rooms.map(|_| false),
            reached_rules: world.rules.map(|_| false),
            ..Summary::default()
        }
    }

    /// `cause` is what ended the game, if something did.
    pub(super) fn add_game(
        &mut self,
        world: &Adventure,
        state: &State,
        cause: Option<Cause>,
        steps: u64,
    ) {
        let (room, score) = (state.hero.room, state.score());
        let result = if world.index().uses.score {
            score
        } else {
            steps as i64
        };
        self.steps += steps;
        self.scores.add(score);
        *self.all.entry(result).or_default() += 1;
        *match state.hero.ending.zip(cause) {
            Some((Ending::Win, _)) => self.won.entry(result).or_default(),
            Some((Ending::Lose, cause)) => self.losses.entry((cause, room)).or_default(),
            None => self.unfinished.entry(room).or_default(),
        } += 1;
    }

    /// The lowest result of a win, its three quartiles and the highest.
    pub(crate) fn quartiles_of_wins(&self) -> Option<[i64; 5]> {
        let last = self.won.values().sum::<u64>().checked_sub(1)?;
        Some([0, 1, 2, 3, 4].map(|quarters| {
            let (rank, mut passed) = (last * quarters / 4, 0);
            let found = self.won.iter().find(|&(_, &games)| {
                passed += games;
                passed > rank
            });
            found.map_or(0, |(&result, _)| result)
        }))
    }
}

impl Merge for Summary {
    fn merge(&mut self, later: Summary) {
        self.steps += later.steps;
        self.scores.merge(later.scores);
        Merge::merge(&mut self.all, later.all);
        Merge::merge(&mut self.won, later.won);
        Merge::merge(&mut self.losses, later.losses);
        Merge::merge(&mut self.unfinished, later.unfinished);
        unite(&mut self.reached_rooms, later.reached_rooms);
        unite(&mut self.reached_rules, later.reached_rules);
    }
}

/// The default summary knows no world, so either side may be empty.
fn unite<I: Id>(reached: &mut Arena<I, bool>, mut more: Arena<I, bool>) {
    if reached.len() < more.len() {
        std::mem::swap(reached, &mut more);
    }
    for (id, &is_reached) in more.iter() {
        reached[id] |= is_reached;
    }
}
