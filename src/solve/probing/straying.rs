//! Mistakes that are made at some point of the walkthrough.

use super::*;
use crate::adventure::{Attempt, Place};
use crate::solve::dead_ends::LONGEST_WAIT;
use crate::solve::relevance::Role;
use crate::solve::run::Happenings;

/// How far the walkthrough is followed after something was left behind.
const MOVES_AFTER_A_DROP: usize = 3;

impl Prober<'_, '_, '_> {
    /// Calls `detour` at each point of the win, with the moves that are still to come.
    fn stray(&mut self, mut detour: impl FnMut(&mut Self, &mut Run, &[Move])) {
        let (puzzle, moves) = (self.puzzle, &self.win.moves);
        let mut run = puzzle.start(self.win.seed);
        for (position, &played) in moves.iter().enumerate() {
            if !self.has_time() {
                return;
            }
            let before = run.checkpoint();
            detour(self, &mut run, &moves[position..]);
            run.rewind(puzzle, &before);
            run.play(puzzle, played);
        }
    }

    /// Drops each needed thing before each move that may not be taken back.
    pub(super) fn leave_things_behind(&mut self, one_way: &[(RoomId, &Exit)]) {
        let puzzle = self.puzzle;
        let step = |&(from, exit): &(RoomId, &Exit)| (from, Move::Act(Action::go(exit.direction)));
        let one_way: FxHashSet<(RoomId, Move)> = one_way.iter().map(step).collect();
        self.stray(|prober, run, rest| {
            if !one_way.contains(&(run.room(), rest[0])) && !is_risky(puzzle, run, rest[0]) {
                return;
            }
            let before = run.checkpoint();
            for thing in Vec::from_iter(run.state.things_at(Place::Player)) {
                if puzzle.relevance.needed[thing] && prober.has_time() {
                    let onward = rest.iter().copied().take(MOVES_AFTER_A_DROP);
                    let mut moves = [Move::on(Verb::DROP, thing)].into_iter().chain(onward);
                    moves.all(|played| play_unless_it_ends(puzzle, run, played).is_some());
                    prober.consider(run);
                    run.rewind(puzzle, &before);
                }
            }
        });
    }

    pub(super) fn set_off_rules(&mut self) {
        let puzzle = self.puzzle;
        let changes_something = |happenings: Happenings| {
            happenings.acting_rule(puzzle).is_some() || happenings.attempt == Some(Attempt::Done)
        };
        let mut moves = Vec::new();
        self.stray(|prober, run, _| {
            let before = run.checkpoint();
            puzzle.list_moves(&run.state, &mut moves);
            moves.retain(|played| {
                puzzle.relevance.may_trigger(played.action().into())
                    || matches!(played.action().verb, Verb::GIVE | Verb::USE)
            });
            for &played in &moves {
                if prober.has_time() && run.play(puzzle, played).is_some_and(changes_something) {
                    prober.consider(run);
                }
                run.rewind(puzzle, &before);
            }
        });
    }

    /// Waits for as long as a timer runs.
    pub(super) fn dawdle(&mut self) {
        let (puzzle, relevance) = (self.puzzle, &self.puzzle.relevance);
        if !relevance.time {
            return;
        }
        // A timer that runs shows itself in every turn, unless it goes by `turns`.
        let ticks = |happenings: Happenings| {
            relevance.turns
                || happenings
                    .rules
                    .iter()
                    .any(|&rule| relevance.rules[rule] == Role::Acts)
        };
        self.stray(|prober, run, _| {
            let waits = (0..LONGEST_WAIT).take_while(|_| {
                prober.has_time()
                    && play_unless_it_ends(puzzle, run, puzzle.idle_move()).is_some_and(ticks)
            });
            if waits.count() > 0 && !prober.register.has_any_by(Mistake::Dawdling) {
                prober.consider(run);
            }
        });
    }
}

/// Whether the move is made in the dark, or has a condition or an effect. The run stays as it is.
fn is_risky(puzzle: &Puzzle<'_>, run: &mut Run, played: Move) -> bool {
    let (room, before) = (&puzzle.world.rooms[run.room()], run.checkpoint());
    let exit = played
        .action()
        .direction()
        .and_then(|direction| room.exit(direction));
    let long_form = exit.and_then(|exit| exit.long_form.as_ref());
    let happenings = run.play(puzzle, played);
    run.rewind(puzzle, &before);
    room.dark.is_some()
        || long_form.is_some_and(|long| long.condition.is_some() || !long.effects.is_empty())
        || happenings.is_some_and(|happenings| happenings.acting_rule(puzzle).is_some())
}

fn play_unless_it_ends(puzzle: &Puzzle<'_>, run: &mut Run, played: Move) -> Option<Happenings> {
    let before = run.checkpoint();
    let happenings = run.play(puzzle, played)?;
    if run.is_over() {
        run.rewind(puzzle, &before);
        return None;
    }
    Some(happenings)
}
