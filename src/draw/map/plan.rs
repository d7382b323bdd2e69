//! What is on a map, before anything has a position.

use rustc_hash::FxHashMap;

use super::grid::Cell;
use super::labels::tidy;
use crate::narrate::Voice;
use crate::world::logic::Ending;
use crate::world::{Adventure, Compass, Exit};

#[derive(Debug, Default)]
pub(super) struct Plan {
    pub(super) spots: Vec<Spot>,
    pub(super) links: Vec<Link>,
    /// The spot from which floors are counted.
    pub(super) origin: usize,
    /// How many visited rooms are too far from the player to be on the map.
    pub(super) left_out: usize,
    link_between: FxHashMap<[usize; 2], usize>,
}

/// A room on the map.
#[derive(Debug, Default)]
pub(super) struct Spot {
    /// On a map that is to be clicked, its place among the world's rooms.
    pub(super) number: Option<usize>,
    pub(super) name: String,
    pub(super) marks: Marks,
    /// The name of the monster that is always here at the start.
    pub(super) monster: Option<String>,
    /// Exits to rooms that the player has not been in.
    pub(super) unexplored: Vec<Way>,
    /// Exits to rooms that are left out.
    pub(super) leading_off: Vec<Way>,
    pub(super) links: Vec<usize>,
    /// The headings in which the room has an exit.
    pub(super) headings: Vec<Cell>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Marks {
    pub(super) player: bool,
    pub(super) start: bool,
    pub(super) ending: Option<Ending>,
    /// Whether chance may put a monster here.
    pub(super) haunted: bool,
    pub(super) unreachable: bool,
}

/// An exit, without where it leads.
#[derive(Debug)]
pub(super) struct Way {
    pub(super) name: String,
    pub(super) compass: Option<Compass>,
    pub(super) door: bool,
    pub(super) conditional: bool,
}

/// All the exits between two rooms, or from one room to itself.
#[derive(Debug)]
pub(super) struct Link {
    pub(super) ends: [usize; 2],
    /// The exits that leave each end. The first end has at least one.
    pub(super) ways: [Vec<Way>; 2],
}

impl Plan {
    /// Tells rooms of the same name apart, since notes refer to rooms by name. `suffix` is given
    /// the spot, and how many before it have its name.
    pub(super) fn distinguish_names(&mut self, suffix: impl Fn(usize, usize) -> String) {
        let mut namesakes = FxHashMap::<String, Vec<usize>>::default();
        for (index, spot) in self.spots.iter().enumerate() {
            namesakes.entry(spot.name.clone()).or_default().push(index);
        }
        for spots in namesakes.values().filter(|spots| spots.len() > 1) {
            for (earlier, &spot) in spots.iter().enumerate() {
                self.spots[spot].name += &format!(" ({})", suffix(spot, earlier));
            }
        }
    }

    pub(super) fn connect(&mut self, from: usize, way: Way, to: usize) {
        self.spots[from].headings.extend(way.heading());
        let pair = [from.min(to), from.max(to)];
        let index = *self.link_between.entry(pair).or_insert(self.links.len());
        if index == self.links.len() {
            self.links.push(Link {
                ends: [from, to],
                ways: Default::default(),
            });
            self.spots[from].links.push(index);
            self.spots[to].links.extend((from != to).then_some(index));
        }
        let link = &mut self.links[index];
        let side = link.side_of(from);
        link.ways[side].push(way);
    }

    pub(super) fn links_of(&self, spot: usize) -> impl Iterator<Item = (usize, &Link)> {
        let indices = self.spots[spot].links.iter();
        indices.map(|&index| (index, &self.links[index]))
    }

    /// The exits of every link.
    pub(super) fn ways(&self) -> impl Iterator<Item = &Way> {
        self.links.iter().flat_map(|link| &link.ways).flatten()
    }
}

impl Way {
    /// With neither door nor condition, which an author and a player see differently.
    pub(super) fn plain(world: &Adventure, exit: &Exit, voice: Voice<'_>) -> Way {
        let mut name = String::new();
        voice.write_exit_name(world, exit, &mut name);
        Way {
            name: tidy(&name),
            compass: Compass::of(exit.direction),
            door: false,
            conditional: false,
        }
    }

    pub(super) fn heading(&self) -> Option<Cell> {
        Cell::heading_of(self.compass?)
    }

    /// How many floors it climbs.
    fn rise(&self) -> Option<i32> {
        match self.compass? {
            Compass::Up => Some(1),
            Compass::Down => Some(-1),
            _ => None,
        }
    }
}

impl Link {
    pub(super) fn side_of(&self, spot: usize) -> usize {
        usize::from(self.ends[0] != spot)
    }

    pub(super) fn other_end(&self, spot: usize) -> usize {
        self.ends[1 - self.side_of(spot)]
    }

    pub(super) fn is_loop(&self) -> bool {
        self.ends[0] == self.ends[1]
    }

    pub(super) fn is_one_way(&self) -> bool {
        self.ways[1].is_empty() && !self.is_loop()
    }

    /// The exit of this side that has this heading.
    pub(super) fn way_towards(&self, side: usize, heading: Cell) -> Option<usize> {
        let mut ways = self.ways[side].iter();
        ways.position(|way| way.heading() == Some(heading))
    }

    pub(super) fn headings(&self, side: usize) -> impl Iterator<Item = Cell> {
        self.ways[side].iter().filter_map(Way::heading)
    }

    /// The heading from the first end to the second on which the exits of both agree.
    pub(super) fn agreed_heading(&self) -> Option<Cell> {
        let mut headings = self.headings(0);
        headings.find(|&heading| self.way_towards(1, -heading).is_some())
    }

    /// Whether the exits of the two ends miss being opposite by an eighth of a turn.
    pub(super) fn is_slanting(&self) -> bool {
        let firsts = self.headings(0).next().zip(self.headings(1).next());
        firsts.is_some_and(|(there, back)| (there + back).length() == 1)
    }

    /// Where the second end lies from the first, as far as the exits say.
    pub(super) fn heading(&self) -> Option<Cell> {
        let (there, back) = (self.headings(0).next(), self.headings(1).next());
        let between = (there.unwrap_or_default() - back.unwrap_or_default()).signum();
        let between = Some(between).filter(|&between| between != Cell::default());
        self.agreed_heading().or(between).or(there)
    }

    /// How many floors the second end lies above the first. A slope that also has a heading stays
    /// on its floor.
    pub(super) fn rise(&self) -> i32 {
        let rise = |side: usize| self.ways[side].iter().find_map(Way::rise).unwrap_or(0);
        let is_stair = |side: usize| rise(side) != 0 && self.headings(side).next().is_none();
        if is_stair(0) || is_stair(1) {
            (rise(0) - rise(1)).signum()
        } else {
            0
        }
    }
}
