//! NSProcessInfo.

use std::ffi::CStr;
use std::hash::{BuildHasher, RandomState};
use std::sync::{LazyLock, OnceLock};

use super::{as_string, environment};
use crate::collection::{NSArray, NSDictionary};
use crate::prelude::*;
use crate::string::{Chars, folders};
use crate::value::uuid;

/// Its state is the name, once one has been set.
#[class(extends = Object, state = OnceLock<sys::Mutex<Owned<NSString>>>)]
pub struct NSProcessInfo;

#[derive(Clone, Copy, PartialEq, PartialOrd)]
#[repr(C)]
pub struct Version(isize, isize, isize);

bridge::plain_values!(Version => "{?=qqq}");

/// The macOS whose Foundation ours answers as, so that checks of the version take the modern path.
const VERSION: Version = Version(14, 0, 0);

/// A UUID that cannot be guessed, and that another process or time does not give. It is a random one
/// changed by a keyed hash, which takes no system call.
fn uuid_for(process: i32, time: u64) -> u128 {
    static BASE: LazyLock<u128> = LazyLock::new(uuid::random);
    // Each has keys of its own.
    let hasher = RandomState::new();
    let [high, low] = [0_u8, 1].map(|half| u128::from(hasher.hash_one((half, process, time))));
    // These shifts miss the bits that give the version.
    *BASE ^ high << 80 ^ low >> 2
}

fn system_count(name: i32) -> usize {
    // SAFETY: it takes any name.
    unsafe { libc::sysconf(name) }.try_into().unwrap_or(1)
}

#[methods]
impl NSProcessInfo {
    #[sel("+processInfo")]
    pub fn shared() -> &'static Self {
        static SHARED: OnceLock<Owned<NSProcessInfo>> = OnceLock::new();
        SHARED.get_or_init(|| Self::create(Default::default()))
    }

    #[sel("arguments")]
    pub fn arguments(&self) -> &'static NSArray {
        static ARGUMENTS: OnceLock<Owned<NSArray>> = OnceLock::new();
        ARGUMENTS.get_or_init(|| NSArray::from_vec(std::env::args_os().map(as_string).collect()))
    }

    #[sel("environment")]
    fn environment(&self) -> Owned<NSDictionary> {
        environment::current()
    }

    #[sel("processName")]
    pub fn name(&self) -> &NSString {
        static FIRST: LazyLock<Owned<NSString>> =
            LazyLock::new(|| ns_format!("{}", crate::base::log::process_name()));

        /// Another thread may replace it at any time.
        #[inline(never)]
        fn through_pool(name: &sys::Mutex<Owned<NSString>>) -> &NSString {
            let name = name.lock().clone();
            name.autorelease()
        }

        self.state().get().map_or_else(|| &**FIRST, through_pool)
    }

    #[sel("setProcessName:")]
    fn set_name(&self, name: &NSString) {
        let name = NSString::from_chars(name.contents().chars());
        let place = self.state().get_or_init(|| sys::Mutex::new(name.clone()));
        let _old = std::mem::replace(&mut *place.lock(), name);
    }

    #[sel("processIdentifier")]
    fn identifier(&self) -> i32 {
        std::process::id() as i32
    }

    #[sel("globallyUniqueString")]
    fn unique_string(&self) -> Owned<NSString> {
        let (process, time) = (self.identifier(), (self.uptime() * 1e9) as u64);
        let digit = |place| b"0123456789ABCDEF"[(time >> (60 - 4 * place)) as usize & 0xf];
        NSString::joined(
            &[
                &*uuid::to_text(uuid_for(process, time)).into_bytes(),
                b"-",
                itoa::Buffer::new().format(process).as_bytes(),
                b"-",
                &std::array::from_fn::<_, 16, _>(digit),
            ]
            .map(Chars::Ascii),
        )
    }

    #[sel("hostName")]
    fn host_name(&self) -> &'static NSString {
        static NAME: OnceLock<Owned<NSString>> = OnceLock::new();
        NAME.get_or_init(|| {
            let mut name = [0_u8; 256];
            // SAFETY: the buffer is longer than that.
            unsafe { libc::gethostname(name.as_mut_ptr().cast(), name.len() - 1) };
            NSString::from_str(
                &CStr::from_bytes_until_nul(&name).unwrap_or_default().to_string_lossy(),
            )
        })
    }

    #[sel("userName")]
    fn user_name(&self) -> Owned<NSString> {
        folders::user_name()
    }

    #[sel("fullUserName")]
    fn full_user_name(&self) -> Owned<NSString> {
        folders::full_user_name()
    }

    #[sel("processorCount")]
    fn processor_count(&self) -> usize {
        system_count(libc::_SC_NPROCESSORS_CONF)
    }

    #[sel("activeProcessorCount")]
    fn active_processor_count(&self) -> usize {
        static COUNT: OnceLock<usize> = OnceLock::new();
        *COUNT.get_or_init(|| std::thread::available_parallelism().map_or(1, usize::from))
    }

    #[sel("physicalMemory")]
    fn physical_memory(&self) -> usize {
        system_count(libc::_SC_PHYS_PAGES) * system_count(libc::_SC_PAGESIZE)
    }

    #[sel("systemUptime")]
    fn uptime(&self) -> f64 {
        let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
        // SAFETY: it fills the struct.
        unsafe { libc::clock_gettime(libc::CLOCK_MONOTONIC, &raw mut time) };
        time.tv_sec as f64 + time.tv_nsec as f64 / 1e9
    }

    #[sel("operatingSystemVersion")]
    fn version(&self) -> Version {
        VERSION
    }

    #[sel("operatingSystemVersionString")]
    fn version_string(&self) -> Owned<NSString> {
        ns_format!("Version {}.{} (isakit on Linux)", VERSION.0, VERSION.1)
    }

    #[sel("isOperatingSystemAtLeastVersion:")]
    fn is_at_least(&self, version: Version) -> bool {
        self.version() >= version
    }
}
