use crate::sandbox::{Outcome, Sandbox, program};

const GREETER: &str = r#"#import <Foundation/Foundation.h>
#import <malloc/malloc.h>
@interface Greeter : NSObject
@end
@implementation Greeter
@end
void unused_but_exported(void) {}
int main(void) {
    printf("%s %zu", NSStringFromClass([Greeter new].class).UTF8String, malloc_size(calloc(1, 21)));
}"#;

#[test]
fn the_executable_needs_nothing_of_ours() {
    let sandbox = Sandbox::new(&[("main.m", GREETER)]).with_own_cache();
    sandbox.isakit(&["build", "main.m", "-o", "my greeter"]).succeeds();
    sandbox.isakit(&["cache", "clear"]).succeeds();
    assert_eq!(sandbox.command("./my greeter", &[]).env_clear().succeeds(), "Greeter 32");

    let dynamic = sandbox.command("readelf", &["--dynamic", "my greeter"]).succeeds();
    assert!(!dynamic.contains("isakit") && !dynamic.contains("PATH"), "{dynamic}");
    let symbols = sandbox.command("nm", &["my greeter"]).succeeds();
    assert!(symbols.contains(" t +[NSObject alloc]\n"));
    assert!(symbols.contains(" T unused_but_exported\n"));
}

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

#[test]
fn valgrind_sees_a_message_to_a_freed_object() {
    let body = "__unsafe_unretained id freed; { id object = [NSObject new]; freed = object; } [freed hash];";
    let source = format!("#import <objc/NSObject.h>\n{}", program(body));
    let sandbox = Sandbox::new(&[("main.m", &source)]);
    sandbox.isakit(&["build", "-O0", "main.m", "-o", "main"]).succeeds();
    let mut valgrind = sandbox.command("valgrind", &["--error-exitcode=1", "./main"]);
    valgrind.fails_with(&["Invalid read", "objc_msgSend", "free'd"]);
}

#[test]
fn a_program_may_have_its_own_strlcpy() {
    let source = "#include <string.h>\n\
                  size_t strlcpy(char *target, const char *source, size_t size) { return 7; }\n\
                  int main(void) { return strlcpy(0, \"\", 0) != 7; }";
    let sandbox = Sandbox::new(&[("own.c", source)]);
    sandbox.isakit(&["build", "own.c", "-o", "own"]).succeeds();
    sandbox.command("./own", &[]).succeeds();
}

#[test]
fn libstdcxx_is_not_loaded_for_objective_c() {
    let sandbox = Sandbox::new(&[("main.m", GREETER), ("other.c", "int other;")]);
    sandbox.isakit(&["cc", "-c", "other.c"]).succeeds();
    for command in ["build", "cc"] {
        sandbox.isakit(&[command, "main.m", "other.o", "-lpthread", "-o", "main"]).succeeds();
        let dynamic = sandbox.command("readelf", &["--dynamic", "main"]).succeeds();
        assert!(!dynamic.contains("libstdc++") && dynamic.contains("libm."), "{dynamic}");
    }
}

/// The executable has its own copy of the core of libstdc++, which the rest must share.
#[test]
fn exceptions_from_inside_libstdcxx_are_caught() {
    let source = r#"#import <Foundation/Foundation.h>
#import <cmath>
#import <stdexcept>
#import <string>
struct Witness { ~Witness() { printf("%d ", std::uncaught_exceptions()); } };
void *operator new(size_t size) { return malloc(size); }
int main(int count, char **) {
    try { Witness witness; std::stoi("x"); } catch (const std::logic_error &error) { printf("%s ", error.what()); }
    try { Witness witness; @throw @"object"; } catch (NSString *thrown) { printf("%s ", thrown.UTF8String); }
    printf("%d %.2f", std::uncaught_exceptions(), std::sin(count));
}"#;
    let sandbox = Sandbox::new(&[("main.mm", source)]);
    for command in ["build", "cc"] {
        sandbox.isakit(&[command, "-std=c++17", "main.mm", "-o", "main"]).succeeds();
        assert_eq!(sandbox.command("./main", &[]).succeeds(), "1 stoi 1 object 0 0.84");
    }
}

#[test]
fn a_source_may_pop_what_its_prefix_header_pushed() {
    let prefix = "#define ANSWER 0\n#pragma push_macro(\"ANSWER\")\n#undef ANSWER\n";
    let source = "#pragma pop_macro(\"ANSWER\")\nint main(void) { return ANSWER; }";
    let sandbox = Sandbox::new(&[("prefix.h", prefix), ("main.m", source)]);
    sandbox.isakit(&["build", "-include", "prefix.h", "main.m", "-o", "main"]).succeeds();
    sandbox.command("./main", &[]).succeeds();
}
