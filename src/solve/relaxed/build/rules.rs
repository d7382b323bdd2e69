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

    pub(super) fn add_rules(&mut self) -> Option<()> {
        for (id, rule) in self.relevance.acting_rules() {
            let nouns = self.relevance.nouns_of(rule);
            self.file_effects(self.net.fired[id], &rule.effects, &nouns, rule.once)?;
            for pattern in &rule.patterns {
                self.check()?;
                self.add_trigger(id, pattern);
            }
        }
        for (character, thing) in self.world.things.iter() {
            for topic in thing.topics() {
                if self.relevance.rules[topic.rule] == Role::Acts {
                    self.check()?;
                    let shape = Shape {
                        second: Some(topic.about),
                        ..Shape::on(Verb::ASK, character)
                    };
                    self.add_action_trigger(topic.rule, shape);
                }
            }
        }
        Some(())
    }

    fn add_trigger(&mut self, id: RuleId, pattern: &Pattern) {
        let (trigger, errand) = match (*pattern, Shape::of(pattern)) {
            (_, Some(shape)) => return self.add_action_trigger(id, shape),
            (Pattern::Enter(area), _) => (
                area.map_or(ALWAYS, |area| self.arrival_at(area)),
                Some(Errand::arrival(area)),
            ),
            (Pattern::Defeat(Some(monster)), _) => (self.is(monster, Property::Dead, true), None),
            (Pattern::Defeat(None), _) => (self.any_victory(), None),
            (Pattern::Start, _) => (self.starting, None),
            _ => (ALWAYS, Some(Errand::waiting())),
        };
        self.add_way_to_fire(id, trigger, errand, Context::default());
    }

    fn add_action_trigger(&mut self, id: RuleId, shape: Shape) {
        let mut context = Context {
            noun: shape.thing(),
            ..Context::default()
        };
        let trigger = if self.world.rules[id].timing == Timing::Instead {
            context.room = self.room_of(shape);
            let inputs = [
                self.can_name(shape),
                self.gets_through(shape, context.room, Some(id)),
            ];
            self.all(inputs)
        } else {
            self.succeeds(shape)
        };
        self.add_way_to_fire(id, trigger, Some(Errand::action(shape, None)), context);
    }

    fn add_way_to_fire(
        &mut self,
        id: RuleId,
        trigger: Node,
        errand: Option<Errand>,
        context: Context,
    ) {
        let rule = &self.world.rules[id];
        let holds = self.holds(rule.condition.as_ref(), context);
        let unspent = if rule.once {
            self.given(Fact::Unspent(id))
        } else {
            ALWAYS
        };
        let mut way = self.all([unspent, trigger, holds]);
        if let Some(errand) = errand.filter(|_| way != NEVER) {
            let venue = errand.venue.or_else(|| venue_of(rule.condition.as_ref()?));
            way = self.errand(
                Errand {
                    venue,
                    rule: Some(id),
                    ..errand
                },
                [way],
            );
        }
        self.feed(self.net.fired[id], way);
    }

    /// Notes what follows once `ran` holds. `nouns` is what `noun` can be.
    pub(super) fn file_effects(
        &mut self,
        ran: Node,
        effects: &'w [Effect],
        nouns: &[ThingId],
        once: bool,
    ) -> Option<()> {
        for effect in effects {
            match effect {
                _ if !self.relevance.effect_matters(effect) => {}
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
                Effect::Move(subject, _) | Effect::Remove(subject) | Effect::Latch(_, subject) => {
                    match subject {
                        Operand::Thing(thing) => self.file_effect_on(&[*thing], ran, effect)?,
                        Operand::Noun => self.file_effect_on(nouns, ran, effect)?,
                        _ => {}
                    }
                }
            }
        }
        Some(())
    }

    fn file_effect_on(&mut self, things: &[ThingId], ran: Node, effect: &'w Effect) -> Option<()> {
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
        self.links += things.len();
        self.check()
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
