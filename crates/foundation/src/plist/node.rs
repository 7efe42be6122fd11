//! The objects that JSON and property lists are made of.

use super::Uid;
use crate::collection::{NSArray, NSDictionary, NSMutableArray, NSMutableDictionary};
use crate::date::NSDate;
use crate::prelude::*;
use crate::string::{Chars, NSMutableString};
use crate::value::{NSData, NSMutableData, NSNull, NSNumber};

/// How deep arrays and dictionaries may nest, in reading and in writing.
pub const MAX_DEPTH: usize = 512;

#[derive(Clone, Copy)]
pub enum Node<'a> {
    String(&'a NSString),
    Number(&'a NSNumber),
    Array(&'a NSArray),
    Dictionary(&'a NSDictionary),
    Data(&'a NSData),
    Date(&'a NSDate),
    Uid(u32),
    Null,
    Other,
}

impl<'a> Node<'a> {
    #[inline]
    pub fn of(object: &'a Object) -> Self {
        let kind = |class: Class| {
            Some(match class {
                _ if class == NSString::CLASS => Self::String(object.cast()),
                _ if class == NSNumber::CLASS => Self::Number(object.cast()),
                _ if class == NSDictionary::CLASS => Self::Dictionary(object.cast()),
                _ if class == NSArray::CLASS => Self::Array(object.cast()),
                _ if class == NSNull::CLASS => Self::Null,
                _ if class == NSData::CLASS => Self::Data(object.cast()),
                _ if class == NSDate::CLASS => Self::Date(object.cast()),
                _ if class == Uid::CLASS => Self::Uid(object.cast::<Uid>().value()),
                _ => return None,
            })
        };
        std::iter::successors(Some(object.isa()), |class| class.superclass())
            .find_map(kind)
            .unwrap_or(Self::Other)
    }
}

/// Makes objects that are as mutable as the caller asked.
#[derive(Clone, Copy, Default)]
pub struct Mutability {
    pub containers: bool,
    pub leaves: bool,
}

impl Mutability {
    #[inline]
    pub fn array(self, objects: impl ExactSizeIterator<Item = Owned<Object>>) -> Owned<Object> {
        if self.containers {
            NSMutableArray::from_vec(objects.collect()).into_type()
        } else {
            NSArray::from_objects(objects).into_type()
        }
    }

    #[inline]
    pub fn dictionary(
        self,
        pairs: impl IntoIterator<Item = (Owned<Object>, Owned<Object>)>,
    ) -> Owned<Object> {
        if self.containers {
            NSMutableDictionary::from_pairs(pairs).into_type()
        } else {
            NSDictionary::from_pairs(pairs).into_type()
        }
    }

    #[inline]
    pub fn string(self, chars: Chars) -> Owned<Object> {
        if self.leaves {
            NSMutableString::from_chars(chars).into_type()
        } else {
            NSString::from_chars(chars).into_type()
        }
    }

    pub fn data(self, bytes: Vec<u8>) -> Owned<Object> {
        if self.leaves {
            NSMutableData::from_vec(bytes).into_type()
        } else {
            NSData::from_vec(bytes).into_type()
        }
    }
}
