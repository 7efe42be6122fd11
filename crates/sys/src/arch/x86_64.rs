//! Initial-exec thread-local storage, which stable Rust cannot ask for.

#[inline(always)]
pub fn thread_pointer() -> usize {
    let pointer;
    // SAFETY: the TLS ABI keeps the thread pointer at fs:0.
    unsafe { std::arch::asm!("mov {}, fs:0", out(reg) pointer, options(pure, nomem, nostack)) };
    pointer
}

/// Defines a function that gives this thread's copy of a value, about 1 ns sooner than
/// `thread_local!` does in a shared library.
///
/// The value starts as zero bytes and is never dropped, and the reference must not leave its
/// thread; `unsafe` in the declaration vouches for that. The function's name must be unique in the
/// library. Keep the values small: `dlopen` fails once all of them pass about 1,500 bytes.
#[macro_export]
macro_rules! thread_static {
    ($(#[$attribute:meta])* $visibility:vis unsafe fn $name:ident() -> &$type:ty;) => {
        ::std::arch::global_asm!(
            ".pushsection .tbss, \"awT\", @nobits",
            ".balign {align}",
            concat!(".globl isakit_tls_", stringify!($name)),
            concat!(".hidden isakit_tls_", stringify!($name)),
            concat!("isakit_tls_", stringify!($name), ": .zero {size}"),
            ".popsection",
            align = const ::std::mem::align_of::<$type>(),
            size = const ::std::mem::size_of::<$type>(),
        );

        $(#[$attribute])*
        #[inline(always)]
        $visibility fn $name() -> &'static $type {
            let value: *const $type;
            // SAFETY: the storage above has the type's size and alignment, and zero is a valid value.
            unsafe {
                ::std::arch::asm!(
                    "mov {0}, fs:0",
                    concat!("add {0}, [rip + isakit_tls_", stringify!($name), "@GOTTPOFF]"),
                    out(reg) value,
                    options(pure, nomem, nostack),
                );
                &*value
            }
        }
    };
}
