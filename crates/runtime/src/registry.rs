//! The runtime lock, and what it guards: the known classes, protocols and images.
//!
//! A `&Registry` is proof that the lock is held, and unlocks each class's `Members` too. User code
//! never runs under it, and neither does the dynamic loader.

use std::cell::RefCell;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::{Acquire, Release};

use abi::metadata::{Category, Method};
use abi::{Sel, Text};
use rustc_hash::{FxBuildHasher, FxHashMap};
use sys::{Mutex, MutexGuard};

use crate::class::state;
use crate::list::Keep;
use crate::load::Image;
use crate::recent::Recent;
use crate::{Class, Hook, Protocol, fatal};

pub struct Registry {
    pub(crate) classes_by_name: FxHashMap<&'static [u8], Class>,
    /// Classes that were made at run time are remembered only under the lock, since they may be freed.
    pub(crate) recent_disposable: &'static Recent<Class>,
    /// The address of every class and metaclass, with the class of its pair.
    pub(crate) pairs: FxHashMap<usize, Class>,
    /// Categories that wait for their class to be realized, oldest first.
    pub(crate) unattached: FxHashMap<Class, Vec<&'static Category>>,
    pub(crate) protocols: FxHashMap<&'static [u8], Protocol>,
    pub(crate) images: Vec<&'static Image>,
    /// The cache entry that stands for each selector that a class has lacked.
    pub(crate) misses: FxHashMap<Sel, &'static Method>,
    pub(crate) protocol_memory: Option<Keep>,
}

pub(crate) static REGISTRY: Mutex<Registry> = Mutex::new(Registry {
    classes_by_name: FxHashMap::with_hasher(FxBuildHasher),
    recent_disposable: {
        static RECENT: Recent<Class> = Recent::new();
        &RECENT
    },
    pairs: FxHashMap::with_hasher(FxBuildHasher),
    unattached: FxHashMap::with_hasher(FxBuildHasher),
    protocols: FxHashMap::with_hasher(FxBuildHasher),
    images: Vec::new(),
    misses: FxHashMap::with_hasher(FxBuildHasher),
    protocol_memory: None,
});

#[inline]
pub fn lock() -> MutexGuard<'static, Registry> {
    REGISTRY.lock()
}

/// For a debugger, which may have stopped the thread that holds the lock.
pub fn is_locked() -> bool {
    REGISTRY.is_locked()
}

/// Takes the lock, with `class` realized.
#[inline]
pub fn lock_for(class: Class) -> MutexGuard<'static, Registry> {
    let mut registry = lock();
    if !class.is_realized() {
        registry.realize(class);
    }
    registry
}

static GENERATION: AtomicUsize = AtomicUsize::new(0);

/// Changes after any class has gained a method or another superclass, or has been disposed of.
#[inline(always)]
pub fn generation() -> usize {
    GENERATION.load(Acquire)
}

pub type GetClassHook = unsafe extern "C-unwind" fn(Text, &mut Option<Class>) -> i8;

/// Asked for a class whose name is unknown.
pub static GET_CLASS_HOOK: Hook<GetClassHook> = Hook::unset();

impl Registry {
    pub(crate) fn start_generation(&mut self) {
        GENERATION.store(generation() + 1, Release);
    }

    /// The class, as opposed to the metaclass, of the pair that `class` belongs to.
    pub(crate) fn class_of_pair(&self, class: Class) -> Class {
        match self.pairs.get(&class.address()) {
            Some(&found) => found,
            None => fatal!("Attempt to use unknown class {:#x}.", class.address()),
        }
    }

    /// Whether a class or metaclass lies at this address.
    pub fn is_known(&self, address: usize) -> bool {
        self.pairs.contains_key(&address)
    }

    /// Leaves the classes whose names start so usable, but not to be found by name.
    pub fn forget_class_names(&mut self, prefix: &[u8]) {
        self.classes_by_name.retain(|name, _| !name.starts_with(prefix));
    }

    /// Every registered class, realized, in no order.
    pub fn classes(&mut self) -> Vec<Class> {
        let mut classes = Vec::with_capacity(self.pairs.len() / 2 + 1);
        let pairs = self.pairs.iter().filter(|(address, class)| **address == class.address());
        pairs.for_each(|(_, &class)| classes.push(class));
        classes.retain(|&class| {
            if !class.is_realized() {
                self.realize(class);
            }
            !class.has(state::UNDER_CONSTRUCTION)
        });
        classes
    }
}

/// The registered class with this name, realized.
#[inline]
pub fn find_class(name: &[u8]) -> Option<Class> {
    let class = lock().classes_by_name.get(name).copied();
    class.map(Class::realized)
}

/// As `find_class`, but the user's hook has the last word.
#[inline]
pub fn class_named(name: Text) -> Option<Class> {
    static RECENT: Recent<Class> = Recent::new();
    RECENT.get(name, Class::name).or_else(|| {
        let registry = lock();
        if let Some(class) = registry.recent_disposable.get(name, Class::name) {
            return Some(class);
        }
        let Some(&class) = registry.classes_by_name.get(name.bytes()) else {
            drop(registry);
            return ask_hook(GET_CLASS_HOOK.get()?, name);
        };
        if class.has(state::MADE_AT_RUN_TIME) {
            class.set(state::REMEMBERED);
            registry.recent_disposable.remember(name, class);
        } else {
            drop(registry);
            RECENT.remember(name, class.realized());
        }
        Some(class)
    })
}

/// A hook that looks up or makes the class that it was asked for is not asked for it again.
#[cold]
fn ask_hook(hook: GetClassHook, name: Text) -> Option<Class> {
    thread_local! {
        static ASKED: RefCell<Vec<Text>> = const { RefCell::new(Vec::new()) };
    }
    struct Answered;

    impl Drop for Answered {
        fn drop(&mut self) {
            ASKED.with_borrow_mut(Vec::pop);
        }
    }

    if ASKED.try_with(|asked| asked.borrow().contains(&name)).unwrap_or(true) {
        return None;
    }
    ASKED.with_borrow_mut(|asked| asked.push(name));
    let (_answered, mut class) = (Answered, None);
    // SAFETY: the hook has this signature.
    let found = unsafe { hook(name, &mut class) };
    class.filter(|_| found != 0).map(Class::realized)
}
