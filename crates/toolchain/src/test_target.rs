//! Building a project's folders as Xcode builds a test target.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ffi::{OsStr, OsString};
use std::fs;
use std::os::unix::fs::symlink;
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use globset::{GlobBuilder, GlobSet};
use tempfile::TempDir;

use crate::cache::Key;
use crate::project::{is_header, visible_files};
use crate::{Language, Project, Source, Toolchain};

pub(crate) const WRAP_MAIN: &str = "-Wl,--wrap=main";
/// That flag leads here, so a `main` among the sources does no harm.
const MAIN: &str = "int _XCTestMain(void);\nint __wrap_main(void) { return _XCTestMain(); }\n";

const EXECUTABLE: &str = "xctest";

pub struct TestTarget {
    pub paths: Vec<PathBuf>,
    /// A glob matches the end of a file's path, or of one of its folders'.
    pub exclude: Vec<String>,
    pub no_arc: Vec<String>,
    pub prefix_header: Option<PathBuf>,
}

/// A folder that holds the tests' executable and resources, until this is dropped.
pub struct TestBundle {
    pub executable: PathBuf,
    _folder: TempDir,
}

fn matcher(globs: &[String]) -> Result<impl Fn(&Path) -> bool + use<>> {
    let mut set = GlobSet::builder();
    for glob in globs {
        let trimmed = glob.trim_start_matches("./").trim_matches('/');
        for pattern in [format!("**/{trimmed}"), format!("**/{trimmed}/**")] {
            set.add(
                GlobBuilder::new(&pattern)
                    .build()
                    .with_context(|| format!("{glob} is not a valid glob"))?,
            );
        }
    }
    let set = set.build()?;
    Ok(move |path: &Path| set.is_match(path))
}

impl Toolchain {
    pub fn build_tests(&self, mut project: Project, target: &TestTarget) -> Result<TestBundle> {
        let (is_excluded, lacks_arc) = (matcher(&target.exclude)?, matcher(&target.no_arc)?);
        project.sources.retain(|source| !is_excluded(&source.path));
        project.header_folders.retain(|folder| !is_excluded(folder));
        ensure!(!project.sources.is_empty(), "--exclude leaves no source file");
        for source in project.sources.iter_mut().filter(|source| source.language.is_objc()) {
            source.flags.extend(lacks_arc(&source.path).then(|| "-fno-objc-arc".into()));
            if let Some(header) = &target.prefix_header {
                ensure!(header.is_file(), "cannot read the prefix header {}", header.display());
                source.flags.extend(["-include".into(), header.into()]);
            }
        }

        // As in Xcode, `__FILE__` is absolute.
        for source in &mut project.sources {
            source.path = path::absolute(&source.path)?;
        }

        // Each file, with its path from the folder that holds the one that the user named.
        let mut files = Vec::new();
        for given in &target.paths {
            let root = given.canonicalize()?;
            for file in visible_files(given)?.into_iter().filter(|file| !is_excluded(file)) {
                let inside =
                    Path::new(root.file_name().unwrap_or_default()).join(file.strip_prefix(given)?);
                files.push((inside.components().collect::<PathBuf>(), path::absolute(&file)?));
            }
        }

        let support =
            self.write_support_files(&project, &files, target.prefix_header.as_deref())?;
        project.sources.push(Source {
            path: support.join("main.c"),
            language: Language::C,
            flags: Vec::new(),
        });
        project.flags.extend([WRAP_MAIN.into(), "-I".into(), support.into()]);
        // Swift packages write <X.h> for their own headers, which must not hide the system's.
        let folders = project
            .header_folders
            .iter()
            .flat_map(|folder| ["-idirafter".into(), OsString::from(folder)]);
        project.flags.extend(folders.collect::<Vec<_>>());

        let program = self.build_in_cache(&project)?;
        files.retain(|(_, file)| Language::of(file).is_none() && !is_header(file));
        bundle(&program, &files).context("cannot make the test bundle")
    }

    /// A folder with `main.c`, and what makes `<Library/X.h>` and `@import Library` find the
    /// project's own headers, whatever the sources call the library.
    fn write_support_files(
        &self,
        project: &Project,
        files: &[(PathBuf, PathBuf)],
        prefix: Option<&Path>,
    ) -> Result<PathBuf> {
        let mut headers: BTreeMap<&OsStr, &Path> = BTreeMap::new();
        for (_, file) in files.iter().filter(|(_, file)| is_header(file)) {
            headers.entry(file.file_name().unwrap_or_default()).or_insert(file);
        }
        let (mut links, mut modules) = (BTreeMap::new(), BTreeSet::new());
        let sources = project.sources.iter().map(|source| source.path.as_path());
        for file in sources.chain(headers.values().copied()).chain(prefix) {
            for line in String::from_utf8_lossy(&fs::read(file)?).lines() {
                let Some((library, name)) = imported_from_library(line) else { continue };
                let is_ours = ![&self.sdk.headers, Path::new("/usr/include")]
                    .iter()
                    .any(|system| system.join(library).is_dir());
                if let Some(&header) = headers.get(OsStr::new(&name)).filter(|_| is_ours) {
                    links.insert(Path::new(library).join(&name), header);
                    if line.contains("@import") {
                        modules.insert(format!("module {library} {{\n    header \"{library}/{name}\"\n    export *\n}}\n"));
                    }
                }
            }
        }

        let mut key = Key::default();
        key.add(MAIN)
            .add_all(&modules)
            .add_all(links.iter().flat_map(|(name, header)| [name.as_path(), header]));
        let entry = self.cache.entry("tests", &key)?;
        let folder = entry.folder.join("support");
        if !folder.exists() {
            let partial = tempfile::tempdir_in(&entry.folder)?;
            let mut made = Links::new(partial.path());
            links.iter().try_for_each(|(name, header)| made.add(header, name))?;
            fs::write(partial.path().join("module.modulemap"), String::from_iter(modules))?;
            fs::write(partial.path().join("main.c"), MAIN)?;
            fs::rename(partial.keep(), &folder)?;
        }
        Ok(folder)
    }
}

/// The library and the header in `#import <Library/X.h>`, or in `@import Library;`.
fn imported_from_library(line: &str) -> Option<(&str, String)> {
    let is_name = |name: &str| {
        !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || "_-+".contains(c))
    };
    let (library, header) = match line
        .trim_start_matches('\u{feff}')
        .trim()
        .split_once("import")
        .or(line.split_once("include"))?
    {
        ("@", rest) => {
            rest.trim().split(';').next().map(|library| (library, format!("{library}.h")))?
        }
        (_, rest) => rest
            .split(['<', '>', '"'])
            .nth(1)?
            .split_once('/')
            .map(|(library, header)| (library, header.into()))?,
    };
    is_name(library).then_some((library, header))
}

/// A new folder, being filled with links.
struct Links<'a> {
    root: &'a Path,
    /// What is in it, and whether that is a folder.
    made: HashMap<PathBuf, bool>,
}

impl<'a> Links<'a> {
    fn new(root: &'a Path) -> Self {
        Self { root, made: HashMap::from([(PathBuf::new(), true)]) }
    }

    /// The first to need a name gets it.
    fn add(&mut self, original: &Path, name: &Path) -> Result<()> {
        if self.folder(name.parent().unwrap_or(name))? && !self.made.contains_key(name) {
            symlink(original, self.root.join(name))?;
            self.made.insert(name.into(), false);
        }
        Ok(())
    }

    /// Makes the folder, and says whether it could.
    fn folder(&mut self, name: &Path) -> Result<bool> {
        if let Some(&is_folder) = self.made.get(name) {
            return Ok(is_folder);
        }
        let has_room = self.folder(name.parent().unwrap_or(Path::new("")))?;
        if has_room {
            fs::create_dir(self.root.join(name))?;
            self.made.insert(name.into(), true);
        }
        Ok(has_room)
    }
}

/// Xcode copies a resource to the top of the bundle, or with a folder that it is in. We cannot tell
/// which, so each is linked under every ending of its path.
fn bundle(program: &Path, resources: &[(PathBuf, PathBuf)]) -> Result<TestBundle> {
    let folder = tempfile::Builder::new().prefix("isakit-").suffix(".xctest").tempdir()?;
    let executable = folder.path().join(EXECUTABLE);
    fs::copy(program, &executable)?;
    let mut links = Links::new(folder.path());
    links.made.insert(EXECUTABLE.into(), false);
    // Of two files of a name, the one that lies less deep gets the top.
    let mut resources: Vec<_> = resources.iter().collect();
    resources.sort_by_key(|(inside, _)| inside.iter().count());
    for (inside, file) in resources {
        for skipped in 0..inside.iter().count() {
            links.add(file, &PathBuf::from_iter(inside.iter().skip(skipped)))?;
        }
    }
    Ok(TestBundle { executable, _folder: folder })
}
