//! The concrete dictionaries. They differ in name, and in whether they can change.

use std::mem::replace;

use super::{Contents, NSDictionary, NSMutableDictionary};
use crate::base::description::describe;
use crate::collection::cluster::lend;
use crate::collection::element::{self, ObjectBuffer};
use crate::collection::enumeration::{EnumerationState, NSEnumerator};
use crate::collection::failure::Method;
use crate::collection::lender::Lender;
use crate::collection::storage::Storage;
use crate::prelude::*;

/// Each class has methods of its own, since programs swizzle them class by class.
macro_rules! dictionaries {
    ($($name:literal: $type:ident extends $parent:ident in $cell:ident),*) => {
        $(
            #[class(extends = $parent, name = $name, state = $cell<Contents>)]
            struct $type;

            impl $type {
                #[inline(always)]
                fn storage(&self) -> &Storage<Contents> {
                    self.state()
                }
            }

            #[methods($name)]
            impl $type {
                #[sel("count")]
                fn count(&self) -> usize {
                    self.state().len()
                }

                #[sel("objectForKey:")]
                fn object_for(&self, key: Option<&Object>) -> Option<&Object> {
                    look_up(self.state(), key)
                }

                #[sel("objectForKeyedSubscript:")]
                fn subscript(&self, key: Option<&Object>) -> Option<&Object> {
                    match self.direct::<Self>() {
                        Some(_) => look_up(self.state(), key),
                        None => self.object_for(key),
                    }
                }

                #[sel("keyEnumerator")]
                fn key_enumerator(&self) -> Owned<NSEnumerator> {
                    NSEnumerator::watching(self, Self::storage, $parent::CLASS != NSDictionary::CLASS, |table, index| Some(&table.entries().get(index)?.key))
                }

                #[sel("objectEnumerator")]
                fn object_enumerator(&self) -> Owned<NSEnumerator> {
                    NSEnumerator::watching(self, Self::storage, $parent::CLASS != NSDictionary::CLASS, |table, index| Some(&table.entries().get(index)?.value))
                }

                #[sel("countByEnumeratingWithState:objects:count:")]
                fn enumerate(&self, state: &mut EnumerationState, buffer: ObjectBuffer, room: usize) -> usize {
                    state.give_keys((buffer, room), self.state())
                }

                #[sel("copyWithZone:")]
                fn copy_with_zone(&self, _: Zone) -> Owned<NSDictionary> {
                    if $parent::CLASS == NSDictionary::CLASS {
                        self.retain().into_type()
                    } else {
                        immutable(self.state().read().clone())
                    }
                }
            }
        )*

        #[inline]
        pub(super) fn direct_storage(dictionary: &Object) -> Option<&Storage<Contents>> {
            None$(.or_else(|| dictionary.direct().map($type::storage)))*
        }
    };
}

dictionaries! {
    "__NSDictionaryI": FixedDictionary extends NSDictionary in Storage,
    "__NSDictionaryM": TableDictionary extends NSMutableDictionary in Lender,
    "__NSSingleEntryDictionaryI": SingleDictionary extends NSDictionary in Storage,
    "__NSDictionary0": EmptyDictionary extends NSDictionary in Storage
}

root::immortal!("__NSDictionary0", EmptyDictionary);

#[repr(C)]
struct StaticDictionary(Class, Storage<Contents>);

// SAFETY: it is never changed.
unsafe impl Sync for StaticDictionary {}

static EMPTY: StaticDictionary =
    StaticDictionary(EmptyDictionary::CLASS, Storage::new(Contents::new()));

/// What clang makes of `@{}`.
#[unsafe(no_mangle)]
// SAFETY: it is laid out as an instance.
static __NSDictionary0__: &NSDictionary = unsafe { &*(&raw const EMPTY).cast() };

pub(super) fn immutable(contents: Contents) -> Owned<NSDictionary> {
    match contents.len() {
        0 => __NSDictionary0__.retain(),
        1 => SingleDictionary::create(Storage::new(contents)).into_type(),
        _ => FixedDictionary::create(Storage::new(contents)).into_type(),
    }
}

pub(super) fn mutable(contents: Contents) -> Owned<NSMutableDictionary> {
    TableDictionary::create(Lender::new(contents)).into_type()
}

#[inline]
pub(super) fn direct_lender(dictionary: &Object) -> Option<&Lender<Contents>> {
    dictionary.direct().map(TableDictionary::state)
}

#[inline(never)]
fn look_up<'a>(storage: &'a Storage<Contents>, key: Option<&Object>) -> Option<&'a Object> {
    let key = key?;
    storage.find(element::hash(key), key, |_, entry| lend(&entry.value))
}

impl TableDictionary {
    fn store(&self, object: &Object, key: &Object) {
        let (storage, hash, object) = (self.state(), element::hash(key), object.retain());
        match storage.position(hash, key) {
            Some(position) => {
                drop(storage.detach().edit(|table| replace(table.value_mut(position), object)))
            }
            None => {
                let key = element::copy(key);
                storage.detach().edit(|table| table.push(hash, key, object));
            }
        }
    }
}

#[methods("__NSDictionaryM")]
impl TableDictionary {
    #[sel("setObject:forKey:")]
    fn set_object(&self, object: Option<&Object>, key: Option<&Object>) {
        let method = Method(self, "setObject:forKey:");
        let key = method.required(key, "key");
        let object = object.unwrap_or_else(|| {
            method.invalid(format_args!("object cannot be nil (key: {})", *describe(Some(key))))
        });
        self.store(object, key);
    }

    #[sel("setObject:forKeyedSubscript:")]
    fn set_subscript(&self, object: Option<&Object>, key: Option<&Object>) {
        let key = Method(self, "setObject:forKeyedSubscript:").required(key, "key");
        match object {
            Some(object) => self.store(object, key),
            None => drop(self.state().remove(key)),
        }
    }

    #[sel("removeObjectForKey:")]
    fn remove_object(&self, key: Option<&Object>) {
        self.state().remove(Method(self, "removeObjectForKey:").required(key, "key"));
    }

    #[sel("removeAllObjects")]
    fn remove_all(&self) {
        self.state().detach().set(Contents::default());
    }
}
