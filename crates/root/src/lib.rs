//! The classes that the runtime cannot do without: NSObject, Protocol and those of blocks.
//!
//! Foundation adds to NSObject what needs strings, signatures or exceptions.

mod blocks;
mod counting;
mod creation;
mod identity;
mod protocol;

use bridge::{ClassType, Object};
use runtime::load::Builtins;

pub use blocks::NSBlock;
pub use creation::Creation;
pub use identity::{Introspection, NSObjectProtocol, perform};

pub const BUILTINS: Builtins = Builtins {
    root: Object::CLASS,
    protocol: protocol::ProtocolObject::CLASS,
    heap_block: blocks::HeapBlock::CLASS,
};
