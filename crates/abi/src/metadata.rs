//! The structs that clang emits for classes, categories and protocols.
//!
//! Fields that the runtime rewrites are atomic. Ivar offsets aside, clang puts all of these in
//! writable memory.

use std::ffi::c_char;
use std::marker::PhantomData;
use std::mem::offset_of;
use std::ptr::{self, NonNull};
use std::slice;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicPtr, AtomicU16, AtomicU32};

use crate::{Sel, SelectorRef, Text};

/// A method's code. Cast it to its true type before calling it.
pub type Imp = unsafe extern "C-unwind" fn();

/// A rewritable pointer to metadata that outlives its readers.
#[repr(transparent)]
pub struct Link<T>(AtomicPtr<T>);

impl<T> Link<T> {
    pub const fn null() -> Self {
        Self(AtomicPtr::new(ptr::null_mut()))
    }

    pub const fn to(target: &'static T) -> Self {
        Self(AtomicPtr::new(ptr::from_ref(target).cast_mut()))
    }

    #[inline(always)]
    pub fn get(&self) -> Option<&'static T> {
        // SAFETY: only null and static references are ever stored.
        unsafe { self.0.load(Acquire).as_ref() }
    }

    #[inline(always)]
    pub fn set(&self, target: Option<&'static T>) {
        self.0.store(target.map_or(ptr::null(), ptr::from_ref).cast_mut(), Release);
    }
}

/// A class or a metaclass.
#[repr(C)]
pub struct Class {
    pub isa: Link<Class>,
    pub superclass: Link<Class>,
    /// `_objc_empty_cache` at first.
    pub cache: AtomicPtr<Link<Method>>,
    /// This field and the next two are the word that clang leaves zero.
    pub cache_mask: AtomicU32,
    pub shortcuts: AtomicU16,
    pub quick_size: AtomicU16,
    /// The `ClassRo` until the class is realized, and then the runtime's writable data. Both start
    /// with 32 bits of flags.
    pub data: AtomicPtr<AtomicU32>,
}

/// What the compiler knows of a class.
#[repr(C)]
pub struct ClassRo {
    pub flags: AtomicU32,
    /// Where this class's own ivars begin.
    pub instance_start: AtomicU32,
    /// Where they end, not rounded.
    pub instance_size: AtomicU32,
    pub reserved: u32,
    pub ivar_layout: AtomicPtr<u8>,
    pub name: Text,
    pub methods: List<Method>,
    pub protocols: ProtocolList,
    pub ivars: List<Ivar>,
    pub weak_ivar_layout: AtomicPtr<u8>,
    pub properties: List<Property>,
}

impl ClassRo {
    pub const META: u32 = 1;
    pub const ROOT: u32 = 1 << 1;
    pub const HAS_STRUCTORS: u32 = 1 << 2;
    pub const ARC: u32 = 1 << 7;
    pub const DESTRUCTOR_ONLY: u32 = 1 << 8;
    pub const WEAK_WITHOUT_ARC: u32 = 1 << 9;
    /// Ours: the class is written in Rust.
    pub const BUILTIN: u32 = 1 << 20;
    /// Ours: its `.cxx_destruct` has nothing to do.
    pub const CONSTRUCTOR_ONLY: u32 = 1 << 21;

    /// A class with no members.
    pub const fn new(name: Text, flags: u32, start: usize, size: usize) -> Self {
        Self {
            flags: AtomicU32::new(flags),
            instance_start: AtomicU32::new(start as u32),
            instance_size: AtomicU32::new(size as u32),
            reserved: 0,
            ivar_layout: AtomicPtr::new(ptr::null_mut()),
            name,
            methods: List::empty(),
            protocols: ProtocolList::empty(),
            ivars: List::empty(),
            weak_ivar_layout: AtomicPtr::new(ptr::null_mut()),
            properties: List::empty(),
        }
    }

    /// Whether any of `flags` is set.
    pub fn has(&self, flags: u32) -> bool {
        self.flags.load(Relaxed) & flags != 0
    }
}

#[repr(C)]
pub struct Method {
    pub name: SelectorRef,
    pub types: Option<Text>,
    imp: AtomicPtr<()>,
}

impl Method {
    pub const IMP_OFFSET: usize = offset_of!(Self, imp);

    pub const fn new(name: Text, types: Option<Text>, imp: *const ()) -> Self {
        Self { name: SelectorRef::new(name), types, imp: AtomicPtr::new(imp.cast_mut()) }
    }

    #[inline(always)]
    pub fn selector(&self) -> Sel {
        self.name.get()
    }

    #[inline(always)]
    pub fn imp(&self) -> Option<Imp> {
        // SAFETY: the word is null or a function.
        unsafe { std::mem::transmute::<*const (), Option<Imp>>(self.code()) }
    }

    /// The implementation as an address.
    #[inline(always)]
    pub fn code(&self) -> *const () {
        self.imp.load(Acquire)
    }

    pub fn set_imp(&self, imp: Imp) {
        self.imp.store(imp as *mut (), Release);
    }
}

#[repr(C)]
pub struct Ivar {
    /// An anonymous bit-field has none.
    pub offset: Option<&'static IvarOffset>,
    pub name: Option<Text>,
    pub types: Option<Text>,
    pub alignment_log2: u32,
    pub size: u32,
}

impl Ivar {
    /// The value of `alignment_log2` that stands for a word.
    const WORD_ALIGNED: u32 = u32::MAX;

    pub fn offset(&self) -> Option<usize> {
        self.offset.map(|offset| offset.0.load(Relaxed) as usize)
    }

    pub fn alignment(&self) -> usize {
        if self.alignment_log2 == Self::WORD_ALIGNED { 8 } else { 1 << self.alignment_log2 }
    }
}

/// An `OBJC_IVAR_$_` variable, of which only the low half is used. It is read-only in a direct
/// subclass of NSObject, so write it only to change it.
#[repr(C, align(8))]
pub struct IvarOffset(pub AtomicU32, u32);

impl IvarOffset {
    pub const fn new(offset: usize) -> Self {
        Self(AtomicU32::new(offset as u32), 0)
    }
}

#[repr(C)]
pub struct Property {
    pub name: Text,
    attributes: AtomicPtr<c_char>,
}

impl Property {
    pub const fn new(name: Text, attributes: Text) -> Self {
        Self { name, attributes: AtomicPtr::new(attributes.as_ptr().cast_mut()) }
    }

    pub fn attributes(&self) -> Text {
        // SAFETY: only a `Text` is ever stored.
        unsafe { Text::from_ptr(self.attributes.load(Acquire)) }.unwrap_or(Text::EMPTY)
    }

    pub fn set_attributes(&self, attributes: Text) {
        self.attributes.store(attributes.as_ptr().cast_mut(), Release);
    }
}

#[repr(C)]
pub struct Category {
    pub name: Text,
    /// Null when the class is weakly linked and absent.
    pub class: Link<Class>,
    pub instance_methods: List<Method>,
    pub class_methods: List<Method>,
    pub protocols: ProtocolList,
    pub instance_properties: List<Property>,
    pub class_properties: List<Property>,
}

#[repr(C)]
pub struct Protocol {
    pub isa: Link<Class>,
    pub name: Text,
    pub protocols: ProtocolList,
    /// Required instance, required class, optional instance and optional class methods.
    pub methods: [List<Method>; 4],
    pub instance_properties: List<Property>,
    pub size: u32,
    pub flags: AtomicU32,
    /// The methods' encodings with class names, in the order of `methods`.
    pub extended_types: Link<Text>,
    pub demangled_name: Option<Text>,
    pub class_properties: List<Property>,
}

impl Protocol {
    /// A protocol with no members.
    pub const fn new(name: Text) -> Self {
        Self {
            isa: Link::null(),
            name,
            protocols: ProtocolList::empty(),
            methods: [const { List::empty() }; 4],
            instance_properties: List::empty(),
            size: size_of::<Self>() as u32,
            flags: AtomicU32::new(0),
            extended_types: Link::null(),
            demangled_name: None,
            class_properties: List::empty(),
        }
    }
}

/// The eight bytes before a list's entries.
pub trait Header: Copy {
    fn count(self) -> usize;
    fn of<T>(count: usize) -> Self;
}

/// An entry size and a count.
impl Header for [u32; 2] {
    fn count(self) -> usize {
        self[1] as usize
    }

    fn of<T>(count: usize) -> Self {
        [size_of::<T>() as u32, count as u32]
    }
}

impl Header for usize {
    fn count(self) -> usize {
        self
    }

    fn of<T>(count: usize) -> Self {
        count
    }
}

/// A pointer, perhaps null, to a header and the entries that follow it.
#[repr(transparent)]
pub struct List<T, H = [u32; 2]>(AtomicPtr<H>, PhantomData<fn() -> T>);

pub type ProtocolList = List<Link<Protocol>, usize>;

/// What a `List` points to, for those written in Rust.
#[repr(C)]
pub struct Entries<T, const N: usize, H = [u32; 2]>(H, [T; N]);

pub type ProtocolEntries<const N: usize> = Entries<Link<Protocol>, N, usize>;

impl<T, const N: usize> Entries<T, N> {
    pub const fn new(entries: [T; N]) -> Self {
        Self([size_of::<T>() as u32, N as u32], entries)
    }
}

impl<const N: usize> ProtocolEntries<N> {
    pub const fn protocols(entries: [Link<Protocol>; N]) -> Self {
        Self(N, entries)
    }
}

impl<T: 'static, H: Header> List<T, H> {
    pub const fn empty() -> Self {
        Self(AtomicPtr::new(ptr::null_mut()), PhantomData)
    }

    pub const fn to<const N: usize>(entries: &'static Entries<T, N, H>) -> Self {
        let header = if N == 0 { ptr::null() } else { ptr::from_ref(entries) };
        Self(AtomicPtr::new(header.cast_mut().cast()), PhantomData)
    }

    #[inline]
    pub fn get(&self) -> &'static [T] {
        match NonNull::new(self.as_ptr()) {
            // SAFETY: `count` entries follow the header.
            Some(header) => unsafe {
                slice::from_raw_parts(header.add(1).cast().as_ptr(), header.read().count())
            },
            None => &[],
        }
    }

    pub fn as_ptr(&self) -> *mut H {
        self.0.load(Acquire)
    }

    /// # Safety
    /// `header` is null or heads a list that outlives its readers.
    pub unsafe fn set(&self, header: *mut H) {
        self.0.store(header, Release);
    }
}

const _: () = {
    assert!(offset_of!(Class, cache) == 16 && offset_of!(Class, data) == 32);
    assert!(offset_of!(ClassRo, name) == 24 && size_of::<ClassRo>() == 72);
    assert!(size_of::<Method>() == 24 && size_of::<Ivar>() == 32 && size_of::<Property>() == 16);
    assert!(offset_of!(Category, class_properties) == 48);
    assert!(offset_of!(Protocol, size) == 64 && size_of::<Protocol>() == 96);
};
