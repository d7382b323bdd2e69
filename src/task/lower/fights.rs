//! Noise, and how a fight can end, worked out without playing a blow.
//!
//! A blow's damage can be any whole number between its least and its most, so the damage of several
//! blows can be any whole number between as many of the least and as many of the most.

use std::ops::RangeInclusive;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Symbolic;
use super::effects::Target;
use super::store::Slot;
use super::survey::Survey;
use crate::adventure::{D20, Duel, MOST_BLOWS, Place, Standing, Swing, Trigger};
use crate::task::{Aspect, Expr, Op};
use crate::world::logic::{Ending, Number};
use crate::world::{Id, Monster, Strength, ThingId};

/// How a task treats monsters. Only the first is the game itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fights {
    Exact,
    /// Every fight can be won, and costs nothing. Monsters that guard nothing then drop out.
    Effortless,
    /// A fight goes as it does on average. This proves nothing, but leads a search to real wins.
    Typical,
    /// A monster that may sleep on does, a fight is won at the least cost or not at all, and the
    /// player has the least health and capacity unless a rule could tell. What wins so wins the
    /// game, with luck.
    Sneaking,
}

/// The blows that each side strikes before a standoff.
const BLOWS_EACH: i64 = MOST_BLOWS as i64 / 2;
/// The cost of a fight that cannot be won.
const DEADLY: i64 = 1 << 40;
/// An attack is less than this, so that a strength can be one number.
const ABOVE_ANY_ATTACK: i64 = 1 << 20;

/// A function of a duel, and of the damage that the player and the monster take in it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Question {
    CheapestWin,
    TypicalCost,
    CanWinWith,
    CanStallWith,
    CanStall,
}

/// What a monster's dice are rolled for.
#[derive(Clone, Copy)]
enum Purpose {
    Waking = 1,
    Stalling,
    DamageTaken,
    DamageDealt,
}

pub(super) struct Functions {
    treatment: Fights,
    /// The monsters with which a standoff is possible.
    stalling: FxHashSet<ThingId>,
    known: FxHashMap<(ThingId, Question), Op>,
}

impl Functions {
    pub(super) fn new(survey: &Survey<'_>, treatment: Fights) -> Functions {
        let may_stall = |&id: &ThingId| {
            survey.world.things[id]
                .monster()
                .is_some_and(|monster| standoffs(survey, monster).next().is_some())
        };
        let stalling = survey.monsters.iter().copied().filter(may_stall).collect();
        Functions {
            treatment,
            stalling,
            known: FxHashMap::default(),
        }
    }
}

impl Symbolic<'_> {
    /// A turn begins with any monster that is awake here at a standoff, or it would have fought on.
    pub(super) fn keep_standoff(&mut self) {
        if !self.survey.monsters.is_empty() {
            let strength = self.strength_as_one();
            self.store.set(Slot::Standoff, strength);
        }
    }

    pub(super) fn end_standoff(&mut self) {
        self.store.set(Slot::Standoff, Expr::FALSE);
    }

    /// Never 0.
    fn strength_as_one(&mut self) -> Expr {
        let [attack, defence] = self.strength();
        self.store
            .sum([(attack, 1), (defence, ABOVE_ANY_ATTACK), (Expr::TRUE, 1)])
    }

    fn strength(&mut self) -> [Expr; 2] {
        let world = self.world;
        let numbers = |strength: Strength| [strength.attack, strength.defence].map(i64::from);
        let mut strength = numbers(world.player.unarmed).map(|number| self.store.constant(number));
        for &weapon in &self.survey.weapons {
            let is_held = self.is_at(weapon, Place::Player);
            for (part, armed) in strength
                .iter_mut()
                .zip(world.things[weapon].weapon().into_iter().flat_map(numbers))
            {
                let armed = self.store.constant(armed);
                let chosen = self.store.choose(is_held, armed, *part);
                *part = self.store.simplified(chosen);
            }
        }
        let armour = self
            .survey
            .armour
            .iter()
            .map(|&(thing, defence)| (self.store.get(Aspect::Worn(thing)), defence));
        let terms = Vec::from_iter(armour.chain([(strength[1], 1)]));
        [strength[0], self.store.sum(terms)]
    }

    fn roll(&mut self, monster: ThingId, purpose: Purpose, most: i64) -> Expr {
        match most {
            0 => Expr::FALSE,
            _ => self
                .store
                .roll((purpose as u64) << 32 | monster.index() as u64, most),
        }
    }

    /// Noise may wake the monster here.
    pub(super) fn stir(&mut self, is_arrival: bool) {
        let noise = self.store.take(Slot::Noise);
        self.when(noise, |turn| {
            for &id in &turn.survey.monsters {
                let is_here = turn.is_here(id);
                let wakes = turn.provided(is_here, |turn| match turn.world.things[id].monster() {
                    // Unless a rule brought it, such a monster woke when the player came.
                    Some(monster) if monster.vigilance >= D20 => {
                        (is_arrival || turn.survey.moved.contains(id)).into()
                    }
                    _ if turn.fights.treatment == Fights::Sneaking => Expr::FALSE,
                    _ => turn.roll(id, Purpose::Waking, 1),
                });
                turn.when(wakes, |turn| turn.wake(id));
            }
        });
    }

    pub(super) fn fight_if_awake(&mut self) {
        let (strength, standoff) = (self.strength_as_one(), self.store.get(Slot::Standoff));
        let (is_new, is_as_strong) = (
            self.store.is(standoff, 0),
            self.store.equal(standoff, strength),
        );
        let mut fights = Vec::new();
        for &id in &self.survey.monsters {
            let attacked = self.store.take(Slot::Attacked(id));
            let is_due = if self.fights.stalling.contains(&id) {
                !is_as_strong
            } else {
                is_new
            };
            let is_due = self.store.any([attacked, is_new, is_due]);
            let is_here = self.provided(is_due, |turn| turn.is_here(id));
            let begins = self.provided(is_here, |turn| turn.store.get(Aspect::Awake(id)));
            fights.push((id, begins, attacked));
        }
        for (id, begins, attacked) in fights {
            if let Some(&monster) = self.world.things[id].monster() {
                self.when(begins, |turn| turn.fight(id, monster, attacked));
            }
        }
    }

    fn fight(&mut self, id: ThingId, monster: Monster, attacked: Expr) {
        let ([attack, defence], damage) = (self.strength(), self.store.get(Aspect::Damage(id)));
        let most_health = i64::from(self.world.player.health.max);
        let ask = |turn: &mut Self, question, [taken, dealt]: [Expr; 2]| {
            let function = turn.function(id, monster, question);
            turn.store
                .apply(function, &[attack, defence, damage, attacked, taken, dealt])
        };
        let unhurt = [Expr::FALSE; 2];
        let stalls = match self.fights.treatment {
            _ if !self.fights.stalling.contains(&id) => Expr::FALSE,
            Fights::Sneaking => Expr::FALSE,
            Fights::Typical => ask(self, Question::CanStallWith, unhurt),
            Fights::Exact | Fights::Effortless => {
                let parts = [
                    self.roll(id, Purpose::Stalling, 1),
                    ask(self, Question::CanStall, unhurt),
                ];
                self.store.all(parts)
            }
        };
        let (taken, is_possible) = match self.fights.treatment {
            Fights::Effortless => (Expr::FALSE, Expr::TRUE),
            Fights::Typical => {
                let cost = ask(self, Question::TypicalCost, unhurt);
                (self.store.choose(stalls, Expr::FALSE, cost), Expr::TRUE)
            }
            Fights::Sneaking => (ask(self, Question::CheapestWin, unhurt), Expr::TRUE),
            Fights::Exact => {
                let taken = self.roll(id, Purpose::DamageTaken, most_health - 1);
                let dealt = self.roll(
                    id,
                    Purpose::DamageDealt,
                    most_lasting_damage(self.survey, &monster),
                );
                let cheapest = ask(self, Question::CheapestWin, unhurt);
                // The first part follows from the second, but a relaxation can only see the first.
                let wins = [
                    self.survives(cheapest),
                    ask(self, Question::CanWinWith, [taken, Expr::FALSE]),
                ];
                let (wins, stalemate) = (
                    self.store.all(wins),
                    ask(self, Question::CanStallWith, [taken, dealt]),
                );
                self.when(stalls, |turn| turn.store.add(Aspect::Damage(id), dealt));
                (taken, self.store.choose(stalls, stalemate, wins))
            }
        };
        let survives = self.survives(taken);
        let survives = self.store.and(survives, is_possible);
        self.store.add(Aspect::Wounds, taken);
        self.when(!survives, |turn| turn.end(Ending::Lose));
        self.when(stalls, Self::keep_standoff);
        self.when(!stalls, |turn| turn.defeat(id));
    }

    fn survives(&mut self, damage: Expr) -> Expr {
        if damage == Expr::FALSE {
            return Expr::TRUE;
        }
        let health = self.number(Number::Health);
        !self.store.at_most(health, damage)
    }

    fn defeat(&mut self, monster: ThingId) {
        let here = self.here();
        for thing in self.survey.held_by(monster) {
            let is_loot = self.is_at(thing, Place::Inside(monster));
            self.when(is_loot, |turn| turn.move_thing(thing, Target::Room(here)));
        }
        let offstage = self.number_of(Place::Offstage);
        self.set_place(monster, offstage);
        self.store.set(Aspect::Dead(monster), Expr::TRUE);
        self.store.set(Aspect::Awake(monster), Expr::FALSE);
        self.store.set(Aspect::Damage(monster), Expr::FALSE);
        self.run_after(Trigger::Defeat(monster));
        self.store
            .set(Slot::Unsettled, (self.survey.further_fights > 0).into());
    }

    /// It takes the player's attack and defence, the monster's damage, whether the player attacked,
    /// and the damage that each then takes.
    fn function(&mut self, id: ThingId, monster: Monster, question: Question) -> Op {
        let most_health = i64::from(self.world.player.health.max);
        let answer = move |values: &[i64]| {
            let number = |position: usize| values[position].clamp(0, u32::MAX.into()) as u32;
            let strength = Strength {
                attack: number(0).min(ABOVE_ANY_ATTACK as u32),
                defence: number(1),
            };
            let start = Standing {
                player: most_health,
                monster: (i64::from(monster.health) - values[2]).max(1),
            };
            let mut duel = Duel::new(strength, &monster, start);
            duel.vigilance = duel.vigilance.filter(|_| values[3] == 0);
            question.answer(&duel, values[4], values[5])
        };
        let is_cost = matches!(question, Question::CheapestWin | Question::TypicalCost);
        let range = (0, if is_cost { DEADLY } else { 1 });
        *self
            .fights
            .known
            .entry((id, question))
            .or_insert_with(|| self.store.function(range, answer))
    }
}

impl Question {
    fn answer(self, duel: &Duel, taken: i64, dealt: i64) -> i64 {
        let (least, most) = (least(duel.monster), most(duel.monster));
        match self {
            Question::CheapestWin => {
                blows_taken_in_a_win(duel).map_or(DEADLY, |blows| blows.start() * least)
            }
            Question::TypicalCost => blows_taken_in_a_win(duel).map_or(DEADLY, |_| {
                let blows = (duel.start.monster as f64 / mean(duel.player)).ceil();
                ((blows * mean(duel.monster)) as i64).min(DEADLY)
            }),
            Question::CanWinWith => blows_taken_in_a_win(duel)
                .is_some_and(|blows| {
                    let fewest = if taken == 0 {
                        0
                    } else if most == 0 {
                        DEADLY
                    } else {
                        (taken - 1) / most + 1
                    };
                    fewest.max(*blows.start())
                        <= taken.checked_div(least).unwrap_or(DEADLY).min(*blows.end())
                })
                .into(),
            Question::CanStallWith => {
                let [player, monster] = standoff(duel);
                (player.contains(&taken) && monster.contains(&dealt)).into()
            }
            Question::CanStall => standoff(duel)
                .iter()
                .all(|damage| !damage.is_empty())
                .into(),
        }
    }
}

fn least(swing: Swing) -> i64 {
    swing.damage(swing.rolls().min).into()
}

fn most(swing: Swing) -> i64 {
    swing.most_damage().into()
}

fn mean(swing: Swing) -> f64 {
    let rolls = swing.rolls();
    let share_that_hurts = (most(swing) as f64 / f64::from(rolls.max - rolls.min + 1)).min(1.0);
    (least(swing).max(1) + most(swing)) as f64 / 2.0 * share_that_hurts
}

/// How many blows the monster can land in a fight that the player wins.
fn blows_taken_in_a_win(duel: &Duel) -> Option<RangeInclusive<i64>> {
    let short_of_death = duel.start.monster - 1;
    let fewest = short_of_death.checked_div(most(duel.player))? + 1;
    let slowest = short_of_death
        .checked_div(least(duel.player))
        .map_or(BLOWS_EACH, |blows| blows + 1);
    let may_strike_first = duel.vigilance.is_none_or(|vigilance| vigilance < D20);
    let must_strike_first = duel.vigilance.is_none();
    (fewest <= BLOWS_EACH).then(|| {
        fewest - i64::from(may_strike_first)
            ..=slowest.min(BLOWS_EACH) - i64::from(must_strike_first)
    })
}

/// The damage that the player and the monster can have taken in a standoff.
fn standoff(duel: &Duel) -> [RangeInclusive<i64>; 2] {
    let sides = [
        (duel.monster, duel.start.player),
        (duel.player, duel.start.monster),
    ];
    sides.map(|(swing, health)| {
        BLOWS_EACH * least(swing)..=(BLOWS_EACH * most(swing)).min(health - 1)
    })
}

/// The standoffs that the monster can come to, against each weapon with all the armour.
fn standoffs(
    survey: &Survey<'_>,
    monster: &Monster,
) -> impl Iterator<Item = [RangeInclusive<i64>; 2]> {
    let world = survey.world;
    let armour: i64 = survey.armour.iter().map(|piece| piece.1).sum();
    let weapons = survey
        .weapons
        .iter()
        .filter_map(|&weapon| world.things[weapon].weapon());
    let start = Standing {
        player: world.player.health.max.into(),
        monster: monster.health.into(),
    };
    let each = weapons.chain([world.player.unarmed]).map(move |strength| {
        let defence = u32::try_from(i64::from(strength.defence) + armour).unwrap_or(u32::MAX);
        standoff(&Duel::new(
            Strength {
                defence,
                ..strength
            },
            monster,
            start,
        ))
    });
    each.filter(|damage| damage.iter().all(|range| !range.is_empty()))
}

/// The most damage with which a monster can be left alive.
pub(super) fn most_lasting_damage(survey: &Survey<'_>, monster: &Monster) -> i64 {
    let can_be_hurt = standoffs(survey, monster).any(|[_, dealt]| *dealt.end() > 0);
    i64::from(can_be_hurt) * (i64::from(monster.health) - 1)
}
