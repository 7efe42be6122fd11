//! Finding, describing and making classes.

use std::ffi::c_int;
use std::sync::atomic::Ordering::Relaxed;

use super::{Count, bytes_or_empty, copy_array};
use crate::class::pair;
use crate::send::cache;
use crate::{Class, Text, fatal, inform, registry};

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_getClass(name: Option<Text>) -> Option<Class> {
    registry::class_named(name?)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_lookUpClass(name: Option<Text>) -> Option<Class> {
    registry::class_named(name?)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_getMetaClass(name: Option<Text>) -> Option<Class> {
    let name = name?;
    let class = registry::class_named(name);
    if class.is_none() {
        inform!("class `{name}' not linked into application");
    }
    class.map(Class::meta)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_getRequiredClass(name: Option<Text>) -> Class {
    objc_getClass(name).unwrap_or_else(|| {
        fatal!("link error: class '{}' not found.", name.unwrap_or(Text::new(c"(null)")))
    })
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn objc_getClassList(buffer: *mut Class, capacity: c_int) -> c_int {
    let classes = registry::lock().classes();
    if !buffer.is_null() {
        // SAFETY: the caller's duty.
        unsafe {
            buffer.copy_from(classes.as_ptr(), classes.len().min(capacity.try_into().unwrap_or(0)))
        }
    }
    classes.len() as c_int
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_copyClassList(count: Count) -> *mut Class {
    copy_array(registry::lock().classes(), count)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn class_getName(class: Option<Class>) -> Text {
    class.map_or(Text::new(c"nil"), Class::name)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn class_isMetaClass(class: Option<Class>) -> bool {
    class.is_some_and(Class::is_meta)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn class_getSuperclass(class: Option<Class>) -> Option<Class> {
    class?.superclass()
}

#[unsafe(no_mangle)]
extern "C-unwind" fn class_setSuperclass(class: Class, superclass: Class) -> Option<Class> {
    let old = class.superclass();
    registry::lock_for(class).set_superclass(class, superclass);
    old
}

impl Class {
    pub fn version(self) -> c_int {
        self.realized().data().version.load(Relaxed)
    }

    pub fn set_version(self, version: c_int) {
        self.realized().data().version.store(version, Relaxed);
    }
}

#[unsafe(no_mangle)]
extern "C-unwind" fn class_getVersion(class: Option<Class>) -> c_int {
    class.map_or(0, Class::version)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn class_setVersion(class: Option<Class>, version: c_int) {
    class.inspect(|class| class.set_version(version));
}

#[unsafe(no_mangle)]
extern "C-unwind" fn class_getInstanceSize(class: Option<Class>) -> usize {
    class.map_or(0, Class::instance_size)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_allocateClassPair(
    superclass: Option<Class>,
    name: Option<Text>,
    extra: usize,
) -> Option<Class> {
    pair::allocate_pair(superclass, name?, extra)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_registerClassPair(class: Class) {
    registry::lock_for(class).register_pair(class);
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_duplicateClass(original: Class, name: Text, extra: usize) -> Class {
    registry::lock_for(original).duplicate_class(original, name, extra)
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn objc_disposeClassPair(class: Class) {
    // SAFETY: the caller's duty.
    unsafe { pair::dispose_pair(class) }
}

#[unsafe(no_mangle)]
extern "C-unwind" fn class_addIvar(
    class: Option<Class>,
    name: Option<Text>,
    size: usize,
    alignment_log2: u8,
    types: Option<Text>,
) -> bool {
    let name = name.filter(|name| *name != Text::EMPTY);
    class.is_some_and(|class| {
        registry::lock_for(class).add_ivar(class, name, size, alignment_log2, bytes_or_empty(types))
    })
}

#[unsafe(no_mangle)]
extern "C-unwind" fn class_getIvarLayout(class: Option<Class>) -> *const u8 {
    class.map_or(std::ptr::null(), |class| class.ro().ivar_layout.load(Relaxed))
}

#[unsafe(no_mangle)]
extern "C-unwind" fn class_getWeakIvarLayout(class: Option<Class>) -> *const u8 {
    class.map_or(std::ptr::null(), |class| class.ro().weak_ivar_layout.load(Relaxed))
}

#[unsafe(no_mangle)]
extern "C-unwind" fn class_setIvarLayout(class: Option<Class>, layout: Option<Text>) {
    class.inspect(|&class| {
        registry::lock_for(class).set_ivar_layout(class, &class.ro().ivar_layout, layout)
    });
}

#[unsafe(no_mangle)]
extern "C-unwind" fn class_setWeakIvarLayout(class: Option<Class>, layout: Option<Text>) {
    class.inspect(|&class| {
        registry::lock_for(class).set_ivar_layout(class, &class.ro().weak_ivar_layout, layout)
    });
}

#[unsafe(no_mangle)]
extern "C-unwind" fn _objc_flush_caches(class: Option<Class>) {
    let mut registry = registry::lock();
    let mut classes = match class.filter(|class| class.is_realized()) {
        Some(class) => [class, class.meta()].map(|half| half.family(&registry)).concat(),
        None => registry.pairs.values().flat_map(|&class| [class, class.meta()]).collect(),
    };
    classes.retain(|class| class.is_realized());
    for class in classes {
        // A corrupt superclass is fatal here, as on a Mac.
        class.checked_lineage(&registry).count();
        cache::flush(class, &mut registry);
    }
}
