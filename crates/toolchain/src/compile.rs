//! Compiling a project's sources into the cache, in parallel, and only those that changed.

use std::ffi::{OsStr, OsString};
use std::io::{self, IsTerminal, Write};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::time::SystemTime;
use std::{env, fs};

use anyhow::{Context, Result, ensure};

use crate::cache::Key;
use crate::dependencies::{Dependencies, Digests};
use crate::memo::Memo;
use crate::project::folder_of;
use crate::recipe::Recipe;
use crate::search::Search;
use crate::{Language, Project, Source, Toolchain, imports, parallel};

/// The variables through which the environment adds to clang's search for headers and libraries.
const SEARCH_VARIABLES: [&str; 6] = [
    "CPATH",
    "C_INCLUDE_PATH",
    "CPLUS_INCLUDE_PATH",
    "OBJC_INCLUDE_PATH",
    "OBJCPLUS_INCLUDE_PATH",
    "LIBRARY_PATH",
];

/// A file that clang made, in the cache.
#[derive(Clone)]
pub struct Compiled {
    pub path: PathBuf,
    /// Changes whenever the file does.
    pub(crate) version: String,
}

impl Compiled {
    fn at(path: PathBuf) -> Result<Self> {
        let metadata = path.metadata()?;
        Ok(Self { version: format!("{:?} {}", metadata.modified()?, metadata.ino()), path })
    }
}

/// One pass over a project's sources. What they have in common is worked out once, so it does not
/// notice a file that changes after it has looked.
pub struct Build<'a> {
    toolchain: &'a Toolchain,
    project: &'a Project,
    recipes: Memo<(Language, Vec<OsString>), Result<Arc<Recipe>, String>>,
    source_folders: Memo<PathBuf, Arc<Search>>,
    digests: Digests,
}

/// One run of clang, lacking only its output.
struct Job<'a> {
    recipe: &'a Recipe,
    action: Vec<&'a OsStr>,
    input: &'a Path,
    /// Debug information and relative paths depend on the current folder.
    is_local: bool,
    /// The precompiled header that it reads.
    prefix: Option<&'a Compiled>,
}

impl<'a> Build<'a> {
    pub fn new(toolchain: &'a Toolchain, project: &'a Project) -> Self {
        let (recipes, source_folders, digests) = Default::default();
        Self { toolchain, project, recipes, source_folders, digests }
    }

    /// clang with all the flags that `source` is compiled with, but no action and no file.
    pub fn compiler_for(&self, source: &Source) -> Result<Command> {
        let recipe = self.recipe(source)?;
        let mut command = Command::new(&self.toolchain.clang.path);
        command.args(recipe.module_flags(&source.path)).args(&recipe.arguments);
        Ok(command)
    }

    /// Compiles a source unless the cache holds its object, and hands clang's messages to `show`.
    pub fn object(&self, source: &Source, mut show: impl FnMut(&[u8])) -> Result<Compiled> {
        let (recipe, input) = (&*self.recipe(source)?, &source.path);
        // Where that fails, the source's own compile says why.
        let precompile = || self.precompile(recipe, &mut show).ok();
        let prefix = recipe.can_precompile(input).then(|| recipe.prefix.get_or_init(precompile));
        let prefix = prefix.and_then(Option::as_ref);
        let action = vec!["-c".as_ref()];
        self.perform(Job { recipe, action, input, is_local: true, prefix }, "object.o", show)
    }

    /// The same for its preprocessed text. If it starts with Foundation.h, only the line markers of
    /// that are left.
    pub fn text(&self, source: &Source, show: impl FnMut(&[u8])) -> Result<Compiled> {
        let (recipe, input) = (&*self.recipe(source)?, &source.path);
        let header = self.prefix_header(imports::FOUNDATION_IMPORT)?;
        let mut action = vec!["-E".as_ref()];
        if !recipe.has_own_prefix() && recipe.can_precompile(input) {
            action.extend(["-imacros".as_ref(), header.as_os_str()]);
        }
        self.perform(Job { recipe, action, input, is_local: true, prefix: None }, "text.i", show)
    }

    fn recipe(&self, source: &Source) -> Result<Arc<Recipe>> {
        let make = || {
            let recipe = Recipe::new(self.toolchain, self.project, source);
            recipe.map(Arc::new).map_err(|error| format!("{error:#}"))
        };
        self.recipes.get(&(source.language, source.flags.clone()), make).map_err(anyhow::Error::msg)
    }

    fn prefix_header(&self, text: &str) -> Result<PathBuf> {
        let entry = self.toolchain.cache.entry("prefix", Key::default().add(text))?;
        let header = entry.folder.join("prefix.h");
        if !fs::read(&header).is_ok_and(|found| found == text.as_bytes()) {
            fs::write(&header, text)?;
        }
        Ok(header)
    }

    /// Precompiles what the flags include, or else Foundation.h.
    fn precompile(&self, recipe: &Recipe, mut show: impl FnMut(&[u8])) -> Result<Compiled> {
        let is_own = recipe.has_own_prefix();
        let input = &self.prefix_header(if is_own { "" } else { imports::FOUNDATION_IMPORT })?;
        let is_local = is_own || recipe.search.folders.iter().any(|folder| folder.is_relative());
        let is_cxx = recipe.language.is_cxx();
        let kind = if is_cxx { "objective-c++-header" } else { "objective-c-header" };
        let action = ["-Xclang", "-fno-pch-timestamp", "-x", kind].map(OsStr::new).into();
        let mut warnings = Vec::new();
        let job = Job { recipe, action, input, is_local, prefix: None };
        let prefix = self.perform(job, "prefix.pch", |text| warnings.extend_from_slice(text))?;
        if is_own {
            show(&warnings);
        }
        Ok(prefix)
    }

    /// Runs the job unless the cache holds its result.
    fn perform(&self, job: Job, name: &str, show: impl FnMut(&[u8])) -> Result<Compiled> {
        let Job { recipe, action, input, is_local, prefix } = job;
        let cache = &self.toolchain.cache;
        let modules = recipe.module_flags(input);
        let place = if is_local { env::current_dir()? } else { PathBuf::new() };
        let mut key = recipe.key.clone();
        let entry =
            cache.entry("compiled", key.add(place).add_all(modules).add_all(&action).add(input))?;
        let [path, partial, rule, record] =
            [name, "partial", "rule.d", "fingerprint"].map(|name| entry.folder.join(name));

        let folder = folder_of(input);
        let beside = self.source_folders.get(folder, || Arc::new(Search::new(vec![folder.into()])));
        let dependencies = || Dependencies::read(&rule, &cache.folder);
        let fingerprint = |digests: &Digests| {
            let mut key = dependencies()?.fingerprint(digests, [&recipe.search, &beside])?;
            Some(key.add_all(prefix.map(|prefix| &prefix.version)).hex())
        };
        if let Ok(recorded) = fs::read_to_string(&record) {
            if fingerprint(&self.digests) == Some(recorded) {
                return Compiled::at(path);
            }
            fs::remove_file(&record)?;
        }

        let mut command = Command::new(&self.toolchain.clang.path);
        command.args(modules).args(&recipe.arguments).args(action).arg(input);
        if let Some(prefix) = prefix {
            command.arg("-include-pch").arg(&prefix.path);
        }
        command.args(["-MD", "-MT", "out", "-MF"]).arg(&rule).arg("-o").arg(&partial);
        let start = SystemTime::now();
        run(&mut command, show)?;
        fs::rename(&partial, &path)
            .context("clang wrote no object; is a flag such as -E in the way?")?;

        // The contents are read afresh, and the times after them, so that no change can slip in.
        let is_settled = || dependencies().is_some_and(|files| !files.changed_since(start));
        if let Some(fingerprint) = fingerprint(&Digests::default()).filter(|_| is_settled()) {
            fs::write(record, fingerprint)?;
        }
        Compiled::at(path)
    }
}

impl Toolchain {
    /// Compiles every source, even after one fails, so that the user sees all the errors at once.
    pub(crate) fn compile(&self, project: &Project) -> Result<Vec<Compiled>> {
        let build = Build::new(self, project);
        self.write_database(project, &build)?;
        parallel::map(&project.sources, |source, progress| {
            let shown = source.path.display();
            progress.set_message(shown.to_string());
            let show = |text: &[u8]| drop(progress.suspend(|| io::stderr().write_all(text)));
            // A bad flag is no fault of the file's.
            build.recipe(source)?;
            build.object(source, show).with_context(|| format!("cannot compile {shown}"))
        })
        .into_iter()
        .collect()
    }

    /// Names a command, with the clang and the environment that it runs in.
    pub(crate) fn key(&self, command: &Command) -> Result<Key> {
        let clang = self.clang.path.metadata()?;
        let mut key = Key::default();
        key.add(&self.clang.path).add(format!("{:?} {}", clang.modified()?, clang.len()));
        key.add_all(command.get_args());
        key.add_all(SEARCH_VARIABLES.map(|name| env::var_os(name).unwrap_or_default()));
        Ok(key)
    }
}

/// Runs a tool, keeping it off the standard input and output, which are the program's.
pub(crate) fn run(command: &mut Command, mut show: impl FnMut(&[u8])) -> Result<()> {
    if io::stderr().is_terminal() && env::var_os("NO_COLOR").is_none() {
        command.arg("-fcolor-diagnostics");
    }
    let output = command.stdin(Stdio::null()).output().context("cannot run clang")?;
    show(&[output.stdout, output.stderr].concat());
    ensure!(output.status.success(), "see clang's messages above");
    Ok(())
}
