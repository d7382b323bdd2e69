//! Can an adventure be won, can it always be, and where can a player get stuck?
//!
//! [`inquiry`] puts the methods to work, the cheapest first:
//!
//! - [`relevance`] leaves out what cannot matter.
//! - [`relaxed`] proves that something is out of reach, and says why.
//! - [`planner`] finds wins by playing with real dice, following the advice of `relaxed`.
//! - [`forgiving`] proves, from the world's build alone, that no step is ever fatal.
//! - [`graph`] tries everything, for as long as the budget lasts.
//! - [`probing`] looks for dead ends in the likely places when there is too much to try.
//!
//! Nothing is reported as playable before [`replay`] has typed it into a real game.

mod dead_ends;
mod errands;
mod exhaustive;
mod fights;
mod forgiving;
mod graph;
mod inquiry;
mod layouts;
mod loot;
mod luck;
mod moves;
mod numbers;
mod planner;
mod probing;
mod puzzle;
mod relaxed;
mod relevance;
mod replay;
mod run;
mod shape;
mod shortening;
mod snapshot;
mod terrain;
#[cfg(test)]
mod tests;

use puzzle::Puzzle;

use crate::logic::Condition;
use crate::world::{Adventure, Language, World};

pub(crate) struct Question<'a> {
    pub(crate) world: &'a World,
    /// The content of `world`.
    pub(crate) adventure: &'a Adventure,
    /// Only wins in which this holds count.
    pub(crate) goal: Option<&'a Condition>,
    /// Seeds are tried from this one up.
    pub(crate) first_seed: u64,
    /// The language of the commands.
    pub(crate) language: Language,
    pub(crate) budget: Budget<'a>,
}

#[derive(Clone, Copy)]
pub(crate) struct Budget<'a> {
    /// The share of the time that is used up, from 0 to 1 and beyond.
    pub(crate) used: &'a dyn Fn() -> f64,
    pub(crate) bytes: usize,
    /// Whether to go on with a search for dead ends that is plainly too large to finish.
    pub(crate) is_thorough: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Verdict {
    Winnable,
    Sometimes,
    Unwinnable,
    Unknown,
}

/// All that was shown. Each part is proved, and what is missing was not found or not proved.
#[derive(Debug, Default)]
pub(crate) struct Solution {
    pub(crate) walkthrough: Option<Script>,
    /// Whether some dice are proved to win, be it with no seed to show for it.
    pub(crate) has_lucky_win: bool,
    pub(crate) wins_every_layout: bool,
    /// How many layouts were played, and how many of those were won.
    pub(crate) layouts_tried: usize,
    pub(crate) layouts_won: usize,
    pub(crate) losing_layout: Option<LosingLayout>,
    /// Why no layout can be won.
    pub(crate) obstacle: Option<String>,
    pub(crate) dead_ends: Vec<DeadEnd>,
    pub(crate) coverage: Coverage,
    /// How many situations the exhaustive search went through.
    pub(crate) situations: usize,
}

/// Commands, and the seed with which they do what is claimed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Script {
    pub(crate) seed: u64,
    pub(crate) commands: Vec<String>,
}

#[derive(Debug)]
pub(crate) struct LosingLayout {
    /// `None` if the layout is so rare that no seed was found for it.
    pub(crate) seed: Option<u64>,
    pub(crate) reason: String,
}

#[derive(Debug)]
pub(crate) struct DeadEnd {
    pub(crate) script: Script,
    /// The mistake, as in "going `down` from `ledge`".
    pub(crate) mistake: String,
    pub(crate) reason: String,
}

/// How much the search for dead ends covered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Coverage {
    /// There was too much to try.
    #[default]
    Partial,
    /// Everything but being too weak for a fight that cannot be avoided.
    AllButFights,
    /// Everything was tried, but not every way that was found could be shown.
    AllButUnshown,
    Complete,
}

impl Solution {
    pub(crate) fn verdict(&self) -> Verdict {
        match (&self.walkthrough, &self.losing_layout, &self.obstacle) {
            (Some(_), Some(_), _) => Verdict::Sometimes,
            (Some(_), None, _) => Verdict::Winnable,
            (None, _, Some(_)) => Verdict::Unwinnable,
            (None, _, None) => Verdict::Unknown,
        }
    }

    /// Whether what the verdict says is proved of every layout.
    pub(crate) fn holds_for_all_layouts(&self) -> bool {
        match self.verdict() {
            Verdict::Winnable => self.wins_every_layout,
            Verdict::Unwinnable => true,
            Verdict::Sometimes | Verdict::Unknown => false,
        }
    }
}

pub(crate) fn solve(question: &Question<'_>) -> Solution {
    inquiry::Inquiry::new(&Puzzle::new(question)).conclude()
}
