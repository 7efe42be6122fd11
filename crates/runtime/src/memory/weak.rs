//! Weak references.
//!
//! The table lists the variables that refer to each object. A variable changes only under the
//! stripe of the object that it holds, and an object's variables are zeroed under its stripe before
//! it is freed. So a thread that holds that stripe, and sees the object in a variable, may touch it.
//!
//! A class that does its own counting is asked `-allowsWeakReference` and `-retainWeakReference`
//! under the stripe, as on a Mac. It is initialized first, outside the stripe.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::{Acquire, Release};

use abi::isa;

use super::count;
use crate::class::shortcuts::Shortcut;
use crate::class::state;
use crate::diagnostics::breakpoint;
use crate::send::lookup;
use crate::striped::{AddressMap, Table};
use crate::{Id, Sel, fatal, report, sel, send};

/// The addresses of one object's weak variables.
type Variables = AddressMap<()>;

pub(crate) static TABLE: Table<Variables> = Table::new();

/// A `__weak` variable. While it holds an object it must not move, and must be cleared before it goes.
#[derive(Default)]
#[repr(transparent)]
pub struct Slot(AtomicUsize);

impl Slot {
    /// The object may be gone unless its stripe is held.
    #[inline(always)]
    pub fn peek(&self) -> Option<Id> {
        // SAFETY: see above.
        unsafe { Id::from_address(self.0.load(Acquire)) }
    }

    #[inline(always)]
    fn set(&self, value: Option<Id>) {
        self.0.store(value.map_or(0, Id::address), Release);
    }

    #[inline(always)]
    fn address(&self) -> usize {
        std::ptr::from_ref(self) as usize
    }
}

/// What to do with an object whose last release has happened.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum IfDying {
    Halt,
    StoreNil,
}

#[inline(always)]
fn counted(object: Option<Id>) -> Option<Id> {
    object.filter(|object| !object.is_tagged())
}

/// Sends one of the two questions. A class that cannot answer says no.
fn ask(object: Id, question: Sel) -> bool {
    // SAFETY: both questions return a BOOL.
    !lookup::is_miss(lookup::for_send(object.class(), question))
        && unsafe { send::message::<i8>(object, question) } != 0
}

#[inline(always)]
fn register(
    table: &mut AddressMap<Variables>,
    slot: &Slot,
    object: Id,
    if_dying: IfDying,
) -> Option<Id> {
    // The mark comes first: a last release that misses it is then seen below.
    object.mark(isa::WEAKLY_REFERENCED);
    let is_alive = match object.class().allows(Shortcut::Counting) {
        true => !count::is_deallocating(object),
        false => ask(object, sel!(c"allowsWeakReference")),
    };
    if is_alive {
        table
            .get_or_insert_with(object.address(), Variables::new)
            .get_or_insert_with(slot.address(), || ());
    } else if if_dying == IfDying::Halt {
        fatal!(
            "Cannot form weak reference to instance ({object:p}) of class {}. It is possible that this \
             object was over-released, or is in the process of deallocation.",
            object.class()
        );
    }
    is_alive.then_some(object)
}

#[inline(always)]
fn unregister(table: &mut AddressMap<Variables>, slot: &Slot, object: Id) {
    let Some(variables) = table.get(object.address()) else { return };
    if variables.remove(slot.address()).is_none() {
        misuse(format_args!("Attempted to unregister unknown __weak variable at {slot:p}."));
    } else if variables.is_empty() {
        table.remove(object.address());
    }
}

breakpoint!(objc_weak_error);

#[cold]
fn misuse(problem: std::fmt::Arguments) {
    objc_weak_error();
    report!(
        DebugWeakErrors,
        "{problem} This is probably incorrect use of objc_storeWeak() and objc_loadWeak()."
    );
}

/// Gives what the variable now holds.
///
/// # Safety
/// The variable keeps the promise that `Slot` asks for. What it holds now is ignored.
#[inline]
pub unsafe fn initialize(slot: &Slot, value: Option<Id>, if_dying: IfDying) -> Option<Id> {
    let Some(object) = counted(value) else {
        slot.set(value);
        return value;
    };
    object.class().initialize();
    let mut table = TABLE.lock(object.address());
    let stored = register(&mut table, slot, object, if_dying);
    slot.set(stored);
    stored
}

/// Gives what the variable now holds.
///
/// # Safety
/// The variable keeps the promise that `Slot` asks for.
#[inline]
pub unsafe fn store(slot: &Slot, value: Option<Id>, if_dying: IfDying) -> Option<Id> {
    counted(value).inspect(|&object| object.class().initialize());
    loop {
        let old = slot.peek();
        let old_address = old.map_or(0, Id::address);
        let (mut old_table, mut new_table) =
            TABLE.lock_both(old_address, value.map_or(old_address, Id::address));
        if slot.peek() != old {
            continue;
        }
        counted(old).inspect(|&old| unregister(&mut old_table, slot, old));
        let table = new_table.as_mut().unwrap_or(&mut old_table);
        let stored = counted(value).map_or(value, |object| register(table, slot, object, if_dying));
        slot.set(stored);
        return stored;
    }
}

#[inline]
pub fn clear(slot: &Slot) {
    if slot.peek().is_some() {
        // SAFETY: an empty variable promises nothing.
        unsafe { store(slot, None, IfDying::Halt) };
    }
}

/// A reference for the caller, or nil from the moment of the object's last release.
#[inline]
pub fn load_retained(slot: &Slot) -> Option<Id> {
    let mut initialized = None;
    loop {
        let value = slot.peek();
        let Some(object) = counted(value) else { return value };
        let table = TABLE.lock(object.address());
        if slot.peek() != value {
            continue;
        }
        let class = object.class();
        if class.allows(Shortcut::Counting) {
            return count::try_retain(object).then_some(object);
        }
        if class.has(state::INITIALIZED) || initialized == Some(class) {
            return ask(object, sel!(c"retainWeakReference")).then_some(object);
        }
        drop(table);
        class.initialize();
        initialized = Some(class);
    }
}

/// # Safety
/// As for `initialize`.
pub unsafe fn copy(slot: &Slot, original: &Slot) {
    let value = load_retained(original);
    // SAFETY: the caller's duty, and the reference is ours.
    unsafe {
        initialize(slot, value, IfDying::StoreNil);
        value.inspect(|object| object.release());
    }
}

/// Moves the reference, leaving nil behind. The object is neither retained nor asked anything.
///
/// # Safety
/// As for `initialize`.
pub unsafe fn transfer(slot: &Slot, original: &Slot) {
    loop {
        let value = original.peek();
        let mut table = TABLE.lock(value.map_or(0, Id::address));
        if original.peek() != value {
            continue;
        }
        if let Some(variables) = counted(value).and_then(|object| table.get(object.address())) {
            variables.remove(original.address());
            variables.get_or_insert_with(slot.address(), || ());
        }
        slot.set(value);
        return original.set(None);
    }
}

pub(super) fn zero_all(object: Id) {
    let mut table = TABLE.lock(object.address());
    let Some(variables) = table.remove(object.address()) else { return };
    variables.for_each(|address, ()| {
        // SAFETY: a registered variable stays where it is.
        let slot = unsafe { &*(address as *const Slot) };
        match slot.peek() {
            Some(other) if other != object => misuse(format_args!(
                "__weak variable at {slot:p} holds {other:p} instead of {object:p}."
            )),
            _ => slot.set(None),
        }
    });
}
