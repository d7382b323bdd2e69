//! A map as text: boxes and lines of plain ASCII, with notes under each drawing and a legend.

mod canvas;
mod drawing;

use std::collections::BTreeSet;

use unicode_width::UnicodeWidthStr;

use super::labels::{Notes, floor_title, longest_word, tidy, wrap};
use super::layout::{Sheet, lay_out};
use super::legend::Symbol;
use super::plan::Plan;
use crate::lang::catalogue::map as says;
use crate::narrate::{Value, Voice};
use drawing::{AROUND_A_NAME, Drawing, SPARE_COLUMNS};

const PAGE_WIDTH: usize = 80;
/// The columns that a name may take, from the most comfortable to the least.
const NAME_WIDTHS: [usize; 4] = [16, 12, 9, 6];

pub(super) fn draw(plan: &Plan, voice: Voice<'_>) -> String {
    let mut page = Page {
        notes: Notes {
            plan,
            voice,
            one_way: "->",
            both_ways: "<->",
        },
        text: String::new(),
        symbols: BTreeSet::new(),
        left_out: plan.left_out,
    };
    let floors = lay_out(plan);
    let has_titles = floors.len() > 1;
    for floor in floors {
        if has_titles {
            page.text += &format!("== {} ==\n\n", floor_title(floor.level, voice));
        }
        for sheet in floor.sheets {
            page.add_sheet(&sheet);
        }
    }
    page.finish()
}

struct Page<'a> {
    notes: Notes<'a>,
    text: String,
    /// Those that the legend must explain.
    symbols: BTreeSet<Symbol>,
    left_out: usize,
}

impl Page<'_> {
    /// A sheet that is too wide for the page is cut into strips, from west to east.
    fn add_sheet(&mut self, sheet: &Sheet) {
        let plan = self.notes.plan;
        let narrowest = column_widths(plan, sheet, NAME_WIDTHS[NAME_WIDTHS.len() - 1]);
        let player = sheet
            .rooms
            .iter()
            .find(|&&(spot, _)| plan.spots[spot].marks.player);
        // Where only the neighbourhood is drawn anyway, one strip around the player says more.
        if let Some((_, centre)) = player.filter(|_| plan.left_out > 0) {
            let distance = |column: usize| column.abs_diff(centre.x as usize);
            let within =
                |reach| (0..narrowest.len()).filter(move |&column| distance(column) <= reach);
            let is_narrow = |&reach: &usize| fits(within(reach).map(|column| narrowest[column]));
            let reach = (0..narrowest.len())
                .take_while(is_narrow)
                .last()
                .unwrap_or(0);
            let mut rooms = sheet.rooms.clone();
            rooms.retain(|(_, cell)| distance(cell.x as usize) <= reach);
            self.left_out += sheet.rooms.len() - rooms.len();
            return self.add_strip(&Sheet::new(rooms));
        }
        let (mut strips, mut first) = (vec![Vec::new()], 0);
        let mut strip_of = Vec::new();
        for column in 0..narrowest.len() {
            if !fits(narrowest[first..=column].iter().copied()) {
                strips.push(Vec::new());
                first = column;
            }
            strip_of.push(strips.len() - 1);
        }
        for &(spot, cell) in &sheet.rooms {
            strips[strip_of[cell.x as usize]].push((spot, cell));
        }
        for rooms in strips {
            self.add_strip(&Sheet::new(rooms));
        }
    }

    fn add_strip(&mut self, strip: &Sheet) {
        let mut widths = Vec::new();
        for name_width in NAME_WIDTHS {
            widths = column_widths(self.notes.plan, strip, name_width);
            if fits(widths.iter().copied()) {
                break;
            }
        }
        let drawing = Drawing::of(strip, &widths, self.notes, &mut self.symbols);
        drawing.canvas.write(&mut self.text);
        self.text.push('\n');
        for note in &drawing.notes {
            self.add_paragraph(note);
        }
        if !drawing.notes.is_empty() {
            self.text.push('\n');
        }
    }

    fn add_paragraph(&mut self, text: &str) {
        self.text += &wrap(text, PAGE_WIDTH - 4).join("\n    ");
        self.text.push('\n');
    }

    fn finish(mut self) -> String {
        let voice = self.notes.voice;
        let mut column = 0;
        for symbol in std::mem::take(&mut self.symbols) {
            let entry = format!("{} {}", symbol.in_ascii(), symbol.meaning(voice));
            if column > 0 {
                let is_full = column + 3 + entry.width() > PAGE_WIDTH;
                self.text += if is_full { "\n" } else { "   " };
                column = if is_full { 0 } else { column + 3 };
            }
            column += entry.width();
            self.text += &entry;
        }
        if self.left_out > 0 {
            let remark = voice.message(&says::LEFT_OUT, &[Value::Number(self.left_out as i64)]);
            self.text += &format!("\n{}", tidy(&remark));
        }
        self.text.truncate(self.text.trim_end().len());
        self.text + "\n"
    }
}

/// The room for names in each column: `wanted`, unless all are shorter or a word is longer.
fn column_widths(plan: &Plan, sheet: &Sheet, wanted: usize) -> Vec<usize> {
    // The marks of a room stand in its top edge.
    let mut widths = vec![5; sheet.size.x as usize];
    for &(spot, cell) in &sheet.rooms {
        let name = &plan.spots[spot].name;
        let limit = wanted.max(longest_word(name)).min(NAME_WIDTHS[0]);
        let needed = wrap(name, limit).iter().map(|line| line.width()).max();
        let width = &mut widths[cell.x as usize];
        *width = needed.unwrap_or(0).max(*width);
    }
    widths
}

fn fits(widths: impl Iterator<Item = usize>) -> bool {
    widths.map(|width| width + AROUND_A_NAME).sum::<usize>() <= PAGE_WIDTH + SPARE_COLUMNS
}
