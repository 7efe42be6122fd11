//! An ELF or Mach-O object's data, with its pointers resolved as a linker would.

use std::collections::HashMap;
use std::ffi::CStr;
use std::ops::Add;

use anyhow::{Context, Result};
use object::{
    File, Object, ObjectSection, ObjectSymbol, Relocation, RelocationTarget, SectionIndex,
    SectionKind,
};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Address {
    section: SectionIndex,
    offset: usize,
}

impl Add<usize> for Address {
    type Output = Self;

    fn add(self, bytes: usize) -> Self {
        Self { offset: self.offset + bytes, ..self }
    }
}

#[derive(Clone, Copy)]
pub enum Target<'a> {
    Defined(Address),
    /// A symbol of another file.
    Imported(&'a str),
}

pub struct Memory<'a> {
    file: &'a File<'a>,
    pub word: usize,
    relocations: HashMap<Address, Relocation>,
}

impl<'a> Memory<'a> {
    pub fn new(file: &'a File<'a>) -> Result<Self> {
        let mut relocations = HashMap::new();
        for section in file.sections() {
            let is_code = section.kind() == SectionKind::Text;
            if !is_code && !section.name()?.contains("debug_") {
                let at = |offset| Address { section: section.index(), offset: offset as usize };
                relocations.extend(section.relocations().map(|(offset, what)| (at(offset), what)));
            }
        }
        Ok(Self { file, word: if file.is_64() { 8 } else { 4 }, relocations })
    }

    /// What the pointers in a section point to.
    pub fn listed(&self, name: &str) -> Result<Vec<Address>> {
        let mut sections = self.file.sections();
        let found = sections.find(|section| section.name().is_ok_and(|full| full.ends_with(name)));
        let Some(section) = found else { return Ok(Vec::new()) };
        let start = Address { section: section.index(), offset: 0 };
        (0..section.size() as usize / self.word).map(|word| self.follow(start, word)).collect()
    }

    /// What the given word of a struct points to, unless it is null.
    pub fn pointer(&self, holder: Address, word: usize) -> Option<Target<'a>> {
        let at = holder + word * self.word;
        let relocation = self.relocations.get(&at)?;
        let (section, base) = match relocation.target() {
            RelocationTarget::Section(section) => (section, 0),
            RelocationTarget::Symbol(index) => {
                let symbol = self.file.symbol_by_index(index).ok()?;
                let Some(section) = symbol.section_index() else {
                    return symbol.name().ok().map(Target::Imported);
                };
                (section, symbol.address())
            }
            _ => return None,
        };
        let stored = if relocation.has_implicit_addend() { self.number(at).ok()? } else { 0 };
        let address = base.wrapping_add_signed(relocation.addend()) + stored as u64;
        let offset = address.checked_sub(self.file.section_by_index(section).ok()?.address())?;
        Some(Target::Defined(Address { section, offset: offset as usize }))
    }

    pub fn follow(&self, holder: Address, word: usize) -> Result<Address> {
        match self.pointer(holder, word) {
            Some(Target::Defined(address)) => Ok(address),
            _ => anyhow::bail!("a pointer in its metadata leads nowhere"),
        }
    }

    /// The C string that the given word of a struct points to.
    pub fn text(&self, holder: Address, word: usize) -> Result<String> {
        let bytes = self.bytes(self.follow(holder, word)?)?;
        Ok(CStr::from_bytes_until_nul(bytes)?.to_string_lossy().into())
    }

    /// A number of 32 bits.
    pub fn number(&self, at: Address) -> Result<usize> {
        // A section of zeros has no bytes in the file.
        Ok(self.bytes(at)?.first_chunk().map_or(0, |bytes| u32::from_le_bytes(*bytes) as usize))
    }

    fn bytes(&self, at: Address) -> Result<&'a [u8]> {
        let data = self.file.section_by_index(at.section)?.data()?;
        data.get(at.offset..)
            .or(data.is_empty().then_some(data))
            .context("its metadata is cut short")
    }
}
