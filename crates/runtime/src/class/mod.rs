//! Classes and metaclasses.
//!
//! A class starts as the compiler left it. At first use it is *realized*, together with its
//! metaclass: it gets writable `Data`, and its ivars, selectors and categories are put right. Before
//! its first message it is *initialized*. Only then are its methods cached and its shortcuts opened.

mod initialize;
pub mod ivars;
pub mod members;
pub mod pair;
mod realize;
pub mod shortcuts;

use std::cell::UnsafeCell;
use std::hash::{Hash, Hasher};
use std::ptr::{self, NonNull};
use std::sync::OnceLock;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed};
use std::sync::atomic::{AtomicI32, AtomicU32};
use std::{fmt, iter};

use abi::isa::{self, Isa};
use abi::metadata::{self, ClassRo, Link, Method};
use abi::{Text, layout};

use crate::registry::{self, Registry};
use crate::{Id, fatal};
use members::Members;

/// The flags at the start of a realized class's data.
pub mod state {
    /// Never set in a `ClassRo`, which is how the two are told apart.
    pub const REALIZED: u32 = 1 << 31;
    pub const INITIALIZED: u32 = 1 << 29;
    /// `+initialize` has returned, but a superclass's has not.
    pub const AWAITS_SUPERCLASS: u32 = 1 << 28;
    pub const UNDER_CONSTRUCTION: u32 = 1 << 26;
    pub const MADE_AT_RUN_TIME: u32 = 1 << 25;
    pub const LOAD_SCHEDULED: u32 = 1 << 23;
    /// An instance with a plain isa has been entered in a side table.
    pub const PLAIN_INSTANCES_IN_TABLES: u32 = 1 << 22;
    pub const HAS_CONSTRUCTOR: u32 = 1 << 18;
    pub const HAS_DESTRUCTOR: u32 = 1 << 17;
    pub const PLAIN_ISA: u32 = 1 << 15;
    /// Defined by this library.
    pub const BUILTIN: u32 = 1 << 14;
    /// A thread sleeps on these flags until the class is initialized.
    pub const HAS_WAITERS: u32 = 1 << 13;
    /// An observer is to hear of each new instance.
    pub const OBSERVED: u32 = 1 << 12;
    /// Its instances have been seen to ignore `retain` and `release`.
    pub const IMMORTAL: u32 = 1 << 11;
    /// The compiler has said how this class, or a superclass, holds its ivars.
    pub const TRACKS_IVARS: u32 = 1 << 10;
    /// A lookup by name has found this class, which was made at run time.
    pub const REMEMBERED: u32 = 1 << 9;
    /// Its list of ivars has been seen to have no anonymous bit-field.
    pub const ALL_IVARS_NAMED: u32 = 1 << 8;
    pub const META: u32 = 1;

    pub const INHERITED: u32 = HAS_CONSTRUCTOR | HAS_DESTRUCTOR | PLAIN_ISA | TRACKS_IVARS;
}

/// What a realized class's last word points to. People read `ro` from offset 8, as on a Mac.
#[repr(C)]
pub(crate) struct Data {
    pub(crate) state: AtomicU32,
    pub(crate) version: AtomicI32,
    ro: &'static ClassRo,
    /// The class itself or, in a metaclass, the class that it describes.
    class_of_pair: Class,
    /// This class's own `.cxx_construct` and `.cxx_destruct`.
    pub(crate) constructor: Link<Method>,
    pub(crate) destructor: Link<Method>,
    ivar_index: OnceLock<Box<ivars::Index>>,
    members: UnsafeCell<Members>,
}

/// A `Class` that is not Nil.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Class(&'static metadata::Class);

impl Class {
    #[inline(always)]
    pub const fn new(metadata: &'static metadata::Class) -> Self {
        Self(metadata)
    }

    #[inline(always)]
    pub(crate) fn of_isa(isa: Isa) -> Self {
        // SAFETY: an object's isa names a class.
        Self(unsafe { &*(isa.class() as *const metadata::Class) })
    }

    /// # Safety
    /// `object` is a class.
    #[inline(always)]
    pub unsafe fn from_object(object: Id) -> Self {
        // SAFETY: the caller's duty.
        Self(unsafe { object.as_non_null().cast().as_ref() })
    }

    #[inline(always)]
    pub const fn metadata(self) -> &'static metadata::Class {
        self.0
    }

    #[inline(always)]
    pub fn as_object(self) -> Id {
        // SAFETY: a class starts with a pointer to its metaclass.
        unsafe { Id::new(NonNull::from_ref(self.0).cast()) }
    }

    #[inline(always)]
    pub fn address(self) -> usize {
        ptr::from_ref(self.0) as usize
    }

    #[inline(always)]
    pub fn meta(self) -> Self {
        Self::of_isa(self.as_object().isa())
    }

    #[inline(always)]
    pub fn superclass(self) -> Option<Self> {
        self.0.superclass.get().map(Self)
    }

    /// This class, then each superclass.
    #[inline(always)]
    pub fn lineage(self) -> impl Iterator<Item = Self> {
        iter::successors(Some(self), |class| class.superclass())
    }

    /// As `lineage`, but a cycle of superclasses is fatal instead of endless.
    pub(crate) fn checked_lineage(self, registry: &Registry) -> impl Iterator<Item = Self> + use<> {
        let known = registry.pairs.len();
        self.lineage().enumerate().map(move |(depth, class)| {
            if depth > known {
                fatal!("Memory corruption in class list.");
            }
            class
        })
    }

    #[inline(always)]
    pub fn is_subclass_of(self, other: Self) -> bool {
        self.lineage().any(|class| class == other)
    }

    pub fn name(self) -> Text {
        self.ro().name
    }

    #[inline(always)]
    pub fn is_meta(self) -> bool {
        // `ClassRo::META` is the same bit.
        self.first_flags().load(Relaxed) & state::META != 0
    }

    /// `+` or `-`, as a method of this class is written.
    pub fn sign(self) -> char {
        if self.is_meta() { '+' } else { '-' }
    }

    /// Where the ivars end, not rounded.
    pub fn used_size(self) -> usize {
        self.realized().ro().instance_size.load(Relaxed) as usize
    }

    pub fn instance_size(self) -> usize {
        layout::instance_size(self.used_size(), size_of::<usize>())
    }

    /// The class itself or, for a metaclass, the class that it describes.
    pub fn class_of_pair(self) -> Self {
        self.realized().data().class_of_pair
    }

    /// Takes the runtime lock, unless the class is realized already.
    #[inline(always)]
    pub fn realized(self) -> Self {
        if !self.is_realized() {
            self.realize_slowly();
        }
        self
    }

    #[cold]
    fn realize_slowly(self) {
        registry::lock().realize(self);
    }

    #[inline(always)]
    pub fn is_realized(self) -> bool {
        self.has(0)
    }

    /// Whether the class is realized and has all of these `state` flags.
    #[inline(always)]
    pub fn has(self, flags: u32) -> bool {
        let wanted = flags | state::REALIZED;
        self.first_flags().load(Acquire) & wanted == wanted
    }

    /// Whether the class, which is realized, has any of these `state` flags.
    #[inline(always)]
    pub(crate) fn has_any(self, flags: u32) -> bool {
        self.first_flags().load(Acquire) & flags != 0
    }

    pub(crate) fn set(self, flags: u32) {
        if !self.has(flags) {
            self.data().state.fetch_or(flags, AcqRel);
        }
    }

    /// This class's share of an instance's isa.
    pub(crate) fn destructor_bit(self) -> usize {
        if self.has(state::HAS_DESTRUCTOR) { isa::HAS_DESTRUCTOR } else { 0 }
    }

    #[inline]
    pub fn ro(self) -> &'static ClassRo {
        let flags = self.first_flags();
        let start = ptr::from_ref(flags);
        // SAFETY: the flag tells which struct starts here.
        unsafe {
            match flags.load(Relaxed) & state::REALIZED {
                0 => &*start.cast::<ClassRo>(),
                _ => (*start.cast::<Data>()).ro,
            }
        }
    }

    #[inline(always)]
    fn first_flags(self) -> &'static AtomicU32 {
        // SAFETY: the word always points to a `ClassRo` or a `Data`.
        unsafe { &*self.0.data.load(Acquire) }
    }

    #[inline(always)]
    pub(crate) fn data(self) -> &'static Data {
        let flags = self.first_flags();
        assert!(flags.load(Relaxed) & state::REALIZED != 0, "the class is not realized");
        // SAFETY: checked above.
        unsafe { &*ptr::from_ref(flags).cast() }
    }

    #[inline]
    pub(crate) fn members(self, _: &Registry) -> &Members {
        // SAFETY: the borrow of the registry stands for a borrow of all members.
        unsafe { &*self.data().members.get() }
    }

    pub(crate) fn members_mut(self, _: &mut Registry) -> &mut Members {
        // SAFETY: as above.
        unsafe { &mut *self.data().members.get() }
    }

    /// This class and every realized class below it, superclasses first. The root metaclass counts
    /// as a subclass of the root class.
    pub(crate) fn family(self, registry: &Registry) -> Vec<Self> {
        let mut family = vec![self];
        let mut next = 0;
        while let Some(class) = family.get(next).copied() {
            family.extend(&class.members(registry).subclasses);
            next += 1;
        }
        family
    }
}

impl PartialEq for Class {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        ptr::eq(self.0, other.0)
    }
}

impl Eq for Class {}

impl Hash for Class {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.address().hash(hasher);
    }
}

impl fmt::Display for Class {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.name().fmt(formatter)
    }
}

const _: () = assert!(std::mem::offset_of!(Data, ro) == 8 && state::META == ClassRo::META);
