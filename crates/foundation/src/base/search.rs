//! Finding one run of bytes or code units in another.
//!
//! `memmem` takes longer to study a needle than most searches take in all. So the first places are
//! tried here, and it is called only for a match that lies further on.

use std::arch::x86_64::{__m128i, _mm_cmpeq_epi8, _mm_movemask_epi8};
use std::borrow::Cow;

use memchr::memmem;

use crate::string::Unit;

/// How many places are tried first, for a needle of at most `SHORT` units.
const NEAR: usize = 128;
const SHORT: usize = 32;

/// The bytes in a vector.
const BLOCK: usize = 16;

/// Where the needle first lies. An empty one lies nowhere.
#[inline(always)]
pub fn find<H: Unit, N: Unit>(haystack: &[H], needle: &[N]) -> Option<usize> {
    let first = needle.first()?.wide();
    let places = haystack.len().checked_sub(needle.len())? + 1;
    if places >= BLOCK / size_of::<H>() {
        return find_by_blocks(haystack, needle, places);
    }
    let mut start = 0;
    loop {
        start += haystack.get(start..places)?.iter().position(|unit| unit.wide() == first)?;
        if lies_at(haystack, needle, start) {
            return Some(start);
        }
        start += 1;
    }
}

/// There are enough places to fill a block.
#[inline(never)]
fn find_by_blocks<H: Unit, N: Unit>(haystack: &[H], needle: &[N], places: usize) -> Option<usize> {
    let (first, last) = (needle.first()?.wide(), needle.last()?.wide());
    let (width, per_block) = (size_of::<H>(), BLOCK / size_of::<H>());
    let tried = if needle.len() > SHORT { 0 } else { places.min(NEAR) };
    // The low byte of a wide unit tells the most, and comes first.
    let low_bytes = if width == 1 { 0xffff } else { 0x5555 };
    let has = |at: usize, unit: u16| {
        let block = bytemuck::cast_slice(&haystack[at..]).first_chunk();
        block.map_or(0, |block| places_of(block, unit as u8) & low_bytes)
    };
    let mut next = 0;
    while next < tried {
        let start = next.min(places - per_block);
        let mut candidates = has(start, first) & has(start + needle.len() - 1, last);
        while candidates != 0 {
            let at = start + candidates.trailing_zeros() as usize / width;
            if lies_at(haystack, needle, at) {
                return Some(at);
            }
            candidates &= candidates - 1;
        }
        next += per_block;
    }
    if tried == places { None } else { find_far(haystack, needle, tried) }
}

/// Where the needle last lies.
#[inline(never)]
pub fn rfind<H: Unit, N: Unit>(haystack: &[H], needle: &[N]) -> Option<usize> {
    let places = haystack.len().checked_sub(needle.len()).filter(|_| !needle.is_empty())? + 1;
    let untried = if needle.len() > SHORT { places } else { places.saturating_sub(NEAR / 4) };
    match (untried..places).rfind(|&at| lies_at(haystack, needle, at)) {
        None if untried > 0 => rfind_far(&haystack[..untried + needle.len() - 1], needle),
        found => found,
    }
}

#[inline(always)]
fn lies_at<H: Unit, N: Unit>(haystack: &[H], needle: &[N], at: usize) -> bool {
    haystack[at..].iter().zip(needle).all(|(one, other)| one.wide() == other.wide())
}

/// A bit for each byte of the block that is `byte`.
#[inline(always)]
fn places_of(block: &[u8; BLOCK], byte: u8) -> u32 {
    let [block, bytes]: [__m128i; 2] = [*block, [byte; BLOCK]].map(bytemuck::cast);
    // SAFETY: every x86-64 processor has SSE2.
    unsafe { _mm_movemask_epi8(_mm_cmpeq_epi8(block, bytes)) as u32 }
}

/// The needle's bytes in the haystack's form, if it has one.
fn bytes_as<H: Unit, N: Unit>(needle: &[N]) -> Option<Cow<'_, [u8]>> {
    match (size_of::<H>(), size_of::<N>()) {
        (1, 2) => needle.iter().map(|unit| u8::try_from(unit.wide()).ok()).collect(),
        (2, 1) => Some(needle.iter().flat_map(|unit| unit.wide().to_ne_bytes()).collect()),
        _ => Some(bytemuck::cast_slice(needle).into()),
    }
}

#[inline(never)]
fn find_far<H: Unit, N: Unit>(haystack: &[H], needle: &[N], start: usize) -> Option<usize> {
    let (bytes, needle) = (bytemuck::cast_slice(haystack), bytes_as::<H, N>(needle)?);
    let mut offset = start * size_of::<H>();
    loop {
        offset += match *needle {
            [byte] => memchr::memchr(byte, &bytes[offset..]),
            _ => memmem::find(&bytes[offset..], &needle),
        }?;
        if offset.is_multiple_of(size_of::<H>()) {
            return Some(offset / size_of::<H>());
        }
        offset += 1;
    }
}

#[inline(never)]
fn rfind_far<H: Unit, N: Unit>(haystack: &[H], needle: &[N]) -> Option<usize> {
    let (mut bytes, needle) = (bytemuck::cast_slice(haystack), bytes_as::<H, N>(needle)?);
    loop {
        let offset = memmem::rfind(bytes, &needle)?;
        if offset.is_multiple_of(size_of::<H>()) {
            return Some(offset / size_of::<H>());
        }
        bytes = &bytes[..offset + needle.len() - 1];
    }
}
