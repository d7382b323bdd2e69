//! A situation in a few bytes: all that matters of a state, and nothing else.

use super::Puzzle;
use super::numbers::Clamps;
use super::relevance::Role;
use crate::adventure::{Mark, Place, State, ThingState};
use crate::world::logic::{Counter, Effect, Number};
use crate::world::{Adventure, Id, Placement, RoomId, RuleId, Strength, ThingId, VariableId};

/// How a search treats the player's health.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Wounds {
    /// The player starts each turn with the most health that the world allows.
    Ignored,
    Counted,
}

pub(super) struct Snapshots<'w> {
    world: &'w Adventure,
    things: Vec<ThingId>,
    variables: Vec<(VariableId, (i64, i64))>,
    visits: Vec<RoomId>,
    once_rules: Vec<RuleId>,
    turns: Option<(i64, i64)>,
    points: Option<(i64, i64)>,
    counts_health: bool,
    /// Whether health stops mattering once the last monster is gone.
    only_monsters_hurt: bool,
    counts_rests: bool,
    counts_capacity: bool,
    /// A state with nothing that can change on stage, from which the others are built.
    scratch: State,
    blank: Mark,
}

impl<'w> Snapshots<'w> {
    pub(super) fn new(puzzle: &Puzzle<'w>, wounds: Wounds) -> Snapshots<'w> {
        let (world, relevance) = (puzzle.world, &puzzle.relevance);
        let can_change = |id: ThingId| {
            let thing = &world.things[id];
            let has_parts =
                thing.lid.is_some() || thing.storage.is_some() || thing.clothing.is_some();
            let is_used_up = thing.monster().is_some() || thing.heals.is_some();
            let is_drawn = matches!(thing.at, Placement::Random(_));
            thing.is_portable() || has_parts || is_used_up || is_drawn || relevance.moved[id]
        };
        let mut scratch = puzzle.undrawn_state();
        for id in world
            .things
            .ids()
            .filter(|&id| can_change(id) || !relevance.things[id])
        {
            scratch.change_thing(world, id, |thing| *thing = ThingState::default());
        }
        let clamps = Clamps::of(relevance);
        let range = |number| clamps.range(world, number);
        let counts_health = relevance.health && wounds == Wounds::Counted;
        let hurts = |effect: &&Effect| matches!(effect, Effect::Add(Counter::Health, _));
        let returns = |id: ThingId| world.things[id].monster().is_some() && relevance.moved[id];
        Snapshots {
            world,
            things: relevance.thing_ids().filter(|&id| can_change(id)).collect(),
            variables: (world.variables.ids().filter(|&id| relevance.variables[id]))
                .map(|id| (id, range(Number::Variable(id))))
                .collect(),
            visits: world
                .rooms
                .ids()
                .filter(|&id| relevance.visits[id])
                .collect(),
            once_rules: (world.rules.ids())
                .filter(|&id| world.rules[id].once && relevance.rules[id] != Role::Idle)
                .collect(),
            turns: relevance.turns.then(|| range(Number::Turns)),
            points: relevance.score.then(|| range(Number::Score)),
            counts_health,
            only_monsters_hurt: !relevance.reads_health
                && !relevance.effects.iter().any(hurts)
                && !world.things.ids().any(returns),
            counts_rests: world.player.rest_limit.is_some()
                && (counts_health || puzzle.rules_watch_resting),
            counts_capacity: relevance.weight,
            blank: scratch.mark(),
            scratch,
        }
    }

    /// About how many bytes a snapshot takes.
    pub(super) fn size(&self) -> usize {
        8 + 2 * self.things.len() + self.variables.len() + self.visits.len() + self.once_rules.len()
    }

    pub(super) fn write(&self, state: &State, bytes: &mut Vec<u8>) {
        bytes.clear();
        let mut put = |number: i64| push_number(bytes, number);
        let clamped = |value: i64, (least, most): (i64, i64)| value.max(least).min(most);
        let hero = &state.hero;
        put(hero.room.index() as i64);
        let mut is_in_danger = !self.only_monsters_hurt;
        for &id in &self.things {
            let thing = state.thing(id);
            put(packed(thing));
            if self.world.things[id].monster().is_some() {
                put(thing.damage.into());
                is_in_danger |= thing.place != Place::Offstage;
            }
        }
        let variables = self
            .variables
            .iter()
            .map(|&(id, range)| clamped(state.variable(id), range));
        let visits = self
            .visits
            .iter()
            .map(|&room| state.is_visited(room).into());
        let spent = self
            .once_rules
            .iter()
            .map(|&rule| state.is_spent(rule).into());
        let turns = self.turns.map(|range| clamped(hero.turns, range));
        let points = self.points.map(|range| clamped(hero.points, range));
        variables
            .chain(visits)
            .chain(spent)
            .chain(turns)
            .chain(points)
            .for_each(&mut put);
        if self.counts_health {
            let own = [hero.health, hero.max_health.into()];
            let full = [self.world.player.health.max.into(); 2];
            (if is_in_danger { own } else { full })
                .into_iter()
                .for_each(&mut put);
        }
        if self.counts_rests {
            put(hero.rests.into());
        }
        if self.counts_capacity {
            put(hero.capacity.into());
        }
        if let Some(Strength { attack, defence }) = hero.standoff {
            put(attack.into());
            put(defence.into());
        }
    }

    pub(super) fn room(mut bytes: &[u8]) -> RoomId {
        RoomId::new(pop_number(&mut bytes) as usize)
    }

    /// A state that plays like the one that was written.
    pub(super) fn read(&self, mut bytes: &[u8]) -> State {
        let mut state = self.scratch.clone();
        self.fill(&mut state, &mut bytes);
        state
    }

    /// As [`Snapshots::read`], into a state that it gave before.
    pub(super) fn read_into(&self, mut bytes: &[u8], state: &mut State) {
        state.rewind(self.world, self.blank);
        self.fill(state, &mut bytes);
    }

    fn fill(&self, state: &mut State, bytes: &mut &[u8]) {
        let world = self.world;
        let mut next = || pop_number(bytes);
        state.hero.room = RoomId::new(next() as usize);
        for &id in &self.things {
            let mut thing = unpacked(next());
            if world.things[id].monster().is_some() {
                thing.damage = next() as u32;
            }
            state.change_thing(world, id, |old| *old = thing);
        }
        self.variables
            .iter()
            .for_each(|&(id, _)| state.set_variable(id, next()));
        self.visits
            .iter()
            .filter(|_| next() != 0)
            .for_each(|&room| state.visit(room));
        self.once_rules
            .iter()
            .filter(|_| next() != 0)
            .for_each(|&rule| state.spend(rule));
        let hero = &mut state.hero;
        hero.turns = self.turns.map_or(0, |_| next());
        hero.points = self.points.map_or(0, |_| next());
        if self.counts_health {
            (hero.health, hero.max_health) = (next(), next() as u32);
        }
        if self.counts_rests {
            hero.rests = next() as u32;
        }
        if self.counts_capacity {
            hero.capacity = next() as u32;
        }
        hero.standoff = (!bytes.is_empty()).then(|| Strength {
            attack: pop_number(bytes) as u32,
            defence: pop_number(bytes) as u32,
        });
    }
}

const FLAG_BITS: u32 = 5;

fn packed(thing: &ThingState) -> i64 {
    let place = match thing.place {
        Place::Offstage => 0,
        Place::Player => 1,
        Place::Spread => 2,
        Place::Room(room) => 3 + 2 * room.index() as i64,
        Place::Inside(holder) => 4 + 2 * holder.index() as i64,
    };
    let flags = [
        thing.open,
        thing.locked,
        thing.worn,
        thing.awake,
        thing.dead,
    ];
    flags
        .iter()
        .fold(place, |bits, &flag| bits << 1 | i64::from(flag))
}

fn unpacked(bits: i64) -> ThingState {
    let flag = |position: u32| bits >> (FLAG_BITS - 1 - position) & 1 == 1;
    ThingState {
        place: match (bits >> FLAG_BITS) as usize {
            0 => Place::Offstage,
            1 => Place::Player,
            2 => Place::Spread,
            odd if odd % 2 == 1 => Place::Room(RoomId::new((odd - 3) / 2)),
            even => Place::Inside(ThingId::new((even - 4) / 2)),
        },
        open: flag(0),
        locked: flag(1),
        worn: flag(2),
        awake: flag(3),
        dead: flag(4),
        damage: 0,
    }
}

/// Seven bits to a byte, with the sign in the lowest bit, so that small numbers are short.
fn push_number(bytes: &mut Vec<u8>, number: i64) {
    let mut bits = (number << 1 ^ number >> 63) as u64;
    while bits >= 0x80 {
        bytes.push(bits as u8 | 0x80);
        bits >>= 7;
    }
    bytes.push(bits as u8);
}

fn pop_number(bytes: &mut &[u8]) -> i64 {
    let (mut bits, mut shift) = (0_u64, 0);
    while let Some((&byte, rest)) = bytes.split_first() {
        *bytes = rest;
        bits |= u64::from(byte & 0x7f) << shift;
        shift += 7;
        if byte < 0x80 {
            break;
        }
    }
    (bits >> 1) as i64 ^ -((bits & 1) as i64)
}
