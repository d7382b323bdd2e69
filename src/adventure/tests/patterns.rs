//! A long list of patterns is looked up, and must match just what a short one does.

use crate::testing::game;

const WORLD: &str = "start = 'hall'
    regions.outside = ['yard']
    rooms.hall = { description = '.', exits = { north = 'yard', up = 'loft' } }
    rooms.yard = { description = '.', exits.south = 'hall' }
    rooms.loft = { description = '.', exits.down = 'hall' }
    items.box = { container = true, open = true, at = 'player' }
    items.coin.at = 'player'
    items.unseen = {}
    monsters.rat = { attack = 0, vigilance = 20, health = 1, at = 'loft' }
";
const SCRIPT: &str = "put coin in box, take coin, drop box, wait, x unseen, north, south, up, down";

/// After which commands the rule runs.
fn runs(keys: &str) -> Vec<bool> {
    let mut game = game(&format!("{WORLD}rules.r = {{ {keys}, say = 'Ran.' }}"), 1);
    let commands = SCRIPT.split(", ");
    commands
        .map(|line| game.send(line).text().contains("Ran."))
        .collect()
}

#[test]
fn padding_a_list_changes_nothing() {
    let padding = "'wear unseen', ".repeat(20);
    let all = "after = ['*', 'enter *', 'defeat *']";
    for pattern in [
        "*",
        "take",
        "take coin",
        "put * in box",
        "put coin in box",
        "go north",
        "enter *",
        "enter loft",
        "enter outside",
        "defeat rat",
        "defeat *",
        "turn",
    ] {
        let named = runs(&format!("after = '{pattern}'"));
        assert!(named.contains(&true), "{pattern}");
        assert_eq!(
            runs(&format!("after = [{padding}'{pattern}']")),
            named,
            "{pattern}"
        );
        assert_eq!(
            runs(&format!("{all}, except = [{padding}'{pattern}']")),
            runs(&format!("{all}, except = '{pattern}'")),
            "{pattern}"
        );
    }
    assert_eq!(
        runs(&format!("instead = [{padding}'*']")),
        runs("instead = '*'")
    );
}
