//! Classes that are made, changed and disposed of at run time.

use std::alloc::{Layout, handle_alloc_error};
use std::ptr;
use std::sync::atomic::AtomicPtr;
use std::sync::atomic::Ordering::{AcqRel, Relaxed};

use abi::Text;
use abi::metadata::{self, ClassRo, Ivar, IvarOffset};

use super::realize::install_data;
use super::{Class, Data, state};
use crate::inform;
use crate::list::{self, Keep};
use crate::memory::instance;
use crate::registry::{self, Registry};
use crate::send::cache;

/// Makes a class object with `extra` zero bytes after it, whose `ClassRo` is in `keep`.
fn allocate(keep: &mut Keep, ro: ClassRo, superclass: Option<Class>, extra: usize) -> Class {
    let size = size_of::<metadata::Class>().saturating_add(extra);
    // SAFETY: zero bytes are a valid class, and it is freed only by `dispose_pair`.
    let Some(class) = (unsafe { libc::calloc(1, size).cast::<metadata::Class>().as_ref() }) else {
        handle_alloc_error(Layout::new::<metadata::Class>())
    };
    class.superclass.set(superclass.map(Class::metadata));
    class.cache.store(cache::empty(), Relaxed);
    class.data.store(ptr::from_ref(keep.value(ro)).cast_mut().cast(), Relaxed);
    Class::new(class)
}

/// A new class with its metaclass, or `None` if the name is taken.
pub fn allocate_pair(superclass: Option<Class>, name: Text, extra: usize) -> Option<Class> {
    if registry::class_named(name).is_some() {
        return None;
    }
    if superclass.is_some_and(|class| class.realized().has(state::UNDER_CONSTRUCTION)) {
        return None;
    }
    let mut keep = Keep::default();
    let name = keep.text(name.bytes());
    let root = if superclass.is_none() { ClassRo::ROOT } else { 0 };
    let (start, size) =
        superclass.map_or((0, size_of::<usize>()), |s| (s.used_size(), s.used_size()));
    let class = allocate(&mut keep, ClassRo::new(name, root, start, size), superclass, extra);
    let meta_size = size_of::<metadata::Class>();
    let meta_ro = ClassRo::new(name, root | ClassRo::META, meta_size, meta_size);
    let meta = allocate(&mut keep, meta_ro, Some(superclass.map_or(class, Class::meta)), extra);
    class.metadata().isa.set(Some(meta.metadata()));
    meta.metadata().isa.set(Some(superclass.map_or(meta, |s| s.meta().meta()).metadata()));

    let mut registry = registry::lock();
    for half in [meta, class] {
        install_data(half, class, state::UNDER_CONSTRUCTION | state::MADE_AT_RUN_TIME);
        registry.pairs.insert(half.address(), class);
    }
    *class.members_mut(&mut registry).keep() = keep;
    registry.link(class);
    registry.link(meta);
    Some(class)
}

/// # Safety
/// Nothing uses the class, its instances or its members again.
pub(crate) unsafe fn dispose_pair(class: Class) {
    if let Some(why) = registry::lock_for(class).why_not_dispose(class) {
        return inform!("objc_disposeClassPair: class '{class}' {why}!");
    }
    // SAFETY: the caller's duty. A class is an object too, and the next one at its address must not
    // inherit its associations and weak references.
    unsafe {
        instance::destruct(class.as_object());
        instance::destruct(class.meta().as_object());
        registry::lock().free_pair(class);
    }
}

/// These take a realized class.
impl Registry {
    pub fn register_pair(&mut self, class: Class) {
        if !class.has(state::MADE_AT_RUN_TIME) {
            return inform!(
                "objc_registerClassPair: class '{class}' was not allocated with objc_allocateClassPair!"
            );
        }
        if !class.has(state::UNDER_CONSTRUCTION) {
            return inform!("objc_registerClassPair: class '{class}' was already registered!");
        }
        for half in [class, class.meta()] {
            half.data().state.fetch_and(!state::UNDER_CONSTRUCTION, AcqRel);
        }
        self.name_class(class);
    }

    pub(crate) fn add_ivar(
        &mut self,
        class: Class,
        name: Option<Text>,
        size: usize,
        alignment_log2: u8,
        types: &[u8],
    ) -> bool {
        let is_taken = name.is_some() && class.ivars().any(|ivar| ivar.name == name);
        if class.is_meta()
            || !class.has(state::UNDER_CONSTRUCTION)
            || is_taken
            || alignment_log2 > 31
        {
            return false;
        }
        let offset = class.used_size().next_multiple_of(1 << alignment_log2);
        let Ok(end) = u32::try_from(offset.saturating_add(size)) else { return false };
        let keep = class.members_mut(self).keep();
        let ivar = Ivar {
            offset: Some(keep.value(IvarOffset::new(offset))),
            name: name.map(|name| keep.text(name.bytes())),
            types: Some(keep.text(types)),
            alignment_log2: alignment_log2.into(),
            size: size as u32,
        };
        // SAFETY: a class under construction has only a list made here.
        unsafe { list::append(&class.ro().ivars, ivar) };
        class.ro().instance_size.store(end, Relaxed);
        self.publish_shortcuts(class);
        true
    }

    /// Sets one of the two layouts in the class's `ClassRo`.
    pub(crate) fn set_ivar_layout(
        &mut self,
        class: Class,
        slot: &AtomicPtr<u8>,
        layout: Option<Text>,
    ) {
        if !class.has(state::UNDER_CONSTRUCTION) {
            let which =
                if ptr::eq(slot, &class.ro().weak_ivar_layout) { "weak ivar" } else { "ivar" };
            return inform!("*** Can't set {which} layout for already-registered class '{class}'");
        }
        let copy = layout.map(|layout| class.members_mut(self).keep().text(layout.bytes()));
        slot.store(copy.map_or(ptr::null(), Text::as_ptr).cast_mut().cast(), Relaxed);
    }

    /// A registered class with its own copy of each method, which shares the original's metaclass.
    pub(crate) fn duplicate_class(&mut self, original: Class, name: Text, extra: usize) -> Class {
        let (old, mut keep) = (original.ro(), Keep::default());
        let start = old.instance_start.load(Relaxed) as usize;
        let ro = ClassRo::new(
            keep.text(name.bytes()),
            old.flags.load(Relaxed),
            start,
            original.used_size(),
        );
        ro.ivar_layout.store(old.ivar_layout.load(Relaxed), Relaxed);
        ro.weak_ivar_layout.store(old.weak_ivar_layout.load(Relaxed), Relaxed);
        // SAFETY: a duplicate cannot be disposed of, so it never frees the list.
        unsafe { ro.ivars.set(old.ivars.as_ptr()) };
        let copy = allocate(&mut keep, ro, original.superclass(), extra);
        copy.metadata().isa.set(Some(original.meta().metadata()));
        install_data(copy, copy, 0);
        copy.data().constructor.set(original.data().constructor.get());
        copy.data().destructor.set(original.data().destructor.get());
        *copy.members_mut(self).keep() = keep;
        self.pairs.insert(copy.address(), copy);
        self.link(copy);
        self.copy_members(original, copy);
        if original.has(state::INITIALIZED) {
            self.mark_initialized(copy);
        }
        self.name_class(copy);
        copy
    }

    pub(crate) fn set_superclass(&mut self, class: Class, superclass: Class) {
        self.realize(superclass);
        for (half, above) in [(class, superclass), (class.meta(), superclass.meta())] {
            self.unlink(half);
            half.metadata().superclass.set(Some(above.metadata()));
            // A cycle is fatal here, before `family` can meet it.
            half.checked_lineage(self).count();
            above.members_mut(self).subclasses.insert(half);
            self.inherit_overrides(half);
            for relative in half.family(self) {
                // The new superclass may track its ivars, and a needless flag only costs a search.
                relative.set(state::TRACKS_IVARS);
                cache::flush(relative, self);
            }
        }
        self.start_generation();
    }

    fn why_not_dispose(&self, class: Class) -> Option<String> {
        if !class.has(state::MADE_AT_RUN_TIME) {
            return Some("was not allocated with objc_allocateClassPair".into());
        }
        if class.is_meta() {
            return Some("is a metaclass, not a class".into());
        }
        let subclass = class.members(self).subclasses.iter().find(|class| !class.is_meta())?;
        Some(format!("still has subclasses, including '{subclass}'"))
    }

    unsafe fn free_pair(&mut self, class: Class) {
        self.start_generation();
        if class.has(state::REMEMBERED) {
            self.recent_disposable.forget(class);
        }
        if self.classes_by_name.get(class.name().bytes()) == Some(&class) {
            self.classes_by_name.remove(class.name().bytes());
        }
        for half in [class.meta(), class] {
            self.unlink(half);
            self.pairs.remove(&half.address());
            // SAFETY: all three were allocated for this class alone, and the caller is done with it.
            unsafe {
                libc::free(half.ro().ivars.as_ptr().cast());
                drop(Box::from_raw(half.metadata().data.load(Relaxed).cast::<Data>()));
                libc::free(half.address() as *mut _);
            }
        }
    }

    fn unlink(&mut self, class: Class) {
        if let Some(superclass) = class.superclass() {
            superclass.members_mut(self).subclasses.remove(&class);
        }
    }
}
