//! Collections.
//!
//! An element's `-hash`, `-isEqual:` and `-dealloc`, and every callback, are the user's code, which
//! may throw or change the collection. So storage is never borrowed for writing while a message is
//! sent, and a callback works on references of its own.
//!
//! Unordered collections enumerate in the order of insertion, except that a removal moves the last
//! element into the gap. The order is thus the same in each run, though hashes are not.

mod array;
mod cluster;
mod dictionary;
mod element;
mod enumeration;
mod failure;
mod set;
mod storage;
mod table;

pub use array::{NSArray, NSMutableArray};
pub use dictionary::{NSDictionary, NSMutableDictionary};
pub use element::{equal, hash};
pub use enumeration::{EnumerationState, NSEnumerator, NSFastEnumeration, objects_of};
pub use set::{NSMutableSet, NSSet};
