use std::fs::File;
use std::os::unix::process::ExitStatusExt;
use std::process::Stdio;

use crate::sandbox::{ISAKIT, Outcome, Sandbox, clang, program};

fn hello() -> String {
    program(r#"puts("hello");"#)
}

#[test]
fn arguments_input_and_status_are_the_programs() {
    let echo = r#"for (int i = 1; i < argc; i++) printf("[%s]", argv[i]);
        putchar(getchar());
        return 42;"#;
    let sandbox = Sandbox::new(&[("main.m", &program(echo)), ("input", "x")]);
    let mut run = sandbox.isakit(&["run", "main.m", "--", "-O2", "a b", "--", "--help"]);
    let output = run.stdin(File::open(sandbox.path("input")).unwrap()).output().unwrap();
    assert_eq!(output.stdout, b"[-O2][a b][--][--help]x");
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(42), &b""[..]));
}

#[test]
fn signals_are_the_programs() {
    let sandbox = Sandbox::new(&[("main.c", &program("raise(atoi(argv[1]));"))]);
    for signal in [libc::SIGSEGV, libc::SIGTERM, libc::SIGPIPE] {
        let status = sandbox.isakit(&["run", "main.c", "--", &signal.to_string()]).status();
        assert_eq!(status.unwrap().signal(), Some(signal));
    }
}

#[test]
fn the_process_is_named_after_the_file_or_folder() {
    let name = r#"char name[32]; printf("%s", fgets(name, 32, fopen("/proc/self/comm", "r")));"#;
    let sandbox = Sandbox::new(&[("Zoo/keeper.m", &program(name))]);
    assert_eq!(sandbox.isakit(&["run", "Zoo/keeper.m"]).succeeds(), "keeper\n");
    assert_eq!(sandbox.isakit(&["run", "Zoo/"]).succeeds(), "Zoo\n");
}

#[test]
fn defaults_are_xcodes_and_flags_win_over_them() {
    let features = r#"#ifdef __OPTIMIZE__
        printf("optimized ");
        #endif
        printf("%d %d", __has_feature(objc_arc), __has_feature(objc_arc_weak));"#;
    let sandbox = Sandbox::new(&[("main.m", &program(features))]);
    assert_eq!(sandbox.isakit(&["run", "main.m"]).succeeds(), "1 1");
    let flagged = ["run", "-O2", "-framework", "Foundation", "main.m", "-fno-objc-arc"];
    assert_eq!(sandbox.isakit(&flagged).succeeds(), "optimized 0 1");
    sandbox.isakit(&["build", "main.m", "-o", "main"]).succeeds();
    assert_eq!(sandbox.command("./main", &[]).succeeds(), "optimized 1 1");
}

#[test]
fn a_folder_may_mix_languages_and_keep_headers_anywhere() {
    let main = format!("#import \"sum.h\"\n{}", program(r#"printf("%d", a() + b() + c());"#));
    let sandbox = Sandbox::new(&[
        ("app/main.m", &main),
        ("app/headers/sum.h", "int a(void), b(void), c(void);"),
        ("app/one/part.c", "int a(void) { return 1; }"),
        (
            "app/two/part.cpp",
            "#include <string>\nextern \"C\" int b() { return std::stoi(\"20\"); }",
        ),
        ("app/two/part.mm", "extern \"C\" int c() { return ^{ return *new int(300); }(); }"),
        ("app/.build/stale.m", "not code"),
        ("app/._main.m", "a Mac's resource fork"),
    ]);
    assert_eq!(
        sandbox.isakit(&["run", "-std=gnu11", "-std=c++17", "app", "app/main.m"]).succeeds(),
        "321"
    );
}

#[test]
fn odd_names_a_bom_and_crlf_work() {
    let source = format!("\u{feff}#import \"头 #1$.h\"\n{}", program("puts(TEXT);"));
    let sandbox = Sandbox::new(&[("我的 项目/你好 世界.m", &source.replace('\n', "\r\n"))]);
    for text in ["一", "二"] {
        sandbox.write("我的 项目/头 #1$.h", &format!("\u{feff}#define TEXT \"{text}\"\r\n"));
        let mut run = sandbox.isakit(&["run", "我的 项目/你好 世界.m"]);
        let output = run.env("ISAKIT_CACHE", sandbox.path("缓存, \"a\" b")).succeeds();
        assert_eq!(output, format!("{text}\n"));
    }
}

#[test]
fn bad_paths_are_named() {
    let sandbox = Sandbox::new(&[("main.m", &hello()), ("empty/notes.txt", "")]);
    sandbox.isakit(&["run", "mian.m"]).fails_with(&["mian.m", "No such file"]);
    sandbox.isakit(&["run", "empty"]).fails_with(&["no .m", "empty"]);
    sandbox.isakit(&["run", "main.m", "empty/notes.txt"]).fails_with(&["notes.txt", "after --"]);
}

#[test]
fn errors_of_every_file_and_of_the_link_are_shown() {
    let sandbox = Sandbox::new(&[
        ("bad/a.m", "int a = first;"),
        ("bad/b.m", "int b = second;"),
        ("unlinked.m", "int absent(void); int main(void) { return absent(); }"),
    ]);
    sandbox.isakit(&["run", "bad"]).fails_with(&["a.m:1:9", "b.m:1:9", "cannot compile"]);
    sandbox.isakit(&["run", "unlinked.m"]).fails_with(&["absent", "cannot link"]);
    sandbox.isakit(&["run", "-fno-such", "unlinked.m"]).fails_with(&["-fno-such"]);
}

#[test]
fn a_missing_or_old_clang_says_what_to_install() {
    let sandbox = Sandbox::new(&[("main.m", &hello())]);
    let run = || {
        let mut run = sandbox.isakit(&["run", "main.m"]);
        run.env("PATH", sandbox.path("")).env_remove("ISAKIT_CLANG");
        run
    };
    run().fails_with(&["cannot find clang", "apt install clang"]);
    sandbox.write_script("clang", "echo 11.0.1");
    run().fails_with(&["version 11", "apt install clang"]);
    run().env("ISAKIT_CLANG", "clang-99").fails_with(&["cannot find clang-99"]);
}

#[test]
fn runs_at_once_do_not_disturb_each_other() {
    let source = program(r#"printf("%d", N);"#);
    let sandbox = Sandbox::new(&[("main.m", &source)]).with_own_cache();
    let start = |n: u32| {
        let mut run = sandbox.isakit(&["run", &format!("-DN={n}"), "main.m"]);
        (n, run.stdout(Stdio::piped()).spawn().unwrap())
    };
    for (n, child) in [1, 2, 1, 2, 1, 2].map(start) {
        assert_eq!(child.wait_with_output().unwrap().stdout, n.to_string().as_bytes());
    }
}

#[test]
fn a_long_build_shows_progress_only_on_a_terminal() {
    let sandbox = Sandbox::new(&[("main.m", &hello())]);
    sandbox.write_script("clang-22", &format!("sleep 1; exec {} \"$@\"", clang()));
    let shown = |redirection: &str| {
        let line = format!("ISAKIT_CLANG=./clang-22 '{ISAKIT}' run main.m -DN=$$ {redirection}");
        let mut terminal = sandbox.command("script", &["-qec", &line, "/dev/null"]);
        terminal.env("TERM", "xterm").succeeds()
    };
    assert!(shown("").contains("Compiling"));
    assert_eq!(shown("2>&1 | cat"), "hello\r\n");
}

#[test]
fn compile_commands_work_once_the_cache_is_gone() {
    let source = format!("#import <objc/runtime.h>\n{}", program("return N;"));
    let sandbox = Sandbox::new(&[("my app/main.m", &source)]).with_own_cache();
    sandbox.isakit(&["run", "--compile-commands", "-D", "N=0", "my app"]).succeeds();
    sandbox.isakit(&["cache", "clear"]).succeeds();

    let database: serde_json::Value =
        serde_json::from_str(&sandbox.read("compile_commands.json")).unwrap();
    assert_eq!(database[0]["file"], "my app/main.m");
    let words = database[0]["arguments"].as_array().unwrap();
    let words: Vec<_> = words.iter().map(|word| word.as_str().unwrap()).collect();
    let folder = database[0]["directory"].as_str().unwrap();
    sandbox.command(words[0], &words[1..]).current_dir(folder).succeeds();
}
