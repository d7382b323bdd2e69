//! A room's things, people and exits, and what the player carries, as sentences.

use super::listing::{Group, grouped, groups};
use super::scene::Told;
use super::{Scene, Style, Value, Voice};
use crate::adventure::{Place, View};
use crate::lang::catalogue::{Message, prose, story};
use crate::lang::{Case, NameForm, fold};
use crate::world::{Adventure, Compass, Exit, Thing, ThingId};

/// Sentences that follow one another on one line.
struct Passage<'a> {
    view: View<'a>,
    voice: Voice<'a>,
    left_out: Told,
    text: String,
}

impl<'a> Scene<'a> {
    pub(super) fn room_in_prose(&mut self, told: &Told) {
        let (view, here) = (self.view, self.view.here());
        let lying = view
            .state
            .things_at(Place::Room(here))
            .filter(|it| !told.contains(it));
        let thing = |id: &ThingId| &view.world.things[*id];
        self.output.paragraph();
        self.passage(|passage| {
            passage.left_out.clone_from(told);
            let last = passage.things_here(lying.clone().filter(|id| !thing(id).receives_gifts()));
            view.each_thing_lying_in(here, |holder| {
                if Some(holder) != last {
                    passage.contents(holder);
                }
            });
        });
        self.passage(|passage| {
            let characters = lying.filter(|id| thing(id).is_character());
            passage.list(&prose::CHARACTERS_HERE, characters);
        });
        self.exits_in_prose(view.world.shows_exits);
        self.monster();
    }

    /// Without `tells_ways`, only their doors.
    pub(super) fn exits_in_prose(&mut self, tells_ways: bool) {
        self.passage(|passage| passage.exits(tells_ways));
    }

    pub(super) fn belongings_in_prose(&mut self) {
        let view = self.view;
        let weapon = view.state.load().weapon;
        let held = view.state.things_at(Place::Player);
        let is_worn = |thing: &ThingId| view.state.thing(*thing).worn;
        self.passage(|passage| {
            let loose = held
                .clone()
                .filter(|&it| !is_worn(&it) && Some(it) != weapon);
            passage.list(&prose::CARRYING, loose);
            passage.list(&prose::WEARING, held.filter(is_worn));
            passage.list(&prose::ARMED_WITH, weapon.into_iter());
            if passage.text.is_empty() {
                passage.say(&story::BAG_EMPTY, &[]);
            }
            view.each_thing_at_hand(|holder| passage.contents(holder));
        });
    }

    pub(super) fn contents_in_prose(&mut self, outermost: ThingId) {
        let view = self.view;
        self.passage(|passage| {
            view.each_shown_by(outermost, &mut |holder| passage.contents(holder))
        });
    }

    /// All that a player who is shut in can see.
    pub(super) fn enclosure_in_prose(&mut self) {
        let view = self.view;
        self.passage(|passage| view.each_thing_around(|holder| passage.contents(holder)));
    }

    /// Scenery is told of too, since nothing else would say that it has appeared.
    pub(super) fn found(&mut self, things: &[ThingId]) {
        let groups = grouped(self.view, self.voice, things.iter().copied());
        self.say(Style::Plain, &story::FOUND, &[Value::Things(&groups)]);
    }

    pub(super) fn topics_in_prose(&mut self, character: ThingId) {
        let (world, voice) = (self.view.world, self.voice);
        let open = Vec::from_iter(self.view.open_topics(character).filter(|it| !it.hidden));
        let mut topics = String::new();
        voice.write_series(&open, &prose::OR, &mut topics, |topic, into| {
            let name = voice.topic_name(world, topic);
            let (message, value) = match topic.about.thing().filter(|_| topic.name.is_empty()) {
                Some(thing) => (&prose::TOPIC, self.name(thing)),
                None => (&prose::SUBJECT, Value::Str(&name)),
            };
            voice.write_message(message, &[value], into);
        });
        let values = [self.name(character), Value::Str(&topics)];
        self.say(Style::Plain, &prose::COULD_ASK, &values);
    }

    fn passage(&mut self, write: impl FnOnce(&mut Passage<'a>)) {
        let mut passage = Passage {
            view: self.view,
            voice: self.voice,
            left_out: Told::default(),
            text: String::new(),
        };
        write(&mut passage);
        self.output
            .line(Style::Plain, |line| line.push_str(&passage.text));
    }
}

impl<'a> Passage<'a> {
    fn say(&mut self, message: &Message, values: &[Value<'_>]) {
        if !self.text.is_empty() && !self.text.ends_with(' ') {
            self.text.push(' ');
        }
        self.voice
            .marked()
            .write_message(message, values, &mut self.text);
    }

    fn list(&mut self, message: &Message, things: impl Iterator<Item = ThingId>) {
        let groups = groups(self.view, self.voice, things);
        if !groups.is_empty() {
            self.say(message, &[Value::Things(&groups)]);
        }
    }

    fn seen_in(&self, holder: ThingId) -> Vec<Group<'a>> {
        let view = self.view;
        let inside = view.state.things_at(Place::Inside(holder));
        groups(
            view,
            self.voice,
            inside.filter(|it| view.sees_into(holder) && !self.left_out.contains(it)),
        )
    }

    fn is_surface(&self, holder: ThingId) -> bool {
        !self.view.world.things[holder].is_container()
    }

    /// The first thing that holds others comes last, with a clause for them. Gives that thing.
    fn things_here(&mut self, things: impl Iterator<Item = ThingId>) -> Option<ThingId> {
        let mut groups = groups(self.view, self.voice, things);
        let mut each = groups
            .iter()
            .map(|group| self.seen_in(group.id))
            .enumerate();
        let Some((position, contents)) = each.find(|(_, contents)| !contents.is_empty()) else {
            if !groups.is_empty() {
                self.say(&prose::THINGS_HERE, &[Value::Things(&groups)]);
            }
            return None;
        };
        let holder = groups[position];
        groups[position..].rotate_left(1);
        let message = match self.is_surface(holder.id) {
            true => &prose::THINGS_HERE_ON,
            false => &prose::THINGS_HERE_IN,
        };
        let values = [
            Value::Things(&groups),
            Value::Thing(holder.thing),
            Value::Things(&contents),
        ];
        self.say(message, &values);
        Some(holder.id)
    }

    fn contents(&mut self, holder: ThingId) {
        let contents = self.seen_in(holder);
        let message = match self.is_surface(holder) {
            _ if contents.is_empty() => return,
            true => &prose::CONTENTS_ON,
            false => &prose::CONTENTS_IN,
        };
        let holder = Value::Thing(&self.view.world.things[holder]);
        self.say(message, &[holder, Value::Things(&contents)]);
    }

    fn exits(&mut self, tells_ways: bool) {
        let (view, voice, world) = (self.view, self.voice, self.view.world);
        let exits = world.rooms[view.here()].exits.iter();
        let exits = Vec::from_iter(exits.filter(|exit| view.is_listed(exit)));
        if tells_ways && !exits.is_empty() {
            let mut ways = String::new();
            voice.write_series(&exits, &prose::OR, &mut ways, |exit, into| {
                into.push_str(&voice.way(world, exit))
            });
            self.say(&prose::WAYS, &[Value::Str(&ways)]);
        }
        let mut told = rustc_hash::FxHashSet::default();
        for exit in exits {
            let door = view.door_of(exit).filter(|&door| told.insert(door));
            let Some(id) = door.filter(|&door| !world.things[door].scenery) else {
                continue;
            };
            let (door, is_open) = (Value::Thing(&world.things[id]), view.state.thing(id).open);
            if tells_ways && voice.own_exit_name(world, exit).is_none() {
                let message = [&prose::WAY_CLOSED, &prose::WAY_OPEN][usize::from(is_open)];
                self.say(message, &[door, Value::Str(&voice.way(world, exit))]);
            } else {
                self.say(
                    [&prose::DOOR_CLOSED, &prose::DOOR_OPEN][usize::from(is_open)],
                    &[door],
                );
            }
        }
    }
}

impl Voice<'_> {
    /// `None` for an exit that goes by its direction.
    fn own_exit_name(self, world: &Adventure, exit: &Exit) -> Option<String> {
        let mut name = String::new();
        self.write_exit_name(world, exit, &mut name);
        let is_direction = Compass::of(exit.direction).is_some()
            && name == self.direction_name(world, exit.direction);
        (!is_direction).then_some(name)
    }

    /// The exit as it follows "go": "north", "through the arch", "to the cellar", "by the ladder".
    pub(crate) fn way(self, world: &Adventure, exit: &Exit) -> String {
        let pack = self.language.pack();
        let Some(name) = self.own_exit_name(world, exit) else {
            let way = Compass::of(exit.direction).and_then(|it| pack.ways.get(it.id()).next());
            return way
                .unwrap_or(self.direction_name(world, exit.direction))
                .to_owned();
        };
        let name = name.replace('_', " ");
        let first = fold(name.split(' ').next().unwrap_or_default());
        let tables = [&pack.prepositions, &pack.directions];
        let mut openers = (tables.into_iter())
            .flat_map(|table| table.keys().flat_map(|key| table.get(key)))
            .chain(pack.ways.get("adverbs"));
        let is_adverbial = openers.any(|word| fold(word) == first)
            || pack
                .ways
                .get("endings")
                .any(|end| first.ends_with(&*fold(end)));
        let room = &world.rooms[exit.to];
        let mut rooms = [self.room_name(room), room.id.replace('_', " ")].into_iter();
        let message = match () {
            () if is_adverbial => return name,
            () if rooms.any(|room| fold(&room) == fold(&name)) => &prose::WAY_TO,
            () => &prose::WAY_BY,
        };
        self.message(message, &[Value::Str(&name)])
    }

    /// Whether the text holds the thing's name, in any of its cases.
    pub(crate) fn is_named_in(self, thing: &Thing, text: &str) -> bool {
        let (name, text) = (self.text(&thing.name), text.to_lowercase());
        Case::ALL.iter().any(|&(_, case)| {
            let (mut written, is_several) = (String::new(), false);
            let form = NameForm { case, is_several };
            self.write_form(Some(thing), &name, form, &mut written);
            text.contains(&written.to_lowercase())
        })
    }
}
