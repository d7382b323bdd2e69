//! `get_in` and `get_out`.

use super::own::{OWN, refuse_with_reply, reply};
use super::*;

pub(super) const GET_IN: Definition = Definition {
    check: |view, action| {
        let Some(seat) = gadget_of(view.world, action) else {
            return refuse_with_reply(view, action);
        };
        let wording = |holder, wordings| in_or_on(view.world, holder, wordings);
        let already = wording(seat, [&says::ALREADY_IN, &says::ALREADY_UPON]);
        require(!view.is_around_player(seat), seat, already)?;
        require(view.can_seat(seat), seat, &says::NOT_ON_GROUND)?;
        // One at a time, so that the rules for the outer one have their say.
        if let Some(outer) = view.seat_around(seat) {
            let first = wording(outer, [&says::GET_IN_FIRST, &says::GET_ON_FIRST]);
            require(view.is_around_player(outer), outer, first)?;
        }
        check_open(view, seat)
    },
    perform: |turn, action| {
        let Some(seat) = gadget_of(turn.world, action) else {
            return reply(turn, action);
        };
        turn.climb_out(turn.view().seat_around(seat))?;
        turn.seat_player(seat)?;
        turn.report(
            action,
            in_or_on(turn.world, seat, [&says::GET_IN, &says::GET_ON]),
        )
    },
    ..OWN
};

pub(super) const GET_OUT: Definition = Definition {
    check: |view, action| match gadget_of(view.world, action) {
        Some(seat) => {
            require(view.is_around_player(seat), seat, &says::NOT_INSIDE)?;
            if view.state.hero.seat != Some(seat) {
                return check_not_under_player(view, seat);
            }
            check_open(view, seat)
        }
        None => refuse_with_reply(view, action),
    },
    perform: |turn, action| {
        let Some(seat) = gadget_of(turn.world, action) else {
            return reply(turn, action);
        };
        turn.state.hero.seat = turn.view().seat_around(seat);
        turn.report(
            action,
            in_or_on(turn.world, seat, [&says::GET_OUT, &says::GET_OFF]),
        )
    },
    ..OWN
};

fn check_open(view: View<'_>, seat: ThingId) -> Check<'_> {
    require(view.state.thing(seat).open, seat, &says::IS_CLOSED)
}

/// Nobody can lift what they sit on.
#[inline(always)]
pub(super) fn check_not_under_player(view: View<'_>, thing: ThingId) -> Check<'_> {
    match view.state.hero.seat.filter(|_| view.bears_player(thing)) {
        Some(seat) => {
            let reason = in_or_on(
                view.world,
                seat,
                [&says::GET_OUT_FIRST, &says::GET_OFF_FIRST],
            );
            Err(Refusal::about(seat, reason))
        }
        None => Ok(()),
    }
}
