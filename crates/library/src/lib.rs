//! Everything that a program links, as one library, so that a process has one copy of each static.

use std::sync::Once;

use dispatch as _;
use runtime::abi::image::{Descriptor, Section};

#[global_allocator]
static ALLOCATOR: heap::Allocator = heap::Allocator;

/// The bounds that the linker gives one of the library's own sections.
macro_rules! section {
    ($name:literal) => {{
        unsafe extern "C" {
            #[link_name = concat!("__start_", $name)]
            static START: u8;
            #[link_name = concat!("__stop_", $name)]
            static STOP: u8;
        }
        // SAFETY: the class macros put nothing but entries of the one type there.
        unsafe { Section::between(&raw const START, &raw const STOP) }
    }};
}

static DESCRIPTOR: Descriptor = Descriptor {
    selector_refs: section!("isakit_selrefs"),
    classes: section!("isakit_classlist"),
    classes_with_load: Section::EMPTY,
    categories: section!("isakit_catlist"),
    categories_with_load: Section::EMPTY,
    protocols: section!("isakit_protolist"),
    protocol_refs: Section::EMPTY,
    class_refs: Section::EMPTY,
    super_refs: Section::EMPTY,
};

/// For a host that holds no Objective-C of its own, such as Python.
#[used]
#[unsafe(link_section = ".init_array.00001")]
static CONSTRUCTOR: extern "C" fn() = start;

extern "C" fn start() {
    static STARTED: Once = Once::new();
    STARTED.call_once(|| {
        // A panic is a fault in this library, and must not unwind into the user's `@catch (...)`.
        std::panic::set_hook(Box::new(|panic| runtime::fatal!("internal error: {panic}")));
        runtime::load::boot(&DESCRIPTOR, root::BUILTINS);
        observe::install();
        foundation::install();
        xctest::install();
    });
}

/// Called by the constructor in `link/image.s`.
#[unsafe(no_mangle)]
extern "C-unwind" fn isakit_register_image(descriptor: &'static Descriptor) {
    start();
    runtime::load::register_image(descriptor);
}
