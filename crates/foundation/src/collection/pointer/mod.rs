//! Collections of words that need not be objects: map tables, hash tables and pointer arrays.
//! CoreFoundation's collections stand on the same parts.

pub mod array;
mod hash_table;
mod map_table;
pub mod rules;
pub mod table;
