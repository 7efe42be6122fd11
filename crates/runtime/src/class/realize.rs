//! Readies a class and its metaclass for use.

use std::cell::UnsafeCell;
use std::sync::OnceLock;
use std::sync::atomic::Ordering::{Relaxed, Release};
use std::sync::atomic::{AtomicI32, AtomicU32};

use abi::layout;
use abi::metadata::{ClassRo, Link};

use super::members::Members;
use super::{Class, Data, state};
use crate::registry::Registry;
use crate::switches::Switch;
use crate::{load, observer, sel, selector};

/// On a Mac, dispatch objects keep their own counts, so they and their subclasses have a plain isa.
const PLAIN_ISA_CLASS: &[u8] = b"OS_object";

impl Registry {
    /// Realizes the pair that `class` belongs to, and its superclasses.
    pub fn realize(&mut self, class: Class) {
        let class = self.class_of_pair(class);
        // `collect` would be a function of its own, far from the rest of the start-up code.
        let mut waiting = Vec::new();
        for class in class.checked_lineage(self).take_while(|class| !class.is_realized()) {
            waiting.push(class);
        }
        waiting.into_iter().rev().for_each(|class| self.realize_pair(class));
    }

    fn realize_pair(&mut self, class: Class) {
        slide_ivars(class);
        let flags = if load::is_builtin(class) { state::BUILTIN } else { 0 };
        // The metaclass is published first, so whoever sees a realized class may use both.
        for half in [class.meta(), class] {
            // SAFETY: until the class is realized, nothing else reads its methods.
            unsafe { selector::make_methods_unique(half.ro().methods.get()) };
            self.unify_protocols(half.ro().protocols.get());
            install_data(half, class, flags);
        }
        self.link(class);
        self.link(class.meta());
        for category in self.unattached.remove(&class).unwrap_or_default() {
            self.attach_category(class, category);
        }
    }

    /// Enters a class among its superclass's subclasses, and takes note of its methods.
    pub(super) fn link(&mut self, class: Class) {
        if let Some(superclass) = class.superclass() {
            superclass.members_mut(self).subclasses.insert(class);
        }
        self.inherit_overrides(class);
        self.note_methods(class, class.ro().methods.get(), class.has(state::BUILTIN));
    }
}

/// Makes `half`, which is `class` or its metaclass, count as realized.
pub(super) fn install_data(half: Class, class: Class, mut flags: u32) {
    let ro = half.ro();
    let data = Data {
        state: AtomicU32::new(0),
        version: AtomicI32::new(if ro.has(ClassRo::META) { 7 } else { 0 }),
        ro,
        class_of_pair: class,
        constructor: Link::null(),
        destructor: Link::null(),
        ivar_index: OnceLock::new(),
        members: UnsafeCell::new(Members::default()),
    };
    if ro.has(ClassRo::META) {
        flags |= state::META | state::PLAIN_ISA;
    } else if let Some(superclass) = half.superclass() {
        flags |= superclass.data().state.load(Relaxed) & state::INHERITED;
    }
    if Switch::DisableNonpointerIsa.is_on() || ro.name.bytes() == PLAIN_ISA_CLASS {
        flags |= state::PLAIN_ISA;
    }
    if ro.has(ClassRo::ARC | ClassRo::WEAK_WITHOUT_ARC) {
        flags |= state::TRACKS_IVARS;
    }
    if observer::get().is_some() {
        flags |= state::OBSERVED;
    }
    if ro.has(ClassRo::HAS_STRUCTORS) && !ro.has(ClassRo::META) {
        if !ro.has(ClassRo::CONSTRUCTOR_ONLY) {
            flags |= state::HAS_DESTRUCTOR;
        }
        if !ro.has(ClassRo::DESTRUCTOR_ONLY) {
            flags |= state::HAS_CONSTRUCTOR;
        }
        let own = |name| ro.methods.get().iter().find(|method| method.selector() == name);
        data.constructor.set(own(sel!(c".cxx_construct")));
        data.destructor.set(own(sel!(c".cxx_destruct")));
    }
    data.state.store(flags | state::REALIZED, Relaxed);
    half.metadata().data.store(Box::into_raw(Box::new(data)).cast(), Release);
}

/// Moves a class's ivars past a superclass that is larger than it was when the class was compiled.
fn slide_ivars(class: Class) {
    let Some(superclass) = class.superclass() else { return };
    let ro = class.ro();
    let ivars = || ro.ivars.get().iter().filter_map(|ivar| Some((ivar.offset?, ivar.alignment())));
    let start = ro.instance_start.load(Relaxed) as usize;
    let distance = layout::slide(start, superclass.used_size(), ivars().map(|ivar| ivar.1));
    if distance > 0 {
        for word in ivars().map(|ivar| &ivar.0.0).chain([&ro.instance_start, &ro.instance_size]) {
            word.fetch_add(distance as u32, Relaxed);
        }
    }
}
