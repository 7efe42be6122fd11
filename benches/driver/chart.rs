//! The ratios as an SVG chart: a line for each file and a dot for each case, on a logarithmic scale.

use std::fmt::Write;

use crate::report::{Report, Row};

const WIDTH: f64 = 860.0;
const LINE_HEIGHT: f64 = 17.0;
const TOP: f64 = 46.0;
const NAMES_END: f64 = 170.0;
const DOUBLING_WIDTH: f64 = 60.0;
/// The scale, in doublings. A dot stops at either end, and its tooltip gives the true ratio.
const SCALE: (i32, i32) = (-3, 8);

const STYLE: &str = "text { font: 12px sans-serif; fill: #222 } .title { font-weight: bold } \
    .grid { stroke: #ddd } .even { stroke: #222 } circle { opacity: 0.7 } \
    .met { fill: #3b83c0 } .missed { fill: #e07b1a }";

fn x(ratio: f64) -> f64 {
    let (least, most) = (f64::from(SCALE.0), f64::from(SCALE.1));
    NAMES_END + 10.0 + (ratio.log2().clamp(least, most) - least) * DOUBLING_WIDTH
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

fn text(svg: &mut String, x: f64, y: f64, attributes: &str, content: &str) {
    _ = writeln!(svg, r#"<text x="{x:.1}" y="{y:.1}" {attributes}>{}</text>"#, escape(content));
}

fn upright(svg: &mut String, class: &str, x: f64, top: f64, bottom: f64) {
    _ = writeln!(svg, r#"<path class="{class}" d="M{x:.1} {top:.1}V{bottom:.1}"/>"#);
}

fn dot(svg: &mut String, y: f64, row: &Row) {
    let Some(ratio) = row.ratio else { return };
    let class = if row.misses_goal() { "missed" } else { "met" };
    let place = format!(r#"cx="{:.1}" cy="{:.1}" r="4""#, x(ratio), y - 4.0);
    let title = format!("<title>{}: {ratio:.2}x</title>", escape(&row.name));
    _ = writeln!(svg, r#"<circle class="{class}" {place}>{title}</circle>"#);
}

pub fn draw(report: &Report) -> String {
    let mut lines = String::new();
    let mut y = TOP;
    for section in &report.sections {
        y += LINE_HEIGHT * 1.5;
        text(&mut lines, 10.0, y, r#"class="title""#, section.title);
        for rows in section.rows.chunk_by(|one, next| one.family == next.family) {
            y += LINE_HEIGHT;
            text(&mut lines, NAMES_END, y, r#"text-anchor="end""#, &rows[0].family);
            rows.iter().for_each(|row| dot(&mut lines, y, row));
        }
    }

    let height = y + LINE_HEIGHT;
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {WIDTH} {height}\" width=\"{WIDTH}\">\n\
         <style>{STYLE}</style>\n<rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n"
    );
    let caption = "How many times as fast or as small as the best peer isakit is. \
        Each dot is a case, and an orange one misses its goal.";
    text(&mut svg, 10.0, 18.0, "", caption);
    for ratio in (SCALE.0..=SCALE.1).map(|power| 2_f64.powi(power)) {
        upright(&mut svg, if ratio == 1.0 { "even" } else { "grid" }, x(ratio), TOP, y + 4.0);
        text(&mut svg, x(ratio), TOP - 4.0, r#"text-anchor="middle""#, &format!("{ratio}x"));
    }
    svg + &lines + "</svg>\n"
}
