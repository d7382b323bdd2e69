//! What it takes for an action to work and for a rule to run, and what follows.

use super::*;

impl<'w> Builder<'_, 'w> {
    /// That no `instead` rule before `up_to` is sure to replace an action of this shape.
    pub(super) fn gets_through(
        &mut self,
        shape: Shape,
        room: Option<RoomId>,
        up_to: Option<RuleId>,
    ) -> Node {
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

    pub(super) fn room_of(&self, shape: Shape) -> Option<RoomId> {
        shape.things().find_map(|thing| self.only_room_of(thing))
    }

    /// That the things of an action can be named. A door opens on the way even in the dark.
    pub(super) fn can_name(&mut self, shape: Shape) -> Node {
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
    pub(super) fn succeeds(&mut self, shape: Shape) -> Node {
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

    pub(super) fn add_rules(&mut self) {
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

    pub(super) fn add_trigger(&mut self, id: RuleId, rule: &Rule, pattern: &Pattern) {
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

    pub(super) fn add_way_to_fire(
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

    /// `nouns` is what `noun` can be.
    pub(super) fn file_effects(
        &mut self,
        ran: Node,
        effects: &'w [Effect],
        nouns: &[ThingId],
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
                    let things = match operand {
                        Operand::Thing(thing) => std::slice::from_ref(thing),
                        Operand::Noun => nouns,
                        _ => &[],
                    };
                    // A rule that takes any thing is seldom meant as the way to get a door or a key.
                    let ran = if things.len() > 1 {
                        self.far_fetched(ran)
                    } else {
                        ran
                    };
                    for &thing in things {
                        self.effects_on_things
                            .entry(thing)
                            .or_default()
                            .push((ran, effect));
                    }
                }
            }
        }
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
