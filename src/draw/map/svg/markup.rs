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
    /// Pictures in rows, in their order. Rows are `width` wide, or as makes the whole a page.
    pub(super) fn shelved(pictures: Vec<Picture>, gap: i32, width: i32) -> Picture {
        let sizes = || pictures.iter().map(|picture| picture.size + cell(gap, gap));
        let area: i64 = sizes()
            .map(|size| i64::from(size.x) * i64::from(size.y))
            .sum();
        let widest = sizes().map(|size| size.x).fold(width, i32::max);
        let width = widest.max((2 * area).isqrt() as i32);
        let (mut whole, mut at) = (Picture::default(), Cell::default());
        for picture in pictures {
            if at.x > 0 && at.x + picture.size.x > width {
                at = cell(0, whole.size.y + gap);
            }
            let advance = picture.size.x + gap;
            whole.place(at, picture);
            at.x += advance;
        }
        whole
    }

    /// Grows to hold the part.
    pub(super) fn place(&mut self, at: Cell, part: Picture) {
        let corner = at + part.size;
        self.size = cell(self.size.x.max(corner.x), self.size.y.max(corner.y));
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

pub(super) fn escaped(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}
