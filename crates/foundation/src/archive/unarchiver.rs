//! NSKeyedUnarchiver. Nothing in an archive is trusted. Its state is never borrowed while the
//! user's code runs.

use std::collections::BTreeMap;

use super::coder::class_set;
use super::failure::{self, NSInvalidUnarchiveOperationException, RAISES, READ_CORRUPT};
use super::format::{self, Finally, NSKeyedArchiveRootObjectKey, willing};
use super::{Archiving, NSCoder, NSCoding};
use crate::base::names::class_from_string;
use crate::collection::{NSArray, NSDictionary, NSSet};
use crate::plist::{self, Mutability, Uid};
use crate::prelude::*;
use crate::value::{NSData, NSDecimalNumber, NSError, NSNumber};

const SETS_ERROR: isize = 1;

struct Record {
    values: Owned<NSDictionary>,
    index: usize,
    unkeyed: usize,
}

#[derive(Default)]
struct Reader {
    objects: Vec<Owned<Object>>,
    /// By index: what an object became, or is becoming.
    decoded: Vec<Option<Option<Owned<Object>>>>,
    /// The first is `$top`.
    open: Vec<Record>,
    allowed: Option<Owned<NSSet>>,
    classes: Classes,
    error: Option<Owned<NSError>>,
    policy: isize,
    is_secure: bool,
}

#[derive(Default)]
pub struct State {
    reader: Shared<Reader>,
    delegate: bridge::Weak<Object>,
}

#[class(extends = NSCoder, state = State)]
pub struct NSKeyedUnarchiver;

/// The classes to decode, by their names in archives.
type Classes = BTreeMap<String, Option<Class>>;

static CLASSES: sys::Mutex<Classes> = sys::Mutex::new(BTreeMap::new());

fn field<'a, T: ClassType>(record: &'a NSDictionary, key: &NSString) -> Option<&'a T> {
    record.object_for(Some(key))?.downcast()
}

fn open(data: Option<&NSData>) -> Result<Reader, Owned<NSError>> {
    let read = || {
        let (archive, _) = plist::parse(data?.as_slice(), Mutability::default()).ok()?;
        let archive = archive.downcast::<NSDictionary>()?;
        let objects = field::<NSArray>(archive, ns!("$objects"))?.to_vec();
        let values = field::<NSDictionary>(archive, ns!("$top"))?.retain();
        let version = field::<NSNumber>(archive, ns!("$version"))?.scalar().as_i64();
        (version == format::VERSION).then(|| Reader {
            decoded: vec![None; objects.len()],
            objects,
            open: vec![Record { values, index: 0, unkeyed: 0 }],
            ..Reader::default()
        })
    };
    read().ok_or_else(|| NSError::cocoa(READ_CORRUPT, "incomprehensible archive"))
}

#[methods]
impl UnarchiverDelegate for Object {
    #[sel("unarchiver:cannotDecodeObjectOfClassName:originalClasses:")]
    fn cannot_decode(
        &self,
        coder: &Object,
        name: &NSString,
        all: Option<&NSArray>,
    ) -> Option<Class>;
    #[sel("unarchiver:didDecodeObject:")]
    fn did_decode(&self, coder: &Object, object: Option<Id>) -> Option<Id>;
    #[sel("unarchiverWillFinish:")]
    fn will_finish_decoding(&self, coder: &Object);
    #[sel("unarchiverDidFinish:")]
    fn did_finish_decoding(&self, coder: &Object);
}

impl NSKeyedUnarchiver {
    fn with<R>(&self, change: impl FnOnce(&mut Reader) -> R) -> R {
        change(&mut self.state().reader.write())
    }

    /// A value of the open record as the property list has it: the next one, if it has no key.
    /// There are none after a failure.
    pub(super) fn take(&self, key: Option<&NSString>) -> Option<Owned<Object>> {
        let key = key.map(format::escaped);
        self.with(|reader| {
            let record = reader.open.last_mut().filter(|_| reader.error.is_none())?;
            let key = key.unwrap_or_else(|| format::next_key(&mut record.unkeyed));
            record.values.object_for(Some(&key)).map(Object::retain)
        })
    }

    /// A value of the open record that must be a `T`, if it is there.
    pub(super) fn take_as<T: ClassType>(&self, key: &NSString) -> Option<Owned<T>> {
        self.expect_class(self.take(Some(key))?, key)
    }

    fn entry(&self, index: &Object) -> Option<(usize, Owned<Object>)> {
        let index = index.downcast::<Uid>().map(|index| index.value() as usize);
        self.with(|reader| Some((index?, reader.objects.get(index?)?.clone())))
            .or_else(|| self.corrupt(format_args!("a reference to an object is invalid")))
    }

    /// Decodes the object that `index` refers to, unless that has been done.
    pub(super) fn object_at(&self, index: &Object) -> Option<Owned<Object>> {
        let (index, stored) = self.entry(index)?;
        let Some(record) = stored.downcast::<NSDictionary>() else {
            return Some(stored).filter(|stored| !format::null().is_equal(Some(stored)));
        };
        if let Some(known) = self.with(|reader| reader.decoded[index].clone()) {
            return known.filter(|object| self.allows(object.class()));
        }
        let class = self.class_of(record).filter(|&class| self.allows(class))?;
        if self.is_secure() && !super::is_securely_coded(class) {
            return self.corrupt(format_args!("class '{class}' does not adopt NSSecureCoding"));
        }
        let object = self.in_record(record, index, || self.initialize(class));
        self.with(|reader| reader.decoded[index].replace(object.clone()));
        object
    }

    fn initialize(&self, class: Class) -> Option<Owned<Object>> {
        let object = alloc::<Object>(class);
        // Ours may be placeholders. One that a cycle leads back to is decoded a second time.
        if !object.isa().has(runtime::class::state::BUILTIN) {
            self.will_become(&object);
        }
        let object = Object::awake_after_decoding(Object::send_init(object, self)?, Some(self));
        let delegate = willing(&self.state().delegate, sel!(c"unarchiver:didDecodeObject:"));
        let object = delegate.map_or(object, |delegate| delegate.did_decode(self, object));
        // SAFETY: both messages take a reference and give one.
        object.map(|object| unsafe { Owned::from_id(object) })
    }

    /// Makes references to the open record give this object, before it is whole.
    pub(super) fn will_become(&self, object: &Object) {
        self.with(|reader| {
            let index = reader.open.get(1..)?.last()?.index;
            reader.decoded[index].replace(Some(object.retain()))
        });
    }

    fn in_record<R>(
        &self,
        values: &NSDictionary,
        index: usize,
        read: impl FnOnce() -> Option<R>,
    ) -> Option<R> {
        if self.with(|reader| reader.open.len()) > format::MAX_DEPTH {
            return self
                .corrupt(format_args!("objects are nested over {} deep", format::MAX_DEPTH));
        }
        self.with(|reader| reader.open.push(Record { values: values.retain(), index, unkeyed: 0 }));
        let _close = Finally(|| drop(self.with(|reader| reader.open.pop())));
        read().filter(|_| self.with(|reader| reader.error.is_none()))
    }

    /// Opens the record of a C array for `read`.
    pub(super) fn in_array(&self, index: &Object, read: impl FnOnce() -> Option<()>) -> Option<()> {
        let (index, record) = self.entry(index)?;
        self.in_record(&*self.expect_class::<NSDictionary>(record, ns!("an array"))?, index, read)
    }

    fn class_of(&self, record: &NSDictionary) -> Option<Class> {
        let (_, names) = self.entry(record.object_for(Some(ns!("$class"))).unwrap_or(record))?;
        let names = self.expect_class::<NSDictionary>(names, ns!("$class"))?;
        let name = field::<NSString>(&names, ns!("$classname"))
            .or_else(|| self.corrupt(format_args!("a class has no name")))?;
        let from_delegate = || {
            let selector = sel!(c"unarchiver:cannotDecodeObjectOfClassName:originalClasses:");
            let lineage = field(&names, ns!("$classes"));
            willing(&self.state().delegate, selector)?.cannot_decode(self, name, lineage)
        };
        let is_decimal = || ns!("NSDecimalNumberPlaceholder").is_equal(Some(name));
        (self.class_named(name).or_else(|| Self::shared_class_named(name)))
            .or_else(|| class_from_string(Some(name)))
            .or_else(|| is_decimal().then_some(NSDecimalNumber::CLASS))
            .or_else(from_delegate)
            .and_then(Object::class_for_unarchiver)
            .or_else(|| self.corrupt(format_args!("cannot decode object of class ({name})")))
    }

    /// Fails if it does not.
    fn allows(&self, class: Class) -> bool {
        let (is_secure, allowed) = self.with(|reader| (reader.is_secure, reader.allowed.clone()));
        let is_among = |allowed: Owned<NSSet>| {
            class.lineage().any(|class| allowed.contains(Some(Object::from_class(class))))
        };
        let is_allowed = !is_secure || allowed.is_some_and(is_among);
        if !is_allowed {
            self.corrupt::<()>(format_args!("a value was of unexpected class '{class}'"));
        }
        is_allowed
    }

    fn number(&self, key: &NSString) -> Option<crate::value::Scalar> {
        Some(self.take_as::<NSNumber>(key)?.scalar())
    }

    fn read_root<T: ClassType>(
        class: Class,
        data: Option<&NSData>,
        error: Out<NSError>,
        decode: impl FnOnce(&Self, &NSString) -> Option<Owned<T>>,
    ) -> Option<Owned<Object>> {
        let this = Self::init_or_error(alloc(class), data, error)?;
        error.report(failure::decode_root(&this, |key| decode(&this, key)))
    }
}

/// Reading a whole archive.
#[methods]
impl NSKeyedUnarchiver {
    #[sel("+unarchivedObjectOfClass:fromData:error:")]
    fn root_of_class(
        class: Class,
        kind: Option<Class>,
        data: Option<&NSData>,
        error: Out<NSError>,
    ) -> Option<Owned<Object>> {
        Self::root_of_classes(class, Some(&class_set(kind.as_slice())), data, error)
    }

    #[sel("+unarchivedObjectOfClasses:fromData:error:")]
    pub fn root_of_classes(
        class: Class,
        kinds: Option<&NSSet>,
        data: Option<&NSData>,
        error: Out<NSError>,
    ) -> Option<Owned<Object>> {
        Self::read_root(class, data, error, |this, key| this.decode_of_classes(kinds, key))
    }

    #[sel("+unarchivedArrayOfObjectsOfClass:fromData:error:")]
    fn array_of_class(
        class: Class,
        kind: Class,
        data: Option<&NSData>,
        error: Out<NSError>,
    ) -> Option<Owned<Object>> {
        Self::array_of_classes(class, &class_set(&[kind]), data, error)
    }

    #[sel("+unarchivedArrayOfObjectsOfClasses:fromData:error:")]
    fn array_of_classes(
        class: Class,
        kinds: &NSSet,
        data: Option<&NSData>,
        error: Out<NSError>,
    ) -> Option<Owned<Object>> {
        Self::read_root(class, data, error, |this, key| this.decode_array_of_classes(kinds, key))
    }

    #[sel("+unarchivedDictionaryWithKeysOfClass:objectsOfClass:fromData:error:")]
    fn dictionary_of_class(
        class: Class,
        keys: Class,
        objects: Class,
        data: Option<&NSData>,
        error: Out<NSError>,
    ) -> Option<Owned<Object>> {
        Self::dictionary_of_classes(class, &class_set(&[keys]), &class_set(&[objects]), data, error)
    }

    #[sel("+unarchivedDictionaryWithKeysOfClasses:objectsOfClasses:fromData:error:")]
    fn dictionary_of_classes(
        class: Class,
        keys: &NSSet,
        objects: &NSSet,
        data: Option<&NSData>,
        error: Out<NSError>,
    ) -> Option<Owned<Object>> {
        Self::read_root(class, data, error, |this, key| {
            this.decode_dictionary_of_classes(keys, objects, key)
        })
    }

    #[sel("+unarchiveTopLevelObjectWithData:error:")]
    fn root_or_error(
        class: Class,
        data: Option<&NSData>,
        error: Out<NSError>,
    ) -> Option<Owned<Object>> {
        Self::read_root(class, data, error, |this, key| {
            this.set_secure(false);
            this.decode(key)
        })
    }

    #[sel("+unarchiveObjectWithData:")]
    fn root(class: Class, data: Option<&NSData>) -> Option<Owned<Object>> {
        Self::init_with_data(alloc(class), data)?.decode(NSKeyedArchiveRootObjectKey)
    }

    #[sel("+unarchiveObjectWithFile:")]
    fn root_in_file(class: Class, path: Option<&Object>) -> Option<Owned<Object>> {
        Self::root(class, NSData::with_contents(NSData::CLASS, path).as_deref())
    }
}

#[methods]
impl NSKeyedUnarchiver {
    #[sel("initForReadingFromData:error:")]
    fn init_or_error(
        this: Owned<Self>,
        data: Option<&NSData>,
        error: Out<NSError>,
    ) -> Option<Owned<Self>> {
        let reader = error.report(open(data))?;
        this.state().reader.replace(Reader { is_secure: true, policy: SETS_ERROR, ..reader });
        Some(this)
    }

    #[sel("initForReadingWithData:")]
    fn init_with_data(this: Owned<Self>, data: Option<&NSData>) -> Option<Owned<Self>> {
        this.state().reader.replace(open(data).ok()?);
        Some(this)
    }

    #[sel("finishDecoding")]
    fn finish(&self) {
        let delegate = &self.state().delegate;
        willing(delegate, sel!(c"unarchiverWillFinish:"))
            .inspect(|it| it.will_finish_decoding(self));
        willing(delegate, sel!(c"unarchiverDidFinish:")).inspect(|it| it.did_finish_decoding(self));
    }

    #[sel("requiresSecureCoding")]
    fn is_secure(&self) -> bool {
        self.with(|reader| reader.is_secure)
    }

    #[sel("setRequiresSecureCoding:")]
    fn set_secure(&self, is_secure: bool) {
        self.with(|reader| reader.is_secure = is_secure);
    }

    #[sel("allowedClasses")]
    fn allowed_classes(&self) -> Option<Owned<NSSet>> {
        self.with(|reader| reader.allowed.clone())
    }

    #[sel("decodingFailurePolicy")]
    fn failure_policy(&self) -> isize {
        self.with(|reader| reader.policy)
    }

    #[sel("setDecodingFailurePolicy:")]
    fn set_failure_policy(&self, policy: isize) {
        self.with(|reader| reader.policy = policy);
    }

    #[sel("error")]
    fn error(&self) -> Option<Owned<NSError>> {
        self.with(|reader| reader.error.clone())
    }

    #[sel("_takeError")]
    fn forget_error(&self) -> Option<Owned<NSError>> {
        self.with(|reader| reader.error.take())
    }

    #[sel("failWithError:")]
    fn fail(&self, error: &NSError) {
        if self.failure_policy() == RAISES {
            failure::raise_error(NSInvalidUnarchiveOperationException, error);
        }
        self.with(|reader| _ = reader.error.get_or_insert_with(|| error.retain()));
    }

    #[sel("delegate")]
    fn delegate(&self) -> Option<Owned<Object>> {
        self.state().delegate.get()
    }

    #[sel("setDelegate:")]
    fn set_delegate(&self, delegate: Option<&Object>) {
        self.state().delegate.set(delegate);
    }

    #[sel("+setClass:forClassName:")]
    fn set_shared_class(coded: Option<Class>, name: &NSString) {
        let name = name.to_string();
        CLASSES.lock().insert(name, coded);
    }

    #[sel("setClass:forClassName:")]
    fn set_class(&self, coded: Option<Class>, name: &NSString) {
        let name = name.to_string();
        self.with(|reader| reader.classes.insert(name, coded));
    }

    #[sel("+classForClassName:")]
    fn shared_class_named(name: &NSString) -> Option<Class> {
        let name = name.to_string();
        *CLASSES.lock().get(&name)?
    }

    #[sel("classForClassName:")]
    fn class_named(&self, name: &NSString) -> Option<Class> {
        let name = name.to_string();
        self.with(|reader| *reader.classes.get(&name)?)
    }

    #[sel("allowsKeyedCoding")]
    fn allows_keys(&self) -> bool {
        true
    }

    #[sel("containsValueForKey:")]
    fn contains(&self, key: &NSString) -> bool {
        self.take(Some(key)).is_some()
    }

    #[sel("decodeObjectForKey:")]
    fn decode(&self, key: &NSString) -> Option<Owned<Object>> {
        self.object_at(&*self.take(Some(key))?)
    }

    /// As on a Mac, a collection may hold strings, numbers and data that are not among the classes.
    #[sel("decodeObjectOfClasses:forKey:")]
    fn decode_of_classes(&self, classes: Option<&NSSet>, key: &NSString) -> Option<Owned<Object>> {
        let classes = classes.map(NSSet::retain);
        let mut outer = self.with(|reader| std::mem::replace(&mut reader.allowed, classes));
        let _restore =
            Finally(|| self.with(|reader| std::mem::swap(&mut reader.allowed, &mut outer)));
        self.decode(key).filter(|object| self.allows(object.class()))
    }

    #[sel("decodeBoolForKey:")]
    fn decode_bool(&self, key: &NSString) -> bool {
        self.number(key).is_some_and(|number| number.as_bool())
    }

    #[sel("decodeIntForKey:")]
    #[sel("decodeInt32ForKey:")]
    fn decode_i32(&self, key: &NSString) -> i32 {
        self.decode_i64(key).try_into().unwrap_or_else(|_| {
            raise!(NSRangeException, "*** The value for key ({key}) is too large for 32 bits")
        })
    }

    #[sel("decodeInt64ForKey:")]
    fn decode_i64(&self, key: &NSString) -> i64 {
        self.number(key).map_or(0, |number| number.as_i64())
    }

    #[sel("decodeDoubleForKey:")]
    fn decode_f64(&self, key: &NSString) -> f64 {
        self.number(key).map_or(0.0, |number| number.as_f64())
    }

    /// The bytes last as long as the unarchiver.
    #[sel("decodeBytesForKey:returnedLength:")]
    fn decode_bytes(&self, key: &NSString, length: Option<&mut usize>) -> *const u8 {
        let value = self.take(Some(key)).filter(|value| !format::null().is_equal(Some(value)));
        let data = value.and_then(|value| self.expect_class::<NSData>(value, key));
        if let Some(length) = length {
            *length = data.as_ref().map_or(0, |data| data.length());
        }
        data.map_or(std::ptr::null(), |data| data.as_slice().as_ptr())
    }
}
