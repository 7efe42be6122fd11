//! The records of Foundation's collections.

use super::{NSCoder, NSKeyedArchiver, NSKeyedUnarchiver, NSSecureCoding};
use crate::collection::{
    NSArray, NSCountedSet, NSDictionary, NSIndexPath, NSIndexSet, NSMutableArray,
    NSMutableDictionary, NSMutableIndexSet, NSMutableOrderedSet, NSMutableSet, NSOrderedSet, NSSet,
};
use crate::prelude::*;
use crate::value::{NSData, NSMutableData};

coded_as_itself!(NSArray, NSDictionary, NSSet, NSOrderedSet, NSIndexSet, NSIndexPath);
coded_as_itself!(
    subclasses: NSMutableArray, NSMutableDictionary, NSMutableSet, NSCountedSet, NSMutableOrderedSet, NSMutableIndexSet
);

type Objects = Vec<Owned<Object>>;

impl NSCoder {
    /// Encodes each object under the key with its number.
    fn encode_numbered(&self, objects: &[Owned<Object>], key: &NSString) {
        for (number, object) in objects.iter().enumerate() {
            self.encode(Some(object), &ns_format!("{key}.{number}"));
        }
    }

    fn decode_numbered(&self, key: &NSString) -> Option<Objects> {
        let keys = (0..).map(|number| ns_format!("{key}.{number}"));
        keys.take_while(|key| self.contains(key))
            .map(|key| self.element(self.decode(&key)))
            .collect()
    }

    fn element(&self, object: Option<Owned<Object>>) -> Option<Owned<Object>> {
        object.or_else(|| self.corrupt(format_args!("a collection holds nil")))
    }

    fn encode_list(&self, objects: &[Owned<Object>], key: &NSString) {
        let Some(archiver) = self.downcast::<NSKeyedArchiver>() else {
            return self.encode_numbered(objects, key);
        };
        let indices = objects.iter().map(|object| archiver.index_of(Some(object)).into_type());
        archiver.put(Some(key), NSArray::from_vec(indices.collect()));
    }

    fn decode_list(&self, key: &NSString) -> Option<Objects> {
        let Some(unarchiver) = self.downcast::<NSKeyedUnarchiver>() else {
            return self.decode_numbered(key);
        };
        let indices = unarchiver.take_as::<NSArray>(key).map(|list| list.to_vec());
        indices.iter().flatten().map(|index| self.element(unarchiver.object_at(index))).collect()
    }

    fn decode_pairs(&self) -> Option<impl Iterator<Item = (Owned<Object>, Owned<Object>)> + use<>> {
        let (keys, objects) =
            (self.decode_list(ns!("NS.keys"))?, self.decode_list(ns!("NS.objects"))?);
        if keys.len() != objects.len() {
            return self.corrupt(format_args!("a dictionary's keys and objects differ in number"));
        }
        Some(keys.into_iter().zip(objects))
    }

    /// Initializes a mutable collection as empty, so that what it will hold may refer to it.
    fn begin<T: ClassType>(&self, this: Owned<T>) -> Option<Owned<T>> {
        let this = Object::init(this.into_type())?;
        self.downcast::<NSKeyedUnarchiver>().inspect(|unarchiver| unarchiver.will_become(&this));
        Some(this.into_type())
    }

    /// Initializes an array or a set: with `adopt`, or with `add` if it is to be a `Mutable`.
    fn decode_elements<T: ClassType, Mutable: ClassType>(
        &self,
        this: Owned<T>,
        adopt: impl FnOnce(Owned<T>, &[Owned<Object>]) -> Option<Owned<T>>,
        add: impl Fn(&Mutable, &Object),
    ) -> Option<Owned<T>> {
        let this = this.into_type::<Object>();
        let decode = || self.decode_list(ns!("NS.objects"));
        if !is_mutable(&this, Mutable::CLASS) {
            return adopt(this.into_type(), &decode()?);
        }
        let this = self.begin(this)?;
        decode()?.iter().for_each(|object| add(this.cast(), object));
        Some(this.into_type())
    }

    /// Seven bits to a byte, from the lowest, with the high bit set on all but a number's last.
    fn encode_packed(&self, numbers: impl IntoIterator<Item = usize>, key: &NSString) {
        let mut bytes = Vec::new();
        for mut number in numbers {
            while number > 0x7f {
                bytes.push(number as u8 | 0x80);
                number >>= 7;
            }
            bytes.push(number as u8);
        }
        self.encode(Some(&NSMutableData::from_vec(bytes)), key);
    }

    fn decode_packed(&self, count: usize, key: &NSString) -> Option<Vec<usize>> {
        let data = self.decode_required::<NSData>(key)?;
        let number = |bytes: &[u8]| {
            bytes.iter().try_rfold(0_usize, |high, low| {
                Some(high.checked_mul(0x80)? | usize::from(low & 0x7f))
            })
        };
        let numbers: Option<Vec<_>> =
            data.as_slice().split_inclusive(|&byte| byte < 0x80).map(number).collect();
        numbers
            .filter(|numbers| numbers.len() == count)
            .or_else(|| self.corrupt(format_args!("value for key '{key}' is damaged")))
    }

    fn encode_size(&self, value: usize, key: &NSString) {
        self.encode_i64(value as i64, key);
    }

    fn decode_size(&self, key: &NSString) -> usize {
        self.decode_i64(key) as usize
    }
}

#[methods]
impl NSArray {
    #[sel("encodeWithCoder:")]
    fn encode_with(&self, coder: &NSCoder) {
        coder.encode_list(&self.to_vec(), ns!("NS.objects"));
    }

    #[sel("initWithCoder:")]
    fn init_with_coder(this: Owned<Self>, coder: &NSCoder) -> Option<Owned<Self>> {
        coder.decode_elements(this, Self::adopt, NSMutableArray::add)
    }
}

#[methods]
impl NSSet {
    #[sel("encodeWithCoder:")]
    fn encode_with(&self, coder: &NSCoder) {
        coder.encode_list(&self.to_vec(), ns!("NS.objects"));
    }

    #[sel("initWithCoder:")]
    fn init_with_coder(this: Owned<Self>, coder: &NSCoder) -> Option<Owned<Self>> {
        coder.decode_elements(this, Self::adopt, NSMutableSet::add)
    }
}

#[methods]
impl NSDictionary {
    #[sel("encodeWithCoder:")]
    fn encode_with(&self, coder: &NSCoder) {
        let (keys, objects): (Objects, Objects) = self.to_pairs().into_iter().unzip();
        coder.encode_list(&keys, ns!("NS.keys"));
        coder.encode_list(&objects, ns!("NS.objects"));
    }

    #[sel("initWithCoder:")]
    fn init_with_coder(this: Owned<Self>, coder: &NSCoder) -> Option<Owned<Self>> {
        if !is_mutable(&this, NSMutableDictionary::CLASS) {
            return Self::adopt(this, coder.decode_pairs()?);
        }
        let this = coder.begin(this)?;
        let dictionary = this.cast::<NSMutableDictionary>();
        coder.decode_pairs()?.for_each(|(key, object)| dictionary.set(&object, &key));
        Some(this)
    }
}

#[methods]
impl NSOrderedSet {
    #[sel("encodeWithCoder:")]
    fn encode_with(&self, coder: &NSCoder) {
        coder.encode_numbered(&self.to_vec(), ns!("NS.object"));
    }

    #[sel("initWithCoder:")]
    fn init_with_coder(this: Owned<Self>, coder: &NSCoder) -> Option<Owned<Self>> {
        Self::adopt(this, &coder.decode_numbered(ns!("NS.object"))?)
    }
}

#[methods]
impl NSCountedSet {
    #[sel("encodeWithCoder:")]
    fn encode_with(&self, coder: &NSCoder) {
        coder.encode_size(self.count(), ns!("NS.count"));
        for (number, object) in self.to_vec().iter().enumerate() {
            coder.encode(Some(object), &ns_format!("NS.object{number}"));
            coder.encode_size(self.count_for(Some(object)), &ns_format!("NS.count{number}"));
        }
    }

    #[sel("initWithCoder:")]
    fn init_with_coder(this: Owned<Self>, coder: &NSCoder) -> Option<Owned<Self>> {
        let this = coder.begin(this)?;
        for number in 0..coder.decode_size(ns!("NS.count")) {
            let object = coder.element(coder.decode(&ns_format!("NS.object{number}")))?;
            this.add_times(&object, coder.decode_size(&ns_format!("NS.count{number}")));
        }
        Some(this)
    }
}

#[methods]
impl NSIndexSet {
    #[sel("encodeWithCoder:")]
    fn encode_with(&self, coder: &NSCoder) {
        let ranges = self.ranges();
        coder.encode_size(ranges.len(), ns!("NSRangeCount"));
        match &*ranges {
            [] => {}
            [range] => {
                coder.encode_size(range.start, ns!("NSLocation"));
                coder.encode_size(range.len(), ns!("NSLength"));
            }
            all => coder
                .encode_packed(all.iter().flat_map(|it| [it.start, it.len()]), ns!("NSRangeData")),
        }
    }

    #[sel("initWithCoder:")]
    fn init_with_coder(this: Owned<Self>, coder: &NSCoder) -> Option<Owned<Self>> {
        let numbers = match coder.decode_size(ns!("NSRangeCount")) {
            0 => Vec::new(),
            1 => vec![coder.decode_size(ns!("NSLocation")), coder.decode_size(ns!("NSLength"))],
            count => coder.decode_packed(count.saturating_mul(2), ns!("NSRangeData"))?,
        };
        let set = Object::init(alloc(NSMutableIndexSet::CLASS))?.into_type::<NSMutableIndexSet>();
        for &[location, length] in numbers.as_chunks().0 {
            set.add_range(NSRange { location, length });
        }
        Some(Self::init_with_set(this, Some(&set)))
    }
}

#[methods]
impl NSIndexPath {
    #[sel("encodeWithCoder:")]
    fn encode_with(&self, coder: &NSCoder) {
        coder.encode_size(self.as_slice().len(), ns!("NSIndexPathLength"));
        match self.as_slice() {
            [] => {}
            &[index] => coder.encode_size(index, ns!("NSIndexPathValue")),
            all => coder.encode_packed(all.iter().copied(), ns!("NSIndexPathData")),
        }
    }

    #[sel("initWithCoder:")]
    fn init_with_coder(this: Owned<Self>, coder: &NSCoder) -> Option<Owned<Self>> {
        let indices = match coder.decode_size(ns!("NSIndexPathLength")) {
            0 => Vec::new(),
            1 => vec![coder.decode_size(ns!("NSIndexPathValue"))],
            count => coder.decode_packed(count, ns!("NSIndexPathData"))?,
        };
        Some(Self::init_with_indices(this, indices.as_ptr(), indices.len()))
    }
}

/// Whether this object, fresh from `+alloc`, is to be a mutable collection.
fn is_mutable(object: &Object, mutable: Class) -> bool {
    let placeholder = alloc::<Object>(mutable);
    if object.isa() == placeholder.isa() {
        object.is(&placeholder)
    } else {
        object.is_kind_of(mutable)
    }
}
