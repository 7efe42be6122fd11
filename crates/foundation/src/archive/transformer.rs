//! NSValueTransformer, and the transformers that are known by name.

use super::coder::{PROPERTY_LIST_CLASSES, class_set};
use super::{NSKeyedArchiver, NSKeyedUnarchiver, failure};
use crate::base::names::class_from_string;
use crate::collection::{NSArray, NSSet};
use crate::prelude::*;
use crate::url::NSURL;
use crate::value::{NSData, NSError, NSNull, NSNumber, NSUUID};

constants! {
    NSNegateBooleanTransformerName = "NSNegateBoolean",
    NSIsNilTransformerName = "NSIsNil",
    NSIsNotNilTransformerName = "NSIsNotNil",
    NSSecureUnarchiveFromDataTransformerName = "NSSecureUnarchiveFromData",
}

#[class(extends = Object)]
pub struct NSValueTransformer;

#[class(extends = NSValueTransformer, name = "_NSNegateBooleanTransformer")]
struct Negation;

/// Its state is its answer for nil.
#[class(extends = NSValueTransformer, name = "_NSIsNilTransformer", state = bool)]
struct NilTest;

#[class(extends = NSValueTransformer)]
struct NSSecureUnarchiveFromDataTransformer;

type Registry = Vec<(String, Owned<NSValueTransformer>)>;

/// `work` must not run the user's code.
fn with_registry<R>(work: impl FnOnce(&mut Registry) -> R) -> R {
    static REGISTRY: sys::Mutex<Option<Registry>> = sys::Mutex::new(None);
    work(REGISTRY.lock().get_or_insert_with(|| {
        vec![
            (NSNegateBooleanTransformerName.to_string(), Negation::create(()).into_type()),
            (NSIsNilTransformerName.to_string(), NilTest::create(true).into_type()),
            (NSIsNotNilTransformerName.to_string(), NilTest::create(false).into_type()),
            (
                NSSecureUnarchiveFromDataTransformerName.to_string(),
                NSSecureUnarchiveFromDataTransformer::create(()).into_type(),
            ),
        ]
    }))
}

#[methods]
impl NSValueTransformer {
    #[sel("+setValueTransformer:forName:")]
    fn register(transformer: Option<&NSValueTransformer>, name: &NSString) {
        let (name, transformer) = (name.to_string(), transformer.map(Self::retain));
        drop(with_registry(|all| {
            let old: Vec<_> = all.extract_if(.., |(known, _)| *known == name).collect();
            all.extend(transformer.map(|transformer| (name, transformer)));
            old
        }));
    }

    /// A subclass's name stands for a new instance of it.
    #[sel("+valueTransformerForName:")]
    fn named(name: Option<&NSString>) -> Option<Owned<Self>> {
        let text = name?.to_string();
        let find = |all: &mut Registry| Some(all.iter().find(|it| it.0 == text)?.1.clone());
        with_registry(find).or_else(|| {
            let class = class_from_string(name).filter(|it| it.is_subclass_of(Self::CLASS))?;
            let transformer = Object::init(alloc(class))?.into_type::<Self>();
            Self::register(Some(&transformer), name?);
            Some(transformer)
        })
    }

    #[sel("+valueTransformerNames")]
    fn names() -> Owned<NSArray> {
        let names = with_registry(|all| Vec::from_iter(all.iter().map(|it| it.0.clone())));
        NSArray::from_vec(names.iter().map(|name| NSString::from_str(name).into_type()).collect())
    }

    #[sel("+transformedValueClass")]
    fn result_class() -> Option<Class> {
        None
    }

    #[sel("+allowsReverseTransformation")]
    fn is_reversible(class: Class) -> bool {
        let _ = class;
        true
    }

    #[sel("transformedValue:")]
    fn transform(&self, value: Option<&Object>) -> Option<Owned<Object>> {
        value.map(Object::retain)
    }

    #[sel("reverseTransformedValue:")]
    fn reverse(&self, value: Option<&Object>) -> Option<Owned<Object>> {
        if !Self::is_reversible(self.class()) {
            raise!(
                NSInternalInconsistencyException,
                "Value transformer does not allow reverse transformation"
            );
        }
        self.transform(value)
    }
}

#[methods("_NSNegateBooleanTransformer")]
impl Negation {
    #[sel("+transformedValueClass")]
    fn result_class() -> Class {
        NSNumber::CLASS
    }

    #[sel("transformedValue:")]
    fn transform(&self, value: Option<&NSString>) -> Owned<NSNumber> {
        // Numbers answer `-boolValue` too.
        NSNumber::from_bool(!value.is_some_and(NSString::bool_value))
    }
}

#[methods("_NSIsNilTransformer")]
impl NilTest {
    #[sel("+transformedValueClass")]
    fn result_class() -> Class {
        NSNumber::CLASS
    }

    #[sel("+allowsReverseTransformation")]
    fn is_reversible() -> bool {
        false
    }

    #[sel("transformedValue:")]
    fn transform(&self, value: Option<&Object>) -> Owned<NSNumber> {
        NSNumber::from_bool(value.is_none() == *self.state())
    }
}

/// The result of a call that may give an error, which is raised.
fn or_raise<T>(call: impl FnOnce(Out<NSError>) -> Option<T>) -> Option<T> {
    match Out::capture(call) {
        (None, Some(error)) => failure::raise_error(NSInvalidArgumentException, &error),
        (result, _) => result,
    }
}

#[methods]
impl NSSecureUnarchiveFromDataTransformer {
    #[sel("+allowedTopLevelClasses")]
    fn allowed_classes(class: Class) -> Owned<NSArray> {
        let _ = class;
        let others = [NSSet::CLASS, NSURL::CLASS, NSUUID::CLASS, NSNull::CLASS];
        class_set(&[PROPERTY_LIST_CLASSES, &others].concat()).all_objects()
    }

    #[sel("transformedValue:")]
    fn transform(&self, data: Option<&NSData>) -> Option<Owned<Object>> {
        let (data, classes) =
            (data?, NSSet::from_vec(Self::allowed_classes(self.class()).to_vec()));
        or_raise(|error| {
            NSKeyedUnarchiver::root_of_classes(
                NSKeyedUnarchiver::CLASS,
                Some(&classes),
                Some(data),
                error,
            )
        })
    }

    #[sel("reverseTransformedValue:")]
    fn reverse(&self, value: Option<&Object>) -> Option<Owned<NSData>> {
        let value = value?;
        or_raise(|error| {
            NSKeyedArchiver::data_with_root_or_error(
                NSKeyedArchiver::CLASS,
                Some(value),
                true,
                error,
            )
        })
    }
}
