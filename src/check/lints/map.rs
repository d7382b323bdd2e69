//! Rooms that cannot be reached, and rooms from which no ending can.
//!
//! Locks and conditions count as open, so every warning is true; the solver finds the rest.

use super::*;
use crate::diagnostic::Quoted;
use crate::world::logic::{Condition, Ending, Operand, flattened};
use crate::world::{Area, Arena, Id, Pattern, RoomId, Rule};

/// The ways between rooms. Beside the rooms it has a point for each region and rule, for
/// "any room", for "every room" and for "the end", which keeps it linear in the size of the world.
struct Ways<'a> {
    adventure: &'a Adventure,
    edges: Vec<(u32, u32)>,
}

impl<'a> Ways<'a> {
    fn of(adventure: &'a Adventure) -> Ways<'a> {
        let mut ways = Ways {
            adventure,
            edges: Vec::new(),
        };
        for (id, room) in adventure.rooms.iter() {
            if room.ending.is_some() {
                ways.link(id.index(), ways.end());
                continue;
            }
            ways.link(id.index(), ways.any_room());
            for exit in &room.exits {
                ways.link(id.index(), exit.to.index());
                exit.long_form
                    .iter()
                    .for_each(|long| ways.link_effects(id.index(), &long.effects));
            }
        }
        for (id, region) in adventure
            .regions
            .iter()
            .filter(|(_, region)| region.id.is_some())
        {
            region
                .rooms
                .iter()
                .for_each(|room| ways.link(room.index(), ways.area(Area::Region(id))));
        }
        for (id, rule) in adventure.rules.iter() {
            let point = adventure.rooms.len() + adventure.regions.len() + id.index();
            ways.link_effects(point, &rule.effects);
            ways.scenes_of(rule)
                .into_iter()
                .for_each(|scene| ways.link(scene, point));
        }
        let every_room = ways.every_room();
        if ways.edges.iter().any(|edge| edge.1 as usize == every_room) {
            (0..adventure.rooms.len()).for_each(|room| ways.link(every_room, room));
        }
        ways
    }

    fn area(&self, area: Area) -> usize {
        match area {
            Area::Room(room) => room.index(),
            Area::Region(region) => self.adventure.rooms.len() + region.index(),
        }
    }

    fn any_room(&self) -> usize {
        self.adventure.rooms.len() + self.adventure.regions.len() + self.adventure.rules.len()
    }

    fn every_room(&self) -> usize {
        self.any_room() + 1
    }

    fn end(&self) -> usize {
        self.any_room() + 2
    }

    fn link(&mut self, from: usize, to: usize) {
        self.edges.push((from as u32, to as u32));
    }

    fn link_effects(&mut self, from: usize, effects: &[Effect]) {
        for effect in flattened(effects) {
            match effect {
                &Effect::Move(moved, target)
                    if moved == Operand::Player || self.adventure.may_carry_player(moved) =>
                {
                    match target {
                        Operand::Room(room) => self.link(from, room.index()),
                        Operand::RoomOf(_) => self.link(from, self.every_room()),
                        // What is enterable may have been left in any room.
                        Operand::Thing(_) if moved == Operand::Player => {
                            self.link(from, self.every_room())
                        }
                        _ => {}
                    }
                }
                Effect::End(_) | Effect::EndWith(_) => self.link(from, self.end()),
                _ => {}
            }
        }
    }

    /// The points from which a rule can be set off: any room, unless the rule plainly says where.
    fn scenes_of(&self, rule: &Rule) -> Vec<usize> {
        if let Some(area) = rule.condition.as_ref().and_then(required_area) {
            return vec![self.area(area)];
        }
        let scene = |pattern: &Pattern| match pattern {
            Pattern::Enter(Some(area)) => self.area(*area),
            Pattern::Start => self.adventure.start.index(),
            _ => self.any_room(),
        };
        if rule.patterns.is_empty() {
            vec![self.any_room()]
        } else {
            rule.patterns.iter().map(scene).collect()
        }
    }

    /// Which rooms a walk from `origin` meets, where `step` gives each edge's two ends in order.
    fn walk(&self, origin: usize, step: impl Fn(&(u32, u32)) -> (u32, u32)) -> Arena<RoomId, bool> {
        const NONE: u32 = u32::MAX;
        // The edges from each point, as lists threaded through one vector.
        let mut first = vec![NONE; self.end() + 1];
        let thread =
            |(position, edge)| std::mem::replace(&mut first[step(edge).0 as usize], position);
        let next: Vec<u32> = (0..).zip(&self.edges).map(thread).collect();
        let mut is_met = vec![false; first.len()];
        is_met[origin] = true;
        let mut waiting = vec![origin];
        while let Some(point) = waiting.pop() {
            let mut edge = first[point];
            while edge != NONE {
                let target = step(&self.edges[edge as usize]).1 as usize;
                if !std::mem::replace(&mut is_met[target], true) {
                    waiting.push(target);
                }
                edge = next[edge as usize];
            }
        }
        is_met.truncate(self.adventure.rooms.len());
        is_met.into()
    }
}

/// The rooms that get no `unreachable-room` warning, `allow` apart.
pub(crate) fn reachable_rooms(adventure: &Adventure) -> Arena<RoomId, bool> {
    Ways::of(adventure).walk(adventure.start.index(), |&edge| edge)
}

fn required_area(condition: &Condition) -> Option<Area> {
    match condition {
        Condition::In(Operand::Player | Operand::Here, Operand::Room(room)) => {
            Some(Area::Room(*room))
        }
        Condition::In(Operand::Player | Operand::Here, Operand::Region(region)) => {
            Some(Area::Region(*region))
        }
        Condition::All(parts) => parts.iter().find_map(required_area),
        _ => None,
    }
}

impl Checker<'_> {
    /// Gives the rooms that can be reached.
    pub(super) fn lint_map(&mut self, adventure: &Adventure) -> Arena<RoomId, bool> {
        let ways = Ways::of(adventure);
        let is_reached = ways.walk(adventure.start.index(), |&(from, to)| (from, to));
        let leads_to_end = ways.walk(ways.end(), |&(from, to)| (to, from));
        for (id, room) in adventure.rooms.iter() {
            if !is_reached[id] {
                let message = format!("{} cannot be reached from the start", Quoted(&room.id));
                let help =
                    "add an exit that leads here, or put `unreachable-room` in the room's `allow`";
                let allowance = self.nodes.rooms[id].listing("allow", Code::UnreachableRoom.name());
                self.warn(
                    Entity::Room(id),
                    Code::UnreachableRoom,
                    message,
                    Help::new(help).making(allowance),
                );
            } else if !leads_to_end[id] {
                let message = format!("no ending can be reached from {}", Quoted(&room.id));
                self.warn(Entity::Room(id), Code::DeadEndRoom, message, "exits are one-way, so add one that leads on or back; or give the room an `ending`");
            }
        }
        let has_winning_room = adventure
            .rooms
            .values()
            .any(|room| room.ending == Some(Ending::Win));
        if !has_winning_room
            && !adventure.effects().any(|effect| match *effect {
                Effect::EndWith(ending) => adventure.endings[ending].outcome == Ending::Win,
                _ => *effect == Effect::End(Ending::Win),
            })
        {
            let span = self
                .root
                .get("start")
                .map_or(self.root.span(), Node::key_span);
            let problem = Problem::new(
                Code::NoWinningEnding,
                span,
                "this world cannot be won: it has no winning ending",
            );
            self.report(
                problem
                    .help("set `ending` to `win` in a room, or give a rule the effect `end win`"),
            );
        }
        is_reached
    }

    pub(super) fn lint_endings(&mut self, adventure: &Adventure) {
        let mut is_used = adventure.endings.map(|_| false);
        let by_effects = adventure.effects().filter_map(|effect| match *effect {
            Effect::EndWith(ending) => Some(ending),
            _ => None,
        });
        let by_rooms = adventure
            .rooms
            .values()
            .filter_map(|room| room.named_ending);
        by_effects
            .chain(by_rooms)
            .for_each(|ending| is_used[ending] = true);
        for (id, ending) in adventure.endings.iter().filter(|&(id, _)| !is_used[id]) {
            self.warn(
                Entity::Ending(id),
                Code::UnusedEnding,
                format!("nothing ends the game with {}", Quoted(&ending.id)),
                "name it after `end` in an effect, or as the `ending` of a room",
            );
        }
    }
}
