//! `compile_commands.json`, which tells an editor how each file is compiled.

use std::{env, fs, iter, path};

use anyhow::{Context, Result};
use serde_json::json;
use walkdir::WalkDir;

use crate::{Build, Project, Source, Toolchain};

impl Toolchain {
    /// The file outlives the cache, so it names a copy of the headers that lies beside it.
    pub(crate) fn write_database(&self, project: &Project, build: &Build) -> Result<()> {
        let Some(database) = &project.database else { return Ok(()) };
        let folder = path::absolute(database.with_file_name(".isakit"))?;
        let headers = folder.join("include");
        let directory = env::current_dir()?;
        let describe = |source: &Source| {
            let mut command = build.compiler_for(source)?;
            command.arg("-c").arg(&source.path);
            let arguments = iter::once(command.get_program()).chain(command.get_args());
            let arguments = arguments
                .map(|word| if word == self.sdk.headers { headers.as_os_str() } else { word })
                .map(|word| word.to_string_lossy());
            Ok(json!({
                "directory": directory.to_string_lossy(),
                "file": source.path.to_string_lossy(),
                "arguments": Vec::from_iter(arguments),
            }))
        };
        let commands = project.sources.iter().map(describe).collect::<Result<Vec<_>>>()?;

        let write = || -> Result<()> {
            for entry in WalkDir::new(&self.sdk.headers) {
                let original = entry?.into_path();
                let copy = headers.join(original.strip_prefix(&self.sdk.headers)?);
                if original.is_dir() {
                    fs::create_dir_all(copy)?;
                } else if fs::read(&copy).ok() != Some(fs::read(&original)?) {
                    fs::copy(original, copy)?;
                }
            }
            fs::write(folder.join(".gitignore"), "*\n")?;
            Ok(fs::write(database, serde_json::to_string_pretty(&commands)? + "\n")?)
        };
        write().with_context(|| format!("cannot write {}", database.display()))
    }
}
