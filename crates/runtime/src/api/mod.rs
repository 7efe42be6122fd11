//! The names that C sees, grouped as the headers are. The headers document them.
//!
//! A parameter that may be nil is an `Option`, and a `BOOL` parameter is an `i8`. An `unsafe`
//! function asks of its caller just what its header says.
#![allow(clippy::missing_safety_doc, reason = "the headers give the callers' duties")]

mod accessors;
pub mod arc;
mod blocks;
mod classes;
pub(crate) mod exceptions;
pub mod hooks;
mod images;
mod members;
pub mod messages;
mod methods;
mod objects;
mod protocols;

use std::ffi::{c_char, c_uint};
use std::mem::MaybeUninit;
use std::ptr;

use abi::Text;

type Count<'a> = Option<&'a mut c_uint>;

/// The items and one zeroed entry, in memory for the caller to `free`; or null if there are none.
#[inline(always)]
fn copy_array<T>(items: impl IntoIterator<Item = T>, count: Count) -> *mut T {
    let mut array = Vec::with_capacity(256 / size_of::<T>());
    // Unlike `extend`, this loops directly over each of the lists that the items come from.
    items.into_iter().for_each(|item| array.push(item));
    if let Some(count) = count {
        *count = array.len() as c_uint;
    }
    if array.is_empty() { ptr::null_mut() } else { hand_over(array) }
}

/// Ends the items with a zeroed one. `free` takes the result, since Rust here allocates as `malloc` does.
fn hand_over<T>(mut items: Vec<T>) -> *mut T {
    items.reserve_exact(1);
    items.spare_capacity_mut()[0] = MaybeUninit::zeroed();
    items.leak().as_mut_ptr()
}

fn copy_text(text: Option<&[u8]>) -> *mut c_char {
    text.map_or(ptr::null_mut(), |text| hand_over(text.to_vec()).cast())
}

fn bytes_or_empty(text: Option<Text>) -> &'static [u8] {
    text.map_or(&[], Text::bytes)
}
