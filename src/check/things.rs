//! Items, weapons, monsters, doors and characters.

use super::checker::{Checker, Given, help_to_remove};
use super::declarations::item_sorts;
use super::names::{Wanted, sort};
use super::placement::Geography;
use super::topics::TopicRules;
use crate::format::model::*;
use crate::format::{Decode, Node, Slot, Table, Value};
use crate::world::logic::Text;
use crate::world::*;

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
            let weapon = checker.thing(kind, &keys.thing, &keys.setting);
            checker.placed(weapon, &keys.place, &mut geography)
        });
        self.each(keys.monsters, &mut things, |checker, keys, _| {
            let monster = checker.monster(keys);
            checker.placed(monster, &keys.place, &mut geography)
        });
        self.each(keys.doors, &mut things, |checker, keys, door| Thing {
            at: checker.sides_of(door, &mut geography),
            lid: Some(checker.lid(&keys.lid)),
            ..checker.thing(Kind::Door, &keys.thing, &keys.setting)
        });
        self.each(keys.characters, &mut things, |checker, keys, character| {
            let kind = Kind::Character(checker.topics(keys.topics, character, &mut topics));
            let first_stop = checker.mover(character, &keys.moving);
            let character = checker.thing(kind, &keys.thing, &keys.setting);
            match first_stop.filter(|_| keys.place.at.is_none() && keys.place.hidden_by.is_none()) {
                Some(room) => Thing {
                    at: Placement::Room(room),
                    ..character
                },
                None => checker.placed(character, &keys.place, &mut geography),
            }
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
        let id = self
            .owner
            .and_then(|node| self.ids.get(node.key())?.entity?.thing());
        id.inspect(|&id| self.has(keys.has, Owner::Thing(id)));
        let (name, grammar) = (self.text(keys.name), self.name_grammar(&keys.grammar));
        let initial = self.since_2(keys.initial);
        let mut aliases = self.words(keys.aliases, false);
        aliases.extend(grammar.iter().flat_map(|grammar| grammar.phrases(false)));
        Thing {
            id: Box::default(),
            name,
            grammar,
            aliases: aliases.into(),
            description: self.text(keys.description),
            details: self.text(keys.details),
            initial: self.text(initial),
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
            switch: self.switch(keys),
            edible: false,
            drinkable: false,
            enterable: false,
            vehicle: None,
            pushable: None,
            transparent: false,
            holds: None,
            is_part: false,
            has_parts: false,
            hiding: None,
            was: self.former_ids(keys.was),
        }
    }

    fn placed(
        &mut self,
        mut thing: Thing,
        keys: &PlaceKeys<'d>,
        geography: &mut Geography<'_>,
    ) -> Thing {
        let at = self.placement(keys.at, &thing, geography);
        thing.at = at.unwrap_or(Placement::Offstage);
        thing.hiding = self.hiding(keys, &thing);
        thing
    }

    fn monster(&mut self, keys: &MonsterKeys<'d>) -> Thing {
        let kind = Kind::Monster(Monster {
            strength: self.strength(&keys.strength),
            vigilance: self.number(keys.vigilance, 1),
            health: self.number(keys.health, 1),
        });
        self.thing(kind, &keys.thing, &SceneryKeys::default())
    }

    fn strength(&mut self, keys: &StrengthKeys<'d>) -> Strength {
        Strength {
            attack: self.number(keys.attack, 0),
            defence: self.number(keys.defence, 0),
        }
    }

    fn item(&mut self, keys: &ItemKeys<'d>, geography: &mut Geography<'_>) -> Thing {
        let errors = self.problems.errors();
        let item = self.thing(Kind::Item, &keys.thing, &keys.setting);
        let item = self.placed(item, &keys.place, geography);
        // These allow for mistakes in the item, and so keep its warnings from echoing them.
        let is_carried = item.at == Placement::Player || self.problems.errors() > errors;
        let sorts = self.owner.map_or(0, item_sorts);
        let item = Thing {
            value: self.number(keys.value, 0),
            weight: self.number(keys.weight, 0),
            heals: self.read(keys.heals).map(u32::from),
            storage: self.storage(keys),
            lid: self.item_lid(&keys.lid, sorts & sort::CONTAINER != 0),
            clothing: self.clothing(keys, sorts & sort::WEARABLE != 0, is_carried),
            ..item
        };
        self.gadget(item, &keys.gadget)
    }

    fn item_lid(&mut self, keys: &LidKeys<'d>, may_be_container: bool) -> Option<Lid> {
        let lid = self.lid(keys);
        let key = keys.key.map(|key| Slot::new(key.node));
        let first_key = keys.open.or(keys.locked).or(key)?;
        if !may_be_container {
            self.no_effect(
                Some(first_key),
                "on an item that is not a container",
                self.help_to_set(
                    "set `container` to true, or make it one of the `doors`",
                    "container",
                    "true",
                ),
            );
        }
        may_be_container.then_some(lid)
    }

    fn clothing(
        &mut self,
        keys: &ItemKeys<'d>,
        may_be_wearable: bool,
        is_carried: bool,
    ) -> Option<Clothing> {
        let (worn, defence) = (self.flag(keys.worn), self.number(keys.defence, 0));
        if !may_be_wearable {
            let armour = keys
                .defence
                .filter(|_| defence > 0)
                .map(|key| Slot::new(key.node));
            for key in [keys.worn.filter(|_| worn), armour].into_iter().flatten() {
                let help = self.help_to_set("set `wearable` to true", "wearable", "true");
                self.no_effect(Some(key), "on an item that is not wearable", help);
            }
        } else if worn && !is_carried {
            let reason = "on an item that the player does not start with";
            self.no_effect(
                keys.worn,
                reason,
                self.help_to_set("set `at` to `player`", "at", "\"player\""),
            );
        }
        let worn = worn && is_carried;
        self.flag(keys.wearable)
            .then_some(Clothing { worn, defence })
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
                help_to_remove("what is locked is closed, so remove `open`", open_key.node),
            );
        }
        let key = self.thing_id(
            keys.key,
            Wanted(sort::ITEM | sort::WEAPON, "an item or a weapon"),
        );
        Lid { open, locked, key }
    }
}
