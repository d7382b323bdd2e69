//! What each target in `fuzz/` does with its bytes, and what must hold afterwards.

use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, LazyLock};

use crate::api::{self, Game, Outcome, Source, World};
use crate::check;
use crate::dice::{Dice, Roll};
use crate::draw::map::sketch_svg;
use crate::format::{Files, Syntax, decode_text};
use crate::game::Reload;
use crate::save::InMemory;
use crate::simulate::{Bot, Simulation};
use crate::solve::{Budget, Question, Verdict, solve};
use crate::transcript::{Player, Transcript};
use crate::world::Override;
use crate::world::{Adventure, Content, Language};

/// It uses every key of format 1.
const SAMPLE: &str = include_str!("../tests/frozen/world-1.toml");
const THINGS: &str = include_str!("../tests/frozen/world-2-things.toml");
const RANDOM_TURNS: usize = 6;
/// The solver's budget, in looks at its clock, so that a find can be repeated.
const SOLVER_TICKS: f64 = 300.0;

static WORLDS: LazyLock<[World; 5]> = LazyLock::new(|| {
    let bundled = |name| World::bundled(name).unwrap();
    [
        sample_with(&[]).unwrap(),
        bundled("lighthouse"),
        bundled("pyramid"),
        bundled("cloak"),
        World::from_source("things.toml", THINGS).unwrap(),
    ]
});

/// A game in each of [`WORLDS`] and each language, with its dictionary already made.
static GAMES: LazyLock<Vec<Game>> = LazyLock::new(|| {
    let start = |world, language| {
        let mut game = Game::new(world, 1).unwrap();
        game.set_language(language);
        game.send("look");
        game
    };
    let both = |world| [start(world, "en"), start(world, "cs")];
    WORLDS.iter().flat_map(both).collect()
});

/// The bytes are a world in TOML.
pub fn toml_world(bytes: &[u8]) {
    load_and_play("world.toml", bytes);
}

/// The bytes are a game in the Scott Adams format.
pub fn import(bytes: &[u8]) {
    match api::import::import(bytes.into(), &[], Syntax::Toml) {
        Ok(world) => load_and_play("game.toml", world.text.as_bytes()),
        Err(api::import::ImportError::BadFile(bad)) => assert!(bad.line <= bytes.len() + 1),
        Err(other) => panic!("{other:?}"),
    }
}

/// The bytes are a world in RON.
pub fn ron_world(bytes: &[u8]) {
    load_and_play("world.ron", bytes);
}

/// The bytes are a world in TOML, to convert, draw and solve. `false` if it is no adventure.
pub fn analyses(bytes: &[u8]) -> bool {
    let Ok(world) = source("world.toml", bytes).check() else {
        return false;
    };
    let Content::Adventure(adventure) = &world.content else {
        return false;
    };
    let convert = |path, bytes: &[u8], syntax| source(path, bytes).convert(syntax).unwrap().text;
    let ron = convert("world.toml", bytes, Syntax::Ron);
    let back = convert("world.ron", ron.as_bytes(), Syntax::Toml);
    assert_eq!(back, convert("world.toml", bytes, Syntax::Toml));
    source("world.toml", back.as_bytes()).check().unwrap();

    let atlas = world.map().unwrap();
    for map in [atlas.text(), atlas.svg(), atlas.dot()] {
        assert_printable(&map);
    }
    solve_and_compare(&world, adventure);
    true
}

/// A walkthrough must win when it is typed, and no bot may win where the solver says none can.
fn solve_and_compare(world: &World, adventure: &Adventure) {
    let ticks = AtomicU32::new(0);
    let solution = solve(&Question {
        ending: None,
        world,
        adventure,
        goal: None,
        first_seed: 1,
        from: None,
        begun: None,
        is_for_a_win: false,
        language: world.about.languages[0],
        spelling: crate::parser::Prefer::Ids,
        budget: Budget {
            used: &|| f64::from(ticks.fetch_add(1, Ordering::Relaxed)) / SOLVER_TICKS,
            bytes: 1 << 20,
            after_first_searches: &|| {},
            is_thorough: false,
            side_by_side: None,
        },
    });
    if let Some(script) = &solution.walkthrough {
        let mut game = Game::new(world, script.seed).unwrap();
        for command in &script.commands {
            game.send(command);
        }
        assert_eq!(game.outcome(), Some(Outcome::Win), "{script:?}");
    }
    for bot in Bot::ALL {
        let simulation = Simulation {
            world: adventure,
            bot,
            seed: 1,
            most_steps: 60,
        };
        let has_won = !simulation.play(0..2).won.is_empty();
        assert!(!has_won || solution.verdict() != Verdict::Unwinnable);
    }
}

/// The lines are a rule's pattern, its condition and its text, and then its effects.
pub fn logic(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let mut lines = text.lines().map(|line| toml::Value::from(line).to_string());
    let mut rule = String::new();
    for (key, line) in ["instead", "if", "say"].into_iter().zip(&mut lines) {
        rule += &format!("{key} = {line}\n");
    }
    rule += &format!("do = [{}]\n", Vec::from_iter(lines).join(", "));
    if bytes.len() % 2 == 1 {
        rule = rule.replacen("instead", "after", 1);
    }
    let sample = [SAMPLE, THINGS][bytes.len() / 2 % 2];
    let world = format!("{sample}\n[rules.fuzzed]\n{rule}");
    load_and_play("world.toml", world.as_bytes());
}

/// The first byte chooses a world and a language, and the rest is typed.
pub fn commands(bytes: &[u8]) {
    let Some((&choice, typed)) = bytes.split_first() else {
        return;
    };
    let mut game = with_saves(GAMES[usize::from(choice) % GAMES.len()].clone());
    for line in String::from_utf8_lossy(typed).lines() {
        game.send(line);
    }
    inspect(&game);
}

/// The bytes are a save of the sample world.
pub fn save(bytes: &[u8]) {
    let mut game = with_saves(GAMES[0].clone());
    if game.restore(&String::from_utf8_lossy(bytes)).is_ok() {
        play_at_random(&mut game, bytes.len() as u64);
    } else {
        assert!(
            game.progress == GAMES[0].progress,
            "a refused save was used"
        );
    }
}

/// The bytes are a transcript of the sample world. Once updated, it must have no reply to change.
pub fn transcript(bytes: &[u8]) {
    let (text, _) = decode_text(bytes.to_vec());
    if let Some((1.., updated)) = replay(&text) {
        let (changed, _) = replay(&updated).expect("an update keeps a transcript readable");
        assert_eq!(changed, 0, "{updated}");
    }
}

/// How many replies have changed, and the transcript with the new ones.
fn replay(text: &str) -> Option<(usize, String)> {
    let transcript = Transcript::parse(text).ok()?;
    let setup = &transcript.setup;
    let overrides = Vec::from_iter(setup.set.iter().flat_map(|text| Override::parse(text)));
    let world = match overrides[..] {
        [] => WORLDS[0].clone(),
        _ => sample_with(&overrides)?,
    };
    let wanted = setup.lang.as_deref().and_then(Language::parse);
    let language = wanted.and_then(|wanted| world.about.spoken(wanted));
    let language = language.unwrap_or(world.about.languages[0]);
    let replayed = transcript.replay(&mut Player::start(&world, language, setup, reload()));
    Some((replayed.changed_replies, replayed.updated))
}

fn sample_with(overrides: &[Override]) -> Option<World> {
    let files = Files {
        main: "sample.toml".to_owned(),
        texts: [("sample.toml".to_owned(), SAMPLE.to_owned())].into(),
    };
    check::load_files(&files, overrides).ok()
}

fn reload() -> Arc<Reload> {
    Arc::new(sample_with)
}

fn with_saves(mut game: Game) -> Game {
    game.keep_saves_in(Arc::new(InMemory::default()), reload());
    game
}

fn source(path: &str, bytes: &[u8]) -> Source<'static> {
    let parts = [
        ("parts/a.toml", "include = ['b.ron']\n[items.pebble]"),
        ("parts/b.ron", "(rooms: {annex: (description: \"Bare.\")})"),
    ];
    let parts = parts.map(|(name, text)| (name.to_owned(), text.to_owned()));
    Source::new(path, bytes).including(std::collections::BTreeMap::from(parts))
}

fn load_and_play(path: &str, bytes: &[u8]) {
    source(path, bytes).index();
    match source(path, bytes).check() {
        Ok(world) => {
            for warning in world.warnings() {
                assert_printable(&warning.to_string());
            }
            let seed = bytes.len() as u64;
            if let Some(mut game) = Game::new(&world, seed) {
                game.title_page();
                game.restart(seed);
                play_at_random(&mut game, seed);
            }
        }
        Err(error) => {
            assert!(!error.diagnostics().is_empty(), "refused with no reason");
            assert_printable(&error.to_string());
        }
    }
}

fn assert_printable(text: &str) {
    let is_control = |each: char| each.is_control() && each != '\n' && each != '\t';
    assert!(!text.contains(is_control), "a terminal would obey {text:?}");
}

/// Typing a listed action must do what applying it does.
fn play_at_random(game: &mut Game, seed: u64) {
    let mut dice = Dice::new(seed);
    for _ in 0..RANDOM_TURNS {
        let actions = game.actions();
        if actions.is_empty() {
            break;
        }
        let action = actions[dice.index(actions.len())];
        let command = game.command(action).expect("a listed action has a command");
        let mut applied = game.clone();
        applied.apply(action);
        let reply = game.send(&command).text().to_owned();
        assert!(
            game.progress == applied.progress,
            "`{command}` is not {action:?}:\n{reply}"
        );
    }
    inspect(game);
    game.send("undo");
}

/// Any state can be shown and drawn, and a save of it comes back as the same save.
fn inspect(game: &Game) {
    serde_json::to_string(&game.status()).unwrap();
    sketch_svg(game.view(), game.moment().voice());
    let (mut copy, save) = (game.clone(), game.save());
    if let Err(reason) = copy.restore(&save) {
        panic!("{reason}\n{save}");
    }
    assert_eq!(copy.save(), save);
    copy.send("map");
}
