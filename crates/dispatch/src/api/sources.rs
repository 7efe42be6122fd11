//! <dispatch/source.h>.

use bridge::{Block, ObjectType, Owned, export};

use crate::Queue;
use crate::source::{Handler, Kind, Role, Source};
use crate::time::Time;
use crate::work::Function;

#[unsafe(export_name = "_dispatch_source_type_timer")]
static TIMER: Kind = Kind::Timer;
#[unsafe(export_name = "_dispatch_source_type_data_add")]
static ADD: Kind = Kind::Add;
#[unsafe(export_name = "_dispatch_source_type_data_or")]
static OR: Kind = Kind::Or;
#[unsafe(export_name = "_dispatch_source_type_data_replace")]
static REPLACE: Kind = Kind::Replace;

#[unsafe(no_mangle)]
extern "C-unwind" fn dispatch_source_create(
    &kind: &Kind,
    handle: usize,
    mask: usize,
    queue: Option<&Queue>,
) -> Option<Owned<Source>> {
    const STRICT: usize = 1;
    let known_bits = if kind == Kind::Timer { STRICT } else { 0 };
    (mask & !known_bits == 0).then(|| Source::new(kind, (handle, mask), queue))
}

macro_rules! handler_setters {
    ($($role:ident: $with_block:literal, $with_function:literal;)*) => {$(
        const _: () = {
            #[export($with_block)]
            fn set_block(source: &Source, block: Option<&Block<()>>) {
                source.set_handler(Role::$role, block.map(|block| Handler::Block(block.retain())));
            }

            #[export($with_function)]
            fn set_function(source: &Source, function: Function) {
                let handler = (!function.is_null()).then_some(Handler::Function(function));
                source.set_handler(Role::$role, handler);
            }
        };
    )*};
}

handler_setters! {
    Registration: "dispatch_source_set_registration_handler", "dispatch_source_set_registration_handler_f";
    Event: "dispatch_source_set_event_handler", "dispatch_source_set_event_handler_f";
    Cancellation: "dispatch_source_set_cancel_handler", "dispatch_source_set_cancel_handler_f";
}

/// No use is made of the leeway.
#[export("dispatch_source_set_timer")]
fn set_timer(source: &Source, start: Time, interval: u64, _: u64) {
    source.set_timer(start.deadline(), interval);
}

#[export("dispatch_source_merge_data")]
fn merge(source: &Source, value: usize) {
    source.merge(value);
}

#[export("dispatch_source_cancel")]
fn cancel(source: &Source) {
    source.cancel();
}

#[export("dispatch_source_testcancel")]
fn is_cancelled(source: &Source) -> isize {
    source.is_cancelled().into()
}

#[export("dispatch_source_get_data")]
fn data(source: &Source) -> usize {
    source.data()
}

#[export("dispatch_source_get_handle")]
fn handle(source: &Source) -> usize {
    source.handle_and_mask().0
}

#[export("dispatch_source_get_mask")]
fn mask(source: &Source) -> usize {
    source.handle_and_mask().1
}
