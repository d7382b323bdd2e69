//! The built-in verbs. Each has its grammar, refusals and effect in one definition.
//!
//! To add one, define it beside its kin, name it in `verbs!` below, declare its messages in
//! `lang/catalogue/verbs.rs`, and give it words and wordings in each language's file. A verb that
//! only gives a reply needs none of that: it is an entry of `library/library.toml`.

mod body;
mod carrying;
mod gadgets;
mod going;
mod looking;
mod opening;
mod orders;
mod own;
mod riding;
mod talking;

use super::{Action, Event, Refusal, Turn, View};
use crate::lang::catalogue::Message;
use crate::lang::catalogue::verbs as says;
use crate::library::{self, StockVerb, positions};
use crate::world::{Adventure, Edition, Meaning, Request, Takes, ThingId, Traits, Verb};

pub(crate) use going::step_of;
pub(crate) use own::gadget_of;

macro_rules! verbs {
    ($($module:ident::$name:ident,)*) => {
        /// In the order in which `help` lists them.
        pub(crate) static VERBS: [&Definition; [$(stringify!($name)),*].len()] = [$(&$module::$name),*];

        /// Spelled out verb by verb, so that each `offer` is inlined: bots ask at every step.
        #[inline]
        pub(super) fn offer_all(view: View<'_>, sight: &[ThingId], present: Traits, actions: &mut Vec<Action>) {
            $(if $module::$name.needs.overlap(present) {
                ($module::$name.offer)(view, sight, actions);
            })*
            if present.overlap(Traits::GADGET) {
                gadgets::offer(view, sight, actions);
            }
        }

        verbs!(@number 0, $($name)*);
    };
    (@number $position:expr, $name:ident $($later:ident)*) => {
        impl Verb {
            pub(crate) const $name: Verb = Verb::BuiltIn($position);
        }

        verbs!(@number $position + 1, $($later)*);
    };
    (@number $position:expr,) => {};
}

verbs! {
    going::GO,
    carrying::TAKE,
    carrying::DROP,
    body::REST,
    looking::LOOK,
    looking::EXAMINE,
    carrying::PUT,
    opening::OPEN,
    opening::CLOSE,
    opening::UNLOCK,
    opening::LOCK,
    body::WEAR,
    body::UNWEAR,
    body::USE,
    talking::GIVE,
    talking::TALK,
    talking::ASK,
    body::ATTACK,
    body::WAIT,
}

/// The library's verbs that do more than reply. Their words and stock replies are still its own.
macro_rules! library_verbs {
    ($($name:ident => $definition:expr,)*) => {
        impl Verb {
            $(pub(crate) const $name: Verb = Verb::Library(positions::$name);)*
            const ACTING: &[Verb] = &[$(Verb::$name),*];

            fn library_definition(self) -> &'static Definition {
                match self {
                    $(Verb::$name => &$definition,)*
                    _ => &own::OWN,
                }
            }
        }
    };
}

library_verbs! {
    SWITCH_ON => gadgets::SWITCH,
    SWITCH_OFF => gadgets::SWITCH,
    EAT => gadgets::CONSUME,
    DRINK => gadgets::CONSUME,
    GET_IN => riding::GET_IN,
    GET_OUT => riding::GET_OUT,
    SEARCH => own::SEARCH,
    LOOK_UNDER => own::OWN,
    PUSH => going::PUSH,
    PULL => own::OWN,
    LIFT => own::OWN,
    SAY => own::OWN,
}

pub(crate) struct Definition {
    /// The verb's name in patterns, and the key of its words in a language's file.
    pub(crate) id: &'static str,
    pub(crate) grammar: Grammar,
    /// The verb's line in `help`.
    pub(crate) help: &'static Message,
    /// The verb is offered only with such a thing in sight.
    needs: Traits,
    /// Adds the verb's actions that pass `check`, given the things in sight.
    offer: fn(View<'_>, &[ThingId], &mut Vec<Action>),
    /// Finds the second noun if the player left it out.
    finds: fn(View<'_>, ThingId) -> Option<ThingId>,
    pub(super) check: for<'a> fn(View<'a>, Action) -> Check<'a>,
    /// Does what passed `check`. `None` if a step on the way failed, and has said why.
    pub(super) perform: fn(&mut Turn<'_>, Action) -> Option<()>,
    pub(super) if_no_rule_follows: fn(&mut Turn<'_>, Action),
}

type Check<'a> = Result<(), Refusal<'a>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Grammar {
    pub(crate) first: Slot,
    pub(crate) second: Slot,
}

/// What a verb takes in one of its two places.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Slot {
    Nothing,
    Thing,
    MaybeThing,
    Direction,
    /// A subject or a thing, in sight or not, or nothing.
    Topic,
}

const fn takes(first: Slot, second: Slot) -> Grammar {
    Grammar { first, second }
}

/// What a definition need not spell out.
const USUAL: Definition = Definition {
    id: "",

    grammar: takes(Slot::Thing, Slot::Nothing),
    help: &says::HELP_OWN_VERBS,
    needs: Traits::ANY,
    offer: |_, _, _| {},
    finds: |_, _| None,
    check: |_, _| Ok(()),
    perform: |_, _| Some(()),
    if_no_rule_follows: |_, _| {},
};

/// A turn picks a choice by itself, so this only says how the action looks.
const CHOOSE: Definition = Definition {
    id: "choose",
    grammar: takes(Slot::Nothing, Slot::Nothing),
    ..USUAL
};

impl Definition {
    #[inline]
    pub(super) fn complete(&self, view: View<'_>, action: Action) -> Action {
        match (action.thing(), action.second) {
            (None, None) if action == Action::bare(Verb::GET_OUT) => {
                (view.state.hero.seat).map_or(action, |seat| Action::on(action.verb, seat))
            }
            (Some(thing), None) => action.with((self.finds)(view, thing)),
            _ => action,
        }
    }
}

impl Verb {
    /// Those that bring out what a thing hides.
    pub(super) const UNCOVERING: [Verb; 6] = [
        Verb::TAKE,
        Verb::SEARCH,
        Verb::LOOK_UNDER,
        Verb::PUSH,
        Verb::PULL,
        Verb::LIFT,
    ];

    /// Whether the verb can do something to such a thing without a rule's help.
    pub(crate) fn acts_on(self, world: &Adventure, id: ThingId) -> bool {
        let thing = &world.things[id];
        match self {
            Verb::TAKE | Verb::DROP | Verb::PUT => thing.is_portable(),
            Verb::OPEN | Verb::CLOSE | Verb::UNLOCK | Verb::LOCK => {
                thing.lid.is_some() || thing.storage.is_some()
            }
            Verb::WEAR | Verb::UNWEAR => thing.clothing.is_some(),
            Verb::USE => thing.is_remedy(),
            Verb::ATTACK => thing.monster().is_some(),
            Verb::ASK => !thing.topics().is_empty(),
            Verb::SWITCH_ON | Verb::SWITCH_OFF => thing.switch.is_some(),
            Verb::EAT => thing.edible,
            Verb::DRINK => thing.drinkable,
            Verb::GET_IN | Verb::GET_OUT => thing.enterable,
            Verb::PUSH if thing.pushable.is_some() => true,
            _ => Action::on(self, id).cover(world).is_some(),
        }
    }

    /// Whether it is a verb of the library that can do something in this world without a rule.
    pub(crate) fn has_gadget(self, world: &Adventure) -> bool {
        Verb::ACTING.contains(&self) && world.things.ids().any(|id| self.acts_on(world, id))
    }

    /// Whether its things need only be in sight, and not in reach.
    pub(crate) fn is_remote(self, world: &Adventure) -> bool {
        match self {
            Verb::LOOK | Verb::EXAMINE | Verb::TALK | Verb::ASK | Verb::Order(..) => true,
            Verb::BuiltIn(_) | Verb::Choose(_) | Verb::Own(_) | Verb::Library(_) => {
                self.stock().is_some_and(|verb| verb.remote)
                    || world
                        .vocabulary
                        .declared(self)
                        .is_some_and(|verb| verb.remote)
            }
        }
    }

    pub(crate) fn all_built_in() -> impl Iterator<Item = Verb> {
        (0..VERBS.len() as u8).map(Verb::BuiltIn)
    }

    pub(crate) fn built_in_ids() -> impl Iterator<Item = &'static str> + Clone {
        VERBS.iter().map(|verb| verb.id)
    }

    pub(crate) fn built_in(id: &str) -> Option<Verb> {
        Verb::all_built_in().find(|verb| verb.definition().id == id)
    }

    pub(crate) fn is_built_in(self) -> bool {
        matches!(self, Verb::BuiltIn(_))
    }

    /// None in format 1.
    pub(crate) fn all_of_library(edition: Edition) -> impl Iterator<Item = Verb> + Clone {
        let count = match edition {
            Edition::One => 0,
            Edition::Two => library::VERBS.len() as u16,
        };
        (0..count).map(Verb::Library)
    }

    pub(crate) fn library_ids(edition: Edition) -> impl Iterator<Item = &'static str> + Clone {
        let entries = library::ENTRIES.iter();
        (entries.zip(Verb::all_of_library(edition))).map(|(entry, _)| entry.id)
    }

    pub(crate) fn of_library(id: &str, edition: Edition) -> Option<Verb> {
        let position = Verb::library_ids(edition).position(|own| own == id)?;
        Some(Verb::Library(position as u16))
    }

    /// Every verb that can be typed in the world.
    pub(crate) fn all_in(world: &Adventure) -> impl Iterator<Item = Verb> + use<> {
        let own = world.vocabulary.verbs.ids().map(Verb::Own);
        (Verb::all_built_in().chain(own)).chain(Verb::all_of_library(world.edition))
    }

    pub(crate) fn stock(self) -> Option<&'static StockVerb> {
        match self {
            Verb::Library(position) => Some(&library::VERBS[usize::from(position)]),
            Verb::BuiltIn(_) | Verb::Choose(_) | Verb::Own(_) | Verb::Order(..) => None,
        }
    }

    #[inline]
    pub(crate) fn definition(self) -> &'static Definition {
        match self {
            Verb::BuiltIn(position) => VERBS[usize::from(position)],
            Verb::Own(_) => &own::OWN,
            Verb::Choose(_) => &CHOOSE,
            Verb::Library(_) => self.library_definition(),
            Verb::Order(..) => &orders::ORDER,
        }
    }

    pub(crate) fn id(self, world: &Adventure) -> &str {
        match self {
            Verb::BuiltIn(_) | Verb::Choose(_) => self.definition().id,
            Verb::Own(id) => &world.vocabulary.verbs[id].id,
            Verb::Library(position) => library::ENTRIES[usize::from(position)].id,
            Verb::Order(..) => self.typed().id(world),
        }
    }

    pub(crate) fn most_nouns(self) -> usize {
        let Grammar { first, second } = self.definition().grammar;
        [first, second]
            .into_iter()
            .filter(|&slot| slot != Slot::Nothing)
            .count()
    }

    /// Where the verb takes things. [`Verb::takes`] tells of the rest.
    #[inline]
    pub(crate) fn grammar(self, world: &Adventure) -> Grammar {
        let verb = self.typed();
        if verb.is_built_in() {
            return verb.definition().grammar;
        }
        let [first, second] = verb
            .takes(world)
            .map(|place| match place.has(Takes::THING) {
                true => Slot::MaybeThing,
                false => Slot::Nothing,
            });
        takes(
            if verb.needs_thing(world) {
                Slot::Thing
            } else {
                first
            },
            second,
        )
    }

    /// What a verb that is not the engine's takes in each place, as the world or the library has it.
    pub(crate) fn own_forms(self, world: &Adventure) -> [Takes; 2] {
        let verb = self.typed();
        let declared = world.vocabulary.declared(verb).and_then(|verb| verb.takes);
        (declared.or(verb.stock().map(|stock| stock.takes))).unwrap_or([Takes::THING; 2])
    }

    /// Besides its own forms, a verb of the library takes things, and what the rules for it name.
    pub(crate) fn takes(self, world: &Adventure) -> [Takes; 2] {
        let (verb, forms) = (self.typed(), self.own_forms(world));
        if verb.stock().is_none() {
            return forms;
        }
        let named = |verb| {
            world
                .index()
                .named_verbs
                .get(&verb)
                .copied()
                .unwrap_or_default()
        };
        let (plain, ordered) = (named(verb), named(self));
        [0, 1].map(|place| {
            forms[place]
                .and(Takes::THING)
                .and(plain[place].and(ordered[place]).values())
        })
    }

    /// A verb that the world declares needs a thing if every rule for it names one, unless it says
    /// what it takes or has a reply for when it is alone.
    fn needs_thing(self, world: &Adventure) -> bool {
        let stock_needs = self.stock().map(StockVerb::needs_thing);
        let named = world.index().named_verbs.get(&self).map(|places| places[0]);
        match world.vocabulary.declared(self) {
            None => {
                let may_lack_one = |named: Takes| named.has(Takes::NOTHING.and(Takes::VALUE));
                stock_needs == Some(true) && !named.is_some_and(may_lack_one)
            }
            Some(verb) => {
                (verb.alone.is_empty() && verb.takes.is_none())
                    && stock_needs != Some(false)
                    && named == Some(Takes::THING)
            }
        }
    }
}

impl Meaning {
    /// What the words of an entry of the library stand for.
    pub(crate) fn of_library_entry(position: u16) -> Option<Meaning> {
        if usize::from(position) < library::VERBS.len() {
            return Some(Meaning::Verb(Verb::Library(position)));
        }
        let id = library::ENTRIES[usize::from(position)].id;
        let request = || Request::named(id, Edition::Two).map(Meaning::Request);
        Verb::built_in(id).map(Meaning::Verb).or_else(request)
    }
}

#[inline]
fn require<'a>(holds: bool, thing: ThingId, reason: &'static Message) -> Check<'a> {
    if holds {
        Ok(())
    } else {
        Err(Refusal::about(thing, reason))
    }
}

/// The first wording for a container, and the second for anything else.
fn in_or_on(
    world: &Adventure,
    holder: ThingId,
    wordings: [&'static Message; 2],
) -> &'static Message {
    wordings[usize::from(!world.things[holder].is_container())]
}

/// The action's first thing. The parser leaves none out, but the solver and programs are not it.
#[inline]
fn named<'a>(thing: Option<ThingId>) -> Result<ThingId, Refusal<'a>> {
    thing.ok_or(Refusal::because(&says::INCOMPLETE))
}

/// Offers the verb with each of `things` that passes `check`.
#[inline]
fn offer_each<'a>(
    view: View<'a>,
    verb: Verb,
    things: &[ThingId],
    check: impl Fn(View<'a>, Action) -> Check<'a>,
    actions: &mut Vec<Action>,
) {
    for &thing in things {
        let action = Action::on(verb, thing);
        if check(view, action).is_ok() {
            actions.push(action);
        }
    }
}

impl Turn<'_> {
    #[inline]
    fn report(&mut self, action: Action, report: &'static Message) -> Option<()> {
        self.tell(Event::Did {
            action,
            report: Some(report),
        });
        Some(())
    }

    /// For an action whose other events say it all.
    #[inline]
    fn record(&mut self, action: Action) -> Option<()> {
        self.tell(Event::Did {
            action,
            report: None,
        });
        Some(())
    }
}
