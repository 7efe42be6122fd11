//! An object's bytes and isa bits, labelled for people.
//!
//! `isakit layout` feeds this from the compiler's output, and the debugger from live memory.

mod isa;
mod map;
mod table;

pub use isa::{IsaField, IsaFormat};
pub use map::{ByteMap, Field, Role, Row};
pub use table::{Ink, Table, width};
