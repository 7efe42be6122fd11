//! Columns of text for a terminal.

use unicode_width::UnicodeWidthStr;

/// A cell wider than this pushes the rest of its row aside, rather than widening every row.
const MAX_COLUMN: usize = 56;

/// How many columns of a fixed-width font the text takes.
pub fn width(text: &str) -> usize {
    text.width()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    Plain,
    Bold,
    Faint,
    Green,
    Yellow,
    Blue,
    Magenta,
}

impl Ink {
    /// Control characters are spelled out, so that no name or string can steer the terminal.
    pub fn paint(self, text: &str, colour: bool) -> String {
        let text = printable(text);
        let code = match self {
            _ if !colour || text.is_empty() => return text,
            Self::Plain => return text,
            Self::Bold => 1,
            Self::Faint => 2,
            Self::Green => 32,
            Self::Yellow => 33,
            Self::Blue => 34,
            Self::Magenta => 35,
        };
        format!("\x1b[{code}m{text}\x1b[0m")
    }
}

fn printable(text: &str) -> String {
    let mut printable = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control() {
            printable.extend(character.escape_default());
        } else {
            printable.push(character);
        }
    }
    printable
}

/// An indented table whose first `numbers` columns are aligned to the right.
pub struct Table<const N: usize> {
    numbers: usize,
    rows: Vec<[(Ink, String); N]>,
}

impl<const N: usize> Table<N> {
    pub fn new(headings: [&str; N], numbers: usize) -> Self {
        Self { numbers, rows: vec![headings.map(|heading| (Ink::Faint, heading.into()))] }
    }

    pub fn push(&mut self, cells: [(Ink, String); N]) {
        self.rows.push(cells.map(|(ink, text)| (ink, printable(&text))));
    }

    /// A column with nothing under its heading is left out.
    pub fn text(&self, colour: bool) -> String {
        let widths: [usize; N] = std::array::from_fn(|column| {
            let widths = self.rows.iter().map(|row| width(&row[column].1));
            if widths.clone().skip(1).all(|width| width == 0) {
                0
            } else {
                widths.filter(|&width| width <= MAX_COLUMN).fold(1, usize::max)
            }
        });
        let mut text = String::new();
        for row in &self.rows {
            let mut line = String::new();
            for (column, (ink, cell)) in row.iter().enumerate().filter(|&(n, _)| widths[n] > 0) {
                let (cell, gap) = (
                    ink.paint(cell, colour),
                    " ".repeat(widths[column].saturating_sub(width(cell))),
                );
                let [left, right] = if column < self.numbers { [gap, cell] } else { [cell, gap] };
                line.extend(["  ", &left, &right]);
            }
            text.extend([line.trim_end(), "\n"]);
        }
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wide_characters_line_up_and_escapes_stay_text() {
        let mut table = Table::new(["n", "name", "unused", "note"], 1);
        table.push(["10", "名字", "", "\x1b[2J"].map(|text| (Ink::Bold, text.into())));
        assert_eq!(table.text(false), "   n  name  note\n  10  名字  \\u{1b}[2J\n");
    }
}
