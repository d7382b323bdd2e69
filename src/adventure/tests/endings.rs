//! Endings that have names.

use std::time::Duration;

use crate::testing::{game, world};
use crate::{Outcome, SolveOptions, Verdict};

const PIER: &str = "
    format = 2
    start = 'pier'
    max_score = 5
    rank = [{ if = 'score >= 5', text = 'Master' }, 'Tripper']
    [rooms]
    pier = { description = 'A pier.', exits = { out = 'bus' } }
    bus = { description = 'A bus.', ending = 'home' }
    [items]
    bird = { at = 'pier', value = 5 }
    ghost = {}
    [rules]
    a = { after = 'examine bird', if = 'bird is held', do = 'end song' }
    b = { after = 'take ghost', do = 'end haunted' }
    [endings]
    home = { win = false, name = 'You went home', text = 'It was only tin.' }
    song = {}
    haunted = {}
";

#[test]
fn the_end_shows_the_text_the_name_the_score_and_the_rank() {
    let mut game = game(PIER, 1);
    let end = "It was only tin.\n--- You went home ---\n\nScore: 0 out of 5\nRank: Tripper\n";
    assert!(
        game.send("out").text().contains(end),
        "{}",
        game.reply().text()
    );
    assert_eq!(game.outcome(), Some(Outcome::Lose));
    let save = game.save();
    game.send("undo");
    assert!(
        game.send("take bird. score")
            .text()
            .contains("Score: 5 out of 5\nRank: Master\n")
    );
    let status = |game: &crate::Game| serde_json::to_value(game.status()).unwrap();
    assert!(status(&game)["ending"].is_null() && status(&game)["max_score"] == 5);
    game.send("examine bird");
    assert!(game.outcome() == Some(Outcome::Win) && status(&game)["ending"] == "song");
    game.restore(&save).unwrap();
    assert_eq!(status(&game)["ending"], "home");
}

#[test]
fn the_solver_says_which_endings_can_be_reached() {
    let (world, mut options) = (world(PIER), SolveOptions::default());
    let solution = world.solve(&options, || Duration::ZERO).unwrap();
    let answers = solution
        .endings
        .iter()
        .map(|ending| (ending.reachable, ending.walkthrough.len()));
    assert_eq!(
        Vec::from_iter(answers),
        [(Some(true), 1), (Some(true), 2), (Some(false), 0)]
    );
    options.ending = Some("home".into());
    options.goal = Some("score == 5".into());
    let solution = world.solve(&options, || Duration::ZERO).unwrap();
    assert_eq!(solution.verdict, Verdict::Winnable);
    assert_eq!(solution.walkthrough, ["take bird", "go out"]);
    options.ending = Some("hone".into());
    let error = world.solve(&options, || Duration::ZERO).unwrap_err();
    assert!(
        error.to_string().contains("did you mean `home`?"),
        "{error}"
    );
}
