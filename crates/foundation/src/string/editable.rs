//! A mutable string's text. An edit moves the shorter side, so it is O(1) at both ends.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use super::{Chars, StringBuilder};

/// Moving this many units costs no more than deciding not to.
const FEW: usize = 128;

#[derive(Default)]
pub struct Editable {
    builder: StringBuilder,
    /// How many units at the builder's start are spare room. It is at most the text's length and `FEW`.
    start: usize,
    /// Zero until it is asked for, and again after each edit.
    edition: AtomicU64,
    has_had_edition: AtomicBool,
}

impl Editable {
    #[inline]
    pub fn new(builder: StringBuilder) -> Self {
        Self {
            builder,
            start: 0,
            edition: AtomicU64::new(0),
            has_had_edition: AtomicBool::new(false),
        }
    }

    /// A number that no other text has had, and that this one keeps until it changes.
    pub fn edition(&self) -> u64 {
        static NEXT: AtomicU64 = AtomicU64::new(1);
        if self.edition.load(Relaxed) == 0 {
            self.edition.store(NEXT.fetch_add(1, Relaxed), Relaxed);
            self.has_had_edition.store(true, Relaxed);
        }
        self.edition.load(Relaxed)
    }

    pub fn has_left_an_edition(&self) -> bool {
        self.has_had_edition.load(Relaxed) && self.edition.load(Relaxed) == 0
    }

    #[inline(always)]
    pub fn chars(&self) -> Chars<'_> {
        let all = self.builder.chars();
        all.slice(self.start..all.len())
    }

    #[inline(always)]
    pub fn push(&mut self, chars: Chars) {
        *self.edition.get_mut() = 0;
        self.builder.push(chars);
    }

    #[inline]
    pub fn replace(&mut self, range: Range<usize>, chars: Chars) {
        *self.edition.get_mut() = 0;
        if self.chars().len() - range.end > range.start + FEW && chars.len() != range.len() {
            self.replace_by_moving_head(range, chars);
        } else {
            self.builder.replace(self.start + range.start..self.start + range.end, chars);
        }
        if self.start > self.chars().len() + FEW {
            self.set_room(0);
        }
    }

    fn replace_by_moving_head(&mut self, range: Range<usize>, chars: Chars) {
        if chars.len() > self.start + range.len() {
            self.set_room(chars.len() + self.chars().len() / 4);
        }
        let start = self.start + range.len() - chars.len();
        self.builder.copy_within(self.start..self.start + range.start, start);
        self.builder.overwrite(start + range.start, chars);
        self.start = start;
    }

    #[cold]
    fn set_room(&mut self, room: usize) {
        self.builder.replace(0..self.start, Chars::Ascii(&vec![0; room]));
        self.start = room;
    }
}
