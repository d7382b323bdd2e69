//! What makes two dead ends the same, and how one is told.

use super::moves::Move;
use super::relaxed::{Moment, Node};
use super::replay::script_of;
use super::run::{Happenings, Run};
use super::{DeadEnd, Puzzle};
use crate::adventure::{Action, State};
use crate::diagnostic::Quoted;
use crate::dice::Dice;
use crate::world::{DirectionId, RoomId, RuleId, Verb};

/// An author has enough to mend with this many.
pub(super) const MOST_DEAD_ENDS: usize = 30;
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

    pub(super) fn lack(&self, state: &State) -> Option<Node> {
        let outlook = self.outlook(state, Moment::InPlay);
        (!outlook.may_win()).then(|| outlook.obstacle().root)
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
            Mistake::Rule(rule) => {
                format!("setting off the rule {}", Quoted(&world.rules[rule].id))
            }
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

    fn reason(&self, run: &Run, mistake: Mistake) -> String {
        let mut later = run.fork(self);
        let longest_wait = if mistake == Mistake::Dawdling {
            LONGEST_WAIT
        } else {
            0
        };
        for turns in 0..=longest_wait {
            let when = match turns {
                0 => String::new(),
                1 => "too few turns are left: after 1 more, ".to_owned(),
                _ => format!("too few turns are left: after {turns} more, "),
            };
            if later.is_over() {
                return format!("{when}the game ends");
            }
            let outlook = self.outlook(&later.state, Moment::InPlay);
            if !outlook.may_win() {
                return when + &outlook.obstacle().sentence;
            }
            if (self.budget().used)() > 1.0 {
                break;
            }
            later.play(self, self.idle_move());
        }
        let hero = &run.state.hero;
        match hero.health < hero.max_health.into() {
            true => format!(
                "with health at {}, every way to go on was tried, and none wins",
                hero.health
            ),
            false => "every way to go on was tried, and none wins".to_owned(),
        }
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

    /// The shortest first.
    pub(super) fn into_list(self) -> Vec<DeadEnd> {
        let mut dead_ends: Vec<DeadEnd> =
            self.0.into_iter().map(|(_, dead_end)| dead_end).collect();
        dead_ends.sort_by_key(|dead_end| dead_end.script.commands.len());
        dead_ends
    }
}
