//! Items, weapons, monsters, doors and characters.

use super::checker::{Checker, Given};
use super::names::{Scope, Wanted, sort};
use super::placement::Geography;
use crate::diagnostic::{Code, Problem, Quoted};
use crate::format::model::*;
use crate::format::{Decode, Node, Slot, Table, Value};
use crate::logic::Text;
use crate::world::*;

/// The rule of each topic, with where it is written. They follow the file's own rules.
pub(super) type TopicRules<'d> = Vec<(Node<'d>, Rule)>;

impl<'d> Checker<'d> {
    /// Goes by kind, in the order in which the things were declared.
    pub(super) fn things(
        &mut self,
        keys: &SectionKeys<'d>,
        rooms: &Arena<RoomId, Room>,
        start: Option<RoomId>,
    ) -> (Arena<ThingId, Thing>, TopicRules<'d>) {
        let mut geography = Geography::new(rooms, start);
        let mut things = Vec::with_capacity(self.nodes.things.len());
        let mut topics = Vec::new();
        self.each(keys.items, &mut things, |checker, keys, _| {
            checker.item(keys, &mut geography)
        });
        self.each(keys.weapons, &mut things, |checker, keys, _| {
            let kind = Kind::Weapon(checker.strength(&keys.strength));
            checker.placed_thing(
                kind,
                &keys.thing,
                &keys.setting,
                &keys.place,
                &mut geography,
            )
        });
        self.each(keys.monsters, &mut things, |checker, keys, _| {
            let strength = checker.strength(&keys.strength);
            let monster = Monster {
                strength,
                vigilance: checker.number(keys.vigilance, 1),
                health: checker.number(keys.health, 1),
            };
            checker.placed_thing(
                Kind::Monster(monster),
                &keys.thing,
                &SceneryKeys::default(),
                &keys.place,
                &mut geography,
            )
        });
        self.each(keys.doors, &mut things, |checker, keys, door| Thing {
            at: checker.sides_of(door, &mut geography),
            lid: Some(checker.lid(&keys.lid)),
            ..checker.thing(Kind::Door, &keys.thing, &keys.setting)
        });
        self.each(keys.characters, &mut things, |checker, keys, character| {
            let kind = Kind::Character(checker.topics(keys.topics, character, &mut topics));
            checker.placed_thing(
                kind,
                &keys.thing,
                &keys.setting,
                &keys.place,
                &mut geography,
            )
        });
        (things.into(), topics)
    }

    fn each<K: Decode<'d> + Default>(
        &mut self,
        section: Given<'d, Table<'d, K>>,
        things: &mut Vec<Thing>,
        mut build: impl FnMut(&mut Self, &K, ThingId) -> Thing,
    ) {
        let table = section
            .map(|section| section.node)
            .filter(|node| node.value() == Value::Table);
        for node in table.into_iter().flat_map(Node::children) {
            self.owner = Some(node);
            let keys = self.read(Slot::<K>::new(node)).unwrap_or_default();
            let mut thing = build(self, &keys, ThingId::new(things.len()));
            thing.id = node.key().into();
            if thing.name.is_empty() {
                thing.name = Text::Plain(thing.id.clone());
            }
            things.push(thing);
        }
    }

    /// What things of every kind share. It is offstage, and has no id yet.
    fn thing(&mut self, kind: Kind, keys: &ThingKeys<'d>, setting: &SceneryKeys<'d>) -> Thing {
        self.allow(keys.allow);
        Thing {
            id: Box::default(),
            name: self.text(keys.name),
            aliases: self.words(keys.aliases, false).into(),
            description: self.text(keys.description),
            details: self.text(keys.details),
            kind,
            at: Placement::Offstage,
            value: 0,
            weight: 0,
            scenery: self.flag(setting.scenery),
            fixed: self.flag(setting.fixed),
            storage: None,
            lid: None,
            light: self.sometimes(keys.light),
            clothing: None,
            heals: None,
            was: self.former_ids(keys.was),
        }
    }

    fn placed_thing(
        &mut self,
        kind: Kind,
        keys: &ThingKeys<'d>,
        setting: &SceneryKeys<'d>,
        place: &PlaceKeys<'d>,
        geography: &mut Geography<'_>,
    ) -> Thing {
        let mut thing = self.thing(kind, keys, setting);
        thing.at = self
            .placement(place.at, &thing, geography)
            .unwrap_or(Placement::Offstage);
        thing
    }

    fn strength(&mut self, keys: &StrengthKeys<'d>) -> Strength {
        Strength {
            attack: self.number(keys.attack, 0),
            defence: self.number(keys.defence, 0),
        }
    }

    fn item(&mut self, keys: &ItemKeys<'d>, geography: &mut Geography<'_>) -> Thing {
        let errors = self.problems.errors();
        let mut item = self.placed_thing(
            Kind::Item,
            &keys.thing,
            &keys.setting,
            &keys.place,
            geography,
        );
        let is_carried = item.at == Placement::Player || self.problems.errors() > errors;
        // These allow for mistakes in the item, and so keep its warnings from echoing them.
        let sorts = self.owner.map_or(0, super::declarations::item_sorts);
        item.value = self.number(keys.value, 0);
        item.weight = self.number(keys.weight, 0);
        item.heals = self.read(keys.heals).map(u32::from);
        item.storage = self.storage(keys);
        let lid = self.lid(&keys.lid);
        let lid_keys = [
            keys.lid.open.map(|key| key.node),
            keys.lid.locked.map(|key| key.node),
            keys.lid.key.map(|key| key.node),
        ];
        let lid_key = lid_keys.into_iter().flatten().next();
        if sorts & sort::CONTAINER == 0 {
            self.no_effect(
                lid_key.map(Slot::<bool>::new),
                "on an item that is not a container",
                "set `container` to true, or make it one of the `doors`",
            );
        } else if lid_key.is_some() {
            item.lid = Some(lid);
        }
        let (worn, defence) = (self.flag(keys.worn), self.number(keys.defence, 0));
        item.clothing = self.flag(keys.wearable).then_some(Clothing {
            worn: worn && is_carried,
            defence,
        });
        if sorts & sort::WEARABLE == 0 {
            self.no_effect(
                keys.worn.filter(|_| worn),
                "on an item that is not wearable",
                "set `wearable` to true",
            );
            self.no_effect(
                keys.defence.filter(|_| defence > 0),
                "on an item that is not wearable",
                "set `wearable` to true",
            );
        } else if worn && !is_carried {
            self.no_effect(
                keys.worn,
                "on an item that the player does not start with",
                "set `at` to `player`",
            );
        }
        item
    }

    fn storage(&mut self, keys: &ItemKeys<'d>) -> Option<Storage> {
        match (self.flag(keys.container), self.flag(keys.surface)) {
            (false, false) => None,
            (false, true) => Some(Storage::Surface),
            (true, is_surface) => {
                if is_surface {
                    self.conflict(
                        keys.container?.node,
                        keys.surface?.node,
                        "keep one, or make two items, such as a desk and its drawer",
                    );
                }
                Some(Storage::Container)
            }
        }
    }

    fn lid(&mut self, keys: &LidKeys<'d>) -> Lid {
        let locked = self.flag(keys.locked);
        let open = self.read(keys.open).unwrap_or(!locked);
        if let (Some(open_key), Some(locked_key)) = (keys.open, keys.locked)
            && open
            && locked
        {
            self.conflict(
                open_key.node,
                locked_key.node,
                "what is locked is closed, so remove `open`",
            );
        }
        let key = self.thing_id(
            keys.key,
            Wanted(sort::ITEM | sort::WEAPON, "an item or a weapon"),
        );
        Lid { open, locked, key }
    }

    pub(super) fn conflict(&mut self, one: Node<'d>, other: Node<'d>, help: &'static str) {
        let mut both = [one, other];
        both.sort_by_key(|key| key.key_span());
        let [first, second] = both;
        let message = format!(
            "{} cannot go together with {}",
            Quoted(second.key()),
            Quoted(first.key())
        );
        self.report(
            Problem::new(Code::ConflictingKeys, second.key_span(), message)
                .related(first.key_span(), "given here")
                .help(help),
        );
    }

    fn topics(
        &mut self,
        key: Given<'d, Table<'d, TopicKeys<'d>>>,
        character: ThingId,
        rules: &mut TopicRules<'d>,
    ) -> Box<[Topic]> {
        let character = self.nodes.things[character];
        let mut topics = Vec::new();
        for entry in self.read(key).into_iter().flat_map(Table::iter) {
            let name = entry.node.key();
            let keys = self
                .mapping(|checker| checker.read(entry))
                .unwrap_or_default();
            self.owner = Some(if keys.response.allow.is_some() {
                entry.node
            } else {
                character
            });
            let about = match self
                .ids
                .declared(name)
                .and_then(|meant| meant.entity?.thing())
            {
                Some(thing) => Noun::Thing(thing),
                None => Noun::Subject(
                    *self
                        .lexicon
                        .subjects
                        .entry(name)
                        .or_insert_with(|| self.subjects.push(name.into())),
                ),
            };
            topics.push(Topic {
                about,
                name: self.text(keys.name),
                aliases: self.words(keys.aliases, false).into(),
                hidden: self.flag(keys.hidden),
                rule: RuleId::new(self.nodes.rules.len() + rules.len()),
            });
            let id = format!("{}.{name}", character.key());
            rules.push((
                entry.node,
                self.response(id.into(), Timing::Topic, &keys.response),
            ));
        }
        self.owner = Some(character);
        topics.into()
    }
}
