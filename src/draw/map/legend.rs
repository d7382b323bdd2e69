//! The symbols of a map, and what they mean.

use super::labels::tidy;
use super::plan::Spot;
use crate::lang::catalogue::map as says;
use crate::narrate::Voice;
use crate::world::logic::Ending;

/// In the order of a legend.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Symbol {
    Player,
    Start,
    Win,
    Lose,
    Monster,
    Haunted,
    Unreachable,
    OneWay,
    Door,
    Conditional,
    Unexplored,
    Notes,
}

impl Symbol {
    pub(super) fn of_room(room: &Spot) -> impl Iterator<Item = Symbol> {
        let symbols = [
            (room.marks.player, Symbol::Player),
            (room.marks.start, Symbol::Start),
            (room.marks.ending == Some(Ending::Win), Symbol::Win),
            (room.marks.ending == Some(Ending::Lose), Symbol::Lose),
            (room.monster.is_some(), Symbol::Monster),
            (room.marks.haunted, Symbol::Haunted),
            (room.marks.unreachable, Symbol::Unreachable),
        ];
        let symbols = symbols.into_iter();
        symbols.filter_map(|(applies, symbol)| applies.then_some(symbol))
    }

    pub(super) fn in_ascii(self) -> &'static str {
        match self {
            Symbol::Player => "@",
            Symbol::Start => "S",
            Symbol::Win => "W",
            Symbol::Lose => "L",
            Symbol::Monster => "M",
            Symbol::Haunted => "m",
            Symbol::Unreachable => "X",
            Symbol::OneWay => "->",
            Symbol::Door => "#",
            Symbol::Conditional => "~",
            Symbol::Unexplored => "?",
            Symbol::Notes => "*",
        }
    }

    pub(super) fn meaning(self, voice: Voice<'_>) -> String {
        let message = match self {
            Symbol::Player => &says::PLAYER,
            Symbol::Start => &says::START,
            Symbol::Win => &says::WIN,
            Symbol::Lose => &says::LOSE,
            Symbol::Monster => &says::MONSTER,
            Symbol::Haunted => &says::HAUNTED,
            Symbol::Unreachable => &says::UNREACHABLE,
            Symbol::OneWay => &says::ONE_WAY,
            Symbol::Door => &says::DOOR,
            Symbol::Conditional => &says::CONDITIONAL,
            Symbol::Unexplored => &says::UNEXPLORED,
            Symbol::Notes => &says::NOTES,
        };
        tidy(&voice.message(message, &[]))
    }
}
