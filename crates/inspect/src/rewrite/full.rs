//! clang's own rewrite of a whole file into C++, method bodies included.

use std::iter;
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use toolchain::{Clang, Language, Project, Source, Toolchain};

use crate::Arch;
use crate::source::{self, Compiler, Refusal, is_line_marker};

/// From this version on, clang is built without the rewriter unless its packager asks for it.
const FIRST_WITHOUT: u32 = 21;

/// Given to the driver, `-rewrite-objc` would force Objective-C++.
const REWRITE: [&str; 7] =
    ["-fsyntax-only", "-Xclang", "-rewrite-objc", "-Xclang", "-o", "-Xclang", "-"];

const FRAGILE: &str = "clang's rewriter fails on some newer syntax, such as dot syntax on a class; \
    `isakit rewrite` without --full gives the structs";

/// The rewrite of each Objective-C source, or failing those, of the other sources or the headers.
pub fn full(
    toolchain: &mut Toolchain,
    project: &Project,
    arch: Arch,
) -> Result<Vec<(PathBuf, Vec<u8>)>> {
    let mut sources = source::objc_sources(project);
    if sources.is_empty() {
        sources.clone_from(&project.sources);
    }
    if sources.is_empty() {
        sources.extend(project.headers.iter().map(|path| source::header(path)));
    }
    ensure!(!sources.is_empty(), "found no source or header in {}", project.name.display());
    let rewrite = |source: Source| {
        Ok((source.path.clone(), with_any_clang(toolchain, project, &source, arch)?))
    };
    sources.into_iter().map(rewrite).collect()
}

/// Uses the toolchain's clang if that has the rewriter, and otherwise any that is installed.
fn with_any_clang(
    toolchain: &mut Toolchain,
    project: &Project,
    source: &Source,
    arch: Arch,
) -> Result<Vec<u8>> {
    let mut candidates: Vec<_> =
        iter::once(toolchain.clang.clone()).chain(Clang::installed()).collect();
    candidates.sort_by_key(|clang| clang.version >= FIRST_WITHOUT);
    for clang in candidates {
        toolchain.clang = clang;
        let lacks_rewriter =
            |refusal: &Refusal| refusal.messages.contains("RewriteObjC not compiled in");
        match rewrite(toolchain, project, source, arch) {
            Err(error) if error.downcast_ref().is_some_and(lacks_rewriter) => {}
            result => return result,
        }
    }
    bail!(
        "no installed clang has the Objective-C rewriter. Install clang-19 or clang-14 \
         (`sudo apt install clang-19` on Debian and Ubuntu), or use `isakit rewrite` without --full \
         for the structs alone"
    )
}

fn rewrite(
    toolchain: &Toolchain,
    project: &Project,
    source: &Source,
    arch: Arch,
) -> Result<Vec<u8>> {
    let compiler = Compiler::new(toolchain, project, arch)?;
    let rewrite = |source: &Source| {
        compiler.attempt(&compiler.read(source)?, |unit| {
            let text = compiler.text(unit)?;
            let lines = text.split_inclusive(|&byte| byte == b'\n');
            let unmarked: Vec<u8> =
                lines.filter(|line| !is_line_marker(line)).flatten().copied().collect();
            let rewrite = |text| compiler.run(unit, &[text], &REWRITE);
            // Line markers would litter the result, but they put an error in the right file and line.
            rewrite(&unmarked).or_else(|error| {
                if error.is::<Refusal>() { rewrite(&text) } else { Err(error.context(FRAGILE)) }
            })
        })
    };
    if source.language.is_cxx() {
        return rewrite(source);
    }
    // A Mac reads the file as Objective-C++, with C's headers. Not all Objective-C is valid as that.
    let flags = [&source.flags[..], &["-nostdinc++".into()]].concat();
    rewrite(&Source { language: Language::ObjCxx, flags, ..source.clone() })
        .or_else(|_| rewrite(source))
}
