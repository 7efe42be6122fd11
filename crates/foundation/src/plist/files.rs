//! The methods of arrays, dictionaries and strings that read and write property lists.

use std::path::Path;

use super::{Format, Mutability, READ_CORRUPT};
use crate::collection::{NSArray, NSDictionary, NSMutableArray, NSMutableDictionary};
use crate::file::{self, Access, Outcome};
use crate::prelude::*;
use crate::value::NSError;

constants!(NSParseErrorException);

/// The file's contents, which must be a `T`.
pub fn read_file<T: ClassType>(path: &Path, mutability: Mutability) -> Outcome<Owned<T>> {
    let (object, _) = super::parse(&file::read(path)?, mutability)?;
    if !object.is_kind_of(T::CLASS) {
        return Err(NSError::cocoa(
            READ_CORRUPT,
            &format!("{} does not hold an {}", path.display(), T::CLASS),
        ));
    }
    Ok(object.into_type())
}

fn write_file(object: &Object, place: Option<&Object>, atomically: bool) -> Outcome {
    file::write(&Access::Write.path_of(place)?, &super::write(object, Format::XML)?, atomically)
}

/// As on a Mac, what a mutable collection reads is mutable all the way down.
macro_rules! file_methods {
    ($type:ident, $mutable:ident, $from_file:literal, $from_url:literal, $or_error:literal, |$read:ident| $contents:expr) => {
        #[methods]
        impl $type {
            #[sel($from_file)]
            #[sel($from_url)]
            fn with_file(class: Class, place: Option<&Object>) -> Option<Owned<Self>> {
                Self::init_with_file(alloc(class), place)
            }

            #[sel($or_error)]
            fn with_file_or_error(
                class: Class,
                place: Option<&Object>,
                error: Out<NSError>,
            ) -> Option<Owned<Self>> {
                Self::init_with_file_or_error(alloc(class), place, error)
            }

            #[sel("initWithContentsOfFile:")]
            #[sel("initWithContentsOfURL:")]
            fn init_with_file(this: Owned<Self>, place: Option<&Object>) -> Option<Owned<Self>> {
                Self::init_with_file_or_error(this, place, Out::IGNORED)
            }

            #[sel("initWithContentsOfURL:error:")]
            fn init_with_file_or_error(
                this: Owned<Self>,
                place: Option<&Object>,
                error: Out<NSError>,
            ) -> Option<Owned<Self>> {
                let read = |mutability| {
                    Access::Read
                        .path_of(place)
                        .and_then(|path| read_file::<Self>(&path, mutability))
                };
                // Only an instance tells whether a placeholder stands for the mutable class.
                if this.isa().has(runtime::class::state::BUILTIN) {
                    let containers = Object::init(this.into_type())?.is_kind_of($mutable::CLASS);
                    return error.report(read(Mutability { containers, leaves: false }));
                }
                let $read = error.report(read(Mutability::default()))?;
                Self::adopt(this, $contents)
            }

            #[sel("writeToFile:atomically:")]
            #[sel("writeToURL:atomically:")]
            fn write_to_file(&self, place: Option<&Object>, atomically: bool) -> bool {
                write_file(self, place, atomically).is_ok()
            }

            #[sel("writeToURL:error:")]
            fn write_or_error(&self, place: Option<&Object>, error: Out<NSError>) -> bool {
                error.report(write_file(self, place, true)).is_some()
            }
        }
    };
}

file_methods!(
    NSArray,
    NSMutableArray,
    "+arrayWithContentsOfFile:",
    "+arrayWithContentsOfURL:",
    "+arrayWithContentsOfURL:error:",
    |array| &array.objects()
);
file_methods!(
    NSDictionary,
    NSMutableDictionary,
    "+dictionaryWithContentsOfFile:",
    "+dictionaryWithContentsOfURL:",
    "+dictionaryWithContentsOfURL:error:",
    |dictionary| dictionary.to_pairs()
);

#[methods]
impl NSString {
    #[sel("propertyList")]
    #[sel("propertyListFromStringsFileFormat")]
    fn property_list(&self) -> Owned<Object> {
        match super::parse(self.to_string().as_bytes(), Mutability::default()) {
            Ok((object, _)) => object,
            Err(error) => raise!(
                NSParseErrorException,
                "{}",
                *crate::base::description::describe(Some(&error))
            ),
        }
    }
}
