//! Whatever changed is compiled again, and nothing else.

use crate::sandbox::{Outcome, Sandbox, clang, program};

/// Runs the folder `app`, and gives its output and the names of the sources that clang compiled.
fn run(sandbox: &Sandbox, flags: &[&str]) -> (String, String) {
    if !sandbox.path("clang-22").exists() {
        sandbox.write_script("clang-22", &format!("echo \"$@\" >>log; exec {} \"$@\"", clang()));
    }
    sandbox.write("log", "");
    let mut command = sandbox.isakit(&["run", "app"]);
    let output = command.args(flags).env("ISAKIT_CLANG", sandbox.path("clang-22")).succeeds();
    let log = sandbox.read("log");
    let mut compiled: Vec<_> =
        log.split_whitespace().filter_map(|word| word.strip_prefix("app/")).collect();
    compiled.sort_unstable();
    (output, compiled.join(" "))
}

#[track_caller]
fn assert_run(sandbox: &Sandbox, flags: &[&str], output: &str, compiled: &str) {
    assert_eq!(run(sandbox, flags), (output.into(), compiled.into()));
}

fn app() -> Sandbox {
    Sandbox::new(&[
        ("app/main.m", &program(r#"int value(void); printf("%d", value());"#)),
        ("app/value.m", "#import \"value.h\"\nint value(void) { return VALUE; }"),
        ("app/value.h", "#ifndef VALUE\n#define VALUE 1\n#endif"),
    ])
}

#[test]
fn sources_headers_and_flags_are_watched() {
    let sandbox = app();
    assert_run(&sandbox, &[], "1", "main.m value.m");
    assert_run(&sandbox, &[], "1", "");
    assert_eq!(sandbox.read("log"), "");
    assert_run(&sandbox, &["-DVALUE=2"], "2", "main.m value.m");
    assert_run(&sandbox, &["-lpthread"], "1", "");
    sandbox.write("app/value.h", "#ifndef VALUE\n#define VALUE 3\n#endif");
    assert_run(&sandbox, &[], "3", "value.m");
    sandbox.write("app/main.m", &program(r#"int value(void); printf("%d", -value());"#));
    assert_run(&sandbox, &[], "-3", "main.m");
}

#[test]
fn a_new_header_that_hides_another_is_noticed() {
    let sandbox = Sandbox::new(&[
        ("app/main.m", &format!("#import <value.h>\n{}", program(r#"printf("%d", VALUE);"#))),
        ("second/value.h", "#define VALUE 2"),
    ]);
    let flags = ["-Ifirst", "-I", "second"];
    assert_run(&sandbox, &flags, "2", "main.m");
    sandbox.write("first/unrelated.h", "");
    assert_run(&sandbox, &flags, "2", "");
    sandbox.write("first/value.h", "#define VALUE 1");
    assert_run(&sandbox, &flags, "1", "main.m");
}

#[test]
fn the_old_program_never_runs_after_an_error() {
    let sandbox = app();
    sandbox.isakit(&["run", "app"]).succeeds();
    sandbox.write("app/value.h", "#error broken");
    for _ in 0..2 {
        sandbox.isakit(&["run", "app"]).fails_with(&["broken"]);
    }
    std::fs::remove_file(sandbox.path("app/value.m")).unwrap();
    sandbox.isakit(&["run", "app"]).fails_with(&["cannot link"]);
}

#[test]
fn a_file_saved_while_it_compiles_is_compiled_again() {
    let sandbox = app();
    let save = "case \"$*\" in *value.m*) [ -e saved ] || echo '#define VALUE 2' | tee saved >app/value.h; esac";
    sandbox.write_script("clang-22", &format!("{} \"$@\" && {save}", clang()));
    assert_eq!(run(&sandbox, &[]).0, "1");
    assert_eq!(run(&sandbox, &[]).0, "2");
}

#[test]
fn a_changed_library_is_linked_again() {
    let sandbox = Sandbox::new(&[("main.m", &program(r#"extern int n; printf("%d", n);"#))]);
    for n in ["1", "2"] {
        sandbox.write("n.c", &format!("int n = {n};"));
        sandbox.isakit(&["cc", "-c", "n.c"]).succeeds();
        sandbox.command("ar", &["rcs", "libn.a", "n.o"]).succeeds();
        assert_eq!(sandbox.isakit(&["run", "main.m", "n.o"]).succeeds(), n);
        assert_eq!(sandbox.isakit(&["run", "main.m", "-L.", "-ln"]).succeeds(), n);
    }
}

#[test]
fn precompiling_foundation_changes_no_meaning() {
    let body = "int main(void) { printf(\"%d %zu\", N, sizeof(NSInteger)); }";
    let sandbox = Sandbox::new(&[
        ("app/main.m", &format!("// A comment.\n#import \"app.h\"\n{body}")),
        ("app/app.h", "#import <Foundation/Foundation.h>\n#define N 1"),
    ]);
    assert_run(&sandbox, &[], "1 8", "main.m");
    assert!(sandbox.read("log").contains("-include-pch"));
    // The name is the user's own once Foundation is no longer imported.
    sandbox.write("app/app.h", "#import <stdio.h>\ntypedef char NSInteger;\n#define N 2");
    assert_run(&sandbox, &[], "2 1", "main.m");
}
