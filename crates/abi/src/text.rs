//! C strings as metadata holds them, and selectors, which are such strings made unique.

use std::borrow::Cow;
use std::cell::UnsafeCell;
use std::ffi::{CStr, c_char};
use std::fmt;
use std::ptr::NonNull;

/// A `const char *` that is not null. Whoever makes one keeps its bytes alive while it is in use.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Text(NonNull<c_char>);

// SAFETY: the bytes are never written.
unsafe impl Send for Text {}
// SAFETY: as above.
unsafe impl Sync for Text {}

impl Text {
    pub const EMPTY: Self = Self::new(c"");

    pub const fn new(text: &'static CStr) -> Self {
        Self(NonNull::from_ref(text).cast())
    }

    /// # Safety
    /// `pointer` is null, or a C string that outlives every use of the result.
    pub unsafe fn from_ptr(pointer: *const c_char) -> Option<Self> {
        NonNull::new(pointer.cast_mut()).map(Self)
    }

    pub const fn as_ptr(self) -> *const c_char {
        self.0.as_ptr()
    }

    pub fn as_c_str(self) -> &'static CStr {
        // SAFETY: the type's invariant.
        unsafe { CStr::from_ptr(self.as_ptr()) }
    }

    pub fn bytes(self) -> &'static [u8] {
        self.as_c_str().to_bytes()
    }

    /// Quicker than comparing `bytes()`, which first measures the whole text.
    #[inline]
    pub fn is(self, bytes: &[u8]) -> bool {
        // SAFETY: each byte that is read follows one that was not zero.
        let byte = |index| unsafe { self.0.cast::<u8>().add(index).read() };
        bytes.iter().enumerate().all(|(index, &wanted)| wanted != 0 && byte(index) == wanted)
            && byte(bytes.len()) == 0
    }

    pub fn to_str(self) -> Cow<'static, str> {
        self.as_c_str().to_string_lossy()
    }
}

impl PartialEq for Text {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        unsafe extern "C" {
            fn strcmp(left: Text, right: Text) -> std::ffi::c_int;
        }
        // SAFETY: both are C strings.
        self.0 == other.0 || unsafe { strcmp(*self, *other) } == 0
    }
}

impl fmt::Display for Text {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.to_str().fmt(formatter)
    }
}

/// A selector: the address of the one registered copy of its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Sel(NonNull<c_char>);

// SAFETY: a selector's name is never written or freed.
unsafe impl Send for Sel {}
// SAFETY: as above.
unsafe impl Sync for Sel {}

impl Sel {
    /// For the selector table, which alone knows that `name` is the registered copy.
    pub const fn from_unique(name: Text) -> Self {
        Self(name.0)
    }

    pub const fn name(self) -> Text {
        Text(self.0)
    }

    pub fn address(self) -> usize {
        self.0.as_ptr() as usize
    }
}

impl fmt::Display for Sel {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.name().fmt(formatter)
    }
}

/// A word that the compiler points at a name, and that the loader then points at the selector.
#[repr(transparent)]
pub struct SelectorRef(UnsafeCell<Sel>);

// SAFETY: the loader writes the word before any other thread can reach it.
unsafe impl Sync for SelectorRef {}

impl SelectorRef {
    pub const fn new(name: Text) -> Self {
        Self(UnsafeCell::new(Sel(name.0)))
    }

    #[inline(always)]
    pub fn get(&self) -> Sel {
        // SAFETY: the word is aligned and initialized. The read is volatile because the optimizer
        // cannot see the loader's write, which goes through the section's bounds.
        unsafe { self.0.get().read_volatile() }
    }

    /// # Safety
    /// No other thread can reach this word yet.
    pub unsafe fn set(&self, selector: Sel) {
        // SAFETY: the caller's duty.
        unsafe { self.0.get().write(selector) }
    }
}
