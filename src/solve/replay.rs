//! Words a run as commands, and types them into a real game to see that they do the same.

use rustc_hash::FxHashMap;

use super::moves::Move;
use super::run::Run;
use super::{Puzzle, Script};
use crate::adventure::Action;
use crate::game::Game;
use crate::parser::Prefer;
use crate::world::{Compass, Verb};

/// `None` unless the typed commands lead, in time, to the very state in which the run is.
pub(super) fn script_of(puzzle: &Puzzle<'_>, run: &Run) -> Option<Script> {
    let mut game = Game::new(puzzle.question.world, run.seed)?;
    game.speak(puzzle.question.language);
    game.skip_events();
    let mut steps: FxHashMap<Action, String> = FxHashMap::default();
    let mut commands = Vec::with_capacity(run.moves.len());
    for &played in &run.moves {
        puzzle.budget().check()?;
        let spell = |action| match puzzle.question.spelling {
            Prefer::Names => game.command(action),
            Prefer::Ids => game.command_as_listed(action),
        };
        let command = match played {
            Move::Act(action) if is_plain_step(&game, action) => match steps.get(&action) {
                Some(known) => known.clone(),
                None => steps.entry(action).or_insert(spell(action)?).clone(),
            },
            Move::Act(action) => spell(action)?,
            Move::Unseen(verb) => groping(&game, verb)?,
        };
        game.send(&command);
        commands.push(command);
    }
    (game.progress.state == run.state).then_some(Script {
        seed: run.seed,
        commands,
    })
}

/// Whether the action is a step that has the same words in every such room.
fn is_plain_step(game: &Game, action: Action) -> bool {
    let view = game.view();
    let mut exits = view.world.rooms[view.here()].exits.iter();
    action.direction().is_some()
        && exits.all(|exit| exit.long_form.is_none() && Compass::of(exit.direction).is_some())
}

/// A command that names a thing out of sight.
fn groping(game: &Game, verb: Verb) -> Option<String> {
    let (view, moment) = (game.view(), game.moment());
    let voice = moment.voice();
    let (_, thing) = view
        .world
        .things
        .iter()
        .find(|&(id, _)| !view.is_in_sight(id))?;
    let name = voice.text(&thing.name);
    let is_taken_for_another = view
        .things_in_sight()
        .iter()
        .any(|&other| voice.text(&view.world.things[other].name).contains(&name));
    let name = if is_taken_for_another {
        format!("#{}", thing.id)
    } else {
        name
    };
    Some(format!("{} {name}", game.parser().verb_word(voice, verb)))
}
