//! What the subcommands share for the two board games.

use super::failure::tell;
use super::options::Presentation;
use super::progress::Progress;
use super::{Failure, Outcome};
use crate::api::catalogue::boards::*;
use crate::api::{BadSetting, Language, LoadError, Value, Voice, Wanted, World};

pub(super) const LUDO: &str = "ludo";
pub(super) const TICTACTOE: &str = "tic-tac-toe";

/// Fails on the first flag that was given, since the `game` would silently ignore it.
pub(super) fn refuse_flags(game: &str, flags: &[(&str, bool)]) -> Outcome {
    match flags.iter().find(|(_, is_given)| *is_given) {
        Some((flag, _)) => Err(Failure::wrong_call(
            format!("`{flag}` has no meaning for {game}"),
            "leave it out",
        )),
        None => Ok(()),
    }
}

/// For a `subcommand` that has no meaning for a board game.
pub(super) fn only_for_adventures(world: &World, subcommand: &str) -> Failure {
    Failure::wrong_call(
        format!(
            "`{}` is a board game, and `{subcommand}` is for adventures",
            world.id()
        ),
        format!("name an adventure, as in `engine {subcommand} pyramid`"),
    )
}

/// Shows the errors in the language of play. `None` if that is English, the language of
/// diagnostics, or if there is more wrong than the values of a board game's settings.
pub(super) fn refuse_settings(error: &LoadError, presentation: &Presentation) -> Option<Failure> {
    let settings = &error.0.bad_settings;
    // The refused world cannot say which languages it has, and this one has all of the engine's.
    let stand_in = World::bundled("tictactoe").ok()?;
    let voice = presentation.voice(&stand_in.about).ok()?;
    if settings.len() != error.0.errors || voice.language.base() == Language::ENGLISH {
        return None;
    }
    for setting in settings {
        tell(&presentation.shown(&refusal(setting, voice)));
    }
    Some(Failure::Rejected)
}

fn refusal(BadSetting { key, value, wanted }: &BadSetting, voice: Voice<'_>) -> String {
    let advice = match wanted {
        Wanted::Whole { min, max } => {
            voice.message(&SETTING_WHOLE, &[*min, *max].map(Value::Number))
        }
        Wanted::Probability => voice.message(&SETTING_PROBABILITY, &[]),
        Wanted::OneOf(words) => voice.message(&SETTING_ONE_OF, &[Value::Str(&words.join(", "))]),
        Wanted::List => voice.message(&SETTING_LIST, &[]),
        Wanted::NoThreeInARow => voice.message(&SETTING_THREE_IN_A_ROW, &[]),
    };
    let fault = voice.message(&SETTING_REFUSED, &[Value::Str(key), Value::Str(value)]);
    format!("{fault} {advice}\n")
}

/// Runs `work`, with a progress bar if it has to wait for the values of a long row.
pub(super) fn thinking<T>(
    voice: Voice<'_>,
    presentation: &Presentation,
    work: impl FnOnce(&mut dyn FnMut(f64)) -> T,
) -> T {
    let label = voice.message(&TICTACTOE_THINKING, &[]);
    Progress::during(&presentation.shown(&label), work)
}
