//! The functions that a program may replace.

use crate::registry::{GET_CLASS_HOOK, GetClassHook};
use crate::send::forward;
use crate::{Class, Hook, Id, Imp, Text, fatal};

pub static MUTATION_HANDLER: Hook<unsafe extern "C-unwind" fn(Id)> = Hook::unset();

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_enumerationMutation(collection: Id) {
    match MUTATION_HANDLER.get() {
        // SAFETY: the handler has this signature.
        Some(handler) => unsafe { handler(collection) },
        None => fatal!(
            "mutation detected during 'for(... in ...)'  enumeration of object {collection:p}."
        ),
    }
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_setEnumerationMutationHandler(
    handler: Option<unsafe extern "C-unwind" fn(Id)>,
) {
    MUTATION_HANDLER.replace(handler);
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_setForwardHandler(handler: Option<Imp>, stret_handler: Option<Imp>) {
    forward::USER_HANDLER.replace(handler);
    forward::USER_STRET_HANDLER.replace(stret_handler);
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn objc_setHook_getClass(new: GetClassHook, old: *mut GetClassHook) {
    extern "C-unwind" fn decline(_: Text, class: &mut Option<Class>) -> i8 {
        *class = None;
        0
    }
    // SAFETY: the caller's duty.
    unsafe { GET_CLASS_HOOK.chain(new, decline, old) }
}
