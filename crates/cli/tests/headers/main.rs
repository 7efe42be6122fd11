//! Holds the headers against the library, both ways, and keeps docs/api.md true to them.

mod declared;
mod inventory;

use std::collections::BTreeSet;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use declared::Declared;
use inventory::Inventory;

static DECLARED: LazyLock<Declared> = LazyLock::new(Declared::read);
static INVENTORY: LazyLock<Inventory> = LazyLock::new(Inventory::take);

fn checkout(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path).canonicalize().unwrap()
}

/// An encoding without its offsets and qualifiers. A block counts as an object, and what a pointer
/// points to is dropped, since Rust often says `void` there.
fn essence(encoding: &str) -> Vec<String> {
    let types = abi::encoding::signature(encoding.as_bytes())
        .unwrap_or_else(|error| panic!("{encoding}: {error}"));
    let essence = |value: &abi::encoding::Type| match value.unqualified() {
        [b'^' | b'*' | b'[', ..] => "^".into(),
        [b'@', ..] => "@".into(),
        other => String::from_utf8_lossy(other).into(),
    };
    types.iter().map(essence).collect()
}

#[track_caller]
fn assert_none(problems: impl IntoIterator<Item = String>) {
    let problems: BTreeSet<_> = problems.into_iter().collect();
    assert!(problems.is_empty(), "\n{}\n", Vec::from_iter(problems).join("\n"));
}

#[test]
fn each_declared_method_exists_with_its_types() {
    let methods = DECLARED
        .classes
        .iter()
        .flat_map(|(name, class)| class.methods.iter().map(move |method| (name, method)));
    assert_none(methods.filter_map(|(class, (selector, declared))| {
        let found = INVENTORY.encodings(class, selector);
        match found.iter().find(|found| essence(found) != essence(declared)) {
            Some(found) => {
                Some(format!("{class} {selector} is declared as {declared}, but is {found}"))
            }
            None => {
                found.is_empty().then(|| format!("{class} {selector} is declared, but missing"))
            }
        }
    }));
}

#[test]
fn each_declared_class_has_its_superclass_and_protocols() {
    let mut problems = Vec::new();
    for (name, class) in &DECLARED.classes {
        let lineage = INVENTORY.lineage(name);
        if lineage.is_empty()
            || class
                .superclass
                .as_ref()
                .is_some_and(|superclass| !lineage.contains(&superclass.as_str()))
        {
            problems.push(format!(
                "{name} is missing, or does not descend from {:?}",
                class.superclass
            ));
        }
        let lacks = |protocol: &&String| {
            !lineage.iter().any(|class| {
                INVENTORY.adoptions.contains(&(class.to_string(), protocol.to_string()))
            })
        };
        problems.extend(
            class
                .protocols
                .iter()
                .filter(lacks)
                .map(|protocol| format!("{name} does not adopt {protocol}")),
        );
    }
    assert_none(problems);
}

#[test]
fn each_declared_function_and_constant_is_exported() {
    assert_none(
        DECLARED
            .symbols
            .difference(&INVENTORY.symbols)
            .map(|name| format!("{name} is declared, but missing")),
    );
}

#[test]
fn all_that_the_library_offers_is_declared() {
    let is_private = |name: &str| name.trim_start_matches(['+', '-']).starts_with(['_', '.']);
    let selectors: BTreeSet<_> = DECLARED.selectors.iter().map(|selector| &selector[1..]).collect();
    let methods =
        INVENTORY.methods.keys().filter(|(class, _)| DECLARED.classes.contains_key(class));
    let methods = methods
        .filter(|(_, selector)| !is_private(selector) && !selectors.contains(&selector[1..]));
    let is_foundation = |name: &&String| {
        ["NS", "CF", "kCF", "CG", "XCT", "dispatch_"].iter().any(|prefix| name.starts_with(prefix))
    };
    let symbols = INVENTORY.symbols.difference(&DECLARED.symbols).filter(is_foundation).cloned();
    assert_none(
        methods
            .map(|(class, selector)| format!("{class} {selector}"))
            .chain(symbols)
            .map(|name| name + " is not declared"),
    );
}

/// `UPDATE_DOCS=1` rewrites the page.
#[test]
fn the_list_in_the_manual_is_current() {
    let mut page = "# What the headers declare\n\nThis page is generated from `include/`. All of it works; \
                    anything else fails to compile.\n[foundation.md](foundation.md) has what is missing, and the differences from a Mac.\n"
        .to_owned();
    let code = |names: &mut dyn Iterator<Item = &String>| {
        names.map(|name| format!("`{name}`")).collect::<Vec<_>>().join(" ")
    };
    page += "\n## Classes\n";
    for (name, class) in &DECLARED.classes {
        let parents =
            class.superclass.iter().chain(&class.protocols).cloned().collect::<Vec<_>>().join(", ");
        write!(
            page,
            "\n<details><summary><b>{name}</b> ({parents})</summary>\n\n{}\n</details>\n",
            code(&mut class.methods.keys())
        )
        .unwrap();
    }
    page += "\n## Functions and constants\n";
    for (header, names) in &DECLARED.symbols_by_header {
        let mut public = names.iter().filter(|name| !name.starts_with("_XCT"));
        write!(
            page,
            "\n<details><summary>{header}</summary>\n\n{}\n</details>\n",
            code(&mut public)
        )
        .unwrap();
    }
    let file = checkout("docs").join("api.md");
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(&file, &page).unwrap();
    }
    assert!(
        std::fs::read_to_string(file).unwrap() == page,
        "docs/api.md is stale: run this test with UPDATE_DOCS=1"
    );
}
