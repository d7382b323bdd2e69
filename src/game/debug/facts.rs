//! The state of a game, by the author's ids.

use serde::Serialize;

use super::{Objection, written};
use crate::adventure::{Place, View};
use crate::diagnostic::{Quoted, closest, did_you_mean};
use crate::game::Game;
use crate::world::logic::{Condition, Operand, Property};
use crate::world::{
    Entity, Owner, Placement, PropertyId, RoomId, Stored, ThingId, Variable, VariableId,
};

/// A name and its value, both as they are shown.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Fact {
    pub(crate) name: String,
    pub(crate) value: String,
}

fn fact(name: &str, value: impl ToString) -> Fact {
    Fact {
        name: name.to_owned(),
        value: value.to_string(),
    }
}

impl Game {
    /// The player's room and numbers, and each variable of the world.
    pub(crate) fn variables(&self) -> Vec<Fact> {
        let view = self.view();
        // Those that the checker adds have more than one word in their ids.
        let own = (view.world.variables.iter()).filter(|(_, each)| !each.id.contains(' '));
        let own = own.map(|(id, _)| variable(view, id));
        standing(view).into_iter().chain(own).collect()
    }

    /// The present state of whatever has this id.
    pub(crate) fn facts_about(&self, id: &str) -> Result<Vec<Fact>, Objection> {
        let (view, world) = (self.view(), self.view().world);
        Ok(match (world.entity(id), id) {
            (Some(Entity::Thing(id)), _) => thing(view, id),
            (Some(Entity::Room(id)), _) => room(view, id),
            (Some(Entity::Region(id)), _) => {
                let rooms = world.regions[id].rooms.iter();
                let rooms = fact("rooms", list(rooms.map(|&room| &*world.rooms[room].id)));
                let states = [Property::Visited, Property::Dark];
                let states = states.map(|each| state(view, Operand::Region(id), each));
                [rooms].into_iter().chain(states).collect()
            }
            (Some(Entity::Variable(id)), _) => vec![variable(view, id)],
            (Some(Entity::Property(id)), _) => owners(view, id),
            (Some(Entity::Rule(id)), _) => vec![
                fact("once", world.rules[id].once),
                fact("used up", view.state.is_spent(id)),
            ],
            (Some(Entity::Ending(id)), _) => {
                vec![fact("reached", view.state.hero.named_ending == Some(id))]
            }
            (None, "here") => room(view, view.here()),
            (None, "player") => {
                let [_, numbers @ ..] = standing(view);
                let place = fact("place", players_whereabouts(view));
                [&[place, held(view, Place::Player)][..], &numbers].concat()
            }
            (None, _) => {
                let own = standing(view).into_iter().find(|each| each.name == id);
                return own.map(|own| vec![own]).ok_or_else(|| {
                    let meant = closest(id, world.ids().map(|(id, _)| id));
                    let general = || "name a thing, a room, a variable or a rule by its id".into();
                    Objection::new(
                        format!("nothing is called {}", Quoted(id)),
                        meant.map_or_else(general, did_you_mean),
                    )
                });
            }
        })
    }
}

fn standing(view: View<'_>) -> [Fact; 4] {
    let hero = &view.state.hero;
    [
        fact("here", &view.world.rooms[hero.room].id),
        fact("health", hero.health),
        fact("score", view.state.score()),
        fact("turns", hero.turns),
    ]
}

fn variable(view: View<'_>, id: VariableId) -> Fact {
    let variable = &view.world.variables[id];
    fact(&variable.id, shown(variable, view.state.variable(id)))
}

fn shown(variable: &Variable, value: i64) -> String {
    match variable.is_flag {
        true => (value != 0).to_string(),
        false => value.to_string(),
    }
}

fn thing(view: View<'_>, id: ThingId) -> Vec<Fact> {
    let (thing, now) = (&view.world.things[id], view.state.thing(id));
    let states = [
        (Property::Near, true),
        (Property::Open, thing.lid.is_some()),
        (Property::Locked, thing.lid.is_some()),
        (Property::Worn, thing.clothing.is_some()),
        (Property::Dead, thing.monster().is_some()),
    ];
    let states = states.into_iter().filter(|(_, applies)| *applies);
    let mut facts = vec![fact("place", whereabouts(view, id))];
    facts.extend(states.map(|(each, _)| state(view, Operand::Thing(id), each)));
    if let Some(monster) = thing.monster().filter(|_| !now.dead) {
        let health = monster.health.saturating_sub(now.damage);
        facts.extend([fact("awake", now.awake), fact("health", health)]);
    }
    facts.extend(thing.can_hold().then(|| held(view, Place::Inside(id))));
    facts.extend(properties(view, Owner::Thing(id)));
    facts
}

fn room(view: View<'_>, id: RoomId) -> Vec<Fact> {
    let states = [Property::Visited, Property::Dark];
    let mut facts = Vec::from(states.map(|each| state(view, Operand::Room(id), each)));
    let spread = view.world.index().spread_over(id);
    let things = view.state.things_at(Place::Room(id)).chain(spread);
    let things = things.map(|thing| &*view.world.things[thing].id);
    facts.push(fact("holds", list(things)));
    facts.extend(properties(view, Owner::Room(id)));
    facts
}

fn state(view: View<'_>, operand: Operand, state: Property) -> Fact {
    let holds = view.holds(&Condition::Is(operand, state));
    fact(written::property(view.world, state), holds)
}

fn held(view: View<'_>, place: Place) -> Fact {
    let things = view.state.things_at(place);
    fact("holds", list(things.map(|id| &*view.world.things[id].id)))
}

/// All of the world's own, and those of the engine's that say something.
fn properties(view: View<'_>, owner: Owner) -> impl Iterator<Item = Fact> {
    let properties = view.world.properties.iter();
    let telling = properties.filter(move |(id, _)| {
        id.built_in().is_none() || view.world.property(*id, owner) != Stored::Constant(0)
    });
    telling.map(move |(id, property)| {
        let declared = &property.declared;
        fact(&declared.id, shown(declared, view.value(id, owner)))
    })
}

/// Each room and thing whose value is not the usual one, and then that.
fn owners(view: View<'_>, id: PropertyId) -> Vec<Fact> {
    let (world, declared) = (view.world, &view.world.properties[id].declared);
    let owners = (world.rooms.ids().map(Owner::Room)).chain(world.things.ids().map(Owner::Thing));
    let unusual = owners.filter(|&owner| view.value(id, owner) != declared.initial);
    let unusual =
        unusual.map(|owner| fact(owner.id(world), shown(declared, view.value(id, owner))));
    let usual = fact("all else", shown(declared, declared.initial));
    unusual.chain([usual]).collect()
}

/// As in "in box, in hall".
pub(super) fn whereabouts(view: View<'_>, thing: ThingId) -> String {
    let world = view.world;
    let step = |thing: ThingId| match (view.state.thing(thing).place, world.things[thing].at) {
        (Place::Inside(whole), _) if world.things[thing].is_part_of(whole) => {
            format!("part of {}", world.things[whole].id)
        }
        (Place::Offstage, _)
            if let Some(hiding) = world.things[thing].hiding
                && view.state.variable(hiding.is_found) == 0 =>
        {
            format!("offstage, hidden by {}", world.things[hiding.behind].id)
        }
        (Place::Player, _) => "in player".to_owned(),
        (Place::Room(room), _) => format!("in {}", world.rooms[room].id),
        (Place::Inside(holder), _) => format!("in {}", world.things[holder].id),
        (Place::Spread, Placement::Spread(region)) => {
            let rooms = world.regions[region].rooms.iter();
            let rooms = Vec::from_iter(rooms.map(|&room| &*world.rooms[room].id));
            format!("in {}", rooms.join(" and "))
        }
        (Place::Offstage | Place::Spread, _) => "offstage".to_owned(),
    };
    Vec::from_iter(view.state.holders(thing).map(step)).join(", ")
}

/// As in "in boat, in lake".
pub(super) fn players_whereabouts(view: View<'_>) -> String {
    match view.state.hero.seat {
        Some(seat) => format!(
            "in {}, {}",
            view.world.things[seat].id,
            whereabouts(view, seat)
        ),
        None => format!("in {}", view.world.rooms[view.here()].id),
    }
}

fn list<'a>(ids: impl Iterator<Item = &'a str>) -> String {
    match Vec::from_iter(ids).join(", ") {
        none if none.is_empty() => "nothing".to_owned(),
        some => some,
    }
}
