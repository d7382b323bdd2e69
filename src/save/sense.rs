//! What no game could have saved, whatever its world was.

use rustc_hash::{FxHashMap, FxHashSet};

use super::file::{FORMAT, PLAYER, SavedEnding, SavedThing, Section};
use super::{Save, Unusable};
use crate::world::LARGEST_NUMBER;
use crate::world::Override;

impl Save {
    pub(super) fn check_sense(&self) -> Result<(), Unusable> {
        self.seed()?;
        self.dice()?;
        let impossible = (self.impossible_number().map(str::to_owned))
            .or_else(|| self.impossible_variable())
            .or_else(|| self.impossible_thing())
            .or_else(|| self.circle());
        impossible.map_or(Ok(()), |key| Err(Unusable::Impossible(key)))
    }

    fn impossible_number(&self) -> Option<&'static str> {
        let player = &self.player;
        let is_alive = player.damage < player.max_health.into();
        let checks = [
            ("format", (1..=FORMAT).contains(&self.format)),
            (
                "set",
                self.set.iter().all(|text| Override::parse(text).is_some()),
            ),
            (
                "player.max_health",
                (1..=LARGEST_NUMBER).contains(&player.max_health.into()),
            ),
            (
                "player.capacity",
                i64::from(player.capacity) <= LARGEST_NUMBER,
            ),
            ("player.damage", player.damage >= 0),
            (
                "player.damage",
                is_alive || player.ending == Some(SavedEnding::Lose),
            ),
            ("player.turns", player.turns >= 0),
        ];
        checks
            .into_iter()
            .find(|(_, holds)| !holds)
            .map(|(key, _)| key)
    }

    fn impossible_variable(&self) -> Option<String> {
        let mut variables = self.variables.iter();
        let (id, _) = variables.find(|(_, value)| !value.is_bool() && !value.is_integer())?;
        Some(format!("variables.{id}"))
    }

    fn impossible_thing(&self) -> Option<String> {
        let mut ids = FxHashSet::default();
        let (mut lairs, mut drawn_lairs) = (FxHashSet::default(), FxHashSet::default());
        let mut is_armed = false;
        let (section, id, _) = self.things().find(|&(section, id, thing)| {
            let is_crowded = match section {
                Section::Monsters => {
                    thing.at.as_ref().is_some_and(|room| !lairs.insert(room))
                        || thing
                            .drawn
                            .as_ref()
                            .is_some_and(|room| !drawn_lairs.insert(room))
                }
                Section::Weapons => thing.is_held() && std::mem::replace(&mut is_armed, true),
                _ => false,
            };
            is_crowded || !ids.insert(id) || !thing.is_possible_for(section)
        })?;
        Some(format!("{}.{id}", section.key()))
    }

    /// The key of a thing that is inside itself, at any depth.
    fn circle(&self) -> Option<String> {
        let mut holders = FxHashMap::default();
        for (section, id, thing) in self.things() {
            holders.extend(
                thing
                    .inside
                    .as_deref()
                    .map(|holder| (id, (section, holder))),
            );
        }
        let mut first_walk = FxHashMap::default();
        for (walk, (_, mut id, _)) in self.things().enumerate() {
            while let Some(&(section, holder)) = holders.get(id) {
                match first_walk.get(id) {
                    Some(&earlier) if earlier < walk => break,
                    Some(_) => return Some(format!("{}.{id}.inside", section.key())),
                    None => first_walk.insert(id, walk),
                };
                id = holder;
            }
        }
        None
    }
}

impl SavedThing {
    fn is_held(&self) -> bool {
        self.at.as_deref() == Some(PLAYER)
    }

    fn is_possible_for(&self, section: Section) -> bool {
        let places = [
            self.at.is_some(),
            self.inside.is_some(),
            self.offstage,
            self.dead,
        ];
        let suits_kind = if section == Section::Monsters {
            !self.is_held() && self.inside.is_none() && i64::from(self.damage) < LARGEST_NUMBER
        } else {
            !self.awake && !self.dead && self.damage == 0
        };
        suits_kind
            && places.into_iter().filter(|&is_given| is_given).count() <= 1
            && (self.is_held() || !self.worn)
    }
}
