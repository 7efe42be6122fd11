//! Stand-ins for the root classes' counting methods, which change a count and tell of it as one step.

use std::sync::LazyLock;

use bytemap::Ink;
use runtime::memory::{count, pool};
use runtime::{Id, Method, Sel, Text, sel, send};

use super::{nesting, story};
use crate::output::paint;

/// The stand-in for a root class's method, if that is one that the counting shortcut skips.
pub fn stand_in(selector: Sel) -> Option<&'static Method> {
    static METHODS: LazyLock<[(Sel, Method); 5]> = LazyLock::new(|| {
        let entries: [(Sel, *const ()); 5] = [
            (sel!(c"retain"), retain as _),
            (sel!(c"release"), release as _),
            (sel!(c"autorelease"), autorelease as _),
            (sel!(c"retainWeakReference"), retain_weak_reference as _),
            (sel!(c"allowsWeakReference"), allows_weak_reference as _),
        ];
        entries.map(|(name, code)| (name, Method::new(name.name(), Some(Text::EMPTY), code)))
    });
    METHODS.iter().find(|(name, _)| *name == selector).map(|(_, method)| method)
}

/// Makes a change, which gives whether to tell of it, and tells of the new count.
fn tell(verb: &str, object: Id, change: impl FnOnce() -> Option<usize>) -> Option<usize> {
    let line = story::line();
    // After a release, another thread may free the object.
    let name = line.name(object);
    let count = change()?;
    let cause = match line.origin.entry {
        Some("objc_autoreleasePoolPop") => paint(Ink::Faint, "  as the pool drains"),
        _ => String::new(),
    };
    line.tell(&format!("{} {name} → count {count}{cause}", paint(Ink::Yellow, verb)));
    Some(count)
}

extern "C-unwind" fn retain(object: Id) -> Id {
    tell("retain", object, || Some(count::get(count::retain(object))));
    object
}

extern "C-unwind" fn retain_weak_reference(object: Id) -> i8 {
    let change = || count::try_retain(object).then(|| count::get(object));
    tell("retain from a weak reference", object, change).is_some().into()
}

extern "C-unwind" fn allows_weak_reference(object: Id) -> i8 {
    let line = story::line();
    let text = format!("{} to {}", paint(Ink::Yellow, "weak reference"), line.name(object));
    line.tell(&text);
    (!count::is_deallocating(object)).into()
}

unsafe extern "C-unwind" fn autorelease(object: Id) -> Id {
    let line = story::line();
    let text = format!("{} {}", paint(Ink::Yellow, "autorelease"), line.name(object));
    line.tell(&text);
    // SAFETY: the sender gives up a reference.
    unsafe { pool::add(object) }
}

unsafe extern "C-unwind" fn release(object: Id) {
    let mut was_last = false;
    tell("release", object, || {
        let before = count::get(object);
        // SAFETY: the sender gives up a reference.
        was_last = unsafe { count::decrement(object) };
        before.checked_sub(1)
    });
    if was_last {
        let _scope = nesting::scope();
        // SAFETY: nothing else refers to the object.
        unsafe { send::message(object, sel!(c"dealloc")) }
    }
}
