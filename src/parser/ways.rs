//! Where the player wants to go: by the compass, by an exit's name, through a door or to a room.

use super::naming::{Fit, Names, each_wording};
use super::roles::Role;
use super::tokens::typed;
use super::{Command, Parser, Problem, Token};
use crate::adventure::{Action, View};
use crate::world::logic::Text;

use crate::lang::fold;
use crate::world::{Adventure, Compass, DirectionId, Exit, Meaning, Particle, Room, RoomId, Verb};

pub(super) fn go(direction: DirectionId) -> Command {
    Command::single(Action::go(direction))
}

/// Calls `visit` on the key, the names and the aliases that the author gave an exit.
pub(super) fn each_own_name<'w>(
    world: &'w Adventure,
    exit: &'w Exit,
    moments: &[View<'_>],
    mut visit: impl FnMut(&'w str),
) {
    if Compass::of(exit.direction).is_none() {
        visit(&world.directions[exit.direction]);
    }
    if let Some(long) = &exit.long_form {
        each_wording(&long.name, None, moments, &mut |_, name| visit(name));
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
    pub(super) fn named_exits(&self) -> impl Iterator<Item = &Exit> {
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
            each_own_name(self.view.world, exit, &[self.view], |name| {
                if name == spelling || (found.is_none() && fold(name.trim()) == folded) {
                    found = Some(exit.direction);
                }
            });
        }
        found
    }

    pub(super) fn exit_names(&self, exit: &Exit) -> Names {
        let (name, aliases) = exit
            .long_form
            .as_ref()
            .map_or((&Text::Empty, &[][..]), |long| (&long.name, &long.aliases));
        let key = if Compass::of(exit.direction).is_some() {
            ""
        } else {
            &self.view.world.directions[exit.direction]
        };
        self.known_names(&[name], aliases, key)
    }

    /// The exit that the words name, and whether they are all of its name.
    pub(super) fn exit_named(&self, tokens: &[Token<'_>]) -> Option<(DirectionId, bool)> {
        let fits = self.named_exits().filter_map(|exit| {
            let fit = self.exit_names(exit).fit(self.dictionary, tokens)?;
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
                // "run from the cave" does not lead there.
                None if self.dictionary.plays(first, Role::From) && self.is_place_left(tokens) => {
                    return Ok(self.leaving());
                }
                None if self.is_small(first) && !self.dictionary.plays(first, Role::From) => {
                    tokens = rest
                }
                None => return Err(Problem::UnknownWay(typed(tokens))),
            }
        }
        Err(if tokens.is_empty() {
            Problem::WHERE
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
            .or_else(|| self.described_way(tokens).map(go))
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

    /// The exit to a room that the description of this one speaks of by name.
    pub(super) fn described_way(&self, tokens: &[Token<'_>]) -> Option<DirectionId> {
        let (world, here) = (self.view.world, self.view.here());
        let listed = world.rooms[here]
            .exits
            .iter()
            .filter(|exit| self.view.is_listed(exit));
        let fits = listed.filter_map(|exit| {
            Some((
                exit.direction,
                self.room_names(&world.rooms[exit.to])
                    .fit(self.dictionary, tokens)?,
            ))
        });
        let (direction, _) = best(fits).filter(|_| !self.view.is_dark(here))?;
        let description = Names::new(
            self.dictionary,
            &[&world.rooms[here].description],
            &[],
            "",
            &[self.view],
        );
        description.fit(self.dictionary, tokens).map(|_| direction)
    }

    /// The exit to a room that the player knows by this name.
    pub(super) fn way_to_neighbour(&self, tokens: &[Token<'_>]) -> Option<DirectionId> {
        let visited = self.visited_room(tokens);
        let mut exits = self.view.world.rooms[self.view.here()].exits.iter();
        let exit = exits.find(|exit| Some(exit.to) == visited && self.view.is_listed(exit));
        (exit.map(|exit| exit.direction)).or_else(|| self.described_way(tokens))
    }

    pub(super) fn through_door(&self, tokens: &[Token<'_>]) -> Option<DirectionId> {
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
        self.known_names(&[&room.name, &room.label], &[], &room.id)
    }

    pub(super) fn visited_room(&self, tokens: &[Token<'_>]) -> Option<RoomId> {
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
