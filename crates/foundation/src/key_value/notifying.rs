//! `NSKVONotifying_` subclasses, whose mutators announce what they change.
//!
//! An observed object's isa is changed to such a subclass, and back when its last watch ends. Each
//! mutator is a block trampoline into `notify_around`, which works for any argument types.

use std::ffi::CString;
use std::sync::atomic::AtomicU32;

use runtime::abi::block::{self as layout, flag};
use runtime::abi::metadata::Link;
use runtime::arch::Frame;
use runtime::class::{pair, state};
use runtime::send::lookup;
use runtime::{Imp, registry, trampoline};
use sys::Mutex;

use super::KeyValueObserving;
use super::change::{self, Change, kind};
use super::key::Key;
use super::observation::Watchers;
use crate::collection::{NSIndexSet, NSMutableDictionary, NSSet};
use crate::forwarding::NSMethodSignature;
use crate::prelude::*;

/// What a mutator's arguments say of the change. Each holds a kind and which argument to read.
#[derive(Clone, Copy)]
enum Effect {
    Sets,
    AtIndex(usize, usize),
    AtIndexes(usize, usize),
    OneMember(usize),
    Members(usize),
    /// Sets the key that this argument names.
    DictionaryEntry(usize),
}

const MUTATORS: [(&str, Effect); 13] = [
    ("set*:", Effect::Sets),
    ("_set*:", Effect::Sets),
    ("insertObject:in*AtIndex:", Effect::AtIndex(kind::INSERTION, 1)),
    ("insert*:atIndexes:", Effect::AtIndexes(kind::INSERTION, 1)),
    ("removeObjectFrom*AtIndex:", Effect::AtIndex(kind::REMOVAL, 0)),
    ("remove*AtIndexes:", Effect::AtIndexes(kind::REMOVAL, 0)),
    ("replaceObjectIn*AtIndex:withObject:", Effect::AtIndex(kind::REPLACEMENT, 0)),
    ("replace*AtIndexes:with*:", Effect::AtIndexes(kind::REPLACEMENT, 0)),
    ("add*Object:", Effect::OneMember(kind::UNION)),
    ("add*:", Effect::Members(kind::UNION)),
    ("remove*Object:", Effect::OneMember(kind::MINUS)),
    ("remove*:", Effect::Members(kind::MINUS)),
    ("intersect*:", Effect::Members(kind::INTERSECT)),
];

const DICTIONARY_MUTATORS: [(&str, Effect); 3] = [
    ("setObject:forKey:", Effect::DictionaryEntry(1)),
    ("setObject:forKeyedSubscript:", Effect::DictionaryEntry(1)),
    ("removeObjectForKey:", Effect::DictionaryEntry(0)),
];

/// Held while a subclass is made or an isa is changed.
static SWITCHING: Mutex<()> = Mutex::new(());

/// The class that `class` notifies for, if it is such a subclass.
fn original_of(class: Class) -> Option<Class> {
    class.superclass().filter(|_| {
        class.has(state::MADE_AT_RUN_TIME) && class.name().bytes().starts_with(b"NSKVONotifying_")
    })
}

/// The class whose methods change the object without announcing it.
pub fn quiet_class(object: &Object) -> Class {
    original_of(object.isa()).unwrap_or_else(|| object.isa())
}

fn notifying_ancestor(object: Id) -> Option<Class> {
    object.class().lineage().find_map(original_of)
}

fn subclass_of(original: Class) -> Option<Class> {
    extern "C-unwind" fn class(object: Id, selector: Sel) -> Option<Class> {
        // As on a Mac, the original is not asked, even if it would give another class's name.
        let ask_original = || {
            // SAFETY: `-class` returns a class.
            unsafe { call_original(object, selector) }
        };
        let class = original_of(object.class()).or_else(ask_original)?;
        original_of(class).or(Some(class))
    }
    extern "C-unwind" fn dealloc(object: Id, selector: Sel) {
        // SAFETY: the result is not used.
        unsafe { call_original(object, selector) };
    }
    extern "C-unwind" fn is_notifying(_: Id, _: Sel) -> bool {
        true
    }

    let name = CString::new([b"NSKVONotifying_", original.name().bytes()].concat()).ok()?;
    if let Some(existing) = registry::find_class(name.as_bytes()) {
        return Some(existing).filter(|existing| existing.superclass() == Some(original));
    }
    // SAFETY: the name outlives the call, which copies it.
    let subclass =
        pair::allocate_pair(Some(original), unsafe { Text::from_ptr(name.as_ptr()) }?, 0)?;
    let methods: [(Sel, *const (), &[u8]); 3] = [
        (sel!(c"_isKVOA"), is_notifying as _, b"c16@0:8"),
        (sel!(c"dealloc"), dealloc as _, b"v16@0:8"),
        (sel!(c"class"), class as _, b"#16@0:8"),
    ];
    let mut registry = registry::lock();
    for (selector, imp, types) in methods {
        // SAFETY: each is a function.
        let _ = registry.add_method(
            subclass,
            selector,
            Some(unsafe { std::mem::transmute::<*const (), Imp>(imp) }),
            types,
        );
    }
    registry.register_pair(subclass);
    Some(subclass)
}

unsafe fn call_original(object: Id, selector: Sel) -> Option<Class> {
    let imp = lookup::for_send(notifying_ancestor(object)?, selector).imp()?;
    // SAFETY: the method takes nothing, and the caller knows what it returns.
    unsafe {
        std::mem::transmute::<Imp, unsafe extern "C-unwind" fn(Id, Sel) -> Option<Class>>(imp)(
            object, selector,
        )
    }
}

/// Makes the object's mutators of `key` announce their changes.
pub fn prepare(object: &Object, key: &'static Key) {
    let original = notifying_ancestor(object.id()).unwrap_or_else(|| object.isa());
    if original.is_meta() || !Object::notifies_automatically(object.class(), &key.string) {
        return;
    }
    let patterns = if original.is_subclass_of(NSMutableDictionary::CLASS) {
        &DICTIONARY_MUTATORS[..]
    } else {
        &MUTATORS
    };
    let find = |&(pattern, effect): &(&str, Effect)| {
        let method = lookup::method(original, key.selector(pattern))?;
        Some((method, NSMethodSignature::of_method(method)?, effect))
    };
    let mutators: Vec<_> = patterns.iter().filter_map(find).collect();
    if mutators.is_empty() && original.has(state::BUILTIN) {
        return;
    }
    let Some(subclass) = ({
        let _lock = SWITCHING.lock();
        subclass_of(original)
    }) else {
        return;
    };
    subclass.initialize();
    let _lock = SWITCHING.lock();
    for (method, signature, effect) in mutators {
        let selector = method.selector();
        if registry::lock().own_method(subclass, selector).is_none() {
            let imp = Mutator::implementation(original, selector, signature, key, effect);
            let _ = registry::lock().add_method(
                subclass,
                selector,
                Some(imp),
                method.types.map_or(&[], Text::bytes),
            );
        }
    }
    if object.isa() == original {
        object.id().set_class(subclass);
    }
}

pub fn restore_if_unwatched(object: &Object) {
    let _lock = SWITCHING.lock();
    if let Some(original) =
        original_of(object.isa()).filter(|_| Watchers::of(object).is_none_or(Watchers::is_empty))
    {
        object.id().set_class(original);
    }
}

/// A block that lives for ever, and what it has captured.
#[repr(C)]
struct Mutator {
    block: layout::Block,
    original: Class,
    selector: Sel,
    signature: Owned<NSMethodSignature>,
    key: &'static Key,
    effect: Effect,
}

#[unsafe(naked)]
unsafe extern "C-unwind" fn enter_mutator() {
    static HANDLER: extern "C-unwind" fn(&mut Frame) -> Option<Imp> = notify_around;
    runtime::intercept_with!(HANDLER)
}

impl Mutator {
    fn implementation(
        original: Class,
        selector: Sel,
        signature: Owned<NSMethodSignature>,
        key: &'static Key,
        effect: Effect,
    ) -> Imp {
        static DESCRIPTOR: layout::Descriptor =
            layout::Descriptor { reserved: 0, size: size_of::<Mutator>() };
        let isa = Link::to(root::NSBlock::CLASS.metadata());
        let block = layout::Block {
            isa,
            flags: AtomicU32::new(flag::GLOBAL),
            reserved: 0,
            invoke: enter_mutator,
            descriptor: &DESCRIPTOR,
        };
        let mutator =
            Box::leak(Box::new(Self { block, original, selector, signature, key, effect }));
        // SAFETY: it starts as a block does.
        unsafe { trampoline::make(Id::new(std::ptr::NonNull::from_mut(mutator).cast())) }
    }

    /// The key and the change, or `None` if there is nothing to announce.
    ///
    /// # Safety
    /// `word` reads the call's arguments, which are of the types that the selector's pattern fixes.
    unsafe fn change(&self, word: impl Fn(usize) -> usize) -> Option<(&'static Key, Change)> {
        // SAFETY: the caller's duty.
        let object =
            |index| unsafe { Id::from_address(word(index)).map(|object| Object::from_id(object)) };
        let change = match self.effect {
            Effect::Sets => Change::Setting,
            Effect::AtIndex(kind, index) => {
                Change::Indexed(kind, super::proxies::index_set(word(index), 1))
            }
            Effect::AtIndexes(kind, index) => {
                Change::Indexed(kind, object(index)?.downcast::<NSIndexSet>()?.retain())
            }
            Effect::OneMember(kind) => {
                Change::Members(kind, NSSet::from_vec(vec![object(0)?.retain()]))
            }
            Effect::Members(kind) => {
                Change::Members(kind, object(0)?.downcast::<NSSet>()?.retain())
            }
            Effect::DictionaryEntry(index) => {
                return Some((Key::of(object(index)?.downcast()?), Change::Setting));
            }
        };
        Some((self.key, change))
    }
}

#[unsafe(export_name = "_NSSetValueAndNotify")]
extern "C-unwind" fn notify_around(frame: &mut Frame) -> Option<Imp> {
    let mut hidden = bridge::VaList::of(frame);
    // SAFETY: the trampoline passes the block and the receiver in place of the receiver and the
    // selector; the rest are as the signature says.
    unsafe {
        let (mutator, object): (&Mutator, &Object) = (hidden.next_word(), hidden.next_word());
        let convention = mutator.signature.convention();
        let mut buffer = convention.buffer();
        let start = buffer.as_mut_ptr().cast::<u8>();
        convention.read_arguments(frame, start);
        let imp = lookup::for_send(mutator.original, mutator.selector).imp()?;
        let call = || convention.send(imp, object.id(), mutator.selector, start);
        let word = |index: usize| {
            convention
                .arguments()
                .get(index + 2)
                .map_or(0, |&(offset, _)| start.add(offset).cast::<usize>().read())
        };
        // One of a dictionary's mutators may be written with another.
        let is_repeat = |key| {
            matches!(mutator.effect, Effect::DictionaryEntry(_))
                && change::is_announced(object, key)
        };
        match mutator.change(word).filter(|(key, _)| !is_repeat(key)) {
            Some((key, change)) => change::between_messages(object, key, &change, call),
            None => call(),
        }
        convention.write_result(start, frame);
    }
    None
}
