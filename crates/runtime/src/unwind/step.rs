//! How to get from a function's registers, at one of its calls, to those of its caller.

use gimli::{CfaRule, Register, RegisterRule, UnwindTableRow};

use crate::arch::Registers;

pub(super) struct Step {
    /// The caller's stack pointer is this far from the register at this index.
    base: (usize, isize),
    /// How far from there each other register is saved, or zero if it is unchanged.
    saved: [i32; Registers::STACK_POINTER],
    /// The bytes of arguments on the stack, which a landing pad expects to be gone.
    pub pushed_arguments: usize,
    pub is_outermost: bool,
}

impl Step {
    pub fn read(row: &UnwindTableRow<usize>) -> Option<Self> {
        let index_of =
            |Register(number)| Registers::DWARF_NUMBERS.iter().position(|&it| it == number);
        let &CfaRule::RegisterAndOffset { register, offset } = row.cfa() else { return None };
        let mut step = Self {
            base: (index_of(register)?, offset as isize),
            saved: [0; _],
            pushed_arguments: row.saved_args_size() as usize,
            is_outermost: false,
        };
        for (register, rule) in row.registers() {
            // A caller that expects more registers to be preserved needs the system's unwinder.
            match (index_of(*register)?, rule) {
                (Registers::RETURN_ADDRESS, RegisterRule::Undefined) => step.is_outermost = true,
                (_, RegisterRule::SameValue) => {}
                (index, &RegisterRule::Offset(offset)) if offset != 0 => {
                    *step.saved.get_mut(index)? = offset.try_into().ok()?;
                }
                _ => return None,
            }
        }
        Some(step)
    }

    /// # Safety
    /// The registers are those of a function on this stack, at this step's call.
    #[inline(always)]
    pub unsafe fn take(&self, registers: &mut Registers) -> Option<()> {
        if self.saved[Registers::RETURN_ADDRESS] == 0 {
            return None;
        }
        let top = registers.words[self.base.0].wrapping_add_signed(self.base.1);
        for (word, &offset) in registers.words.iter_mut().zip(&self.saved) {
            if offset != 0 {
                // SAFETY: the function saved the register there.
                *word = unsafe { *(top.wrapping_add_signed(offset as isize) as *const usize) };
            }
        }
        registers.words[Registers::STACK_POINTER] = top;
        Some(())
    }
}
