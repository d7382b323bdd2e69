//! One sheet in SVG: its rooms, with their notes inside, and the lines between them.

use unicode_width::UnicodeWidthStr;

use super::markup::{Font, Picture};
use super::routing::{Course, Effort, PITCH, courses};
use super::symbols::{self, Stroke};
use crate::draw::map::grid::{Cell, cell};
use crate::draw::map::labels::{Notes, tidy, wrap};
use crate::draw::map::layout::Sheet;
use crate::draw::map::legend::Symbol;
use crate::draw::map::plan::{Link, Spot, Way};
use crate::lang::catalogue::map as says;
use crate::narrate::Value;

const NAME: Font = Font::bold(13);
const NOTE: Font = Font::plain(11);
const TAG: Font = Font::plain(10);
/// In columns.
const NAME_WIDTH: usize = 14;
const NOTE_WIDTH: usize = 30;
const TAG_WIDTH: usize = 8;
const MOST_NOTES: usize = 16;
/// In pixels: the smallest box, the space around its words, and the space between two lanes.
const SMALLEST_BOX: Cell = cell(76, 36);
const PADDING: Cell = cell(9, 9);
const LANE: Cell = cell(13, 11);

pub(super) fn draw(sheet: &Sheet, notes: Notes<'_>, effort: &mut Effort) -> Picture {
    let plan = notes.plan;
    let courses = courses(plan, sheet, effort);
    let words = Vec::from_iter(
        sheet
            .rooms
            .iter()
            .map(|&(spot, _)| words(spot, &courses, notes)),
    );
    let ruler = Ruler::of(sheet, &words);
    let mut picture = Picture {
        size: ruler.size(),
        ..Picture::default()
    };
    for course in &courses {
        draw_line(&mut picture, &plan.links[course.link], course, &ruler);
    }
    for (&(spot, at), words) in sheet.rooms.iter().zip(&words) {
        draw_room(&mut picture, &plan.spots[spot], words, at, &ruler);
    }
    picture
}

/// The lines of text in a room's box.
type Words = Vec<(Font, String)>;

fn words(spot: usize, courses: &[Course], notes: Notes<'_>) -> Words {
    let room = &notes.plan.spots[spot];
    let is_shown = |index: usize, way: usize| {
        let link = &notes.plan.links[index];
        let side = link.side_of(spot);
        let course = courses.binary_search_by_key(&index, |course| course.link);
        course.is_ok_and(|course| {
            let port = courses[course].ports[side];
            link.way_towards(side, port) == Some(way) || tag(link, side, port).is_some()
        })
    };
    let mut written = notes.of(spot, is_shown, |way| way.heading().is_some());
    if written.len() > MOST_NOTES {
        let more = Value::Number((written.len() - (MOST_NOTES - 1)) as i64);
        written.truncate(MOST_NOTES - 1);
        written.push(tidy(&notes.voice.message(&says::MORE_EXITS, &[more])));
    }
    let monster = room.monster.iter().map(|name| format!("({name})"));
    let mut words = Words::new();
    let mut add = |font, text: &str, width| {
        words.extend(
            wrap(text, width)
                .into_iter()
                .map(|line| (font, line.to_owned())),
        );
    };
    add(NAME, &room.name, NAME_WIDTH);
    monster
        .chain(written)
        .for_each(|note| add(NOTE, &note, NOTE_WIDTH));
    words
}

/// The names of the exits that a line's port does not tell, if they fit beside the line.
fn tag(link: &Link, side: usize, port: Cell) -> Option<String> {
    let untold = link.ways[side]
        .iter()
        .filter(|way| way.heading() != Some(port));
    let names = Vec::from_iter(untold.take(TAG_WIDTH).map(|way| way.name.as_str())).join(", ");
    let first = link.ways[side].first()?;
    let is_alike = |way: &Way| (way.door, way.conditional) == (first.door, first.conditional);
    (names.width() <= TAG_WIDTH && link.ways[side].iter().all(is_alike)).then_some(names)
}

fn height(words: &Words) -> i32 {
    words.iter().map(|(font, _)| font.line_height()).sum()
}

fn draw_room(picture: &mut Picture, room: &Spot, words: &Words, at: Cell, ruler: &Ruler) {
    let (first, last) = (ruler.edge(at, cell(-1, -1)), ruler.edge(at, cell(1, 1)));
    if let Some(number) = room.number {
        picture.add(format_args!(r#"<g data-room="{number}">"#));
    }
    symbols::room(
        picture,
        first,
        last - first,
        &Vec::from_iter(Symbol::of_room(room)),
    );
    let mut pen = ruler.edge(at, cell(0, 0)) - cell(0, height(words) / 2 + 3);
    for (font, line) in words {
        pen.y += font.line_height();
        picture.text(pen, *font, "middle", line);
    }
    if room.number.is_some() {
        picture.add(format_args!("</g>"));
    }
    for (ways, sign) in [(&room.unexplored, "?"), (&room.leading_off, "…")] {
        for heading in ways.iter().filter_map(Way::heading) {
            let start = ruler.edge(at, heading);
            symbols::line(picture, &[start, start + heading * 7], Stroke::default());
            picture.text(start + heading * 14 + cell(0, 4), NOTE, "middle", sign);
        }
    }
}

fn draw_line(picture: &mut Picture, link: &Link, course: &Course, ruler: &Ruler) {
    let [start, end] = [0, 1].map(|side| ruler.edge(course.cells[side], course.ports[side]));
    let bends = course.bends.iter().map(|&bend| ruler.point(bend));
    let points = Vec::from_iter([start].into_iter().chain(bends).chain([end]));
    let shown =
        |side: usize| link.ways[side].get(link.way_towards(side, course.ports[side]).unwrap_or(0));
    let stroke = Stroke {
        one_way: link.is_one_way(),
        door: (0..2).filter_map(shown).any(|way| way.door),
        conditional: (0..2).filter_map(shown).any(|way| way.conditional),
    };
    symbols::line(picture, &points, stroke);
    for (side, edge) in [start, end].into_iter().enumerate() {
        let port = course.ports[side];
        let Some(tag) = tag(link, side, port).filter(|tag| !tag.is_empty()) else {
            continue;
        };
        // The tags of a line's two ends stand on opposite sides of it.
        let (offset, anchor) = match (port.x, port.y) {
            (1, 0) => (cell(3, -5), "start"),
            (-1, 0) => (cell(-3, 12), "end"),
            (0, 1) => (cell(5, 10), "start"),
            (0, _) => (cell(-5, -3), "end"),
            (1, y) => (cell(9, 3 - 2 * y), "start"),
            (_, y) => (cell(-9, 3 - 2 * y), "end"),
        };
        picture.text(edge + offset, TAG, anchor, &tag);
    }
}

/// Where the columns and rows are, in pixels. The boxes of a column are equally wide, and those of
/// a row equally high.
struct Ruler {
    columns: Axis,
    rows: Axis,
}

struct Axis {
    /// The middle of each cell's box, and half of its size.
    boxes: Vec<(i32, i32)>,
    lane: i32,
}

impl Ruler {
    fn of(sheet: &Sheet, words: &[Words]) -> Ruler {
        let mut widths = vec![SMALLEST_BOX.x; sheet.size.x as usize];
        let mut heights = vec![SMALLEST_BOX.y; sheet.size.y as usize];
        for ((_, at), words) in sheet.rooms.iter().zip(words) {
            let (column, row) = (&mut widths[at.x as usize], &mut heights[at.y as usize]);
            let needed = words
                .iter()
                .map(|(font, line)| font.width(line) + 2 * PADDING.x);
            *column = needed.fold(*column, i32::max);
            *row = (height(words) + 2 * PADDING.y).max(*row);
        }
        Ruler {
            columns: Axis::new(&widths, LANE.x),
            rows: Axis::new(&heights, LANE.y),
        }
    }

    fn size(&self) -> Cell {
        cell(self.columns.length(), self.rows.length())
    }

    fn point(&self, point: Cell) -> Cell {
        cell(self.columns.point(point.x), self.rows.point(point.y))
    }

    /// The point of a box's outline that lies in this heading from its middle.
    fn edge(&self, at: Cell, heading: Cell) -> Cell {
        cell(
            self.columns.edge(at.x, heading.x),
            self.rows.edge(at.y, heading.y),
        )
    }
}

impl Axis {
    fn new(sizes: &[i32], lane: i32) -> Axis {
        let mut start = 3 * lane;
        let place = |&size: &i32| {
            let (half, middle) = (size / 2, start + size / 2);
            start = middle + half + PITCH * lane;
            (middle, half)
        };
        Axis {
            boxes: sizes.iter().map(place).collect(),
            lane,
        }
    }

    fn length(&self) -> i32 {
        self.edge(self.boxes.len() as i32 - 1, 1) + 3 * self.lane
    }

    fn edge(&self, at: i32, side: i32) -> i32 {
        let (middle, half) = self.boxes[at as usize];
        middle + half * side
    }

    fn point(&self, point: i32) -> i32 {
        let nearest = ((point + 1) / PITCH).clamp(0, self.boxes.len() as i32 - 1);
        let lanes = point - nearest * PITCH;
        self.edge(nearest, lanes.signum()) + lanes * self.lane
    }
}
