//! Finds the way to a room, and walks it.

use super::*;

struct Leg {
    from: RoomId,
    direction: DirectionId,
    to: RoomId,
}

impl Runner<'_, '_> {
    /// Goes to the nearest room that will do, around any exit that turns out not to work. Winning
    /// on the way counts as getting there.
    pub(crate) fn walk(
        &mut self,
        run: &mut Run,
        must_move: bool,
        will_do: impl Fn(&State, RoomId) -> bool,
    ) -> bool {
        if !must_move && will_do(&run.state, run.room()) {
            return true;
        }
        let mut barred = Vec::new();
        while barred.len() <= MOST_DETOURS && self.has_time() {
            let Some(legs) = self.route(&mut run.state, &barred, &will_do) else {
                return false;
            };
            let last = legs.len() - 1;
            let mut legs = legs.iter().enumerate();
            match legs
                .find(|&(position, leg)| !run.is_over() && !self.travel(run, leg, position == last))
            {
                Some((_, leg)) => barred.push((leg.from, leg.direction)),
                None => return true,
            }
        }
        false
    }

    fn travel(&mut self, run: &mut Run, leg: &Leg, is_last: bool) -> bool {
        if run
            .moves
            .len()
            .is_multiple_of(STEPS_BETWEEN_LOOKS_AT_THE_CLOCK)
            && !self.has_time()
        {
            return false;
        }
        self.pick_up_keepsakes(run);
        if self.is_careful && run.state.monster_in(leg.to).is_some() {
            self.heal(run);
        }
        let before = run.checkpoint();
        let happenings = run.play(self.puzzle, Move::Act(Action::go(leg.direction)));
        let has_arrived = happenings.is_some_and(|happenings| happenings.arrival == Some(leg.to));
        let is_on_course = has_arrived && !run.is_over() && (is_last || run.room() == leg.to);
        if !is_on_course && !self.puzzle.is_won(&run.state) {
            run.rewind(self.puzzle, &before);
            return false;
        }
        true
    }

    /// At least one leg. The player is put in each room in turn, since an exit's `if` may ask.
    fn route(
        &mut self,
        state: &mut State,
        barred: &[(RoomId, DirectionId)],
        will_do: impl Fn(&State, RoomId) -> bool,
    ) -> Option<Vec<Leg>> {
        let (world, start) = (self.puzzle.world, state.hero.room);
        self.searches += 1;
        self.trails[start] = (self.searches, None);
        let (mut rooms, mut next, mut last_leg) = (vec![start], 0, None);
        while let (Some(&from), None) = (rooms.get(next), &last_leg) {
            next += 1;
            for exit in &world.rooms[from].exits {
                let is_known = self.trails[exit.to].0 == self.searches;
                if (is_known && exit.to != start) || barred.contains(&(from, exit.direction)) {
                    continue;
                }
                state.hero.room = from;
                let can_pass = exit.long_form.is_none() || View::new(world, state).can_pass(exit);
                state.hero.room = start;
                if can_pass && will_do(state, exit.to) {
                    last_leg = Some(Leg {
                        from,
                        direction: exit.direction,
                        to: exit.to,
                    });
                    break;
                }
                if can_pass && !is_known {
                    self.trails[exit.to] = (self.searches, Some((from, exit.direction)));
                    rooms.extend(world.rooms[exit.to].ending.is_none().then_some(exit.to));
                }
            }
        }
        self.puzzle.spend(20 + 8 * next);
        let before = |leg: &Leg| {
            self.trails[leg.from].1.map(|(from, direction)| Leg {
                from,
                direction,
                to: leg.from,
            })
        };
        let mut legs: Vec<Leg> = std::iter::successors(last_leg, before).collect();
        legs.reverse();
        Some(legs).filter(|legs| !legs.is_empty())
    }
}
