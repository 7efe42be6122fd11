//! Ports. They carry no messages, and serve to keep a loop from being empty.

use std::sync::OnceLock;

use super::NSRunLoop;
use super::member::Source;
use crate::notification::NSNotificationCenter;
use crate::prelude::*;

constants!(NSPortDidBecomeInvalidNotification);

/// The state is a source that is never signalled.
#[class(extends = Object, state = OnceLock<Owned<Source>>)]
pub struct NSPort;

#[class(extends = NSPort)]
pub struct NSMachPort;

impl NSPort {
    fn source(&self) -> &Source {
        self.state().get_or_init(|| Source::new(0, |_| {}))
    }
}

#[methods(adopts(NSCopying))]
impl NSPort {
    #[sel("+port")]
    fn port(class: Class) -> Option<Owned<Object>> {
        Object::init(alloc(if class == Self::CLASS { NSMachPort::CLASS } else { class }))
    }

    #[sel("copyWithZone:")]
    fn copy_with_zone(&self, _: Zone) -> Owned<Self> {
        self.retain()
    }

    #[sel("isValid")]
    fn is_valid(&self) -> bool {
        self.source().is_valid()
    }

    #[sel("invalidate")]
    fn invalidate(&self) {
        if self.is_valid() {
            self.source().invalidate();
            NSNotificationCenter::shared().post_name(
                NSPortDidBecomeInvalidNotification,
                Some(self),
                None,
            );
        }
    }

    #[sel("scheduleInRunLoop:forMode:")]
    pub(super) fn schedule(&self, run_loop: &NSRunLoop, mode: &NSString) {
        self.source().join(run_loop, mode);
    }

    #[sel("removeFromRunLoop:forMode:")]
    pub(super) fn remove(&self, run_loop: &NSRunLoop, mode: &NSString) {
        self.source().leave(run_loop, mode);
    }
}
