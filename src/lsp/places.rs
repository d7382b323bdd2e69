//! The places and edits of one world, as the protocol has them.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use lsp_types::{
    Diagnostic, DiagnosticRelatedInformation, DiagnosticSeverity, NumberOrString, Range, TextEdit,
};
use serde_json::{Value, json};

use super::text::Text;
use super::workspace::Workspace;
use crate::api::disk::folder_of;
use crate::api::editor::Analysis;
use crate::api::{self, Edit, Location, Severity};

pub(super) struct Places<'a> {
    workspace: &'a Workspace,
    pub(super) world: &'a Analysis,
    folder: &'a Path,
    texts: BTreeMap<String, Cow<'a, Text>>,
}

impl<'a> Places<'a> {
    /// `main` is the main file of one of the workspace's worlds.
    pub(super) fn of(workspace: &'a Workspace, main: &'a Path) -> Places<'a> {
        Places {
            workspace,
            world: &workspace.worlds[main],
            folder: folder_of(main),
            texts: BTreeMap::new(),
        }
    }

    pub(super) fn path(&self, file: &str) -> PathBuf {
        self.folder.join(file)
    }

    pub(super) fn text(&mut self, file: &str) -> &Text {
        let open = self.workspace.text_of(&self.path(file));
        let saved = || Cow::Owned(Text::new(&self.world.text(file)));
        let known = self.texts.entry(file.to_owned());
        known.or_insert_with(|| open.map_or_else(saved, Cow::Borrowed))
    }

    pub(super) fn range(&mut self, location: &Location) -> Range {
        self.text(location.file()).range(location)
    }

    pub(super) fn location(&mut self, location: &Location) -> Option<lsp_types::Location> {
        let uri = self.workspace.uri_of(&self.path(location.file()))?;
        Some(lsp_types::Location::new(uri, self.range(location)))
    }

    /// A `WorkspaceEdit`, whose own type would give the files in the order of a hash.
    pub(super) fn edits(&mut self, edits: &[Edit]) -> Value {
        let mut changes = BTreeMap::<String, Vec<TextEdit>>::new();
        for Edit { location, text, .. } in edits {
            if let Some(at) = self.location(location) {
                let edit = TextEdit::new(at.range, self.text(location.file()).spelled(text));
                changes.entry(at.uri.to_string()).or_default().push(edit);
            }
        }
        json!({ "changes": changes })
    }

    pub(super) fn diagnostic(&mut self, found: &api::Diagnostic) -> Diagnostic {
        let related = found.related().and_then(|(label, location)| {
            Some(vec![DiagnosticRelatedInformation {
                location: self.location(location)?,
                message: label.to_owned(),
            }])
        });
        let help = found.help().map(|help| format!("\nhelp: {help}"));
        Diagnostic {
            range: self.range(found.location()),
            severity: Some(match found.severity() {
                Severity::Error => DiagnosticSeverity::ERROR,
                Severity::Warning => DiagnosticSeverity::WARNING,
            }),
            code: Some(NumberOrString::String(found.code().to_owned())),
            source: Some("textovka".to_owned()),
            message: api::printable(&(found.message().to_owned() + &help.unwrap_or_default()))
                .into_owned(),
            related_information: related,
            ..Diagnostic::default()
        }
    }
}
