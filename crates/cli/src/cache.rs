use std::process::ExitCode;

use anyhow::Result;

/// Show the cache's folder and size, or clear it
#[derive(clap::Args)]
pub struct Cache {
    #[command(subcommand)]
    action: Option<Action>,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Empty the cache. Nothing that you have built needs it
    Clear,
}

impl Cache {
    pub fn execute(self) -> Result<ExitCode> {
        let cache = toolchain::Cache::open()?;
        if let Some(Action::Clear) = self.action {
            cache.clear()?;
        }
        let [size, limit] = [cache.size(), cache.limit].map(|bytes| bytes.div_ceil(1 << 20));
        println!("{}: {size} MB of at most {limit} MB", cache.folder.display());
        Ok(ExitCode::SUCCESS)
    }
}
