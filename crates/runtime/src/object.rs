//! A pointer to an object, and its isa.

use std::ffi::c_void;
use std::fmt;
use std::ptr::NonNull;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::{AcqRel, Relaxed, Release};

use abi::isa::Isa;

use crate::class::{Class, state};
use crate::memory::count;
use crate::tagged;

/// An `id` that is not nil; `Option<Id>` is any `id`. It owns nothing.
///
/// Whoever holds one knows that its object is still allocated. Any memory that starts with a class
/// pointer will do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Id(NonNull<c_void>);

// SAFETY: the runtime's operations on objects are safe from any thread.
unsafe impl Send for Id {}
// SAFETY: as above.
unsafe impl Sync for Id {}

impl Id {
    /// # Safety
    /// `pointer` is an object or a tagged pointer, and stays one while the result is in use.
    #[inline(always)]
    pub const unsafe fn new(pointer: NonNull<c_void>) -> Self {
        Self(pointer)
    }

    /// # Safety
    /// As for `new`, unless `address` is zero.
    #[inline(always)]
    pub unsafe fn from_address(address: usize) -> Option<Self> {
        NonNull::new(address as *mut c_void).map(Self)
    }

    #[inline(always)]
    pub const fn as_non_null(self) -> NonNull<c_void> {
        self.0
    }

    #[inline(always)]
    pub fn address(self) -> usize {
        self.0.as_ptr() as usize
    }

    /// The place `offset` bytes into the object.
    #[inline(always)]
    pub fn field<T>(self, offset: usize) -> *mut T {
        self.0.as_ptr().wrapping_byte_add(offset).cast()
    }

    #[inline(always)]
    pub fn is_tagged(self) -> bool {
        self.address() & 1 != 0
    }

    #[inline(always)]
    pub fn class(self) -> Class {
        if self.is_tagged() { tagged::class_of(self) } else { Class::of_isa(self.isa()) }
    }

    /// The class or metaclass that this object is, if it is one.
    pub fn as_class(self) -> Option<Class> {
        // SAFETY: the instances of a metaclass are classes.
        self.class().is_meta().then(|| unsafe { Class::from_object(self) })
    }

    /// Not for a tagged pointer.
    #[inline(always)]
    pub fn isa(self) -> Isa {
        Isa(self.isa_word().load(Relaxed))
    }

    #[inline(always)]
    fn isa_word<'a>(self) -> &'a AtomicUsize {
        debug_assert!(!self.is_tagged());
        // SAFETY: the type's invariant.
        unsafe { self.0.cast().as_ref() }
    }

    /// For memory that no other thread can reach yet.
    #[inline(always)]
    pub(crate) fn initialize_isa(self, isa: Isa) {
        self.isa_word().store(isa.0, Relaxed);
    }

    /// Replaces the isa if it is still `old`, and says whether it was.
    #[inline(always)]
    pub(crate) fn try_replace_isa(self, old: Isa, new: Isa) -> bool {
        let word = self.isa_word();
        let replace =
            || (word.load(Relaxed) == old.0).then(|| word.store(new.0, Release)).is_some();
        sys::if_exclusive(word, replace).unwrap_or_else(|| {
            word.compare_exchange(old.0, new.0, AcqRel, Relaxed)
                .inspect_err(|_| sys::give_way())
                .is_ok()
        })
    }

    /// Stores a change to the isa that has just been read, if no other thread can interfere.
    #[inline(always)]
    pub(crate) fn try_store_isa(self, new: Isa) -> bool {
        sys::if_already_exclusive(self.isa_word(), || self.isa_word().store(new.0, Release))
            .is_some()
    }

    /// As `try_replace_isa`, if threads share the isa already. It makes no call.
    #[inline(always)]
    pub(crate) fn try_replace_shared_isa(self, old: Isa, new: Isa) -> bool {
        let word = self.isa_word();
        sys::is_shared(word) && word.compare_exchange(old.0, new.0, AcqRel, Relaxed).is_ok()
    }

    /// Notes that a side table is about to mention this object, so that teardown looks there.
    ///
    /// A plain isa has no room for `bit` and is never written, so its class takes the note.
    #[inline]
    pub(crate) fn mark(self, bit: usize) {
        loop {
            let isa = self.isa();
            if !isa.is_packed() {
                return self.class().realized().set(state::PLAIN_INSTANCES_IN_TABLES);
            }
            if isa.has(bit) || self.try_replace_isa(isa, Isa(isa.0 | bit)) {
                return;
            }
        }
    }

    /// Changes the object's class, keeping its count and marks, and gives the old class.
    pub fn set_class(self, class: Class) -> Option<Class> {
        if let (old, Some(recipe)) = (self.isa(), class.recipe())
            && old.is_packed()
            && self.try_store_isa(old.with_class_of(recipe.isa))
        {
            return Some(Class::of_isa(old));
        }
        class.initialize();
        loop {
            let old = self.isa();
            let replaced = if (old.is_packed() || old.0 == 0) && !class.has(state::PLAIN_ISA) {
                let fresh = Isa::fresh(class.address(), class.has(state::HAS_DESTRUCTOR));
                self.try_replace_isa(old, if old.0 == 0 { fresh } else { old.with_class_of(fresh) })
            } else {
                class.set(state::PLAIN_INSTANCES_IN_TABLES);
                count::try_make_plain(self, old, class)
            };
            if replaced {
                return (old.class() != 0).then(|| Class::of_isa(old));
            }
        }
    }
}

impl fmt::Pointer for Id {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(formatter)
    }
}
