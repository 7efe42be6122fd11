//! NSAttributedString, for code that only passes one along: it cannot be changed, so one set of
//! attributes covers all of its text.

use crate::collection::NSDictionary;
use crate::prelude::*;

#[derive(Clone)]
pub struct Run {
    text: Owned<NSString>,
    attributes: Owned<NSDictionary>,
}

impl Default for Run {
    fn default() -> Self {
        Self { text: ns!("").retain(), attributes: NSDictionary::from_pairs([]) }
    }
}

#[class(extends = Object, state = Shared<Run>)]
pub struct NSAttributedString;

#[methods(adopts(NSCopying))]
impl NSAttributedString {
    #[sel("initWithString:")]
    fn init_with_string(this: Owned<Self>, text: &NSString) -> Owned<Self> {
        Self::init_with_attributes(this, text, None)
    }

    #[sel("initWithString:attributes:")]
    fn init_with_attributes(
        this: Owned<Self>,
        text: &NSString,
        attributes: Option<&NSDictionary>,
    ) -> Owned<Self> {
        let attributes =
            NSDictionary::from_pairs(attributes.map(NSDictionary::to_pairs).unwrap_or_default());
        this.state().replace(Run { text: text.copied(), attributes });
        this
    }

    #[sel("string")]
    fn string(&self) -> Owned<NSString> {
        self.state().peek(|run| run.text.clone())
    }

    #[sel("length")]
    fn length(&self) -> usize {
        self.string().length()
    }

    #[sel("attributesAtIndex:effectiveRange:")]
    fn attributes_at(&self, index: usize, range: Option<&mut NSRange>) -> Id {
        let length = match self.direct::<Self>() {
            Some(_) => self.state().read().text.length(),
            None => self.length(),
        };
        if index >= length {
            raise!(NSRangeException, "NSRLEArray objectAtIndex:effectiveRange:: Out of bounds");
        }
        if let Some(range) = range {
            *range = (0..length).into();
        }
        self.state().peek(|run| run.attributes.id())
    }

    #[sel("isEqual:")]
    #[sel("isEqualToAttributedString:")]
    fn is_equal(&self, other: Option<&Object>) -> bool {
        other.and_then(Object::downcast::<Self>).is_some_and(|other| {
            let (left, right) = (self.state().read(), other.state().read());
            left.text.is_equal(Some(&right.text))
                && left.attributes.is_equal(Some(&right.attributes))
        })
    }

    #[sel("hash")]
    fn hash(&self) -> usize {
        crate::collection::hash(&self.string())
    }

    #[sel("description")]
    fn description(&self) -> Owned<NSString> {
        let run = self.state().read();
        ns_format!("{}{}", *run.text, *crate::base::description::describe(Some(&run.attributes)))
    }

    #[sel("copyWithZone:")]
    fn copy_with_zone(&self, _: Zone) -> Owned<Self> {
        self.retain()
    }
}
