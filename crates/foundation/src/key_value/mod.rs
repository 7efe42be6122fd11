//! Key-value coding and observing.

mod accessor;
mod boxing;
mod change;
mod coding;
mod collections;
mod key;
mod notifying;
mod observation;
mod observing;
mod proxies;

pub use coding::KeyValueCoding;
pub use observing::KeyValueObserving;
