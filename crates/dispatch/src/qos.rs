//! Quality of service. It orders the work that waits for a worker, and does not reach the kernel.

/// A `qos_class_t`.
#[derive(Clone, Copy, Default, PartialEq)]
#[repr(transparent)]
pub struct Qos(pub u32);

bridge::plain_values!(Qos => "I");

impl Qos {
    pub const USER_INTERACTIVE: Self = Self(0x21);
    pub const USER_INITIATED: Self = Self(0x19);
    pub const DEFAULT: Self = Self(0x15);
    pub const UTILITY: Self = Self(0x11);
    pub const BACKGROUND: Self = Self(0x09);
    pub const UNSPECIFIED: Self = Self(0);

    /// The most urgent first.
    pub(crate) const RANKED: [Self; 5] = [
        Self::USER_INTERACTIVE,
        Self::USER_INITIATED,
        Self::DEFAULT,
        Self::UTILITY,
        Self::BACKGROUND,
    ];

    pub(crate) fn is_valid_with(self, relative_priority: i32) -> bool {
        (self == Self::UNSPECIFIED || Self::RANKED.contains(&self))
            && (-15..=0).contains(&relative_priority)
    }

    /// The index in `RANKED`. Any other class counts as the default.
    #[inline]
    pub(crate) fn rank(self) -> usize {
        Self::RANKED.iter().position(|&qos| qos == self).unwrap_or(2)
    }

    /// From a class, or from one of the older `DISPATCH_QUEUE_PRIORITY_` values.
    pub(crate) fn of_identifier(identifier: isize) -> Option<Self> {
        match identifier {
            2 => Some(Self::USER_INITIATED),
            -2 => Some(Self::UTILITY),
            -32768 => Some(Self::BACKGROUND),
            _ => identifier.try_into().ok().map(Self).filter(|qos| qos.is_valid_with(0)),
        }
    }
}
