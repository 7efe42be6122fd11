//! NSIndexPath.

use std::cell::OnceCell;
use std::hash::BuildHasher;

use super::failure::Method;
use crate::prelude::*;

#[class(extends = Object, state = OnceCell<Box<[usize]>>)]
pub struct NSIndexPath;

impl NSIndexPath {
    pub fn from_slice(indices: &[usize]) -> Owned<Self> {
        Self::create(OnceCell::from(Box::from(indices)))
    }

    pub fn as_slice(&self) -> &[usize] {
        self.state().get().map_or(&[], |indices| indices)
    }
}

#[methods(adopts(NSCopying))]
impl NSIndexPath {
    #[sel("+indexPathWithIndex:")]
    fn with_index(class: Class, index: usize) -> Owned<Self> {
        Self::init_with_index(alloc(class), index)
    }

    #[sel("+indexPathWithIndexes:length:")]
    fn with_indices(class: Class, indices: *const usize, length: usize) -> Owned<Self> {
        Self::init_with_indices(alloc(class), indices, length)
    }

    #[sel("initWithIndex:")]
    fn init_with_index(this: Owned<Self>, index: usize) -> Owned<Self> {
        Self::init_with_indices(this, &raw const index, 1)
    }

    #[sel("initWithIndexes:length:")]
    pub fn init_with_indices(
        this: Owned<Self>,
        indices: *const usize,
        length: usize,
    ) -> Owned<Self> {
        // SAFETY: the sender has that many.
        let index_at = |position| unsafe { indices.add(position).read() };
        this.state().get_or_init(|| (0..length).map(index_at).collect());
        this
    }

    #[sel("length")]
    fn length(&self) -> usize {
        self.as_slice().len()
    }

    #[sel("indexAtPosition:")]
    fn index_at(&self, position: usize) -> usize {
        self.as_slice().get(position).copied().unwrap_or(NOT_FOUND)
    }

    #[sel("getIndexes:range:")]
    fn get_indices(&self, buffer: *mut usize, range: NSRange) {
        let indices =
            &self.as_slice()[Method(self, "getIndexes:range:").range(range, self.as_slice().len())];
        // SAFETY: the sender has room for the range.
        unsafe { buffer.copy_from(indices.as_ptr(), indices.len()) }
    }

    #[sel("getIndexes:")]
    fn get_all_indices(&self, buffer: *mut usize) {
        self.get_indices(buffer, (0..self.length()).into());
    }

    #[sel("indexPathByAddingIndex:")]
    fn adding(&self, index: usize) -> Owned<Self> {
        Self::from_slice(&[self.as_slice(), &[index]].concat())
    }

    #[sel("indexPathByRemovingLastIndex")]
    fn removing_last(&self) -> Owned<Self> {
        Self::from_slice(self.as_slice().split_last().map_or(&[], |(_, rest)| rest))
    }

    #[sel("compare:")]
    fn compare(&self, other: &NSIndexPath) -> NSComparisonResult {
        self.as_slice().cmp(other.as_slice()).into()
    }

    #[sel("isEqual:")]
    fn is_equal(&self, other: Option<&Object>) -> bool {
        other
            .and_then(Object::downcast::<Self>)
            .is_some_and(|other| self.as_slice() == other.as_slice())
    }

    #[sel("hash")]
    fn hash(&self) -> usize {
        foldhash::fast::FixedState::default().hash_one(self.as_slice()) as usize
    }

    #[sel("copyWithZone:")]
    fn copy_with_zone(&self, _: Zone) -> Owned<Self> {
        self.retain()
    }

    #[sel("description")]
    fn description(&self) -> Owned<NSString> {
        let name = crate::base::description::class_and_address(self);
        let path: Vec<_> = self.as_slice().iter().map(usize::to_string).collect();
        ns_format!("{} {{length = {}, path = {}}}", *name, path.len(), path.join(" - "))
    }
}
