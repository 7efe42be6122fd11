//! Every byte of an instance: its ivars, the padding around them, and the allocation's slack.

use std::ops::Range;

use crate::{Ink, Table};

/// How many bytes a row of the text shows.
const WORD: usize = 8;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Role {
    Isa,
    Inherited,
    #[default]
    Own,
    /// Inside the instance size, but in no ivar.
    Padding,
    /// Allocated beyond the instance size.
    Slack,
}

/// An ivar, or a member of one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Field {
    pub name: String,
    pub type_name: String,
    /// As the source would have it: `NSString *_name`.
    pub declaration: String,
    /// The class that declares it.
    pub owner: String,
    pub role: Role,
    /// In bits, from the start of the object.
    pub bits: Range<usize>,
    /// What it holds, in a live object.
    pub value: String,
    /// Those of a struct or union, by offset.
    pub members: Vec<Field>,
}

impl Field {
    /// One that fills whole bytes.
    pub fn new(declaration: String, role: Role, offset: usize, size: usize) -> Self {
        Self { declaration, role, bits: offset * 8..(offset + size) * 8, ..Self::default() }
    }
}

#[derive(Clone, Debug)]
pub struct ByteMap {
    /// By offset.
    pub fields: Vec<Field>,
    pub instance_size: usize,
    pub allocated_size: usize,
}

/// A field, or a gap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row<'a> {
    pub field: Option<&'a Field>,
    pub role: Role,
    pub bits: Range<usize>,
    /// How many structs it lies in.
    pub depth: usize,
}

impl Row<'_> {
    /// The bytes that it touches.
    pub fn bytes(&self) -> Range<usize> {
        self.bits.start / 8..self.bits.end.div_ceil(8)
    }

    pub fn label(&self) -> &str {
        match (self.field, self.role) {
            (Some(field), _) => &field.declaration,
            (None, Role::Slack) => "slack",
            (None, _) => "padding",
        }
    }

    /// `16`, or `16.3` for bit 3 of that byte.
    pub fn offset(&self) -> String {
        let (byte, bit) = (self.bits.start / 8, self.bits.start % 8);
        if self.is_whole() { byte.to_string() } else { format!("{byte}.{bit}") }
    }

    /// In bytes, unless it says otherwise.
    pub fn size(&self) -> String {
        match self.bits.len() {
            bits if self.is_whole() => (bits / 8).to_string(),
            1 => "1 bit".into(),
            bits => format!("{bits} bits"),
        }
    }

    /// Whether it starts and ends between bytes.
    pub fn is_whole(&self) -> bool {
        self.bits.start.is_multiple_of(8) && self.bits.end.is_multiple_of(8)
    }

    /// Where it lies in its word. A row that runs over several words fills the strip.
    fn strip(&self) -> String {
        let mark = match self.role {
            Role::Padding | Role::Slack => '░',
            _ if self.is_whole() => '█',
            _ => '▄',
        };
        let bytes = self.bytes();
        let first = bytes.start / WORD * WORD;
        let is_long = bytes.end > first + WORD;
        let cell = |byte| if is_long || bytes.contains(&byte) { mark } else { '·' };
        (first..first + WORD).map(cell).chain(is_long.then_some('+')).collect()
    }

    fn hex(&self, memory: &[u8]) -> String {
        let bytes = self.bytes().map_while(|byte| memory.get(byte));
        let shown: Vec<_> = bytes.take(WORD).map(|byte| format!("{byte:02x}")).collect();
        shown.join(" ") + if self.bytes().len() > shown.len() { " …" } else { "" }
    }
}

impl ByteMap {
    /// Where the last ivar ends.
    pub fn used_size(&self) -> usize {
        self.fields.iter().map(|field| field.bits.end.div_ceil(8)).max().unwrap_or(0)
    }

    /// The fields and gaps in order, each struct followed by its members.
    pub fn rows(&self) -> Vec<Row<'_>> {
        let mut rows = Vec::new();
        add_rows(&mut rows, &self.fields, 0..self.instance_size * 8, 0);
        if self.allocated_size > self.instance_size {
            let bits = self.instance_size * 8..self.allocated_size * 8;
            rows.push(Row { field: None, role: Role::Slack, bits, depth: 0 });
        }
        rows
    }

    /// The rows as a table, with the bytes of `memory` if there is an object to show.
    pub fn text(&self, memory: Option<&[u8]>, colour: bool) -> String {
        let mut table = Table::new(["offset", "size", "bytes", "ivar", "declared in", "value"], 2);
        for row in self.rows() {
            let (ink, label_ink) = match row.role {
                Role::Isa => (Ink::Magenta, Ink::Plain),
                Role::Inherited => (Ink::Blue, Ink::Plain),
                Role::Own => (Ink::Green, Ink::Plain),
                Role::Padding => (Ink::Yellow, Ink::Faint),
                Role::Slack => (Ink::Faint, Ink::Faint),
            };
            let owner = row.field.filter(|_| row.depth == 0).map(|field| field.owner.clone());
            table.push([
                (Ink::Plain, row.offset()),
                (Ink::Plain, row.size()),
                (ink, memory.map_or_else(|| row.strip(), |memory| row.hex(memory))),
                (label_ink, "  ".repeat(row.depth) + row.label()),
                (ink, owner.unwrap_or_default()),
                (Ink::Plain, row.field.map(|field| field.value.clone()).unwrap_or_default()),
            ]);
        }
        table.text(colour)
    }

    /// How the bytes in use become the two sizes.
    pub fn summary(&self) -> String {
        let Self { instance_size, allocated_size, .. } = self;
        let used = self.used_size();
        format!("{used} bytes used → instance size {instance_size} → {allocated_size} allocated")
    }
}

fn add_rows<'a>(rows: &mut Vec<Row<'a>>, fields: &'a [Field], bits: Range<usize>, depth: usize) {
    // The rest of a bit-field's byte is a gap of its own, so that the others are in whole bytes.
    let pad = |rows: &mut Vec<Row>, start: usize, end: usize| {
        let boundary = start.next_multiple_of(8).min(end);
        let gaps = [start..boundary, boundary..end].into_iter().filter(|gap| !gap.is_empty());
        rows.extend(gaps.map(|bits| Row { field: None, role: Role::Padding, bits, depth }));
    };
    let mut end = bits.start;
    for field in fields {
        pad(rows, end, field.bits.start);
        rows.push(Row { field: Some(field), role: field.role, bits: field.bits.clone(), depth });
        if !field.members.is_empty() {
            add_rows(rows, &field.members, field.bits.clone(), depth + 1);
        }
        end = end.max(field.bits.end);
    }
    pad(rows, end, bits.end);
}

#[cfg(test)]
mod tests {
    use super::*;

    fn person() -> ByteMap {
        let fields = vec![
            Field::new("Class isa".into(), Role::Isa, 0, 8),
            Field::new("char _initial".into(), Role::Own, 8, 1),
            Field::new("int _age".into(), Role::Own, 12, 4),
            Field { declaration: "int _flag : 3".into(), bits: 128..131, ..Field::default() },
        ];
        ByteMap { fields, instance_size: 24, allocated_size: 32 }
    }

    #[test]
    fn every_bit_is_in_one_row() {
        let expected = "  offset    size  bytes     ivar
       0       8  ████████  Class isa
       8       1  █·······  char _initial
       9       3  ·░░░····  padding
      12       4  ····████  int _age
    16.0  3 bits  ▄·······  int _flag : 3
    16.3  5 bits  ░·······  padding
      17       7  ·░░░░░░░  padding
      24       8  ░░░░░░░░  slack
";
        assert_eq!(person().text(None, false), expected);
        assert_eq!(person().summary(), "17 bytes used → instance size 24 → 32 allocated");
    }

    #[test]
    fn memory_replaces_the_strip_and_may_end_early() {
        let text = person().text(Some(&Vec::from_iter(0..14)), false);
        assert!(text.contains("09 0a 0b   ") && text.contains("0c 0d …"), "{text}");
    }
}
