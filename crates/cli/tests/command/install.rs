use std::fs;

use crate::cc::GREETINGS;
use crate::sandbox::{ISAKIT, Outcome, Sandbox, checkout, clang};

const HELLO: &str = r#"#import <Foundation/Foundation.h>
@interface Hello : NSObject
@end
@implementation Hello
@end
int main(void) { puts(NSStringFromClass(NSClassFromString(@"Hello")).UTF8String); }"#;

/// Installed twice, and then moved.
fn installed() -> Sandbox {
    let sandbox = Sandbox::new(&[("hello.m", HELLO)]);
    for _ in 0..2 {
        sandbox.isakit(&["install", "--prefix", "staged"]).succeeds();
    }
    fs::rename(sandbox.path("staged"), sandbox.path("prefix")).unwrap();
    sandbox
}

#[test]
fn plain_clang_builds_with_pkg_config() {
    let sandbox = installed();
    for (package, extra) in [("isakit", "-lobjc"), ("isakit-static", "-Wl,--gc-sections")] {
        let mut query = sandbox.command("pkg-config", &["--cflags", "--libs", package]);
        let flags = query.env("PKG_CONFIG_PATH", sandbox.path("prefix/lib/pkgconfig")).succeeds();
        sandbox.command(&clang(), &["hello.m", extra]).args(flags.split_whitespace()).succeeds();
        assert_eq!(sandbox.command("./a.out", &[]).succeeds(), "Hello\n");
    }
    assert!(!sandbox.path("prefix/lib/libobjc.so").exists());
    assert!(!sandbox.path("prefix/include/objc").exists());
}

#[test]
fn plain_clang_builds_with_the_cmake_package() {
    let sandbox = installed();
    let prefix = format!("-DCMAKE_PREFIX_PATH={}", sandbox.path("prefix").display());
    for (host, guest) in [("isakit", "isakit"), ("static", "plugin")] {
        let project = checkout("tests/projects/cmake");
        let targets = [format!("-DHOST=isakit::{host}"), format!("-DGUEST=isakit::{guest}")];
        let mut configure = sandbox.command("cmake", &[&project, &prefix]);
        configure.args(targets).env("OBJC", clang()).succeeds();
        sandbox.command("cmake", &["--build", "."]).succeeds();
        assert_eq!(sandbox.command("./greet", &["./french.so"]).succeeds(), GREETINGS);
    }
}

#[test]
fn python_loads_the_library_and_sends_a_message() {
    let script = r#"
from ctypes import *
objc = CDLL("prefix/lib/libisakit.so.0")
objc.objc_getClass.restype = objc.sel_registerName.restype = c_void_p
def send(receiver, selector, result=c_void_p):
    call = cast(objc.objc_msgSend, CFUNCTYPE(result, c_void_p, c_void_p))
    return call(receiver, objc.sel_registerName(selector))
print(send(send(send(objc.objc_getClass(b"NSObject"), b"new"), b"retain"), b"retainCount", c_ulong))
"#;
    assert_eq!(installed().command("python3", &["-c", script]).succeeds(), "2\n");
}

#[test]
fn the_shared_library_exports_no_insides() {
    let arguments = ["--dynamic", "--defined-only", "prefix/lib/libisakit.so.0"];
    let exports = installed().command("nm", &arguments).succeeds();
    assert!(exports.contains(" objc_msgSend\n") && exports.contains(" malloc\n"));
    for inside in [" _ZN", " _R", " rust_", " mi_", " isakit_heap_", " +[", " -[", " __start_"] {
        assert!(!exports.contains(inside), "exports{inside}");
    }
}

#[test]
fn the_debian_package_has_the_tool_its_manual_and_completions() {
    if !fs::exists("/usr/bin/dpkg-deb").unwrap() {
        return;
    }
    let sandbox = Sandbox::new(&[("hello.m", HELLO)]);
    let mut make = sandbox.command(&checkout("scripts/make-deb"), &[ISAKIT, "isakit.deb"]);
    make.env("DPKG_DEB_COMPRESSOR_TYPE", "none").succeeds();
    let depends = sandbox.command("dpkg-deb", &["--field", "isakit.deb", "Depends"]).succeeds();
    assert!(depends.starts_with("clang"));
    sandbox.command("dpkg-deb", &["--extract", "isakit.deb", "."]).succeeds();
    assert_eq!(sandbox.command("usr/bin/isakit", &["run", "hello.m"]).succeeds(), "Hello\n");
    assert!(sandbox.path("usr/share/man/man1/isakit-run.1.gz").exists());
    let completions = sandbox.isakit(&["completions", "bash"]).succeeds();
    assert_eq!(sandbox.read("usr/share/bash-completion/completions/isakit"), completions);
    assert!(completions.contains("--compile-commands"));
}
