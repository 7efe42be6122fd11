//! Making an instance, and tearing it down.

use std::mem::transmute;
use std::ptr::NonNull;

use abi::isa::{self, Isa};
use abi::layout;
use abi::metadata::{Imp, Link, Method};

use super::{association, count, weak};
use crate::class::shortcuts::Shortcut;
use crate::class::state;
use crate::{Class, Id, Sel, fatal, observer, sel, send};

/// `[class alloc]`, with no message if the class allows.
#[inline(always)]
pub fn alloc(class: Class) -> Option<Id> {
    if class.meta().allows(Shortcut::Allocation) {
        return create_or_halt(class);
    }
    // SAFETY: `+alloc` returns an object.
    unsafe { send::message(class.as_object(), sel!(c"alloc")) }
}

/// `[class allocWithZone:NULL]`, likewise.
#[inline(always)]
pub fn alloc_with_zone(class: Class) -> Option<Id> {
    if class.meta().allows(Shortcut::Allocation) {
        return create_or_halt(class);
    }
    // SAFETY: `+allocWithZone:` takes a pointer and returns an object.
    unsafe { send::message_with(class.as_object(), sel!(c"allocWithZone:"), 0_usize) }
}

/// NSObject's `+allocWithZone:`.
#[inline(always)]
pub fn create_or_halt(class: Class) -> Option<Id> {
    #[inline(never)]
    fn slowly(class: Class) -> Option<Id> {
        construct(allocate_or_halt(class))
    }
    match class.recipe() {
        Some(recipe) if !recipe.has_constructor => {
            allocate(recipe.size, recipe.isa).or_else(|| out_of_memory(class))
        }
        // Not a tail call, so that a backtrace shows the entry point.
        _ => std::hint::black_box(slowly(class)),
    }
}

/// An instance whose ivars are all zero: no constructor has run.
#[inline(always)]
pub fn allocate_or_halt(class: Class) -> Id {
    let object = match class.recipe() {
        Some(recipe) => allocate(recipe.size, recipe.isa),
        None => allocate_with_extra(class, 0),
    };
    object.unwrap_or_else(|| out_of_memory(class))
}

#[cold]
fn out_of_memory(class: Class) -> ! {
    fatal!("attempt to allocate object of class '{class}' failed")
}

#[inline(always)]
fn allocate(size: usize, isa: Isa) -> Option<Id> {
    // SAFETY: the memory gets its isa at once.
    let object = unsafe { Id::new(NonNull::new(heap::allocate_zeroed(size))?.cast()) };
    object.initialize_isa(isa);
    Some(object)
}

/// As `allocate_or_halt`, with `extra` zero bytes after the ivars.
#[inline]
pub fn allocate_with_extra(class: Class, extra: usize) -> Option<Id> {
    let size = layout::allocated_size(class.instance_size().checked_add(extra)?)?;
    if class.has_any(state::PLAIN_ISA | state::OBSERVED) {
        return allocate_unusually(class, size);
    }
    allocate(size, Isa::fresh(class.address(), class.has(state::HAS_DESTRUCTOR)))
}

/// As `allocate_with_extra`, for a caller that writes the extra bytes at once: they may hold anything.
#[inline]
pub fn allocate_with_unset_extra(class: Class, extra: usize) -> Option<Id> {
    /// Fewer are zeroed as quickly as they are skipped.
    const WORTH_SKIPPING: usize = 256;
    if extra < WORTH_SKIPPING || class.has(state::OBSERVED) {
        return allocate_with_extra(class, extra);
    }
    let (start, end) = (class.instance_size(), class.instance_size().checked_add(extra)?);
    let size = layout::allocated_size(end)?;
    // SAFETY: the writes lie in the new block, which gets its isa at once.
    let object = unsafe {
        let block = NonNull::new(heap::allocate(size))?;
        block.write_bytes(0, start);
        block.add(end).write_bytes(0, size - end);
        Id::new(block.cast())
    };
    object.initialize_isa(first_isa(class));
    Some(object)
}

#[inline(never)]
fn allocate_unusually(class: Class, size: usize) -> Option<Id> {
    allocate(size, first_isa(class)).inspect(|&object| observer::allocated(object, size))
}

fn first_isa(class: Class) -> Isa {
    if class.has(state::PLAIN_ISA) {
        return Isa(class.address());
    }
    Isa::fresh(class.address(), class.has(state::HAS_DESTRUCTOR))
}

pub fn create(class: Class, extra: usize) -> Option<Id> {
    construct(allocate_with_extra(class, extra)?)
}

/// Runs the constructors of a new object, and frees it if one fails or throws.
fn construct(object: Id) -> Option<Id> {
    struct Free(Id);

    impl Drop for Free {
        fn drop(&mut self) {
            // SAFETY: nothing else has seen the object.
            unsafe { free(self.0) }
        }
    }

    let guard = Free(object);
    let constructed = run_constructors(object, object.class())?;
    std::mem::forget(guard);
    Some(constructed)
}

/// # Safety
/// `memory` is zeroed, aligned, and large enough for an instance.
pub unsafe fn construct_in(class: Class, memory: Id) -> Option<Id> {
    memory.initialize_isa(Isa(class.realized().address()));
    run_constructors(memory, class)
}

unsafe fn call<R>(method: &Link<Method>, object: Id) -> Option<R> {
    let method = method.get()?;
    // SAFETY: the caller knows what the method returns.
    Some(unsafe {
        transmute::<Imp, unsafe extern "C-unwind" fn(Id, Sel) -> R>(method.imp()?)(
            object,
            method.selector(),
        )
    })
}

/// Root class first. If one fails or throws, those that ran before it are undone.
fn run_constructors(object: Id, class: Class) -> Option<Id> {
    struct Undo(Id, Option<Class>);

    impl Drop for Undo {
        fn drop(&mut self) {
            // SAFETY: the ivars from this class up have been constructed.
            self.1.inspect(|&class| unsafe { run_destructors(self.0, class) });
        }
    }

    let mut lineage = class.lineage().take_while(|class| class.has(state::HAS_CONSTRUCTOR));
    let Some(class) = lineage.find(|class| class.data().constructor.get().is_some()) else {
        return Some(object);
    };
    if let Some(superclass) = lineage.next() {
        run_constructors(object, superclass)?;
    }
    let undo = Undo(object, class.superclass());
    // SAFETY: `.cxx_construct` returns the object, or nil.
    let constructed = unsafe { call(&class.data().constructor, object) }.unwrap_or(Some(object))?;
    std::mem::forget(undo);
    Some(constructed)
}

#[inline]
unsafe fn run_destructors(object: Id, class: Class) {
    for class in class.lineage().take_while(|class| class.has(state::HAS_DESTRUCTOR)) {
        // SAFETY: `.cxx_destruct` returns nothing, and the caller is done with the ivars.
        unsafe { call::<()>(&class.data().destructor, object) };
    }
}

/// Destroys the ivars, then releases associated objects, then zeroes weak references.
///
/// # Safety
/// Nothing uses the object again.
#[inline]
pub unsafe fn destruct(object: Id) {
    let before = object.isa();
    // SAFETY: the caller's duty.
    unsafe { run_destructors(object, object.class()) };
    // ARC clears the isa of a root class that declares it as an `id`.
    if object.isa().0 == 0 {
        object.initialize_isa(before);
    }
    let is_marked = |bit| match object.isa() {
        isa if isa.is_packed() => isa.has(bit),
        _ => object.class().has(state::PLAIN_INSTANCES_IN_TABLES),
    };
    if is_marked(isa::HAS_ASSOCIATIONS) {
        // Releasing one associated object may set another.
        while association::remove_all(object) {}
    }
    if is_marked(isa::WEAKLY_REFERENCED) {
        weak::zero_all(object);
    }
    if is_marked(isa::HAS_SIDE_COUNT) {
        count::forget(object);
    }
}

/// Gives up the memory of an object that has been torn down, or was never built.
#[inline(always)]
unsafe fn free(object: Id) {
    // SAFETY: the caller is done with the object.
    unsafe {
        match observer::get() {
            Some(observer) => observer.free(object),
            None => heap::free(object.field(0)),
        }
    }
}

/// NSObject's `-dealloc`.
///
/// # Safety
/// The object is on the heap, and nothing uses it again.
#[inline(always)]
pub unsafe fn dispose(object: Id) {
    const EXTRAS: usize =
        isa::HAS_ASSOCIATIONS | isa::HAS_DESTRUCTOR | isa::WEAKLY_REFERENCED | isa::HAS_SIDE_COUNT;

    #[inline(never)]
    unsafe fn slowly(object: Id) {
        // SAFETY: the caller's duty.
        unsafe {
            destruct(object);
            free(object);
        }
    }

    if object.is_tagged() {
        return;
    }
    // SAFETY: the caller's duty.
    unsafe {
        if object.isa().0 & (EXTRAS | isa::PACKED) == observer::simple_teardown() {
            heap::free(object.field(0))
        } else {
            slowly(object)
        }
    }
}

/// A copy of the object's bytes, which owns what the compiler says that the original owns.
///
/// # Safety
/// The object has `extra` bytes after its ivars.
pub unsafe fn copy(object: Id, extra: usize) -> Option<Id> {
    const ISA: usize = size_of::<usize>();
    if object.is_tagged() {
        return Some(object);
    }
    let class = object.class();
    let copy = allocate_with_extra(class, extra)?;
    // SAFETY: both are that large, and the layouts say what the marked words are.
    unsafe {
        copy.field::<u8>(ISA)
            .copy_from(object.field(ISA), (class.instance_size() + extra).saturating_sub(ISA));
        for offset in class.lineage().flat_map(Class::strong_offsets) {
            copy.field::<Option<Id>>(offset).read().map(Id::retain);
        }
        for offset in class.lineage().flat_map(Class::weak_offsets) {
            weak::copy(&*copy.field(offset), &*object.field(offset));
        }
    }
    Some(copy)
}
