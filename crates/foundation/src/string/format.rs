//! Format strings: printf's conversions, with `%@`, `%C`, `%S` and numbered arguments.
//!
//! `%s` is read as UTF-8. As on a Mac, `%@` ignores a width, and `%n` writes nothing.

use std::ffi::{CString, c_char, c_int};
use std::ops::Range;

use bridge::VaList;

use super::Chars;
use crate::base::description::describe;
use crate::prelude::*;

/// Widths, precisions and argument numbers past this are refused.
const MAX_NUMBER: usize = 1 << 24;

/// How an argument is passed.
#[derive(Clone, Copy)]
enum Passed {
    Word,
    Double,
    LongDouble,
}

/// An argument's number, from 1; or `None` for the next one.
type Position = Option<usize>;

#[derive(Clone, Copy)]
enum Amount {
    Fixed(usize),
    Argument(Position),
}

/// One conversion, from its `%` to its letter.
#[derive(Default)]
struct Spec {
    span: Range<usize>,
    position: Position,
    /// Those of `FLAGS` that it has, a bit each.
    flags: u8,
    width: Option<Amount>,
    precision: Option<Amount>,
    /// The size of an integer in bits, if it is not an `int`.
    bits: Option<u32>,
    is_long_double: bool,
    letter: u8,
}

const FLAGS: &[u8] = b"-+ #0'";

impl Spec {
    fn passed(&self) -> Option<Passed> {
        match self.letter {
            b'd' | b'i' | b'u' | b'x' | b'X' | b'o' | b'D' | b'U' | b'O' | b'c' | b'C' | b's'
            | b'S' | b'p' | b'n' | b'@' => Some(Passed::Word),
            b'f' | b'F' | b'e' | b'E' | b'g' | b'G' | b'a' | b'A' if self.is_long_double => {
                Some(Passed::LongDouble)
            }
            b'f' | b'F' | b'e' | b'E' | b'g' | b'G' | b'a' | b'A' => Some(Passed::Double),
            _ => None,
        }
    }

    /// The arguments that it takes, in order.
    fn arguments(&self) -> impl Iterator<Item = (Position, Passed)> + use<> {
        let amounts = [self.width, self.precision].into_iter().filter_map(|amount| match amount? {
            Amount::Argument(position) => Some((position, Passed::Word)),
            Amount::Fixed(_) => None,
        });
        amounts.chain(self.passed().map(|passed| (self.position, passed)))
    }
}

#[derive(Clone)]
struct Specs<'a> {
    format: Chars<'a>,
    next: usize,
}

impl Specs<'_> {
    fn peek(&self) -> u8 {
        self.format.get(self.next).and_then(|unit| unit.try_into().ok()).unwrap_or(0)
    }

    fn eat(&mut self, byte: u8) -> bool {
        let found = self.peek() == byte;
        self.next += usize::from(found);
        found
    }

    fn number(&mut self) -> Option<usize> {
        let mut number = None;
        while self.peek().is_ascii_digit() {
            number = Some(within_limit(number.unwrap_or(0) * 10 + usize::from(self.peek() - b'0')));
            self.next += 1;
        }
        number
    }

    fn position(&mut self) -> Position {
        let start = self.next;
        let position = self.number().filter(|&number| number > 0 && self.eat(b'$'));
        if position.is_none() {
            self.next = start;
        }
        position
    }

    fn amount(&mut self) -> Option<Amount> {
        if self.eat(b'*') {
            Some(Amount::Argument(self.position()))
        } else {
            self.number().map(Amount::Fixed)
        }
    }
}

fn within_limit(number: usize) -> usize {
    if number > MAX_NUMBER {
        raise!(
            NSInvalidArgumentException,
            "*** A format's widths, precisions and argument numbers may not pass {MAX_NUMBER}"
        );
    }
    number
}

impl Iterator for Specs<'_> {
    type Item = Spec;

    #[inline(always)]
    fn next(&mut self) -> Option<Spec> {
        let start = (self.next..self.format.len())
            .find(|&index| self.format.get(index) == Some(b'%'.into()))?;
        self.next = start + 1;
        let mut spec = Spec::default();
        if self.peek() < b'@' {
            spec.position = self.position();
            while let Some(flag) = FLAGS.iter().position(|&flag| flag == self.peek()) {
                spec.flags |= 1 << flag;
                self.next += 1;
            }
            spec.width = self.amount();
            spec.precision = self.eat(b'.').then(|| self.amount().unwrap_or(Amount::Fixed(0)));
        }
        loop {
            match self.peek() {
                b'h' => spec.bits = Some(if spec.bits == Some(16) { 8 } else { 16 }),
                b'l' | b'q' | b'z' | b't' | b'j' => spec.bits = Some(64),
                b'L' => spec.is_long_double = true,
                _ => break,
            }
            self.next += 1;
        }
        spec.letter = self.peek();
        self.next += usize::from(spec.letter != 0);
        spec.span = start..self.next;
        Some(spec)
    }
}

struct Arguments<'a> {
    list: &'a mut VaList,
    /// All of them, read ahead, once a conversion has named one by its number.
    numbered: Vec<u128>,
    taken: usize,
}

impl Arguments<'_> {
    #[inline(always)]
    fn next(&mut self, passed: Passed) -> u128 {
        // SAFETY: whoever wrote the format vouches for the arguments.
        unsafe {
            match passed {
                Passed::Word => self.list.next_word::<u64>().into(),
                Passed::Double => self.list.next_double().to_bits().into(),
                Passed::LongDouble => self.list.next_long_double(),
            }
        }
    }

    /// Reads what the rest of the format takes. An argument that it skips is taken for a word.
    #[cold]
    fn read_ahead(&mut self, specs: Specs) {
        let (mut kinds, mut unnumbered) = (Vec::new(), 0..);
        for (position, passed) in specs.flat_map(|spec| spec.arguments()) {
            let index =
                position.map_or_else(|| unnumbered.next().unwrap_or(0), |number| number - 1);
            kinds.resize(kinds.len().max(index + 1), Passed::Word);
            kinds[index] = passed;
        }
        self.numbered = kinds.into_iter().map(|passed| self.next(passed)).collect();
    }

    #[inline(always)]
    fn get(&mut self, position: Position, passed: Passed) -> u128 {
        if self.numbered.is_empty() {
            return self.next(passed);
        }
        self.taken += usize::from(position.is_none());
        self.numbered[position.unwrap_or(self.taken) - 1]
    }

    fn amount(&mut self, amount: Option<Amount>) -> Option<isize> {
        Some(match amount? {
            Amount::Fixed(number) => number as isize,
            Amount::Argument(position) => self.get(position, Passed::Word) as c_int as isize,
        })
    }
}

/// A conversion's flags, width and precision, with the arguments that they name filled in.
struct Style {
    flags: u8,
    width: isize,
    precision: Option<usize>,
}

impl StringBuilder {
    pub fn push_format(&mut self, format: &NSString, list: &mut VaList) {
        // A description could change a mutable format.
        let format = format.copied();
        let contents = format.contents();
        let format = contents.chars();
        let mut arguments = Arguments { list, numbered: Vec::new(), taken: 0 };
        if format.as_bytes().contains(&b'$') {
            arguments.read_ahead(Specs { format, next: 0 });
        }
        let mut copied = 0;
        for spec in (Specs { format, next: 0 }) {
            self.push(format.slice(copied..spec.span.start));
            copied = spec.span.end;
            let width = arguments
                .amount(spec.width)
                .inspect(|width| _ = within_limit(width.unsigned_abs()));
            let precision =
                arguments.amount(spec.precision).and_then(|number| number.try_into().ok());
            let style = Style { flags: spec.flags, width: width.unwrap_or(0), precision };
            match spec.passed() {
                Some(passed) => {
                    self.push_value(&spec, &style, arguments.get(spec.position, passed))
                }
                None => self.push(
                    format.slice(spec.span.end - usize::from(spec.letter != 0)..spec.span.end),
                ),
            }
        }
        self.push(format.slice(copied..format.len()));
    }

    fn push_value(&mut self, spec: &Spec, style: &Style, value: u128) {
        let word = value as usize;
        let is_plain = style.flags == 0 && style.width == 0 && style.precision.is_none();
        let unused = 64 - spec.bits.unwrap_or(32);
        let (signed, unsigned) =
            ((word as i64) << unused >> unused, (word as u64) << unused >> unused);
        match spec.letter {
            // SAFETY: the format says that it is an object.
            b'@' => self.push_string(&describe(unsafe {
                Id::from_address(word).map(|id| Object::from_id(id))
            })),
            b'd' | b'i' | b'D' if is_plain => {
                self.push(Chars::Ascii(itoa::Buffer::new().format(signed).as_bytes()))
            }
            b'u' | b'U' if is_plain => {
                self.push(Chars::Ascii(itoa::Buffer::new().format(unsigned).as_bytes()))
            }
            b'd' | b'i' | b'D' => self.push_printed(style, "lld", signed as u128),
            b'u' | b'U' => self.push_printed(style, "llu", unsigned.into()),
            b'o' | b'O' => self.push_printed(style, "llo", unsigned.into()),
            b'x' => self.push_printed(style, "llx", unsigned.into()),
            b'X' => self.push_printed(style, "llX", unsigned.into()),
            b'p' => self.push_padded(style, Chars::Ascii(format!("{word:#x}").as_bytes())),
            b'c' => self.push_padded(style, Chars::Wide(&[(word as u8).into()])),
            b'C' => self.push_padded(style, Chars::Wide(&[word as u16])),
            b's' | b'S' if word == 0 => self.push_padded(style, Chars::Ascii(b"(null)")),
            b's' => {
                // SAFETY: the format says that it is a C string, or at least as long as the precision.
                let bytes = unsafe { terminated(word as *const u8, style.precision) };
                self.push_padded(
                    style,
                    super::Contents::of_str(&String::from_utf8_lossy(bytes)).chars(),
                );
            }
            // SAFETY: as above.
            b'S' => self.push_padded(
                style,
                Chars::Wide(unsafe { terminated(word as *const u16, style.precision) }),
            ),
            b'n' => {}
            letter if spec.is_long_double => {
                self.push_printed(style, &format!("L{}", char::from(letter)), value)
            }
            letter => {
                // glibc writes a NaN's sign, and a Mac does not.
                let number = f64::from_bits(value as u64);
                let bits = if number.is_nan() { f64::NAN.abs() } else { number }.to_bits();
                self.push_printed(style, char::from(letter).encode_utf8(&mut [0; 4]), bits.into());
            }
        }
    }

    fn push_padded(&mut self, style: &Style, chars: Chars) {
        let padding = " ".repeat(style.width.unsigned_abs().saturating_sub(chars.len()));
        let is_left_aligned = style.width < 0 || style.flags & 1 != 0;
        let parts = [Chars::Ascii(padding.as_bytes()), chars];
        self.push(parts[usize::from(is_left_aligned)]);
        self.push(parts[usize::from(!is_left_aligned)]);
    }

    /// Leaves one number to the C library.
    fn push_printed(&mut self, style: &Style, conversion: &str, value: u128) {
        unsafe extern "C" {
            fn vsnprintf(
                buffer: *mut u8,
                size: usize,
                format: *const c_char,
                arguments: &mut VaList,
            ) -> c_int;
        }
        let flags = FLAGS.iter().enumerate().filter(|flag| style.flags >> flag.0 & 1 != 0);
        let mut format: Vec<u8> = [b'%'].into_iter().chain(flags.map(|flag| *flag.1)).collect();
        if style.width != 0 {
            format.extend(itoa::Buffer::new().format(style.width).bytes());
        }
        if let Some(precision) = style.precision {
            format.push(b'.');
            format.extend(itoa::Buffer::new().format(within_limit(precision)).bytes());
        }
        format.extend(conversion.bytes());
        let format = CString::new(format).unwrap_or_default();
        let mut buffer = vec![0; 64];
        loop {
            // SAFETY: the format takes the one argument, and the buffer has the size given.
            let length = unsafe {
                vsnprintf(
                    buffer.as_mut_ptr(),
                    buffer.len(),
                    format.as_ptr(),
                    &mut VaList::holding(&value),
                )
            };
            match buffer.get(..=length.max(0) as usize) {
                Some([text @ .., _]) => return self.push_str(&String::from_utf8_lossy(text)),
                _ => buffer.resize(length as usize + 1, 0),
            }
        }
    }
}

/// # Safety
/// A zero follows `start`, or `limit` units do.
unsafe fn terminated<'a, Unit: Default + PartialEq>(
    start: *const Unit,
    limit: Option<usize>,
) -> &'a [Unit] {
    // SAFETY: the caller's duty.
    unsafe {
        let length = (0..limit.unwrap_or(usize::MAX))
            .take_while(|&index| *start.add(index) != Unit::default())
            .count();
        std::slice::from_raw_parts(start, length)
    }
}
