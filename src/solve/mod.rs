//! Can an adventure be won, can it always be, and where can a player get stuck?
//!
//! The world is lowered to a [task](crate::task), and every method reads only that. Each may be
//! wrong in one direction, and is believed only in the other:
//!
//! | method | proves | why it can be believed |
//! |---|---|---|
//! | [`search`] | that there is a win | it follows the dice of a real seed |
//! | [`relaxation`] | that there is none | it allows more than the game does |
//! | [`prove::risks`] | that an operator is never a mistake | it can be undone, or is for the better |
//! | [`prove::StateSpace`] | any of these | it holds every state, as a decision diagram |
//!
//! [`portfolio`] puts them to work, the cheapest first, and [`explain`] words what they find.
//! Nothing is reported as playable before [`replay`] has typed it into a real game, and running out
//! of [`budget`] only ever proves less. `docs/solver.md` has the method in full.

mod budget;
mod errands;
mod explain;
mod loot;
mod model;
mod portfolio;
mod prove;
mod relaxation;
mod replay;
mod search;
#[cfg(test)]
mod tests;

pub(crate) use budget::{Budget, Job, Limit, SideBySide};
pub(crate) use explain::Culprit;
pub(crate) use portfolio::solve;

use crate::parser::Prefer;
use crate::world::logic::Condition;
use crate::world::{Adventure, Language, World};

pub(crate) struct Question<'a> {
    pub(crate) world: &'a World,
    /// The content of `world`.
    pub(crate) adventure: &'a Adventure,
    /// Only wins in which this holds count.
    pub(crate) goal: Option<&'a Condition>,
    /// If there is one, it alone counts as a win, even if it loses the game.
    pub(crate) ending: Option<crate::world::EndingId>,
    /// Whether a win settles it, with nothing said of dead ends or of other layouts.
    pub(crate) is_for_a_win: bool,
    /// Seeds are tried from this one up.
    pub(crate) first_seed: u64,
    /// What somebody has typed with the first seed: a win to go along, or a game to judge.
    pub(crate) from: Option<&'a [String]>,
    /// The game that `from` is typed into, if not a new one. Its world is `world`.
    pub(crate) begun: Option<&'a crate::game::Game>,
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
    /// Why no layout can be won or, with a `standing`, why that game cannot.
    pub(crate) obstacle: Option<Reason>,
    pub(crate) dead_ends: Vec<DeadEnd>,
    pub(crate) coverage: Coverage,
    /// How many situations a proof covered.
    pub(crate) situations: f64,
    /// How many were tried along the walkthrough, for want of a proof.
    pub(crate) situations_probed: usize,
    pub(crate) limit: Limit,
    /// If the given commands stop short of a win, the answer is about where they stop.
    pub(crate) standing: Option<Standing>,
    /// Those of the given commands that made no sense to the game, counted from 1.
    pub(crate) not_understood: Vec<usize>,
}

/// Commands, and the seed with which they do what is claimed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Script {
    pub(crate) seed: u64,
    pub(crate) commands: Vec<String>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Reason {
    pub(crate) sentence: String,
    /// With its name, as in "the rule `greed`".
    pub(crate) culprit: Option<(Culprit, String)>,
}

#[derive(Debug)]
pub(crate) struct LosingLayout {
    /// `None` if the layout is so rare that no seed was found for it.
    pub(crate) seed: Option<u64>,
    pub(crate) reason: Reason,
}

#[derive(Debug)]
pub(crate) struct DeadEnd {
    pub(crate) script: Script,
    /// The mistake, as in "going `down` from `ledge`".
    pub(crate) mistake: String,
    pub(crate) reason: Reason,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Standing {
    /// How many commands were given.
    pub(crate) commands: usize,
    /// After how many of them a win is proved possible at the latest, and impossible at the earliest.
    pub(crate) last_winnable: Option<usize>,
    pub(crate) first_lost: Option<usize>,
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
            Verdict::Unwinnable => self.standing.is_none(),
            Verdict::Sometimes | Verdict::Unknown => false,
        }
    }
}
