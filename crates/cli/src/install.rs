use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::CommandFactory;
use clap_complete::Shell;

use crate::{Command, completions, sdk};

const COMPLETIONS: [(Shell, &str); 3] = [
    (Shell::Bash, "bash-completion/completions/isakit"),
    (Shell::Zsh, "zsh/site-functions/_isakit"),
    (Shell::Fish, "fish/vendor_completions.d/isakit.fish"),
];

/// Install the headers and libraries for plain clang, with the manual and shell completions
#[derive(clap::Args)]
pub struct Install {
    /// The folder that gets include, lib and share, such as ~/.local
    #[arg(long, value_name = "DIR")]
    prefix: PathBuf,
}

impl Install {
    pub fn execute(self) -> Result<ExitCode> {
        let prefix = self.prefix.display();
        sdk::bundle()
            .install(&self.prefix)
            .and_then(|()| install_help(&self.prefix.join("share")))
            .with_context(|| format!("cannot install in {prefix}"))?;
        println!("Installed in {prefix}. `pkg-config --cflags --libs isakit` gives clang's flags.");
        Ok(ExitCode::SUCCESS)
    }
}

fn install_help(share: &Path) -> Result<()> {
    let manual = share.join("man/man1");
    fs::create_dir_all(&manual)?;
    clap_mangen::generate_to(Command::command(), manual)?;
    for (shell, name) in COMPLETIONS {
        let path = share.join(name);
        fs::create_dir_all(path.with_file_name(""))?;
        fs::write(path, completions::script(shell))?;
    }
    Ok(())
}
