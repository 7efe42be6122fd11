//! What all CoreFoundation types share. Each is an Objective-C object, and allocators are ignored.

use std::ffi::c_void;

use super::description::describe;
use super::singleton::Singleton;
use crate::prelude::*;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct CFRange {
    pub location: isize,
    pub length: isize,
}

bridge::plain_values!(CFRange => "{?=qq}");

impl From<CFRange> for NSRange {
    fn from(range: CFRange) -> Self {
        Self { location: range.location as usize, length: range.length as usize }
    }
}

/// A `CFAllocatorRef`.
pub type Allocator = *const c_void;

/// Whether this is `kCFAllocatorNull`, which says that memory is not to be freed.
pub fn is_null_allocator(allocator: Allocator) -> bool {
    allocator.addr() == kCFAllocatorNull.id().address()
}

#[class(extends = Object, name = "__NSCFAllocator")]
pub struct AllocatorObject;

root::immortal!("__NSCFAllocator", AllocatorObject);

static ALLOCATORS: [Singleton; 3] = [const { Singleton::of::<AllocatorObject>() }; 3];

#[unsafe(no_mangle)]
static kCFAllocatorDefault: Option<&AllocatorObject> = None;
#[unsafe(no_mangle)]
static kCFAllocatorSystemDefault: &AllocatorObject = ALLOCATORS[0].get();
#[unsafe(no_mangle)]
static kCFAllocatorMalloc: &AllocatorObject = ALLOCATORS[1].get();
#[unsafe(no_mangle)]
static kCFAllocatorNull: &AllocatorObject = ALLOCATORS[2].get();

/// A bridged class overrides this with what its `CF…GetTypeID` returns.
#[methods]
impl Bridged for Object {
    #[sel("_cfTypeID")]
    pub fn type_id(&self) -> usize {
        1
    }
}

fn required<T>(object: Option<T>, function: &str) -> T {
    object.unwrap_or_else(|| runtime::fatal!("*** {function}() called with NULL ***"))
}

#[export("CFAllocatorGetDefault")]
fn default_allocator() -> Id {
    kCFAllocatorSystemDefault.id()
}

#[export("CFRetain")]
fn retain(object: Option<Id>) -> Id {
    required(object, "CFRetain").retain()
}

#[export("CFRelease")]
fn release(object: Option<Id>) {
    // SAFETY: the caller gives up a reference.
    unsafe { required(object, "CFRelease").release() }
}

#[export("CFAutorelease")]
fn autorelease(object: Option<Id>) -> Id {
    // SAFETY: the caller gives up a reference.
    unsafe { required(object, "CFAutorelease").autorelease() }
}

#[export("CFGetRetainCount")]
fn retain_count(object: Option<&Object>) -> isize {
    required(object, "CFGetRetainCount").retain_count().try_into().unwrap_or(isize::MAX)
}

#[export("CFEqual")]
fn equal(first: Option<&Object>, second: Option<&Object>) -> bool {
    let (first, second) = (required(first, "CFEqual"), required(second, "CFEqual"));
    first.is(second) || first.is_equal(Some(second))
}

#[export("CFHash")]
fn hash(object: Option<&Object>) -> usize {
    required(object, "CFHash").hash()
}

#[export("CFGetTypeID")]
fn type_id(object: Option<&Object>) -> usize {
    Bridged::type_id(required(object, "CFGetTypeID"))
}

#[export("CFCopyDescription", retained)]
fn copy_description(object: Option<&Object>) -> Option<Owned<NSString>> {
    object.map(|object| describe(Some(object)))
}

#[export("CFShow")]
fn show(object: Option<&Object>) {
    eprintln!("{}", *describe(object));
}

/// Gives each class its `_cfTypeID`, and the function that returns the same.
macro_rules! type_ids {
    ($($type:ident $name:literal: $function:literal = $id:literal;)*) => {$(
        const _: () = {
            #[methods($name)]
            impl Identified for $type {
                #[sel("_cfTypeID")]
                fn own_type_id(&self) -> usize {
                    $id
                }
            }

            #[export($function)]
            fn type_id() -> usize {
                $id
            }
        };
    )*};
}
pub(crate) use type_ids;
