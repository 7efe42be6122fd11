//! What the library holds, as a running program sees it.

use std::collections::{BTreeMap, BTreeSet};
use std::process::Command;

use crate::checkout;

#[derive(Default)]
pub struct Inventory {
    superclasses: BTreeMap<String, String>,
    /// Encodings by class and selector, which starts with its `+` or `-`.
    pub methods: BTreeMap<(String, String), String>,
    pub adoptions: BTreeSet<(String, String)>,
    /// What a program can link: the library's exports, and the C library's.
    pub symbols: BTreeSet<String>,
}

fn output_of(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

impl Inventory {
    pub fn take() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let program = folder.path().join("inventory");
        let mut isakit = Command::new(env!("CARGO_BIN_EXE_isakit"));
        isakit.env("ISAKIT_CACHE", concat!(env!("CARGO_TARGET_TMPDIR"), "/cache"));
        output_of(
            isakit.arg("build").arg(checkout("tests/headers/inventory.m")).arg("-o").arg(&program),
        );

        let mut inventory = Self::default();
        for line in output_of(&mut Command::new(&program)).lines() {
            match line.split('\t').map(String::from).collect::<Vec<_>>().as_slice() {
                [kind, class, superclass] if kind == "class" => {
                    _ = inventory.superclasses.insert(class.clone(), superclass.clone())
                }
                [_, class, protocol] => {
                    _ = inventory.adoptions.insert((class.clone(), protocol.clone()))
                }
                [_, class, selector, encoding] => {
                    _ = inventory
                        .methods
                        .insert((class.clone(), selector.clone()), encoding.clone())
                }
                _ => panic!("cannot read {line:?}"),
            }
        }
        let libc = output_of(Command::new("cc").arg("-print-file-name=libc.so.6"));
        let symbols = output_of(
            Command::new("nm")
                .args(["--dynamic", "--defined-only", "--just-symbols", libc.trim()])
                .arg(&program),
        );
        inventory.symbols = symbols
            .lines()
            .map(|symbol| symbol.split('@').next().unwrap_or(symbol).into())
            .collect();
        inventory
    }

    /// The class and its superclasses, or nothing if there is no such class.
    pub fn lineage<'a>(&'a self, class: &'a str) -> Vec<&'a str> {
        let lineage = std::iter::successors(Some(class), |class| {
            self.superclasses.get(*class).map(String::as_str)
        });
        lineage.take_while(|class| self.superclasses.contains_key(*class)).collect()
    }

    /// The encodings of the methods that answer for this class: its own or an inherited one, and
    /// those of its subclasses, which in a cluster may be the only ones.
    pub fn encodings(&self, class: &str, selector: &str) -> Vec<&String> {
        let find = |class: &str, selector: &str| self.methods.get(&(class.into(), selector.into()));
        let lineage = self.lineage(class);
        let of_root = || find(lineage.last()?, &selector.replacen('+', "-", 1));
        let inherited = lineage.iter().find_map(|class| find(class, selector)).or_else(of_root);
        let is_concrete = |other: &&String| {
            !crate::DECLARED.classes.contains_key(*other) && self.lineage(other).contains(&class)
        };
        let concrete = self.superclasses.keys().filter(|_| class != "NSObject").filter(is_concrete);
        inherited.into_iter().chain(concrete.filter_map(|other| find(other, selector))).collect()
    }
}
