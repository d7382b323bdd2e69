//! Makes the net of a world. This file has the tools, and each of the others a part of the world.

mod changes;
mod conditions;
mod exits;
mod light;
mod monsters;
mod rooms;
mod rules;
mod things;

use rustc_hash::FxHashSet;

use super::amounts::Change;
use super::*;
use crate::solve::relevance::{Relevance, Role};
use crate::solve::shape::{exceptions, shapes};
use crate::solve::{Budget, Question};
use crate::world::logic::{Effect, Ending, Operand, Property};
use crate::world::{Adventure, Exit, Pattern, Placement, Timing, VariableId};
use conditions::Context;

/// With its share of a gate, and of what an outlook keeps.
const BYTES_OF_A_LINK: usize = 40;

struct Builder<'a, 'w> {
    world: &'w Adventure,
    relevance: &'a Relevance<'w>,
    budget: Budget<'w>,
    net: Net,
    /// How many inputs and effects have been noted.
    links: usize,
    known_tests: FxHashMap<(Condition, bool), Node>,
    /// The effects on each thing and flag, each with the node that says that it ran.
    effects_on_things: FxHashMap<ThingId, Vec<(Node, &'w Effect)>>,
    effects_on_flags: FxHashMap<VariableId, Vec<(Node, &'w Condition)>>,
    lights: light::Lights,
    arsenal: monsters::Arsenal,
    has_portable_boxes: bool,
    /// The things that start with something in them that can hold things itself.
    outer_holders: FxHashSet<ThingId>,
    doors: FxHashMap<ThingId, Node>,
    any_victory: Option<Node>,
    starting: Node,
    win: Node,
}

impl Net {
    /// `None` if the time or the memory runs out.
    pub(crate) fn of<'w>(question: &Question<'w>, relevance: &Relevance<'w>) -> Option<Net> {
        let mut builder = Builder::new(relevance, question);
        builder.add_nodes();
        builder.add_rooms()?;
        builder.add_exits()?;
        builder.add_rules()?;
        builder.add_things()?;
        let wanted = builder.holds(question.goal, Context::default());
        builder.net.goal = builder.gate(Fact::Link, true, [builder.win, wanted]);
        builder.define_tests()?;
        let mut net = builder.net;
        let links =
            net.gates.iter().zip(0..).flat_map(|(gate, node)| {
                gate.inputs.iter().map(move |&input| (input as usize, node))
            });
        net.outputs = Grouped::new(net.gates.len(), links);
        Some(net)
    }

    fn empty(world: &Adventure, relevance: &Relevance<'_>) -> Net {
        let travels = |id: ThingId| {
            let thing = &world.things[id];
            thing.can_hold() && (relevance.moved[id] || matches!(thing.at, Placement::Spread(_)))
        };
        Net {
            gates: Vec::with_capacity(2 * world.rooms.len()),
            outputs: Grouped::new(0, std::iter::empty()),
            tests: Vec::new(),
            givens: Vec::new(),
            things: world.things.map(|_| None),
            regions: FxHashMap::default(),
            stays: world.rooms.ids().map(Net::arrival_in).collect(),
            lit: world.rooms.ids().map(Net::arrival_in).collect(),
            fired: world.rules.map(|_| NEVER),
            loads: Vec::new(),
            comparisons: Vec::new(),
            changes: FxHashMap::default(),
            has_travelling_holders: relevance.thing_ids().any(travels),
            comforts: Vec::new(),
            goal: NEVER,
        }
    }
}

impl<'a, 'w> Builder<'a, 'w> {
    fn new(relevance: &'a Relevance<'w>, question: &Question<'w>) -> Builder<'a, 'w> {
        let world = question.adventure;
        let is_portable_box =
            |id: ThingId| world.things[id].storage.is_some() && world.things[id].is_portable();
        let outer_holders = world.things.values().filter_map(|thing| match thing.at {
            Placement::Inside(holder) if thing.can_hold() => Some(holder),
            _ => None,
        });
        Builder {
            world,
            relevance,
            budget: question.budget,
            net: Net::empty(world, relevance),
            links: 0,
            known_tests: FxHashMap::default(),
            effects_on_things: FxHashMap::default(),
            effects_on_flags: FxHashMap::default(),
            lights: light::Lights::default(),
            arsenal: monsters::Arsenal::of(world, relevance),
            has_portable_boxes: relevance.thing_ids().any(is_portable_box),
            outer_holders: outer_holders.collect(),
            doors: FxHashMap::default(),
            any_victory: None,
            starting: NEVER,
            win: NEVER,
        }
    }

    /// Makes the nodes that others refer to, before any of them is fed.
    fn add_nodes(&mut self) {
        // These come first, in the order of `ALWAYS`, `NEVER` and `Net::arrival_in`.
        for fact in [Fact::Link; 2]
            .into_iter()
            .chain(self.world.rooms.ids().map(Fact::At))
        {
            self.fact(fact);
        }
        (self.starting, self.win) = (self.given(Fact::Starting), self.fact(Fact::Win));
        for id in self.relevance.thing_ids() {
            self.net.things[id] = Some(ThingNodes {
                near: self.fact(Fact::Near(id)),
                seen: self.fact(Fact::Seen(id)),
                carried: self.test(Condition::In(Operand::Thing(id), Operand::Player), true),
                stirred: self.fact(Fact::Stirred(id)),
                shows: self.fact(Fact::Link),
                uncovered: self.fact(Fact::Near(id)),
                uncovers: self.fact(Fact::Link),
            });
        }
        for (id, _) in self.relevance.acting_rules() {
            self.net.fired[id] = self.fact(Fact::Fired(id));
        }
    }

    /// `None` once the budget is used up. A rule that bears on every exit or thing adds to each of
    /// them, so a net can be far larger than its world.
    fn check(&self) -> Option<()> {
        self.budget
            .check()
            .filter(|()| self.links * BYTES_OF_A_LINK <= self.budget.bytes)
    }

    fn gate(
        &mut self,
        fact: Fact,
        needs_all: bool,
        inputs: impl IntoIterator<Item = Node>,
    ) -> Node {
        let inputs: SmallVec<[Node; 4]> = inputs.into_iter().collect();
        self.links += inputs.len();
        self.net.gates.push(Gate {
            fact,
            needs_all,
            is_far_fetched: false,
            inputs,
            errand: None,
        });
        self.net.gates.len() as Node - 1
    }

    /// A fact that is reached in any of the ways that [`Builder::feed`] adds.
    fn fact(&mut self, fact: Fact) -> Node {
        self.gate(fact, false, [])
    }

    /// A fact of which the state decides whether it holds from the outset.
    fn given(&mut self, fact: Fact) -> Node {
        let node = self.fact(fact);
        self.net.givens.push(node);
        node
    }

    fn feed(&mut self, fact: Node, input: Node) {
        if input != NEVER && fact != ALWAYS {
            self.net.gates[fact as usize].inputs.push(input);
            self.links += 1;
        }
    }

    fn all(&mut self, inputs: impl IntoIterator<Item = Node>) -> Node {
        let inputs: SmallVec<[Node; 4]> = inputs
            .into_iter()
            .filter(|&input| input != ALWAYS)
            .collect();
        match inputs[..] {
            [] => ALWAYS,
            [only] => only,
            _ if inputs.contains(&NEVER) => NEVER,
            _ => self.gate(Fact::Link, true, inputs),
        }
    }

    fn any(&mut self, inputs: impl IntoIterator<Item = Node>) -> Node {
        let inputs: SmallVec<[Node; 4]> =
            inputs.into_iter().filter(|&input| input != NEVER).collect();
        match inputs[..] {
            [] => NEVER,
            [only] => only,
            _ if inputs.contains(&ALWAYS) => ALWAYS,
            _ => self.gate(Fact::Link, false, inputs),
        }
    }

    fn far_fetched(&mut self, input: Node) -> Node {
        let node = self.gate(Fact::Link, true, [input]);
        self.net.gates[node as usize].is_far_fetched = true;
        node
    }

    fn errand(&mut self, errand: Errand, inputs: impl IntoIterator<Item = Node>) -> Node {
        let node = self.gate(Fact::Link, true, [ALWAYS].into_iter().chain(inputs));
        self.net.gates[node as usize].errand = Some(Box::new(errand));
        node
    }

    /// That the player does what a built-in verb does.
    fn deed(&mut self, shape: Shape) -> Node {
        let succeeds = self.succeeds(shape);
        self.errand(Errand::action(shape, None), [succeeds])
    }

    fn nodes_of(&self, thing: ThingId) -> ThingNodes {
        let unknown = ThingNodes {
            near: ALWAYS,
            seen: ALWAYS,
            carried: ALWAYS,
            stirred: ALWAYS,
            shows: ALWAYS,
            uncovered: ALWAYS,
            uncovers: ALWAYS,
        };
        self.net.things[thing].unwrap_or(unknown)
    }

    /// The room of a thing that is never anywhere else.
    fn only_room_of(&self, id: ThingId) -> Option<RoomId> {
        let thing = &self.world.things[id];
        match thing.at {
            Placement::Room(room) if !thing.is_portable() && !self.relevance.moved[id] => {
                Some(room)
            }
            _ => None,
        }
    }
}
