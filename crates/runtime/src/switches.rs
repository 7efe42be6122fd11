//! The `OBJC_*` environment variables, which are read once at start-up.

use std::ffi::CStr;
use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;

use crate::inform;

macro_rules! switches {
    ($($switch:ident $variable:literal $help:literal,)*) => {
        #[derive(Clone, Copy)]
        pub enum Switch {
            $(#[doc = $help] $switch,)*
        }

        const ALL: &[(Switch, &str, &str)] = &[$((Switch::$switch, $variable, $help),)*];
    };
}

switches! {
    Help "OBJC_HELP" "list these variables",
    PrintOptions "OBJC_PRINT_OPTIONS" "list the variables that are set",
    PrintImages "OBJC_PRINT_IMAGES" "log each image as it loads",
    PrintLoadMethods "OBJC_PRINT_LOAD_METHODS" "log each +load",
    PrintInitializeMethods "OBJC_PRINT_INITIALIZE_METHODS" "log each +initialize",
    PrintReplacedMethods "OBJC_PRINT_REPLACED_METHODS" "log methods that a category hides",
    PrintCustomRetainRelease "OBJC_PRINT_CUSTOM_RR" "log classes that override retain or release",
    PrintExceptions "OBJC_PRINT_EXCEPTIONS" "log exceptions as they are thrown and caught",
    DebugMissingPools "OBJC_DEBUG_MISSING_POOLS" "report an autorelease with no pool in place",
    DebugPoolAllocation "OBJC_DEBUG_POOL_ALLOCATION" "stop when a pool is popped twice (always on)",
    DebugNilSync "OBJC_DEBUG_NIL_SYNC" "report @synchronized(nil)",
    DebugSyncErrors "OBJC_DEBUG_SYNC_ERRORS" "report an objc_sync_exit that fails",
    DebugDuplicateClasses "OBJC_DEBUG_DUPLICATE_CLASSES" "report two classes of one name (on by default)",
    DebugWeakErrors "OBJC_DEBUG_WEAK_ERRORS" "report a weak variable that was written directly (on by default)",
    DebugDontCrash "OBJC_DEBUG_DONT_CRASH" "exit with status 1 on a fatal error, instead of aborting",
    DisableTaggedPointers "OBJC_DISABLE_TAGGED_POINTERS" "allocate every number, date and string",
    DisableTagObfuscation "OBJC_DISABLE_TAG_OBFUSCATION" "leave the bits of tagged pointers readable",
    DisableNonpointerIsa "OBJC_DISABLE_NONPOINTER_ISA" "use a plain class pointer as every isa",
    DisableInitializeForkSafety "OBJC_DISABLE_INITIALIZE_FORK_SAFETY" "allow +initialize after a threaded process forks",
}

const OFF: u8 = 0;
const ON: u8 = 1;
const FAULT: u8 = 2;
const FATAL: u8 = 3;

static LEVELS: [AtomicU8; ALL.len()] = [const { AtomicU8::new(OFF) }; ALL.len()];

impl Switch {
    #[inline(always)]
    pub fn is_on(self) -> bool {
        self.level().load(Relaxed) != OFF
    }

    pub fn is_fatal(self) -> bool {
        self.level().load(Relaxed) == FATAL
    }

    #[inline(always)]
    fn level(self) -> &'static AtomicU8 {
        &LEVELS[self as usize]
    }
}

fn level_of(value: &str) -> u8 {
    match value.to_ascii_lowercase().as_str() {
        "yes" | "y" | "true" | "on" | "warn" | "1" => ON,
        "fault" => FAULT,
        "fatal" | "halt" => FATAL,
        _ => OFF,
    }
}

/// The `OBJC_` entries of the environment. `std::env::vars` would copy all the others too.
fn settings() -> impl Iterator<Item = (&'static str, &'static str)> {
    unsafe extern "C" {
        static environ: *const *const libc::c_char;
    }
    // SAFETY: the array is null or ends in null, and nothing changes it during start-up.
    let entries = (0..).map_while(|index| unsafe {
        let entry = environ.as_ref().map(|_| *environ.add(index))?;
        (!entry.is_null()).then(|| CStr::from_ptr(entry))
    });
    entries
        .filter(|entry| entry.to_bytes().starts_with(b"OBJC_"))
        .filter_map(|entry| entry.to_str().ok()?.split_once('='))
}

pub(crate) fn read_environment() {
    Switch::DebugDuplicateClasses.level().store(ON, Relaxed);
    Switch::DebugWeakErrors.level().store(ON, Relaxed);
    // SAFETY: `getauxval` has no preconditions.
    if unsafe { libc::getauxval(libc::AT_SECURE) } != 0 {
        return;
    }
    for (name, value) in settings() {
        if let Some((switch, ..)) = ALL.iter().find(|(_, variable, _)| *variable == name) {
            switch.level().store(level_of(value), Relaxed);
        }
    }
    if Switch::Help.is_on() {
        inform!("Objective-C runtime debugging. Set variable=YES to enable.");
        ALL.iter().for_each(|(_, variable, help)| inform!("{variable}: {help}"));
    }
    if Switch::PrintOptions.is_on() {
        for (switch, variable, _) in ALL {
            match switch.level().load(Relaxed) {
                ON => inform!("{variable} is set"),
                FAULT => inform!("{variable} is faulting"),
                FATAL => inform!("{variable} is fatal"),
                _ => {}
            }
        }
    }
}
