//! The headers and libraries that the tool carries, and their place in the cache.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::cache::{Cache, Key};

pub struct Archive {
    pub hash: &'static str,
    pub tar: &'static [u8],
}

/// The SDK as the executable holds it.
pub struct Bundle {
    pub headers: Archive,
    pub libraries: Archive,
}

/// The folders of an unpacked SDK. Their names change whenever their contents do.
pub struct Sdk {
    pub headers: PathBuf,
    pub libraries: PathBuf,
}

impl Archive {
    pub(crate) fn unpack_into(&self, folder: &Path) -> Result<()> {
        tar::Archive::new(self.tar)
            .unpack(folder)
            .with_context(|| format!("cannot write to {}", folder.display()))
    }

    fn cached(&self, cache: &Cache, name: &str) -> Result<PathBuf> {
        let entry = cache.entry("sdk", Key::default().add(self.hash))?;
        let folder = entry.folder.join(name);
        if !folder.exists() {
            let partial = folder.with_extension("partial");
            self.unpack_into(&partial)?;
            fs::rename(partial, &folder)?;
            cache.trim()?;
        }
        Ok(folder)
    }
}

impl Sdk {
    pub(crate) fn unpack(bundle: &Bundle, cache: &Cache) -> Result<Self> {
        Ok(Self {
            headers: bundle.headers.cached(cache, "include")?,
            libraries: bundle.libraries.cached(cache, "lib")?,
        })
    }

    pub fn shared_library(&self) -> PathBuf {
        self.libraries.join("libisakit.so.0")
    }

    /// A Python package for LLDB.
    pub fn debugger_plug_in(&self) -> PathBuf {
        self.libraries.join("isakit_lldb")
    }

    /// The whole library as one object, for executables that carry their own copy.
    pub(crate) fn runtime_object(&self) -> PathBuf {
        self.libraries.join("runtime.o")
    }

    /// Registers the executable or library that holds it with the runtime.
    pub(crate) fn image_object(&self) -> PathBuf {
        self.libraries.join("image.o")
    }

    /// Stands in for `_Unwind_Resume`, where the linker is told to wrap that.
    pub(crate) fn resume_object(&self) -> PathBuf {
        self.libraries.join("resume.o")
    }

    /// A linker script that makes our heap the process's `malloc`.
    pub(crate) fn heap_override(&self) -> PathBuf {
        self.libraries.join("override.ld")
    }
}
