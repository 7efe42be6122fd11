//! Holds `layout` against the live runtime, and `rewrite` against `layout`, on seeded random classes.

use serde_json::Value;
use toolchain::Clang;

use crate::sandbox::{Outcome, Sandbox};

const CLASSES: usize = 40;
const FILES: usize = 3;
const LIBRARY: [&str; 7] = [
    "NSObject",
    "NSObject",
    "NSProxy",
    "NSException",
    "NSMutableArray",
    "NSBlockOperation",
    "NSThread",
];

const PREAMBLE: &str = "#import <Foundation/Foundation.h>
typedef struct { char tag; double value; } Pair;
struct Nested { Pair pair; union { short a; char b[3]; }; struct { unsigned c : 5; } inner; };
struct __attribute__((packed)) Packed { char a; union { int b; }; short c : 9; long d; };
typedef NS_ENUM(uint16_t, Mode) { ModeOff };
typedef float Vector __attribute__((vector_size(16)));
void show(Class cls);
void showBits(const char *name, unsigned char *bytes, size_t size);
";

/// Each declares the name that replaces `$`.
const PROPERTIES: [&str; 12] = [
    "char $",
    "BOOL $",
    "short $",
    "int $",
    "NSInteger $",
    "double $",
    "id $",
    "NSString *$",
    "Pair $",
    "Mode $",
    "void (^$)(int)",
    "SEL $",
];
const IVARS: [&str; 12] = [
    "char $[3]",
    "bool $",
    "long double $",
    "struct Nested $",
    "struct Packed $",
    "__weak id $",
    "Pair $[9]",
    "int (*$)(const char *, struct Nested *)",
    "Vector $",
    "short $ __attribute__((aligned(8)))",
    "struct { char a; long long b; } $",
    "_Atomic(int) $",
];
const GAPS: [&str; 2] = ["int : 0; ", "char : 3; "];
const BIT_FIELDS: [(&str, usize); 4] =
    [("unsigned char", 8), ("short", 16), ("unsigned", 32), ("long long", 64)];

const MAIN: &str = r#"#import "Classes.h"
#import <malloc/malloc.h>
#import <objc/runtime.h>
static void showIvars(Class cls) {
    if (cls) showIvars(class_getSuperclass(cls));
    unsigned count = 0;
    Ivar *ivars = class_copyIvarList(cls, &count);
    for (unsigned i = 0; i < count; i++) printf(" %s@%td", ivar_getName(ivars[i]), ivar_getOffset(ivars[i]));
}
void show(Class cls) {
    void *object = ((void *(*)(Class, size_t))(void *)class_createInstance)(cls, 0);
    printf("\n%s %zu/%zu", class_getName(cls), class_getInstanceSize(cls), malloc_size(object));
    showIvars(cls);
}
void showBits(const char *name, unsigned char *bytes, size_t size) {
    int first = -1, count = 0;
    for (size_t bit = 0; bit < size * 8; bit++) {
        if (bytes[bit / 8] >> bit % 8 & 1 && !count++) first = bit;
    }
    printf(" %s:%d+%d", name, first, count);
    while (size) bytes[--size] = 0;
}
"#;

struct Class {
    name: String,
    superclass: String,
    file: usize,
    /// Declarations in the interface, in an extension and in the implementation.
    ivars: [Vec<String>; 3],
    properties: String,
    bit_fields: Vec<String>,
}

fn generate(seed: u64) -> Vec<Class> {
    let mut random = fastrand::Rng::with_seed(seed);
    let class = |index: usize| {
        let mut names = (0..).map(|number| format!("v{index}_{number}"));
        let mut bit_fields = Vec::new();
        let ivars = [5, 1, 1].map(|most| {
            let count = random.usize(..=most);
            let ivar = |_| {
                let name = names.next().unwrap();
                match random.usize(..12) {
                    0..6 => random.choice(PROPERTIES).unwrap().replace('$', &name),
                    6..8 => random.choice(IVARS).unwrap().replace('$', &name),
                    _ => {
                        let (kind, bits) = random.choice(BIT_FIELDS).unwrap();
                        let gap = GAPS.get(random.usize(..16)).unwrap_or(&"");
                        bit_fields.push(name.clone());
                        format!("{gap}{kind} {name} : {}", random.usize(1..=bits))
                    }
                }
            };
            (0..count).map(ivar).collect()
        });
        let properties = names.take(random.usize(..3)).map(|name| {
            format!(
                "@property (nonatomic) {};\n",
                random.choice(PROPERTIES).unwrap().replace('$', &name)
            )
        });
        Class {
            properties: properties.collect(),
            name: format!("C{index}"),
            superclass: match random.usize(..index + LIBRARY.len() + index / 3) {
                above if above < index => format!("C{above}"),
                other => LIBRARY[other % LIBRARY.len()].into(),
            },
            file: random.usize(..FILES),
            ivars,
            bit_fields,
        }
    };
    (0..CLASSES).map(class).collect()
}

fn write(classes: &[Class]) -> Sandbox {
    let mut header = PREAMBLE.to_owned();
    let mut files = vec!["#import \"Classes.h\"\n".to_owned(); FILES];
    let mut calls = String::new();
    for Class { name, superclass, file, ivars, properties, bit_fields } in classes {
        let [public, extension, private] = ivars
            .each_ref()
            .map(|ivars| ivars.iter().map(|ivar| format!("{ivar};\n")).collect::<String>());
        let set =
            |ivar| format!("object->{ivar} = -1; showBits(\"{ivar}\", bytes, sizeof bytes);\n");
        header += &format!(
            "@interface {name} : {superclass} {{\n{public}}}\n{properties}+ (void)show;\n@end\n"
        );
        files[*file] += &format!(
            "@interface {name} () {{\n{extension}}}\n@end\n@implementation {name} {{\n{private}}}
            + (void)show {{
                _Alignas(16) unsigned char bytes[4096] = {{0}};
                __unsafe_unretained {name} *object = (__bridge id)(void *)bytes;
                show(self);\n{}}}\n@end\n",
            bit_fields.iter().map(set).collect::<String>()
        );
        calls += &format!("[{name} show];\n");
    }
    let main = format!("{MAIN}int main(void) {{\n{calls}}}\n");
    let sandbox = Sandbox::new(&[("app/Classes.h", &header), ("app/main.m", &main)]);
    for (index, text) in files.iter().enumerate() {
        sandbox.write(&format!("app/{index}.m"), text);
    }
    sandbox
}

fn ivars(class: &Value) -> impl Iterator<Item = (&str, &Value)> {
    class["ivars"].as_array().unwrap().iter().map(|ivar| (name(ivar), ivar))
}

fn name(value: &Value) -> &str {
    value["name"].as_str().unwrap()
}

/// The first bit and the width of a bit-field.
fn bits(ivar: &Value) -> Option<(u64, u64)> {
    Some((ivar["offset"].as_u64()? * 8 + ivar["bit_offset"].as_u64()?, ivar["bit_width"].as_u64()?))
}

/// The line that the running program should print.
fn predicted(class: &Value) -> String {
    let mut line =
        format!("{} {}/{}", name(class), class["instance_size"], class["allocated_size"]);
    line.extend(ivars(class).map(|(name, ivar)| format!(" {name}@{}", ivar["offset"])));
    for (name, ivar) in ivars(class).filter(|(_, ivar)| ivar["declared_in"] == class["name"]) {
        line.extend(bits(ivar).map(|(first, width)| format!(" {name}:{first}+{width}")));
    }
    line
}

fn isakit(sandbox: &Sandbox, clang: &Clang, arguments: &[&str]) -> String {
    sandbox.isakit(arguments).env("ISAKIT_CLANG", &clang.path).succeeds()
}

fn layouts(sandbox: &Sandbox, clang: &Clang, arch: &str) -> Vec<Value> {
    serde_json::from_str(&isakit(sandbox, clang, &["layout", "app", "--json", "--arch", arch]))
        .unwrap()
}

/// Each version once, with a seed of its own. `ISAKIT_TEST_SEED` picks others.
fn clangs() -> Vec<(Clang, u64)> {
    let first = std::env::var("ISAKIT_TEST_SEED").map_or(0, |seed| seed.parse().unwrap());
    let mut clangs: Vec<_> = Clang::installed().collect();
    clangs.sort_by_key(|clang| clang.version);
    clangs.dedup_by_key(|clang| clang.version);
    clangs.into_iter().zip(first..).collect()
}

#[test]
fn layout_agrees_with_the_running_program() {
    for (clang, seed) in clangs() {
        let sandbox = write(&generate(seed));
        let live = isakit(&sandbox, &clang, &["run", "-w", "-g0", "app"]);
        let classes = layouts(&sandbox, &clang, "x86_64");
        assert_eq!(classes.len(), CLASSES);
        for class in &classes {
            let start = format!("{} ", name(class));
            let line = live.lines().find(|line| line.starts_with(&start));
            assert_eq!(line, Some(&*predicted(class)), "clang {}, seed {seed}", clang.version);
        }
    }
}

#[test]
fn a_better_order_is_better_when_compiled() {
    let (clang, seed) = clangs().pop().unwrap();
    let count = ["x86_64", "armv7"].map(|arch| try_better_orders(&clang, seed, arch));
    assert_ne!(count, [0, 0]);
}

/// Reorders the classes that have no subclasses, and says how many there were to reorder.
fn try_better_orders(clang: &Clang, seed: u64, arch: &str) -> usize {
    let mut classes = generate(seed);
    let superclasses: Vec<_> = classes.iter().map(|class| class.superclass.clone()).collect();
    let is_leaf = |class: &&mut Class| !superclasses.contains(&class.name);
    for leaf in classes.iter_mut().filter(is_leaf) {
        (leaf.ivars, leaf.properties) = ([leaf.ivars.concat(), vec![], vec![]], String::new());
    }
    let before = layouts(&write(&classes), clang, arch);
    let find = |layouts: &[Value], class: &str| {
        layouts.iter().find(|found| name(found) == class).unwrap().clone()
    };

    let mut reordered = Vec::new();
    for leaf in classes.iter_mut().filter(is_leaf) {
        if let Value::Array(order) = &find(&before, &leaf.name)["better_order"] {
            let is_named = |ivar: &str, name: &Value| {
                ivar.split([' ', '*', '^', ')', '[']).any(|word| name == word)
            };
            leaf.ivars[0].sort_by_key(|ivar| order.iter().position(|name| is_named(ivar, name)));
            // The order is of the named ivars alone.
            leaf.ivars[0].iter_mut().for_each(|ivar| {
                *ivar = GAPS.iter().fold(ivar.clone(), |ivar, gap| ivar.replace(gap, ""))
            });
            reordered.push(leaf.name.clone());
        }
    }
    let after = layouts(&write(&classes), clang, arch);
    for class in &reordered {
        let [before, after] =
            [&before, &after].map(|layouts| find(layouts, class)["instance_size"].as_u64());
        assert!(after < before, "{class} on {arch} with seed {seed}: {before:?} became {after:?}");
    }
    reordered.len()
}

/// C that fails to compile unless each struct has the sizes and offsets of its layout.
fn assertions(structs: &str, classes: &[Value]) -> String {
    let mut text = String::new();
    for class in classes {
        let tag = format!("struct {}_IMPL", name(class));
        text +=
            &format!("_Static_assert(sizeof({tag}) == {}, \"{tag}\");\n", class["instance_size"]);
        let body =
            structs.split_once(&format!("\n{tag} {{")).unwrap().1.split_once("\n}").unwrap().0;
        let embeds = body.contains("_IVARS");
        if embeds {
            let above = class["superclass"].as_str().unwrap();
            text +=
                &format!("_Static_assert(__builtin_offsetof({tag}, {above}_IVARS) == 0, \"\");\n");
        }
        for (name, ivar) in
            ivars(class).filter(|(_, ivar)| !embeds || ivar["declared_in"] == class["name"])
        {
            if bits(ivar).is_none() {
                text += &format!(
                    "_Static_assert(__builtin_offsetof({tag}, {name}) == {}, \"{name}\");\n",
                    ivar["offset"]
                );
            }
        }
    }
    text
}

#[test]
fn the_structs_of_rewrite_match_layout_on_every_processor() {
    let targets = [
        ("x86_64", "x86_64-linux-gnu"),
        ("arm64", "arm64-apple-ios"),
        ("armv7", "armv7-apple-ios"),
        ("i386", "i386-apple-ios-simulator"),
    ];
    for ((arch, triple), (clang, seed)) in targets.into_iter().zip(clangs().iter().cycle()) {
        let sandbox = write(&generate(*seed));
        let structs = isakit(&sandbox, clang, &["rewrite", "app", "--arch", arch]);
        let classes = layouts(&sandbox, clang, arch);
        sandbox.write("structs.c", &(structs.clone() + &assertions(&structs, &classes)));
        let target = format!("--target={triple}");
        let flags =
            [&target, "-fsyntax-only", "-Werror", "-Xclang", "-fdump-record-layouts", "structs.c"];
        let dump = sandbox.command(clang.path.to_str().unwrap(), &flags).succeeds();

        // `offsetof` takes no bit-field, but clang's dump has each as `BYTE:FIRST-LAST | TYPE NAME`.
        for (name, ivar) in classes.iter().flat_map(ivars) {
            let Some((first, width)) = bits(ivar) else { continue };
            let place = format!("{}:{}-{} |", first / 8, first % 8, first % 8 + width - 1);
            let mut lines =
                dump.lines().filter(|line| line.ends_with(&format!(" {name}"))).peekable();
            assert!(lines.peek().is_some(), "{name} on {arch}");
            assert!(
                lines.all(|line| line.trim_start().starts_with(&place)),
                "{name} on {arch}, seed {seed}"
            );
        }
    }
}
