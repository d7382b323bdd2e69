//! A world that grows from its map: a room, an exit, or a whole recipe is added to its text.

use std::collections::BTreeMap;

use serde::Serialize;

use super::Analysis;
use super::insertion::{Entry, end_of_lines, find, inserted, parsed, start_of_line};
use crate::api::{Edit, Index, Location, Syntax, World, without_diacritics};
use crate::format::Node;
use crate::format::model::may_be_included;
use crate::format::write::string_literal;
use crate::world::{Adventure, Compass, Content, Entity, Id};

/// An error says why nothing was changed.
type Built<T = Growth> = Result<T, String>;

/// What an addition makes of the files.
#[derive(Debug, Default, Serialize)]
pub(crate) struct Growth {
    /// Each file that is changed or new.
    pub(crate) texts: BTreeMap<String, String>,
    /// The room that the new exit leads to.
    pub(crate) room: String,
    pub(crate) direction: &'static str,
}

/// An exit that is to be added.
#[derive(Clone, Copy, serde::Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Way<'a> {
    pub(crate) from: &'a str,
    /// The id of a direction of the compass.
    pub(crate) direction: &'a str,
    /// Whether the opposite exit leads back, if the other room has none that way.
    pub(crate) leads_back: bool,
}

impl Analysis {
    /// Adds an exit to the room `to`.
    pub(crate) fn add_exit(&self, way: Way<'_>, to: &str) -> Built {
        let mut growth = self.growth(way, to)?;
        self.connect(
            &mut growth,
            way,
            &self.file_of(to)?,
            !is_taken(self.adventure()?, to, way),
        )?;
        self.tried(growth)
    }

    /// Adds a room, whose id comes from its name, and an exit to it.
    pub(crate) fn add_room(&self, way: Way<'_>, name: &str, description: &str) -> Built {
        let file = self.file_of(way.from)?;
        let syntax = Syntax::of(&file).unwrap_or(Syntax::Toml);
        let [written_name, description] = [name, description].map(|it| string_literal(it, syntax));
        let value = match syntax {
            Syntax::Toml => format!("{{ name = {written_name}, description = {description} }}"),
            Syntax::Ron => {
                format!("(\n    name: {written_name},\n    description: {description},\n)")
            }
        };
        let lines = format!("name = {written_name}\ndescription = {description}");
        let with_id = |stem: &str| {
            let id = unused(stem, &[self.index()]);
            let mut growth = self.growth(way, &id)?;
            let entry = Entry {
                path: &["rooms"],
                key: &id,
                value: value.clone(),
                section: Some((lines.clone(), way.from)),
            };
            self.insert(&mut growth, &file, &entry)?;
            self.connect(&mut growth, way, &file, true)?;
            self.tried(growth)
        };
        // The name may be a number, or one of the engine's own words.
        let stem = id_from(name);
        with_id(&stem).or_else(|_| with_id(format!("room_{stem}").trim_end_matches('_')))
    }

    /// Includes the world in `recipe` as a new `file`, with an exit to it from the room `from`.
    /// Those of its ids that this world has already get a number.
    pub(crate) fn add_recipe(&self, from: &str, file: &str, recipe: &str) -> Built {
        let alone = |text: &str| {
            let folder = BTreeMap::from([("recipe.toml".to_owned(), text.to_owned())]);
            Analysis::new("recipe.toml", folder)
        };
        let recipe = alone(recipe);
        let renamed = recipe.edited(&recipe.without_clashes(self.index()));
        let recipe = renamed.values().next().map_or(recipe, |text| alone(text));
        let (ours, theirs) = (self.adventure()?, recipe.adventure()?);
        let start = &*theirs.rooms[theirs.start].id;
        let is_free = |compass: &Compass| {
            !has_exit(ours, from, *compass) && !has_exit(theirs, start, compass.opposite())
        };
        let direction = Compass::ALL.into_iter().find(is_free);
        let way = Way {
            from,
            direction: direction.ok_or("the room has no direction left")?.id(),
            leads_back: true,
        };
        let mut growth = self.growth(way, start)?;
        let part = as_part(&recipe.text("recipe.toml")).ok_or("the recipe cannot be read")?;
        growth.texts.insert(file.to_owned(), part);
        self.include(&mut growth, file)?;
        self.connect(&mut growth, way, file, true)?;
        self.tried(growth)
    }

    /// Includes a new file.
    pub(crate) fn add_file(&self, file: &str, text: &str) -> Built {
        self.adventure()?;
        let mut growth = Growth::default();
        growth.texts.insert(file.to_owned(), text.to_owned());
        self.include(&mut growth, file)?;
        self.tried(growth)
    }

    fn adventure(&self) -> Built<&Adventure> {
        match self.world().map(|world| &world.content) {
            Some(Content::Adventure(adventure)) => Ok(adventure),
            Some(_) => Err("a board game has no rooms".to_owned()),
            None => Err("the world has errors; mend them first".to_owned()),
        }
    }

    fn growth(&self, way: Way<'_>, to: &str) -> Built<Growth> {
        let compass = Compass::named(way.direction).ok_or("there is no such direction")?;
        if has_exit(self.adventure()?, way.from, compass) {
            return Err(format!(
                "`{}` has an exit {} already",
                way.from,
                compass.id()
            ));
        }
        Ok(Growth {
            texts: BTreeMap::new(),
            room: to.to_owned(),
            direction: compass.id(),
        })
    }

    fn file_of(&self, room: &str) -> Built<String> {
        let entity = self
            .adventure()?
            .entity(room)
            .filter(|it| it.room().is_some());
        let location = entity.and_then(|entity| self.world()?.location(entity));
        let location = location.ok_or_else(|| format!("there is no room called `{room}`"))?;
        Ok(location.file().to_owned())
    }

    /// Writes the way to the room of `growth`, which is in `file`.
    fn connect(&self, growth: &mut Growth, way: Way<'_>, file: &str, is_free: bool) -> Built<()> {
        let (to, direction) = (growth.room.clone(), growth.direction);
        self.write_exit(growth, &self.file_of(way.from)?, [way.from, direction, &to])?;
        match Compass::named(direction).filter(|_| way.leads_back && is_free) {
            Some(there) => self.write_exit(growth, file, [&to, there.opposite().id(), way.from]),
            None => Ok(()),
        }
    }

    fn write_exit(&self, growth: &mut Growth, file: &str, exit: [&str; 3]) -> Built<()> {
        let ([from, direction, to], syntax) = (exit, Syntax::of(file).unwrap_or(Syntax::Toml));
        let (path, to) = (["rooms", from, "exits"], string_literal(to, syntax));
        let document = parsed(file, &self.text_in(growth, file));
        let exits = document.as_ref().and_then(|it| find(it.root()?, &path));
        let (path, key, value) = match (exits, syntax) {
            (Some(_), _) => (&path[..], direction, to),
            (None, Syntax::Toml) => (&path[..2], "exits", format!("{{ {direction} = {to} }}")),
            (None, Syntax::Ron) => (&path[..2], "exits", format!("{{\"{direction}\": {to}}}")),
        };
        let entry = Entry {
            path,
            key,
            value,
            section: None,
        };
        self.insert(growth, file, &entry)
    }

    fn include(&self, growth: &mut Growth, file: &str) -> Built<()> {
        let mut text = self.text_in(growth, &self.main);
        let document = parsed(&self.main, &text);
        let root = document.as_ref().and_then(|it| it.root());
        let start = root.and_then(|root| root.get("start"));
        let (range, new) = match root.zip(start) {
            // Beside `start` it reads better than as the file's first key.
            Some((root, start))
                if root.get("include").is_none() && root.syntax() == Syntax::Toml =>
            {
                let end = end_of_lines(&text, start);
                (end..end, format!("\ninclude = [\"{file}\"]"))
            }
            _ => (root.and_then(|root| root.listing("include", file)))
                .map(|(span, new)| (span.range(), new))
                .ok_or_else(|| no_place(&self.main))?,
        };
        text.replace_range(range, &new);
        growth.texts.insert(self.main.clone(), text);
        Ok(())
    }

    fn insert(&self, growth: &mut Growth, file: &str, entry: &Entry<'_>) -> Built<()> {
        let text = inserted(file, &self.text_in(growth, file), entry);
        (growth.texts).insert(file.to_owned(), text.ok_or_else(|| no_place(file))?);
        Ok(())
    }

    fn text_in(&self, growth: &Growth, file: &str) -> String {
        (growth.texts.get(file).cloned()).unwrap_or_else(|| self.text(file))
    }

    /// Nothing is added that would break the world.
    fn tried(&self, growth: Growth) -> Built {
        match self.with_texts(growth.texts.clone()).map(|it| it.load()) {
            Some(Err(error)) => Err(error.diagnostics()[0].message().to_owned()),
            _ => Ok(growth),
        }
    }

    /// The edits that give this world's ids names that `other` does not have.
    fn without_clashes(&self, other: &Index) -> Vec<Edit> {
        let index = self.index();
        let edits = index.mentions.iter().filter_map(|mention| {
            let symbol = Some(&index.symbols[mention.symbol?]).filter(|it| it.is_id())?;
            has_name(other, &symbol.name).then(|| Edit {
                location: mention.location.clone(),
                text: unused(&symbol.name, &[index, other]),
            })
        });
        edits.collect()
    }
}

/// A room as a map offers it for editing.
#[derive(Serialize)]
pub(crate) struct Site<'a> {
    id: &'a str,
    name: String,
    location: Option<Location>,
    /// The key of each exit, and the place among the sites of the room that it leads to.
    exits: Vec<(&'a str, usize)>,
    /// Each direction of the compass in which it has no exit.
    free: Vec<&'static str>,
}

impl World {
    /// In the order of the numbers of `Atlas::sketch`.
    pub(crate) fn sites(&self, voice: crate::api::Voice<'_>) -> Vec<Site<'_>> {
        let Content::Adventure(world) = &self.content else {
            return Vec::new();
        };
        let sites = world.rooms.iter().map(|(id, room)| Site {
            id: &room.id,
            name: voice.room_name(room).to_string(),
            location: self.location(Entity::Room(id)),
            exits: (room.exits.iter().filter(|exit| !exit.only_refuses()))
                .map(|exit| (&*world.directions[exit.direction], exit.to.index()))
                .collect(),
            free: (Compass::ALL.into_iter())
                .filter(|compass| room.exit(compass.direction()).is_none())
                .map(Compass::id)
                .collect(),
        });
        sites.collect()
    }
}

fn has_exit(world: &Adventure, room: &str, compass: Compass) -> bool {
    let room = world.entity(room).and_then(Entity::room);
    room.is_some_and(|room| world.rooms[room].exit(compass.direction()).is_some())
}

/// Whether `room` has an exit where the way back would be.
fn is_taken(world: &Adventure, room: &str, way: Way<'_>) -> bool {
    Compass::named(way.direction).is_some_and(|there| has_exit(world, room, there.opposite()))
}

fn no_place(file: &str) -> String {
    format!("`{file}` is laid out in a way that leaves no safe place for it; add it by hand")
}

fn has_name(index: &Index, name: &str) -> bool {
    index.symbols.iter().any(|symbol| symbol.name == name)
}

/// `stem`, with a number if one of the worlds has it.
fn unused(stem: &str, worlds: &[&Index]) -> String {
    let numbered = (2..).map(|number| format!("{stem}_{number}"));
    let mut ids = [stem.to_owned()].into_iter().chain(numbered);
    let is_free = |id: &String| !worlds.iter().any(|index| has_name(index, id));
    ids.find(is_free).unwrap_or_default()
}

fn id_from(name: &str) -> String {
    let plain = without_diacritics(name)
        .to_lowercase()
        .replace(['\'', '’'], "");
    let words = plain.split(|character: char| !character.is_alphanumeric());
    let words = words.filter(|word| !word.is_empty()).take(4);
    Vec::from_iter(words).join("_")
}

/// A world in TOML without the keys that only a main file may have.
fn as_part(text: &str) -> Option<String> {
    let document = parsed("recipe.toml", text)?;
    let is_dropped = |entry: &Node<'_>| !may_be_included(*entry) || entry.key() == "format";
    let mut part = text.to_owned();
    let dropped = Vec::from_iter(document.root()?.children().filter(is_dropped));
    for entry in dropped.into_iter().rev() {
        let end = (end_of_lines(text, entry) + 1).min(text.len());
        part.replace_range(start_of_line(text, entry)..end.min(part.len()), "");
    }
    Some(part.trim_start().to_owned())
}
