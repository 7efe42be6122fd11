use std::fs::{self, File};
use std::time::{Duration, SystemTime};

use crate::sandbox::{Outcome, Sandbox, program};

#[test]
fn clearing_removes_only_what_is_ours() {
    let files = [("main.c", &*program("")), ("cache/my-notes/today", "mine")];
    let sandbox = Sandbox::new(&files).with_own_cache();
    sandbox.isakit(&["run", "main.c"]).succeeds();
    assert!(!sandbox.isakit(&["cache"]).succeeds().contains(": 0 MB"));
    assert!(sandbox.isakit(&["cache", "clear"]).succeeds().contains(": 0 MB"));
    assert_eq!(sandbox.read("cache/my-notes/today"), "mine");
    sandbox.isakit(&["run", "main.c"]).succeeds();
}

#[test]
fn entries_long_unused_are_evicted_past_the_bound() {
    let sandbox =
        Sandbox::new(&[("old.c", &program("")), ("new.c", &program(""))]).with_own_cache();
    let entries =
        || fs::read_dir(sandbox.path("cache")).unwrap().map(|entry| entry.unwrap().path());
    let holds = |name: &str| entries().any(|entry| entry.join("bin").join(name).exists());
    let run_a_day_later = |name: &str, megabytes: &str| {
        let yesterday = SystemTime::now() - Duration::from_secs(24 * 3600);
        entries().for_each(|entry| File::open(entry).unwrap().set_modified(yesterday).unwrap());
        sandbox.isakit(&["run", name]).env("ISAKIT_CACHE_MB", megabytes).succeeds();
    };
    sandbox.isakit(&["run", "old.c"]).succeeds();
    run_a_day_later("new.c", "1000");
    assert!(holds("old"));
    sandbox.write("new.c", &program("return 0;"));
    run_a_day_later("new.c", "0");
    assert!(!holds("old") && holds("new"));
}

#[test]
fn an_unusable_cache_is_named() {
    let sandbox = Sandbox::new(&[("main.c", &program("")), ("cache", "a file")]).with_own_cache();
    sandbox.isakit(&["run", "main.c"]).fails_with(&["cannot write to the cache", "ISAKIT_CACHE"]);
}
