//! Calling blocks, and making them of closures.

use std::marker::PhantomData;
use std::mem::{ManuallyDrop, transmute};
use std::ops::Deref;
use std::sync::atomic::AtomicU32;

use runtime::abi::block::{self as layout, Descriptor, Helpers, flag};
use runtime::abi::metadata::Link;
use runtime::{Id, Imp, block, load};

use crate::glue::{self, Opaque};
use crate::{Encoding, Object, ObjectType, Owned, Value};

/// A block that takes the tuple `A` and returns `R`. Retaining one copies it to the heap.
///
/// A stored block names `'static` for the references that it takes, and accepts shorter ones.
#[repr(C)]
pub struct Block<A, R = ()>(Opaque, PhantomData<fn() -> (A, R)>);

// SAFETY: both fields are empty.
unsafe impl<A, R> ObjectType for Block<A, R> {
    const ENCODING: Encoding = Encoding::new("@?");

    #[inline(always)]
    fn check(_: Id, _: &str) {}

    fn retain(&self) -> Owned<Self> {
        // SAFETY: this is a block, and copying gives a reference.
        unsafe { Owned::from_id(block::copy(self.id())) }
    }
}

impl<A, R> Deref for Block<A, R> {
    type Target = Object;

    fn deref(&self) -> &Object {
        glue::upcast(self)
    }
}

/// A block whose one captured variable is a closure. Its copy helper has nothing to do, because
/// `make` moves the closure to the one copy that is ever made.
#[repr(C)]
struct Closure<F> {
    header: layout::Block,
    function: ManuallyDrop<F>,
}

#[repr(C)]
struct WithHelpers(Descriptor, Helpers<layout::Block>);

impl<F> Closure<F> {
    const DESCRIPTOR: &WithHelpers = &WithHelpers(
        Descriptor { reserved: 0, size: size_of::<Self>() },
        Helpers { copy: Self::moved, dispose: Self::dispose },
    );

    unsafe extern "C-unwind" fn moved(_: *mut layout::Block, _: *const layout::Block) {}

    unsafe extern "C-unwind" fn dispose(block: *const layout::Block) {
        // SAFETY: this is the last use of the one copy.
        unsafe { ManuallyDrop::drop(&mut (*block.cast::<Self>().cast_mut()).function) }
    }

    unsafe fn make<A, R>(function: F, invoke: Imp) -> Owned<Block<A, R>> {
        const { assert!(align_of::<F>() <= 16) };
        let header = layout::Block {
            isa: Link::to(load::builtins().heap_block.metadata()),
            flags: AtomicU32::new(flag::HAS_HELPERS),
            reserved: 0,
            invoke,
            descriptor: std::ptr::from_ref(Self::DESCRIPTOR).cast(),
        };
        let on_stack = Self { header, function: ManuallyDrop::new(function) };
        // SAFETY: it is laid out as a block on the stack, and copying gives a reference.
        unsafe {
            Owned::from_id(block::copy(Id::new(std::ptr::NonNull::from_ref(&on_stack).cast())))
        }
    }
}

macro_rules! arity {
    ($($name:ident: $type:ident),*) => {
        impl<$($type: Value,)* R: Value> Block<($($type,)*), R> {
            #[inline(always)]
            pub fn call(&self, $($name: $type),*) -> R {
                // SAFETY: the declaration gives the block's types.
                unsafe {
                    let invoke = transmute::<Imp, unsafe extern "C-unwind" fn(Id, $($type::Raw),*) -> R::Raw>(block::layout(self.id()).invoke);
                    glue::take(invoke(self.id(), $(glue::pass($name)),*), false, "a block")
                }
            }

            /// A block on the heap, with no signature. The references that it is given last only for the call.
            pub fn new<F: Fn($($type),*) -> R + 'static>(function: F) -> Owned<Self> {
                unsafe extern "C-unwind" fn invoke<$($type: Value,)* R: Value, F: Fn($($type),*) -> R>(block: &Closure<F>, $($name: $type::Raw),*) -> R::Raw {
                    // SAFETY: the caller passes the block's types.
                    unsafe { glue::give(false, || (block.function)($(glue::receive($name, "a block")),*)) }
                }
                // SAFETY: `invoke` takes such a closure.
                unsafe { Closure::make(function, transmute::<*const (), Imp>(invoke::<$($type,)* R, F> as *const ())) }
            }
        }
    };
}

arity!();
arity!(a: A);
arity!(a: A, b: B);
arity!(a: A, b: B, c: C);
arity!(a: A, b: B, c: C, d: D);
