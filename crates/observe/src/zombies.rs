//! `NSZombieEnabled`: a dead object keeps its memory, and gets a class that answers nothing.

use std::ffi::CString;
use std::mem::transmute;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use runtime::class::pair;
use runtime::observer::Observer;
use runtime::{Class, Id, Imp, Sel, Text, registry, sel};

const PREFIX: &str = "_NSZombie_";

static IS_ON: AtomicBool = AtomicBool::new(false);

pub struct Zombies;

impl Observer for Zombies {
    unsafe fn free(&self, object: Id) {
        // SAFETY: the caller's duty.
        unsafe { free(object) }
    }
}

pub fn read_environment() -> bool {
    let value = std::env::var("NSZombieEnabled").unwrap_or_default();
    IS_ON.store(value.starts_with(['Y', 'y', 'T', 't', '1']), Relaxed);
    IS_ON.load(Relaxed)
}

/// Frees the object, or makes a zombie of it. A block is used without messages, so it is freed.
///
/// # Safety
/// The object is on the heap, and has been torn down.
pub unsafe fn free(object: Id) {
    // SAFETY: the caller's duty.
    unsafe {
        if IS_ON.load(Relaxed) && !crate::is_block(object.class()) {
            object.field::<Class>(0).write(zombie_class(object.class()));
        } else {
            heap::free(object.field(0));
        }
    }
}

/// The name of the class that this one stands in for, if it is a zombie's.
pub fn former_name(class: Class) -> Option<String> {
    class.name().to_str().strip_prefix(PREFIX).map(Into::into)
}

fn zombie_class(class: Class) -> Class {
    let name = CString::new([PREFIX.as_bytes(), class.name().bytes()].concat()).unwrap_or_default();
    loop {
        if let Some(known) = registry::find_class(name.as_bytes()) {
            return known;
        }
        // SAFETY: the name is copied.
        let text = unsafe { Text::from_ptr(name.as_ptr()) };
        // There is none if another thread has just registered its own.
        let Some(new) = text.and_then(|name| pair::allocate_pair(None, name, 0)) else { continue };
        let mut registry = registry::lock();
        // SAFETY: the function has the method's signature.
        let imp = unsafe { transmute::<extern "C" fn(Id, Sel, Sel) -> !, Imp>(report) };
        let _ = registry.add_method(new, sel!(c"forwardingTargetForSelector:"), Some(imp), b"@@::");
        drop(registry);
        static NAMING: sys::Mutex<()> = sys::Mutex::new(());
        let _only_one = NAMING.lock();
        if registry::find_class(name.as_bytes()).is_none() {
            registry::lock().register_pair(new);
        }
    }
}

extern "C" fn report(zombie: Id, _: Sel, selector: Sel) -> ! {
    let class = former_name(zombie.class()).unwrap_or_default();
    crate::output::flush_program();
    foundation::base::log::log(&format!(
        "*** -[{class} {selector}]: message sent to deallocated instance {zombie:p}"
    ));
    std::process::abort()
}
