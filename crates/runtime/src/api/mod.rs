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
pub mod images;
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
    let items = items.into_iter();
    let mut array = Vec::with_capacity(items.size_hint().1.unwrap_or(0).max(7) + 1);
    items.for_each(|item| array.push(item));
    counted(array, count)
}

/// As `copy_array`, for the addresses of the entries of lists, of which there are at most `most`.
#[inline(always)]
fn copy_addresses<'a, T>(
    lists: impl Iterator<Item = &'a [T]>,
    most: usize,
    count: Count,
) -> *mut &'a T {
    let mut array = Vec::with_capacity(most + 1);
    lists.for_each(|list| array.extend(list));
    counted(array, count)
}

#[inline(always)]
fn counted<T>(array: Vec<T>, count: Count) -> *mut T {
    if let Some(count) = count {
        *count = array.len() as c_uint;
    }
    if array.is_empty() { ptr::null_mut() } else { hand_over(array) }
}

/// Ends the items with a zeroed one. `free` takes the result, since Rust here allocates as `malloc` does.
#[inline(always)]
fn hand_over<T>(mut items: Vec<T>) -> *mut T {
    items.reserve_exact(1);
    items.spare_capacity_mut()[0] = MaybeUninit::zeroed();
    items.leak().as_mut_ptr()
}

fn copy_text(text: Option<&[u8]>) -> *mut c_char {
    text.map_or(ptr::null_mut(), |text| {
        let mut copy = Vec::with_capacity(text.len() + 1);
        copy.extend_from_slice(text);
        hand_over(copy).cast()
    })
}

fn bytes_or_empty(text: Option<Text>) -> &'static [u8] {
    text.map_or(&[], Text::bytes)
}
