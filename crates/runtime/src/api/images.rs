//! Images, and the classes in each.

use std::ffi::c_void;
use std::mem::transmute;

use abi::block::Block;

use super::{Count, copy_array};
use crate::arch::with_return_address;
use crate::class::state;
use crate::load::Image;
use crate::{Class, Hook, Imp, Protocol, Text, fatal, registry};

/// `OBJC_DYNAMIC_CLASSES`.
const DYNAMIC_CLASSES: usize = usize::MAX;

type ImageNameHook = unsafe extern "C-unwind" fn(Class, &mut Option<Text>) -> i8;

static IMAGE_NAME_HOOK: Hook<ImageNameHook> = Hook::unset();

fn find_image(is_wanted: impl Fn(&'static Image) -> bool) -> Option<&'static Image> {
    registry::lock().images.iter().rev().copied().find(|image| is_wanted(image))
}

fn known_classes(image: &Image) -> Vec<Class> {
    let registry = registry::lock();
    image.classes().filter(|class| registry.is_known(class.address())).collect()
}

extern "C-unwind" fn home_of(class: Class, name: &mut Option<Text>) -> i8 {
    let image = match class.realized().has(state::BUILTIN) {
        true => registry::lock().images.first().copied(),
        false => find_image(|image| image.contains(class.address())),
    };
    *name = image.map(Image::name);
    name.is_some().into()
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn class_getImageName(class: Option<Class>) -> Option<Text> {
    let mut name = None;
    // SAFETY: the hook has this signature.
    let found = unsafe { IMAGE_NAME_HOOK.get().unwrap_or(home_of)(class?, &mut name) };
    name.filter(|_| found != 0)
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn objc_setHook_getImageName(new: ImageNameHook, old: *mut ImageNameHook) {
    // SAFETY: the caller's duty.
    unsafe { IMAGE_NAME_HOOK.chain(new, home_of, old) }
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_copyImageNames(count: Count) -> *mut Text {
    copy_array(registry::lock().images.iter().map(|image| image.name()), count)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_copyClassNamesForImage(name: Option<Text>, count: Count) -> *mut Text {
    let image = find_image(|image| name.is_some_and(|name| image.is_named(name)));
    copy_array(image.map(known_classes).unwrap_or_default().into_iter().map(Class::name), count)
}

/// The image at an address, or with a handle from `dlopen`, which in glibc is its link map.
unsafe fn image_at(address: usize) -> Option<&'static Image> {
    /// The start of a `struct link_map`.
    #[repr(C)]
    struct LinkMap {
        base: usize,
        name: *const c_void,
        dynamic_section: usize,
    }
    find_image(|image| image.contains(address)).or_else(|| {
        // SAFETY: the caller's duty.
        let inside = unsafe { (*(address as *const LinkMap)).dynamic_section };
        find_image(|image| image.contains(inside))
    })
}

with_return_address!(fn objc_enumerateClasses(usize, Option<Text>, Option<Protocol>, Option<Class>, &Block) = enumerate_classes);

unsafe extern "C-unwind" fn enumerate_classes(
    image: usize,
    prefix: Option<Text>,
    protocol: Option<Protocol>,
    ancestor: Option<Class>,
    visitor: &Block,
    return_address: usize,
) {
    let classes = match image {
        DYNAMIC_CLASSES => registry::lock()
            .classes()
            .into_iter()
            .filter(|class| class.has(state::MADE_AT_RUN_TIME))
            .collect(),
        0 => known_classes(
            find_image(|image| image.contains(return_address))
                .unwrap_or_else(|| fatal!("unable to find caller's image")),
        ),
        // SAFETY: the caller's duty.
        _ => unsafe { image_at(image) }.map(known_classes).unwrap_or_default(),
    };
    let is_wanted = |class: &Class| {
        prefix.is_none_or(|prefix| class.name().bytes().starts_with(prefix.bytes()))
            && ancestor.is_none_or(|ancestor| *class != ancestor && class.is_subclass_of(ancestor))
            && protocol.is_none_or(|protocol| class.adopts(protocol))
    };
    let mut stop = 0;
    for class in classes.into_iter().filter(is_wanted) {
        // SAFETY: the caller's duty.
        unsafe {
            transmute::<Imp, unsafe extern "C-unwind" fn(&Block, Class, &mut i8)>(visitor.invoke)(
                visitor,
                class.realized(),
                &mut stop,
            )
        };
        if stop != 0 {
            break;
        }
    }
}
