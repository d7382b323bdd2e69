//! `give`, `talk` and `ask`.

use super::*;
use crate::adventure::Place;
use crate::world::Topic;

/// A character accepts only a gift for which a rule waits, so that nothing is lost by accident.
/// That rule is also what offers the action.
pub(super) const GIVE: Definition = Definition {
    id: "give",
    grammar: takes(Slot::Thing, Slot::Thing),
    help: &says::HELP_GIVE,
    needs: Traits::NONE,
    check: |view, action| {
        carrying::check_can_part_with(view, action)?;
        let (gift, receiver) = (named(action.thing())?, named(action.other())?);
        require(
            view.world.things[receiver].receives_gifts(),
            receiver,
            &says::NOT_ALIVE,
        )?;
        carrying::check_nesting(view, gift, receiver)?;
        require(view.is_awaited(action), receiver, &says::GIFT_REFUSED)
    },
    perform: |turn, action| {
        carrying::part_with(turn, action.thing()?, Place::Inside(action.other()?))?;
        turn.report(action, &says::GIVE)
    },
    ..USUAL
};

pub(super) const TALK: Definition = Definition {
    id: "talk",
    help: &says::HELP_TALK,
    needs: Traits::CHARACTER,
    offer: |view, sight, actions| offer_each(view, Verb::TALK, sight, check_talk, actions),
    check: check_talk,
    perform: |turn, action| {
        turn.record(action);
        turn.tell(Event::Greeted(action.thing()?));
        Some(())
    },
    ..USUAL
};

fn check_talk(view: View<'_>, action: Action) -> Check<'_> {
    let thing = named(action.thing())?;
    require(
        view.world.things[thing].is_character(),
        thing,
        &says::NO_ANSWER,
    )
}

pub(super) const ASK: Definition = Definition {
    id: "ask",
    grammar: takes(Slot::Thing, Slot::Topic),
    help: &says::HELP_ASK,
    needs: Traits::CHARACTER,
    offer: |view, sight, actions| {
        for &character in sight {
            let ask = |topic: &Topic| Action {
                second: Some(topic.about),
                ..Action::on(Verb::ASK, character)
            };
            actions.extend(view.open_topics(character).map(ask));
        }
    },
    check: |view, action| {
        check_talk(view, action)?;
        let character = named(action.thing())?;
        let is_open = view
            .open_topics(character)
            .any(|topic| Some(topic.about) == action.second);
        require(is_open, character, &says::NOTHING_TO_SAY)
    },
    perform: |turn, action| {
        let character = action.thing()?;
        let topic = turn.world.things[character]
            .topics()
            .iter()
            .find(|topic| Some(topic.about) == action.second)?;
        if turn.try_rule(topic.rule) {
            turn.record(action)
        } else {
            turn.refuse(action, Refusal::about(character, &says::NOTHING_TO_SAY))
        }
    },
    ..USUAL
};

impl<'a> View<'a> {
    /// The topics on which the character might answer now.
    pub(crate) fn open_topics(self, character: ThingId) -> impl Iterator<Item = &'a Topic> {
        let topics = self.world.things[character].topics().iter();
        topics.filter(move |topic| self.is_open_topic(character, topic))
    }

    pub(crate) fn is_open_topic(self, character: ThingId, topic: &Topic) -> bool {
        let view = View {
            noun: Some(character),
            second: topic.about.thing(),
            ..self
        };
        let condition = view.world.rules[topic.rule].condition.as_ref();
        !view.state.is_spent(topic.rule)
            && condition.is_none_or(|condition| view.can_be(condition, true))
    }
}
