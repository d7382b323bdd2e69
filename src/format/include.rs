//! Merges included files into the main file's tree, depth first and each file once.

use rustc_hash::FxHashSet;

use super::model::{self, PartKeys};
use super::paths::{expand, join};
use super::tree::NodeId;
use super::*;
use crate::diagnostic::{Help, closest, correction};

/// Each is a search of some folders.
const MOST_PATTERNS: usize = 1000;
const LONGEST_PATH: usize = 1000;

pub(super) fn merge(
    document: &mut Document,
    root: NodeId,
    main_path: &str,
    folder: &dyn Folder,
    problems: &mut Problems,
) {
    let Some(include) = document.node(root).get("include").map(|include| include.id) else {
        return;
    };
    let main = file_name(main_path);
    let identity = folder.resolve(main).unwrap_or_else(|_| main.to_owned());
    let mut merger = Merger {
        size: document
            .files
            .iter()
            .map(|(_, span)| span.range().len())
            .sum(),
        document,
        root,
        folder,
        shown_folder: &main_path[..main_path.len() - main.len()],
        problems,
        merged: FxHashSet::from_iter([identity.clone()]),
        patterns: FxHashSet::default(),
        open: vec![identity],
    };
    merger.follow(include, main);
}

struct Merger<'a> {
    document: &'a mut Document,
    root: NodeId,
    folder: &'a dyn Folder,
    shown_folder: &'a str,
    problems: &'a mut Problems,
    merged: FxHashSet<String>,
    /// The paths with a `*` that were followed, each with the folder that it starts from.
    patterns: FxHashSet<(String, String)>,
    /// The chain of files that include each other, down to the present one.
    open: Vec<String>,
    size: usize,
}

impl Merger<'_> {
    /// Follows the `include` key of the file at `from`.
    fn follow(&mut self, include: NodeId, from: &str) {
        let errors = self.problems.errors();
        let entries = OneOrMore::<Str<'_>>::decode(self.document.node(include), self.problems);
        let entries = entries
            .into_iter()
            .flat_map(OneOrMore::iter)
            .filter_map(|slot| slot.read(self.problems));
        let entries: Vec<(String, Span, NodeId)> = entries
            .map(|entry| (entry.text.replace('\\', "/"), entry.span(), entry.node.id))
            .collect();
        if self.problems.errors() > errors {
            self.problems.excuse_every_name();
        }
        for (entry, span, id) in entries {
            let is_pattern = entry.contains('*');
            let paths = self.find(&entry, from, span).unwrap_or_else(|problem| {
                self.give_up(*problem);
                Vec::new()
            });
            for path in paths {
                if let Err(problem) = self.merge_file(&path, is_pattern, span, id) {
                    self.give_up(*problem);
                }
            }
        }
    }

    /// Any id may be in the file that was not read.
    fn give_up(&mut self, problem: Problem) {
        self.problems.push(problem);
        self.problems.excuse_every_name();
    }

    /// Looks beside the including file, and failing that beside the main file.
    fn find(&mut self, entry: &str, from: &str, span: Span) -> Result<Vec<String>, Box<Problem>> {
        let beside = from.rsplit_once('/').map_or("", |(folder, _)| folder);
        if entry.len() > LONGEST_PATH {
            let message = format!("this path is longer than the limit of {LONGEST_PATH} bytes");
            let problem = Problem::new(Code::TooLarge, span, message);
            return Err(problem.help("use shorter names, or fewer folders").into());
        }
        let nearest = join(beside, entry).ok_or_else(|| outside(entry, span))?;
        let mut candidates = std::iter::once(nearest.clone()).chain(join("", entry));
        if !entry.contains('*') {
            let exists =
                |path: &String| !matches!(self.folder.resolve(path), Err(FileError::Missing));
            return Ok(vec![candidates.find(exists).unwrap_or(nearest)]);
        }
        if !self.patterns.insert((beside.to_owned(), entry.to_owned())) {
            return Ok(Vec::new());
        }
        if self.patterns.len() > MOST_PATTERNS {
            let message = format!(
                "the world includes more paths with a `*` than the limit of {MOST_PATTERNS}"
            );
            let problem = Problem::new(Code::TooLarge, span, message);
            return Err(problem.help("use fewer, wider patterns").into());
        }
        let matches = candidates
            .map(|pattern| expand(self.folder, &pattern))
            .find(|paths| paths.as_ref().is_none_or(|paths| !paths.is_empty()));
        if matches.is_none() {
            let problem = Problem::new(
                Code::NoEffect,
                span,
                format!("no file matches {}", Quoted(entry)),
            );
            self.problems.push(problem.help(
                "`*` stands for any part of one name, and matches only `.toml` and `.ron` files",
            ));
        }
        matches
            .unwrap_or(Some(Vec::new()))
            .ok_or_else(|| outside(entry, span).into())
    }

    fn merge_file(
        &mut self,
        path: &str,
        is_match: bool,
        span: Span,
        entry: NodeId,
    ) -> Result<(), Box<Problem>> {
        if self.size > LARGEST_WORLD || self.document.tree.is_full() {
            return Ok(());
        }
        let identity = self
            .folder
            .resolve(path)
            .map_err(|error| self.unreadable(path, error, span))?;
        // A pattern such as `*.toml` cannot help matching the file that holds it.
        if self.open.contains(&identity) && !is_match {
            let message = format!("{} includes itself, by way of this line", Quoted(path));
            let help = Help::new("remove this entry: the file is a part of the world already");
            let help = help.making(self.document.node(entry).removal());
            self.problems
                .push(Problem::new(Code::IncludeCycle, span, message).help(help));
        }
        if !self.merged.insert(identity.clone()) {
            // A copy of the world has no links, so there this name must be a file that adds nothing.
            if identity != path && self.merged.insert(path.to_owned()) {
                self.document.files.push((path.to_owned(), Span::default()));
            }
            return Ok(());
        }
        if self.open.len() > DEEPEST_NESTING {
            return Err(too_deep(span, "includes").into());
        }
        let content = self
            .folder
            .read(path)
            .map_err(|error| self.unreadable(path, error, span))?;
        self.size += content.len();
        if self.size > LARGEST_WORLD {
            let message = format!(
                "with {}, the world is larger than the limit of {} MiB",
                Quoted(path),
                LARGEST_WORLD >> 20
            );
            return Err(Problem::new(Code::TooLarge, span, message)
                .help("include fewer or smaller files")
                .into());
        }
        let shown = format!("{}{path}", self.shown_folder);
        let Some((syntax, file)) = self.document.add_text(&shown, path, content, self.problems)
        else {
            self.problems.excuse_every_name();
            return Ok(());
        };
        if strings::is_blank(self.document.sources.text(file), syntax) {
            return Ok(());
        }
        if let Some(include) = self
            .document
            .parse(syntax, file, self.problems)
            .and_then(|part| self.graft(part))
        {
            self.open.push(identity);
            self.follow(include, path);
            self.open.pop();
        }
        Ok(())
    }

    /// Moves the entries of a part's tables to the main file's, and gives its `include`.
    fn graft(&mut self, part: NodeId) -> Option<NodeId> {
        let part = self.document.node(part);
        if !model::has_known_format(part, self.problems) {
            self.problems.excuse_every_name();
            return None;
        }
        let keys = PartKeys::decode(part, self.problems)?;
        keys.kind.and_then(|kind| kind.read(self.problems));
        let include = keys.includes.include.map(|include| include.node.id);
        let is_table =
            |section: &Node<'_>| Table::<Str<'_>>::decode(*section, self.problems).is_some();
        let sections = part
            .children()
            .filter(|section| model::is_section(section.key()));
        for section in sections
            .filter(is_table)
            .map(|section| section.id)
            .collect::<Vec<_>>()
        {
            let added = self.document.node(section);
            let entries: Vec<NodeId> = added.children().map(|entry| entry.id).collect();
            match self
                .document
                .node(self.root)
                .get(added.key())
                .map(|existing| existing.id)
            {
                Some(existing) => entries
                    .into_iter()
                    .for_each(|entry| self.document.tree.adopt(existing, entry)),
                None => self.document.tree.adopt(self.root, section),
            }
        }
        include
    }

    fn unreadable(&self, path: &str, error: FileError, span: Span) -> Problem {
        let cannot = |reason: &str| {
            Problem::new(
                Code::BadInclude,
                span,
                format!("cannot include {}: {reason}", Quoted(path)),
            )
        };
        match error {
            FileError::Outside => outside(path, span),
            FileError::Unreadable(reason) => {
                cannot(&reason).help("name a file of TOML or RON, or several as in `folder/*.toml`")
            }
            FileError::Missing => {
                let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
                let meant = self.problems.search(Code::BadInclude, || {
                    let mut names = self.folder.list(folder).ok()?;
                    names.sort();
                    let mut names = names.iter().map(String::as_str);
                    let meant = closest(name, names.clone())
                        .or_else(|| names.find(|other| file_stem(other) == name))?;
                    let written = self.document.sources.text(span);
                    let folder = written
                        .strip_suffix(name)
                        .filter(|_| !meant.contains(['"', '\'', '\\']));
                    let change = folder.map(|folder| (span, format!("{folder}{meant}")));
                    Some(Help::new(correction(name, meant)).making(change))
                });
                cannot("there is no such file")
                    .help("a path starts from the folder of this file")
                    .help_if(meant)
            }
        }
    }
}

fn outside(path: &str, span: Span) -> Problem {
    Problem::new(
        Code::IncludeOutsideFolder,
        span,
        format!("{} leads outside the world's folder", Quoted(path)),
    )
    .help(
        "move the file into the main file's folder, and name it without a link or an absolute path",
    )
}
