//! The theory and the strategies against a plain minimax, and sessions against their text.

use super::*;
use crate::dice::{Dice, Roll};
use crate::narrate::{Output, Voice};
use crate::world::{Language, Strategy, TicTacToeSettings, World};

/// A position as bits, with cell 1 lowest.
type Bits = usize;

fn has_three(bits: Bits) -> bool {
    bits & (bits >> 1) & (bits >> 2) != 0
}

fn with(bits: Bits, cell: u32) -> Bits {
    bits | 1 << (cell - 1)
}

fn free_cells(cells: u32, bits: Bits) -> impl Iterator<Item = u32> {
    (1..=cells).filter(move |&cell| with(bits, cell) != bits)
}

fn cells_that_complete(cells: u32, bits: Bits) -> Vec<u32> {
    let free = free_cells(cells, bits);
    free.filter(|&cell| has_three(with(bits, cell))).collect()
}

/// Minimax, knowing nothing of runs or values: the winning cells of every position.
fn minimax(cells: u32) -> Vec<Vec<u32>> {
    let mut winning = vec![Vec::new(); 1 << cells];
    for bits in (0..1 << cells).rev().filter(|&bits| !has_three(bits)) {
        // A position with three in a row has no winning cell either.
        let wins = |&cell: &u32| winning[with(bits, cell)].is_empty();
        winning[bits] = free_cells(cells, bits).filter(wins).collect();
    }
    winning
}

fn positions(cells: u32) -> impl Iterator<Item = (Bits, Board)> {
    let open = (0..1 << cells).filter(|&bits| !has_three(bits));
    open.map(move |bits| {
        let mut marked: Vec<u32> = (1..=cells)
            .filter(|&cell| with(bits, cell) == bits)
            .collect();
        // The board must not depend on the order of its marks.
        marked.sort_by_key(|&cell| cell as usize * bits % 17);
        (bits, Board::new(cells, &marked))
    })
}

fn values_for(board: &Board) -> Values {
    let mut values = Values::default();
    values.cover(board, &mut |_| {});
    values
}

#[test]
fn every_small_position_is_judged_and_played_as_minimax_says() {
    let mut dice = Dice::new(1);
    for cells in 7..=14 {
        let winning = minimax(cells);
        for (bits, board) in positions(cells) {
            let values = values_for(&board);
            assert_eq!(values.winning_cells(&board), winning[bits], "{board}");
            let cell = choose_cell(Strategy::Perfect, &board, &values, &mut dice);
            assert!(
                winning[bits].is_empty() || winning[bits].contains(&cell),
                "{board}"
            );
        }
    }
}

#[test]
fn both_strategies_take_a_win_and_give_none_away() {
    let (cells, mut dice) = (13, Dice::new(2));
    for (bits, board) in positions(cells) {
        let is_safe = |cell| cells_that_complete(cells, with(bits, cell)).is_empty();
        for strategy in [Strategy::Basic, Strategy::Perfect] {
            let cell = choose_cell(strategy, &board, &values_for(&board), &mut dice);
            assert!(free_cells(cells, bits).any(|free| free == cell));
            if !cells_that_complete(cells, bits).is_empty() {
                assert!(has_three(with(bits, cell)), "{board}");
            } else if free_cells(cells, bits).any(is_safe) {
                assert!(is_safe(cell), "{board}");
            }
        }
    }
}

#[test]
fn basic_chooses_among_all_the_safe_cells() {
    let (board, mut dice) = (Board::new(12, &[5]), Dice::new(3));
    let choose = |_| choose_cell(Strategy::Basic, &board, &Values::default(), &mut dice);
    let chosen: std::collections::BTreeSet<u32> = (0..200).map(choose).collect();
    assert!(chosen.into_iter().eq([1, 2, 8, 9, 10, 11, 12]));
}

#[test]
fn in_a_lost_position_perfect_leaves_the_smallest_share_of_winning_replies() {
    let cells = 12;
    let winning = minimax(cells);
    let is_safe = |bits, cell| cells_that_complete(cells, with(bits, cell)).is_empty();
    let share_after = |cell| {
        let bits = with(0, cell);
        let replies = free_cells(cells, bits).filter(|&reply| is_safe(bits, reply));
        winning[bits].len() as f64 / replies.count() as f64
    };
    let shares: Vec<f64> = (1..=cells).map(share_after).collect();
    let smallest = shares.iter().copied().fold(1.0, f64::min);
    assert!(shares.iter().any(|&share| share > smallest));
    let board = Board::new(cells, &[]);
    for seed in 0..20 {
        let cell = choose_cell(
            Strategy::Perfect,
            &board,
            &values_for(&board),
            &mut Dice::new(seed),
        );
        assert_eq!(share_after(cell), smallest);
    }
}

#[test]
fn the_starter_loses_on_the_known_sizes() {
    // One table that grows a length at a time.
    let mut values = Values::default();
    let is_lost = |&cells: &u32| {
        let board = Board::new(cells, &[]);
        values.cover(&board, &mut |_| {});
        values.winning_cells(&board).is_empty()
    };
    let lost: Vec<u32> = (7..=100).filter(is_lost).collect();
    assert_eq!(lost, [12, 22, 30, 32, 44, 54, 64, 76, 86, 98]);
}

#[test]
fn large_values_agree_with_their_definition() {
    let mut plain: Vec<u16> = Vec::new();
    for length in 0..=700_usize {
        let left =
            |cell: usize| plain[cell.saturating_sub(3)] ^ plain[length.saturating_sub(cell + 2)];
        let reached: Vec<u16> = (1..=length).map(left).collect();
        plain.push((0..).find(|value| !reached.contains(value)).unwrap());
    }
    let values = values_for(&Board::new(700, &[]));
    assert!(
        (0..=700)
            .map(|length| values.of_run(Run { first: 1, length }))
            .eq(plain)
    );
}

/// A game in English in which the user starts, and the computer answers at once.
struct Table(Session);

impl Table {
    fn new(cells: u32, marked: &[u32], strategy: Strategy, columns: Option<usize>) -> Table {
        let settings = TicTacToeSettings {
            cells,
            user_starts: 1.0,
            strategy,
            marked: marked.to_vec(),
        };
        Table(Session::new(&settings, 5, columns))
    }

    fn send(&mut self, line: &str) -> String {
        let (world, mut output) = (World::bundled("tictactoe").unwrap(), Output::default());
        let mut audience = Audience {
            voice: Voice::new(&world.about, Language::ENGLISH),
            output: &mut output,
            on_progress: &mut |_| {},
        };
        self.0.send(line, &mut audience);
        self.0.move_computer(&mut audience);
        output.text().to_owned()
    }
}

#[test]
fn hints_refusals_and_undo_leave_the_game_as_it_would_have_been() {
    for strategy in [Strategy::Basic, Strategy::Perfect] {
        // The user's position is lost, so a hint needs dice.
        let mut straight = Table::new(98, &[], strategy, None);
        let mut winding = Table::new(98, &[], strategy, None);
        let mut dice = Dice::new(8);
        while let Some(cell) = straight.0.board().runs().first().map(|run| run.last()) {
            for line in ["hint", "help", "0", "what", "show"] {
                winding.send(line);
            }
            let safe_cells = winding.0.board().safe_cells();
            let detour = winding
                .0
                .board()
                .safe_cell(dice.die(safe_cells) - 1)
                .unwrap();
            winding.send(&detour.to_string());
            if winding.0.next().is_none() {
                break;
            }
            winding.send("undo");
            let cell = cell.to_string();
            assert_eq!(winding.send(&cell), straight.send(&cell));
        }
        assert!(straight.0.moves().len() > 15);
    }
}

#[test]
fn following_the_hints_beats_perfect() {
    let mut table = Table::new(300, &[17, 90], Strategy::Perfect, None);
    while table.0.next().is_some() {
        let hint = table.send("hint");
        assert!(hint.ends_with("leads to a win.\n"), "{hint}");
        table.send(hint.split(' ').nth(2).unwrap());
    }
    assert_eq!(table.0.winner(), Some(Side::User));
}

#[test]
fn a_refusal_says_which_it_is() {
    let mut table = Table::new(9, &[4], Strategy::Basic, None);
    let cases: [(&[&str], &str); 5] = [
        (&[&format!("1{:5000}", "")], "limit of 4096 bytes"),
        (&["4", " 04 ", "+4"], "is taken"),
        (
            &["0", "10", "-1", "99999999999999999999999", "show 10"],
            "out of range",
        ),
        (
            &["", "x", "1.5", "1 2", "-", "hint me", "show x"],
            "not a number",
        ),
        (&["undo", "ZPĚT", "zpet"], "no move to take back"),
    ];
    for (lines, reason) in cases {
        for line in lines {
            assert!(table.send(line).contains(reason), "{line}");
        }
    }
    assert_eq!(table.0.board().to_string(), "---X-----");
}

#[test]
fn a_screen_shows_numbers_and_the_last_move() {
    let mut table = Table::new(12, &[4, 6], Strategy::Basic, Some(39));
    let lines = [
        "Moves made: 1",
        "board:  -  -  -  X [X] X  -  -  -  -",
        "        1  2  3  4  5  6  7  8  9 10",
        "        -  -",
        "       11 12",
        "You won.",
    ];
    assert!(table.send("5").lines().eq(lines));
}

#[test]
fn a_screen_shows_a_part_of_a_huge_board() {
    let mut table = Table::new(100_000, &[], Strategy::Basic, Some(80));
    for cell in ["1", "54321", "100000"] {
        let shown = table.send(&format!("show {cell}"));
        assert!(shown.split_whitespace().any(|word| word == cell));
        assert_eq!(shown.lines().count(), 17);
        assert!(shown.lines().all(|line| line.len() <= 80));
    }
}
