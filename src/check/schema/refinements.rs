//! What the checker asks of a value beyond its type, as far as a schema can say it.
//!
//! Most of JSON Schema's keywords apply to one type and let the others pass, so each of these can
//! stand beside a choice of types.

use serde_json::{Value as Json, json};

use crate::check::about::MOST_LANGUAGES;
use crate::check::names::RESERVED;
use crate::check::topics::LONGEST_ID;
use crate::format::model::RotationKeys;
use crate::format::{RecordShape, Telltale};
use crate::lang::catalogue;

const NOT_BLANK: &str = r"\S";
const LANGUAGE: &str = "^[A-Za-z]{2,3}([-_][A-Za-z0-9]+)*$";
/// Editors disagree on how to ask for a letter of any script, so all beyond ASCII pass.
const ID: &str = r"^[0-9]*([A-Za-z_]|[^\x00-\x7f])([A-Za-z0-9_]|[^\x00-\x7f])*$";

pub(super) fn of_text() -> Json {
    let rotation = json!({
        "maxProperties": 1,
        "propertyNames": { "enum": RotationKeys::KEYS },
        "additionalProperties": { "type": "array", "minItems": 1 },
    });
    let forms = json!([{ "propertyNames": { "pattern": LANGUAGE } }, rotation]);
    json!({ "minProperties": 1, "allOf": [{ "anyOf": forms }] })
}

/// For the value of `key`, in the table that `owner` names.
pub(super) fn of_key(owner: &str, key: &str) -> Json {
    let reserved = RESERVED.map(|(word, _)| word);
    let mut id = json!({ "pattern": ID, "not": { "enum": reserved } });
    match key {
        "rooms" | "regions" | "items" | "weapons" | "monsters" | "doors" | "variables"
        | "properties" | "endings" | "rules" => {
            json!({ "propertyNames": id })
        }
        "characters" => {
            id["maxLength"] = LONGEST_ID.into();
            json!({ "propertyNames": id })
        }
        "verbs" | "choices" => json!({ "propertyNames": { "pattern": ID } }),
        "takes" => json!({ "maxItems": 2 }),
        "exits" => json!({ "propertyNames": { "pattern": NOT_BLANK } }),
        "words" | "aliases" | "plural" | "article" | "pronoun" | "gender" => {
            json!({ "propertyNames": { "pattern": LANGUAGE } })
        }
        "messages" => {
            let mut keys = Vec::from_iter(catalogue::all().map(|message| message.key));
            keys.sort_unstable();
            json!({ "propertyNames": { "enum": keys } })
        }
        "languages" => json!({
            "pattern": LANGUAGE,
            "items": { "pattern": LANGUAGE },
            "minItems": 1,
            "maxItems": MOST_LANGUAGES,
        }),
        "health" if owner == "the player" => json!({
            "allOf": [{ "additionalProperties": { "minimum": 1 } }],
        }),
        "at" | "route" => json!({ "pattern": ID, "items": { "pattern": ID }, "minItems": 1 }),
        "start" | "wanders" | "ending" | "to" | "door" | "key" => json!({ "pattern": ID }),
        "id" | "follows" | "moves_if" | "if" | "dark" | "light" => json!({ "pattern": NOT_BLANK }),
        "instead" | "after" | "except" | "do" => {
            json!({ "pattern": NOT_BLANK, "items": { "pattern": NOT_BLANK } })
        }
        _ => json!({}),
    }
}

/// The keys that exclude each other, and those of which one is needed.
pub(super) fn of_record(record: &RecordShape) -> Json {
    let both_true = |one: &str, other: &str| {
        // Not under `properties`, from which an editor would offer the two keys a second time.
        let values = json!({ format!("^({one}|{other})$"): { "const": true } });
        json!({ "not": { "required": [one, other], "patternProperties": values } })
    };
    let rules = [
        (
            "instead",
            json!({ "oneOf": [{ "required": ["instead"] }, { "required": ["after"] }] }),
        ),
        (
            "defense",
            json!({ "not": { "required": ["defence", "defense"] } }),
        ),
        (
            "to",
            json!({ "anyOf": [{ "required": ["to"] }, { "required": ["else"] }] }),
        ),
        ("locked", both_true("open", "locked")),
        ("surface", both_true("container", "surface")),
    ];
    let rules = rules.into_iter().filter(|(key, _)| record.has(key));
    match Vec::from_iter(rules.map(|(_, rule)| rule)) {
        rules if rules.is_empty() => json!({}),
        rules => json!({ "allOf": rules }),
    }
}
