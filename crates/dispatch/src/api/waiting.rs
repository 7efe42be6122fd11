//! <dispatch/group.h>, <dispatch/semaphore.h> and <dispatch/block.h>.

use bridge::{Block, Owned, export};

use super::timeout_status;
use crate::block::{self, Controls, order_of};
use crate::group::Group;
use crate::queue::Order;
use crate::semaphore::Semaphore;
use crate::time::Time;
use crate::work::{Context, Function, call_out};
use crate::{Qos, Queue, Work};

#[export("dispatch_group_create", retained)]
fn create_group() -> Owned<Group> {
    Group::new()
}

#[export("dispatch_group_enter")]
fn enter(group: &Group) {
    group.enter();
}

#[export("dispatch_group_leave")]
fn leave(group: &Group) {
    group.leave();
}

#[export("dispatch_group_async")]
fn submit(group: &Group, queue: &Queue, block: &Block<()>) {
    group.submit_in(queue, order_of(block), Work::block(block));
}

#[export("dispatch_group_async_f")]
fn submit_function(group: &Group, queue: &Queue, context: Context, function: Function) {
    group.submit(queue, Work::Function(function, context));
}

#[export("dispatch_group_notify")]
fn notify(group: &Group, queue: &Queue, block: &Block<()>) {
    group.notify(queue, Work::block(block));
}

#[export("dispatch_group_notify_f")]
fn notify_function(group: &Group, queue: &Queue, context: Context, function: Function) {
    group.notify(queue, Work::Function(function, context));
}

#[export("dispatch_group_wait")]
fn wait_for_group(group: &Group, timeout: Time) -> isize {
    timeout_status(group.wait(timeout.deadline()))
}

#[export("dispatch_semaphore_create", retained)]
fn create_semaphore(value: isize) -> Option<Owned<Semaphore>> {
    (value >= 0).then(|| Semaphore::new(value))
}

#[export("dispatch_semaphore_signal")]
fn signal(semaphore: &Semaphore) -> isize {
    semaphore.signal().into()
}

#[export("dispatch_semaphore_wait")]
fn wait_for_semaphore(semaphore: &Semaphore, timeout: Time) -> isize {
    timeout_status(semaphore.wait(|| timeout.deadline()))
}

#[export("dispatch_block_create", retained)]
fn create_block(flags: usize, body: &Block<()>) -> Option<Owned<Block<()>>> {
    const BARRIER: usize = 1;
    const KNOWN: usize = 0x3f;
    let order = if flags & BARRIER == 0 { Order::Shared } else { Order::Barrier };
    (flags & !KNOWN == 0).then(|| block::create(body, order))
}

/// A block runs at its queue's class, so the one given is only checked.
#[export("dispatch_block_create_with_qos_class", retained)]
fn create_block_with_qos(
    flags: usize,
    qos: Qos,
    relative_priority: i32,
    body: &Block<()>,
) -> Option<Owned<Block<()>>> {
    create_block(flags, body).filter(|_| qos.is_valid_with(relative_priority))
}

#[export("dispatch_block_perform")]
fn perform(_: usize, block: &Block<()>) {
    call_out(|| block.call());
}

#[export("dispatch_block_wait")]
fn wait_for_block(block: &Block<()>, timeout: Time) -> isize {
    wait_for_group(&Controls::of(block, "dispatch_block_wait").completion, timeout)
}

#[export("dispatch_block_notify")]
fn notify_after_block(block: &Block<()>, queue: &Queue, notification: &Block<()>) {
    notify(&Controls::of(block, "dispatch_block_notify").completion, queue, notification);
}

#[export("dispatch_block_cancel")]
fn cancel(block: &Block<()>) {
    Controls::of(block, "dispatch_block_cancel").cancel();
}

#[export("dispatch_block_testcancel")]
fn is_cancelled(block: &Block<()>) -> isize {
    Controls::of(block, "dispatch_block_testcancel").is_cancelled().into()
}
