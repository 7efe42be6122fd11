//! How a project compiles all its sources that have one language and the same flags.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::Result;

use crate::cache::Key;
use crate::compile::Compiled;
use crate::imports::{self, Imports};
use crate::search::Search;
use crate::{Language, Project, Source, Toolchain, flags, mac};

pub(crate) struct Recipe {
    pub language: Language,
    /// All of clang's, but for those of `module_flags`, the action and the file.
    pub arguments: Vec<OsString>,
    pub key: Key,
    /// Where the user's headers are.
    pub search: Search,
    /// The precompiled header, once a source has asked for it.
    pub prefix: OnceLock<Option<Compiled>>,
    /// The headers that `-include` names.
    included: Vec<PathBuf>,
    /// Whether the flags leave room for a precompiled header.
    allows_prefix: bool,
    imports: Imports,
}

impl Recipe {
    pub fn new(toolchain: &Toolchain, project: &Project, source: &Source) -> Result<Self> {
        let language = source.language;
        let mut command = toolchain.compiler();
        command.arg("-fPIE").args(language.is_objc().then_some("-fobjc-arc"));
        for folder in &project.header_folders {
            command.arg("-iquote").arg(folder);
        }
        let given = mac::translate(&[&project.flags[..], &source.flags].concat(), &toolchain.sdk)?;
        command.arg("-Qunused-arguments").args(flags::for_compiler(&given, language));

        let arguments: Vec<OsString> = command.get_args().map(Into::into).collect();
        let mut folders = flags::search_folders(&arguments);
        folders.retain(|folder| *folder != toolchain.sdk.headers);
        let included = flags::groups(&given).filter_map(|group| flags::value(group, "-include"));
        let included: Vec<PathBuf> = included.map(Into::into).collect();
        Ok(Self {
            language,
            key: toolchain.key(&command)?,
            search: Search::new(folders),
            prefix: OnceLock::new(),
            allows_prefix: language.is_objc()
                && !flags::has(&given, &["-include-pch", "-imacros", "-fmodules", "-x"])
                && !included.iter().any(|header| pushes_state(header)),
            included,
            imports: Imports::default(),
            arguments,
        })
    }

    /// Xcode turns modules on for everything, but they are slower than a precompiled header.
    pub fn module_flags(&self, source: &Path) -> &'static [&'static str] {
        let roots = self.included.iter().map(PathBuf::as_path).chain([source]);
        match self.language.is_objc() && self.imports.use_modules(roots, &self.search) {
            false => &[],
            true if self.language.is_cxx() => &["-fmodules", "-fcxx-modules"],
            true => &["-fmodules"],
        }
    }

    pub fn has_own_prefix(&self) -> bool {
        !self.included.is_empty()
    }

    pub fn can_precompile(&self, source: &Path) -> bool {
        self.allows_prefix
            && self.module_flags(source).is_empty()
            && (self.has_own_prefix() || imports::starts_with_foundation(source, &self.search))
    }
}

/// clang forgets these two pragmas at the end of a precompiled header.
fn pushes_state(header: &Path) -> bool {
    let text = fs::read(header).unwrap_or_default();
    let text = String::from_utf8_lossy(&text);
    text.contains("push_macro") || text.contains("visibility push")
}
