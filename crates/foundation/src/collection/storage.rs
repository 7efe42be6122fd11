//! The cell that holds a collection's contents, and how those are released.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::mem::{ManuallyDrop, take};
use std::ops::Deref;

use crate::prelude::Shared;

/// Contents, and a count of the changes to them, which for-in watches.
#[derive(Default)]
#[repr(C)]
pub struct Storage<T: Default + 'static> {
    contents: Shared<T>,
    mutations: Cell<usize>,
}

impl<T: Default> Storage<T> {
    #[inline]
    pub const fn new(contents: T) -> Self {
        Self { contents: Shared::new(contents), mutations: Cell::new(0) }
    }

    /// `change` must neither message nor release anything: it returns what it takes out.
    #[inline(always)]
    pub fn edit<R>(&self, change: impl FnOnce(&mut T) -> R) -> R {
        let mut contents = self.contents.write();
        self.mutations.set(self.mutations.get().wrapping_add(1));
        change(&mut contents)
    }

    pub fn set(&self, contents: T) {
        drop(self.edit(|old| std::mem::replace(old, contents)));
    }

    #[inline(always)]
    pub fn mutations(&self) -> &Cell<usize> {
        &self.mutations
    }
}

impl<T: Default> Deref for Storage<T> {
    type Target = Shared<T>;

    #[inline(always)]
    fn deref(&self) -> &Shared<T> {
        &self.contents
    }
}

impl<T: Default> Drop for Storage<T> {
    #[inline]
    fn drop(&mut self) {
        release_nested(self.contents.replace(T::default()));
    }
}

/// How many collections may be deallocating inside one another on a thread's stack.
const MAX_DEPTH: usize = 256;

struct Teardown {
    depth: Cell<usize>,
    /// Empty whenever `depth` is zero, so it needs no destructor.
    postponed: ManuallyDrop<RefCell<Vec<Box<dyn Any>>>>,
}

thread_local! {
    static TEARDOWN: Teardown = const {
        Teardown { depth: Cell::new(0), postponed: ManuallyDrop::new(RefCell::new(Vec::new())) }
    };
}

/// One collection's turn on the stack. The outermost releases what was postponed.
struct Level<'a>(&'a Teardown);

impl Drop for Level<'_> {
    #[inline]
    fn drop(&mut self) {
        let Teardown { depth, postponed } = self.0;
        while depth.get() == 1 && !postponed.borrow().is_empty() {
            let batch = take(&mut *postponed.borrow_mut());
            drop(batch);
        }
        depth.set(depth.get() - 1);
    }
}

/// Drops the contents of a dying collection, in bounded stack however deeply collections nest.
#[inline]
pub fn release_nested<T: 'static>(contents: T) {
    TEARDOWN.with(|teardown| {
        if teardown.depth.get() == MAX_DEPTH {
            return teardown.postponed.borrow_mut().push(Box::new(contents));
        }
        teardown.depth.set(teardown.depth.get() + 1);
        let _level = Level(teardown);
        drop(contents);
    });
}
