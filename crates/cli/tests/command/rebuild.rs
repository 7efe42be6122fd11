//! Whatever changed is compiled again, and nothing else.

use crate::sandbox::{Outcome, Sandbox, clang, program};

fn run(sandbox: &Sandbox, flags: &[&str]) -> (String, String) {
    logged(sandbox, &[&["run", "app"], flags].concat())
}

/// Gives a command's output, and the names of the sources in `app` that clang was given.
fn logged(sandbox: &Sandbox, arguments: &[&str]) -> (String, String) {
    if !sandbox.path("clang-22").exists() {
        sandbox.write_script("clang-22", &format!("echo \"$@\" >>log; exec {} \"$@\"", clang()));
    }
    sandbox.write("log", "");
    let output = sandbox.isakit(arguments).env("ISAKIT_CLANG", sandbox.path("clang-22")).succeeds();
    let log = sandbox.read("log");
    let mut compiled: Vec<_> =
        log.split_whitespace().filter_map(|word| word.strip_prefix("app/")).collect();
    compiled.retain(|name| name.ends_with(".m"));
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

#[test]
fn a_prefix_header_is_precompiled_and_watched() {
    let sandbox = app();
    let flags = ["-include", "prefix.h"];
    sandbox.write("prefix.h", "#import \"limit.h\"\n#define VALUE LIMIT");
    for limit in ["4", "5"] {
        sandbox.write("limit.h", &format!("enum {{ LIMIT = {limit} }};"));
        assert_run(&sandbox, &flags, limit, "main.m value.m");
        assert_eq!(sandbox.read("log").matches("-include-pch").count(), 2);
        assert_run(&sandbox, &flags, limit, "");
    }
    sandbox.write("limit.h", "#warning take care\nenum { LIMIT = 6 };");
    let output = sandbox.isakit(&["run", "app"]).args(flags).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("warning: take care"));
    sandbox.write("limit.h", "#error broken");
    sandbox.isakit(&["run", "app"]).args(flags).fails_with(&["broken"]);
}

#[test]
fn layout_reads_again_only_what_changed() {
    let class = |name| format!("#import \"{name}.h\"\n@implementation {name}\n@end");
    let header = |name, ivar| {
        format!(
            "#import <Foundation/Foundation.h>\n@interface {name} : NSObject {{ {ivar}; }}\n@end"
        )
    };
    let sandbox = Sandbox::new(&[
        ("app/A.m", &class("A")),
        ("app/B.m", &class("B")),
        ("app/headers/A.h", &header("A", "int first")),
        ("app/headers/B.h", &header("B", "int second")),
    ]);
    let (output, compiled) = logged(&sandbox, &["layout", "app"]);
    assert!(output.contains("first") && output.contains("second"), "{output}");
    assert_eq!(compiled, "A.m A.m B.m B.m");
    assert_eq!(logged(&sandbox, &["layout", "app"]), (output, String::new()));

    // This one hides the other.
    sandbox.write("app/B.h", &header("B", "int third"));
    sandbox.write("app/headers/B.h", "");
    let (output, _) = logged(&sandbox, &["layout", "app"]);
    assert!(output.contains("third") && !output.contains("second"), "{output}");
    sandbox.write("app/B.h", &header("B", "int fourth"));
    let (output, compiled) = logged(&sandbox, &["layout", "app"]);
    assert!(output.contains("fourth"), "{output}");
    assert_eq!(compiled, "B.m B.m");
}

#[test]
fn unchanged_tests_are_not_linked_again() {
    let source = "#import <XCTest/XCTest.h>\n@interface T : XCTestCase\n@end\n\
                  @implementation T\n- (void)testIt {}\n@end";
    let sandbox = Sandbox::new(&[("app/T.m", source)]);
    sandbox.write_script("linker", "echo linked >>links; exec ld \"$@\"");
    let linker = format!("--ld-path={}", sandbox.path("linker").display());
    for _ in 0..2 {
        sandbox.isakit(&["test", "app", &linker]).succeeds();
        assert_eq!(sandbox.read("links"), "linked\n");
    }
}
