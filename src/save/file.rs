//! The format of a save, which is TOML. Players keep these files: add keys, and change none.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Unusable;
use crate::dice::Dice;
use crate::world::{Kind, Thing};

/// The newest format that this engine reads, and the one that it writes.
pub(super) const FORMAT: i64 = 2;
const FIRST_LINE: &str = "# A saved game. It is whole only if its last line is [end].\n";
const LAST_LINE: &str = "[end]";

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Save {
    pub(super) format: i64,
    pub(crate) world: String,
    /// As the player typed it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) name: Option<String>,
    /// Each `KEY=VALUE` of `--set`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) set: Vec<String>,
    /// Whether the game was ever played with `--set`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) unranked: bool,
    /// A string, since TOML's numbers end at half of a seed's range.
    pub(super) seed: String,
    pub(super) dice: [String; 4],
    #[serde(default)]
    pub(super) visited: Vec<String>,
    /// The rules that run once a game, and have.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) spent: Vec<String>,
    /// Ids that were in use while some `was` also claimed them. Here they mean the newer owner.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) reused: Vec<String>,
    /// The things that the player could go and pick up, apart from those in their hands.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) within_reach: Vec<String>,
    pub(crate) player: SavedPlayer,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) variables: BTreeMap<String, toml::Value>,
    /// How often each text that rotates has been shown.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) shown: BTreeMap<String, u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) items: Things,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) weapons: Things,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) monsters: Things,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) doors: Things,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) characters: Things,
    pub(super) end: End,
}

pub(super) type Things = BTreeMap<String, SavedThing>;

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SavedPlayer {
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) name: Option<String>,
    pub(super) room: String,
    /// The thing that the player is in or on.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) seat: Option<String>,
    /// The room to which `go back` leads.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) came_from: Option<String>,
    pub(super) max_health: u32,
    pub(super) capacity: u32,
    pub(super) damage: i64,
    pub(super) points: i64,
    pub(crate) turns: i64,
    pub(super) rests: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) ending: Option<SavedEnding>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) named_ending: Option<String>,
    /// The rule, topic or choice whose choices are on offer.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) menu: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) standoff: Option<SavedStrength>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum SavedEnding {
    Win,
    Lose,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedStrength {
    pub(super) attack: u32,
    pub(super) defence: u32,
}

/// With none of `at`, `inside`, `offstage` and `dead`, the thing is where the game began with it.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct SavedThing {
    /// The room that chance gave it at the start.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) drawn: Option<String>,
    /// A room, or [`PLAYER`].
    #[serde(skip_serializing_if = "is_default")]
    pub(super) at: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) inside: Option<String>,
    /// With `inside`: the room in which its holder lay, in case that is deleted.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) room: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) offstage: bool,
    /// Whether it could not be taken, and so the player did not put it where it is.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) fixed: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) lid: Option<SavedLid>,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) worn: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) awake: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) dead: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) damage: u32,
}

pub(super) const PLAYER: &str = "player";

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum SavedLid {
    Open,
    Closed,
    Locked,
}

/// An empty table that comes last, so that a save cut between two lines is not taken for whole.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct End {}

/// The table that a thing is listed in. It says what the thing was when the game was saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Section {
    Items,
    Weapons,
    Monsters,
    Doors,
    Characters,
}

impl Section {
    pub(super) fn of(kind: &Kind) -> Section {
        match kind {
            Kind::Item => Section::Items,
            Kind::Weapon(_) => Section::Weapons,
            Kind::Monster(_) => Section::Monsters,
            Kind::Door => Section::Doors,
            Kind::Character(_) => Section::Characters,
        }
    }

    pub(super) fn key(self) -> &'static str {
        match self {
            Section::Items => "items",
            Section::Weapons => "weapons",
            Section::Monsters => "monsters",
            Section::Doors => "doors",
            Section::Characters => "characters",
        }
    }
}

/// Whether it is of a kind that can be taken, and yet cannot.
pub(super) fn is_fixed(thing: &Thing) -> bool {
    matches!(thing.kind, Kind::Item | Kind::Weapon(_)) && !thing.is_portable()
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Save {
    pub(crate) fn to_text(&self) -> String {
        let body = toml::to_string(self).expect("a save holds nothing that TOML lacks");
        format!("{FIRST_LINE}{body}")
    }

    /// Reads a save, and checks all that can be checked without its world.
    pub(crate) fn parse(text: &str) -> Result<Save, Unusable> {
        let text = text.trim_start_matches('\u{feff}');
        // The format is found without parsing, since a newer one may differ in any other way.
        let format = text.lines().find_map(|line| {
            let value = line
                .trim()
                .strip_prefix("format")?
                .trim_start()
                .strip_prefix('=')?;
            value.trim().parse::<i64>().ok()
        });
        let has_end = text.lines().rev().any(|line| line.trim() == LAST_LINE);
        let starts_as_one = FIRST_LINE.starts_with(text) || text.starts_with(FIRST_LINE.trim_end());
        match format {
            Some(format) if format > FORMAT => return Err(Unusable::NewerFormat(format)),
            _ if has_end => {}
            _ if starts_as_one => return Err(Unusable::CutShort),
            _ => return Err(Unusable::NotASave),
        }
        let save: Save = toml::from_str(text).map_err(|error| {
            let before = &text.as_bytes()[..error.span().map_or(0, |span| span.start)];
            let line = 1 + before.iter().filter(|&&byte| byte == b'\n').count();
            Unusable::Malformed(line, error.message().chars().take(200).collect())
        })?;
        save.check_sense().map(|()| save)
    }

    pub(crate) fn is_of_first_format(text: &str) -> bool {
        Save::parse(text).is_ok_and(|save| save.format == 1)
    }

    pub(super) fn things(&self) -> impl Iterator<Item = (Section, &str, &SavedThing)> {
        let sections = [
            (Section::Items, &self.items),
            (Section::Weapons, &self.weapons),
            (Section::Monsters, &self.monsters),
            (Section::Doors, &self.doors),
            (Section::Characters, &self.characters),
        ];
        sections.into_iter().flat_map(|(section, things)| {
            things
                .iter()
                .map(move |(id, thing)| (section, id.as_str(), thing))
        })
    }

    pub(super) fn section_mut(&mut self, section: Section) -> &mut Things {
        match section {
            Section::Items => &mut self.items,
            Section::Weapons => &mut self.weapons,
            Section::Monsters => &mut self.monsters,
            Section::Doors => &mut self.doors,
            Section::Characters => &mut self.characters,
        }
    }

    pub(super) fn seed(&self) -> Result<u64, Unusable> {
        self.seed
            .parse()
            .map_err(|_| Unusable::Impossible("seed".into()))
    }

    pub(super) fn dice(&self) -> Result<Dice, Unusable> {
        let word = |index: usize| u64::from_str_radix(&self.dice[index], 16).ok();
        let seed = self.seed()?;
        let dice = || Dice::from_state(seed, [word(0)?, word(1)?, word(2)?, word(3)?]);
        dice().ok_or_else(|| Unusable::Impossible("dice".into()))
    }
}
