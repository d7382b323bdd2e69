//! The parts of a task in an author's words.

use super::Culprit;
use super::blame::may_change;
use super::lacks::{Lack, Need, Want};
use crate::adventure::{Action, Place, Trigger};
use crate::diagnostic::{Quoted, joined};
use crate::lang::Pack;
use crate::task::{Aspect, Command, Expr, Op, Operator, Places, Task, Var};
use crate::world::logic::{Condition, Counter, Effect, Ending};
use crate::world::{
    Adventure, Area, DISCOVERY, DirectionId, Entity, Id, Noun, OF, RoomId, RuleId, Storage,
    ThingId, Timing, VariableId, Verb,
};

const MOST_NAMES: usize = 12;

#[derive(Clone, Copy)]
pub(super) struct Words<'a> {
    pub(super) world: &'a Adventure,
    pub(super) task: &'a Task,
}

/// A test of one of the author's numbers against a constant.
pub(super) struct Comparison {
    phrase: String,
    pub(super) bound: i64,
    /// Whether all numbers below the bound fail it, and whether all above do.
    pub(super) wants_more: bool,
    pub(super) wants_less: bool,
}

pub(super) fn room_id(room: i64) -> RoomId {
    RoomId::new(room as usize)
}

/// Each name once, and not too many.
pub(super) fn listed(names: impl IntoIterator<Item = String>, conjunction: &str) -> String {
    let mut distinct = Vec::new();
    for name in names {
        if !distinct.contains(&name) {
            distinct.push(name);
        }
    }
    if distinct.len() > MOST_NAMES {
        let others = distinct.drain(MOST_NAMES - 1..).count();
        distinct.push(format!("{others} others"));
    }
    joined(&distinct, conjunction)
}

/// The command as a pattern would have it.
pub(super) fn command(world: &Adventure, command: Command) -> String {
    match command {
        Command::Start => "the start of the game".to_owned(),
        Command::Unseen(verb) => format!(
            "{} with a thing that is out of sight",
            Quoted(verb.id(world))
        ),
        Command::Act(Action {
            verb: Verb::Choose(_),
            ..
        }) => "a choice from a menu".to_owned(),
        Command::Act(action) => {
            let actor = (action.verb.actor()).map(|actor| format!("{}:", world.things[actor].id));
            let mut words = Vec::from_iter(actor.map(std::borrow::Cow::from));
            words.push(action.verb.id(world).into());
            words.extend(action.first.map(|noun| noun.id(world)));
            if let Some(second) = action.second {
                words.extend(joint(world, action.verb, second).map(Into::into));
                words.push(second.id(world));
            }
            Quoted(&words.join(" ")).to_string()
        }
    }
}

/// The word before the second noun, where a verb has but one.
fn joint(world: &Adventure, verb: Verb, second: Noun) -> Option<&'static str> {
    let is_surface = |thing| world.things[thing].storage == Some(Storage::Surface);
    let key = match verb {
        Verb::PUT if second.thing().is_some_and(is_surface) => "put_on_surface",
        Verb::PUT | Verb::GIVE | Verb::ASK | Verb::TAKE | Verb::USE => verb.id(world),
        Verb::OPEN | Verb::LOCK | Verb::UNLOCK => "other",
        _ => return None,
    };
    Pack::fallback().joints.get(key).next()
}

pub(super) fn thing(world: &Adventure, thing: ThingId) -> String {
    Quoted(&world.things[thing].id).to_string()
}

pub(super) fn rule(world: &Adventure, rule: RuleId) -> String {
    format!("the rule {}", Quoted(&world.rules[rule].id))
}

pub(super) fn named(world: &Adventure, culprit: Culprit) -> (Culprit, String) {
    (culprit, name(world, culprit))
}

pub(super) fn name(world: &Adventure, culprit: Culprit) -> String {
    let id: &str = match culprit {
        Culprit::Exit(room, direction) => {
            let (way, from) = (
                Quoted(&world.directions[direction]),
                Quoted(&world.rooms[room].id),
            );
            return match world.rooms[room]
                .exit(direction)
                .and_then(|exit| exit.door())
            {
                Some(door) => format!("the exit {way} from {from} through {}", thing(world, door)),
                None => format!("the exit {way} from {from}"),
            };
        }
        Culprit::Entity(Entity::Rule(id)) => return rule(world, id),
        Culprit::Entity(Entity::Thing(id)) => &world.things[id].id,
        Culprit::Entity(Entity::Room(id)) => &world.rooms[id].id,
        Culprit::Entity(Entity::Variable(id)) => &world.variables[id].id,
        Culprit::Entity(Entity::Property(id)) => &world.properties[id].declared.id,
        Culprit::Entity(Entity::Ending(id)) => &world.endings[id].id,
        Culprit::Entity(Entity::Region(id)) => world.regions[id].id.as_deref().unwrap_or_default(),
    };
    Quoted(id).to_string()
}

impl Words<'_> {
    pub(super) fn room(self, room: i64) -> String {
        Quoted(&self.world.rooms[room_id(room)].id).to_string()
    }

    pub(super) fn exit_of(self, operator: &Operator) -> Option<(RoomId, DirectionId)> {
        let room = room_id(self.task.room_of(operator)?);
        let direction = operator.command.action().and_then(Action::direction)?;
        self.world.rooms[room]
            .exit(direction)
            .map(|_| (room, direction))
    }

    /// The operator's exit, or else its rule, or else its thing.
    pub(super) fn culprit(self, operator: &Operator) -> Option<Culprit> {
        let exit = self
            .exit_of(operator)
            .map(|(room, direction)| Culprit::Exit(room, direction));
        let thing = operator.command.things().next().map(Entity::Thing);
        exit.or(operator
            .rule
            .map(Entity::Rule)
            .or(thing)
            .map(Culprit::Entity))
    }

    /// The first `turn` rule with such an effect.
    fn turn_rule(self, test: impl Fn(&Effect) -> bool) -> Option<RuleId> {
        let mut rules = Trigger::Turn.rules(self.world, Timing::After).into_iter();
        rules.find(|&rule| self.world.rules[rule].effects.iter().any(&test))
    }

    /// A rule that ends the game as time passes.
    pub(super) fn deadline(self) -> Option<RuleId> {
        self.turn_rule(|effect| matches!(effect, Effect::End(Ending::Lose)))
    }

    /// The rule that makes time matter.
    pub(super) fn timer(self) -> Option<RuleId> {
        let clocks = Vec::from_iter(
            self.task
                .clocks()
                .into_iter()
                .map(|clock| self.task.variables[clock].aspect),
        );
        self.deadline().or(self.turn_rule(|effect| match *effect {
            Effect::Add(Counter::Variable(id), _) | Effect::Set(id, _) => {
                clocks.contains(&Aspect::Variable(id))
            }
            _ => false,
        }))
    }

    /// The rule by which the operator does what is wanted.
    fn rule_for(self, need: Need) -> Option<RuleId> {
        let own = self.task.operators[need.operator].rule;
        let Some(variable) = need.want.variable() else {
            return own;
        };
        let aspect = self.task.variables[variable].aspect;
        let mut each_turn = Trigger::Turn.rules(self.world, Timing::After);
        each_turn.retain(|_| matches!(aspect, Aspect::Variable(_)));
        let mut rules = own.into_iter().chain(each_turn);
        rules.find(|&rule| may_change(self.world, rule, aspect))
    }

    /// What comes before "needs".
    pub(super) fn need(self, need: Need) -> String {
        let operator = &self.task.operators[need.operator];
        let exit = self
            .exit_of(operator)
            .map(|(room, direction)| name(self.world, Culprit::Exit(room, direction)));
        let mut means = command(self.world, operator.command);
        if let Some(id) = self.rule_for(need) {
            means += &format!(" ({})", rule(self.world, id));
        }
        let leads_to = |room: i64| {
            let exit = self
                .exit_of(operator)
                .and_then(|(from, way)| self.world.rooms[from].exit(way));
            exit.is_some_and(|exit| exit.to == room_id(room))
        };
        let takes = |place: Var| {
            operator.command.verb() == Some(Verb::TAKE)
                && operator.command.things().next() == self.task.variables[place].aspect.thing()
        };
        match (need.want, exit) {
            (Want::Win, Some(exit)) => format!("winning by {exit}"),
            (Want::Win, None) => format!("winning with {means}"),
            (Want::Room(room), Some(exit)) if leads_to(room) => exit,
            (Want::Room(room), _) => format!("reaching {} with {means}", self.room(room)),
            (Want::Thing(place), _) if takes(place) => format!("taking {}", self.variable(place)),
            (Want::Thing(place), _) => format!("getting {} with {means}", self.variable(place)),
            (Want::Change(menu), _) if self.task.variables[menu].aspect == Aspect::Menu => {
                format!("changing the menu with {means}")
            }
            (Want::Change(seat), _)
                if matches!(self.task.variables[seat].aspect, Aspect::Occupied(_)) =>
            {
                means
            }
            (Want::Change(flag), _)
                if let Aspect::Variable(id) = self.task.variables[flag].aspect
                    && self.flag_property(id).is_some() =>
            {
                means
            }
            (Want::Change(variable), _) => {
                format!("changing {} with {means}", self.variable(variable))
            }
        }
    }

    /// What follows "needs".
    pub(super) fn lacks(self, lacks: &[Lack]) -> String {
        let names = lacks.iter().map(|&lack| match lack {
            Lack::Thing(place) => self.variable(place),
            Lack::Test(test) => self.test(test),
            Lack::Fight(Some(monster), _) => format!(
                "the player to survive a fight with {}",
                thing(self.world, monster)
            ),
            Lack::Fight(None, _) => "the player to survive a fight".to_owned(),
            Lack::Other => "something else".to_owned(),
        });
        listed(names, "or")
    }

    /// What declares the variable.
    pub(super) fn entity(self, variable: Var) -> Option<Entity> {
        match self.task.variables[variable].aspect {
            Aspect::Variable(id) => Some(Entity::Variable(id)),
            Aspect::Spent(id) => Some(Entity::Rule(id)),
            Aspect::Visited(Area::Room(id)) => Some(Entity::Room(id)),
            Aspect::Visited(Area::Region(id)) => Some(Entity::Region(id)),
            aspect => aspect.thing().map(Entity::Thing),
        }
    }

    /// What the variable is, or is a part of.
    pub(super) fn variable(self, variable: Var) -> String {
        if let Some(entity) = self.entity(variable) {
            return name(self.world, Culprit::Entity(entity));
        }
        let name = match self.task.variables[variable].aspect {
            Aspect::MaxHealth | Aspect::Wounds => "`health`",
            Aspect::Worth | Aspect::Points => "`score`",
            Aspect::Menu => "the menu of choices",
            Aspect::Turns | Aspect::Beat(_) => "`turns`",
            Aspect::Rests => "the number of rests",
            Aspect::CapacityLeft => "the room in the bag",
            Aspect::Vacancy(_) => "the number of free hands",
            _ => "the player",
        };
        name.to_owned()
    }

    pub(super) fn carried(self) -> i64 {
        Places::of(self.world).number(Place::Player)
    }

    pub(super) fn is_offstage(self, place: i64) -> bool {
        Places::of(self.world).place(place) == Place::Offstage
    }

    /// Whether a thing in this place is gone, or has been given away.
    pub(super) fn is_out_of_hand(self, place: i64) -> bool {
        match Places::of(self.world).place(place) {
            Place::Inside(holder) => self.world.things[holder].receives_gifts(),
            place => place == Place::Offstage,
        }
    }

    /// What follows "which is", for the thing with this variable.
    pub(super) fn place(self, variable: Var, place: i64) -> String {
        match Places::of(self.world).place(place) {
            Place::Room(room) => match self.world.rooms[room].dark.as_deref() {
                Some(Condition::Constant(true)) => format!("in the dark room {}", self.room(place)),
                _ => format!("in {}", self.room(place)),
            },
            Place::Offstage if self.task.variables[variable].initial.contains(&place) => {
                "offstage".to_owned()
            }
            Place::Offstage => "gone".to_owned(),
            Place::Player => "carried".to_owned(),
            Place::Spread => "in its place".to_owned(),
            Place::Inside(holder) if self.is_out_of_hand(place) => {
                format!("held by {}", thing(self.world, holder))
            }
            Place::Inside(holder) => format!("in {}", thing(self.world, holder)),
        }
    }

    /// The places that a test compares a variable with.
    pub(super) fn places_in(self, test: Expr) -> Vec<i64> {
        let exprs = &self.task.exprs;
        match (exprs.op(test), exprs.arguments(test)) {
            (Op::Among(set), _) => exprs.members(set).to_vec(),
            (Op::Equal, &[_, right]) => Vec::from_iter(exprs.value(right)),
            _ => Vec::new(),
        }
    }

    fn test(self, test: Expr) -> String {
        let read = self.task.exprs.support([test]);
        let aspects = Vec::from_iter(
            read.iter()
                .map(|&variable| self.task.variables[variable].aspect),
        );
        let wording = match read[..] {
            _ if aspects.contains(&Aspect::CapacityLeft) => {
                let asks_for_room = !test.is_negated() && self.task.exprs.op(test) != Op::Equal;
                Some(
                    if asks_for_room {
                        "room in the bag"
                    } else {
                        "another load in the bag"
                    }
                    .to_owned(),
                )
            }
            [only] if let Aspect::Vacancy(holder) = aspects[0] => Some(match holder {
                None => "a free hand".to_owned(),
                Some(_) => format!("room in {}", self.variable(only)),
            }),
            _ if aspects.iter().all(|aspect| aspect.is_place()) => self.test_of_place(test, &read),
            _ if aspects.contains(&Aspect::Wounds) => self.test_of_health(test),
            _ if aspects == [Aspect::Menu] => {
                let state = if test.is_negated() { "closed" } else { "open" };
                Some(format!("a certain menu to be {state}"))
            }
            [flag] => self.test_of_flag(test, flag),
            _ => None,
        };
        let names = read.iter().map(|&variable| self.variable(variable));
        wording
            .or_else(|| Some(self.comparison(test)?.phrase))
            .unwrap_or_else(|| format!("another value of {}", listed(names, "or")))
    }

    fn test_of_place(self, test: Expr, read: &[Var]) -> Option<String> {
        let not = if test.is_negated() { "not " } else { "" };
        let places = match *read {
            [variable] if !self.places_in(test).is_empty() => listed(
                self.places_in(test)
                    .into_iter()
                    .map(|place| self.place(variable, place)),
                "or",
            ),
            [other, _] => format!("with {}", self.variable(other)),
            _ => return None,
        };
        Some(format!(
            "{} {not}to be {places}",
            self.variable(*read.last()?)
        ))
    }

    fn test_of_health(self, test: Expr) -> Option<String> {
        let exprs = &self.task.exprs;
        (exprs.op(test) == Op::NotNegative).then_some(())?;
        let is_wounds = |term: Expr| matches!(exprs.op(term), Op::Variable(one) if self.task.variables[one].aspect == Aspect::Wounds);
        let (terms, _) = exprs.linear([(exprs.arguments(test)[0], 1)]);
        let wounds_hinder = terms.iter().find(|term| is_wounds(term.0))?.1 < 0;
        let amount = if wounds_hinder != test.is_negated() {
            "more"
        } else {
            "less"
        };
        Some(format!("the player to have {amount} health"))
    }

    fn test_of_flag(self, test: Expr, flag: Var) -> Option<String> {
        let not = if test.is_negated() { "not " } else { "" };
        let [no, yes] = match self.task.variables[flag].aspect {
            _ if self.task.exprs.op(test) != Op::Variable(flag) => return None,
            Aspect::Occupied(seat) => {
                let side = if self.world.things[seat].is_container() {
                    "in"
                } else {
                    "on"
                };
                return Some(format!(
                    "the player {not}to be {side} {}",
                    thing(self.world, seat)
                ));
            }
            Aspect::Variable(id) if let Some((property, owner)) = self.flag_property(id) => {
                let state = if property == DISCOVERY {
                    "found"
                } else {
                    property
                };
                return Some(format!("{} {not}to be {state}", Quoted(owner)));
            }
            Aspect::Open(_) => ["closed", "open"],
            Aspect::Locked(_) => ["unlocked", "locked"],
            Aspect::Worn(_) => ["off", "worn"],
            Aspect::Awake(_) => ["asleep", "awake"],
            Aspect::Dead(_) => ["unbeaten", "beaten"],
            Aspect::Spent(_) => ["unused", "used up"],
            Aspect::Visited(_) => ["unvisited", "visited"],
            Aspect::Variable(id) if self.world.variables[id].is_flag => ["false", "true"],
            _ => return None,
        };
        let state = if test.is_negated() { no } else { yes };
        Some(format!("{} to be {state}", self.variable(flag)))
    }

    /// The property and its owner, if the variable is a true/false one of theirs.
    fn flag_property(&self, id: VariableId) -> Option<(&str, &str)> {
        let variable = &self.world.variables[id];
        variable.id.split_once(OF).filter(|_| variable.is_flag)
    }

    pub(super) fn comparison(self, test: Expr) -> Option<Comparison> {
        let exprs = &self.task.exprs;
        let (sum, other) = match (exprs.op(test), exprs.arguments(test)) {
            (Op::NotNegative, &[sum]) => (sum, 0),
            (Op::Equal, &[sum, other]) => (sum, exprs.value(other)?),
            _ => return None,
        };
        let (terms, constant) = exprs.linear([(sum, 1)]);
        // `score` is the sum of two variables.
        let each = terms.iter().map(|&(term, factor)| match exprs.op(term) {
            Op::Variable(variable)
                if factor.abs() == 1 && self.task.variables[variable].aspect.is_counter() =>
            {
                Some((self.variable(variable), factor))
            }
            _ => None,
        });
        let mut each = each.collect::<Option<Vec<_>>>()?;
        each.dedup();
        let [(name, sign)] = &each[..] else {
            return None;
        };
        let (relation, wants_more, wants_less) = match (exprs.op(test), test.is_negated(), *sign) {
            (Op::Equal, false, _) => ("", true, true),
            (Op::Equal, true, _) => ("other than ", false, false),
            (_, false, 1) => ("at least ", true, false),
            (_, false, _) => ("at most ", false, true),
            (_, true, 1) => ("below ", false, true),
            (_, true, _) => ("above ", true, false),
        };
        let bound = sign * (other - constant);
        Some(Comparison {
            phrase: format!("{name} to be {relation}{bound}"),
            bound,
            wants_more,
            wants_less,
        })
    }
}
