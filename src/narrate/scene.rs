//! Describes what is there: the room, the player, and single things.

use rustc_hash::FxHashSet;

use super::listing::groups;
use super::{Output, Style, Value, Voice};
use crate::adventure::{Place, Sense, View};
use crate::lang::Register;
use crate::lang::catalogue::{Message, dialogue, prose, story};
use crate::world::logic::Text;
use crate::world::{Exit, Kind, Storage, ThingId, Topic};

/// The things that a room's description has no need to list.
pub(super) type Told = FxHashSet<ThingId>;

pub(crate) struct Scene<'a> {
    pub(crate) view: View<'a>,
    pub(crate) voice: Voice<'a>,
    pub(super) player_name: Option<&'a str>,
    pub(crate) output: &'a mut Output,
}

impl<'a> Scene<'a> {
    pub(crate) fn say(&mut self, style: Style, message: &Message, values: &[Value<'_>]) {
        self.voice.say(self.output, style, message, values);
    }

    pub(crate) fn text(&mut self, style: Style, text: &Text) {
        self.output.line(style, |line| {
            self.voice.marked().write_text(text, &[], line)
        });
    }

    pub(super) fn name(&self, thing: ThingId) -> Value<'a> {
        Value::Thing(&self.view.world.things[thing])
    }

    pub(super) fn is_prose(&self) -> bool {
        self.voice.about.register == Register::Prose
    }

    /// Where one command acts on several things, sees to it that the reply from `start` on says
    /// which of them it is about.
    pub(crate) fn name_in_reply(&mut self, thing: ThingId, start: usize) {
        let reply = self
            .output
            .text()
            .get(start..)
            .unwrap_or_default()
            .trim_start_matches('\n');
        let (start, thing) = (
            self.output.text().len() - reply.len(),
            &self.view.world.things[thing],
        );
        if let Some(line) = reply.lines().next().filter(|_| self.is_prose())
            && !self.voice.is_named_in(thing, line)
        {
            let label = self.voice.message(&prose::AS_FOR, &[Value::Thing(thing)]);
            self.output.prefix_line(start, &(label + " "));
        }
    }

    /// Prose begins and goes on without it.
    pub(crate) fn opening_sheet(&mut self) {
        if !self.is_prose() {
            self.player();
        }
    }

    pub(crate) fn player(&mut self) {
        let (world, hero) = (self.view.world, self.view.state.hero);
        if let Some(name) = self.player_name {
            self.say(Style::Plain, &story::PLAYER_NAME, &[Value::Str(name)]);
        }
        if world.index().uses.health {
            self.say(
                Style::Plain,
                &story::HEALTH,
                &[
                    Value::Number(hero.health),
                    Value::Number(hero.max_health.into()),
                ],
            );
            if let Some(limit) = world.player.rest_limit.filter(|&limit| limit > 0) {
                self.say(
                    Style::Plain,
                    &story::RESTS_LEFT,
                    &[Value::Number(limit.saturating_sub(hero.rests).into())],
                );
            }
        }
        if world.index().uses.weights {
            self.say(
                Style::Plain,
                &story::CAPACITY,
                &[Value::Number(self.view.state.capacity_left())],
            );
        }
        self.belongings();
    }

    pub(crate) fn belongings(&mut self) {
        if self.is_prose() {
            return self.belongings_in_prose();
        }
        let (view, voice) = (self.view, self.voice);
        let weapon = view.state.load().weapon;
        if !self.list(
            &story::BAG,
            &[],
            view.state
                .things_at(Place::Player)
                .filter(|&thing| Some(thing) != weapon),
        ) {
            self.say(Style::Plain, &story::BAG_EMPTY, &[]);
        }
        view.each_thing_at_hand(|thing| _ = self.directly_inside(thing));
        if let Some(weapon) = weapon {
            let mut entry = String::new();
            write_entry(view, voice, weapon, &mut entry);
            self.say(Style::Plain, &story::WEAPON, &[Value::Str(&entry)]);
        }
    }

    pub(super) fn player_health(&mut self, message: &Message, left: i64) {
        let full = self.view.state.hero.max_health;
        self.say(
            Style::Health { left, full },
            message,
            &[Value::Number(left), Value::Number(full.into())],
        );
    }

    pub(crate) fn room(&mut self) {
        let room = &self.view.world.rooms[self.view.here()];
        self.output.paragraph();
        if room.ending.is_none() && self.view.is_dark(self.view.here()) {
            self.say(Style::Plain, &story::DARK, &[]);
            self.seat();
        } else if let (None, Some(enclosure)) = (room.ending, self.view.enclosure(Sense::Sight)) {
            self.say(Style::Plain, &story::SHUT_IN, &[self.name(enclosure)]);
            match self.is_prose() {
                true => self.enclosure_in_prose(),
                false => self
                    .view
                    .each_thing_around(|it| _ = self.directly_inside(it)),
            }
        } else {
            self.text(Style::Heading, &room.name);
            self.text(Style::Plain, &room.description);
            if room.ending.is_none() {
                self.furnishings(&room.exits);
            }
        }
        self.output.paragraph();
    }

    /// What follows a room's description.
    fn furnishings(&mut self, exits: &[Exit]) {
        self.seat();
        let mut told = self.initials();
        told.extend(self.view.state.hero.seat);
        if self.is_prose() {
            return self.room_in_prose(&told);
        }
        self.things_here(&told);
        if self.view.world.shows_exits {
            self.exits(exits);
        }
        self.company(&told);
    }

    fn seat(&mut self) {
        if let Some(seat) = self.view.state.hero.seat {
            let is_inside = self.view.world.things[seat].is_container();
            let message = [&story::SEATED_ON, &story::SEATED_IN][usize::from(is_inside)];
            self.say(Style::Plain, message, &[self.name(seat)]);
        }
    }

    /// A paragraph for each thing that lies as it began, and has an `initial`. Gives those things.
    fn initials(&mut self) -> Told {
        let (view, mut told, mut paragraphs) = (self.view, Told::default(), FxHashSet::default());
        view.each_thing_lying_in(view.here(), |id| {
            let initial = &view.world.things[id].initial;
            let has_moved = |flag| view.state.variable(flag) != 0;
            if initial.is_empty()
                || view.is_around_player(id)
                || view.world.moved_flag(id).is_some_and(has_moved)
            {
                return;
            }
            let paragraph = self.voice.marked().text(initial);
            if !paragraph.trim().is_empty() {
                told.insert(id);
            }
            // Things that are alike share theirs.
            if told.contains(&id) && paragraphs.insert(paragraph.clone()) {
                self.output.paragraph();
                self.output
                    .line(Style::Plain, |line| line.push_str(&paragraph));
                self.output.paragraph();
            }
        });
        told
    }

    fn things_here(&mut self, told: &Told) {
        let view = self.view;
        let lying = view
            .state
            .things_at(Place::Room(view.here()))
            .filter(|it| !told.contains(it));
        let kind = |thing: &ThingId| &view.world.things[*thing].kind;
        self.list(
            &story::WEAPONS_HERE,
            &[],
            lying
                .clone()
                .filter(|thing| matches!(kind(thing), Kind::Weapon(_))),
        );
        self.list(
            &story::ITEMS_HERE,
            &[],
            lying.filter(|thing| matches!(kind(thing), Kind::Item | Kind::Door)),
        );
        view.each_thing_lying_in(view.here(), |thing| _ = self.directly_inside(thing));
    }

    /// The answer to `exits`.
    pub(crate) fn ways_out(&mut self) {
        let view = self.view;
        let exits = &view.world.rooms[view.here()].exits;
        if view.is_dark(view.here()) {
            self.say(Style::Plain, &story::DARK, &[]);
        } else if let Some(enclosure) = view.enclosure(Sense::Sight) {
            self.say(Style::Plain, &story::SHUT_IN, &[self.name(enclosure)]);
        } else if !exits.iter().any(|exit| view.is_listed(exit)) {
            self.say(Style::Plain, &dialogue::NO_WAY_OUT, &[]);
        } else if self.is_prose() {
            self.exits_in_prose(true);
        } else {
            self.exits(exits);
        }
    }

    fn exits(&mut self, exits: &[Exit]) {
        let (view, voice) = (self.view, self.voice);
        for (position, exit) in exits.iter().filter(|exit| view.is_listed(exit)).enumerate() {
            if position == 0 {
                self.say(Style::Plain, &story::EXITS, &[]);
            }
            self.output.line(Style::Entry, |line| {
                line.push_str("- ");
                voice.write_exit_name(view.world, exit, line);
                if let Some(door) = view
                    .door_of(exit)
                    .filter(|&door| !view.world.things[door].scenery)
                {
                    let note = if view.state.thing(door).open {
                        &story::OPEN_DOOR
                    } else {
                        &story::CLOSED_DOOR
                    };
                    line.push(' ');
                    voice.write_message(note, &[Value::Thing(&view.world.things[door])], line);
                }
            });
        }
    }

    fn company(&mut self, told: &Told) {
        let view = self.view;
        for id in view.state.things_at(Place::Room(view.here())) {
            let thing = &view.world.things[id];
            if thing.is_character() && !thing.scenery && !told.contains(&id) {
                self.say(Style::Plain, &story::CHARACTER_HERE, &[self.name(id)]);
            }
        }
        self.monster();
    }

    pub(super) fn monster(&mut self) {
        let view = self.view;
        if let Some(monster) = view.monster_here() {
            let message = if view.state.thing(monster).awake {
                &story::MONSTER_AWAKE
            } else {
                &story::MONSTER_ASLEEP
            };
            self.say(Style::Bad, message, &[self.name(monster)]);
        }
    }

    /// Lists all but scenery and parts, under a heading that an empty list goes without. Says if it had one.
    fn list(
        &mut self,
        heading: &Message,
        values: &[Value<'_>],
        things: impl Iterator<Item = ThingId>,
    ) -> bool {
        let (view, voice) = (self.view, self.voice);
        let mut listed = false;
        for thing in things.filter(|&thing| view.is_on_lists(thing)) {
            if !std::mem::replace(&mut listed, true) {
                self.say(Style::Plain, heading, values);
            }
            self.output.line(Style::Entry, |line| {
                line.push_str("- ");
                write_entry(view, voice, thing, line);
            });
        }
        listed
    }

    #[inline]
    fn directly_inside(&mut self, holder: ThingId) -> bool {
        let is_surface = self.view.world.things[holder].storage == Some(Storage::Surface);
        let heading = if is_surface {
            &story::ON_THING
        } else {
            &story::IN_THING
        };
        self.view.sees_into(holder)
            && self.list(
                heading,
                &[self.name(holder)],
                self.view.state.things_at(Place::Inside(holder)),
            )
    }

    pub(super) fn all_inside(&mut self, holder: ThingId) {
        let view = self.view;
        if self.is_prose() {
            self.contents_in_prose(holder);
        } else {
            view.each_shown_by(holder, &mut |thing| _ = self.directly_inside(thing));
        }
        let mut inside = view.state.things_at(Place::Inside(holder));
        if inside.all(|thing| view.whole_of(thing).is_some())
            && view.shows_contents(holder)
            && view.world.things[holder].is_container()
            && !view.is_around_player(holder)
        {
            self.say(Style::Plain, &story::SEEN_EMPTY, &[]);
        }
    }

    pub(super) fn close_look(&mut self, id: ThingId) {
        let thing = &self.view.world.things[id];
        let mut wordings = [&thing.details, &thing.description]
            .into_iter()
            .map(|text| self.voice.marked().text(text));
        match wordings.find(|wording| !wording.trim().is_empty()) {
            Some(wording) => self
                .output
                .line(Style::Plain, |line| line.push_str(&wording)),
            None => self.say(Style::Plain, &story::NOTHING_SPECIAL, &[self.name(id)]),
        }
        if let (Some(monster), Some(duel)) = (thing.monster(), self.view.duel(id)) {
            let numbers = [
                monster.strength.attack.into(),
                monster.strength.defence.into(),
                duel.start.monster,
            ];
            self.say(
                Style::Plain,
                &story::MONSTER_NUMBERS,
                &numbers.map(Value::Number),
            );
        }
        if self.is_prose() {
            let mut numbers = String::new();
            write_numbers(self.view, self.voice, id, &mut numbers);
            self.output
                .line(Style::Plain, |line| line.push_str(numbers.trim_start()));
        }
        if let Some(switch) = self.view.world.switch_of(id) {
            let is_on = self.view.state.variable(switch) != 0;
            let message = [&story::SEEN_OFF, &story::SEEN_ON][usize::from(is_on)];
            self.say(Style::Plain, message, &[self.name(id)]);
        }
        if thing.lid.is_some() {
            self.say(
                Style::Plain,
                if self.view.state.thing(id).open {
                    &story::SEEN_OPEN
                } else {
                    &story::SEEN_CLOSED
                },
                &[self.name(id)],
            );
        }
        self.all_inside(id);
    }

    pub(super) fn topics(&mut self, character: ThingId) {
        let topics = self
            .view
            .open_topics(character)
            .filter(|topic| !topic.hidden);
        let names =
            Vec::from_iter(topics.map(|topic| self.voice.topic_name(self.view.world, topic)));
        let heading = match names.is_empty() {
            true => &story::NO_TOPICS,
            false if self.is_prose() => return self.topics_in_prose(character),
            false => &story::TOPICS,
        };
        self.say(Style::Plain, heading, &[self.name(character)]);
        for name in names {
            self.output
                .line(Style::Entry, |line| line.extend(["- ", &name]));
        }
    }

    /// One of the things between which the player is asked to choose.
    pub(crate) fn thing_option(&mut self, number: usize, thing: ThingId) {
        self.output.line(Style::Entry, |line| {
            line.push_str(&format!("{number}. "));
            let (view, voice) = (self.view, self.voice);
            write_entry(view, voice, thing, line);
            // Namesakes may differ in nothing else.
            let inside = view.state.things_at(Place::Inside(thing));
            let contents = groups(view, voice, inside.filter(|_| view.shows_contents(thing)));
            let notes = [
                (view.state.is_carried(thing), &story::CARRIED, &[][..]),
                (
                    !contents.is_empty(),
                    &story::HOLDING,
                    &[Value::Things(&contents)],
                ),
            ];
            for (holds, note, values) in notes {
                if holds && voice.about.register == Register::Prose {
                    line.push(' ');
                    voice.write_message(note, values, line);
                }
            }
        });
    }

    pub(crate) fn topic_option(&mut self, number: usize, topic: &Topic) {
        let name = self.voice.topic_name(self.view.world, topic);
        self.output.line(Style::Entry, |line| {
            line.push_str(&format!("{number}. {name}"))
        });
    }
}

/// The name, the description, and those numbers that the world uses.
fn write_entry(view: View<'_>, voice: Voice<'_>, id: ThingId, line: &mut String) {
    let (thing, state) = (&view.world.things[id], view.state.thing(id));
    voice.write_text(&thing.name, &[], line);
    let name_end = line.len();
    line.push_str(": ");
    voice.marked().write_text(&thing.description, &[], line);
    let description = line[name_end + 2..].trim_end().len();
    line.truncate(if description == 0 {
        name_end
    } else {
        name_end + 2 + description
    });

    write_numbers(view, voice, id, line);
    let is_on = (view.world.switch_of(id)).is_some_and(|switch| view.state.variable(switch) != 0);
    for (holds, note) in [
        (state.worn, &story::WORN),
        (!state.open, &story::CLOSED),
        (is_on, &story::SWITCHED_ON),
    ] {
        if holds {
            line.push(' ');
            voice.write_message(note, &[], line);
        }
    }
}

/// Each after a space.
fn write_numbers(view: View<'_>, voice: Voice<'_>, id: ThingId, line: &mut String) {
    let thing = &view.world.things[id];
    let mut note = |message: &Message, numbers: &[Value<'_>]| {
        line.push(' ');
        voice.write_message(message, numbers, line);
    };
    let number = |number: u32| Value::Number(number.into());
    let uses = view.world.index().uses;
    match (thing.weapon(), uses.values, uses.weights) {
        (Some(weapon), ..) => note(
            &story::WEAPON_NUMBERS,
            &[number(weapon.attack), number(weapon.defence)],
        ),
        _ if !thing.is_portable() => {}
        (_, true, true) => note(
            &story::ITEM_NUMBERS,
            &[number(thing.value), number(thing.weight)],
        ),
        (_, true, false) => note(&story::ITEM_VALUE, &[number(thing.value)]),
        (_, false, true) => note(&story::ITEM_WEIGHT, &[number(thing.weight)]),
        (_, false, false) => {}
    }
    if let Some(clothing) = thing.clothing.filter(|clothing| clothing.defence > 0) {
        note(&story::ITEM_DEFENCE, &[number(clothing.defence)]);
    }
}
