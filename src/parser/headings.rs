//! Commands that start with a direction: "enter the cave", "down the stairs", "leave".

use super::naming::Fit;
use super::roles::Role;
use super::tokens::typed;
use super::ways::go;
use super::{Command, Parser, Problem, Token};
use crate::world::{Compass, Cue, DirectionId, Meaning, Noun, Particle, Pattern, Timing, Verb};

impl Parser<'_> {
    /// A command that starts with `word`, which is the first word for this direction.
    pub(super) fn heading(
        &self,
        compass: Compass,
        word: &Token<'_>,
        rest: &[Token<'_>],
    ) -> Result<Command, Problem> {
        match rest {
            [] if compass == Compass::Out && self.dictionary.plays(word, Role::Leave) => {
                self.way_out().map(go).ok_or(Problem::WHERE)
            }
            [] => Ok(go(compass.direction())),
            _ => self.destination_after(compass, rest),
        }
    }

    pub(super) fn leaving(&self) -> Command {
        go(self.way_out().unwrap_or(Compass::Out.direction()))
    }

    /// Out, or else the only exit, unless a rule is about going out. `None` if there are several.
    fn way_out(&self) -> Option<DirectionId> {
        let (world, out) = (self.view.world, Compass::Out.direction());
        let rules = world
            .index()
            .rules(Timing::Instead, Cue::Verb(Some(Verb::GO)));
        let mut patterns = rules.iter().flat_map(|&rule| &world.rules[rule].patterns);
        let has_rule = patterns.any(|pattern| matches!(pattern, Pattern::Action { first, .. } if *first == Some(Noun::Direction(out))));
        let room = &world.rooms[self.view.here()];
        let mut listed = room.exits.iter().filter(|exit| self.view.is_listed(exit));
        match (listed.next(), listed.next()) {
            _ if has_rule || room.exit(out).is_some() => Some(out),
            (only, None) => Some(only.map_or(out, |exit| exit.direction)),
            _ => None,
        }
    }

    /// "enter the cave", "down the stairs".
    pub(super) fn destination_after(
        &self,
        compass: Compass,
        tokens: &[Token<'_>],
    ) -> Result<Command, Problem> {
        let is_in_or_out = matches!(compass, Compass::In | Compass::Out);
        let small = tokens
            .iter()
            .take_while(|token| self.is_small(token))
            .count();
        // "vyjdi ven", "exit to the north"
        for start in [0, small].into_iter().filter(|_| is_in_or_out) {
            match self
                .dictionary
                .readings(&tokens[start..])
                .find(|(entry, _)| matches!(entry.meaning, Meaning::Direction(_)))
            {
                Some((entry, [])) if entry.meaning == Meaning::Direction(Compass::Out) => {
                    return Ok(self.leaving());
                }
                Some((_, [])) => return self.destination(&tokens[start..]),
                Some((entry, rest))
                    if entry.meaning == Meaning::Direction(compass)
                        && start == 0
                        && !self.is_small(&tokens[0]) =>
                {
                    return self.place_after(compass, rest);
                }
                _ => {}
            }
        }
        self.place_after(compass, tokens)
    }

    fn place_after(&self, compass: Compass, tokens: &[Token<'_>]) -> Result<Command, Problem> {
        if compass == Compass::Out && self.is_place_left(tokens) {
            return Ok(self.leaving());
        }
        let (preposition, name) = match tokens {
            [first, rest @ ..]
                if !rest.is_empty() && self.dictionary.is(first, Particle::Preposition) =>
            {
                (Some(first), rest)
            }
            _ => (None, tokens),
        };
        let plays = |role| preposition.is_some_and(|word| self.dictionary.plays(word, role));
        let room = &self.view.world.rooms[self.view.here()];
        let has_exit = room.exit(compass.direction()).is_some();
        // "leave the cave" does not lead into it, nor "down the ladder" up it.
        let is_from = plays(Role::From) || plays(Role::Of) || preposition.is_none();
        let agrees = |direction: &DirectionId| match (compass, Compass::of(*direction)) {
            (_, Some(named)) if named == compass => true,
            (Compass::Out, _) => !is_from,
            (Compass::In, Some(Compass::Out))
            | (Compass::Up, Some(Compass::Down))
            | (Compass::Down, Some(Compass::Up)) => false,
            (Compass::In, _) => true,
            (Compass::Up | Compass::Down, _) | (_, None) => !has_exit,
            _ => false,
        };
        let by_name = self.exit_named(name).map(|(direction, _)| direction);
        let by_door = self
            .through_door(name)
            .filter(|door| agrees(door) || (compass == Compass::Out && !has_exit));
        if let Some(direction) = by_name
            .filter(agrees)
            .or(by_door)
            .or_else(|| self.described_way(name).filter(agrees))
        {
            return Ok(go(direction));
        }
        // Stairs or a hut may well lead that way, but a chest or a dog does not.
        let may_lead = |&(thing, _): &(_, Fit)| {
            let thing = &self.view.world.things[thing];
            !has_exit || !(thing.is_portable() || thing.can_hold())
        };
        let is_feature_on_way = has_exit && self.feature_named(name).is_some();
        let is_thing_on_way = (is_feature_on_way || self.fitting(name).iter().any(may_lead))
            && ![Role::To, Role::On, Role::Under].into_iter().any(plays);
        match compass {
            Compass::Out if has_exit && by_name == Some(Compass::In.direction()) => {
                Ok(go(compass.direction()))
            }
            Compass::Out if is_thing_on_way && !is_from => Ok(go(compass.direction())),
            Compass::Out => Err(Problem::TooManyWords(String::new())),
            _ if is_thing_on_way => Ok(go(compass.direction())),
            Compass::In => self
                .visited_room(name)
                .map(Command::WalkTo)
                .ok_or_else(|| Problem::UnknownWay(typed(name))),
            _ => Err(Problem::TooManyWords(String::new())),
        }
    }

    /// "out of here", "leave the room"
    pub(super) fn is_place_left(&self, tokens: &[Token<'_>]) -> bool {
        let is_from = |token: &&Token<'_>| {
            self.dictionary.plays(token, Role::From) || self.dictionary.plays(token, Role::Of)
        };
        let name = &tokens[tokens.iter().take_while(is_from).count()..];
        let is_portable = |&(thing, _): &(_, Fit)| self.view.world.things[thing].is_portable();
        self.names_this_room(name) && !self.fitting(name).iter().any(is_portable)
    }
}
