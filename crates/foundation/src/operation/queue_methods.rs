//! NSOperationQueue's methods.

use std::mem;

use dispatch::Queue;

use super::subclasses::NSBlockOperation;
use super::{NSOperation, NSOperationQueue, announcing};
use crate::collection::NSArray;
use crate::prelude::*;
use crate::thread::QualityOfService;

fn operation_of(block: &Block<()>) -> Owned<NSBlockOperation> {
    NSBlockOperation::with_block(NSBlockOperation::CLASS, block)
}

#[methods]
impl NSOperationQueue {
    #[sel("+mainQueue")]
    fn main_queue() -> &'static Self {
        Self::of_main_thread()
    }

    #[sel("+currentQueue")]
    fn current_queue() -> Option<Id> {
        Self::of_this_thread()
    }

    #[sel("addOperation:")]
    pub fn add(&self, operation: Option<&NSOperation>) {
        if let Some(operation) = operation {
            self.enqueue(operation, false);
        }
    }

    #[sel("addOperations:waitUntilFinished:")]
    fn add_all(&self, operations: Option<&NSArray>, waits: bool) {
        let operations = operations.map(NSArray::to_vec).unwrap_or_default();
        let operations: Vec<&NSOperation> =
            operations.iter().map(|operation| operation.cast()).collect();
        operations.iter().for_each(|operation| self.enqueue(operation, false));
        if waits {
            operations.iter().for_each(|operation| operation.wait_until_finished());
        }
    }

    #[sel("addOperationWithBlock:")]
    fn add_block(&self, block: &Block<()>) {
        self.add(Some(&operation_of(block)));
    }

    #[sel("addBarrierBlock:")]
    fn add_barrier(&self, block: &Block<()>) {
        self.enqueue(&operation_of(block), true);
    }

    #[sel("operations")]
    fn operations(&self) -> Owned<NSArray> {
        let operations = self.lock().schedule.operations();
        NSArray::from_vec(operations.into_iter().map(Owned::into_type).collect())
    }

    #[sel("operationCount")]
    fn count(&self) -> usize {
        self.lock().schedule.len()
    }

    #[sel("cancelAllOperations")]
    fn cancel_all(&self) {
        let operations = self.lock().schedule.operations();
        operations.iter().for_each(|operation| operation.cancel());
    }

    #[sel("waitUntilAllOperationsAreFinished")]
    fn wait_for_all(&self) {
        let newest = || self.lock().schedule.newest();
        std::iter::from_fn(newest).for_each(|operation| operation.wait_until_finished());
    }

    #[sel("maxConcurrentOperationCount")]
    fn width(&self) -> isize {
        self.lock().width.map_or(-1, |width| width as isize)
    }

    #[sel("setMaxConcurrentOperationCount:")]
    fn set_width(&self, width: isize) {
        if width < -1 {
            raise!(
                NSInvalidArgumentException,
                "*** -[NSOperationQueue setMaxConcurrentOperationCount:]: count cannot be negative"
            );
        }
        self.change(|state| {
            state.width = if state.is_main { state.width } else { width.try_into().ok() }
        });
    }

    #[sel("isSuspended")]
    fn is_suspended(&self) -> bool {
        self.lock().is_suspended
    }

    /// Observers of `suspended` hear of it as of any setter.
    #[sel("setSuspended:")]
    fn set_suspended(&self, is_suspended: bool) {
        announcing(self, &[ns!("isSuspended")], || {
            self.change(|state| state.is_suspended = is_suspended && !state.is_main);
        });
    }

    #[sel("name")]
    fn name(&self) -> Owned<NSString> {
        let name = self.lock().name.clone();
        name.unwrap_or_else(|| ns_format!("NSOperationQueue {:p}", self.id()))
    }

    #[sel("setName:")]
    fn set_name(&self, name: Option<&NSString>) {
        let name = name.map(NSString::copied);
        let _old = mem::replace(&mut self.lock().name, name);
    }

    #[sel("qualityOfService")]
    fn quality(&self) -> QualityOfService {
        self.lock().quality
    }

    #[sel("setQualityOfService:")]
    fn set_quality(&self, quality: QualityOfService) {
        self.lock().quality = quality;
    }

    #[sel("underlyingQueue")]
    fn underlying(&self) -> Option<Owned<Queue>> {
        self.lock().underlying.clone()
    }

    #[sel("setUnderlyingQueue:")]
    fn set_underlying(&self, queue: Option<&Queue>) {
        if self.count() > 0 {
            raise!(
                NSInvalidArgumentException,
                "*** -[NSOperationQueue setUnderlyingQueue:]: operation queue must be empty in order to change underlying dispatch queue"
            );
        }
        if !self.lock().is_main {
            let _old = mem::replace(&mut self.lock().underlying, queue.map(Queue::retain));
        }
    }

    #[sel("description")]
    fn description(&self) -> Owned<NSString> {
        ns_format!("<{}: {:p}>{{name = '{}'}}", self.class(), self.id(), *self.name())
    }
}
