//! The C++ library's side of an exception: its functions, and the records of the Itanium C++ ABI.

use std::ffi::{c_int, c_uint, c_void};
use std::mem::offset_of;
use std::sync::LazyLock;

use super::{Thrown, TypeInfo};
use crate::load::elf::Object;
use crate::{Id, sanitizer};

pub(super) type Terminate = extern "C-unwind" fn();
type Destructor = unsafe extern "C-unwind" fn(*mut Thrown);

#[link(name = "stdc++")]
unsafe extern "C-unwind" {
    pub(super) fn __cxa_allocate_exception(size: usize) -> *mut Thrown;
    /// Gives the exception's count of references, which is zero.
    pub(super) fn __cxa_init_primary_exception(
        thrown: *mut Thrown,
        kind: *const TypeInfo,
        destroy: Destructor,
    ) -> *mut c_int;
    pub(super) fn __cxa_throw(thrown: *mut Thrown, kind: *const TypeInfo, destroy: Destructor)
    -> !;
    pub(super) fn __cxa_rethrow() -> !;
    pub(crate) fn __cxa_begin_catch(exception: *mut c_void) -> Option<Id>;
    pub(crate) fn __cxa_end_catch();
    pub(super) safe fn __cxa_get_globals() -> *mut ThreadState;
    pub(super) safe fn __cxa_current_exception_type() -> *const TypeInfo;
    #[link_name = "_ZSt9terminatev"]
    pub(crate) safe fn terminate() -> !;
    #[link_name = "_ZSt13set_terminatePFvvE"]
    pub(super) safe fn set_terminate(handler: Terminate) -> Option<Terminate>;
    #[link_name = "_ZN9__gnu_cxx27__verbose_terminate_handlerEv"]
    fn only_in_libstdcxx();
    #[link_name = "_ZTISt9type_info"]
    pub(super) static TYPE_INFO_OF_TYPE_INFO: c_void;
}

/// `__cxa_eh_globals`.
#[repr(C)]
pub(super) struct ThreadState {
    pub caught: *mut Header,
    pub uncaught: c_uint,
}

/// `__cxa_exception`, which lies just before what is thrown.
#[repr(C)]
pub(super) struct Header {
    pub kind: *const TypeInfo,
    destructor_and_handlers: [usize; 3],
    next_caught: *mut Header,
    /// Negated while the exception is rethrown.
    pub handlers: c_int,
    /// This field and the next four are what the search found in the frame that catches.
    pub selector: c_int,
    action: usize,
    pub landing_table: usize,
    pub landing_pad: usize,
    pub caught: usize,
    pub exception: Exception,
}

/// `_Unwind_Exception`.
#[repr(C, align(16))]
pub(crate) struct Exception {
    language: u64,
    clean_up: usize,
    /// Zero, unless the unwinding is forced.
    pub(super) stop_function: usize,
    /// The stack pointer of the frame that catches.
    pub(super) catching_frame: usize,
}

const _: () = assert!(offset_of!(Header, exception) == 80 && size_of::<Header>() == 112);

impl Header {
    /// The header of an Objective-C exception that libstdc++ made.
    ///
    /// # Safety
    /// `exception` is in flight or caught.
    pub unsafe fn of_object(exception: *mut Exception) -> Option<*mut Self> {
        // `std::rethrow_exception` makes records of another language, which ends in 1.
        const LIBSTDCXX: u64 = u64::from_be_bytes(*b"GNUCC++\0");
        let header = exception.wrapping_byte_sub(offset_of!(Self, exception)).cast::<Self>();
        // SAFETY: an exception in that language lies in a header.
        unsafe { (*exception).language == LIBSTDCXX && super::is_ours((*header).kind) }
            .then_some(header)
    }
}

/// Whether we know all that `__cxa_throw` does. A sanitizer intercepts it to clear its map of the
/// stack, and libc++abi keeps its count elsewhere.
pub(super) fn is_plain_libstdcxx() -> bool {
    static ANSWER: LazyLock<bool> = LazyLock::new(|| {
        let home = |function: *const ()| Object::containing(function.addr()).map(|it| it.path);
        !sanitizer::is_present() && home(__cxa_throw as _) == home(only_in_libstdcxx as _)
    });
    *ANSWER
}
