//! NSUserDefaults. Each domain is a property list in `isakit/preferences` in the user's folder for
//! settings. A change is written at once, under a lock, on top of what the file then holds.

use std::collections::BTreeMap;
use std::fs::{self, DirBuilder, File};
use std::io::{self, ErrorKind};
use std::os::unix::fs::DirBuilderExt;
use std::path::PathBuf;
use std::sync::{LazyLock, OnceLock};

use super::{NSBundle, NSProcessInfo, contents};
use crate::collection::{NSArray, NSDictionary};
use crate::notification::NSNotificationCenter;
use crate::plist::{self, Format, Mutability};
use crate::prelude::*;
use crate::string::folders;
use crate::value::{NSData, NSNumber, Scalar};

constants!(NSUserDefaultsDidChangeNotification);

type Domain = BTreeMap<String, Owned<Object>>;

/// By name, the domains that have been read. They hold only objects of our own classes.
static STORED: sys::Mutex<BTreeMap<String, Domain>> = sys::Mutex::new(BTreeMap::new());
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

fn folder() -> PathBuf {
    let chosen =
        std::env::var_os("XDG_CONFIG_HOME").map(PathBuf::from).filter(|path| path.is_absolute());
    chosen
        .unwrap_or_else(|| folders::home_directory().to_path().join(".config"))
        .join("isakit/preferences")
}

fn file_of(name: &str) -> PathBuf {
    folder().join(format!("{}.plist", name.replace('/', ":")))
}

fn to_domain(dictionary: &NSDictionary) -> Domain {
    dictionary
        .to_pairs()
        .into_iter()
        .map(|(key, value)| (key.cast::<NSString>().to_string(), value))
        .collect()
}

fn to_dictionary(domain: Domain) -> Owned<NSDictionary> {
    NSDictionary::from_pairs(
        domain.into_iter().map(|(key, value)| (NSString::from_str(&key).into_type(), value)),
    )
}

fn load(name: &str) -> io::Result<Domain> {
    match fs::read(file_of(name)) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(Domain::new()),
        bytes => {
            let parsed = plist::parse(&bytes?, Mutability::default()).ok();
            parsed
                .and_then(|(object, _)| object.downcast().map(to_domain))
                .ok_or(ErrorKind::InvalidData.into())
        }
    }
}

fn with_domain<T>(name: &str, action: impl FnOnce(&mut Domain) -> T) -> T {
    action(STORED.lock().entry(name.into()).or_insert_with(|| load(name).unwrap_or_default()))
}

/// If the file cannot be read or written, it is left alone and the change lasts for this process.
fn change(name: &str, edit: impl Fn(&mut Domain)) {
    let save = || {
        DirBuilder::new().recursive(true).mode(0o700).create(folder())?;
        let lock = File::open(folder())?;
        lock.lock()?;
        let mut domain = load(name)?;
        edit(&mut domain);
        let bytes = plist::write(&to_dictionary(domain), Format::BINARY)
            .map_err(|_| ErrorKind::InvalidData)?;
        contents::write_atomically(&file_of(name), &bytes, 0o600)
    };
    let saved = with_domain(name, |domain| {
        edit(domain);
        save()
    });
    if let Err(error) = saved {
        crate::base::log::log(&format!(
            "Could not save the defaults in {}: {error}",
            file_of(name).display()
        ));
    }
}

/// An immutable copy, all the way down. Raises unless the object is a property list.
fn frozen(object: &Object, key: &str) -> Owned<Object> {
    let copy = plist::write(object, Format::BINARY)
        .and_then(|bytes| plist::parse(&bytes, Mutability::default()));
    copy.map(|(copy, _)| copy).unwrap_or_else(|_| {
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
                .unwrap_or_else(|| NSProcessInfo::shared().name())
                .to_string()
        })
    }

    fn change(&self, name: &str, edit: impl Fn(&mut Domain)) {
        change(name, edit);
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
            .or_else(|| with_domain(self.domain_name(), |domain| domain.get(&key).cloned()))
            .or_else(|| REGISTERED.lock().get(&key).cloned())
    }

    #[sel("setObject:forKey:")]
    #[sel("setValue:forKey:")]
    fn set(&self, object: Option<&Object>, key: &NSString) {
        let key = key.to_string();
        let object = object.map(|object| frozen(object, &key));
        self.change(self.domain_name(), |domain| {
            domain.remove(&key);
            domain.extend(object.clone().map(|object| (key.clone(), object)));
        });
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
            with_domain(self.domain_name(), |domain| domain.clone())
                .into_iter()
                .chain(ARGUMENTS.clone()),
        );
        to_dictionary(all)
    }

    #[sel("persistentDomainForName:")]
    fn persistent_domain(&self, name: &NSString) -> Option<Owned<NSDictionary>> {
        Some(with_domain(&name.to_string(), |domain| domain.clone()))
            .filter(|domain| !domain.is_empty())
            .map(to_dictionary)
    }

    #[sel("setPersistentDomain:forName:")]
    fn set_persistent_domain(&self, values: &NSDictionary, name: &NSString) {
        let name = name.to_string();
        let values = to_domain(frozen(values, &name).cast());
        self.change(&name, |domain| domain.clone_from(&values));
    }

    #[sel("removePersistentDomainForName:")]
    fn remove_persistent_domain(&self, name: &NSString) {
        self.change(&name.to_string(), Domain::clear);
    }

    /// Picks up what other processes have written.
    #[sel("synchronize")]
    fn synchronize(&self) -> bool {
        let name = self.domain_name();
        with_domain(name, |domain| load(name).map(|stored| *domain = stored)).is_ok()
    }
}
