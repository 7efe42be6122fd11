//! <dispatch/queue.h>.

use std::ffi::CStr;

use bridge::{Block, Id, ObjectType, Owned, Text, export};

use crate::attribute::{Attribute, Options};
use crate::block::order_of;
use crate::queue::{Order, main};
use crate::time::Time;
use crate::work::{Context, Function};
use crate::{Deadline, Qos, Queue, Work, client_bug, thread, timers};

#[export("dispatch_get_global_queue")]
fn global(identifier: isize, flags: usize) -> Option<&'static Queue> {
    /// Asks for a thread even if all processors are busy, which any waiting work gets in time.
    const OVERCOMMIT: usize = 2;
    Qos::of_identifier(identifier).filter(|_| flags & !OVERCOMMIT == 0).map(Queue::global)
}

#[export("dispatch_get_current_queue")]
fn current() -> Id {
    Queue::with_current(Queue::id)
}

#[export("dispatch_queue_create", retained)]
fn create(label: Option<Text>, attribute: Option<&Attribute>) -> Owned<Queue> {
    create_with_target(label, attribute, None)
}

#[export("dispatch_queue_create_with_target", retained)]
fn create_with_target(
    label: Option<Text>,
    attribute: Option<&Attribute>,
    target: Option<&Queue>,
) -> Owned<Queue> {
    // SAFETY: the label is a C string, which the queue copies.
    let label = label.map_or(c"", |label| unsafe { CStr::from_ptr(label.as_ptr()) });
    Queue::new(label, Attribute::options(attribute), target)
}

#[export("dispatch_queue_attr_make_initially_inactive")]
fn make_inactive(attribute: Option<&Attribute>) -> &'static Attribute {
    Attribute::with(Options { is_inactive: true, ..Attribute::options(attribute) })
}

/// Every item has a pool of its own, which no frequency forbids.
#[export("dispatch_queue_attr_make_with_autorelease_frequency")]
fn make_with_frequency(attribute: Option<&Attribute>, _: usize) -> &'static Attribute {
    Attribute::with(Attribute::options(attribute))
}

#[export("dispatch_queue_attr_make_with_qos_class")]
fn make_with_qos(
    attribute: Option<&Attribute>,
    qos: Qos,
    relative_priority: i32,
) -> Option<&Attribute> {
    if !qos.is_valid_with(relative_priority) {
        return attribute;
    }
    Some(Attribute::with(Options { qos, relative_priority, ..Attribute::options(attribute) }))
}

#[export("dispatch_queue_get_label")]
fn label(queue: Option<&Queue>) -> *const u8 {
    let label = |queue: &Queue| queue.label().as_ptr().cast();
    queue.map_or_else(|| Queue::with_current(label), label)
}

#[export("dispatch_queue_get_qos_class")]
fn qos(queue: &Queue, relative_priority: Option<&mut i32>) -> Qos {
    let (qos, priority) = queue.qos();
    if let Some(relative_priority) = relative_priority {
        *relative_priority = priority;
    }
    qos
}

#[export("qos_class_self")]
fn current_qos() -> Qos {
    Queue::with_current(Queue::effective_qos)
}

#[export("qos_class_main")]
fn main_qos() -> Qos {
    Queue::main().effective_qos()
}

#[export("dispatch_async")]
fn submit(queue: &Queue, block: &Block<()>) {
    queue.submit_in(order_of(block), Work::block(block));
}

#[export("dispatch_async_f")]
fn submit_function(queue: &Queue, context: Context, function: Function) {
    queue.submit(Work::Function(function, context));
}

#[export("dispatch_barrier_async")]
fn submit_barrier(queue: &Queue, block: &Block<()>) {
    queue.submit_in(Order::Barrier, Work::block(block));
}

#[export("dispatch_barrier_async_f")]
fn submit_barrier_function(queue: &Queue, context: Context, function: Function) {
    queue.submit_in(Order::Barrier, Work::Function(function, context));
}

#[export("dispatch_sync")]
fn run(queue: &Queue, block: &Block<()>) {
    queue.run_now(order_of(block), || block.call());
}

#[export("dispatch_sync_f")]
fn run_function(queue: &Queue, context: Context, function: Function) {
    queue.run_now(Order::Shared, || function.call(context));
}

#[export("dispatch_barrier_sync")]
fn run_barrier(queue: &Queue, block: &Block<()>) {
    queue.run_now(Order::Barrier, || block.call());
}

#[export("dispatch_barrier_sync_f")]
fn run_barrier_function(queue: &Queue, context: Context, function: Function) {
    queue.run_now(Order::Barrier, || function.call(context));
}

// These four may run the work on any thread, and so may on the caller's.

#[export("dispatch_async_and_wait")]
fn submit_and_wait(queue: &Queue, block: &Block<()>) {
    run(queue, block);
}

#[export("dispatch_async_and_wait_f")]
fn submit_function_and_wait(queue: &Queue, context: Context, function: Function) {
    run_function(queue, context, function);
}

#[export("dispatch_barrier_async_and_wait")]
fn submit_barrier_and_wait(queue: &Queue, block: &Block<()>) {
    run_barrier(queue, block);
}

#[export("dispatch_barrier_async_and_wait_f")]
fn submit_barrier_function_and_wait(queue: &Queue, context: Context, function: Function) {
    run_barrier_function(queue, context, function);
}

fn submit_at(time: Time, queue: &Queue, order: Order, work: Work) {
    match time.deadline() {
        Deadline::NEVER => {}
        Deadline::PAST => queue.submit_in(order, work),
        deadline => {
            let queue = queue.retain();
            timers::set(deadline, Work::new(move || queue.submit_in(order, work)));
        }
    }
}

#[export("dispatch_after")]
fn after(time: Time, queue: &Queue, block: &Block<()>) {
    submit_at(time, queue, order_of(block), Work::block(block));
}

#[export("dispatch_after_f")]
fn after_function(time: Time, queue: &Queue, context: Context, function: Function) {
    submit_at(time, queue, Order::Shared, Work::Function(function, context));
}

fn or_automatic(queue: Option<&Queue>) -> &Queue {
    queue.unwrap_or_else(|| Queue::global(current_qos()))
}

#[export("dispatch_apply")]
fn apply(count: usize, queue: Option<&Queue>, block: &Block<(usize,)>) {
    or_automatic(queue).apply(count, &|index| block.call(index));
}

#[unsafe(no_mangle)]
extern "C-unwind" fn dispatch_apply_f(
    count: usize,
    queue: Option<&Queue>,
    context: Context,
    function: extern "C-unwind" fn(Context, usize),
) {
    or_automatic(queue).apply(count, &|index| function(context, index));
}

#[export("dispatch_queue_set_specific")]
fn set_specific(queue: &Queue, key: Context, context: Context, destructor: Function) {
    queue.set_specific(key, context, destructor);
}

#[export("dispatch_queue_get_specific")]
fn specific(queue: &Queue, key: Context) -> Context {
    queue.specific(key).unwrap_or_default()
}

#[export("dispatch_get_specific")]
fn current_specific(key: Context) -> Context {
    Queue::with_current(|queue| queue.inherited_specific(key)).unwrap_or_default()
}

fn assert_that(holds: bool, expectation: &str, queue: &Queue) {
    if !holds {
        let label = queue.label().to_string_lossy();
        client_bug(format_args!("Assertion failed: Block was {expectation} on queue [{label}]"));
    }
}

#[export("dispatch_assert_queue")]
fn assert_on(queue: &Queue) {
    assert_that(queue.held_order().is_some(), "expected to execute", queue);
}

#[export("dispatch_assert_queue_not")]
fn assert_not_on(queue: &Queue) {
    assert_that(queue.held_order().is_none(), "not expected to execute", queue);
}

#[export("dispatch_assert_queue_barrier")]
fn assert_barrier(queue: &Queue) {
    let is_alone = queue.held_order().is_some_and(|order| queue.is_exclusive(order));
    assert_that(is_alone, "expected to act as a barrier", queue);
}

#[export("dispatch_main")]
fn serve_main_queue() {
    if !thread::is_main() {
        client_bug("dispatch_main() must be called on the main thread");
    }
    loop {
        main::drain();
        main::BELL.take();
    }
}
