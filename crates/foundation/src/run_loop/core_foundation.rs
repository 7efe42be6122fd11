//! <CoreFoundation/CFRunLoop.h>.

use dispatch::Deadline;

use super::member::{Event, Observer, Source};
use super::modes::Mode;
use super::running::Until;
use super::timer::{Action, NSTimer};
use super::timer_methods::TimerBlock;
use super::{Modes, NSDefaultRunLoopMode, NSRunLoop};
use crate::base::core_foundation::{Allocator, type_ids};
use crate::prelude::*;
use crate::thread::NSThread;

/// What the three kinds of context start with.
#[repr(C)]
struct Context {
    version: isize,
    info: usize,
    retain: Option<extern "C-unwind" fn(usize) -> usize>,
    release: Option<extern "C-unwind" fn(usize)>,
    describe: usize,
}

type ScheduleCallback = extern "C-unwind" fn(usize, &NSRunLoop, &NSString);

#[repr(C)]
struct SourceContext {
    base: Context,
    equal_and_hash: [usize; 2],
    schedule: Option<ScheduleCallback>,
    cancel: Option<ScheduleCallback>,
    perform: Option<extern "C-unwind" fn(usize)>,
}

/// A reference to the user's data.
#[derive(Default)]
struct Info(usize, Option<extern "C-unwind" fn(usize)>);

impl Info {
    fn of(context: Option<&Context>) -> Self {
        let Some(&Context { info, retain, release, .. }) = context else { return Self::default() };
        Self(retain.map_or(info, |retain| retain(info)), release)
    }

    fn pointer(&self) -> usize {
        self.0
    }
}

impl Drop for Info {
    fn drop(&mut self) {
        self.1.inspect(|release| release(self.0));
    }
}

type_ids! {
    NSRunLoop "NSRunLoop": "CFRunLoopGetTypeID" = 43;
    Source "__NSCFRunLoopSource": "CFRunLoopSourceGetTypeID" = 44;
    Observer "__NSCFRunLoopObserver": "CFRunLoopObserverGetTypeID" = 45;
    NSTimer "NSTimer": "CFRunLoopTimerGetTypeID" = 46;
}

/// Exports functions of one expression each.
macro_rules! wrappers {
    ($($name:literal ($($parameter:tt: $type:ty),*) $(-> $result:ty)? = $body:expr;)*) => {$(
        const _: () = {
            #[export($name)]
            fn wrapper($($parameter: $type),*) $(-> $result)? {
                $body
            }
        };
    )*};
}

wrappers! {
    "CFRunLoopGetCurrent"() -> Id = NSRunLoop::of_this_thread().id();
    "CFRunLoopGetMain"() -> Id = NSThread::of_main().run_loop().id();
    "CFRunLoopStop"(run_loop: &NSRunLoop) = run_loop.stop();
    "CFRunLoopWakeUp"(run_loop: &NSRunLoop) = run_loop.bell().ring();
    "CFRunLoopIsWaiting"(run_loop: &NSRunLoop) -> bool = run_loop.lock().is_waiting;
    "CFRunLoopCopyCurrentMode"(run_loop: &NSRunLoop) -> Option<Id> = run_loop.current_mode().map(Owned::into_id);
    "CFRunLoopGetNextTimerFireDate"(run_loop: &NSRunLoop, mode: &NSString) -> f64 =
        run_loop.next_fire_date(mode).unwrap_or(0.0);
    "CFRunLoopPerformBlock"(run_loop: &NSRunLoop, modes: &Object, block: &Block<()>) =
        run_loop.add_block(Modes::of(modes), block);

    "CFRunLoopAddSource"(run_loop: &NSRunLoop, source: &Source, mode: &NSString) = source.join(run_loop, mode);
    "CFRunLoopRemoveSource"(run_loop: &NSRunLoop, source: &Source, mode: &NSString) = source.leave(run_loop, mode);
    "CFRunLoopContainsSource"(run_loop: &NSRunLoop, source: &Source, mode: &NSString) -> bool =
        source.is_in(run_loop, mode);
    "CFRunLoopSourceSignal"(source: &Source) = source.signal();
    "CFRunLoopSourceGetOrder"(source: &Source) -> isize = source.order();
    "CFRunLoopSourceIsValid"(source: &Source) -> bool = source.is_valid();
    "CFRunLoopSourceInvalidate"(source: &Source) = source.invalidate();

    "CFRunLoopAddObserver"(run_loop: &NSRunLoop, observer: &Observer, mode: &NSString) =
        observer.join(run_loop, mode);
    "CFRunLoopRemoveObserver"(run_loop: &NSRunLoop, observer: &Observer, mode: &NSString) =
        observer.leave(run_loop, mode);
    "CFRunLoopContainsObserver"(run_loop: &NSRunLoop, observer: &Observer, mode: &NSString) -> bool =
        observer.is_in(run_loop, mode);
    "CFRunLoopObserverGetActivities"(observer: &Observer) -> usize = observer.activities();
    "CFRunLoopObserverDoesRepeat"(observer: &Observer) -> bool = observer.repeats();
    "CFRunLoopObserverGetOrder"(observer: &Observer) -> isize = observer.order();
    "CFRunLoopObserverIsValid"(observer: &Observer) -> bool = observer.is_valid();
    "CFRunLoopObserverInvalidate"(observer: &Observer) = observer.invalidate();

    "CFRunLoopAddTimer"(run_loop: &NSRunLoop, timer: &NSTimer, mode: &NSString) =
        timer.join(run_loop, &Modes::one(mode));
    "CFRunLoopRemoveTimer"(run_loop: &NSRunLoop, timer: &NSTimer, mode: &NSString) = timer.leave(run_loop, mode);
    "CFRunLoopContainsTimer"(run_loop: &NSRunLoop, timer: &NSTimer, mode: &NSString) -> bool =
        timer.is_in(run_loop, mode);
    "CFRunLoopTimerGetNextFireDate"(timer: &NSTimer) -> f64 = timer.state().lock().fire_date;
    "CFRunLoopTimerSetNextFireDate"(timer: &NSTimer, date: f64) = timer.move_to(date);
    "CFRunLoopTimerGetInterval"(timer: &NSTimer) -> f64 = timer.interval();
    "CFRunLoopTimerDoesRepeat"(timer: &NSTimer) -> bool = timer.interval() > 0.0;
    "CFRunLoopTimerGetTolerance"(timer: &NSTimer) -> f64 = timer.tolerance();
    "CFRunLoopTimerSetTolerance"(timer: &NSTimer, tolerance: f64) = timer.set_tolerance(tolerance);
    "CFRunLoopTimerIsValid"(timer: &NSTimer) -> bool = timer.is_valid();
    "CFRunLoopTimerInvalidate"(timer: &NSTimer) = timer.stop();
}

#[export("CFRunLoopRun")]
fn run() {
    NSRunLoop::of_this_thread().run_in(NSDefaultRunLoopMode, Deadline::NEVER, Until::Empty);
}

#[export("CFRunLoopRunInMode")]
fn run_in_mode(mode: &NSString, seconds: f64, returns_after_source: bool) -> i32 {
    let until = if returns_after_source { Until::HandledOrEmpty } else { Until::Empty };
    NSRunLoop::of_this_thread().run_in(mode, Deadline::now().plus_seconds(seconds), until) as i32
}

#[export("CFRunLoopAddCommonMode")]
fn add_common_mode(run_loop: &NSRunLoop, mode: &NSString) {
    let mode = Mode::new(mode);
    run_loop.lock().common.insert(&mode);
}

#[unsafe(export_name = "CFRunLoopSourceCreate")]
extern "C-unwind" fn create_source(
    _: Allocator,
    order: isize,
    context: &SourceContext,
) -> Option<Owned<Source>> {
    let SourceContext { schedule, cancel, perform, .. } = *context;
    let info = (context.base.version == 0).then(|| Info::of(Some(&context.base)))?;
    Some(Source::new(order, move |event| match (event, schedule, cancel, perform) {
        (Event::Scheduled(run_loop, mode), Some(callback), _, _)
        | (Event::Cancelled(run_loop, mode), _, Some(callback), _) => {
            callback(info.pointer(), run_loop, mode)
        }
        (Event::Signalled, _, _, Some(perform)) => perform(info.pointer()),
        _ => {}
    }))
}

#[unsafe(export_name = "CFRunLoopObserverCreate")]
extern "C-unwind" fn create_observer(
    _: Allocator,
    activities: usize,
    repeats: u8,
    order: isize,
    callback: extern "C-unwind" fn(&Observer, usize, usize),
    context: Option<&Context>,
) -> Owned<Observer> {
    let info = Info::of(context);
    Observer::new(activities, repeats != 0, order, move |observer, activity| {
        callback(observer, activity, info.pointer())
    })
}

#[export("CFRunLoopObserverCreateWithHandler", retained)]
fn create_observer_with_block(
    _: Allocator,
    activities: usize,
    repeats: bool,
    order: isize,
    block: &Block<(Id, usize)>,
) -> Owned<Observer> {
    let block = block.retain();
    Observer::new(activities, repeats, order, move |observer, activity| {
        block.call(observer.id(), activity)
    })
}

#[unsafe(export_name = "CFRunLoopTimerCreate")]
extern "C-unwind" fn create_timer(
    _: Allocator,
    fire_date: f64,
    interval: f64,
    _flags: usize,
    _order: isize,
    callback: extern "C-unwind" fn(&NSTimer, usize),
    context: Option<&Context>,
) -> Owned<NSTimer> {
    let info = Info::of(context);
    NSTimer::at(
        fire_date,
        interval.max(0.0),
        Action::Call(Box::new(move |timer| callback(timer, info.pointer()))),
    )
}

#[export("CFRunLoopTimerCreateWithHandler", retained)]
fn create_timer_with_block(
    _: Allocator,
    fire_date: f64,
    interval: f64,
    _flags: usize,
    _order: isize,
    block: &TimerBlock,
) -> Owned<NSTimer> {
    NSTimer::at(fire_date, interval.max(0.0), Action::block(block))
}
