//! What the player can see, and what they can reach.

use super::Symbolic;
use super::view::{Rooms, Through};
use crate::adventure::{Action, Place, Sense};
use crate::task::{Aspect, Expr};
use crate::world::{Placement, ThingId};

impl Symbolic<'_> {
    pub(super) fn lets_through(&mut self, holder: ThingId, sense: Sense) -> Expr {
        match sense.passes(&self.world.things[holder]) {
            Some(passes) => passes.into(),
            None => self.store.get(Aspect::Open(holder)),
        }
    }

    pub(super) fn is_attached(&mut self, id: ThingId) -> Expr {
        match self.world.things[id].at {
            Placement::Inside(whole) if self.world.things[id].is_part => {
                self.is_at(id, Place::Inside(whole))
            }
            _ => Expr::FALSE,
        }
    }

    /// Whether the thing is in or on the holder, at any depth.
    pub(super) fn is_inside(&mut self, thing: ThingId, holder: ThingId) -> Expr {
        match &self.world.things[holder] {
            _ if thing == holder => Expr::FALSE,
            whole if whole.has_parts => self.outwards(thing, Through::All, &|turn, inner| {
                let may_be = turn.survey.holders(inner).contains(&holder)
                    && !turn.world.things[inner].is_part_of(holder);
                turn.provided(may_be.into(), |turn| {
                    turn.is_at(inner, Place::Inside(holder))
                })
            }),
            _ => self.encloses(holder, thing),
        }
    }

    /// Each container that may be the innermost to shut the player in, with whether it is.
    fn enclosures(&mut self, sense: Sense) -> Vec<(Expr, ThingId)> {
        self.innermost_around_player(|turn, seat| match turn.world.things[seat].is_container() {
            true => !turn.lets_through(seat, sense),
            false => Expr::FALSE,
        })
    }

    fn is_shut_in(&mut self, sense: Sense) -> Expr {
        let enclosures = self.enclosures(sense);
        self.store
            .any(enclosures.into_iter().map(|(is_it, _)| is_it))
    }

    /// Whether a container shuts the player in, and the sense gets at the thing from inside it.
    pub(super) fn is_shut_in_with(&mut self, thing: ThingId, sense: Sense) -> Expr {
        let each = Vec::from_iter(
            self.enclosures(sense)
                .into_iter()
                .map(|(is_it, enclosure)| {
                    let is_within =
                        self.outwards(thing, Through::Only(sense), &|turn, inner| match () {
                            () if inner == enclosure => Expr::TRUE,
                            () if turn.survey.holders(inner).contains(&enclosure) => {
                                turn.is_at(inner, Place::Inside(enclosure))
                            }
                            () => Expr::FALSE,
                        });
                    self.store.and(is_it, is_within)
                }),
        );
        self.store.any(each)
    }

    /// Whether nothing stands between the player and a thing in their room.
    pub(super) fn is_unobstructed(&mut self, thing: ThingId, sense: Sense) -> Expr {
        let is_covered = self.outwards(thing, Through::All, &|turn, inner| {
            let mut holders = turn.survey.holders(inner);
            holders.retain(|&holder| !turn.world.things[inner].is_part_of(holder));
            let each = Vec::from_iter(holders.into_iter().map(|holder| {
                let bars = !turn.lets_through(holder, sense);
                turn.provided(bars, |turn| turn.is_at(inner, Place::Inside(holder)))
            }));
            turn.store.any(each)
        });
        let is_shut_in = self.is_shut_in(sense);
        let is_outside = self.provided(is_shut_in, |turn| !turn.is_carried(thing, Through::All));
        let is_free = self.store.and(!is_covered, !is_outside);
        let is_with_player = self.is_shut_in_with(thing, sense);
        self.store.or(is_free, is_with_player)
    }

    /// Whether the player's hands get at the action's things, if they have to.
    pub(super) fn can_reach(&mut self, action: Action) -> Expr {
        if !self.world.index().has_barriers || action.verb.is_remote(self.world) {
            return Expr::TRUE;
        }
        let each = Vec::from_iter(
            action
                .things()
                .map(|it| self.is_unobstructed(it, Sense::Touch)),
        );
        self.store.all(each)
    }

    pub(super) fn is_near(&mut self, thing: ThingId) -> Expr {
        let is_in_sight = self.is_in_sight(thing);
        if !self.world.index().has_barriers {
            return is_in_sight;
        }
        self.provided(is_in_sight, |turn| {
            turn.is_unobstructed(thing, Sense::Touch)
        })
    }

    pub(super) fn is_in_sight(&mut self, thing: ThingId) -> Expr {
        let (here, by_sight) = (self.here(), Through::Only(Sense::Sight));
        let needs_light = !self.world.player.gropes && !self.survey.darknesses.is_empty();
        let has_light = |turn: &mut Self, place| {
            !turn.provided(needs_light.into(), |turn| {
                let here = turn.here();
                turn.is_dark_as(here, place)
            })
        };
        let lies_in_view = self.outwards(thing, by_sight, &|turn, outer| {
            let here = turn.here();
            // Asking whether the thing's own place is a dark room lets a relaxation see that
            // what lies in one takes a light.
            let place = match turn.world.things[outer].at {
                Placement::Spread(_) => here,
                _ => turn.store.get(Aspect::Place(outer)),
            };
            let is_there = turn.lies_in(outer, Rooms::One(here));
            turn.provided(is_there, |turn| has_light(turn, place))
        });
        let is_shut_in = self.is_shut_in(Sense::Sight);
        let is_with_player = self.is_shut_in_with(thing, Sense::Sight);
        let is_felt = self.provided(needs_light.into(), |turn| turn.is_around_player(thing));
        let ways = [
            self.store.and(!is_shut_in, lies_in_view),
            self.is_carried(thing, by_sight),
            self.provided(is_with_player, |turn| has_light(turn, here)),
            self.provided(is_felt, |turn| turn.is_unobstructed(thing, Sense::Sight)),
        ];
        self.store.any(ways)
    }
}
