//! Rows of ASCII characters, over which names in any script are laid.

use unicode_width::UnicodeWidthStr;

use crate::draw::map::grid::Cell;

pub(super) struct Canvas<'a> {
    rows: Vec<Row<'a>>,
}

#[derive(Clone)]
struct Row<'a> {
    strokes: Vec<u8>,
    /// Each with its first column, from left to right.
    names: Vec<(usize, &'a str)>,
}

impl<'a> Canvas<'a> {
    pub(super) fn new(size: Cell) -> Canvas<'a> {
        let row = Row {
            strokes: vec![b' '; size.x as usize],
            names: Vec::new(),
        };
        Canvas {
            rows: vec![row; size.y as usize],
        }
    }

    pub(super) fn put(&mut self, at: Cell, stroke: u8) {
        self.rows[at.y as usize].strokes[at.x as usize] = stroke;
    }

    /// The names of a row must be laid from left to right.
    pub(super) fn lay(&mut self, at: Cell, name: &'a str) {
        self.rows[at.y as usize].names.push((at.x as usize, name));
    }

    /// Leaves out the empty rows at the top and the bottom.
    pub(super) fn write(&self, into: &mut String) {
        let lines = Vec::from_iter(self.rows.iter().map(Row::text));
        into.push_str(lines.join("\n").trim_matches('\n'));
        into.push('\n');
    }
}

impl Row<'_> {
    fn text(&self) -> String {
        let (mut text, mut column) = (String::new(), 0);
        for &(start, name) in self.names.iter().chain(&[(self.strokes.len(), "")]) {
            let strokes = self.strokes.get(column..start).unwrap_or_default();
            text.extend(strokes.iter().copied().map(char::from));
            text.push_str(name);
            column = start + name.width();
        }
        text.truncate(text.trim_end().len());
        text
    }
}
