//! `va_list`.
//!
//! Rust's own cannot read a `long double`, and its variadic functions cannot see their return
//! address, which the hand-off of a result needs.

use super::Frame;

const INTEGERS_END: u32 = 48;
const VECTORS_END: u32 = INTEGERS_END + 8 * 16;

/// What a C `va_list` parameter points to. Cloning it is `va_copy`.
#[derive(Clone)]
#[repr(C)]
pub struct VaList {
    integer_offset: u32,
    vector_offset: u32,
    stack: *const u8,
    registers: *const u8,
}

impl VaList {
    /// All of the call's arguments, the named ones included.
    #[inline]
    pub fn of(frame: &Frame) -> Self {
        let registers = std::ptr::from_ref(frame).cast();
        Self { integer_offset: 0, vector_offset: INTEGERS_END, stack: frame.stack, registers }
    }

    /// A list of the one argument whose bits are in `value`.
    pub fn holding(value: &u128) -> Self {
        let stack = std::ptr::from_ref(value).cast();
        Self { integer_offset: INTEGERS_END, vector_offset: VECTORS_END, stack, registers: stack }
    }

    /// # Safety
    /// The next argument is a `T`, which is a pointer or an integer no larger than one.
    #[inline]
    pub unsafe fn next_word<T>(&mut self) -> T {
        const { assert!(size_of::<T>() <= 8) };
        let place = if self.integer_offset < INTEGERS_END {
            self.integer_offset += 8;
            self.registers.wrapping_add(self.integer_offset as usize - 8)
        } else {
            self.take_from_stack(8)
        };
        // SAFETY: the caller's duty.
        unsafe { place.cast::<T>().read() }
    }

    /// # Safety
    /// The next argument is a `double`.
    pub unsafe fn next_double(&mut self) -> f64 {
        let place = if self.vector_offset < VECTORS_END {
            self.vector_offset += 16;
            self.registers.wrapping_add(self.vector_offset as usize - 16)
        } else {
            self.take_from_stack(8)
        };
        // SAFETY: the caller's duty.
        unsafe { place.cast::<f64>().read() }
    }

    /// # Safety
    /// The next argument is a `long double`, whose bits this gives.
    pub unsafe fn next_long_double(&mut self) -> u128 {
        // SAFETY: the caller's duty.
        unsafe { self.take_from_stack(16).cast::<u128>().read() }
    }

    fn take_from_stack(&mut self, size: usize) -> *const u8 {
        let place = self.stack.map_addr(|address| address.next_multiple_of(size));
        self.stack = place.wrapping_add(size);
        place
    }
}
