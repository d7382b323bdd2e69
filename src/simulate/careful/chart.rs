//! The careful bot's own map: the rooms it has been in, and where the exits that it took led.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::Scene;
use crate::adventure::Action;
use crate::dice::{Dice, Roll};
use crate::world::{Compass, DirectionId, RoomId, Verb};

/// How many steps a detour around a monster may take.
const DETOUR: u32 = 8;

#[derive(Default)]
pub(super) struct Chart {
    rooms: FxHashMap<RoomId, Memory>,
    /// The rooms in which an exit or a lid would not give, since the bot last found something.
    obstacles: Vec<RoomId>,
    /// Where treasure is gathered, an `out` from the first room is taken for the end of the game.
    way_out: Option<RoomId>,
    /// The exit that the bot has just tried.
    last_step: Option<Step>,
    /// The steps still to take, the next one last, and what for.
    route: Vec<Step>,
    errand: Option<Errand>,
}

type Step = (RoomId, DirectionId);

#[derive(Default)]
struct Memory {
    /// The exits that were open at the last visit, and where each led if it has been tried.
    exits: Vec<(DirectionId, Option<RoomId>)>,
    /// The exit that is only taken to lead back, since it is opposite the first way in.
    guess: Option<DirectionId>,
    has_monster: bool,
    is_dark: bool,
    /// Whether there is nothing more to do here in this round.
    is_done: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Errand {
    Explore,
    Shelter,
    Leave,
}

impl Chart {
    /// Notes the room as it is now, and says whether it is new.
    pub(super) fn survey(&mut self, scene: Scene<'_>) -> bool {
        let (view, here) = (scene.view, scene.view.here());
        if let Some((room, direction)) = self.last_step {
            let memory = self.rooms.entry(room).or_default();
            memory.guess.take_if(|guess| *guess == direction);
            let exits = memory.exits.iter_mut();
            exits
                .filter(|exit| exit.0 == direction)
                .for_each(|exit| exit.1 = Some(here));
        }
        if self.rooms.is_empty() && view.world.index().uses.values && scene.offers(go_out()) {
            self.way_out = Some(here);
        }
        let way_back = self.way_back();
        let is_new = !self.rooms.contains_key(&here);
        let memory = self.rooms.entry(here).or_default();
        let open = || scene.with_verb(Verb::GO).filter_map(Action::direction);
        if !open().eq(memory.exits.iter().map(|exit| exit.0)) {
            let known = FxHashMap::from_iter(memory.exits.drain(..));
            memory
                .exits
                .extend(open().map(|way| (way, known.get(&way).copied().flatten())));
        }
        if let Some((from, back)) = way_back.filter(|_| is_new)
            && let Some(exit) = memory.exits.iter_mut().find(|exit| exit.0 == back)
        {
            (exit.1, memory.guess) = (Some(from), Some(back));
        }
        (memory.has_monster, memory.is_dark) = (scene.sees_monster(), scene.is_dark());
        is_new
    }

    /// The room that the bot has just left, and the direction that should lead back to it.
    fn way_back(&self) -> Option<Step> {
        let (room, way) = self.last_step?;
        Some((room, Compass::opposite(Compass::of(way)?).direction()))
    }

    pub(super) fn note(&mut self, here: RoomId, action: Action) {
        self.last_step = action
            .direction()
            .filter(|_| action.verb == Verb::GO)
            .map(|way| (here, way));
        if action == go_out() {
            self.way_out.take_if(|room| *room == here);
        }
    }

    /// Every room is worth another visit, and every exit a try that led nowhere or was only guessed at.
    pub(super) fn start_round(&mut self) {
        for (&room, memory) in &mut self.rooms {
            memory.is_done = false;
            let guess = memory.guess.take();
            for (way, to) in &mut memory.exits {
                to.take_if(|to| *to == room || guess == Some(*way));
            }
        }
        self.obstacles.clear();
    }

    /// Something new in the bag may be a key or a light.
    pub(super) fn reconsider_obstacles(&mut self) {
        for room in self.obstacles.drain(..) {
            self.rooms.entry(room).or_default().is_done = false;
        }
    }

    pub(super) fn has_way_out(&self) -> bool {
        self.way_out.is_some()
    }

    /// Out of the dark: back the way the bot came, or else by any way that it can feel.
    pub(super) fn retreat(&mut self, scene: Scene<'_>, dice: &mut Dice) -> Option<Action> {
        let here = scene.view.here();
        self.finish_room(scene);
        let was_lit = |&(room, _): &Step| room != here && !self.rooms[&room].is_dark;
        let back = self
            .way_back()
            .filter(was_lit)
            .map(|(_, way)| Action::go(way));
        back.filter(|&back| scene.offers(back))
            .or_else(|| any_of(scene.with_verb(Verb::GO), dice))
    }

    pub(super) fn seek_shelter(&mut self, scene: Scene<'_>) -> Option<Action> {
        self.walk(scene, Errand::Shelter)
    }

    pub(super) fn leave(&mut self, scene: Scene<'_>) -> Option<Action> {
        if self.way_out? == scene.view.here() {
            return Some(go_out()).filter(|&out| scene.offers(out));
        }
        self.walk(scene, Errand::Leave)
    }

    /// Through an untried exit, or towards the nearest room with something left to do.
    pub(super) fn explore(&mut self, scene: Scene<'_>, dice: &mut Dice) -> Option<Action> {
        self.finish_room(scene);
        let untried = self.untried_exit(scene, dice);
        untried.or_else(|| self.walk(scene, Errand::Explore))
    }

    pub(super) fn untried_exit(&self, scene: Scene<'_>, dice: &mut Dice) -> Option<Action> {
        any_of(self.untried_exits(scene.view.here()), dice)
    }

    pub(super) fn has_tried_every_exit(&self, scene: Scene<'_>) -> bool {
        self.untried_exits(scene.view.here()).next().is_none()
    }

    fn finish_room(&mut self, scene: Scene<'_>) {
        let (view, here) = (scene.view, scene.view.here());
        if std::mem::replace(&mut self.rooms.entry(here).or_default().is_done, true) {
            return;
        }
        let mut exits = view.world.rooms[here].exits.iter();
        let mut has_obstacle =
            scene.is_dark() || exits.any(|exit| view.is_listed(exit) && !view.can_pass(exit));
        view.each_thing_in_sight(|thing| has_obstacle |= view.state.thing(thing).locked);
        self.obstacles.extend(has_obstacle.then_some(here));
    }

    fn untried_exits(&self, room: RoomId) -> impl Iterator<Item = Action> {
        let untried = self.rooms[&room]
            .exits
            .iter()
            .filter(|exit| exit.1.is_none());
        let actions = untried.map(|exit| Action::go(exit.0));
        actions.filter(move |&action| self.way_out != Some(room) || action != go_out())
    }

    fn is_goal(&self, room: RoomId, errand: Errand) -> bool {
        let memory = &self.rooms[&room];
        match errand {
            Errand::Explore => {
                !memory.is_done || (!memory.is_dark && self.untried_exits(room).next().is_some())
            }
            Errand::Shelter => !memory.has_monster && !memory.is_dark,
            Errand::Leave => self.way_out == Some(room),
        }
    }

    /// The next step of the errand. The route is planned anew only after a surprise.
    fn walk(&mut self, scene: Scene<'_>, errand: Errand) -> Option<Action> {
        let here = scene.view.here();
        let is_next = |&(room, way): &Step| room == here && scene.offers(Action::go(way));
        if self.errand != Some(errand) || !self.route.last().is_some_and(is_next) {
            self.route = self.plan_route(here, errand);
            self.errand = Some(errand);
        }
        self.route.pop().map(|(_, way)| Action::go(way))
    }

    /// Dijkstra's search, to the nearest goal other than `here`. Empty if none is known.
    fn plan_route(&self, here: RoomId, errand: Errand) -> Vec<Step> {
        let mut reached_by = FxHashMap::<RoomId, Option<Step>>::default();
        let mut frontier = BinaryHeap::from([Reverse((0, here, None))]);
        while let Some(Reverse((cost, room, step))) = frontier.pop() {
            if reached_by.contains_key(&room) {
                continue;
            }
            reached_by.insert(room, step);
            if room != here && self.is_goal(room, errand) {
                return std::iter::successors(step, |(from, _)| reached_by[from]).collect();
            }
            for &(way, to) in &self.rooms[&room].exits {
                if let Some(to) = to.filter(|to| !reached_by.contains_key(to)) {
                    let is_risky = self.rooms[&to].has_monster || self.rooms[&to].is_dark;
                    let cost = cost + 1 + DETOUR * u32::from(is_risky);
                    frontier.push(Reverse((cost, to, Some((room, way)))));
                }
            }
        }
        Vec::new()
    }
}

fn go_out() -> Action {
    Action::go(Compass::Out.direction())
}

pub(super) fn any_of(actions: impl Iterator<Item = Action>, dice: &mut Dice) -> Option<Action> {
    let actions = Vec::from_iter(actions);
    (!actions.is_empty()).then(|| actions[dice.index(actions.len())])
}
