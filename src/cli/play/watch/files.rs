//! Notices when the files of a world have changed, and checks them again.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

use notify::{RecommendedWatcher, RecursiveMode, Watcher};

use crate::api::disk::{Disk, folder_of};
use crate::api::{Footprint, LoadError, Override, World, bundled_name};
use crate::cli::load::parse_overrides;
use crate::cli::options::Overrides;
use crate::cli::{Failure, Outcome};

/// Events only hasten a look at the files, since a network drive or a container may send none.
const BETWEEN_LOOKS: Duration = Duration::from_secs(1);
/// How long the files must stay as they are before they count as saved. A broken world gets longer,
/// since that is how one looks in the middle of a save.
const CALM: Duration = Duration::from_millis(40);
const CALM_IF_BROKEN: Duration = Duration::from_millis(300);
/// A file that never comes to rest must not hold up the game.
const MOST_CHECKS: usize = 10;

pub(in crate::cli::play) struct Files {
    pub(super) path: String,
    disk: Disk,
    overrides: Vec<Override>,
    footprint: Footprint,
    /// `None` if the system has none to give.
    watcher: Option<RecommendedWatcher>,
    pub(super) alarm: Sender<()>,
    alarms: Receiver<()>,
}

pub(super) struct Change {
    /// From the main file's folder.
    pub(super) files: Vec<String>,
    pub(super) checked: Result<World, LoadError>,
}

impl Files {
    /// Also gives the world as it is now.
    pub(super) fn watch(
        path: &str,
        overrides: &Overrides,
    ) -> Outcome<(Files, Result<World, LoadError>)> {
        if let Some(name) = bundled_name(path) {
            return Err(Failure::wrong_call(
                format!("`{name}` is built in, so --watch has no file to watch"),
                format!("name a world file, or make a copy with `engine new FILE --from {name}`"),
            ));
        }
        let (alarm, alarms) = channel();
        let ring = alarm.clone();
        let on_event = move |event: notify::Result<notify::Event>| {
            // Reading the files is an event too.
            if !event.is_ok_and(|event| event.kind.is_access()) {
                _ = ring.send(());
            }
        };
        let mut files = Files {
            path: path.to_owned(),
            disk: Disk::around(Path::new(path)),
            overrides: parse_overrides(overrides)?,
            footprint: Footprint::default(),
            watcher: notify::recommended_watcher(on_event).ok(),
            alarm,
            alarms,
        };
        let checked = files.check();
        Ok((files, checked))
    }

    /// Returns when it is time to look, or the alarm has been rung.
    pub(super) fn wait(&self) {
        if self.alarms.recv_timeout(BETWEEN_LOOKS).is_ok() {
            self.alarms.try_iter().count();
        }
    }

    /// `None` if the files are as they were at the last look.
    pub(super) fn look(&mut self) -> Option<Change> {
        if self.footprint.is_current(&self.disk) {
            return None;
        }
        let (earlier, mut checked) = (self.footprint.clone(), self.check());
        for _ in 1..MOST_CHECKS {
            std::thread::sleep(checked.as_ref().map_or(CALM_IF_BROKEN, |_| CALM));
            if self.footprint.is_current(&self.disk) {
                break;
            }
            checked = self.check();
        }
        let files = self.footprint.files_changed_since(&earlier);
        let files = Vec::from_iter(files.into_iter().map(str::to_owned));
        (!files.is_empty()).then_some(Change { files, checked })
    }

    fn check(&mut self) -> Result<World, LoadError> {
        let checked;
        (checked, self.footprint) = Footprint::check(&self.path, &self.disk, &self.overrides);
        // Folders are watched, since a save by renaming puts a new file in the place of the old.
        let home = folder_of(Path::new(&self.path));
        for folder in BTreeSet::from_iter(self.footprint.folders()) {
            let folder = home.join(folder);
            let nearest = folder.ancestors().find(|folder| folder.is_dir());
            if let Some((watcher, folder)) = self.watcher.as_mut().zip(nearest) {
                _ = watcher.watch(folder, RecursiveMode::NonRecursive);
            }
        }
        checked
    }
}
