//! Runs the commands in docs/tour.md. `ISAKIT_UPDATE_TOUR=1` rewrites their output and pictures.

use std::os::unix::fs::symlink;
use std::path::Path;
use std::{env, fs};

use regex_lite::{Captures, Regex};

use crate::sandbox::{ISAKIT, Sandbox, checkout};

const TOUR: &str = "docs/tour.md";

fn blocks(language: &str) -> Regex {
    Regex::new(&format!("(?s)```{language}\n(.*?)```")).unwrap()
}

/// Hides addresses and the isa words that hold them, as long numbers and as eight bytes.
fn masked(text: &str) -> String {
    let address =
        "0x0*[1-9a-f][0-9a-f]{10,}|([0-9a-f]{2} ){5}[1-9a-f]([0-9a-f] [0-9a-f]){2}[0-9a-f]";
    Regex::new(address).unwrap().replace_all(text, "ADDRESS").into()
}

/// The block's commands, each followed by what it prints now.
fn replay(sandbox: &Sandbox, block: &str) -> String {
    let folder = Path::new(ISAKIT).parent().unwrap().display();
    let path = format!("{folder}:{}", env::var("PATH").unwrap());
    let run = |command: &str| {
        let mut shell = sandbox.command("sh", &["-c", &format!("exec 2>&1; {command}")]);
        let output = shell.env("PATH", &path).output().unwrap();
        format!("$ {command}\n{}", String::from_utf8_lossy(&output.stdout))
    };
    block.lines().filter_map(|line| line.strip_prefix("$ ")).map(run).collect()
}

#[test]
fn the_output_and_pictures_are_true() {
    let is_updating = env::var_os("ISAKIT_UPDATE_TOUR").is_some();
    let sandbox = Sandbox::new(&[]);
    symlink(checkout("examples"), sandbox.path("examples")).unwrap();
    fs::create_dir_all(sandbox.path("docs/pictures")).unwrap();

    let tour = fs::read_to_string(checkout(TOUR)).unwrap();
    let updated = blocks("console").replace_all(&tour, |block: &Captures| {
        let (old, new) = (&block[1], replay(&sandbox, &block[1]));
        let is_true = masked(old) == masked(&new);
        assert!(is_true || is_updating, "the tour says:\n{old}\nbut now it is:\n{new}");
        format!("```console\n{}```", if is_true { old } else { &new })
    });
    if is_updating {
        fs::write(checkout(TOUR), &*updated).unwrap();
    }

    for picture in Regex::new(r"\]\((pictures/[^)]+)\)").unwrap().captures_iter(&tour) {
        let name = format!("docs/{}", &picture[1]);
        if is_updating {
            fs::write(checkout(&name), sandbox.read(&name)).unwrap();
        }
        assert!(
            fs::read_to_string(checkout(&name)).unwrap() == sandbox.read(&name),
            "{name} is stale"
        );
    }
}

#[test]
fn the_code_is_from_the_examples() {
    let files = fs::read_dir(checkout("examples")).unwrap().map(|entry| entry.unwrap().path());
    let examples: String = files.filter_map(|path| fs::read_to_string(path).ok()).collect();
    let tour = fs::read_to_string(checkout(TOUR)).unwrap();
    for block in blocks("objc").captures_iter(&tour) {
        block[1].lines().for_each(|line| assert!(examples.contains(line.trim()), "{line}"));
    }
}
