//! Holds the code to the table of layers in `docs/architecture.md`.
//!
//! Unit tests are free, since they make their worlds and games with the layers above them.

use std::collections::BTreeSet;
use std::path::Path;

use proc_macro2::{Delimiter, TokenStream, TokenTree};

use crate::support::project;

/// What `src/` has besides its layers.
const NO_LAYERS: [&str; 3] = ["lib", "main", "testing"];

struct Layer {
    name: String,
    may_import: BTreeSet<String>,
}

#[test]
fn the_page_lists_every_layer() {
    let entries = project("src").read_dir().unwrap();
    let mut present = BTreeSet::from_iter(entries.map(|entry| stem(&entry.unwrap().path())));
    present.retain(|name| !name.starts_with('.') && !NO_LAYERS.contains(&&**name));
    let listed = layers().into_iter().map(|layer| layer.name);
    assert_eq!(BTreeSet::from_iter(listed), present);
}

#[test]
fn each_layer_imports_only_what_the_page_allows() {
    let mut faults = Vec::new();
    for layer in layers() {
        let folder = project("src").join(&layer.name);
        let path = if folder.is_dir() {
            folder
        } else {
            folder.with_extension("rs")
        };
        each_module(&path, 1, &mut |file, depth| {
            let imports = imports(&std::fs::read_to_string(file).unwrap(), depth);
            let forbidden = imports.difference(&layer.may_import);
            faults.extend(forbidden.map(|name| format!("{} uses `crate::{name}`", file.display())));
        });
    }
    assert!(
        faults.is_empty(),
        "see docs/architecture.md:\n{}",
        faults.join("\n")
    );
}

#[test]
fn an_import_is_found_however_it_is_spelled() {
    // Each is the text of a module two levels down, such as `world/room.rs`.
    for (code, expected) in [
        ("use crate::game::Game;", "game"),
        ("use crate::{api, game::{a, b}, {cli::c}};", "api cli game"),
        ("use super::super::game;", "game"),
        ("use super::{ids, super::{api, game}};", "api game"),
        (
            "fn f() { g(vec![crate :: game::h::<crate::api::T>()]) }",
            "api game",
        ),
        ("macro_rules! m { () => { $crate::game::f() } }", "game"),
        (
            "mod inner { use super::super::{ids, super::game}; }",
            "game",
        ),
        ("use crate::Game;", "Game"),
        ("use crate::*;", "*"),
        ("use crate as root;", "self"),
        ("use super::super as root;", "self"),
        (
            "#[cfg(test)] mod tests { use crate::api; } use crate::game;",
            "game",
        ),
        (
            "#[cfg(test)] mod tests; mod other { use crate::game; }",
            "game",
        ),
        ("pub(crate) use super::ids; pub(super) struct S;", ""),
        (
            "/// [`crate::Game`]\nconst S: &str = \"crate::game\"; // crate::api",
            "",
        ),
    ] {
        assert_eq!(
            Vec::from_iter(imports(code, 2)).join(" "),
            expected,
            "{code}"
        );
    }
}

/// The rows of the table. Each may import itself and those above it, or those of them that its
/// last cell names.
fn layers() -> Vec<Layer> {
    let page = std::fs::read_to_string(project("docs/architecture.md")).unwrap();
    let table = page
        .lines()
        .skip_while(|line| !line.starts_with("| in `src/`"));
    let names = |cell: &str| {
        let quoted = cell.split('`').skip(1).step_by(2);
        BTreeSet::from_iter(quoted.map(|name| stem(Path::new(name))))
    };
    let (mut layers, mut above) = (Vec::new(), BTreeSet::new());
    for row in table.take_while(|line| line.starts_with('|')).skip(2) {
        let cells = Vec::from_iter(row.split_terminator('|').skip(1));
        let name = names(cells[0]).pop_first().unwrap();
        let mut may_import = names(cells[cells.len() - 1]);
        assert!(may_import.is_subset(&above), "{name} names a later row");
        if may_import.is_empty() {
            may_import.clone_from(&above);
        }
        may_import.insert(name.clone());
        assert!(above.insert(name.clone()), "{name} has two rows");
        layers.push(Layer { name, may_import });
    }
    layers
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap().to_string_lossy().into_owned()
}

/// Visits the files of the module at `path`, each with how far below the crate's root it is.
fn each_module(path: &Path, depth: usize, visit: &mut impl FnMut(&Path, usize)) {
    if stem(path) == "tests" {
        return;
    }
    if path.is_dir() {
        for entry in path.read_dir().unwrap() {
            let inner = entry.unwrap().path();
            each_module(&inner, depth + usize::from(stem(&inner) != "mod"), visit);
        }
    } else if path.extension().is_some_and(|extension| extension == "rs") {
        visit(path, depth);
    }
}

/// The names at the crate's root that the code of a module `depth` levels down refers to.
fn imports(code: &str, depth: usize) -> BTreeSet<String> {
    let mut found = BTreeSet::new();
    scan(code.parse().unwrap(), depth, &mut found);
    found
}

fn scan(code: TokenStream, depth: usize, found: &mut BTreeSet<String>) {
    let tokens = Vec::from_iter(code);
    for (position, token) in tokens.iter().enumerate() {
        match (&tokens[..position], token) {
            ([.., keyword, name], _) if is(keyword, "mod") && is(name, "tests") => {}
            ([.., keyword, _], TokenTree::Group(body)) if is(keyword, "mod") => {
                scan(body.stream(), depth + 1, found);
            }
            (_, TokenTree::Group(group)) => scan(group.stream(), depth, found),
            _ if is(token, "crate") || is(token, "super") => {
                follow(&tokens[position..], depth, found)
            }
            _ => {}
        }
    }
}

/// Follows a path from a module `depth` levels down, as far as it leads upwards.
fn follow(path: &[TokenTree], depth: usize, found: &mut BTreeSet<String>) {
    match path {
        [first, rest @ ..] if is(first, "crate") || is(first, "super") => {
            let depth = if is(first, "crate") {
                0
            } else {
                depth.saturating_sub(1)
            };
            match rest {
                [colon, _, rest @ ..] if is(colon, ":") => follow(rest, depth, found),
                // Another name for the root would hide every path that starts with it.
                [word, ..] if is(word, "as") && depth == 0 => _ = found.insert("self".to_owned()),
                _ => {}
            }
        }
        [TokenTree::Group(group), ..] if group.delimiter() == Delimiter::Brace => {
            let paths = Vec::from_iter(group.stream());
            for path in paths.split(|token| is(token, ",")) {
                follow(path, depth, found);
            }
        }
        [name, ..] if depth == 0 => _ = found.insert(name.to_string()),
        _ => {}
    }
}

fn is(token: &TokenTree, text: &str) -> bool {
    !matches!(token, TokenTree::Group(_)) && token.to_string() == text
}
