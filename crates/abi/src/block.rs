//! The structs that clang emits for blocks and their `__block` variables.

use std::ffi::c_void;
use std::mem::offset_of;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicPtr, AtomicU32};

use crate::Text;
use crate::metadata::{Class, Imp, Link};

/// The flags of both structs.
pub mod flag {
    pub const DEALLOCATING: u32 = 1;
    pub const COUNT_ONE: u32 = 2;
    pub const COUNT_MASK: u32 = 0xfffe;
    pub const ON_HEAP: u32 = 1 << 24;
    pub const HAS_HELPERS: u32 = 1 << 25;
    pub const GLOBAL: u32 = 1 << 28;
    pub const USES_STRET: u32 = 1 << 29;
    pub const HAS_SIGNATURE: u32 = 1 << 30;
    pub const HAS_EXTENDED_LAYOUT: u32 = 1 << 31;
}

/// What a copy or dispose helper says of a captured variable. A `__block` variable's own helpers
/// add 128, which means that it does not own what it holds.
pub mod field {
    pub const OBJECT: i32 = 3;
    pub const BLOCK: i32 = 7;
    pub const BYREF: i32 = 8;
    pub const WEAK: i32 = 16;
}

/// Functions that copy and destroy what a `T` has captured.
#[repr(C)]
pub struct Helpers<T> {
    pub copy: unsafe extern "C-unwind" fn(*mut T, *const T),
    pub dispose: unsafe extern "C-unwind" fn(*const T),
}

/// The captured variables follow.
#[repr(C)]
pub struct Block {
    pub isa: Link<Class>,
    pub flags: AtomicU32,
    pub reserved: u32,
    pub invoke: Imp,
    pub descriptor: *const Descriptor,
}

/// `Helpers` follow if the block has them, and then the signature and the layout.
#[repr(C)]
pub struct Descriptor {
    pub reserved: usize,
    pub size: usize,
}

impl Block {
    #[inline]
    pub fn has(&self, flags: u32) -> bool {
        self.flags.load(Relaxed) & flags == flags
    }

    #[inline]
    pub fn size(&self) -> usize {
        // SAFETY: every block has a descriptor.
        unsafe { (*self.descriptor).size }
    }

    #[inline]
    pub fn helpers(&self) -> Option<&Helpers<Self>> {
        // SAFETY: the flag says that they follow the descriptor.
        self.has(flag::HAS_HELPERS).then(|| unsafe { &*self.descriptor.add(1).cast() })
    }

    pub fn signature(&self) -> Option<Text> {
        let helpers = if self.has(flag::HAS_HELPERS) { size_of::<Helpers<Self>>() } else { 0 };
        let word = self.descriptor.wrapping_add(1).wrapping_byte_add(helpers);
        // SAFETY: the flag says that the word is there.
        self.has(flag::HAS_SIGNATURE).then(|| unsafe { word.cast::<Option<Text>>().read() })?
    }

    pub fn uses_stret(&self) -> bool {
        self.has(flag::HAS_SIGNATURE | flag::USES_STRET)
    }
}

/// The box of a `__block` variable. `Helpers` follow if it has them, and then the variable.
#[repr(C)]
pub struct Byref {
    pub isa: *const c_void,
    /// The box itself, or its copy on the heap once there is one.
    pub forwarding: AtomicPtr<Byref>,
    pub flags: AtomicU32,
    pub size: u32,
}

const _: () = assert!(offset_of!(Block, invoke) == 16 && size_of::<Byref>() == 24);
