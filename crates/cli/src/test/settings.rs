//! isakit.toml, which keeps a project's options for `isakit test`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::Deserialize;

const DEFAULT_FILE: &str = "isakit.toml";

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Settings {
    pub paths: Vec<PathBuf>,
    pub flags: Vec<String>,
    pub exclude: Vec<String>,
    pub no_arc: Vec<String>,
    pub prefix_header: Option<PathBuf>,
    pub timeout: Option<u32>,
}

impl Settings {
    /// Paths in the file are relative to its folder.
    pub fn read(file: Option<&Path>) -> Result<Self> {
        let Some(file) = file.or(Some(Path::new(DEFAULT_FILE)).filter(|file| file.exists())) else {
            return Ok(Self::default());
        };
        let cannot_read = || format!("cannot read {}", file.display());
        let text = std::fs::read_to_string(file).with_context(cannot_read)?;
        let mut settings: Self = toml::from_str(&text).with_context(cannot_read)?;
        for path in settings.paths.iter_mut().chain(&mut settings.prefix_header) {
            *path = file.with_file_name("").join(&path);
        }
        Ok(settings)
    }
}
