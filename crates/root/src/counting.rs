//! NSObject's retain count. The runtime's shortcuts stand in for exactly these methods.

use bridge::Object;

/// Gives a class's instances the counting methods of objects that live for ever.
#[macro_export]
macro_rules! immortal {
    ($name:literal, $type:ident) => {
        #[::bridge::methods($name)]
        impl $type {
            #[sel("retain")]
            #[sel("autorelease")]
            fn ignore_retain(&self) -> &::bridge::Object {
                self.isa().note_immortal();
                self
            }

            #[sel("release")]
            fn ignore_release(&self) {
                self.isa().note_immortal();
            }

            #[sel("retainCount")]
            fn endless_count(&self) -> usize {
                usize::MAX
            }

            #[sel("_tryRetain")]
            #[sel("allowsWeakReference")]
            #[sel("retainWeakReference")]
            fn is_always_alive(&self) -> bool {
                true
            }

            #[sel("_isDeallocating")]
            fn is_never_deallocating(&self) -> bool {
                false
            }
        }
    };
}

/// Gives a root class its counting methods, for its instances and for itself.
#[macro_export]
macro_rules! root_counting {
    ($type:ident) => {
        #[::bridge::methods]
        impl Counting for $type {
            #[sel("retain")]
            fn root_retain(&self) -> ::bridge::Id {
                ::runtime::memory::count::retain(::bridge::ObjectType::id(self))
            }

            #[sel("release")]
            fn root_release(&self) {
                // SAFETY: the sender gives up a reference.
                unsafe { ::runtime::memory::count::release(::bridge::ObjectType::id(self)) }
            }

            #[sel("autorelease")]
            fn root_autorelease(&self) -> ::bridge::Id {
                // SAFETY: the sender gives up a reference.
                unsafe { ::runtime::memory::pool::add(::bridge::ObjectType::id(self)) }
            }

            #[sel("retainCount")]
            fn root_retain_count(&self) -> usize {
                ::runtime::memory::count::get(::bridge::ObjectType::id(self))
            }

            #[sel("_tryRetain")]
            fn try_retain(&self) -> bool {
                ::runtime::memory::count::try_retain(::bridge::ObjectType::id(self))
            }

            #[sel("_isDeallocating")]
            fn is_deallocating(&self) -> bool {
                ::runtime::memory::count::is_deallocating(::bridge::ObjectType::id(self))
            }

            #[sel("allowsWeakReference")]
            fn allows_weak_reference(&self) -> bool {
                !self.is_deallocating()
            }

            #[sel("retainWeakReference")]
            fn retain_weak_reference(&self) -> bool {
                self.try_retain()
            }

            #[sel("dealloc")]
            fn root_dealloc(&self) {
                // SAFETY: the last release has happened.
                unsafe { ::runtime::memory::instance::dispose(::bridge::ObjectType::id(self)) }
            }

            #[sel("+retain")]
            #[sel("+autorelease")]
            fn class_retain(class: ::bridge::Class) -> ::bridge::Id {
                class.meta().note_immortal();
                class.as_object()
            }

            #[sel("+release")]
            #[sel("+dealloc")]
            fn class_release() {}

            #[sel("+retainCount")]
            fn class_retain_count() -> usize {
                usize::MAX
            }

            #[sel("+_tryRetain")]
            #[sel("+allowsWeakReference")]
            #[sel("+retainWeakReference")]
            fn class_is_alive() -> bool {
                true
            }

            #[sel("+_isDeallocating")]
            fn class_is_deallocating() -> bool {
                false
            }
        }
    };
}

root_counting!(Object);
