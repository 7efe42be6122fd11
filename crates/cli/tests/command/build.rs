use crate::sandbox::{Outcome, Sandbox, program};

#[test]
fn a_failed_build_loses_nothing() {
    let sandbox = Sandbox::new(&[("good.m", &program("")), ("bad.m", "oops"), ("out", "kept")]);
    sandbox.isakit(&["build", "bad.m", "-o", "out"]).fails_with(&["bad.m:1"]);
    sandbox.isakit(&["build", "good.m", "-o", "good.m"]).fails_with(&["name of a source file"]);
    sandbox.isakit(&["build", "good.m", "-o", "none/out"]).fails_with(&["cannot write none/out"]);
    assert_eq!([sandbox.read("out"), sandbox.read("good.m")], ["kept".into(), program("")]);
    assert_eq!(sandbox.path("").read_dir().unwrap().count(), 3);
}

#[test]
fn a_sanitizer_keeps_its_own_malloc() {
    let source = program("char *volatile p = malloc(1); free(p); return *p;");
    let sandbox = Sandbox::new(&[("main.m", &source)]);
    sandbox.isakit(&["build", "-fsanitize=undefined,address", "main.m", "-o", "main"]).succeeds();
    let mut main = sandbox.command("./main", &[]);
    main.env("ASAN_OPTIONS", "symbolize=0").fails_with(&["heap-use-after-free"]);
}
