//! Objective-C exceptions, as C++ exceptions whose type records pose as `std::type_info`.

mod cxx;
mod flight;

use std::ffi::{c_int, c_void};
use std::mem::offset_of;
use std::ptr;

use abi::Text;

use self::cxx::{__cxa_allocate_exception, __cxa_current_exception_type, Terminate};
pub(crate) use self::cxx::{__cxa_begin_catch, __cxa_end_catch, Exception, terminate};
pub(crate) use self::flight::{resume, rethrow};
use crate::{Class, Hook, Id, arch, report};

pub type Preprocessor = unsafe extern "C-unwind" fn(Option<Id>) -> Option<Id>;
pub type Matcher = unsafe extern "C-unwind" fn(Class, Option<Id>) -> c_int;
pub type UncaughtHandler = unsafe extern "C-unwind" fn(Option<Id>);

/// Sees each object before it is thrown, and may replace it.
pub static PREPROCESSOR: Hook<Preprocessor> = Hook::unset();
/// Decides whether a `@catch` of a class takes an object.
pub static MATCHER: Hook<Matcher> = Hook::unset();
pub static UNCAUGHT_HANDLER: Hook<UncaughtHandler> = Hook::unset();
static PREVIOUS_TERMINATE: Hook<Terminate> = Hook::unset();

/// What clang emits for a `@catch` clause.
#[repr(C)]
pub(crate) struct TypeInfo {
    methods: &'static Methods,
    name: Text,
    class: Option<Class>,
}

#[repr(C)]
struct Thrown {
    object: Option<Id>,
    kind: TypeInfo,
}

/// The virtual functions of libstdc++'s `type_info`. libc++abi has `catches` in the same place.
#[repr(C)]
struct Methods {
    destructors_and_predicates: [extern "C" fn() -> bool; 4],
    catches: unsafe extern "C-unwind" fn(&TypeInfo, *const TypeInfo, &mut Option<Id>) -> bool,
    upcast: extern "C" fn() -> bool,
}

#[repr(C)]
struct VirtualTable {
    offset_to_top: usize,
    kind: *const c_void,
    methods: Methods,
}

// SAFETY: the table is never written.
unsafe impl Sync for VirtualTable {}

extern "C" fn no() -> bool {
    false
}

#[unsafe(export_name = "objc_ehtype_vtable")]
static VIRTUAL_TABLE: VirtualTable = VirtualTable {
    offset_to_top: 0,
    kind: &raw const cxx::TYPE_INFO_OF_TYPE_INFO,
    methods: Methods { destructors_and_predicates: [no; 4], catches, upcast: no },
};

#[unsafe(export_name = "OBJC_EHTYPE_id")]
pub(crate) static ANY_OBJECT: TypeInfo =
    TypeInfo { methods: &VIRTUAL_TABLE.methods, name: Text::new(c"id"), class: None };

/// The object in flight, if `kind` is the type of an Objective-C exception.
///
/// # Safety
/// `kind` is null or the type of an exception in flight.
unsafe fn thrown_object(kind: *const TypeInfo) -> Option<Option<Id>> {
    // SAFETY: our type of an exception lies inside a `Thrown`.
    unsafe {
        is_ours(kind).then(|| (*kind.byte_sub(offset_of!(Thrown, kind)).cast::<Thrown>()).object)
    }
}

/// # Safety
/// `kind` is null or a `type_info`.
unsafe fn is_ours(kind: *const TypeInfo) -> bool {
    // SAFETY: any `type_info` starts with its virtual table.
    !kind.is_null() && ptr::eq(unsafe { (*kind).methods }, &VIRTUAL_TABLE.methods)
}

unsafe extern "C-unwind" fn catches(
    clause: &TypeInfo,
    kind: *const TypeInfo,
    caught: &mut Option<Id>,
) -> bool {
    // SAFETY: the personality passes the type in flight.
    let Some(object) = (unsafe { thrown_object(kind) }) else { return false };
    let matches = ptr::eq(clause, &ANY_OBJECT)
        || match (clause.class, MATCHER.get()) {
            (Some(class), Some(matcher)) => {
                // SAFETY: the matcher has this signature.
                object.is_some() && unsafe { matcher(class, object) } != 0
            }
            _ => false,
        };
    report!(
        PrintExceptions,
        "EXCEPTIONS: {}catch({})",
        if matches { "" } else { "skipping " },
        clause.name
    );
    if matches {
        *caught = object;
    }
    matches
}

impl Thrown {
    fn log(&self, verb: &str) {
        let (address, name) = (self.object.map_or(0, Id::address), self.kind.name);
        report!(PrintExceptions, "EXCEPTIONS: {verb} {self:p} (object {address:#x}, a {name})");
    }
}

#[inline(always)]
pub fn throw(object: Option<Id>) -> ! {
    crate::api::exceptions::objc_exception_throw(object)
}

#[inline(always)]
pub(crate) fn start_unwinding(object: Option<Id>) -> ! {
    // SAFETY: the exception has just been made.
    unsafe { flight::launch(prepare(object)) }
}

#[inline(always)]
fn prepare(object: Option<Id>) -> *mut Thrown {
    // SAFETY: the preprocessor has this signature, and the C++ runtime gives the memory asked for.
    unsafe {
        let object =
            PREPROCESSOR.get().map_or(object, |preprocess| preprocess(object)).map(Id::retain);
        let class = object.map(Id::class);
        let name = class.map_or(Text::new(c"nil"), Class::name);
        let thrown = __cxa_allocate_exception(size_of::<Thrown>());
        thrown.write(Thrown {
            object,
            kind: TypeInfo { methods: &VIRTUAL_TABLE.methods, name, class },
        });
        (*thrown).log("throwing");
        thrown
    }
}

unsafe extern "C-unwind" fn destroy(thrown: *mut Thrown) {
    // SAFETY: the exception owns a reference.
    unsafe {
        (*thrown).log("releasing completed exception");
        (*thrown).object.inspect(|object| object.release());
    }
}

/// Runs `body`, and catches any object that it throws. The caller owns a reference to that object.
pub fn catch<R>(body: impl FnOnce() -> R) -> Result<R, Option<Id>> {
    unsafe extern "C-unwind" fn run<F: FnMut()>(context: *mut c_void) {
        // SAFETY: `call` passes an `F`.
        unsafe { (*context.cast::<F>())() }
    }

    fn call<F: FnMut()>(mut body: F) -> *mut c_void {
        // SAFETY: the context is what `run` expects.
        unsafe { arch::call_catching((&raw mut body).cast(), run::<F>) }
    }

    let (mut body, mut result) = (Some(body), None);
    let exception = call(|| result = body.take().map(|body| body()));
    // SAFETY: with no result, the body has thrown, and `call_catching` has caught that.
    result.ok_or_else(|| unsafe {
        let object = __cxa_begin_catch(exception).map(Id::retain);
        __cxa_end_catch();
        object
    })
}

pub(crate) fn install_handlers() {
    unsafe extern "C-unwind" fn unchanged(object: Option<Id>) -> Option<Id> {
        object
    }
    unsafe extern "C-unwind" fn is_kind_of(class: Class, object: Option<Id>) -> c_int {
        object.is_some_and(|object| object.class().is_subclass_of(class)).into()
    }
    unsafe extern "C-unwind" fn ignore(_: Option<Id>) {}

    // Users chain to the hook that they replace, so none may be null.
    PREPROCESSOR.set(unchanged);
    MATCHER.set(is_kind_of);
    UNCAUGHT_HANDLER.set(ignore);
    PREVIOUS_TERMINATE.replace(cxx::set_terminate(on_terminate));
}

extern "C-unwind" fn on_terminate() {
    report!(PrintExceptions, "EXCEPTIONS: terminating");
    // SAFETY: that is the type in flight, and the handler has this signature.
    unsafe {
        if let Some((object, handler)) =
            thrown_object(__cxa_current_exception_type()).zip(UNCAUGHT_HANDLER.get())
        {
            handler(object);
        }
    }
    PREVIOUS_TERMINATE.get().inspect(|previous| previous());
}
