//! Byte maps as a picture: a grid for each class, eight bytes to a row.

use std::ops::Range;

use bytemap::{ByteMap, Role};

use super::{byte_map, bytes, notes, title};
use crate::svg::{Drawing, Font, Frame};
use crate::{Class, Program};

const ROW_BITS: usize = 64;
const BIT: f64 = 8.0;
const ROW: f64 = 42.0;
const LINE: f64 = 16.0;
const MARGIN: f64 = 24.0;
/// Room for the offsets, left of the grid.
const GUTTER: f64 = 40.0;
const WIDTH: f64 = GUTTER + ROW_BITS as f64 * BIT;

const LEGEND: [(Role, &str); 5] = [
    (Role::Isa, "isa"),
    (Role::Inherited, "inherited"),
    (Role::Own, "own"),
    (Role::Padding, "padding"),
    (Role::Slack, "slack"),
];

/// A run of bits with nothing drawn inside it.
struct Cell {
    role: Role,
    bits: Range<usize>,
    /// With the structs around it: `_frame.origin.x`.
    path: String,
    /// Its type, or the size of a gap.
    detail: String,
    place: String,
}

pub fn picture(program: &Program, classes: &[&Class]) -> String {
    let mut drawing = Drawing::default();
    let mut x = MARGIN + GUTTER;
    for (role, name) in LEGEND {
        drawing.rectangle(style(role), Frame { x, y: MARGIN, width: 14.0, height: 14.0 }, 3.0);
        drawing.text(Font::Small, "faint", (x + 20.0, MARGIN + 11.0), name);
        x += Font::Small.width(name) + 38.0;
    }
    drawing.text(Font::Small, "faint end", (MARGIN + WIDTH, MARGIN + 11.0), program.arch.name());

    let columns = if classes.len() > 3 { 2 } else { 1 };
    let mut top = MARGIN + 40.0;
    for row in classes.chunks(columns) {
        let mut tallest = 0.0_f64;
        for (column, class) in row.iter().enumerate() {
            let (card, height) = card(program, class);
            drawing.group((MARGIN + column as f64 * (WIDTH + MARGIN), top), &title(class), &card);
            tallest = tallest.max(height);
        }
        top += tallest + MARGIN;
    }
    drawing.finish(
        "The bytes of each instance",
        columns as f64 * (WIDTH + MARGIN) + MARGIN + 8.0,
        top,
    )
}

/// A class's drawing, and its height.
fn card(program: &Program, class: &Class) -> (Drawing, f64) {
    let map = byte_map(program, class);
    let room = WIDTH - GUTTER;
    let mut card = Drawing::default();
    card.text(Font::Title, "", (GUTTER, 14.0), &Font::Title.fit(&title(class), room));
    card.text(Font::Body, "faint", (GUTTER, 33.0), &map.summary());

    let (mut y, mut footnotes) = (44.0 - ROW, Vec::new());
    for cell in cells(&map) {
        let pieces = pieces(&cell.bits);
        let widest = pieces.iter().rev().max_by_key(|piece| piece.len());
        let mut is_named = false;
        for piece in &pieces {
            if piece.start.is_multiple_of(ROW_BITS) {
                y += ROW;
                let offset = (piece.start / 8).to_string();
                card.text(Font::Small, "faint end", (GUTTER - 8.0, y + 24.0), &offset);
                let more = if piece.len() > ROW_BITS { "⋮" } else { "" };
                card.text(Font::Small, "faint end", (GUTTER - 8.0, y + 40.0), more);
            }
            let (drawing, has_name) = draw_piece(&cell, piece, Some(piece) == widest);
            let tip = format!("{} {}: {}", cell.detail, cell.path, cell.place);
            card.group((GUTTER + (piece.start % ROW_BITS) as f64 * BIT, y), &tip, &drawing);
            is_named |= has_name;
        }
        if !is_named && !matches!(cell.role, Role::Padding | Role::Slack) {
            footnotes.push(format!("{}: {}, {}", cell.path, cell.detail, cell.place));
        }
    }

    y += ROW + 2.0;
    let lines = footnotes.into_iter().chain(notes(program, class));
    for line in lines.flat_map(|note| Font::Small.wrap(&note, room)) {
        y += LINE;
        card.text(Font::Small, "faint", (GUTTER, y), &line);
    }
    (card, y)
}

/// Also says whether the cell's name can be read in it.
fn draw_piece(cell: &Cell, piece: &Range<usize>, is_labelled: bool) -> (Drawing, bool) {
    let width = piece.len().min(ROW_BITS) as f64 * BIT;
    let frame = Frame { x: 1.5, y: 1.5, width: width - 3.0, height: ROW - 3.0 };
    let room = frame.width - 6.0;
    let mut drawing = Drawing::default();
    drawing.rectangle(style(cell.role), frame, if width < 24.0 { 2.0 } else { 5.0 });
    let is_gap = matches!(cell.role, Role::Padding | Role::Slack);
    if !is_labelled {
        let name = Font::Small.fit(if is_gap { "" } else { &cell.path }, room);
        drawing.text(Font::Small, "faint middle", (frame.middle(), 25.0), &name);
        return (drawing, false);
    }

    let last_name = cell.path.rsplit('.').next().unwrap_or_default();
    let choices = [&*cell.path, last_name].into_iter();
    let mut choices = choices.flat_map(|name| [(Font::Body, name), (Font::Small, name)]);
    let whole = choices.find(|(font, name)| font.width(name) <= room);
    let (font, name) = whole.unwrap_or((Font::Small, if is_gap { "" } else { last_name }));
    let class = if is_gap { "faint middle" } else { "bold middle" };
    drawing.text(font, class, (frame.middle(), 19.0), &font.fit(name, room));

    let size = cell.bits.len() / 8;
    let is_long = cell.bits.len() > ROW_BITS && !is_gap;
    let detail = if is_long { &format!("{}, {size} bytes", cell.detail) } else { &cell.detail };
    let is_shown =
        whole.is_some() && (cell.bits.len().is_multiple_of(8) || Font::Small.width(detail) <= room);
    if is_shown {
        drawing.text(
            Font::Small,
            "faint middle",
            (frame.middle(), 33.0),
            &Font::Small.fit(detail, room),
        );
    }
    (drawing, is_shown)
}

/// The innermost fields and the gaps. A union's members overlap, so it is one cell.
fn cells(map: &ByteMap) -> Vec<Cell> {
    let (mut cells, mut path) = (Vec::<Cell>::new(), Vec::new());
    for row in map.rows() {
        path.truncate(row.depth);
        path.push(row.field.map_or("", |field| &field.name));
        let members = row.field.map_or(&[][..], |field| &field.members);
        let overlaps = members.windows(2).any(|pair| pair[0].bits.end > pair[1].bits.start);
        let is_drawn = cells.last().is_some_and(|last| last.bits.end > row.bits.start);
        if is_drawn || row.bits.is_empty() || !(members.is_empty() || overlaps) {
            continue;
        }
        let size = if row.is_whole() { bytes(row.bits.len() / 8) } else { row.size() };
        let (name, detail) = match row.field {
            Some(field) => {
                let mut names: Vec<_> = path
                    .iter()
                    .copied()
                    .filter(|name| !name.is_empty())
                    .map(String::from)
                    .collect();
                if field.name.is_empty() {
                    names.push(
                        members.iter().map(|member| &*member.name).collect::<Vec<_>>().join("|"),
                    );
                }
                (names.join("."), field.type_name.clone())
            }
            None => (row.label().into(), size.clone()),
        };
        let place = format!("{size} at {}", row.offset());
        cells.push(Cell { role: row.role, bits: row.bits, path: name, detail, place });
    }
    cells
}

/// Splits bits at the ends of rows. Whole rows stay together, to be drawn as one if they are many.
fn pieces(bits: &Range<usize>) -> Vec<Range<usize>> {
    let first = bits.start.next_multiple_of(ROW_BITS).min(bits.end);
    let last = (bits.end / ROW_BITS * ROW_BITS).max(first);
    let pieces = [bits.start..first, first..last, last..bits.end];
    pieces.into_iter().filter(|piece| !piece.is_empty()).collect()
}

fn style(role: Role) -> &'static str {
    LEGEND.iter().find(|(known, _)| *known == role).map_or("", |(_, name)| name)
}
