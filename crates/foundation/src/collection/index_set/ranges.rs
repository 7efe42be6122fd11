//! A set of indices, as ranges that neither overlap nor touch.
//!
//! They lie in order in chunks, so that a change in the middle moves only a few. No chunk is empty.

use std::ops::Range;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

const MAX_CHUNK: usize = 128;

/// A chunk's number, and an offset in it. Past the last range, it is the number of chunks and zero.
type Place = (usize, usize);

#[derive(Default)]
pub struct Ranges {
    chunks: Vec<Vec<Range<usize>>>,
    count: usize,
    /// The place that was last found, beside which a walk through the set will search next.
    recent: AtomicUsize,
}

impl Clone for Ranges {
    fn clone(&self) -> Self {
        Self { chunks: self.chunks.clone(), count: self.count, recent: AtomicUsize::new(0) }
    }
}

impl PartialEq for Ranges {
    fn eq(&self, other: &Self) -> bool {
        self.count == other.count && self.chunks.iter().flatten().eq(other.chunks.iter().flatten())
    }
}

impl Ranges {
    pub fn count(&self) -> usize {
        self.count
    }

    #[inline(always)]
    fn get(&self, (chunk, offset): Place) -> Option<&Range<usize>> {
        self.chunks.get(chunk)?.get(offset)
    }

    #[inline(always)]
    fn before(&self, (chunk, offset): Place) -> Option<&Range<usize>> {
        match offset.checked_sub(1) {
            Some(offset) => self.get((chunk, offset)),
            None => self.chunks.get(chunk.checked_sub(1)?)?.last(),
        }
    }

    /// The first range that ends after `index`.
    #[inline(always)]
    fn locate(&self, index: usize) -> Place {
        let is_before = |range: &Range<usize>| range.end <= index;
        if self.get((0, 0)).is_none_or(|first| !is_before(first)) {
            return (0, 0);
        }
        if self.last().is_none_or(|last| last < index) {
            return (self.chunks.len(), 0);
        }
        let recent = self.recent.load(Relaxed);
        let (chunk, start) = (recent / MAX_CHUNK, (recent % MAX_CHUNK).saturating_sub(2));
        let near = || {
            let [first, second, third, last] =
                self.chunks.get(chunk)?.get(start..)?.first_chunk()?;
            let offset = start + 1 + usize::from(is_before(second)) + usize::from(is_before(third));
            (is_before(first) & !is_before(last)).then_some((chunk, offset))
        };
        let place = near().unwrap_or_else(|| {
            let chunk = self.chunks.partition_point(|chunk| chunk.last().is_some_and(is_before));
            (chunk, self.chunks.get(chunk).map_or(0, |chunk| chunk.partition_point(is_before)))
        });
        self.recent.store(place.0 * MAX_CHUNK + place.1, Relaxed);
        place
    }

    #[inline(always)]
    pub fn first(&self) -> Option<usize> {
        Some(self.get((0, 0))?.start)
    }

    #[inline(always)]
    pub fn last(&self) -> Option<usize> {
        Some(self.chunks.last()?.last()?.end - 1)
    }

    /// The first index from `index` on.
    #[inline]
    pub fn first_from(&self, index: usize) -> Option<usize> {
        Some(self.get(self.locate(index))?.start.max(index))
    }

    /// The last index under `index`.
    #[inline]
    pub fn last_under(&self, index: usize) -> Option<usize> {
        let place = self.locate(index);
        let range = self.get(place).filter(|range| range.start < index).or(self.before(place))?;
        Some(range.end.min(index) - 1)
    }

    /// The parts that lie within `bounds`, in order.
    #[inline]
    pub fn within(&self, bounds: Range<usize>) -> impl Iterator<Item = Range<usize>> {
        let (chunk, offset) = self.locate(bounds.start);
        (self.chunks[chunk..].iter().flatten().skip(offset))
            .map(move |range| range.start.max(bounds.start)..range.end.min(bounds.end))
            .take_while(|part| !part.is_empty())
    }

    /// At least as many as there are ranges within `bounds`.
    pub fn most_within(&self, bounds: &Range<usize>) -> usize {
        let [first, last] = [bounds.start, bounds.end].map(|index| self.locate(index).0);
        self.chunks.iter().take(last + 1).skip(first).map(Vec::len).sum()
    }

    #[inline]
    pub fn insert(&mut self, range: Range<usize>) {
        match self.chunks.last_mut().and_then(|chunk| chunk.last_mut()) {
            _ if range.is_empty() => {}
            Some(last) if last.end == range.start => {
                (last.end, self.count) = (range.end, self.count + range.len());
            }
            Some(last) if last.end > range.start => self.merge(range),
            _ => self.put((self.chunks.len(), 0), range),
        }
    }

    fn merge(&mut self, mut range: Range<usize>) {
        let mut place = self.locate(range.start.saturating_sub(1));
        while self.get(place).is_some_and(|next| next.start <= range.end) {
            let touching = self.take(&mut place);
            range = range.start.min(touching.start)..range.end.max(touching.end);
        }
        self.put(place, range);
    }

    #[inline]
    pub fn remove(&mut self, range: Range<usize>) {
        if !range.is_empty() {
            self.cut(range);
        }
    }

    fn cut(&mut self, range: Range<usize>) {
        let (mut place, mut whole) = (self.locate(range.start), range.clone());
        while self.get(place).is_some_and(|next| next.start < range.end) {
            let cut = self.take(&mut place);
            whole = whole.start.min(cut.start)..whole.end.max(cut.end);
        }
        self.insert(whole.start..range.start);
        self.insert(range.end..whole.end);
    }

    /// Moves the indices from `start` on. None may go out of range, or pass one that stays.
    pub fn shift(&mut self, start: usize, distance: isize) {
        let shifted = |range: &Range<usize>| {
            range.start.wrapping_add_signed(distance)..range.end.wrapping_add_signed(distance)
        };
        let mut place = self.locate(start);
        let Some(first) = self.get(place).cloned() else { return };
        let stays_apart = first.start >= start
            && self.before(place).is_none_or(|before| before.end < shifted(&first).start);
        if !stays_apart {
            self.take(&mut place);
        }
        for chunk in &mut self.chunks[place.0..] {
            chunk[std::mem::take(&mut place.1)..]
                .iter_mut()
                .for_each(|range| *range = shifted(range));
        }
        if !stays_apart {
            self.insert(first.start..start);
            self.insert(shifted(&(first.start.max(start)..first.end)));
        }
    }

    /// Leaves `place` at the next range.
    fn take(&mut self, place: &mut Place) -> Range<usize> {
        let chunk = &mut self.chunks[place.0];
        let range = chunk.remove(place.1);
        if chunk.is_empty() {
            self.chunks.remove(place.0);
        } else if place.1 == chunk.len() {
            *place = (place.0 + 1, 0);
        }
        self.count -= range.len();
        range
    }

    #[inline]
    fn put(&mut self, (mut number, mut offset): Place, range: Range<usize>) {
        self.count += range.len();
        if number == self.chunks.len() {
            let Some(last) = self.chunks.last().filter(|last| last.len() < MAX_CHUNK) else {
                return self.chunks.push(vec![range]);
            };
            (number, offset) = (number - 1, last.len());
        }
        let chunk = &mut self.chunks[number];
        chunk.insert(offset, range);
        if chunk.len() > MAX_CHUNK {
            let half = chunk.split_off(MAX_CHUNK / 2);
            self.chunks.insert(number + 1, half);
        }
    }
}
