use crate::sandbox::{Outcome, Sandbox, program};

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
