//! `help`, which tells only of the verbs that the world has a use for.

use super::Game;
use crate::lang::catalogue::{Message, dialogue, verbs};
use crate::narrate::{Style, Value};
use crate::world::{Adventure, Request, Thing, Verb};

impl Game {
    pub(super) fn help(&mut self) {
        let (moment, parser, world) = (self.moment(), self.parser(), &self.setting.world);
        let in_rules = &world.index().named_verbs;
        // Their lines speak of fights, which a rule for one of them does not bring about.
        let (only_named, explained): (Vec<_>, Vec<_>) = Verb::all_built_in()
            .filter(|verb| has_work(world, *verb) || in_rules.contains_key(verb))
            .partition(|&verb| matches!(verb, Verb::ATTACK | Verb::REST) && !has_work(world, verb));
        let is_used = |verb: &Verb| {
            let declared = world.vocabulary.declared(*verb);
            let has_work = || in_rules.contains_key(verb) || verb.has_gadget(world);
            declared.map_or_else(has_work, |verb| !verb.hidden)
        };
        let added = Verb::all_in(world).filter(|verb| !verb.is_built_in());
        let others = added.filter(is_used).chain(only_named);
        let others =
            Vec::from_iter(others.map(|verb| parser.verb_word(moment.voice(), verb))).join(", ");
        drop(parser);
        self.show(|scene| {
            scene.say(Style::Heading, &dialogue::HELP, &[]);
            let verbs = explained.iter().map(|verb| verb.definition().help);
            let requests = Request::all_in(scene.view.world.edition);
            for message in verbs.chain(requests.map(|(request, _)| help_line(request))) {
                scene.output.line(Style::Entry, |line| {
                    line.extend(["- ", &scene.voice.message(message, &[])])
                });
            }
            if !others.is_empty() {
                scene.say(Style::Plain, &verbs::HELP_OWN_VERBS, &[Value::Str(&others)]);
            }
            scene.say(Style::Plain, &dialogue::HELP_TIPS, &[]);
        });
    }
}

/// Whether the verb can do something in this world without a rule.
fn has_work(world: &Adventure, verb: Verb) -> bool {
    let any = |is_fit: fn(&Thing) -> bool| world.things.values().any(is_fit);
    match verb {
        Verb::TAKE | Verb::DROP => any(Thing::is_portable),
        Verb::PUT => any(Thing::is_portable) && any(|thing| thing.storage.is_some()),
        Verb::OPEN | Verb::CLOSE => any(|thing| thing.lid.is_some()),
        Verb::LOCK | Verb::UNLOCK => any(|thing| thing.key().is_some()),
        Verb::WEAR | Verb::UNWEAR => any(|thing| thing.clothing.is_some()),
        Verb::USE => any(Thing::is_remedy),
        Verb::TALK | Verb::ASK => any(Thing::is_character),
        Verb::ATTACK => any(|thing| thing.monster().is_some()),
        Verb::REST => world.index().uses.health && world.player.rest_limit != Some(0),
        Verb::GIVE => false,
        _ => true,
    }
}

fn help_line(request: Request) -> &'static Message {
    match request {
        Request::Info => &dialogue::HELP_INFO,
        Request::Inventory => &dialogue::HELP_INVENTORY,
        Request::Score => &dialogue::HELP_SCORE,
        Request::Map => &dialogue::HELP_MAP,
        Request::Again => &dialogue::HELP_AGAIN,
        Request::Undo => &dialogue::HELP_UNDO,
        Request::Save => &dialogue::HELP_SAVE,
        Request::Restore => &dialogue::HELP_RESTORE,
        Request::Saves => &dialogue::HELP_SAVES,
        Request::Restart => &dialogue::HELP_RESTART,
        Request::Help => &dialogue::HELP_HELP,
        Request::Quit => &dialogue::HELP_QUIT,
        Request::Oops => &dialogue::HELP_OOPS,
        Request::Exits => &dialogue::HELP_EXITS,
        Request::About => &dialogue::HELP_ABOUT,
        Request::Version => &dialogue::HELP_VERSION,
    }
}
