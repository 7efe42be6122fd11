use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use bytemap::IsaFormat;

use crate::subject::{deliver, has_colour};

/// Explain an object's first word, field by field
#[derive(clap::Args)]
pub struct Isa {
    /// The word as a debugger prints it, such as 0x011dffff80605089
    #[arg(value_parser = parse)]
    word: u64,

    /// The processor that it was read on
    #[arg(long, default_value = "x86_64", value_parser = FORMATS.map(|(name, _)| name))]
    arch: String,
}

const FORMATS: [(&str, IsaFormat); 5] = [
    ("x86_64", IsaFormat::X86_64),
    ("arm64", IsaFormat::Arm64),
    ("arm64e", IsaFormat::Arm64e),
    ("armv7", IsaFormat::Pointer32),
    ("i386", IsaFormat::Pointer32),
];

impl Isa {
    pub fn execute(self) -> Result<ExitCode> {
        let Self { word, arch } = self;
        let (_, format) =
            FORMATS.into_iter().find(|(name, _)| *name == arch).context("no such format")?;
        let is_narrow = format == IsaFormat::Pointer32;
        ensure!(!is_narrow || format.fits(word), "{word:#x} is wider than the 32 bits of {arch}");

        let digits = if is_narrow { 8 } else { 16 };
        let mut text =
            format!("0x{word:0digits$x} on {arch}\n{}", format.text(word, None, has_colour()));
        if !format.fits(word) {
            text += &match FORMATS.into_iter().find(|(_, other)| other.fits(word)) {
                Some((name, IsaFormat::X86_64 | IsaFormat::Arm64)) => {
                    format!("The magic is wrong for {arch}, but right for --arch {name}.\n")
                }
                _ => "The magic is wrong. Apple silicon and newer iPhones have none: try --arch arm64e.\n".into(),
            };
        }
        deliver(None, text.as_bytes())?;
        Ok(ExitCode::SUCCESS)
    }
}

/// Without a prefix, a number is decimal unless a letter or a leading zero shows it to be hex.
fn parse(text: &str) -> Result<u64> {
    let text = text.trim().to_ascii_lowercase().replace(['_', ' '], "");
    let is_decimal = text.bytes().all(|byte| byte.is_ascii_digit()) && !text.starts_with('0');
    let (digits, radix) = match text.split_at_checked(2) {
        Some(("0x", digits)) => (digits, 16),
        Some(("0b", digits)) if digits.bytes().all(|byte| b"01".contains(&byte)) => (digits, 2),
        _ => (&*text, if is_decimal { 10 } else { 16 }),
    };
    u64::from_str_radix(digits, radix)
        .ok()
        .context("expected a number of at most 64 bits, such as 0x011dffff80605089")
}
