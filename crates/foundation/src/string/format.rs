//! Format strings: printf's conversions, with `%@`, `%C`, `%S` and numbered arguments.
//!
//! `%s` is read as UTF-8. As on a Mac, `%@` ignores a width, and `%n` writes nothing.

use std::ffi::c_int;
use std::ops::Range;

use bridge::VaList;

use super::concrete::ConstantString;
use super::digits::{FLAGS, Style};
use super::locale::Separators;
use super::{Chars, Contents};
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

impl Spec {
    #[inline(always)]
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
    /// A byte for each unit, which is zero unless that is ASCII.
    format: &'a [u8],
    next: usize,
}

impl Specs<'_> {
    #[inline(always)]
    fn peek(&self) -> u8 {
        self.format.get(self.next).copied().unwrap_or(0)
    }

    #[inline(always)]
    fn eat(&mut self, byte: u8) -> bool {
        let found = self.peek() == byte;
        self.next += usize::from(found);
        found
    }

    #[inline(always)]
    fn number(&mut self) -> Option<usize> {
        let mut number = None;
        while self.peek().is_ascii_digit() {
            number = Some(within_limit(number.unwrap_or(0) * 10 + usize::from(self.peek() - b'0')));
            self.next += 1;
        }
        number
    }

    #[inline(always)]
    fn position(&mut self) -> Position {
        let start = self.next;
        let position = self.number().filter(|&number| number > 0 && self.eat(b'$'));
        if position.is_none() {
            self.next = start;
        }
        position
    }

    #[inline(always)]
    fn amount(&mut self) -> Option<Amount> {
        if self.eat(b'*') {
            Some(Amount::Argument(self.position()))
        } else {
            self.number().map(Amount::Fixed)
        }
    }
}

#[inline(always)]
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
        let start = self.next + self.format[self.next..].iter().position(|&byte| byte == b'%')?;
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
    /// All of them, read ahead, if a conversion may name one by its number.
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

    /// Reads what the format takes. An argument that it skips is taken for a word.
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
        self.taken += usize::from(position.is_none());
        if self.numbered.is_empty() {
            return self.next(passed);
        }
        self.numbered[position.unwrap_or(self.taken) - 1]
    }

    #[inline(always)]
    fn amount(&mut self, amount: Option<Amount>) -> Option<isize> {
        Some(match amount? {
            Amount::Fixed(number) => number as isize,
            Amount::Argument(position) => self.get(position, Passed::Word) as c_int as isize,
        })
    }
}

impl StringBuilder {
    /// With a locale, decimal numbers get its separators.
    pub fn push_format(&mut self, format: &NSString, locale: Option<&Object>, list: &mut VaList) {
        // A description could change a mutable format.
        let copy = format.direct::<ConstantString>().is_none().then(|| format.copied());
        let contents = copy.as_deref().unwrap_or(format).contents();
        let format = contents.chars();
        let separators = locale.map(Separators::of);
        let narrowed: Vec<u8>;
        let bytes = match format {
            Chars::Ascii(bytes) => bytes,
            Chars::Wide(units) => {
                narrowed =
                    units.iter().map(|&unit| if unit < 128 { unit as u8 } else { 0 }).collect();
                &narrowed
            }
        };
        let specs = || Specs { format: bytes, next: 0 };
        let mut arguments = Arguments { list, numbered: Vec::new(), taken: 0 };
        if bytes.iter().fold(false, |any, &byte| any | (byte == b'$')) {
            arguments.read_ahead(specs());
        }
        let mut copied = 0;
        for spec in specs() {
            self.push(format.slice(copied..spec.span.start));
            copied = spec.span.end;
            let width = arguments.amount(spec.width).unwrap_or(0);
            let precision = arguments.amount(spec.precision).unwrap_or(-1);
            within_limit(width.unsigned_abs().max(precision.max(0).unsigned_abs()));
            let style =
                Style { flags: spec.flags, width: width as i32, precision: precision as i32 };
            let Some(passed) = spec.passed() else {
                self.push(format.slice(copied - usize::from(spec.letter != 0)..copied));
                continue;
            };
            let value = arguments.get(spec.position, passed);
            match &separators {
                Some(separators) if b"diuDUfFeEgG".contains(&spec.letter) => {
                    self.push_localized(spec, style, value, separators);
                }
                _ => self.push_value(&spec, style, value),
            }
        }
        self.push(format.slice(copied..format.len()));
    }

    #[inline(never)]
    fn push_localized(&mut self, spec: Spec, style: Style, value: u128, separators: &Separators) {
        let mut number = Self::new();
        number.push_value(&spec, Style { width: 0, ..style }, value);
        let number = separators.apply(&number.chars().to_str());
        self.push_padded(style, Contents::of_str(&number).chars());
    }

    #[inline(always)]
    fn push_value(&mut self, spec: &Spec, style: Style, value: u128) {
        let word = value as usize;
        let unused = 64 - spec.bits.unwrap_or(32);
        let (signed, unsigned) =
            ((word as i64) << unused >> unused, (word as u64) << unused >> unused);
        match spec.letter {
            b'@' => {
                // SAFETY: the format says that it is an object.
                let object = unsafe { Id::from_address(word).map(|id| Object::from_id(id)) };
                match object.and_then(NSString::direct_contents_of) {
                    Some(contents) => self.push(contents.chars()),
                    None => self.push_string(&describe(object)),
                }
            }
            b'd' | b'i' | b'D' => self.push_integer(style, b'd', signed < 0, signed.unsigned_abs()),
            b'u' | b'U' => self.push_integer(style, b'u', false, unsigned),
            b'o' | b'O' => self.push_integer(style, b'o', false, unsigned),
            b'x' | b'X' => self.push_integer(style, spec.letter, false, unsigned),
            b'p' => self.push_integer(style, b'p', false, word as u64),
            b'c' if (word as u8).is_ascii() => self.push_padded(style, Chars::Ascii(&[word as u8])),
            b'c' => self.push_padded(style, Chars::Wide(&[(word as u8).into()])),
            b'C' if (word as u16) < 128 => self.push_padded(style, Chars::Ascii(&[word as u8])),
            b'C' => self.push_padded(style, Chars::Wide(&[word as u16])),
            b's' | b'S' if word == 0 => self.push_padded(style, Chars::Ascii(b"(null)")),
            b's' => {
                // SAFETY: the format says that it is a C string, or at least as long as the precision.
                let bytes = unsafe {
                    let limit = style.precision().unwrap_or(isize::MAX as usize);
                    std::slice::from_raw_parts(word as *const u8, libc::strnlen(word as _, limit))
                };
                match Contents::of_utf8(bytes) {
                    Some(contents) => self.push_padded(style, contents.chars()),
                    None => self.push_padded(
                        style,
                        Contents::of_str(&String::from_utf8_lossy(bytes)).chars(),
                    ),
                }
            }
            b'S' => {
                // SAFETY: as above.
                let units = unsafe { terminated(word as *const u16, style.precision()) };
                self.push_padded(style, Chars::Wide(units));
            }
            b'n' => {}
            letter if spec.is_long_double => self.push_printed(style, &[b'L', letter], value),
            letter => self.push_real(style, letter, f64::from_bits(value as u64)),
        }
    }
}

/// # Safety
/// A zero follows `start`, or `limit` units do.
unsafe fn terminated<'a>(start: *const u16, limit: Option<usize>) -> &'a [u16] {
    // SAFETY: the caller's duty.
    unsafe {
        let length =
            (0..limit.unwrap_or(usize::MAX)).take_while(|&index| *start.add(index) != 0).count();
        std::slice::from_raw_parts(start, length)
    }
}
