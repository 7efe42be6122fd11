//! What is known about each return address that has been met.
//!
//! The table takes no lock, and only grows: by one entry for each call site on a stack that was
//! walked. So it describes only code that is never unloaded, and marks any other as not understood.

use std::ptr;
use std::sync::atomic::AtomicPtr;
use std::sync::atomic::Ordering::{Acquire, Release};

use abi::Text;
use gimli::{BaseAddresses, EhFrame, EhFrameHdr, EndianSlice, NativeEndian, UnwindSection};

use super::landing::Landing;
use super::step::Step;
use crate::load::elf::Object;

pub(super) type Bytes = EndianSlice<'static, NativeEndian>;

pub(super) struct Site {
    pub step: Step,
    /// `None` if it is not understood.
    pub landing: Option<Landing>,
}

struct Entry {
    return_address: usize,
    next: *const Entry,
    site: Option<Site>,
}

static CHAINS: [AtomicPtr<Entry>; 2048] = [const { AtomicPtr::new(ptr::null_mut()) }; _];

impl Site {
    #[inline(always)]
    pub fn at(return_address: usize) -> Option<&'static Self> {
        let chain = &CHAINS[(return_address ^ return_address >> 11) % CHAINS.len()];
        // SAFETY: an entry is never changed or freed once it is in a chain.
        let follow = |entry: *const Entry| unsafe { entry.as_ref() };
        std::iter::successors(follow(chain.load(Acquire)), |entry| follow(entry.next))
            .find(|entry| entry.return_address == return_address)
            .unwrap_or_else(|| add(chain, return_address))
            .site
            .as_ref()
    }

    fn read(return_address: usize) -> Option<Self> {
        // A call that never returns may be the last instruction of its function.
        let call = return_address.checked_sub(1)?;
        let object = Object::containing(call).filter(stays_loaded)?;
        let (index, _) = object.segments(libc::PT_GNU_EH_FRAME).next()?;
        let bases = BaseAddresses::default().set_eh_frame_hdr(index.start as u64);
        let index = EhFrameHdr::from(bytes_from(&object, index.start)?);
        let index = index.parse(&bases, size_of::<usize>() as u8).ok()?;

        let start = index.eh_frame_ptr().direct().ok()?;
        let frames = EhFrame::from(bytes_from(&object, start as usize)?);
        let bases = bases.set_eh_frame(start);
        let function = index
            .table()?
            .fde_for_address(&frames, &bases, call as u64, EhFrame::cie_from_offset)
            .ok()
            .filter(|function| !function.is_signal_trampoline())?;
        let context = &mut gimli::UnwindContext::new();
        let row = function.unwind_info_for_address(&frames, &bases, context, call as u64).ok()?;
        Some(Self { step: Step::read(row)?, landing: Landing::read(&object, &function, call) })
    }
}

/// Two threads may both add an address, which is harmless.
#[cold]
fn add(chain: &AtomicPtr<Entry>, return_address: usize) -> &'static Entry {
    let site = Site::read(return_address);
    let entry = Box::into_raw(Box::new(Entry { return_address, next: ptr::null(), site }));
    // SAFETY: the entry is this thread's alone until it is in the chain.
    unsafe {
        chain.update(Release, Acquire, |first| {
            (*entry).next = first;
            entry
        });
        &*entry
    }
}

/// True of the executable, libc, this library, and the images that the runtime pins.
fn stays_loaded(object: &Object) -> bool {
    let landmarks = [libc::gnu_get_libc_version as *const (), (&raw const CHAINS).cast()];
    object.path == Text::EMPTY
        || object.descriptor().is_some()
        || landmarks.iter().any(|landmark| object.segment_at(landmark.addr()).is_some())
}

/// From an address to the end of its segment, in an object that stays loaded.
pub(super) fn bytes_from(object: &Object, start: usize) -> Option<Bytes> {
    let length = object.segment_at(start)?.end - start;
    // SAFETY: the segment is mapped, and nothing writes to the tables that we read in it.
    Some(Bytes::new(
        unsafe { std::slice::from_raw_parts(start as *const u8, length) },
        NativeEndian,
    ))
}
