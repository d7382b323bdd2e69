//! Tests that can never hold.
//!
//! Every effect is taken to be possible at any time, so every warning is true. What another warning
//! already explains, such as a variable that is never set, is left to that one.

use std::ops::RangeInclusive;

use rustc_hash::{FxHashMap, FxHashSet};

use super::things::holders;
use super::*;
use crate::check::checker::Setting;
use crate::check::parse::Parser;
use crate::diagnostic::{Quoted, Span};
use crate::world::logic::{
    Comparison, Condition, Counter, Latching, Number, Operand, Property, Term,
};
use crate::world::{
    Arena, Edition, Owner, Placement, RegionId, RoomId, Storage, Stored, ThingId, VariableId,
};

/// The values that a number can have. Far wider than the numbers themselves, so that sums fit.
type Values = RangeInclusive<i128>;

const ANY: Values = i64::MIN as i128..=i64::MAX as i128;

impl Checker<'_> {
    pub(super) fn lint_conditions(&mut self, adventure: &Adventure) {
        if self.claims.is_empty() {
            return;
        }
        let possible = Possible::in_world(adventure);
        for claim in std::mem::take(&mut self.claims) {
            let mut first: Option<(Span, Cause)> = None;
            let mut onlooker = |condition: &Condition, span| {
                if first.is_none() {
                    first = possible
                        .obstacle(condition, claim.setting)
                        .map(|cause| (span, cause));
                }
            };
            let mut parser =
                Parser::new(claim.string.text, &self.ids, Code::NeverTrue, self.edition);
            parser.onlooker = Some(&mut onlooker);
            let _ = match claim.setting {
                Setting::Effect => parser.effect(None).map(drop),
                Setting::Rule | Setting::Other => parser.condition(true).map(drop),
            };
            let Some((span, (reason, help))) = first else {
                continue;
            };
            let test = Quoted(&claim.string.text[span.range()]);
            let span = claim.string.node.span_within(span.range());
            let message = format!("{test} is never true: {reason}");
            self.owner = claim.owner;
            self.report(Problem::new(Code::NeverTrue, span, message).help(help));
        }
        self.owner = None;
    }
}

/// What the player and the effects can bring about.
struct Possible<'a> {
    world: &'a Adventure,
    /// What some effect moves, and what some effect locks. `noun` stands for everything.
    moved: FxHashSet<Operand>,
    locked: FxHashSet<Operand>,
    /// Only for the variables that some effect sets.
    values: FxHashMap<VariableId, Values>,
    has_dark_room: Arena<RegionId, bool>,
}

impl<'a> Possible<'a> {
    fn in_world(world: &'a Adventure) -> Possible<'a> {
        let can_be_dark = |&room: &RoomId| world.rooms[room].dark.is_some();
        let mut possible = Possible {
            world,
            moved: FxHashSet::default(),
            locked: FxHashSet::default(),
            values: FxHashMap::default(),
            has_dark_room: (world.regions).map(|region| region.rooms.iter().any(can_be_dark)),
        };
        (possible.moved).extend(
            world
                .movers
                .iter()
                .map(|mover| Operand::Thing(mover.character)),
        );
        world.effects().for_each(|effect| possible.add(effect));
        possible
    }

    fn add(&mut self, effect: &Effect) {
        match effect {
            Effect::Move(moved, _) => _ = self.moved.insert(*moved),
            Effect::Swap(one, other) => self.moved.extend([one, other]),
            Effect::Latch(Latching::Lock, locked) => _ = self.locked.insert(*locked),
            Effect::SetFlag(flag, Condition::Constant(value)) => {
                self.widen(*flag, only((*value).into()))
            }
            Effect::SetFlag(flag, _) => self.widen(*flag, 0..=1),
            Effect::Set(variable, sum) => self.widen(*variable, constant(sum).map_or(ANY, only)),
            Effect::Add(Counter::Variable(variable), sum) => {
                let values = match constant(sum) {
                    Some(1..) => only(*ANY.end()),
                    Some(..=-1) => only(*ANY.start()),
                    Some(0) | None => ANY,
                };
                self.widen(*variable, values)
            }
            Effect::Add(Counter::Health | Counter::Score, _)
            | Effect::Latch(Latching::Open | Latching::Close | Latching::Unlock, _)
            | Effect::SetProperty(..)
            | Effect::Remove(_)
            | Effect::RemoveSome(..)
            | Effect::Try(..)
            | Effect::Branch(_)
            | Effect::Wake(_)
            | Effect::Show(_)
            | Effect::EndWith(_)
            | Effect::End(_) => {}
        }
    }

    fn widen(&mut self, variable: VariableId, more: Values) {
        let declared = &self.world.variables[variable];
        let [least, most] = [more.start(), more.end()].map(|&end| declared.nearest(end).into());
        let (initial, more) = (only(declared.initial.into()), least..=most);
        let values = self.values.entry(variable).or_insert(initial);
        *values = *values.start().min(more.start())..=*values.end().max(more.end());
    }

    /// Why a test, or an `and` of tests, can never hold. A plain `false` is meant.
    fn obstacle(&self, condition: &Condition, setting: Setting) -> Option<Cause> {
        match condition {
            Condition::Flag(flag) => (*self.values.get(flag)? == only(0)).then(|| {
                let help = "set it to `true` in the `do` of a rule";
                ("effects only ever set it to `false`".to_owned(), help)
            }),
            Condition::Compare(left, comparison, right) => {
                let [left, right] = [left, right].map(|sum| self.sum(sum, setting));
                (!can_hold(&left, *comparison, &right)).then(|| {
                    let help = "check the number, and the effects that change it";
                    ("nothing makes these numbers compare so".to_owned(), help)
                })
            }
            Condition::In(inner, outer) => self.never_in(*inner, *outer),
            Condition::Is(operand, property) => self.never_has(*operand, *property),
            Condition::Chance(0) => {
                Some(("no roll succeeds".to_owned(), "use a number from 1 to 100"))
            }
            Condition::All(parts) => self.contradict(parts).then(|| {
                let help = "if any one of them is enough, join them with `or`";
                ("these cannot all hold at once".to_owned(), help)
            }),
            Condition::Constant(_)
            | Condition::Not(_)
            | Condition::Any(_)
            | Condition::Same(..)
            | Condition::Chance(_) => None,
        }
    }

    fn sum(&self, terms: &[Term], setting: Setting) -> Values {
        terms.iter().fold(only(0), |sum, term| {
            let (least, most) = self.number(term.number, setting).into_inner();
            match term.negative {
                true => sum.start() - most..=sum.end() - least,
                false => sum.start() + least..=sum.end() + most,
            }
        })
    }

    fn number(&self, number: Number, setting: Setting) -> Values {
        let full_health = self.world.player.health.max.into();
        match number {
            Number::Literal(value) => only(value.into()),
            Number::Variable(variable) => self.values.get(&variable).cloned().unwrap_or(ANY),
            // No rule runs after the player's death, but a text may be shown.
            Number::Health if setting == Setting::Rule => 1..=full_health,
            Number::Health => *ANY.start()..=full_health,
            Number::Turns | Number::Typed => 0..=*ANY.end(),
            Number::Score | Number::Of(..) => ANY,
            Number::Count(..) => 0..=self.world.things.len() as i128,
        }
    }

    fn never_in(&self, inner: Operand, outer: Operand) -> Option<Cause> {
        let world = self.world;
        let is_holder = matches!(
            outer,
            Operand::Thing(_) | Operand::Player | Operand::Noun | Operand::Second | Operand::Actor
        );
        let (reason, help) = match (inner, outer) {
            (Operand::Player, Operand::Thing(seat)) if self.may_seat_player(seat) => return None,
            (Operand::Player, Operand::Noun | Operand::Second)
                if !world.index().seats.is_empty() =>
            {
                return None;
            }
            (Operand::Player, Operand::Thing(_)) if world.edition == Edition::Two => (
                "the thing is not `enterable`",
                "set `enterable` to true on it, or put the thing first, as in `key in player`",
            ),
            (Operand::Thing(part), Operand::Thing(whole))
                if world.things[part].is_part_of(whole) && !includes(&self.moved, part) =>
            {
                (
                    "a part is not in its whole",
                    "ask where the whole is, since the part goes with it",
                )
            }
            (Operand::Player | Operand::Here | Operand::Room(_), _) if is_holder => (
                "the player and the rooms are never inside anything but a room or a region",
                "put the thing first, as in `key in player` or `key in here`",
            ),
            (Operand::Room(room), _) if !self.may_enclose(outer, room) => (
                "a room is only in itself and in the regions that list it",
                "to ask where the player is, write `player in ROOM`",
            ),
            (_, Operand::Thing(holder)) if !world.things[holder].can_hold() => {
                let reason = format!("{} holds nothing", Quoted(&world.things[holder].id));
                return Some((
                    reason,
                    "make it an item with `container` or `surface` set to true",
                ));
            }
            (Operand::Thing(_), _) if inner == outer => {
                ("nothing is inside itself", "name another thing")
            }
            (Operand::Thing(thing), _) if is_holder && world.things[thing].monster().is_some() => {
                ("a monster is only ever in a room", "name a room, or `here`")
            }
            (Operand::Thing(thing), _) if self.stays_out_of(thing, outer) => (
                "the thing cannot be taken, and no effect moves it",
                "let it be taken, move it with an effect, or ask about the place where it is",
            ),
            _ => return None,
        };
        Some((reason.to_owned(), help))
    }

    /// A table counts, since a chair may be put on it.
    fn may_seat_player(&self, id: ThingId) -> bool {
        let thing = &self.world.things[id];
        thing.enterable
            || (thing.storage == Some(Storage::Surface) && !self.world.index().seats.is_empty())
    }

    fn may_enclose(&self, outer: Operand, room: RoomId) -> bool {
        match outer {
            Operand::Room(other) => other == room,
            Operand::Region(region) => self.world.regions[region].contains(room),
            Operand::Player | Operand::Thing(_) => false,
            Operand::Here
            | Operand::Noun
            | Operand::Second
            | Operand::Actor
            | Operand::RoomOf(_) => true,
        }
    }

    /// Whether the thing stays where it starts, and that is not in `outer`.
    fn stays_out_of(&self, thing: ThingId, outer: Operand) -> bool {
        let world = self.world;
        let mut outermost = thing;
        for each in holders(world, thing) {
            let drops_it = each != thing && world.things[each].monster().is_some();
            let may_move = world.things[each].can_be_moved_about() || includes(&self.moved, each);
            if may_move || drops_it || outer == Operand::Thing(each) {
                return false;
            }
            outermost = each;
        }
        match (world.things[outermost].at, outer) {
            (Placement::Room(room), _) => !self.may_enclose(outer, room),
            (Placement::Random(region) | Placement::Spread(region), Operand::Room(room)) => {
                !world.regions[region].contains(room)
            }
            (Placement::Random(_) | Placement::Spread(_), Operand::Player) => true,
            (Placement::Offstage, _) => false,
            _ => matches!(outer, Operand::Thing(_)),
        }
    }

    fn never_has(&self, operand: Operand, property: Property) -> Option<Cause> {
        let never_dark = ("no `dark` makes it so", "give the room `dark`");
        let (reason, help) = match (operand, property) {
            (Operand::Room(room), Property::Dark) if self.world.rooms[room].dark.is_none() => {
                never_dark
            }
            (Operand::Region(region), Property::Dark) if !self.has_dark_room[region] => never_dark,
            (Operand::Thing(thing), Property::Locked) if !self.can_be_locked(thing) => (
                "it does not start locked, has no key, and no effect locks it",
                "give it `locked` or a `key`; for one that is only shut, test `is open`",
            ),
            (_, Property::Has(property))
                if matches!(operand, Operand::Thing(_) | Operand::Room(_))
                    && self.world.owners(operand).into_iter().all(|owner: Owner| {
                        self.world.property(property, owner) == Stored::Constant(0)
                    }) =>
            {
                (
                    "it does not start so, and no effect changes that",
                    "give it the key or the property, or set the property with `now`",
                )
            }
            _ => return None,
        };
        Some((reason.to_owned(), help))
    }

    fn can_be_locked(&self, thing: ThingId) -> bool {
        let lid = self.world.things[thing].lid;
        lid.is_some_and(|lid| lid.locked || lid.key.is_some()) || includes(&self.locked, thing)
    }

    /// Whether two of the tests exclude each other.
    fn contradict(&self, parts: &[Condition]) -> bool {
        let mut truths: FxHashMap<&Condition, bool> = FxHashMap::default();
        let mut rooms: FxHashMap<Operand, RoomId> = FxHashMap::default();
        let mut numbers: FxHashMap<Number, Values> = FxHashMap::default();
        parts.iter().any(|part| {
            let (test, truth) = match part {
                Condition::Not(test) => (&**test, false),
                test => (test, true),
            };
            let clashes = match *test {
                Condition::In(inner, Operand::Room(room))
                    if truth && self.is_in_one_room(inner) =>
                {
                    *rooms.entry(inner).or_insert(room) != room
                }
                Condition::Is(lid, Property::Open) if truth => {
                    truths.get(&Condition::Is(lid, Property::Locked)) == Some(&true)
                }
                Condition::Is(lid, Property::Locked) if truth => {
                    truths.get(&Condition::Is(lid, Property::Open)) == Some(&true)
                }
                Condition::Compare(ref left, comparison, ref right) if truth => {
                    bound(left, comparison, right).is_some_and(|(number, allowed)| {
                        let values = numbers.entry(number).or_insert(ANY);
                        *values =
                            *values.start().max(allowed.start())..=*values.end().min(allowed.end());
                        values.is_empty()
                    })
                }
                Condition::Flag(_)
                | Condition::In(..)
                | Condition::Is(..)
                | Condition::Compare(..) => false,
                // These may roll dice, which fall differently each time.
                _ => return false,
            };
            clashes || *truths.entry(test).or_insert(truth) != truth
        })
    }

    fn is_in_one_room(&self, operand: Operand) -> bool {
        match operand {
            Operand::Player | Operand::Here => true,
            // Anything else may be a door or scenery of many rooms, or be inside one.
            Operand::Thing(thing) => self.world.things[thing].monster().is_some(),
            Operand::Noun
            | Operand::Second
            | Operand::Actor
            | Operand::Room(_)
            | Operand::Region(_)
            | Operand::RoomOf(_) => false,
        }
    }
}

fn includes(operands: &FxHashSet<Operand>, thing: ThingId) -> bool {
    [
        Operand::Thing(thing),
        Operand::Noun,
        Operand::Second,
        Operand::Actor,
    ]
    .iter()
    .any(|operand| operands.contains(operand))
}

fn only(value: i128) -> Values {
    value..=value
}

fn constant(sum: &[Term]) -> Option<i128> {
    let value = |term: &Term| match term.number {
        Number::Literal(value) if term.negative => Some(-i128::from(value)),
        Number::Literal(value) => Some(value.into()),
        _ => None,
    };
    sum.iter().map(value).sum()
}

fn can_hold(left: &Values, comparison: Comparison, right: &Values) -> bool {
    let lowest = comparison.holds(*left.start(), *right.end());
    let highest = comparison.holds(*left.end(), *right.start());
    let overlap = left.start() <= right.end() && right.start() <= left.end();
    lowest || highest || (comparison == Comparison::Equal && overlap)
}

/// The number and the values that a test such as `knocks > 2` allows it.
fn bound(left: &[Term], comparison: Comparison, right: &[Term]) -> Option<(Number, Values)> {
    let (
        &[
            Term {
                negative: false,
                number,
            },
        ],
        limit,
    ) = (left, constant(right)?)
    else {
        return None;
    };
    let values = match comparison {
        Comparison::Equal => only(limit),
        Comparison::NotEqual => ANY,
        Comparison::Less => *ANY.start()..=limit - 1,
        Comparison::AtMost => *ANY.start()..=limit,
        Comparison::Greater => limit + 1..=*ANY.end(),
        Comparison::AtLeast => limit..=*ANY.end(),
    };
    Some((number, values))
}
