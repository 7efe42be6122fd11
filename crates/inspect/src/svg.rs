//! Drawing. A picture brings its own background, so it reads on any page, and follows a dark theme.

use std::fmt::Write;

const STYLE: &str = include_str!("picture.css");

/// The width of a column of fixed-width text, as a share of the font's size.
const COLUMN: f64 = 0.61;

/// A font size that the style sheet has a class for.
#[derive(Clone, Copy)]
pub enum Font {
    Title,
    Body,
    Small,
}

impl Font {
    fn class_and_size(self) -> (&'static str, f64) {
        match self {
            Self::Title => ("title", 15.0),
            Self::Body => ("body", 12.0),
            Self::Small => ("small", 10.5),
        }
    }

    pub fn width(self, text: &str) -> f64 {
        (bytemap::width(text) as f64 * self.class_and_size().1 * COLUMN).ceil()
    }

    /// The text, cut short with an ellipsis if it is wider than `width`.
    pub fn fit(self, text: &str, width: f64) -> String {
        if self.width(text) <= width {
            return text.into();
        }
        let fits = |&end: &usize| self.width(&text[..end]) + self.width("…") <= width;
        let end = text.char_indices().map(|(end, _)| end).take_while(fits).last();
        end.filter(|&end| end > 0).map(|end| format!("{}…", &text[..end])).unwrap_or_default()
    }

    /// Breaks text at spaces into lines no wider than `width`.
    pub fn wrap(self, text: &str, width: f64) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for word in text.split(' ') {
            match lines.last_mut() {
                Some(line) if self.width(&format!("{line} {word}")) <= width => {
                    line.extend([" ", word])
                }
                _ => lines.push(self.fit(word, width)),
            }
        }
        lines
    }
}

#[derive(Clone, Copy)]
pub struct Frame {
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
}

impl Frame {
    pub fn right(self) -> f64 {
        self.x + self.width
    }

    pub fn bottom(self) -> f64 {
        self.y + self.height
    }

    pub fn middle(self) -> f64 {
        self.x + self.width / 2.0
    }
}

#[derive(Default)]
pub struct Drawing {
    elements: String,
}

impl Drawing {
    fn add(&mut self, element: std::fmt::Arguments) {
        writeln!(self.elements, "{element}").expect("a string takes any text");
    }

    pub fn rectangle(&mut self, class: &str, frame: Frame, radius: f64) {
        let Frame { x, y, width, height } = frame;
        self.add(format_args!(
            r#"<rect class="{class}" x="{x}" y="{y}" width="{width}" height="{height}" rx="{radius}"/>"#
        ));
    }

    /// `y` is the baseline.
    pub fn text(&mut self, font: Font, class: &str, (x, y): (f64, f64), text: &str) {
        let class = [font.class_and_size().0, class].join(" ");
        if !text.is_empty() {
            self.add(format_args!(
                r#"<text class="{}" x="{x}" y="{y}">{}</text>"#,
                class.trim(),
                escape(text)
            ));
        }
    }

    /// Upright and level lines through the points, with round corners.
    pub fn line(&mut self, class: &str, points: &[(f64, f64)]) {
        let mut path = format!("M{} {}", points[0].0, points[0].1);
        for corner in points.windows(3) {
            let [(x0, y0), (x1, y1)] =
                [corner[0], corner[2]].map(|end| towards(corner[1], end, 7.0));
            path += &format!("L{x0} {y0}Q{} {} {x1} {y1}", corner[1].0, corner[1].1);
        }
        let (x, y) = points[points.len() - 1];
        self.add(format_args!(r#"<path class="line {class}" d="{path}L{x} {y}"/>"#));
    }

    /// A line with a head at its last point.
    pub fn arrow(&mut self, class: &str, points: &[(f64, f64)]) {
        let [body @ .., before, tip] = points else { return };
        let (x, y) = towards(*tip, *before, 8.0);
        self.line(class, &[body, &[*before, (x, y)]].concat());
        let (across, down) = ((tip.1 - y) / 2.0, (tip.0 - x) / 2.0);
        let (left, right) = ((x - across, y + down), (x + across, y - down));
        self.add(format_args!(
            r#"<path class="head {class}" d="M{} {}L{} {}L{} {}Z"/>"#,
            tip.0, tip.1, left.0, left.1, right.0, right.1
        ));
    }

    /// Adds another drawing, with the text that a pointer over it shows.
    pub fn group(&mut self, (x, y): (f64, f64), tip: &str, inner: &Self) {
        let (tip, elements) = (escape(tip), &inner.elements);
        self.add(format_args!(
            "<g transform=\"translate({x} {y})\"><title>{tip}</title>\n{elements}</g>"
        ));
    }

    pub fn finish(self, title: &str, width: f64, height: f64) -> String {
        let mut page = Self::default();
        page.add(format_args!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img">"#
        ));
        page.add(format_args!("<title>{}</title>\n<style>\n{STYLE}</style>", escape(title)));
        page.rectangle(
            "page",
            Frame { x: 0.5, y: 0.5, width: width - 1.0, height: height - 1.0 },
            10.0,
        );
        page.elements + &self.elements + "</svg>\n"
    }
}

/// The point at most `distance` from `from`, on the way to `to`.
fn towards(from: (f64, f64), to: (f64, f64), distance: f64) -> (f64, f64) {
    let step = |from: f64, to: f64| from + (to - from).clamp(-distance, distance);
    (step(from.0, to.0), step(from.1, to.1))
}

/// Makes text safe in XML, which has no way to say most control characters.
pub fn escape(text: &str) -> String {
    let text = text.replace(
        |character: char| character.is_control() || matches!(character, '\u{fffe}' | '\u{ffff}'),
        "\u{fffd}",
    );
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
