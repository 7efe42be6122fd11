//! The ratios as an SVG chart: a bar for each case, from 1x, on a logarithmic scale.

use std::fmt::Write;

use crate::report::{Report, Row};

const WIDTH: f64 = 860.0;
const LINE_HEIGHT: f64 = 17.0;
const TOP: f64 = 46.0;
const NAMES_END: f64 = 370.0;
const DOUBLING_WIDTH: f64 = 60.0;
/// The scale, in doublings. A bar stops at either end, and its label gives the true ratio.
const SCALE: (i32, i32) = (-2, 5);

const STYLE: &str = "text { font: 12px sans-serif; fill: #222 } .title { font-weight: bold } \
    .grid { stroke: #ddd } .goal { stroke: #222 } .met { fill: #7fb2dd } .missed { fill: #eda05a }";

fn x(ratio: f64) -> f64 {
    let (least, most) = (f64::from(SCALE.0), f64::from(SCALE.1));
    NAMES_END + 10.0 + (ratio.log2().clamp(least, most) - least) * DOUBLING_WIDTH
}

fn text(svg: &mut String, x: f64, y: f64, attributes: &str, content: &str) {
    let content = content.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    _ = writeln!(svg, r#"<text x="{x:.1}" y="{y:.1}" {attributes}>{content}</text>"#);
}

fn upright(svg: &mut String, class: &str, x: f64, top: f64, bottom: f64) {
    _ = writeln!(svg, r#"<path class="{class}" d="M{x:.1} {top:.1}V{bottom:.1}"/>"#);
}

fn bar(svg: &mut String, y: f64, row: &Row, ratio: f64) {
    let (left, right) = (x(ratio.min(1.0)), x(ratio.max(1.0)));
    let class = if row.misses_goal() { "missed" } else { "met" };
    let (top, width) = (y - 10.0, right - left);
    _ = writeln!(
        svg,
        r#"<rect class="{class}" x="{left:.1}" y="{top:.1}" width="{width:.1}" height="12"/>"#
    );
    if let Some(goal) = row.goal {
        upright(svg, "goal", x(goal), top - 1.0, top + 13.0);
    }
    text(svg, NAMES_END, y, r#"text-anchor="end""#, &row.name);
    text(svg, right.max(x(row.goal.unwrap_or(1.0))) + 5.0, y, "", &format!("{ratio:.2}x"));
}

pub fn draw(report: &Report) -> String {
    let mut bars = String::new();
    let mut y = TOP;
    for section in &report.sections {
        y += LINE_HEIGHT * 1.5;
        text(&mut bars, 10.0, y, r#"class="title""#, section.title);
        for (row, ratio) in section.rows.iter().filter_map(|row| Some((row, row.ratio?))) {
            y += LINE_HEIGHT;
            bar(&mut bars, y, row, ratio);
        }
    }

    let height = y + LINE_HEIGHT;
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {WIDTH} {height}\" width=\"{WIDTH}\">\n\
         <style>{STYLE}</style>\n<rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n"
    );
    let caption = "How many times as fast or as small as the best peer isakit is. \
        A black mark is the goal, and an orange bar misses it.";
    text(&mut svg, 10.0, 18.0, "", caption);
    for ratio in (SCALE.0..=SCALE.1).map(|power| 2_f64.powi(power)) {
        upright(&mut svg, "grid", x(ratio), TOP, y + 4.0);
        text(&mut svg, x(ratio), TOP - 4.0, r#"text-anchor="middle""#, &format!("{ratio}x"));
    }
    svg + &bars + "</svg>\n"
}
