//! The immutable arrays: empty, of one object, and of more.

use std::cell::UnsafeCell;
use std::mem::ManuallyDrop;
use std::ptr;

use runtime::memory::instance;

use super::NSArray;
use crate::base::exception::out_of_memory;
use crate::base::singleton::Singleton;
use crate::collection::element::ObjectBuffer;
use crate::collection::enumeration::EnumerationState;
use crate::collection::failure::Method;
use crate::collection::storage::release_nested;
use crate::prelude::*;

#[class(extends = NSArray, name = "__NSArray0")]
pub struct EmptyArray;

root::immortal!("__NSArray0", EmptyArray);

static EMPTY: Singleton = Singleton::of::<EmptyArray>();

/// What clang makes of `@[]`.
#[unsafe(no_mangle)]
static __NSArray0__: &NSArray = EMPTY.get();

/// `-dealloc` releases it, so that the class has no destructor to run.
type OnlyObject = ManuallyDrop<UnsafeCell<Option<Owned<Object>>>>;

#[class(extends = NSArray, name = "__NSSingleObjectArrayI", state = OnlyObject)]
pub struct SingleArray;

/// Its state is the count of the objects that follow it in the same allocation.
#[class(extends = NSArray, name = "__NSArrayI", state = usize)]
pub struct InlineArray;

#[inline]
pub fn immutable(mut objects: impl ExactSizeIterator<Item = Owned<Object>>) -> Owned<NSArray> {
    match objects.len() {
        0 => EMPTY.owned(),
        1 => SingleArray::create(OnlyObject::new(objects.next().into())).into_type(),
        count => {
            let array = InlineArray::create_with_extra(count, count * size_of::<Id>())
                .unwrap_or_else(|| out_of_memory());
            for (index, object) in objects.take(count).enumerate() {
                // SAFETY: the array has room for `count`.
                unsafe { array.slots().add(index).write(Some(object)) };
            }
            array.into_type()
        }
    }
}

impl EmptyArray {
    #[inline(always)]
    pub fn as_slice(&self) -> &[Owned<Object>] {
        &[]
    }
}

impl SingleArray {
    #[inline(always)]
    pub fn as_slice(&self) -> &[Owned<Object>] {
        // SAFETY: only `-dealloc` changes it.
        unsafe { &*self.state().get() }.as_slice()
    }
}

impl InlineArray {
    /// They are nil only if a `-retain` threw while they were being filled.
    #[inline(always)]
    fn slots(&self) -> *mut Option<Owned<Object>> {
        self.extra_bytes().cast()
    }

    #[inline(always)]
    pub fn as_slice(&self) -> &[Owned<Object>] {
        // SAFETY: `immutable` has filled that many.
        unsafe { std::slice::from_raw_parts(self.slots().cast(), *self.state()) }
    }
}

/// An array whose last release has happened, and its objects. Dropping this frees it.
struct Dying(Id, *mut [Option<Owned<Object>>]);

impl Drop for Dying {
    #[inline(always)]
    fn drop(&mut self) {
        // SAFETY: nothing else can reach the array.
        unsafe {
            self.1.drop_in_place();
            instance::dispose(self.0);
        }
    }
}

#[methods("__NSSingleObjectArrayI")]
impl SingleArray {
    #[sel("dealloc")]
    fn dealloc(&self) {
        release_nested(Dying(self.id(), ptr::slice_from_raw_parts_mut(self.state().get(), 1)));
    }
}

#[methods("__NSArrayI")]
impl InlineArray {
    #[sel("dealloc")]
    fn dealloc(&self) {
        release_nested(Dying(
            self.id(),
            ptr::slice_from_raw_parts_mut(self.slots(), *self.state()),
        ));
    }
}

/// Each class has methods of its own, since programs swizzle them class by class.
macro_rules! slice_methods {
    ($($name:literal: $type:ident),*) => {$(
        #[methods($name)]
        impl $type {
            #[sel("count")]
            fn count(&self) -> usize {
                self.as_slice().len()
            }

            #[sel("objectAtIndex:")]
            fn object_at(&self, index: usize) -> &Object {
                element(self, "objectAtIndex:", self.as_slice(), index)
            }

            #[sel("objectAtIndexedSubscript:")]
            fn subscript(&self, index: usize) -> &Object {
                element(self, "objectAtIndexedSubscript:", self.as_slice(), index)
            }

            #[sel("countByEnumeratingWithState:objects:count:")]
            fn enumerate(&self, state: &mut EnumerationState, _: ObjectBuffer, _: usize) -> usize {
                state.give(self.as_slice().get(state.given..).unwrap_or_default(), None)
            }

            #[sel("copyWithZone:")]
            fn copy_with_zone(&self, _: Zone) -> Owned<Self> {
                self.retain()
            }
        }
    )*};
}

slice_methods!("__NSArray0": EmptyArray, "__NSSingleObjectArrayI": SingleArray, "__NSArrayI": InlineArray);

#[inline(always)]
fn element<'a>(
    array: &Object,
    selector: &str,
    objects: &'a [Owned<Object>],
    index: usize,
) -> &'a Object {
    objects.get(index).unwrap_or_else(|| Method(array, selector).bad_index(index, objects.len()))
}
