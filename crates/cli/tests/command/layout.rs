use serde_json::{Value, json};

use crate::sandbox::{Outcome, Sandbox, checkout};

pub const PERSON: &str = "#import <Foundation/Foundation.h>
@interface Person : NSObject { NSString *_name; int _age; char _grade; }
@end
@implementation Person
@end
";

pub fn layouts(sandbox: &Sandbox, arguments: &[&str]) -> Vec<Value> {
    serde_json::from_str(&sandbox.isakit(&["layout", "--json"]).args(arguments).succeeds()).unwrap()
}

/// Each class as `Name 24/32: ivar@8 ivar@16`.
fn outline(sandbox: &Sandbox, arguments: &[&str]) -> Vec<String> {
    let class = |class: &Value| {
        let ivars = class["ivars"].as_array().unwrap().iter().skip(1);
        let ivars: String =
            ivars.map(|ivar| format!(" {}@{}", ivar["name"], ivar["offset"])).collect();
        let [name, size, allocated] =
            ["name", "instance_size", "allocated_size"].map(|key| &class[key]);
        format!("{name} {size}/{allocated}:{ivars}").replace('"', "")
    };
    layouts(sandbox, arguments).iter().map(class).collect()
}

#[test]
fn json_has_every_ivar_and_both_sizes() {
    let ivar = |name, r#type, offset, size, class, encoding| json!({"name": name, "type": r#type, "offset": offset, "size": size, "declared_in": class, "encoding": encoding});
    let ivars = [
        ivar("isa", "Class", 0, 8, "NSObject", "#"),
        ivar("_name", "NSString *", 8, 8, "Person", "@\"NSString\""),
        ivar("_age", "int", 16, 4, "Person", "i"),
        ivar("_grade", "char", 20, 1, "Person", "c"),
    ];
    let person = json!({"name": "Person", "superclass": "NSObject", "instance_size": 24, "allocated_size": 32, "ivars": ivars});
    assert_eq!(layouts(&Sandbox::new(&[("a.m", PERSON)]), &["a.m"]), [person]);
}

#[test]
fn each_processor_has_its_own_sizes_and_needs_no_sdk() {
    let source = "#import <Foundation/Foundation.h>\n#import <malloc/malloc.h>\n#include <math.h>
        #include <pthread.h>\n#include <stdio.h>\n#include <string.h>
        @interface A : NSObject { char c; double d; NSInteger i; int64_t q; uintptr_t p; long double e; } @end
        @implementation A @end";
    let sandbox = Sandbox::new(&[("a.m", source)]);
    // From Apple's ABI guides: 32-bit processors align 8-byte numbers to 4, and ARM's long double is double.
    for (arch, expected) in [
        ("x86_64", "A 64/64: c@8 d@16 i@24 q@32 p@40 e@48"),
        ("arm64", "A 56/64: c@8 d@16 i@24 q@32 p@40 e@48"),
        ("armv7", "A 40/48: c@4 d@8 i@16 q@20 p@28 e@32"),
        ("i386", "A 48/48: c@4 d@8 i@16 q@20 p@28 e@32"),
    ] {
        assert_eq!(outline(&sandbox, &["a.m", "--arch", arch]), [expected], "{arch}");
    }
    assert_eq!(
        outline(&sandbox, &["-arch", "armv7", "a.m", "--class", "NSObject"]),
        ["NSObject 4/16:"]
    );
}

#[test]
fn fragments_work_as_people_paste_and_save_them() {
    let pasted = "\u{feff}// 人的类\r\nNS_ASSUME_NONNULL_BEGIN\r\n@interface\u{a0}人\u{3000}: NSObject { int 年龄; }\r\n\
        @property (copy) NSString *名字;\r\n@end\r\nNS_ASSUME_NONNULL_END";
    let manual = "@import Foundation;\n@interface M : NSObject { id _a; } @end
        @implementation M - (void)dealloc { [_a release]; [super dealloc]; } @end";
    let cxx = "#include <string>\n@interface X : NSObject { std::string _text; } @end";
    let old = "@interface O : NSObject { id _delegate; } @property (assign) id delegate; @end";
    let root = "@interface Root { Class isa; int _count; } @end @implementation Root @end";
    let sandbox = Sandbox::new(&[
        ("人 1.m", pasted),
        ("人.h", pasted),
        ("m.m", manual),
        ("x.h", cxx),
        ("o.h", old),
        ("root.m", root),
    ]);
    for (file, expected) in [
        ("人 1.m", "人 24/32: 年龄@8 _名字@16"),
        ("人.h", "人 24/32: 年龄@8 _名字@16"),
        ("m.m", "M 16/16: _a@8"),
        ("x.h", "X 40/48: _text@8"),
        ("o.h", "O 16/16: _delegate@8"),
        ("root.m", "Root 16/16: _count@8"),
    ] {
        assert_eq!(outline(&sandbox, &[file]), [expected]);
    }
    assert_eq!(outline(&sandbox, &["x.h", "--arch", "armv7"]).len(), 1);
}

#[test]
fn a_folder_is_one_program_whose_hidden_ivars_slide_its_subclasses() {
    let sandbox = Sandbox::new(&[
        (
            "app/model/Base.h",
            "#import <objc/NSObject.h>\n@interface Base<T> : NSObject\n@property T item;\n@end",
        ),
        (
            "app/model/Base.m",
            "#import \"Base.h\"\n@interface Base () { int _a; } @end\n@implementation Base { char _b; } @end",
        ),
        (
            "app/Sub.m",
            "#import \"Base.h\"\n@interface Sub : Base { short _c; } @end\n@implementation Sub @end",
        ),
        (
            "app/Unused.h",
            "#import \"Base.h\"\n#if 0\n@interface Gone : Base @end\n#endif\n@interface Unused : Base @end",
        ),
        ("app/other.h", "template <class T> struct Box;"),
        ("app/main.c", "int main(void) {}"),
    ]);
    let base = "_a@8 _b@12 _item@16";
    let expected = [
        format!("Base 24/32: {base}"),
        format!("Sub 32/32: {base} _c@24"),
        format!("Unused 24/32: {base}"),
    ];
    assert_eq!(outline(&sandbox, &["app"]), expected);
    let text = sandbox.isakit(&["layout", "app", "--class", "Sub"]).succeeds();
    assert!(
        text.contains("slid by 16 bytes") && !text.contains('\x1b') && !text.contains("Unused"),
        "{text}"
    );
}

#[test]
fn bit_fields_and_members_have_their_places() {
    let source = "@interface A : NSObject {
        unsigned _a : 3, _b : 7; struct { char c; union { short d; int e : 4; }; } _s; } @end";
    let class = &layouts(&Sandbox::new(&[("a.h", source)]), &["a.h"])[0];
    let place = |field: &Value| {
        ["offset", "size", "bit_offset", "bit_width"].map(|key| field[key].as_u64())
    };
    assert_eq!(place(&class["ivars"][2]), [8, 2, 3, 7].map(Some));
    assert_eq!(place(&class["ivars"][3]), [Some(12), Some(8), None, None]);
    assert_eq!(place(&class["ivars"][3]["members"][1]["members"][1]), [16, 1, 0, 4].map(Some));
}

#[test]
fn a_better_order_is_offered_only_when_there_is_one() {
    let source = "@interface Loose : NSObject { char a; double b; char c; double d; char e; } @end
        @interface Tight : NSObject { double b, d; char a, c, e; } @end";
    let text = Sandbox::new(&[("a.h", source)]).isakit(&["layout", "a.h"]).succeeds();
    let advice = "A better order: b, d, a, c, e. Instance size 32 instead of 48, and 32 allocated, which saves 16 bytes.";
    assert!(text.contains(advice) && text.matches("better").count() == 1, "{text}");
}

#[test]
fn names_stay_text_in_every_format() {
    let source = r#"__attribute__((objc_runtime_name("<a>&\"b\\ESC[0m")))
        @interface A : NSObject { int _a; } @end"#;
    let sandbox = Sandbox::new(&[("a.h", &source.replace("ESC", "\x1b"))]);
    assert_eq!(layouts(&sandbox, &["a.h", "-o", "layout.svg"])[0]["name"], "<a>&\"b\\\x1b[0m");
    assert!(!sandbox.isakit(&["layout", "a.h"]).succeeds().contains('\x1b'));
    for name in ["graph.svg", "graph.dot"] {
        sandbox.isakit(&["graph", "a.h", "-o", name]).succeeds();
    }
    for text in ["layout.svg", "graph.svg", "graph.dot"].map(|name| sandbox.read(name)) {
        assert!(text.contains("&lt;a&gt;&amp;&quot;b\\") && !text.contains(">&\"b"), "{text}");
    }
    assert!(sandbox.read("graph.dot").contains(r#""<a>&\"b\\"#));
    assert!(!sandbox.read("layout.svg").contains('\x1b'));
}

#[test]
fn errors_name_the_cause() {
    let sandbox = Sandbox::new(&[
        ("a.m", PERSON),
        ("again.m", PERSON),
        ("view.m", "#import <UIKit/UIKit.h>"),
        ("module.m", "@import UIKit;"),
        ("broken.h", "@interface A : NSObject {\n  NSString *_a;\n  Missing _b;\n}\n@end"),
        ("empty.m", ""),
    ]);
    let layout =
        |arguments: &[&str], words| sandbox.isakit(&["layout"]).args(arguments).fails_with(words);
    layout(&["a.m", "--class", "Persn"], &["no class Persn", "Person"]);
    layout(&["a.m", "-arch", "ppc"], &["ppc", "x86_64, arm64, armv7, i386"]);
    layout(&["view.m"], &["view.m imports UIKit/UIKit.h"]);
    layout(&["module.m"], &["module.m imports UIKit"]);
    layout(&["broken.h"], &["broken.h:3", "'Missing'", "1 error"]);
    layout(&["empty.m"], &["no Objective-C class"]);
    layout(&["absent.m"], &["absent.m"]);
    layout(&["a.m", "again.m"], &["Person is implemented in both a.m and again.m"]);
    layout(&["a.m", "-o", "a.m"], &[".svg"]);
    let unknown = sandbox.isakit(&["layout", "a.m", "--arch", "ppc"]).output().unwrap();
    assert!(String::from_utf8_lossy(&unknown.stderr).contains("x86_64, arm64, armv7, i386"));
}

#[test]
fn every_header_compiles_for_apples_processors() {
    let headers =
        std::fs::read_dir(checkout("include")).unwrap().map(|entry| entry.unwrap().path());
    let umbrellas =
        headers.map(|folder| folder.join(folder.file_name().unwrap()).with_extension("h"));
    let imports: String = umbrellas
        .filter(|path| path.exists())
        .map(|path| format!("#import <{0}/{0}.h>\n", path.file_stem().unwrap().display()))
        .collect();
    let sandbox = Sandbox::new(&[("a.m", &(imports + PERSON))]);
    for arch in ["arm64", "armv7", "i386"] {
        assert_eq!(outline(&sandbox, &["a.m", "--arch", arch]).len(), 1);
    }
}
