//! The diagram as a picture: three columns, with a row for each class.
//!
//! A superclass in the row just above gets a straight arrow. Any other is reached along a lane left
//! of the column, which its subclasses share, outside the lanes of all the classes below it.

use super::{Line, LineKind, Row, rows};
use crate::svg::{Drawing, Font, Frame};
use crate::{Class, Program};

const MARGIN: f64 = 24.0;
const TOP: f64 = 118.0;
const HEADER: f64 = 44.0;
const LINE: f64 = 17.0;
const PADDING: f64 = 12.0;
const ROW_GAP: f64 = 26.0;
const COLUMN_GAP: f64 = 50.0;
const LANE: f64 = 11.0;
/// Longer names are cut short, and show in full under the pointer.
const MAX_TEXT: f64 = 440.0;

/// How far below a card's top the isa arrows run, and superclass arrows leave and arrive.
const ISA_LEVEL: f64 = 22.0;
const LEAVING: f64 = 9.0;
const ARRIVING: f64 = 36.0;

const STYLES: [&str; 3] = ["own", "inherited", "isa"];

pub fn picture(program: &Program, classes: &[&Class]) -> String {
    let rows = rows(program, classes);
    let lanes = lanes(&rows);
    let gap = COLUMN_GAP + LANE * lanes.iter().fold(0, |most, &lane| most.max(lane)) as f64;
    let widths = [0, 1, 2].map(|column| {
        let widths = rows.iter().map(|row| text_width(row, column));
        (widths.fold(96.0, f64::max).min(MAX_TEXT) / 2.0).ceil() * 2.0 + 2.0 * PADDING
    });
    let lefts = [MARGIN, MARGIN + widths[0] + gap, MARGIN + widths[0] + widths[1] + 2.0 * gap];

    let mut y = TOP;
    let mut frames = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        y += if row.superclass.is_none() && index > 0 { 2.0 * ROW_GAP } else { 0.0 };
        let cards = [0, 1, 2].map(|column| {
            let count = methods(row, column).len() as f64;
            let height = HEADER + if count > 0.0 { count * LINE + PADDING } else { 0.0 };
            Frame { x: lefts[column], y, width: widths[column], height }
        });
        y = cards[1].bottom().max(cards[2].bottom()) + ROW_GAP;
        frames.push(cards);
    }

    let mut drawing = Drawing::default();
    legend(&mut drawing);
    draw_isa_arrows(&mut drawing, &rows, &frames);
    draw_superclass_arrows(&mut drawing, &rows, &frames, &lanes);
    for (row, cards) in rows.iter().zip(&frames) {
        for (column, frame) in cards.iter().enumerate() {
            drawing.group((frame.x, frame.y), &row.class.name, &card(row, column, *frame));
        }
    }
    let width = lefts[2] + widths[2] + 32.0 + MARGIN;
    drawing.finish("Instances, classes and metaclasses", width, y - ROW_GAP + MARGIN)
}

/// For each row, how many lanes it and the classes below it need.
fn lanes(rows: &[Row]) -> Vec<usize> {
    let (mut lanes, mut has_lane) = (vec![0; rows.len()], vec![false; rows.len()]);
    for (index, row) in rows.iter().enumerate().rev() {
        if let Some(above) = row.superclass {
            // A lane ends at the last subclass, so it passes none of those below that one.
            let is_passed = has_lane[above];
            has_lane[above] |= above + 1 != index;
            let needed =
                if is_passed { lanes[index] + 1 } else { lanes[index].max(has_lane[above].into()) };
            lanes[above] = needed.max(lanes[above]);
        }
    }
    lanes
}

fn legend(drawing: &mut Drawing) {
    let y = MARGIN + 8.0;
    let mut x = MARGIN;
    for (style, name) in [("to-isa", "isa"), ("to-super", "superclass")] {
        drawing.arrow(style, &[(x, y), (x + 32.0, y)]);
        drawing.text(Font::Small, "faint", (x + 38.0, y + 4.0), name);
        x += Font::Small.width(name) + 56.0;
    }
    for (style, name) in
        [("marked", "(category)"), ("hidden", "hidden"), ("faint", "methods in lookup order")]
    {
        drawing.text(Font::Small, style, (x, y + 4.0), name);
        x += Font::Small.width(name) + 18.0;
    }
}

fn draw_isa_arrows(drawing: &mut Drawing, rows: &[Row], frames: &[[Frame; 3]]) {
    for (index, (row, [instance, class, metaclass])) in rows.iter().zip(frames).enumerate() {
        let y = class.y + ISA_LEVEL;
        drawing.arrow("to-isa", &[(instance.right(), y), (class.x, y)]);
        drawing.arrow("to-isa", &[(class.right(), y), (metaclass.x, y)]);

        // The last metaclass under a root draws the line up to it, and the others join that.
        let (edge, bus) = (metaclass.right(), metaclass.right() + 28.0);
        let y = if index == row.root { class.y + ARRIVING } else { y };
        if rows.get(index + 1).is_some_and(|next| next.root == row.root) {
            drawing.line("to-isa", &[(edge, y), (bus, y), (bus, y - 7.0)]);
        } else {
            let top = frames[row.root][2].y + LEAVING + 3.0;
            drawing.arrow("to-isa", &[(edge, y), (bus, y), (bus, top), (edge, top)]);
        }
    }
}

fn draw_superclass_arrows(
    drawing: &mut Drawing,
    rows: &[Row],
    frames: &[[Frame; 3]],
    lanes: &[usize],
) {
    let mut has_arrow = vec![false; rows.len()];
    for (index, (row, [_, class, metaclass])) in rows.iter().zip(frames).enumerate().rev() {
        let Some(above) = row.superclass else {
            let (x, top) = (class.middle(), class.y);
            drawing.arrow("to-super", &[(x, top), (x, top - 34.0)]);
            drawing.text(Font::Body, "bold middle", (x, top - 40.0), "nil");
            let (from, to, over) = (metaclass.middle(), class.right() - 24.0, top - 24.0);
            drawing.arrow("to-super", &[(from, top), (from, over), (to, over), (to, top)]);
            continue;
        };
        for (from, to) in frames[index].iter().zip(&frames[above]).skip(1) {
            if above + 1 == index {
                drawing.arrow("to-super", &[(from.middle(), from.y), (to.middle(), to.bottom())]);
            } else {
                let (x, start, end) =
                    (from.x - 12.0 - LANE * lanes[above] as f64, from.y + LEAVING, to.y + ARRIVING);
                if has_arrow[above] {
                    drawing.line("to-super", &[(from.x, start), (x, start), (x, start - 7.0)]);
                } else {
                    drawing
                        .arrow("to-super", &[(from.x, start), (x, start), (x, end), (to.x, end)]);
                }
            }
        }
        has_arrow[above] = true;
    }
}

fn card(row: &Row, column: usize, frame: Frame) -> Drawing {
    let (frame, room) = (Frame { x: 0.0, y: 0.0, ..frame }, frame.width - 2.0 * PADDING);
    let mut card = Drawing::default();
    if frame.height > HEADER {
        card.rectangle("card", frame, 8.0);
    }
    card.rectangle(
        STYLES[column],
        Frame { height: HEADER, ..frame },
        if column == 0 { HEADER / 2.0 } else { 8.0 },
    );
    let font = if column == 0 { Font::Body } else { Font::Title };
    card.text(font, "middle", (frame.middle(), 20.0), &font.fit(&row.class.name, room));
    card.text(
        Font::Small,
        "faint middle",
        (frame.middle(), 35.0),
        &Font::Small.fit(&caption(row, column), room),
    );

    for (index, Line { text, category, kind }) in methods(row, column).iter().enumerate() {
        let y = HEADER + LINE * (index + 1) as f64 + 1.0;
        let mark = category
            .as_ref()
            .map(|name| Font::Small.fit(&format!("({name})"), room / 2.0))
            .unwrap_or_default();
        let style = match kind {
            LineKind::Found => "",
            LineKind::Hidden => "hidden",
            LineKind::BuiltIn => "faint",
        };
        let (mut line, shown) =
            (Drawing::default(), Font::Body.fit(text, room - Font::Small.width(&mark)));
        let target = if shown == *text { &mut card } else { &mut line };
        target.text(Font::Body, style, (PADDING, y), &shown);
        target.text(Font::Small, "marked end", (frame.width - PADDING, y), &mark);
        if shown != *text {
            card.group((0.0, 0.0), text, &line);
        }
    }
    card
}

fn methods<'a>(row: &'a Row, column: usize) -> &'a [Line] {
    column.checked_sub(1).map_or(&[], |list| &row.methods[list])
}

fn caption(row: &Row, column: usize) -> String {
    match (column, &row.class.superclass) {
        (0, _) => format!("instance, {} bytes", row.instance_size),
        (1, Some(superclass)) => format!("class : {superclass}"),
        (1, None) => "root class".into(),
        (_, Some(_)) => "metaclass".into(),
        (_, None) => "root metaclass".into(),
    }
}

fn text_width(row: &Row, column: usize) -> f64 {
    let lines = methods(row, column).iter().map(|line| {
        let mark = line.category.as_ref().map_or(0.0, |name| Font::Small.width(name) + 28.0);
        (Font::Body.width(&line.text) + mark).max(2.0 * mark - 28.0)
    });
    let name = if column == 0 { Font::Body } else { Font::Title }.width(&row.class.name);
    lines.fold(name.max(Font::Small.width(&caption(row, column))), f64::max)
}
