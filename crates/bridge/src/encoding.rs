//! Type encodings, put together at compile time.

/// A type's encoding: some text, and for a pointer the encoding of what it points to.
#[derive(Clone, Copy)]
pub struct Encoding(&'static str, Option<&'static Encoding>);

impl Encoding {
    pub const fn new(text: &'static str) -> Self {
        Self(text, None)
    }

    pub(crate) const fn pointer(target: &'static Self, is_const: bool) -> Self {
        match (target.0.as_bytes(), is_const) {
            (b"C", false) => Self::new("*"),
            (b"C", true) => Self::new("r*"),
            (_, false) => Self("^", Some(target)),
            (_, true) => Self("r^", Some(target)),
        }
    }
}

/// A method's encoding as clang writes it, with the frame's size and each argument's offset.
pub struct Signature {
    buffer: [u8; 256],
    length: usize,
}

impl Signature {
    /// Each parameter is an encoding and a size.
    pub const fn of<R: crate::Value>(parameters: &[(Encoding, usize)]) -> Self {
        let mut signature = Self { buffer: [0; 256], length: 0 };
        signature.push(R::ENCODING);
        signature.push_number(Self::offset(parameters, parameters.len()));
        signature.push(Encoding::new("@0:8"));
        let mut index = 0;
        while index < parameters.len() {
            signature.push(parameters[index].0);
            signature.push_number(Self::offset(parameters, index));
            index += 1;
        }
        signature
    }

    const fn offset(parameters: &[(Encoding, usize)], index: usize) -> usize {
        match index.checked_sub(1) {
            None => 16,
            // An argument counts as at least an `int`.
            Some(before) => {
                Self::offset(parameters, before) + parameters[before].1.next_multiple_of(4)
            }
        }
    }

    const fn push(&mut self, encoding: Encoding) {
        let (_, free) = self.buffer.split_at_mut(self.length);
        free.split_at_mut(encoding.0.len()).0.copy_from_slice(encoding.0.as_bytes());
        self.length += encoding.0.len();
        if let Some(target) = encoding.1 {
            self.push(*target);
        }
    }

    const fn push_number(&mut self, number: usize) {
        if number >= 10 {
            self.push_number(number / 10);
        }
        self.buffer[self.length] = b'0' + (number % 10) as u8;
        self.length += 1;
    }

    /// With the zero at the end.
    pub const fn size(&self) -> usize {
        self.length + 1
    }

    pub const fn bytes<const N: usize>(&self) -> [u8; N] {
        *self.buffer.first_chunk().expect("`N` is the size")
    }
}
