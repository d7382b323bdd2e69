//! `save`, `restore` and `saves`, on a storage that the game is handed.

use std::sync::Arc;

use super::commands::Flow;
use super::reply::Setback;
use super::{Game, Origin, Reply, Setting};
use crate::lang::catalogue::{Message, dialogue, saving};
use crate::lang::{fold, printable};
use crate::narrate::{Style, Value, Voice};
use crate::save::{Restored, Save, Storage, Unusable};
use crate::world::{Content, Override, Request, ThingId, World};

/// The name of a save for which the player gives none.
pub(crate) const USUAL_NAME: &str = "default";
/// In bytes. Even with each of them escaped, the name fits a file system.
const LONGEST_NAME: usize = 72;
/// Each that is tried loads the world once.
const MOST_OVERRIDES_TRIED: usize = 32;

/// Loads the game's world again, with these overrides and no others.
pub(crate) type Reload = dyn Fn(&[Override]) -> Option<World> + Send + Sync;

/// Why a save was refused. It displays as a sentence for the player, in the language of play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RestoreError(String);

impl std::fmt::Display for RestoreError {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for RestoreError {}

pub(super) struct Saving {
    storage: Arc<dyn Storage>,
    reload: Arc<Reload>,
    /// The `--set` with which the game was started. It applies on top of a save's.
    own_overrides: Vec<String>,
}

impl Game {
    /// Makes the commands for saves work. `reload` is called only for a save with another `--set`.
    pub(crate) fn keep_saves_in(&mut self, storage: Arc<dyn Storage>, reload: Arc<Reload>) {
        let own_overrides = self.setting.about.overrides.clone();
        self.saving = Some(Arc::new(Saving {
            storage,
            reload,
            own_overrides,
        }));
    }

    /// Whether a win counts among the scores.
    pub(crate) fn is_ranked(&self) -> bool {
        self.setting.about.overrides.is_empty()
            && self.origin != Origin::UnrankedSave
            && !self.is_debugged
    }

    pub(crate) fn is_from_save(&self) -> bool {
        self.origin != Origin::Start
    }

    pub(crate) fn to_save(&self) -> Save {
        let mut save = Save::of(&self.setting.about, &self.setting.world, &self.progress);
        save.player.name.clone_from(&self.setting.name);
        save.unranked = !self.is_ranked();
        save
    }

    /// The game as the text of a save file, dice included. `docs/saves.md` describes it.
    pub fn save(&self) -> String {
        self.to_save().to_text()
    }

    /// Goes on from the text of a save, even if the world was edited since. The reply tells what the
    /// edit has changed, and shows the player and the room. It cannot be undone.
    ///
    /// If the save is refused, the game stays as it was.
    pub fn restore(&mut self, save: &str) -> Result<&Reply, RestoreError> {
        let opened = self.open(save).map_err(|reason| {
            let (moment, reason) = (self.moment(), [Value::Str(&reason)]);
            RestoreError(moment.voice().message(&saving::NOT_RESTORED, &reason))
        })?;
        self.reply.clear();
        self.go_on_from(opened, None);
        self.own_up_if_cut();
        Ok(&self.reply)
    }

    pub(super) fn save_as_typed(&mut self, typed: &str) -> Flow {
        let Some((storage, name)) = self.storage_and_name(typed) else {
            return Flow::Stop;
        };
        if self.outcome().is_some() {
            return self.decline("not_saved", &saving::OVER_NOT_SAVED, &[]);
        }
        let mut save = self.to_save();
        save.name = Some(name.clone());
        if let Err(reason) = storage.write(&fold(&name), &save.to_text()) {
            return self.decline("not_saved", &saving::NOT_SAVED, &[Value::Str(&reason)]);
        }
        self.reply.note("saved", [("name", &name)]);
        self.show(|scene| scene.say(Style::Aside, &saving::SAVED, &[Value::Str(&name)]));
        Flow::GoOn
    }

    pub(super) fn restore_as_typed(&mut self, typed: &str) -> Flow {
        let Some((storage, name)) = self.storage_and_name(typed) else {
            return Flow::Stop;
        };
        let Some(text) = storage.read(&fold(&name)).transpose() else {
            self.decline("not_restored", &saving::NO_SUCH_SAVE, &[Value::Str(&name)]);
            if storage.names().is_ok_and(|names| !names.is_empty()) {
                self.list_saves();
            }
            return Flow::Stop;
        };
        match text.and_then(|text| self.open(&text)) {
            Ok(opened) => self.go_on_from(opened, Some(&name)),
            Err(reason) => {
                return self.decline(
                    "not_restored",
                    &saving::NOT_RESTORED,
                    &[Value::Str(&reason)],
                );
            }
        }
        Flow::GoOn
    }

    pub(super) fn list_saves(&mut self) -> Flow {
        let Some((storage, _)) = self.storage_and_name("") else {
            return Flow::Stop;
        };
        let mut names = match storage.names() {
            Ok(names) => names,
            Err(reason) => {
                return self.decline(
                    "not_listed",
                    &saving::SAVES_UNREADABLE,
                    &[Value::Str(&reason)],
                );
            }
        };
        names.sort();
        names.dedup();
        let entries = Vec::from_iter(names.iter().map(|name| self.entry(&*storage, name)));
        self.show(|scene| {
            if entries.is_empty() {
                return scene.say(Style::Plain, &saving::NO_SAVES, &[]);
            }
            scene.say(Style::Heading, &saving::SAVES, &[]);
            for entry in &entries {
                scene
                    .output
                    .line(Style::Entry, |line| line.extend(["- ", entry]));
            }
        });
        Flow::GoOn
    }

    fn entry(&self, storage: &dyn Storage, name: &str) -> String {
        let moment = self.moment();
        let voice = moment.voice();
        match storage
            .read(name)
            .and_then(|text| self.parse_save(&text.unwrap_or_default()))
        {
            Ok(save) => {
                // A file that was copied or renamed still holds its old name.
                let typed = save.name.as_deref().filter(|typed| fold(typed) == name);
                let values = [
                    Value::Str(typed.unwrap_or(name)),
                    Value::Number(save.player.turns),
                ];
                voice.message(&saving::SAVE_ENTRY, &values)
            }
            Err(reason) => voice.message(
                &saving::BAD_SAVE_ENTRY,
                &[Value::Str(name), Value::Str(&reason)],
            ),
        }
    }

    /// `None` once the player has been told why not.
    fn storage_and_name(&mut self, typed: &str) -> Option<(Arc<dyn Storage>, String)> {
        let Some(storage) = self
            .saving
            .as_ref()
            .map(|saving| Arc::clone(&saving.storage))
        else {
            self.not_understood(&dialogue::UNAVAILABLE, &[]);
            return None;
        };
        let unquoted = typed.trim_matches(['"', '„', '“', '”']);
        let name = Vec::from_iter(printable(unquoted).split_whitespace()).join(" ");
        match fold(&name).len() {
            0 => Some((storage, USUAL_NAME.to_owned())),
            1..=LONGEST_NAME => Some((storage, name)),
            _ => {
                self.not_understood(&saving::SAVE_NAME_TOO_LONG, &[]);
                None
            }
        }
    }

    fn decline(&mut self, event: &str, message: &'static Message, values: &[Value<'_>]) -> Flow {
        self.reply.setback = Some(Setback::Declined);
        self.reply.note(event, [("reason", message.key)]);
        self.show(|scene| scene.say(Style::Bad, message, values));
        Flow::Stop
    }

    fn parse_save(&self, text: &str) -> Result<Save, String> {
        let of_this_world = |save: Save| {
            let is_known = |saving: &Arc<Saving>| saving.storage.knows_world(&save.world);
            if save.world == self.setting.about.id || self.saving.as_ref().is_some_and(is_known) {
                Ok(save)
            } else {
                Err(Unusable::OtherWorld(save.world))
            }
        };
        let parsed = Save::parse(text).and_then(of_this_world);
        parsed.map_err(|unusable| unusable.reason(self.moment().voice()))
    }

    fn open(&self, text: &str) -> Result<Opened, String> {
        let save = self.parse_save(text)?;
        let mut setting = self.setting.clone();
        if let Some(saving) = &self.saving {
            saving.apply_overrides(&save.set, &mut setting);
        }
        let restored = save.restore(&setting.world);
        let mut restored = restored.map_err(|unusable| unusable.reason(self.moment().voice()))?;
        let dropped = save
            .set
            .iter()
            .filter(|text| !setting.about.overrides.contains(text));
        restored
            .gone
            .extend(dropped.map(|text| format!("--set {text}")));
        setting.name = save.player.name.or(setting.name);
        Ok(Opened {
            setting,
            restored,
            origin: if save.unranked || !save.set.is_empty() {
                Origin::UnrankedSave
            } else {
                Origin::Save
            },
        })
    }

    /// `name` is that of a save that the player asked for, which `undo` can take back.
    fn go_on_from(&mut self, opened: Opened, name: Option<&str>) {
        let Restored {
            progress,
            gone,
            mended,
            is_back_at_start,
        } = opened.restored;
        let command = name.map(|name| self.worded(Request::Restore, name));
        self.switch_to(opened.setting, progress, opened.origin, command);
        self.reply.note("restored", []);
        self.recall(|scene| {
            match name {
                Some(name) => scene.say(Style::Aside, &saving::RESTORED, &[Value::Str(name)]),
                None => scene.say(Style::Aside, &saving::RESUMED, &[]),
            }
            let id = |&thing: &ThingId| scene.view.world.things[thing].id.to_string();
            let ids = |things: &[ThingId]| things.iter().map(id).collect();
            let losses = [
                listing(scene.voice, &saving::GONE, gone),
                listing(scene.voice, &saving::PUT_BACK, ids(&mended.put_back)),
                listing(scene.voice, &saving::AT_FEET, ids(&mended.at_feet)),
                listing(
                    scene.voice,
                    &saving::OUT_OF_REACH,
                    ids(&mended.out_of_reach),
                ),
                is_back_at_start.then(|| scene.voice.message(&saving::BACK_AT_START, &[])),
            ];
            let losses = Vec::from_iter(losses.into_iter().flatten()).join(" ");
            scene.output.line(Style::Bad, |line| line.push_str(&losses));
            scene.output.paragraph();
            scene.opening_sheet();
            scene.room();
        });
        self.show_menu();
        self.sum_up_if_over();
    }
}

fn listing(voice: Voice<'_>, message: &Message, ids: Vec<String>) -> Option<String> {
    (!ids.is_empty()).then(|| voice.message(message, &[Value::Str(&ids.join(", "))]))
}

/// A save that has passed every check, and has not touched the running game yet.
struct Opened {
    setting: Setting,
    restored: Restored,
    origin: Origin,
}

impl Saving {
    /// Gives `setting` the world with a save's overrides, or as many as the world still takes.
    fn apply_overrides(&self, saved: &[String], setting: &mut Setting) {
        let mut take_on = |saved: &[String]| {
            let others = saved
                .iter()
                .filter(|text| !self.own_overrides.contains(text));
            let wanted = Vec::from_iter(others.chain(&self.own_overrides).cloned());
            wanted == setting.about.overrides || self.load(&wanted, setting).is_some()
        };
        if take_on(saved) {
            return;
        }
        let mut kept = Vec::new();
        take_on(&kept);
        for text in saved.iter().take(MOST_OVERRIDES_TRIED) {
            kept.push(text.clone());
            if !take_on(&kept) {
                kept.pop();
            }
        }
    }

    fn load(&self, overrides: &[String], setting: &mut Setting) -> Option<()> {
        let overrides: Option<Vec<_>> =
            overrides.iter().map(|text| Override::parse(text)).collect();
        let world =
            (self.reload)(&overrides?).filter(|world| world.about.id == setting.about.id)?;
        let Content::Adventure(adventure) = world.content else {
            return None;
        };
        setting.language = world
            .about
            .spoken(setting.language)
            .unwrap_or(world.about.languages[0]);
        (setting.about, setting.world) = (world.about, adventure);
        setting.dictionary.take();
        Some(())
    }
}
