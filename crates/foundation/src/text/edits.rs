//! The code points that have been added to a set or removed from it one range at a time.

use std::ops::Range;

const WIDTH: u32 = u64::BITS;

/// A bit for each of some code points that follow one another.
#[derive(Clone, Copy, Default)]
struct Word {
    edited: u64,
    members: u64,
}

/// It reaches past the highest point that has been edited.
#[derive(Clone, Default)]
pub struct Edits(Vec<Word>);

impl Edits {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether the point is a member, if it has been edited.
    #[inline]
    pub fn get(&self, point: u32) -> Option<bool> {
        let (word, bit) = (self.0.get((point / WIDTH) as usize)?, 1 << (point % WIDTH));
        (word.edited & bit != 0).then_some(word.members & bit != 0)
    }

    /// It grows in large steps, as points often come in order.
    #[cold]
    fn reach(&mut self, index: usize) {
        self.0.resize((index + 1).next_multiple_of(256), Word::default());
    }

    /// The range is not empty.
    #[inline(always)]
    pub fn set(&mut self, range: Range<u32>, is_member: bool) {
        let [first, last] = [range.start, range.end - 1].map(|point| (point / WIDTH) as usize);
        if last >= self.0.len() {
            self.reach(last);
        }
        let mut edit = |index: usize, bits: u64| {
            let Word { edited, members } = &mut self.0[index];
            *edited |= bits;
            *members = if is_member { *members | bits } else { *members & !bits };
        };
        let mut bits = u64::MAX << (range.start % WIDTH);
        for index in first..last {
            edit(index, std::mem::replace(&mut bits, u64::MAX));
        }
        edit(last, bits & u64::MAX >> (range.end.wrapping_neg() % WIDTH));
    }

    /// In order, the points for which [`Self::get`] differs from the point before.
    pub fn edges(&self) -> impl Iterator<Item = u32> {
        let none = || [Word::default()].into_iter();
        let words = || self.0.iter().copied();
        let pairs = none().chain(words()).zip(words().chain(none()));
        pairs.zip(0..).flat_map(|((before, word), index)| {
            let changes = |before: u64, bits: u64| bits ^ (bits << 1 | before >> (WIDTH - 1));
            let edges = changes(before.edited, word.edited) | changes(before.members, word.members);
            std::iter::successors(Some(edges), |rest| Some(rest & rest.wrapping_sub(1)))
                .take_while(|&rest| rest != 0)
                .map(move |rest| index * WIDTH + rest.trailing_zeros())
        })
    }
}
