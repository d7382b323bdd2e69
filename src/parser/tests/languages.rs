//! Each language's file has words for all that the parser asks it for.

use std::collections::BTreeSet;

use crate::lang::{PACKS, Pack, Words};
use crate::parser::roles::{IDIOMS, SENSES};
use crate::world::{Compass, Particle, Request, Verb};

#[test]
fn every_language_has_every_key_of_words_and_no_other() {
    let particles = Particle::ALL
        .into_iter()
        .filter(|(particle, _)| *particle != Particle::Preposition);
    let mut faults = Vec::new();
    let mut check =
        |name: &str, table: fn(&Pack) -> &Words, keys: Vec<&str>, may_be_empty: bool| {
            let keys = BTreeSet::from_iter(keys);
            for pack in &PACKS {
                let is_given = |key: &&str| may_be_empty || table(pack).get(key).next().is_some();
                let given = BTreeSet::from_iter(table(pack).keys().filter(is_given));
                for key in keys.symmetric_difference(&given) {
                    let fault = if keys.contains(key) {
                        "is missing"
                    } else {
                        "means nothing"
                    };
                    faults.push(format!("{}.toml: `{name}.{key}` {fault}", pack.language));
                }
            }
        };
    check(
        "directions",
        |pack| &pack.directions,
        Compass::ALL.map(Compass::id).into(),
        false,
    );
    check(
        "verbs",
        |pack| &pack.verbs,
        Verb::built_in_ids().collect(),
        false,
    );
    check(
        "joints",
        |pack| &pack.joints,
        Pack::fallback().joints.keys().collect(),
        false,
    );
    check(
        "commands",
        |pack| &pack.commands,
        Request::ALL.map(|(_, id)| id).into(),
        false,
    );
    check(
        "small_words",
        |pack| &pack.small_words,
        particles.map(|(_, key)| key).collect(),
        true,
    );
    check(
        "prepositions",
        |pack| &pack.prepositions,
        SENSES.map(|(_, key)| key).into(),
        true,
    );
    check(
        "idioms",
        |pack| &pack.idioms,
        IDIOMS.map(|(_, key)| key).into(),
        true,
    );
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
