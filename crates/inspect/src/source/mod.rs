//! From the user's files to compiled classes.
//!
//! clang lays out only a class that has an `@implementation`, so one that has none in any file gets
//! an empty one at the end of the first file that declares it.

mod outline;
mod unit;

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use toolchain::{Language, Project, Source, Toolchain, parallel};

use crate::Arch;
use crate::compiled::Image;
use crate::program::Methods;
pub(crate) use outline::is_line_marker;
pub(crate) use unit::{Compiler, Refusal, Unit};

/// Debug information for every type, with bit offsets in one form and no strings to relocate.
const COMPILE: [&str; 10] = [
    "-O0",
    "-fno-lto",
    "-glldb",
    "-gdwarf-4",
    "-gz=none",
    "-fstandalone-debug",
    "-mllvm",
    "-dwarf-inlined-strings=Enable",
    "-mllvm",
    "-accel-tables=Disable",
];

/// With more files than this, their preprocessed text is not kept in memory.
const MAX_HELD: usize = 100;

/// One image for each file that has classes or categories, in the order in which they would load.
pub(crate) fn compile(toolchain: &Toolchain, project: &Project, arch: Arch) -> Result<Vec<Image>> {
    let compiler = Compiler::new(toolchain, project, arch)?;
    let units = read_all(&compiler, project)?;

    let mut homes = HashMap::new();
    for unit in &units {
        homes.extend(unit.outline.implementations.iter().map(|class| (&**class, None)));
    }
    for unit in &units {
        for interface in unit.outline.interfaces.iter().filter(|found| found.category.is_none()) {
            homes.entry(&interface.class).or_insert(Some(unit.path()));
        }
    }
    let has_classes = !homes.is_empty();
    ensure!(
        has_classes || units.iter().any(|unit| unit.outline.mentions_classes()),
        "found no Objective-C class in {}",
        project.name.display()
    );

    let images = parallel::map(&units, |unit, progress| {
        progress.set_message(unit.path().display().to_string());
        compiler.attempt(unit, |unit| {
            let outline = &unit.outline;
            let declared = outline.interfaces.iter().filter(|found| found.category.is_none());
            let declared = declared.map(|found| &*found.class);
            let stubs: Vec<_> =
                declared.filter(|class| homes.get(class) == Some(&Some(unit.path()))).collect();
            if has_classes
                && stubs.is_empty()
                && outline.implementations.is_empty()
                && !outline.implements_category
            {
                return Ok(Image::default());
            }
            compile_unit(&compiler, unit, &stubs)
        })
    });
    toolchain.cache.trim()?;
    images.into_iter().collect()
}

pub(crate) fn objc_sources(project: &Project) -> Vec<Source> {
    project.sources.iter().filter(|source| source.language.is_objc()).cloned().collect()
}

pub(crate) fn header(path: &Path) -> Source {
    Source { path: path.into(), language: Language::ObjC, flags: Vec::new() }
}

/// The Objective-C sources, and then each header with an `@interface` that none of them imports.
fn read_all(compiler: &Compiler, project: &Project) -> Result<Vec<Unit>> {
    let read = |sources: &[Source]| -> Result<Vec<Unit>> {
        let units = parallel::map(sources, |source, progress| {
            progress.set_message(source.path.display().to_string());
            let mut unit = compiler.read(source)?;
            if sources.len() > MAX_HELD {
                unit.text = None;
            }
            Ok(unit)
        });
        units.into_iter().collect()
    };
    let mut units = read(&objc_sources(project))?;

    let files: HashSet<_> = units.iter().flat_map(|unit| &unit.outline.files).collect();
    let wanted = files.into_iter().filter(|_| !project.headers.is_empty());
    let mut seen: HashSet<PathBuf> = wanted.filter_map(|file| file.canonicalize().ok()).collect();
    let mut headers = Vec::new();
    for path in &project.headers {
        let cannot_read = || format!("cannot read {}", path.display());
        if seen.insert(path.canonicalize().with_context(cannot_read)?) {
            let bytes = fs::read(path).with_context(cannot_read)?;
            // Among sources, a header without classes may well be in another language.
            if units.is_empty() && project.headers.len() == 1
                || String::from_utf8_lossy(&bytes).contains("@interface")
            {
                headers.push(header(path));
            }
        }
    }
    units.extend(read(&headers)?);
    Ok(units)
}

fn compile_unit(compiler: &Compiler, unit: &Unit, stubs: &[&str]) -> Result<Image> {
    let ending: String =
        stubs.iter().map(|class| format!("\n@implementation {class}\n@end")).collect();
    let object = compiler.compile(unit, &ending, &COMPILE)?;
    let implemented = &unit.outline.implementations;
    let names: Vec<_> =
        implemented.iter().map(|class| &**class).chain(stubs.iter().copied()).collect();
    let mut image = Image::read(&object, &names, unit.path())
        .with_context(|| format!("cannot read what clang made of {}", unit.path().display()))?;

    for (class, name) in image.classes.iter_mut().zip(names) {
        class.is_hand_aligned = unit.outline.hand_aligned.contains(name);
    }
    let mut stubbed: HashMap<_, _> =
        stubs.iter().copied().zip(image.classes.iter_mut().skip(implemented.len())).collect();
    for interface in &unit.outline.interfaces {
        if let Some(class) = stubbed.get_mut(&*interface.class) {
            class.is_stub = true;
            let category = interface.category.clone().filter(|name| !name.is_empty());
            match category {
                Some(_) => class.methods.insert(0, Methods::declared(category, &interface.methods)),
                None => {
                    class.methods.last_mut().context("a class has methods")?.add(&interface.methods)
                }
            }
        }
    }
    Ok(image)
}
