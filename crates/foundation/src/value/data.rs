//! NSData. A subclass supplies `-length` and `-bytes`.

use std::ffi::c_void;
use std::fmt;
use std::hash::BuildHasher;
use std::ops::Range;
use std::sync::LazyLock;
use std::sync::atomic::Ordering::Relaxed;

use super::NSMutableData;
use super::concrete_data::copy_to_vec;
use crate::base::search;
use crate::prelude::*;

const SEARCH_BACKWARDS: usize = 1;
const SEARCH_ANCHORED: usize = 2;

#[class(extends = Object)]
pub struct NSData;

/// Raises if the length is absurd, or there are bytes at a null address.
///
/// # Safety
/// `start` has that many, which outlast the result.
#[inline(always)]
pub unsafe fn borrow<'a>(start: *const c_void, length: usize) -> &'a [u8] {
    #[cold]
    #[inline(never)]
    fn refuse(start: *const c_void, length: usize) -> ! {
        raise!(
            NSInvalidArgumentException,
            "*** NSData: there cannot be {length} bytes at {start:p}"
        )
    }

    if length == 0 {
        return &[];
    }
    if start.is_null() || length > isize::MAX as usize {
        refuse(start, length);
    }
    // SAFETY: the caller's duty.
    unsafe { std::slice::from_raw_parts(start.cast(), length) }
}

/// Seeded anew in each process, so that keys cannot be chosen to collide.
#[inline(always)]
pub(super) fn hash_bytes(bytes: &[u8]) -> usize {
    static HASHER: LazyLock<foldhash::fast::RandomState> = LazyLock::new(Default::default);
    HASHER.hash_one(bytes) as usize
}

/// Hexadecimal, with a space after every fourth byte.
pub struct Words<'a>(pub &'a [u8]);

impl fmt::Display for Words<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().enumerate().try_for_each(|(index, byte)| {
            write!(formatter, "{}{byte:02x}", if index > 0 && index % 4 == 0 { " " } else { "" })
        })
    }
}

/// Bytes as a Mac describes them, with the middle of a long run left out.
pub(super) struct Abridged<'a>(pub &'a [u8]);

impl fmt::Display for Abridged<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self(bytes) = self;
        write!(formatter, "{{length = {}, bytes = 0x", bytes.len())?;
        if bytes.len() > 24 {
            return write!(
                formatter,
                "{} ... {} }}",
                Words(&bytes[..16]),
                Words(&bytes[bytes.len() - 8..])
            );
        }
        bytes.iter().try_for_each(|byte| write!(formatter, "{byte:02x}"))?;
        formatter.write_str("}")
    }
}

impl NSData {
    /// Those of mutable data are borrowed, so code that may change it meanwhile, such as a callback,
    /// must work on [`Self::copied`].
    #[inline(always)]
    pub fn as_slice(&self) -> &[u8] {
        // SAFETY: the object keeps that many.
        self.immutable_slice().or_else(|| self.mutable_slice()).unwrap_or_else(|| unsafe {
            let length = self.length();
            borrow(self.bytes(), length)
        })
    }

    /// `[self copy]`.
    pub fn copied(&self) -> Owned<Self> {
        self.copy().map_or_else(|| self.retain(), Owned::into_type)
    }

    #[inline]
    pub(super) fn indices(&self, selector: &str, range: NSRange, length: usize) -> Range<usize> {
        range.within(length).unwrap_or_else(|| {
            raise!(
                NSRangeException,
                "*** -[{} {selector}]: range {range} exceeds data length {length}",
                self.class()
            )
        })
    }

    #[inline(always)]
    fn part(&self, selector: &str, range: NSRange) -> &[u8] {
        let bytes = self.as_slice();
        &bytes[self.indices(selector, range, bytes.len())]
    }
}

#[methods(adopts(NSCopying, NSMutableCopying))]
impl NSData {
    #[sel("length")]
    pub fn length(&self) -> usize {
        needs_subclass(self, "length")
    }

    #[sel("bytes")]
    pub fn bytes(&self) -> *const c_void {
        needs_subclass(self, "bytes")
    }

    #[sel("getBytes:")]
    fn get_all_bytes(&self, buffer: *mut c_void) {
        self.get_bytes(buffer, usize::MAX);
    }

    #[sel("getBytes:length:")]
    fn get_bytes(&self, buffer: *mut c_void, length: usize) {
        self.get_bytes_in(buffer, (0..length.min(self.length())).into());
    }

    #[sel("getBytes:range:")]
    pub fn get_bytes_in(&self, buffer: *mut c_void, range: NSRange) {
        let bytes = self.part("getBytes:range:", range);
        // SAFETY: the sender has room for the range.
        unsafe { buffer.copy_from(bytes.as_ptr().cast(), bytes.len()) }
    }

    #[sel("subdataWithRange:")]
    fn subdata(&self, range: NSRange) -> Owned<NSData> {
        Self::from_slice(self.part("subdataWithRange:", range))
    }

    #[sel("rangeOfData:options:range:")]
    pub fn range_of(&self, data: &NSData, options: usize, range: NSRange) -> NSRange {
        let (needle, haystack) = (data.as_slice(), self.part("rangeOfData:options:range:", range));
        let start = match (options & SEARCH_ANCHORED != 0, options & SEARCH_BACKWARDS != 0) {
            _ if needle.is_empty() => None,
            (false, false) => search::find(haystack, needle),
            (false, true) => search::rfind(haystack, needle),
            (true, false) => haystack.starts_with(needle).then_some(0),
            (true, true) => haystack.strip_suffix(needle).map(<[u8]>::len),
        };
        start.map_or(NSRange::NOT_FOUND, |start| NSRange {
            location: range.location + start,
            length: needle.len(),
        })
    }

    #[sel("enumerateByteRangesUsingBlock:")]
    fn enumerate_byte_ranges(&self, block: &Block<(*const c_void, NSRange, *mut i8)>) {
        let (bytes, mut stop) = (self.as_slice(), 0);
        if !bytes.is_empty() {
            block.call(bytes.as_ptr().cast(), (0..bytes.len()).into(), &raw mut stop);
        }
    }

    #[sel("isEqualToData:")]
    fn is_equal_to_data(&self, other: Option<&NSData>) -> bool {
        other.is_some_and(|other| self.is(other) || self.as_slice() == other.as_slice())
    }

    #[sel("isEqual:")]
    fn is_equal(&self, other: Option<&Object>) -> bool {
        self.is_equal_to_data(other.and_then(Object::downcast))
    }

    #[sel("hash")]
    fn hash(&self) -> usize {
        let hash = || hash_bytes(self.as_slice()) as u32;
        let Some(kept) = self.kept_hash() else { return hash() as usize };
        if kept.load(Relaxed) == 0 {
            kept.store(hash(), Relaxed);
        }
        kept.load(Relaxed) as usize
    }

    #[sel("description")]
    fn description(&self) -> Owned<NSString> {
        ns_format!("{}", Abridged(self.as_slice()))
    }

    #[sel("debugDescription")]
    fn debug_description(&self) -> Owned<NSString> {
        ns_format!("<{}>", Words(self.as_slice()))
    }

    #[sel("copyWithZone:")]
    fn copy_with_zone(&self, _: Zone) -> Owned<NSData> {
        Self::from_slice(self.as_slice())
    }

    #[sel("mutableCopyWithZone:")]
    fn mutable_copy_with_zone(&self, _: Zone) -> Owned<NSMutableData> {
        NSMutableData::from_vec(copy_to_vec(self.as_slice()))
    }
}
