//! `take`, `drop` and `put`.

use smallvec::SmallVec;

use super::*;
use crate::adventure::Place;
use crate::adventure::choices::ENOUGH_ACTIONS;
use crate::world::DEEPEST_NESTING;

pub(super) const TAKE: Definition = Definition {
    id: "take",
    grammar: takes(Slot::Thing, Slot::MaybeThing),
    help: &says::HELP_TAKE,
    needs: Traits::PORTABLE,
    offer: |view, sight, actions| offer_each(view, Verb::TAKE, sight, check_take, actions),
    finds: |view, thing| view.state.holders(thing).nth(1),
    check: check_take,
    perform: |turn, action| {
        let thing = action.thing()?;
        let is_weapon = turn.world.things[thing].weapon().is_some();
        turn.move_thing(thing, Place::Player);
        turn.rummage();
        turn.report(
            action,
            if is_weapon {
                &says::TAKE_WEAPON
            } else {
                &says::TAKE_ITEM
            },
        )
    },
    ..USUAL
};

#[inline(always)]
fn check_take(view: View<'_>, action: Action) -> Check<'_> {
    let thing = named(action.thing())?;
    require(
        view.state.thing(thing).place != Place::Player,
        thing,
        &says::ALREADY_CARRIED,
    )?;
    check_loose(view, thing)?;
    require(
        view.world.things[thing].is_portable(),
        thing,
        &says::NOT_PORTABLE,
    )?;
    riding::check_not_under_player(view, thing)?;
    if let Some(source) = action.other() {
        require(
            view.state
                .holders(thing)
                .skip(1)
                .any(|holder| holder == source),
            thing,
            &says::NOT_THERE,
        )?;
    }
    // What weighs nothing fits even in a bag that a rule has overfilled.
    let fits = view.full_weight(thing) <= view.state.capacity_left().max(0)
        || view.state.is_carried(thing);
    let fits = require(fits, thing, &says::TOO_HEAVY).and_then(|()| check_room(view, thing, None));
    fits.map_err(|refusal| Refusal {
        noisy: true,
        ..refusal
    })
}

#[inline(always)]
pub(super) fn check_loose(view: View<'_>, thing: ThingId) -> Check<'_> {
    (view.whole_of(thing)).map_or(Ok(()), |whole| Err(Refusal::about(whole, &says::IS_PART)))
}

/// Whether the `holds` of a thing or, for `None`, of the player lets in one more.
#[inline(always)]
pub(super) fn check_room(view: View<'_>, thing: ThingId, holder: Option<ThingId>) -> Check<'_> {
    match holder {
        _ if !view.is_full(holder) || !view.world.things[thing].takes_up_room(holder) => Ok(()),
        None => Err(Refusal::about(thing, &says::HANDS_FULL)),
        Some(holder) => {
            let reason = in_or_on(view.world, holder, [&says::NO_ROOM_IN, &says::NO_ROOM_ON]);
            Err(Refusal::about(holder, reason))
        }
    }
}

pub(super) const DROP: Definition = Definition {
    id: "drop",
    help: &says::HELP_DROP,
    needs: Traits::PORTABLE,
    offer: |view, sight, actions| offer_each(view, Verb::DROP, sight, check_drop, actions),
    check: check_drop,
    perform: |turn, action| {
        let floor = Place::Room(turn.state.hero.room);
        let place = catcher(turn.view()).map_or(floor, Place::Inside);
        part_with(turn, action.thing()?, place)?;
        turn.rummage();
        turn.report(action, &says::DROP)
    },
    ..USUAL
};

/// The container in which a thing lands when it is dropped.
#[inline(always)]
fn catcher(view: View<'_>) -> Option<ThingId> {
    view.find_around_player(|holder| view.world.things[holder].is_container())
}

#[inline(always)]
fn check_drop(view: View<'_>, action: Action) -> Check<'_> {
    check_can_part_with(view, action)?;
    catcher(view).map_or(Ok(()), |holder| {
        check_place(view, action.with(Some(holder)))
    })
}

#[inline(always)]
pub(super) fn check_can_part_with(view: View<'_>, action: Action) -> Check<'_> {
    let thing = named(action.thing())?;
    require(view.is_at_hand(thing), thing, &says::NOT_CARRIED)?;
    check_loose(view, thing)?;
    require(
        view.state.load().weapon != Some(thing),
        thing,
        &says::WEAPON_STAYS,
    )?;
    require(
        view.world.things[thing].is_portable(),
        thing,
        &says::PART_OF_PLAYER,
    )
}

/// Takes the thing off first, if it is worn.
pub(super) fn part_with(turn: &mut Turn<'_>, thing: ThingId, place: Place) -> Option<()> {
    if turn.state.thing(thing).worn {
        let goes_on = turn.first(Action::on(Verb::UNWEAR, thing));
        (goes_on && !turn.state.thing(thing).worn && turn.view().is_at_hand(thing)).then_some(())?;
    }
    turn.move_thing(thing, place);
    Some(())
}

pub(super) const PUT: Definition = Definition {
    id: "put",
    grammar: takes(Slot::Thing, Slot::Thing),
    help: &says::HELP_PUT,
    needs: Traits::STORAGE,
    offer: |view, sight, actions| {
        let loose = sight
            .iter()
            .copied()
            .filter(|&thing| check_can_part_with(view, Action::on(Verb::PUT, thing)).is_ok());
        let loose = SmallVec::<[ThingId; 32]>::from_iter(loose);
        let has_room = |&&holder: &&ThingId| {
            view.sees_into(holder) && view.state.holders(holder).count() <= DEEPEST_NESTING
        };
        for &holder in sight.iter().filter(has_room) {
            if actions.len() >= ENOUGH_ACTIONS {
                break;
            }
            let attempts = loose
                .iter()
                .map(|&thing| Action::on(Verb::PUT, thing).with(Some(holder)));
            actions.extend(attempts.filter(|&action| check_place(view, action).is_ok()));
        }
    },
    check: check_put,
    perform: |turn, action| {
        let holder = action.other()?;
        part_with(turn, action.thing()?, Place::Inside(holder))?;
        turn.report(
            action,
            in_or_on(turn.world, holder, [&says::PUT_IN, &says::PUT_ON]),
        )
    },
    ..USUAL
};

fn check_put(view: View<'_>, action: Action) -> Check<'_> {
    check_can_part_with(view, action)?;
    check_place(view, action)
}

fn check_place(view: View<'_>, action: Action) -> Check<'_> {
    let (thing, holder) = (named(action.thing())?, named(action.other())?);
    require(
        view.world.things[holder].storage.is_some(),
        holder,
        &says::HOLDS_NOTHING,
    )?;
    check_nesting(view, thing, holder)?;
    let is_open = view.state.thing(holder).open || view.is_around_player(holder);
    require(is_open, holder, &says::IS_CLOSED)?;
    require(
        view.state.thing(thing).place != Place::Inside(holder),
        thing,
        &says::ALREADY_THERE,
    )?;
    check_room(view, thing, Some(holder))
}

pub(super) fn check_nesting(view: View<'_>, thing: ThingId, holder: ThingId) -> Check<'_> {
    require(
        !view.state.encloses(thing, holder),
        thing,
        &says::INSIDE_ITSELF,
    )?;
    require(
        !view.state.would_nest_too_deep(thing, holder),
        thing,
        &says::NESTED_TOO_DEEP,
    )
}
