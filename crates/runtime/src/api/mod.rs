//! The names that C sees, grouped as the headers are. The headers document them.
//!
//! A parameter that may be nil is an `Option`, and a `BOOL` parameter is an `i8`. An `unsafe`
//! function asks of its caller just what its header says.
#![allow(clippy::missing_safety_doc, reason = "the headers give the callers' duties")]

mod accessors;
pub mod arc;
mod blocks;
mod classes;
pub mod exceptions;
pub mod hooks;
mod images;
mod members;
pub mod messages;
mod methods;
mod objects;
mod protocols;

use std::alloc::{Layout, handle_alloc_error};
use std::ffi::{c_char, c_uint};
use std::ptr;

use abi::Text;

type Count<'a> = Option<&'a mut c_uint>;

/// The items and one zeroed entry, in memory for the caller to `free`; or null if there are none.
fn copy_array<T>(items: impl IntoIterator<Item = T>, count: Count) -> *mut T {
    let items: Vec<T> = items.into_iter().collect();
    if let Some(count) = count {
        *count = items.len() as c_uint;
    }
    if items.is_empty() { ptr::null_mut() } else { copy_terminated(&items) }
}

/// For items that own nothing.
fn copy_terminated<T>(items: &[T]) -> *mut T {
    // SAFETY: the new memory has room for the items.
    unsafe {
        let copy = libc::calloc(items.len() + 1, size_of::<T>()).cast::<T>();
        if copy.is_null() {
            handle_alloc_error(Layout::for_value(items));
        }
        copy.copy_from_nonoverlapping(items.as_ptr(), items.len());
        copy
    }
}

fn copy_text(text: Option<&[u8]>) -> *mut c_char {
    text.map_or(ptr::null_mut(), |text| copy_terminated(text).cast())
}

fn bytes_or_empty(text: Option<Text>) -> &'static [u8] {
    text.map_or(&[], Text::bytes)
}
