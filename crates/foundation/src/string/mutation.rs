//! NSMutableString, in terms of its one primitive.

use super::concrete::HeapString;
use super::{Chars, NSMutableString};
use crate::prelude::*;

impl NSMutableString {
    #[inline]
    pub fn from_chars(chars: Chars) -> Owned<Self> {
        HeapString::mutable(match chars.narrowed() {
            Some(bytes) => StringBuilder::Ascii(bytes.into_owned()),
            None => StringBuilder::Wide(bytemuck::cast_slice(chars.as_bytes()).to_vec()),
        })
    }
}

#[methods]
impl NSMutableString {
    #[sel("+stringWithCapacity:")]
    fn with_capacity(class: Class, capacity: usize) -> Option<Owned<Self>> {
        Self::init_with_capacity(alloc(class), capacity)
    }

    #[sel("initWithCapacity:")]
    fn init_with_capacity(this: Owned<Self>, _: usize) -> Option<Owned<Self>> {
        Object::init(this.into_type()).map(Owned::into_type)
    }

    #[sel("replaceCharactersInRange:withString:")]
    pub fn replace_characters(&self, _: NSRange, _: &NSString) {
        needs_subclass(self, "replaceCharactersInRange:withString:")
    }

    #[sel("appendString:")]
    pub fn append_string(&self, string: &NSString) {
        self.insert(string, self.length());
    }

    #[sel("appendFormat:")]
    fn append_format(&self, format: &NSString, mut arguments: Varargs) {
        let mut builder = StringBuilder::new();
        builder.push_format(format, None, &mut arguments);
        match self.direct::<HeapString>() {
            Some(string) => string.edit("appendString:", |text| text.push(builder.chars())),
            None => self.append_string(&builder.finish()),
        }
    }

    #[sel("insertString:atIndex:")]
    pub fn insert(&self, string: &NSString, index: usize) {
        self.replace_characters(NSRange { location: index, length: 0 }, string);
    }

    #[sel("deleteCharactersInRange:")]
    pub fn delete(&self, range: NSRange) {
        self.replace_characters(range, ns!(""));
    }

    #[sel("setString:")]
    pub fn set_string(&self, string: &NSString) {
        self.replace_characters(self.whole(), string);
    }
}
