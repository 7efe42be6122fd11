//! Key-value coding on collections, with the `@` operators.

use std::cmp::Ordering;

use super::KeyValueCoding;
use super::coding::{or_null, place};
use super::key;
use crate::collection::{
    NSArray, NSDictionary, NSMutableDictionary, NSOrderedSet, NSSet, objects_of,
};
use crate::prelude::*;
use crate::value::decimal::{NSDecimal, Rounding};
use crate::value::{NSDecimalNumber, NSNull, NSNumber, Scalar};

constants! {
    NSAverageKeyValueOperator = "avg",
    NSCountKeyValueOperator = "count",
    NSDistinctUnionOfArraysKeyValueOperator = "distinctUnionOfArrays",
    NSDistinctUnionOfObjectsKeyValueOperator = "distinctUnionOfObjects",
    NSDistinctUnionOfSetsKeyValueOperator = "distinctUnionOfSets",
    NSMaximumKeyValueOperator = "max",
    NSMinimumKeyValueOperator = "min",
    NSSumKeyValueOperator = "sum",
    NSUnionOfArraysKeyValueOperator = "unionOfArrays",
    NSUnionOfObjectsKeyValueOperator = "unionOfObjects",
    NSUnionOfSetsKeyValueOperator = "unionOfSets",
}

#[methods]
impl Operand for Object {
    #[sel("compare:")]
    fn compare_to(&self, other: &Object) -> NSComparisonResult;
    #[sel("decimalNumberWithString:")]
    fn decimal_from(&self, text: Option<&NSString>) -> Owned<Object>;
    #[sel("decimalNumberByAdding:")]
    fn plus(&self, other: &Object) -> Owned<Object>;
    #[sel("decimalNumberByDividingBy:")]
    fn divided_by(&self, other: &Object) -> Owned<Object>;
}

/// The key without its `@`, if it has one.
fn after_at(key: &NSString) -> Option<Owned<NSString>> {
    let contents = key.contents();
    let chars = contents.chars();
    (chars.get(0) == Some(b'@'.into())).then(|| NSString::from_chars(chars.slice(1..chars.len())))
}

fn whole_decimal(number: usize) -> Owned<Object> {
    NSDecimalNumber::new(NSDecimal::new(false, number as u128, 0)).into_type()
}

/// In decimal, as on a Mac. Strings count as the numbers that they spell.
fn sum(values: &[Owned<Object>]) -> Owned<Object> {
    let (mut whole, mut fractions, mut others) = (0_i128, NSDecimal::default(), whole_decimal(0));
    for value in values {
        let with_fraction = |number| {
            // As many digits as its description has.
            let precision = if value.cast::<NSNumber>().type_code() == b'f' { 7 } else { 16 };
            let (sum, _) =
                fractions.plus(NSDecimal::from_digits_of(number, precision)?, Rounding::PLAIN);
            Some(sum).filter(|sum| !sum.is_nan())
        };
        let scalar = NSNumber::direct_scalar_of(value);
        if let Some(Scalar::Signed(number)) = scalar {
            whole += i128::from(number);
        } else if let Some(Scalar::Float(number)) = scalar
            && let Some(sum) = with_fraction(number)
        {
            fractions = sum;
        } else {
            others = autorelease_pool(|| {
                let text = crate::base::description::describe(Some(value));
                others.plus(&Object::from_class(NSDecimalNumber::CLASS).decimal_from(Some(&text)))
            });
        }
    }
    let (own, _) =
        fractions.plus(NSDecimal::new(whole < 0, whole.unsigned_abs(), 0), Rounding::PLAIN);
    others.plus(&NSDecimalNumber::new(own))
}

fn extreme(values: Vec<Owned<Object>>, wanted: Ordering) -> Option<Owned<Object>> {
    values.into_iter().reduce(|best, value| {
        if Ordering::from(value.compare_to(&best)) == wanted { value } else { best }
    })
}

/// Applies an operator to the values that the members have along the rest of its path.
fn operate(collection: &Object, operator: &NSString, rest: &NSString) -> Option<Owned<Object>> {
    let values = || -> Vec<_> {
        objects_of(collection).into_iter().filter_map(|it| it.value_for_key_path(rest)).collect()
    };
    let present =
        || Vec::from_iter(values().into_iter().filter(|value| !value.is(NSNull::shared())));
    let flattened = || present().iter().flat_map(|inner| objects_of(inner)).collect();
    let distinct = |items| match collection.is_kind_of(NSSet::CLASS) {
        true => NSSet::from_vec(items).into_type(),
        false => NSArray::from_vec(NSOrderedSet::from_vec(items).to_vec()).into_type(),
    };
    Some(match &*operator.contents().chars().to_str() {
        "count" => NSNumber::from_i64(objects_of(collection).len() as i64).into_type(),
        "sum" => sum(&present()),
        "avg" => Some(present())
            .filter(|values| !values.is_empty())
            .map(|values| sum(&values).divided_by(&whole_decimal(values.len())))?,
        "max" => extreme(present(), Ordering::Greater)?,
        "min" => extreme(present(), Ordering::Less)?,
        "unionOfObjects" => NSArray::from_vec(values()).into_type(),
        "unionOfArrays" | "unionOfSets" => NSArray::from_vec(flattened()).into_type(),
        "distinctUnionOfObjects" => distinct(values()),
        "distinctUnionOfArrays" | "distinctUnionOfSets" => distinct(flattened()),
        _ => raise!(
            NSInvalidArgumentException,
            "{}: this class does not implement the {operator} operation.",
            place(collection, "valueForKeyPath:")
        ),
    })
}

/// Defines the methods of a collection of objects, given how to collect their values.
macro_rules! applies_to_members {
    ($type:ident, $collect:expr) => {
        #[methods]
        impl $type {
            #[sel("valueForKey:")]
            fn values_of_members(&self, key: &NSString) -> Option<Owned<Object>> {
                if let Some(own) = after_at(key) {
                    return self.own_value_for_key(&own);
                }
                let values: Vec<_> =
                    objects_of(self).iter().map(|item| item.value_for_key(key)).collect();
                let collect = $collect;
                Some(collect(values).into_type())
            }

            #[sel("valueForKey:", super)]
            fn own_value_for_key(&self, key: &NSString) -> Option<Owned<Object>>;

            #[sel("valueForKeyPath:")]
            fn values_along_path(&self, path: &NSString) -> Option<Owned<Object>> {
                match key::split(path).and_then(|(first, rest)| Some((after_at(&first)?, rest))) {
                    Some((operator, rest)) => operate(self, &operator, &rest),
                    None => self.own_value_for_key_path(path),
                }
            }

            #[sel("valueForKeyPath:", super)]
            fn own_value_for_key_path(&self, path: &NSString) -> Option<Owned<Object>>;

            #[sel("setValue:forKey:")]
            fn set_in_members(&self, value: Option<&Object>, key: &NSString) {
                objects_of(self).iter().for_each(|item| item.set_value_for_key(value, key));
            }

            #[sel("addObserver:forKeyPath:options:context:")]
            fn refuse_observer(
                &self,
                _: Option<&Object>,
                path: &NSString,
                _: usize,
                _: *mut std::ffi::c_void,
            ) {
                raise!(
                    NSInvalidArgumentException,
                    "{} is not supported. Key path: {path}",
                    place(self, "addObserver:forKeyPath:options:context:")
                )
            }
        }
    };
}

type Values = Vec<Option<Owned<Object>>>;

applies_to_members!(NSArray, |values: Values| NSArray::from_vec(
    values.into_iter().map(or_null).collect()
));
applies_to_members!(NSSet, |values: Values| NSSet::from_vec(
    values.into_iter().flatten().collect()
));
applies_to_members!(NSOrderedSet, |values: Values| NSOrderedSet::from_vec(
    values.into_iter().flatten().collect()
));

#[methods]
impl NSDictionary {
    #[sel("valueForKey:")]
    fn entry_for_key(&self, key: Option<&NSString>) -> Option<Owned<Object>> {
        match after_at(key?) {
            Some(own) => self.own_value_for_key(&own),
            None => self.object_for(Some(key?)).map(Object::retain),
        }
    }

    #[sel("valueForKey:", super)]
    fn own_value_for_key(&self, key: &NSString) -> Option<Owned<Object>>;
}

#[methods]
impl NSMutableDictionary {
    #[sel("setValue:forKey:")]
    fn set_entry_for_key(&self, value: Option<&Object>, key: &NSString) {
        match value {
            Some(value) => self.set(value, key),
            None => self.remove(key),
        }
    }
}

#[methods]
impl NSNull {
    #[sel("valueForKey:")]
    fn itself_for_any_key(&self, _: Option<&NSString>) -> &Object {
        self
    }
}
