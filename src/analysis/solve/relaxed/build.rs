//! Makes the net of a world: its rooms, exits, things and rules.

use super::amounts::Change;
use super::conditions::Context;
use super::*;
use crate::adventure::{Action, D20};
use crate::analysis::solve::fights;
use crate::analysis::solve::relevance::{Relevance, Role, nouns_of};
use crate::analysis::solve::shape::{exceptions, shapes};
use crate::logic::{Effect, Ending, Operand, Property};
use crate::world::{Adventure, Exit, Pattern, Placement, Rule, Timing, VariableId, Verb};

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
            builder.file_effects(node, effects, Some(&[]), false);
        }
        for (id, rule) in relevance.acting_rules() {
            builder.file_effects(
                builder.net.fired[id],
                &rule.effects,
                nouns_of(rule).as_deref(),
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
            .map(|strength| fights::armoured(world, strength));
        world.things[id].monster().is_some_and(|monster| {
            strengths.any(|strength| {
                fights::standoff(&fights::ambush(strength, world.player.health.max, monster))
                    .is_some()
            })
        })
    }

    /// Gives the exits that have effects, each with the node that says that it was taken.
    fn add_exits(&mut self) -> Vec<(Node, &'w [Effect])> {
        let world = self.world;
        let is_watched = !Shape::from(Action::bare(Verb::GO))
            .interceptors(world)
            .is_empty();
        let mut with_effects = Vec::new();
        for (id, room) in world.rooms.iter() {
            for exit in &room.exits {
                let crossed = match exit.long_form.is_some() || is_watched {
                    true => self.crossing(id, exit),
                    false => self.net.stays[id],
                };
                self.feed(Net::arrival_in(exit.to), crossed);
                if let Some(long) = exit
                    .long_form
                    .as_ref()
                    .filter(|long| !long.effects.is_empty())
                {
                    let deed = Deed::Do(Action::go(exit.direction).into());
                    let errand = Errand {
                        deed,
                        venue: Some(Area::Room(id)),
                        rule: None,
                    };
                    with_effects.push((self.errand(errand, [crossed]), &*long.effects));
                }
            }
        }
        with_effects
    }

    fn crossing(&mut self, from: RoomId, exit: &Exit) -> Node {
        let context = Context {
            room: Some(from),
            ..Context::default()
        };
        let inputs = [
            self.net.stays[from],
            exit.condition()
                .map_or(ALWAYS, |condition| self.condition(condition, true, context)),
            exit.door().map_or(ALWAYS, |door| self.passable(door)),
            self.gets_through(Action::go(exit.direction).into(), Some(from), None),
        ];
        self.gate(Fact::Crossed(from, exit.direction), true, inputs)
    }

    /// `go` opens a door by itself, so none of this is an errand.
    fn passable(&mut self, door: ThingId) -> Node {
        if let Some(&node) = self.doors.get(&door) {
            return node;
        }
        let opens = self.gets_through(Shape::on(Verb::OPEN, door), None, None);
        let unlocks = [
            self.key_for(door),
            self.gets_through(Shape::on(Verb::UNLOCK, door), None, None),
            opens,
        ];
        let is_unlocked = self.is(door, Property::Locked, false);
        let gone = self.given(Fact::Gone(door));
        self.feed(gone, self.nodes_of(door).stirred);
        let ways = [
            self.all(unlocks),
            self.all([is_unlocked, opens]),
            self.is(door, Property::Open, true),
            gone,
        ];
        let node = self.gate(
            Fact::Passable(door),
            false,
            ways.into_iter().filter(|&way| way != NEVER),
        );
        self.doors.insert(door, node);
        node
    }

    fn key_for(&mut self, lock: ThingId) -> Node {
        self.world.things[lock].key().map_or(NEVER, |key| {
            let nodes = self.nodes_of(key);
            self.gate(Fact::KeyFor(lock), true, [nodes.carried, nodes.seen])
        })
    }

    /// That no `instead` rule before `up_to` is sure to replace an action of this shape.
    fn gets_through(&mut self, shape: Shape, room: Option<RoomId>, up_to: Option<RuleId>) -> Node {
        // A `*` does not see what is done on the way to another action.
        let may_be_on_the_way = matches!(
            shape.verb,
            None | Some(Verb::OPEN | Verb::UNLOCK | Verb::CLOSE | Verb::UNWEAR)
        );
        let context = Context {
            room,
            noun: shape.thing(),
            ..Context::default()
        };
        let mut avoided = Vec::new();
        for id in shape.interceptors(self.world) {
            let rule = &self.world.rules[id];
            let catches =
                |own: Shape| own.covers(shape) && (own.verb.is_some() || !may_be_on_the_way);
            let is_sure = !rule.once
                && shapes(rule).any(catches)
                && !exceptions(rule).any(|own| own.overlaps(shape));
            if is_sure
                && up_to.is_none_or(|last| id < last)
                && self.relevance.rules[id] != Role::Idle
            {
                let fails = rule
                    .condition
                    .as_ref()
                    .map_or(NEVER, |condition| self.condition(condition, false, context));
                avoided
                    .extend((fails != ALWAYS).then(|| self.gate(Fact::Avoided(id), true, [fails])));
            }
        }
        self.all(avoided)
    }

    fn room_of(&self, shape: Shape) -> Option<RoomId> {
        shape.things().find_map(|thing| self.only_room_of(thing))
    }

    /// That the things of an action can be named. A door opens on the way even in the dark.
    fn can_name(&mut self, shape: Shape) -> Node {
        let on_the_way = matches!(shape.verb, Some(Verb::OPEN | Verb::UNLOCK));
        let named = shape
            .things()
            .map(|thing| match self.world.things[thing].at {
                Placement::Spread(_) if on_the_way => self.nodes_of(thing).near,
                _ => self.nodes_of(thing).seen,
            });
        let named: Vec<Node> = named.collect();
        self.all(named)
    }

    /// That an action of this shape passes the checks of its verb.
    fn succeeds(&mut self, shape: Shape) -> Node {
        let checks = match (shape.verb, shape.thing()) {
            (Some(Verb::TAKE | Verb::DROP | Verb::PUT | Verb::GIVE), _)
                if !shape.works_by_itself(self.world) =>
            {
                NEVER
            }
            (Some(Verb::PUT), Some(thing)) => {
                let is_open = shape
                    .other()
                    .map_or(ALWAYS, |holder| self.is(holder, Property::Open, true));
                self.all([self.nodes_of(thing).carried, is_open])
            }
            (Some(Verb::DROP | Verb::GIVE | Verb::WEAR), Some(thing)) => {
                self.nodes_of(thing).carried
            }
            (Some(Verb::UNWEAR), Some(thing)) => self.is(thing, Property::Worn, true),
            (Some(Verb::OPEN), Some(thing)) => self.is(thing, Property::Locked, false),
            (Some(Verb::LOCK | Verb::UNLOCK), Some(thing)) => self.key_for(thing),
            _ => ALWAYS,
        };
        let inputs = [
            self.can_name(shape),
            checks,
            self.gets_through(shape, self.room_of(shape), None),
        ];
        self.all(inputs)
    }

    fn add_rules(&mut self) {
        for (id, rule) in self.relevance.acting_rules() {
            for pattern in &rule.patterns {
                self.add_trigger(id, rule, pattern);
            }
        }
        for (character, thing) in self.world.things.iter() {
            for topic in thing
                .topics()
                .iter()
                .filter(|topic| self.relevance.rules[topic.rule] == Role::Acts)
            {
                let shape = Shape {
                    second: Some(topic.about),
                    ..Shape::on(Verb::ASK, character)
                };
                let asks = self.succeeds(shape);
                let context = Context {
                    noun: Some(character),
                    ..Context::default()
                };
                self.add_way_to_fire(topic.rule, asks, Some((Deed::Do(shape), None)), context);
            }
        }
    }

    fn add_trigger(&mut self, id: RuleId, rule: &Rule, pattern: &Pattern) {
        let mut context = Context::default();
        let wait = Some((Deed::Do(Action::bare(Verb::WAIT).into()), None));
        let (trigger, deed) = match (*pattern, Shape::of(pattern)) {
            (_, Some(shape)) => {
                context.noun = shape.thing();
                let trigger = if rule.timing == Timing::Instead {
                    context.room = self.room_of(shape);
                    let inputs = [
                        self.can_name(shape),
                        self.gets_through(shape, context.room, Some(id)),
                    ];
                    self.all(inputs)
                } else {
                    self.succeeds(shape)
                };
                (trigger, Some((Deed::Do(shape), None)))
            }
            (Pattern::Enter(area), _) => (
                area.map_or(ALWAYS, |area| self.arrival_at(area)),
                Some((Deed::Arrive, area)),
            ),
            (Pattern::Defeat(Some(monster)), _) => (self.is(monster, Property::Dead, true), None),
            (Pattern::Defeat(None), _) => {
                let monsters = self
                    .world
                    .things
                    .iter()
                    .filter(|(_, thing)| thing.monster().is_some());
                let beaten: Vec<Node> = monsters
                    .map(|(monster, _)| self.is(monster, Property::Dead, true))
                    .collect();
                (self.any(beaten), None)
            }
            (Pattern::Start, _) => (self.starting, None),
            _ => (ALWAYS, wait),
        };
        self.add_way_to_fire(id, trigger, deed, context);
    }

    fn add_way_to_fire(
        &mut self,
        id: RuleId,
        trigger: Node,
        deed: Option<(Deed, Option<Area>)>,
        context: Context,
    ) {
        let rule = &self.world.rules[id];
        let holds = rule
            .condition
            .as_ref()
            .map_or(ALWAYS, |condition| self.condition(condition, true, context));
        let unspent = if rule.once {
            self.given(Fact::Unspent(id))
        } else {
            ALWAYS
        };
        let mut way = self.all([unspent, trigger, holds]);
        if let Some((deed, venue)) = deed.filter(|_| way != NEVER) {
            let venue = venue.or_else(|| venue_of(rule.condition.as_ref()?));
            way = self.errand(
                Errand {
                    deed,
                    venue,
                    rule: Some(id),
                },
                [way],
            );
        }
        self.feed(self.net.fired[id], way);
    }

    /// `nouns` is what `noun` can be, and `None` if anything.
    fn file_effects(
        &mut self,
        ran: Node,
        effects: &'w [Effect],
        nouns: Option<&[ThingId]>,
        once: bool,
    ) {
        for effect in effects
            .iter()
            .filter(|effect| self.relevance.effect_matters(effect))
        {
            match effect {
                Effect::End(Ending::Win) => self.feed(self.win, ran),
                Effect::End(Ending::Lose) | Effect::Wake(_) => {}
                Effect::SetFlag(flag, value) => self
                    .effects_on_flags
                    .entry(*flag)
                    .or_default()
                    .push((ran, value)),
                Effect::Set(..) | Effect::Add(..) => {
                    if let Some((number, change)) = Change::of(effect, ran, once) {
                        self.net.changes.entry(number).or_default().push(change);
                    }
                }
                Effect::Move(Operand::Player, Operand::Room(room)) => {
                    self.feed(Net::arrival_in(*room), ran)
                }
                Effect::Move(operand, _) | Effect::Remove(operand) | Effect::Latch(_, operand) => {
                    let things = match (*operand, nouns) {
                        (Operand::Thing(thing), _) => vec![thing],
                        (Operand::Noun, Some(nouns)) => nouns.to_vec(),
                        (Operand::Noun, None) => self.relevance.thing_ids().collect(),
                        _ => Vec::new(),
                    };
                    for thing in things {
                        self.effects_on_things
                            .entry(thing)
                            .or_default()
                            .push((ran, effect));
                    }
                }
            }
        }
    }

    fn add_things(&mut self) {
        for id in self.relevance.thing_ids() {
            let (thing, nodes) = (&self.world.things[id], self.nodes_of(id));
            if let Placement::Random(region) | Placement::Spread(region) = thing.at {
                self.region(region);
            }
            if thing.is_portable() {
                let is_heavy = thing.weight > self.world.player.capacity.min;
                let fits = if is_heavy {
                    self.given(Fact::Fits(id))
                } else {
                    ALWAYS
                };
                let inputs = [fits, self.deed(Shape::on(Verb::TAKE, id), None)];
                let takes = self.all(inputs);
                self.feed(nodes.carried, takes);
            }
            self.feed(nodes.stirred, nodes.carried);
            if thing.storage.is_some() {
                let inputs = [nodes.seen, self.is(id, Property::Open, true)];
                let shows = self.all(inputs);
                self.feed(nodes.shows, shows);
            }
            if thing.monster().is_some() {
                let beaten = self.is(id, Property::Dead, true);
                self.feed(nodes.shows, beaten);
                self.feed(nodes.stirred, beaten);
            }
            if thing.heals.is_some() {
                let used_up = self.deed(Shape::on(Verb::USE, id), None);
                self.feed(nodes.stirred, used_up);
                self.net.comforts.push(nodes.carried);
            }
            if thing.clothing.is_some_and(|clothing| clothing.defence > 0) {
                let worn = self.is(id, Property::Worn, true);
                self.net.comforts.push(worn);
            }
            self.add_moves_of(id, nodes);
        }
    }

    fn add_moves_of(&mut self, id: ThingId, nodes: ThingNodes) {
        for (ran, target) in self.moves_of(id) {
            self.feed(nodes.stirred, ran);
            let (near, seen, carried) = match target {
                None => continue,
                Some(Operand::Here) => (ALWAYS, ALWAYS, NEVER),
                Some(Operand::Room(room)) => (Net::arrival_in(room), self.net.lit[room], NEVER),
                Some(Operand::Thing(holder)) => {
                    let holder = self.nodes_of(holder);
                    (holder.near, holder.shows, holder.carried)
                }
                Some(_) => (ALWAYS, ALWAYS, ALWAYS),
            };
            for (fact, also) in [
                (nodes.near, near),
                (nodes.seen, seen),
                (nodes.carried, carried),
            ] {
                let way = self.all([ran, also]);
                self.feed(fact, way);
            }
        }
    }

    /// Each effect that moves the thing: that it ran, and where to. `None` is offstage.
    pub(super) fn moves_of(&self, id: ThingId) -> Vec<(Node, Option<Operand>)> {
        let effects = self.effects_on_things.get(&id).into_iter().flatten();
        let moves = effects.filter_map(|&(ran, effect)| match effect {
            Effect::Move(_, target) => Some((ran, Some(*target))),
            Effect::Remove(_) => Some((ran, None)),
            _ => None,
        });
        moves.collect()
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

/// Where the condition says that the player must be.
fn venue_of(condition: &Condition) -> Option<Area> {
    match condition {
        Condition::In(Operand::Player | Operand::Here, Operand::Room(room)) => {
            Some(Area::Room(*room))
        }
        Condition::In(Operand::Player | Operand::Here, Operand::Region(region)) => {
            Some(Area::Region(*region))
        }
        Condition::All(parts) => parts.iter().find_map(venue_of),
        _ => None,
    }
}
