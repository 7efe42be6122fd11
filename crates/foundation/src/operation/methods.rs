//! NSOperation's methods.

use std::mem;
use std::sync::Arc;

use bridge::Weak;
use dispatch::Permits;

use super::{NSOperation, Phase, announcing};
use crate::collection::NSArray;
use crate::prelude::*;
use crate::thread::QualityOfService;

impl NSOperation {
    fn refuse_start(&self, reason: &str) -> ! {
        raise!(NSInvalidArgumentException, "*** -[{} start]: receiver is {reason}", self.class())
    }
}

#[methods]
impl NSOperation {
    #[sel("start")]
    pub fn start(&self) {
        let _alive = self.retain();
        let phase = self.lock().phase;
        match phase {
            Phase::Finished => return,
            Phase::Executing => self.refuse_start("already executing"),
            Phase::Waiting if !self.is_ready() => self.refuse_start("not yet ready to execute"),
            Phase::Waiting => {}
        }
        let keys = [ns!("isExecuting"), ns!("executing"), ns!("isFinished"), ns!("finished")];
        let is_skipped = self.is_cancelled();
        if !is_skipped {
            announcing(self, &keys[..2], || self.lock().phase = Phase::Executing);
            autorelease_pool(|| self.main());
        }
        announcing(self, if is_skipped { &keys[2..] } else { &keys }, || {
            self.lock().phase = Phase::Finished
        });
        if self.is_finished() {
            self.settle();
        }
    }

    #[sel("main")]
    fn main(&self) {}

    #[sel("cancel")]
    pub fn cancel(&self) {
        if !self.is_finished() && !self.lock().is_cancelled {
            let keys = [ns!("isCancelled"), ns!("cancelled"), ns!("isReady"), ns!("ready")];
            announcing(self, &keys, || self.lock().is_cancelled = true);
            self.offer_if_ready();
        }
    }

    #[sel("isCancelled")]
    pub fn is_cancelled(&self) -> bool {
        self.lock().is_cancelled
    }

    #[sel("isExecuting")]
    pub fn is_executing(&self) -> bool {
        self.lock().phase == Phase::Executing
    }

    #[sel("isFinished")]
    pub fn is_finished(&self) -> bool {
        self.lock().phase == Phase::Finished
    }

    #[sel("isReady")]
    pub fn is_ready(&self) -> bool {
        let state = self.lock();
        state.awaited_count == 0 || state.is_cancelled
    }

    #[sel("isConcurrent")]
    #[sel("isAsynchronous")]
    fn is_asynchronous(&self) -> bool {
        false
    }

    #[sel("addDependency:")]
    fn add_dependency(&self, other: Option<&Self>) {
        let Some(other) = other else { return };
        let address = other.id().address();
        if self.lock().dependencies.contains_key(&address) {
            return;
        }
        other.watch();
        let (own, kept) = (Weak::new(Some(self)), other.retain());
        announcing(self, &[ns!("dependencies")], || {
            self.change_readiness(|state| {
                state.added_count += 1;
                state.awaited_count += 1;
                state.dependencies.insert(address, (state.added_count, kept))
            })
        });
        let mut others = other.lock();
        if others.is_settled {
            drop(others);
            self.change_readiness(|state| state.awaited_count -= 1);
        } else {
            others.dependents.push(own);
        }
    }

    #[sel("removeDependency:")]
    fn remove_dependency(&self, other: Option<&Self>) {
        let Some(other) = other else { return };
        let own = other.lock().dependents.extract_if(.., |dependent| dependent.is(self)).count();
        announcing(self, &[ns!("dependencies")], || {
            self.change_readiness(|state| {
                state.awaited_count -= own;
                state.dependencies.remove(&other.id().address())
            })
        });
    }

    #[sel("dependencies")]
    fn dependencies(&self) -> Owned<NSArray> {
        let mut all: Vec<_> = self.lock().dependencies.values().cloned().collect();
        all.sort_by_key(|(place, _)| *place);
        NSArray::from_vec(all.into_iter().map(|(_, operation)| operation.into_type()).collect())
    }

    #[sel("queuePriority")]
    pub fn priority(&self) -> isize {
        self.lock().priority
    }

    /// A value between the named ones moves towards the normal one.
    #[sel("setQueuePriority:")]
    fn set_priority(&self, priority: isize) {
        self.lock().priority = priority.clamp(-8, 8) / 4 * 4;
        self.offer_if_ready();
    }

    #[sel("completionBlock")]
    fn completion(&self) -> Option<Owned<Block<()>>> {
        self.lock().completion.clone()
    }

    #[sel("setCompletionBlock:")]
    fn set_completion(&self, block: Option<&Block<()>>) {
        let block = block.map(Block::retain);
        let _old = mem::replace(&mut self.lock().completion, block);
        self.watch();
    }

    #[sel("waitUntilFinished")]
    pub fn wait_until_finished(&self) {
        self.watch();
        let mut state = self.lock();
        if !state.is_settled {
            let settled = Arc::new(Permits::new());
            state.waiters.push(settled.clone());
            drop(state);
            settled.take();
        }
    }

    #[sel("qualityOfService")]
    fn quality(&self) -> QualityOfService {
        self.lock().quality
    }

    #[sel("setQualityOfService:")]
    fn set_quality(&self, quality: QualityOfService) {
        self.lock().quality = quality;
    }

    #[sel("name")]
    fn name(&self) -> Option<Owned<NSString>> {
        self.lock().name.clone()
    }

    #[sel("setName:")]
    fn set_name(&self, name: Option<&NSString>) {
        let name = name.map(NSString::copied);
        let _old = mem::replace(&mut self.lock().name, name);
    }
}
