//! What the careful bot carries: the best weapon, what may be of use, and the richest load.

use std::cmp::Ordering;

use rustc_hash::FxHashSet;

use super::curiosity::{Curiosity, Mood};
use super::{HURT, Scene};
use crate::adventure::{Action, Place};
use crate::world::{Strength, ThingId, Verb};

/// Beside a sleeping monster, the bot takes only what adds this many per cent to its haul.
const WORTH_THE_NOISE: i64 = 15;

#[derive(Default)]
pub(super) struct Baggage {
    ever_held: FxHashSet<ThingId>,
    /// The rest of an exchange, the next action last.
    exchange: Vec<Action>,
}

/// What a thing would bring and what it would take up, with all that can be seen in it.
#[derive(Clone, Copy)]
struct Find {
    thing: ThingId,
    value: i64,
    weight: i64,
}

impl Baggage {
    /// Says whether the bot holds something for the first time.
    pub(super) fn survey(&mut self, scene: Scene<'_>) -> bool {
        let before = self.ever_held.len();
        self.ever_held
            .extend(scene.view.state.things_at(Place::Player));
        self.ever_held.len() > before
    }

    pub(super) fn improve(
        &mut self,
        scene: Scene<'_>,
        curiosity: &Curiosity,
        is_leaving: bool,
    ) -> Option<Action> {
        if let Some(action) = self.exchange.pop().filter(|&action| scene.offers(action)) {
            return Some(action);
        }
        self.exchange.clear();
        let (world, state) = (scene.view.world, scene.view.state);
        let mut things = scene.view.things_in_sight();
        things.retain(|&thing| {
            world.things[thing].is_portable()
                && !state.is_carried(thing)
                && scene.view.whole_of(thing).is_none()
                && curiosity.may_take(scene, thing)
        });
        if let Some(weapon) = better_weapon(scene, &things) {
            return Some(Action::on(Verb::TAKE, weapon));
        }
        things.retain(|&thing| world.things[thing].weapon().is_none());
        let mut finds = Vec::from_iter(things.into_iter().map(|thing| Find::of(scene, thing)));
        finds.sort_by(|one, other| other.compare_richness(one));
        let is_stuck = curiosity.mood() >= Mood::Bold;
        self.exchange = finds
            .iter()
            .find_map(|find| find.exchange(scene, is_leaving, is_stuck))?;
        self.exchange.pop()
    }
}

/// Whether the action uses up something that heals.
pub(super) fn is_remedy(scene: Scene<'_>, action: Action) -> bool {
    let heals = |thing| scene.view.world.things[thing].heals.is_some();
    matches!(action.verb, Verb::USE | Verb::EAT | Verb::DRINK)
        && action.second.is_none()
        && action.thing().is_some_and(heals)
}

fn better_weapon(scene: Scene<'_>, things: &[ThingId]) -> Option<ThingId> {
    // Defence counts in every round of a fight, and often stops a weak monster altogether.
    let merit =
        |strength: Strength| 2 * u64::from(strength.attack) + 3 * u64::from(strength.defence);
    let weapons = things
        .iter()
        .copied()
        .filter(|&thing| scene.view.world.things[thing].weapon().is_some());
    let merits = weapons.map(|weapon| (merit(scene.view.strength_with(Some(weapon))), weapon));
    let (best, weapon) = merits.max()?;
    (best > merit(scene.view.strength())).then_some(weapon)
}

impl Find {
    fn of(scene: Scene<'_>, thing: ThingId) -> Find {
        let view = scene.view;
        let mut find = Find {
            thing,
            value: 0,
            weight: 0,
        };
        view.each_shown_by(thing, &mut |part| {
            find.value += i64::from(view.world.things[part].value);
            find.weight += i64::from(view.world.things[part].weight);
        });
        find
    }

    /// By value for weight.
    fn compare_richness(&self, other: &Find) -> Ordering {
        let cross =
            |one: &Find, other: &Find| i128::from(one.value) * i128::from(other.weight.max(1));
        cross(self, other).cmp(&cross(other, self))
    }

    /// The actions that get this into the bag, the first one last, if it is worth them.
    ///
    /// What has no value may be a tool. The bot keeps tools until it leaves, and when it is stuck it
    /// gives up anything for one.
    fn exchange(&self, scene: Scene<'_>, is_leaving: bool, is_stuck: bool) -> Option<Vec<Action>> {
        let is_tool = self.value == 0;
        let dropped = self.make_room(scene, is_leaving || is_stuck)?;
        let gain = self.value - dropped.iter().map(|find| find.value).sum::<i64>();
        let is_wanted = match (is_tool, scene.sees_monster()) {
            (true, _) => !is_leaving && (dropped.is_empty() || is_stuck),
            (false, false) => gain > 0,
            (false, true) => {
                !scene.is_health_below(HURT)
                    && 100 * gain > WORTH_THE_NOISE * scene.view.state.load().value
            }
        };
        let drops = dropped
            .iter()
            .map(|find| Action::on(Verb::DROP, find.thing));
        is_wanted.then(|| {
            [Action::on(Verb::TAKE, self.thing)]
                .into_iter()
                .chain(drops)
                .collect()
        })
    }

    /// The poorest things whose place this would need. `None` if it cannot fit.
    fn make_room(&self, scene: Scene<'_>, may_drop_tools: bool) -> Option<Vec<Find>> {
        let mut lacking = self.weight - scene.view.state.capacity_left().max(0);
        let held = scene.view.state.things_at(Place::Player);
        let carried = held.map(|thing| Find::of(scene, thing));
        if lacking <= 0 && scene.view.is_full(None) {
            let may_go = |find: &Find| {
                (find.value > 0 || may_drop_tools)
                    && !scene.view.state.thing(find.thing).worn
                    && scene.offers(Action::on(Verb::DROP, find.thing))
            };
            return Some(vec![carried.filter(may_go).min_by_key(|find| find.value)?]);
        }
        if lacking <= 0 {
            return Some(Vec::new());
        }
        let mut dropped = Vec::from_iter(
            carried.filter(|find| find.weight > 0 && (find.value > 0 || may_drop_tools)),
        );
        dropped.sort_by(Find::compare_richness);
        let last = dropped.iter().position(|find| {
            lacking -= find.weight;
            lacking <= 0
        })?;
        dropped.truncate(last + 1);
        // The last thing may have made more room than was needed.
        dropped.reverse();
        dropped.retain(|find| {
            let can_stay = lacking + find.weight <= 0;
            lacking += if can_stay { find.weight } else { 0 };
            !can_stay
        });
        Some(dropped)
    }
}
