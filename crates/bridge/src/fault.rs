//! The exceptions that this crate raises, through a hook since NSException is Foundation's; and
//! catching any.

use runtime::{Class, Hook, exception, fatal};

use crate::{Object, Owned};

pub enum Fault {
    InvalidArgument,
    Generic,
}

pub static RAISE: Hook<fn(Fault, &str) -> !> = Hook::unset();

#[cold]
pub fn raise(fault: Fault, reason: &str) -> ! {
    match RAISE.get() {
        Some(raise) => raise(fault, reason),
        None => fatal!("{reason}"),
    }
}

#[cold]
#[inline(never)]
pub(crate) fn nil(place: &str) -> ! {
    raise(Fault::InvalidArgument, &format!("*** {place}: nil argument"))
}

#[cold]
#[inline(never)]
pub(crate) fn wrong_class(place: &str, found: Class, expected: Class) -> ! {
    raise(
        Fault::InvalidArgument,
        &format!("*** {place}: an instance of {found} is not an {expected}"),
    )
}

#[cold]
#[inline(never)]
pub(crate) fn mutated_while_in_use() -> ! {
    raise(Fault::Generic, "*** Collection was mutated while being enumerated.")
}

/// `@try` with `@catch (id)`. The error is what was thrown, which may be nil.
pub fn catch<R>(body: impl FnOnce() -> R) -> Result<R, Option<Owned<Object>>> {
    // SAFETY: the runtime gives a reference.
    exception::catch(body).map_err(|thrown| thrown.map(|object| unsafe { Owned::from_id(object) }))
}
