//! Turns the `isakit-library` crate into the files that programs link.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, ensure};

use crate::watch;

const SONAME: &str = "libisakit.so.0";

/// Leaves in `lib`:
/// - `runtime.o`, the whole library as one object in which only the exported names are global;
/// - `libisakit.so.0`, linked from that;
/// - `image.o`, which registers an executable or library with the runtime;
/// - `resume.o`, which takes an exception on from a frame that has cleaned up;
/// - `override.ld`, which makes the library's heap the process's.
pub fn build(root: &Path, out: &Path, lib: &Path) -> Result<()> {
    let link = root.join("crates/library/link");
    let heap_override = root.join("crates/heap/override.ld");
    watch(&link);
    watch(&heap_override);

    let archive = compile(root, out)?;
    let exports = fs::read_to_string(link.join("exports.txt"))?;
    let exports: Vec<_> = exports.lines().filter(|line| is_pattern(line)).collect();
    let script = fs::read_to_string(heap_override)?;
    fs::write(lib.join("override.ld"), &script)?;

    let sources = ["image.s", "resume.s"].map(|name| link.join(name));
    run(Command::new("cc").current_dir(lib).arg("-c").args(sources))?;
    prelink(&archive, &link.join("sections.ld"), &exports, &aliases(&script), lib)?;
    link_shared(&exports, &aliases(&script), out, lib)
}

fn is_pattern(line: &str) -> bool {
    !line.is_empty() && !line.starts_with('#')
}

/// The `name = target;` lines of a linker script.
fn aliases(script: &str) -> Vec<(&str, &str)> {
    script.lines().filter_map(|line| line.trim().strip_suffix(';')?.split_once(" = ")).collect()
}

/// Runs cargo on the library, in a target folder that all profiles of the tool share.
fn compile(root: &Path, out: &Path) -> Result<PathBuf> {
    println!("cargo::rerun-if-env-changed=ISAKIT_LIBRARY_PROFILE");
    let profile = env::var("ISAKIT_LIBRARY_PROFILE").unwrap_or_else(|_| "library".into());
    let target = out.ancestors().nth(4).context("OUT_DIR is in no target folder")?.join("sdk");
    run(Command::new(env::var("CARGO")?)
        .current_dir(root)
        .args(["build", "--locked", "--package", "isakit-library", "--profile", &profile])
        .arg("--target-dir")
        .arg(&target)
        // Programs must not depend on the system's PCRE2.
        .env("PCRE2_SYS_STATIC", "1")
        // The heap decides when mimalloc's handlers run.
        .env("HOST_CFLAGS", "-Dpthread_atfork=isakit_heap_atfork")
        .env_remove("RUSTC_WORKSPACE_WRAPPER"))?;

    let built = target.join(profile);
    let rule = fs::read_to_string(built.join("libisakit.d"))?.replace("\\ ", "\0");
    let sources =
        rule.split_whitespace().skip(1).map(|path| PathBuf::from(path.replace('\0', " ")));
    let crates = root.join("crates").read_dir()?.flatten().map(|entry| entry.path());
    let manifests = crates.chain([root.into()]).map(|folder| folder.join("Cargo.toml"));
    for path in sources.chain(manifests).chain([root.join("Cargo.lock")]) {
        // Generated files are newer than this script's start, and would have it run again.
        if path.exists() && !path.starts_with(&target) {
            watch(&path);
        }
    }
    Ok(built.join("libisakit.a"))
}

/// One object keeps the members that hold only categories, and its local symbols still show in
/// backtraces but cannot clash with a program's own copy of a library that we use.
fn prelink(
    archive: &Path,
    order: &Path,
    exports: &[&str],
    aliases: &[(&str, &str)],
    lib: &Path,
) -> Result<()> {
    let object = lib.join("runtime.o");
    run(Command::new(rust_tool("gcc-ld/ld.lld")?.unwrap_or("ld".into()))
        .args(["--relocatable", "--force-group-allocation", "--whole-archive"])
        .arg(archive)
        .arg("--script")
        .arg(order)
        .arg("-o")
        .arg(&object))?;

    let globals = exports.iter().copied().chain(aliases.iter().map(|alias| alias.1));
    run(Command::new(rust_tool("rust-objcopy")?.unwrap_or("objcopy".into()))
        .args(["--wildcard", "--remove-section=.llvmbc", "--remove-section=.llvmcmd"])
        .args(["--remove-section=.llvm_addrsig", "--strip-debug"])
        // gold's --gc-sections discards what mimalloc's tracing probes refer to, and then fails.
        .arg("--remove-section=*.note.stapsdt")
        .args(globals.map(|pattern| format!("--keep-global-symbol={pattern}")))
        // A program may have its own copy of what a Mac has and glibc lacks, as portable C often does.
        .args(["strlc*", "reallocf", "getprogname"].map(|name| format!("--weaken-symbol={name}")))
        .arg(object))
}

fn link_shared(exports: &[&str], aliases: &[(&str, &str)], out: &Path, lib: &Path) -> Result<()> {
    let replaced = || aliases.iter().map(|alias| alias.0);
    let names: String =
        exports.iter().copied().chain(replaced()).map(|name| format!("{name};\n")).collect();
    let versions = out.join("exports.map");
    fs::write(&versions, format!("{{\nglobal:\n{names}local: *;\n}};\n"))?;

    let mut cc = Command::new("cc");
    if let Some(folder) = rust_tool("gcc-ld")? {
        cc.arg("-fuse-ld=lld").arg("-B").arg(folder);
    }
    cc.arg("-shared").arg(lib.join("runtime.o")).arg(lib.join("override.ld"));
    cc.arg(lib.join("resume.o")).arg("-Wl,--wrap=_Unwind_Resume");
    cc.args(["-Xlinker", "--version-script", "-Xlinker"]).arg(versions);
    cc.arg(format!("-Wl,-soname,{SONAME},--undefined-version,--no-undefined,-z,nodelete"));
    cc.arg("-Wl,--gc-sections,-z,nostart-stop-gc,-z,start-stop-visibility=hidden");
    cc.arg("-Wl,-Bsymbolic-functions");
    // Calls to the malloc family must reach whichever `malloc` the process uses.
    cc.args(replaced().map(|name| format!("-Wl,--export-dynamic-symbol={name}")));
    run(cc.args(["-l:libstdc++.so.6", "-lm", "-o"]).arg(lib.join(SONAME)))
}

/// A tool that rustup ships beside the compiler. A distribution's Rust may lack it.
fn rust_tool(name: &str) -> Result<Option<PathBuf>> {
    let output = Command::new(env::var("RUSTC")?).args(["--print", "target-libdir"]).output()?;
    let path = Path::new(str::from_utf8(&output.stdout)?.trim()).with_file_name("bin").join(name);
    Ok(path.exists().then_some(path))
}

fn run(command: &mut Command) -> Result<()> {
    let program = command.get_program().display().to_string();
    let status =
        command.stdout(Stdio::null()).status().with_context(|| format!("cannot run {program}"))?;
    ensure!(status.success(), "{program} failed");
    Ok(())
}
