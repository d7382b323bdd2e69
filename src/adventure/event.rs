//! What happens in a turn, as data.

use super::{Action, Blow, Trigger, View};
use crate::lang::catalogue::Message;
use crate::world::logic::{Condition, Ending, Text};
use crate::world::{Feature, RoomId, RuleId, ThingId, Verb};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Event<'w> {
    /// A verb did its work. The report, if there is one, takes the action's things as its values.
    Did {
        action: Action,
        report: Option<&'static Message>,
    },
    Refused {
        action: Action,
        refusal: Refusal<'w>,
    },
    /// An action that only a rule can give a meaning was done, and none ran.
    CameToNothing,
    /// The author's own words.
    Said(&'w Text),
    RuleRan(RuleId),
    /// The `start` rules have made the player ready.
    Began,
    Arrived(RoomId),
    /// The player sees the room, or the darkness in it.
    Described(Occasion),
    /// The room went dark around the player.
    Darkened,
    /// The player sees what they carry.
    TookStock,
    Examined(ThingId),
    /// A command named a feature of the room.
    Noticed(Verb, &'w Feature),
    /// The player sees what is in or on the thing.
    Revealed(ThingId),
    /// The player comes upon things that were hidden.
    Found(&'w [ThingId]),
    /// The player learns what the character can be asked about.
    Greeted(ThingId),
    /// `shown` is whether the room's description is about to say so.
    Woke {
        monster: ThingId,
        shown: bool,
    },
    FightBegan {
        monster: ThingId,
        health: i64,
    },
    Struck {
        monster: ThingId,
        blow: Blow,
    },
    Defeated(ThingId),
    Standoff(ThingId),
    /// A character came along with the player.
    Followed(ThingId),
    /// The player saw a character come or go.
    Walked {
        character: ThingId,
        from: RoomId,
        to: RoomId,
    },
    HealthChanged(i64),
    ScoreChanged(i64),
    Ended {
        ending: Ending,
        cause: Cause,
    },
}

/// Why a room is described.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Occasion {
    /// The player took or dropped something, and has seen the room before.
    Rummaging,
    Other,
}

/// What ended the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Cause {
    Room(RoomId),
    Monster(ThingId),
    Rule(RuleId),
    /// The effects of an exit of this room.
    Exit(RoomId),
}

/// Why an action cannot be done.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Refusal<'w> {
    pub(crate) reason: &'static Message,
    /// The value of the reason's placeholder.
    pub(crate) about: Option<ThingId>,
    /// The author's words, which stand in for the reason.
    pub(crate) wording: Option<&'w Text>,
    /// Whether the attempt makes noise all the same.
    pub(crate) noisy: bool,
}

impl Refusal<'_> {
    #[inline]
    pub(super) fn because(reason: &'static Message) -> Self {
        Refusal {
            reason,
            about: None,
            wording: None,
            noisy: false,
        }
    }

    #[inline]
    pub(super) fn about(thing: ThingId, reason: &'static Message) -> Self {
        Refusal {
            about: Some(thing),
            ..Refusal::because(reason)
        }
    }
}

/// Why something that a turn came to did not happen.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Omission<'a> {
    /// The game is over, or the rule has run too often.
    Barred(RuleId),
    /// A condition of the rule, or of a table among its effects, with how its `chance`s fell.
    Unmet(RuleId, &'a Condition, &'a [bool]),
    /// This rule has taken the action's place, so no other will.
    Replaced(Trigger, RuleId),
}

/// Hears each event as it happens, since text must be worded by the state of that moment.
pub(crate) trait Observer {
    fn notice(&mut self, view: View<'_>, event: Event<'_>);

    /// Called only in a [traced](super::Turn::traced) turn.
    fn notice_omission(&mut self, _view: View<'_>, _omission: Omission<'_>) {}

    /// How much has been said so far.
    fn position(&self) -> usize {
        0
    }

    /// Takes back what was said between two positions.
    fn retract(&mut self, _said: std::ops::Range<usize>) {}

    /// Most events of a game are blows, so one who has no use for them should say so.
    fn wants_blows(&self) -> bool {
        true
    }
}

/// An observer for those who want only the new state.
pub(crate) struct Unobserved;

impl Observer for Unobserved {
    fn notice(&mut self, _: View<'_>, _: Event<'_>) {}

    fn wants_blows(&self) -> bool {
        false
    }
}
