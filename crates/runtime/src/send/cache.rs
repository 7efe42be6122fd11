//! Each class's table from selectors to methods, which readers never lock.
//!
//! A slot is one word: a pointer to a `Method`, whose own name is the key. So a reader sees each
//! slot whole, and a swizzle needs no flush. Empty slots point to a method with a null name.
//!
//! Readers load the mask and then the table, and probe forwards until they meet an empty slot.
//! Writers hold the runtime lock, and keep three rules:
//!
//! - A table only grows, and is published before its mask, so a mask never reaches past a table.
//! - At most half of the slots are in use, so a probe ends.
//! - A flush empties the table in place. Outgrown tables are kept until the class is disposed of,
//!   since a reader may still be in one; together they are smaller than the current table.

use std::ptr;
use std::sync::atomic::AtomicPtr;
use std::sync::atomic::Ordering::{Acquire, Release};

use abi::Sel;
use abi::metadata::{Link, Method};

use crate::registry::Registry;
use crate::{Class, observer};

const FIRST_SIZE: usize = 8;

type Slot = AtomicPtr<Method>;

/// A method with no name, which the type `Method` cannot be.
static NO_METHOD: [usize; 3] = [0; 3];
const VACANT: *mut Method = (&raw const NO_METHOD).cast_mut().cast();

#[unsafe(export_name = "_objc_empty_cache")]
pub static EMPTY_TABLE: [Slot; 1] = [Slot::new(VACANT)];

/// What only writers need.
#[derive(Default)]
pub(crate) struct Books {
    occupied: usize,
    /// The current table comes last.
    tables: Vec<Box<[Slot]>>,
}

impl Books {
    fn table(&self) -> &[Slot] {
        self.tables.last().map_or(&[], |table| table)
    }
}

pub const fn empty() -> *mut Link<Method> {
    (&raw const EMPTY_TABLE).cast_mut().cast()
}

/// Where a probe starts, before the mask. Names of one length lie evenly spaced, and by their
/// addresses alone would crowd into a few slots.
#[inline(always)]
fn home(selector: Sel) -> usize {
    selector.address() ^ selector.address() >> 3
}

#[inline(always)]
fn occupant(slot: &Slot) -> Option<&'static Method> {
    let method = slot.load(Acquire);
    // SAFETY: a slot holds `VACANT` or a method that lives as long as the class.
    (method != VACANT).then(|| unsafe { &*method })
}

#[inline(always)]
pub fn find(class: Class, selector: Sel) -> Option<&'static Method> {
    // The class stores its mask in bytes, for the assembly.
    let mask = class.metadata().cache_mask.load(Acquire) as usize / size_of::<Slot>();
    let table = class.metadata().cache.load(Acquire).cast::<Slot>();
    // SAFETY: the first rule above.
    let slots = (0..=mask).map(|step| unsafe { &*table.add((home(selector) + step) & mask) });
    slots.map_while(occupant).find(|method| method.selector() == selector)
}

/// As `find`, but it also sees a table that is being kept from readers for an observer's sake.
pub fn recall(class: Class, selector: Sel, registry: &Registry) -> Option<&'static Method> {
    let table = class.members(registry).cache.table();
    let slots = (0..table.len()).map(|step| &table[(home(selector) + step) & (table.len() - 1)]);
    slots.map_while(occupant).find(|method| method.selector() == selector)
}

/// The methods in the cache, and the number of its slots.
pub fn contents(class: Class, registry: &Registry) -> (Vec<&'static Method>, usize) {
    let table = class.members(registry).cache.table();
    (table.iter().filter_map(occupant).collect(), table.len())
}

pub(crate) fn insert(class: Class, method: &'static Method, registry: &mut Registry) {
    if recall(class, method.selector(), registry).is_some() {
        return;
    }
    let books = &mut class.members_mut(registry).cache;
    books.occupied += 1;
    if books.occupied * 2 > books.table().len() {
        grow(class, books);
    }
    put(books.table(), method);
}

fn put(table: &[Slot], method: &'static Method) {
    let mut slots = (home(method.selector())..).map(|index| &table[index & (table.len() - 1)]);
    if let Some(slot) = slots.find(|slot| occupant(slot).is_none()) {
        slot.store(ptr::from_ref(method).cast_mut(), Release);
    }
}

fn grow(class: Class, books: &mut Books) {
    let size = FIRST_SIZE.max(books.table().len() * 2);
    let table: Box<[_]> = (0..size).map(|_| Slot::new(VACANT)).collect();
    books.table().iter().filter_map(occupant).for_each(|method| put(&table, method));
    if !observer::hears_messages() {
        class.metadata().cache.store(table.as_ptr().cast_mut().cast(), Release);
        class.metadata().cache_mask.store(((size - 1) * size_of::<Slot>()) as u32, Release);
    }
    books.tables.reserve_exact(1);
    books.tables.push(table);
}

pub(crate) fn flush(class: Class, registry: &mut Registry) {
    let books = &mut class.members_mut(registry).cache;
    if std::mem::take(&mut books.occupied) > 0 {
        books.table().iter().for_each(|slot| slot.store(VACANT, Release));
    }
}
