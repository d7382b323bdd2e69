//! What the player does with their own body: `rest`, `wait`, `wear`, `unwear`, `use` and `attack`.

use super::*;
use crate::adventure::{Place, ThingState};

pub(super) const REST: Definition = Definition {
    id: "rest",
    grammar: takes(Slot::Nothing, Slot::Nothing),
    help: &says::HELP_REST,
    offer: |view, _, actions| {
        actions
            .extend(Some(Action::bare(Verb::REST)).filter(|&rest| check_rest(view, rest).is_ok()))
    },
    check: check_rest,
    perform: |turn, action| {
        turn.state.hero.rests = turn.state.hero.rests.saturating_add(1);
        turn.report(action, &says::REST);
        turn.change_health(turn.world.player.rest.into());
        Some(())
    },
    ..USUAL
};

#[inline]
fn check_rest(view: View<'_>, _: Action) -> Check<'_> {
    match view.world.player.rest_limit {
        _ if view.monster_here().is_some() => Err(Refusal::because(&says::REST_NEAR_MONSTER)),
        Some(limit) if view.state.hero.rests >= limit => Err(Refusal::because(&says::NO_REST_LEFT)),
        _ => Ok(()),
    }
}

pub(super) const WAIT: Definition = Definition {
    id: "wait",
    grammar: takes(Slot::Nothing, Slot::Nothing),
    help: &says::HELP_WAIT,
    offer: |_, _, actions| actions.push(Action::bare(Verb::WAIT)),
    perform: |turn, action| turn.report(action, &says::WAIT),
    ..USUAL
};

pub(super) const WEAR: Definition = Definition {
    id: "wear",
    help: &says::HELP_WEAR,
    needs: Traits::CLOTHING,
    offer: |view, sight, actions| offer_each(view, Verb::WEAR, sight, check_wear, actions),
    check: check_wear,
    perform: |turn, action| {
        let put_on = |thing: &mut ThingState| (thing.place, thing.worn) = (Place::Player, true);
        turn.state.change_thing(turn.world, action.thing()?, put_on);
        turn.report(action, &says::WEAR)
    },
    ..USUAL
};

fn check_wear(view: View<'_>, action: Action) -> Check<'_> {
    let thing = named(action.thing())?;
    require(
        view.world.things[thing].clothing.is_some(),
        thing,
        &says::CANNOT_WEAR,
    )?;
    require(view.is_at_hand(thing), thing, &says::NOT_CARRIED)?;
    carrying::check_loose(view, thing)?;
    require(!view.state.thing(thing).worn, thing, &says::ALREADY_WORN)
}

pub(super) const UNWEAR: Definition = Definition {
    id: "unwear",
    help: &says::HELP_UNWEAR,
    needs: Traits::CLOTHING,
    offer: |view, sight, actions| offer_each(view, Verb::UNWEAR, sight, check_unwear, actions),
    check: check_unwear,
    perform: |turn, action| {
        turn.state
            .change_thing(turn.world, action.thing()?, |thing| thing.worn = false);
        turn.report(action, &says::UNWEAR)
    },
    ..USUAL
};

fn check_unwear(view: View<'_>, action: Action) -> Check<'_> {
    let thing = named(action.thing())?;
    require(view.state.thing(thing).worn, thing, &says::NOT_WORN)?;
    carrying::check_room(view, thing, None)
}

pub(super) const USE: Definition = Definition {
    id: "use",
    grammar: takes(Slot::Thing, Slot::MaybeThing),
    help: &says::HELP_USE,
    needs: Traits::HEALING,
    offer: |view, sight, actions| offer_each(view, Verb::USE, sight, check_use, actions),
    check: check_use,
    perform: |turn, action| {
        let thing = action.thing()?;
        match turn.world.things[thing].is_remedy() {
            true => use_up(turn, action, thing, &says::USE_UP),
            false => turn.record(action),
        }
    },
    if_no_rule_follows: |turn, action| {
        if action
            .thing()
            .is_some_and(|thing| !turn.world.things[thing].is_remedy())
        {
            turn.tell(Event::CameToNothing);
        }
    },
    ..USUAL
};

pub(super) fn use_up(
    turn: &mut Turn<'_>,
    action: Action,
    thing: ThingId,
    report: &'static Message,
) -> Option<()> {
    turn.report(action, report);
    turn.move_thing(thing, Place::Offstage);
    if let Some(heals) = turn.world.things[thing].heals {
        turn.change_health(heals.into());
    }
    Some(())
}

fn check_use(view: View<'_>, action: Action) -> Check<'_> {
    let thing = named(action.thing())?;
    require(
        view.world.things[thing].is_remedy() || view.is_awaited(action),
        thing,
        &says::CANNOT_USE,
    )
}

pub(super) const ATTACK: Definition = Definition {
    id: "attack",
    grammar: takes(Slot::Thing, Slot::MaybeThing),
    help: &says::HELP_ATTACK,
    needs: Traits::MONSTER,
    offer: |view, sight, actions| offer_each(view, Verb::ATTACK, sight, check_attack, actions),
    check: check_attack,
    perform: |turn, action| {
        let monster = action.thing()?;
        turn.record(action);
        turn.wake(monster, false);
        turn.pending.attack = Some(monster);
        Some(())
    },
    ..USUAL
};

#[inline]
fn check_attack(view: View<'_>, action: Action) -> Check<'_> {
    let thing = named(action.thing())?;
    require(
        view.monster_here() == Some(thing),
        thing,
        &says::CANNOT_ATTACK,
    )
}
