//! Which keys, conditions and effects the random worlds have drawn.

use std::collections::BTreeSet;

use crate::world::Adventure;
use crate::world::logic::{Condition, Effect};

/// The keys of an adventure that only name or word something, and so cannot change a turn.
const WORDING: &[&str] = &[
    "about",
    "aliases",
    "allow",
    "article",
    "ask_name",
    "author",
    "default",
    "details",
    "else",
    "features",
    "format",
    "forms",
    "gender",
    "id",
    "include",
    "intro",
    "kind",
    "label",
    "languages",
    "max_score",
    "messages",
    "name",
    "plural",
    "pronoun",
    "rank",
    "show_exits",
    "style",
    "text",
    "title",
    "two_words",
    "was",
    "words",
];

/// The name of each variant of the rule language, as `Debug` has it. The source is the list, so
/// that a new variant is missed here until a generator draws it.
fn variants(source: &str) -> impl Iterator<Item = &str> {
    let bodies = source
        .split(" enum ")
        .skip(1)
        .filter_map(|rest| rest.split_once("\n}"));
    let lines = bodies
        .flat_map(|(body, _)| body.lines().skip(1))
        .map(str::trim);
    lines
        .filter(|line| line.starts_with(char::is_uppercase))
        .filter_map(|line| line.split(['(', ',', ' ']).next())
}

#[derive(Default)]
pub(super) struct Coverage {
    keys: BTreeSet<String>,
    conditions: BTreeSet<String>,
    effects: BTreeSet<String>,
}

impl Coverage {
    pub(super) fn add(&mut self, world: &Adventure, text: &str) {
        let mut tables = vec![text.parse::<toml::Table>().unwrap()];
        while let Some(table) = tables.pop() {
            self.keys.extend(table.keys().cloned());
            tables.extend(table.values().filter_map(|value| value.as_table().cloned()));
        }
        let words = |debug: String| {
            Vec::from_iter(
                debug
                    .split(|letter: char| !letter.is_alphabetic())
                    .map(str::to_owned),
            )
        };
        let rules = world.rules.values().map(|rule| rule.condition.as_ref());
        let exits = world.rooms.values().flat_map(|room| &room.exits);
        let conditions = rules.chain(exits.map(|exit| exit.condition())).flatten();
        self.conditions
            .extend(conditions.flat_map(|condition: &Condition| words(format!("{condition:?}"))));
        self.effects.extend(
            world
                .effects()
                .flat_map(|effect: &Effect| words(format!("{effect:?}"))),
        );
    }

    pub(super) fn missing(&self) -> Vec<String> {
        let schema =
            serde_json::from_str(include_str!("../../../schemas/adventure.schema.json")).unwrap();
        let (mut pending, mut keys) = (vec![&schema], BTreeSet::new());
        while let Some(value) = pending.pop() {
            match value {
                serde_json::Value::Array(entries) => pending.extend(entries),
                serde_json::Value::Object(entries) => {
                    for (key, inner) in entries {
                        let properties = inner.as_object().filter(|_| key == "properties");
                        keys.extend(
                            properties
                                .into_iter()
                                .flat_map(|keys| keys.keys())
                                .map(String::as_str),
                        );
                        match properties {
                            // A world has a key `properties` too, which is not the schema's.
                            Some(keys) => {
                                let keys =
                                    keys.iter().filter(|key| !WORDING.contains(&key.0.as_str()));
                                pending.extend(keys.map(|key| key.1))
                            }
                            None => {
                                pending.extend((!WORDING.contains(&key.as_str())).then_some(inner))
                            }
                        }
                    }
                }
                _ => {}
            }
        }
        assert!(keys.contains("vigilance"), "the schema was not read");
        let keys = keys.into_iter().filter(|key| {
            !WORDING.contains(key) && !self.keys.contains(&key.replace("defense", "defence"))
        });
        let conditions = variants(include_str!("../../world/logic/condition.rs"))
            .filter(|name| !self.conditions.contains(*name));
        let effects = variants(include_str!("../../world/logic/effect.rs"))
            .filter(|name| !self.effects.contains(*name));
        keys.chain(conditions)
            .chain(effects)
            .map(str::to_owned)
            .collect()
    }
}
