//! What a dispatch queue says of itself.

use dispatch::Queue;

use crate::prelude::*;

#[methods("OS_dispatch_queue")]
impl QueueDescription for Queue {
    #[sel("description")]
    fn queue_description(&self) -> Owned<NSString> {
        ns_format!("<{}: {}>", self.class(), self.label().to_string_lossy())
    }
}
