//! Games on a real pseudo-terminal.
#![cfg(unix)]

use rexpect::process::{Signal, WaitStatus};
use rexpect::session::{PtySession, spawn_command};

use crate::support::Scratch;

pub const PROMPT: &str = "Your command: ";
const TOWER: &str = r#"
start = "hall"
brief = true
[player]
health = 40
attack = 10
[rooms.hall]
name = "Hall"
description = "A \u001b[2Jlong hall, whose walls are hung with so many portraits that one line of any terminal cannot hold them."
exits = { out = "lane", up = "loft", down = "pit" }
[rooms.loft]
description = "A loft."
exits.down = "hall"
[rooms.lane]
description = "A lane."
ending = "win"
[rooms.pit]
description = "A pit."
ending = "lose"
[items.lantern]
value = 3
at = "hall"
[monsters.owl]
attack = 1
vigilance = 20
health = 5
at = "loft"
"#;

pub struct Terminal(PtySession);

fn tower() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("tower.toml", TOWER);
    scratch
}

impl Terminal {
    pub fn open(scratch: &Scratch, arguments: &[&str], has_colour: bool) -> Terminal {
        let mut command = scratch.command(&[&["play"], arguments].concat());
        command
            .env("TERM", "xterm")
            .env("NO_COLOR", if has_colour { "" } else { "1" })
            .env_remove("CLICOLOR");
        Terminal(spawn_command(command, Some(30_000)).unwrap())
    }

    /// A game of the tower, at its first prompt.
    fn in_tower(scratch: &Scratch, arguments: &[&str]) -> Terminal {
        let mut terminal = Terminal::open(scratch, &[&["tower.toml"], arguments].concat(), false);
        terminal.until(PROMPT);
        terminal
    }

    #[track_caller]
    pub fn until(&mut self, text: &str) -> String {
        self.0.exp_string(text).unwrap()
    }

    pub fn press(&mut self, keys: &str) {
        self.0.send(keys).and_then(|_| self.0.flush()).unwrap();
    }

    /// Types the keys, and waits for `expected` and then for the next prompt.
    #[track_caller]
    pub fn says(&mut self, keys: &str, expected: &str) {
        self.press(keys);
        self.until(expected);
        self.until(PROMPT);
    }

    /// All that is shown after the keys, with which the game must end well.
    #[track_caller]
    pub fn ends_on(mut self, keys: &str) -> String {
        self.press(keys);
        let rest = self.0.exp_eof().unwrap();
        assert!(
            matches!(self.0.process().wait().unwrap(), WaitStatus::Exited(_, 0)),
            "{rest}"
        );
        rest
    }
}

fn resumed_turns(scratch: &Scratch) -> u64 {
    scratch.run(&["play", "--resume", "--json"]).exits(0).json()[0]["turns"]
        .as_u64()
        .unwrap()
}

#[test]
fn lines_can_be_edited_completed_recalled_typed_ahead_and_pasted() {
    let scratch = tower();
    let mut terminal = Terminal::in_tower(&scratch, &[]);
    terminal.says("tak\tlan\t\r", "You take the lantern.");
    terminal.says("rop lanterx\u{7f}n\u{1}d\r", "You drop the lantern.");
    terminal.says("\u{1b}[A\u{1b}[A\r", "You take the lantern.");
    terminal.says("wait\rwait\rscore\r", "Steps: 5");
    terminal.says("\u{1b}[200~wait\nwait\nscore\u{1b}[201~\r", "Steps: 7");
    terminal.says("map\r", "Hall");
    let end = terminal.ends_on("out\r");
    assert!(
        end.contains("The best heroes:") && !end.contains("--resume"),
        "{end}"
    );
    scratch.run(&["play", "--resume"]).exits(2);
}

#[test]
fn text_is_wrapped_and_coloured_and_a_world_cannot_steer_the_terminal() {
    for has_colour in [true, false] {
        let scratch = tower();
        let opening = Terminal::open(&scratch, &["tower.toml"], has_colour).until("- down");
        assert_eq!(
            opening.contains("\u{1b}[1mHall\u{1b}[0m"),
            has_colour,
            "{opening:?}"
        );
        assert_eq!(opening.contains('\u{1b}'), has_colour, "{opening:?}");
        assert!(
            opening.contains("A ?[2Jlong hall") && opening.lines().all(|line| line.len() <= 80),
            "{opening:?}"
        );
    }
}

#[test]
fn a_fight_has_health_bars_and_waits_after_each_blow() {
    let scratch = tower();
    let mut terminal = Terminal::in_tower(&scratch, &["--ascii"]);
    terminal.press("up\r");
    // The owl is so watchful that it strikes first, and the player's one blow is enough.
    let first_blow = terminal.until("Press Enter:");
    assert!(first_blow.contains("[####################]") && !first_blow.contains("You strike"));
    terminal.press("\r");
    assert!(
        terminal
            .until("Press Enter:")
            .contains("[--------------------]")
    );
    terminal.says("\r", "beaten the owl");
}

#[test]
fn resume_goes_on_however_the_game_was_left() {
    let scratch = tower();
    let mut terminal = Terminal::in_tower(&scratch, &[]);
    for (turns, keys) in (1..).zip(["quit\r", "half a li\u{3}", "\u{4}"]) {
        terminal.says("wait. score\r", &format!("Steps: {turns}"));
        assert!(
            terminal
                .ends_on(keys)
                .contains("engine play tower.toml --resume")
        );
        terminal = Terminal::in_tower(&scratch, &["--resume"]);
    }
    for (turns, signal) in (4..).zip([Signal::SIGHUP, Signal::SIGKILL]) {
        terminal.says("wait. score\r", &format!("Steps: {turns}"));
        terminal.0.process_mut().kill(signal).unwrap();
        assert_eq!(resumed_turns(&scratch), turns);
        terminal = Terminal::in_tower(&scratch, &["--resume"]);
    }
    terminal.says("down\r", "The game is over.");
    scratch.run(&["play", "--resume"]).exits(2);
    terminal.says("undo\r", "Undone");
    terminal.ends_on("\u{4}");
    // A game that is left at once does not hide the one before it.
    Terminal::in_tower(&scratch, &[]).ends_on("quit\r");
    assert_eq!(resumed_turns(&scratch), 5);
}

#[test]
fn two_games_at_once_keep_their_own_saves() {
    let scratch = tower();
    let [mut one, mut other] = [(); 2].map(|()| Terminal::in_tower(&scratch, &[]));
    one.says("wait. score\r", "Steps: 1");
    one.ends_on("quit\r");
    other.says("wait. wait. score\r", "Steps: 2");
    assert_eq!(resumed_turns(&scratch), 1);
    other.ends_on("out\r");
    assert_eq!(resumed_turns(&scratch), 1);
}

#[test]
fn a_folder_that_cannot_be_written_is_reported_once() {
    let scratch = tower();
    let mut terminal = Terminal::open(scratch.write("data", "a file"), &["tower.toml"], false);
    let shown = terminal.until(PROMPT) + &terminal.ends_on("wait\rwait\rquit\r");
    assert_eq!(shown.matches("cannot be saved").count(), 1, "{shown}");
    assert!(
        shown.contains("Steps: 2") && !shown.contains("--resume"),
        "{shown}"
    );
}

#[test]
fn a_restart_in_which_nothing_is_done_leaves_the_old_game_to_resume() {
    let scratch = tower();
    let mut terminal = Terminal::in_tower(&scratch, &[]);
    terminal.says("take lantern\r", "You take");
    terminal.says("restart\r", "Things here");
    let resumed = scratch.run(&["play", "--resume", "--json"]).exits(0).json();
    assert_eq!(resumed[0]["bag"][0], "lantern");
}

#[test]
fn text_at_a_pause_lets_the_fight_run_and_is_not_lost() {
    let scratch = tower();
    let mut terminal = Terminal::in_tower(&scratch, &[]);
    terminal.press("up\r");
    assert!(terminal.until("Press Enter:").contains("Type \"skip\""));
    terminal.press("skip\r");
    assert!(!terminal.until("beaten the owl").contains("Press Enter:\r"));
    terminal.until(PROMPT);
    terminal.says("undo\r", "Undone");
    terminal.press("up\r");
    assert!(!terminal.until("Press Enter:").contains("skip"));
    terminal.says("down. take lantern\r", "You take the lantern.");
}

#[test]
fn a_resize_after_ctrl_v_does_not_end_the_game() {
    let scratch = tower();
    let mut terminal = Terminal::in_tower(&scratch, &[]);
    terminal.press("\u{16}");
    std::thread::sleep(std::time::Duration::from_millis(200));
    terminal.0.process_mut().signal(Signal::SIGWINCH).unwrap();
    terminal.until(PROMPT);
    terminal.says("score\r", "Steps: 0");
}

/// On Windows a lock keeps every other handle from reading or writing the file.
#[test]
fn no_file_with_anything_in_it_is_locked() {
    let scratch = tower();
    Terminal::in_tower(&scratch, &[]).ends_on("wait\rquit\r");
    let _running = Terminal::in_tower(&scratch, &["--resume"]);
    let files = std::fs::read_dir(scratch.path("data/unfinished/tower")).unwrap();
    let files = files.map(|entry| std::fs::File::open(entry.unwrap().path()).unwrap());
    let locked = files.filter(|file| file.try_lock_shared().is_err());
    assert_eq!(
        Vec::from_iter(locked.map(|file| file.metadata().unwrap().len())),
        [0]
    );
}

#[test]
fn resume_leaves_the_game_of_another_world_alone() {
    let scratch = tower();
    let mut terminal = Terminal::in_tower(&scratch, &[]);
    terminal.says("wait. score\r", "Steps: 1");
    terminal.ends_on("quit\r");
    scratch.write(
        "other/tower.toml",
        "start = 'hall'\nrooms.hall.description = 'Steel.'",
    );
    Terminal::open(&scratch, &["other/tower.toml", "--resume"], false).until("no unfinished game");
    assert_eq!(resumed_turns(&scratch), 1);
}
