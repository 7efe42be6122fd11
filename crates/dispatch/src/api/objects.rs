//! <dispatch/object.h>, <dispatch/time.h> and <dispatch/once.h>.

use std::sync::atomic::AtomicUsize;

use bridge::{Block, Id, ObjectType, export};

use crate::object::{Change, DispatchObject};
use crate::source::Source;
use crate::time::Time;
use crate::work::{Context, Function};
use crate::{Deadline, Queue, once};

#[export("dispatch_retain")]
fn retain(object: Id) {
    object.retain();
}

#[export("dispatch_release")]
fn release(object: Id) {
    // SAFETY: the caller gives up a reference.
    unsafe { object.release() }
}

#[export("dispatch_get_context")]
fn context(object: &DispatchObject) -> Context {
    object.user_data().context
}

#[export("dispatch_set_context")]
fn set_context(object: &DispatchObject, context: Context) {
    object.user_data().context = context;
}

#[export("dispatch_set_finalizer_f")]
fn set_finalizer(object: &DispatchObject, finalizer: Function) {
    object.user_data().finalizer = finalizer;
}

fn change_suspension(object: &DispatchObject, change: Change) {
    if let Some(queue) = object.downcast::<Queue>() {
        queue.change_suspension(change);
    } else if let Some(source) = object.downcast::<Source>() {
        source.change_suspension(change);
    }
}

#[export("dispatch_suspend")]
fn suspend(object: &DispatchObject) {
    change_suspension(object, Change::Suspend);
}

#[export("dispatch_resume")]
fn resume(object: &DispatchObject) {
    change_suspension(object, Change::Resume);
}

#[export("dispatch_activate")]
fn activate(object: &DispatchObject) {
    change_suspension(object, Change::Activate);
}

#[export("dispatch_set_target_queue")]
fn set_target(object: &DispatchObject, target: Option<&Queue>) {
    if let Some(queue) = object.downcast::<Queue>() {
        queue.set_target(target.map(Queue::retain));
    } else if let Some(source) = object.downcast::<Source>() {
        source.set_queue(target.map(Queue::retain));
    }
}

#[export("dispatch_time")]
fn time(base: Time, delta: i64) -> Time {
    base.plus(delta)
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_walltime(base: Option<&libc::timespec>, delta: i64) -> Time {
    base.map_or(Time::WALL_NOW, Time::of_wall_clock).plus(delta)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn dispatch_once(token: &AtomicUsize, block: &Block<()>) {
    once::run(token, || block.call());
}

#[unsafe(no_mangle)]
extern "C-unwind" fn dispatch_once_f(token: &AtomicUsize, context: Context, function: Function) {
    once::run(token, || function.call(context));
}

fn mean_nanoseconds(count: usize, body: impl Fn()) -> u64 {
    let start = Deadline::now();
    (0..count).for_each(|_| body());
    (Deadline::now().0 - start.0).checked_div(count as u64).unwrap_or(0)
}

#[export("dispatch_benchmark")]
fn benchmark(count: usize, block: &Block<()>) -> u64 {
    mean_nanoseconds(count, || block.call())
}

#[export("dispatch_benchmark_f")]
fn benchmark_function(count: usize, context: Context, function: Function) -> u64 {
    mean_nanoseconds(count, || function.call(context))
}
