//! Which of the steps that this thread has told are still running.
//!
//! A send leaves no word of its return, so the stack is asked: a send is running while some frame
//! still returns to its sender. That holds through exceptions and `longjmp`. Where C functions
//! recurse far below a send, a frame on the way stands in for the sender, to keep each walk short.

use std::cell::RefCell;
use std::mem::ManuallyDrop;

use runtime::observer::Message;
use runtime::{Sel, sel};

use crate::source;

/// How far to look for the user's code.
const SEARCHED_FRAMES: usize = 32;
/// How far up a walk leaves its landmark.
const LANDMARK_FRAME: usize = 128;

/// A frame's stack pointer, and the address that it goes on from.
type Frame = (usize, usize);

/// Whether a send may end by jumping to another. That one then has the same sender, and must be told
/// from the next turn of a loop.
#[derive(Clone, Copy, PartialEq)]
pub enum Jump {
    Never,
    /// As the library's methods do.
    ToAnotherSelector,
    /// As forwarding does.
    ToTarget,
}

enum Step {
    Send {
        stack_pointer: usize,
        return_address: usize,
        selector: Sel,
        jump: Jump,
        /// A frame that the last long walk passed on its way to this send.
        landmark: Option<Frame>,
    },
    /// One that a `Scope` will end, and an address in the frame that holds that.
    Scoped(usize),
}

thread_local! {
    // With no destructor, it can be used while the thread ends.
    static STEPS: ManuallyDrop<RefCell<Vec<Step>>> = const { ManuallyDrop::new(RefCell::new(Vec::new())) };
}

fn with_steps<R>(change: impl FnOnce(&mut Vec<Step>) -> R) -> R {
    STEPS.with(|steps| change(&mut steps.borrow_mut()))
}

/// Where a step comes from.
#[derive(Default)]
pub struct Origin {
    pub depth: usize,
    /// The user's line, unless the step is the library's part of the enclosing one.
    pub line: Option<&'static str>,
    /// The library's function that this line called.
    pub entry: Option<&'static str>,
}

/// Ends the sends whose place on the stack this one takes. Called for each, told or not.
pub fn note(message: &Message) {
    with_steps(|steps| {
        let mut kept = steps.len();
        for (index, step) in steps.iter_mut().enumerate().rev() {
            let Step::Send { stack_pointer, return_address, selector, jump, .. } = step else {
                break;
            };
            if *stack_pointer > message.stack_pointer {
                // Forwarding has found no target, and goes on to an invocation.
                if *jump == Jump::ToTarget
                    && message.selector == sel!(c"methodSignatureForSelector:")
                {
                    *jump = Jump::Never;
                }
                break;
            }
            let is_sender = (*stack_pointer, *return_address)
                == (message.stack_pointer, message.return_address);
            match jump {
                Jump::ToTarget if is_sender => *jump = Jump::ToAnotherSelector,
                Jump::ToAnotherSelector if is_sender && *selector != message.selector => {}
                _ => kept = index,
            }
        }
        steps.truncate(kept);
    });
}

/// Makes the send the parent of what follows, until it returns.
pub fn enter(message: &Message, jump: Jump) {
    let &Message { stack_pointer, return_address, selector, .. } = message;
    let step = Step::Send { stack_pointer, return_address, selector, jump, landmark: None };
    with_steps(|steps| steps.push(step));
}

/// Called when the send that was entered for `message` has found no method.
pub fn expect_forwarding(message: &Message) {
    with_steps(|steps| {
        let own = steps.iter_mut().rev().find_map(|step| match step {
            Step::Send { stack_pointer, jump, .. } if *stack_pointer == message.stack_pointer => {
                Some(jump)
            }
            _ => None,
        });
        own.into_iter().for_each(|jump| *jump = Jump::ToTarget);
    });
}

/// The parent of what follows, until it is dropped.
pub struct Scope(usize);

#[inline(always)]
pub fn scope() -> Scope {
    let marker = 0_u8;
    let address = std::hint::black_box(&raw const marker).addr();
    with_steps(|steps| {
        steps.push(Step::Scoped(address));
        Scope(steps.len() - 1)
    })
}

impl Drop for Scope {
    fn drop(&mut self) {
        with_steps(|steps| steps.truncate(self.0));
    }
}

/// Walks the stack as far as the innermost step that is still running, and forgets those inside it.
pub fn origin() -> Origin {
    let (mut callers, mut walked, mut passed) = (Vec::new(), 0, None);
    let mut is_running = false;
    let depth = with_steps(|steps| {
        let visit = |frame: &backtrace::Frame| {
            let here = (frame.sp().addr(), frame.ip().addr());
            while let Some(&Step::Send { stack_pointer, return_address, landmark, .. }) =
                steps.last()
            {
                if here == (stack_pointer, return_address) {
                    return false;
                }
                if stack_pointer > here.0 {
                    is_running |= landmark == Some(here);
                    break;
                }
                steps.pop();
                is_running = false;
            }
            if matches!(steps.last(), Some(&Step::Scoped(address)) if address < here.0) {
                return false;
            }
            walked += 1;
            if walked <= SEARCHED_FRAMES {
                callers.push(here.1);
            }
            if walked == LANDMARK_FRAME {
                passed = Some(here);
            }
            match steps.last() {
                Some(Step::Send { .. }) => !is_running || passed.is_none(),
                _ => walked < SEARCHED_FRAMES,
            }
        };
        // SAFETY: the system's unwinder needs no lock of ours.
        unsafe { backtrace::trace_unsynchronized(visit) };
        if let Some(Step::Send { landmark, .. }) = steps.last_mut() {
            *landmark = passed;
        }
        steps.len()
    });
    let mut origin = Origin { depth, ..Origin::default() };
    for place in callers.into_iter().map(source::of_call) {
        if let Some(line) = &place.line {
            return Origin { line: Some(line), ..origin };
        }
        origin.entry = Some(&place.function);
    }
    Origin { entry: None, ..origin }
}
