//! `+initialize`: once per class, superclass first.
//!
//! The initializing thread may message the class; any other sleeps until it is done. A subclass
//! that is initialized from inside its superclass's `+initialize` stays closed until that one ends.

use std::sync::atomic::Ordering::AcqRel;

use sys::futex;

use super::{Class, state};
use crate::diagnostics::breakpoint;
use crate::registry::{self, Registry};
use crate::{fatal, fork, inform, report, sel, send};

impl Class {
    /// Returns once this thread may message the pair that this class belongs to.
    #[inline(always)]
    pub fn initialize(self) {
        if !self.has(state::INITIALIZED) {
            initialize_lineage(self);
        }
    }
}

#[cold]
fn initialize_lineage(class: Class) {
    let lineage = class.class_of_pair().checked_lineage(&registry::lock());
    let waiting: Vec<_> = lineage.take_while(|class| !class.has(state::INITIALIZED)).collect();
    for class in waiting.into_iter().rev() {
        if claim(class) {
            run(class);
        }
    }
}

/// Says whether it falls to this thread to initialize `class`, after waiting for any other.
fn claim(class: Class) -> bool {
    loop {
        let mut registry = registry::lock();
        let initializer = &mut class.members_mut(&mut registry).initializer;
        if class.has(state::INITIALIZED) || *initializer == sys::thread_id() {
            return false;
        }
        if *initializer == 0 || fork::initialize_is_unsafe() {
            *initializer = sys::thread_id();
            return true;
        }
        let flags = &class.data().state;
        let seen = flags.fetch_or(state::HAS_WAITERS, AcqRel) | state::HAS_WAITERS;
        drop(registry);
        futex::wait(flags, seen);
    }
}

fn run(class: Class) {
    /// The class counts as initialized even if `+initialize` throws.
    struct Finish(Class);

    impl Drop for Finish {
        fn drop(&mut self) {
            registry::lock().finish_initializing(self.0);
        }
    }

    let _finish = Finish(class);
    let found = registry::lock().find_method(class.meta(), sel!(c"initialize"));
    let Some((owner, _)) = found else { return };
    if fork::initialize_is_unsafe() {
        if owner.class_of_pair().superclass().is_some() {
            refuse_after_fork(class);
        }
        return;
    }
    let thread = sys::thread_id();
    report!(
        PrintInitializeMethods,
        "INITIALIZE: thread {thread:#x}: calling +[{class} initialize]"
    );
    // SAFETY: `+initialize` takes and returns nothing.
    unsafe { send::message::<()>(class.as_object(), sel!(c"initialize")) };
    report!(
        PrintInitializeMethods,
        "INITIALIZE: thread {thread:#x}: finished +[{class} initialize]"
    );
}

breakpoint!(objc_initializeAfterForkError);

fn refuse_after_fork(class: Class) -> ! {
    let problem = "may have been in progress in another thread when fork() was called.";
    inform!("+[{class} initialize] {problem}");
    objc_initializeAfterForkError();
    fatal!(
        "+[{class} initialize] {problem} We cannot safely call it or ignore it in the fork() child \
         process. Crashing instead. Set a breakpoint on objc_initializeAfterForkError to debug."
    );
}

impl Registry {
    fn finish_initializing(&mut self, class: Class) {
        if class.superclass().is_some_and(|superclass| !superclass.has(state::INITIALIZED)) {
            return class.set(state::AWAITS_SUPERCLASS);
        }
        let mut ready = vec![class];
        while let Some(class) = ready.pop() {
            self.mark_initialized(class.meta());
            self.mark_initialized(class);
            let subclasses = class.members(self).subclasses.iter();
            ready.extend(subclasses.filter(|subclass| subclass.has(state::AWAITS_SUPERCLASS)));
        }
    }

    pub(super) fn mark_initialized(&mut self, class: Class) {
        let flags = &class.data().state;
        if flags.fetch_or(state::INITIALIZED, AcqRel) & state::HAS_WAITERS != 0 {
            futex::wake_all(flags);
        }
        self.publish_shortcuts(class);
    }
}
