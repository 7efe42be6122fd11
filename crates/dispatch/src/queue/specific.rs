//! The values that users attach to a queue.

use super::Queue;
use crate::object::UserData;
use crate::work::{Context, Function};

/// Each value's destructor is called, on a worker, when its entry is dropped.
#[derive(Default)]
pub(super) struct Specifics(Vec<(Context, UserData)>);

impl Specifics {
    pub const NONE: Self = Self(Vec::new());
}

impl Queue {
    pub(crate) fn set_specific(&self, key: Context, context: Context, finalizer: Function) {
        let entries = &mut self.state().specifics.lock().0;
        entries.retain(|entry| entry.0 != key);
        if context != Context::NULL {
            entries.push((key, UserData { context, finalizer }));
        }
    }

    pub(crate) fn specific(&self, key: Context) -> Option<Context> {
        let entries = &self.state().specifics.lock().0;
        entries.iter().find(|entry| entry.0 == key).map(|entry| entry.1.context)
    }

    /// This queue's value, or that of the nearest below it that has one.
    pub(crate) fn inherited_specific(&self, key: Context) -> Option<Context> {
        self.find_down(&mut |queue| queue.specific(key))
    }
}
