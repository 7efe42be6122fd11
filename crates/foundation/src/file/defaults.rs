//! NSUserDefaults.

use std::collections::BTreeMap;
use std::sync::{LazyLock, OnceLock};

use super::preferences::{self, Domain, Stored, to_dictionary, to_domain};
use super::{NSBundle, NSProcessInfo};
use crate::collection::{NSArray, NSDictionary};
use crate::notification::NSNotificationCenter;
use crate::plist::{self, Format, Mutability};
use crate::prelude::*;
use crate::value::{NSData, NSNumber, Scalar};

constants!(NSUserDefaultsDidChangeNotification);

static REGISTERED: sys::Mutex<Domain> = sys::Mutex::new(BTreeMap::new());

/// From `-key value` on the command line.
static ARGUMENTS: LazyLock<Domain> = LazyLock::new(|| {
    let words: Vec<_> =
        std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned()).collect();
    let pair = |words: &[String]| {
        Some((words[0].strip_prefix('-')?.to_owned(), NSString::from_str(&words[1]).into_type()))
    };
    words.windows(2).filter_map(pair).collect()
});

/// Its state is its domain's name.
#[class(extends = Object, state = OnceLock<String>)]
pub struct NSUserDefaults;

/// An immutable copy, all the way down. Raises unless the object is a property list.
fn frozen(object: &Object, key: &str) -> Owned<Object> {
    or_raise(copy_of(object), object, key)
}

/// As `frozen`, for a value that must leave room for its domain within the limit on nesting.
fn frozen_value(object: &Object, key: &str) -> Owned<Object> {
    let copy = copy_of(&NSArray::from_slice(&[object.retain()]));
    or_raise(copy.and_then(|it| it.cast::<NSArray>().get(0).map(Object::retain)), object, key)
}

fn copy_of(object: &Object) -> Option<Owned<Object>> {
    let bytes = plist::write(object, Format::BINARY).ok()?;
    Some(plist::parse(&bytes, Mutability::default()).ok()?.0)
}

fn or_raise(copy: Option<Owned<Object>>, object: &Object, key: &str) -> Owned<Object> {
    copy.unwrap_or_else(|| {
        let text = crate::base::description::describe(Some(object));
        raise!(
            NSInvalidArgumentException,
            "Attempt to insert non-property list object {} for key {key}",
            *text
        )
    })
}

impl NSUserDefaults {
    fn domain_name(&self) -> &str {
        self.state().get_or_init(|| {
            NSBundle::main()
                .identifier()
                .unwrap_or_else(|| NSProcessInfo::shared().name().retain())
                .to_string()
        })
    }

    fn change(&self, name: &str, edit: impl FnOnce(&mut Stored)) {
        preferences::with(name, edit);
        NSNotificationCenter::shared().post_name(
            NSUserDefaultsDidChangeNotification,
            Some(self),
            None,
        );
    }

    fn typed<T: ClassType>(&self, key: &NSString) -> Option<Owned<T>> {
        self.object_for(key)?.downcast().map(T::retain)
    }

    /// A string is read with `convert`.
    fn scalar(&self, key: &NSString, convert: fn(&NSString) -> Scalar) -> Scalar {
        let number = self.typed::<NSNumber>(key).map(|number| number.scalar());
        number
            .or_else(|| self.typed::<NSString>(key).map(|text| convert(&text)))
            .unwrap_or(Scalar::Signed(0))
    }
}

#[methods]
impl NSUserDefaults {
    #[sel("+standardUserDefaults")]
    fn standard() -> &'static Self {
        static STANDARD: OnceLock<Owned<NSUserDefaults>> = OnceLock::new();
        STANDARD.get_or_init(|| Self::create(OnceLock::new()))
    }

    #[sel("initWithSuiteName:")]
    fn init_with_suite(this: Owned<Self>, name: Option<&NSString>) -> Owned<Self> {
        name.map(|name| this.state().set(name.to_string()));
        this
    }

    #[sel("objectForKey:")]
    #[sel("valueForKey:")]
    fn object_for(&self, key: &NSString) -> Option<Owned<Object>> {
        let key = key.to_string();
        (ARGUMENTS.get(&key).cloned())
            .or_else(|| preferences::with(self.domain_name(), |it| it.domain.get(&key).cloned()))
            .or_else(|| REGISTERED.lock().get(&key).cloned())
    }

    #[sel("setObject:forKey:")]
    #[sel("setValue:forKey:")]
    fn set(&self, object: Option<&Object>, key: &NSString) {
        let key = key.to_string();
        let object = object.map(|object| frozen_value(object, &key));
        self.change(self.domain_name(), |stored| stored.set(&key, object.as_deref()));
    }

    #[sel("removeObjectForKey:")]
    fn remove(&self, key: &NSString) {
        self.set(None, key);
    }

    #[sel("stringForKey:")]
    fn string(&self, key: &NSString) -> Option<Owned<NSString>> {
        self.typed(key).or_else(|| self.typed::<NSNumber>(key).map(|number| number.string_value()))
    }

    #[sel("arrayForKey:")]
    fn array(&self, key: &NSString) -> Option<Owned<NSArray>> {
        self.typed(key)
    }

    #[sel("stringArrayForKey:")]
    fn string_array(&self, key: &NSString) -> Option<Owned<NSArray>> {
        self.array(key)
            .filter(|array| array.objects().iter().all(|object| object.is_kind_of(NSString::CLASS)))
    }

    #[sel("dictionaryForKey:")]
    fn dictionary(&self, key: &NSString) -> Option<Owned<NSDictionary>> {
        self.typed(key)
    }

    #[sel("dataForKey:")]
    fn data(&self, key: &NSString) -> Option<Owned<NSData>> {
        self.typed(key)
    }

    #[sel("integerForKey:")]
    fn integer(&self, key: &NSString) -> i64 {
        self.scalar(key, |text| Scalar::Signed(text.long_long_value())).as_i64()
    }

    #[sel("doubleForKey:")]
    fn double(&self, key: &NSString) -> f64 {
        self.scalar(key, |text| Scalar::Float(text.double_value())).as_f64()
    }

    #[sel("floatForKey:")]
    fn float(&self, key: &NSString) -> f32 {
        self.double(key) as f32
    }

    #[sel("boolForKey:")]
    fn boolean(&self, key: &NSString) -> bool {
        self.scalar(key, |text| Scalar::Bool(text.bool_value())).as_bool()
    }

    #[sel("setInteger:forKey:")]
    fn set_integer(&self, value: i64, key: &NSString) {
        self.set(Some(&NSNumber::from_i64(value)), key);
    }

    #[sel("setDouble:forKey:")]
    fn set_double(&self, value: f64, key: &NSString) {
        self.set(Some(&NSNumber::from_f64(value)), key);
    }

    #[sel("setFloat:forKey:")]
    fn set_float(&self, value: f32, key: &NSString) {
        self.set(Some(&NSNumber::from_f32(value)), key);
    }

    #[sel("setBool:forKey:")]
    fn set_boolean(&self, value: bool, key: &NSString) {
        self.set(Some(&NSNumber::from_bool(value)), key);
    }

    #[sel("registerDefaults:")]
    fn register(&self, defaults: &NSDictionary) {
        let defaults = to_domain(frozen(defaults, "NSRegistrationDomain").cast());
        REGISTERED.lock().extend(defaults);
    }

    #[sel("dictionaryRepresentation")]
    fn all(&self) -> Owned<NSDictionary> {
        let mut all = REGISTERED.lock().clone();
        all.extend(
            preferences::with(self.domain_name(), |stored| stored.domain.clone())
                .into_iter()
                .chain(ARGUMENTS.clone()),
        );
        to_dictionary(all)
    }

    #[sel("persistentDomainForName:")]
    fn persistent_domain(&self, name: &NSString) -> Option<Owned<NSDictionary>> {
        Some(preferences::with(&name.to_string(), |stored| stored.domain.clone()))
            .filter(|domain| !domain.is_empty())
            .map(to_dictionary)
    }

    #[sel("setPersistentDomain:forName:")]
    fn set_persistent_domain(&self, values: &NSDictionary, name: &NSString) {
        let name = name.to_string();
        let values = to_domain(frozen(values, &name).cast());
        self.change(&name, |stored| stored.replace(values));
    }

    #[sel("removePersistentDomainForName:")]
    fn remove_persistent_domain(&self, name: &NSString) {
        self.change(&name.to_string(), |stored| stored.replace(Domain::new()));
    }

    /// Picks up what other processes have written.
    #[sel("synchronize")]
    fn synchronize(&self) -> bool {
        preferences::with(self.domain_name(), Stored::reload)
    }
}
