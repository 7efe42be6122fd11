use crate::layout::PERSON;
use crate::sandbox::{Outcome, Sandbox, clang};

const STUDENT: &str = "@interface Student : Person { short _year; } @end
@implementation Student - (Class)above { return [super class]; } @end
@interface Graduate : Student { __weak id _advisor; } @end
@implementation Graduate @end
";

fn school() -> Sandbox {
    Sandbox::new(&[("src/main.m", &[PERSON, STUDENT].concat())])
}

#[test]
fn a_struct_embeds_its_superclass_unless_it_fills_the_tail_padding() {
    let text = school().isakit(&["rewrite", "src"]).succeeds();
    for expected in [
        "struct NSObject_IMPL {\n    Class isa;",
        "struct Person_IMPL {\n    struct NSObject_IMPL NSObject_IVARS;",
        "tail padding of struct Person_IMPL",
        "struct Student_IMPL {\n    Class isa;",
        "struct Graduate_IMPL {\n    struct Student_IMPL Student_IVARS;",
    ] {
        assert!(text.contains(expected), "no {expected:?} in:\n{text}");
    }
}

#[test]
fn cxx_members_and_clashing_names_still_make_c() {
    let base = "#import <objc/NSObject.h>\n@interface Base : NSObject @end\n";
    let first = "#import \"Base.h\"\n#include <functional>\n#include <string>\n#include <vector>
        struct Node { Node *next; int value; };
        struct Shape { virtual ~Shape(); };
        enum class Kind : char { one };
        @implementation Base {
            std::vector<std::string> _names; Node _node; Shape _shape, *_other; std::size_t _count;
            std::function<void(int)> _call; void (*_pointer)(const std::string &); Kind _kind; bool _same;
        } @end";
    let second = "#import \"Base.h\"\nstruct Node { char tag; };
        @interface Sub : Base @end @implementation Sub { char _same; struct Node _own; __builtin_va_list _rest; } @end";
    let sandbox = Sandbox::new(&[("Base.h", base), ("Base.mm", first), ("Sub.m", second)]);
    sandbox.isakit(&["rewrite", ".", "-o", "structs.h"]).succeeds();
    assert!(sandbox.read("structs.h").contains("// 8: std::vector<"));
    sandbox.write(
        "check.c",
        "#include \"structs.h\"
        _Static_assert(sizeof(struct Base_IMPL) == 120, \"\");
        _Static_assert(__builtin_offsetof(struct Sub_IMPL, _own) == 121, \"\");",
    );
    for compiler in [&*clang(), "cc"] {
        sandbox.command(compiler, &["-fsyntax-only", "-Wall", "-Werror", "check.c"]).succeeds();
    }
}

#[test]
fn full_has_the_method_bodies() {
    let text = school().isakit(&["rewrite", "--full", "src/main.m"]).succeeds();
    assert!(text.contains("struct Person_IMPL {") && text.contains("objc_msgSendSuper"));
    assert!(text.contains("_I_Student_above") && !text.contains("\n# 1 "));
}

#[test]
fn full_takes_objective_c_that_is_not_valid_cxx() {
    let sandbox =
        Sandbox::new(&[("a.m", &[PERSON, "int *numbers(void *new) { return new; }"].concat())]);
    assert!(
        sandbox.isakit(&["rewrite", "--full", "a.m"]).succeeds().contains("struct Person_IMPL {")
    );
}

#[test]
fn cc_takes_the_command_lines_that_people_use_on_a_mac() {
    let sandbox = school();
    sandbox.isakit(&["cc", "-rewrite-objc", "src/main.m"]).succeeds();
    assert!(sandbox.read("main.cpp").contains("struct Student_IMPL {"));
    for arch in ["arm64", "armv7", "i386"] {
        let flags =
            ["-isysroot", "/Xcode.app/iPhoneOS.sdk", "-fobjc-arc", "-fobjc-runtime=ios-8.0.0"];
        let mut cc =
            sandbox.isakit(&["cc", "-arch", arch, "-rewrite-objc", "src/main.m", "-o", "out.cpp"]);
        cc.args(flags).succeeds();
        let text = sandbox.read("out.cpp");
        assert!(text.contains("struct Student_IMPL {") && text.contains("__rw_objc_super"));
        assert_eq!(text.contains("typedef long NSInteger;"), arch == "arm64");
    }
    sandbox
        .isakit(&["cc", "-rewrite-objc", "src/main.m", "-o", "src/main.m"])
        .fails_with(&["source file"]);
    sandbox.write("block.c", "int main(void) { __block int n = 0; ^{ n++; }(); }");
    let blocks = sandbox.isakit(&["cc", "-rewrite-objc", "block.c", "-o", "-"]).succeeds();
    assert!(blocks.contains("struct __main_block_impl_0 {"));
    sandbox.write("broken.m", "#import <Foundation/Foundation.h>\nint a = missing;");
    sandbox.isakit(&["cc", "-rewrite-objc", "broken.m"]).fails_with(&["broken.m:2", "missing"]);
}

#[test]
fn without_the_rewriter_the_package_is_named() {
    let sandbox = school();
    let refuse = "case \"$*\" in *-rewrite-objc*) echo 'error: action RewriteObjC not compiled in' >&2; exit 1;; esac";
    sandbox.write_script("clang-22", &format!("{refuse}\nexec {} \"$@\"", clang()));
    let mut rewrite = sandbox.isakit(&["rewrite", "--full", "src"]);
    rewrite
        .env("PATH", sandbox.path(""))
        .env_remove("ISAKIT_CLANG")
        .fails_with(&["apt install clang-19"]);
}
