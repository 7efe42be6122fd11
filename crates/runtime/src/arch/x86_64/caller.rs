//! What a caller does next with the object that is returned to it.

use std::ops::RangeInclusive;

/// The distances between a call's return address and that of a call made straight after it with its
/// result: `mov rdi, rax`, and a direct call or one through the GOT.
pub(crate) const HAND_OFF_DISTANCES: RangeInclusive<usize> = 8..=9;

const MOVE_RESULT_TO_ARGUMENT: &[u8] = &[0x48, 0x89, 0xc7];
const CALL: &[u8] = &[0xe8];
/// What the linker makes of a call through the GOT when it knows the target.
const PADDED_CALL: &[u8] = &[0x67, 0xe8];
const CALL_THROUGH_GOT: &[u8] = &[0xff, 0x15];
const JUMP_THROUGH_GOT: &[u8] = &[0xff, 0x25];
const BRANCH_TARGET: &[u8] = &[0xf3, 0x0f, 0x1e, 0xfa];

/// An address in code that is about to run, so that its instructions and their slots can be read.
#[derive(Clone, Copy)]
struct Code(*const u8);

impl Code {
    /// Reads no further than the first byte that differs.
    #[inline(always)]
    fn after(self, bytes: &[u8]) -> Option<Self> {
        // SAFETY: the bytes before this one do not make a whole instruction.
        let matches = |(index, byte): (usize, &u8)| unsafe { self.0.add(index).read() } == *byte;
        bytes.iter().enumerate().all(matches).then(|| Self(self.0.wrapping_add(bytes.len())))
    }

    /// Follows the 32-bit distance that ends an instruction.
    #[inline(always)]
    fn follow(self) -> Self {
        // SAFETY: the type's invariant.
        let distance = unsafe { self.0.cast::<i32>().read_unaligned() };
        Self(self.0.wrapping_offset(4 + distance as isize))
    }

    #[inline(always)]
    fn follow_slot(self) -> Self {
        // SAFETY: the type's invariant.
        Self(unsafe { self.follow().0.cast::<*const u8>().read_unaligned() })
    }
}

/// A quick test that `next_callee` may have an answer.
///
/// # Safety
/// As for `next_callee`.
#[inline(always)]
pub(crate) unsafe fn passes_result_on(return_address: usize) -> bool {
    Code(return_address as *const u8).after(MOVE_RESULT_TO_ARGUMENT).is_some()
}

/// The function to which the code at `return_address` at once passes its result. A PLT entry that
/// is not yet bound gives the loader's stub.
///
/// # Safety
/// `return_address` is that of a call that will return.
#[inline]
pub(crate) unsafe fn next_callee(return_address: usize) -> Option<usize> {
    let call = Code(return_address as *const u8).after(MOVE_RESULT_TO_ARGUMENT)?;
    if let Some(operand) = call.after(CALL_THROUGH_GOT) {
        return Some(operand.follow_slot().0 as usize);
    }
    let callee = call.after(CALL).or_else(|| call.after(PADDED_CALL))?.follow();
    let jump = callee.after(BRANCH_TARGET).unwrap_or(callee).after(JUMP_THROUGH_GOT);
    Some(jump.map_or(callee, Code::follow_slot).0 as usize)
}
