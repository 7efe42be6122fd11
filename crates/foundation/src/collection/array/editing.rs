//! Changing an array.

use super::NSMutableArray;
use crate::prelude::*;

#[methods]
impl NSMutableArray {
    #[sel("addObject:")]
    pub fn add(&self, object: &Object);
}
