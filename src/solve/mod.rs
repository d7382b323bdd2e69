//! Can an adventure be won, can it always be, and where can a player get stuck?
//!
//! [`puzzle`] prepares a question, and [`inquiry`] puts the methods to work, the cheapest first. Each
//! method may be wrong in one direction, and is believed only in the other:
//!
//! | method | proves | why it can be believed |
//! |---|---|---|
//! | [`relaxed`] | that there is no win from a state | its game allows more than the real one |
//! | [`planner`] | that there is one | it plays the real game, with real dice |
//! | [`forgiving`] | that one win settles every layout and dead end | it accepts only worlds in which every move can be undone or is for the better |
//! | [`exhaustive`] | any of these | it tries everything, and knows where it was cut short |
//! | [`probing`] | that a likely mistake is fatal | `planner` makes it and `relaxed` judges it |
//!
//! All of them leave out what [`relevance`] shows not to matter. None has its own copy of the rules
//! of play, but `relaxed`, `forgiving`, `relevance`, [`moves`] and the thrift of `exhaustive` each
//! assume what the built-in verbs can change, so a new verb or effect must be taught to those.
//!
//! Nothing is reported as playable before [`replay`] has typed it into a real game, and running out
//! of [`budget`] only ever proves less. The tests hold all this against a plain search of random worlds.

mod budget;
mod dead_ends;
mod errands;
mod exhaustive;
mod fights;
mod forgiving;

mod grouped;
mod inquiry;
mod layouts;
mod loot;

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

pub(crate) use budget::Budget;
use puzzle::Puzzle;

use crate::parser::Prefer;
use crate::world::logic::Condition;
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
    pub(crate) spelling: Prefer,
    pub(crate) budget: Budget<'a>,
}

/// Whether an adventure can be won.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Verdict {
    /// A walkthrough wins, and no layout was shown to be lost.
    Winnable,
    /// A walkthrough wins, and some other layout cannot be won.
    Sometimes,
    /// No commands and no dice win.
    Unwinnable,
    /// Neither a win was found, nor a proof that there is none.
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
    pub(crate) limit: Limit,
    /// Where to look, if no win was found and nothing was shown to be in the way.
    pub(crate) suspects: Option<String>,
}

/// What kept the exhaustive search from trying everything, if anything did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Limit {
    #[default]
    Time,
    Memory,
    /// The world has so many situations that no budget is likely to do.
    Size,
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
    match Puzzle::new(question) {
        Some(puzzle) => inquiry::Inquiry::new(&puzzle).conclude(),
        None if question.budget.is_spent() => Solution::default(),
        None => Solution {
            limit: Limit::Memory,
            ..Solution::default()
        },
    }
}
