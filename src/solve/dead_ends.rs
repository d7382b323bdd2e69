//! What makes two dead ends the same, and how one is told.

use super::moves::Move;
use super::relaxed::{Moment, Node};
use super::replay::script_of;
use super::run::{Happenings, Run, is_hurt};
use super::{DeadEnd, Puzzle};
use crate::adventure::{Action, State};
use crate::diagnostic::{Quoted, joined};
use crate::dice::Dice;
use crate::world::{DirectionId, RoomId, RuleId, Timing, Verb};

/// An author has enough to mend with this many.
const MOST_DEAD_ENDS: usize = 30;
/// How long to wait for a timer to show what it does.
pub(super) const LONGEST_WAIT: usize = 2000;

/// The move after which the game can no longer be won.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Mistake {
    /// The dice of the `start` rules, or of a fight in the first room.
    BadStart,
    Dawdling,
    Rule(RuleId),
    Exit(RoomId, DirectionId),
    Action(Action),
}

/// Dead ends are the same if the same mistake leaves the same thing lacking.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Way {
    pub(super) mistake: Mistake,
    pub(super) lack: Option<Node>,
}

impl Puzzle<'_> {
    /// What to blame if this move spoils the game.
    pub(super) fn mistake(&self, mut state: State, played: Move) -> Mistake {
        let (room, action) = (state.hero.room, played.action());
        let mut happenings = Happenings::default();
        played.play(self.world, &mut state, &mut Dice::new(0), &mut happenings);
        match (happenings.acting_rule(self), action.direction()) {
            (_, Some(direction)) if happenings.arrival.is_some() => Mistake::Exit(room, direction),
            (Some(rule), _) => Mistake::Rule(rule),
            _ if matches!(action.verb, Verb::WAIT | Verb::LOOK) => Mistake::Dawdling,
            _ => Mistake::Action(action),
        }
    }

    /// The way of a dead end that a mistake has led to. All that waste time are one.
    pub(super) fn way(&self, mistake: Mistake, state: &State) -> Way {
        let outlook = (mistake != Mistake::Dawdling).then(|| self.outlook(state, Moment::InPlay));
        let lack = outlook
            .filter(|outlook| !outlook.may_win())
            .map(|outlook| outlook.lack());
        Way { mistake, lack }
    }

    /// The run must be proved lost.
    fn dead_end(&self, run: &Run, mistake: Mistake) -> Option<DeadEnd> {
        Some(DeadEnd {
            script: script_of(self, run)?,
            mistake: self.name_of(mistake),
            reason: self.reason(run, mistake),
        })
    }

    fn name_of(&self, mistake: Mistake) -> String {
        let world = self.world;
        match mistake {
            Mistake::BadStart => "bad luck at the start".to_owned(),
            Mistake::Dawdling => "taking too long".to_owned(),
            Mistake::Rule(rule)
                if let Some((character, topic)) = world.rules[rule].id.split_once('.') =>
            {
                format!("asking {} about {}", Quoted(character), Quoted(topic))
            }
            Mistake::Rule(rule) => self.setting_off(&[rule]),
            Mistake::Exit(room, direction) => {
                format!(
                    "going {} from {}",
                    Quoted(&world.directions[direction]),
                    Quoted(&world.rooms[room].id)
                )
            }
            Mistake::Action(action) => {
                let nouns = [action.first, action.second]
                    .into_iter()
                    .flatten()
                    .map(|noun| noun.id(world));
                let words: Vec<&str> = [action.verb.id(world)].into_iter().chain(nouns).collect();
                format!("doing {}", Quoted(&words.join(" ")))
            }
        }
    }

    fn setting_off(&self, rules: &[RuleId]) -> String {
        let name = |&rule: &RuleId| Quoted(&self.world.rules[rule].id).to_string();
        format!(
            "setting off the rule {}",
            joined(&Vec::from_iter(rules.iter().map(name)), "or")
        )
    }

    /// The rule and the comparison, if the way is that a rule takes a number too far.
    fn overshoot(&self, way: Way) -> Option<(RuleId, Node)> {
        match (way.mistake, way.lack) {
            (Mistake::Rule(rule), Some(lack))
                if self.world.rules[rule].timing != Timing::Topic
                    && self.net.is_comparison(lack) =>
            {
                Some((rule, lack))
            }
            _ => None,
        }
    }

    fn reason(&self, run: &Run, mistake: Mistake) -> String {
        let longest_wait = if mistake == Mistake::Dawdling {
            LONGEST_WAIT
        } else {
            0
        };
        let tried = "every way to go on was tried, and none wins";
        match self.obstacle_after_waiting(run.fork(self), longest_wait) {
            Some((0, obstacle)) => obstacle,
            Some((turns, obstacle)) => {
                format!("too few turns are left: after {turns} more, {obstacle}")
            }
            None if is_hurt(&run.state) => {
                format!("with health at {}, {tried}", run.state.hero.health)
            }
            None => tried.to_owned(),
        }
    }

    /// The first obstacle that shows, and after how many turns.
    fn obstacle_after_waiting(&self, mut run: Run, longest_wait: usize) -> Option<(usize, String)> {
        for turns in 0..=longest_wait {
            if run.is_over() {
                return Some((turns, "the game ends".to_owned()));
            }
            if let Some(obstacle) = self.obstacle(&run.state, Moment::InPlay) {
                return Some((turns, obstacle));
            }
            self.budget().check()?;
            run.play(self, self.idle_move());
        }
        None
    }
}

/// The dead ends that have been shown, one of each way.
#[derive(Default)]
pub(super) struct Register(Vec<(Way, DeadEnd)>);

impl Register {
    pub(super) fn has(&self, way: Way) -> bool {
        self.0.iter().any(|(known, _)| *known == way)
    }

    pub(super) fn has_any_by(&self, mistake: Mistake) -> bool {
        self.0.iter().any(|(known, _)| known.mistake == mistake)
    }

    pub(super) fn is_full(&self) -> bool {
        self.0.len() >= MOST_DEAD_ENDS
    }

    /// Keeps the shorter of two runs that go the same way.
    pub(super) fn add(&mut self, puzzle: &Puzzle<'_>, way: Way, run: &Run) {
        let known = self.0.iter().position(|(known, _)| *known == way);
        let is_wanted = known.map_or(!self.is_full(), |position| {
            run.moves.len() < self.0[position].1.script.commands.len()
        });
        if let Some(dead_end) = is_wanted
            .then(|| puzzle.dead_end(run, way.mistake))
            .flatten()
        {
            self.0.retain(|(known, _)| *known != way);
            self.0.push((way, dead_end));
        }
    }

    /// The shortest first. The rules that take the same number too far are listed as one way.
    pub(super) fn into_list(mut self, puzzle: &Puzzle<'_>) -> Vec<DeadEnd> {
        self.0
            .sort_by_key(|(_, dead_end)| dead_end.script.commands.len());
        let overshoots =
            Vec::from_iter(self.0.iter().filter_map(|&(way, _)| puzzle.overshoot(way)));
        let merge = |(way, dead_end): (Way, DeadEnd)| {
            let Some((rule, lack)) = puzzle.overshoot(way) else {
                return Some(dead_end);
            };
            let alike = overshoots.iter().filter(|&&(_, other)| other == lack);
            let rules = Vec::from_iter(alike.map(|&(rule, _)| rule));
            (rules[0] == rule).then(|| DeadEnd {
                mistake: puzzle.setting_off(&rules),
                ..dead_end
            })
        };
        self.0.into_iter().filter_map(merge).collect()
    }
}
