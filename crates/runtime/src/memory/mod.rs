//! The life of an object, from allocation to teardown.

pub mod accessors;
pub mod association;
pub mod count;
pub mod instance;
pub mod pool;
pub mod weak;
