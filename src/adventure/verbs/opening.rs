//! `open`, `close`, `unlock` and `lock`.

use super::*;
use crate::world::logic::Latching;

pub(super) const OPEN: Definition = Definition {
    id: "open",
    grammar: takes(Slot::Thing, Slot::MaybeThing),
    help: &says::HELP_OPEN,
    needs: Traits::LID.and(Traits::STORAGE),
    offer: |view, sight, actions| offer_each(view, Verb::OPEN, sight, check_open, actions),
    check: check_open,
    perform: |turn, action| {
        let thing = action.thing()?;
        if turn.state.thing(thing).locked {
            let goes_on = turn.first(Action {
                verb: Verb::UNLOCK,
                ..action
            });
            (goes_on && !turn.state.thing(thing).locked).then_some(())?;
        }
        turn.latch(thing, Latching::Open);
        turn.report(action, &says::OPEN);
        let is_news = !turn.world.things[thing].transparent && !turn.view().is_around_player(thing);
        if is_news && turn.view().shows_contents(thing) {
            turn.tell(Event::Revealed(thing));
        }
        Some(())
    },
    ..USUAL
};

fn check_open(view: View<'_>, action: Action) -> Check<'_> {
    let id = named(action.thing())?;
    let thing = &view.world.things[id];
    require(
        thing.lid.is_some() || thing.storage.is_some(),
        id,
        &says::CANNOT_OPEN,
    )?;
    // Format 1 says of a table that it is open already, and its words never change.
    let is_table =
        !thing.is_container() && thing.lid.is_none() && view.world.edition == Edition::Two;
    let reason = if is_table {
        &says::CANNOT_OPEN
    } else {
        &says::ALREADY_OPEN
    };
    require(!view.state.thing(id).open, id, reason)?;
    check_not_locked_out(view, id)
}

pub(super) fn check_not_locked_out(view: View<'_>, thing: ThingId) -> Check<'_> {
    require(
        !view.state.thing(thing).locked || view.key_at_hand(thing).is_some(),
        thing,
        &says::IS_LOCKED,
    )
}

pub(super) const CLOSE: Definition = Definition {
    id: "close",
    help: &says::HELP_CLOSE,
    needs: Traits::LID,
    offer: |view, sight, actions| offer_each(view, Verb::CLOSE, sight, check_close, actions),
    check: check_close,
    perform: |turn, action| {
        turn.latch(action.thing()?, Latching::Close);
        turn.report(action, &says::CLOSE)
    },
    ..USUAL
};

fn check_close(view: View<'_>, action: Action) -> Check<'_> {
    let thing = named(action.thing())?;
    require(
        view.world.things[thing].lid.is_some(),
        thing,
        &says::CANNOT_CLOSE,
    )?;
    require(view.state.thing(thing).open, thing, &says::ALREADY_CLOSED)
}

pub(super) const UNLOCK: Definition = Definition {
    id: "unlock",
    grammar: takes(Slot::Thing, Slot::MaybeThing),
    help: &says::HELP_UNLOCK,
    needs: Traits::LID,
    offer: |view, sight, actions| offer_each(view, Verb::UNLOCK, sight, check_unlock, actions),
    finds: |view, lock| view.key_at_hand(lock),
    check: check_unlock,
    perform: |turn, action| {
        turn.latch(action.thing()?, Latching::Unlock);
        turn.report(action, &says::UNLOCK)
    },
    ..USUAL
};

fn check_unlock(view: View<'_>, action: Action) -> Check<'_> {
    let thing = named(action.thing())?;
    require(view.state.thing(thing).locked, thing, &says::NOT_LOCKED)?;
    check_key(view, thing, action.other())
}

pub(super) const LOCK: Definition = Definition {
    id: "lock",
    help: &says::HELP_LOCK,
    offer: |view, sight, actions| offer_each(view, Verb::LOCK, sight, check_lock, actions),
    check: check_lock,
    perform: |turn, action| {
        let thing = action.thing()?;
        if turn.state.thing(thing).open {
            (turn.first(Action::on(Verb::CLOSE, thing)) && !turn.state.thing(thing).open)
                .then_some(())?;
        }
        turn.latch(thing, Latching::Lock);
        turn.report(action, &says::LOCK)
    },
    ..UNLOCK
};

fn check_lock(view: View<'_>, action: Action) -> Check<'_> {
    let thing = named(action.thing())?;
    require(
        !view.state.thing(thing).locked,
        thing,
        &says::ALREADY_LOCKED,
    )?;
    require(
        view.world.things[thing].key().is_some(),
        thing,
        &says::CANNOT_LOCK,
    )?;
    check_key(view, thing, action.other())
}

fn check_key(view: View<'_>, lock: ThingId, named_key: Option<ThingId>) -> Check<'_> {
    let Some(key) = named_key else {
        return require(view.key_at_hand(lock).is_some(), lock, &says::NO_KEY);
    };
    require(view.is_at_hand(key), key, &says::NOT_CARRIED)?;
    require(
        view.world.things[lock].key() == Some(key),
        key,
        &says::WRONG_KEY,
    )
}
