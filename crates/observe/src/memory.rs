//! This process's memory, read in ways that a bad address cannot crash.

use std::fs::{self, File};
use std::ops::Range;
use std::os::unix::fs::FileExt;

pub const WORD: usize = size_of::<usize>();

pub struct Memory(Option<File>);

impl Memory {
    pub fn open() -> Self {
        Self(File::open("/proc/self/mem").ok())
    }

    /// As many of the bytes as are mapped.
    pub fn bytes(&self, addresses: Range<usize>) -> Vec<u8> {
        let mut bytes = vec![0; addresses.len()];
        let read = |file: &File| file.read_at(&mut bytes, addresses.start as u64).ok();
        let count = self.0.as_ref().and_then(read).unwrap_or(0);
        bytes.truncate(count);
        bytes
    }

    pub fn words(&self, addresses: Range<usize>) -> Vec<usize> {
        self.bytes(addresses).as_chunks().0.iter().map(|&word| usize::from_ne_bytes(word)).collect()
    }

    pub fn word(&self, address: usize) -> Option<usize> {
        self.words(address..address.checked_add(WORD)?).pop()
    }
}

/// The addresses of each mapping.
pub fn mappings() -> Vec<Range<usize>> {
    let parse = |line: &str| {
        let (start, end) = line.split(' ').next()?.split_once('-')?;
        Some(usize::from_str_radix(start, 16).ok()?..usize::from_str_radix(end, 16).ok()?)
    };
    let text = fs::read("/proc/self/maps").unwrap_or_default();
    String::from_utf8_lossy(&text).lines().filter_map(parse).collect()
}
