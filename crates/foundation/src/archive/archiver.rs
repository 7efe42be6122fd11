//! NSKeyedArchiver. Its state is never borrowed while the user's code runs.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::failure::{INVALID_VALUE, NSInvalidArchiveOperationException, attempt};
use super::format::{self, Finally, NSKeyedArchiveRootObjectKey, willing};
use super::{Archiving, NSCoder, NSCoding};
use crate::collection::{NSArray, NSDictionary};
use crate::plist::{self, Format, Uid};
use crate::prelude::*;
use crate::value::{NSData, NSError, NSMutableData, NSNumber};

#[derive(Default)]
struct Record {
    pairs: Vec<(Owned<Object>, Owned<Object>)>,
    unkeyed: usize,
}

struct Entry {
    /// Keeps its address from being used again.
    _object: Owned<Object>,
    index: Owned<Uid>,
    /// Otherwise it has only been encoded conditionally.
    is_written: bool,
}

#[derive(Default)]
struct Writer {
    /// Those after the first, which is nil.
    objects: Vec<Owned<Object>>,
    entries: FxHashMap<usize, Entry>,
    classes: FxHashMap<&'static [u8], Owned<Uid>>,
    top: Record,
    open: Vec<Record>,
    names: Names,
    output: Option<Owned<NSMutableData>>,
    is_xml: bool,
    is_secure: bool,
    is_finished: bool,
}

impl Writer {
    fn add(&mut self, object: Owned<Object>) -> Owned<Uid> {
        self.objects.push(object);
        Uid::new(self.objects.len() as u32)
    }

    fn entry(&mut self, object: &Object) -> &mut Entry {
        self.entries.entry(address(object)).or_insert_with(|| {
            self.objects.push(Object::retain(format::null()));
            let index = Uid::new(self.objects.len() as u32);
            Entry { _object: object.retain(), index, is_written: false }
        })
    }

    fn record(&mut self) -> &mut Record {
        self.open.last_mut().unwrap_or(&mut self.top)
    }
}

#[derive(Default)]
pub struct State {
    writer: Shared<Writer>,
    delegate: bridge::Weak<Object>,
}

#[class(extends = NSCoder, state = State)]
pub struct NSKeyedArchiver;

/// The names to write for classes, by their own.
type Names = BTreeMap<&'static [u8], Option<String>>;

static NAMES: sys::Mutex<Names> = sys::Mutex::new(BTreeMap::new());

fn address(object: &Object) -> usize {
    std::ptr::from_ref(object).addr()
}

fn name_in(names: &Names, class: Class) -> Option<Owned<NSString>> {
    names.get(class.name().bytes())?.as_deref().map(NSString::from_str)
}

fn record_of(pairs: &[(&NSString, &Object)]) -> Owned<Object> {
    let pairs = pairs.iter().map(|&(key, value)| (Object::retain(key), value.retain()));
    NSDictionary::from_pairs(pairs).into_type()
}

/// The record that names a class, which comes first, and its superclasses.
fn class_record(lineage: Vec<Owned<NSString>>) -> Owned<Object> {
    let name = lineage[0].clone();
    let lineage = NSArray::from_vec(lineage.into_iter().map(Owned::into_type).collect());
    record_of(&[(ns!("$classname"), &name), (ns!("$classes"), &lineage)])
}

/// The object itself or a copy, if the property list holds such objects as they are.
fn as_leaf(object: &Object, class: Class) -> Option<Owned<Object>> {
    let is_text = class == NSString::CLASS && !format::null().is_equal(Some(object));
    (is_text || class == NSNumber::CLASS || class == NSData::CLASS).then(|| object.copy())?
}

#[methods]
impl ArchiverDelegate for Object {
    #[sel("archiver:willEncodeObject:")]
    fn will_encode(&self, archiver: &Object, object: &Object) -> Option<Owned<Object>>;
    #[sel("archiver:didEncodeObject:")]
    fn did_encode(&self, archiver: &Object, object: &Object);
    #[sel("archiverWillFinish:")]
    fn will_finish_encoding(&self, archiver: &Object);
    #[sel("archiverDidFinish:")]
    fn did_finish_encoding(&self, archiver: &Object);
}

impl NSKeyedArchiver {
    fn with<R>(&self, change: impl FnOnce(&mut Writer) -> R) -> R {
        change(&mut self.state().writer.write())
    }

    /// Stores a value of a property list in the open record, under the next number if it has no key.
    pub(super) fn put<T: ObjectType>(&self, key: Option<&NSString>, value: Owned<T>) {
        if self.with(|writer| writer.is_finished) {
            raise!(
                NSInvalidArchiveOperationException,
                "*** -[NSKeyedArchiver encodeObject:forKey:]: archive already finished, cannot encode anything more"
            );
        }
        let key = key.map(format::escaped);
        self.with(|writer| {
            let record = writer.record();
            let key = key.unwrap_or_else(|| format::next_key(&mut record.unkeyed));
            record.pairs.push((key.into_type(), value.into_type()));
        });
    }

    /// Writes the object, unless that has been done, and gives its index.
    pub(super) fn index_of(&self, object: Option<&Object>) -> Owned<Uid> {
        let Some(object) = object else { return Uid::new(0) };
        self.written(object).unwrap_or_else(|| {
            let Some(stand_in) = self.stand_in(object) else { return Uid::new(0) };
            if !stand_in.is(object)
                && let Some(index) = self.written(&stand_in)
            {
                return index;
            }
            let index = self.with(|writer| {
                let entry = writer.entry(object);
                entry.is_written = true;
                entry.index.clone()
            });
            let value = self.write(&stand_in);
            self.with(|writer| writer.objects[index.value() as usize - 1] = value);
            willing(&self.state().delegate, sel!(c"archiver:didEncodeObject:"))
                .inspect(|delegate| delegate.did_encode(self, &stand_in));
            index
        })
    }

    fn written(&self, object: &Object) -> Option<Owned<Uid>> {
        self.with(|writer| {
            let entry = writer.entries.get(&address(object))?;
            entry.is_written.then(|| entry.index.clone())
        })
    }

    fn stand_in(&self, object: &Object) -> Option<Owned<Object>> {
        let object = object.replacement_for_archiver(Some(self))?.retain();
        match willing(&self.state().delegate, sel!(c"archiver:willEncodeObject:")) {
            Some(delegate) => delegate.will_encode(self, &object),
            None => Some(object),
        }
    }

    fn write(&self, object: &Object) -> Owned<Object> {
        let class = object.class_for_archiver().unwrap_or_else(|| object.class());
        as_leaf(object, class).unwrap_or_else(|| {
            if self.is_secure() && !super::is_securely_coded(class) {
                raise!(
                    NSInvalidArgumentException,
                    "This decoder will only decode classes that adopt NSSecureCoding. Class '{class}' does not adopt it."
                );
            }
            self.write_record(|| object.send_encode(self), || self.index_of_class(class))
        })
    }

    fn write_record(
        &self,
        fill: impl FnOnce(),
        class: impl FnOnce() -> Owned<Uid>,
    ) -> Owned<Object> {
        if self.with(|writer| writer.open.len()) == format::MAX_DEPTH {
            let limit = format::MAX_DEPTH;
            raise!(NSInvalidArchiveOperationException, "*** Objects are nested over {limit} deep");
        }
        self.with(|writer| writer.open.push(Record::default()));
        let _close = Finally(|| drop(self.with(|writer| writer.open.pop())));
        fill();
        let mut pairs = self.with(|writer| std::mem::take(&mut writer.record().pairs));
        pairs.push((Object::retain(ns!("$class")), class().into_type()));
        NSDictionary::from_pairs(pairs).into_type()
    }

    /// Writes the record of a C array, whose elements `fill` encodes, and gives its index.
    pub(super) fn index_of_array(&self, fill: impl FnOnce()) -> Owned<Uid> {
        let names = [format::ARRAY_CLASS, "NSObject"].map(NSString::from_str);
        let record =
            self.write_record(fill, || self.with(|writer| writer.add(class_record(names.into()))));
        self.with(|writer| writer.add(record))
    }

    fn index_of_class(&self, class: Class) -> Owned<Uid> {
        self.with(|writer| writer.classes.get(class.name().bytes()).cloned()).unwrap_or_else(|| {
            let name = |class: Class| {
                let given = self.name_for(class).or_else(|| Self::shared_name_for(class));
                given.unwrap_or_else(|| ns_format!("{class}"))
            };
            let record = class_record(class.lineage().map(name).collect());
            self.with(|writer| {
                let index = writer.add(record);
                writer.classes.insert(class.name().bytes(), index.clone());
                index
            })
        })
    }

    fn archive(&self) -> Owned<Object> {
        let (top, objects) = self.with(|writer| {
            (std::mem::take(&mut writer.top.pairs), std::mem::take(&mut writer.objects))
        });
        let objects = [Object::retain(format::null())].into_iter().chain(objects).collect();
        record_of(&[
            (ns!("$version"), &NSNumber::from_i64(format::VERSION)),
            (ns!("$archiver"), ns!("NSKeyedArchiver")),
            (ns!("$top"), &NSDictionary::from_pairs(top)),
            (ns!("$objects"), &NSArray::from_vec(objects)),
        ])
    }

    fn data_of(class: Class, root: Option<&Object>, is_secure: bool) -> Option<Owned<NSData>> {
        autorelease_pool(|| {
            let archiver = Self::init_secure(alloc(class), is_secure)?;
            archiver.encode(root, NSKeyedArchiveRootObjectKey);
            Some(archiver.encoded_data().into_type())
        })
    }
}

#[methods]
impl NSKeyedArchiver {
    #[sel("initRequiringSecureCoding:")]
    fn init_secure(this: Owned<Self>, is_secure: bool) -> Option<Owned<Self>> {
        this.set_secure(is_secure);
        Some(this)
    }

    #[sel("initForWritingWithMutableData:")]
    fn init_with_output(this: Owned<Self>, output: &NSMutableData) -> Owned<Self> {
        this.with(|writer| writer.output = Some(output.retain()));
        this
    }

    #[sel("+archivedDataWithRootObject:")]
    fn data_with_root(class: Class, root: Option<&Object>) -> Option<Owned<NSData>> {
        Self::data_of(class, root, false)
    }

    #[sel("+archivedDataWithRootObject:requiringSecureCoding:error:")]
    pub fn data_with_root_or_error(
        class: Class,
        root: Option<&Object>,
        is_secure: bool,
        error: Out<NSError>,
    ) -> Option<Owned<NSData>> {
        error
            .report(attempt(INVALID_VALUE, "archival", || Self::data_of(class, root, is_secure)))?
    }

    #[sel("+archiveRootObject:toFile:")]
    fn write_root(class: Class, root: Option<&Object>, path: Option<&Object>) -> bool {
        Self::data_with_root(class, root).is_some_and(|data| data.write_to(path, true))
    }

    #[sel("finishEncoding")]
    fn finish(&self) {
        let delegate = &self.state().delegate;
        if self.with(|writer| writer.is_finished) {
            return;
        }
        willing(delegate, sel!(c"archiverWillFinish:")).inspect(|it| it.will_finish_encoding(self));
        if self.with(|writer| !writer.open.is_empty()) {
            raise!(NSInvalidArchiveOperationException, "*** An object is still being encoded");
        }
        let bytes = plist::write(&self.archive(), self.format()).unwrap_or_else(|error| {
            super::failure::raise_error(NSInvalidArchiveOperationException, &error)
        });
        match self.with(|writer| writer.output.clone()) {
            Some(output) => output.append_data(Some(&NSData::from_vec(bytes))),
            None => self.with(|writer| writer.output = Some(NSMutableData::from_vec(bytes))),
        }
        self.with(|writer| writer.is_finished = true);
        willing(delegate, sel!(c"archiverDidFinish:")).inspect(|it| it.did_finish_encoding(self));
    }

    #[sel("encodedData")]
    fn encoded_data(&self) -> Owned<NSMutableData> {
        self.finish();
        self.with(|writer| writer.output.clone()).unwrap_or_else(|| NSMutableData::from_vec(vec![]))
    }

    #[sel("outputFormat")]
    fn format(&self) -> Format {
        if self.with(|writer| writer.is_xml) { Format::XML } else { Format::BINARY }
    }

    #[sel("setOutputFormat:")]
    fn set_format(&self, format: Format) {
        if format != Format::XML && format != Format::BINARY {
            raise!(NSInvalidArgumentException, "*** An archive must be XML or binary");
        }
        self.with(|writer| writer.is_xml = format == Format::XML);
    }

    #[sel("requiresSecureCoding")]
    fn is_secure(&self) -> bool {
        self.with(|writer| writer.is_secure)
    }

    #[sel("setRequiresSecureCoding:")]
    fn set_secure(&self, is_secure: bool) {
        self.with(|writer| writer.is_secure = is_secure);
    }

    #[sel("delegate")]
    fn delegate(&self) -> Option<Owned<Object>> {
        self.state().delegate.get()
    }

    #[sel("setDelegate:")]
    fn set_delegate(&self, delegate: Option<&Object>) {
        self.state().delegate.set(delegate);
    }

    #[sel("+setClassName:forClass:")]
    fn set_shared_name(name: Option<&NSString>, coded: Class) {
        let name = name.map(NSString::to_string);
        NAMES.lock().insert(coded.name().bytes(), name);
    }

    #[sel("setClassName:forClass:")]
    fn set_name(&self, name: Option<&NSString>, coded: Class) {
        let name = name.map(NSString::to_string);
        self.with(|writer| writer.names.insert(coded.name().bytes(), name));
    }

    #[sel("+classNameForClass:")]
    fn shared_name_for(coded: Class) -> Option<Owned<NSString>> {
        name_in(&NAMES.lock(), coded)
    }

    #[sel("classNameForClass:")]
    fn name_for(&self, coded: Class) -> Option<Owned<NSString>> {
        self.with(|writer| name_in(&writer.names, coded))
    }

    #[sel("allowsKeyedCoding")]
    fn allows_keys(&self) -> bool {
        true
    }

    #[sel("encodeObject:forKey:")]
    fn encode(&self, object: Option<&Object>, key: &NSString) {
        self.put(Some(key), self.index_of(object));
    }

    #[sel("encodeConditionalObject:forKey:")]
    fn encode_conditional(&self, object: Option<&Object>, key: Option<&NSString>) {
        let index = object.map(|object| self.with(|writer| writer.entry(object).index.clone()));
        self.put(key, index.unwrap_or_else(|| Uid::new(0)));
    }

    #[sel("encodeConditionalObject:")]
    fn encode_next_conditional(&self, object: Option<&Object>) {
        self.encode_conditional(object, None);
    }

    #[sel("encodeBool:forKey:")]
    fn encode_bool(&self, value: bool, key: &NSString) {
        self.put(Some(key), NSNumber::from_bool(value));
    }

    #[sel("encodeInt64:forKey:")]
    fn encode_i64(&self, value: i64, key: &NSString) {
        self.put(Some(key), NSNumber::from_i64(value));
    }

    #[sel("encodeFloat:forKey:")]
    fn encode_float(&self, value: f32, key: &NSString) {
        self.put(Some(key), NSNumber::from_f32(value));
    }

    #[sel("encodeDouble:forKey:")]
    fn encode_f64(&self, value: f64, key: &NSString) {
        self.put(Some(key), NSNumber::from_f64(value));
    }

    #[sel("encodeBytes:length:forKey:")]
    fn encode_bytes(&self, start: *const u8, length: usize, key: &NSString) {
        if start.is_null() {
            return self.put(Some(key), format::null().retain());
        }
        // SAFETY: the sender has that many bytes.
        self.put(
            Some(key),
            NSData::from_slice(unsafe { std::slice::from_raw_parts(start, length) }),
        );
    }
}
