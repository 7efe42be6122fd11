use std::process::Stdio;

use crate::observed::{assert_in_order, sandbox};
use crate::sandbox::{ISAKIT, Outcome};

/// Runs each command in the real LLDB, and checks that its output holds the parts, in order.
#[track_caller]
fn session(steps: &[(&str, &[&str])]) -> Vec<String> {
    let sandbox = sandbox();
    sandbox.write(
        "it's commands",
        &steps.iter().map(|step| format!("{}\n", step.0)).collect::<String>(),
    );
    let script = r#""$0" debug zoo --commands "it's commands" 2>&1"#;
    let mut command = sandbox.command("sh", &["-c", script, ISAKIT]);
    let text = command.env("HOME", sandbox.path("")).stdin(Stdio::null()).succeeds();
    assert!(!text.contains("Traceback") && !text.contains('\x1b'), "{text}");
    let outputs: Vec<_> = text.split("(lldb) ").skip(1).map(String::from).collect();
    assert!(outputs.len() >= steps.len(), "{text}");
    for (output, (command, parts)) in outputs.iter().zip(steps) {
        assert_in_order(output, &[&[*command], *parts].concat());
    }
    outputs
}

const BEFORE_SENDS: (&str, &[&str]) = ("breakpoint set -p 'before the sends'", &[]);
const RUN: (&str, &[&str]) = ("run", &["stop reason = breakpoint"]);

#[test]
fn prints_objects_and_expressions() {
    session(&[
        ("po 1", &["needs a stopped program"]),
        BEFORE_SENDS,
        RUN,
        (
            "frame variable",
            &[
                "(NSObject *) obj = 0x…\n",
                "(__NSCFConstantString *) text = 0x… @\"text\"",
                "(NSTaggedPointerString *) tagged = 0x… @\"n1\"",
                "nothing = nil",
                "list = 0x… @\"2 elements\"",
            ],
        ),
        ("p obj", &["(NSObject *) 0x…"]),
        ("p &obj", &["(NSObject **) 0x…"]),
        ("po obj", &["\n<NSObject: 0x…>\n"]),
        ("expression -O -- tagged", &["\nn1\n"]),
        ("po nothing", &["\nnil\n"]),
        ("po 5", &["\n5\n"]),
        ("po [Animal class]", &["\nAnimal\n"]),
        ("p [Animal legs]", &["(int) 4"]),
        ("po @\"文字\"", &["\n文字\n"]),
        ("po @[@1, @\"a\"][1]", &["\na\n"]),
        ("po list[1]", &["\ntext\n"]),
        ("p [text length]", &["(unsigned long) 4"]),
        ("p [dog.name rangeOfString:@\"ex\"]", &["= 1", "= 2"]),
        ("po [NSString stringWithFormat:@\"%@-%d\", dog.name, 5]", &["\nRex-5\n"]),
        ("p class_getInstanceSize([Dog class])", &[") 32"]),
        ("p obj->isa", &["0x… NSObject"]),
        ("expression ((NSObject *)dog)->isa", &["0x… Dog"]),
        ("p/x [obj self]->isa", &["0x… NSObject"]),
        ("po dog->isa", &["\nDog\n"]),
        ("p *dog", &["_secret = 0", "@\"Rex\"", "_age = 18", "_mood = -2", "_tricks = 9"]),
        ("v dog->_age", &["(int) dog->_age = 18"]),
        ("p/x dog->_age", &["(int) 0x00000012"]),
        ("memory write -s 4 &dog->_age 0x20", &[]),
        ("p dog->_age", &["(int) 32"]),
        ("x/3xg obj", &["0x…: 0x… 0x…"]),
        ("x/4xw obj", &["0x00000000 0x00000000"]),
        ("x/4dw &dog->_age", &[": 32"]),
        ("x/4fw obj", &[": 0\n"]),
        ("x/3xh obj", &[": 0x"]),
        ("x/3xb obj", &[": 0x"]),
        ("po (id)0x1230", &["error: 0x1230 is not an object"]),
        ("po [dog length]", &["error:"]),
        ("continue", &["exited with status = 0"]),
    ]);
}

#[test]
fn looks_inside_objects_classes_and_frames() {
    let outputs = session(&[
        BEFORE_SENDS,
        ("breakpoint set -p 'in the method'", &[]),
        RUN,
        (
            "objc object dog",
            &[
                "<Dog: 0x…> on the heap\n29 bytes used → instance size 32 → 32 allocated",
                "NSString *_name Animal @\"Rex\"",
                "24 4 12 00 00 00 int _age Dog 18",
                "28.3 4 bits 4e _tricks : 4 Dog 0b1001",
                "29 3 00 00 00 padding",
                "extra_rc 2",
            ],
        ),
        ("objc object obj", &["8 8 00 00 00 00 00 00 00 00 slack"]),
        ("objc object text", &["in static memory"]),
        ("objc object tagged", &["A tagged pointer"]),
        ("objc object 0x10", &["error: 0x10 is not an object"]),
        ("objc object &obj", &["names no class"]),
        (
            "objc class Dog",
            &[
                "isa metaclass Dog",
                "superclass class Animal",
                "slots: setName:",
                "-test2:b:",
                "24 4 int _age",
            ],
        ),
        ("objc class Animal", &["protocols NSObject", "+legs"]),
        ("objc class Cat", &["no class Cat", "Animal, Dog"]),
        ("continue", &["breakpoint 2.1"]),
        ("frame variable", &["(Dog *) self = 0x…", "_cmd = \"test2:b:\"", "two = 0x… @\"两个\""]),
        ("p _age", &["(int) 18"]),
        ("po ((objc_object *)p)->isa", &["\nAnimal\n"]),
        ("p &((objc_object *)p)->isa", &[]),
        ("p &cls", &["(id *) 0x…"]),
        ("objc object p", &["<Animal: 0x…> on the stack", "_name Animal @\"两个\""]),
        (
            "objc frame",
            &[
                "(return address) main",
                "self <Dog: 0x…>",
                "*two @\"两个\" Animal +16: NSString *_name",
                "id cls class Animal",
            ],
        ),
    ]);
    let address = |index: usize| outputs[index].split_once("0x").unwrap().1.to_owned();
    assert_eq!(address(16), address(17));
}

#[test]
fn steps_into_sends_and_stops_on_the_allocation_path() {
    session(&[
        ("breakpoint set -p 'before the allocation'", &[]),
        RUN,
        ("b objc_alloc", &[]),
        ("b alloc", &[]),
        ("b _objc_rootAlloc", &[]),
        ("continue", &["`objc_alloc\n"]),
        ("continue", &["`+[NSObject alloc]"]),
        ("continue", &["`_objc_rootAlloc"]),
        ("breakpoint delete", &[]),
        (
            "breakpoint set -p 'before the sends' -f main.m -c '(BOOL)[text isEqual:@\"text\"] && obj->isa'",
            &[],
        ),
        ("continue", &["stop reason = breakpoint 5.1"]),
        ("step", &["stop reason = step in", "-[Animal speak]", "Animal.m:9"]),
        ("finish", &["main.m:32"]),
        ("step", &["-[Animal speak]", "Animal.m:9"]),
        ("step", &["Animal.m:10"]),
        ("step", &["`main at main.m:33"]),
    ]);
}

#[test]
fn says_what_is_missing() {
    let sandbox = sandbox();
    let mut command = sandbox.isakit(&["debug", "zoo"]);
    command.env("PATH", sandbox.path("zoo")).fails_with(&["cannot find LLDB", "apt install lldb"]);
    sandbox.isakit(&["debug", "zoo", "--commands", "absent"]).fails_with(&["cannot read absent"]);
}

#[test]
fn po_works_in_gdb() {
    let sandbox = sandbox();
    sandbox.isakit(&["build", "-O0", "-g", "zoo", "-o", "program"]).succeeds();
    let mut gdb = sandbox.command("gdb", &["-nx", "-batch", "program"]);
    for command in ["break main.m:31", "run", "po dog", "po text", "po &obj"] {
        gdb.args(["-ex", command]);
    }
    assert_in_order(&gdb.succeeds(), &["<Dog: 0x…>\ntext\n", "is not an object"]);
}
