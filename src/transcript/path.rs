//! Whether a game still goes the way that its transcript went.
//!
//! A transcript holds only text, so this goes by signs. Past such a sign every reply may differ,
//! and none of those differences would tell the author anything.

use rustc_hash::FxHashMap;

use super::Player;
use super::player::{Answer, shown};
use crate::game::Setback;
use crate::world::RoomId;

#[derive(Default)]
pub(super) struct Path {
    /// What the step before this one came to, if that was not as written.
    last_surprise: Option<Surprise>,
    /// The heading and the first line of each room, unless another room has the same.
    landmarks: Option<FxHashMap<String, Option<RoomId>>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Surprise {
    OtherWords,
    Failure,
    GameOver,
}

/// At which step the game has left the path.
pub(super) enum Departure {
    This,
    Previous,
}

impl Path {
    /// For a step that is as written.
    pub(super) fn keep(&mut self) {
        self.last_surprise = None;
    }

    /// For a step that is not. `expected` is its whole reply, if the transcript gives that.
    pub(super) fn stray(
        &mut self,
        player: &Player,
        answer: &Answer,
        expected: Option<&str>,
    ) -> Option<Departure> {
        let surprise = match answer.setback {
            Some(Setback::GameOver) => Surprise::GameOver,
            Some(_) => Surprise::Failure,
            None if answer.has_refusal => Surprise::Failure,
            None => Surprise::OtherWords,
        };
        // One command that fails may be a refusal in new words.
        match (self.last_surprise.replace(surprise), surprise) {
            (Some(_), Surprise::GameOver) | (Some(Surprise::Failure), Surprise::Failure) => {
                Some(Departure::Previous)
            }
            _ => {
                (self.shows_other_room(player, expected?, &answer.text)?).then_some(Departure::This)
            }
        }
    }

    fn shows_other_room(&mut self, player: &Player, expected: &str, actual: &str) -> Option<bool> {
        let game = player.game()?;
        let landmarks = self.landmarks.get_or_insert_with(|| {
            let (moment, mut landmarks) = (game.moment(), FxHashMap::default());
            for (id, room) in game.view().world.rooms.iter() {
                for text in [&room.name, &room.description] {
                    let text = shown(&moment.voice().text(text), player.is_ascii());
                    if let Some(line) = text.trim().lines().next() {
                        let known = landmarks.entry(line.trim().to_owned()).or_insert(Some(id));
                        *known = known.filter(|&room| room == id);
                    }
                }
            }
            landmarks
        });
        let mut lines = expected.lines().rev();
        let (line, room) = lines.find_map(|line| Some((line, (*landmarks.get(line)?)?)))?;
        Some(room != game.view().here() && !actual.contains(line))
    }
}
