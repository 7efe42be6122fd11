//! Laying the SDK down under a prefix, for plain clang. Nothing in it names the prefix, so it can
//! be moved or packaged.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::{Bundle, CODE_FLAGS, OBJC_FLAGS, Sdk};

/// Linking by any of these names registers the image too. They lie in a folder of our own, where
/// only those who ask for it look, so that `-lobjc` stays GCC's for everyone else.
const LINK_NAMES: [&str; 3] = ["libisakit.so", "libobjc.so", "libFoundation.so"];
const LINK_SCRIPT: &str = "INPUT(image.o ../libisakit.so.0)\n";

const TEMPLATES: [(&str, &str); 4] = [
    ("pkgconfig/isakit.pc", include_str!("../install/isakit.pc")),
    ("pkgconfig/isakit-static.pc", include_str!("../install/isakit-static.pc")),
    ("cmake/isakit/isakitConfig.cmake", include_str!("../install/isakitConfig.cmake")),
    (
        "cmake/isakit/isakitConfigVersion.cmake",
        include_str!("../install/isakitConfigVersion.cmake"),
    ),
];

impl Bundle {
    pub fn install(&self, prefix: &Path) -> Result<()> {
        let lib = prefix.join("lib");
        let sdk = Sdk { headers: prefix.join("include/isakit"), libraries: lib.join("isakit") };
        for (archive, folder) in [(&self.headers, &sdk.headers), (&self.libraries, &sdk.libraries)]
        {
            // What an earlier version left would declare things that this one lacks.
            if folder.exists() {
                fs::remove_dir_all(folder)?;
            }
            archive.unpack_into(folder)?;
        }
        // Renaming leaves the old library to the programs that are running on it.
        let shared = sdk.shared_library();
        fs::rename(&shared, lib.join(shared.strip_prefix(&sdk.libraries)?))?;
        archive(&sdk.runtime_object(), &sdk.libraries.join("libisakit.a"))?;
        for name in LINK_NAMES {
            fs::write(sdk.libraries.join(name), LINK_SCRIPT)?;
        }

        let flags = [&OBJC_FLAGS[..], &CODE_FLAGS].concat().join(" ");
        for (name, template) in TEMPLATES {
            let path = lib.join(name);
            fs::create_dir_all(path.with_file_name(""))?;
            let text = template.replace("@VERSION@", env!("CARGO_PKG_VERSION"));
            fs::write(path, text.replace("@FLAGS@", &flags))?;
        }
        Ok(())
    }
}

/// Replaces the object with a static library of it.
fn archive(object: &Path, library: &Path) -> Result<()> {
    let status = Command::new("ar").arg("rcsD").arg(library).arg(object).status();
    ensure!(status.context("cannot run ar; install binutils")?.success(), "ar failed");
    Ok(fs::remove_file(object)?)
}
