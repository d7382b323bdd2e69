//! Where the player wants to go: by the compass, by an exit's name, through a door or to a room.

use super::naming::{Fit, Names};
use super::tokens::typed;
use super::{Command, Parser, Problem, Token};
use crate::adventure::Action;
use crate::logic::Text;
use crate::text::catalogue::dialogue;
use crate::text::fold;
use crate::world::{Adventure, Compass, DirectionId, Exit, Meaning, Particle, Room, RoomId, Verb};

fn go(direction: DirectionId) -> Command {
    Command::single(Action::go(direction))
}

/// Calls `visit` on the key, the names and the aliases that the author gave an exit.
pub(super) fn each_own_name<'w>(
    world: &'w Adventure,
    exit: &'w Exit,
    mut visit: impl FnMut(&'w str),
) {
    if Compass::of(exit.direction).is_none() {
        visit(&world.directions[exit.direction]);
    }
    if let Some(long) = &exit.long_form {
        long.name.for_each_literal(None, &mut |_, name| visit(name));
        long.aliases.iter().for_each(|alias| visit(&alias.text));
    }
}

/// The only entry with the greatest fit.
fn best<T: Copy>(fits: impl Iterator<Item = (T, Fit)>) -> Option<(T, Fit)> {
    let fits = Vec::from_iter(fits);
    let greatest = fits.iter().map(|(_, fit)| *fit).max()?;
    let mut best = fits.into_iter().filter(|(_, fit)| *fit == greatest);
    best.next()
        .filter(|_| greatest.is_whole || best.next().is_none())
}

impl Parser<'_> {
    /// The exits here that have words of their own.
    fn named_exits(&self) -> impl Iterator<Item = &Exit> {
        let exits = self.view.world.rooms[self.view.here()].exits.iter();
        exits.filter(|exit| exit.long_form.is_some() || Compass::of(exit.direction).is_none())
    }

    /// The exit whose name is all that was typed, or all after `go`. It may hold any character.
    pub(super) fn exit_spelled_out(&self, line: &str, tokens: &[Token<'_>]) -> Option<DirectionId> {
        self.named_exits().next()?;
        let (first, last) = (tokens.first()?, tokens.last()?);
        // Marks such as brackets are no tokens, but may be part of a name.
        let start = line[..first.start]
            .trim_end_matches(|mark: char| mark.is_ascii_punctuation() && !",.;".contains(mark))
            .len();
        let end = line.len()
            - line[last.end()..]
                .trim_start_matches(|mark: char| !mark.is_whitespace() && !",.;".contains(mark))
                .len();
        let is_go = self
            .dictionary
            .readings(&tokens[..1])
            .any(|(entry, _)| entry.meaning == Meaning::Verb(Verb::GO));
        let after_go = line[first.end()..].trim();
        let spellings = [
            Some(&line[start..end]),
            Some(&line[first.end()..end]).filter(|_| is_go),
            Some(after_go).filter(|_| is_go && tokens.len() == 1),
        ];
        spellings
            .into_iter()
            .flatten()
            .find_map(|spelling| self.exit_spelled(spelling.trim()))
    }

    pub(crate) fn exit_spelled(&self, spelling: &str) -> Option<DirectionId> {
        let folded = fold(spelling);
        let mut found = None;
        for exit in self.named_exits() {
            // Two names that differ only in case or diacritics can still be told apart to the letter.
            each_own_name(self.view.world, exit, |name| {
                if name == spelling || (found.is_none() && fold(name.trim()) == folded) {
                    found = Some(exit.direction);
                }
            });
        }
        found
    }

    /// The exit that the words name, and whether they are all of its name.
    pub(super) fn exit_named(&self, tokens: &[Token<'_>]) -> Option<(DirectionId, bool)> {
        let fits = self.named_exits().filter_map(|exit| {
            let (name, aliases) = exit
                .long_form
                .as_ref()
                .map_or((&Text::Empty, &[][..]), |long| (&long.name, &long.aliases));
            let key = if Compass::of(exit.direction).is_some() {
                ""
            } else {
                &self.view.world.directions[exit.direction]
            };
            let fit =
                Names::new(self.dictionary, &[name], aliases, key).fit(self.dictionary, tokens)?;
            (fit.is_whole || self.view.is_listed(exit)).then_some((exit.direction, fit))
        });
        best(fits).map(|(direction, fit)| (direction, fit.is_whole))
    }

    /// An exit typed without `go`. Part of a name will do only if the words mean nothing else.
    pub(super) fn bare_way(
        &self,
        tokens: &[Token<'_>],
        means_nothing_else: bool,
    ) -> Option<DirectionId> {
        let here = self
            .exit_named(tokens)
            .filter(|(_, is_whole)| *is_whole || means_nothing_else);
        here.map(|(direction, _)| direction)
    }

    /// What follows `go`.
    pub(super) fn destination(&self, mut tokens: &[Token<'_>]) -> Result<Command, Problem> {
        for _ in 0..4 {
            let Some((first, rest)) = tokens.split_first() else {
                break;
            };
            match self.way(tokens) {
                Some(command) => return Ok(command),
                None if self.is_small(first) => tokens = rest,
                None => return Err(Problem::UnknownWay(typed(tokens))),
            }
        }
        Err(if tokens.is_empty() {
            Problem::Missing {
                question: &dialogue::WHERE,
                joint: "",
            }
        } else {
            Problem::UnknownWay(typed(tokens))
        })
    }

    fn way(&self, tokens: &[Token<'_>]) -> Option<Command> {
        let compass =
            self.dictionary
                .readings(tokens)
                .find_map(|(entry, rest)| match entry.meaning {
                    Meaning::Direction(compass) => Some((compass, rest)),
                    _ => None,
                });
        if let Some((compass, [])) = compass {
            return Some(go(compass.direction()));
        }
        let exit = self.exit_named(tokens);
        let by_exit = |needs_whole: bool| {
            exit.filter(|(_, is_whole)| *is_whole || !needs_whole)
                .map(|(direction, _)| go(direction))
        };
        by_exit(true)
            .or_else(|| self.visited_room(tokens).map(Command::WalkTo))
            .or_else(|| by_exit(false))
            .or_else(|| self.through_door(tokens).map(go))
            .or_else(|| {
                self.dictionary
                    .direction_keyed(self.view.world, &typed(tokens))
                    .map(go)
            })
            .or_else(|| {
                compass
                    .filter(|&(compass, _)| {
                        compass == Compass::Out
                            || !self.dictionary.is(&tokens[0], Particle::Preposition)
                    })
                    .and_then(|(compass, rest)| self.destination_after(compass, rest).ok())
            })
    }

    /// "enter the cave", "down the stairs".
    pub(super) fn destination_after(
        &self,
        compass: Compass,
        tokens: &[Token<'_>],
    ) -> Result<Command, Problem> {
        let is_leaving = compass == Compass::Out && self.is_place_left(tokens);
        let tokens = match tokens {
            [first, rest @ ..]
                if !rest.is_empty() && self.dictionary.is(first, Particle::Preposition) =>
            {
                rest
            }
            _ => tokens,
        };
        let has_exit = self.view.world.rooms[self.view.here()]
            .exit(compass.direction())
            .is_some();
        let named = self
            .exit_named(tokens)
            .map(|(direction, _)| direction)
            .or_else(|| self.through_door(tokens));
        match named {
            Some(direction) if compass == Compass::In || !has_exit => Ok(go(direction)),
            _ if is_leaving
                || (compass != Compass::Out && self.candidates(Verb::GO, tokens).is_ok()) =>
            {
                Ok(go(compass.direction()))
            }
            _ if compass == Compass::In => self
                .visited_room(tokens)
                .map(Command::WalkTo)
                .ok_or_else(|| Problem::UnknownWay(typed(tokens))),
            _ => Err(Problem::TooManyWords(String::new())),
        }
    }

    /// "out of the boat", "leave the room"
    fn is_place_left(&self, tokens: &[Token<'_>]) -> bool {
        matches!(tokens, [first, _, ..] if matches!(&*first.word, "of" | "z" | "ze"))
            || (self.names_this_room(tokens) && self.candidates(Verb::GO, tokens).is_err())
    }

    fn through_door(&self, tokens: &[Token<'_>]) -> Option<DirectionId> {
        let doors = self
            .named_exits()
            .filter_map(|exit| Some((exit.direction, self.view.door_of(exit)?)));
        let seen = doors.filter(|&(_, door)| self.view.is_in_sight(door));
        best(seen.filter_map(|(direction, door)| {
            Some((direction, self.names(door).fit(self.dictionary, tokens)?))
        }))
        .map(|(direction, _)| direction)
    }

    pub(super) fn room_names(&self, room: &Room) -> Names {
        Names::new(self.dictionary, &[&room.name, &room.label], &[], &room.id)
    }

    fn visited_room(&self, tokens: &[Token<'_>]) -> Option<RoomId> {
        let visited = self
            .view
            .world
            .rooms
            .iter()
            .filter(|(id, _)| self.view.state.is_visited(*id));
        let fits = visited.filter_map(|(id, room)| {
            Some((id, self.room_names(room).fit(self.dictionary, tokens)?))
        });
        best(fits).map(|(room, _)| room)
    }
}
