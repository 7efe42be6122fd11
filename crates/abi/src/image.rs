//! Where an executable or a shared library keeps its Objective-C metadata.

use std::slice;

use crate::SelectorRef;
use crate::metadata::{Category, Class, Link, Protocol};

/// The name of the ELF note that holds the distance to an image's `Descriptor`.
pub const NOTE_NAME: &[u8] = b"isakit\0";

/// The bounds of a section that holds an array.
#[repr(C)]
pub struct Section<T>(*const T, *const T);

// SAFETY: the bounds never change, and the entries are `Sync`.
unsafe impl<T: Sync> Sync for Section<T> {}

impl<T: 'static> Section<T> {
    pub const EMPTY: Self = Self(std::ptr::dangling(), std::ptr::dangling());

    /// # Safety
    /// An array of `T` lies between the two addresses for as long as the process lives.
    pub const unsafe fn between(start: *const u8, stop: *const u8) -> Self {
        Self(start.cast(), stop.cast())
    }

    pub fn get(&self) -> &'static [T] {
        let count = (self.1 as usize - self.0 as usize) / size_of::<T>();
        // SAFETY: the type's invariant.
        unsafe { slice::from_raw_parts(self.0, count) }
    }
}

#[repr(C)]
pub struct Descriptor {
    pub selector_refs: Section<SelectorRef>,
    pub classes: Section<Link<Class>>,
    pub classes_with_load: Section<Link<Class>>,
    pub categories: Section<Link<Category>>,
    pub categories_with_load: Section<Link<Category>>,
    pub protocols: Section<Link<Protocol>>,
    pub protocol_refs: Section<Link<Protocol>>,
    pub class_refs: Section<Link<Class>>,
    pub super_refs: Section<Link<Class>>,
}
