//! A kinder game in which nothing that was once true is ever lost.
//!
//! Whatever real play can bring about can be brought about here, so what is out of reach here is
//! proved to be out of reach. The converse does not hold: what is within reach is only advice.
//!
//! - [`build`] turns the world into a net of facts, each of which holds once any, or all, of its
//!   inputs hold. Soundness rests on it alone: a fact must have an input for *every* way in which
//!   play can make it true. Where that is hard to tell, the fact is taken to hold.
//! - [`outlook`] spreads through the net from what holds in one state, and [`amounts`] does the same
//!   for comparisons of numbers.
//! - [`plan`] reads off what to do next, and [`obstacle`] what stands in the way.

mod amounts;
mod build;

mod obstacle;
mod outlook;
mod plan;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

pub(super) use outlook::{Moment, Outlook};
pub(super) use plan::Plan;

use super::grouped::Grouped;
use super::shape::Shape;
use crate::adventure::Action;
use crate::world::logic::{Condition, Number};
use crate::world::{Area, Arena, DirectionId, Id, RegionId, RoomId, RuleId, ThingId, Verb};

/// A position in the net.
pub(super) type Node = u32;

const ALWAYS: Node = 0;
const NEVER: Node = 1;
const FIRST_ROOM: Node = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Fact {
    /// A mere `and` or `or`.
    Link,
    /// The `start` rules have yet to run.
    Starting,
    Win,
    /// The player arrives there.
    At(RoomId),
    /// The player lives to act there.
    Stays(RoomId),
    Lit(RoomId),
    /// The player is where the thing is, be it dark or the thing shut away.
    Near(ThingId),
    Seen(ThingId),
    /// The thing, or something that holds it, may have moved.
    Stirred(ThingId),
    /// The bag is large enough for the thing.
    Fits(ThingId),
    /// The bag is large enough for an entry of [`Net::loads`].
    FitTogether(u32),
    /// A rule has taken the door out of its exits.
    Gone(ThingId),
    Passable(ThingId),
    /// The key of this lock is at hand.
    KeyFor(ThingId),
    Crossed(RoomId, DirectionId),
    Unspent(RuleId),
    Fired(RuleId),
    /// The `instead` rule lets an action through.
    Avoided(RuleId),
    /// An entry of [`Net::tests`].
    Test(u32),
}

struct Gate {
    fact: Fact,
    needs_all: bool,
    /// Whether it is there only so that nothing possible is missed. It is tried last.
    is_far_fetched: bool,
    inputs: SmallVec<[Node; 4]>,
    errand: Option<Box<Errand>>,
}

/// What the player has to do to make a fact true.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Errand {
    pub(super) deed: Deed,
    /// Where, if the things that the deed names do not settle that.
    pub(super) venue: Option<Area>,
    /// The rule that it should set off.
    pub(super) rule: Option<RuleId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Deed {
    Do(Shape),
    Arrive,
    Defeat(ThingId),
}

impl Errand {
    pub(super) fn action(shape: impl Into<Shape>, venue: Option<Area>) -> Errand {
        Errand {
            deed: Deed::Do(shape.into()),
            venue,
            rule: None,
        }
    }

    fn arrival(venue: Option<Area>) -> Errand {
        Errand {
            deed: Deed::Arrive,
            venue,
            rule: None,
        }
    }

    fn waiting() -> Errand {
        Errand::action(Action::bare(Verb::WAIT), None)
    }

    /// The first thing of the deed, if it has one of these verbs.
    pub(super) fn handles(&self, verbs: &[Verb]) -> Option<ThingId> {
        match self.deed {
            Deed::Do(shape) if shape.verb.is_some_and(|verb| verbs.contains(&verb)) => {
                shape.thing()
            }
            _ => None,
        }
    }
}

/// The facts that depend on where a thing is.
#[derive(Clone, Copy)]
struct ThingNodes {
    near: Node,
    seen: Node,
    carried: Node,
    stirred: Node,
    /// What is in it can be seen.
    shows: Node,
    /// It is near and not shut away, though it may be in the dark.
    uncovered: Node,
    /// What is in it is not shut away.
    uncovers: Node,
}

#[derive(Clone, Copy)]
struct RegionNodes {
    at_any: Node,
    any_lit: Node,
    all_lit: Node,
}

pub(super) struct Net {
    gates: Vec<Gate>,
    /// The gates that each node is an input of.
    outputs: Grouped<Node>,
    /// A test with no `and`, `or` or `not` in it, the value that it should have, and its node.
    tests: Vec<(Condition, bool, Node)>,
    /// The nodes that a state may make true from the outset, other than tests.
    givens: Vec<Node>,
    things: Arena<ThingId, Option<ThingNodes>>,
    regions: FxHashMap<RegionId, RegionNodes>,
    stays: Arena<RoomId, Node>,
    lit: Arena<RoomId, Node>,
    fired: Arena<RuleId, Node>,
    /// Things that something needs in the bag all at once.
    loads: Vec<Vec<ThingId>>,
    /// In the order of their nodes.
    comparisons: Vec<amounts::Inequality>,
    changes: FxHashMap<Number, Vec<amounts::Change>>,
    /// Whether a rule or a container can move things that the rule does not name.
    has_travelling_holders: bool,
    /// What makes a fight easier, other than a weapon: armour worn, and healing things carried.
    comforts: Vec<Node>,
    pub(super) goal: Node,
}

impl Net {
    pub(super) fn arrival_in(room: RoomId) -> Node {
        FIRST_ROOM + room.index() as Node
    }

    pub(super) fn running_of(&self, rule: RuleId) -> Node {
        self.fired[rule]
    }

    pub(super) fn carrying_of(&self, thing: ThingId) -> Node {
        self.things[thing].map_or(NEVER, |nodes| nodes.carried)
    }

    pub(super) fn sight_of(&self, thing: ThingId) -> Node {
        self.things[thing].map_or(ALWAYS, |nodes| nodes.seen)
    }

    pub(super) fn is_comparison(&self, node: Node) -> bool {
        self.inequality_at(node).is_some()
    }

    pub(super) fn size(&self) -> usize {
        self.gates.len() + self.outputs.total()
    }

    fn gate(&self, node: Node) -> &Gate {
        &self.gates[node as usize]
    }

    fn outputs_of(&self, node: Node) -> &[Node] {
        self.outputs.list(node as usize)
    }

    fn inequality_at(&self, node: Node) -> Option<&amounts::Inequality> {
        let found = self
            .comparisons
            .binary_search_by_key(&node, |inequality| inequality.node);
        Some(&self.comparisons[found.ok()?])
    }
}
