//! A stable sort that any comparator is safe with. The standard one may panic on an inconsistent order.

use std::cmp::Ordering;

use super::NSArray;
use super::cluster::lend;
use crate::prelude::*;
use crate::string::Chars;
use crate::value::{NSNumber, Scalar};

pub type Comparator = Block<(&'static Object, &'static Object), NSComparisonResult>;

/// Sorts `items`, with `spare`, which starts as a copy of them, for room.
fn merge_sort<T: Copy>(items: &mut [T], spare: &mut [T], is_after: &mut impl FnMut(T, T) -> bool) {
    if items.len() < 2 {
        return;
    }
    let middle = items.len() / 2;
    let (left, right) = spare.split_at_mut(middle);
    merge_sort(left, &mut items[..middle], is_after);
    merge_sort(right, &mut items[middle..], is_after);
    if items.len() > 16 && !is_after(left[middle - 1], right[0]) {
        return items.copy_from_slice(spare);
    }
    let (mut from_left, mut from_right) = (0, 0);
    while let (Some(&first), Some(&second)) = (left.get(from_left), right.get(from_right)) {
        let takes_second = is_after(first, second);
        items[from_left + from_right] =
            std::hint::select_unpredictable(takes_second, second, first);
        from_left += usize::from(!takes_second);
        from_right += usize::from(takes_second);
    }
    let rest = if from_left < middle { &left[from_left..] } else { &right[from_right..] };
    items[from_left + from_right..].copy_from_slice(rest);
}

/// The items in order. They are only copies, so a throw loses nothing.
pub fn sorted<T: Copy>(
    items: impl Iterator<Item = T>,
    mut compare: impl FnMut(T, T) -> Ordering,
) -> Vec<T> {
    let mut items: Vec<T> = items.collect();
    if items.is_sorted_by(|&first, &second| compare(first, second).is_le()) {
        return items;
    }
    let mut spare = items.clone();
    merge_sort(&mut items, &mut spare, &mut |first, second| compare(first, second).is_gt());
    items
}

pub fn array_of<'a>(objects: impl IntoIterator<Item = &'a Object>) -> Owned<NSArray> {
    NSArray::from_vec(objects.into_iter().map(Object::retain).collect())
}

pub fn by(
    objects: &[Owned<Object>],
    compare: impl Fn(&Object, &Object) -> NSComparisonResult,
) -> Owned<NSArray> {
    array_of(sorted(objects.iter().map(|object| &**object), |first, second| {
        compare(first, second).into()
    }))
}

/// The same references in order, with none taken or given up.
pub fn rearranged(
    mut objects: Vec<Owned<Object>>,
    compare: impl Fn(&Object, &Object) -> NSComparisonResult,
) -> Vec<Owned<Object>> {
    let order = sorted(objects.iter().map(lend), |first, second| compare(first, second).into());
    for (place, object) in objects.iter_mut().zip(order) {
        // SAFETY: each reference is written once, and forgotten once.
        std::mem::forget(std::mem::replace(place, unsafe { Owned::from_id(object.id()) }));
    }
    objects
}

/// `[first selector:second]`.
#[inline]
pub fn compare_with(selector: Sel, first: &Object, second: &Object) -> NSComparisonResult {
    type Send = unsafe extern "C-unwind" fn(Id, Sel, Id) -> isize;
    // SAFETY: the selector is that of a method which compares.
    unsafe {
        let send: Send =
            std::mem::transmute(runtime::arch::Returns::for_size(size_of::<isize>()).messenger());
        NSComparisonResult(send(first.id(), selector, second.id()))
    }
}

pub fn by_selector(objects: &[Owned<Object>], selector: Sel) -> Owned<NSArray> {
    let directly =
        || by_key(objects, integer).or_else(|| by_key(objects, real)).or_else(|| by_ascii(objects));
    (selector == sel!(c"compare:"))
        .then(directly)
        .flatten()
        .unwrap_or_else(|| by(objects, |first, second| compare_with(selector, first, second)))
}

fn integer(object: &Object) -> Option<i64> {
    match NSNumber::direct_scalar_of(object)? {
        Scalar::Signed(value) => Some(value),
        _ => None,
    }
}

/// A key for a number that a double holds exactly.
fn real(object: &Object) -> Option<i64> {
    let value = match NSNumber::direct_scalar_of(object)? {
        Scalar::Float(value) if !value.is_nan() => value,
        Scalar::Signed(value) if value.unsigned_abs() <= 1 << f64::MANTISSA_DIGITS => value as f64,
        _ => return None,
    };
    let size = value.abs().to_bits() as i64;
    Some(if value < 0.0 { -size } else { size })
}

/// Sorts without messages, if every object has a key.
fn by_key<K: Ord>(
    objects: &[Owned<Object>],
    mut key_of: impl FnMut(&Object) -> Option<K>,
) -> Option<Owned<NSArray>> {
    let mut keyed = objects
        .iter()
        .map(|object| Some((key_of(object)?, &**object)))
        .collect::<Option<Vec<_>>>()?;
    keyed.sort_by(|first, second| first.0.cmp(&second.0));
    Some(array_of(keyed.into_iter().map(|(_, object)| object)))
}

/// ASCII strings compare as their bytes do, and mostly as their first eight do.
fn by_ascii(objects: &[Owned<Object>]) -> Option<Owned<NSArray>> {
    let texts = objects
        .iter()
        .map(|object| NSString::direct_contents_of(object))
        .collect::<Option<Vec<_>>>()?;
    let mut texts = texts.iter();
    by_key(objects, |_| {
        let Chars::Ascii(bytes) = texts.next()?.chars() else { return None };
        let prefix = std::array::from_fn(|index| bytes.get(index).copied().unwrap_or(0));
        Some((u64::from_be_bytes(prefix), bytes))
    })
}
