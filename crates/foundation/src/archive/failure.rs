//! How decoding fails: by an exception, or by an error that the coder keeps. The top-level methods
//! turn both into an NSError.

use std::fmt::Arguments;

use super::NSCoder;
use super::coder::class_set;
use crate::base::description::describe;
use crate::base::exception::{NSException, throw};
use crate::collection::{NSArray, NSDictionary, NSSet};
use crate::prelude::*;
use crate::value::NSError;
use crate::value::error::NSDebugDescriptionErrorKey;

constants! {
    NSInvalidArchiveOperationException,
    NSInvalidUnarchiveOperationException,
}

pub const READ_CORRUPT: isize = 4864;
pub const VALUE_NOT_FOUND: isize = 4865;
pub const INVALID_VALUE: isize = 4866;

/// The NSDecodingFailurePolicy that raises. The other sets the coder's error.
pub const RAISES: isize = 0;

/// Where an exception's user info holds the error that caused it.
fn error_key() -> &'static NSString {
    ns!("__NSCoderError")
}

pub fn raise_error(name: &NSString, error: &NSError) -> ! {
    let info = error.user_info();
    let reason = describe(info.object_for(Some(NSDebugDescriptionErrorKey)).or(Some(error)));
    let info = NSDictionary::from_pairs([(Object::retain(error_key()), Object::retain(error))]);
    throw(NSException::new(name, &reason, Some(&info)))
}

/// Runs `body`, and makes an error with this code of any NSException.
pub fn attempt<R>(code: isize, work: &str, body: impl FnOnce() -> R) -> Result<R, Owned<NSError>> {
    bridge::catch(body).map_err(|thrown| {
        let Some(exception) = thrown.as_deref().and_then(Object::downcast::<NSException>) else {
            runtime::exception::throw(thrown.map(|thrown| thrown.autorelease().id()))
        };
        let info = exception.user_info();
        let cause = || info.as_ref()?.cast::<NSDictionary>().object_for(Some(error_key()));
        cause().and_then(Object::downcast).map(NSError::retain).unwrap_or_else(|| {
            let reason = describe(Some(exception));
            NSError::cocoa(code, &format!("Caught exception during {work}: {}", *reason))
        })
    })
}

impl NSCoder {
    /// Reports that the archive is damaged. It gives `None`, if it returns.
    #[cold]
    pub fn corrupt<T>(&self, reason: Arguments) -> Option<T> {
        self.fail(&NSError::cocoa(READ_CORRUPT, &reason.to_string()));
        None
    }

    /// Decodes an object that must be a `T` or nil, whether or not the coder is secure.
    pub fn decode_optional<T: ClassType>(&self, key: &NSString) -> Option<Owned<T>> {
        self.expect_class(self.decode_of_class(Some(T::CLASS), key)?, key)
    }

    /// Decodes an object that must be a `T`.
    pub fn decode_required<T: ClassType>(&self, key: &NSString) -> Option<Owned<T>> {
        self.decode_optional(key)
            .or_else(|| self.corrupt(format_args!("value for key '{key}' is missing")))
    }

    /// Decodes a `T` or nil, which may hold these classes and any that are already allowed.
    pub fn decode_holding<T: ClassType>(
        &self,
        contents: &[Class],
        key: &NSString,
    ) -> Option<Owned<T>> {
        let classes = with_class(&class_set(contents), T::CLASS);
        let mut classes = classes.to_vec();
        classes.extend(self.allowed_classes().iter().flat_map(|allowed| allowed.to_vec()));
        self.expect_class(self.decode_of_classes(Some(&NSSet::from_vec(classes)), key)?, key)
    }

    pub fn expect_class<T: ClassType>(
        &self,
        object: Owned<Object>,
        key: &NSString,
    ) -> Option<Owned<T>> {
        if object.downcast::<T>().is_none() {
            let class = object.class();
            return self
                .corrupt(format_args!("value for key '{key}' was of unexpected class '{class}'"));
        }
        Some(object.into_type())
    }

    fn at_top_level(
        &self,
        key: Option<&NSString>,
        decode: impl FnOnce() -> Option<Owned<Object>>,
    ) -> Result<Owned<Object>, Owned<NSError>> {
        let object = attempt(READ_CORRUPT, "unarchival", decode);
        if let Some(error) = self.take_error() {
            return Err(error);
        }
        object?.ok_or_else(|| {
            let key = describe(key.map(|key| &**key));
            NSError::cocoa(VALUE_NOT_FOUND, &format!("requested key: '{}'", *key))
        })
    }

    /// Decodes a `T` that holds only objects of these classes, none of them a collection.
    fn decode_flat<T: ClassType>(
        &self,
        classes: &NSSet,
        key: &NSString,
        contents: impl FnOnce(&T) -> Vec<Owned<Object>>,
    ) -> Option<Owned<T>> {
        let object = self.decode_of_classes(Some(&with_class(classes, T::CLASS)), key)?;
        let collection = self.expect_class::<T>(object, key)?;
        if contents(&collection).iter().any(|element| element.is_kind_of(T::CLASS)) {
            return self.corrupt(format_args!("value for key '{key}' holds a nested collection"));
        }
        Some(collection)
    }
}

fn with_class(classes: &NSSet, class: Class) -> Owned<NSSet> {
    let mut classes = classes.to_vec();
    classes.push(Object::from_class(class).retain());
    NSSet::from_vec(classes)
}

#[methods]
impl NSCoder {
    #[sel("decodingFailurePolicy")]
    pub fn failure_policy(&self) -> isize {
        RAISES
    }

    #[sel("error")]
    pub fn error(&self) -> Option<Owned<NSError>> {
        None
    }

    /// The error, which the coder then forgets.
    #[sel("_takeError")]
    fn take_error(&self) -> Option<Owned<NSError>> {
        self.error()
    }

    #[sel("failWithError:")]
    pub fn fail(&self, error: &NSError) {
        raise_error(NSInvalidUnarchiveOperationException, error)
    }

    #[sel("decodeTopLevelObjectAndReturnError:")]
    fn decode_top_next(&self, error: Out<NSError>) -> Option<Owned<Object>> {
        error.report(self.at_top_level(None, || self.decode_next()))
    }

    #[sel("decodeTopLevelObjectForKey:error:")]
    pub fn decode_top(&self, key: &NSString, error: Out<NSError>) -> Option<Owned<Object>> {
        error.report(self.at_top_level(Some(key), || self.decode(key)))
    }

    #[sel("decodeTopLevelObjectOfClass:forKey:error:")]
    fn decode_top_of_class(
        &self,
        class: Option<Class>,
        key: &NSString,
        error: Out<NSError>,
    ) -> Option<Owned<Object>> {
        error.report(self.at_top_level(Some(key), || self.decode_of_class(class, key)))
    }

    #[sel("decodeTopLevelObjectOfClasses:forKey:error:")]
    pub fn decode_top_of_classes(
        &self,
        classes: Option<&NSSet>,
        key: &NSString,
        error: Out<NSError>,
    ) -> Option<Owned<Object>> {
        error.report(self.at_top_level(Some(key), || self.decode_of_classes(classes, key)))
    }

    #[sel("decodeArrayOfObjectsOfClass:forKey:")]
    fn decode_array_of_class(&self, class: Class, key: &NSString) -> Option<Owned<NSArray>> {
        self.decode_array_of_classes(&class_set(&[class]), key)
    }

    #[sel("decodeArrayOfObjectsOfClasses:forKey:")]
    pub fn decode_array_of_classes(
        &self,
        classes: &NSSet,
        key: &NSString,
    ) -> Option<Owned<NSArray>> {
        self.decode_flat(classes, key, NSArray::to_vec)
    }

    #[sel("decodeDictionaryWithKeysOfClass:objectsOfClass:forKey:")]
    fn decode_dictionary_of_class(
        &self,
        keys: Class,
        objects: Class,
        key: &NSString,
    ) -> Option<Owned<NSDictionary>> {
        self.decode_dictionary_of_classes(&class_set(&[keys]), &class_set(&[objects]), key)
    }

    #[sel("decodeDictionaryWithKeysOfClasses:objectsOfClasses:forKey:")]
    pub fn decode_dictionary_of_classes(
        &self,
        keys: &NSSet,
        objects: &NSSet,
        key: &NSString,
    ) -> Option<Owned<NSDictionary>> {
        let classes = NSSet::from_vec([keys.to_vec(), objects.to_vec()].concat());
        self.decode_flat(&classes, key, |dictionary: &NSDictionary| {
            dictionary.to_pairs().into_iter().flat_map(<[_; 2]>::from).collect()
        })
    }
}

/// What the class methods that read a whole archive have in common.
pub fn decode_root<T: ClassType>(
    coder: &NSCoder,
    decode: impl FnOnce(&NSString) -> Option<Owned<T>>,
) -> Result<Owned<Object>, Owned<NSError>> {
    let key = ns!("root");
    coder.at_top_level(Some(key), || decode(key).map(Owned::into_type))
}
