//! Strings to and from bytes, C strings and data.

use std::borrow::Cow;
use std::ffi::c_void;
use std::sync::LazyLock;

use super::creation::{adopt_bytes, make, slice_of};
use super::encoding::{self, ENCODINGS, Encoding};
use super::primitives::range_in;
use super::{Chars, Contents};
use crate::base::pool::autoreleased_bytes;
use crate::prelude::*;
use crate::value::NSData;

/// `NSStringEncodingConversionOptions`.
const ALLOW_LOSSY: usize = 1;
const EXTERNAL_REPRESENTATION: usize = 2;

pub(super) fn decode(bytes: &[u8], encoding: usize) -> Option<Contents<'_>> {
    Encoding::numbered(encoding)?.decode(bytes)
}

fn encode(chars: Chars<'_>, encoding: usize) -> Option<Cow<'_, [u8]>> {
    Encoding::numbered(encoding)?.encode(chars)
}

#[inline(always)]
fn measure(string: &NSString, encoding: usize) -> Option<usize> {
    let encoding = Encoding::numbered(encoding)?;
    string.with_chars(
        #[inline(always)]
        move |chars| encoding.measure(chars),
    )
}

/// The bytes of the most whole characters that can be written in `room`, and how many units they are.
pub(super) fn encode_prefix(
    chars: Chars,
    encoding: &Encoding,
    stand_in: Option<char>,
    mark: &[u8],
    room: usize,
) -> (Vec<u8>, usize) {
    let prefix = |length: usize| {
        let splits_pair = length > 0 && chars.points_from(length - 1).next()?.1.end > length;
        let prefix = chars.slice(0..length - usize::from(splits_pair));
        let bytes = encoding.encode_with(prefix, stand_in)?;
        (mark.len() + bytes.len() <= room).then(|| ([mark, &bytes].concat(), prefix.len()))
    };
    let (mut fitting, mut failing) = (0, chars.len().min(room));
    prefix(failing).unwrap_or_else(|| {
        while fitting + 1 < failing {
            let middle = fitting.midpoint(failing);
            *if prefix(middle).is_some() { &mut fitting } else { &mut failing } = middle;
        }
        prefix(fitting).unwrap_or_default()
    })
}

/// # Safety
/// `buffer` is null, or has room for the bytes.
#[inline]
pub(super) unsafe fn copy_out(bytes: &[u8], buffer: *mut u8) {
    if !buffer.is_null() {
        // SAFETY: the caller's duty.
        unsafe { crate::base::bytes::copy(bytes, buffer) }
    }
}

pub(crate) fn store<T>(place: Option<&mut T>, value: T) {
    if let Some(place) = place {
        *place = value;
    }
}

impl NSString {
    /// The text as a file holds it.
    pub(super) fn external_bytes(
        &self,
        encoding: usize,
        stand_in: Option<char>,
    ) -> Option<Vec<u8>> {
        let (encoding, contents) = (Encoding::numbered(encoding)?, self.contents());
        let bytes = encoding.encode_with(contents.chars(), stand_in)?;
        Some(match encoding.byte_order_mark() {
            [] => bytes.into_owned(),
            mark => [mark, &bytes].concat(),
        })
    }
}

#[methods]
impl NSString {
    #[sel("initWithBytes:length:encoding:")]
    pub fn init_with_bytes(
        this: Owned<Self>,
        bytes: *const c_void,
        length: usize,
        encoding: usize,
    ) -> Option<Owned<Self>> {
        // SAFETY: the sender has that many.
        adopt_bytes(this, unsafe { slice_of(bytes.cast(), length) }, encoding)
    }

    #[sel("initWithBytesNoCopy:length:encoding:freeWhenDone:")]
    fn init_taking_bytes(
        this: Owned<Self>,
        bytes: *mut c_void,
        length: usize,
        encoding: usize,
        frees: bool,
    ) -> Option<Owned<Self>> {
        let string = Self::init_with_bytes(this, bytes, length, encoding)?;
        if frees {
            // SAFETY: the sender has handed over memory from `malloc`.
            unsafe { libc::free(bytes) }
        }
        Some(string)
    }

    #[sel("initWithData:encoding:")]
    pub fn init_with_data(
        this: Owned<Self>,
        data: Option<&NSData>,
        encoding: usize,
    ) -> Option<Owned<Self>> {
        adopt_bytes(this, data.map(NSData::as_slice).unwrap_or_default(), encoding)
    }

    #[sel("+stringWithCString:encoding:")]
    fn with_c_string(class: Class, text: Text, encoding: usize) -> Option<Owned<Self>> {
        make(class, decode(text.bytes(), encoding)?.chars())
    }

    #[sel("initWithCString:encoding:")]
    fn init_with_c_string(this: Owned<Self>, text: Text, encoding: usize) -> Option<Owned<Self>> {
        adopt_bytes(this, text.bytes(), encoding)
    }

    #[sel("+stringWithCString:")]
    fn with_default_c_string(class: Class, text: Text) -> Option<Owned<Self>> {
        Self::with_c_string(class, text, encoding::UTF8)
    }

    #[sel("cString")]
    fn default_c_string(&self) -> *const u8 {
        self.utf8_string()
    }

    #[sel("dataUsingEncoding:")]
    pub fn data(&self, encoding: usize) -> Option<Owned<NSData>> {
        self.lossy_data(encoding, false)
    }

    #[sel("dataUsingEncoding:allowLossyConversion:")]
    pub fn lossy_data(&self, encoding: usize, allows_loss: bool) -> Option<Owned<NSData>> {
        self.external_bytes(encoding, allows_loss.then_some('?')).map(NSData::from_vec)
    }

    #[sel("canBeConvertedToEncoding:")]
    fn can_be_converted(&self, encoding: usize) -> bool {
        measure(self, encoding).is_some()
    }

    #[sel("lengthOfBytesUsingEncoding:")]
    fn byte_count(&self, encoding: usize) -> usize {
        measure(self, encoding).unwrap_or(0)
    }

    #[sel("maximumLengthOfBytesUsingEncoding:")]
    fn most_bytes(&self, encoding: usize) -> usize {
        Encoding::numbered(encoding).map_or(0, |encoding| encoding.most_bytes(self.length()))
    }

    #[sel("cStringUsingEncoding:")]
    fn c_string(&self, encoding: usize) -> *const u8 {
        if encoding == encoding::UTF8 {
            return self.utf8_string();
        }
        encode(self.contents().chars(), encoding)
            .map_or(std::ptr::null(), |bytes| autoreleased_bytes(&bytes))
    }

    #[sel("getCString:maxLength:encoding:")]
    pub fn get_c_string(&self, buffer: *mut u8, room: usize, encoding: usize) -> bool {
        let Some(encoding) = Encoding::numbered(encoding) else { return false };
        let contents = self.contents();
        let terminator = &[0; 4][..encoding.unit_size()];
        let bytes = encoding.encode(contents.chars());
        let bytes = bytes.filter(|bytes| bytes.len() + terminator.len() <= room);
        if terminator.len() <= room && !buffer.is_null() {
            let bytes = bytes.as_deref().unwrap_or_default();
            // SAFETY: the sender has that much room.
            unsafe {
                copy_out(bytes, buffer);
                copy_out(terminator, buffer.add(bytes.len()));
            }
        }
        bytes.is_some()
    }

    #[sel("getBytes:maxLength:usedLength:encoding:options:range:remainingRange:")]
    #[allow(clippy::too_many_arguments)]
    fn get_bytes(
        &self,
        buffer: *mut c_void,
        room: usize,
        used: Option<&mut usize>,
        encoding: usize,
        options: usize,
        range: NSRange,
        remaining: Option<&mut NSRange>,
    ) -> bool {
        const SELECTOR: &str =
            "getBytes:maxLength:usedLength:encoding:options:range:remainingRange:";
        let contents = self.contents();
        let range = range_in(self, SELECTOR, range, contents.chars().len());
        let Some(encoding) = Encoding::numbered(encoding) else { return false };
        let (bytes, length) = encode_prefix(
            contents.chars().slice(range.clone()),
            encoding,
            (options & ALLOW_LOSSY != 0).then_some('?'),
            if options & EXTERNAL_REPRESENTATION == 0 { b"" } else { encoding.byte_order_mark() },
            if buffer.is_null() { usize::MAX } else { room },
        );
        // SAFETY: the sender has that much room.
        unsafe { copy_out(&bytes, buffer.cast()) };
        store(used, bytes.len());
        store(remaining, (range.start + length..range.end).into());
        length > 0 || range.is_empty()
    }

    #[sel("fastestEncoding")]
    pub fn fastest_encoding(&self) -> usize {
        match self.contents().chars() {
            Chars::Ascii(_) => encoding::ASCII,
            Chars::Wide(_) => encoding::UTF16,
        }
    }

    #[sel("smallestEncoding")]
    pub fn smallest_encoding(&self) -> usize {
        let mut narrow = [encoding::ASCII, encoding::MAC_ROMAN].into_iter();
        narrow.find(|&encoding| self.can_be_converted(encoding)).unwrap_or(encoding::UTF16)
    }

    #[sel("+defaultCStringEncoding")]
    fn default_c_string_encoding() -> usize {
        encoding::UTF8
    }

    #[sel("+availableStringEncodings")]
    fn available_encodings() -> *const usize {
        static NUMBERS: LazyLock<Vec<usize>> =
            LazyLock::new(|| ENCODINGS.iter().map(|encoding| encoding.number).chain([0]).collect());
        NUMBERS.as_ptr()
    }

    #[sel("+localizedNameOfStringEncoding:")]
    fn name_of_encoding(encoding: usize) -> Owned<NSString> {
        Self::from_str(Encoding::numbered(encoding).map_or("", |encoding| encoding.title))
    }
}
