//! `engine solve` on a folder of games in the Scott Adams format, with a row of a table for each.

use std::path::{Path, PathBuf};

use crate::measure::Bench;
use crate::solving::answer;

/// An answer does not say when its win was found, so these are tried in turn until one wins.
const BUDGETS: [&str; 3] = ["4", "15", "60"];

/// `GAMES` names the folder. For a game with no treasures, `WINS` has the actions that win it, as in
/// `adv03=80 adv05=99,204`.
pub fn classics(bench: &Bench) {
    let folder = std::env::var_os("GAMES").expect("GAMES should name a folder of games");
    let files = Path::new(&folder)
        .canonicalize()
        .and_then(std::fs::read_dir);
    let mut games = Vec::from_iter(
        files
            .expect("GAMES should be a folder")
            .flatten()
            .map(|file| file.path()),
    );
    let is_game = |path: &PathBuf| {
        let extension = path.extension().unwrap_or_default();
        ["dat", "sao"]
            .iter()
            .any(|it| extension.eq_ignore_ascii_case(it))
    };
    games.retain(is_game);
    games.sort();
    println!("| game | verdict | budget | seconds | commands |\n|---|---|---|---|---|");
    let won = games.iter().filter(|game| is_won(bench, game)).count();
    println!("\n{won} of {} games won", games.len());
}

/// Prints the game's row too.
fn is_won(bench: &Bench, game: &Path) -> bool {
    let name = game.file_stem().unwrap_or_default().to_string_lossy();
    let (path, wins) = (
        game.to_string_lossy(),
        std::env::var("WINS").unwrap_or_default(),
    );
    let own = wins
        .split_whitespace()
        .filter_map(|it| it.strip_prefix(&*name)?.strip_prefix('='));
    let mut import = vec!["import", &path, "-o", "game.toml"];
    import.extend(
        own.flat_map(|actions| actions.split(','))
            .flat_map(|action| ["--win", action]),
    );
    _ = std::fs::remove_file(bench.path("game.toml"));
    if bench.output(&mut bench.engine(&import), None).is_empty() {
        println!("| {name} | not imported | | | |");
        return false;
    }
    for budget in BUDGETS {
        let call = ["solve", "--json", "game.toml", "--budget", budget];
        let (answer, seconds) = answer(bench, &mut bench.engine(&call));
        let verdict = answer["verdict"].as_str().unwrap();
        if verdict != "unknown" || Some(&budget) == BUDGETS.last() {
            let commands = answer["walkthrough"].as_array().unwrap().len();
            let length = if commands > 0 {
                commands.to_string()
            } else {
                String::new()
            };
            println!("| {name} | {verdict} | {budget} | {seconds:.0} | {length} |");
            return commands > 0;
        }
    }
    false
}
