//! NSException, and what happens to one that nothing catches.

use std::ffi::c_void;
use std::fmt::Arguments;
use std::mem::transmute;
use std::sync::OnceLock;

use bridge::VaList;
use bridge::fault::{self, Fault};
use runtime::{Hook, Imp};

use super::description::describe;
use super::{backtrace, log};
use crate::collection::{NSArray, NSDictionary};
use crate::prelude::*;
use crate::value::NSNumber;

/// Raises an exception with this name, a constant, and a reason formatted as by `format!`.
#[macro_export]
macro_rules! raise {
    ($name:expr, $($reason:tt)*) => {
        $crate::base::exception::raise($name, format_args!($($reason)*))
    };
}

pub mod names {
    crate::constants! {
        NSGenericException,
        NSRangeException,
        NSInvalidArgumentException,
        NSInternalInconsistencyException,
        NSMallocException,
        NSObjectInaccessibleException,
        NSObjectNotAvailableException,
        NSDestinationInvalidException,
    }
}

#[derive(Clone, Default)]
pub struct Details {
    name: Option<Owned<NSString>>,
    reason: Option<Owned<NSString>>,
    user_info: Option<Owned<NSDictionary>>,
}

#[derive(Default)]
pub struct State {
    details: Shared<Details>,
    /// From where it was first thrown.
    return_addresses: OnceLock<Vec<usize>>,
}

#[class(extends = Object, state = State)]
pub struct NSException;

impl NSException {
    pub fn new(
        name: &NSString,
        reason: &NSString,
        user_info: Option<&NSDictionary>,
    ) -> Owned<Self> {
        let details = Details {
            name: Some(name.retain()),
            reason: Some(reason.retain()),
            user_info: user_info.map(NSDictionary::retain),
        };
        Self::create(State { details: Shared::new(details), ..State::default() })
    }

    /// `None` until it has been thrown.
    pub fn return_addresses(&self) -> Option<&[usize]> {
        self.state().return_addresses.get().map(Vec::as_slice)
    }
}

#[methods(adopts(NSCopying))]
impl NSException {
    #[sel("+exceptionWithName:reason:userInfo:")]
    fn with_name(
        class: Class,
        name: Option<&NSString>,
        reason: Option<&NSString>,
        user_info: Option<&NSDictionary>,
    ) -> Owned<Self> {
        Self::init_with_name(alloc(class), name, reason, user_info)
    }

    #[sel("initWithName:reason:userInfo:")]
    pub fn init_with_name(
        this: Owned<Self>,
        name: Option<&NSString>,
        reason: Option<&NSString>,
        user_info: Option<&NSDictionary>,
    ) -> Owned<Self> {
        let (name, reason) = (name.map(NSString::copied), reason.map(NSString::copied));
        this.state().details.replace(Details {
            name,
            reason,
            user_info: user_info.and_then(|info| info.copy()).map(Owned::into_type),
        });
        this
    }

    #[sel("name")]
    pub fn name(&self) -> Option<Owned<NSString>> {
        self.state().details.peek(|details| details.name.clone())
    }

    #[sel("reason")]
    pub fn reason(&self) -> Option<Owned<NSString>> {
        self.state().details.peek(|details| details.reason.clone())
    }

    #[sel("userInfo")]
    pub fn user_info(&self) -> Option<Owned<NSDictionary>> {
        self.state().details.peek(|details| details.user_info.clone())
    }

    #[sel("callStackReturnAddresses")]
    fn call_stack_addresses(&self) -> Option<Owned<NSArray>> {
        let boxed = |&address: &usize| NSNumber::from_u64(address as u64).into_type();
        Some(NSArray::from_vec(self.return_addresses()?.iter().map(boxed).collect()))
    }

    #[sel("callStackSymbols")]
    fn call_stack_symbols(&self) -> Option<Owned<NSArray>> {
        let lines = backtrace::symbols(self.return_addresses()?);
        Some(NSArray::from_vec(
            lines.iter().map(|line| NSString::from_str(line).into_type()).collect(),
        ))
    }

    #[sel("description")]
    fn description(&self) -> Option<Owned<NSString>> {
        self.reason().or_else(|| self.name())
    }

    #[sel("copyWithZone:")]
    fn copy_with_zone(&self, _: Zone) -> Owned<Self> {
        self.retain()
    }

    #[sel("raise")]
    pub fn raise(&self) {
        runtime::exception::throw(Some(self.id()))
    }

    #[sel("+raise:format:")]
    fn raise_with_format(
        class: Class,
        name: Option<&NSString>,
        format: &NSString,
        mut arguments: Varargs,
    ) {
        Self::raise_with_list(class, name, format, &mut arguments);
    }

    #[sel("+raise:format:arguments:")]
    fn raise_with_list(
        class: Class,
        name: Option<&NSString>,
        format: &NSString,
        arguments: &mut VaList,
    ) {
        let reason = NSString::formatted(format, arguments);
        Self::with_name(class, name, Some(&reason), None).autorelease().raise();
    }
}

#[cold]
#[inline(never)]
pub fn raise(name: &NSString, reason: Arguments) -> ! {
    throw(NSException::new(name, &ns_format!("{reason}"), None))
}

#[inline(always)]
pub fn throw(exception: Owned<NSException>) -> ! {
    runtime::exception::throw(Some(exception.autorelease().id()))
}

/// What an abstract class's primitive method does.
#[cold]
pub fn needs_subclass(object: &Object, selector: &str) -> ! {
    raise!(
        NSInvalidArgumentException,
        "*** -{selector} only defined for abstract class.  Define -[{} {selector}]!",
        object.class()
    )
}

#[cold]
pub fn out_of_memory() -> ! {
    raise!(NSMallocException, "*** Out of memory")
}

type UncaughtHandler = unsafe extern "C-unwind" fn(Id);

static UNCAUGHT_HANDLER: Hook<UncaughtHandler> = Hook::unset();

#[export("NSSetUncaughtExceptionHandler")]
fn set_uncaught_handler(handler: Option<Imp>) {
    // SAFETY: the header gives the handler this type.
    UNCAUGHT_HANDLER
        .replace(handler.map(|handler| unsafe { transmute::<Imp, UncaughtHandler>(handler) }));
}

#[export("NSGetUncaughtExceptionHandler")]
fn uncaught_handler() -> *const c_void {
    UNCAUGHT_HANDLER.get().map_or(std::ptr::null(), |handler| handler as *const c_void)
}

pub(crate) fn install() {
    runtime::exception::PREPROCESSOR.set(record_call_stack);
    runtime::exception::UNCAUGHT_HANDLER.set(report_uncaught);
    runtime::api::hooks::MUTATION_HANDLER.set(report_mutation);
    fault::RAISE.set(|fault, reason| match fault {
        Fault::InvalidArgument => raise!(NSInvalidArgumentException, "{reason}"),
        Fault::Generic => raise!(NSGenericException, "{reason}"),
    });
}

fn as_exception<'a>(thrown: Option<Id>) -> Option<&'a NSException> {
    // SAFETY: an object is alive while it is thrown.
    unsafe { Object::from_id(thrown?) }.downcast()
}

#[unsafe(export_name = "__exceptionPreprocess")]
extern "C-unwind" fn record_call_stack(thrown: Option<Id>) -> Option<Id> {
    if let Some(exception) =
        as_exception(thrown).filter(|exception| exception.return_addresses().is_none())
    {
        let _ = exception.state().return_addresses.set(runtime::unwind::return_addresses());
    }
    thrown
}

extern "C-unwind" fn report_uncaught(thrown: Option<Id>) {
    let Some(exception) = as_exception(thrown) else {
        let class = thrown.map_or(Text::new(c"nil"), |object| object.class().name());
        return log::log(&format!(
            "*** Terminating app due to uncaught exception of class '{class}'"
        ));
    };
    if let Some(handler) = UNCAUGHT_HANDLER.get() {
        // SAFETY: the handler takes an exception.
        unsafe { handler(exception.id()) };
    }
    let [name, reason] = [exception.name(), exception.reason()]
        .map(|text| describe(text.as_deref().map(|text| &**text)));
    let frames = backtrace::symbols(exception.return_addresses().unwrap_or_default()).join("\n\t");
    log::log(&format!(
        "*** Terminating app due to uncaught exception '{}', reason: '{}'\n*** First throw call stack:\n(\n\t{frames}\n)",
        *name, *reason
    ));
}

pub(crate) extern "C-unwind" fn report_mutation(collection: Id) {
    raise!(
        NSGenericException,
        "*** Collection <{}: {collection:p}> was mutated while being enumerated.",
        collection.class()
    )
}
