//! A game as its file has it. Every number in it refers to something that exists.

pub(super) type Item = usize;
pub(super) type Room = usize;

pub(super) const GO: usize = 1;
pub(super) const GET: usize = 10;
pub(super) const DROP: usize = 18;
/// These are the nouns from 1 on, and the order of a room's exits.
pub(super) const DIRECTIONS: [&str; 6] = ["north", "south", "east", "west", "up", "down"];
pub(super) const LAMP: Item = 9;
pub(super) const DARK: usize = 15;
pub(super) const LIGHT_OUT: usize = 16;
/// The range of a counter.
pub(super) const COUNTS: std::ops::RangeInclusive<i64> = -1..=32767;

pub(super) struct Database {
    pub(super) most_carried: usize,
    pub(super) start: Room,
    pub(super) treasures: usize,
    pub(super) treasury: Room,
    /// How many letters of a word count.
    pub(super) letters: usize,
    /// For how many turns the lamp burns. `None` for ever.
    pub(super) light: Option<i64>,
    pub(super) actions: Vec<Action>,
    /// A word that starts with `*` is a synonym of the one before.
    pub(super) verbs: Vec<String>,
    pub(super) nouns: Vec<String>,
    /// The first stands for nowhere, and the last is where the dead go.
    pub(super) rooms: Vec<RoomEntry>,
    pub(super) messages: Vec<String>,
    pub(super) items: Vec<ItemEntry>,
}

pub(super) struct RoomEntry {
    /// 0 where there is none.
    pub(super) exits: [Room; 6],
    pub(super) text: String,
}

pub(super) struct ItemEntry {
    pub(super) name: String,
    /// The noun by which it is picked up and dropped.
    pub(super) word: Option<String>,
    pub(super) start: Place,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Place {
    Offstage,
    Carried,
    In(Room),
    /// In play, but in no room that the game has.
    Elsewhere,
}

pub(super) struct Action {
    pub(super) cue: Cue,
    pub(super) tests: Vec<Test>,
    pub(super) steps: Vec<Step>,
    pub(super) comment: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cue {
    /// A verb, and a noun or 0 for any.
    Command(usize, usize),
    /// Each turn, so many times in a hundred.
    Chance(usize),
    /// When the last action before it that has another cue has said [`Step::Continue`].
    Continued,
}

/// Each but the last two with whether it is to hold or to fail.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Test {
    Carried(Item, bool),
    LiesHere(Item, bool),
    Present(Item, bool),
    InPlay(Item, bool),
    AtStart(Item, bool),
    PlayerIn(Room, bool),
    Flag(usize, bool),
    CarriesAny(bool),
    CounterAbove(i64, bool),
    CounterIs(i64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Step {
    Say(usize),
    SayCounter,
    SayNoun,
    NewLine,
    /// Unless the player carries too much.
    Get(Item),
    Drop(Item),
    Put(Item, Place),
    PutWith(Item, Item),
    Swap(Item, Item),
    GoTo(Room),
    /// Exchanges the player's room with a saved one.
    SwapRoom(Option<usize>),
    SetFlag(usize, bool),
    SetCounter(i64),
    AddToCounter(i64),
    SwapCounter(usize),
    RefillLamp,
    Die,
    GameOver,
    Look,
    Score,
    Inventory,
    Save,
    Continue,
}

impl Database {
    pub(super) fn steps(&self) -> impl Iterator<Item = Step> {
        self.actions.iter().flat_map(|it| it.steps.iter().copied())
    }

    pub(super) fn tests(&self) -> impl Iterator<Item = Test> {
        self.actions.iter().flat_map(|it| it.tests.iter().copied())
    }

    pub(super) fn names_item(&self, item: Item) -> bool {
        let is_tested = |test| {
            matches!(test, Test::Carried(it, _) | Test::LiesHere(it, _) | Test::Present(it, _)
                | Test::InPlay(it, _) | Test::AtStart(it, _) if it == item)
        };
        let is_moved = |step| match step {
            Step::Get(it) | Step::Drop(it) | Step::Put(it, _) => it == item,
            Step::PutWith(one, other) | Step::Swap(one, other) => one == item || other == item,
            Step::RefillLamp => item == LAMP,
            _ => false,
        };
        self.tests().any(is_tested) || self.steps().any(is_moved)
    }

    /// A game that never asks whether the light is out counts on its lamp to vanish then.
    pub(super) fn does_lamp_vanish(&self) -> bool {
        !(self.tests()).any(|test| matches!(test, Test::Flag(LIGHT_OUT, _)))
    }
}

impl ItemEntry {
    /// As the entries are that only pad the list.
    pub(super) fn is_blank(&self) -> bool {
        matches!(self.name.trim(), "" | ".")
    }

    pub(super) fn is_treasure(&self) -> bool {
        self.name.starts_with('*')
    }
}
