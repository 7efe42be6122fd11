//! The processors whose layouts we show.

use std::ffi::OsString;
use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use anyhow::{Context, Error, Result};

use crate::types::Member;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Arch {
    #[default]
    X86_64,
    Arm64,
    Armv7,
    I386,
}

impl Arch {
    pub const ALL: [Self; 4] = [Self::X86_64, Self::Arm64, Self::Armv7, Self::I386];

    pub const fn name(self) -> &'static str {
        match self {
            Self::X86_64 => "x86_64",
            Self::Arm64 => "arm64",
            Self::Armv7 => "armv7",
            Self::I386 => "i386",
        }
    }

    /// Takes every `-arch NAME` out of a command line for clang, and gives the last.
    pub fn take_from(flags: &mut Vec<OsString>) -> Result<Option<Self>> {
        let mut arch = None;
        while let Some(index) = flags.iter().position(|flag| flag == "-arch") {
            let name = flags.get(index + 1).context("-arch needs a name")?;
            arch = Some(name.to_string_lossy().parse()?);
            flags.drain(index..index + 2);
        }
        Ok(arch)
    }

    /// clang's names for Apple's target and for its processor. x86_64 is compiled as it is run.
    pub(crate) fn apple_target(self) -> Option<(&'static str, &'static str)> {
        match self {
            Self::X86_64 => None,
            Self::Arm64 => Some(("arm64-apple-ios14", "apple-a7")),
            Self::Armv7 => Some(("armv7-apple-ios10", "cortex-a8")),
            Self::I386 => Some(("i386-apple-ios10-simulator", "yonah")),
        }
    }

    pub(crate) fn word(self) -> usize {
        match self {
            Self::X86_64 | Self::Arm64 => 8,
            Self::Armv7 | Self::I386 => 4,
        }
    }

    /// The alignment of a number or pointer inside a struct.
    pub(crate) fn alignment(self, size: usize) -> usize {
        if size == 16 { 16 } else { size.clamp(1, self.word()) }
    }

    /// The bits that a C compiler gives a field that follows bit `end`.
    pub(crate) fn place(self, end: usize, shape: Shape) -> Range<usize> {
        let Shape { size, alignment, bit_width } = shape;
        let unit = alignment * 8;
        let start = match bit_width {
            // On armv7, a bit-field may straddle its type's boundaries.
            Some(width) if self == Self::Armv7 || end % unit + width <= size * 8 => end,
            _ => end.next_multiple_of(unit),
        };
        start..start + bit_width.unwrap_or(size * 8)
    }
}

/// What decides where a field goes. A bit-field has the size and alignment of its type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shape {
    pub size: usize,
    pub alignment: usize,
    pub bit_width: Option<usize>,
}

impl Shape {
    pub fn of(member: &Member, alignment: usize) -> Self {
        Self { size: member.value.size, alignment, bit_width: member.bit_width }
    }
}

impl FromStr for Arch {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        Self::ALL.into_iter().find(|arch| arch.name() == name).with_context(|| {
            let known = Self::ALL.map(Self::name).join(", ");
            format!("there is no architecture {name}; the architectures are {known}")
        })
    }
}

impl fmt::Display for Arch {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.name())
    }
}
