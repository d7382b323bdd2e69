//! A map in Graphviz's DOT language: a cluster for each floor, and an edge for each pair of rooms.
//!
//! `dot` arranges the rooms in its own way. Each also has its place on our map as `pos`, which
//! `neato` keeps.

use super::grid::{Cell, cell};
use super::labels::floor_title;
use super::layout::{Floor, lay_out};
use super::legend::Symbol;
use super::plan::{Link, Plan, Spot, Way};
use crate::narrate::Voice;
use crate::world::{Adventure, Id, RoomId};

/// The size of a cell, in inches.
const CELL: Cell = cell(4, 2);
/// In characters, of five bytes at most once escaped. Graphviz reads no string over 16,384 bytes.
const LONGEST_STRING: usize = 3000;

/// The plan's spots must be the rooms of `world`, whose ids name the nodes.
pub(super) fn draw(plan: &Plan, world: &Adventure, voice: Voice<'_>, title: &str) -> String {
    let id = |spot: usize| quoted(&world.rooms[RoomId::new(spot)].id);
    let mut dot = format!(
        "digraph {title} {{\n  graph [label={title}, labelloc=t, fontname=Helvetica, newrank=true, ranksep=0.9, nodesep=0.7];\n  \
         node [shape=box, style=rounded, fontname=Helvetica];\n  \
         edge [fontname=Helvetica, fontsize=10, labeldistance=2];\n",
        title = quoted(title)
    );
    let floors = lay_out(plan);
    let mut top = 0;
    for (number, Floor { level, sheets }) in floors.iter().enumerate() {
        let label = Some(floor_title(*level, voice)).filter(|_| floors.len() > 1);
        let label = quoted(&label.unwrap_or_default());
        dot += &format!("  subgraph cluster_{number} {{\n    graph [label={label}, color=gray];\n");
        let mut left = 0;
        for sheet in sheets {
            for &(spot, at) in &sheet.rooms {
                let (x, y) = ((left + at.x) * CELL.x, -(top + at.y) * CELL.y);
                let looks = room_attributes(&plan.spots[spot], voice);
                dot += &format!("    {} [{looks}, pos=\"{x},{y}!\"];\n", id(spot));
            }
            left += sheet.size.x;
        }
        top += sheets.iter().map(|sheet| sheet.size.y).max().unwrap_or(0);
        dot += "  }\n";
    }
    for link in &plan.links {
        let (tail, attributes) = edge(link, voice);
        let [tail, head] = [tail, 1 - tail].map(|side| id(link.ends[side]));
        dot += &format!("  {tail} -> {head} [{attributes}];\n");
    }
    dot + "}\n"
}

fn room_attributes(room: &Spot, voice: Voice<'_>) -> String {
    let (mut label, mut style, mut fill) = (room.name.clone(), "rounded,filled", "white");
    for symbol in Symbol::of_room(room) {
        label += &format!("\n({}", symbol.meaning(voice));
        match (symbol, &room.monster) {
            (Symbol::Start, _) => fill = "lightblue",
            (Symbol::Win, _) => fill = "palegreen",
            (Symbol::Lose, _) => fill = "lightpink",
            (Symbol::Monster, Some(name)) => (label, fill) = (format!("{label}: {name}"), "plum"),
            (Symbol::Unreachable, _) => style = "rounded,filled,dashed",
            _ => {}
        }
        label.push(')');
    }
    format!(
        "label={}, style=\"{style}\", fillcolor={fill}",
        quoted(&label)
    )
}

/// The side that is the edge's tail, and the edge's attributes. `dot` puts a tail above its head,
/// so the tail is the room that is higher or further north.
fn edge(link: &Link, voice: Voice<'_>) -> (usize, String) {
    let descent = match link.rise() {
        0 => link.heading().map_or(0, |heading| heading.y),
        rise => -rise,
    };
    let tail = usize::from(descent < 0 && !link.is_loop());
    let names =
        |side: usize| Vec::from_iter(link.ways[side].iter().map(|way| &*way.name)).join(", ");
    let has = |feature: fn(&Way) -> bool| link.ways.iter().flatten().any(feature);
    // The name of an exit stands by the room that it leaves.
    let mut attributes = match (link.ways[1].is_empty(), tail) {
        (true, 0) => format!("taillabel={}", quoted(&names(0))),
        (true, _) => format!("headlabel={}, dir=back", quoted(&names(0))),
        (false, _) => format!(
            "taillabel={}, headlabel={}, dir=none",
            quoted(&names(tail)),
            quoted(&names(1 - tail))
        ),
    };
    if has(|way| way.door) {
        attributes += &format!(
            ", label={}, color=darkorange3, penwidth=3",
            quoted(&Symbol::Door.meaning(voice))
        );
    } else if link.rise() != 0 {
        attributes += ", color=gray60";
    }
    if has(|way| way.conditional) {
        attributes += ", style=dashed";
    }
    (tail, attributes)
}

/// Graphviz reads backslashes and HTML entities in a label, and joins strings with `+` between them.
fn quoted(text: &str) -> String {
    let mut quoted = String::from('"');
    for (position, character) in text.chars().enumerate() {
        if position > 0 && position % LONGEST_STRING == 0 {
            quoted += "\" + \"";
        }
        match character {
            '\\' | '"' => quoted.extend(['\\', character]),
            '&' => quoted += "&amp;",
            '\n' => quoted += "\\n",
            _ => quoted.push(character),
        }
    }
    quoted + "\""
}
