//! The library's own classes, which the runtime must tell from the user's.
//!
//! They are in clang's format and go through the same loader, but have their own sections, so they
//! count as a separate image even when the library is linked into the executable. All of their
//! methods come in categories, one for each block of Rust that defines some.

use std::ops::Range;
use std::ptr;
use std::sync::{LazyLock, OnceLock};

use abi::image::Descriptor;
use abi::metadata::{Category, ClassRo, Link, Method};

use crate::Class;

/// The classes that the runtime itself needs.
pub struct Builtins {
    pub root: Class,
    pub protocol: Class,
    pub heap_block: Class,
}

struct Library {
    builtins: Builtins,
    descriptor: &'static Descriptor,
}

static LIBRARY: OnceLock<Library> = OnceLock::new();

pub(super) fn remember(descriptor: &'static Descriptor, builtins: Builtins) {
    LIBRARY.get_or_init(|| Library { builtins, descriptor });
}

#[inline]
fn library() -> &'static Library {
    LIBRARY.get().expect("the runtime has started")
}

#[inline]
pub fn builtins() -> &'static Builtins {
    &library().builtins
}

pub(crate) fn is_builtin(class: Class) -> bool {
    class.ro().has(ClassRo::BUILTIN)
}

/// No category that clang emits has an empty name.
pub(crate) fn is_builtin_category(category: &Category) -> bool {
    category.name.bytes().is_empty()
}

/// Each list of the library's methods, with the class or metaclass that has it.
fn method_lists() -> impl Iterator<Item = (Class, Range<usize>)> {
    let categories = library().descriptor.categories.get().iter().filter_map(Link::get);
    let lists = categories.filter_map(|category| {
        let class = Class::new(category.class.get()?);
        Some([
            (class, category.instance_methods.get()),
            (class.meta(), category.class_methods.get()),
        ])
    });
    lists.flatten().filter(|(_, methods)| !methods.is_empty()).map(|(class, methods)| {
        let bounds = methods.as_ptr_range();
        (class, bounds.start as usize..bounds.end as usize)
    })
}

/// A quick test that `class_with_builtin` may have an answer.
#[inline(always)]
pub(crate) fn may_be_builtin(method: &Method) -> bool {
    static HULL: LazyLock<Range<usize>> = LazyLock::new(|| {
        let lists = method_lists().map(|list| list.1);
        lists.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end)).unwrap_or_default()
    });
    HULL.contains(&ptr::from_ref(method).addr())
}

/// The class or metaclass that has `method`, if that is one of the library's.
pub(crate) fn class_with_builtin(method: &Method) -> Option<Class> {
    let address = ptr::from_ref(method).addr();
    method_lists().find(|(_, list)| list.contains(&address)).map(|(class, _)| class)
}
