//! Foundation: one folder for each family of classes. `bridge` explains how a class is written.
//!
//! An abstract class implements all of its methods with messages to its primitives, so a subclass
//! gets them for free. A concrete class overrides the ones that it can do faster.

pub mod archive;
pub mod base;
pub mod collection;
pub mod date;
pub mod file;
pub mod formatter;
pub mod forwarding;
pub mod json;
pub mod key_value;
pub mod locale;
pub mod notification;
pub mod operation;
pub mod plist;
pub mod predicate;
pub mod run_loop;
pub mod string;
pub mod text;
pub mod thread;
pub mod url;
pub mod value;

/// What nearly every file needs.
pub mod prelude {
    pub use bridge::{
        Block, Class, ClassType, Id, Object, ObjectType, Out, Owned, Protocol, Sel, Shared, Text,
        Varargs, Zone,
    };
    pub use bridge::{alloc, autorelease_pool, class, export, methods, protocol, sel};
    pub use root::{Creation as _, Introspection as _, NSObjectProtocol as _};

    pub use crate::base::description::Description as _;
    pub use crate::base::exception::names::*;
    pub use crate::base::exception::needs_subclass;
    pub use crate::base::protocols::{NSCopying, NSMutableCopying};
    pub use crate::base::range::{NOT_FOUND, NSComparisonResult, NSRange};
    pub use crate::string::{NSString, StringBuilder};
    pub use crate::{constants, ns, ns_format, raise};
}

/// Plugs Foundation into the runtime. It runs in every program's start-up, so it does little.
pub fn install() {
    base::exception::install();
    date::install();
    forwarding::install();
    string::install();
    value::install();
}
