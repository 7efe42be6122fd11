//! NSThread, and the locks.
//!
//! A thread gets its object when it first needs one, and holds it until it ends.

mod condition;
mod locks;
mod methods;
mod queue_description;

use std::cell::Cell;
use std::ffi::c_void;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{LazyLock, OnceLock};

use dispatch::Qos;
use sys::Mutex;

use crate::collection::NSMutableDictionary;
use crate::notification::NSNotificationCenter;
use crate::prelude::*;
use crate::run_loop::NSRunLoop;

constants!(NSWillBecomeMultiThreadedNotification, NSThreadWillExitNotification);

/// An `NSQualityOfService`.
#[derive(Clone, Copy, PartialEq)]
#[repr(transparent)]
pub(crate) struct QualityOfService(isize);

bridge::plain_values!(QualityOfService => "q");

impl Default for QualityOfService {
    fn default() -> Self {
        Self(-1)
    }
}

impl QualityOfService {
    pub const USER_INTERACTIVE: Self = Self(Qos::USER_INTERACTIVE.0 as isize);

    pub fn class(self) -> Option<Qos> {
        self.0.try_into().ok().map(Qos)
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Phase {
    #[default]
    New,
    Executing,
    Finished,
}

#[derive(Default)]
struct Details {
    phase: Phase,
    body: Option<Box<dyn FnOnce() + Send>>,
    name: Option<Owned<NSString>>,
    /// Given out when the thread is first described.
    number: Option<usize>,
    stack_size: Option<usize>,
    priority: Option<f64>,
    quality: QualityOfService,
}

#[derive(Default)]
pub struct State {
    is_main: bool,
    is_cancelled: AtomicBool,
    details: Mutex<Details>,
    dictionary: OnceLock<Owned<NSMutableDictionary>>,
    run_loop: OnceLock<Owned<NSRunLoop>>,
}

#[class(extends = Object, state = State)]
pub struct NSThread;

thread_local! {
    static THIS: Cell<Option<&'static NSThread>> = const { Cell::new(None) };
}

static HAS_STARTED_ANY: AtomicBool = AtomicBool::new(false);

impl NSThread {
    fn already_running(is_main: bool) -> Owned<Self> {
        let quality =
            if is_main { QualityOfService::USER_INTERACTIVE } else { QualityOfService::default() };
        let details = Details {
            phase: Phase::Executing,
            name: is_main.then(|| ns!("main").retain()),
            number: is_main.then_some(1),
            quality,
            ..Details::default()
        };
        Self::create(State { is_main, details: Mutex::new(details), ..State::default() })
    }

    pub(crate) fn of_main() -> &'static Self {
        static MAIN: OnceLock<Owned<NSThread>> = OnceLock::new();
        MAIN.get_or_init(|| Self::already_running(true))
    }

    /// The calling thread's object, which lasts as long as the thread.
    #[inline]
    pub(crate) fn this<'a>() -> &'a Self {
        if dispatch::thread::is_main() {
            return Self::of_main();
        }
        THIS.get().unwrap_or_else(|| Self::adopt(Self::already_running(false)))
    }

    /// Makes `thread` the calling thread's object.
    fn adopt<'a>(thread: Owned<Self>) -> &'a Self {
        extern "C" fn at_exit(_: *mut c_void) {
            let Some(thread) = THIS.get() else { return };
            autorelease_pool(|| thread.finish());
            THIS.set(None);
            // SAFETY: this is the reference that `adopt` kept.
            autorelease_pool(|| unsafe { thread.id().release() });
        }
        static EXIT_KEY: LazyLock<libc::pthread_key_t> = LazyLock::new(|| {
            let mut key = 0;
            // SAFETY: the destructor lives as long as the process.
            unsafe { libc::pthread_key_create(&mut key, Some(at_exit)) };
            key
        });
        let thread = thread.leak();
        THIS.set(Some(thread));
        // SAFETY: the key exists. Any value but null has its destructor called.
        unsafe { libc::pthread_setspecific(*EXIT_KEY, std::ptr::dangling()) };
        thread
    }

    pub(crate) fn run_loop(&self) -> &NSRunLoop {
        self.state().run_loop.get_or_init(|| NSRunLoop::new(self.state().is_main))
    }

    /// The object under `key` in the thread's dictionary, which `make` supplies if there is none.
    pub(crate) fn keep(
        &self,
        key: &NSString,
        make: impl FnOnce() -> Owned<Object>,
    ) -> Owned<Object> {
        let dictionary = self.dictionary();
        dictionary.object_for(Some(key)).map(Object::retain).unwrap_or_else(|| {
            let object = make();
            dictionary.set(&object, key);
            object
        })
    }

    fn launch(&self) {
        let mut details = self.state().details.lock();
        if details.phase != Phase::New {
            drop(details);
            raise!(
                NSInvalidArgumentException,
                "*** -[{} start]: attempt to start the thread again",
                self.class()
            );
        }
        details.phase = Phase::Executing;
        let stack_size = details.stack_size;
        drop(details);
        if !HAS_STARTED_ANY.swap(true, Relaxed) {
            NSNotificationCenter::shared().post_name(
                NSWillBecomeMultiThreadedNotification,
                None,
                None,
            );
        }
        let thread = self.retain();
        let started = dispatch::thread::spawn(stack_size, || {
            let thread = Self::adopt(thread);
            autorelease_pool(|| {
                thread.publish_name();
                if !thread.is_cancelled() {
                    thread.main();
                }
            });
        });
        if let Err(error) = started {
            self.state().details.lock().phase = Phase::New;
            raise!(
                NSGenericException,
                "*** -[{} start]: Thread creation failed: {error}",
                self.class()
            );
        }
    }

    /// Tells debuggers the name, if this is the calling thread. The main thread's is the process's.
    fn publish_name(&self) {
        let name = self.state().details.lock().name.clone();
        if let Some(name) = name.filter(|_| THIS.get().is_some_and(|this| this.is(self))) {
            dispatch::thread::set_name(name.to_string().as_bytes());
        }
    }

    fn finish(&self) {
        NSNotificationCenter::shared().post_name(NSThreadWillExitNotification, Some(self), None);
        self.run_loop().close();
        let mut details = self.state().details.lock();
        details.phase = Phase::Finished;
        let _body = details.body.take();
        drop(details);
    }
}
