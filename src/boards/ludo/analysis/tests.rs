//! The exact means against known figures, a slow second method, and the game itself.

use super::*;
use crate::simulate::statistics::Tally;
use crate::world::Movement::{self, PerDie, Summed};

#[test]
fn the_exact_means_are_the_known_ones() {
    let lengths = [1, 2, 3, 4, 5, 6, 7, 10, 20, 40];
    let per_die = "10.166667 10.861111 11.367413 13.777647 18.539686";
    let summed = "12.200000 12.200000 12.832687 15.292306 20.056948";
    for (movement, flat, rising) in [
        (PerDie, "10.000000 ", per_die),
        (Summed, "11.000000 ", summed),
    ] {
        let means = exact_means(movement, 6, 40);
        let shown = lengths.map(|length| format!("{:.6}", means[length - 1]));
        assert_eq!(shown.join(" "), flat.repeat(5) + rising);
    }
}

/// Follows the chance of every position and unspent sum, die by die, until none is left.
fn mean_by_following_chances(movement: Movement, sides: usize, length: usize) -> f64 {
    let home = length + 1;
    let mut chances = vec![vec![0.0; home + 1]; home];
    chances[0][0] = 1.0;
    let mut mean = 0.0;
    while chances.iter().flatten().sum::<f64>() > 1e-13 {
        let mut next = vec![vec![0.0; home + 1]; home];
        for (position, by_sum) in chances.iter().enumerate() {
            for (sum, chance) in by_sum.iter().enumerate() {
                for face in 1..=sides {
                    let (position, sum) = match (position, face == sides) {
                        (0, is_highest) => (usize::from(is_highest), 0),
                        (_, true) if movement == Summed => (position, (sum + face).min(home)),
                        _ if position + sum + face > home => (position, 0),
                        _ => (position + sum + face, 0),
                    };
                    if face < sides || position == home {
                        mean += chance / sides as f64;
                    }
                    if position < home {
                        next[position][sum] += chance / sides as f64;
                    }
                }
            }
        }
        chances = next;
    }
    mean
}

#[test]
fn the_exact_means_agree_with_a_slow_method_for_other_dice() {
    for movement in [PerDie, Summed] {
        for sides in [2, 3, 4, 7] {
            for (length, mean) in (1..).zip(exact_means(movement, sides, 15)) {
                let slow = mean_by_following_chances(movement, sides as usize, length);
                assert!((mean - slow).abs() < 1e-8, "{movement:?} {sides} {length}");
            }
        }
    }
}

#[test]
fn the_longest_board_keeps_the_slope_of_the_mean_turn() {
    for movement in [PerDie, Summed] {
        for sides in [2, 6, 20, 1000] {
            let means = exact_means(movement, sides, 100_000);
            let sides = f64::from(sides);
            let mean_turn = (sides + 1.0) / 2.0 * sides / (sides - 1.0);
            let rise = means[99_999] - means[49_999];
            assert!(
                (rise - 50_000.0 / mean_turn).abs() < 2e-7,
                "{sides}: {rise}"
            );
        }
    }
}

#[test]
fn simulated_games_agree_with_the_exact_means() {
    for movement in [PerDie, Summed] {
        for (sides, length) in [(6, 1), (6, 6), (6, 7), (6, 40), (2, 1), (2, 8), (12, 30)] {
            let settings = LudoSettings {
                length,
                movement,
                sides,
                games: 10_000,
                max_length: None,
            };
            let mut tally = Tally::default();
            play_games(&settings, settings.games, Dice::new(3), |turns| {
                tally.add(turns.into());
            });
            let exact = exact_means(movement, sides, length)[length as usize - 1];
            // The whole width of the interval is about four standard errors.
            let interval = tally.interval().unwrap();
            let is_close = (tally.mean() - exact).abs() < interval.high - interval.low;
            assert!(is_close, "{settings:?}: {} for {exact}", tally.mean());
        }
    }
}
