//! Collections.
//!
//! An element's `-hash`, `-isEqual:` and `-dealloc`, and every callback, are the user's code, which
//! may throw or change the collection. So storage is never borrowed for writing while a message is
//! sent, and a callback works on references of its own or on a loan.
//!
//! Unordered collections enumerate in the order of insertion, except that a removal moves the last
//! element into the gap. The order is thus the same in each run, though hashes are not.

mod array;
mod cache;
pub(crate) mod cluster;
mod core_foundation;
mod description;
mod dictionary;
mod element;
mod enumeration;
mod failure;
mod index_path;
mod index_set;
mod lender;
mod ordered_set;
mod pointer;
mod set;
pub mod sort;
mod sort_descriptor;
mod storage;
mod table;

pub use array::{NSArray, NSMutableArray};
pub(crate) use cluster::lend;
pub use dictionary::{NSDictionary, NSMutableDictionary};
pub use element::{equal, hash};
pub use enumeration::{EnumerationState, NSEnumerator, NSFastEnumeration, objects_of};
pub use index_path::NSIndexPath;
pub use index_set::{NSIndexSet, NSMutableIndexSet};
pub use ordered_set::{NSMutableOrderedSet, NSOrderedSet};
pub use set::{NSCountedSet, NSMutableSet, NSSet};
pub use sort_descriptor::NSSortDescriptor;
