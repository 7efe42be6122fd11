//! NSMutableData. A subclass supplies `-mutableBytes` and `-setLength:` too.

use std::borrow::Cow;
use std::ffi::c_void;
use std::ptr;

use super::data::borrow;
use super::{NSData, is_builtin};
use crate::base::bytes;
use crate::base::exception::out_of_memory;
use crate::prelude::*;

/// Room asked for beyond this is found when it is needed.
const MAX_CAPACITY_HINT: usize = 1 << 26;

#[class(extends = NSData)]
pub struct NSMutableData;

#[class(extends = NSMutableData, name = "NSConcreteMutableData", state = Shared<Vec<u8>>)]
struct ConcreteMutableData;

#[inline]
fn reserve(bytes: &mut Vec<u8>, more: usize) {
    bytes.try_reserve(more).unwrap_or_else(|_| out_of_memory());
}

/// `more`, or a copy if it is a part of `bytes` and so may move.
#[inline]
fn apart_from<'a>(bytes: &[u8], more: &'a [u8]) -> Cow<'a, [u8]> {
    if bytes.as_ptr_range().contains(&more.as_ptr()) { more.to_vec().into() } else { more.into() }
}

impl ConcreteMutableData {
    #[inline(always)]
    fn resize(&self, length: usize) {
        let mut bytes = self.state().write();
        let more = length.saturating_sub(bytes.len());
        reserve(&mut bytes, more);
        bytes.resize(length, 0);
    }
}

impl NSData {
    #[inline(always)]
    pub(super) fn mutable_slice(&self) -> Option<&[u8]> {
        let bytes = self.direct::<ConcreteMutableData>()?.state().peek(|it| &raw const **it);
        // SAFETY: as `as_slice` says, they are only borrowed.
        Some(unsafe { &*bytes })
    }
}

impl NSMutableData {
    pub fn from_vec(bytes: Vec<u8>) -> Owned<Self> {
        ConcreteMutableData::create(Shared::new(bytes)).into_type()
    }

    #[inline]
    pub fn append(&self, bytes: &[u8]) {
        self.append_bytes(bytes.as_ptr().cast(), bytes.len());
    }

    /// `[self length]`.
    #[inline(always)]
    fn size(&self) -> usize {
        self.mutable_slice().map_or_else(|| self.length(), <[u8]>::len)
    }

    /// `[self setLength:]`.
    #[inline(always)]
    fn resize(&self, length: usize) {
        match self.direct::<ConcreteMutableData>() {
            Some(data) => data.resize(length),
            None => self.set_length(length),
        }
    }

    #[inline(always)]
    fn direct_mut_slice<'a>(&self) -> Option<&'a mut [u8]> {
        let bytes = &raw mut **self.direct::<ConcreteMutableData>()?.state().write();
        // SAFETY: each caller is done with them before its next message.
        Some(unsafe { &mut *bytes })
    }

    #[inline(always)]
    fn as_mut_slice<'a>(&self) -> &'a mut [u8] {
        if let Some(bytes) = self.direct_mut_slice() {
            return bytes;
        }
        match self.size() {
            0 => &mut [],
            // SAFETY: the object keeps that many, and each caller is done with them before its next message.
            length => unsafe {
                std::slice::from_raw_parts_mut(self.mutable_bytes().cast(), length)
            },
        }
    }

    /// The range may run past the end. With no bytes, `count` zeros take its place.
    #[inline(always)]
    fn replace(&self, selector: &str, range: NSRange, bytes: Option<&[u8]>, count: usize) {
        if let Some(bytes) = bytes
            && range.length == count
            && let Some(all) = self.direct_mut_slice()
            && !all.as_ptr_range().contains(&bytes.as_ptr())
            && let Some(old) = all.get_mut(range.location..range.location.wrapping_add(count))
        {
            // SAFETY: the range has that many, and the new ones lie elsewhere.
            return unsafe { bytes::copy(bytes, old.as_mut_ptr()) };
        }
        self.splice(selector, range, bytes, count);
    }

    fn splice(&self, selector: &str, range: NSRange, bytes: Option<&[u8]>, count: usize) {
        let length = self.size();
        let inside =
            NSRange { length: range.length.min(length.saturating_sub(range.location)), ..range };
        let old =
            self.indices(selector, if range.location > length { range } else { inside }, length);
        let bytes = bytes.map(|bytes| apart_from(self.as_slice(), bytes));
        let new_length = (length - old.len()).saturating_add(count);
        if new_length > length {
            self.resize(new_length);
        }
        let all = self.as_mut_slice();
        if old.len() != count {
            all.copy_within(old.end..length, old.start + count);
        }
        match bytes {
            _ if count == 0 => {}
            Some(bytes) => all[old.start..][..count].copy_from_slice(&bytes),
            None => all[old.start..][..count].fill(0),
        }
        if new_length < length {
            self.resize(new_length);
        }
    }
}

#[methods]
impl NSMutableData {
    #[sel("mutableBytes")]
    pub fn mutable_bytes(&self) -> *mut c_void {
        needs_subclass(self, "mutableBytes")
    }

    #[sel("setLength:")]
    pub fn set_length(&self, _: usize) {
        needs_subclass(self, "setLength:")
    }

    #[sel("+dataWithCapacity:")]
    fn with_capacity(class: Class, capacity: usize) -> Option<Owned<Self>> {
        Self::init_with_capacity(alloc(class), capacity)
    }

    #[sel("initWithCapacity:")]
    fn init_with_capacity(this: Owned<Self>, capacity: usize) -> Option<Owned<Self>> {
        if is_builtin(this.isa()) {
            Some(Self::from_vec(Vec::with_capacity(capacity.min(MAX_CAPACITY_HINT))))
        } else {
            Some(this)
        }
    }

    #[sel("+dataWithLength:")]
    fn with_length(class: Class, length: usize) -> Option<Owned<Self>> {
        Self::init_with_length(alloc(class), length)
    }

    #[sel("initWithLength:")]
    fn init_with_length(this: Owned<Self>, length: usize) -> Option<Owned<Self>> {
        Self::init_with_capacity(this, length).inspect(|data| data.set_length(length))
    }

    #[sel("increaseLengthBy:")]
    pub fn increase_length(&self, more: usize) {
        self.set_length(self.length().saturating_add(more));
    }

    #[sel("appendBytes:length:")]
    pub fn append_bytes(&self, start: *const c_void, length: usize) {
        self.replace_bytes(NSRange { location: self.length(), length: 0 }, start, length);
    }

    #[sel("appendData:")]
    pub fn append_data(&self, data: Option<&NSData>) {
        self.append(data.map(NSData::as_slice).unwrap_or_default());
    }

    #[sel("setData:")]
    fn set_data(&self, data: Option<&NSData>) {
        let bytes = data.map(NSData::as_slice).unwrap_or_default();
        self.replace("setData:", (0..self.length()).into(), Some(bytes), bytes.len());
    }

    #[sel("resetBytesInRange:")]
    fn reset_bytes(&self, range: NSRange) {
        self.replace("resetBytesInRange:", range, None, range.length);
    }

    #[sel("replaceBytesInRange:withBytes:")]
    fn overwrite_bytes(&self, range: NSRange, start: *const c_void) {
        // SAFETY: the sender has that many.
        let bytes = unsafe { borrow(start, range.length) };
        self.replace("replaceBytesInRange:withBytes:", range, Some(bytes), range.length);
    }

    #[sel("replaceBytesInRange:withBytes:length:")]
    pub fn replace_bytes(&self, range: NSRange, start: *const c_void, length: usize) {
        const SELECTOR: &str = "replaceBytesInRange:withBytes:length:";
        self.indices(SELECTOR, range, self.size());
        // SAFETY: the sender has that many.
        let bytes = (!start.is_null()).then(|| unsafe { borrow(start, length) });
        self.replace(SELECTOR, range, bytes, length);
    }
}

#[methods("NSConcreteMutableData")]
impl ConcreteMutableData {
    #[sel("length")]
    fn length(&self) -> usize {
        self.state().peek(Vec::len)
    }

    #[sel("bytes")]
    fn bytes(&self) -> *const c_void {
        self.state()
            .peek(|bytes| if bytes.capacity() == 0 { ptr::null() } else { bytes.as_ptr().cast() })
    }

    #[sel("mutableBytes")]
    fn mutable_bytes(&self) -> *mut c_void {
        self.bytes().cast_mut()
    }

    #[sel("setLength:")]
    fn set_length(&self, length: usize) {
        self.resize(length);
    }

    #[sel("appendBytes:length:")]
    fn append_bytes(&self, start: *const c_void, length: usize) {
        let mut bytes = self.state().write();
        // SAFETY: the sender has that many.
        let more = apart_from(&bytes, unsafe { borrow(start, length) });
        reserve(&mut bytes, length);
        bytes::append(&mut bytes, &more);
    }
}
