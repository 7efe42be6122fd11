//! Loading: from an image's lists to known selectors, protocols, classes and categories.
//!
//! The first constructor to run *maps* every image that the dynamic loader has brought in, so that
//! a library's `+load` can see the executable's classes. Each image's own constructor then calls
//! its `+load`s, which puts libraries before their dependents. Images are never unloaded.

mod builtin;
pub(crate) mod elf;
mod image;
mod methods;

use std::ptr;

use abi::image::Descriptor;
use abi::metadata::{self, ClassRo, Link};

pub use builtin::{Builtins, builtins};
pub(crate) use builtin::{class_with_builtin, is_builtin, is_builtin_category, may_be_builtin};
pub use image::Image;
pub(crate) use methods::CALLING;

use crate::registry::{self, Registry};
use crate::switches::{self, Switch};
use crate::{
    Class, Protocol, exception, fork, memory, observer, report, sanitizer, selector, tagged,
};

/// Starts the runtime, with the library's own classes. Called once, before all else.
pub fn boot(descriptor: &'static Descriptor, builtins: Builtins) {
    sys::allow_ownership();
    heap::init();
    switches::read_environment();
    tagged::choose_obfuscator();
    memory::pool::prepare_for_thread_exits();
    exception::install_handlers();
    fork::install_handlers();
    sanitizer::install_handler();
    builtin::remember(descriptor, builtins);
    let image = Image::of_library(descriptor);
    registry::lock().map_images(&[image]);
}

/// Called from an image's first constructor.
pub fn register_image(descriptor: &'static Descriptor) {
    let find = || {
        registry::lock().images.iter().copied().find(|image| ptr::eq(image.descriptor, descriptor))
    };
    let image = find().or_else(|| {
        let found = image::all_loaded();
        let mut registry = registry::lock();
        let is_new = |new: &Image| {
            !registry.images.iter().any(|old| ptr::eq(old.descriptor, new.descriptor))
        };
        // The dynamic loader lists an image before those that it depends on.
        let new: Vec<_> = found
            .into_iter()
            .rev()
            .filter(is_new)
            .map(|image| &*Box::leak(Box::new(image)))
            .collect();
        registry.map_images(&new);
        drop(registry);
        find()
    });
    if let Some(image) = image {
        image.pin();
        observer::get().inspect(|observer| observer.loaded(image.name(), descriptor));
        methods::call_load_methods(descriptor);
    }
}

fn classes_in(list: &'static [Link<metadata::Class>]) -> impl Iterator<Item = Class> {
    list.iter().filter_map(Link::get).map(Class::new)
}

/// Whether one of the class's ancestors is weakly linked and absent, so that it is absent too.
fn lacks_superclass(class: Class) -> bool {
    class
        .lineage()
        .find(|class| class.is_realized() || class.superclass().is_none())
        .is_some_and(|top| !top.is_realized() && !top.ro().has(ClassRo::ROOT))
}

impl Registry {
    fn map_images(&mut self, images: &[&'static Image]) {
        for image in images {
            report!(PrintImages, "IMAGES: loading image for {}", image.name());
            self.images.push(image);
            // SAFETY: none of the image's code has run.
            unsafe { selector::make_unique(image.descriptor.selector_refs.get().iter()) };
            self.map_protocols(image.descriptor);
            self.map_classes(image.descriptor);
        }
        images.iter().for_each(|image| self.map_categories(image.descriptor));
    }

    fn map_protocols(&mut self, descriptor: &Descriptor) {
        let protocols = || descriptor.protocols.get().iter().filter_map(Link::get);
        protocols().for_each(|protocol| self.add_protocol(Protocol::new(protocol)));
        protocols().for_each(|protocol| self.unify_protocols(protocol.protocols.get()));
        self.unify_protocols(descriptor.protocol_refs.get());
    }

    fn map_classes(&mut self, descriptor: &Descriptor) {
        let classes = descriptor.classes.get();
        self.classes_by_name.reserve(classes.len());
        self.pairs.reserve(2 * classes.len());
        for class in classes_in(classes).filter(|&class| !lacks_superclass(class)) {
            // Two libraries that export one class both list the copy that the linker chose.
            self.pairs.insert(class.meta().address(), class);
            self.pairs.insert(class.address(), class);
            self.name_class(class);
        }
        for reference in descriptor.class_refs.get().iter().chain(descriptor.super_refs.get()) {
            if reference.get().is_some_and(|class| lacks_superclass(Class::new(class))) {
                reference.set(None);
            }
        }
    }

    fn map_categories(&mut self, descriptor: &Descriptor) {
        for category in descriptor.categories.get().iter().filter_map(Link::get) {
            match category.class.get().map(Class::new) {
                Some(class) if class.is_realized() => self.attach_category(class, category),
                Some(class) => self.unattached.entry(class).or_default().push(category),
                None => {}
            }
        }
    }

    /// The first class of a name keeps it.
    pub(crate) fn name_class(&mut self, class: Class) {
        let known = self.classes_by_name.len();
        let first = *self.classes_by_name.entry(class.name().bytes()).or_insert(class);
        if self.classes_by_name.len() == known && Switch::DebugDuplicateClasses.is_on() {
            let mut homes = self
                .images
                .iter()
                .filter(|image| image.classes().any(|listed| listed == first || listed == class));
            let mut next_home = || homes.next().map_or("??".into(), |image| image.name().to_str());
            report!(
                DebugDuplicateClasses,
                "Class {class} is implemented in both {} ({:#x}) and {} ({:#x}). This may cause spurious casting \
                 failures and mysterious crashes. One of the duplicates must be removed or renamed.",
                next_home(),
                first.address(),
                next_home(),
                class.address(),
            );
        }
    }
}
