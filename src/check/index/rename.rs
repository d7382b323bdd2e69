//! The edits that give a symbol another name, and leave the game and its saves as they were.

use serde::Serialize;

use super::{Index, Symbol};
use crate::check::names::{is_in_id, reserved, sort};
use crate::diagnostic::{Change, Edit, Quoted};
use crate::format::{Document, Input, Node, Syntax, Value};
use crate::json;
use crate::world::{Compass, Edition, Request, Verb};

#[derive(Debug, Default, Serialize)]
pub(crate) struct Renaming {
    /// In the order of the files. They neither overlap nor touch.
    pub(crate) edits: Vec<Edit>,
    /// What older saves will lose all the same.
    pub(crate) warning: Option<String>,
}

impl Renaming {
    /// `symbol` is a position in the index of the same input. An error says why it cannot be done.
    pub(crate) fn of(input: Input<'_>, symbol: usize, new: &str) -> Result<Renaming, String> {
        let document = Document::salvage(input);
        let (index, definitions) = Index::with_definitions(&document);
        let Some(old) = index.symbols.get(symbol).filter(|old| old.name != new) else {
            return Ok(Renaming::default());
        };
        index.vet(old, new)?;
        let mut renamer = Renamer {
            old,
            new,
            edition: index.edition,
            changes: Vec::new(),
            is_forgotten: false,
        };
        for mention in index.mentions_of(symbol) {
            let name = match Syntax::of(mention.location.file()) {
                Some(syntax) if mention.is_bare => spelled(new, syntax),
                _ if mention.is_capitalised => {
                    let (initial, rest) = new.split_at(new.ceil_char_boundary(1));
                    initial.to_uppercase() + rest
                }
                _ => new.to_owned(),
            };
            renamer.changes.push((mention.span, name));
        }
        for (_, node) in definitions.into_iter().filter(|(of, _)| *of == symbol) {
            renamer.keep_continuity(node).ok_or_else(|| {
                let old = Quoted(&old.name);
                format!("`was` cannot be added to {old} as it is written; mend its entry first")
            })?;
        }
        let warning = renamer.is_forgotten.then(|| {
            let old = Quoted(&old.name);
            format!("In format 1, {old} can have no `was`, so older saves will start it afresh.")
        });
        let edits = merged(renamer.changes)
            .into_iter()
            .map(|(span, text)| Edit {
                location: document.sources.locate(span),
                text,
            });
        Ok(Renaming {
            edits: edits.collect(),
            warning,
        })
    }
}

impl Index {
    fn vet(&self, old: &Symbol, new: &str) -> Result<(), String> {
        let is_engines = |name: &str| match old.sorts {
            sort::VERB => {
                let library = Verb::of_library(name, self.edition);
                Verb::built_in(name).or(library).is_some()
                    || Request::named(name, self.edition).is_some()
            }
            sort::DIRECTION => Compass::named(name).is_some(),
            _ => false,
        };
        // A topic that is named after a thing is about that thing.
        let clashes = |other: &&Symbol| {
            let both = [old, other];
            other.name == new
                && (other.sorts == old.sorts
                    || both.iter().all(|it| it.is_id())
                    || (both.iter().any(|it| it.is_thing())
                        && both.iter().any(|it| it.sorts == sort::SUBJECT)))
        };
        let quoted = Quoted(new);
        Err(match self.symbols.iter().find(clashes) {
            _ if !new.chars().all(is_in_id) || new.chars().all(char::is_numeric) => {
                format!("{quoted} will not do: use letters, digits and `_`, and not digits alone")
            }
            _ if is_engines(new) || (old.is_id() && reserved(new).is_some()) => {
                format!("{quoted} is a word of the engine's own; choose another")
            }
            Some(other) => {
                let (sort, at) = (other.sort.replace('_', " "), &other.location);
                format!(
                    "{quoted} is taken by the {sort} at {}:{}",
                    at.file(),
                    at.line()
                )
            }
            None => return Ok(()),
        })
    }
}

struct Renamer<'a> {
    old: &'a Symbol,
    new: &'a str,
    edition: Edition,
    changes: Vec<Change>,
    /// Whether saves hold something under the old name, and the format has no `was` for it.
    is_forgotten: bool,
}

impl Renamer<'_> {
    /// Adds the old id to `was`, and makes it the name of what was called by it.
    fn keep_continuity(&mut self, node: Node<'_>) -> Option<()> {
        let (sorts, old) = (self.old.sorts, json::to_string(&self.old.name));
        let is_variable = sorts & (sort::FLAG | sort::NUMBER) != 0 || self.old.is_property();
        if sorts & (sort::REGION | sort::VERB | sort::DIRECTION) != 0 {
            return Some(());
        }
        if self.edition == Edition::One && sorts & (sort::ROOM | sort::THING) == 0 {
            let is_once = node.get("once").map(Node::value) == Some(Value::Flag(true));
            self.is_forgotten |= is_variable || is_once;
            return Some(());
        }
        if is_variable && node.value() != Value::Table {
            let long = match node.syntax() {
                Syntax::Toml => format!("{{ start = {}, was = [{old}] }}", node.source()),
                Syntax::Ron => format!("(start: {}, was: [{old}])", node.source()),
            };
            self.changes.push((node.span(), long));
            return Some(());
        }
        let mut entries = Vec::new();
        match node.get("name") {
            None if self.old.is_thing() => entries.push(("name", old.clone())),
            None if sorts == sort::ROOM && node.get("label").is_none() => {
                entries.push(("label", old.clone()));
            }
            _ => {}
        }
        match node.get("was") {
            None => entries.push(("was", format!("[{old}]"))),
            Some(was) => {
                let mut earlier = was.children().chain([was]);
                self.changes.push(
                    match earlier.find(|id| id.value() == Value::String(self.new)) {
                        Some(taken_back) => (taken_back.span(), old),
                        None => node.listing("was", &self.old.name)?,
                    },
                );
            }
        }
        if !entries.is_empty() {
            let own_key = spelled(self.new, node.syntax());
            self.changes.push(node.adding(&entries, &own_key)?);
        }
        Some(())
    }
}

/// The id as a whole key or value, with quotes only if it needs them.
fn spelled(id: &str, syntax: Syntax) -> String {
    let is_word = match syntax {
        Syntax::Toml => id.is_ascii(),
        Syntax::Ron => {
            !id.starts_with(char::is_numeric) && !["None", "Some", "inf", "NaN"].contains(&id)
        }
    };
    if is_word {
        id.to_owned()
    } else {
        format!("\"{id}\"")
    }
}

/// Editors disagree on the order of edits that touch, so those become one.
fn merged(mut changes: Vec<Change>) -> Vec<Change> {
    changes.sort_by_key(|(span, _)| *span);
    changes.dedup_by(|(later, more), (span, text)| {
        let touches = later.start <= span.end;
        if touches {
            text.push_str(more);
            span.end = span.end.max(later.end);
        }
        touches
    });
    changes
}
