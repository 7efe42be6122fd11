//! Who observes what.
//!
//! An `Observation` is one `-addObserver:…`. It *watches* every key of every object that its value
//! depends on: each step of its path, and each key that is declared to affect one of those. When a
//! step that leads on to another object changes, its watches are worked out afresh.
//!
//! Each lock here is a leaf: no message is sent and nothing is released under one.

use std::collections::{BTreeMap, VecDeque};
use std::ffi::c_void;
use std::sync::Arc;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU64};

use bridge::Weak;
use runtime::memory::association::{self, Policy};
use sys::Mutex;

use super::key::{self, Key};
use super::{KeyValueCoding, KeyValueObserving, notifying};
use crate::collection::objects_of;
use crate::prelude::*;

pub mod option {
    pub const NEW: usize = 1;
    pub const OLD: usize = 2;
    pub const INITIAL: usize = 4;
    pub const PRIOR: usize = 8;
}

pub struct Observation {
    pub(super) object: Weak<Object>,
    pub(super) object_address: usize,
    pub(super) observer: Weak<Object>,
    pub(super) path: Owned<NSString>,
    pub(super) options: usize,
    pub(super) context: usize,
    is_removed: AtomicBool,
    /// Those whose lists it is in, each with its watch's serial.
    watched: Mutex<Vec<(Owned<Watchers>, u64)>>,
}

#[derive(Clone)]
pub(super) struct Watch {
    serial: u64,
    pub(super) key: &'static Key,
    pub(super) observation: Arc<Observation>,
    /// The key's value is the observed value itself.
    pub(super) is_final: bool,
    /// The key's value has keys that are watched.
    pub(super) leads_on: bool,
}

#[derive(Default)]
pub struct Lists {
    object: Weak<Object>,
    /// Oldest first. A change that is under way shares them, so editing may make a copy.
    watches: Mutex<Arc<VecDeque<Watch>>>,
    /// The observations that were added to this object, by their observer's address and a serial.
    /// The address is still known in the observer's `-dealloc`, when the weak reference is nil.
    own: Mutex<BTreeMap<(usize, u64), Arc<Observation>>>,
    next_serial: AtomicU64,
}

impl Lists {
    fn serial(&self) -> u64 {
        self.next_serial.fetch_add(1, Relaxed)
    }
}

#[class(extends = Object, name = "NSKeyValueObservationInfo", state = Lists)]
pub struct Watchers;

/// Associated with an observed object. When that goes, so do its observations.
#[class(extends = Object, name = "NSKeyValueObservationOwner", state = Owner)]
struct OwnerObject;

#[derive(Default)]
struct Owner(Option<Owned<Watchers>>);

impl Drop for Owner {
    fn drop(&mut self) {
        let own = self.0.as_ref().map(|watchers| std::mem::take(&mut *watchers.state().own.lock()));
        own.into_iter().flatten().for_each(|(_, observation)| observation.end());
    }
}

impl Watchers {
    fn association_key() -> usize {
        Self::CLASS.address()
    }

    #[inline]
    pub fn of(object: &Object) -> Option<&Self> {
        let owner = association::get(object.id(), Self::association_key())?;
        // SAFETY: the association is never replaced, so it lasts as long as the object.
        unsafe { Object::from_id(owner) }.cast::<OwnerObject>().state().0.as_deref()
    }

    fn made_for(object: &Object) -> Owned<Self> {
        static MAKING: Mutex<()> = Mutex::new(());
        if let Some(watchers) = Self::of(object) {
            return watchers.retain();
        }
        let watchers = Self::create(Lists { object: Weak::new(Some(object)), ..Lists::default() });
        let owner = OwnerObject::create(Owner(Some(watchers.clone())));
        let _lock = MAKING.lock();
        Self::of(object).map(ObjectType::retain).unwrap_or_else(|| {
            association::set(
                object.id(),
                Self::association_key(),
                Some(owner.id()),
                Policy::RETAIN_NONATOMIC,
            );
            watchers
        })
    }

    pub(super) fn watches(&self) -> Arc<VecDeque<Watch>> {
        self.state().watches.lock().clone()
    }

    pub fn is_empty(&self) -> bool {
        self.state().watches.lock().is_empty()
    }
}

pub fn add(
    object: &Object,
    observer: &Object,
    path: &NSString,
    options: usize,
    context: *mut c_void,
) {
    let observation = Arc::new(Observation {
        object: Weak::new(Some(object)),
        object_address: object.id().address(),
        observer: Weak::new(Some(observer)),
        path: path.copied(),
        options,
        context: context as usize,
        is_removed: AtomicBool::new(false),
        watched: Mutex::default(),
    });
    let watchers = Watchers::made_for(object);
    let place = (observer.id().address(), watchers.state().serial());
    watchers.state().own.lock().insert(place, observation.clone());
    observation.watch(object, &observation.path, true, &mut Vec::new());
    if options & option::INITIAL != 0 {
        observation.tell_current_value(object);
    }
}

/// Ends the newest observation that matches, and says whether there was one.
pub fn remove(object: &Object, observer: &Object, path: &NSString, context: Option<usize>) -> bool {
    let Some(watchers) = Watchers::of(object) else { return false };
    let wanted = path.contents();
    let matches = |found: &Arc<Observation>| {
        context.is_none_or(|context| context == found.context)
            && NSString::direct_contents_of(&found.path)
                .map_or_else(|| found.path.is(path), |text| text.chars() == wanted.chars())
    };
    let mut own = watchers.state().own.lock();
    let address = observer.id().address();
    let found = own.range((address, 0)..=(address, u64::MAX)).rfind(|(_, it)| matches(it));
    let removed = found.map(|(&place, _)| place).and_then(|place| own.remove(&place));
    drop(own);
    removed.inspect(|observation| observation.end()).is_some()
}

impl Observation {
    pub(super) fn wants(&self, option: usize) -> bool {
        self.options & option != 0
    }

    /// `entered` has the keys whose dependencies are being followed, which may form a cycle.
    fn watch(
        self: &Arc<Self>,
        object: &Object,
        path: &NSString,
        is_own_path: bool,
        entered: &mut Vec<(Id, &'static Key)>,
    ) {
        let (first, rest) =
            key::split(path).map_or((path.retain(), None), |(first, rest)| (first, Some(rest)));
        let key = Key::of(&first);
        if key.name.starts_with('@') || object.id().is_tagged() {
            return;
        }
        let watchers = Watchers::made_for(object);
        let mut watches = watchers.state().watches.lock();
        let serial = watchers.state().serial();
        let watch = Watch {
            serial,
            key,
            observation: self.clone(),
            is_final: is_own_path && rest.is_none(),
            leads_on: rest.is_some(),
        };
        Arc::make_mut(&mut watches).push_back(watch);
        drop(watches);
        self.watched.lock().push((watchers, serial));
        notifying::prepare(object, key);
        if !entered.contains(&(object.id(), key)) {
            entered.push((object.id(), key));
            for cause in Object::paths_affecting(object.class(), &key.string)
                .map(|paths| objects_of(&paths))
                .unwrap_or_default()
            {
                self.watch(object, cause.cast(), false, entered);
            }
            entered.pop();
        }
        if let Some((rest, next)) =
            rest.and_then(|rest| Some((rest, object.value_for_key(&first)?)))
        {
            self.watch(&next, &rest, is_own_path, entered);
        }
    }

    fn unwatch(self: &Arc<Self>) {
        let watched = std::mem::take(&mut *self.watched.lock());
        for (watchers, serial) in watched {
            let mut watches = watchers.state().watches.lock();
            let position = watches.binary_search_by_key(&serial, |watch| watch.serial).ok();
            let _removed = position.map(|index| Arc::make_mut(&mut watches).remove(index));
            drop(watches);
            watchers.state().object.get().inspect(|object| notifying::restore_if_unwatched(object));
        }
    }

    fn end(self: &Arc<Self>) {
        self.is_removed.store(true, Release);
        self.unwatch();
    }

    pub(super) fn is_removed(&self) -> bool {
        self.is_removed.load(Acquire)
    }

    pub(super) fn watch_afresh(self: &Arc<Self>, object: &Object) {
        self.unwatch();
        self.watch(object, &self.path, true, &mut Vec::new());
        // Another thread may have removed it meanwhile.
        if self.is_removed() {
            self.unwatch();
        }
    }
}
