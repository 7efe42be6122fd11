//! The method or ivar that stands for a key, and reading and writing through it.

use std::mem::transmute;
use std::sync::LazyLock;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use crossbeam_utils::atomic::AtomicCell;
use runtime::abi::encoding::{Kind, Type};
use runtime::class::ivars::{self, Ownership};
use runtime::send::lookup;
use runtime::{Imp, Ivar, Method, registry};
use rustc_hash::{FxBuildHasher, FxHashMap};
use sys::Mutex;

use super::KeyValueCoding;
use super::boxing::{self, is_object, is_supported};
use super::key::Key;
use crate::forwarding::NSMethodSignature;
use crate::prelude::*;

/// A way to a key's value, with that value's type.
#[derive(Clone, Copy)]
pub enum Accessor {
    Method(&'static Method, &'static Type<'static>),
    Ivar(&'static Ivar, &'static Type<'static>),
}

/// The ivar that a key last stood for, which takes a search for five methods to find.
#[derive(Default)]
pub struct LastIvar {
    /// The address of the class in `found`, which is quicker to read.
    class: AtomicUsize,
    /// With the class, and the runtime's generation from before the search.
    found: AtomicCell<Option<(Class, usize, Accessor)>>,
}

impl LastIvar {
    #[inline(always)]
    pub fn of(&self, object: &Object) -> Option<Accessor> {
        if self.class.load(Relaxed) != object.isa().address() {
            return None;
        }
        let (class, generation, ivar) = self.found.load()?;
        let is_current = class == object.isa() && generation == registry::generation();
        (is_current && Object::accesses_ivars_directly(object.class())).then_some(ivar)
    }

    pub fn set(&self, class: Class, generation: usize, ivar: Accessor) {
        self.found.store(Some((class, generation, ivar)));
        self.class.store(class.address(), Relaxed);
    }
}

#[inline(always)]
fn letter_type(letter: u8) -> Option<&'static Type<'static>> {
    static LETTERS: LazyLock<Vec<Option<Type>>> = LazyLock::new(|| {
        let mut types = vec![None; 128];
        for letter in b"@#:vBcCsSiIlLqQfd".chunks(1) {
            types[usize::from(letter[0])] = Type::parse(letter).ok();
        }
        types
    });

    LETTERS.get(usize::from(letter))?.as_ref()
}

/// The type that an encoding starts with. Those of one letter need no lock.
#[inline(always)]
fn first_type(encoding: &'static [u8]) -> Option<&'static Type<'static>> {
    if let [letter] | [letter, b'0'..=b'9', ..] = encoding
        && let Some(known) = letter_type(*letter)
    {
        return Some(known);
    }
    kept_type(encoding)
}

/// The type that an encoding starts with. Each is kept for good, with its own copy of the text.
#[inline(never)]
fn kept_type(encoding: &[u8]) -> Option<&'static Type<'static>> {
    static KEPT: Mutex<FxHashMap<&[u8], &Type>> = Mutex::new(FxHashMap::with_hasher(FxBuildHasher));

    let mut kept = KEPT.lock();
    kept.get(encoding).copied().or_else(|| {
        Type::parse(encoding).ok()?;
        let text = &*encoding.to_vec().leak();
        let value = &*Box::leak(Box::new(Type::parse(text).ok()?));
        kept.insert(text, value);
        Some(value)
    })
}

/// The type at `index` in an encoding, where a method's result is 0.
#[inline(always)]
fn type_at(encoding: Text, index: usize) -> Option<&'static Type<'static>> {
    // SAFETY: a C string has at least its zero.
    let letter = unsafe { encoding.as_ptr().cast::<u8>().read() };
    // Only an object's letter can have more after it.
    if index == 0
        && letter != b'@'
        && let Some(known) = letter_type(letter)
    {
        return Some(known).filter(|value| is_supported(value));
    }
    let mut rest = encoding.bytes();
    for _ in 0..index {
        rest = &rest[first_type(rest)?.text.len()..];
        rest = &rest[rest.iter().take_while(|byte| byte.is_ascii_digit()).count()..];
    }
    first_type(rest).filter(|value| is_supported(value))
}

impl Accessor {
    #[inline(always)]
    fn method(class: Class, selectors: &[Sel], index: usize) -> Option<Self> {
        let method = selectors.iter().find_map(|&selector| lookup::method(class, selector))?;
        Some(Self::Method(method, type_at(method.types?, index)?))
    }

    #[inline(always)]
    pub fn getter(class: Class, key: &Key) -> Option<Self> {
        Self::method(class, &key.getters, 0)
    }

    #[inline]
    pub fn setter(class: Class, key: &Key) -> Option<Self> {
        Self::method(class, &key.setters, 3)
    }

    pub fn ivar(object: &Object, key: &Key) -> Option<Self> {
        if object.id().is_tagged() || !Object::accesses_ivars_directly(object.class()) {
            return None;
        }
        let ivar =
            key.ivar_names.iter().find_map(|name| object.isa().find_ivar(name.as_bytes()))?;
        let value = match ivar.types?.bytes() {
            [b'@', b'"', ..] => first_type(b"@"),
            encoding => first_type(encoding),
        };
        Some(Self::Ivar(ivar, value.filter(|value| is_supported(value))?))
    }

    /// For a getter or an ivar of this object's.
    #[inline(always)]
    pub fn get(&self, object: &Object) -> Option<Owned<Object>> {
        let receiver = object.id();
        // SAFETY: the encoding gives the method's or the ivar's type.
        unsafe {
            match self {
                Self::Ivar(ivar, value) if is_object(value) => {
                    Some(Object::from_id(ivars::load(receiver, ivar)?).retain())
                }
                Self::Ivar(ivar, value) => boxing::to_object(value, receiver.field(ivar.offset()?)),
                Self::Method(method, value) => match value.kind {
                    Kind::Struct(_) => {
                        call(method, object, |_| (), |result| boxing::to_object(value, result))
                    }
                    Kind::Float => {
                        let result = transmute::<Imp, unsafe extern "C-unwind" fn(Id, Sel) -> f64>(
                            method.imp()?,
                        )(receiver, method.selector());
                        boxing::to_object(value, (&raw const result).cast())
                    }
                    _ => {
                        let get = transmute::<
                            Imp,
                            unsafe extern "C-unwind" fn(Id, Sel) -> Option<Id>,
                        >(method.imp()?);
                        if is_object(value) {
                            return bridge::glue::take(
                                get(receiver, method.selector()),
                                false,
                                "-valueForKey:",
                            );
                        }
                        let result = get(receiver, method.selector());
                        boxing::to_object(value, (&raw const result).cast())
                    }
                },
            }
        }
    }

    /// For a setter or an ivar of this object's. Says whether it could take the value: a plain
    /// type cannot take nil.
    #[inline]
    pub fn set(&self, object: &Object, new: Option<&Object>) -> bool {
        let receiver = object.id();
        let (Self::Method(_, value) | Self::Ivar(_, value)) = self;
        let send = |method: &Method, word: u64| {
            type Set = unsafe extern "C-unwind" fn(Id, Sel, u64, f64);
            // SAFETY: the argument is in the first integer register or the first vector one, so fill both.
            method.imp().inspect(|&imp| unsafe {
                transmute::<Imp, Set>(imp)(receiver, method.selector(), word, f64::from_bits(word))
            });
        };
        // SAFETY: the encoding gives the method's or the ivar's type.
        unsafe {
            match (self, new) {
                (Self::Method(method, _), _) if is_object(value) => {
                    send(method, new.map_or(0, |new| new.id().address() as u64))
                }
                (Self::Ivar(ivar, _), _) if is_object(value) => {
                    ivars::store(receiver, ivar, new.map(Object::id), Ownership::Strong)
                }
                (_, None) => return false,
                (Self::Ivar(ivar, _), Some(new)) => {
                    boxing::from_object(value, new, receiver.field(ivar.offset().unwrap_or(0)))
                }
                (Self::Method(method, _), Some(new)) if matches!(value.kind, Kind::Struct(_)) => {
                    call(
                        method,
                        object,
                        |argument| boxing::from_object(value, new, argument),
                        |_| None,
                    );
                }
                (Self::Method(method, _), Some(new)) => send(method, boxing::to_bits(value, new)),
            }
        }
        true
    }
}

/// Calls a method that takes or returns a struct. The closures get the places of its last argument
/// and of its result.
unsafe fn call(
    method: &Method,
    object: &Object,
    fill: impl FnOnce(*mut u8),
    take: impl FnOnce(*const u8) -> Option<Owned<Object>>,
) -> Option<Owned<Object>> {
    let signature = NSMethodSignature::of_method(method)?;
    let convention = signature.convention();
    let mut buffer = convention.buffer();
    let start = buffer.as_mut_ptr().cast::<u8>();
    fill(start.wrapping_add(convention.arguments().last()?.0));
    // SAFETY: the buffer is the signature's, and the caller has filled the rest.
    unsafe { convention.send(method.imp()?, object.id(), method.selector(), start) };
    take(start.wrapping_add(convention.result().0))
}
