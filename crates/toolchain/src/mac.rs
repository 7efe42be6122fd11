//! A Mac's command line, said in the terms of clang and the linkers on Linux.

use std::ffi::OsString;
use std::path::{self, Path, PathBuf};

use anyhow::{Result, bail, ensure};

use crate::{Sdk, flags};

/// Flags that mean nothing here, or that ask for what every link has.
const IGNORED: &str = "-bundle_loader -compatibility_version -current_version -undefined \
    -flat_namespace -headerpad_max_install_names -search_paths_first -fobjc-link-runtime \
    -lobjc -lFoundation -lSystem -lBlocksRuntime -ldispatch";

/// The options of Apple's linker whose value is the next option.
const LINKER_WITH_VALUE: &str = "-bundle_loader -compatibility_version -current_version \
    -force_load -framework -install_name -rpath -undefined -weak_framework";

const LINKER_WITHOUT_VALUE: &str = "-ObjC -all_load -dead_strip -flat_namespace \
    -headerpad_max_install_names -search_paths_first";

fn is_in(list: &str, flag: &str) -> bool {
    list.split(' ').any(|known| known == flag)
}

pub(crate) fn translate(arguments: &[OsString], sdk: &Sdk) -> Result<Vec<OsString>> {
    let arguments = lift_linker_options(arguments);
    let loads_all = arguments.iter().any(|flag| flag == "-ObjC" || flag == "-all_load");
    let has_run_path = flags::has(&arguments, &["-rpath"]);
    let mut translated = Vec::new();
    for group in flags::groups(&arguments) {
        let flag = group[0].to_string_lossy();
        let value = group.get(1).map(|value| value.to_string_lossy());
        match (&*flag, value.as_deref()) {
            ("-framework" | "-weak_framework", Some(name)) => check_framework(name, sdk)?,
            ("-arch", Some(name)) => check_architecture(name)?,
            ("-dynamiclib" | "-bundle", _) => translated.push("-shared".into()),
            ("-dead_strip", _) => translated.push("-Wl,--gc-sections".into()),
            ("-install_name", Some(name)) => {
                translated.extend(for_linker("-soname", name.trim_start_matches("@rpath/")));
            }
            ("-rpath", Some(path)) => translated.extend(for_linker("-rpath", path)),
            ("-force_load", Some(_)) => translated.extend(whole_archive(&group[1..])),
            ("-isysroot", Some(path)) if path.is_empty() || path.contains(".sdk") => {}
            ("-ObjC" | "-all_load", _) => {}
            _ if is_in(IGNORED, &flag) || is_version_minimum(&flag) => {}
            _ => match find_library(group, &arguments) {
                Some((path, Kind::Static)) if loads_all => {
                    translated.extend(whole_archive(&[path.into()]));
                }
                // As on a Mac, a library with no install name is then loaded from where it lies.
                Some((path, Kind::Shared)) if !has_run_path => {
                    // Not as an input, to which an earlier `-x` would apply.
                    translated.extend(["-Xlinker".into(), path::absolute(path)?.into()]);
                }
                Some((path, Kind::Shared)) if flag.starts_with("-l") => {
                    let name = path.file_name().unwrap_or_default();
                    translated.push(OsString::from_iter(["-l:".as_ref(), name]));
                }
                _ => translated.extend_from_slice(group),
            },
        }
    }
    Ok(translated)
}

/// Takes Apple's options out of `-Wl,` and `-Xlinker`, so that each has one spelling.
fn lift_linker_options(arguments: &[OsString]) -> Vec<OsString> {
    let mut lifted = Vec::new();
    let mut is_value = false;
    for group in flags::groups(arguments) {
        let options = match (group[0].to_str(), group.get(1).and_then(|value| value.to_str())) {
            (Some("-Xlinker"), Some(option)) => vec![option],
            (Some(flag), _) if flag.starts_with("-Wl,") => flag.split(',').skip(1).collect(),
            _ => {
                lifted.extend_from_slice(group);
                continue;
            }
        };
        for option in options {
            let takes_value = !is_value && is_in(LINKER_WITH_VALUE, option);
            if !(is_value || takes_value || is_in(LINKER_WITHOUT_VALUE, option)) {
                lifted.push("-Xlinker".into());
            }
            lifted.push(option.into());
            is_value = takes_value;
        }
    }
    lifted
}

fn for_linker(option: &str, path: &str) -> [OsString; 4] {
    let path = path.replace("@loader_path", "$ORIGIN").replace("@executable_path", "$ORIGIN");
    ["-Xlinker", option, "-Xlinker", &path].map(OsString::from)
}

/// No symbol draws in a member that holds only categories, so `-ObjC` loads them all.
fn whole_archive(archive: &[OsString]) -> Vec<OsString> {
    [&["-Wl,--whole-archive".into()], archive, &["-Wl,--no-whole-archive".into()]].concat()
}

enum Kind {
    Shared,
    Static,
}

/// The library that `group` names, as a path or through `-l` and the folders of `-L`. What `-l`
/// finds as a `.so` comes from no Mac build, and is left to the linker.
fn find_library(group: &[OsString], arguments: &[OsString]) -> Option<(PathBuf, Kind)> {
    let path = match flags::value(group, "-l") {
        None if flags::starts_with(&group[0], "-") => return None,
        None => PathBuf::from(&group[0]),
        Some(name) => {
            let files = [".so", ".dylib", ".a"]
                .map(|end| OsString::from_iter(["lib".as_ref(), name, end.as_ref()]));
            flags::groups(arguments)
                .filter_map(|group| flags::value(group, "-L"))
                .flat_map(|folder| files.iter().map(move |file| Path::new(folder).join(file)))
                .find(|path| path.exists())
                .filter(|path| !path.ends_with(&files[0]))?
        }
    };
    match path.extension()?.to_str()? {
        "a" => Some((path, Kind::Static)),
        "so" | "dylib" => Some((path, Kind::Shared)),
        _ => None,
    }
}

fn is_version_minimum(flag: &str) -> bool {
    flag.starts_with("-m") && flag.contains("-version-min=")
}

/// A framework is ours if the SDK has its umbrella header.
fn check_framework(name: &str, sdk: &Sdk) -> Result<()> {
    let framework = |folder: PathBuf| {
        let name = folder.file_name()?.to_str()?;
        let is_umbrella = name.starts_with(char::is_uppercase);
        (is_umbrella && folder.join(format!("{name}.h")).exists()).then(|| name.to_owned())
    };
    let mut known: Vec<_> =
        sdk.headers.read_dir()?.flatten().filter_map(|entry| framework(entry.path())).collect();
    if !known.iter().any(|known| known == name) {
        known.sort();
        bail!("there is no framework {name} here; the frameworks are {}", known.join(", "));
    }
    Ok(())
}

fn check_architecture(name: &str) -> Result<()> {
    let host = std::env::consts::ARCH.replace("aarch64", "arm64");
    ensure!(name == host, "cannot build for -arch {name} on {host}; only rewriting takes another");
    Ok(())
}
