//! Pieces of SVG that know their size. A [`Cell`] is a pixel here.

use std::fmt::Write;

use unicode_width::UnicodeWidthChar;

use crate::draw::map::grid::{Cell, cell};

#[derive(Default)]
pub(super) struct Picture {
    pub(super) markup: String,
    pub(super) size: Cell,
}

#[derive(Clone, Copy)]
pub(super) struct Font {
    size: i32,
    is_bold: bool,
}

impl Font {
    pub(super) const fn plain(size: i32) -> Font {
        Font {
            size,
            is_bold: false,
        }
    }

    pub(super) const fn bold(size: i32) -> Font {
        Font {
            size,
            is_bold: true,
        }
    }

    pub(super) const fn line_height(self) -> i32 {
        self.size + 3
    }

    /// An estimate on the wide side, since the viewer chooses the typeface.
    pub(super) fn width(self, text: &str) -> i32 {
        let hundredths = |character: char| match character {
            ' ' | 'i' | 'j' | 'l' | 't' | 'f' | 'r' | '.' | ',' | '\'' | '(' | ')' => 35,
            'm' | 'w' | 'M' | 'W' | '→' | '↔' => 95,
            _ if character.is_uppercase() => 72,
            _ => 57 * character.width().unwrap_or(0) as i32,
        };
        let boldness = if self.is_bold { 108 } else { 100 };
        text.chars().map(hundredths).sum::<i32>() * self.size / 100 * boldness / 100
    }
}

impl Picture {
    /// Pictures in their order, in rows that are at most `width` wide if the pictures are.
    pub(super) fn in_rows(pictures: Vec<Picture>, gap: i32, width: i32) -> Picture {
        let corners = Vec::from_iter(corners_in_rows(&pictures, gap, width));
        let mut whole = Picture::default();
        for (corner, picture) in corners.into_iter().zip(pictures) {
            whole.place(corner, picture);
        }
        whole
    }

    /// Pictures in rows of the width that makes the whole most compact.
    pub(super) fn packed(pictures: Vec<Picture>, gap: i32) -> Picture {
        let sizes = || pictures.iter().map(|picture| picture.size);
        let area = sizes().map(|size| i64::from(size.x + gap) * i64::from(size.y + gap));
        let narrowest = sizes()
            .map(|size| size.x)
            .fold(area.sum::<i64>().isqrt() as i32, i32::max);
        let girth = |&width: &i32| {
            let placed = corners_in_rows(&pictures, gap, width).zip(sizes());
            let whole = placed.fold(Cell::default(), |whole, (corner, size)| {
                whole.covering(corner + size)
            });
            // Screens are wider than they are high.
            2 * i64::from(whole.x) + 3 * i64::from(whole.y)
        };
        let widths = (0..16).map(|step| narrowest + narrowest / 12 * step);
        let width = widths.min_by_key(girth).unwrap_or(narrowest);
        Picture::in_rows(pictures, gap, width)
    }

    /// Grows to hold the part.
    pub(super) fn place(&mut self, at: Cell, part: Picture) {
        self.size = self.size.covering(at + part.size);
        self.add(format_args!(
            "<g transform=\"translate({} {})\">\n{}</g>",
            at.x, at.y, part.markup
        ));
    }

    pub(super) fn add(&mut self, element: std::fmt::Arguments<'_>) {
        // Writing to a string cannot fail.
        let _ = writeln!(self.markup, "{element}");
    }

    pub(super) fn rectangle(&mut self, corner: Cell, size: Cell, attributes: &str) {
        self.add(format_args!(
            r#"<rect x="{}" y="{}" width="{}" height="{}" rx="5" {attributes}/>"#,
            corner.x, corner.y, size.x, size.y
        ));
    }

    /// `anchor` is `start`, `middle` or `end`, and `at` is on the baseline.
    pub(super) fn text(&mut self, at: Cell, font: Font, anchor: &str, text: &str) {
        let weight = if font.is_bold {
            r#" font-weight="bold""#
        } else {
            ""
        };
        self.add(format_args!(
            r#"<text x="{}" y="{}" font-size="{}" text-anchor="{anchor}"{weight}>{}</text>"#,
            at.x,
            at.y,
            font.size,
            escaped(text)
        ));
    }
}

fn corners_in_rows(pictures: &[Picture], gap: i32, width: i32) -> impl Iterator<Item = Cell> {
    let (mut next, mut bottom) = (Cell::default(), 0);
    pictures.iter().map(move |picture| {
        if next.x > 0 && next.x + picture.size.x > width {
            next = cell(0, bottom + gap);
        }
        let corner = next;
        next.x += picture.size.x + gap;
        bottom = bottom.max(corner.y + picture.size.y);
        corner
    })
}

pub(super) fn escaped(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}
