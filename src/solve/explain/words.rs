//! The parts of a task in an author's words.

use super::Culprit;
use crate::adventure::{Action, Place};
use crate::diagnostic::{Quoted, joined};
use crate::task::{Aspect, Command, Expr, Op, Operator, Places, Task, Var};
use crate::world::{Adventure, Area, Entity, Id, RoomId, RuleId, ThingId};

#[derive(Clone, Copy)]
pub(super) struct Words<'a> {
    pub(super) world: &'a Adventure,
    pub(super) task: &'a Task,
}

pub(super) fn room_id(room: i64) -> RoomId {
    RoomId::new(room as usize)
}

/// The command as a pattern would have it.
pub(super) fn command(world: &Adventure, command: Command) -> String {
    let words = match command {
        Command::Start => return "the start of the game".to_owned(),
        Command::Unseen(verb) => {
            return format!(
                "{} with a thing that is out of sight",
                Quoted(verb.id(world))
            );
        }
        Command::Act(Action {
            verb,
            first,
            second,
        }) => {
            let nouns = [first, second]
                .into_iter()
                .flatten()
                .map(|noun| noun.id(world));
            Vec::from_iter([verb.id(world)].into_iter().chain(nouns))
        }
    };
    Quoted(&words.join(" ")).to_string()
}

pub(super) fn thing(world: &Adventure, thing: ThingId) -> String {
    Quoted(&world.things[thing].id).to_string()
}

pub(super) fn rule(world: &Adventure, rule: RuleId) -> String {
    format!("the rule {}", Quoted(&world.rules[rule].id))
}

pub(super) fn name(world: &Adventure, culprit: Culprit) -> String {
    match culprit {
        Culprit::Exit(room, direction) => {
            let door = world.rooms[room]
                .exit(direction)
                .and_then(|exit| exit.door());
            let door = door.map(|door| format!(" through {}", thing(world, door)));
            let (way, room) = (
                Quoted(&world.directions[direction]),
                Quoted(&world.rooms[room].id),
            );
            format!("the exit {way} from {room}{}", door.unwrap_or_default())
        }
        Culprit::Entity(Entity::Rule(id)) => rule(world, id),
        Culprit::Entity(Entity::Thing(id)) => thing(world, id),
        Culprit::Entity(Entity::Room(id)) => Quoted(&world.rooms[id].id).to_string(),
        Culprit::Entity(Entity::Variable(id)) => Quoted(&world.variables[id].id).to_string(),
        Culprit::Entity(Entity::Region(id)) => {
            Quoted(world.regions[id].id.as_deref().unwrap_or_default()).to_string()
        }
    }
}

impl Words<'_> {
    pub(super) fn room(self, room: i64) -> String {
        Quoted(&self.world.rooms[room_id(room)].id).to_string()
    }

    /// The exit that the operator takes or, failing that, the rule that it sets off.
    pub(super) fn culprit(self, operator: &Operator) -> Option<Culprit> {
        let (room, action) = (
            self.task.room_of(operator).map(room_id),
            operator.command.action(),
        );
        let exit = room.zip(action.and_then(Action::direction));
        let exit =
            exit.filter(|&(room, direction)| self.world.rooms[room].exit(direction).is_some());
        let thing = operator.command.things().next().map(Entity::Thing);
        let entity = operator
            .rule
            .map(Entity::Rule)
            .or(thing)
            .map(Culprit::Entity);
        exit.map(|(room, direction)| Culprit::Exit(room, direction))
            .or(entity)
    }

    pub(super) fn operator(self, operator: &Operator) -> String {
        let typed = command(self.world, operator.command);
        match self.culprit(operator) {
            Some(exit @ Culprit::Exit(..)) => name(self.world, exit),
            Some(rule @ Culprit::Entity(Entity::Rule(_))) => {
                format!("{typed} by {}", name(self.world, rule))
            }
            Some(Culprit::Entity(_)) | None => typed,
        }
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
        match self.task.variables[variable].aspect {
            Aspect::MaxHealth | Aspect::Wounds => "`health`",
            Aspect::Worth | Aspect::Points => "`score`",
            Aspect::Turns => "`turns`",
            Aspect::Rests => "the rests",
            Aspect::CapacityLeft => "the bag",
            _ => "the player",
        }
        .to_owned()
    }

    /// As in "which is in `hall`".
    pub(super) fn place(self, place: i64, was_ever_in_play: bool) -> String {
        match Places::of(self.world).place(place) {
            Place::Room(_) => format!("in {}", self.room(place)),
            Place::Offstage if was_ever_in_play => "gone".to_owned(),
            Place::Offstage => "offstage".to_owned(),
            Place::Player => "carried".to_owned(),
            Place::Spread => "in its place".to_owned(),
            Place::Inside(holder) if self.world.things[holder].receives_gifts() => {
                format!("held by {}", thing(self.world, holder))
            }
            Place::Inside(holder) => format!("in {}", thing(self.world, holder)),
        }
    }

    /// What follows "needs", for a test that has no `and` or `or` in it.
    pub(super) fn test(self, test: Expr) -> String {
        let (exprs, holds) = (&self.task.exprs, !test.is_negated());
        let either = |yes: &'static str, no| if holds { yes } else { no };
        if let Op::Variable(variable) = exprs.op(test) {
            let subject = self.variable(variable);
            let state = match self.task.variables[variable].aspect {
                Aspect::Open(_) => either("open", "closed"),
                Aspect::Locked(_) => either("locked", "unlocked"),
                Aspect::Worn(_) => either("worn", "off"),
                Aspect::Awake(_) => either("awake", "asleep"),
                Aspect::Dead(_) => either("beaten", "unbeaten"),
                Aspect::Spent(_) => either("used up", "unused"),
                Aspect::Visited(_) => either("visited", "unvisited"),
                Aspect::Variable(id) if self.world.variables[id].is_flag => either("true", "false"),
                _ => {
                    return self
                        .comparison(test)
                        .unwrap_or(format!("another value of {subject}"));
                }
            };
            return format!("{subject} to be {state}");
        }
        let read = exprs.support([test]);
        if read
            .iter()
            .any(|&variable| self.task.variables[variable].aspect == Aspect::CapacityLeft)
        {
            return either("more room in the bag", "a fuller bag").to_owned();
        }
        let mut names = Vec::from_iter(read.into_iter().map(|variable| self.variable(variable)));
        names.dedup();
        self.comparison(test)
            .unwrap_or(format!("another value of {}", joined(&names, "or")))
    }

    /// For a test of one of the author's numbers against a constant.
    fn comparison(self, test: Expr) -> Option<String> {
        let (exprs, holds) = (&self.task.exprs, !test.is_negated());
        let (sum, other) = match (exprs.op(test), exprs.arguments(test)) {
            (Op::NotNegative, &[sum]) => (sum, 0),
            (Op::Equal, &[sum, other]) => (sum, exprs.value(other)?),
            _ => return None,
        };
        let (terms, constant) = exprs.linear([(sum, 1)]);
        let each = terms.iter().map(|&(term, factor)| match exprs.op(term) {
            Op::Variable(variable) if factor.abs() == 1 => {
                let is_counted_up = self.task.variables[variable].aspect.is_counter();
                is_counted_up.then(|| (self.variable(variable), factor))
            }
            _ => None,
        });
        let mut each = each.collect::<Option<Vec<_>>>()?;
        each.dedup();
        let [(name, sign)] = &each[..] else {
            return None;
        };
        let bound = sign * (other - constant);
        Some(match (exprs.op(test) == Op::Equal, holds, *sign > 0) {
            (true, true, _) => format!("{name} to be {bound}"),
            (true, false, _) => format!("{name} to be other than {bound}"),
            (false, true, true) => format!("{name} to be at least {bound}"),
            (false, true, false) => format!("{name} to be at most {bound}"),
            (false, false, true) => format!("{name} to be below {bound}"),
            (false, false, false) => format!("{name} to be above {bound}"),
        })
    }
}
