//! Which messages may be skipped, because it is known what they would do.
//!
//! A class's shortcuts open when it is initialized. One closes for good, in a class and all below
//! it, when a subclass, a category, an added method or a swizzle overrides a method of its group.

use std::slice;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use abi::metadata::Method;
use abi::{Sel, isa, layout};

use super::{Class, state};
use crate::registry::{self, Registry};
use crate::{load, observer, report, sel};

#[derive(Clone, Copy)]
#[repr(u16)]
pub enum Shortcut {
    /// `retain`, `release`, `autorelease` and their kin are NSObject's.
    Counting = 1,
    /// In a metaclass: `+alloc` and `+allocWithZone:` are NSObject's.
    Allocation = 1 << 1,
    /// `new`, `self`, `class`, `isKindOfClass:` and `respondsToSelector:` are NSObject's.
    Identity = 1 << 3,
    /// The class is one of this library's, and none of its methods has been hidden or replaced.
    Builtin = 1 << 4,
    /// `retain`, `release` and `autorelease` are the library's, and do nothing.
    Immortal = 1 << 6,
}

const ALL: u16 = Shortcut::Counting as u16
    | Shortcut::Allocation as u16
    | Shortcut::Identity as u16
    | Shortcut::Builtin as u16
    | Shortcut::Immortal as u16;

/// The same word holds the class's destructor bit, where an isa has it, and this.
const DESTRUCTOR: u16 = isa::HAS_DESTRUCTOR as u16;
const CONSTRUCTOR: u16 = 1 << 5;
const _: () = assert!(ALL & (DESTRUCTOR | CONSTRUCTOR) == 0);

fn watched_selectors() -> [(Sel, Shortcut); 15] {
    use Shortcut::{Allocation, Counting, Identity};
    [
        (sel!(c"retain"), Counting),
        (sel!(c"release"), Counting),
        (sel!(c"autorelease"), Counting),
        (sel!(c"retainCount"), Counting),
        (sel!(c"_tryRetain"), Counting),
        (sel!(c"_isDeallocating"), Counting),
        (sel!(c"allowsWeakReference"), Counting),
        (sel!(c"retainWeakReference"), Counting),
        (sel!(c"alloc"), Allocation),
        (sel!(c"allocWithZone:"), Allocation),
        (sel!(c"new"), Identity),
        (sel!(c"self"), Identity),
        (sel!(c"class"), Identity),
        (sel!(c"isKindOfClass:"), Identity),
        (sel!(c"respondsToSelector:"), Identity),
    ]
}

pub(super) fn overridden_by(methods: &[Method], are_builtin: bool) -> u16 {
    let watched = watched_selectors();
    let group_of =
        |name| watched.iter().find(|entry| entry.0 == name).map_or(0, |entry| entry.1 as u16);
    let groups = methods.iter().fold(0, |groups, method| groups | group_of(method.selector()));
    let counts = groups & Shortcut::Counting as u16 != 0;
    groups | if counts && !are_builtin { Shortcut::Immortal as u16 } else { 0 }
}

/// All that making an instance needs to know, from one cache line.
pub(crate) struct Recipe {
    pub(crate) size: usize,
    pub(crate) isa: isa::Isa,
    pub(crate) has_constructor: bool,
}

impl Class {
    #[inline(always)]
    pub fn allows(self, shortcut: Shortcut) -> bool {
        self.metadata().shortcuts.load(Acquire) & shortcut as u16 != 0
    }

    /// Called by counting methods of the library's that do nothing, so that they may be skipped.
    #[inline(always)]
    pub fn note_immortal(self) {
        #[cold]
        fn first_time(class: Class) {
            class.realized().set(state::IMMORTAL);
            registry::lock().publish_shortcuts(class);
        }
        if !self.has(state::IMMORTAL) {
            first_time(self);
        }
    }

    /// There is one once the class is initialized, if its instances are small and have a packed isa.
    #[inline(always)]
    pub(crate) fn recipe(self) -> Option<Recipe> {
        let size = usize::from(self.metadata().quick_size.load(Acquire));
        let bits = self.metadata().shortcuts.load(Relaxed);
        let isa = isa::Isa::fresh(self.address(), bits & DESTRUCTOR != 0);
        (size != 0).then_some(Recipe { size, isa, has_constructor: bits & CONSTRUCTOR != 0 })
    }
}

impl Registry {
    /// What `allows` would say if there were no observer.
    pub fn would_allow(&self, class: Class, shortcut: Shortcut) -> bool {
        class.has(state::INITIALIZED) && class.members(self).overrides & shortcut as u16 == 0
    }

    /// Called when `class` has been initialized, and whenever its overrides change.
    pub(super) fn publish_shortcuts(&self, class: Class) {
        if !class.has(state::INITIALIZED) {
            return;
        }
        let mut open = ALL & !class.members(self).overrides;
        if observer::hears_messages() {
            open &= !(Shortcut::Counting as u16 | Shortcut::Immortal as u16);
        }
        if !class.has(state::IMMORTAL) {
            open &= !(Shortcut::Immortal as u16);
        }
        let constructor = if class.has(state::HAS_CONSTRUCTOR) { CONSTRUCTOR } else { 0 };
        class
            .metadata()
            .shortcuts
            .store(open | constructor | class.destructor_bit() as u16, Release);
        if !class.has_any(state::PLAIN_ISA | state::OBSERVED) {
            let size =
                layout::allocated_size(class.instance_size()).and_then(|size| size.try_into().ok());
            class.metadata().quick_size.store(size.unwrap_or(0), Release);
        }
    }

    /// Closes in `class` what is closed above it.
    pub(super) fn inherit_overrides(&mut self, class: Class) {
        let mut overrides = match class.superclass() {
            Some(superclass) => superclass.members(self).overrides,
            None if class == load::builtins().root => 0,
            None => ALL,
        };
        if !class.has(state::BUILTIN) {
            overrides |= Shortcut::Builtin as u16;
        }
        if class.is_meta() {
            overrides |= Shortcut::Counting as u16;
        }
        self.add_overrides(class, overrides);
    }

    pub(super) fn add_overrides(&mut self, class: Class, overrides: u16) {
        if overrides & !class.members(self).overrides == 0 {
            return;
        }
        for relative in class.family(self) {
            let members = relative.members_mut(self);
            let added = overrides & !members.overrides;
            members.overrides |= overrides;
            self.publish_shortcuts(relative);
            if added & Shortcut::Counting as u16 != 0 && !relative.is_meta() {
                let how = if relative == class { "" } else { " (inherited)" };
                report!(PrintCustomRetainRelease, "CUSTOM RR: {relative}{how}");
            }
        }
    }

    /// Called before the user's `methods` join `class`. A category's `+load` hides nothing.
    pub(super) fn note_hidden_builtins(&mut self, class: Class, methods: &[Method]) {
        let hides = |name| name != sel!(c"load") && self.find_method(class, name).is_some();
        if class.has(state::BUILTIN) && methods.iter().map(Method::selector).any(hides) {
            self.add_overrides(class, Shortcut::Builtin as u16);
        }
    }

    /// Called when `method` gets another implementation. If it is the user's, its class overrides
    /// its group already.
    #[inline]
    pub(super) fn note_replaced_builtin(&mut self, method: &'static Method) {
        if load::may_be_builtin(method) {
            self.note_replaced(method);
        }
    }

    #[inline(never)]
    fn note_replaced(&mut self, method: &'static Method) {
        if let Some(class) = load::class_with_builtin(method) {
            self.add_overrides(
                class,
                overridden_by(slice::from_ref(method), false) | Shortcut::Builtin as u16,
            );
        }
    }
}
