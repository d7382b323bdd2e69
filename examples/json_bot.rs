//! A bot that talks to `engine play --json`, as a program in any language can.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use serde_json::Value;

/// Tries the listed action that it has tried least in this room, until the game ends.
pub fn play(engine: &mut Command) -> Result<Value, Box<dyn std::error::Error>> {
    let mut game = engine
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()?;
    let mut commands = game.stdin.take().ok_or("no stdin")?;
    let mut tried = Vec::new();
    for line in BufReader::new(game.stdout.take().ok_or("no stdout")?).lines() {
        let state: Value = serde_json::from_str(&line?)?;
        let actions = state["actions"].as_array().into_iter().flatten();
        let choices = actions.map(|action| (state["room"].clone(), action.clone()));
        let times_tried = |choice: &_| tried.iter().filter(|old| *old == choice).count();
        let Some(choice) = choices.min_by_key(times_tried) else {
            drop(commands);
            game.wait()?;
            return Ok(state);
        };
        writeln!(commands, "{}", choice.1.as_str().ok_or("not a command")?)?;
        tried.push(choice);
    }
    Err("the game stopped answering".into())
}

#[cfg(not(test))]
fn main() -> Result<(), Box<dyn std::error::Error>> {
    let end = play(Command::new("engine").args(["play", "cloak", "--json"]))?;
    println!("{} after {} turns", end["outcome"], end["turns"]);
    Ok(())
}
