//! The programs that `trace`, `leaks` and `debug` are tried on, and how their output is checked.

use regex_lite::Regex;

use crate::sandbox::Sandbox;

pub fn sandbox() -> Sandbox {
    Sandbox::new(&[
        ("story.m", include_str!("story.m")),
        ("threads.m", include_str!("threads.m")),
        ("cycles.m", include_str!("cycles.m")),
        ("manual.m", include_str!("manual.m")),
        ("zoo/Animal.h", include_str!("zoo/Animal.h")),
        ("zoo/Animal.m", include_str!("zoo/Animal.m")),
        ("zoo/main.m", include_str!("zoo/main.m")),
    ])
}

/// With `0x…` for each address.
pub fn without_addresses(text: &str) -> String {
    Regex::new("0x[0-9a-f]{9,}").unwrap().replace_all(text, "0x…").into()
}

/// Each of the parts is in the text, in this order, whatever the addresses and the runs of spaces.
#[track_caller]
pub fn assert_in_order(text: &str, parts: &[&str]) {
    let plain = Regex::new(" +").unwrap().replace_all(&without_addresses(text), " ").into_owned();
    parts.iter().fold(&*plain, |rest, part| {
        rest.split_once(part).unwrap_or_else(|| panic!("no {part:?} where expected in:\n{text}")).1
    });
}
