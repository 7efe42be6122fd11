//! What we need to know of clang's command line.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;
use std::process::Command;

use crate::Language;

/// The flags whose value is the next argument.
const WITH_VALUE: &str = "-D -F -I -L -MF -MJ -MQ -MT -T -U -Xassembler -Xclang -Xlinker \
    -Xpreprocessor -arch -bundle_loader -compatibility_version -current_version -e -force_load \
    -framework -idirafter -iframework -imacros -include -include-pch -install_name -iquote \
    -isysroot -isystem -l -mllvm -o -rpath -target -u -undefined -weak_framework -x -z --param \
    --sysroot";

const FOR_LINKER: [&str; 7] = ["-l", "-L", "-Wl,", "-Xlinker", "-fuse-ld=", "--ld-path=", "-rpath"];
const SEARCH: [&str; 4] = ["-I", "-iquote", "-isystem", "-idirafter"];

/// How many of the arguments after `flag` belong to it.
pub fn value_count(flag: &str) -> usize {
    WITH_VALUE.split(' ').any(|known| known == flag).into()
}

/// Splits a command line into files, and flags with their values.
pub(crate) fn groups(mut arguments: &[OsString]) -> impl Iterator<Item = &[OsString]> {
    std::iter::from_fn(move || {
        let length = 1 + value_count(&arguments.first()?.to_string_lossy());
        arguments.split_off(..length.min(arguments.len()))
    })
}

pub(crate) fn starts_with(argument: &OsStr, prefix: &str) -> bool {
    argument.as_bytes().starts_with(prefix.as_bytes())
}

/// Whether any flag starts with one of the prefixes.
pub(crate) fn has(arguments: &[OsString], prefixes: &[&str]) -> bool {
    groups(arguments).any(|group| prefixes.iter().any(|prefix| starts_with(&group[0], prefix)))
}

/// The value of `flag`, whether joined to it or not.
pub(crate) fn value<'a>(group: &'a [OsString], flag: &str) -> Option<&'a OsStr> {
    match group[0].as_bytes().strip_prefix(flag.as_bytes())? {
        [] => group.get(1).map(OsString::as_os_str),
        joined => Some(OsStr::from_bytes(joined)),
    }
}

/// Leaves out the linker's flags, and a standard that is meant for the project's other language.
pub(crate) fn for_compiler(
    arguments: &[OsString],
    language: Language,
) -> impl Iterator<Item = &OsString> {
    let fits =
        move |standard: &OsStr| standard.to_string_lossy().contains("++") == language.is_cxx();
    groups(arguments)
        .filter(move |group| !has(group, &FOR_LINKER) && value(group, "-std=").is_none_or(fits))
        .flatten()
}

/// The folders that the flags add to the search for headers.
pub(crate) fn search_folders(arguments: &[OsString]) -> Vec<PathBuf> {
    let folder = |group| SEARCH.iter().find_map(|flag| value(group, flag));
    groups(arguments).filter_map(folder).map(PathBuf::from).collect()
}

/// Whether a sanitizer that brings its own `malloc` is on.
pub(crate) fn sanitizes_heap(arguments: &[OsString]) -> bool {
    let lists = groups(arguments).filter_map(|group| value(group, "-fsanitize=")?.to_str());
    lists
        .flat_map(|list| list.split(','))
        .any(|name| ["address", "hwaddress", "leak", "memory", "thread"].contains(&name))
}

/// Adds arguments about which clang stays silent when it has no use for them.
pub(crate) fn add_unchecked(command: &mut Command, add: impl FnOnce(&mut Command)) {
    add(command.arg("--start-no-unused-arguments"));
    command.arg("--end-no-unused-arguments");
}
