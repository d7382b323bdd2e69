//! Lookups derived from an adventure, so that a turn's cost does not grow with the world.

use rustc_hash::FxHashMap;

use super::*;
use crate::world::logic::{Counter, Effect, flattened};

#[derive(Debug)]
pub(crate) struct Indexes {
    rules: FxHashMap<(Timing, Cue), Vec<RuleId>>,
    /// The rules that have a pattern for actions with no particular thing in it.
    pub(crate) general_rules: Vec<RuleId>,
    /// For each room, the regions that hold it and have something spread over them.
    spread_regions: FxHashMap<RoomId, Vec<RegionId>>,
    spread_things: FxHashMap<RegionId, Vec<ThingId>>,
    /// Positions in the vocabulary's words.
    words: FxHashMap<Meaning, Vec<usize>>,
    pub(crate) traits: Arena<ThingId, Traits>,
    /// The things that may ever shine.
    pub(crate) lights: Vec<ThingId>,
    /// The things that the player can get in or on.
    pub(crate) seats: Vec<ThingId>,
    /// What each thing hides at first.
    hidden: FxHashMap<ThingId, Vec<ThingId>>,
    /// Whether a thing can be in sight and yet out of reach.
    pub(crate) has_barriers: bool,
    /// Whether darkness or a lid can ever hide a room from the player.
    pub(crate) can_hide_rooms: bool,
    /// Each verb that a rule waits for, with all that its patterns have in each place.
    pub(crate) named_verbs: FxHashMap<Verb, [Takes; 2]>,
    /// By their [gist](crate::lang::gist).
    pub(crate) texts: FxHashMap<String, TextId>,
    /// Whether there is no rule, no condition and nobody who moves, so that a turn in itself changes nothing.
    pub(crate) is_timeless: bool,
    pub(crate) has_quiet_rules: bool,
    pub(crate) uses: Uses,
}

/// The most telling part of a pattern, under which its rule is filed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Cue {
    Thing(ThingId),
    /// An action with no particular thing.
    Verb(Option<Verb>),
    /// `None` for a region or `*`.
    Enter(Option<RoomId>),
    Leave(Option<RoomId>),
    Defeat(Option<ThingId>),
    Start,
    Turn,
}

/// Which of the player's numbers mean something in this world.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Uses {
    pub(crate) health: bool,
    pub(crate) values: bool,
    pub(crate) weights: bool,
    pub(crate) score: bool,
}

/// What a thing is good for, as bits, so that listing actions can pass over most verbs at once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Traits(u16);

impl Traits {
    pub(crate) const NONE: Traits = Traits(0);
    pub(crate) const ANY: Traits = Traits(1);
    pub(crate) const PORTABLE: Traits = Traits(1 << 1);
    pub(crate) const STORAGE: Traits = Traits(1 << 2);
    pub(crate) const LID: Traits = Traits(1 << 3);
    pub(crate) const CLOTHING: Traits = Traits(1 << 4);
    pub(crate) const HEALING: Traits = Traits(1 << 5);
    pub(crate) const MONSTER: Traits = Traits(1 << 6);
    pub(crate) const CHARACTER: Traits = Traits(1 << 7);
    /// What one of the library's verbs can change.
    pub(crate) const GADGET: Traits = Traits(1 << 8);

    fn of(thing: &Thing) -> Traits {
        let is_food = thing.edible || thing.drinkable;
        let is_gadget = thing.switch.is_some() || thing.enterable || thing.pushable.is_some();
        let traits = [
            (Traits::GADGET, is_food || is_gadget),
            (Traits::PORTABLE, thing.is_portable()),
            (Traits::STORAGE, thing.storage.is_some()),
            (Traits::LID, thing.lid.is_some()),
            (Traits::CLOTHING, thing.clothing.is_some()),
            (Traits::HEALING, thing.is_remedy()),
            (Traits::MONSTER, thing.monster().is_some()),
            (Traits::CHARACTER, thing.is_character()),
        ];
        traits
            .into_iter()
            .filter(|(_, has)| *has)
            .fold(Traits::ANY, |all, (one, _)| all.and(one))
    }

    pub(crate) const fn and(self, other: Traits) -> Traits {
        Traits(self.0 | other.0)
    }

    #[inline]
    pub(crate) fn overlap(self, other: Traits) -> bool {
        self.0 & other.0 != 0
    }
}

impl Cue {
    fn of(pattern: Pattern) -> Cue {
        match pattern {
            Pattern::Action {
                first: Some(Noun::Thing(thing)),
                ..
            }
            | Pattern::Action {
                second: Some(Noun::Thing(thing)),
                ..
            } => Cue::Thing(thing),
            Pattern::Action { verb, .. } => Cue::Verb(verb),
            Pattern::Enter(Some(Area::Room(room))) => Cue::Enter(Some(room)),
            Pattern::Enter(_) => Cue::Enter(None),
            Pattern::Leave(Some(Area::Room(room))) => Cue::Leave(Some(room)),
            Pattern::Leave(_) => Cue::Leave(None),
            Pattern::Defeat(monster) => Cue::Defeat(monster),
            Pattern::Start => Cue::Start,
            Pattern::Turn => Cue::Turn,
        }
    }
}

impl Indexes {
    pub(super) fn of(world: &Adventure) -> Indexes {
        let things = |test: fn(&Thing) -> bool| {
            Vec::from_iter(world.things.ids().filter(|&id| test(&world.things[id])))
        };
        let mut index = Indexes {
            rules: FxHashMap::default(),
            general_rules: Vec::new(),
            spread_regions: FxHashMap::default(),
            spread_things: FxHashMap::default(),
            words: FxHashMap::default(),
            traits: world.things.map(Traits::of),
            lights: things(|thing| thing.light.is_some()),
            seats: things(|thing| thing.enterable),
            hidden: FxHashMap::default(),
            has_barriers: world.things.values().any(Thing::can_bar_reach),
            can_hide_rooms: world.rooms.values().any(|room| room.dark.is_some())
                || world.things.values().any(|thing| thing.enterable),
            named_verbs: named_verbs(world),
            texts: (world.vocabulary.texts.iter())
                .map(|(id, text)| (crate::lang::gist(text), id))
                .collect(),
            is_timeless: !world.has_rules()
                && world.movers.is_empty()
                && world.rooms.values().all(|room| {
                    room.dark.is_none()
                        && room
                            .exits
                            .iter()
                            .all(|exit| exit.condition().is_none() || exit.only_refuses())
                }),
            has_quiet_rules: world.rules.values().any(|rule| rule.quiet),
            uses: Uses::of(world),
        };
        for (id, rule) in world.rules.iter() {
            let add_once =
                |rules: &mut Vec<RuleId>| rules.extend((rules.last() != Some(&id)).then_some(id));
            for cue in rule.patterns.iter().copied().map(Cue::of) {
                add_once(index.rules.entry((rule.timing, cue)).or_default());
                if matches!(cue, Cue::Verb(_)) {
                    add_once(&mut index.general_rules);
                }
            }
        }
        for (id, thing) in world.things.iter() {
            if let Some(Hiding { behind, .. }) = thing.hiding {
                index.hidden.entry(behind).or_default().push(id);
                index.traits[behind] = index.traits[behind].and(Traits::GADGET);
            }
            let Placement::Spread(region) = thing.at else {
                continue;
            };
            let things = index.spread_things.entry(region).or_default();
            if things.is_empty() {
                for &room in &world.regions[region].rooms {
                    index.spread_regions.entry(room).or_default().push(region);
                }
            }
            things.push(id);
        }
        for (position, (meaning, _)) in world.vocabulary.words.iter().enumerate() {
            index.words.entry(*meaning).or_default().push(position);
        }
        index
    }

    /// In the order of the file.
    #[inline]
    pub(crate) fn rules(&self, timing: Timing, cue: Cue) -> &[RuleId] {
        self.rules.get(&(timing, cue)).map_or(&[], Vec::as_slice)
    }

    #[inline]
    pub(crate) fn hidden_by(&self, thing: ThingId) -> &[ThingId] {
        match self.traits[thing].overlap(Traits::GADGET) {
            true => self.hidden.get(&thing).map_or(&[], Vec::as_slice),
            false => &[],
        }
    }

    /// The doors and scenery that start out in this room among others.
    #[inline]
    pub(crate) fn spread_over(&self, room: RoomId) -> impl Iterator<Item = ThingId> {
        let regions = self
            .spread_regions
            .get(&room)
            .map_or(&[][..], Vec::as_slice);
        regions
            .iter()
            .flat_map(|region| &self.spread_things[region])
            .copied()
    }
}

fn named_verbs(world: &Adventure) -> FxHashMap<Verb, [Takes; 2]> {
    let mut verbs = FxHashMap::<_, [Takes; 2]>::default();
    for (pattern, properties) in world.rules.values().flat_map(Rule::qualified_patterns) {
        if let Pattern::Action {
            verb: Some(verb),
            first,
            second,
        } = pattern
        {
            let places = verbs.entry(verb).or_default().iter_mut();
            for ((place, noun), property) in places.zip([first, second]).zip(properties) {
                *place = place.and(property.map_or(Takes::of(noun), |_| Takes::THING));
            }
        }
    }
    verbs
}

impl Uses {
    fn of(world: &Adventure) -> Uses {
        let changes = |counter| {
            world
                .effects()
                .any(|effect| matches!(effect, Effect::Add(changed, _) if *changed == counter))
        };
        let values = world.things.values().any(|thing| thing.value > 0);
        Uses {
            health: world.things.values().any(|thing| thing.monster().is_some())
                || changes(Counter::Health),
            values,
            weights: world.things.values().any(|thing| thing.weight > 0),
            score: values
                || world.max_score.is_some()
                || !world.rank.is_empty()
                || changes(Counter::Score),
        }
    }
}

impl Adventure {
    /// The world's own words for something, in the order of the file.
    pub(crate) fn words_for(&self, meaning: Meaning) -> impl Iterator<Item = &Phrase> {
        let positions = self.index().words.get(&meaning).into_iter().flatten();
        positions.map(|&position| &self.vocabulary.words[position].1)
    }

    /// The effects of every rule, topic and exit, at any depth.
    pub(crate) fn effects(&self) -> impl Iterator<Item = &Effect> {
        let exits = self
            .rooms
            .values()
            .flat_map(|room| &room.exits)
            .filter_map(|exit| exit.long_form.as_ref());
        self.rules
            .values()
            .flat_map(|rule| flattened(&rule.effects))
            .chain(exits.flat_map(|exit| flattened(&exit.effects)))
    }
}
