//! Type encodings, as `@encode` and method lists give them, with the sizes of a 64-bit Mac.

use std::fmt;

/// Types nested more deeply than this are refused.
pub const MAX_DEPTH: usize = 256;
/// And so are types larger than this.
pub const MAX_SIZE: usize = u32::MAX as usize;

/// `const`, `in`, `inout`, `out`, `bycopy`, `byref`, `oneway` and `_Atomic`.
const QUALIFIERS: &[u8] = b"rnNoORVA";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Type<'a> {
    /// The whole encoding, with its qualifiers.
    pub text: &'a [u8],
    pub kind: Kind<'a>,
    pub size: usize,
    pub alignment: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Kind<'a> {
    Void,
    /// A function, or a type that has no encoding, such as a vector.
    Unknown,
    Bool,
    Signed,
    Unsigned,
    Float,
    LongDouble,
    Object,
    Block,
    Class,
    Selector,
    CString,
    Pointer,
    BitField {
        width: usize,
    },
    Complex(Box<Type<'a>>),
    Array(usize, Box<Type<'a>>),
    Struct(Vec<Field<'a>>),
    Union(Vec<Field<'a>>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field<'a> {
    pub offset: usize,
    pub value: Type<'a>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Error {
    Truncated,
    Unexpected(u8),
    TooDeep,
    TooLarge,
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Truncated => write!(formatter, "it ends too soon"),
            Self::Unexpected(byte) => write!(formatter, "'{}' is not a type", byte.escape_ascii()),
            Self::TooDeep => write!(formatter, "it is nested more than {MAX_DEPTH} deep"),
            Self::TooLarge => write!(formatter, "it describes more than {MAX_SIZE} bytes"),
        }
    }
}

impl<'a> Type<'a> {
    /// Reads the type that `text` starts with.
    pub fn parse(text: &'a [u8]) -> Result<Self, Error> {
        Parser { rest: text, depth: 0, in_named_fields: false }.next_type()
    }

    pub fn unqualified(&self) -> &'a [u8] {
        let qualifiers = self.text.iter().take_while(|byte| QUALIFIERS.contains(byte)).count();
        &self.text[qualifiers..]
    }
}

/// The return type and then the argument types of a method or block. Frame offsets are skipped.
pub fn signature(text: &[u8]) -> Result<Vec<Type<'_>>, Error> {
    let mut types = Vec::new();
    split_signature(text, |text| {
        types.push(Type::parse(text).unwrap_or(Type {
            text,
            kind: Kind::Unknown,
            size: 0,
            alignment: 1,
        }))
    })?;
    Ok(types)
}

/// Shows `visit` the text of each of those types, which is empty for a result that has no encoding.
#[inline]
pub fn split_signature<'a>(text: &'a [u8], mut visit: impl FnMut(&'a [u8])) -> Result<(), Error> {
    let mut parser = Parser { rest: text, depth: 0, in_named_fields: false };
    if !parser.take_while(|byte| byte.is_ascii_digit()).is_empty() {
        visit(b"");
    }
    while !parser.rest.is_empty() {
        visit(match parser.rest {
            [letter, b'0'..=b'9', ..] if b"@v".contains(letter) || scalar(*letter).is_some() => {
                parser.rest.split_off(..1).unwrap_or_default()
            }
            _ => parser.next_type()?.text,
        });
        parser.take_while(|byte| matches!(byte, b'0'..=b'9' | b'+' | b'-'));
    }
    Ok(())
}

/// The kind and the size of a type that is always one letter.
#[inline(always)]
fn scalar(letter: u8) -> Option<(Kind<'static>, usize)> {
    Some(match letter {
        b'B' => (Kind::Bool, 1),
        b'c' => (Kind::Signed, 1),
        b'C' => (Kind::Unsigned, 1),
        b's' => (Kind::Signed, 2),
        b'S' => (Kind::Unsigned, 2),
        b'i' | b'l' => (Kind::Signed, 4),
        b'I' | b'L' => (Kind::Unsigned, 4),
        b'q' => (Kind::Signed, 8),
        b'Q' => (Kind::Unsigned, 8),
        b't' => (Kind::Signed, 16),
        b'T' => (Kind::Unsigned, 16),
        b' ' => (Kind::Float, 2),
        b'f' => (Kind::Float, 4),
        b'd' => (Kind::Float, 8),
        b'D' => (Kind::LongDouble, 16),
        b'#' => (Kind::Class, 8),
        b':' => (Kind::Selector, 8),
        b'*' => (Kind::CString, 8),
        _ => return None,
    })
}

/// A kind with its size and alignment.
type Shape<'a> = (Kind<'a>, usize, usize);

struct Parser<'a> {
    rest: &'a [u8],
    depth: usize,
    /// An ivar's struct names its fields in quotes, which look like an object's class name.
    in_named_fields: bool,
}

impl<'a> Parser<'a> {
    fn next_type(&mut self) -> Result<Type<'a>, Error> {
        if self.depth == MAX_DEPTH {
            return Err(Error::TooDeep);
        }
        let start = self.rest;
        self.take_while(|byte| QUALIFIERS.contains(&byte));
        self.depth += 1;
        let (kind, size, alignment) = self.shape()?;
        self.depth -= 1;
        if size > MAX_SIZE {
            return Err(Error::TooLarge);
        }
        Ok(Type { text: &start[..start.len() - self.rest.len()], kind, size, alignment })
    }

    fn shape(&mut self) -> Result<Shape<'a>, Error> {
        let (kind, size) = match self.next_byte()? {
            b'v' => return Ok((Kind::Void, 0, 1)),
            b'?' => return Ok((Kind::Unknown, 0, 1)),
            b'[' => return self.array(),
            b'{' => return self.record(b'}'),
            b'(' => return self.record(b')'),
            b'j' => {
                let part = self.next_type()?;
                let (size, alignment) = (2 * part.size, part.alignment);
                return Ok((Kind::Complex(Box::new(part)), size, alignment));
            }
            b'@' => (self.object()?, 8),
            b'^' => {
                // A pointer to a vector has nothing after the caret.
                if !self.rest.first().is_some_and(u8::is_ascii_digit) {
                    self.next_type()?;
                }
                (Kind::Pointer, 8)
            }
            b'b' => {
                // The encoding drops the declared type, so take the commonest that fits.
                let width = self.number()?;
                (Kind::BitField { width }, if width > 32 { 8 } else { 4 })
            }
            other => scalar(other).ok_or(Error::Unexpected(other))?,
        };
        Ok((kind, size, size))
    }

    fn object(&mut self) -> Result<Kind<'a>, Error> {
        if self.eat(b'?') {
            if self.eat(b'<') {
                while !self.eat(b'>') {
                    self.next_type()?;
                }
            }
            return Ok(Kind::Block);
        }
        let before_name = self.rest;
        let type_follows =
            self.quoted()? && !matches!(self.rest, [] | [b'"' | b'}' | b')' | b']', ..]);
        if self.in_named_fields && type_follows {
            self.rest = before_name;
        }
        Ok(Kind::Object)
    }

    fn array(&mut self) -> Result<Shape<'a>, Error> {
        let count = self.number()?;
        let element = self.next_type()?;
        match self.next_byte()? {
            b']' => {}
            other => return Err(Error::Unexpected(other)),
        }
        let size = element.size.checked_mul(count).ok_or(Error::TooLarge)?;
        let alignment = element.alignment;
        Ok((Kind::Array(count, Box::new(element)), size, alignment))
    }

    fn record(&mut self, close: u8) -> Result<Shape<'a>, Error> {
        let is_union = close == b')';
        let has_body = self.record_name(close)?;
        let outer_named = self.in_named_fields;
        let (mut fields, mut end_bit, mut alignment) = (Vec::new(), 0, 1);
        while has_body && !self.eat(close) {
            self.in_named_fields = self.quoted()?;
            let value = self.next_type()?;
            let (first_bit, bits) = place(&value, if is_union { 0 } else { end_bit });
            end_bit = end_bit.max(first_bit + bits);
            alignment = alignment.max(value.alignment);
            fields.push(Field { offset: first_bit / 8 / value.alignment * value.alignment, value });
        }
        self.in_named_fields = outer_named;
        let kind = if is_union { Kind::Union(fields) } else { Kind::Struct(fields) };
        Ok((kind, end_bit.div_ceil(8).next_multiple_of(alignment), alignment))
    }

    /// Skips a name, which in C++ may hold brackets, and says whether fields follow it.
    fn record_name(&mut self, close: u8) -> Result<bool, Error> {
        let mut open = 0_usize;
        loop {
            match self.next_byte()? {
                b'=' if open == 0 => return Ok(true),
                byte if byte == close && open == 0 => return Ok(false),
                b'(' | b'{' => open += 1,
                b')' | b'}' => open = open.saturating_sub(1),
                _ => {}
            }
        }
    }

    /// Skips a quoted name, and says whether there was one.
    fn quoted(&mut self) -> Result<bool, Error> {
        if !self.eat(b'"') {
            return Ok(false);
        }
        self.take_while(|byte| byte != b'"');
        self.next_byte().map(|_| true)
    }

    fn number(&mut self) -> Result<usize, Error> {
        let digits = self.take_while(|byte| byte.is_ascii_digit());
        if digits.is_empty() {
            return Err(self.next_byte().map_or(Error::Truncated, Error::Unexpected));
        }
        let number = String::from_utf8_lossy(digits).parse::<u32>();
        number.map(|number| number as usize).map_err(|_| Error::TooLarge)
    }

    fn next_byte(&mut self) -> Result<u8, Error> {
        self.rest.split_off_first().copied().ok_or(Error::Truncated)
    }

    fn eat(&mut self, byte: u8) -> bool {
        self.rest.first() == Some(&byte) && self.next_byte().is_ok()
    }

    #[inline(always)]
    fn take_while(&mut self, wanted: impl Fn(u8) -> bool) -> &'a [u8] {
        let (taken, rest) =
            self.rest.split_at(self.rest.iter().take_while(|&&b| wanted(b)).count());
        self.rest = rest;
        taken
    }
}

/// The first bit and the width of a field that comes after `end_bit`.
fn place(value: &Type, end_bit: usize) -> (usize, usize) {
    let unit = value.alignment * 8;
    match value.kind {
        Kind::BitField { width } if width > 0 && end_bit % unit + width <= unit => (end_bit, width),
        Kind::BitField { width } => (end_bit.next_multiple_of(unit), width),
        _ => (end_bit.next_multiple_of(unit), value.size * 8),
    }
}
