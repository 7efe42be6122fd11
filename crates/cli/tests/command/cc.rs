use crate::sandbox::{ISAKIT, Outcome, Sandbox, checkout, program};

/// What the program in `tests/projects` prints when it has found its library and its plug-in.
pub const GREETINGS: &str = "Hello\nHELLO!\nBonjour\n";

#[test]
fn a_make_project_written_for_a_mac_builds() {
    let sandbox = Sandbox::new(&[]).with_own_cache();
    let arguments = ["-sf", &checkout("tests/projects/make/Makefile"), &format!("CC={ISAKIT} cc")];
    sandbox.command("make", &arguments).succeeds();
    sandbox.isakit(&["cache", "clear"]).succeeds();
    assert_eq!(sandbox.command("make", &arguments).arg("check").succeeds(), GREETINGS);
}

#[test]
fn a_cmake_project_builds() {
    let sandbox = Sandbox::new(&[]);
    let mut configure = sandbox.command("cmake", &[&checkout("tests/projects/cmake")]);
    configure.env("OBJC", format!("{ISAKIT} cc")).succeeds();
    sandbox.command("cmake", &["--build", "."]).succeeds();
    assert_eq!(sandbox.command("./greet", &["./french.so"]).succeeds(), GREETINGS);
}

#[test]
fn a_library_with_no_install_name_is_loaded_from_where_it_lies() {
    let main = program(r#"extern int n; printf("%d", n);"#);
    let sandbox = Sandbox::new(&[("main.m", &main), ("n.m", "int n = 5;")]);
    sandbox.isakit(&["cc", "-dynamiclib", "n.m", "-o", "libn.dylib"]).succeeds();
    sandbox.isakit(&["cc", "main.m", "-L.", "-ln"]).succeeds();
    assert_eq!(sandbox.command("./a.out", &[]).succeeds(), "5");
    assert_eq!(sandbox.isakit(&["run", "main.m", "libn.dylib"]).succeeds(), "5");
}

#[test]
fn defaults_are_clangs_and_no_flag_of_ours_is_warned_about() {
    let source = program(r#"printf("%d", __has_feature(objc_arc));"#);
    let sandbox = Sandbox::new(&[("main.m", &source), ("plain.c", "int n;"), ("empty.s", "")]);
    for clang in toolchain::Clang::installed() {
        let cc = |arguments: &[&str]| {
            let mut cc = sandbox.isakit(&["cc", "-Werror"]);
            cc.args(arguments).env("ISAKIT_CLANG", &clang.path).succeeds()
        };
        cc(&["-c", "main.m", "plain.c", "empty.s"]);
        cc(&["main.o", "-x", "c", "plain.c"]);
        assert_eq!(sandbox.command("./a.out", &[]).succeeds(), "0");
        assert!(cc(&["--version"]).contains("clang version"));
        assert!(cc(&["-E", "plain.c"]).contains("int n;"));
    }
}

#[test]
fn what_we_lack_is_named() {
    let sandbox = Sandbox::new(&[("main.m", &program(""))]);
    for flags in [&["-framework", "UIKit"][..], &["-Wl,-framework,UIKit"]] {
        sandbox.isakit(&["cc", "main.m"]).args(flags).fails_with(&["UIKit", "Foundation"]);
    }
    sandbox.isakit(&["cc", "-arch", "armv7", "main.m"]).fails_with(&["-arch armv7"]);
}
