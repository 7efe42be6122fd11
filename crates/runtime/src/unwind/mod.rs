//! Walks the stack by the compiler's unwind tables, which are read once for each call site.
//!
//! Only ordinary frames are understood. Each function here gives `None` at any other, and its caller
//! then asks the system's unwinder.

mod landing;
mod site;
mod step;

pub(crate) use landing::{Clause, Landing, Pad};
use site::Site;

use crate::arch::Registers;

const MAX_RETURN_ADDRESSES: usize = 256;

/// A function on this thread's stack that is waiting for a call to return.
pub(crate) struct Frame {
    registers: Registers,
    site: &'static Site,
}

impl Frame {
    /// # Safety
    /// The registers are those of a function on this stack, which outlives the result.
    #[inline(always)]
    pub unsafe fn new(registers: Registers) -> Option<Self> {
        Some(Self { registers, site: Site::at(registers.words[Registers::RETURN_ADDRESS])? })
    }

    pub fn stack_pointer(&self) -> usize {
        self.registers.words[Registers::STACK_POINTER]
    }

    /// What an exception that comes out of the call does here.
    pub fn landing(&self) -> Option<&'static Landing> {
        self.site.landing.as_ref()
    }

    /// The registers with which this function goes on at a pad.
    pub fn landing_on(&self, pad: &Pad, results: [usize; 2]) -> Registers {
        let mut words = self.registers.words;
        words[Registers::RETURN_ADDRESS] = pad.address;
        words[Registers::STACK_POINTER] += self.site.step.pushed_arguments;
        Registers { words, results }
    }

    /// Moves to the caller.
    #[inline(always)]
    pub fn step_out(&mut self) -> Option<()> {
        // SAFETY: the step is that of the site where these registers are.
        unsafe { self.site.step.take(&mut self.registers)? };
        self.site = Site::at(self.registers.words[Registers::RETURN_ADDRESS])?;
        Some(())
    }
}

/// The return addresses on the stack, starting with one inside the caller.
#[inline(always)]
pub fn return_addresses() -> Vec<usize> {
    let mut found = None;
    // SAFETY: the registers are this function's, and stay as they are.
    unsafe { Registers::switch(|registers| found = Frame::new(*registers).and_then(walk)) };
    if let Some(addresses) = found {
        return addresses;
    }
    let mut addresses = [0_usize; MAX_RETURN_ADDRESSES];
    // SAFETY: the buffer has room for that many.
    let count = unsafe { libc::backtrace(addresses.as_mut_ptr().cast(), addresses.len() as i32) };
    addresses[..count as usize].to_vec()
}

fn walk(mut frame: Frame) -> Option<Vec<usize>> {
    let mut addresses = Vec::with_capacity(32);
    loop {
        addresses.push(frame.registers.words[Registers::RETURN_ADDRESS]);
        if frame.site.step.is_outermost || addresses.len() == MAX_RETURN_ADDRESSES {
            return Some(addresses);
        }
        frame.step_out()?;
    }
}
