//! The paths of an `include`, and the files that a `*` in one matches.

use rustc_hash::FxHashSet;

use super::{FileError, Folder, Syntax};

/// The plain path of `entry` from `folder`, unless it is absolute or climbs out of the world.
pub(super) fn join(folder: &str, entry: &str) -> Option<String> {
    if entry.starts_with('/') || entry.as_bytes().get(1) == Some(&b':') {
        return None;
    }
    let mut parts = Vec::new();
    for part in folder.split('/').chain(entry.split('/')) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()?),
            name => parts.push(name),
        }
    }
    Some(parts.join("/"))
}

/// The world files that match a path with `*` in it, sorted. `None` if a link leads it outside.
pub(super) fn expand(folder: &dyn Folder, pattern: &str) -> Option<Vec<String>> {
    let mut paths = vec![String::new()];
    for part in pattern.split('/') {
        // Links can give one folder many names, which would multiply at every level.
        let mut listed = FxHashSet::default();
        paths.retain(|path| listed.insert(folder.resolve(path).unwrap_or_else(|_| path.clone())));
        let mut matches = Vec::new();
        for path in &paths {
            let is_hidden = |name: &String| name.starts_with('.') && !part.starts_with('.');
            let names = match part.contains('*').then(|| folder.list(path)) {
                None => vec![part.to_owned()],
                Some(Ok(names)) => names
                    .into_iter()
                    .filter(|name| !is_hidden(name) && matches_pattern(part, name))
                    .collect(),
                Some(Err(FileError::Outside)) => return None,
                Some(Err(_)) => continue,
            };
            matches.extend(names.into_iter().map(|name| {
                if path.is_empty() {
                    name
                } else {
                    format!("{path}/{name}")
                }
            }));
        }
        matches.sort();
        matches.dedup();
        paths = matches;
    }
    paths.retain(|path| {
        Syntax::of(path).is_some() && !matches!(folder.resolve(path), Err(FileError::Missing))
    });
    Some(paths)
}

fn matches_pattern(pattern: &str, name: &str) -> bool {
    let mut literals = pattern.split('*');
    let (start, end) = (
        literals.next().unwrap_or_default(),
        literals.next_back().unwrap_or_default(),
    );
    // An extension counts in any letter case, here as everywhere.
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
    let lowered = format!("{stem}.{}", extension.to_ascii_lowercase());
    let middle = [name, &lowered]
        .into_iter()
        .find_map(|name| name.strip_prefix(start)?.strip_suffix(end));
    middle.is_some_and(|middle| {
        literals
            .try_fold(middle, |rest, literal| Some(rest.split_once(literal)?.1))
            .is_some()
    })
}
