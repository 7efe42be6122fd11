//! The registers of the code that a signal has interrupted.

pub(crate) struct Interrupted {
    pub(crate) pc: usize,
    pub(crate) frame: usize,
    pub(crate) stack: usize,
    /// The general registers, which the kernel lists before the stack pointer.
    pub(crate) registers: [usize; libc::REG_RSP as usize],
}

impl Interrupted {
    pub(crate) fn new(context: &libc::ucontext_t) -> Self {
        let register = |index: usize| context.uc_mcontext.gregs[index] as usize;
        Self {
            pc: register(libc::REG_RIP as usize),
            frame: register(libc::REG_RBP as usize),
            stack: register(libc::REG_RSP as usize),
            registers: std::array::from_fn(register),
        }
    }
}
