//! The JSON Schemas, in the draft that editors read, written from the decoder's own shapes.

mod refinements;

use serde_json::{Map, Value as Json, json};

use crate::format::model::{AdventureKeys, LudoKeys, PartKeys, TicTacToeKeys};
use crate::format::{Choice, FORMAT, Record, RecordShape, Shape};
use crate::world::WorldKind;

/// The records that hold themselves, each with the name of its definition.
const RECURSIVE: &[(&str, &str)] = &[("a table of effects", "branch"), ("a choice", "choice")];

/// What a schema describes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FileSort {
    World(WorldKind),
    /// A file that an adventure includes.
    Part,
}

impl FileSort {
    pub(crate) fn all() -> impl Iterator<Item = FileSort> + Clone {
        WorldKind::ALL
            .iter()
            .map(|&(_, kind)| FileSort::World(kind))
            .chain([FileSort::Part])
    }

    pub(crate) fn name(self) -> &'static str {
        WorldKind::ALL
            .iter()
            .find(|&&(_, kind)| FileSort::World(kind) == self)
            .map_or("part", |(name, _)| name)
    }

    pub(crate) fn schema_file_name(self) -> String {
        format!("{}.schema.json", self.name())
    }

    /// The keys at the top of such a file.
    pub(crate) fn keys(self) -> RecordShape {
        match self {
            FileSort::World(WorldKind::Adventure) => AdventureKeys::record_shape(),
            FileSort::World(WorldKind::Ludo) => LudoKeys::record_shape(),
            FileSort::World(WorldKind::TicTacToe) => TicTacToeKeys::record_shape(),
            FileSort::Part => PartKeys::record_shape(),
        }
    }

    pub(crate) fn schema(self) -> String {
        let record = self.keys();
        let mut schema = json!({
            "$schema": "http://json-schema.org/draft-07/schema#",
            "title": format!("textovka: {}", record.noun),
            "description": format!("The keys of {}, in format {}.", record.noun, FORMAT),
        });
        let mut definitions = Definitions::default();
        extend(&mut schema, definitions.record(record));
        if let FileSort::World(kind) = self {
            schema["properties"]["kind"]["enum"] = json!([self.name()]);
            if kind != WorldKind::Adventure {
                schema["required"] = json!(["kind"]);
            }
        }
        schema["definitions"] = definitions.0.into();
        format!("{schema:#}\n")
    }
}

#[derive(Default)]
struct Definitions(Map<String, Json>);

impl Definitions {
    fn describe(&mut self, shape: Shape) -> Json {
        match shape {
            Shape::Flag => json!({ "type": "boolean" }),
            Shape::Whole { min, max } => {
                // The ends of 64 bits are no rule of ours, and JSON's readers would round them.
                let mut schema = json!({ "type": "integer" });
                let bounds = [("minimum", min), ("maximum", max)].into_iter();
                for (key, bound) in
                    bounds.filter(|(_, bound)| ![i64::MIN, i64::MAX].contains(bound))
                {
                    schema[key] = bound.into();
                }
                schema
            }
            Shape::Probability => json!({ "type": "number", "minimum": 0, "maximum": 1 }),
            Shape::String => json!({ "type": "string" }),
            Shape::Choice(names) => json!({ "type": "string", "enum": names }),
            Shape::List(element) => json!({ "type": "array", "items": self.describe(element()) }),
            Shape::Table(entry) => {
                json!({ "type": "object", "additionalProperties": self.describe(entry()) })
            }
            Shape::Record(record) => {
                match RECURSIVE.iter().find(|(noun, _)| *noun == record.noun) {
                    Some((_, name)) => self.defined(name, |definitions| definitions.record(record)),
                    None => self.record(record),
                }
            }
            Shape::Either(shapes) => {
                json!({ "anyOf": shapes.into_iter().map(|shape| self.describe(shape)).collect::<Vec<_>>() })
            }
            Shape::Text(shape) => self.defined("text", |definitions| {
                let mut text = definitions.describe(shape());
                extend(&mut text, refinements::of_text());
                text
            }),
        }
    }

    /// A reference to a shape that holds itself.
    fn defined(&mut self, name: &str, describe: impl FnOnce(&mut Self) -> Json) -> Json {
        if !self.0.contains_key(name) {
            // The name must be taken before the shape is described.
            self.0.insert(name.into(), Json::Null);
            self.0[name] = describe(self);
        }
        // This draft ignores whatever stands beside a `$ref`, such as a description.
        json!({ "allOf": [{ "$ref": format!("#/definitions/{name}") }] })
    }

    fn record(&mut self, record: RecordShape) -> Json {
        let mut properties = Map::new();
        for key in &record.keys {
            let mut property = json!({ "description": key.description.trim() });
            extend(&mut property, self.describe((key.shape)()));
            extend(
                &mut property,
                refinements::of_key(record.noun, key.spellings[0]),
            );
            properties.extend(
                key.spellings
                    .iter()
                    .map(|&spelling| (spelling.to_owned(), property.clone())),
            );
        }
        let mut schema =
            json!({ "type": "object", "properties": properties, "additionalProperties": false });
        if !record.required.is_empty() {
            schema["required"] = record.required.into();
        }
        extend(&mut schema, refinements::of_record(&record));
        schema
    }
}

fn extend(object: &mut Json, more: Json) {
    if let (Json::Object(object), Json::Object(more)) = (object, more) {
        object.extend(more);
    }
}
