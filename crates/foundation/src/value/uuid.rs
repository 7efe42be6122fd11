//! NSUUID.

use std::cell::Cell;
use std::io::{Error, ErrorKind};

use super::data::hash_bytes;
use crate::prelude::*;

#[class(extends = Object)]
pub struct NSUUID;

#[class(extends = NSUUID, name = "__NSConcreteUUID", state = Cell<[u8; 16]>)]
struct ConcreteUuid;

/// A `uuid_t` parameter.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct UuidBuffer(pub *mut [u8; 16]);

bridge::plain_values!(UuidBuffer => "[16C]");

/// A version 4 UUID.
pub fn random() -> u128 {
    let mut bits = 0_u128;
    // SAFETY: the buffer has the length given.
    while unsafe { libc::getrandom((&raw mut bits).cast(), size_of::<u128>(), 0) } < 0 {
        let error = Error::last_os_error();
        if error.kind() != ErrorKind::Interrupted {
            raise!(NSInternalInconsistencyException, "The system gives no random bytes: {error}");
        }
    }
    bits & !(0xf << 76 | 0b11 << 62) | 4 << 76 | 0b10 << 62
}

/// Where the digits lie in the text, from the highest.
fn digit_places() -> impl DoubleEndedIterator<Item = usize> {
    (0..36).filter(|index| !matches!(index, 8 | 13 | 18 | 23))
}

pub fn to_text(mut bits: u128) -> String {
    let mut text = [b'-'; 36];
    for index in digit_places().rev() {
        text[index] = b"0123456789ABCDEF"[bits as usize & 0xf];
        bits >>= 4;
    }
    str::from_utf8(&text).unwrap_or_default().into()
}

fn parse(text: &str) -> Option<u128> {
    let text = <&[u8; 36]>::try_from(text.as_bytes()).ok()?;
    let append =
        |bits, index: usize| Some(bits << 4 | u128::from(char::from(text[index]).to_digit(16)?));
    let has_dashes = [8, 13, 18, 23].iter().all(|&index| text[index] == b'-');
    digit_places().try_fold(0, append).filter(|_| has_dashes)
}

impl NSUUID {
    pub fn from_bits(bits: u128) -> Owned<Self> {
        ConcreteUuid::create(Cell::new(bits.to_be_bytes())).into_type()
    }

    pub fn bits(&self) -> u128 {
        let mut bytes = [0; 16];
        self.get_bytes(UuidBuffer(&raw mut bytes));
        u128::from_be_bytes(bytes)
    }
}

#[methods(adopts(NSCopying))]
impl NSUUID {
    #[sel("+allocWithZone:")]
    fn alloc_with_zone(class: Class, zone: Zone) -> Owned<Self> {
        if class == Self::CLASS {
            Self::from_bits(0)
        } else {
            Self::super_alloc_with_zone(class, zone)
        }
    }

    #[sel("+allocWithZone:", super)]
    fn super_alloc_with_zone(class: Class, zone: Zone) -> Owned<Self>;

    #[sel("+UUID")]
    fn make(class: Class) -> Option<Owned<Object>> {
        Object::init(alloc(class))
    }

    #[sel("initWithUUIDString:")]
    pub fn init_with_string(this: Owned<Self>, text: Option<&NSString>) -> Option<Owned<Self>> {
        Self::init_with_bytes(
            this,
            UuidBuffer(&mut parse(&text?.contents().chars().to_str())?.to_be_bytes()),
        )
    }

    #[sel("initWithUUIDBytes:")]
    pub fn init_with_bytes(this: Owned<Self>, bytes: UuidBuffer) -> Option<Owned<Self>> {
        let Some(uuid) = this.downcast::<ConcreteUuid>() else {
            needs_subclass(&this, "initWithUUIDBytes:")
        };
        // SAFETY: the sender has sixteen bytes, or none.
        uuid.state().set(unsafe { bytes.0.as_ref() }.copied().unwrap_or_default());
        Some(this)
    }

    #[sel("getUUIDBytes:")]
    pub fn get_bytes(&self, _: UuidBuffer) {
        needs_subclass(self, "getUUIDBytes:")
    }

    #[sel("UUIDString")]
    #[sel("description")]
    pub fn string(&self) -> Owned<NSString> {
        NSString::from_str(&to_text(self.bits()))
    }

    #[sel("compare:")]
    fn compare(&self, other: &NSUUID) -> NSComparisonResult {
        self.bits().cmp(&other.bits()).into()
    }

    #[sel("isEqual:")]
    fn is_equal(&self, other: Option<&Object>) -> bool {
        other.and_then(Object::downcast::<Self>).is_some_and(|other| self.bits() == other.bits())
    }

    #[sel("hash")]
    fn hash(&self) -> usize {
        hash_bytes(&self.bits().to_be_bytes())
    }

    #[sel("copyWithZone:")]
    fn copy_with_zone(&self, _: Zone) -> Owned<Self> {
        self.retain()
    }
}

#[methods("__NSConcreteUUID")]
impl ConcreteUuid {
    #[sel("init")]
    fn init(this: Owned<Self>) -> Owned<Self> {
        this.state().set(random().to_be_bytes());
        this
    }

    #[sel("getUUIDBytes:")]
    fn get_bytes(&self, buffer: UuidBuffer) {
        // SAFETY: the sender has room for sixteen bytes.
        unsafe { buffer.0.write(self.state().get()) }
    }
}
