//! The concrete classes of immutable data, and making data of any class.
//!
//! `+alloc` on either public class gives a placeholder, which each initializer trades for concrete
//! data. A subclass that implements `-initWithBytes:length:` gets all the other initializers.

use std::ffi::c_void;
use std::ptr;
use std::sync::atomic::AtomicU32;

use super::data::borrow;
use super::{NSData, NSMutableData, is_builtin};
use crate::base::exception::out_of_memory;
use crate::base::singleton::Singleton;
use crate::prelude::*;

const MAX_INLINE_LENGTH: usize = u16::MAX as usize;

#[class(extends = NSData, name = "_NSZeroData")]
struct EmptyData;

/// Its state is its length and its hash, and its bytes follow it.
#[class(extends = NSData, name = "_NSInlineData", state = (u32, KeptHash))]
struct InlineData;

#[class(extends = NSData, name = "NSConcreteData", state = Buffer)]
struct ConcreteData;

#[class(extends = NSData, name = "_NSPlaceholderData")]
struct Placeholder;

#[class(extends = NSMutableData, name = "_NSPlaceholderMutableData")]
struct MutablePlaceholder;

root::immortal!("_NSZeroData", EmptyData);
root::immortal!("_NSPlaceholderData", Placeholder);
root::immortal!("_NSPlaceholderMutableData", MutablePlaceholder);

/// Zero until it is known.
type KeptHash = AtomicU32;

type Deallocator = Block<(*mut c_void, usize)>;

/// Bytes, and how to be rid of them.
enum Buffer {
    Vector(Vec<u8>, KeptHash),
    Lent { start: *mut c_void, length: usize, frees: bool, deallocator: Option<Owned<Deallocator>> },
}

impl Default for Buffer {
    fn default() -> Self {
        Self::Vector(Vec::new(), 0.into())
    }
}

impl Buffer {
    #[inline(always)]
    fn as_slice(&self) -> &[u8] {
        match self {
            Self::Vector(bytes, _) => bytes,
            // SAFETY: the lender keeps them until this is dropped.
            Self::Lent { start, length, .. } => unsafe { borrow(*start, *length) },
        }
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        match self {
            Self::Lent { start, length, deallocator: Some(block), .. } => {
                block.call(*start, *length)
            }
            // SAFETY: the lender has handed over memory from `malloc`.
            Self::Lent { start, frees: true, .. } => unsafe { libc::free(*start) },
            _ => {}
        }
    }
}

/// Raises if there is not the memory for a copy.
pub(super) fn copy_to_vec(bytes: &[u8]) -> Vec<u8> {
    let mut copy = Vec::new();
    copy.try_reserve_exact(bytes.len()).unwrap_or_else(|_| out_of_memory());
    copy.extend_from_slice(bytes);
    copy
}

impl NSData {
    #[inline]
    pub fn from_slice(bytes: &[u8]) -> Owned<Self> {
        static EMPTY: Singleton = Singleton::of::<EmptyData>();
        match bytes.len() {
            0 => EMPTY.owned(),
            length @ ..=MAX_INLINE_LENGTH => {
                let data = InlineData::create_with_unset_extra((length as u32, 0.into()), length)
                    .unwrap_or_else(|| out_of_memory());
                // SAFETY: the object has that much room.
                unsafe { crate::base::bytes::copy(bytes, data.extra_bytes()) };
                data.into_type()
            }
            _ => Self::from_vec(copy_to_vec(bytes)),
        }
    }

    #[inline]
    pub fn from_vec(bytes: Vec<u8>) -> Owned<Self> {
        if bytes.is_empty() {
            return Self::from_slice(&[]);
        }
        ConcreteData::create(Buffer::Vector(bytes, 0.into())).into_type()
    }

    #[inline(always)]
    pub(super) fn immutable_slice(&self) -> Option<&[u8]> {
        match self.direct::<InlineData>() {
            Some(data) => Some(data.contents()),
            None => self.direct::<ConcreteData>().map(|data| data.state().as_slice()),
        }
    }

    /// There is room for it only with bytes that can never change.
    #[inline]
    pub(super) fn kept_hash(&self) -> Option<&KeptHash> {
        match self.direct::<ConcreteData>().map(ConcreteData::state) {
            Some(Buffer::Vector(_, hash)) => Some(hash),
            _ => Some(&self.direct::<InlineData>()?.state().1),
        }
    }

    /// What an initializer returns for these bytes.
    pub(crate) fn adopt(this: Owned<Self>, bytes: Vec<u8>) -> Option<Owned<Self>> {
        if this.isa() == MutablePlaceholder::CLASS {
            Some(NSMutableData::from_vec(bytes).into_type())
        } else {
            Self::adopt_buffer(this, Buffer::Vector(bytes, 0.into()))
        }
    }

    fn adopt_buffer(this: Owned<Self>, buffer: Buffer) -> Option<Owned<Self>> {
        if this.isa() == Placeholder::CLASS {
            return Some(ConcreteData::create(buffer).into_type());
        }
        Self::init_with_bytes(this, buffer.as_slice().as_ptr().cast(), buffer.as_slice().len())
    }
}

#[methods]
impl NSData {
    #[sel("+allocWithZone:")]
    fn alloc_with_zone(class: Class, zone: Zone) -> Owned<Self> {
        static IMMUTABLE: Singleton = Singleton::of::<Placeholder>();
        static MUTABLE: Singleton = Singleton::of::<MutablePlaceholder>();
        if !is_builtin(class) {
            Self::super_alloc_with_zone(class, zone)
        } else if class.is_subclass_of(NSMutableData::CLASS) {
            MUTABLE.owned()
        } else {
            IMMUTABLE.owned()
        }
    }

    #[sel("+allocWithZone:", super)]
    fn super_alloc_with_zone(class: Class, zone: Zone) -> Owned<Self>;

    #[sel("init")]
    fn init(this: Owned<Self>) -> Option<Owned<Self>> {
        if is_builtin(this.isa()) {
            Self::init_with_bytes(this, ptr::null(), 0)
        } else {
            Some(this)
        }
    }

    #[sel("+data")]
    fn empty(class: Class) -> Option<Owned<Self>> {
        Self::init(alloc(class))
    }

    #[sel("+dataWithBytes:length:")]
    fn with_bytes(class: Class, start: *const c_void, length: usize) -> Option<Owned<Self>> {
        if class == Self::CLASS {
            // SAFETY: the sender has that many.
            return Some(Self::from_slice(unsafe { borrow(start, length) }));
        }
        Self::init_with_bytes(alloc(class), start, length)
    }

    #[sel("initWithBytes:length:")]
    fn init_with_bytes(
        this: Owned<Self>,
        start: *const c_void,
        length: usize,
    ) -> Option<Owned<Self>> {
        // SAFETY: the sender has that many.
        let bytes = unsafe { borrow(start, length) };
        if this.isa() == Placeholder::CLASS {
            Some(Self::from_slice(bytes))
        } else if this.isa() == MutablePlaceholder::CLASS {
            Self::adopt(this, copy_to_vec(bytes))
        } else {
            needs_subclass(&this, "initWithBytes:length:")
        }
    }

    #[sel("+dataWithData:")]
    fn with_data(class: Class, data: Option<&NSData>) -> Option<Owned<Self>> {
        Self::init_with_data(alloc(class), data)
    }

    #[sel("initWithData:")]
    pub fn init_with_data(this: Owned<Self>, data: Option<&NSData>) -> Option<Owned<Self>> {
        let bytes = data.map(Self::as_slice).unwrap_or_default();
        Self::init_with_bytes(this, bytes.as_ptr().cast(), bytes.len())
    }

    #[sel("+dataWithBytesNoCopy:length:")]
    fn taking(class: Class, start: *mut c_void, length: usize) -> Option<Owned<Self>> {
        Self::init_taking(alloc(class), start, length)
    }

    #[sel("initWithBytesNoCopy:length:")]
    fn init_taking(this: Owned<Self>, start: *mut c_void, length: usize) -> Option<Owned<Self>> {
        Self::init_without_copying(this, start, length, true)
    }

    #[sel("+dataWithBytesNoCopy:length:freeWhenDone:")]
    pub fn without_copying(
        class: Class,
        start: *mut c_void,
        length: usize,
        frees: bool,
    ) -> Option<Owned<Self>> {
        Self::init_without_copying(alloc(class), start, length, frees)
    }

    #[sel("initWithBytesNoCopy:length:freeWhenDone:")]
    pub fn init_without_copying(
        this: Owned<Self>,
        start: *mut c_void,
        length: usize,
        frees: bool,
    ) -> Option<Owned<Self>> {
        Self::adopt_buffer(this, Buffer::Lent { start, length, frees, deallocator: None })
    }

    #[sel("initWithBytesNoCopy:length:deallocator:")]
    fn init_with_deallocator(
        this: Owned<Self>,
        start: *mut c_void,
        length: usize,
        deallocator: Option<&Deallocator>,
    ) -> Option<Owned<Self>> {
        let deallocator = deallocator.map(Block::retain);
        Self::adopt_buffer(this, Buffer::Lent { start, length, frees: false, deallocator })
    }
}

#[methods("_NSZeroData")]
impl EmptyData {
    #[sel("length")]
    fn length(&self) -> usize {
        0
    }

    #[sel("bytes")]
    fn bytes(&self) -> *const c_void {
        ptr::null()
    }
}

impl InlineData {
    #[inline(always)]
    fn contents(&self) -> &[u8] {
        // SAFETY: that many follow the object.
        unsafe { std::slice::from_raw_parts(self.extra_bytes(), self.state().0 as usize) }
    }
}

#[methods("_NSInlineData")]
impl InlineData {
    #[sel("length")]
    fn length(&self) -> usize {
        self.contents().len()
    }

    #[sel("bytes")]
    fn bytes(&self) -> *const c_void {
        self.contents().as_ptr().cast()
    }

    #[sel("copyWithZone:")]
    fn copy_with_zone(&self, _: Zone) -> Owned<Self> {
        self.retain()
    }
}

#[methods("NSConcreteData")]
impl ConcreteData {
    #[sel("length")]
    fn length(&self) -> usize {
        self.state().as_slice().len()
    }

    #[sel("bytes")]
    fn bytes(&self) -> *const c_void {
        let bytes = self.state().as_slice();
        if bytes.is_empty() { ptr::null() } else { bytes.as_ptr().cast() }
    }

    /// Bytes that are only on loan may not outlast this object, so a copy has its own.
    #[sel("copyWithZone:")]
    fn copy_with_zone(&self, _: Zone) -> Owned<NSData> {
        match self.state() {
            Buffer::Lent { frees: false, deallocator: None, .. } => {
                NSData::from_slice(self.as_slice())
            }
            _ => self.retain().into_type(),
        }
    }
}
