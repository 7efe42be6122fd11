//! Where a message goes when no method answers it.

use abi::Sel;
use abi::metadata::Imp;

use crate::arch::{Frame, Returns};
use crate::{Hook, Id, fatal};

/// What `objc_setForwardHandler` installs. They are entered with the message's own arguments.
pub(crate) static USER_HANDLER: Hook<Imp> = Hook::unset();
pub(crate) static USER_STRET_HANDLER: Hook<Imp> = Hook::unset();

/// Foundation's handler, which serves when the user has none.
pub static HANDLER: Hook<fn(Message) -> Outcome> = Hook::unset();

/// A message in flight.
pub struct Message<'a> {
    pub receiver: Id,
    pub selector: Sel,
    pub returns: Returns,
    pub frame: &'a mut Frame,
}

pub enum Outcome {
    /// The handler has put the result in the frame.
    Handled,
    SendTo(Id),
}

/// Gives the messenger to go on to, if any.
pub(crate) fn handle(frame: &mut Frame, returns: Returns) -> Option<Imp> {
    let (receiver, selector) = frame.receiver_and_selector(returns);
    let receiver = receiver?;
    let Some(handler) = HANDLER.get() else {
        let class = receiver.class();
        fatal!(
            "{}[{class} {selector}]: unrecognized selector sent to instance {receiver:p} (no message \
             forward handler is installed)",
            class.sign()
        );
    };
    match handler(Message { receiver, selector, returns, frame }) {
        Outcome::Handled => None,
        Outcome::SendTo(target) => {
            frame.set_receiver(target, returns);
            Some(returns.messenger())
        }
    }
}
