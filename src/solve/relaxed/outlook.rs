//! All that is within reach of one state.

use std::collections::VecDeque;

use super::amounts::{Inequality, Ranges};
use super::*;
use crate::adventure::{Place, State, View};
use crate::solve::Puzzle;
use crate::world::Placement;
use crate::world::logic::Operand;

const UNREACHED: u32 = u32::MAX;
/// So many rounds of comparisons are made whatever the clock says.
const FREE_ROUNDS: usize = 16;

/// What a state stands for.
#[derive(Clone, Copy)]
pub(crate) enum Moment<'a> {
    InPlay,
    /// The layout is drawn, and the game is about to start.
    Drawn,
    /// Nothing is drawn yet, and each thing may turn out to be in any of its rooms.
    BestLayout,
    /// Nothing is drawn yet, and a thing counts as found only when all of its rooms are. The rooms
    /// that are marked are never entered. Unlike the others, this proves nothing out of reach.
    WorstLayout(&'a Arena<RoomId, bool>),
}

pub(crate) struct Outlook<'a> {
    pub(super) puzzle: &'a Puzzle<'a>,
    pub(super) net: &'a Net,
    pub(super) view: View<'a>,

    pub(super) least_capacity: u32,
    pub(super) is_undrawn: bool,
    /// When each node was reached.
    pub(super) times: Vec<u32>,
    /// The input by which each node was reached, `ALWAYS` if it held from the outset, and `NEVER` for a
    /// comparison that came within range.
    pub(super) causes: Vec<Node>,
    /// Inputs that depend on the state, as pairs of input and gate, sorted.
    pub(super) ties: Vec<(Node, Node)>,
    queue: VecDeque<Node>,
    clock: u32,
}

impl Puzzle<'_> {
    pub(crate) fn outlook<'a>(&'a self, state: &'a State, moment: Moment<'_>) -> Outlook<'a> {
        self.spend(100 + 2 * self.net.size());
        let is_undrawn = matches!(moment, Moment::BestLayout | Moment::WorstLayout(_));
        let mut outlook = Outlook {
            puzzle: self,
            net: &self.net,
            view: View::new(self.world, state),

            least_capacity: if is_undrawn {
                self.world.player.capacity.min
            } else {
                state.hero.capacity
            },
            is_undrawn,
            times: vec![UNREACHED; self.net.gates.len()],
            causes: vec![ALWAYS; self.net.gates.len()],
            ties: Vec::new(),
            queue: VecDeque::new(),
            clock: 0,
        };
        outlook.add_what_holds(moment);
        outlook.tie_things(moment);
        outlook.spread(moment);
        outlook
    }

    /// What stands in the way, if it is proved that there is no win from this state.
    pub(crate) fn obstacle(&self, state: &State, moment: Moment<'_>) -> Option<String> {
        let outlook = self.outlook(state, moment);
        (!outlook.may_win()).then(|| outlook.obstacle())
    }

    /// Whether it is proved that a game in progress can no longer be won.
    pub(crate) fn is_hopeless(&self, state: &State) -> bool {
        state.hero.ending.is_none() && !self.outlook(state, Moment::InPlay).may_win()
    }
}

impl Outlook<'_> {
    pub(crate) fn reaches(&self, node: Node) -> bool {
        self.times[node as usize] != UNREACHED
    }

    pub(crate) fn may_win(&self) -> bool {
        self.reaches(self.net.goal)
    }

    pub(crate) fn finds(&self, thing: ThingId) -> bool {
        self.net.things[thing].is_some_and(|nodes| self.reaches(nodes.seen))
    }

    pub(crate) fn sees_into(&self, room: RoomId) -> bool {
        self.reaches(self.net.lit[room])
    }

    fn reach(&mut self, node: Node, cause: Node) {
        if !self.reaches(node) {
            (self.times[node as usize], self.causes[node as usize]) = (self.clock, cause);
            self.clock += 1;
            self.queue.push_back(node);
        }
    }

    fn add_what_holds(&mut self, moment: Moment<'_>) {
        let (net, view) = (self.net, self.view);
        let is_in_play = matches!(moment, Moment::InPlay);
        self.reach(ALWAYS, ALWAYS);
        self.reach(Net::arrival_in(view.here()), ALWAYS);
        if is_in_play {
            self.reach(net.stays[view.here()], ALWAYS);
        }
        for &node in &net.givens {
            let holds = match net.gate(node).fact {
                Fact::Fits(thing) => view.world.things[thing].weight <= view.state.hero.capacity,
                Fact::FitTogether(load) => self.fits(&net.loads[load as usize]),
                Fact::Gone(door) => view.state.thing(door).place != Place::Spread,
                Fact::Unspent(rule) => !view.state.is_spent(rule),
                _ => !is_in_play,
            };
            if holds {
                self.reach(node, ALWAYS);
            }
        }
        for (test, value, node) in &net.tests {
            if view.holds(test) == *value || self.may_be_drawn_so(test) {
                self.reach(*node, ALWAYS);
            }
        }
    }

    fn fits(&self, load: &[ThingId]) -> bool {
        let state = self.view.state;
        self.weight_of(load) <= state.hero.capacity.into()
            || load.iter().all(|&id| state.is_carried(id))
    }

    pub(super) fn weight_of(&self, load: &[ThingId]) -> u64 {
        let things = &self.view.world.things;
        load.iter().map(|&id| u64::from(things[id].weight)).sum()
    }

    /// The region in which the thing, or what holds it, has yet to be placed.
    fn undrawn_region(&self, thing: ThingId) -> Option<RegionId> {
        match self.view.world.things[self.view.state.outermost(thing)].at {
            Placement::Random(region) if self.is_undrawn => Some(region),
            _ => None,
        }
    }

    fn may_be_drawn_so(&self, test: &Condition) -> bool {
        matches!(test, Condition::In(Operand::Thing(thing), Operand::Room(_) | Operand::Region(_))
            if self.undrawn_region(*thing).is_some())
    }

    /// Makes the facts about each thing follow from those about the place where it is.
    fn tie_things(&mut self, moment: Moment<'_>) {
        let (net, view) = (self.net, self.view);
        for (id, nodes) in net.things.iter() {
            let Some(nodes) = nodes else { continue };
            let (near, seen) = match (view.state.thing(id).place, view.world.things[id].at) {
                (Place::Player, _) => (ALWAYS, ALWAYS),
                (Place::Room(room), _) => (Net::arrival_in(room), net.lit[room]),
                (Place::Inside(holder), _) => {
                    net.things[holder].map_or((ALWAYS, ALWAYS), |holder| {
                        self.ties.extend([
                            (holder.carried, nodes.carried),
                            (holder.stirred, nodes.stirred),
                        ]);
                        (holder.near, holder.shows)
                    })
                }
                (Place::Spread, Placement::Spread(region)) => {
                    (net.regions[&region].at_any, net.regions[&region].any_lit)
                }
                (_, Placement::Random(region)) if self.is_undrawn => {
                    let region = net.regions[&region];
                    match moment {
                        Moment::WorstLayout(_) => (region.all_lit, region.all_lit),
                        _ => (region.at_any, region.any_lit),
                    }
                }
                _ => continue,
            };
            let uncovered = match view.state.thing(id).place {
                Place::Inside(holder) => {
                    net.things[holder].map_or(ALWAYS, |holder| holder.uncovers)
                }
                _ => near,
            };
            self.ties.extend([
                (near, nodes.near),
                (seen, nodes.seen),
                (uncovered, nodes.uncovered),
            ]);
        }
        self.ties.sort_unstable();
    }

    /// For each gate, how many more of its inputs it waits for.
    fn inputs_missing(&self, moment: Moment<'_>) -> Vec<u32> {
        let wanted = |gate: &Gate| {
            if gate.needs_all {
                gate.inputs.len() as u32
            } else {
                1
            }
        };
        let mut missing: Vec<u32> = self.net.gates.iter().map(wanted).collect();
        if let Moment::WorstLayout(barred) = moment {
            for (room, _) in barred.iter().filter(|(_, is_barred)| **is_barred) {
                // A count that starts at nothing never gets there.
                missing[Net::arrival_in(room) as usize] = 0;
            }
        }
        missing
    }

    /// Goes on in rounds: gates first, then comparisons, and a far-fetched way only if all else fails.
    fn spread(&mut self, moment: Moment<'_>) {
        let net = self.net;
        let mut missing = self.inputs_missing(moment);
        let mut is_tied = vec![false; net.gates.len()];
        self.ties
            .iter()
            .for_each(|&(input, _)| is_tied[input as usize] = true);
        let mut far_fetched = VecDeque::new();
        let mut comparisons = Vec::from_iter(&net.comparisons);
        for round in 0.. {
            while let Some(node) = self.queue.pop_front() {
                for &output in net.outputs_of(node) {
                    let left = &mut missing[output as usize];
                    match std::mem::replace(left, left.saturating_sub(1)) {
                        1 if net.gate(output).is_far_fetched => {
                            far_fetched.push_back((output, node))
                        }
                        1 => self.reach(output, node),
                        _ => {}
                    }
                }
                if is_tied[node as usize] {
                    self.follow_ties(node);
                }
            }
            self.compare(&mut comparisons, round);
            while self.queue.is_empty() {
                let Some((node, cause)) = far_fetched.pop_front() else {
                    return;
                };
                if net
                    .outputs_of(node)
                    .iter()
                    .any(|&output| !self.reaches(output))
                {
                    self.reach(node, cause);
                }
            }
        }
    }

    fn follow_ties(&mut self, node: Node) {
        let first = self.ties.partition_point(|&(input, _)| input < node);
        let count = self.ties[first..].partition_point(|&(input, _)| input == node);
        (first..first + count).for_each(|position| self.reach(self.ties[position].1, node));
    }

    /// Reaches the comparisons that are now within range, and leaves the rest in `open`. With no time
    /// left it reaches them all, which only makes the game kinder.
    fn compare(&mut self, open: &mut Vec<&Inequality>, round: usize) {
        let is_late = !open.is_empty() && round >= FREE_ROUNDS && self.puzzle.budget().is_spent();
        let mut ranges = Ranges::default();
        self.puzzle.spend(open.len());
        open.retain(|inequality| {
            if !self.reaches(inequality.node) && (is_late || self.may_hold(inequality, &mut ranges))
            {
                self.reach(inequality.node, NEVER);
            }
            !self.reaches(inequality.node)
        });
    }
}
