//! NSObject's key-value coding.

use runtime::registry;
use runtime::send::lookup;

use super::accessor::Accessor;
use super::change::{self, Change};
use super::key::{self, Key};
use super::proxies;
use crate::base::exception::{NSException, throw};
use crate::collection::{NSArray, NSDictionary, NSSet, objects_of};
use crate::prelude::*;
use crate::value::{NSError, NSNull};

constants!(NSUndefinedKeyException = "NSUnknownKeyException");

pub(super) fn or_null(object: Option<Owned<Object>>) -> Owned<Object> {
    object.unwrap_or_else(|| NSNull::shared().retain().into_type())
}

/// As in `[<Person 0x600000004010> valueForUndefinedKey:]`.
pub(super) fn place(object: &Object, selector: &str) -> String {
    format!("[<{} {:p}> {selector}]", object.class(), object.id())
}

fn undefined(object: &Object, selector: &str, key: &NSString) -> ! {
    let reason = ns_format!(
        "{}: this class is not key value coding-compliant for the key {key}.",
        place(object, selector)
    );
    let info = [(ns!("NSTargetObjectUserInfoKey"), object), (ns!("NSUnknownUserInfoKey"), key)];
    let info = NSDictionary::from_pairs(
        info.map(|(key, value)| (key.retain().into_type(), value.retain())),
    );
    throw(NSException::new(NSUndefinedKeyException, &reason, Some(&info)))
}

/// Sends a message whose selector is made at run time, with two words.
///
/// # Safety
/// The method takes no more than these, and returns an `R`.
pub(super) unsafe fn send<R>(object: &Object, selector: Sel, first: usize, second: usize) -> R {
    type Send<R> = unsafe extern "C-unwind" fn(Id, Sel, usize, usize) -> R;
    // SAFETY: the caller's duty.
    unsafe {
        std::mem::transmute::<runtime::Imp, Send<R>>(runtime::arch::objc_msgSend)(
            object.id(),
            selector,
            first,
            second,
        )
    }
}

/// The selector that `pattern` spells for this key, if the object has such a method.
pub(super) fn implemented(object: &Object, key: &Key, pattern: &str) -> Option<Sel> {
    Some(key.selector(pattern)).filter(|&selector| lookup::method(object.isa(), selector).is_some())
}

/// What `-countOf<Key>` and its kin give now.
fn to_many_value(object: &Object, key: &Key) -> Option<Owned<Object>> {
    let count = lookup::method(object.isa(), key.counter).and(Some(key.counter))?;
    // SAFETY: key-value coding fixes the types of methods so named.
    unsafe {
        if let Some(item) = implemented(object, key, "objectIn*AtIndex:") {
            let items = (0..send(object, count, 0, 0))
                .map(|index| send::<Option<&Object>>(object, item, index, 0).map(Object::retain));
            return Some(NSArray::from_vec(items.map(or_null).collect()).into_type());
        }
        let enumerator =
            send::<Option<&Object>>(object, implemented(object, key, "enumeratorOf*")?, 0, 0)?;
        Some(NSSet::from_vec(objects_of(enumerator)).into_type())
    }
}

/// Follows all but the last key of a path, and gives that key with the object that has it.
fn last_step(object: &Object, path: &NSString) -> Option<(Owned<Object>, Owned<NSString>)> {
    let (mut object, mut path) = (object.retain(), path.retain());
    while let Some((first, rest)) = key::split(&path) {
        (object, path) = (object.value_for_key(&first)?, rest);
    }
    Some((object, path))
}

/// Properties by name.
#[methods]
impl KeyValueCoding for Object {
    #[sel("+accessInstanceVariablesDirectly")]
    pub fn accesses_ivars_directly(class: Class) -> bool {
        let _ = class;
        true
    }

    #[sel("valueForKey:")]
    pub fn value_for_key(&self, name: &NSString) -> Option<Owned<Object>> {
        let key = Key::of(name);
        let (class, generation) = (self.isa(), registry::generation());
        if let Some(accessor) = key.last_ivar.of(self).or_else(|| Accessor::getter(class, key)) {
            return accessor.get(self);
        }
        to_many_value(self, key).or_else(|| match Accessor::ivar(self, key) {
            Some(ivar) => {
                if lookup::method(class, key.counter).is_none() {
                    key.last_ivar.set(class, generation, ivar);
                }
                ivar.get(self)
            }
            None => self.value_for_undefined_key(name),
        })
    }

    #[sel("setValue:forKey:")]
    pub fn set_value_for_key(&self, value: Option<&Object>, name: &NSString) {
        let key = Key::of(name);
        let is_set = match (Accessor::setter(self.isa(), key), || Accessor::ivar(self, key)) {
            (Some(setter), _) => setter.set(self, value),
            (None, ivar) => change::around(self, key, Change::Setting, || match ivar() {
                Some(ivar) => ivar.set(self, value),
                None => {
                    self.set_value_for_undefined_key(value, name);
                    true
                }
            }),
        };
        if !is_set {
            self.set_nil_value_for_key(name);
        }
    }

    #[sel("valueForKeyPath:")]
    pub fn value_for_key_path(&self, path: &NSString) -> Option<Owned<Object>> {
        match key::split(path) {
            Some((first, rest)) => self.value_for_key(&first)?.value_for_key_path(&rest),
            None => self.value_for_key(path),
        }
    }

    #[sel("setValue:forKeyPath:")]
    pub fn set_value_for_key_path(&self, value: Option<&Object>, path: &NSString) {
        match key::split(path) {
            Some((first, rest)) => {
                _ = self
                    .value_for_key(&first)
                    .inspect(|next| next.set_value_for_key_path(value, &rest))
            }
            None => self.set_value_for_key(value, path),
        }
    }

    #[sel("valueForUndefinedKey:")]
    fn value_for_undefined_key(&self, key: &NSString) -> Option<Owned<Object>> {
        undefined(self, "valueForUndefinedKey:", key)
    }

    #[sel("setValue:forUndefinedKey:")]
    fn set_value_for_undefined_key(&self, _: Option<&Object>, key: &NSString) {
        undefined(self, "setValue:forUndefinedKey:", key)
    }

    #[sel("setNilValueForKey:")]
    fn set_nil_value_for_key(&self, key: &NSString) {
        raise!(
            NSInvalidArgumentException,
            "{}: could not set nil as the value for the key {key}.",
            place(self, "setNilValueForKey")
        )
    }

    #[sel("dictionaryWithValuesForKeys:")]
    fn values_for_keys(&self, keys: Option<&NSArray>) -> Owned<NSDictionary> {
        let keys = keys.map(NSArray::to_vec).unwrap_or_default();
        let pair = |key: &Owned<Object>| {
            (key.cast::<NSString>().copied().into_type(), or_null(self.value_for_key(key.cast())))
        };
        NSDictionary::from_pairs(keys.iter().map(pair).collect::<Vec<_>>())
    }

    #[sel("setValuesForKeysWithDictionary:")]
    fn set_values_for_keys(&self, values: Option<&NSDictionary>) {
        for (key, value) in values.map(NSDictionary::to_pairs).unwrap_or_default() {
            self.set_value_for_key(
                Some(&*value).filter(|value| !value.is(NSNull::shared())),
                key.cast(),
            );
        }
    }

    #[sel("validateValue:forKey:error:")]
    fn validate_value(&self, value: Out<Object>, key: &NSString, error: Out<NSError>) -> bool {
        use bridge::Value;
        let validator = implemented(self, Key::of(key), "validate*:error:");
        // SAFETY: key-value coding fixes the types of a method so named.
        validator.is_none_or(|validator| unsafe {
            send::<i8>(self, validator, value.into_raw() as usize, error.into_raw() as usize) != 0
        })
    }

    #[sel("validateValue:forKeyPath:error:")]
    fn validate_value_for_path(
        &self,
        value: Out<Object>,
        path: &NSString,
        error: Out<NSError>,
    ) -> bool {
        last_step(self, path).is_some_and(|(object, key)| object.validate_value(value, &key, error))
    }

    #[sel("mutableArrayValueForKey:")]
    fn mutable_array_for_key(&self, key: &NSString) -> Owned<Object> {
        proxies::array(self, Key::of(key))
    }

    #[sel("mutableArrayValueForKeyPath:")]
    fn mutable_array_for_path(&self, path: &NSString) -> Option<Owned<Object>> {
        last_step(self, path).map(|(object, key)| object.mutable_array_for_key(&key))
    }

    #[sel("mutableOrderedSetValueForKey:")]
    fn mutable_ordered_set_for_key(&self, key: &NSString) -> Owned<Object> {
        proxies::ordered_set(self, Key::of(key))
    }

    #[sel("mutableOrderedSetValueForKeyPath:")]
    fn mutable_ordered_set_for_path(&self, path: &NSString) -> Option<Owned<Object>> {
        last_step(self, path).map(|(object, key)| object.mutable_ordered_set_for_key(&key))
    }

    #[sel("mutableSetValueForKey:")]
    fn mutable_set_for_key(&self, key: &NSString) -> Owned<Object> {
        proxies::set(self, Key::of(key))
    }

    #[sel("mutableSetValueForKeyPath:")]
    fn mutable_set_for_path(&self, path: &NSString) -> Option<Owned<Object>> {
        last_step(self, path).map(|(object, key)| object.mutable_set_for_key(&key))
    }
}
