//! Objective-C objects, messages and blocks as safe Rust.
//!
//! # A class
//!
//! ```ignore
//! #[class(extends = Object, state = Shared<Vec<Owned<Object>>>)]
//! pub struct NSStack;
//!
//! #[methods(adopts(NSCopying))]
//! impl NSStack {
//!     #[sel("+stack")]
//!     fn stack(class: Class) -> Option<Owned<Self>> {
//!         Self::init(alloc(class))
//!     }
//!
//!     #[sel("init")]
//!     fn init(this: Owned<Self>) -> Option<Owned<Self>> {
//!         Self::super_init(this)
//!     }
//!
//!     #[sel("init", super)]
//!     fn super_init(this: Owned<Self>) -> Option<Owned<Self>>;
//!
//!     #[sel("push:")]
//!     pub fn push(&self, object: &Object) {
//!         self.state().write().push(object.retain());
//!     }
//! }
//! ```
//!
//! `#[class]` takes `extends` (none makes a root class), `state` (a type that is `Default`, and is
//! the class's one ivar), `name` and `symbol`. The type derefs to its superclass, and at last to
//! [`Object`], which is both NSObject and `id`. A class whose name is not its type's repeats it, as
//! in `#[methods("__NSArrayM")]`. A class may have any number of `#[methods]` blocks; one for a class
//! of another crate is written `impl SomeName for Object`, and makes a trait of that name.
//! `#[methods(also(Other))]` gives the same methods to another class, which must answer the messages
//! that they send.
//!
//! **Calling a `#[sel]` function always sends its message**, so subclasses and swizzles are heard.
//! One with no body only sends. Several `#[sel]`s on one function make several methods. For a direct
//! call, write a plain function, and reach it through [`Object::direct`].
//!
//! # Types
//!
//! | Rust | Objective-C |
//! |---|---|
//! | `&T`, `Option<&T>` | An object at +0. A nil for `&T` raises NSInvalidArgumentException. |
//! | `Owned<T>`, `Option<Owned<T>>` | A result. The selector's family decides whether it is autoreleased. |
//! | `bool` | `BOOL` |
//! | `Text`, `Option<Text>` | `const char *` |
//! | `&mut T`, `Option<&mut T>`, `*const T`, `*mut T` | A pointer to a plain value; `*mut u8` is `char *` |
//! | [`Out<T>`] | `NSError **` and the like |
//! | [`&Block<(A, B), R>`](Block) | A block |
//! | [`Varargs`], last; `&mut VaList` | `...`; `va_list` |
//! | Those given to [`plain_values!`] | Numbers, enums and structs |
//!
//! A type with no state promises only that the object answers its messages, so any object may stand
//! for it. A type with state is checked as it comes in.
//!
//! # Rules
//!
//! - A borrowed result lasts as long as it would in Objective-C: retain it before a call that may
//!   change its owner.
//! - Any message may throw. Exceptions unwind Rust frames and run their drops. Use [`catch`], never
//!   `catch_unwind`, and start threads with `pthread_create`, since `std::thread` aborts on one.
//! - Objects are `Send` and `Sync`, as they are on a Mac: an immutable one must be safe to read from
//!   many threads, and changing a mutable one from two at once is the user's fault.

extern crate self as bridge;

mod block;
mod encoding;
pub mod fault;
#[doc(hidden)]
pub mod glue;
mod object;
mod owned;
mod shared;
mod value;

pub use block::Block;
pub use encoding::Encoding;
pub use fault::catch;
pub use macros::{class, export, methods, protocol};
pub use object::{ClassType, Object, ObjectType, alloc};
pub use owned::{Owned, Weak, autorelease_pool};
pub use runtime::arch::VaList;
pub use runtime::{Class, Id, Imp, Protocol, Sel, Text, sel};
pub use shared::{ReadGuard, Shared, WriteGuard};
pub use value::{Out, Ownership, Value, Varargs, Zone};
