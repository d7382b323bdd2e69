//! The files that are open in the editor, and the world that each belongs to.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use lsp_types::{
    DidChangeTextDocumentParams, DidCloseTextDocumentParams, DidOpenTextDocumentParams, Uri,
};

use super::text::Text;
use super::uri::{self, with_slashes};
use crate::api::Syntax;
use crate::api::disk::{Disk, folder_of};
use crate::api::editor::{Analysis, Overlay, Role, includer_of};

/// How many folders up a main file is looked for.
const MOST_FOLDERS_UP: usize = 8;

#[derive(Default)]
pub(super) struct Workspace {
    documents: BTreeMap<PathBuf, Document>,
    /// By their main files.
    pub(super) worlds: BTreeMap<PathBuf, Analysis>,
}

struct Document {
    uri: Uri,
    version: i32,
    text: Text,
    /// The main file of its world.
    home: Option<PathBuf>,
    /// Whether the disk should be searched for that again, which a keystroke is no reason for.
    is_home_in_doubt: bool,
}

impl Workspace {
    /// Gives the file's path, if it is one of TOML or RON.
    pub(super) fn open(&mut self, params: DidOpenTextDocumentParams) -> Option<PathBuf> {
        let item = params.text_document;
        let path = uri::path_of(&item.uri)?;
        Syntax::of(path.to_str()?)?;
        let document = Document {
            text: Text::new(&item.text),
            uri: item.uri,
            version: item.version,
            home: None,
            is_home_in_doubt: true,
        };
        self.documents.insert(path.clone(), document);
        self.forget_worlds_around(&path);
        Some(path)
    }

    pub(super) fn change(&mut self, params: DidChangeTextDocumentParams) -> Option<PathBuf> {
        let path = uri::path_of(&params.text_document.uri)?;
        let document = self.documents.get_mut(&path)?;
        document.version = params.text_document.version;
        (params.content_changes.iter()).for_each(|change| document.text.apply(change));
        self.forget_worlds_around(&path);
        Some(path)
    }

    pub(super) fn close(&mut self, params: DidCloseTextDocumentParams) {
        if let Some(path) = uri::path_of(&params.text_document.uri) {
            self.documents.remove(&path);
            self.forget_worlds_around(&path);
            self.doubt_homes();
        }
    }

    pub(super) fn doubt_homes(&mut self) {
        (self.documents.values_mut()).for_each(|document| document.is_home_in_doubt = true);
    }

    fn forget_worlds_around(&mut self, path: &Path) {
        (self.worlds).retain(|main, _| !path.starts_with(folder_of(main)));
    }

    /// Brings the worlds up to date, and says whether a file had changed on the disk.
    pub(super) fn refresh(&mut self) -> bool {
        let known = self.worlds.len();
        self.worlds.retain(|_, world| world.is_current());
        let has_changed = self.worlds.len() < known;
        self.check_homes();
        for path in Vec::from_iter(self.documents.keys().cloned()) {
            let home = self.find_home(&path);
            if let Some(document) = self.documents.get_mut(&path) {
                (document.home, document.is_home_in_doubt) = (home, false);
            }
        }
        self.check_homes();
        has_changed
    }

    /// Leaves the worlds of the open files, and no others.
    fn check_homes(&mut self) {
        let mut known = std::mem::take(&mut self.worlds);
        for main in self.documents.values().filter_map(|it| it.home.as_ref()) {
            if !self.worlds.contains_key(main) {
                let name = main.file_name().unwrap_or_default().to_string_lossy();
                let check = || Analysis::new(&name, self.folder_around(main));
                let world = known.remove(main).unwrap_or_else(check);
                self.worlds.insert(main.clone(), world);
            }
        }
    }

    /// A file keeps its world while that is broken, since half-typed text may look like anything.
    fn find_home(&self, path: &Path) -> Option<PathBuf> {
        let document = &self.documents[path];
        let has_it = |main: &Path, world: &Analysis| {
            name_from(folder_of(main), path).is_some_and(|name| world.has_file(&name))
        };
        let kept = document.home.as_ref().filter(|main| {
            let world = &self.worlds[*main];
            world.is_broken() || has_it(main, world)
        });
        let mut others = self.worlds.iter().filter(|(main, _)| *main != path);
        let includer = others.find(|(main, world)| has_it(main, world));
        let includer = includer.map(|(main, _)| main);
        if kept.is_some()
            && !document.is_home_in_doubt
            && includer.is_none_or(|it| Some(it) == kept)
        {
            return kept.cloned();
        }
        let role = Role::of(&path.to_string_lossy(), &document.text.content);
        if role == Role::Main {
            return Some(path.to_owned());
        }
        let may_search = document.is_home_in_doubt || document.home.is_some();
        let on_disk = || may_search.then(|| self.search_for_includer(path))?;
        let itself = || (role == Role::Rooms).then(|| path.to_owned());
        (includer.cloned().or_else(on_disk).or(kept.cloned())).or_else(itself)
    }

    fn search_for_includer(&self, path: &Path) -> Option<PathBuf> {
        let mut beside = path.ancestors().take(MOST_FOLDERS_UP);
        beside.find_map(|entry| {
            let folder = entry.parent()?;
            let main = includer_of(&name_from(folder, path)?, || self.folder_around(entry))?;
            Some(folder.join(main))
        })
    }

    /// The folder that holds `entry`, with the editor's texts in the place of the saved ones.
    fn folder_around(&self, entry: &Path) -> Overlay<Box<Disk>> {
        let texts = self.documents.iter().filter_map(|(path, document)| {
            Some((
                name_from(folder_of(entry), path)?,
                document.text.content.clone(),
            ))
        });
        Overlay {
            texts: texts.collect(),
            folder: Box::new(Disk::around(entry)),
        }
    }

    pub(super) fn is_in_world(&self, path: &Path) -> bool {
        self.documents.get(path).is_some_and(|it| it.home.is_some())
    }

    /// The main file of an open file's world, and the name that it has there.
    pub(super) fn home_of(&self, uri: &Uri) -> Option<(&Path, String)> {
        let path = uri::path_of(uri)?;
        let main = self.documents.get(&path)?.home.as_deref()?;
        Some((main, name_from(folder_of(main), &path)?))
    }

    /// `None` unless the file is open.
    pub(super) fn text_of(&self, path: &Path) -> Option<&Text> {
        Some(&self.documents.get(path)?.text)
    }

    pub(super) fn version_of(&self, path: &Path) -> Option<i32> {
        Some(self.documents.get(path)?.version)
    }

    /// As the editor spells it, if the file is open.
    pub(super) fn uri_of(&self, path: &Path) -> Option<Uri> {
        let open = self.documents.get(path).map(|it| it.uri.clone());
        open.or_else(|| uri::uri_of(path))
    }
}

fn name_from(folder: &Path, path: &Path) -> Option<String> {
    with_slashes(path.strip_prefix(folder).ok()?)
}
