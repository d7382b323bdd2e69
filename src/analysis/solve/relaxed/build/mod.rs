//! Makes the net of a world: its rooms, exits, things and rules.

mod exits;
mod rules;
mod things;

use super::amounts::Change;
use super::conditions::Context;
use super::*;
use crate::adventure::{Action, D20};
use crate::analysis::solve::fights;
use crate::analysis::solve::relevance::{Relevance, Role, nouns_of};
use crate::analysis::solve::shape::{exceptions, shapes};
use crate::logic::{Effect, Ending, Operand, Property};
use crate::world::{Adventure, Exit, Pattern, Placement, Rule, Timing, VariableId, Verb};

/// Past this many pairs of monster and room, the kinder game lets the player through.
const MOST_GUARD_POSTS: usize = 20_000;

pub(super) struct Builder<'a, 'w> {
    pub(super) world: &'w Adventure,
    pub(super) relevance: &'a Relevance<'w>,
    pub(super) net: Net,
    pub(super) known_tests: FxHashMap<(Condition, bool), Node>,
    /// The effects on each thing and flag, each with the node that says that it ran.
    pub(super) effects_on_things: FxHashMap<ThingId, Vec<(Node, &'w Effect)>>,
    pub(super) effects_on_flags: FxHashMap<VariableId, Vec<(Node, &'w Condition)>>,
    pub(super) lights: Vec<ThingId>,
    pub(super) weapons: Vec<ThingId>,
    pub(super) armour: fights::FullArmour,
    /// That some light that can be moved is shining, and near the player.
    pub(super) travelling_light: Option<Node>,
    doors: FxHashMap<ThingId, Node>,
    starting: Node,
    win: Node,
}

impl Net {
    pub(in crate::analysis::solve) fn of<'w>(
        world: &'w Adventure,
        relevance: &Relevance<'w>,
        goal: Option<&Condition>,
    ) -> Net {
        let mut builder = Builder::new(world, relevance);
        builder.add_nodes();
        let crossings = builder.add_exits();
        for (node, effects) in crossings {
            builder.file_effects(node, effects, &[], false);
        }
        for (id, rule) in relevance.acting_rules() {
            builder.file_effects(
                builder.net.fired[id],
                &rule.effects,
                &nouns_of(world, rule),
                rule.once,
            );
        }
        builder.add_rules();
        builder.add_things();
        let wanted = goal.map_or(ALWAYS, |goal| {
            builder.condition(goal, true, Context::default())
        });
        builder.net.goal = builder.gate(Fact::Link, true, [builder.win, wanted]);
        builder.define_tests();
        builder.finish()
    }
}

impl<'a, 'w> Builder<'a, 'w> {
    fn new(world: &'w Adventure, relevance: &'a Relevance<'w>) -> Builder<'a, 'w> {
        let travels = |id: ThingId| {
            let thing = &world.things[id];
            thing.can_hold() && (relevance.moved[id] || matches!(thing.at, Placement::Spread(_)))
        };
        let net = Net {
            gates: Vec::with_capacity(2 * world.rooms.len()),
            outputs: Vec::new(),
            output_starts: Vec::new(),
            tests: Vec::new(),
            givens: Vec::new(),
            things: world.things.map(|_| None),
            regions: FxHashMap::default(),
            stays: world.rooms.ids().map(Net::arrival_in).collect(),
            lit: world.rooms.ids().map(Net::arrival_in).collect(),
            fired: world.rules.map(|_| NEVER),
            comparisons: Vec::new(),
            changes: FxHashMap::default(),
            has_travelling_holders: relevance.thing_ids().any(travels),
            comforts: Vec::new(),
            goal: NEVER,
        };
        Builder {
            world,
            relevance,
            net,
            known_tests: FxHashMap::default(),
            effects_on_things: FxHashMap::default(),
            effects_on_flags: FxHashMap::default(),
            lights: relevance
                .thing_ids()
                .filter(|&id| world.things[id].light.is_some())
                .collect(),
            weapons: relevance
                .thing_ids()
                .filter(|&id| world.things[id].weapon().is_some())
                .collect(),
            armour: fights::FullArmour::of(world),
            travelling_light: None,
            doors: FxHashMap::default(),
            starting: NEVER,
            win: NEVER,
        }
    }

    fn gate(
        &mut self,
        fact: Fact,
        needs_all: bool,
        inputs: impl IntoIterator<Item = Node>,
    ) -> Node {
        let inputs = inputs.into_iter().collect();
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
    pub(super) fn fact(&mut self, fact: Fact) -> Node {
        self.gate(fact, false, [])
    }

    fn given(&mut self, fact: Fact) -> Node {
        let node = self.fact(fact);
        self.net.givens.push(node);
        node
    }

    pub(super) fn feed(&mut self, fact: Node, input: Node) {
        if input != NEVER && fact != ALWAYS {
            self.net.gates[fact as usize].inputs.push(input);
        }
    }

    pub(super) fn all(&mut self, inputs: impl IntoIterator<Item = Node>) -> Node {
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

    pub(super) fn any(&mut self, inputs: impl IntoIterator<Item = Node>) -> Node {
        let inputs: SmallVec<[Node; 4]> =
            inputs.into_iter().filter(|&input| input != NEVER).collect();
        match inputs[..] {
            [] => NEVER,
            [only] => only,
            _ if inputs.contains(&ALWAYS) => ALWAYS,
            _ => self.gate(Fact::Link, false, inputs),
        }
    }

    pub(super) fn far_fetched(&mut self, input: Node) -> Node {
        let node = self.gate(Fact::Link, true, [input]);
        self.net.gates[node as usize].is_far_fetched = true;
        node
    }

    pub(super) fn errand(
        &mut self,
        errand: Errand,
        inputs: impl IntoIterator<Item = Node>,
    ) -> Node {
        let node = self.gate(Fact::Link, true, [ALWAYS].into_iter().chain(inputs));
        self.net.gates[node as usize].errand = Some(Box::new(errand));
        node
    }

    /// That the player does what a built-in verb does.
    pub(super) fn deed(&mut self, shape: Shape, venue: Option<Area>) -> Node {
        let succeeds = self.succeeds(shape);
        self.errand(
            Errand {
                deed: Deed::Do(shape),
                venue,
                rule: None,
            },
            [succeeds],
        )
    }

    pub(super) fn nodes_of(&self, thing: ThingId) -> ThingNodes {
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
    pub(super) fn only_room_of(&self, id: ThingId) -> Option<RoomId> {
        let thing = &self.world.things[id];
        match thing.at {
            Placement::Room(room) if !thing.is_portable() && !self.relevance.moved[id] => {
                Some(room)
            }
            _ => None,
        }
    }

    pub(super) fn region(&mut self, region: RegionId) -> RegionNodes {
        if let Some(&nodes) = self.net.regions.get(&region) {
            return nodes;
        }
        let rooms = &self.world.regions[region].rooms;
        let lit: Vec<Node> = rooms.iter().map(|&room| self.net.lit[room]).collect();
        let nodes = RegionNodes {
            at_any: self.any(rooms.iter().copied().map(Net::arrival_in)),
            any_lit: self.any(lit.iter().copied()),
            all_lit: self.all(lit),
        };
        self.net.regions.insert(region, nodes);
        nodes
    }

    pub(super) fn arrival_at(&mut self, area: Area) -> Node {
        match area {
            Area::Room(room) => Net::arrival_in(room),
            Area::Region(region) => self.region(region).at_any,
        }
    }

    /// Makes the nodes that others refer to, before any of them is fed.
    fn add_nodes(&mut self) {
        let (world, relevance) = (self.world, self.relevance);
        let rooms = world.rooms.ids().map(Fact::At);
        [Fact::Link, Fact::Link]
            .into_iter()
            .chain(rooms)
            .for_each(|fact| _ = self.fact(fact));
        (self.starting, self.win) = (self.given(Fact::Starting), self.fact(Fact::Win));
        for id in relevance.thing_ids() {
            self.net.things[id] = Some(ThingNodes {
                near: self.fact(Fact::Near(id)),
                seen: self.fact(Fact::Seen(id)),
                carried: self.test(Condition::In(Operand::Thing(id), Operand::Player), true),
                stirred: self.fact(Fact::Stirred(id)),
                shows: self.fact(Fact::Link),
                uncovered: self.fact(Fact::Near(id)),
                uncovers: self.fact(Fact::Link),
            });
            if let Some(room) = self
                .only_room_of(id)
                .filter(|_| self.always_fights_to_the_death(id))
            {
                let beaten = self.is(id, Property::Dead, true);
                self.net.stays[room] =
                    self.gate(Fact::Stays(room), true, [Net::arrival_in(room), beaten]);
            }
        }
        self.add_wandering_guards();
        for (id, _) in relevance.acting_rules() {
            self.net.fired[id] = self.fact(Fact::Fired(id));
        }
        for (id, room) in world.rooms.iter() {
            if room.ending.is_some() {
                self.net.stays[id] = self.fact(Fact::Stays(id));
            }
            self.net.lit[id] = match room.dark {
                Some(_) => self.gate(Fact::Lit(id), true, [self.net.stays[id]]),
                None => self.net.stays[id],
            };
        }
        for (id, room) in world.rooms.iter() {
            if room.dark.is_some() {
                let light = self.light_in(id, Some(id));
                self.net.gates[self.net.lit[id] as usize].inputs.push(light);
            }
            if room.ending == Some(Ending::Win) {
                let errand = Errand {
                    deed: Deed::Arrive,
                    venue: Some(Area::Room(id)),
                    rule: None,
                };
                let arrives = self.errand(errand, [Net::arrival_in(id)]);
                self.feed(self.win, arrives);
            }
        }
    }

    /// A monster that is placed at random bars whichever room it is drawn into.
    fn add_wandering_guards(&mut self) {
        let mut posts_left = MOST_GUARD_POSTS;
        for (id, thing) in self.world.things.iter() {
            let Placement::Random(region) = thing.at else {
                continue;
            };
            let rooms = &self.world.regions[region].rooms;
            if rooms.len() > posts_left
                || self.relevance.moved[id]
                || !self.always_fights_to_the_death(id)
            {
                continue;
            }
            posts_left -= rooms.len();
            for &room in rooms {
                let is_away = self.test(
                    Condition::In(Operand::Thing(id), Operand::Room(room)),
                    false,
                );
                match self.net.stays[room] {
                    plain if plain == Net::arrival_in(room) => {
                        self.net.stays[room] = self.gate(Fact::Stays(room), true, [plain, is_away])
                    }
                    guarded => self.feed(guarded, is_away),
                }
            }
        }
    }

    fn always_fights_to_the_death(&self, id: ThingId) -> bool {
        self.world.things[id]
            .monster()
            .is_some_and(|monster| monster.vigilance >= D20)
            && !self.may_stand_off(id)
    }

    pub(super) fn may_stand_off(&self, id: ThingId) -> bool {
        let world = self.world;
        let weapons = self
            .weapons
            .iter()
            .filter_map(|&weapon| world.things[weapon].weapon());
        let mut strengths = weapons
            .chain([world.player.unarmed])
            .map(|strength| self.armour.over(strength));
        world.things[id].monster().is_some_and(|monster| {
            strengths.any(|strength| {
                fights::standoff(&fights::ambush(strength, world.player.health.max, monster))
                    .is_some()
            })
        })
    }

    fn finish(mut self) -> Net {
        let net = &mut self.net;
        let mut starts = vec![0_u32; net.gates.len() + 1];
        net.gates
            .iter()
            .flat_map(|gate| &gate.inputs)
            .for_each(|&input| starts[input as usize] += 1);
        (0..net.gates.len()).for_each(|index| starts[index + 1] += starts[index]);
        net.outputs = vec![NEVER; starts[net.gates.len()] as usize];
        for (node, gate) in net.gates.iter().enumerate().rev() {
            for &input in &gate.inputs {
                starts[input as usize] -= 1;
                net.outputs[starts[input as usize] as usize] = node as Node;
            }
        }
        net.output_starts = starts;
        self.net
    }
}
