//! What a verb of the world or of the library does, when no rule takes its place.

use super::*;
use crate::world::logic::Text;

pub(super) const OWN: Definition = Definition {
    grammar: takes(Slot::MaybeThing, Slot::MaybeThing),
    perform: reply,
    if_no_rule_follows: |turn, action| {
        let has_reply = action.verb.is_built_in()
            || own_reply(turn.world, action).is_some()
            || stock_reply(action).is_some();
        if !has_reply {
            turn.tell(Event::CameToNothing);
        }
    },
    ..USUAL
};

pub(super) const SEARCH: Definition = Definition {
    perform: |turn, action| {
        let has_contents = |&holder: &ThingId| {
            let (view, mut has_any) = (turn.view(), false);
            view.each_shown_by(holder, &mut |id| {
                has_any |= id != holder && view.is_on_lists(id)
            });
            has_any
        };
        match action.thing().filter(has_contents) {
            Some(holder) if own_reply(turn.world, action).is_none() => {
                turn.record(action);
                turn.tell(Event::Revealed(holder));
                Some(())
            }
            None if is_shut(turn.view(), action) => turn.report(action, &says::IS_CLOSED),
            _ => reply(turn, action),
        }
    },
    ..OWN
};

/// Whether searching the action's thing would tell the player no more than that it is closed.
fn is_shut(view: View<'_>, action: Action) -> bool {
    (action.thing()).is_some_and(|it| view.world.things[it].is_container() && !view.sees_into(it))
        && !view.would_uncover(action)
        && own_reply(view.world, action).is_none()
}

pub(super) fn reply(turn: &mut Turn<'_>, action: Action) -> Option<()> {
    match (own_reply(turn.world, action), stock_reply(action)) {
        // What is found is the reply.
        _ if turn.view().would_uncover(action) => turn.record(action),
        (Some(text), _) => {
            turn.record(action);
            turn.say(text);
            Some(())
        }
        (None, Some(message)) => turn.report(action, message),
        (None, None) => turn.record(action),
    }
}

/// For a verb whose stock reply is that it cannot be done.
pub(super) fn refuse_with_reply(view: View<'_>, action: Action) -> Check<'_> {
    if action.verb.is_taken_over(view.world) {
        return Ok(());
    }
    Err(Refusal {
        about: action.thing(),
        wording: own_reply(view.world, action),
        ..Refusal::because(stock_reply(action).unwrap_or(&says::INCOMPLETE))
    })
}

fn own_reply(world: &Adventure, action: Action) -> Option<&Text> {
    let verb = world.vocabulary.declared(action.verb)?;
    let alone = Some(&verb.alone).filter(|_| action == Action::bare(action.verb));
    (alone.into_iter().chain([&verb.default])).find(|text| !text.is_empty())
}

fn stock_reply(action: Action) -> Option<&'static Message> {
    let verb = action.verb.stock()?;
    let usual = Some(&verb.reply).filter(|_| !verb.names_thing || action.thing().is_some());
    match action.first {
        None => verb.alone.as_ref().or(usual),
        Some(_) => usual.or(verb.alone.as_ref()),
    }
}

impl Verb {
    /// Whether the world declares the verb itself. It then refuses nothing, as in format 1.
    pub(crate) fn is_taken_over(self, world: &Adventure) -> bool {
        world.vocabulary.declared(self).is_some()
    }

    /// Whether it is refused for whatever it does not [act on](Verb::acts_on).
    pub(crate) fn refuses_by_default(self, world: &Adventure) -> bool {
        let refusing = [
            Verb::SWITCH_ON,
            Verb::SWITCH_OFF,
            Verb::EAT,
            Verb::DRINK,
            Verb::GET_IN,
            Verb::GET_OUT,
        ];
        refusing.contains(&self) && !self.is_taken_over(world)
    }
}

/// The thing that a verb of the library would switch, consume, get in or out of, or push away.
pub(crate) fn gadget_of(world: &Adventure, action: Action) -> Option<ThingId> {
    action.thing().filter(|&thing| match action.verb {
        Verb::PUSH => action.way().is_some() && world.things[thing].pushable.is_some(),
        verb => !Verb::UNCOVERING.contains(&verb) && verb.acts_on(world, thing),
    })
}

impl View<'_> {
    pub(super) fn would_uncover(self, action: Action) -> bool {
        (action.cover(self.world)).is_some_and(|cover| self.hidden_by(cover).next().is_some())
    }

    /// Whether no rule names the action, and its verb has nothing to offer but a look, a stock
    /// reply or a way that is not there.
    pub(crate) fn is_idle(self, action: Action) -> bool {
        let is_futile = match action.verb {
            Verb::LOOK | Verb::EXAMINE => true,
            Verb::GET_OUT if action.first.is_none() => self.state.hero.seat.is_none(),
            Verb::Library(_) => {
                !self.would_uncover(action) && gadget_of(self.world, action).is_none()
            }
            Verb::GO => {
                let room = &self.world.rooms[self.here()];
                action.direction().and_then(|way| room.exit(way)).is_none()
            }
            Verb::Order(..) => true,
            Verb::BuiltIn(_) | Verb::Choose(_) | Verb::Own(_) => false,
        };
        is_futile && !self.is_named_by_rule(action)
    }
}
