//! An isa word, field by field, as each of Apple's processors has it.

use abi::isa;

use crate::{Ink, Table};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IsaFormat {
    /// An Intel Mac's, and ours.
    X86_64,
    /// An iPhone's before the A12.
    Arm64,
    /// A later iPhone's, and that of a Mac or simulator on Apple silicon.
    Arm64e,
    /// armv7 and i386 have only a class pointer.
    Pointer32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct IsaField {
    /// Its name in Apple's `isa_t`.
    pub name: &'static str,
    pub mask: u64,
    pub value: u64,
    pub meaning: String,
}

#[derive(Clone, Copy)]
enum Part {
    /// A name, and what the bit means when clear and when set.
    Flag(&'static str, [&'static str; 2]),
    Pointer,
    Class,
    SignedClass,
    Magic(u64),
    Count,
}

const PACKED: Part = Part::Flag("nonpointer", ["a plain pointer", "packed: more than a pointer"]);
const ASSOCIATIONS: Part =
    Part::Flag("has_assoc", ["no associated objects", "has had associated objects"]);
const DESTRUCTOR: Part =
    Part::Flag("has_cxx_dtor", ["no ivars to destroy", "has ARC or C++ ivars to destroy"]);
const WEAK: Part =
    Part::Flag("weakly_referenced", ["never weakly referenced", "has been weakly referenced"]);
const UNUSED: Part = Part::Flag("unused", ["", "older runtimes set this while deallocating"]);
const SIDE_COUNT: Part = Part::Flag(
    "has_sidetable_rc",
    ["the whole count is here", "more of the count is in the side table"],
);

const X86_64: [(Part, u64); 9] = [
    (PACKED, isa::PACKED as u64),
    (ASSOCIATIONS, isa::HAS_ASSOCIATIONS as u64),
    (DESTRUCTOR, isa::HAS_DESTRUCTOR as u64),
    (Part::Class, isa::CLASS_MASK as u64),
    (Part::Magic((isa::MAGIC >> isa::MAGIC_MASK.trailing_zeros()) as u64), isa::MAGIC_MASK as u64),
    (WEAK, isa::WEAKLY_REFERENCED as u64),
    (UNUSED, bits(54, 54)),
    (SIDE_COUNT, isa::HAS_SIDE_COUNT as u64),
    (Part::Count, bits(isa::COUNT_SHIFT, 63)),
];

const ARM64: [(Part, u64); 9] = [
    (PACKED, bits(0, 0)),
    (ASSOCIATIONS, bits(1, 1)),
    (DESTRUCTOR, bits(2, 2)),
    (Part::Class, bits(3, 35)),
    (Part::Magic(0x1a), bits(36, 41)),
    (WEAK, bits(42, 42)),
    (UNUSED, bits(43, 43)),
    (SIDE_COUNT, bits(44, 44)),
    (Part::Count, bits(45, 63)),
];

const ARM64E: [(Part, u64); 6] = [
    (PACKED, bits(0, 0)),
    (ASSOCIATIONS, bits(1, 1)),
    (WEAK, bits(2, 2)),
    (Part::SignedClass, bits(3, 54)),
    (SIDE_COUNT, bits(55, 55)),
    (Part::Count, bits(56, 63)),
];

const fn bits(first: u32, last: u32) -> u64 {
    (u64::MAX << first) & (u64::MAX >> (63 - last))
}

impl IsaFormat {
    fn parts(self, word: u64) -> &'static [(Part, u64)] {
        match self {
            Self::Pointer32 => &[(Part::Pointer, u32::MAX as u64)],
            _ if word & isa::PACKED as u64 == 0 => &[(PACKED, 1), (Part::Pointer, u64::MAX)],
            Self::X86_64 => &X86_64,
            Self::Arm64 => &ARM64,
            Self::Arm64e => &ARM64E,
        }
    }

    /// Whether the word can be an isa of this format: it is short enough, and any magic is right.
    pub fn fits(self, word: u64) -> bool {
        self.parts(word).iter().all(|&(part, mask)| match part {
            Part::Magic(magic) => extract(word, mask) == magic,
            Part::Pointer => word & !mask == 0,
            _ => true,
        })
    }

    /// The fields, lowest first. `class_name` is what the word points to, where that is known.
    pub fn decode(self, word: u64, class_name: Option<&str>) -> Vec<IsaField> {
        let parts = self.parts(word);
        let has_side_count = parts.windows(2).any(
            |pair| matches!(pair, [(_, side_count), (Part::Count, _)] if word & side_count != 0),
        );
        let field = |&(part, mask): &(Part, u64)| {
            let value = extract(word, mask);
            let class = format!("class {} {:#x}", class_name.unwrap_or("at"), word & mask);
            let (name, meaning) = match part {
                Part::Flag(name, meanings) => (name, meanings[value as usize].into()),
                Part::Pointer => ("cls", class),
                Part::Class => ("shiftcls", format!("{class} (isa & {mask:#018x})")),
                Part::SignedClass => (
                    "shiftcls_and_sig",
                    format!("{class}, with any signature (isa & {mask:#018x})"),
                ),
                Part::Magic(magic) if value == magic => ("magic", "marks a real object".into()),
                Part::Magic(magic) => ("magic", format!("a real object has {magic:#x}")),
                Part::Count if has_side_count => {
                    ("extra_rc", format!("retain count {value}, plus the side table's"))
                }
                Part::Count if value == 0 => {
                    ("extra_rc", "deallocating (before macOS 11 and iOS 14: retain count 1)".into())
                }
                Part::Count => ("extra_rc", format!("retain count {value}")),
            };
            IsaField { name, mask, value, meaning }
        };
        parts.iter().map(field).collect()
    }

    /// The fields as a table.
    pub fn text(self, word: u64, class_name: Option<&str>, colour: bool) -> String {
        let mut table = Table::new(["bits", "field", "value", "meaning"], 1);
        for IsaField { name, mask, value, meaning } in self.decode(word, class_name) {
            let (first, last) = (mask.trailing_zeros(), mask.ilog2());
            let bits = if first == last { first.to_string() } else { format!("{first}-{last}") };
            let is_number = first == last || name == "extra_rc";
            let shown = if is_number { value.to_string() } else { format!("{value:#x}") };
            let [field, rest] =
                if value == 0 { [Ink::Faint; 2] } else { [Ink::Magenta, Ink::Plain] };
            table.push([(Ink::Plain, bits), (field, name.into()), (rest, shown), (rest, meaning)]);
        }
        table.text(colour)
    }
}

fn extract(word: u64, mask: u64) -> u64 {
    (word & mask) >> mask.trailing_zeros()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_packed_format_names_every_bit_once() {
        for parts in [&X86_64[..], &ARM64, &ARM64E] {
            assert_eq!(parts.iter().map(|(_, mask)| mask.count_ones()).sum::<u32>(), 64);
            assert_eq!(parts.iter().fold(0, |all, (_, mask)| all | mask), u64::MAX);
        }
    }

    #[test]
    fn a_word_read_on_a_mac_is_a_fresh_object() {
        let word = 0x011d_ffff_8060_5089;
        let fields = IsaFormat::X86_64.decode(word, Some("NSObject"));
        assert!(fields[3].meaning.starts_with("class NSObject 0x7fff80605088"));
        assert_eq!((fields[4].value, &*fields[8].meaning), (0x3b, "retain count 1"));
        assert!(IsaFormat::X86_64.fits(word));
        assert!(!IsaFormat::Arm64.fits(word) && !IsaFormat::Pointer32.fits(word));
    }
}
