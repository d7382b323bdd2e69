//! The only source of chance.
//!
//! A seed must give the same rolls on every platform and in every release. `rand` promises that
//! for the bits of its generator but not for its range sampling, so bits become rolls here.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use serde::{Deserialize, Serialize};

/// Something that rolls dice: [`Dice`] in a game, a script in a test.
pub(crate) trait Roll {
    /// A uniform number from `low` to `high`, both included. A range of one number uses no chance.
    fn between(&mut self, low: u32, high: u32) -> u32;

    /// One roll of a die with faces from 1 to `sides`.
    #[inline]
    fn die(&mut self, sides: u32) -> u32 {
        self.between(1, sides)
    }

    /// A roll that depends only on the game's seed and on `stream`, and so changes no other roll.
    fn apart(&mut self, _stream: u64, sides: u32) -> u32 {
        self.die(sides)
    }

    /// A uniform index into a list of `length` entries, which must not be empty.
    #[inline]
    fn index(&mut self, length: usize) -> usize {
        self.between(0, (length - 1) as u32) as usize
    }
}

/// Seeded dice.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Dice {
    generator: Xoshiro256PlusPlus,
    seed: u64,
}

/// The generator shows its state only through serde, in this shape.
#[derive(Serialize, Deserialize)]
struct GeneratorState {
    s: [u64; 4],
}

impl Dice {
    pub(crate) fn new(seed: u64) -> Dice {
        Dice {
            generator: Xoshiro256PlusPlus::seed_from_u64(seed),
            seed,
        }
    }

    pub(crate) fn seed(&self) -> u64 {
        self.seed
    }

    /// Sixty-four uniform bits.
    #[inline]
    pub(crate) fn bits(&mut self) -> u64 {
        self.generator.next_u64()
    }

    /// With the seed, the whole state, for a save.
    pub(crate) fn state(&self) -> [u64; 4] {
        serde_json::to_value(&self.generator)
            .and_then(serde_json::from_value::<GeneratorState>)
            .expect("the generator's state is four words")
            .s
    }

    /// The dice that [`Dice::state`] described. No dice have a state of four zeros.
    pub(crate) fn from_state(seed: u64, state: [u64; 4]) -> Option<Dice> {
        let bytes = std::array::from_fn(|index| state[index / 8].to_le_bytes()[index % 8]);
        (state != [0; 4]).then(|| Dice {
            generator: Xoshiro256PlusPlus::from_seed(bytes),
            seed,
        })
    }
}

impl Roll for Dice {
    fn apart(&mut self, stream: u64, sides: u32) -> u32 {
        Dice::new(derived_seed(self.seed, stream)).die(sides)
    }

    /// Lemire's method: scale 32 bits to the range, and draw again in the rare biased cases.
    #[inline]
    fn between(&mut self, low: u32, high: u32) -> u32 {
        if low >= high {
            return low;
        }
        let span = u64::from(high - low) + 1;
        loop {
            let scaled = (self.bits() >> 32) * span;
            let fraction = scaled & 0xFFFF_FFFF;
            if fraction >= span || fraction >= (1 << 32) % span {
                return low + (scaled >> 32) as u32;
            }
        }
    }
}

/// The seed of the `index`th of many games, so that a result does not depend on who plays which.
pub(crate) fn derived_seed(seed: u64, index: u64) -> u64 {
    // The finaliser of SplitMix64, twice, so that neighbouring seeds share no games.
    let mix = |mut bits: u64| {
        bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        bits ^ (bits >> 31)
    };
    mix(mix(seed).wrapping_add(index))
}

/// The stream for the `nth` roll that the owner of `id` makes at a moment of the game.
pub(crate) fn stream(id: &str, moment: u64, nth: u64) -> u64 {
    let parts = id.bytes().map(u64::from).chain([moment, nth]);
    parts.fold(0, derived_seed)
}

/// Dice that give the rolls of a list, and fail the test if the list does not fit.
#[cfg(test)]
#[derive(Clone, Debug, Default)]
pub(crate) struct Scripted(std::collections::VecDeque<u32>);

#[cfg(test)]
impl Scripted {
    pub(crate) fn new(rolls: &[u32]) -> Scripted {
        Scripted(rolls.iter().copied().collect())
    }

    pub(crate) fn is_used_up(&self) -> bool {
        self.0.is_empty()
    }
}

#[cfg(test)]
impl Roll for Scripted {
    fn between(&mut self, low: u32, high: u32) -> u32 {
        if low >= high {
            return low;
        }
        let roll = self
            .0
            .pop_front()
            .expect("a die was rolled that the script lacks");
        assert!(
            (low..=high).contains(&roll),
            "{roll} is not in {low}..={high}"
        );
        roll
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rolls_are_pinned() {
        // Worked out apart from this code, from the published SplitMix64 and xoshiro256++.
        let mut dice = Dice::new(42);
        let rolls: Vec<u32> = (0..12).map(|_| dice.die(20)).collect();
        assert_eq!(rolls, [17, 7, 20, 15, 16, 12, 3, 13, 5, 19, 12, 18]);
    }

    #[test]
    fn own_dice_are_pinned() {
        // Worked out apart from this code, as the rolls above were.
        let mut dice = Dice::new(42);
        let rolls = [0, 1, 2, 3].map(|moment| dice.apart(stream("gust", moment, 1), 100));
        assert_eq!(rolls, [84, 70, 49, 17]);
        assert_eq!(dice, Dice::new(42));
    }

    #[test]
    fn every_face_is_about_as_likely() {
        let mut dice = Dice::new(1);
        let mut counts = [0_u32; 6];
        for _ in 0..60_000 {
            counts[dice.die(6) as usize - 1] += 1;
        }
        // Four standard deviations are 365.
        assert!(
            counts.iter().all(|count| count.abs_diff(10_000) < 365),
            "{counts:?}"
        );
    }

    #[test]
    fn the_state_restores_the_dice() {
        let mut dice = Dice::new(7);
        dice.bits();
        assert_eq!(Dice::from_state(7, dice.state()), Some(dice));
        assert_eq!(Dice::from_state(7, [0; 4]), None);
    }
}
