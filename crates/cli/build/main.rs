//! Builds the SDK that the tool carries, since `cargo install` installs only an executable.
//!
//! The SDK has two parts, each a tar archive named by its content, so that a change to the library
//! does not outdate what was compiled against the headers.

mod library;

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::{env, io};

use anyhow::Result;
use walkdir::WalkDir;

fn main() -> Result<()> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").canonicalize()?;
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let (headers, libraries) = (root.join("include"), out.join("lib"));
    if libraries.exists() {
        fs::remove_dir_all(&libraries)?;
    }
    fs::create_dir(&libraries)?;

    // Clippy makes no executable, and has an output folder of its own.
    if env::var_os("CLIPPY_ARGS").is_none() {
        library::build(&root, &out, &libraries)?;
    }
    copy_plug_in(&root.join("debugger/isakit_lldb"), &libraries.join("isakit_lldb"))?;
    watch(&headers);
    pack("HEADERS", &headers, &out.join("headers.tar"))?;
    pack("LIBRARIES", &libraries, &out.join("libraries.tar"))
}

/// LLDB's plug-in travels with the library that it calls.
fn copy_plug_in(source: &Path, copy: &Path) -> Result<()> {
    watch(source);
    fs::create_dir(copy)?;
    for entry in source.read_dir()? {
        let entry = entry?;
        if entry.file_type()?.is_file() {
            fs::copy(entry.path(), copy.join(entry.file_name()))?;
        }
    }
    Ok(())
}

fn watch(path: &Path) {
    println!("cargo::rerun-if-changed={}", path.display());
}

/// Archives `folder`, and tells the compiler the archive's path, size and hash.
fn pack(name: &str, folder: &Path, archive: &Path) -> Result<()> {
    let mut builder = tar::Builder::new(io::BufWriter::new(File::create(archive)?));
    builder.mode(tar::HeaderMode::Deterministic);
    for entry in WalkDir::new(folder).min_depth(1).sort_by_file_name() {
        let path = entry?.into_path();
        builder.append_path_with_name(&path, path.strip_prefix(folder)?)?;
    }
    builder.into_inner()?.into_inner()?;

    let hash = blake3::Hasher::new().update_reader(File::open(archive)?)?.finalize();
    println!("cargo::rustc-env={name}_PATH={}", archive.display());
    println!("cargo::rustc-env={name}_SIZE={}", archive.metadata()?.len());
    println!("cargo::rustc-env={name}_HASH={hash}");
    Ok(())
}
