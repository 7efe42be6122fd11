//! Moments, as nanoseconds of the monotonic clock, and `dispatch_time_t`.

use std::time::Duration;

/// A clock's reading in nanoseconds, or zero if there is no such clock.
#[inline]
pub(crate) fn read_clock(clock: libc::clockid_t) -> u64 {
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: the call only fills the struct.
    unsafe { libc::clock_gettime(clock, &mut time) };
    nanoseconds(&time)
}

fn nanoseconds(time: &libc::timespec) -> u64 {
    time.tv_sec.saturating_mul(1_000_000_000).saturating_add(time.tv_nsec).max(0) as u64
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Deadline(pub(crate) u64);

impl Deadline {
    pub const PAST: Self = Self(0);
    pub const NEVER: Self = Self(u64::MAX);

    #[inline]
    pub fn now() -> Self {
        Self(read_clock(libc::CLOCK_MONOTONIC))
    }

    pub fn after(delay: Duration) -> Self {
        Self::now().plus_seconds(delay.as_secs_f64())
    }

    /// Saturates both ways. NaN adds nothing.
    pub fn plus_seconds(self, seconds: f64) -> Self {
        Self(self.0.saturating_add_signed((seconds * 1e9).ceil() as i64))
    }

    pub fn seconds_since(self, earlier: Self) -> f64 {
        (i128::from(self.0) - i128::from(earlier.0)) as f64 / 1e9
    }

    pub fn has_passed(self) -> bool {
        self == Self::PAST || (self != Self::NEVER && self <= Self::now())
    }

    /// Sleeps while `word` holds `expected`, until this moment at most. May return early.
    pub fn sleep_on(self, word: &std::sync::atomic::AtomicU32, expected: u32) {
        match self {
            Self::NEVER => sys::futex::wait(word, expected),
            _ => {
                let left = Duration::from_nanos(self.0.saturating_sub(Self::now().0));
                sys::futex::wait_at_most(word, expected, left);
            }
        }
    }
}

/// A `dispatch_time_t`: monotonic nanoseconds if positive, and negated ones since 1970 if not.
#[derive(Clone, Copy, PartialEq)]
#[repr(transparent)]
pub struct Time(i64);

bridge::plain_values!(Time => "Q");

impl Time {
    const NOW: Self = Self(0);
    const FOREVER: Self = Self(-1);
    pub const WALL_NOW: Self = Self(-2);

    pub fn of_wall_clock(time: &libc::timespec) -> Self {
        Self(-(nanoseconds(time).max(3) as i64))
    }

    pub fn plus(self, delta: i64) -> Self {
        let (base, sign, least) = match self {
            Self::FOREVER => return self,
            Self::NOW => (Deadline::now().0 as i64, 1, 1),
            Self::WALL_NOW => (read_clock(libc::CLOCK_REALTIME) as i64, -1, 3),
            Self(time @ 1..) => (time, 1, 1),
            Self(time) => (time.saturating_neg(), -1, 3),
        };
        base.checked_add(delta).map_or(Self::FOREVER, |sum| Self(sign * sum.max(least)))
    }

    /// A later change to the wall clock does not move the result.
    pub fn deadline(self) -> Deadline {
        match self {
            Self::FOREVER => Deadline::NEVER,
            Self::NOW | Self::WALL_NOW => Deadline::PAST,
            Self(time @ 1..) => Deadline(time as u64),
            Self(time) => {
                let left = time.saturating_neg() - read_clock(libc::CLOCK_REALTIME) as i64;
                Deadline(Deadline::now().0.saturating_add_signed(left))
            }
        }
    }
}
