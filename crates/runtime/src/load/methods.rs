//! Calls `+load`: classes first, each after its superclass, and then categories.
//!
//! A `+load` is called by address, so it is not inherited and does not start `+initialize`. One lock
//! covers them all. An image that a `+load` opens joins the queues, and waits for that call to return.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::mem::transmute;

use abi::image::Descriptor;
use abi::metadata::{Imp, Link, Method};
use abi::{Sel, Text};
use sys::ReentrantMutex;

use crate::class::state;
use crate::memory::pool;
use crate::{Class, observer, registry, report, sel};

struct Load {
    class: Class,
    category: Option<Text>,
    imp: Imp,
}

pub(crate) struct Queues {
    classes: RefCell<VecDeque<Load>>,
    categories: RefCell<VecDeque<Load>>,
    is_draining: Cell<bool>,
}

pub(crate) static CALLING: ReentrantMutex<Queues> = ReentrantMutex::new(Queues {
    classes: RefCell::new(VecDeque::new()),
    categories: RefCell::new(VecDeque::new()),
    is_draining: Cell::new(false),
});

fn find_load(class: Class, category: Option<Text>, methods: &[Method]) -> Option<Load> {
    let imp = methods.iter().find(|method| method.selector() == sel!(c"load"))?.imp()?;
    Some(Load { class, category, imp })
}

impl Queues {
    fn schedule(&self, descriptor: &Descriptor) {
        let mut registry = registry::lock();
        let mut realize = |class: &Class| {
            registry.is_known(class.address()).then(|| registry.realize(*class)).is_some()
        };
        for class in super::classes_in(descriptor.classes_with_load.get()).filter(&mut realize) {
            let waiting: Vec<_> =
                class.lineage().take_while(|class| !class.has(state::LOAD_SCHEDULED)).collect();
            for class in waiting.into_iter().rev() {
                class.set(state::LOAD_SCHEDULED);
                self.classes.borrow_mut().extend(find_load(
                    class,
                    None,
                    class.meta().ro().methods.get(),
                ));
            }
        }
        for category in descriptor.categories_with_load.get().iter().filter_map(Link::get) {
            if let Some(class) = category.class.get().map(Class::new).filter(&mut realize) {
                self.categories.borrow_mut().extend(find_load(
                    class,
                    Some(category.name),
                    category.class_methods.get(),
                ));
            }
        }
    }

    fn next(&self) -> Option<Load> {
        self.classes.borrow_mut().pop_front().or_else(|| self.categories.borrow_mut().pop_front())
    }
}

pub(super) fn call_load_methods(descriptor: &Descriptor) {
    if descriptor.classes_with_load.get().is_empty()
        && descriptor.categories_with_load.get().is_empty()
    {
        return;
    }
    let queues = CALLING.lock();
    queues.schedule(descriptor);
    if queues.is_draining.replace(true) {
        return;
    }
    let token = pool::push();
    while let Some(Load { class, category, imp }) = queues.next() {
        let suffix = category.map_or(String::new(), |name| format!("({name})"));
        report!(PrintLoadMethods, "LOAD: +[{class}{suffix} load]");
        // SAFETY: `+load` takes and returns nothing.
        let call = || unsafe {
            transmute::<Imp, unsafe extern "C-unwind" fn(Class, Sel)>(imp)(class, sel!(c"load"))
        };
        observer::get().map_or_else(call, |observer| observer.call_load(class, category, &call));
    }
    // SAFETY: the pool is this function's own.
    unsafe { pool::pop(token) };
    queues.is_draining.set(false);
}
