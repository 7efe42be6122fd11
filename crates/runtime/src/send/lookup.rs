//! What happens when the cache has no answer: the class and its superclasses, then the resolver.
//!
//! A lookup that fails gives, and caches, a *miss*: a method with no types whose implementation is
//! `_objc_msgForward`.

use abi::Sel;
use abi::metadata::Method;

use super::cache;
use crate::arch::{Frame, Returns};
use crate::class::state;
use crate::observer::{self, Message};
use crate::registry::{self, Registry};
use crate::{Class, arch, sel, send};

#[inline(always)]
pub fn is_miss(method: &Method) -> bool {
    method.types.is_none()
}

/// The method or miss that a send to an instance of `class` runs.
#[inline(always)]
pub fn for_send(class: Class, selector: Sel) -> &'static Method {
    cache::find(class, selector).unwrap_or_else(|| after_cache_miss(class, selector))
}

/// For the send in `frame`, which has missed the cache of `class`.
pub(crate) fn for_frame(frame: &Frame, returns: Returns, class: Class) -> &'static Method {
    let (receiver, selector) = frame.receiver_and_selector(returns);
    let Some(observer) = observer::get() else { return after_cache_miss(class, selector) };
    let (return_address, stack_pointer) = (frame.return_address(), frame.stack_pointer());
    observer.look_up(&Message { receiver, class, selector, return_address, stack_pointer })
}

#[inline(never)]
pub fn after_cache_miss(class: Class, selector: Sel) -> &'static Method {
    registry::lock().realize(class);
    class.initialize();
    search(class, selector)
}

/// The method for `selector`, if there is one or the resolver adds one. It does not by itself
/// initialize the class.
#[inline]
pub fn method(class: Class, selector: Sel) -> Option<&'static Method> {
    let found = cache::find(class, selector).unwrap_or_else(|| search(class, selector));
    (!is_miss(found)).then_some(found)
}

#[inline(never)]
fn search(class: Class, selector: Sel) -> &'static Method {
    let mut registry = registry::lock_for(class);
    if let Some(method) = cache::recall(class, selector, &registry) {
        return method;
    }
    let mut found = registry.find_method(class, selector);
    if found.is_none() {
        drop(registry);
        resolve(class, selector);
        registry = registry::lock();
        found = registry.find_method(class, selector);
    }
    let method = found.map_or_else(|| registry.miss(selector), |(_, method)| method);
    if class.has(state::INITIALIZED) {
        cache::insert(class, method, &mut registry);
    }
    method
}

/// Gives the class a chance to add the method. What it answers does not matter.
fn resolve(class: Class, selector: Sel) {
    let has = |class, selector| registry::lock().find_method(class, selector).is_some();
    let ask = |receiver: Class, resolver| {
        if has(receiver.meta(), resolver) {
            // SAFETY: both resolvers take a selector and return a BOOL.
            unsafe { send::message_with::<Sel, i8>(receiver.as_object(), resolver, selector) };
        }
    };
    if class.is_meta() {
        ask(class.class_of_pair(), sel!(c"resolveClassMethod:"));
        if has(class, selector) {
            return;
        }
    }
    ask(class, sel!(c"resolveInstanceMethod:"));
}

impl Registry {
    fn miss(&mut self, selector: Sel) -> &'static Method {
        let forward = arch::_objc_msgForward as *const ();
        let make = || &*Box::leak(Box::new(Method::new(selector.name(), None, forward)));
        self.misses.entry(selector).or_insert_with(make)
    }
}
