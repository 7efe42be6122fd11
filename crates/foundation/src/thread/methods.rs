//! NSThread's methods.

use std::ffi::c_void;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use dispatch::{Deadline, Permits};

use super::{HAS_STARTED_ANY, NSThread, Phase, QualityOfService};
use crate::base::backtrace;
use crate::collection::{NSArray, NSMutableDictionary};
use crate::date::NSDate;
use crate::prelude::*;
use crate::run_loop::{Message, deadline_of};
use crate::value::NSNumber;

/// What a Mac reports. A thread that sets none gets the C library's default, which is larger.
const DEFAULT_STACK_SIZE: usize = 512 << 10;

fn sleep_until(deadline: Deadline) {
    Permits::new().take_until(deadline);
}

impl NSThread {
    fn with_body(this: Owned<Self>, body: impl FnOnce() + Send + 'static) -> Option<Owned<Self>> {
        let this: Owned<Self> = Object::init(this.into_type())?.into_type();
        this.state().details.lock().body = Some(Box::new(body));
        Some(this)
    }

    fn phase(&self) -> Phase {
        self.state().details.lock().phase
    }
}

#[methods]
impl NSThread {
    #[sel("+currentThread")]
    pub fn current() -> &'static Self {
        Self::this()
    }

    #[sel("+mainThread")]
    fn main_thread() -> &'static Self {
        Self::of_main()
    }

    #[sel("+isMainThread")]
    fn is_on_main_thread() -> bool {
        dispatch::thread::is_main()
    }

    #[sel("isMainThread")]
    fn is_main_thread(&self) -> bool {
        self.state().is_main
    }

    #[sel("+isMultiThreaded")]
    fn is_multi_threaded() -> bool {
        HAS_STARTED_ANY.load(Relaxed)
    }

    #[sel("initWithTarget:selector:object:")]
    fn init_with_target(
        this: Owned<Self>,
        target: &Object,
        selector: Sel,
        argument: Option<&Object>,
    ) -> Option<Owned<Self>> {
        if !target.responds_to(Some(selector)) {
            raise!(
                NSInvalidArgumentException,
                "*** -[NSThread initWithTarget:selector:object:]: target does not implement selector (*** {}[{} {selector}])",
                target.isa().sign(),
                target.class()
            );
        }
        let message = Message::new(target, selector, argument);
        Self::with_body(this, move || message.send())
    }

    #[sel("initWithBlock:")]
    fn init_with_block(this: Owned<Self>, block: &Block<()>) -> Option<Owned<Self>> {
        let block = block.retain();
        Self::with_body(this, move || block.call())
    }

    #[sel("+detachNewThreadSelector:toTarget:withObject:")]
    pub(crate) fn detach_message(
        class: Class,
        selector: Sel,
        target: &Object,
        argument: Option<&Object>,
    ) {
        Self::init_with_target(alloc(class), target, selector, argument)
            .inspect(|thread| thread.start());
    }

    #[sel("+detachNewThreadWithBlock:")]
    fn detach_block(class: Class, block: &Block<()>) {
        Self::init_with_block(alloc(class), block).inspect(|thread| thread.start());
    }

    #[sel("start")]
    fn start(&self) {
        self.launch();
    }

    #[sel("main")]
    pub(super) fn main(&self) {
        let body = self.state().details.lock().body.take();
        if let Some(body) = body {
            body();
        }
    }

    #[sel("+exit")]
    fn exit() {
        unsafe extern "C-unwind" {
            fn pthread_exit(result: *mut c_void) -> !;
        }
        // SAFETY: our frames may all be unwound.
        unsafe { pthread_exit(std::ptr::null_mut()) }
    }

    #[sel("cancel")]
    fn cancel(&self) {
        self.state().is_cancelled.store(true, Release);
    }

    #[sel("isCancelled")]
    pub(super) fn is_cancelled(&self) -> bool {
        self.state().is_cancelled.load(Acquire)
    }

    #[sel("isExecuting")]
    fn is_executing(&self) -> bool {
        self.phase() == Phase::Executing
    }

    #[sel("isFinished")]
    fn is_finished(&self) -> bool {
        self.phase() == Phase::Finished
    }

    #[sel("+sleepForTimeInterval:")]
    fn sleep_for(seconds: f64) {
        sleep_until(Deadline::now().plus_seconds(seconds));
    }

    #[sel("+sleepUntilDate:")]
    fn sleep_until_date(date: Option<&NSDate>) {
        sleep_until(deadline_of(date));
    }

    #[sel("threadDictionary")]
    pub fn dictionary(&self) -> &NSMutableDictionary {
        self.state().dictionary.get_or_init(|| NSMutableDictionary::from_pairs([]))
    }

    #[sel("name")]
    fn name(&self) -> Owned<NSString> {
        self.state().details.lock().name.clone().unwrap_or_else(|| ns!("").retain())
    }

    #[sel("setName:")]
    fn set_name(&self, name: Option<&NSString>) {
        let name = name.map(NSString::copied);
        let _old = std::mem::replace(&mut self.state().details.lock().name, name);
        self.publish_name();
    }

    #[sel("stackSize")]
    fn stack_size(&self) -> usize {
        self.state().details.lock().stack_size.unwrap_or(DEFAULT_STACK_SIZE)
    }

    #[sel("setStackSize:")]
    fn set_stack_size(&self, size: usize) {
        self.state().details.lock().stack_size = Some(size.min(1 << 30));
    }

    #[sel("threadPriority")]
    fn priority(&self) -> f64 {
        self.state().details.lock().priority.unwrap_or(0.5)
    }

    #[sel("setThreadPriority:")]
    fn set_priority(&self, priority: f64) {
        self.state().details.lock().priority = Some(priority.clamp(0.0, 1.0));
    }

    #[sel("+threadPriority")]
    fn current_priority() -> f64 {
        Self::this().priority()
    }

    #[sel("+setThreadPriority:")]
    fn set_current_priority(priority: f64) -> bool {
        Self::this().set_priority(priority);
        true
    }

    #[sel("qualityOfService")]
    fn quality(&self) -> QualityOfService {
        self.state().details.lock().quality
    }

    #[sel("setQualityOfService:")]
    fn set_quality(&self, quality: QualityOfService) {
        self.state().details.lock().quality = quality;
    }

    #[sel("+callStackReturnAddresses")]
    fn return_addresses() -> Owned<NSArray> {
        let addresses = callers_of(sel!(c"callStackReturnAddresses")).into_iter();
        NSArray::from_vec(
            addresses.map(|address| NSNumber::from_u64(address as u64).into_type()).collect(),
        )
    }

    #[sel("+callStackSymbols")]
    fn call_stack_symbols() -> Owned<NSArray> {
        let lines = backtrace::symbols(&callers_of(sel!(c"callStackSymbols")));
        NSArray::from_vec(lines.iter().map(|line| NSString::from_str(line).into_type()).collect())
    }

    #[sel("description")]
    fn description(&self) -> Owned<NSString> {
        static NEXT_NUMBER: AtomicUsize = AtomicUsize::new(2);
        let mut details = self.state().details.lock();
        let number = *details.number.get_or_insert_with(|| NEXT_NUMBER.fetch_add(1, Relaxed));
        let name = details.name.clone();
        drop(details);
        let name = name.as_deref().unwrap_or(ns!("(null)"));
        ns_format!("<{}: {:p}>{{number = {number}, name = {name}}}", self.class(), self.id())
    }
}

/// The return addresses outside one of NSThread's class methods, its sender's first.
fn callers_of(selector: Sel) -> Vec<usize> {
    let method =
        Object::from_class(NSThread::CLASS).method_for(Some(selector)).map(|imp| imp as usize);
    let mut addresses = runtime::unwind::return_addresses();
    let own = addresses.iter().position(|&address| backtrace::function_start(address) == method);
    addresses.split_off(own.map_or(0, |index| index + 1))
}
