//! What runs inside a program for `isakit trace`, `isakit leaks`, zombies and debuggers.
//!
//! The first three are observers of the runtime. The command asks for one in `ISAKIT_OBSERVE`, whose
//! words are the tool, `colour` or `plain`, and any names of classes.

mod debugger;
mod leaks;
mod memory;
mod output;
mod source;
mod trace;
mod zombies;

use std::env;

use bytemap::Ink;
use runtime::class::state;
use runtime::{Class, observer, registry};

const REQUEST: &str = "ISAKIT_OBSERVE";

/// Called at start-up, before any class is used.
pub fn install() {
    // SAFETY: `getauxval` has no preconditions.
    if unsafe { libc::getauxval(libc::AT_SECURE) } != 0 {
        return;
    }
    let wants_zombies = zombies::read_environment();
    let request = env::var(REQUEST).unwrap_or_default();
    let mut words = request.split_ascii_whitespace();
    match (words.next(), words.next()) {
        (Some(tool @ ("trace" | "leaks")), Some(ink)) => {
            // SAFETY: no other thread has started. The program's children are not to be observed.
            unsafe { env::remove_var(REQUEST) };
            output::open(ink == "colour");
            observer::install(if tool == "trace" { trace::start(words) } else { leaks::start() });
        }
        _ if wants_zombies => observer::install(&zombies::Zombies),
        _ => {}
    }
}

fn is_users(class: Class) -> bool {
    !class.realized().has(state::BUILTIN)
}

/// Whether the class, or one above it, has one of these names.
fn descends_from(class: Class, names: &[impl AsRef<str>]) -> bool {
    let is_named = |class: Class| names.iter().any(|name| name.as_ref() == class.name().to_str());
    class.lineage().any(is_named)
}

fn is_block(class: Class) -> bool {
    class.lineage().any(|class| Some(class) == runtime::load::builtins().heap_block.superclass())
}

fn unknown_class(name: &str) -> String {
    let classes = registry::lock().classes();
    let users = classes.into_iter().filter(|&class| is_users(class));
    let mut known: Vec<_> = users.map(|class| class.to_string()).collect();
    known.sort();
    known.push("the library's, such as NSObject".into());
    Ink::Plain
        .paint(&format!("there is no class {name}. The classes are {}", known.join(", ")), false)
}

/// `1 byte`, `2 bytes`.
fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
