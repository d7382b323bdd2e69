//! Games with scripted dice, and the lines that they print.

use super::Session;
use crate::dice::Scripted;
use crate::narrate::{Output, Voice};
use crate::world::Movement::{self, PerDie, Summed};
use crate::world::{Language, LudoSettings, World};

/// Plays until the dice are used up. `turns` holds the dice of each turn.
fn told(movement: Movement, length: u32, turns: &[&[u32]], columns: Option<usize>) -> String {
    let settings = LudoSettings {
        length,
        movement,
        sides: 6,
        games: 1,
        max_length: None,
    };
    let mut session = Session::new(&settings, Scripted::new(&turns.concat()), columns);
    let (world, mut output) = (World::bundled("ludo").unwrap(), Output::default());
    for turn in turns {
        session.play_turn();
        assert_eq!(session.faces(), *turn);
        session.describe_turn(Voice::new(&world.about, Language::of("cs")), &mut output);
    }
    output.text().to_owned()
}

#[test]
fn the_sample_game() {
    for movement in [PerDie, Summed] {
        assert_eq!(
            told(movement, 3, &[&[5], &[6, 1], &[4], &[2]], None),
            "5 *-...-F\n7 S-.*.-F\n4 S-.*.-F\n2 S-...-*\nPočet tahů: 4\n"
        );
    }
}

#[test]
fn a_six_that_reaches_home_is_not_rolled_again() {
    let game = told(PerDie, 6, &[&[6, 6]], None);
    assert_eq!(game, "12 S-......-*\nPočet tahů: 1\n");
}

#[test]
fn a_six_that_passes_home_is_rolled_again() {
    assert_eq!(told(PerDie, 3, &[&[6, 6, 2]], None), "14 S-..*-F\n");
}

#[test]
fn a_sum_that_passes_home_leaves_the_piece_entered() {
    assert_eq!(
        told(Summed, 6, &[&[6, 6, 2], &[6, 1], &[5], &[1]], None),
        "14 S-*.....-F\n7 S-*.....-F\n5 S-.....*-F\n1 S-......-*\nPočet tahů: 4\n"
    );
}

#[test]
fn a_sum_moves_once() {
    let game = told(Summed, 14, &[&[6, 1], &[6, 6, 1]], None);
    assert_eq!(
        game,
        "7 S-.*............-F\n13 S-..............-*\nPočet tahů: 2\n"
    );
}

#[test]
fn a_screen_shows_the_fields_around_the_piece() {
    let long_turn = [[6; 13].as_slice(), &[2]].concat();
    let turns: [&[u32]; 4] = [&[1], &[6, 2], &[6, 6, 5], &long_turn];
    let lines = [
        " 1 *-.........(91)-F",
        " 8 S-..*......(91)-F",
        "17 S-(15)....*....(76)-F",
        "80 S-(91)........*-F",
    ];
    assert!(told(PerDie, 100, &turns, Some(20)).lines().eq(lines));
}
