//! Takes an Objective-C exception from its throw to its catch, with what `unwind` has remembered.
//!
//! The system's unwinder reads each frame's tables twice for every throw, and again after every
//! cleanup. This one leaves the same records behind, so either can take over from the other at a
//! throw, a rethrow or a cleanup. It changes nothing until it knows where to land, and leaves to
//! the system all that is unusual: C++ clauses, signal handlers, and exceptions that nothing catches.

use std::ptr;

use super::cxx::{self, Exception, Header};
use super::{Thrown, TypeInfo, catches, destroy, is_ours};
use crate::arch::Registers;
use crate::unwind::{Clause, Frame, Landing, Pad};

/// # Safety
/// `thrown` is a new exception.
#[inline(always)]
pub(super) unsafe fn launch(thrown: *mut Thrown) -> ! {
    // SAFETY: the caller's duty. These are the steps of libstdc++'s own throw.
    unsafe {
        let kind = &raw const (*thrown).kind;
        if cxx::is_plain_libstdcxx() {
            *cxx::__cxa_init_primary_exception(thrown, kind, destroy) = 1;
            fly(thrown.cast::<Header>().sub(1));
        }
        cxx::__cxa_throw(thrown, kind, destroy)
    }
}

/// # Safety
/// As for `__cxa_rethrow`.
#[inline(always)]
pub(crate) unsafe fn rethrow() -> ! {
    // SAFETY: the caught exception, of whatever language, is alive.
    unsafe {
        let caught = (*cxx::__cxa_get_globals()).caught;
        if cxx::is_plain_libstdcxx()
            && !caught.is_null()
            && let Some(header) = Header::of_object(&raw mut (*caught).exception)
        {
            fly(header);
        }
        cxx::__cxa_rethrow()
    }
}

/// Goes on from a frame that has cleaned up. Returns if the system's unwinder has to.
///
/// # Safety
/// `exception` is in flight.
#[inline(always)]
pub(crate) unsafe fn resume(exception: *mut Exception) {
    // SAFETY: the caller's duty, and `next_landing` gives registers that suit their pad.
    unsafe {
        if let Some(header) = Header::of_object(exception).filter(|_| cxx::is_plain_libstdcxx()) {
            Registers::switch(|registers| {
                *registers = next_landing(*registers, header).unwrap_or(*registers);
            });
        }
    }
}

/// Returns if the system's unwinder has to do it.
///
/// # Safety
/// `header` is that of an Objective-C exception, which is new or caught.
#[inline(always)]
unsafe fn fly(header: *mut Header) {
    // SAFETY: the caller's duty, and `next_landing` gives registers that suit their pad.
    unsafe {
        Registers::switch(|registers| {
            let landing =
                search(*registers, header).and_then(|()| next_landing(*registers, header));
            if let Some(landing) = landing {
                (*cxx::__cxa_get_globals()).uncaught += 1;
                (*header).handlers = -(*header).handlers;
                *registers = landing;
            }
        });
    }
}

/// Finds the clause that takes the exception, and notes it in the header.
///
/// # Safety
/// As for `fly`, and the registers are those of a frame on this stack.
unsafe fn search(registers: Registers, header: *mut Header) -> Option<()> {
    // SAFETY: the caller's duty.
    unsafe {
        let mut frame = Frame::new(registers)?;
        loop {
            if let Landing::Pad(pad) = frame.landing()? {
                for &Clause { kind, selector } in &pad.clauses {
                    let Some(caught) = catch_by(kind as *const TypeInfo, header)? else { continue };
                    (*header).selector = selector;
                    (*header).landing_table = pad.table;
                    (*header).landing_pad = pad.address;
                    (*header).caught = caught;
                    (*header).exception.stop_function = 0;
                    (*header).exception.catching_frame = frame.stack_pointer();
                    return Some(());
                }
            }
            frame.step_out()?;
        }
    }
}

/// What a clause's variable gets, if it takes the exception. The outer `None` is for a C++ type.
///
/// # Safety
/// As for `fly`, and `clause` is a `type_info`, or null to take anything.
unsafe fn catch_by(clause: *const TypeInfo, header: *mut Header) -> Option<Option<usize>> {
    if clause.is_null() {
        return Some(Some(header.wrapping_add(1).expose_provenance()));
    }
    let mut object = None;
    // SAFETY: the caller's duty.
    let is_taken =
        unsafe { is_ours(clause).then(|| catches(&*clause, (*header).kind, &mut object)) };
    Some(is_taken?.then(|| object.map_or(0, crate::Id::address)))
}

/// The registers for the first frame that cleans up or catches.
///
/// # Safety
/// As for `search`, which one unwinder or the other has done.
unsafe fn next_landing(registers: Registers, header: *mut Header) -> Option<Registers> {
    const CLEANUP: i32 = 0;
    // SAFETY: the caller's duty.
    let (header, mut frame) = unsafe { (&*header, Frame::new(registers)?) };
    let exception = ptr::from_ref(&header.exception).expose_provenance();
    loop {
        let land = |pad: &Pad, selector: i32| frame.landing_on(pad, [exception, selector as usize]);
        match frame.landing()? {
            Landing::Pad(pad) if frame.stack_pointer() == header.exception.catching_frame => {
                return Some(land(pad, header.selector));
            }
            Landing::Pad(pad) if pad.cleans_up => return Some(land(pad, CLEANUP)),
            _ => frame.step_out()?,
        }
    }
}
